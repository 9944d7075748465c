"""Reads the log's events back for the recap: those of the steps that stand, in any format."""

from collections.abc import Sequence

from gmkit import limits
from gmkit.errors import InputError
from gmkit.fight.events import NO_ONE, Event, What
from gmkit.fight.pairing import Pairing
from gmkit.fight.past import PastStep, contests_of
from gmkit.fight.recap import LoggedStep
from gmkit.fight.scene import Scene
from gmkit.games.common.block import Block, Keys, Kind, Side, stand_in
from gmkit.storage import log
from gmkit.storage.campaign import Campaign
from gmkit.storage.last_contest import read_draws, read_pairing, read_played_at
from gmkit.storage.log import Entry
from gmkit.storage.old_logs import SentenceReader, upgraded_deed
from gmkit.storage.tables import typed, typed_list
from gmkit.words import slug

_ENTRIES_SEARCHED = 1_000
_TRAVELLED = ("Undone: ", "Redone: ")
_PROVE_PRESENCE = (What.JOINS, What.RENAMED, What.LOSES, What.HEALS, What.GAINS, What.CHANGED)


def logged_steps(entries: Sequence[Entry], scene: Scene) -> list[LoggedStep]:
    standing = _standing(entries, scene)
    sentences, steps, present = SentenceReader(standing, scene), [], set[str]()
    for entry in standing:
        try:
            events = _read_events(entry.stored)
        except (ValueError, KeyError):
            # Format 1 has no events. Where they are damaged, its sentences may still serve too.
            events = sentences.events(entry)
        present |= {e.who.id for e in events if e.what in _PROVE_PRESENCE or e.amount}
        if "events" not in entry.stored:
            events = [event._replace(trial=_was_trial(event, present)) for event in events]
        steps.append(LoggedStep(entry.round, entry.time[:10], events))
    return steps


def past_contests(campaign: Campaign) -> list[list[Pairing]]:
    """Return the latest contests of the present scene, oldest first."""
    entries, _ = log.read(campaign, _ENTRIES_SEARCHED)
    steps: list[PastStep] = []
    contests = 0
    for entry in reversed(_standing(entries, campaign.scene)):
        try:
            events = _read_events(entry.stored)
            pairings = [read_pairing(e, {}) for e in typed_list(entry.stored, "pairings", dict)]
        except (ValueError, KeyError, InputError):
            break
        # Past a gap in the log, what has happened since is not known.
        if any(event.what in (What.ENDS, What.MISSING) for event in events):
            break
        contests += bool(pairings) and not any(event.again for event in events)
        if contests > limits.MENDABLE.most:
            break
        wounds = {block.id: block.wounds for event in events for block in (event.who, event.by)}
        steps.append(PastStep(events, pairings, wounds))
    return contests_of(reversed(steps))[-limits.MENDABLE.most :]


def _was_trial(event: Event, present: set[str]) -> bool:
    """Guess whether an old contest was a trial: an NPC in it had not been seen to join."""
    is_contest = event.what in (What.HIT, What.MISS, What.CHECK)
    return is_contest and any(not (b.is_player or b.id in present) for b in (event.who, event.by))


def _standing(entries: Sequence[Entry], scene: Scene) -> list[Entry]:
    """Drop the steps that were undone, and mark those that were made but never logged."""
    made: list[Entry] = []
    standing = step = 0

    def add(entry: Entry) -> None:
        nonlocal standing
        made[standing:] = [entry]
        standing += 1

    for entry in entries:
        if _is_undo_or_redo(entry):
            while standing and made[standing - 1].step > entry.step:
                standing -= 1
            while standing < len(made) and made[standing].step <= entry.step:
                standing += 1
        else:
            if entry.step not in (1, step + 1):
                add(_missing(entry.step - 1, entry.round, entry.time))
            add(entry)
        step = entry.step
    if entries and step != scene.history.step:
        add(_missing(scene.history.step, entries[-1].round, entries[-1].time))
    return made[:standing]


def _missing(step: int, round_: int, time: str) -> Entry:
    return Entry(step, round_, time, "", (), {"events": [{"what": What.MISSING.value}]})


def _is_undo_or_redo(entry: Entry) -> bool:
    if "events" in entry.stored:
        return bool(entry.stored["events"] == [{"what": What.UNDO_OR_REDO}])
    return "".join(entry.recap[:1]).startswith(_TRAVELLED) and not entry.stored.get("deeds")


def _read_events(stored: Keys) -> list[Event]:
    cast = {slug(typed(e, "name", str)): _read_block(e) for e in typed_list(stored, "cast", dict)}
    if "events" in stored:
        return [_read_event(table, cast) for table in typed_list(stored, "events", dict)]
    if "deeds" not in stored:
        raise KeyError("deeds")
    events = [_read_event(upgraded_deed(e), cast) for e in typed_list(stored, "deeds", dict)]
    # Format 2 noted that someone was hidden or revealed only in its cast.
    told = {block.id for event in events for block in (event.who, event.by)}
    return events + [Event(What.CHANGED, block) for who, block in cast.items() if who not in told]


def _read_block(table: Keys) -> Block:
    block = stand_in(table["name"], Kind(typed(table, "kind", str)))
    return block._replace(
        side=Side(typed(table, "side", str, block.side.value)),
        keys={"hidden": typed(table, "hidden", bool, False)},
        wounds=typed(table, "wounds", int, 0),
    )


def _read_event(table: Keys, cast: dict[str, Block]) -> Event:
    who, by = (cast[typed(table, role, str)] if role in table else NO_ONE for role in ("who", "by"))
    return Event(
        What(typed(table, "what", str)),
        who,
        by,
        typed(table, "amount", int, 0),
        typed(table, "text", str, ""),
        typed(table, "verdict", str, ""),
        read_played_at(table),
        typed(table, "again", bool, False),
        typed(table, "trial", bool, False),
        read_draws(table),
    )
