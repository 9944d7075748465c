"""Every state that a character has been in, and where each thing that happens takes it.

Nothing here knows a rule. Each entry is worked out once, by `fight`, when it is first needed.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import accumulate
from typing import TypeVar

from gmkit import limits
from gmkit.dice.cards import Deck
from gmkit.dice.notation import parse
from gmkit.fight.abilities import usual_uses
from gmkit.fight.effects import apply
from gmkit.fight.forecast import odds_of
from gmkit.fight.health import health, is_out, pass_moment
from gmkit.fight.order import has_action
from gmkit.fight.pairing import Pairing, Planned, plan
from gmkit.fight.turns import bleed
from gmkit.games.common.abilities import ALL
from gmkit.games.common.block import Ability, Block, Moment, Role
from gmkit.games.common.contest import (
    Case,
    Effect,
    Healing,
    Inflict,
    Loss,
    Situation,
    damage_weights,
)
from gmkit.games.common.fields import HouseRules
from gmkit.record import Record, replace

T = TypeVar("T")

Pair = Callable[[Block, Block, Ability | None], Pairing | None]
"""Makes an attack with the default weapon, or the use of an ability, if it can be made."""

SELF = "pc"
"""The name that every state's block has, so that copies share their states. No one else has it."""
MOST_RECOIL = 16
"""After so many attacks in one turn, each further one is like the last."""


class Blow:
    """One way that an attack or an ability can fall on its target."""

    __slots__ = ("effects", "gives_opening", "is_simple", "is_suffered", "late", "loss", "own")

    def __init__(self, effects: Sequence[Effect], *, has_acted: bool = False) -> None:
        self.effects = [(effect, has_acted) for effect in effects]
        self.loss = sum(effect.amount for effect in effects if isinstance(effect, Loss))
        self.is_simple = True
        """Whether it is nothing but a change of health."""
        self.is_suffered = self.gives_opening = False
        self.late = self
        """The same, on one who has had its turn in this round."""
        self.own: Blow | None = None
        """What befalls whoever struck it."""


Table = tuple[list[float], list[Blow]]
"""Running chances, and the blow that each leads up to."""
NO_ATTACK: Table = [1.0], [Blow(())]


def running_chances(weights: Mapping[T, int]) -> tuple[list[float], list[T]]:
    total = sum(weights.values())
    return [ways / total for ways in accumulate(weights.values())], list(weights)


class Profile:
    """All that an attack depends on in one character: its stats, health level and conditions."""

    __slots__ = ("block", "tables", "worths")

    def __init__(self, block: Block) -> None:
        self.block = block
        self.tables: list[dict[Profile, Table]] = [{} for _ in range(MOST_RECOIL + 1)]
        """By the attacks already made in the turn, then by target."""
        self.worths: dict[Power | None, dict[State, float]] = {}
        """The mean health that each ability, or a turn of attacks, would cost a target."""


class Power:
    """An ability that can be played."""

    def __init__(self, ability: Ability) -> None:
        self.ability = ability
        self.is_healing = not (ability.test or ability.attack)
        self.uses, self.turns = usual_uses(ability), 2 if ability.telegraph else 1
        targets = ability.targets or (ALL if ability.test else 1)
        self.targets = targets if isinstance(targets, int) else limits.CHARACTERS.most
        self.heals = _rolls(ability.heals) if ability.heals is not None else None
        self.damages = _rolls(ability.damage) if ability.test and ability.damage else None
        """A test's damage is rolled once for all its targets."""
        self.tables: dict[tuple[Profile, Profile, int, int | None], Table] = {}


def _rolls(amount: int | str) -> tuple[list[float], list[int]]:
    chances, totals = running_chances(damage_weights(parse(str(amount))))
    return chances, [max(total, 0) for total in totals]


def can_be_played(ability: Ability) -> bool:
    """One that deals no damage would never be chosen, since it costs the other side no health."""
    return (
        ability.attack
        or ability.damage is not None
        or (ability.heals is not None and not ability.test)
    )


