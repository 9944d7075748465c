"""The one place where conditions run out."""

from collections.abc import Container

from gmkit.games import GAMES
from gmkit.games.common.block import Block, Condition, End, Moment


def end_in_turns(block: Block, held: Condition) -> End | None:
    """Its end while turns run: the GM's, or else its game's."""
    return held.end or GAMES[block.system].turn_ends.get(held.name)


def pass_moment(
    block: Block, moment: Moment, whose: Container[str] = ()
) -> tuple[Block, tuple[Condition, ...]]:
    """The character once this has happened, and the conditions that ended.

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
    # Time ends a condition only where the GM has not said how long it lasts.
    overruled = held.end is not None and moment in ("round", "scene", "stop")
    if moment in GAMES[block.system].endings.get(held.name, ()) and not overruled:
        return None
    end = end_in_turns(block, held)
    if end is None:
        return held
    if end.moment == "round":
        if moment != "round":
            return held
        return held._replace(end=end._replace(left=end.left - 1)) if end.left > 1 else None
    if moment == "stop" or (moment == "round" and end.begun):
        return None
    if (end.of or block.id) not in whose:
        return held
    if moment == end.moment and (moment == "start" or end.begun):
        return None
    if moment in ("start", "skip") or (moment == "wait" and end.begun):
        return held._replace(end=end._replace(begun=moment != "wait"))
    return held
