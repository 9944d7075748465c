"""Turns and rounds: starting them, ending them, and what attacks do to them."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse

from gmkit.errors import InputError
from gmkit.fight.events import Event, EventKind
from gmkit.fight.health import health, is_out, pass_moment, wound
from gmkit.fight.order import has_action
from gmkit.fight.pairing import Planned
from gmkit.fight.scene import Scene, Turns
from gmkit.fight.step import Step
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block, Moment
from gmkit.games.common.fields import HouseRules
from gmkit.record import replace


def pass_for_all(step: Step, moment: Moment, whose: Iterable[str] | None = None) -> list[Event]:
    """Let a moment pass for everyone, and return the conditions that ended.

    For a moment of a turn, `whose` are those whose turn it is.
    """
    changed, ended, turn_of = [], list[Event](), set(whose or ())
    for who in step.scene.characters if whose is None else step.order.affected_by(turn_of):
        block = step.scene.characters[who]
        after, gone = pass_moment(block, moment, turn_of)
        if after != block:
            changed.append(after)
            ended += [Event(EventKind.EXPIRES, after, text=condition.name) for condition in gone]
    if changed:
        step.put(changed)
    return ended


def next_turn(step: Step, named: Sequence[str]) -> None:
    """End the present turn, and start that of those named, or of the next in order."""
    starting = step.scene.turns is None
    _set_turns(step, step.scene.turns or Turns())
    _end_turn(step)
    if not any(step.order.waiting(step.scene)) and not (starting and named):
        _start_round(step)
    order, scene = step.order, step.scene
    _start_turn(step, order.with_copies(scene, named) if named else order.up_next(scene))


def wait(step: Step, named: Sequence[str]) -> None:
    """Send whoever has the turn to the end of this round's order, and start another's turn."""
    turns = step.scene.turns
    if turns is None or not turns.now:
        raise InputError("No one has the turn, so no one can wait. 'gmkit next' starts turns.")
    others = step.order.with_copies(step.scene, named) or step.order.up_next(step.scene)
    if not others or set(others) & set(turns.now):
        raise InputError("No one else is left to act first. 'gmkit next' ends the turn.")
    earlier = (who for who in turns.delayed if who not in turns.now)
    turns = replace(turns, delayed=(*earlier, *turns.now))
    _set_turns(step, turns)
    step.reorder()
    _cut_in(step, turns, others)


def spend_turn(step: Step, who: str) -> None:
    """Move the turn to someone who acts without attacking, and count that against it."""
    turn_to_attacker(step, who)
    if turns := step.scene.turns:
        used = turns.used or who in turns.now
        _set_turns(step, replace(turns, used=used, points=(*turns.points, who)))


def next_round(step: Step) -> None:
    _end_turn(step)
    _start_round(step)


def turn_to_attacker(step: Step, who: str) -> None:
    """Move the turn as an attack by this character does."""
    turns = step.scene.turns
    if turns is None or who not in step.scene.characters or who in turns.now:
        return
    is_waiting = any(step.order.waiting(step.scene, [who]))
    if is_waiting and not turns.used:
        _cut_in(step, turns, step.order.with_copies(step.scene, [who]))
    elif is_waiting or (who in turns.acted and not any(step.order.waiting(step.scene))):
        next_turn(step, [who])
    else:
        step.tell(EventKind.OUT_OF_TURN, _blocks(step.scene, [who]))


def _cut_in(step: Step, turns: Turns, ids: Sequence[str]) -> None:
    """Give the turn away. Those who had it and have done nothing act later."""
    place = len(step.events)
    pass_for_all(step, Moment.TURN_PUT_OFF, turns.now)
    _set_turns(step, replace(turns, now=()))
    _start_turn(step, ids)
    # One who had acted and was given another turn is not owed it.
    put_off = _blocks(step.scene, step.order.waiting(step.scene, turns.now))
    step.events[place:place] = [Event(EventKind.TURN_PUT_OFF, block) for block in put_off]


def note_contest(step: Step, planned: Planned, free: bool) -> None:
    """Count an attack or a check against the turn."""
    turns, pairing, who = step.scene.turns, planned.pairing, planned.pairing.actor_id
    if turns is None or who not in step.scene.characters:
        return
    # The further targets of one roll are no further attack.
    if pairing.is_attack and pairing.situation.lead is None:
        turns = replace(turns, attacks=(*turns.attacks, (who, planned.plan.summary.weapon)))
    if not free and not (pairing.situation.lead and pairing.request.place):
        turns = replace(turns, points=(*turns.points, *[who] * planned.plan.summary.points))
    if who in turns.now and not free:
        turns = replace(turns, used=True)
        if pairing.is_action:
            passes = SCHEMAS[pairing.actor.system].turns.passes_to_target and pairing.other_id
            turns = replace(turns, targets=(*turns.targets, pairing.other_id) if passes else ())
    _set_turns(step, turns)


def spend_action(step: Step, who: str) -> None:
    """Spend a character's Action out of its turn, or tell that it has none left."""
    turns, block = step.scene.turns, step.scene.characters[who]
    if turns is None:
        return
    if who in turns.now and not turns.used:
        _set_turns(step, replace(turns, used=True))
    elif who in turns.now or who in turns.acted or SCHEMAS[block.system].stopping(block):
        step.tell(EventKind.NO_ACTION_LEFT, [block])
        return
    else:
        _set_turns(step, replace(turns, acted=(*turns.acted, who)))
    step.tell(EventKind.SPENDS_ACTION, [block])


