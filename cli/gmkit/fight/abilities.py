"""The contest that an ability stands for, and the count of its uses."""

from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.block import Ability, Block, Kind
from gmkit.games.common.flags import DAMAGE, HALF, TOTAL, CommandName, Flags, Request
from gmkit.record import replace


def request_for(user: Block, ability: Ability, flags: Flags) -> Request:
    """Make the duel, Save or check of an ability. Flags that are typed win over its own."""
    own = Flags() if ability.damage is None else Flags({DAMAGE.key: str(ability.damage)})
    flags = own | ({HALF.key: True} if ability.half else {}) | flags.typed
    kinds = (user.kind, Kind.PC) if ability.attack else (Kind.PC, Kind.NPC)
    if TOTAL in flags and (announced := game_of(user).announced(*kinds)):
        flags = flags.without([TOTAL.key]) | {announced[0].key: flags.typed[TOTAL.key]}
    command = CommandName.DUEL if ability.attack else CommandName.CHECK
    if ability.test and not user.is_player and SCHEMAS[user.system].flags_of(CommandName.SAVE):
        command = CommandName.SAVE
    return Request(command, flags, ability.test, ability=ability.name)


def usual_uses(ability: Ability) -> int | None:
    """Return how often a simulation lets it be used. Healing with no limit would never end."""
    is_healing = ability.heals is not None and not (ability.test or ability.attack)
    return 1 if ability.uses is None and is_healing else ability.uses


def after_use(block: Block, name: str) -> Block:
    """Return a character who has just used an ability. Only one with a limit is counted."""
    ability = block.ability(name)
    if block.telegraphing == name:
        block = replace(block, telegraphing=None)
    if ability and ability.uses is not None:
        used = block.ability_uses.get(name, 0) + 1
        block = replace(block, ability_uses={**block.ability_uses, name: used})
    if ability and ability.cooldown:
        cooling = {**block.ability_cooldowns, name: ability.cooldown + 1}
        block = replace(block, ability_cooldowns=cooling)
    return block
