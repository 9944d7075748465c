"""A fight played as at a table, through the core: what `simulate` is tested and timed against."""

from random import Random
from typing import NamedTuple

from gmkit.dice.cards import Deck
from gmkit.dice.chance import Chance
from gmkit.fight.actions import NextTurn
from gmkit.fight.contests import Contest
from gmkit.fight.health import health, is_out
from gmkit.fight.scene import Scene
from gmkit.fight.step import act
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Side
from gmkit.games.common.fields import HouseRules
from gmkit.record import replace
from gmkit.simulation.states import Pair


class Ending(NamedTuple):
    won: bool
    down: set[str]
    rounds: int
    attacks: int


def step_by_step(
    scene: Scene, pair: Pair, house: HouseRules, seed: int, focus: bool = False
) -> Ending:
    chance, choose, attacks, first_round = Chance(seed), Random(-seed - 0.5), 0, scene.round

    def standing(side: Side) -> list[str]:
        return [
            who for who, b in scene.characters.items() if b.side is side and not is_out(b, house)
        ]

    while standing(Side.PARTY) and standing(Side.FOE) and scene.round - first_round < 100:
        for who in scene.turns.now if scene.turns else ():
            block = scene.characters[who]
            made = sum(by == who for by, _ in scene.turns.attacks) if scene.turns else 0
            for _ in range(made, SCHEMAS[block.system].turns.attacks):
                if foes := standing(Side.FOE if block.side is Side.PARTY else Side.PARTY):
                    weakest = min(
                        foes, key=lambda foe: health(scene.characters[foe], house).hp or 0
                    )
                    target = weakest if focus else choose.choice(foes)
                    pairing = replace(
                        pair(block, scene.characters[target]),
                        actor_id=who,
                        other_id=target,
                        applying=True,
                    )
                    contest = Contest([pairing])
                    step = act(replace(scene, deck=Deck()), house, contest, chance=chance)
                    scene, attacks = step.scene, attacks + any(e.result for e in step.events)
        last_round = scene.round
        if standing(Side.PARTY) and standing(Side.FOE):
            scene = act(scene, house, NextTurn()).scene
    down = {who for who, b in scene.characters.items() if b.is_player and is_out(b, house)}
    return Ending(not standing(Side.FOE), down, last_round - first_round + 1, attacks)
