"""The steps that led to the present scene, read from the log as far back as they are needed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain

from gmkit.errors import InputError, StorageError
from gmkit.fight.contests import Contest
from gmkit.fight.events import EventKind
from gmkit.fight.mending import PastStep
from gmkit.fight.pairing import Pairing, Stage
from gmkit.fight.recap import CONTESTS, OPENS_A_SCENE, LoggedStep
from gmkit.fight.scene import Scene
from gmkit.games.common.block import Kind
from gmkit.record import Record, replace
from gmkit.storage import log
from gmkit.storage.actions import is_contest, restored_action
from gmkit.storage.campaign import Campaign
from gmkit.storage.contests import restored_rules
from gmkit.storage.entries import Entry, Revision, StoredEvent, StoredStep
from gmkit.storage.layout import LOG
from gmkit.storage.log_file import Text
from gmkit.words import clean, slug

_GAP = "The log lacks a step, so nothing before that can be mended."


def ancestry(campaign: Campaign) -> Iterator[Entry]:
    """Yield the entry of the scene's step, then that of the step before, and so on.

    Steps that were undone, or made in another copy of the campaign, are no part of that line.
    """
    texts = log.newest_first(campaign)
    wanted, step = campaign.scene.history.id, campaign.scene.history.step
    while True:
        entry, passed = _find(texts, wanted)
        if entry is None:
            # The nearest earlier step must do. Before step 1, that is of a campaign begun anew.
            texts = iter(passed)
            made = (text.entry for text in texts if text.entry and text.entry.restores is None)
            entry = next((other for other in made if not step or other.step < step), None)
            if step and (entry or passed):
                yield _gap(step, entry)
        if entry is None:
            return
        yield entry
        wanted, step = entry.parent, entry.step - 1


def _find(texts: Iterator[Text], id: str) -> tuple[Entry | None, list[Text]]:
    """Return the next entry with this id, and all that were passed on the way to it."""
    passed: list[Text] = []
    for text in texts:
        if text.may_have_id(id) and text.entry:
            return text.entry, passed
        passed.append(text)
    return None, passed


def _gap(step: int, earlier: Entry | None) -> Entry:
    return Entry(
        step=step,
        round=earlier.round if earlier else 1,
        time=earlier.time if earlier else "",
        command="",
        id="",
        events=[StoredEvent(EventKind.MISSING)],
        out_of_reach=_GAP,
        recap=(),
    )


def logged_steps(campaign: Campaign, *, every_scene: bool) -> list[LoggedStep]:
    """Return the steps of the latest scene or of all, oldest first, as mends have left them."""
    revisions: dict[str, Revision] = {}
    steps, has_opened = [], False
    for entry in ancestry(campaign):
        for revision in entry.revisions:
            revisions.setdefault(revision.id, revision)
        if entry.revisions and not entry.events:
            continue
        told = entry.revised(revisions.get(entry.id))
        kinds = {event.what for event in told.events}
        if EventKind.ENDS in kinds and has_opened and not every_scene:
            break
        has_opened = has_opened or not kinds.isdisjoint(OPENS_A_SCENE)
        events = [event.event() for event in told.events]
        steps.append(LoggedStep(told.round, told.time[:10], events))
    return steps[::-1]


class PastContest(Record):
    step: PastStep
    contest: Contest
    ids: Mapping[str, str]
    """The present id of each of its characters. It is empty for one who has left."""

    def as_now(self) -> dict[int, Pairing]:
        """Return the pairings that were played, by place, with their characters' present ids."""
        return {
            place: replace(
                pairing, actor_id=self.ids[pairing.actor_id], other_id=self.ids[pairing.other_id]
            )
            for place, pairing in enumerate(self.contest.pairings)
            if pairing.stage is Stage.PLAYED
        }


class Past:
    """The present scene's steps, back to its start or as far as they can be done again."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._unread = self._within_reach()
        self._entries: list[Entry] = []
        """Those that have been read, newest first."""
        self._mended: dict[str, Revision] = {}
        self.out_of_reach = ""
        """Why the steps that were read stop short of the scene's start, if they do."""

    def contests(self) -> Iterator[PastContest]:
        """Yield the contests as they now stand, newest first."""
        renamed: dict[str, str] = {}
        for entry in self._newest_first():
            for stored in reversed(entry.replays):
                if any(map(is_contest, stored.actions)):
                    step = self._step(entry, stored)
                    (contest,) = (action for action in step.actions if isinstance(action, Contest))
                    yield PastContest(step, contest, self._present_ids(contest, renamed))
            _follow_back(renamed, entry.events)

    def change_since_contest(self) -> str:
        """Return the command of a step since the last contest, other than a turn or a note."""
        for entry in self._newest_first():
            if entry.revisions or any(event.what in CONTESTS for event in entry.events):
                break
            if not entry.command.startswith(("next", "scene next", "note")):
                return entry.command
        return ""

    def _present_ids(self, contest: Contest, renamed: Mapping[str, str]) -> dict[str, str]:
        ids = {}
        for pairing in contest.pairings:
            for who in (pairing.actor_id, pairing.other_id):
                now = renamed.get(who, who)
                ids[who] = now if now in self._campaign.scene.characters else ""
        return ids

    def since(self, step: PastStep) -> tuple[Scene, list[PastStep]]:
        """Return a scene from before this step, and every step from there to the present."""
        scene, steps, awaited = self._campaign.scene, list[PastStep](), {step.id}
        for entry in self._newest_first():
            assert entry.before
            with self._reading():
                scene = entry.before.rewound(scene)
            steps += [self._step(entry, stored) for stored in reversed(entry.replays)]
            # What a scene was before a mend is out of date, back to the step that was mended.
            awaited |= {revision.id for revision in entry.revisions if revision.actions}
            awaited -= {_id_of(entry, stored) for stored in entry.replays}
            if not awaited:
                return scene, steps[::-1]
        raise InputError(self.out_of_reach or _GAP)

    def _newest_first(self) -> Iterator[Entry]:
        return chain(list(self._entries), self._unread)

    def _within_reach(self) -> Iterator[Entry]:
        for entry in ancestry(self._campaign):
            if any(event.what is EventKind.ENDS for event in entry.events):
                return
            if entry.before:
                self._entries.append(entry)
                for revision in entry.revisions:
                    if revision.actions:
                        self._mended.setdefault(revision.id, revision)
                yield entry
            if entry.step == 1 and not any(event.what in CONTESTS for event in entry.events):
                return
            if entry.out_of_reach:
                self.out_of_reach = entry.out_of_reach
                return

    def _step(self, entry: Entry, stored: StoredStep) -> PastStep:
        id = _id_of(entry, stored)
        tables = self._mended[id].actions if id in self._mended else stored.actions
        with self._reading():
            actions = [restored_action(table) for table in tables]
            return PastStep(id, entry.command, restored_rules(stored.rules), actions)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, InputError) as error:
            raise StorageError(
                f"{clean(self._campaign.own(LOG))} is damaged, so that contest cannot be shown "
                f"or mended: {str(error).rstrip('.')}."
            ) from None


def _id_of(entry: Entry, stored: StoredStep) -> str:
    return entry.id if stored.told_by is None else stored.told_by


def _follow_back(renamed: dict[str, str], events: Sequence[StoredEvent]) -> None:
    for event in reversed(events):
        if event.what is EventKind.RENAMED and event.who and event.by:
            new_id = slug(event.who.name)
            renamed[slug(event.by.name)] = renamed.get(new_id, new_id)
        elif event.what is EventKind.LEAVES and event.who and event.who.kind is Kind.NPC:
            renamed[slug(event.who.name)] = ""
