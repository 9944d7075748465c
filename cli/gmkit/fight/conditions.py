"""The one place where conditions run out."""

from gmkit.games import GAMES
from gmkit.games.common.block import Block, Condition, Moment


def pass_moment(block: Block, moment: Moment) -> tuple[Block, tuple[Condition, ...]]:
    """The character once this has happened to it, and the conditions that ended."""
    if not block.conditions:
        return block, ()
    endings = GAMES[block.system].endings
    kept, ended = [], []
    for held in block.conditions:
        counts_down = held.end if held.end and held.end.moment == moment else None
        if moment in endings.get(held.name, ()) or (counts_down and counts_down.left == 1):
            ended.append(held)
        elif counts_down:
            kept.append(held._replace(end=counts_down._replace(left=counts_down.left - 1)))
        else:
            kept.append(held)
    return block._replace(conditions=tuple(kept)), tuple(ended)
