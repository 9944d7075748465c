"""`gmkit flip`."""

from gmkit.chance.cards import Deck
from gmkit.commands.shell.command import command
from gmkit.commands.shell.options import ODDS, wants_odds
from gmkit.commands.shell.session import Answer, Session
from gmkit.games import flags as shared
from gmkit.games.choosing import Sign
from gmkit.games.voidmarked import effort, fields
from gmkit.games.voidmarked.flipping import Values, flip_row
from gmkit.output.printing import Page
from gmkit.output.text import line_text
from gmkit.report import Chart, Report, Span

_FLAGS = (
    *(fields.ADV, fields.DIS, shared.MOD._replace(help="Added to the card.")),
    *(shared.VS._replace(help="The TN to meet."), fields.CARDS, ODDS, fields.FRESH),
)


@command(
    "flip",
    {"Flags": _FLAGS},
    examples="""
        gmkit flip --adv --mod 2 --tn 10
        # The chance of meeting each TN, from the cards that are left
        gmkit flip --mod 2 --odds
    """,
)
def flip(session: Session) -> Answer:
    """Flip from Voidmarked's shared deck."""
    session.game(Sign("flip", (fields.VOIDMARKED.name,)))
    flags, rules = session.flags, session.rules()
    trying, values, tn = (
        effort.from_flags(False, [], [], flags, rules),
        Values(rules),
        flags.number("vs"),
    )
    if wants_odds(flags):
        from gmkit.chance.weights import chance
        from gmkit.commands.common.odds import totals_report

        deck = Deck() if flags.on("fresh") else session.scene.deck
        if not flags.on("fresh") and session.scene.has_secret_cards():
            session.warn(
                "These odds show which cards are secret. If players can see, give --fresh."
            )
        totals = values.totals(deck, trying)
        success = None if tn is None else chance(totals, lambda total: total >= tn)
        title = line_text(trying.row("").working) + ("" if tn is None else f" against TN {tn}")
        title += f", from {len(deck.pile)} cards"
        report = totals_report(title, totals, success, Chart("TN", totals, at_least=True))
        return Answer(Page([report._replace(rulings=rules.consulted)]))

    scene = None if "cards" in flags.given else session.scene
    source = session.source(scene)
    flipped = values.flip(trying, source.flip("flip", trying.cards))
    source.finish()
    working = flip_row("", trying, flipped).working
    passed = None if tn is None else flipped.total >= tn
    report = Report(str(flipped.total), working, facts={**flipped._asdict(), "success": passed})
    if tn is not None:
        report = report._replace(
            verdict="PASS" if passed else "FAIL",
            title=[Span(report.verdict, "strong"), f" against TN {tn}  ", *working],
            tone="good" if passed else "bad",
        )
    recap = f"Flip: {report.verdict}, {line_text(report.title)}"
    report = report._replace(rulings=rules.consulted, notes=source.take_notes(), recap=recap)
    return Answer(Page([report]), scene and scene._replace(deck=source.deck))
