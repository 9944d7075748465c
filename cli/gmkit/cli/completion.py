"""Tab in a shell. Click writes the scripts and answers them, with these few adjustments."""

import os
import re
import shlex

import click
from click.shell_completion import (
    BashComplete,
    CompletionItem,
    FishComplete,
    ShellComplete,
    ZshComplete,
    add_completion_class,
)

Items = list["CompletionItem[str]"]

_BASH_BREAKS = ("=", ":")
"""Bash makes a word of each of these, and replaces only what follows it."""

_BASH_ALIASES = r"""
# Aliases of gmkit that are already defined complete too, with any flags that they hold.
_gmkit_alias_completion() {
    local -a words
    eval "words=(${BASH_ALIASES[$1]})"
    local COMP_CWORD=$((COMP_CWORD + ${#words[@]} - 1))
    local COMP_WORDS=("${words[@]@Q}" "${COMP_WORDS[@]:1}")
    %(complete_func)s "${words[0]}"
}

for _gmkit_alias in "${!BASH_ALIASES[@]}"; do
    if [[ ${BASH_ALIASES[$_gmkit_alias]} =~ ^([^ ]*/)?gmkit( [^|\;\&\<\>]*)?$ ]]; then
        complete -o nosort -F _gmkit_alias_completion "$_gmkit_alias"
    fi
done
unset _gmkit_alias
"""


class WholeWords(ShellComplete):
    """Offers replacements for the whole word. For `--with=d`, Click offers only `dazed`."""

    def get_completions(self, args: list[str], incomplete: str) -> Items:
        items = super().get_completions(args, incomplete)
        flag, equals, _ = incomplete.partition("=")
        if equals and flag.startswith("-"):
            return [CompletionItem(f"{flag}={item.value}") for item in items]
        return items


class _WordsOrFiles(WholeWords):
    """Leaves the shell to offer files where gmkit has nothing, since a WHO may be a file."""

    def get_completions(self, args: list[str], incomplete: str) -> Items:
        return super().get_completions(args, incomplete) or [CompletionItem(incomplete, "file")]


class _Bash(_WordsOrFiles, BashComplete):
    source_template = BashComplete.source_template + _BASH_ALIASES

    def get_completion_args(self) -> tuple[list[str], str]:
        """Join the pieces that bash makes of `--rule mettle.split=pool` and `tag:boss`."""
        args, incomplete = super().get_completion_args()
        words = [""]
        for piece in [*args, incomplete]:
            if piece in _BASH_BREAKS or (piece and words[-1].endswith(_BASH_BREAKS)):
                words[-1] += piece
            else:
                words.append(piece)
        return words[1:-1], words[-1]

    def get_completions(self, args: list[str], incomplete: str) -> Items:
        kept = max(incomplete.rfind(mark) for mark in _BASH_BREAKS) + 1
        is_in_quotes = os.environ["COMP_WORDS"].count('"') % 2 == 1
        items = super().get_completions(args, incomplete)
        for item in items:
            item.value = item.value[kept:]
            # The script inserts a value as it is, and it may hold anything that bash would act on.
            if is_in_quotes:
                # Two backslashes, since the script's `read` drops one.
                item.value = re.sub(r'["$`\\]', r"\\\\\g<0>", item.value)
            else:
                item.value = shlex.quote(item.value)
        return items


class _Zsh(_WordsOrFiles, ZshComplete):
    @property
    def func_name(self) -> str:
        """The name of the script's file. Under any other, zsh drops the second Tab of a session."""
        return "_gmkit"


class _Fish(_WordsOrFiles, FishComplete):
    # Click's script would cut a value such as `jinx,tamsin`, or its help, at the comma.
    source_template = FishComplete.source_template.replace("string split", "string split -m 1")


SHELLS: dict[str, type[ShellComplete]] = {"bash": _Bash, "zsh": _Zsh, "fish": _Fish}


def script(root: click.Command, shell: str) -> str:
    return SHELLS[shell](root, {}, "gmkit", "_GMKIT_COMPLETE").source()


def register_shells() -> None:
    for shell in SHELLS.values():
        add_completion_class(shell)
