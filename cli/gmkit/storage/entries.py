"""What the log holds of a step: its events for the recap, and what it takes to mend it."""

from collections.abc import Iterable, Sequence

from gmkit.fight.events import NO_ONE, Event, EventKind
from gmkit.fight.recap import TOLD
from gmkit.fight.scene import Scene, Turns
from gmkit.games.common.block import Block, Kind, Side, stand_in, usual_side
from gmkit.games.common.written import Keys
from gmkit.record import Record, replace
from gmkit.storage.characters import restored, stored


class Person(Record):
    """A character as an event found it."""

    name: str
    kind: Kind = Kind.NPC
    side: Side | None = None
    hidden: bool = False

    @classmethod
    def of(cls, block: Block) -> "Person | None":
        if block is NO_ONE:
            return None
        side = None if block.side is usual_side(block.kind) else block.side
        return cls(block.name, block.kind, side, block.hidden)

    def block(self) -> Block:
        block = stand_in(self.name, self.kind)
        return replace(block, side=self.side or block.side, hidden=self.hidden)


class StoredEvent(Record):
    what: EventKind
    who: Person | None = None
    by: Person | None = None
    amount: int = 0
    text: str = ""
    verdict: str = ""
    trial: bool = False

    def event(self) -> Event:
        who = self.who.block() if self.who else NO_ONE
        by = self.by.block() if self.by else NO_ONE
        return Event(self.what, who, by, self.amount, self.text, self.verdict, self.trial)


def stored_events(events: Iterable[Event]) -> list[StoredEvent]:
    return [
        StoredEvent(
            what=event.what,
            who=Person.of(event.who),
            by=Person.of(event.by),
            amount=event.amount,
            text=event.text,
            verdict=event.verdict,
            trial=event.trial,
        )
        for event in events
        if event.what in TOLD
    ]


class Roster(Record):
    ids: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    order: tuple[str, ...] = ()

    @classmethod
    def of(cls, scene: Scene) -> "Roster":
        return cls(tuple(scene.characters), scene.labels, scene.absent, scene.order)


class Before(Record):
    """What a step changed, as it was. The cards are no part of it, since a mend leaves them."""

    round: int = 1
    turns: Turns | None = None
    roster: Roster | None = None
    characters: list[Keys] = []

    @classmethod
    def between(cls, before: Scene, after: Scene) -> "Before":
        changed = []
        for who, block in before.characters.items():
            if block != after.characters.get(who):
                changed.append(stored(block))
        roster = Roster.of(before)
        is_same_roster = roster == Roster.of(after)
        return cls(before.round, before.turns, None if is_same_roster else roster, changed)

    def rewound(self, after: Scene) -> Scene:
        """Return the scene as it was before the step."""
        roster = self.roster or Roster.of(after)
        blocks = after.put(map(restored, self.characters)).characters
        if not blocks.keys() >= set(roster.ids):
            raise ValueError("someone who was in the scene is not in the log")
        return replace(
            after,
            round=self.round,
            turns=self.turns,
            characters={who: blocks[who] for who in roster.ids},
            labels=roster.labels,
            absent=roster.absent,
            order=roster.order,
        )


class StoredStep(Record):
    """Actions that can be done again."""

    actions: list[Keys] = []
    rules: Keys = {}
    told_by: str | None = None
    """The id of the entry that has their events, if that is not the one that holds them.

    It is empty if no entry has.
    """


class Revision(Record):
    """What a mend made of an earlier step."""

    id: str
    round: int
    events: list[StoredEvent] = []
    actions: list[Keys] = []
    """Only the step that was mended has new ones."""


class Entry(Record, kw_only=True):
    step: int
    round: int
    time: str
    command: str
    id: str
    parent: str = ""
    """The id of the step before. An undo or redo is no one's parent."""
    restores: str | None = None
    """For an undo or redo, the id of the step that it goes to."""
    events: list[StoredEvent] = []
    before: Before | None = None
    replays: list[StoredStep] = []
    """They lead from `before` to the scene that it left. A mend has revisions in their place."""
    revisions: list[Revision] = []
    out_of_reach: str = ""
    """Why no earlier step can be mended, if none can."""
    recap: Sequence[str]
    """It comes last, so that an entry which has it is whole."""

    @property
    def scene_id(self) -> str:
        return self.id if self.restores is None else self.restores

    def revised(self, revision: Revision | None) -> "Entry":
        return replace(self, round=revision.round, events=revision.events) if revision else self
