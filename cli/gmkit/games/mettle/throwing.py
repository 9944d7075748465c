"""A player's throw against a Difficulty, and its Twist."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gmkit import limits
from gmkit.dice.chance import D6, Dealer
from gmkit.dice.expression import POOL_SCORES
from gmkit.dice.pools import Throw, pool_weights, read_pool, rethrow_edge
from gmkit.dice.weights import regroup
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.terms import Term, Terms, total
from gmkit.games.mettle import rules, schema
from gmkit.games.mettle.character import Character


class Choices(NamedTuple):
    """What the GM and the player bring to a throw."""

    pool: int | None = None
    """In place of the Attribute."""
    mod: int = 0
    announced: Throw | None = None
    twist: bool = False
    twist_announced: Throw | None = None
    edge_known: bool = True
    """False where only a Score was announced."""


class Pool(NamedTuple):
    terms: Terms
    difficulty: int
    ties_succeed: bool
    choices: Choices
    may_twist: bool
    blinded: int
    """What that added to the Difficulty."""

    @property
    def size(self) -> int:
        return 0 if self.choices.announced else max(total(self.terms), 0)

    def succeeds(self, throw: Throw) -> bool:
        return rules.beats(throw.score, self.difficulty, self.ties_succeed)

    def can_twist(self, throw: Throw) -> bool:
        return self.may_twist and throw.edge > 0 and not self.succeeds(throw)


class Thrown(NamedTuple):
    dice: Sequence[int]
    throw: Throw
    success: bool
    untwisted: "Thrown | None" = None
    """The throw before its Twist, if it had one."""


def gather(
    player: Character,
    attribute: str,
    bonuses: Terms,
    difficulty: int,
    choices: Choices,
    house: HouseRules,
    may_twist: bool = False,
) -> Pool:
    base = player.attribute(attribute) if choices.pool is None else Term(choices.pool, "pool")
    terms = base, *bonuses, Term(choices.mod, "mod"), player.lost_dice()
    blinded = rules.BLINDED if "blinded" in player.conditions else 0
    pool = Pool(
        terms, difficulty + blinded, house.of(schema.TIES_SUCCEED), choices, may_twist, blinded
    )
    limits.POOL.check(pool.size, f"A pool of {pool.size:,}")
    return pool


def throw_pool(pool: Pool, dealer: Dealer, step: str = "throw") -> Thrown:
    announced, twist = pool.choices.announced, pool.choices.twist
    dice = [] if announced else dealer.dice(step).throw(pool.size, D6)
    throw = announced or read_pool(dice)
    first = Thrown(dice, throw, pool.succeeds(throw))
    if not twist or not pool.can_twist(throw):
        dealer.skip(dice=twist)
        return first
    if called := pool.choices.twist_announced:
        return Thrown([], called, pool.succeeds(called), first)
    new = dealer.dice("twist").throw(throw.edge, D6)
    again = Throw(throw.score + read_pool(new).score, read_pool(new).edge)
    kept = [face for face in dice if face in POOL_SCORES]
    return Thrown(kept + new, again, pool.succeeds(again), first)


def cases(pool: Pool) -> Mapping[tuple[bool, int], int]:
    """The weight of each success or failure, by its Edge."""
    throws = {pool.choices.announced: 1} if pool.choices.announced else pool_weights(pool.size)
    if pool.choices.twist:
        throws = rethrow_edge(throws, pool.can_twist)
    return regroup(throws, lambda throw: (pool.succeeds(throw), throw.edge))
