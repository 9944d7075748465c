"""Mends a contest by going back to the scene before it, and doing every step since again."""

from collections.abc import Container, Mapping, Sequence
from typing import TypeVar

from gmkit.dice.chance import Chance
from gmkit.errors import InputError
from gmkit.fight.contests import Contest
from gmkit.fight.events import Event, EventKind
from gmkit.fight.scene import Scene
from gmkit.fight.step import Action, Shelved, Slot, Step
from gmkit.games.common.block import Block
from gmkit.games.common.fields import HouseRules
from gmkit.record import Record, replace
from gmkit.words import quote

T = TypeVar("T")
_OF_A_DEFEND = (EventKind.SPENDS_ACTION, EventKind.NO_ACTION_LEFT)


class PastStep(Record):
    id: str
    command: str
    house: HouseRules
    actions: Sequence[Action]

    def with_contest(self, contest: Contest) -> "PastStep":
        actions = [contest if isinstance(action, Contest) else action for action in self.actions]
        return replace(self, actions=actions)


class Replayed(Record):
    """A past step, done again."""

    past: PastStep
    round: int
    events: Sequence[Event]
    refusal: str = ""
    """Why it could not be done, in which case it changed nothing."""

    def losses(self) -> dict[int, int]:
        """Return what each pairing really took, by its place."""
        return {event.result.place: event.amount for event in self.events if event.result}

    def tells_the_same(self, other: "Replayed") -> bool:
        told = [event.gist() for event in self.events]
        return self.round == other.round and told == [event.gist() for event in other.events]


class Mend(Record):
    scene: Scene
    mended: Replayed
    unmended: Replayed
    """The same step as it was."""
    revised: Sequence[Replayed]
    """The other steps that now go another way."""
    shelved: Shelved
    overtaken: Sequence[Event]
    """The results that stand, though they would not have come about."""

    def further_losses(self) -> dict[int, int]:
        """Return how much more each pairing of the mended contest now takes, by its place."""
        before, after = self.unmended.losses(), self.mended.losses()
        return {place: after.get(place, 0) - before.get(place, 0) for place in {*before, *after}}

    def events_of(self, places: Container[int]) -> list[Event]:
        """Return the results of these pairings of the mended contest, and the Actions spent."""
        events, is_wanted = [], False
        for event in self.mended.events:
            if event.result:
                is_wanted = event.result.place in places
            if is_wanted and (event.result or event.what in _OF_A_DEFEND):
                events.append(event)
        return events


class _Replay:
    def __init__(self, scene: Scene) -> None:
        # The hands stay as they now are, and so does the deck but for what the mend draws.
        self.scene = replace(scene, hands={})
        self.shelved: dict[Slot, Block | None] = {}

    def perform(self, past: PastStep, chance: Chance | None = None) -> Replayed:
        step = Step(self.scene, past.house, chance)
        step.shelved = dict(self.shelved)
        step.perform(past.actions)
        round_ = max(self.scene.round, step.scene.round)
        self.scene, self.shelved = step.scene, step.shelved
        return Replayed(replace(past, actions=step.actions), round_, step.events)

    def attempt(self, past: PastStep) -> Replayed:
        """Do a step, or nothing if its line would have been refused."""
        try:
            return self.perform(past)
        except InputError as error:
            return Replayed(past, self.scene.round, (), refusal=str(error))


def mend(
    present: Scene, start: Scene, steps: Sequence[PastStep], mended: PastStep, chance: Chance
) -> Mend:
    """Work out the scene that these steps would have made of `start`, with one of them mended."""
    was, now = _Replay(start), _Replay(start)
    corrected, original, revised, overtaken = None, None, [], []
    for past in steps:
        before = was.attempt(past)
        if past.id == mended.id:
            after = now.perform(mended, chance)
            corrected, original = after, before
        else:
            after = now.attempt(past)
            if not after.tells_the_same(before) or after.refusal != before.refusal:
                revised.append(after)
        if now.scene.characters.keys() != was.scene.characters.keys():
            raise InputError(
                f"That cannot be mended, since {quote(past.command)} would then have left others "
                "in the scene. Go back past it with 'gmkit undo', and mend it there."
            )
        known = _overtaken(before)
        overtaken += [event for place, event in _overtaken(after).items() if place not in known]
    assert corrected and original
    shelved = {slot: block for slot, block in now.shelved.items() if was.shelved.get(slot) != block}
    scene = _merged(present, was.scene, now.scene)
    return Mend(scene, corrected, original, revised, shelved, overtaken)


def _overtaken(replayed: Replayed) -> Mapping[int, Event]:
    return {
        event.result.place: event
        for event in replayed.events
        if event.result and event.result.is_overtaken
    }


def _merged(present: Scene, was: Scene, now: Scene) -> Scene:
    """Bring into the present scene whatever the mend has changed."""
    if not present.characters.keys() == was.characters.keys() == now.characters.keys():
        raise _out_of_reach("who is in the scene")
    characters = {}
    for who, block in present.characters.items():
        unmended = was.characters[who]
        if now.characters[who] == unmended:
            characters[who] = block
        elif _state(block) == _state(unmended):
            characters[who] = now.characters[who]
        else:
            raise _out_of_reach(block.name)
    return replace(
        present,
        characters=characters,
        round=_changed(present.round, was.round, now.round, "the round"),
        turns=_changed(present.turns, was.turns, now.turns, "the turn"),
        deck=now.deck,
    )


def _state(block: Block) -> tuple[object, ...]:
    return block.written(), block.wounds, {held.name for held in block.conditions}


def _changed(present: T, was: T, now: T, subject: str) -> T:
    if now == was:
        return present
    if present != was:
        raise _out_of_reach(subject)
    return now


def _out_of_reach(subject: str) -> InputError:
    return InputError(
        f"That contest cannot be mended: the log does not tell all that has changed {subject} "
        "since. Go back with 'gmkit undo', or set it right with 'gmkit health'."
    )
