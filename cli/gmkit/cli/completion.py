"""Tab in a shell: what could come next on a line, and the scripts that ask for it."""

import os
from typing import NamedTuple

import click
from click.shell_completion import (
    BashComplete,
    CompletionItem,
    FishComplete,
    ShellComplete,
    ZshComplete,
    add_completion_class,
    split_arg_string,
)

from gmkit.cli.help import summary
from gmkit.cli.parsing import Group, takes_value
from gmkit.cli.suggestions import begins

Items = list["CompletionItem[str]"]


def completions(root: click.Command, args: list[str], typed: str, obj: object = None) -> Items:
    ctx = root.make_context("gmkit", list(args), resilient_parsing=True, obj=obj)
    while isinstance(ctx.command, Group):
        rest = ctx.meta.pop("rest")
        if not rest:
            break
        name, member, rest = ctx.command.resolve_command(ctx, rest)
        assert member
        ctx = member.make_context(name, rest, parent=ctx, resilient_parsing=True)
    return _within(ctx, args, typed)


def _within(ctx: click.Context, args: list[str], typed: str) -> Items:
    command, items = ctx.command, Items()
    if isinstance(command, Group):
        items = [
            CompletionItem(name, help=summary(command.member(name)))
            for name in command.members
            if begins(name, typed)
        ]
        if command.default:
            ctx = command.default.make_context("", ctx.meta["flags"], ctx, resilient_parsing=True)
    params = ctx.command.get_params(ctx)
    options = {name: p for p in params if isinstance(p, click.Option) for name in p.opts}
    flag, equals, value = typed.partition("=")
    if equals and flag in options:
        offered = options[flag].shell_complete(ctx, value)
        return [CompletionItem(f"{flag}={item.value}") for item in offered]
    if args and args[-1] in options and takes_value(options[args[-1]]):
        return options[args[-1]].shell_complete(ctx, typed)
    if typed.startswith("-"):
        return [CompletionItem(n, help=o.help) for n, o in options.items() if begins(n, typed)]
    words = [param for param in params if isinstance(param, click.Argument)]
    return items + [item for param in words for item in param.shell_complete(ctx, typed)]


class _Forgiving(ShellComplete):
    """Finds the command as gmkit does, wherever the flags stand."""

    def get_completions(self, args: list[str], incomplete: str) -> Items:
        return completions(self.cli, args, incomplete)


class _Lines(ShellComplete):
    """For all three scripts: the line up to the cursor comes in, `value<Tab>help` lines go out."""

    name = "line"
    source_template = ""

    def complete(self) -> str:
        # The mark keeps an empty last word.
        _, *words, typed = split_arg_string("_ " + os.environ.get("GMKIT_LINE", "") + "\1")
        # The shell has not yet expanded what it hands over.
        args = [os.path.expandvars(os.path.expanduser(word)) for word in words[1:]]
        items = completions(self.cli, args, typed[:-1])
        return "\n".join(
            f"{item.value}\t{item.help}" if item.help else item.value for item in items
        )


def register() -> None:
    """Answer both gmkit's own scripts and those that Click writes."""
    add_completion_class(_Lines)
    for shell in (BashComplete, ZshComplete, FishComplete):
        add_completion_class(type(shell.__name__, (_Forgiving, shell), {}))


class Script(NamedTuple):
    file: str
    text: str


_BASH = r"""# Tab completion for gmkit in bash.
_gmkit() {
    local line=${COMP_LINE:0:COMP_POINT} value program
    line=${line:-${COMP_WORDS[*]:0:COMP_CWORD+1}}
    line=${line#"${line%%[![:space:]]*}"}
    # An alias may hold flags, such as --campaign.
    program=${line%%[[:space:]]*}
    if value=$(alias -- "$program" 2>/dev/null); then
        eval "value=${value#*=}"
        line=$value${line#"$program"}
        program=${line%%[[:space:]]*}
    fi
    [[ $program == "~/"* ]] && program=$HOME/${program#"~/"}
    # Bash replaces only what follows the last = or :, so that much is cut from each value.
    local word=${line//\\ /_}
    word=${word##*[[:space:]]}
    local kept=${word%"${word##*[=:]}"} quoted=
    [[ ${line%"$2"} == *[\"\'] ]] && quoted=yes
    COMPREPLY=()
    while IFS=$'\t' read -r value _; do
        [[ -n $value ]] || continue
        [[ $value == *= ]] && compopt -o nospace 2>/dev/null
        value=${value#"$kept"}
        # A GM's own words may hold anything that the shell would act on.
        if [[ ! $quoted && $value == *[^[:alnum:],.=:_-]* ]]; then
            printf -v value %q "$value"
        fi
        COMPREPLY+=("$value")
    done < <(GMKIT_LINE=$line _GMKIT_COMPLETE=line_complete "$program" 2>/dev/null </dev/null)
}
complete -o default -F _gmkit gmkit
# Aliases that are already defined get it too.
for _gmkit_alias in $(compgen -a); do
    case $(alias -- "$_gmkit_alias") in
        *[\'/]gmkit[\'\ ]*) complete -o default -F _gmkit "$_gmkit_alias" ;;
    esac
done
unset _gmkit_alias
"""

_ZSH = r"""#compdef gmkit
# Tab completion for gmkit in zsh.
_gmkit() {
    local entry value
    local -a whole open
    for entry in ${(f)"$(GMKIT_LINE="${words[1,CURRENT-1]} $IPREFIX$PREFIX" \
        _GMKIT_COMPLETE=line_complete ${~words[1]} 2>/dev/null </dev/null)"}; do
        value=${entry%%$'\t'*}
        if [[ $value == *= ]]; then
            open+=("$value")
        elif [[ $entry == *$'\t'* ]]; then
            whole+=("${value//:/\\:}:${entry#*$'\t'}")
        else
            whole+=("${value//:/\\:}")
        fi
    done
    (( $#whole + $#open )) || { _files; return }
    compadd -S '' -M 'm:{[:upper:]}={[:lower:]}' -a open
    _describe -V gmkit whole -M 'm:{[:lower:][:upper:]}={[:upper:][:lower:]}' || (( $#open ))
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
    _gmkit "$@"
else
    compdef _gmkit gmkit
fi
"""

_FISH = r"""# Tab completion for gmkit in fish.
function __gmkit_complete
    set -l program (commandline -opc)[1]
    set -l line (commandline -pc | string collect)
    set -l found (env GMKIT_LINE="$line" _GMKIT_COMPLETE=line_complete \
        $program 2>/dev/null </dev/null | string match -rv '^$')
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path (commandline -ct)
    end
end
complete -c gmkit -f -k -a '(__gmkit_complete)'
"""

SCRIPTS = {
    "bash": Script("gmkit.bash", _BASH),
    "zsh": Script("_gmkit", _ZSH),
    "fish": Script("gmkit.fish", _FISH),
}
