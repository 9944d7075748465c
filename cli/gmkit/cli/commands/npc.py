"""`npc show`, `npc tn`, `npc list` and `npc sheet`: lookups, which write nothing."""

import click

from gmkit.cli import suggestions
from gmkit.cli.params import TEXT, words_argument
from gmkit.cli.parsing import Command, guessing, named
from gmkit.cli.session import Answer, Session
from gmkit.cli.stat_flags import (
    edited,
    has_stats,
    is_bare_name,
    nameless_npc,
    split_flags,
    stat_options,
)
from gmkit.games.common.fields import matching
from gmkit.games.common.flags import TARGET_WITH, WEAPON, WITH, CommandName, Flags, refuse_unused
from gmkit.render.characters import describe
from gmkit.render.output import Page
from gmkit.render.screens import prep_sheet
from gmkit.report import Grid, Line, Report, Span, Style
from gmkit.storage.finder import BESTIARY, SAMPLES, SCENE
from gmkit.storage.readers.game_choice import GameHint, flag_hints
from gmkit.words import key, plural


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
    found = session.sheets(words)
    return Answer(
        Page([describe(each.block, session.house).whole() for each in found], characters=True)
    )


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
    return Answer(Page([view.numbers() for view in views]))


def _tags(line: suggestions.PartialLine) -> list[str]:
    found = (each for place in (BESTIARY, SAMPLES) for each in line.session.finder.place(place))
    return [tag for each in found for tag in each.block.tags]


@click.command(
    "list",
    cls=Command,
    epilog="""
        gmkit npc list
        gmkit npc list --system mettle --tag boss
    """,
)
@click.option(
    "--tag",
    type=TEXT,
    multiple=True,
    metavar="TAG",
    help="Only those with this tag; it repeats.",
    shell_complete=suggestions.completer(_tags),
)
def list_(session: Session, tag: tuple[str, ...]) -> Answer:
    """List the bestiary and the built-in samples."""
    tags = set(map(key, tag))
    reports, files = [], dict[str, list[list[Line]]]()
    everyone = [each for place in (BESTIARY, SAMPLES) for each in session.finder.place(place)]
    for block, origin, *_ in session.finder.mentioned(everyone):
        if session.shared.system in (None, block.system) and tags <= set(map(key, block.tags)):
            described = describe(block, session.house)
            report = described.whole()
            reports.append(report._replace(facts={**report.facts, "source": origin}))
            sheet = described.sheet
            files.setdefault(origin, []).append(
                [[Span(block.id, Style.STRONG)], sheet.role, sheet.headline]
            )
    overview = [
        Report(
            origin,
            plural(len(rows), "block"),
            figure=Grid(("Id", "Kind", "Numbers"), rows, headed=False),
        )
        for origin, rows in files.items()
    ]
    return Answer(
        Page(reports, overview, characters=True), asides=[] if reports else ["Nothing fits."]
    )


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
    return Answer(Page([each.numbers() for each in described], [shown]))


COMMANDS = named(show, tn, sheet, list_)
