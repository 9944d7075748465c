"""Losing and regaining health."""

from gmkit import limits
from gmkit.errors import UntrackedHealthError
from gmkit.fight.conditions import pass_moment
from gmkit.games import game_of
from gmkit.games.common.block import Block, Moment
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.game import Health


def health(block: Block, house: HouseRules) -> Health:
    return game_of(block).health(block, house)


def is_out(block: Block, house: HouseRules) -> bool:
    """Tell whether a character is down, defeated or fallen."""
    return bool(block.wounds) and health(block, house).to_out == 0


def wound(block: Block, loss: int, house: HouseRules) -> Block:
    """Take a loss of health, or a gain if it is negative."""
    before = health(block, house)
    if before.hp is None or before.max_hp is None:
        raise UntrackedHealthError(block.name, block.id)
    wounds = max(before.max_hp - before.hp + loss, 0)
    if before.stops_at_zero:
        wounds = min(wounds, before.max_hp)
    limits.NUMBER.check(wounds, f"{block.name}'s loss")
    block = block._replace(wounds=wounds)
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
    return new._replace(wounds=max(after.max_hp - before.hp, 0))
