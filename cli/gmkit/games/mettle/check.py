"""A player's ordinary Check, and Rally."""

from typing import NamedTuple

from gmkit.dice.cards import Deck
from gmkit.dice.chance import Dealer
from gmkit.dice.weights import regroup
from gmkit.errors import CannotActError
from gmkit.games.common.block import Block
from gmkit.games.common.contest import Case, Effects, Needs, Odds, Situation
from gmkit.games.common.fields import HouseRules
from gmkit.games.mettle import character, rules, schema, throwing
from gmkit.games.mettle.throwing import Choices, Pool, Thrown


class Options(NamedTuple):
    name: str
    attribute: str
    difficulty: int | None
    """None is a Rally's: the character's present Mettle."""
    choices: Choices = Choices()
    rally: bool = False


class Plan(NamedTuple):
    name: str
    pool: Pool
    rally: bool
    below_zero: bool
    no_action: tuple[str, ...]

    @property
    def needs(self) -> Needs:
        return Needs(0, self.pool.size, self.rally)


class Outcome(NamedTuple):
    thrown: Thrown
    effects: Effects
    loss: int | None = None

    @property
    def late_throw(self) -> tuple[str, ...]:
        return ("twist",) if self.thrown.untwisted else ()


def plan(
    player: Block, against: Block, options: Options, house: HouseRules, situation: Situation
) -> Plan:
    who = character.read(player)
    if player.kind == "npc":
        raise CannotActError("npc")
    if who.level == "fallen":
        raise CannotActError("fallen")
    difficulty = max(who.hp, 0) if options.difficulty is None else options.difficulty
    pool = throwing.gather(who, options.attribute, (), difficulty, options.choices, house, True)
    no_action = tuple(player.among(schema.METTLE.no_action))
    return Plan(options.name, pool, options.rally, who.hp < 0, no_action)


def resolve(plan: Plan, dealer: Dealer) -> Outcome:
    thrown = throwing.throw_pool(plan.pool, dealer)
    if not plan.rally:
        return Outcome(thrown, Effects())
    heals = 0 if plan.below_zero else rules.rally(thrown.success, thrown.throw.edge)
    return Outcome(thrown, Effects(heals=heals))


def odds(plan: Plan, deck: Deck) -> Odds:
    cases = throwing.cases(plan.pool)
    return Odds(("success",), regroup(cases, lambda case: Case(("success",) if case[0] else ())))
