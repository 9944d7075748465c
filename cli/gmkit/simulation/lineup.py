"""A scene as the numbers that every fight starts from."""

from collections.abc import Mapping, Sequence

from gmkit.fight import order
from gmkit.fight.actions import NextTurn
from gmkit.fight.scene import Scene, Turns
from gmkit.fight.step import act
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block, Side
from gmkit.games.common.fields import HouseRules
from gmkit.record import Record, replace
from gmkit.simulation.states import MOST_RECOIL, Power, State, States, Style


class Lineup(Record, kw_only=True):
    """Characters are known by their places in the order of turns."""

    known: States
    ids: list[str]
    in_party: list[bool]
    states: list[State]
    party: list[int]
    foes: list[int]
    """Both are those who stand, with the least health first."""
    group_of: list[list[int]]
    """Those with whom each shares its turn, itself included."""
    passes_to_target: bool
    acted: list[int]
    attacks_left: Mapping[int, int]
    """For each of those whose turn has started."""
    attacks_made: list[int]
    """In this turn, with the default weapon."""
    targets: list[int]
    """Those to whom this turn will pass."""
    uses: dict[tuple[int, Power], int]
    ready_in_round: dict[tuple[int, Power], int]
    building_up: dict[int, Power]


def style_of(blocks: Sequence[Block], attacks: int | None, *, is_plain: bool) -> Style:
    rules = SCHEMAS[blocks[0].system].turns
    conditions = [held for block in blocks for held in block.conditions]
    for block in blocks:
        conditions += [held for one in block.weapons for held in one.inflicts]
        conditions += [held for one in block.abilities for held in one.inflicts]
    return Style(
        attacks=attacks or rules.attacks,
        plays_sheets=not is_plain,
        has_openings=rules.has_openings,
        has_watchers=any(held.end and held.end.of for held in conditions),
    )


def line_up(scene: Scene, known: States, house: HouseRules) -> Lineup:
    if not (scene.turns and scene.turns.now):
        scene = act(scene, house, NextTurn()).scene
    # Waiting changes the order of one round, and the simulation has one order for all.
    turns = replace(scene.turns or Turns(), delayed=())
    scene = replace(scene, turns=turns)
    ids = order.in_order(scene)
    place = {who: index for index, who in enumerate(ids)}
    blocks = [scene.characters[who] for who in ids]
    states = [known.of(block) for block in blocks]
    standing = [index for index, state in enumerate(states) if not state.out]
    standing.sort(key=lambda index: states[index].hp)

    def places(listed: Sequence[str]) -> list[int]:
        return [place[who] for who in listed if who in place]

    def weapons_used(index: int) -> list[str]:
        return [weapon for who, weapon in turns.attacks if who == ids[index]]

    def attacks_left(index: int) -> int:
        made = len(weapons_used(index))
        has_used_an_ability = not made and ids[index] in turns.points and states[index].powers
        return 0 if has_used_an_ability else max(known.style.attacks - made, 0)

    def attacks_made(index: int) -> int:
        used = weapons_used(index)
        return min(used.count(known.weapon(states[index])), MOST_RECOIL) if used else 0

    groups = {index: group for group in map(places, order.groups(scene)) for index in group}
    uses, ready_in_round, building_up = {}, {}, {}
    for index, block in enumerate(blocks):
        for power in states[index].powers:
            name = power.ability.name
            uses[index, power] = block.ability_uses.get(name, 0)
            ready_in_round[index, power] = 1 + block.ability_cooldowns.get(name, 0)
            if block.telegraphing == name:
                building_up[index] = power
    return Lineup(
        known=known,
        ids=ids,
        in_party=[block.side is Side.PARTY for block in blocks],
        states=states,
        party=[index for index in standing if blocks[index].side is Side.PARTY],
        foes=[index for index in standing if blocks[index].side is Side.FOE],
        group_of=[groups.get(index, [index]) for index in range(len(ids))],
        passes_to_target=SCHEMAS[blocks[0].system].turns.passes_to_target,
        acted=places([who for who in turns.acted if who not in turns.now]),
        attacks_left={index: attacks_left(index) for index in places(turns.now)},
        attacks_made=list(map(attacks_made, range(len(ids)))),
        targets=places(turns.targets),
        uses=uses,
        ready_in_round=ready_in_round,
        building_up=building_up,
    )
