"""`npc show`, `npc tn` and `npc list`: lookups, which write nothing."""

import click

from gmkit.campaign.who import BESTIARY, SAMPLES
from gmkit.commands import offers
from gmkit.commands.arguments import guessing
from gmkit.commands.clicking import Command
from gmkit.commands.options import TEXT, words_argument
from gmkit.commands.session import Answer, Session
from gmkit.commands.stats import (
    edited,
    has_stats,
    is_bare_name,
    nameless_npc,
    split_flags,
    stat_options,
)
from gmkit.games import GAMES
from gmkit.games.common.entries import matching
from gmkit.games.common.flags import TARGET_WITH, WITH, Flags, refuse_unused
from gmkit.output.printing import Page
from gmkit.reading.choosing import Sign, flag_signs
from gmkit.report import Grid, Line, Report, Span
from gmkit.views.characters import describe
from gmkit.words import key, plural


@click.command(
    "show",
    cls=Command,
    epilog="""
        gmkit npc show ashen-marshal
        gmkit npc show neon-assassin --format markdown >> notes.md
    """,
)
@words_argument("[WHO...]", offers.anyone)
def show(session: Session, words: tuple[str, ...]) -> Answer:
    """Show whole stat blocks, a player's too."""
    found = session.sheets(words)
    return Answer(
        Page([describe(each.block, session.house).whole() for each in found], characters=True)
    )


@click.command(
    "tn",
    cls=Command,
    params=stat_options(WITH, TARGET_WITH, command="tn"),
    epilog="""
        # From stats alone, or by name
        gmkit npc tn --phys 3 --dex 1 --with cover
        gmkit npc tn voidtouched-lurker --with dazed --target-with prone
        gmkit npc tn town-watch --weapon baton --split 2
    """,
)
@words_argument("[WHO...]", offers.anyone)
def tn(session: Session, words: tuple[str, ...], flags: Flags) -> Answer:
    """Look up the numbers that players go against, after conditions.

    Stat flags describe an NPC, or try out a change on those named. A bare --weapon NAME picks one
    of theirs.
    """
    table, asked = split_flags(flags)
    signs, weapons = flag_signs("tn", asked), table.get("weapons", [])
    if words or not has_stats(table):
        # A weapon that is given is the one meant, and a bare name adds none.
        if weapons:
            asked["weapon"] = weapons[-1]
            table["weapons"] = [weapon for weapon in weapons if not is_bare_name(weapon)]
        with guessing("npc tn", words):
            blocks = [each.block for each in session.sheets(words)]
        if has_stats(table):
            blocks = [edited(session, block, table) for block in blocks]
    else:
        earlier = [{"name": weapon.partition(",")[0]} for weapon in weapons[:-1]]
        if earlier and is_bare_name(weapons[-1]) and matching(weapons[-1], earlier):
            table["weapons"], asked["weapon"] = weapons[:-1], weapons[-1]
        if signs:
            table["system"] = session.game(*signs)
        blocks = [nameless_npc(session, table)]
    if signs:
        for block in blocks:
            session.game(Sign(block.name, (block.system,)), *signs)
    if not any(GAMES[block.system].sheet_shows_weapon for block in blocks):
        refuse_unused(asked.keys() & {"weapon"}, "these numbers")
    return Answer(Page([describe(block, session.house, asked).numbers() for block in blocks]))


def _tags(line: offers.Unfinished) -> list[str]:
    found = (each for place in (BESTIARY, SAMPLES) for each in line.session.finder.place(place))
    return [tag for each in found for tag in each.block.stats.get("tags", ())]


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
    shell_complete=offers.offering(_tags),
)
def list_(session: Session, tag: tuple[str, ...]) -> Answer:
    """List the bestiary and the built-in samples."""
    tags = set(map(key, tag))
    reports, files = [], dict[str, list[list[Line]]]()
    everyone = [each for place in (BESTIARY, SAMPLES) for each in session.finder.place(place)]
    for block, origin, *_ in session.finder.mentioned(everyone):
        if session.shared.system in (None, block.system) and tags <= set(
            map(key, block.stats.get("tags", ()))
        ):
            described = describe(block, session.house)
            report = described.whole()
            reports.append(report._replace(facts={**report.facts, "source": origin}))
            sheet = described.sheet
            files.setdefault(origin, []).append(
                [[Span(block.id, "strong")], sheet.role, sheet.headline]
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
