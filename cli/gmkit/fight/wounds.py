"""Losing and regaining health, and correcting a loss."""

from gmkit import limits
from gmkit.errors import UntrackedHealthError
from gmkit.fight.conditions import pass_moment
from gmkit.fight.pairing import Applied
from gmkit.games import GAMES
from gmkit.games.common.block import Block, Condition
from gmkit.games.common.contest import Outcome
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.game import Health


def health(block: Block, house: HouseRules) -> Health:
    return GAMES[block.system].characters.health(block, house)


def wound(block: Block, loss: int, house: HouseRules) -> Block:
    """After a loss of health, or a gain if it is negative."""
    before = health(block, house)
    if before.hp is None or before.max_hp is None:
        raise UntrackedHealthError(block.name, block.id)
    wounds = max(before.max_hp - before.hp + loss, 0)
    if GAMES[block.system].stops_at_zero:
        wounds = min(wounds, before.max_hp)
    limits.NUMBER.check(wounds, f"{block.name}'s loss")
    block = block._replace(wounds=wounds)
    if loss > 0:
        block, _ = pass_moment(block, "wound")
    if wounds < before.max_hp:
        block, _ = pass_moment(block, "recovery")
    return block


def refit(old: Block, new: Block, house: HouseRules) -> Block:
    """Lowering a maximum costs no health that still fits under it: 5/20 becomes 5/12."""
    before, after = health(old, house), health(new, house)
    if before.hp is None or after.max_hp is None or after.max_hp >= (before.max_hp or 0):
        return new
    return new._replace(wounds=max(after.max_hp - before.hp, 0))


def apply_loss(
    target: Block, loss: int, before: Applied | None, house: HouseRules
) -> tuple[Block, Applied]:
    """Takes a blow's loss, in place of what the same blow took `before`."""
    if before and before.loss == loss:
        return target, before
    taking, healed = loss, 0
    if before:
        still_there = min(before.wounds, target.wounds)
        healed = before.healed + before.wounds - still_there
        target = wound(target.under(*before.ended), -still_there, house)
        if healed and before.loss > still_there + healed:
            # Health stopped at 0, so no blow could have taken more than this one did.
            taking = min(loss, still_there + healed)
    hurt = wound(target, max(taking - healed, 0), house)
    ended = tuple(held for held in target.conditions if not hurt.has(held.name))
    return hurt, Applied(loss, hurt.wounds - target.wounds, ended, healed)


def is_out(block: Block, house: HouseRules) -> bool:
    """Down, defeated or fallen."""
    return bool(block.wounds) and health(block, house).to_out == 0


def apply_outcome(
    target: Block, outcome: Outcome, before: Applied | None, house: HouseRules
) -> tuple[Block, Applied]:
    """Does all that an outcome does to its target, in place of what it did `before`."""
    if outcome.effects.heals is not None:
        unhealed = target._replace(wounds=target.wounds + (before.restored if before else 0))
        healed = wound(unhealed, -outcome.effects.heals, house)
        return healed, Applied(0, 0, restored=unhealed.wounds - healed.wounds)
    target, applied = apply_loss(target, outcome.loss or 0, before, house)
    earlier, inflicts = before.inflicted if before else (), outcome.effects.inflicts
    target = target.without(*(name for name in earlier if name not in inflicts))
    inflicted = tuple(name for name in inflicts if name in earlier or not target.has(name))
    for name in inflicts:
        held = target.condition(name)
        # A count of rounds is the GM's, and stands.
        if name not in earlier and not (held and held.rounds):
            target = target.under(Condition(name))
    return target, applied._replace(inflicted=inflicted)
