"""What a block leaves to the moment that it is made or joins: its copies, and their health."""

from gmkit.chance.dealing import Chance
from gmkit.chance.notation import parse
from gmkit.chance.rolling import roll
from gmkit.games.common.block import Block


def copies(block: Block, count: int | None, chance: Chance) -> list[Block]:
    return [with_health_rolled(each, chance) for each in unrolled_copies(block, count)]


def unrolled_copies(block: Block, count: int | None) -> list[Block]:
    """`count` stands in place of the block's own. Health in dice stays at its middle."""
    how_many: int = count or block.stats.get("count", 1)
    return [block.without_stats("count")] * how_many


def with_health_rolled(block: Block, chance: Chance) -> Block:
    if "health_dice" not in block.stats:
        return block
    stats = dict(block.stats)
    stats["max_hp"] = max(roll(parse(stats.pop("health_dice")), chance.dice).total, 1)
    return block._replace(stats=stats)
