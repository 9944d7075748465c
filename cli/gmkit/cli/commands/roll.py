"""`gmkit roll`."""

from collections.abc import Callable, Sequence

import click

from gmkit import limits
from gmkit.cli.params import TEXT, number, odds_option, single_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.dice.chance import Chance
from gmkit.dice.expression import Expression
from gmkit.dice.notation import expected_throws, join_words, parse
from gmkit.dice.rolling import Rolled, roll, working
from gmkit.errors import InputError
from gmkit.games.common.flags import DICE
from gmkit.games.mettle.schema import TIES_SUCCEED
from gmkit.record import asdict, replace
from gmkit.render.output import Page
from gmkit.report import Chart, Report, Span, Style
from gmkit.words import as_text

_LETTERS = limits.Limit(limits.THROWS.most, "letters of expressions, over all --times")


@click.command(
    "roll",
    cls=Command,
    epilog="""
        gmkit roll 1d20 + 5 --vs 15
        gmkit roll 4d6kh3 --times 6
        # Count the dice of 8 or more, with tens exploding
        gmkit roll 6d10ege8
        gmkit roll 2d6ee+1d4[fire] --odds
        # A METTLE pool
        gmkit roll 5D --vs 4
    """,
)
@words_argument("EXPR...")
@single_option("--times", type=number(1), metavar="N", help="Roll each N times.")
@single_option(
    "--vs",
    "--tn",
    "--dl",
    "--difficulty",
    "vs",
    type=number(),
    metavar="N",
    help="The total to meet; a pool must beat it.",
)
@single_option("--dice", type=TEXT, metavar="N,N", help=DICE.help)
@odds_option
def roll_(
    session: Session,
    words: tuple[str, ...],
    times: int | None,
    vs: int | None,
    dice: str | None,
    odds: bool,
) -> Answer:
    """Roll any dice, showing every die.

    Shells eat * ! < and >, so each has a form in letters:

    \b
      3d6 d20 d% 4dF     dice; 5D is a METTLE pool
      + - x / ( )        x is *, and / rounds down
      kh3 kl1 dh1 dl1    keep or drop the highest or lowest
      e  ee              ! adds a die; !! adds to the same
      e5 e8up            explode on a 5; on 8 or more
      r1 rle2 ro1        reroll until it differs; ro, once
      min2 max5          raise or lower each die
      ge8 le2            count the dice >=8 or <=2
      'max(1d8,1d6)'     the best of unlike rolls; or min
      [fire]             a label

    In the working, (1) was dropped, 1r4 was rerolled to 4, 6! exploded, 1->2 was raised
    and 8* counts.
    """
    expressions = [parse(text) for text in join_words(map(as_text, words))]
    if not expressions:
        raise InputError("Name some dice, such as: gmkit roll 3d6+2")
    if odds and (times or dice is not None):
        flag = "--times" if times else "--dice"
        raise InputError(f"{flag} does not fit: --odds gives chances, not a result.")
    if odds:
        return Answer(Page(_odds(session, expressions, vs)))
    times = times or 1
    limits.TIMES.check(times, f"{times:,}")
    limits.THROWS.check(times * sum(map(expected_throws, expressions)), "That roll")
    _LETTERS.check(
        times * sum(len(expression.text) + 10 for expression in expressions), "That roll"
    )
    chance = Chance(session.shared.seed, dice=dice)
    chance.expect(0, times * sum(expression.dice() for expression in expressions))
    reports = []
    for expression in expressions:
        meets, rulings = _meeting(session, expression, vs)
        for _ in range(times):
            reports.append(_result(expression, roll(expression, chance.dice), vs, meets, rulings))
    chance.finish()
    return Answer(Page(reports))


def _meeting(
    session: Session, expression: Expression, vs: int | None
) -> tuple[Callable[[int], bool], list[str]]:
    """Return the test of whether a total succeeds, and the rulings behind it."""
    if vs is None or not expression.has_pool():
        return lambda total: total >= (vs or 0), []
    lowest = vs if session.house.of(TIES_SUCCEED) else vs + 1
    return lambda total: total >= lowest, [TIES_SUCCEED.key]


def _result(
    expression: Expression,
    rolled: Rolled,
    vs: int | None,
    meets: Callable[[int], bool],
    rulings: list[str],
) -> Report:
    success = None if vs is None else meets(rolled.total)
    facts = {
        "total": rolled.total,
        "dice": rolled.dice,
        "success": success,
        "expression": expression.text,
    }
    title = [Span(f"{expression.text}: ", Style.DIM), *working(rolled.result)]
    notes = []
    if expression.has_pool():
        facts |= {**asdict(rolled.pool), "difficulty": vs}
        title.append(f"  Edge {rolled.pool.edge}")
        if rolled.total == vs:
            notes.append(f"A pool's tie {'succeeds' if success else 'fails'}.")
    if success is None:
        return Report(str(rolled.total), title, facts=facts)
    title = [Span(str(rolled.total), Style.STRONG), f" against {vs}  ", *title]
    return Report(
        "PASS" if success else "FAIL",
        title,
        (),
        facts,
        Style.GOOD if success else Style.BAD,
        notes,
        rulings,
    )


def _odds(session: Session, expressions: Sequence[Expression], vs: int | None) -> list[Report]:
    from gmkit.dice.odds import distribution, refuse_too_much
    from gmkit.render.odds import totals_report

    refuse_too_much(expressions)
    reports = []
    for expression in expressions:
        meets, rulings = _meeting(session, expression, vs)
        title = expression.text if vs is None else f"{expression.text} against {vs}"
        chart = Chart("Total", distribution(expression))
        report = totals_report(title, chart, None if vs is None else meets)
        facts = {**report.facts, "expression": expression.text}
        reports.append(replace(report, facts=facts, rulings=rulings))
    return reports