class State:
    __slots__ = (
        "acts",
        "awaits",
        "block",
        "first_table",
        "hp",
        "is_low",
        "is_plain",
        "later",
        "out",
        "powers",
        "profile",
        "sheet",
        "struck",
        "tables",
        "timed",
    )

    def __init__(self, sheet: "Sheet", block: Block, profile: Profile, house: HouseRules) -> None:
        self.sheet, self.block, self.profile, self.tables = sheet, block, profile, profile.tables
        self.first_table, self.powers = profile.tables[0], sheet.powers
        left = health(block, house)
        self.hp = left.hp or 0
        self.is_low = 2 * self.hp <= (left.max_hp or 0)
        self.out = is_out(block, house)
        self.acts = has_action(block, house)
        self.timed = bool(block.conditions)
        self.awaits = [held.end.of for held in block.conditions if held.end and held.end.of]
        """The ids of the others whose turns its conditions wait for."""
        self.is_plain = sheet.is_plain and self.acts and not self.timed
        """Whether its turn is one attack, which can do nothing but damage."""
        self.struck: dict[Blow, State] = {}
        self.later: dict[tuple[Moment, str], State] = {}


class Sheet:
    """What copies have in common."""

    def __init__(self, powers: Sequence[Power], *, is_plain: bool) -> None:
        self.powers, self.is_plain = powers, is_plain


class Style(Record, kw_only=True):
    """How a fight is to be played."""

    attacks: int
    """In a turn."""
    plays_sheets: bool
    """Whether abilities, `inflicts` and openings count."""
    has_openings: bool
    has_watchers: bool
    """Whether a condition may wait for the turn of someone other than its bearer."""


