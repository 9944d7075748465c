"""What every game tells the commands about its characters."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from gmkit import limits
from gmkit.errors import InputError
from gmkit.games.block import Block, Condition, Side
from gmkit.games.flags import Flags
from gmkit.games.house_rules import HouseRules
from gmkit.games.system import Stats
from gmkit.report import Row


class Health(NamedTuple):
    """The numbers are None for a player whose health is not tracked."""

    hp: int | None
    max_hp: int | None
    level: str
    to_out: int | None
    """The loss that would put the character out of the fight."""
    marks: str = ""
    """Any thresholds that the game prints beside the maximum."""


class Sheet(NamedTuple):
    role: str
    headline: str
    summary: str
    numbers: Sequence[Row]
    """What players go against, with the working."""
    details: Sequence[Row]
    """The rest of the game's own keys."""
    facts: Mapping[str, object]
    warnings: Sequence[Row] = ()
    """What the GM must see before the character acts."""


class Game(NamedTuple):
    health: Callable[[Block, HouseRules], Health]
    sheet: Callable[[Side, Side, Flags, HouseRules], Sheet]
    """Of a character, facing a target."""
    stops_at_zero: bool = True
    after_wound: Callable[[Block, int, HouseRules], Block] = lambda block, loss, rules: block
    afflict: Callable[[Block, Condition, HouseRules], Block] = lambda block, c, _: block.under(c)
    rest: Callable[[Block, HouseRules], Block] = lambda block, rules: block
    """A player once the scene has ended."""
    roll_up: Callable[[Stats, Callable[[int], int]], Stats] = lambda known, below: known
    """A new NPC's keys, with whatever the game picks at random."""

    def wound(self, block: Block, loss: int, rules: HouseRules) -> Block:
        """After a loss of health, or a gain if it is negative."""
        health = self.health(block, rules)
        if health.hp is None or health.max_hp is None:
            raise InputError(
                f"{block.name} has no max_hp, so there is no health to track. "
                f"Give one with 'gmkit npc set {block.id} --hp N'."
            )
        wounds = max(health.max_hp - health.hp + loss, 0)
        if self.stops_at_zero:
            wounds = min(wounds, health.max_hp)
        limits.NUMBER.check(wounds, f"{block.name}'s loss")
        return self.after_wound(block._replace(wounds=wounds), loss, rules)

    def refit(self, old: Block, new: Block, rules: HouseRules) -> Block:
        """Lowering a maximum costs no health that still fits under it: 5/20 becomes 5/12."""
        before, after = self.health(old, rules), self.health(new, rules)
        if before.hp is None or after.max_hp is None or after.max_hp >= (before.max_hp or 0):
            return new
        return new._replace(wounds=max(after.max_hp - before.hp, 0))


def up_or_down(max_hp: int, wounds: int) -> Health:
    hp = max(max_hp - wounds, 0)
    return Health(hp, max_hp, "up" if hp else "down", hp)
