"""One side's number as a row, which sheets, flips and contests all show."""

from collections.abc import Sequence

from gmkit.dice.cards import Card
from gmkit.games.common.display import added, summed
from gmkit.games.common.terms import total
from gmkit.games.voidmarked import rules, schema
from gmkit.games.voidmarked.effort import Effort
from gmkit.report import Line, Part, Row, Span, cards_line


def effort_row(label: str, effort: Effort) -> Row:
    """Before any card is drawn."""
    if effort.card:
        return Row(label, f"{effort.bonus:+}", _working(effort, [Span(effort.card, "card")]))
    if not effort.cards:
        working = "announced" if effort.way == "announced" else summed(effort.terms)
        return Row(label, effort.bonus, working)
    keeps = "best" if effort.best else "worst"
    flip = f"{keeps} of {effort.cards} cards" if effort.cards > 1 else "flip"
    return Row(label, f"{effort.bonus:+}", _working(effort, [flip]))


def flip_row(
    label: str, effort: Effort, cards: Sequence[Card], kept: Card | None, made: int
) -> Row:
    if kept is None:
        return effort_row(label, effort)
    spares = list(cards or [kept])
    spares.remove(kept)
    shown: list[Part] = [Span(kept, "card")]
    if spares:
        shown += [" (", *cards_line(spares), ")"]
    return Row(label, made, _working(effort, shown))


def stacking_ruling(*efforts: Effort) -> list[str]:
    stacked = any(abs(total(effort.sources)) > 1 for effort in efforts)
    return [schema.ADVANTAGE_STACKS.key] if stacked else []


def _working(effort: Effort, flip: list[Part]) -> Line:
    reasons = []
    for name, sign in (("Advantage", 1), ("Disadvantage", -1)):
        if found := [source.source for source in effort.sources if source.value * sign > 0]:
            reasons.append(name if found == [name] else f"{name}: {', '.join(found)}")
    if effort.way == "drama":
        reasons = [f"Drama Rule: in place of the {rules.AVERAGE_FLIP}"]
    why = [Span(f"; {'; '.join(reasons)}", "dim")] if reasons else []
    return [*flip, added(effort.terms), *why]
