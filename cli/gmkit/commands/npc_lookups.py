"""`npc show`, `npc tn` and `npc list`: lookups, which write nothing."""

from gmkit.campaign.who import BESTIARY, SAMPLES
from gmkit.commands.common.describing import describe
from gmkit.commands.common.stats import edited, given_stats, has_stats, nameless_npc, stat_flags
from gmkit.commands.shell.command import command
from gmkit.commands.shell.options import flag_signs
from gmkit.commands.shell.session import Answer, Session
from gmkit.games import flags as shared
from gmkit.games.choosing import Sign
from gmkit.games.entries import matching
from gmkit.games.flags import Flags
from gmkit.games.system import Flag
from gmkit.output.printing import Page
from gmkit.report import Grid, Line, Report, Span
from gmkit.words import key, plural


@command(
    "show [WHO...]",
    words=["anyone"],
    examples="""
        gmkit npc show ashen-marshal
        gmkit npc show neon-assassin --format markdown >> notes.md
    """,
)
def show(session: Session) -> Answer:
    """Show whole stat blocks, a player's too."""
    found = session.sheets(session.words)
    return Answer(
        Page([describe(each.block, session.rules()).whole() for each in found], characters=True)
    )


@command(
    "tn [WHO...]",
    stat_flags(shared.WITH, shared.TARGET_WITH, command="tn"),
    words=["anyone"],
    examples="""
        # From stats alone, or by name
        gmkit npc tn --phys 3 --dex 1 --with cover
        gmkit npc tn voidtouched-lurker --with dazed --target-with prone
        gmkit npc tn town-watch --weapon baton --split 2
    """,
)
def tn(session: Session) -> Answer:
    """Look up the numbers that players go against, after conditions.

    Stat flags describe an NPC, or try out a change on those named. A bare --weapon NAME picks one
    of theirs.
    """
    flags = session.flags
    stats, signs = given_stats(session), flag_signs("tn", flags.given)
    asked = {name: flags.take(name) for name in flags.unasked()}
    if session.words or not has_stats(stats):
        # A weapon that is given is the one meant, and a bare name adds none.
        if weapons := stats.pop("weapons", None):
            asked["weapon"] = flags.given["weapon"][-1]
            stats["weapons"] = [weapon for weapon in weapons if len(weapon) > 1]
        blocks = [each.block for each in session.sheets(session.words)]
        blocks = [edited(session, block, stats) for block in blocks] if has_stats(stats) else blocks
    else:
        *earlier, last = stats.get("weapons") or [{}]
        if len(last) == 1 and matching(last["name"], earlier):
            stats["weapons"], asked["weapon"] = earlier, last["name"]
        stats |= {"system": session.game(*signs)} if signs else {}
        blocks = [nameless_npc(session, stats)]
    lookup = Flags(asked)
    reports = []
    for block in blocks:
        if signs:
            session.game(Sign(block.name, (block.system,)), *signs)
        reports.append(describe(block, session.rules(), lookup).numbers())
    lookup.refuse_unasked("these numbers")
    return Answer(Page(reports))


@command(
    "list",
    {
        "Flags": [
            Flag("tag", "Only those with this tag; it repeats.", "TAG", repeats=True, live="tags")
        ]
    },
    examples="""
        gmkit npc list
        gmkit npc list --system mettle --tag boss
    """,
)
def list_(session: Session) -> Answer:
    """List the bestiary and the built-in samples."""
    tags = set(map(key, session.flags.texts("tag")))
    reports, files = [], dict[str, list[list[Line]]]()
    everyone = [each for place in (BESTIARY, SAMPLES) for each in session.finder.place(place)]
    for block, origin, *_ in session.finder.mentioned(everyone):
        if session.system in (None, block.system) and tags <= set(
            map(key, block.stats.get("tags", ()))
        ):
            described = describe(block, session.rules())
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
        Page(reports, overview, characters=True), asides=["Nothing fits."] * (not reports)
    )
