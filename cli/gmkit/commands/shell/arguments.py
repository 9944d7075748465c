"""Tells flags from words before Click does, since Click takes `-5` and `-1d6` for flags."""

from collections.abc import Mapping, Sequence

from gmkit.commands.shell.options import FORMAT, JSON
from gmkit.errors import InputError
from gmkit.games.system import Flag
from gmkit.words import dashed, key, plain, quote, suggest


def sort_words(
    args: Sequence[str], flags: Sequence[Flag], command: str, lenient: bool = False
) -> tuple[list[tuple[Flag, list[str]]], list[str]]:
    """Each flag with its arguments in Click's spelling, and the other words.

    `lenient` is for Tab, whose line is not finished.
    """
    known = {name: flag for flag in flags for name in (flag.key, *flag.aliases)}
    options, words = list[tuple[Flag, list[str]]](), list[str]()
    rest = list(reversed(args))
    while rest:
        word = rest.pop()
        if word == "--":
            return options, words + rest[::-1]
        name, value = _split_flag(word, known)
        if name is None:
            words.append(word)
            continue
        flag = known.get(name)
        if flag and flag.metavar and value is None and rest:
            is_flag = rest[-1].startswith("--") and key(rest[-1]) in known
            value = None if is_flag else rest.pop()
        if flag and bool(flag.metavar) == (value is not None):
            # As one flag, the later of --json and --format wins.
            flag, value = (FORMAT, "json") if flag == JSON else (flag, value)
            options.append((flag, flag.names[:1] + ([] if value is None else [value])))
        elif not lenient:
            raise _misused(flag) if flag else _unknown(word, name, flags, command.strip())
    return options, words


def _split_flag(word: str, known: Mapping[str, Flag]) -> tuple[str | None, str | None]:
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


def _misused(flag: Flag) -> InputError:
    if flag.metavar:
        return InputError(f"{flag.names[0]} needs a value: {flag.names[0]} {flag.metavar}")
    return InputError(f"{flag.names[0]} takes no value. Give it alone, or leave it out.")


def _unknown(word: str, name: str, flags: Sequence[Flag], command: str) -> InputError:
    names = [each for flag in flags for each in flag.names]
    hint = suggest(f"--{dashed(name)}", names) or f" See '{command} --help'."
    return InputError(f"'{command}' has no flag {quote(word.partition('=')[0])}.{hint}")
