"""`gmkit condition`."""

from collections.abc import Sequence

from gmkit.campaign.who import Found
from gmkit.commands.common.editing import edit
from gmkit.commands.shell.command import command
from gmkit.commands.shell.group import Group
from gmkit.commands.shell.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games import SYSTEMS, load_game
from gmkit.games.block import (
    NOTE,
    Block,
    Condition,
    condition_name,
    read_conditions,
    split_conditions,
)
from gmkit.games.doubts import condition_doubts
from gmkit.games.keys import FIELDS, condition_entries
from gmkit.games.reading import read_field
from gmkit.games.system import number_flag
from gmkit.report import Row
from gmkit.words import key, listing, quote, suggest


@command(
    "add [WHO...] C[,C...]",
    {"Flags": [number_flag("rounds", "End at the Nth 'scene next'.", 1)]},
    words=["leading", "conditions"],
    examples="""
        gmkit scene add redline-guard --count 2
        gmkit condition add redline-guard-1 dazed,prone --rounds 2
        # One that the game has no rule for is kept as a reminder
        gmkit condition add 'redline*' "on fire"
    """,
)
def add(session: Session) -> Answer:
    """Give conditions.

    A word one letter away from a known condition is taken for a slip; write note:WORD to keep it.
    """
    found, text = _whose(session)
    rounds = session.flags.number("rounds")

    def change(block: Block) -> tuple[Block, Row]:
        known, gains = SYSTEMS[block.system].conditions, []
        for condition in _conditions(text, rounds, known):
            was = block.changed_end(condition)
            gains.append(f"{condition}; {was}" if was else condition.name)
            if was:
                session.warn(f"{block.name}: {condition}; {was}.")
            block = load_game(block.system).afflict(block, condition, session.rules())
            for doubt in condition_doubts(condition.name, known):
                session.warn(doubt)
        return block, Row("Gains", "", ", ".join(gains))

    return edit(session, found, change)


def _conditions(text: str, rounds: int | None, known: Sequence[str]) -> list[Condition]:
    """`text` means what it does in --condition, and `rounds` is for those that give none."""
    entries = read_field(FIELDS[next(iter(SYSTEMS))]["conditions"], condition_entries(text))
    if rounds and all(entry.get("rounds", rounds) != rounds for entry in entries):
        raise InputError("The rounds are given twice. Keep --rounds or rounds=.")
    names = read_conditions([entry["name"] for entry in entries] or [""], known)
    given = {condition_name(entry["name"], known): entry.get("rounds") for entry in entries}
    return [Condition(name, given[name] or rounds) for name in names]


@command(
    "remove [WHO...] C[,C...]",
    words=["leading", "held"],
    examples="""
        gmkit npc new Thug --condition prone --add
        gmkit condition remove thug prone
    """,
)
def remove(session: Session) -> Answer:
    """End conditions."""
    found, text = _whose(session)
    wanted = {_bare(name): name for name in split_conditions([text], ())}
    held = list(dict.fromkeys(_bare(c.name) for each in found for c in each.block.conditions))
    for name in wanted.keys() - held:
        who = listing((each.block.name for each in found), "or", 3)
        hint = suggest(name, held) or (f" There is {listing(held, 'and')}." if held else "")
        raise InputError(f"{quote(wanted[name])} is not on {who}.{hint}")

    def change(block: Block) -> tuple[Block, Row]:
        gone = [each.name for each in block.conditions if _bare(each.name) in wanted]
        return block.without(*gone), Row("Ends", "", ", ".join(gone) or "nothing")

    return edit(session, found, change)


def _bare(name: str) -> str:
    return key(name.removeprefix(NOTE))


def _whose(session: Session) -> tuple[list[Found], str]:
    if not session.words:
        raise InputError(f"Name a condition: gmkit {session.command} WHO dazed")
    *names, text = session.words
    while names and (names[-1].endswith(",") or text.startswith(",")):
        text = names.pop() + text
    known = {name for system in SYSTEMS.values() for name in system.conditions}
    try:
        return session.sheets(names), text
    except InputError:
        if names[1:] and key(names[-1]) in known:
            raise InputError(f"Join conditions with commas: {names[-1]},{text}") from None
        raise


condition = Group("condition", "Give and end conditions.", {"add": add, "remove": remove})
