"""`gmkit npc tn`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from gmkit.cli import suggestions
from gmkit.cli.arguments import guessing
from gmkit.cli.params import words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.cli.stat_flags import (
    edited,
    has_stats,
    is_bare_name,
    merged,
    nameless_npc,
    split_flags,
    stat_options,
    with_details,
)
from gmkit.games.common.block import Block
from gmkit.games.common.fields import matching
from gmkit.games.common.flags import TARGET_WITH, WEAPON, WITH, CommandName, Flags, refuse_unused
from gmkit.games.common.written import Keys, ListEntry
from gmkit.language.game_choice import GameHint, flag_hints
from gmkit.render.characters import describe
from gmkit.render.output import Page
from gmkit.render.rosters import card_or_table

if TYPE_CHECKING:
    from gmkit.language.requests import Question


@click.command(
    "tn",
    cls=Command,
    flags=lambda: stat_options(WITH, TARGET_WITH, command=CommandName.TN),
    epilog="""
        # From stats alone, or by name
        gmkit npc tn phys 3 dex 1 cover
        gmkit npc tn voidtouched-lurker dazed --target-with prone
        gmkit npc tn town-watch baton --split 2
        # One number, with its working
        gmkit npc tn ironclad hp
    """,
)
@words_argument("[WHO...] [WORDS...]", suggestions.anyone)
def tn(session: Session, words: Sequence[str], flags: Flags) -> Answer:
    """Look up the numbers that players go against, after conditions.

    A word such as hp, tn or wits asks for that number alone, and a condition is tried out. Stats
    describe an NPC, or try out a change on those named. A weapon's bare name picks one of theirs.
    """
    stats, situation = split_flags(flags, CommandName.TN)
    asked: Sequence[str] = ()
    if words[1:]:
        from gmkit.language.numbers import split_asked

        words, asked = split_asked(words)
        words, described = with_details(session, words, {}, ["npc", "tn"])
        if conditions := described.pop("conditions", None):
            situation |= {WITH.key: [*conditions, *(situation.get(WITH) or ())]}
        stats = merged(described, stats)
    return _answer(session, words, stats, situation, asked)


def perform(session: Session, question: "Question") -> Answer:
    weapon = question.flags.get(WEAPON)
    stats = {"weapons": [weapon]} if weapon else {}
    situation = question.flags.without([WEAPON.key])
    return _answer(session, [question.who.text], stats, situation, question.words)


def _answer(
    session: Session, words: Sequence[str], stats: Keys, situation: Flags, asked: Sequence[str]
) -> Answer:
    hints = flag_hints(CommandName.TN, situation)
    if words or not has_stats(stats):
        blocks, weapon = _named_blocks(session, words, stats)
    else:
        if hints:
            stats["system"] = session.game(*hints)
        blocks, weapon = _described_block(session, stats)
    if weapon is not None:
        situation |= {WEAPON.key: weapon}
    if hints:
        for block in blocks:
            session.game(GameHint(block.name, (block.system,)), *hints)
    views = [describe(block, session.house, situation) for block in blocks]
    if not any(view.sheet.depends_on_weapon for view in views):
        refuse_unused(situation.among(WEAPON), "these numbers")
    reports = [view.numbers() for view in views]
    if asked:
        from gmkit.render.answers import asked_numbers

        return Answer(Page(reports, [asked_numbers(views, asked, session.house)]))
    return Answer(Page(reports, drawn=lambda: card_or_table(views, whole=False)))


def _named_blocks(
    session: Session, words: Sequence[str], stats: Keys
) -> tuple[list[Block], str | None]:
    """Return those named, as the stat flags would change them, and the weapon that is meant."""
    weapons = stats.get("weapons", [])
    if weapons:
        # A bare name picks a weapon, and adds none.
        stats = stats | {"weapons": [weapon for weapon in weapons if not is_bare_name(weapon)]}
    with guessing("npc tn", words):
        blocks = [match.block for match in session.sheets(words)]
    if has_stats(stats):
        blocks = [edited(session, block, stats) for block in blocks]
    return blocks, weapons[-1] if weapons else None


def _described_block(session: Session, stats: Keys) -> tuple[list[Block], str | None]:
    """Return the NPC that the stat flags describe, and the weapon that a last bare name picks."""
    weapons = stats.get("weapons", [])
    earlier = [ListEntry(name=weapon.partition(",")[0]) for weapon in weapons[:-1]]
    if earlier and is_bare_name(weapons[-1]) and matching(weapons[-1], earlier):
        return [nameless_npc(session, stats | {"weapons": weapons[:-1]})], weapons[-1]
    return [nameless_npc(session, stats)], None
