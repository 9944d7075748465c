"""What became of turns, in words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from gmkit.fight.events import Event, What
from gmkit.fight.wounds import health
from gmkit.games import SCHEMAS
from gmkit.games.common.fields import HouseRules
from gmkit.render.characters import health_text, names
from gmkit.report import Caution

_TURN_NOTES = {
    What.TURN_BEGINS: "The turn goes to {}.",
    What.TURN_PUT_OFF: "{} will act later in this round.",
    What.SPENDS_ACTION: "The Defend spends the Action of {}.",
}
_TURN_CAUTIONS = {
    What.TURN_AGAIN: "{} had acted already: this is another turn.",
    What.OUT_OF_TURN: "{} is acting out of turn, so the turn stays where it is.",
    What.NO_ACTION_LEFT: "{} had no Action left to Defend with.",
}


def turn_notes(events: Iterable[Event], house: HouseRules, but: What | None = None) -> list[str]:
    """Word the events that are about turns, except those of one kind."""
    runs = groupby(events, lambda event: event.what)
    return [note for what, run in runs if what is not but for note in _notes(what, [*run], house)]


def _notes(what: What, events: Sequence[Event], house: HouseRules) -> Iterator[str]:
    if what in _TURN_NOTES:
        yield _TURN_NOTES[what].format(names(event.who for event in events))
    elif what in _TURN_CAUTIONS:
        yield Caution(_TURN_CAUTIONS[what].format(names(event.who for event in events)))
    elif what is What.ROUND_BEGINS:
        yield from (f"Round {event.amount} begins." for event in events)
    elif what is What.EXPIRES:
        yield from (f"{event.who.name}: {event.text} ends." for event in events)
    elif what is What.BLEEDS:
        for event in events:
            left, loss = health(event.who, house), SCHEMAS[event.who.system].rule(event.text).bleeds
            now = "" if left.hp is None else f", {health_text(left)}"
            yield f"{event.who.name} is {event.text}: loses {loss}{now}."
