"""Tells flags from words before Click does, since Click takes `-5` and `-1d6` for flags."""

from collections.abc import Mapping, Sequence

import click

from gmkit.commands.options import SHARED
from gmkit.commands.session import Session
from gmkit.errors import InputError
from gmkit.words import as_number, dashed, is_number, key, plain, quote, suggest

Given = list[tuple[click.Option, list[str]]]
"""Each option, and its words as Click reads them."""


def takes_value(option: click.Option) -> bool:
    return not (option.is_flag or option.count)


def sort_words(
    args: Sequence[str], ctx: click.Context, options: Sequence[click.Option]
) -> tuple[Given, list[str]]:
    """Each option with its value, however it was spelled, and the other words."""
    known = {
        key(name): option for option in options for name in (*option.opts, *option.secondary_opts)
    }
    given: Given = []
    words, rest = [], list(reversed(args))
    while rest:
        word = rest.pop()
        if word == "--":
            words += rest[::-1]
            break
        name, value = _split_flag(word, known)
        if name is None:
            words.append(word)
            continue
        option = known.get(name)
        if option and takes_value(option) and value is None and rest:
            is_flag = rest[-1].startswith("--") and key(rest[-1]) in known
            value = None if is_flag else rest.pop()
        if option and takes_value(option) == (value is not None):
            # As one flag, the later of --json and --format wins.
            option, value = (known["format"], "json") if name == "json" else (option, value)
            negated = name in map(key, option.secondary_opts)
            flag = option.secondary_opts[0] if negated else option.opts[0]
            given.append((option, [flag] if value is None else [flag, value]))
        elif not ctx.resilient_parsing:
            raise _misused(option) if option else _unknown(word, name, options, ctx)
    if not ctx.resilient_parsing:
        _refuse_contradictions(given)
    return given, words


def spelled(given: Given) -> list[str]:
    return [word for _, words in given for word in words]


def _split_flag(word: str, known: Mapping[str, click.Option]) -> tuple[str | None, str | None]:
    """The flag's name, or None for an ordinary word; and any value joined to it."""
    typed, equals, value = word.partition("=")
    if word[:1] == "-" and word[1:2] in known and word[2:].isdecimal():
        return word[1], word[2:]
    one_dash = word[:1] == "-" and typed[1:].isalpha() and key(typed) != "df"
    # A word processor turns -- into a long dash.
    long_dash = plain(word[:1]) == "-" and key(typed) in known
    if word.startswith("--") or one_dash or long_dash:
        return key(typed), value if equals else None
    return None, None


def _refuse_contradictions(given: Given) -> None:
    first: dict[click.Option, str] = {}
    for option, (_, *values) in given:
        # An alias may set a shared flag that the command then sets again.
        if not values or option.multiple or option in SHARED:
            continue
        earlier, value = first.setdefault(option, values[0]), values[0]
        if (
            len({as_number(each) if is_number(each) else key(each) for each in (earlier, value)})
            > 1
        ):
            raise InputError(
                f"{option.opts[0]} is given twice, as {quote(earlier)} and {quote(value)}."
            )


def _misused(option: click.Option) -> InputError:
    name = option.opts[0]
    if takes_value(option):
        return InputError(f"{name} needs a value: {name} {option.metavar}")
    return InputError(f"{name} takes no value. Give it alone, or leave it out.")


def _unknown(
    word: str, name: str, options: Sequence[click.Option], ctx: click.Context
) -> InputError:
    names, command = [each for option in options for each in option.opts], ctx.command_path.strip()
    hint = suggest(f"--{dashed(name)}", names) or f" See '{command} --help'."
    return InputError(f"'{command}' has no flag {quote(word.partition('=')[0])}.{hint}")


def one_word(session: Session, words: Sequence[str], what: str) -> str:
    if len(words) == 1:
        return words[0]
    many = f", not {quote(' '.join(words))}. Put it in quotes if it has spaces" if words else ""
    raise InputError(f"'gmkit {session.command}' takes one {what}{many}.")
