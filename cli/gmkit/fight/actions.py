"""What can be done to a scene, and `act`, which does it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gmkit.dice.chance import Chance
from gmkit.fight import contests, turns
from gmkit.fight.contests import Contest
from gmkit.fight.events import Event, Left, Rested
from gmkit.fight.pairing import Pairing
from gmkit.fight.scene import Scene
from gmkit.fight.step import Step
from gmkit.games import game_of
from gmkit.games.common.block import Moment, Side
from gmkit.games.common.fields import HouseRules


class Replay(NamedTuple):
    pairings: Mapping[int, Pairing]
    """By their places in the last contest, with any choices made since."""
    applying: bool = False


class NextTurn(NamedTuple):
    house: HouseRules
    named: Sequence[str] = ()


class NextRound(NamedTuple):
    house: HouseRules


class EndScene:
    pass


Action = Contest | Replay | NextTurn | NextRound | EndScene


def act(scene: Scene, action: Action, chance: Chance) -> tuple[Scene, list[Event]]:
    if isinstance(action, Contest):
        return contests.play(scene, action, chance)
    if isinstance(action, Replay):
        return contests.replay(scene, action.pairings, action.applying, chance)
    if isinstance(action, EndScene):
        return _end_scene(scene)
    step = Step(scene, action.house)
    if isinstance(action, NextTurn):
        turns.next_turn(step, action.named)
    else:
        turns.next_round(step)
    return step.scene, step.events


def _end_scene(scene: Scene) -> tuple[Scene, list[Event]]:
    """The NPCs leave, and the players rest."""
    leaving = [Left(block) for block in scene.characters.values() if block.side is not Side.PARTY]
    step = Step(scene.without(each.block.id for each in leaving), HouseRules())
    events = turns.pass_for_all(step, Moment.SCENE_END)
    if scene.turns:
        events += turns.pass_for_all(step, Moment.TURNS_STOP)
    scene = step.scene
    for block in scene.characters.values():
        if (rested := game_of(block).rest(block)) != block:
            scene = scene.put([rested])
            events.append(Rested(rested))
    over = scene._replace(round=1, labels=(), last=(), last_fault="", turns=None)
    return over, [*leaving, *events]
