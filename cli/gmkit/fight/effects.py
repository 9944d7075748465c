"""The one place where effects are applied to a character."""

from collections.abc import Iterable

from gmkit.fight.events import SIDE_PREFIX, Event, EventKind
from gmkit.fight.health import health, wound
from gmkit.games import game_of
from gmkit.games.common.block import Block, Condition
from gmkit.games.common.contest import Effect, Healing, Inflict, Lift, Loss, StatChange
from gmkit.games.common.fields import HouseRules
from gmkit.record import replace


def apply(block: Block, effect: Effect, house: HouseRules, *, has_acted: bool = False) -> Block:
    """Return a character after one effect of a contest."""
    match effect:
        case Loss(amount):
            return wound(block, amount, house)
        case Healing(amount):
            return wound(block, -amount, house)
        case Inflict(condition):
            held = block.condition(condition.name)
            if held and held.rounds and not condition.end:
                return block  # The rounds that the GM gave it stand.
            return afflicted(block, [condition], has_acted=has_acted)
        case Lift(name):
            return block.without(name)
        case StatChange():
            after = replace(block, stats=effect.changed(block.stats))
            return game_of(block).reconcile(block, after)
    return block


def afflicted(block: Block, conditions: Iterable[Condition], *, has_acted: bool) -> Block:
    """Give a character conditions, with whatever its game has follow from them."""
    for condition in conditions:
        block = game_of(block).afflict(block, timed(condition, has_acted=has_acted))
    return block


def timed(condition: Condition, *, has_acted: bool) -> Condition:
    """Start counting a condition's rounds with its bearer's next turn."""
    if condition.end and condition.rounds and has_acted:
        return replace(condition, end=replace(condition.end, begun=True))
    return condition


def changes(before: Block, after: Block, house: HouseRules) -> list[Event]:
    """Return the events of one character's change."""
    events = []
    if after.side is not before.side:
        events.append(Event(EventKind.BECOMES, after, text=SIDE_PREFIX + after.side))
    attitude = game_of(after).attitude(after)
    if attitude != game_of(before).attitude(before):
        events.append(Event(EventKind.BECOMES, after, text=attitude))
    lost = after.wounds - before.wounds
    # With a new maximum, the same wounds mean something else.
    if lost and health(before, house).max_hp == health(after, house).max_hp:
        events.append(
            Event(EventKind.LOSES if lost > 0 else EventKind.HEALS, after, amount=abs(lost))
        )
    for held in after.conditions:
        if not before.has(held):
            events.append(Event(EventKind.GAINS, after, text=held.name))
    for held in before.conditions:
        if not after.has(held):
            events.append(Event(EventKind.SHEDS, after, text=held.name))
    return events
