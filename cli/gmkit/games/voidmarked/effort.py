"""One side's number: a flip and its modifiers, a Minor NPC's fixed number, or a total announced."""

from collections.abc import Sequence
from typing import NamedTuple

from gmkit import limits
from gmkit.games.flags import Flags
from gmkit.games.house_rules import HouseRules
from gmkit.games.voidmarked import fields, rules
from gmkit.report import Line, Row, Span, Term, added, summed, total


class Effort(NamedTuple):
    bonus: int
    working: str
    cards: int = 0
    best: bool = True
    why: str = ""
    """The sources of Advantage and Disadvantage behind a flip."""

    def row(self, label: str) -> Row:
        """Before any card is drawn."""
        if not self.cards:
            return Row(label, self.bonus, self.working)
        flip = (
            f"{'best' if self.best else 'worst'} of {self.cards} cards"
            if self.cards > 1
            else "flip"
        )
        return Row(label, f"{self.bonus:+}", self.line([flip]))

    def line(self, flip: Line) -> Line:
        return [*flip, self.working, *([Span(f"; {self.why}", "dim")] if self.why else [])]


def _net(sources: Sequence[Term], house: HouseRules) -> int:
    net = total(sources)
    return rules.net_advantage(net, house[fields.ADVANTAGE_STACKS]) if abs(net) > 1 else net


def fixed(terms: Sequence[Term], sources: Sequence[Term], house: HouseRules) -> Effort:
    steps = [Term(source.value * rules.ADVANTAGE_STEP, source.source) for source in sources]
    excess = (_net(sources, house) - total(sources)) * rules.ADVANTAGE_STEP
    terms = [*terms, *steps, Term(excess, "(Advantage does not stack)")]
    return Effort(total(terms), summed(terms))


def flipped(terms: Sequence[Term], sources: Sequence[Term], house: HouseRules) -> Effort:
    net = _net(sources, house)
    reasons = [
        f"{name}: {', '.join(found)}" if found != [name] else name
        for name, sign in (("Advantage", 1), ("Disadvantage", -1))
        if (found := [source.source for source in sources if source.value * sign > 0])
    ]
    return Effort(total(terms), added(terms), 1 + abs(net), net >= 0, "; ".join(reasons))


def from_flags(
    minor: bool,
    terms: Sequence[Term],
    sources: Sequence[Term],
    flags: Flags,
    house: HouseRules,
    side: str = "",
) -> Effort:
    """With what the flags add. `side` is `target_` for the other side's flags."""
    if minor:
        other = "--total" if side else "--target-total"
        flags.refuse(f"{side}total", f"a Minor NPC never flips. The other side's is {other}")
    elif (announced := flags.number(f"{side}total")) is not None:
        for name in ("mod", "adv", "dis"):
            flags.refuse(side + name, "an announced total already includes every modifier")
        return Effort(announced, "announced")
    terms = [*terms, Term(flags.amount(f"{side}mod"), "mod")]
    sources = list(sources)
    for name, flag, sign in (("Advantage", "adv", 1), ("Disadvantage", "dis", -1)):
        if count := flags.amount(side + flag):
            sources.append(Term(sign * count, name if count == 1 else f"{count} sources"))
    effort = (fixed if minor else flipped)(terms, sources, house)
    limits.FLIP.check(effort.cards, f"A flip of {effort.cards} cards")
    return effort
