"""One fight, played to its end from the tables of `states`."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import floor

from gmkit.games.common.block import Moment
from gmkit.simulation.lineup import Lineup
from gmkit.simulation.states import MOST_RECOIL, NO_ATTACK, Blow, Power

MOST_ROUNDS = 100
_NEVER = MOST_ROUNDS + 1


class Fight:
    """Each `play` starts afresh from the lineup. The fallen are taken out of `party` and `foes`."""

    def __init__(self, lineup: Lineup, focus: bool, random: Callable[[], float]) -> None:
        self._lineup, self._known, self._focus, self._random = lineup, lineup.known, focus, random
        self._style = lineup.known.style
        self._order = tuple(range(len(lineup.ids)))
        self._last_rounds_at_first = [int(who in lineup.acted) for who in self._order]
        self.party: list[int] = []
        self.foes: list[int] = []
        self._facing = [self.foes if is_in else self.party for is_in in lineup.in_party]
        self._friends = [self.party if is_in else self.foes for is_in in lineup.in_party]
        self._states = lineup.states.copy()
        self._last_round = self._last_rounds_at_first.copy()
        """The round in which each last had a turn."""
        self._attacks_made = lineup.attacks_made.copy()
        self._sharing: list[int] | None = None
        """Those whose turn `_attacks_made` is for."""
        self._targets: list[int] = []
        self._uses, self._ready_in_round = lineup.uses, lineup.ready_in_round
        self._building_up = lineup.building_up
        # With nothing to set it apart, the turn that has started is played as any other.
        first = list(lineup.attacks_left)
        is_usual = all(lineup.states[who].is_plain and lineup.attacks_left[who] for who in first)
        self._first = (*first, *self._order) if is_usual and not lineup.targets else None
        self.round = self.attacks = 0
        self.used: Counter[str] = Counter()
        """The uses of each ability, over all the fights."""

    def play(self) -> None:
        """Play a plain turn here, where a call for each would double the time."""
        lineup, states, last_round = self._lineup, self._states, self._last_round
        known, focus, random, passes = (
            self._known,
            self._focus,
            self._random,
            lineup.passes_to_target,
        )
        facing_of, party, foes, order = self._facing, self.party, self.foes, self._order
        party[:], foes[:] = lineup.party, lineup.foes
        states[:], last_round[:] = lineup.states, self._last_rounds_at_first
        if lineup.uses:
            self._uses, self._ready_in_round = lineup.uses.copy(), lineup.ready_in_round.copy()
            self._building_up = lineup.building_up.copy()
        self.round = round_ = 1
        self.attacks = attacks = target = 0
        queue: Iterable[int] | None = self._first
        if queue is None:
            target = self._finish_first_turn()
            queue = self._queue(target)
        while party and foes:
            for who in queue:
                while last_round[who] < round_:
                    state = states[who]
                    if state.is_plain:
                        last_round[who], facing = round_, facing_of[who]
                        target = facing[0] if focus else facing[floor(random() * len(facing))]
                        victim = states[target]
                        try:
                            chances, blows = state.first_table[victim.profile]
                        except KeyError:
                            chances, blows = known.table(state, victim, 0)
                        attacks += 1
                        blow = blows[bisect(chances, random())]
                        if blow.loss:
                            try:
                                states[target] = victim = victim.struck[blow]
                            except KeyError:
                                states[target] = victim = known.struck(victim, blow)
                            if victim.out:
                                facing.remove(target)
                                last_round[target] = _NEVER
                                if not facing:
                                    self.attacks += attacks
                                    return
                    elif state.acts:
                        target = self._turn(who)
                        if not (party and foes):
                            self.attacks += attacks
                            return
                    else:
                        break
                    if not passes:
                        break
                    who = target
            if round_ == MOST_ROUNDS:
                break
            if known.any_timed:
                self._end_round()
            self.round = round_ = round_ + 1
            self._sharing, queue = (
                None,
                self._queue(target) if passes or self._style.has_watchers else order,
            )
        self.attacks += attacks

    # Whose turn it is

    def _queue(self, target: int) -> Iterable[int]:
        first = (target,) if self._lineup.passes_to_target else ()
        return self._as_they_can_act(first) if self._style.has_watchers else (*first, *self._order)

    def _as_they_can_act(self, first: Sequence[int]) -> Iterator[int]:
        """Look from the top after each turn, which may have freed someone who was passed over."""
        yield from first
        while (who := next(filter(self._is_waiting, self._order), None)) is not None:
            yield who

    def _is_waiting(self, who: int) -> bool:
        return self._last_round[who] < self.round and self._states[who].acts

    def _finish_first_turn(self) -> int:
        lineup = self._lineup
        self._targets, self._attacks_made = lineup.targets.copy(), lineup.attacks_made.copy()
        for who, attacks in lineup.attacks_left.items():
            self._sharing = lineup.group_of[who]
            self._act(who, attacks)
        self._tell_watchers(Moment.TURN_END, list(lineup.attacks_left))
        return self._passed_to()

    def _turn(self, who: int) -> int:
        """Play a turn that is not plain, and return whom it would pass to."""
        states, sharing, attacks = self._states, self._lineup.group_of[who], self._style.attacks
        if sharing is not self._sharing:
            self._sharing, self._attacks_made = sharing, [0] * len(states)
        self._targets = []
        if not self._style.has_watchers:
            if states[who].timed:
                states[who] = self._known.after(states[who], Moment.TURN_START)
            self._act(who, attacks)
            return self._passed_to() if self._lineup.passes_to_target else who
        group = list(filter(self._is_waiting, sharing))
        self._tell_watchers(Moment.TURN_START, group)
        for member in group:
            states[member] = self._known.after(states[member], Moment.TURN_START)
            self._act(member, attacks)
        self._tell_watchers(Moment.TURN_END, group)
        return self._passed_to()

    def _passed_to(self) -> int:
        able = [who for who in self._targets if self._states[who].acts]
        return next(filter(self._is_waiting, able), able[0] if able else 0)

    def _act(self, who: int, attacks: int) -> None:
        """Spend what is left of a turn, and end it."""
        states = self._states
        self._last_round[who] = self.round
        if attacks and states[who].acts and self._facing[who]:
            is_whole_turn = states[who].powers and attacks == self._style.attacks
            if not (is_whole_turn and self._use_an_ability(who)):
                self._attack(who, attacks)
        if states[who].timed and not states[who].out:
            states[who] = self._known.after(states[who], Moment.TURN_END)
            if states[who].out:
                self._friends[who].remove(who)
        if self._focus:
            for side in (self.party, self.foes):
                side.sort(key=lambda index: (states[index].hp, index))

    def _tell_watchers(self, moment: Moment, group: Sequence[int]) -> None:
        if not self._style.has_watchers:
            return
        ids = [self._lineup.ids[who] for who in group]
        for watcher, state in enumerate(self._states):
            for other in state.awaits:
                if other in ids:
                    self._states[watcher] = self._known.after(self._states[watcher], moment, other)

    def _end_round(self) -> None:
        states, after = self._states, self._known.after
        for who, state in enumerate(states):
            if not state.timed:
                continue
            for other in state.awaits:
                if not self._has_acted(other):
                    state = after(state, Moment.TURN_SKIPPED, other)
            if self._last_round[who] != self.round:
                state = after(state, Moment.TURN_SKIPPED)
            states[who] = after(state, Moment.NEW_ROUND)

    def _has_acted(self, who: str) -> bool:
        ids = self._lineup.ids
        return who in ids and self._last_round[ids.index(who)] == self.round

    # Attacks

    def _attack(self, who: int, count: int) -> None:
        """Make attacks with the default weapon, and have each opening taken."""
        states, facing, random = self._states, self._facing[who], self._random
        for _ in range(count):
            target = facing[0] if self._focus else facing[floor(random() * len(facing))]
            self._targets.append(target)
            if self._strike(who, target).gives_opening and states[target].acts:
                self._strike(target, who)
            if not (facing and states[who].acts):
                return

    def _strike(self, who: int, target: int) -> Blow:
        states, made = self._states, self._attacks_made[who]
        state, victim = states[who], states[target]
        try:
            table = state.tables[made][victim.profile]
        except KeyError:
            table = self._known.table(state, victim, made)
        blow = table[1][bisect(table[0], self._random())]
        if table is NO_ATTACK:
            return blow
        self.attacks += 1
        if made < MOST_RECOIL:
            self._attacks_made[who] += 1
        if state.timed:
            states[who] = self._known.after(state, Moment.ATTACKING)
        if not blow.is_simple:
            self._land(blow, who, target)
        elif blow.loss:
            try:
                states[target] = victim = victim.struck[blow]
            except KeyError:
                states[target] = victim = self._known.struck(victim, blow)
            if victim.out:
                self._friends[target].remove(target)
        return blow

    def _land(self, blow: Blow, user: int, target: int) -> None:
        states, struck = self._states, self._known.struck
        has_acted = self._last_round[target] == self.round
        states[target] = struck(states[target], blow.late if has_acted else blow)
        if states[target].out:
            self._friends[target].remove(target)
        if blow.own:
            states[user] = struck(states[user], blow.own)

    # Abilities

    def _use_an_ability(self, who: int) -> bool:
        """Use or build up an ability, if one is worth the turn."""
        if power := self._building_up.pop(who, None):
            self._use(who, power)
        elif (power := self._best_ability(who)) is None:
            return False
        elif power.ability.telegraph:
            self._building_up[who] = power
        else:
            self._use(who, power)
        return True

    def _best_ability(self, who: int) -> Power | None:
        """Choose healing if it is needed; else what beats attacking, for each turn spent."""
        best, most = None, None
        for power in self._states[who].powers:
            is_spent = power.uses is not None and self._uses[who, power] >= power.uses
            if is_spent or self._ready_in_round[who, power] >= self.round + power.turns:
                continue
            if power.is_healing:
                if any(self._states[friend].is_low for friend in self._friends[who]):
                    return power
                continue
            if most is None:
                most = self._worth(who, None)
            # A tie goes to the attack, which spends no use.
            if (worth := self._worth(who, power) / power.turns) > most + 1e-9:
                best, most = power, worth
        return best

    def _worth(self, who: int, power: Power | None) -> float:
        states, facing = self._states, self._facing[who]
        user, caught = states[who], min(power.targets, len(facing)) if power else 1
        known = user.profile.worths.get(power, {})
        among = facing[:caught] if self._focus else facing
        total = 0.0
        for target in among:
            worth = known.get(states[target])
            total += self._known.worth(power, user, states[target]) if worth is None else worth
        return total * caught / len(among)

    def _use(self, who: int, power: Power) -> None:
        self._uses[who, power] += 1
        self._ready_in_round[who, power] = self.round + power.ability.cooldown + 1
        self.used[power.ability.name] += 1
        states = self._states
        if power.is_healing:
            by_need = sorted(
                self._friends[who], key=lambda one: (not states[one].is_low, states[one].hp)
            )
            healed = by_need[: power.targets]
        else:
            healed = [who] if self._strike_with(who, power) else []
        if power.heals and healed and not states[who].out:
            chances, amounts = power.heals
            healing = self._known.healing(amounts[bisect(chances, self._random())])
            for friend in healed:
                states[friend] = self._known.struck(states[friend], healing)

    def _strike_with(self, who: int, power: Power) -> bool:
        """Have an ability fall on its targets, and tell whether anyone was hit or failed."""
        states, known, random, made = self._states, self._known, self._random, self._attacks_made
        self._targets = self._caught(self._facing[who], power.targets)
        rolled = power.damages[1][bisect(power.damages[0], random())] if power.damages else None
        is_an_attack, is_suffered, openings = power.ability.attack, False, []
        has_recoil = is_an_attack and power.ability.damage is None and self._style.has_openings
        for target in self._targets:
            earlier = made[who] if has_recoil else 0
            table = known.power_table(power, states[who], states[target], earlier, rolled)
            if table is NO_ATTACK:
                continue
            self.attacks += 1
            made[who] = min(made[who] + has_recoil, MOST_RECOIL)
            if is_an_attack and states[who].timed:
                states[who] = known.after(states[who], Moment.ATTACKING)
            blow = table[1][bisect(table[0], random())]
            self._land(blow, who, target)
            is_suffered |= blow.is_suffered
            if blow.gives_opening:
                openings.append(target)
        for target in openings:
            if states[target].acts and not states[who].out:
                self._strike(target, who)
        return is_suffered

    def _caught(self, facing: list[int], count: int) -> list[int]:
        if self._focus or count >= len(facing):
            return facing[:count]
        left = facing.copy()
        return [left.pop(floor(self._random() * len(left))) for _ in range(count)]
