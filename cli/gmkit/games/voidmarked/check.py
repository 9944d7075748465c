"""A check against a TN: passive for a Minor NPC, flipped for anyone else."""

from typing import NamedTuple

from gmkit.dice.cards import Deck
from gmkit.dice.chance import Dealer
from gmkit.dice.rolling import Rolled
from gmkit.dice.weights import branch, regroup
from gmkit.games.common import forced
from gmkit.games.common.block import Block
from gmkit.games.common.contest import Case, Effects, Needs, Odds, Situation
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.forced import Forced
from gmkit.games.common.terms import Term
from gmkit.games.voidmarked import character, rules, schema
from gmkit.games.voidmarked.effort import Effort, Modifiers, effort
from gmkit.games.voidmarked.flipping import Flip, Values, card_values


class Options(NamedTuple):
    name: str
    stat: Term
    """The whole stat that the check uses."""
    tn: int
    modifiers: Modifiers = Modifiers()
    drama: bool = False
    forced: Forced | None = None


class Plan(NamedTuple):
    options: Options
    effort: Effort
    minor: bool
    drama_allowed: bool
    values: Values

    @property
    def needs(self) -> Needs:
        return forced.with_damage(Needs(self.effort.cards), self.options.forced)

    def passes(self, total: int) -> bool:
        return total >= self.options.tn


class Outcome(NamedTuple):
    flip: Flip
    passed: bool
    rolled: Rolled | None = None
    loss: int | None = None
    effects: Effects = Effects()


def plan(
    block: Block, against: Block, options: Options, house: HouseRules, situation: Situation
) -> Plan:
    minor = character.read(block).minor
    share = house.of(schema.CHECK_STAT)
    modifier = Term(rules.modifier(options.stat.value, share), options.stat.source)
    terms = (Term(rules.AVERAGE_FLIP, "passive"), modifier) if minor else (modifier,)
    trying = effort(minor, terms, character.check_sources(block), house, options.modifiers)
    drama_allowed = minor and rules.drama_allowed(trying.bonus, options.tn)
    if options.drama and drama_allowed:
        # The card takes the place of the 7.
        trying = trying._replace(way="drama", terms=trying.terms[1:], cards=1)
    return Plan(options, trying, minor, drama_allowed, card_values(house))


def resolve(plan: Plan, dealer: Dealer) -> Outcome:
    dealer.skip(cards=plan.options.drama and not plan.drama_allowed)
    flip = plan.values.flip(plan.effort, dealer.flip("check", plan.effort.cards))
    passed, damage = plan.passes(flip.total), plan.options.forced
    rolled = forced.roll_damage(damage, dealer)
    return Outcome(
        flip, passed, rolled, damage.loss(rolled.total, passed) if damage and rolled else None
    )


def odds(plan: Plan, deck: Deck) -> Odds:
    def cases(passed: bool) -> dict[Case, int]:
        return forced.cases(plan.options.forced, ("success",) if passed else ())

    passes = regroup(plan.values.totals(deck, plan.effort), plan.passes)
    return Odds(("success",), branch(passes, cases))
