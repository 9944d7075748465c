"""A roll against a DL, named outright or by a trick."""

from gmkit.chance.cards import Deck
from gmkit.chance.dealing import Dealer
from gmkit.chance.weights import regroup
from gmkit.games.common.block import Block
from gmkit.games.common.contest import Case, Needs, Odds
from gmkit.games.common.house_rules import HouseRules
from gmkit.games.ghostburn import trick
from gmkit.games.ghostburn.trick import Modifiers, Roll, Trick
from gmkit.record import Record


class Options(Record):
    trick: str
    """Empty for a plain roll."""
    rung: str
    modifiers: Modifiers = Modifiers()


class Plan(Record):
    trick: Trick

    @property
    def needs(self) -> Needs:
        return Needs(0, self.trick.dice)


class Outcome(Record):
    roll: Roll
    loss: int | None = None


def plan(roller: Block, against: Block, options: Options, house: HouseRules) -> Plan:
    return Plan(
        trick.plan_trick(options.trick, options.rung, roller, against, options.modifiers, house)
    )


def resolve(plan: Plan, dealer: Dealer) -> Outcome:
    return Outcome(trick.roll_trick(plan.trick, dealer))


def odds(plan: Plan, deck: Deck) -> Odds:
    outcomes = trick.outcome_weights(plan.trick)
    return Odds(trick.CHANCES, regroup(outcomes, lambda outcome: Case(trick.happenings(outcome))))
