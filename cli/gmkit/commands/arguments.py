"""Tells flags from words before Click does, since Click takes `-5` and `-1d6` for flags."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import click

from gmkit.commands.options import SHARED
from gmkit.commands.session import Session
from gmkit.errors import InputError
from gmkit.games import GAMES
from gmkit.words import as_number, dashed, is_number, key, plain, quote, shell_word, suggest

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
        if word.lower() == "vs" and "vs" in known and rest and is_number(rest[-1]):
            name = "vs"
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
            raise _misused(option) if option else _unknown(word, name, options, ctx, args)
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
    word: str, name: str, options: Sequence[click.Option], ctx: click.Context, args: Sequence[str]
) -> InputError:
    names, command = [each for option in options for each in option.opts], ctx.command_path.strip()
    typed, flag = word.partition("=")[0], f"--{dashed(name)}"
    hint = suggest(flag, names) or f" See '{command} --help'."
    if len(longer := [each for each in names if each.startswith(f"{flag}-")]) == 1:
        mended = (each.replace(typed, longer[0], 1) if each == word else each for each in args)
        hint += f" For example:\n  {command} {' '.join(map(shell_word, mended))}"
    return InputError(f"'{command}' has no flag {quote(typed)}.{hint}")


def guessed_lines(command: str, numbers: Sequence[str]) -> str:
    """Whole command lines that bare numbers may have been meant for, to end an error."""
    if not numbers or not all(map(is_number, numbers)):
        return ""
    forms = (game.guesses.get(command, "") for game in GAMES.values())
    fitting = [form for form in forms if form.count("{}") == len(numbers)]
    return "".join(
        f"\n  gmkit {command} {form.format(*map(as_number, numbers))}" for form in fitting
    )


@contextmanager
def guessing(command: str, words: Sequence[str]) -> Iterator[None]:
    """Round a lookup of names, for when they turn out to be numbers."""
    try:
        yield
    except InputError as error:
        if lines := guessed_lines(command, words):
            raise InputError(f"{error} For numbers, write:{lines}") from None
        raise


def one_word(session: Session, words: Sequence[str], what: str) -> str:
    if len(words) == 1:
        return words[0]
    many = f", not {quote(' '.join(words))}. Put it in quotes if it has spaces" if words else ""
    raise InputError(f"'gmkit {session.command}' takes one {what}{many}.")
