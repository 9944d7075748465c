"""`npc show`, `npc tn`, `npc list` and `npc sheet`: lookups, which write nothing."""

from collections.abc import Sequence

import click

from gmkit.cli import suggestions
from gmkit.cli.arguments import guessing
from gmkit.cli.finder import BESTIARY, SAMPLES, SCENE
from gmkit.cli.params import TEXT, ReaderType, single_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.cli.stat_flags import (
    edited,
    has_stats,
    is_bare_name,
    nameless_npc,
    split_flags,
    stat_options,
)
from gmkit.games import SCHEMAS, game_named
from gmkit.games.common.block import Block
from gmkit.games.common.fields import matching
from gmkit.games.common.flags import TARGET_WITH, WEAPON, WITH, CommandName, Flags, refuse_unused
from gmkit.readers.game_choice import GameHint, flag_hints
from gmkit.render.characters import describe
from gmkit.render.formats.records import pick
from gmkit.render.output import Page
from gmkit.render.rosters import by_file, card_or_table, catalogue
from gmkit.render.screens import prep_sheet, with_shown_numbers
from gmkit.report import Report
from gmkit.words import as_choice, key, plural, slug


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
    views = [describe(each.block, session.house) for each in session.sheets(words)]
    reports = [view.whole() for view in views]
    return Answer(Page(reports, characters=True, drawn=lambda: card_or_table(views)))


@click.command(
    "tn",
    cls=Command,
    params=stat_options(WITH, TARGET_WITH, command=CommandName.TN),
    epilog="""
        # From stats alone, or by name
        gmkit npc tn --phys 3 --dex 1 --with cover
        gmkit npc tn voidtouched-lurker --with dazed --target-with prone
        gmkit npc tn town-watch --weapon baton --split 2
    """,
)
@words_argument("[WHO...]", suggestions.anyone)
def tn(session: Session, words: tuple[str, ...], flags: Flags) -> Answer:
    """Look up the numbers that players go against, after conditions.

    Stat flags describe an NPC, or try out a change on those named. A bare --weapon NAME picks one
    of theirs.
    """
    table, asked = split_flags(flags)
    hints, weapons = flag_hints(CommandName.TN, asked), table.get("weapons", [])
    if words or not has_stats(table):
        # A weapon that is given is the one meant, and a bare name adds none.
        if weapons:
            asked |= {WEAPON.key: weapons[-1]}
            table["weapons"] = [weapon for weapon in weapons if not is_bare_name(weapon)]
        with guessing("npc tn", words):
            blocks = [each.block for each in session.sheets(words)]
        if has_stats(table):
            blocks = [edited(session, block, table) for block in blocks]
    else:
        earlier = [{"name": weapon.partition(",")[0]} for weapon in weapons[:-1]]
        if earlier and is_bare_name(weapons[-1]) and matching(weapons[-1], earlier):
            table["weapons"], asked = weapons[:-1], asked | {WEAPON.key: weapons[-1]}
        if hints:
            table["system"] = session.game(*hints)
        blocks = [nameless_npc(session, table)]
    if hints:
        for block in blocks:
            session.game(GameHint(block.name, (block.system,)), *hints)
    views = [describe(block, session.house, asked) for block in blocks]
    if not any(view.sheet.depends_on_weapon for view in views):
        refuse_unused(asked.among(WEAPON), "these numbers")
    reports = [view.numbers() for view in views]
    return Answer(Page(reports, drawn=lambda: card_or_table(views, whole=False)))


def _tiers() -> list[str]:
    tables = (game_named(name).npc_tables() for name in SCHEMAS)
    return [tier for each in tables if each for tier in each.tiers]


def _tags(line: suggestions.PartialLine) -> list[str]:
    found = (each for place in (BESTIARY, SAMPLES) for each in line.session.finder.place(place))
    return [tag for each in found for tag in each.block.tags]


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
    everyone = [each for place in (BESTIARY, SAMPLES) for each in session.finder.place(place)]
    fitting = [
        each
        for each in everyone
        if session.shared.system in (None, each.block.system)
        and set(map(key, tag)) <= set(map(key, each.block.tags))
        and all(_mentions(each.block, word) for word in words)
    ]
    listed = []
    for block, origin, *_ in session.finder.mentioned(fitting):
        view = describe(block, session.house)
        if tier in (None, *key(view.sheet.role).split("_")):
            report = view.whole()
            listed.append((view, origin, report._replace(facts={**report.facts, "source": origin})))
    if sort is not None:
        listed = [listed[at] for at in _ranking([report for *_, report in listed], sort)]
    sources = [(view, origin) for view, origin, _ in listed]
    page = Page(
        [report for *_, report in listed],
        by_file(sources),
        characters=True,
        drawn=lambda: catalogue(sources, by_game=sort is None),
    )
    return Answer(page, asides=[] if listed else ["Nothing fits."])


def _mentions(block: Block, word: str) -> bool:
    texts = block.name, *block.tags, block.keys.get("notes", "")
    return any(slug(word) in slug(text) for text in texts if text)


def _ranking(reports: Sequence[Report], field: str) -> list[int]:
    """Return the reports' places in the order of a field. Those that lack it come last."""
    values = pick(reports, field.removeprefix("-"), "--sort")

    def rank(at: int) -> tuple[bool, float, str]:
        value = values[at]
        return (False, value, "") if isinstance(value, int | float) else (True, 0, slug(str(value)))

    having = (at for at, value in enumerate(values) if value is not None)
    lacking = [at for at, value in enumerate(values) if value is None]
    return sorted(having, key=rank, reverse=field.startswith("-")) + lacking


@click.command(
    "sheet",
    cls=Command,
    epilog="""
        gmkit npc sheet ashen-marshal ironclad-enforcer kestrel
        gmkit npc new Thug --phys 2 --count 5 | gmkit npc sheet --format markdown >> prep.md
    """,
)
@words_argument("[WHO...]", suggestions.anyone)
def sheet(session: Session, words: tuple[str, ...]) -> Answer:
    """Show a line of numbers for each, with copies on one line.

    With no WHO it reads stat blocks from a pipe, or else shows the scene.
    """
    found = (
        session.sheets(words) if words or session.finder.piped() else session.finder.place(SCENE)
    )
    described = [describe(each.block, session.house) for each in found]
    shown = Report(
        plural(len(found), "character"), "", figure=prep_sheet(described) if found else None
    )
    return Answer(Page(list(map(with_shown_numbers, described)), [shown]))
