"""The one place where conditions run out."""

from collections.abc import Container

from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block, Condition, End, Moment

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
    if not block.conditions:
        return block, ()
    after = [(held, _after(block, held, moment, whose)) for held in block.conditions]
    kept = tuple(now for _, now in after if now)
    return block._replace(conditions=kept), tuple(held for held, now in after if not now)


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
        if moment is not Moment.NEW_ROUND:
            return held
        return held._replace(end=end._replace(left=end.left - 1)) if end.left > 1 else None
    if moment is Moment.TURNS_STOP or (moment is Moment.NEW_ROUND and end.begun):
        return None
    if (end.of or block.id) not in whose:
        return held
    if moment is end.moment and (moment is Moment.TURN_START or end.begun):
        return None
    if moment in (Moment.TURN_START, Moment.TURN_SKIPPED):
        return held._replace(end=end._replace(begun=True))
    if moment is Moment.TURN_PUT_OFF and end.begun:
        return held._replace(end=end._replace(begun=False))
    return held
