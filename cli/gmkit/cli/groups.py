"""Click groups that take the shared flags, and may have a default command."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from gmkit.cli import help
from gmkit.cli.context import Context, no_such_flag, normalize, wants_help
from gmkit.cli.hints import in_the_shell
from gmkit.cli.params import SHARED
from gmkit.errors import HintedError, InputError
from gmkit.words import listing, near_miss, quote, suggest

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class Group(click.Group):
    """Commands under one name. `default` runs when the line names none of them."""

    context_class = Context

    def __init__(
        self,
        name: str,
        commands: Sequence[click.Command] = (),
        default: click.Command | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(
            name,
            commands,
            invoke_without_command=True,
            callback=self._run_if_alone,
            # A flag that the group does not know is left for its command.
            context_settings={"ignore_unknown_options": True},
            **settings,
        )
        self.default = default
        self.short_help = help.first_paragraph(self.help)

    @property
    def members(self) -> list[str]:
        """The names of the commands, in the order of the help."""
        return list(self.commands)

    def member(self, name: str) -> click.Command:
        return self.commands[name]

    def sections(self) -> Mapping[str, Sequence[str]]:
        """Return the names of the commands, under the headings of the help."""
        return {"Commands": self.members}

    def leaves(self, path: str) -> Iterator[tuple[str, click.Command]]:
        """Yield every command that does something, with the words that call it."""
        if self.default:
            yield path, self.default
        for name in self.members:
            member = self.member(name)
            member_path = f"{path} {name}".strip()
            if isinstance(member, Group):
                yield from member.leaves(member_path)
            else:
                yield member_path, member

    def list_commands(self, ctx: click.Context) -> list[str]:
        return self.members

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.member(cmd_name) if cmd_name in self.members else None

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        assert isinstance(ctx, Context)
        return [*self.params, *SHARED] if ctx.parsed_params is None else ctx.parsed_params

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        assert isinstance(ctx, Context)
        # A group's flags come first, if it has any.
        if args and not args[0].startswith("-"):
            ctx.parsed_params = []
        return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = normalize(args[0])
        if name in self.members:
            return name, self.member(name), args[1:]
        if args[0].startswith("-"):
            for index, word in enumerate(args):
                if word in self.members:
                    return word, self.member(word), [*args[:index], *args[index + 1 :]]
        if name == "help":
            return "", self, ["--help", *args[1:]]
        if self._is_for_default(args):
            return "", self.default, args
        if ctx.resilient_parsing:
            return None, None, []
        if args[0].startswith("-"):
            known = [flag for param in self.get_params(ctx) for flag in param.opts]
            raise InputError(no_such_flag(ctx, args[0], known))
        paths = [path for path, _ in self.leaves("") if " " in path]
        hint = suggest(name, [*self.members, *paths]) or f" Choose {listing(self.members)}."
        why = f"'{ctx.command_path}' has no command {quote(args[0])}."
        # It may be a short line, or a character whose `new` was left out.
        meant = args if ctx.parent is None else [*ctx.command_path.split()[1:], "new", *args]
        is_a_slip = near_miss(name, self.members) is not None
        refusal = HintedError(why, [] if is_a_slip else meant, otherwise=hint.strip())
        raise in_the_shell(refusal, ctx)

    def _is_for_default(self, args: Sequence[str]) -> bool:
        if self.default is None:
            return False
        if args[0].startswith("-"):
            return True
        # `hand dra boss` is a slip, though `hand dra` may be the dragon.
        if len(args) > 1 and not args[1].startswith("-") and near_miss(args[0], self.members):
            return False
        return any(isinstance(param, click.Argument) for param in self.default.params)

    def _run_if_alone(self, **flags: object) -> None:
        """Run the default command, or else show the help, if no word follows the group's name."""
        ctx = click.get_current_context()
        if ctx.invoked_subcommand is not None:
            return
        if self.default is None or wants_help(ctx):
            help.show(ctx)
            return
        with self.default.make_context("", [], parent=ctx) as default_ctx:
            self.default.invoke(default_ctx)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem[str]"]:
        items = super().shell_complete(ctx, incomplete.lower())
        if self.default is None:
            return items
        default_ctx = self.default.make_context("", [], parent=ctx, resilient_parsing=True)
        if incomplete.startswith("-"):
            return self.default.shell_complete(default_ctx, incomplete)
        for param in self.default.params:
            if isinstance(param, click.Argument):
                items += param.shell_complete(default_ctx, incomplete)
        return items

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if self.default:
            default_ctx = self.default.make_context("", [], parent=ctx)
            self.default.format_usage(default_ctx, formatter)
            formatter.write_usage(ctx.command_path, "COMMAND [FLAGS]", prefix="   or: ")
            self.default.format_help_text(default_ctx, formatter)
            self.format_commands(ctx, formatter)
            self.default.format_options(default_ctx, formatter)
        else:
            formatter.write_usage(ctx.command_path, "COMMAND [FLAGS]")
            self.format_help_text(ctx, formatter)
            help.write_examples(formatter, "Try", help.example_lines(self))
            self.format_commands(ctx, formatter)
        self.format_epilog(ctx, formatter)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(len(name) for name in self.members)
        for heading, names in self.sections().items():
            with formatter.section(heading):
                formatter.write_dl(
                    (name.ljust(width), self.member(name).get_short_help_str()) for name in names
                )

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Show an example of each command, unless the group has examples of its own."""
        if not self.epilog:
            examples = [help.example_lines(self.member(name))[-1] for name in self.members]
            if self.default:
                examples += help.example_lines(self.default)
            help.write_examples(formatter, "Examples", examples)
        pointer = f"'{ctx.command_path} COMMAND -h' tells more."
        if ctx.command is ctx.find_root().command:
            pointer += " --version shows the version."
        formatter.write_paragraph()
        formatter.write_text(pointer)


class LazyGroup(Group):
    """A group that imports a command only when it is used, since start-up is most of its time.

    `sections` maps each heading of the help to its commands, and each command's name to the
    command itself or to `module:attribute` in `gmkit.cli.commands`.
    """

    def __init__(
        self, name: str, sections: Mapping[str, Mapping[str, str | Group]], **settings: Any
    ) -> None:
        super().__init__(name, **settings)
        self._sections = sections
        self._sources: dict[str, str | Group] = {}
        for sources in sections.values():
            self._sources.update(sources)

    @property
    def members(self) -> list[str]:
        return list(self._sources)

    def member(self, name: str) -> click.Command:
        source = self._sources[name]
        if isinstance(source, Group):
            return source
        module, attribute = source.split(":")
        package = "gmkit.cli" if "." in module else "gmkit.cli.commands"
        command: click.Command = getattr(import_module(f"{package}.{module}"), attribute)
        return command

    def sections(self) -> Mapping[str, Sequence[str]]:
        return {heading: list(sources) for heading, sources in self._sections.items()}
