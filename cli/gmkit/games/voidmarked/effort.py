"""One side's number: a flip and its modifiers, a Minor NPC's fixed number, or a total announced."""

from typing import Literal, NamedTuple

from gmkit import limits
from gmkit.dice.cards import Card
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.terms import Term, Terms, total
from gmkit.games.voidmarked import rules, schema


class Modifiers(NamedTuple):
    """What the GM adds to one side."""

    mod: int = 0
    sources: Terms = ()
    announced: int | Card | None = None
    """A total, or the Red Joker."""


class Effort(NamedTuple):
    way: Literal["fixed", "flipped", "announced", "drama"] = "fixed"
    terms: Terms = ()
    sources: Terms = ()
    """Of Advantage and Disadvantage."""
    cards: int = 0
    best: bool = True
    card: Card | None = None
    """One that is announced, and not drawn."""

    @property
    def bonus(self) -> int:
        return total(self.terms)


NO_FLIP = Effort()
UNMODIFIED = Modifiers()


def effort(
    minor: bool, terms: Terms, sources: Terms, house: HouseRules, given: Modifiers = UNMODIFIED
) -> Effort:
    if isinstance(given.announced, Card):
        return Effort("announced", terms, card=given.announced)
    if given.announced is not None:
        return Effort("announced", (Term(given.announced),))
    terms, sources = (*terms, Term(given.mod, "mod")), (*sources, *given.sources)
    net = rules.net_advantage(total(sources), house.of(schema.ADVANTAGE_STACKS))
    if minor:
        steps = (Term(source.value * rules.ADVANTAGE_STEP, source.source) for source in sources)
        excess = Term((net - total(sources)) * rules.ADVANTAGE_STEP, "(Advantage does not stack)")
        return Effort("fixed", (*terms, *steps, excess), sources)
    cards = 1 + abs(net)
    limits.FLIP.check(cards, f"A flip of {cards} cards")
    return Effort("flipped", terms, sources, cards, best=net >= 0)
