"""`npc set`."""

from collections.abc import Sequence
from itertools import starmap

import click

from gmkit.cli import suggestions
from gmkit.cli.editing import once_each, refuse_those_who_left, show_changes
from gmkit.cli.params import TEXT, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.cli.stat_flags import (
    edited,
    mention_bare_weapons,
    split_flags,
    stat_options,
    with_details,
)
from gmkit.errors import HintedError, InputError
from gmkit.fight.edits import Named, SetKeys
from gmkit.fight.health import health, refit
from gmkit.fight.joining import with_health_rolled
from gmkit.fight.step import act
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.block import Block
from gmkit.games.common.conditions import read_conditions
from gmkit.games.common.flags import Flags
from gmkit.games.common.written import Keys
from gmkit.language.keys import FIELDS
from gmkit.readers.blocks import hp_is_what_is_left
from gmkit.record import replace
from gmkit.render.characters import changed_end, health_text
from gmkit.render.output import Format
from gmkit.report import Row
from gmkit.words import key, listing, plain, spaced


def _own_keys(line: suggestions.PartialLine) -> list[str]:
    blocks = line.named(line.words)
    return [name for block in blocks for name in (*block.written(), *block.custom)]


@click.command(
    "set",
    cls=Command,
    flags=stat_options,
    epilog="""
        # In place, for someone in the scene
        gmkit scene add ironclad-enforcer
        gmkit npc set ironclad hp 30 maul 2d6
        gmkit npc set ironclad phys+=1
        # For a variant, which leaves the original alone
        gmkit npc new Sniper --extends redline-guard --dex 4 >> ambush.toml
    """,
)
@words_argument("[WHO...] [DETAILS...]", suggestions.who)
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

    DETAILS are as in 'npc new', and a number can move: phys+=1. A weapon or an ability is added,
    or changes the one of that name. Only those in the scene are changed in place; any other block
    is printed with the change.
    """
    names, changes = with_details(session, words, split_flags(flags)[0], ["npc", "set"])
    found = once_each(session.sheets(names)) if changes or unset else []
    if not found:
        raise InputError(
            "There is nothing to set. Give a key and a value, such as hp 30, or --unset KEY."
        )
    if fixed := changes.keys() & {"kind", "extends"}:
        raise InputError(f"A character's {fixed.pop()} cannot be changed. Make a new one.")
    refuse_those_who_left(found)

    chance = session.chance()

    def change(block: Block) -> Block:
        new = game_of(block).reconcile(block, edited(session, block, changes, unset))
        mention_bare_weapons(session, session.sources.equipped(new), block)
        if new.health_dice != block.health_dice:
            new = refit(
                block, with_health_rolled(replace(new, wounds=block.wounds), chance), session.house
            )
        before, after = (health(version, session.house) for version in (block, new))
        if not hp_is_what_is_left(changes):
            _refuse_unclear_hp(block, str(changes.get("hp")))
            if block.wounds and before.max_hp != after.max_hp:
                session.warn(
                    f"{new.name} was at {health_text(before)}, and is at {health_text(after)}: "
                    f"that set the maximum. 'gmkit health {new.id} --to N' sets what is left."
                )
        for held in new.conditions:
            if was := changed_end(block, held):
                session.warn(f"{new.name}: {was}.")
        return new

    said = [*(f"no {spaced(name)}" for name in unset), *starmap(_said, changes.items())]
    row = Row("Changed", "", ", ".join(said).replace("no hidden", "revealed"))
    blocks = [change(match.block) for match in found]
    edits = [
        SetKeys.between(match.block, new, _named(match.block, changes, unset))
        for match, new in zip(found, blocks, strict=True)
        if match.in_scene
    ]
    step = act(session.scene, session.house, *edits) if edits else None
    whole = not session.env.at_prompt
    answer = show_changes(session, found, blocks, [row] * len(found), step, whole)
    live = [match.block.name for match in found if match.in_scene]
    as_filter = not session.on_terminal and session.output.format_of(answer.page) != Format.JSON
    if live and as_filter and not (session.shared.dry_run or session.env.at_prompt):
        # Its output is going to a file or a pipe, as a filter's would.
        session.warn(
            f"This changed {listing(live, 'and', 3)} in the scene too. 'gmkit undo' takes it back."
        )
    return answer


def _refuse_unclear_hp(block: Block, typed: str) -> None:
    """--hp is the maximum. Refuse a change of it that could as well be a wound or healing."""
    change = plain(typed).replace(" ", "")
    if change.startswith("-=") or (change.startswith("+=") and block.wounds):
        raise HintedError(
            f"hp {change} could change what is left, or the maximum.",
            ["health", block.id, change.replace("=", "")],
            ["npc", "set", block.id, "--max-hp", change],
            otherwise=f"Give 'gmkit health' the one, and --max-hp {change} the other.",
        )


def _named(block: Block, changes: Keys, unset: Sequence[str]) -> Named:
    given = read_conditions(changes.get("conditions", ()), SCHEMAS[block.system].conditions)
    keys = {*changes, *map(key, unset)}
    return Named(
        keys=keys & FIELDS[block.system].keys() - {"name", "wounds", "conditions", "hp"},
        conditions=[condition.name for condition in given],
        wounds="wounds" in keys or hp_is_what_is_left(changes),
    )


def _said(name: str, value: object) -> str:
    """Word a change: `dexterity 4`, `hidden`, or `abilities Nova, damage 2d6, half`."""
    if isinstance(value, list):
        return f"{name} {'; '.join(map(_entry_said, value))}"
    return name if isinstance(value, bool | dict) else f"{name} {value}"


def _entry_said(entry: object) -> str:
    if not isinstance(entry, dict):
        return str(entry)
    return ", ".join(starmap(_said, entry.items())).removeprefix("name ")
