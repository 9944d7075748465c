"""Click's Command and Group, taught to read words as GMs type them, such as `-5` and `vs 10`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NoReturn

import click

from gmkit import __version__
from gmkit.cli.params import SHARED, GameOption, given_flags
from gmkit.cli.session import Answer, Environment, Session, SharedFlags
from gmkit.errors import GmkitError, InputError
from gmkit.games import SCHEMAS
from gmkit.words import (
    as_number,
    clean,
    dashed,
    is_number,
    key,
    listing,
    near_miss,
    plain,
    quote,
    shell_word,
    suggest,
)

Given = list[tuple[click.Option, list[str]]]
"""Each option, and its words as Click reads them."""


def takes_value(option: click.Option) -> bool:
    return not (option.is_flag or option.count)


def sort_words(
    args: Sequence[str], ctx: click.Context, options: Sequence[click.Option]
) -> tuple[Given, list[str]]:
    """Return each option with its value, however it was spelled, and the other words."""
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
    """Return the flag's name, or None for an ordinary word; and any value joined to it."""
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
    """Return whole command lines that bare numbers may have been meant for, to end an error."""
    if not numbers or not all(map(is_number, numbers)):
        return ""
    forms = (game.number_hints.get(command, "") for game in SCHEMAS.values())
    fitting = [form for form in forms if form.count("{}") == len(numbers)]
    return "".join(
        f"\n  gmkit {command} {form.format(*map(as_number, numbers))}" for form in fitting
    )


@contextmanager
def guessing(command: str, words: Sequence[str]) -> Iterator[None]:
    """Add to a failed lookup the lines that were meant, if the names turn out to be numbers."""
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


_LONGEST_LOGGED = 200


class Command(click.Command):
    """Its function takes a `Session` and its own parameters, and gives an `Answer`.

    `epilog` holds its examples.
    """

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [param for param in (*self.params, *SHARED) if param not in ctx.meta.get("idle", ())]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [param for param in self.get_params(ctx) if isinstance(param, click.Option)]
        given, words = sort_words(args, ctx, options)
        if not ctx.resilient_parsing:
            if any(option.name == "help" for option, _ in given):
                _show_help(self, ctx, given)
            if words and len(options) == len(self.get_params(ctx)):
                path = ctx.command_path.strip()
                raise InputError(f"'{path}' takes only flags, not {quote(words[0])}.")
            # Click takes time over every option, and the games have dozens that were not given.
            ctx.meta["idle"] = {o for o in options if isinstance(o, GameOption)} - dict(
                given
            ).keys()
        ctx.meta["typed"] = [*words, *spelled([each for each in given if each[0] not in SHARED])]
        return super().parse_args(ctx, [*spelled(given), "--", *words])

    def invoke(self, ctx: click.Context) -> None:
        name = " ".join(ctx.command_path.split()[1:])
        shared = SharedFlags(*(ctx.params[flag] for flag in SharedFlags._fields))
        session = Session(ctx.obj, name, shared)
        own = {p.name: ctx.params[p.name] for p in self.params if not isinstance(p, GameOption)}
        if len(own) < len(self.params):
            own["flags"] = given_flags(ctx)

        def work() -> Answer:
            assert self.callback
            answer: Answer = self.callback(session, **own)
            return answer

        typed = clean(" ".join([name, *ctx.meta["typed"]]))
        if len(typed) > _LONGEST_LOGGED:
            typed = typed[: _LONGEST_LOGGED - 3] + "..."
        session.answer(work, typed)


