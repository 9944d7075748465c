"""The odds of attacks, Saves and checks."""

from collections.abc import Sequence
from time import process_time

from gmkit import limits
from gmkit.chance.cards import Deck
from gmkit.chance.weights import chance, check_work, mean
from gmkit.commands.common.odds import chance_row, chance_text, mean_text, odds_facts
from gmkit.commands.common.playing import Settled, identities
from gmkit.report import Report, Row

STEPS_A_CONTEST = 1_000


class Pace:
    """Each contest bounds its own work, so only many heavy ones need the clock."""

    def __init__(self, count: int) -> None:
        self._subject = f"Counting {count:,} pairings"
        check_work(count * STEPS_A_CONTEST, self._subject)
        self._start = process_time()

    def step(self) -> None:
        limits.SECONDS.check(process_time() - self._start, self._subject)


def contest_odds(planned: Sequence[Settled], deck: Deck | None) -> list[Report]:
    reports, pace = [], Pace(len(planned))
    for pairing, contest, notes in planned:
        pace.step()
        chances, working, losses = contest.odds(deck or Deck())
        (event, headline), *_ = chances.items()
        # Outcomes add up to the headline, so beside them it needs no row of its own.
        outcomes = [name for name in chances if "." in name]
        shown = outcomes or [event, *(name for name in chances if name not in ("hit", "success"))]
        rows = [
            *working,
            *(chance_row(name.split(".")[-1].title(), chances[name]) for name in shown),
        ]
        values = dict(chances)
        if losses:
            values["mean_loss"] = mean(losses)
            some = (
                f"at most {max(losses)}; none {chance_text(1 - chance(losses, bool))} of the time"
            )
            rows.append(Row("Mean loss", mean_text(values["mean_loss"]), some))
        if contest.cards and deck and len(deck.pile) < len(Deck().pile):
            notes = [
                *notes,
                f"From the {len(deck.pile)} cards in the draw pile; --fresh for a full deck.",
            ]
        verdict = f"{chance_text(headline)} to {'hit' if event == 'hit' else 'succeed'}"
        facts = odds_facts(values) | identities(pairing)
        reports.append(
            Report(
                verdict, contest.title, rows, facts, notes=notes, rulings=pairing.rules.consulted
            )
        )
    return reports
