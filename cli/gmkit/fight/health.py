"""Wounds and conditions: losing and regaining health, and what runs out when."""

from collections.abc import Container

from gmkit import limits
from gmkit.errors import UntrackedHealthError
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.block import EXITS, Block, Condition, End, Moment
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.game import Health
from gmkit.record import replace

_END_WITH_SCENE = ("cover", "prone")
"""In any game, since they say where a character is."""
_TIME = (Moment.NEW_ROUND, Moment.SCENE_END, Moment.TURNS_STOP)


def end_in_turns(block: Block, held: Condition) -> End | None:
    """Return a condition's end while turns run: the GM's, or else its game's."""
    return held.end or SCHEMAS[block.system].rule(held.name).turn_end


def pass_moment(
    block: Block, moment: Moment, whose: Container[str] = ()
) -> tuple[Block, tuple[Condition, ...]]:
    """Return the character once this has happened, and the conditions that ended.

    For a moment of a turn, `whose` are those whose turn it is.
    """
    if moment is Moment.NEW_ROUND and block.ability_cooldowns:
        cooling = {name: left - 1 for name, left in block.ability_cooldowns.items() if left > 1}
        block = replace(block, ability_cooldowns=cooling)
    if not block.conditions:
        return block, ()
    after = [(held, _after(block, held, moment, whose)) for held in block.conditions]
    kept = tuple(now for _, now in after if now)
    return replace(block, conditions=kept), tuple(held for held, now in after if not now)


def _after(
    block: Block, held: Condition, moment: Moment, whose: Container[str]
) -> Condition | None:
    ends_by_rule = moment in SCHEMAS[block.system].rule(held.name).ends_at
    ends_by_rule |= moment is Moment.SCENE_END and held.name in _END_WITH_SCENE
    # Time ends a condition only where the GM has not said how long it lasts.
    if ends_by_rule and not (held.end and moment in _TIME):
        return None
    end = end_in_turns(block, held)
    if end is None:
        return held
    if end.moment is Moment.NEW_ROUND:
        return _after_for_rounds(held, end, moment, is_own_turn=block.id in whose)
    if moment is Moment.TURNS_STOP or (moment is Moment.NEW_ROUND and end.begun):
        return None
    if (end.of or block.id) not in whose:
        return held
    if moment is end.moment and (moment is Moment.TURN_START or end.begun):
        return None
    if moment in (Moment.TURN_START, Moment.TURN_SKIPPED):
        return replace(held, end=replace(end, begun=True))
    if moment is Moment.TURN_PUT_OFF and end.begun:
        return replace(held, end=replace(end, begun=False))
    return held


def _after_for_rounds(
    held: Condition, end: End, moment: Moment, *, is_own_turn: bool
) -> Condition | None:
    """Count a round, unless its bearer had acted in it before the condition came."""
    if moment is Moment.NEW_ROUND and not end.begun:
        return replace(held, end=replace(end, left=end.left - 1)) if end.left > 1 else None
    if moment in _TIME or (moment is Moment.TURN_PUT_OFF and is_own_turn):
        return replace(held, end=replace(end, begun=False))
    return held


def after_scene(block: Block) -> Block:
    """Return a character without whatever ends with a scene or a turn."""
    for moment in (Moment.SCENE_END, Moment.TURNS_STOP):
        block, _ = pass_moment(block, moment)
    passing = []
    for held in block.conditions:
        ends_at = SCHEMAS[block.system].rule(held.name).ends_at
        if not held.end and (Moment.NEW_ROUND in ends_at or Moment.ATTACKING in ends_at):
            passing.append(held.name)
    return block.without(*passing, *EXITS).rested()


def health(block: Block, house: HouseRules) -> Health:
    return game_of(block).health(block, house)


def is_out(block: Block, house: HouseRules) -> bool:
    """Tell whether a character has fallen, or has left the fight."""
    return has_fallen(block, house) or bool(block.among(EXITS))


def has_fallen(block: Block, house: HouseRules) -> bool:
    """Tell whether a character is down, defeated, fallen or unconscious."""
    if block.wounds and health(block, house).to_out == 0:
        return True
    # A stand-in has no game yet, and no conditions.
    out = SCHEMAS[block.system].putting_out(block) if block.conditions else []
    return any(name not in EXITS for name in out)


def why_out(block: Block, house: HouseRules) -> str:
    """Say how a character is out of the fight, as in `is down` or `has fled`."""
    if block.wounds and (left := health(block, house)).to_out == 0:
        return f"is already {left.level}"
    name = SCHEMAS[block.system].putting_out(block)[0]
    return f"has {name}" if name in EXITS else f"is {name}"


def wound(block: Block, loss: int, house: HouseRules) -> Block:
    """Take a loss of health, or a gain if it is negative."""
    before = health(block, house)
    if before.hp is None or before.max_hp is None:
        raise UntrackedHealthError(block.name, block.id)
    wounds = max(before.max_hp - before.hp + loss, 0)
    if before.stops_at_zero:
        wounds = min(wounds, before.max_hp)
    limits.NUMBER.check(wounds, f"{block.name}'s loss")
    block = replace(block, wounds=wounds)
    if loss > 0:
        block, _ = pass_moment(block, Moment.WOUNDED)
    if wounds < before.max_hp:
        block, _ = pass_moment(block, Moment.BACK_UP)
    return block


def refit(old: Block, new: Block, house: HouseRules) -> Block:
    """Keep the health that still fits under a lower maximum: 5/20 becomes 5/12."""
    before, after = health(old, house), health(new, house)
    if before.hp is None or after.max_hp is None or after.max_hp >= (before.max_hp or 0):
        return new
    return replace(new, wounds=max(after.max_hp - before.hp, 0))
