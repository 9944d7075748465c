"""Every state that a character has been in, and where each thing that happens takes it.

Nothing here knows a rule. Each entry is worked out once, by `fight`, when it is first needed.
"""

from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate

from gmkit import limits
from gmkit.dice.cards import Deck
from gmkit.fight import order
from gmkit.fight.actions import NextTurn
from gmkit.fight.effects import apply
from gmkit.fight.forecast import odds_of
from gmkit.fight.health import health, is_out, pass_moment
from gmkit.fight.order import has_action
from gmkit.fight.pairing import Pairing, Planned, plan
from gmkit.fight.scene import Scene, Turns
from gmkit.fight.step import act
from gmkit.fight.turns import bleed
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block, Moment, Side
from gmkit.games.common.contest import Effect, Loss, Situation
from gmkit.games.common.fields import HouseRules
from gmkit.record import Record, replace

Pair = Callable[[Block, Block], Pairing]
"""An attack with the default weapon, ready to be planned."""
Table = tuple[list[float], list[int]]
"""Running chances, and the number of the blow that each leads up to. Blow 0 does nothing."""

SELF = "pc"
"""The name that every state's block has, so that copies share their states. No one else has it."""


Blow = tuple[Effect, ...]


class Profile:
    """All that an attack depends on in one character: its stats, health level and conditions."""

    __slots__ = ("block", "tables")

    def __init__(self, block: Block, attacks: int) -> None:
        self.block = block
        self.tables: list[dict[Profile, Table | None]] = [{} for _ in range(attacks)]
        """By the attacks already made in the turn, then by target. None if it cannot attack."""


class State:
    __slots__ = (
        "acts",
        "block",
        "hp",
        "later",
        "out",
        "profile",
        "sheet",
        "struck",
        "tables",
        "timed",
    )

    def __init__(self, sheet: int, block: Block, profile: Profile, house: HouseRules) -> None:
        self.sheet, self.block, self.profile, self.tables = sheet, block, profile, profile.tables
        self.hp = health(block, house).hp or 0
        self.out = is_out(block, house)
        self.acts = has_action(block, house)
        self.timed = bool(block.conditions)
        self.struck: dict[int, State] = {}
        self.later: dict[tuple[Moment, str], State] = {}


class States:
    """The loop reads `tables` and `struck` itself, and calls these methods for what is missing."""

    def __init__(self, pair: Pair, house: HouseRules, attacks: int) -> None:
        self._pair, self._house, self.attacks = pair, house, attacks
        self._sheets: dict[str, int] = {}
        self._states: dict[Hashable, State] = {}
        self._profiles: dict[Hashable, Profile] = {}
        self._blows: list[Blow] = [(Loss(0),)]
        self._blow_numbers = {self._blows[0]: 0}
        self.any_timed = False

    def of(self, block: Block) -> State:
        # Copies that differ only in the health that they rolled share their tables of odds.
        keys = replace(block, max_hp=None).written()
        sheet = self._sheets.setdefault(repr((block.kind, keys)), len(self._sheets))
        conditions = tuple(
            replace(held, end=replace(held.end, of=""))
            if held.end and held.end.of == block.id
            else held
            for held in block.conditions
        )
        return self._state(sheet, replace(block, name=SELF, conditions=conditions))

    def weapon(self, attacker: State, target: State) -> str:
        planned = plan(self._pair(attacker.block, target.block))
        return planned.plan.summary.weapon if isinstance(planned, Planned) else ""

    def after(self, state: State, moment: Moment, whose: str = SELF) -> State:
        """Return the state after a moment of `whose` turn."""
        if (moment, whose) not in state.later:
            ends_own_turn = (moment, whose) == (Moment.TURN_END, SELF)
            block = bleed(state.block, self._house)[0] if ends_own_turn else state.block
            state.later[moment, whose] = self._state(
                state.sheet, pass_moment(block, moment, [whose])[0]
            )
        return state.later[moment, whose]

    def struck(self, state: State, blow: int) -> State:
        block = state.block
        for effect in self._blows[blow]:
            block = apply(block, effect, self._house)
        state.struck[blow] = self._state(state.sheet, block)
        return state.struck[blow]

    def table(self, attacker: State, target: State, made: int) -> Table | None:
        attacker.tables[made][target.profile] = self._table(attacker.block, target.block, made)
        return attacker.tables[made][target.profile]

    def _state(self, sheet: int, block: Block) -> State:
        key = sheet, block.max_hp, block.wounds, block.conditions
        if key not in self._states:
            limits.STATES.check(len(self._states), "This fight")
            self._states[key] = State(sheet, block, self._profile(sheet, block), self._house)
            self.any_timed |= self._states[key].timed
        return self._states[key]

    def _profile(self, sheet: int, block: Block) -> Profile:
        left = health(block, self._house)
        # Below 0, as when staggered, the number itself costs dice.
        level = left.level, left.stage, min(left.hp or 0, 0)
        key = sheet, level, frozenset(held.name for held in block.conditions)
        if key not in self._profiles:
            self._profiles[key] = Profile(block, self.attacks)
        return self._profiles[key]

    def _table(self, attacker: Block, target: Block, made: int) -> Table | None:
        pairing = replace(self._pair(attacker, target), situation=Situation(turns_run=True))
        planned = plan(pairing)
        if made and isinstance(planned, Planned):
            planned = plan(
                replace(pairing, situation=Situation(True, (planned.plan.summary.weapon,) * made))
            )
        if not isinstance(planned, Planned):
            return None
        weights: dict[int, int] = {}
        for case, ways in odds_of(planned, Deck()).cases.items():
            number = self._number((Loss(case.loss or 0), *case.effects))
            weights[number] = weights.get(number, 0) + ways
        total = sum(weights.values())
        return [ways / total for ways in accumulate(weights.values())], list(weights)

    def _number(self, blow: Blow) -> int:
        if blow not in self._blow_numbers:
            self._blow_numbers[blow] = len(self._blows)
            self._blows.append(blow)
        return self._blow_numbers[blow]


