"""Many fights of a lineup: in batches that can show progress, and within the limits on work."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from gmkit import limits
from gmkit.limits import Limit
from gmkit.simulation.fights import Tally, play
from gmkit.simulation.lineup import Lineup

_NEARLY_NEVER = 0.05
_TRIAL_FIGHTS = 20
_ATTACKS_A_BATCH, _FIGHTS_A_BATCH = 50_000, 2_000


class Run(NamedTuple):
    fights: int
    focus: bool
    random: Callable[[], float]
    show: Callable[[float, str], None]
    """Takes the share done, and a label."""

    def tally(self, lineup: Lineup) -> Tally:
        limits.ATTACKS.check(self._expected_attacks(lineup), "This simulation")
        return self._played(lineup, "")

    def tally_by_copies(
        self, lineup_of: Callable[[int], Lineup]
    ) -> tuple[list[Tally], Limit | None]:
        """From one copy until the party nearly always loses; and any limit that came first."""
        tallies = [self.tally(lineup_of(1))]
        while tallies[-1].wins > _NEARLY_NEVER * self.fights:
            copies = len(tallies) + 1
            if copies > limits.COPIES.most:
                return tallies, limits.COPIES
            lineup = lineup_of(copies)
            made = sum(tally.attacks for tally in tallies)
            if made + self._expected_attacks(lineup) > limits.ATTACKS.most:
                return tallies, limits.ATTACKS
            tallies.append(self._played(lineup, f"{copies} copies"))
        return tallies, None

    def _expected_attacks(self, lineup: Lineup) -> float:
        """From a few trial fights, which have their own dice and so leave the answer alone."""
        trial, random = Tally(), Random(0).random
        while trial.fights < _TRIAL_FIGHTS and trial.attacks < _ATTACKS_A_BATCH:
            play(lineup, 1, self.focus, random, trial)
        # A turn with no attack in it takes time too.
        turns = len(lineup.ids) * sum(rounds * fights for rounds, fights in trial.rounds.items())
        return max(trial.attacks, turns / 2) / trial.fights * self.fights

    def _played(self, lineup: Lineup, label: str) -> Tally:
        tally, batch = Tally(), 1
        while tally.fights < self.fights:
            play(lineup, min(batch, self.fights - tally.fights), self.focus, self.random, tally)
            fitting = _ATTACKS_A_BATCH * tally.fights // (tally.attacks + 1) + 1
            batch = min(fitting, 2 * batch, _FIGHTS_A_BATCH)
            self.show(tally.fights / self.fights, label)
        return tally
