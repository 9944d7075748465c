"""A roll against a DL, named outright or by a trick."""

from typing import NamedTuple

from gmkit.dice.cards import Deck
from gmkit.dice.chance import Dealer
from gmkit.dice.rolling import Rolled
from gmkit.dice.weights import branch
from gmkit.games.common import forced
from gmkit.games.common.block import Block
from gmkit.games.common.contest import Effects, Needs, Odds, Situation
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.forced import Forced
from gmkit.games.ghostburn import trick
from gmkit.games.ghostburn.trick import Modifiers, Roll, Trick


class Options(NamedTuple):
    trick: str
    """Empty for a plain roll."""
    rung: str
    modifiers: Modifiers = Modifiers()
    forced: Forced | None = None


class Plan(NamedTuple):
    trick: Trick
    forced: Forced | None
    shakes_off: tuple[str, ...]
    """What a success ends."""

    @property
    def needs(self) -> Needs:
        return forced.with_damage(Needs(0, self.trick.dice), self.forced)


class Outcome(NamedTuple):
    roll: Roll
    rolled: Rolled | None
    loss: int | None
    effects: Effects


def plan(
    roller: Block, against: Block, options: Options, house: HouseRules, situation: Situation
) -> Plan:
    rolling = trick.plan_trick(
        options.trick, options.rung, roller, against, options.modifiers, house
    )
    steadying = situation.turns_run and (options.trick, options.rung, options.forced) == (
        "",
        "easy",
        None,
    )
    return Plan(rolling, options.forced, tuple(roller.among(["shaken"])) if steadying else ())


def resolve(plan: Plan, dealer: Dealer) -> Outcome:
    rolled = forced.roll_damage(plan.forced, dealer)
    roll = trick.roll_trick(plan.trick, dealer)
    passed = roll.outcome != "glitch"
    loss = plan.forced.loss(rolled.total, passed) if plan.forced and rolled else None
    return Outcome(roll, rolled, loss, Effects(shakes_off=plan.shakes_off if passed else ()))


def odds(plan: Plan, deck: Deck) -> Odds:
    outcomes = trick.outcome_weights(plan.trick)
    cases = branch(outcomes, lambda outcome: forced.cases(plan.forced, trick.happenings(outcome)))
    return Odds(trick.CHANCES, cases)
