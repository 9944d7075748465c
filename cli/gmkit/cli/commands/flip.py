"""`gmkit flip`."""

from collections.abc import Sequence

import click

from gmkit import limits
from gmkit.cli import suggestions
from gmkit.cli.contests import check_odds_flags, deck_for_odds
from gmkit.cli.params import GameOption, number, odds_option, single_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.dice.cards import Deck
from gmkit.errors import InputError
from gmkit.fight import cards
from gmkit.fight.events import EventKind
from gmkit.fight.scene import Scene
from gmkit.fight.step import act
from gmkit.games.common.flags import CARDS, FRESH, MOD, REVEAL, VS, Flags, refuse_unused
from gmkit.games.voidmarked import schema
from gmkit.games.voidmarked.options import read_modifiers
from gmkit.games.voidmarked.rules import Effort, Flip, card_values, effort
from gmkit.games.voidmarked.sheet import effort_row, flip_row, modifiers_line, stacking_ruling
from gmkit.language.game_choice import GameHint
from gmkit.record import asdict, replace
from gmkit.render.contests import RESHUFFLED
from gmkit.render.formats.text import line_text
from gmkit.render.output import Page
from gmkit.report import Cards, Chart, Grid, Line, Report, Span, Style

_MOST_AS_CARDS = 4
_FLAGS = (
    *(schema.ADV, schema.DIS, replace(MOD, help="Added to the card.")),
    *(replace(VS, help="The TN to meet."), CARDS, FRESH, REVEAL),
)


@click.command(
    "flip",
    cls=Command,
    flags=lambda: [GameOption(flag) for flag in _FLAGS],
    epilog="""
        gmkit flip +2 adv vs 10
        gmkit flip --times 3
        # The chance of meeting each TN, from the cards that are left
        gmkit flip --mod 2 --odds
    """,
)
@words_argument("[+N] [adv|dis] [vs N]", suggestions.these(["adv", "dis", "vs"]))
@single_option("--times", "--count", type=number(1), metavar="N", help="Make N flips.")
@odds_option
def flip(
    session: Session, words: tuple[str, ...], times: int | None, odds: bool, flags: Flags
) -> Answer:
    """Flip from Voidmarked's shared deck."""
    session.game(GameHint("flip", (schema.SCHEMA.name,)))
    if words:
        from gmkit.language import command_words

        flags = command_words.flip(words, schema.SCHEMA.name, flags)
    refuse_unused(flags.typed.keys() - {flag.key for flag in _FLAGS}, "a flip")
    flags = flags.only(_FLAGS)
    check_odds_flags(flags, odds=odds)
    trying, tn = effort(False, (), (), session.house, read_modifiers(flags)), flags.get(VS)
    rulings = [*stacking_ruling(trying), schema.CARD_VALUES.key]
    if odds and times:
        raise InputError("--times does not fit: --odds gives chances, not a result.")
    if odds:
        report = _odds(session, trying, tn, deck_for_odds(session, flags))
        return Answer(Page([replace(report, rulings=rulings)]))

    # Cards that came up at a real table leave gmkit's deck alone.
    scene, chance = Scene() if CARDS in flags else session.scene, session.chance(flags)
    times = times or 1
    limits.TIMES.check(times, f"{times:,}")
    chance.expect(times * trying.cards, 0)
    step = act(scene, session.house, cards.Flip(trying.cards, times), chance=chance)
    chance.finish()
    values = card_values(session.house)
    flips = [
        values.flip(trying, event.cards) for event in step.events if event.what is EventKind.FLIP
    ]
    reports = [replace(_report(trying, flip, tn), rulings=rulings) for flip in flips]
    if step.told(EventKind.SHUFFLE):
        reports[-1] = replace(reports[-1], notes=[RESHUFFLED])
    page = Page(reports, drawn=lambda: _drawn(trying, flips, reports, tn))
    return Answer(page, None if CARDS in flags else step)


def _report(trying: Effort, flipped: Flip, tn: int | None) -> Report:
    working = flip_row("", trying, flipped).working
    passed = None if tn is None else flipped.total >= tn
    report = Report(str(flipped.total), working, facts={**asdict(flipped), "success": passed})
    if tn is not None:
        report = replace(
            report,
            verdict="PASS" if passed else "FAIL",
            title=[Span(report.verdict, Style.STRONG), f" against TN {tn}  ", *working],
            tone=Style.GOOD if passed else Style.BAD,
        )
    return replace(report, recap=f"Flip: {report.verdict}, {line_text(report.title)}")


def _drawn(
    trying: Effort, flips: Sequence[Flip], reports: Sequence[Report], tn: int | None
) -> list[Report]:
    """Draw a few flips as cards, and put more than that in a table."""
    against = "" if tn is None else f" against TN {tn}"
    if len(flips) > _MOST_AS_CARDS:
        rows: list[Sequence[Line]] = [
            [
                str(number),
                [Span(str(flip.total), Style.STRONG)],
                "" if tn is None else [Span(report.verdict, report.tone)],
                flip_row("", trying, flip).working,
            ]
            for number, (flip, report) in enumerate(zip(flips, reports, strict=True), 1)
        ]
        grid = Grid(("Flip", "Total", "Result", "Cards"), rows)
        return [
            Report(f"{len(flips):,} flips", against.strip(), notes=reports[-1].notes, figure=grid)
        ]
    return [
        replace(
            report,
            verdict="" if tn is None else report.verdict,
            title=["Total ", Span(str(flip.total), Style.STRONG), against],
            figure=Cards(flip.cards, flip.kept, modifiers_line(trying, flip.total)),
        )
        for flip, report in zip(flips, reports, strict=True)
    ]


def _odds(session: Session, trying: Effort, tn: int | None, deck: Deck) -> Report:
    from gmkit.render.odds import totals_report

    totals = card_values(session.house).totals(deck, trying)
    against = "" if tn is None else f" against TN {tn}"
    title = f"{line_text(effort_row('', trying).working)}{against}, from {len(deck.pile)} cards"
    meets = None if tn is None else lambda total: total >= tn
    return totals_report(title, Chart("TN", totals, at_least=True), meets)
