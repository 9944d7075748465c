"""A scene as a fight begins, with each character as a place in a list."""

from collections.abc import Sequence
from typing import NamedTuple

from gmkit.chance.dealing import Chance
from gmkit.fight import order
from gmkit.fight.actions import NextTurn, act
from gmkit.fight.scene import Scene, Turns
from gmkit.games import GAMES
from gmkit.games.common.house_rules import HouseRules
from gmkit.simulation.states import State, States


class Lineup(NamedTuple):
    known: States
    ids: list[str]
    is_player: list[bool]
    states: list[State]
    players: list[int]
    npcs: list[int]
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
        scene, _ = act(scene, NextTurn(house), Chance())
    turns, ids = scene.turns or Turns(), order.in_order(scene)
    place = {who: at for at, who in enumerate(ids)}
    blocks = [scene.characters[who] for who in ids]
    now = [states.of(block) for block in blocks]
    standing = sorted(
        (at for at, state in enumerate(now) if not state.out), key=lambda at: now[at].hp
    )

    def places(listed: Sequence[str]) -> list[int]:
        return [place[who] for who in listed if who in place]

    def attacks_left(at: int) -> range:
        made = [weapon for who, weapon in turns.attacks if who == ids[at]]
        before = made.count(states.weapon(now[at], now[at])) if made else 0
        return range(before, before + states.attacks - len(made))

    groups = list(map(places, order.groups(scene)))
    passes = GAMES[blocks[0].system].turn_passes_to_target
    watchers = [at for at, state in enumerate(now) if awaited(state)]
    return Lineup(
        known=states,
        ids=ids,
        is_player=[block.kind == "pc" for block in blocks],
        states=now,
        players=[at for at in standing if blocks[at].kind == "pc"],
        npcs=[at for at in standing if blocks[at].kind == "npc"],
        groups=groups if passes or watchers else [list(range(len(ids)))],
        now=places(turns.now),
        acted=places(turns.acted),
        attacks_left={at: attacks_left(at) for at in places(turns.now)},
        targets=places(turns.targets),
        passes_to_target=passes,
        watchers=watchers,
        attacks=tuple(range(states.attacks)),
    )


def awaited(state: State) -> list[str]:
    """The ids of the others whose turns its conditions wait for."""
    return [held.end.of for held in state.block.conditions if held.end and held.end.of]
