"""A player's ordinary Check."""

from gmkit.chance.cards import Deck
from gmkit.chance.dealing import Dealer
from gmkit.chance.weights import regroup
from gmkit.errors import CannotActError
from gmkit.games.common.block import Block
from gmkit.games.common.contest import Case, Needs, Odds
from gmkit.games.common.house_rules import HouseRules
from gmkit.games.mettle import character, throwing
from gmkit.games.mettle.throwing import Choices, Pool, Thrown
from gmkit.record import Record


class Options(Record):
    name: str
    attribute: str
    difficulty: int
    choices: Choices = Choices()


class Plan(Record):
    name: str
    pool: Pool

    @property
    def needs(self) -> Needs:
        return Needs(0, self.pool.size)


class Outcome(Record):
    thrown: Thrown
    loss: int | None = None


def plan(player: Block, against: Block, options: Options, house: HouseRules) -> Plan:
    who = character.read(player)
    if player.kind == "npc":
        raise CannotActError("npc")
    if who.level == "fallen":
        raise CannotActError("fallen")
    pool = throwing.gather(
        who, options.attribute, (), options.difficulty, options.choices, house, may_twist=True
    )
    return Plan(options.name, pool)


def resolve(plan: Plan, dealer: Dealer) -> Outcome:
    return Outcome(throwing.throw_pool(plan.pool, dealer))


def odds(plan: Plan, deck: Deck) -> Odds:
    cases = throwing.cases(plan.pool)
    return Odds(("success",), regroup(cases, lambda case: Case(("success",) if case[0] else ())))