def bleed(block: Block, house: HouseRules) -> tuple[Block, list[Event]]:
    """Take what a character's conditions cost it at the end of its turn."""
    if is_out(block, house):
        return block, []
    rules, events = SCHEMAS[block.system].conditions, list[Event]()
    bleeds = {name: rule.bleeds for name, rule in rules.items() if rule.bleeds}
    for name in block.among(bleeds):
        tracked = health(block, house).hp is not None
        after = wound(block, bleeds[name], house) if tracked else block
        events.append(Event(EventKind.BLEEDS, after, amount=after.wounds - block.wounds, text=name))
        block = after
    return block, events


def _blocks(scene: Scene, ids: Iterable[str]) -> tuple[Block, ...]:
    return tuple(scene.characters[who] for who in ids if who in scene.characters)


def _set_turns(step: Step, turns: Turns | None) -> None:
    step.scene = replace(step.scene, turns=turns)


def _start_turn(step: Step, ids: Sequence[str]) -> None:
    if not ids:
        return
    _pass_over(step, step.order.ids[: step.order.places[ids[0]]])
    turns = step.scene.turns or Turns()
    step.tell(EventKind.TURN_BEGINS, _blocks(step.scene, ids))
    step.tell(EventKind.TURN_AGAIN, _blocks(step.scene, (who for who in ids if who in turns.acted)))
    step.events += pass_for_all(step, Moment.TURN_START, ids)
    _set_turns(step, Turns(tuple(ids), turns.acted, turns.passed_over, delayed=turns.delayed))


def _end_turn(step: Step) -> None:
    turns = step.scene.turns
    if turns is None:
        return
    for block in _blocks(step.scene, turns.now):
        after, bled = bleed(block, step.house)
        if bled:
            step.put([after])
            step.events += bled
    step.events += pass_for_all(step, Moment.TURN_END, turns.now)
    acted = (*turns.acted, *(who for who in turns.now if who not in turns.acted))
    _set_turns(
        step, Turns((), acted, turns.passed_over, targets=turns.targets, delayed=turns.delayed)
    )


def _start_round(step: Step) -> None:
    scene = step.scene
    if scene.turns:
        conditions = (held for block in scene.characters.values() for held in block.conditions)
        awaited = [held.end.of for held in conditions if held.end and held.end.of]
        _pass_over(step, dict.fromkeys([*scene.characters, *awaited]))
    step.events.append(Event(EventKind.ROUND_BEGINS, amount=scene.round + 1))
    step.events += pass_for_all(step, Moment.NEW_ROUND)
    turns = scene.turns and Turns(targets=scene.turns.targets)
    step.scene = replace(step.scene, round=scene.round + 1, turns=turns)
    if scene.turns and scene.turns.delayed:
        step.reorder()


def _pass_over(step: Step, ids: Iterable[str]) -> None:
    """Skip those who cannot act, or are gone. What waits for their turns ends with this round."""
    characters, turns = step.scene.characters, step.scene.turns or Turns()
    settled = {*turns.acted, *turns.passed_over}
    passed = [
        who
        for who in filterfalse(settled.__contains__, ids)
        if who not in characters or not has_action(characters[who], step.house)
    ]
    if passed:
        pass_for_all(step, Moment.TURN_SKIPPED, passed)
        _set_turns(step, replace(turns, passed_over=(*turns.passed_over, *passed)))
