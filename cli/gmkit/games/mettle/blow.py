"""What happens once an attack lands: damage, Soak and the target's Defend."""

from collections.abc import Mapping
from typing import NamedTuple

from gmkit.dice.chance import Dealer
from gmkit.dice.weights import regroup
from gmkit.games.common.terms import Terms, total
from gmkit.games.mettle import rules, throwing
from gmkit.games.mettle.throwing import Pool, Thrown


class Blow(NamedTuple):
    damage: Terms | None
    """Before Edge, if it is known."""
    soak: Terms
    soft: bool
    defend: Pool | int | None
    """A player's throw, or what an NPC's Defend adds to Soak."""
    halved: bool = False
    """By cover against an Area Attack, before Soak."""

    def dealt(self, edge: int) -> int:
        """`edge` is negative when it is the target's. For an Area Attack it is the die."""
        damage = max(total(self.damage or ()) + edge, 0)
        return -(-damage // 2) if self.halved else damage

    def loss(self, edge: int, guard: int) -> int:
        return rules.loss(self.dealt(edge), total(self.soak) + guard, self.soft)


class Landed(NamedTuple):
    edge: int
    guard: int
    """What a Defend added to Soak."""
    defend: Thrown | None
    loss: int | None


def land(blow: Blow, edge: int, dealer: Dealer) -> Landed:
    thrown = None
    if isinstance(blow.defend, Pool):
        thrown = throwing.throw_pool(blow.defend, dealer, "defend")
        guard = rules.player_defend(thrown.success, thrown.throw.edge)
    else:
        guard = blow.defend or 0
    return Landed(edge, guard, thrown, None if blow.damage is None else blow.loss(edge, guard))


def guards(blow: Blow) -> Mapping[int, int]:
    """The weight of each amount that a Defend can add to Soak."""
    if isinstance(blow.defend, Pool):
        return regroup(throwing.cases(blow.defend), lambda case: rules.player_defend(*case))
    return {blow.defend or 0: 1}
