"""Plays a lineup to its end many times, in batches and within the limits on work."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from math import floor, sqrt
from random import Random

from gmkit import limits
from gmkit.games.common.block import Moment
from gmkit.limits import Limit
from gmkit.record import Record
from gmkit.simulation.states import Lineup, State, awaited

MOST_ROUNDS = 100
_Z_95 = 1.959964


class Tally:
    def __init__(self) -> None:
        self.fights = self.wins = self.losses = self.any_down = self.attacks = 0
        self.rounds: Counter[int] = Counter()
        self.down: Counter[str] = Counter()

    def margin(self) -> float:
        """Return the far end of Wilson's 95% interval, which holds at 0% and 100% too."""
        share, spread = self.wins / self.fights, _Z_95**2 / self.fights
        middle = (share + spread / 2) / (1 + spread)
        half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return abs(middle - share) + half


def play(
    lineup: Lineup, fights: int, focus: bool, random: Callable[[], float], tally: Tally
) -> None:
    for _ in range(fights):
        party, foes = lineup.party.copy(), lineup.foes.copy()
        rounds, attacks = _fight(lineup, party, foes, focus, random)
        tally.fights += 1
        tally.attacks += attacks
        tally.rounds[rounds] += 1
        tally.wins += not foes
        tally.losses += not party
        if len(party) < len(lineup.party):
            tally.any_down += 1
            for who in set(lineup.party).difference(party):
                tally.down[lineup.ids[who]] += 1


def _fight(
    lineup: Lineup, party: list[int], foes: list[int], focus: bool, random: Callable[[], float]
) -> tuple[int, int]:
    """Play one fight, and return its rounds and attacks. The fallen are taken out of the two sides.

    It is one long function because a call for each turn would double its time.
    """
    known, states, groups, watchers = (
        lineup.known,
        lineup.states.copy(),
        lineup.groups,
        lineup.watchers,
    )
    passes, all_attacks = lineup.passes_to_target, lineup.attacks
    opponents = [foes if in_party else party for in_party in lineup.in_party]
    last_round_of = [0] * len(states)
    for who in lineup.acted:
        last_round_of[who] = 1
    for who in lineup.now:
        last_round_of[who] = 0
    group: Sequence[int]
    group, targets, opening = lineup.now, lineup.targets.copy(), True
    round_, attacks, to_come, shared = 1, 0, iter(groups), len(groups) < len(states)
    taking_part: Sequence[int] = ()
    numbers: Sequence[int]
    start, attacking, end = Moment.TURN_START, Moment.ATTACKING, Moment.TURN_END

    while True:
        if watchers:
            taking_part = [
                who
                for who in group
                if last_round_of[who] < round_ and (opening or states[who].acts)
            ]
            if not opening:
                _tell_watchers(lineup, states, Moment.TURN_START, taking_part)
        for who in group:
            state = states[who]
            timed = state.timed
            if opening:
                numbers = lineup.attacks_left[who] if state.acts else ()
            elif state.acts and last_round_of[who] < round_:
                numbers = all_attacks
                if timed:
                    state = known.after(state, start)
                if passes:
                    targets = []
            else:
                continue
            last_round_of[who] = round_
            facing = opponents[who]
            for number in numbers:
                target = facing[0] if focus else facing[floor(random() * len(facing))]
                victim = states[target]
                try:
                    table = state.tables[number][victim.profile]
                except KeyError:
                    table = known.table(state, victim, number)
                if table is None:
                    break
                attacks += 1
                chances, blows = table
                if blow := blows[bisect(chances, random())]:
                    try:
                        states[target] = victim = victim.struck[blow]
                    except KeyError:
                        states[target] = victim = known.struck(victim, blow)
                    if victim.out:
                        facing.remove(target)
                        if not facing:
                            return round_, attacks
                if timed:
                    state = known.after(state, attacking)
                if passes:
                    targets.append(target)
            if timed:
                states[who] = known.after(state, end)
                if states[who].hp < state.hp:
                    friends = party if facing is foes else foes
                    _after_bleeding(who, friends, states)
                    if not friends:
                        return round_, attacks
        opening = False
        if watchers and taking_part:
            _tell_watchers(lineup, states, Moment.TURN_END, taking_part)
            to_come = iter(groups)  # Someone who was passed over may now be able to act.

        while True:
            for who in targets:
                if last_round_of[who] < round_ and states[who].acts:
                    group = (who,)
                    break
            else:
                for group in to_come:
                    who = group[0]
                    if shared or (last_round_of[who] < round_ and states[who].acts):
                        break
                else:
                    if round_ == MOST_ROUNDS:
                        return round_, attacks
                    if known.any_timed:
                        _end_round(lineup, states, last_round_of, round_)
                    round_, to_come = round_ + 1, iter(groups)
                    continue
            break


def _after_bleeding(who: int, side: list[int], states: list[State]) -> None:
    if states[who].out:
        side.remove(who)
    side.sort(key=lambda index: (states[index].hp, index))


def _tell_watchers(
    lineup: Lineup, states: list[State], moment: Moment, group: Sequence[int]
) -> None:
    for watcher in lineup.watchers:
        for who in group:
            if lineup.ids[who] in awaited(states[watcher]):
                states[watcher] = lineup.known.after(states[watcher], moment, lineup.ids[who])


def _end_round(lineup: Lineup, states: list[State], last_round_of: list[int], round_: int) -> None:
    for watcher in lineup.watchers:
        acted = {lineup.ids[who] for who, last in enumerate(last_round_of) if last == round_}
        for other in awaited(states[watcher]):
            if other not in acted:
                states[watcher] = lineup.known.after(states[watcher], Moment.TURN_SKIPPED, other)
    for who, state in enumerate(states):
        if state.timed:
            state = (
                state
                if last_round_of[who] == round_
                else lineup.known.after(state, Moment.TURN_SKIPPED)
            )
            states[who] = lineup.known.after(state, Moment.NEW_ROUND)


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
