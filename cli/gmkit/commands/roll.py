"""`gmkit roll`."""

from collections.abc import Callable, Sequence

from gmkit import limits
from gmkit.chance.expression import Expression
from gmkit.chance.notation import expected_throws, join_words, parse
from gmkit.chance.rolling import Rolled, roll
from gmkit.commands.shell.command import command
from gmkit.commands.shell.options import ODDS, wants_odds
from gmkit.commands.shell.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games.flags import DICE, VS
from gmkit.games.system import Flag
from gmkit.output.printing import Page
from gmkit.report import Chart, Report, Span
from gmkit.words import as_number, as_text

_TIMES = Flag("times", "Roll each N times.", "N", lambda value: as_number(value, 1))
_LETTERS = limits.Limit(limits.THROWS.most, "letters of expressions, over all --times")


@command(
    "roll EXPR...",
    {"Flags": [_TIMES, VS._replace(help="The total to meet; a pool must beat it."), DICE, ODDS]},
    examples="""
        gmkit roll 1d20 + 5 --vs 15
        gmkit roll 4d6kh3 --times 6
        # Count the dice of 8 or more, with tens exploding
        gmkit roll 6d10ege8
        gmkit roll 2d6ee+1d4[fire] --odds
        # A METTLE pool
        gmkit roll 5D --vs 4
    """,
)
def roll_(session: Session) -> Answer:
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
    flags = session.flags
    expressions = [parse(text) for text in join_words(map(as_text, session.words))]
    if not expressions:
        raise InputError("Name some dice, such as: gmkit roll 3d6+2")
    vs = flags.number("vs")
    warnings = [warning for each in expressions for warning in each.warnings]
    if wants_odds(flags):
        return Answer(Page(_odds(session, expressions, vs)), asides=warnings)
    times = flags.number("times") or 1
    limits.TIMES.check(times, f"{times:,}")
    limits.THROWS.check(times * sum(map(expected_throws, expressions)), "That roll")
    _LETTERS.check(times * sum(len(each.text) + 10 for each in expressions), "That roll")
    source = session.source()
    source.expect(0, times * sum(each.dice() for each in expressions))
    reports = []
    for expression in expressions:
        meets, rulings = _meeting(session, expression, vs)
        for _ in range(times):
            report = _result(expression, roll(expression, source.fresh_dice), vs, meets)
            reports.append(report._replace(rulings=rulings))
    source.finish()
    return Answer(Page(reports), asides=warnings)


def _meeting(
    session: Session, expression: Expression, vs: int | None
) -> tuple[Callable[[int], bool], list[str]]:
    """Whether a total succeeds, and the rulings behind that."""
    if vs is None or not expression.has_pool():
        return lambda total: total >= (vs or 0), []
    from gmkit.games.mettle import fields, rules

    ties_succeed = session.rules()[fields.TIES_SUCCEED]
    return lambda total: rules.beats(total, vs, ties_succeed), [fields.TIES_SUCCEED.key]


def _result(
    expression: Expression, rolled: Rolled, vs: int | None, meets: Callable[[int], bool]
) -> Report:
    success = None if vs is None else meets(rolled.total)
    facts = {
        "total": rolled.total,
        "dice": rolled.dice,
        "success": success,
        "expression": expression.text,
    }
    title = [Span(f"{expression.text}: ", "dim"), *rolled.working]
    notes = []
    if expression.has_pool():
        facts |= {**rolled.pool._asdict(), "difficulty": vs}
        title.append(f"  Edge {rolled.pool.edge}")
        notes = [f"A pool's tie {'succeeds' if success else 'fails'} (mettle.ties_succeed)."] * (
            rolled.total == vs
        )
    if success is None:
        return Report(str(rolled.total), title, facts=facts)
    title = [Span(str(rolled.total), "strong"), f" against {vs}  ", *title]
    return Report(
        "PASS" if success else "FAIL", title, (), facts, "good" if success else "bad", notes
    )


def _odds(session: Session, expressions: Sequence[Expression], vs: int | None) -> list[Report]:
    from gmkit.chance.dice_odds import distribution
    from gmkit.chance.dice_work import check_expression
    from gmkit.chance.weights import chance, check_work
    from gmkit.commands.common.odds import totals_report

    check_work(sum(map(check_expression, expressions)), "Counting all of those")
    reports = []
    for expression in expressions:
        totals, (meets, rulings) = distribution(expression), _meeting(session, expression, vs)
        success = None if vs is None else chance(totals, meets)
        title = expression.text + ("" if vs is None else f" against {vs}")
        report = totals_report(title, totals, success, Chart("Total", totals))
        reports.append(
            report._replace(facts={**report.facts, "expression": expression.text}, rulings=rulings)
        )
    return reports
