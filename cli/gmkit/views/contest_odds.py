"""The odds of attacks, Saves and checks."""

from collections.abc import Iterator, Sequence
from time import process_time
from typing import TypeVar

from gmkit import limits
from gmkit.chance.cards import CARDS, Deck
from gmkit.chance.exact import chance_of, mean
from gmkit.chance.weights import check_work
from gmkit.fight.events import Planned
from gmkit.fight.forecast import chances, odds_of
from gmkit.report import Report, Row
from gmkit.views.contests import identities, preview
from gmkit.views.odds import chance_row, chance_text, mean_text, odds_facts

T = TypeVar("T")
_STEPS_A_PAIRING = 1_000


def paced(pairings: Sequence[T]) -> Iterator[T]:
    """Each pairing bounds its own work, so only many heavy ones need the clock."""
    subject, start = f"Counting {len(pairings):,} pairings", process_time()
    check_work(len(pairings) * _STEPS_A_PAIRING, subject)
    for pairing in pairings:
        limits.SECONDS.check(process_time() - start, subject)
        yield pairing


def odds_reports(everything: Sequence[Planned], deck: Deck) -> list[Report]:
    return [_report(planned, deck) for planned in paced(everything)]


def _report(planned: Planned, deck: Deck) -> Report:
    report, odds = preview(planned), odds_of(planned, deck)
    values, headline = chances(odds), odds.names[0]
    # Outcomes add up to the headline, so beside them it needs no row of its own.
    shown = [name for name in odds.names if "." in name]
    shown = shown or [headline, *(name for name in odds.names if name not in ("hit", "success"))]
    rows = [
        *report.rows,
        *(chance_row(name.split(".")[-1].title(), values[name]) for name in shown),
    ]
    if losses := odds.losses():
        values["mean_loss"] = mean(losses)
        some = f"at most {max(losses)}; none {chance_text(1 - chance_of(losses, bool))} of the time"
        rows.append(Row("Mean loss", mean_text(values["mean_loss"]), some))
    notes = list(report.notes)
    if planned.plan.needs.cards and len(deck.pile) < len(CARDS):
        notes.append(f"From the {len(deck.pile)} cards in the draw pile; --fresh for a full deck.")
    verdict = f"{chance_text(values[headline])} to {'hit' if headline == 'hit' else 'succeed'}"
    facts = odds_facts(values) | identities(planned.pairing)
    return report._replace(verdict=verdict, rows=rows, facts=facts, notes=notes)
