"""From the events of the log to an account of each scene."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gmkit.fight.events import NO_ONE, SIDE_PREFIX, Event, EventKind
from gmkit.games.common.block import EXITS, Block, Side
from gmkit.games.common.conditions import NOTE
from gmkit.record import Record, replace

ATTACKS = (EventKind.HIT, EventKind.MISS)
CONTESTS = (*ATTACKS, EventKind.CHECK)
OPENS_A_SCENE = (
    *CONTESTS,
    EventKind.LOSES,
    EventKind.BLEEDS,
    EventKind.NOTE,
    EventKind.JOINS,
    EventKind.MISSING,
)
TOLD = (
    *OPENS_A_SCENE,
    *(
        EventKind.HEALS,
        EventKind.FALLS,
        EventKind.RISES,
        EventKind.GAINS,
        EventKind.SHEDS,
        EventKind.LEAVES,
        EventKind.BECOMES,
    ),
    *(EventKind.USES, EventKind.TELEGRAPHS, EventKind.RENAMED, EventKind.ENDS),
)
"""The events that an account is made from, and so those that the log keeps."""


class LoggedStep(Record):
    round: int
    date: str
    events: Sequence[Event]


class Account:
    """One scene as it finally stood."""

    def __init__(self, date: str) -> None:
        self.date, self.rounds = date, 1
        self.told: list[tuple[int, Event]] = []
        """Each event, with its round."""
        self.cast: dict[str, Block] = {}
        """Everyone as last seen, by id."""
        self._of_abilities: set[int] = set()
        """The places of the events that came of an ability."""

    def events(self, *kinds: EventKind) -> list[Event]:
        return [event for _, event in self.told if event.what in kinds]

    def fallen(self) -> list[str]:
        """Return the ids of those who are still out."""
        out: dict[str, None] = {}
        for event in self.events(EventKind.FALLS, EventKind.RISES, EventKind.JOINS):
            if event.what is EventKind.FALLS:
                out[event.who.id] = None
            else:
                out.pop(event.who.id, None)
        return list(out)

    def left(self) -> dict[str, str]:
        """Return how each left the fight, of those who fled or surrendered and did not return."""
        gone: dict[str, str] = {}
        for event in self.events(EventKind.GAINS, EventKind.SHEDS):
            if event.text in EXITS and event.what is EventKind.GAINS:
                gone[event.who.id] = event.text
            elif gone.get(event.who.id) == event.text:
                del gone[event.who.id]
        fallen = self.fallen()
        return {who: how for who, how in gone.items() if who not in fallen}

    def dealt(self) -> dict[str, int]:
        """Return the losses that each one's attacks and abilities caused."""
        dealt: Counter[str] = Counter()
        for place, (_, event) in enumerate(self.told):
            is_forced = event.what is EventKind.CHECK and place in self._of_abilities
            if event.what in ATTACKS or is_forced:
                dealt[event.by.id] += event.amount
        return dict(+dealt)

    def taken(self) -> dict[str, int]:
        """Return each one's losses, in the order that they came into the scene."""
        taken: Counter[str] = Counter()
        for _, event in self.told:
            if event.what is not EventKind.HEALS:
                taken[event.who.id] += event.amount
        return dict(+taken)

    def add(self, round_: int, event: Event, *, of_ability: bool) -> None:
        for block in (event.who, event.by):
            if not event.trial or block.id not in self.cast:
                self.cast[block.id] = block
        if event.what is EventKind.RENAMED:
            self._rename(event.by.id, event.who)
            return
        if of_ability:
            self._of_abilities.add(len(self.told))
        self.told.append((round_, event))

    def _rename(self, old_id: str, new: Block) -> None:
        """Tell what a character has done under its new name, back to where it came in."""
        self.cast[new.id] = new
        for place in reversed(range(len(self.told))):
            round_, event = self.told[place]
            if event.what is EventKind.LEAVES and event.who.id == old_id and not new.is_player:
                break  # That was another of the same name.
            if event.who is not NO_ONE and event.who.id == old_id:
                event = replace(event, who=new)
            if event.by is not NO_ONE and event.by.id == old_id:
                event = replace(event, by=new)
            self.told[place] = round_, event


def accounts(steps: Iterable[LoggedStep], *, for_players: bool = False) -> list[Account]:
    return [_account(scene, for_players=for_players) for scene in _scenes(steps)]


def _scenes(steps: Iterable[LoggedStep]) -> list[list[LoggedStep]]:
    """Group steps by scene. What is done between two scenes, such as resting, is in neither."""
    scenes: list[list[LoggedStep]] = []
    is_open = False
    for step in steps:
        kinds = {event.what for event in step.events}
        if not is_open and not kinds.isdisjoint(OPENS_A_SCENE):
            scenes.append([])
            is_open = True
        if is_open and EventKind.ENDS in kinds:
            scenes[-1].append(replace(step, events=()))
            is_open = False
        elif is_open:
            scenes[-1].append(step)
    return scenes


def _account(steps: Sequence[LoggedStep], *, for_players: bool) -> Account:
    # A scene that was set up beforehand is dated by its first blow.
    blows = (step for step in steps if any(event.what in ATTACKS for event in step.events))
    account = Account(next(blows, steps[0]).date)
    for step in steps:
        account.rounds = max(account.rounds, step.round)
        of_ability = any(event.what is EventKind.USES for event in step.events)
        for event in step.events:
            if told := _as_seen(event) if for_players else event:
                account.add(step.round, told, of_ability=of_ability)
    return account


def _as_seen(event: Event) -> Event | None:
    """Return as much of an event as the players saw when it happened, if they saw any."""
    is_note = event.what is EventKind.NOTE or event.text.startswith(NOTE)
    is_attitude = event.what is EventKind.BECOMES and not event.text.startswith(SIDE_PREFIX)
    if is_note or is_attitude or event.what is EventKind.USES or event.who.hidden:
        return None
    if event.what is EventKind.RENAMED:
        return None if event.by.hidden else event
    if event.what is EventKind.TELEGRAPHS:
        return replace(event, text="") if event.verdict else None
    if event.what is EventKind.CHECK or event.trial or event.by.hidden:
        if not event.amount:
            return None
        event = Event(EventKind.LOSES, event.who, amount=event.amount)
    return event if event.who.side is Side.PARTY else replace(event, amount=0)
