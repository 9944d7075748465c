"""Tries each hint as a dry run, so that only lines which work are offered."""

from collections.abc import Sequence

import click

from gmkit.cli.context import shared_flags
from gmkit.cli.session import Environment, SharedFlags
from gmkit.errors import GmkitError, HintedError, InputError
from gmkit.record import replace
from gmkit.render.output import Streams
from gmkit.words import shell_word


def in_the_shell(error: HintedError, ctx: click.Context) -> InputError:
    """Finish the refusal of a command. At the prompt, that is left to the prompt."""
    if ctx.obj.at_prompt:
        return error
    return with_hints(error, ctx.find_root().command, shared_flags(ctx), ctx.obj)


def with_hints(
    error: HintedError, root: click.Command, shared: SharedFlags, env: Environment
) -> InputError:
    if env.is_trying_a_hint:
        return InputError(str(error))
    assert isinstance(root, click.Group)
    commands = root.list_commands(click.Context(root))
    quiet = replace(env, streams=Streams(), is_trying_a_hint=True, foresee=None, at_prompt=False)

    def working(hints: Sequence[Sequence[str]]) -> list[str]:
        lines = []
        for hint in filter(None, hints):
            line = list(hint) if hint[0] in commands and not env.at_prompt else ["play", *hint]
            if _works(root, [*_flags_that_bear_on_it(shared), "--dry-run", *line], quiet):
                lines.append(_at_the_prompt(hint) if env.at_prompt else _in_a_shell(line))
        return list(dict.fromkeys(lines))

    if lines := working(error.hints) or working(error.last_resort):
        return InputError(
            f"{error} Nothing was done. Try:" + "".join(f"\n  {one}" for one in lines)
        )
    return InputError(f"{error} {error.otherwise}".strip())


def _flags_that_bear_on_it(shared: SharedFlags) -> list[str]:
    flags = [f"--rule={rule}" for rule in shared.rule]
    for name, value in (("--campaign", shared.campaign), ("--system", shared.system)):
        if value is not None:
            flags += [name, value]
    return flags


def _works(root: click.Command, args: Sequence[str], env: Environment) -> bool:
    try:
        root.main(args, "gmkit", standalone_mode=False, obj=env)
    except (GmkitError, click.ClickException):
        return False
    return True


def _in_a_shell(line: Sequence[str]) -> str:
    return " ".join(["gmkit", *map(shell_word, line)])


def _at_the_prompt(hint: Sequence[str]) -> str:
    if hint[0] == "#":
        return " ".join(hint)
    return " ".join(f'"{word}"' if " " in word else word for word in hint)
