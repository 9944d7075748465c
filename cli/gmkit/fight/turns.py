"""Turns and rounds: starting them, ending them, and what attacks do to them."""

from collections.abc import Collection, Sequence

from gmkit.fight import order
from gmkit.fight.conditions import pass_moment
from gmkit.fight.events import Bled, Ended, Event, RoundBegan, Turned
from gmkit.fight.scene import Scene, Turns
from gmkit.fight.wounds import health, is_out, wound
from gmkit.games import GAMES
from gmkit.games.common.block import Block, Moment
from gmkit.games.common.house_rules import HouseRules

Step = tuple[Scene, list[Event]]


def pass_for_all(scene: Scene, moment: Moment, whose: Collection[str] = ()) -> Step:
    changed, events, whose = [], list[Event](), set(whose)
    for block in scene.characters.values():
        after, ended = pass_moment(block, moment, whose)
        if after != block:
            changed.append(after)
            events += [Ended(block, condition) for condition in ended]
    return scene.put(changed) if changed else scene, events


def next_turn(scene: Scene, named: Sequence[str], house: HouseRules) -> Step:
    """Ends the present turn, and starts that of those named, or of the next in order."""
    starting = scene.turns is None
    scene, events = _end_turn(scene._replace(turns=scene.turns or Turns()), house)
    if not order.waiting(scene, house) and not (starting and named):
        scene, more = _start_round(scene, house)
        events += more
    ids = order.with_copies(scene, named, house) if named else order.up_next(scene, house)
    scene, more = _start_turn(scene, ids, house)
    return scene, events + more


def next_round(scene: Scene, house: HouseRules) -> Step:
    scene, events = _end_turn(scene, house)
    scene, more = _start_round(scene, house)
    return scene, events + more


def turn_to_attacker(scene: Scene, who: str, house: HouseRules) -> Step:
    """Moves the turn as an attack by this character does."""
    turns = scene.turns
    if turns is None or who not in scene.characters or who in turns.now:
        return scene, []
    left = order.waiting(scene, house)
    if who in left and not turns.used:
        put_off = _blocks(scene, turns.now)
        scene, _ = pass_for_all(scene, "wait", turns.now)
        # One who had acted and was given another turn is not owed it.
        scene = scene._replace(turns=turns._replace(now=()))
        scene, events = _start_turn(scene, order.with_copies(scene, [who], house), house)
        put_off = tuple(block for block in put_off if block.id in order.waiting(scene, house))
        return scene, [Turned("put off", put_off), *events] if put_off else events
    if who in left or (not left and who in turns.acted):
        return next_turn(scene, [who], house)
    return scene, [Turned("out of turn", _blocks(scene, [who]))]


def note_attack(scene: Scene, who: str, weapon: str, target: str, first: bool, free: bool) -> Scene:
    """`first` is false for the further targets of one roll, which are no further attack."""
    turns = scene.turns
    if turns is None or who not in scene.characters:
        return scene
    if first:
        turns = turns._replace(attacks=(*turns.attacks, (who, weapon)))
    if who in turns.now and not free:
        passes = GAMES[scene.characters[who].system].turn_passes_to_target and target
        turns = turns._replace(used=True, targets=(*turns.targets, target) if passes else ())
    return scene._replace(turns=turns)


def note_check(scene: Scene, who: str) -> Scene:
    if scene.turns and who in scene.turns.now:
        return scene._replace(turns=scene.turns._replace(used=True))
    return scene


def spend_action(scene: Scene, who: str) -> tuple[Scene, Turned, bool]:
    """For a Defend. Also tells whether there was an Action that can be given back."""
    turns, block = scene.turns or Turns(), scene.characters[who]
    if who in turns.now and not turns.used:
        return scene._replace(turns=turns._replace(used=True)), Turned("spent", (block,)), False
    if who in turns.now or who in turns.acted or block.among(GAMES[block.system].no_action):
        return scene, Turned("none left", (block,)), False
    spent = turns._replace(acted=(*turns.acted, who))
    return scene._replace(turns=spent), Turned("spent", (block,)), True


def return_action(scene: Scene, who: str) -> Scene:
    turns = scene.turns
    return scene._replace(
        turns=turns and turns._replace(acted=tuple(w for w in turns.acted if w != who))
    )


def _blocks(scene: Scene, ids: Sequence[str]) -> tuple[Block, ...]:
    return tuple(scene.characters[who] for who in ids if who in scene.characters)


def _start_turn(scene: Scene, ids: Sequence[str], house: HouseRules) -> Step:
    if not ids:
        return scene, []
    everyone = order.in_order(scene)
    scene = _pass_over(scene, everyone[: everyone.index(ids[0])], house)
    turns = scene.turns or Turns()
    again = [who for who in ids if who in turns.acted]
    scene, ended = pass_for_all(scene, "start", ids)
    scene = scene._replace(turns=Turns(tuple(ids), turns.acted, turns.passed_over))
    events: list[Event] = [Turned("began", _blocks(scene, ids))]
    if again:
        events.append(Turned("again", _blocks(scene, again)))
    return scene, events + ended


def bleed(block: Block, house: HouseRules) -> tuple[Block, list[Event]]:
    """What its conditions cost it at the end of its turn."""
    if is_out(block, house):
        return block, []
    bleeds, events = GAMES[block.system].bleeds, list[Event]()
    for name in block.among(bleeds):
        tracked = health(block, house).hp is not None
        after = wound(block, bleeds[name], house) if tracked else block
        events.append(Bled(after, name, bleeds[name], after.wounds - block.wounds))
        block = after
    return block, events


def _end_turn(scene: Scene, house: HouseRules) -> Step:
    turns = scene.turns
    if turns is None:
        return scene, []
    events: list[Event] = []
    for block in _blocks(scene, turns.now):
        after, bled = bleed(block, house)
        if bled:
            scene, events = scene.put([after]), events + bled
    scene, ended = pass_for_all(scene, "end", turns.now)
    acted = tuple(dict.fromkeys([*turns.acted, *turns.now]))
    return scene._replace(
        turns=Turns((), acted, turns.passed_over, targets=turns.targets)
    ), events + ended


def _start_round(scene: Scene, house: HouseRules) -> Step:
    if scene.turns:
        conditions = (held for block in scene.characters.values() for held in block.conditions)
        awaited = [held.end.of for held in conditions if held.end and held.end.of]
        scene = _pass_over(scene, [*scene.characters, *awaited], house)
    scene, ended = pass_for_all(scene, "round")
    turns = scene.turns and Turns(targets=scene.turns.targets)
    return scene._replace(round=scene.round + 1, turns=turns), [RoundBegan(scene.round + 1), *ended]


def _pass_over(scene: Scene, ids: Sequence[str], house: HouseRules) -> Scene:
    """Those who cannot act, or are gone: what waits for their turns ends with this round."""
    turns = scene.turns or Turns()
    settled = {*turns.acted, *turns.passed_over}
    passed = [
        who
        for who in dict.fromkeys(ids)
        if who not in settled
        and (who not in scene.characters or not order.has_action(scene.characters[who], house))
    ]
    if not passed:
        return scene
    scene, _ = pass_for_all(scene, "skip", passed)
    return scene._replace(turns=turns._replace(passed_over=(*turns.passed_over, *passed)))