class Lineup(Record):
    known: States
    ids: list[str]
    in_party: list[bool]
    states: list[State]
    party: list[int]
    foes: list[int]
    """Both are those who stand, with the least health first."""
    groups: list[list[int]]
    """Those who share each turn, in order. Where no one minds whose turn it is, they are one."""
    now: list[int]
    """Whose turn has started."""
    acted: list[int]
    attacks_left: dict[int, range]
    """For those who have the turn: each attack to come, as the count of its weapon's before it."""
    targets: list[int]
    """Those to whom this turn will pass."""
    passes_to_target: bool
    watchers: list[int]
    """Those with a condition that waits for someone else's turn."""
    attacks: tuple[int, ...]


def line_up(scene: Scene, states: States, house: HouseRules) -> Lineup:
    if not (scene.turns and scene.turns.now):
        scene = act(scene, house, NextTurn()).scene
    # Waiting changes the order of one round, and the simulation has one order for all.
    turns = replace(scene.turns or Turns(), delayed=())
    scene = replace(scene, turns=turns)
    ids = order.in_order(scene)
    place = {who: index for index, who in enumerate(ids)}
    blocks = [scene.characters[who] for who in ids]
    now = [states.of(block) for block in blocks]
    standing = sorted(
        (index for index, state in enumerate(now) if not state.out), key=lambda index: now[index].hp
    )

    def places(listed: Sequence[str]) -> list[int]:
        return [place[who] for who in listed if who in place]

    def attacks_left(index: int) -> range:
        made = [weapon for who, weapon in turns.attacks if who == ids[index]]
        before = made.count(states.weapon(now[index], now[index])) if made else 0
        return range(before, before + states.attacks - len(made))

    groups = list(map(places, order.groups(scene)))
    passes = SCHEMAS[blocks[0].system].turns.passes_to_target
    watchers = [index for index, state in enumerate(now) if awaited(state)]
    return Lineup(
        known=states,
        ids=ids,
        in_party=[block.side is Side.PARTY for block in blocks],
        states=now,
        party=[index for index in standing if blocks[index].side is Side.PARTY],
        foes=[index for index in standing if blocks[index].side is Side.FOE],
        groups=groups if passes or watchers else [list(range(len(ids)))],
        now=places(turns.now),
        acted=places(turns.acted),
        attacks_left={index: attacks_left(index) for index in places(turns.now)},
        targets=places(turns.targets),
        passes_to_target=passes,
        watchers=watchers,
        attacks=tuple(range(states.attacks)),
    )


def awaited(state: State) -> list[str]:
    """Return the ids of the others whose turns its conditions wait for."""
    return [held.end.of for held in state.block.conditions if held.end and held.end.of]