class States:
    """The loop reads `tables` and `struck` itself, and calls these methods for what is missing."""

    def __init__(self, pair: Pair, house: HouseRules, style: Style) -> None:
        self._pair, self._house, self.style = pair, house, style
        self._sheets: dict[str, Sheet] = {}
        self._states: dict[Hashable, State] = {}
        self._profiles: dict[Hashable, Profile] = {}
        self._blows: dict[Hashable, Blow] = {}
        self._tables_made = 0
        self.any_timed = False

    def of(self, block: Block) -> State:
        conditions = tuple(
            replace(held, end=replace(held.end, of=""))
            if held.end and held.end.of == block.id
            else held
            for held in block.conditions
        )
        block = replace(block.rested(), name=SELF, conditions=conditions)
        # Copies that differ only in the health that they rolled share their tables of odds.
        keys = repr((block.kind, replace(block, max_hp=None).written()))
        if keys not in self._sheets:
            self._sheets[keys] = self._sheet(block)
        return self._state(self._sheets[keys], block)

    def _sheet(self, block: Block) -> Sheet:
        style = self.style
        abilities = filter(can_be_played, block.abilities) if style.plays_sheets else ()
        powers = list(map(Power, abilities))
        does_more = style.has_openings or any(weapon.inflicts for weapon in block.weapons)
        is_plain = style.attacks == 1 and not (powers or does_more or style.has_watchers)
        return Sheet(powers, is_plain=is_plain)

    def weapon(self, attacker: State) -> str:
        pairing = self._pair(attacker.block, attacker.block, None)
        planned = plan(pairing) if pairing else None
        return planned.plan.summary.weapon if isinstance(planned, Planned) else ""

    def after(self, state: State, moment: Moment, whose: str = SELF) -> State:
        """Return the state after a moment of `whose` turn."""
        try:
            return state.later[moment, whose]
        except KeyError:
            ends_own_turn = (moment, whose) == (Moment.TURN_END, SELF)
            block = bleed(state.block, self._house)[0] if ends_own_turn else state.block
            later = self._state(state.sheet, pass_moment(block, moment, [whose])[0])
            return state.later.setdefault((moment, whose), later)

    def struck(self, state: State, blow: Blow) -> State:
        if blow not in state.struck:
            block = state.block
            for effect, has_acted in blow.effects:
                block = apply(block, effect, self._house, has_acted=has_acted)
            state.struck[blow] = self._state(state.sheet, block)
        return state.struck[blow]

    def healing(self, amount: int) -> Blow:
        if amount not in self._blows:
            self._blows[amount] = Blow([Healing(amount)])
        return self._blows[amount]

    def table(self, attacker: State, target: State, made: int) -> Table:
        tables, profile = attacker.tables, target.profile
        if profile not in tables[made]:
            last = len(tables) - 1
            # Most weapons have no Recoil, and that of the rest soon reaches the ladder's end.
            is_settled = 0 < made < last and self.table(attacker, target, made - 1) == self.table(
                attacker, target, last
            )
            tables[made][profile] = (
                tables[last][profile] if is_settled else self._table(attacker, target, None, made)
            )
        return tables[made][profile]

    def power_table(
        self, power: Power, user: State, target: State, made: int, rolled: int | None
    ) -> Table:
        key = user.profile, target.profile, made, rolled
        if key not in power.tables:
            ability = power.ability if rolled is None else replace(power.ability, damage=rolled)
            power.tables[key] = self._table(user, target, ability, made)
        return power.tables[key]

    def worth(self, power: Power | None, user: State, target: State) -> float:
        """Return the mean health that an ability, or a turn of attacks, would cost a target."""
        if power:
            tables = [self.power_table(power, user, target, 0, None)]
        else:
            tables = [self.table(user, target, made) for made in range(self.style.attacks)]
        mean = 0.0
        for chances, blows in tables:
            for before, after, blow in zip([0.0, *chances], chances, blows, strict=False):
                mean += (after - before) * min(blow.loss, max(target.hp, 1))
        user.profile.worths.setdefault(power, {})[target] = mean
        return mean

    def _state(self, sheet: Sheet, block: Block) -> State:
        key = sheet, block.max_hp, block.wounds, block.conditions
        if key not in self._states:
            limits.STATES.check(len(self._states), "This fight")
            self._states[key] = State(sheet, block, self._profile(sheet, block), self._house)
            self.any_timed |= self._states[key].timed
        return self._states[key]

    def _profile(self, sheet: Sheet, block: Block) -> Profile:
        left = health(block, self._house)
        # Below 0, as when staggered, the number itself costs dice.
        level = left.level, left.stage, min(left.hp or 0, 0)
        key = sheet, level, frozenset(held.name for held in block.conditions)
        if key not in self._profiles:
            self._profiles[key] = Profile(block)
        return self._profiles[key]

    def _table(self, user: State, target: State, ability: Ability | None, made: int) -> Table:
        self._tables_made += 1
        limits.STATES.check(self._tables_made, "This fight")
        pairing = self._pair(user.block, target.block, ability)
        planned = plan(replace(pairing, situation=Situation(True))) if pairing else None
        if made and isinstance(planned, Planned):
            earlier = (planned.plan.summary.weapon,) * made
            planned = plan(replace(planned.pairing, situation=Situation(True, earlier)))
        if not isinstance(planned, Planned):
            return NO_ATTACK
        weights: dict[Blow, int] = {}
        for case, ways in odds_of(planned, Deck()).cases.items():
            blow = self._blow(planned, case)
            weights[blow] = weights.get(blow, 0) + ways
        return running_chances(weights)

    def _blow(self, planned: Planned, case: Case) -> Blow:
        pairing, plays_sheets = planned.pairing, self.style.plays_sheets
        is_suffered = "hit" in case.happens if pairing.is_attack else "success" not in case.happens
        gained = [effect for effect in case.effects if isinstance(effect, Inflict)]
        if is_suffered and plays_sheets:
            gained += map(Inflict, planned.inflicted_by(is_clean=not case.is_glancing))
        theirs: tuple[Effect, ...] = (
            Loss(case.loss or 0),
            *(one for one in gained if one.on is Role.OTHER),
        )
        own = tuple(one for one in gained if one.on is Role.ACTOR)
        opens = case.gives_opening and plays_sheets
        key = theirs, own, opens, is_suffered
        if key not in self._blows:
            blow = self._blows[key] = Blow(theirs)
            blow.is_suffered, blow.gives_opening = is_suffered, opens
            if gained:
                blow.is_simple, blow.late = False, Blow(theirs, has_acted=True)
                blow.own = Blow(own, has_acted=True) if own else None
        return self._blows[key]
