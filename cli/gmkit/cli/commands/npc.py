"""`npc show`, `npc list` and `npc sheet`: lookups, which write nothing."""

from collections.abc import Sequence

import click

from gmkit.cli import suggestions
from gmkit.cli.casts import counted
from gmkit.cli.params import TEXT, ReaderType, single_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.games import SCHEMAS, game_named
from gmkit.games.common.block import Block
from gmkit.language.who import Match
from gmkit.record import replace
from gmkit.render.characters import describe
from gmkit.render.formats.records import pick
from gmkit.render.output import Page
from gmkit.render.prep_sheet import prep_sheet
from gmkit.render.rosters import by_file, card_or_table, catalogue
from gmkit.render.screens import with_shown_numbers
from gmkit.report import Report
from gmkit.words import as_choice, key, slug


@click.command(
    "show",
    cls=Command,
    epilog="""
        gmkit npc show ashen-marshal
        gmkit npc show neon-assassin --format markdown >> notes.md
    """,
)
@words_argument("[WHO...]", suggestions.anyone)
def show(session: Session, words: tuple[str, ...]) -> Answer:
    """Show whole stat blocks, a player's too."""
    views = [describe(match.block, session.house) for match in session.sheets(words)]
    reports = [view.whole() for view in views]
    return Answer(Page(reports, characters=True, drawn=lambda: card_or_table(views)))


def _tiers() -> list[str]:
    tiers: list[str] = []
    for name in SCHEMAS:
        if tables := game_named(name).npc_tables():
            tiers += tables.tiers
    return tiers


def _templates(session: Session) -> list[Match]:
    return [*session.sources.bestiary(), *session.sources.samples()]


def _tags(line: suggestions.PartialLine) -> list[str]:
    tags: list[str] = []
    for match in _templates(line.session):
        tags += match.block.tags
    return tags


@click.command(
    "list",
    cls=Command,
    epilog="""
        gmkit npc list
        gmkit npc list --system mettle --tag boss
        gmkit npc list guard --tier minor --sort max_hp --get name,max_hp
    """,
)
@words_argument("[WORD]")
@single_option(
    "--tier",
    type=ReaderType(lambda value: as_choice(value, _tiers())),
    metavar="TIER",
    help="Only those of this tier.",
    shell_complete=suggestions.completer(lambda line: _tiers()),
)
@single_option(
    "--sort",
    type=TEXT,
    metavar="KEY",
    help="Order by this JSON field; -KEY puts the highest first.",
)
@click.option(
    "--tag",
    type=TEXT,
    multiple=True,
    metavar="TAG",
    help="Only those with this tag; it repeats.",
    shell_complete=suggestions.completer(_tags),
)
def list_(
    session: Session,
    words: tuple[str, ...],
    tier: str | None,
    sort: str | None,
    tag: tuple[str, ...],
) -> Answer:
    """List the bestiary and the built-in samples.

    With a WORD, only those whose name, tags or notes hold it.
    """
    matches = [match for match in _templates(session) if _fits(session, match.block, words, tag)]
    sources = []
    reports = []
    for match in session.sources.mentioned(matches):
        view = describe(match.block, session.house)
        if tier is None or tier in key(view.sheet.role).split("_"):
            report = view.whole()
            sources.append((view, match.origin))
            reports.append(replace(report, facts={**report.facts, "source": match.origin}))
    if sort is not None:
        ranking = _ranking(reports, sort)
        sources = [sources[index] for index in ranking]
        reports = [reports[index] for index in ranking]
    page = Page(
        reports,
        by_file(sources),
        characters=True,
        drawn=lambda: catalogue(sources, by_game=sort is None),
    )
    return Answer(page, asides=[] if reports else ["Nothing fits."])


def _fits(session: Session, block: Block, words: Sequence[str], tags: Sequence[str]) -> bool:
    if session.shared.system not in (None, block.system):
        return False
    has_tags = {key(tag) for tag in tags} <= {key(tag) for tag in block.tags}
    return has_tags and all(_mentions(block, word) for word in words)


def _mentions(block: Block, word: str) -> bool:
    texts = block.name, *block.tags, block.notes or ""
    return any(slug(word) in slug(text) for text in texts if text)


def _ranking(reports: Sequence[Report], field: str) -> list[int]:
    """Return the reports' indexes in the order of a field. Those that lack it come last."""
    values = pick(reports, field.removeprefix("-"), "--sort")

    def numbers_then_text(index: int) -> tuple[bool, float, str]:
        value = values[index]
        if isinstance(value, int | float):
            return False, value, ""
        return True, 0, slug(str(value))

    having = [index for index, value in enumerate(values) if value is not None]
    lacking = [index for index, value in enumerate(values) if value is None]
    return sorted(having, key=numbers_then_text, reverse=field.startswith("-")) + lacking


@click.command(
    "sheet",
    cls=Command,
    epilog="""
        gmkit npc sheet ashen-marshal ironclad-enforcer kestrel
        gmkit npc new Thug --phys 2 --count 5 | gmkit npc sheet --format markdown >> prep.md
        gmkit npc sheet ashen 3 redline guards --format html > ambush.html
    """,
)
@words_argument("[WHO...]", suggestions.anyone)
def sheet(session: Session, words: tuple[str, ...]) -> Answer:
    """Make a page to run a fight from: numbers, weapons, abilities and boxes to tick.

    For one that prints well, give --format html. With no WHO it reads stat blocks from a pipe, or
    else shows the scene.
    """
    if words:
        matches = counted(session, words)
    elif session.sources.piped():
        matches = session.sheets([])
    else:
        matches = session.everyone()
    views = [describe(match.block, session.house) for match in matches]
    reports = [with_shown_numbers(view) for view in views]
    return Answer(Page(reports, prep_sheet(views), repeats_blocks=True))
