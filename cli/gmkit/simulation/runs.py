"""Plays a lineup to its end many times, in batches and within the limits on work."""

from collections import Counter
from collections.abc import Callable, Mapping
from enum import IntEnum, auto
from math import sqrt
from random import Random
from typing import TypeVar

from gmkit import limits
from gmkit.limits import Limit
from gmkit.record import Record
from gmkit.simulation.fight import Fight
from gmkit.simulation.lineup import Lineup

_Z_95 = 1.959964


class Grade(IntEnum):
    EASY = auto()
    FAIR = auto()
    HARD = auto()
    DEADLY = auto()
    HOPELESS = auto()
    STALEMATE = auto()


class Tally:
    def __init__(self) -> None:
        self.fights = self.wins = self.losses = self.any_down = self.attacks = 0
        self.rounds: Counter[int] = Counter()
        self.down: Counter[str] = Counter()
        self.used: Counter[str] = Counter()
        """By the ability's name."""

    @property
    def grade(self) -> Grade:
        win, any_down = self.wins / self.fights, self.any_down / self.fights
        if self.wins + self.losses < self.fights / 2:
            return Grade.STALEMATE
        if win >= 0.95 and any_down < 0.25:
            return Grade.EASY
        if win >= 0.85 and any_down < 0.5:
            return Grade.FAIR
        if win >= 0.60:
            return Grade.HARD
        return Grade.DEADLY if win >= 0.25 else Grade.HOPELESS

    def margin(self) -> float:
        """Return the far end of Wilson's 95% interval, which holds at 0% and 100% too."""
        share, spread = self.wins / self.fights, _Z_95**2 / self.fights
        middle = (share + spread / 2) / (1 + spread)
        half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return abs(middle - share) + half


def play(
    lineup: Lineup, fights: int, focus: bool, random: Callable[[], float], tally: Tally
) -> None:
    fight, everyone = Fight(lineup, focus, random), len(lineup.party)
    party, foes = fight.party, fight.foes
    endings: dict[tuple[int, bool, tuple[int, ...]], int] = {}
    attacks = 0
    for _ in range(fights):
        fight.play()
        attacks += fight.attacks
        ending = fight.round, not foes, tuple(party)
        endings[ending] = endings.get(ending, 0) + 1
    tally.fights += fights
    tally.attacks += attacks
    tally.used += fight.used
    for (rounds, is_won, standing), times in endings.items():
        tally.rounds[rounds] += times
        tally.wins += times * (is_won and bool(standing))
        tally.losses += times * (not standing)
        tally.any_down += times * (len(standing) < everyone)
        for who in set(lineup.party).difference(standing):
            tally.down[lineup.ids[who]] += times


Value = TypeVar("Value")
_NEARLY_NEVER = 0.05
_TRIAL_FIGHTS = 20
_ATTACKS_A_BATCH, _FIGHTS_A_BATCH = 50_000, 2_000


class Run(Record):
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
        """Tally ever more copies, until the party nearly always loses or a limit is met."""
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

    def tally_each(self, lineups: Mapping[Value, Lineup]) -> dict[Value, Tally]:
        expected = sum(map(self._expected_attacks, lineups.values()))
        limits.ATTACKS.check(expected, "This simulation")
        return {value: self._played(lineup, str(value)) for value, lineup in lineups.items()}

    def _expected_attacks(self, lineup: Lineup) -> float:
        """Estimate the attacks from a few trial fights, whose own dice leave the answer alone."""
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
