"""What became of turns, in words."""

from collections.abc import Iterable, Sequence

from gmkit.fight.events import Bled, Ended, Event, RoundBegan, Turned
from gmkit.fight.wounds import health
from gmkit.games.common.block import Block, unnumbered
from gmkit.games.common.fields import HouseRules
from gmkit.render.characters import health_text
from gmkit.report import Caution
from gmkit.words import listing

_TURNED = {
    "began": "The turn goes to {}.",
    "again": "{} had acted already: this is another turn.",
    "put off": "{} will act later in this round.",
    "out of turn": "{} is acting out of turn, so the turn stays where it is.",
    "spent": "The Defend spends the Action of {}.",
    "none left": "{} had no Action left to Defend with.",
}


def names(blocks: Iterable[Block]) -> str:
    """`Mara and Dock Thug 1-3`."""
    return listing(copies_together(block.name for block in blocks), "and", most=12)


def copies_together(whole_names: Iterable[str]) -> list[str]:
    families: dict[str, list[int | None]] = {}
    for name in whole_names:
        stem, number = unnumbered(name)
        families.setdefault(stem, []).append(number)
    shown = []
    for stem, numbers in families.items():
        if numbers == [None]:
            shown.append(stem)
        else:
            shown.append(f"{stem} {_runs([number or 1 for number in numbers])}")
    return shown


def _runs(numbers: Sequence[int]) -> str:
    """`1-3,5`."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def turn_note(event: Event, house: HouseRules) -> str:
    """Empty for an event that is not about turns."""
    if isinstance(event, Ended):
        return f"{event.bearer.name}: {event.condition.name} ends."
    if isinstance(event, RoundBegan):
        return f"Round {event.number} begins."
    if isinstance(event, Bled):
        left = health(event.bearer, house)
        now = "" if left.hp is None else f", {health_text(left)}"
        return f"{event.bearer.name} is {event.condition}: loses {event.loss}{now}."
    if isinstance(event, Turned):
        note = _TURNED[event.what].format(names(event.blocks))
        return Caution(note) if event.what in ("again", "out of turn", "none left") else note
    return ""


def turn_notes(events: Iterable[Event], house: HouseRules) -> list[str]:
    return [note for event in events if (note := turn_note(event, house))]
