"""The one place where effects are applied to a character, and taken back."""

from collections.abc import Sequence

from gmkit.fight import turns
from gmkit.fight.events import SIDE_PREFIX, Event, What
from gmkit.fight.health import health, wound
from gmkit.fight.pairing import Applied, Pairing, waits_for_apply
from gmkit.fight.step import Step
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.block import Block, Side
from gmkit.games.common.contest import (
    Effect,
    Healing,
    Inflict,
    Lift,
    Loss,
    Role,
    SetItem,
    SetKey,
    SpendAction,
)
from gmkit.games.common.fields import HouseRules


def apply(block: Block, effect: Effect, house: HouseRules) -> tuple[Block, Applied]:
    after, replaced = block, ""
    match effect:
        case Loss(amount):
            after = wound(block, amount, house)
        case Healing(amount):
            after = wound(block, -amount, house)
        case Inflict(condition):
            after = game_of(block).afflict(block, condition)
        case Lift(name):
            after = block.without(name)
        case SetKey(key, value):
            after = game_of(block).reconcile(block, _with_key(block, key, value))
            replaced = block.keys.get(key, "")
        case SetItem(key, item, present):
            after = _with_item(block, key, item, present)
            replaced = item if item in block.keys.get(key, ()) else ""
    gained = tuple(held.name for held in after.conditions if not block.has(held.name))
    ended = tuple(held for held in block.conditions if held not in after.conditions)
    return after, Applied(effect, after.wounds - block.wounds, 0, gained, ended, replaced)


def apply_all(block: Block, effects: Sequence[Effect], house: HouseRules) -> Block:
    for effect in effects:
        block, _ = apply(block, effect, house)
    return block


def changes(before: Block, after: Block, house: HouseRules) -> list[Event]:
    """Return the events of one character's change."""
    events, lost = [], after.wounds - before.wounds
    if after.keys != before.keys or after.name != before.name:
        events.append(Event(What.CHANGED, after))
    stances = [(block.side, block.keys.get("attitude", "neutral")) for block in (before, after)]
    for old, new in zip(*stances, strict=True):
        if old != new:
            events.append(Event(What.BECOMES, after, text=_stance(new), verdict=_stance(old)))
    # With a new maximum, the same wounds mean something else.
    if lost and health(before, house).max_hp == health(after, house).max_hp:
        events.append(Event(What.LOSES if lost > 0 else What.HEALS, after, amount=abs(lost)))
    for what, has, lacks in ((What.GAINS, after, before), (What.SHEDS, before, after)):
        events += [Event(what, after, text=c.name) for c in has.conditions if not lacks.has(c.name)]
    return events


def _stance(side_or_attitude: str) -> str:
    is_side = isinstance(side_or_attitude, Side)
    return f"{SIDE_PREFIX}{side_or_attitude}" if is_side else side_or_attitude


def take_back(block: Block, applied: Applied, house: HouseRules) -> Block:
    block = block.without(*applied.gained).under(*applied.ended)
    match applied.effect:
        case Loss():
            return wound(block, -min(applied.wounds, block.wounds), house)
        case SetKey(key, value):
            # A change that has been made since then stands.
            return (
                _with_key(block, key, applied.replaced) if block.keys.get(key) == value else block
            )
        case SetItem(key, item):
            return _with_item(block, key, item, bool(applied.replaced))
    return block._replace(wounds=max(block.wounds - applied.wounds, 0))


def settle_pairing(
    step: Step, pairing: Pairing, effects: Sequence[Effect], applying: bool
) -> tuple[Applied, ...]:
    """Apply an outcome to whichever of a pairing's two are in the scene, and return the receipts.

    It tells what became of conditions, keys and turns. Health is for the pairing's own event.
    """
    receipts: list[Applied] = []
    for role in Role:
        earlier = [each for each in pairing.applied if each.effect.on is role]
        before = step.scene.characters.get(pairing.id_of(role))
        due = [e for e in effects if e.on is role and (applying or not waits_for_apply(e))]
        is_untracked = before is not None and health(before, pairing.house).hp is None
        if before is None or (is_untracked and any(each.wounds for each in earlier)):
            receipts += earlier
            continue
        if is_untracked:
            due = [effect for effect in due if not isinstance(effect, Loss | Healing)]
        after, applied = settle(before, due, earlier, pairing.house)
        if after != before:
            step.put([after])
            step.events += changes(before._replace(wounds=after.wounds), after, pairing.house)
        spending = Applied(SpendAction(role))
        if spending in earlier and spending not in applied:
            turns.return_action(step, after.id)
        elif spending in applied and spending not in earlier:
            can_be_given_back = turns.spend_action(step, after.id)
            applied = [each for each in applied if each != spending or can_be_given_back]
        receipts += applied
    return tuple(receipts)


def settle(
    block: Block, effects: Sequence[Effect], earlier: Sequence[Applied], house: HouseRules
) -> tuple[Block, list[Applied]]:
    """Apply an outcome's effects in place of what it did `earlier`. What is unchanged stands."""
    standing = {each.effect: each for each in earlier if each.effect in effects}
    old_loss = next((each for each in earlier if isinstance(each.effect, Loss)), None)
    wounds_before, receipts = block.wounds, []
    for each in reversed(earlier):
        if each.effect not in standing:
            block = take_back(block, each, house)
    for effect in effects:
        if effect in standing:
            applied = standing[effect]
        elif isinstance(effect, Loss) and old_loss:
            amount, healed = _left_to_take(effect.amount, old_loss, wounds_before)
            block, applied = apply(block, Loss(amount), house)
            applied = applied._replace(effect=effect, healed=healed)
        elif isinstance(effect, Inflict) and _has_gms_rounds(block, effect):
            applied = Applied(effect)
        else:
            block, applied = apply(block, effect, house)
        receipts.append(applied)
    return block, receipts


def _left_to_take(loss: int, before: Applied, wounds: int) -> tuple[int, int]:
    """Return what a corrected loss takes, and how much of the old one was healed in between."""
    still_there = min(before.wounds, wounds)
    healed = before.healed + before.wounds - still_there
    assert isinstance(before.effect, Loss)
    if healed and before.effect.amount > still_there + healed:
        # Health stopped at 0, so no blow could have taken more than that one did.
        loss = min(loss, still_there + healed)
    return max(loss - healed, 0), healed


def _has_gms_rounds(block: Block, effect: Inflict) -> bool:
    """Tell whether the GM gave the condition its rounds, which an effect with no end keeps."""
    held = block.condition(effect.condition.name)
    return bool(held and held.rounds and not effect.condition.end)


def _with_item(block: Block, key: str, item: str, present: bool) -> Block:
    others = [each for each in block.keys.get(key, ()) if each != item]
    return _with_key(block, key, [*others, item] if present else others)


def _with_key(block: Block, key: str, value: str | list[str]) -> Block:
    keys = block.keys | {key: value} if value else block.without_key(key).keys
    return SCHEMAS[block.system].with_keys(block, keys)