class Group(click.Group):
    """Commands under one name. `member` returns each, and may import it only then.

    `default` runs when no member is named, and `purposes` are the headings of its help.
    """

    def __init__(
        self,
        name: str,
        members: Sequence[str],
        member: Callable[[str], click.Command],
        default: click.Command | None = None,
        purposes: Mapping[str, Sequence[str]] | None = None,
        help: str = "",
        epilog: str | None = None,
    ) -> None:
        super().__init__(name, help=help, epilog=epilog)
        self.members, self.member, self.default = members, member, default
        self.purposes = purposes or {"Commands": members}

    @classmethod
    def of(
        cls, name: str, *commands: click.Command, help: str, default: click.Command | None = None
    ) -> "Group":
        members = named(*commands)
        return cls(name, list(members), members.__getitem__, default, help=help)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.members)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.member(cmd_name) if cmd_name in self.members else self.default

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        """Offer the shared flags to Tab. In a real run they are passed on to the command."""
        return list(SHARED) if ctx.resilient_parsing else []

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        return args[0], self.get_command(ctx, args[0]), args[1:]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Move the command's name to the front, so that flags before it become its own."""
        flags, words = _leading_flags(args)
        if words[:1] == ["help"] and not ctx.resilient_parsing:
            flags, words = [*flags, "--help"], words[1:]
        is_member = bool(words) and key(words[0]) in self.members
        rest = [key(words[0]), *flags, *words[1:]] if is_member else ["", *args]
        if ctx.resilient_parsing:
            # For Tab, which goes from group to command by itself.
            ctx.meta.update(flags=flags, rest=rest if is_member or (self.default and words) else [])
            return []
        if not is_member and not self._is_for_default(flags, words):
            self._no_command(ctx, flags, words)
        return super().parse_args(ctx, rest)

    def _is_for_default(self, flags: list[str], words: list[str]) -> bool:
        if self.default is None or {"-h", "--help"} & set(flags):
            return False
        # `hand dra boss` is a slip, though `hand dra` may be the dragon.
        slip = words[1:] and not words[1].startswith("-") and near_miss(words[0], self.members)
        takes_words = any(isinstance(param, click.Argument) for param in self.default.params)
        return not words or (takes_words and not slip)

    def _no_command(self, ctx: click.Context, flags: list[str], words: list[str]) -> NoReturn:
        if "--version" in flags:
            ctx.obj.streams.write(f"gmkit {__version__}\n")
            ctx.exit()
        given, _ = sort_words(flags, ctx, SHARED)
        if not words:
            _show_help(self, ctx, given)
        names = [*self.members, *(path for path, _ in self.leaves("") if " " in path)]
        hint = suggest(key(words[0]), names) or f" Choose {listing(self.members)}."
        raise InputError(f"'{ctx.command_path}' has no command {quote(words[0])}.{hint}")

    def leaves(self, path: str) -> Iterator[tuple[str, click.Command]]:
        """Yield every command that does something, with the words that call it."""
        if self.default:
            yield path, self.default
        for name in self.members:
            member, longer = self.member(name), f"{path} {name}".strip()
            yield from member.leaves(longer) if isinstance(member, Group) else [(longer, member)]


def named(*commands: click.Command) -> dict[str, click.Command]:
    return {command.name or "": command for command in commands}


def execute(root: click.Command, args: Sequence[str], env: Environment) -> int:
    """Run one command line, and return its status. Whatever goes wrong is a GmkitError."""
    try:
        status = root.main(args, "gmkit", standalone_mode=False, obj=env)
    except click.ClickException as error:
        raise InputError(error.format_message()) from None
    except MemoryError:
        raise GmkitError("There is not enough memory for that.") from None
    return status if isinstance(status, int) else 0


def _leading_flags(args: list[str]) -> tuple[list[str], list[str]]:
    valued = {name for option in SHARED if takes_value(option) for name in option.opts}
    at = 0
    while at < len(args) and args[at].startswith("-") and args[at] not in ("-", "--"):
        at += 2 if args[at] in valued else 1
    return args[:at], args[at:]


def _show_help(shown: click.Command, ctx: click.Context, given: Given) -> NoReturn:
    from gmkit.cli import help

    path = ctx.command_path.strip()
    if isinstance(shown, Group):
        members = {name: shown.member(name) for name in shown.members}
        leaves = [leaf for _, leaf in shown.leaves(path)] if not shown.epilog else []
        text = help.of_group(shown, path, shown.default, shown.purposes, members, leaves)
    else:
        games = [
            option.type(words[1], option) for option, words in given if option.name == "system"
        ]
        text = help.of_command(shown, path, games[-1] if games else None)
    ctx.obj.streams.write(text)
    ctx.exit()
