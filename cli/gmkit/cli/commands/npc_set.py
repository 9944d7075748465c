"""`npc set`."""

import click

from gmkit.cli import suggestions
from gmkit.cli.editing import once_each, show_changes
from gmkit.cli.params import TEXT, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.cli.stat_flags import edited, split_flags, stat_options
from gmkit.errors import InputError
from gmkit.fight.actions import rewrite
from gmkit.fight.health import health, refit
from gmkit.fight.joining import with_health_rolled
from gmkit.fight.step import act
from gmkit.games import game_of
from gmkit.games.common.block import Block
from gmkit.games.common.flags import Flags
from gmkit.readers.blocks import hp_is_what_is_left
from gmkit.render.characters import changed_end, health_text
from gmkit.render.output import Format
from gmkit.report import Row
from gmkit.words import listing


def _own_keys(line: suggestions.PartialLine) -> list[str]:
    blocks = line.named(line.words)
    return [name for block in blocks for name in (*block.keys, *block.custom)]


@click.command(
    "set",
    cls=Command,
    params=stat_options(),
    epilog="""
        # In place, for someone in the scene
        gmkit scene add ironclad-enforcer
        gmkit npc set ironclad --hp 30 --weapon maul,damage=2d6
        # As a filter, for anyone else
        gmkit npc set redline-guard --name Sniper --dex 4 >> ambush.toml
    """,
)
@words_argument("[WHO...]", suggestions.who)
@click.option(
    "--unset",
    type=TEXT,
    multiple=True,
    metavar="KEY",
    help="Remove a key, or one entry of a list as weapons.NAME.",
    shell_complete=suggestions.completer(_own_keys),
)
def set_(session: Session, words: tuple[str, ...], unset: tuple[str, ...], flags: Flags) -> Answer:
    """Change stat blocks, a player's too.

    A number can move: --phys +=1, --threat -=2. Flags of lists add to them, or change the fields of
    the entry with that name. Only those in the scene are changed in place; any other block is
    printed with the change.
    """
    changes, _ = split_flags(flags)
    if not changes and not unset:
        raise InputError("There is nothing to set. Give a flag such as --hp 30, or --unset KEY.")

    chance = session.chance()

    def change(block: Block) -> Block:
        new = game_of(block).reconcile(block, edited(session, block, changes, unset))
        if new.health_dice != block.health_dice:
            new = refit(
                block, with_health_rolled(new._replace(wounds=block.wounds), chance), session.house
            )
        before, after = (health(each, session.house) for each in (block, new))
        may_mean_a_wound = block.wounds or "=" in str(changes.get("hp"))
        if may_mean_a_wound and before.max_hp != after.max_hp and not hp_is_what_is_left(changes):
            session.warn(
                f"{new.name} was at {health_text(before)}, and is at {health_text(after)}: that "
                f"set the maximum. 'gmkit health {new.id} --to N' sets what is left."
            )
        for held in new.conditions:
            if was := changed_end(block, held):
                session.warn(f"{new.name}: {was}.")
        return new

    said = (
        name if isinstance(v, list | dict | int) else f"{name} {v}" for name, v in changes.items()
    )
    row = Row("Changed", "", ", ".join([*unset, *said]))
    found = once_each(session.sheets(words))
    blocks = [change(each.block) for each in found]
    in_play = {e.block.id: new for e, new in zip(found, blocks, strict=True) if e.in_scene}
    step = act(session.scene, session.house, rewrite, in_play) if in_play else None
    whole = not session.env.at_prompt
    answer = show_changes(session, found, blocks, [row] * len(found), step, whole)
    live = [each.block.name for each in found if each.in_scene]
    as_filter = not session.on_terminal and session.output.format_of(answer.page) != Format.JSON
    if live and as_filter and not (session.shared.dry_run or session.env.at_prompt):
        # Its output is going to a file or a pipe, as a filter's would.
        session.warn(
            f"This changed {listing(live, 'and', 3)} in the scene too. 'gmkit undo' takes it back."
        )
    return answer
