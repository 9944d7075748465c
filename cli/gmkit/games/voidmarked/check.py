"""A check against a TN: passive for a Minor NPC, flipped for anyone else."""

from gmkit.chance.cards import Deck
from gmkit.chance.dealing import Dealer
from gmkit.chance.weights import regroup
from gmkit.games.common.block import Block
from gmkit.games.common.contest import Case, Needs, Odds
from gmkit.games.common.house_rules import HouseRules
from gmkit.games.common.terms import Term
from gmkit.games.voidmarked import character, fields, rules
from gmkit.games.voidmarked.effort import Effort, Modifiers, effort
from gmkit.games.voidmarked.flipping import Flip, Values, card_values
from gmkit.record import Record


class Options(Record):
    name: str
    stat: Term
    """The whole stat that the check uses."""
    tn: int
    modifiers: Modifiers = Modifiers()
    drama: bool = False


class Plan(Record):
    options: Options
    effort: Effort
    minor: bool
    drama_allowed: bool
    values: Values

    @property
    def needs(self) -> Needs:
        return Needs(self.effort.cards)

    def passes(self, total: int) -> bool:
        return total >= self.options.tn


class Outcome(Record):
    flip: Flip
    passed: bool
    loss: int | None = None


def plan(block: Block, against: Block, options: Options, house: HouseRules) -> Plan:
    minor = character.read(block).minor
    share = house.of(fields.CHECK_STAT)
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
    return Outcome(flip, plan.passes(flip.total))


def odds(plan: Plan, deck: Deck) -> Odds:
    def case(total: int) -> Case:
        return Case(("success",) if plan.passes(total) else ())

    return Odds(("success",), regroup(plan.values.totals(deck, plan.effort), case))
