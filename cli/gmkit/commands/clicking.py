"""Click's Command and Group, taught to read words as GMs type them and to load lazily."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any, NoReturn

import click

from gmkit import __version__
from gmkit.commands.arguments import Given, sort_words, spelled, takes_value
from gmkit.commands.options import SHARED, GameOption, given_flags
from gmkit.commands.session import Answer, Host, Session, SharedFlags
from gmkit.errors import GmkitError, InputError
from gmkit.words import clean, key, listing, near_miss, quote, suggest

_LONGEST_LOGGED = 200


class Command(click.Command):
    """Its function takes a `Session` and its own parameters, and gives an `Answer`.

    `epilog` holds its examples.
    """

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*self.params, *SHARED]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [param for param in self.get_params(ctx) if isinstance(param, click.Option)]
        given, words = sort_words(args, ctx, options)
        if not ctx.resilient_parsing:
            if any(option.name == "help" for option, _ in given):
                _show_help(self, ctx, given)
            if words and len(options) == len(self.get_params(ctx)):
                path = ctx.command_path.strip()
                raise InputError(f"'{path}' takes only flags, not {quote(words[0])}.")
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
    """A member is a command, or `module:name` to load it when it is used.

    `default` runs when no member is named, and `purposes` are the headings of its help.
    """

    def __init__(
        self,
        name: str,
        members: Mapping[str, str | click.Command],
        default: click.Command | None = None,
        purposes: Mapping[str, Sequence[str]] | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(name, **settings)
        self.members, self.default = members, default
        self.purposes = purposes or {"Commands": list(members)}

    def member(self, name: str) -> click.Command:
        member = self.members[name]
        if isinstance(member, click.Command):
            return member
        module, _, attribute = member.partition(":")
        loaded: click.Command = getattr(import_module(f"gmkit.{module}"), attribute)
        return loaded

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.members)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.member(cmd_name) if cmd_name in self.members else self.default

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        """The shared flags are passed on to the command, so only Tab needs them here."""
        return list(SHARED) if ctx.resilient_parsing else []

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        return args[0], self.get_command(ctx, args[0]), args[1:]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Moves the command's name to the front, so that flags before it become its own."""
        flags, words = _leading_flags(args)
        if words[:1] == ["help"] and not ctx.resilient_parsing:
            flags, words = [*flags, "--help"], words[1:]
        named = bool(words) and key(words[0]) in self.members
        rest = [key(words[0]), *flags, *words[1:]] if named else ["", *args]
        if ctx.resilient_parsing:
            # For Tab, which goes from group to command by itself.
            ctx.meta.update(flags=flags, rest=rest if named or (self.default and words) else [])
            return []
        if not named and not self._is_for_default(flags, words):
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
        """Every command that does something, with the words that call it."""
        if self.default:
            yield path, self.default
        for name in self.members:
            member, longer = self.member(name), f"{path} {name}".strip()
            yield from member.leaves(longer) if isinstance(member, Group) else [(longer, member)]


def execute(root: click.Command, args: Sequence[str], host: Host) -> int:
    """Runs one command line, and gives its status. Whatever goes wrong is a GmkitError."""
    try:
        status = root.main(args, "gmkit", standalone_mode=False, obj=host)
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
    from gmkit.commands import help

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
