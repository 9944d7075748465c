"""What can be done to a scene, and `act`, which does it."""

from collections.abc import Mapping, Sequence

from gmkit.chance.dealing import Chance
from gmkit.fight import contests
from gmkit.fight.conditions import pass_moment
from gmkit.fight.events import Ended, Event, Left, Rested
from gmkit.fight.pairing import Pairing
from gmkit.fight.scene import Scene
from gmkit.games import GAMES
from gmkit.record import Record


class Contest(Record):
    pairings: Sequence[Pairing]
    applying: bool = False


class Replay(Record):
    pairings: Mapping[int, Pairing]
    """By their places in the last contest, with any choices made since."""
    applying: bool = False


class NextRound:
    pass


class EndScene:
    pass


Action = Contest | Replay | NextRound | EndScene


def act(scene: Scene, action: Action, chance: Chance) -> tuple[Scene, list[Event]]:
    if isinstance(action, Contest):
        return contests.play(scene, action.pairings, action.applying, chance)
    if isinstance(action, Replay):
        return contests.replay(scene, action.pairings, action.applying, chance)
    if isinstance(action, NextRound):
        return _next_round(scene)
    return _end_scene(scene)


def _next_round(scene: Scene) -> tuple[Scene, list[Event]]:
    events: list[Event] = []
    blocks = []
    for block in scene.characters.values():
        after, ended = pass_moment(block, "round")
        blocks.append(after)
        events += [Ended(block, condition) for condition in ended]
    return scene.put(blocks)._replace(round=scene.round + 1), events


def _end_scene(scene: Scene) -> tuple[Scene, list[Event]]:
    """The NPCs leave, and the players rest."""
    events: list[Event] = []
    for block in scene.characters.values():
        if block.kind == "npc":
            events.append(Left(block))
        elif (rested := GAMES[block.system].characters.rest(block)) != block:
            events.append(Rested(rested))
    scene = scene.without(event.block.id for event in events if isinstance(event, Left))
    scene = scene.put(event.block for event in events if isinstance(event, Rested))
    return scene._replace(round=1, labels=(), last=(), last_fault=""), events
