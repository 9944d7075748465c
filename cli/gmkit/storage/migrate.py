"""Turns a campaign in format 1, 2 or 3 into one in format 4. No other module knows those formats.

Their scenes held the last contest, with receipts for what it had done. Format 3 logged events,
format 2 "deeds", and format 1 only sentences. None of them logged actions or gave its steps ids.
"""

import os
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise

import msgspec

from gmkit import limits
from gmkit.errors import InputError
from gmkit.fight.contests import Contest
from gmkit.fight.edits import ChangeHealth, Named, SetHealth, SetKeys
from gmkit.fight.events import EventKind
from gmkit.fight.health import health
from gmkit.fight.pairing import Pairing, Planned, plan
from gmkit.fight.recap import CONTESTS, TOLD
from gmkit.fight.scene import Scene
from gmkit.fight.step import Action, Shelf, Slot, act
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block, Kind, Side
from gmkit.games.common.conditions import read_conditions
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.written import Keys
from gmkit.record import Record, replace
from gmkit.storage import disk, layout
from gmkit.storage.actions import stored_action
from gmkit.storage.characters import restored
from gmkit.storage.contests import StoredPairing, restored_pairing
from gmkit.storage.entries import Before, Entry, Person, Revision, StoredEvent, StoredStep
from gmkit.storage.log_file import HEADER, Text, dump_entry, split
from gmkit.storage.scene_file import FORMAT, UnreadableError, dump_scene, parse_scene, read_scene
from gmkit.storage.shelf_files import left_path, left_text
from gmkit.words import slug

OLDER_LOG = "What came earlier is in the log of an older gmkit, and cannot be mended."
_DAMAGED = (ValueError, KeyError, TypeError, AttributeError, InputError)
"""What reading an old table may raise, since it is checked only as it is used."""


def scene(data: bytes) -> Scene:
    """Read a scene alone, which is all that a lookup needs. It lacks the id of its parent."""
    return _Snapshot.of(data).scene


def campaign(folder: str) -> dict[str, bytes]:
    """Return the new files of `.gmkit/`, in the order to write them.

    A kill may leave some written and the scene not. They are then taken as they are.
    """
    present = _Snapshot.of(disk.read(os.path.join(folder, layout.SCENE)) or b"")
    snapshots = _history(folder, present.scene) | {present.scene.history.step: present}
    log = _Log(disk.read(os.path.join(folder, layout.LOG)) or b"", present.scene)
    files: dict[str, bytes] = {}
    if not log.is_migrated:
        for snapshot in snapshots.values():
            log.add_contests(snapshot, with_earlier=snapshot is present)
        files |= _left_files(snapshots, log, present.scene.history.step)
        files[layout.LOG] = log.dump()
    ignored = disk.read(os.path.join(folder, layout.GIT_IGNORE)) or b""
    if ignored.startswith(b"# Written by gmkit") and ignored.endswith(b"!log.toml\n"):
        files[layout.GIT_IGNORE] = layout.SHARED_WITH_GIT
    for step in sorted(snapshots, key=lambda step: snapshots[step] is present):
        name = layout.SCENE if snapshots[step] is present else f"{layout.HISTORY}/{step}.toml"
        files[name] = dump_scene(_linked(snapshots[step].scene, snapshots, log, present.scene))
    return files


# Scenes


class _Snapshot(Record):
    scene: Scene
    version: int
    last: Sequence[Keys]

    @classmethod
    def of(cls, data: bytes) -> "_Snapshot":
        table = parse_scene(data)
        version, last = table.get("format", 0), table.pop("last", [])
        if version not in range(1, FORMAT):
            return cls(read_scene(table), FORMAT, ())
        turns = table.get("turns")
        if isinstance(turns, dict) and "points" not in turns:
            # Before format 3, only attacks were counted.
            with suppress(*_DAMAGED):
                turns["points"] = [who for who, _ in turns["attacks"]]
        scene = read_scene(table | {"format": FORMAT})
        history = scene.history
        id = _step_id(history.step, history.command, history.recap)
        return cls(replace(scene, history=replace(history, id=id)), version, last)


def _step_id(step: int, command: str, recap: str) -> str:
    """Make an id from what both a scene and the log say of its step."""
    first_line = re.sub(r" \(and [\d,]+ more\)$", "", recap)
    return f"{step}-{zlib.crc32(f'{command} {first_line}'.encode()):08x}" if step else ""


def _history(folder: str, present: Scene) -> dict[int, _Snapshot]:
    """Return the scenes that undo and redo can reach. A damaged one is left as it is."""
    snapshots = {}
    for name in disk.list_folder(os.path.join(folder, layout.HISTORY)):
        step = name.removesuffix(".toml")
        if step.isdecimal() and present.history.oldest <= int(step) <= present.history.newest:
            with suppress(UnreadableError):
                data = disk.read(os.path.join(folder, layout.HISTORY, name))
                snapshots[int(step)] = _Snapshot.of(data or b"")
    return snapshots


def _linked(scene: Scene, snapshots: Mapping[int, _Snapshot], log: "_Log", present: Scene) -> Scene:
    """Give a scene its parent, and in format 1 the handles that are in use."""
    history = scene.history
    parent = log.parents.get(history.id)
    if parent is None and history.step - 1 in snapshots:
        parent = snapshots[history.step - 1].scene.history.id
    in_use = {who: present.handles[who] for who in scene.characters if who in present.handles}
    history = replace(history, parent=history.parent or parent or "")
    return replace(scene, history=history, handles=scene.handles or in_use)


def _left_files(snapshots: Mapping[int, _Snapshot], log: "_Log", until: int) -> dict[str, bytes]:
    """Remember whoever left within the steps that can be undone."""
    leaving: dict[str, dict[Slot, Block]] = {}
    for step in sorted(snapshots):
        if step > until or step - 1 not in snapshots:
            continue
        before, after = snapshots[step - 1].scene, snapshots[step].scene
        is_its_parent = log.parents.get(after.history.id, before.history.id) == before.history.id
        if is_its_parent and not after.history.command.startswith("npc set"):
            for who, block in before.characters.items():
                if who not in after.characters:
                    slot = Slot.of(Shelf.LEFT, block)
                    slots = leaving.setdefault(left_path(slot), {})
                    slots.pop(slot, None)  # The latest to leave comes last.
                    slots[slot] = block
    return {path: left_text(None, slots).encode() for path, slots in leaving.items()}


# The log


class _OldEvent(msgspec.Struct):
    """An event of format 3. One that came `again` was a correction, to be folded into the first."""

    what: str
    who: Person | None = None
    by: Person | None = None
    amount: int = 0
    text: str = ""
    verdict: str = ""
    played_at: tuple[int, int] | None = None
    again: bool = False
    trial: bool = False

    @property
    def ids(self) -> tuple[str, str]:
        return _id_of(self.who), _id_of(self.by)


def _id_of(person: Person | None) -> str:
    return slug(person.name) if person else ""


def _stored(events: Sequence[_OldEvent]) -> list[StoredEvent]:
    return [
        StoredEvent(
            EventKind(old.what), old.who, old.by, old.amount, old.text, old.verdict, old.trial
        )
        for old in events
        if old.what in TOLD
    ]


class _Heading(Record, forbid_unknown_fields=False):
    step: int
    round: int
    time: str
    command: str
    recap: list[str]


class _OldEntry:
    def __init__(self, table: Keys) -> None:
        self.table = table
        heading = msgspec.convert(table, _Heading)
        id = _step_id(heading.step, heading.command, "".join(heading.recap[:1]))
        self.entry = Entry(**msgspec.structs.asdict(heading), id=id, out_of_reach=OLDER_LOG)
        self.events: list[_OldEvent] = []
        """As the corrections so far have left them."""
        self.is_correction = False

    @property
    def is_undo_or_redo(self) -> bool:
        if "events" in self.table:
            return bool(self.table["events"] == [{"what": "undo_or_redo"}])
        is_worded_so = "".join(self.entry.recap[:1]).startswith(("Undone: ", "Redone: "))
        return is_worded_so and self.entry.command.startswith(("undo", "redo"))

    def has(self, *kinds: EventKind) -> bool:
        return any(event.what in kinds for event in self.events)


class _Log:
    def __init__(self, data: bytes, present: Scene) -> None:
        texts = split(data)
        migrated = [text.entry for text in texts if text.entry]
        self.is_migrated = bool(migrated)
        self.parents = {entry.id: entry.parent for entry in migrated if entry.parent}
        self._all = [] if migrated else [_read_entry(text) for text in texts]
        self._line: list[_OldEntry] = []
        """The steps that led to the present scene, and then those that can be redone."""
        if not migrated:
            self._find_line(present)
            _tell(self._line, present)

    def _find_line(self, present: Scene) -> None:
        line, standing = self._line, 0
        for old in self._all:
            if isinstance(old, Text):
                continue
            if old.is_undo_or_redo:
                while standing and line[standing - 1].entry.step > old.entry.step:
                    standing -= 1
                while standing < len(line) and line[standing].entry.step <= old.entry.step:
                    standing += 1
                old.entry = replace(old.entry, id=f"to-{old.entry.id}", restores="")
            else:
                line[standing:] = [old]
                standing += 1
        if present.history.step and all(old.entry.id != present.history.id for old in line):
            line[standing:] = [_unlogged(present, line[-1].entry.time if line else "")]
            self._all.append(line[-1])
        for earlier, later in pairwise(line):
            if earlier.entry.step == later.entry.step - 1:
                later.entry = replace(later.entry, parent=earlier.entry.id)
                self.parents[later.entry.id] = earlier.entry.id

    def add_contests(self, snapshot: _Snapshot, *, with_earlier: bool) -> None:
        """Let a scene's last contest be mended, from the entry of that scene's step."""
        ids = [old.entry.id for old in self._line]
        if snapshot.scene.history.id not in ids or not snapshot.last:
            return
        line = self._line[: len(ids) - ids[::-1].index(snapshot.scene.history.id)]
        # A contest that cannot be read is no reason to refuse the rest of the campaign.
        with suppress(*_DAMAGED):
            contests = [_last_contest(snapshot, line)]
            if with_earlier and snapshot.version == 3:
                with suppress(*_DAMAGED):
                    contests[:0] = _earlier_contests(line, contests[0].told_by)
            before, replays = _replays(snapshot.scene, contests)
            line[-1].entry = replace(line[-1].entry, before=before, replays=replays)

    def dump(self) -> bytes:
        return b"".join(
            "\n".join(["", HEADER, *old.lines, ""]).encode()
            if isinstance(old, Text)
            else dump_entry(old.entry)
            for old in self._all
        )


def _read_entry(text: Text) -> _OldEntry | Text:
    """Return an entry, or its lines as they are if they cannot be read."""
    try:
        return _OldEntry(text.table)
    except ValueError:
        return text


def _unlogged(present: Scene, time: str) -> _OldEntry:
    """Stand in for the step that a kill kept out of the log."""
    history = present.history
    heading = {"step": history.step, "round": present.round, "time": time}
    told = {"command": history.command, "recap": [history.recap], "events": [{"what": "missing"}]}
    old = _OldEntry(heading | told)
    old.entry = replace(old.entry, id=history.id)
    return old


def _tell(line: Sequence[_OldEntry], present: Scene) -> None:
    """Give each entry its events, and turn its corrections into revisions of earlier ones."""
    sentences, seen, opening = _SentenceReader(line, present), set[str](), 0
    for place, old in enumerate(line):
        try:
            events = _read_events(old.table)
        except _DAMAGED:
            events = sentences.events(old.entry.recap)
        if "events" not in old.table:
            _mark_trials(events, seen)
        revised: dict[str, _OldEntry] = {}
        for event in events:
            old.is_correction |= event.again
            if event.again and (earlier := _fold(event, line[opening:place])):
                revised[earlier.entry.id] = earlier
            else:
                old.events.append(event)
        revisions = [Revision(id, of.entry.round, _stored(of.events)) for id, of in revised.items()]
        old.entry = replace(old.entry, events=_stored(old.events), revisions=revisions)
        if old.has(EventKind.ENDS):
            opening = place


def _read_events(table: Keys) -> list[_OldEvent]:
    cast = {}
    for member in table.get("cast", ()):
        side = Side(member["side"]) if "side" in member else None
        person = Person(member["name"], Kind(member["kind"]), side, member.get("hidden", False))
        cast[slug(person.name)] = person
    events = []
    for event in table["events"] if "events" in table else map(_from_deed, table["deeds"]):
        fields = {name: value for name, value in event.items() if name not in ("who", "by")}
        old = msgspec.convert(fields, _OldEvent)
        old.who, old.by = (cast[event[role]] if role in event else None for role in ("who", "by"))
        events.append(old)
    return events


def _from_deed(deed: Keys) -> Keys:
    event = deed | {"amount": deed.get("lost", 0)}
    if deed["what"] in (EventKind.HIT, EventKind.MISS):
        return event | {"verdict": deed.get("text", deed["what"]), "text": ""}
    if deed["what"] == EventKind.LOSES and "text" in deed:
        return event | {"what": EventKind.BLEEDS.value}
    return event


def _mark_trials(events: Sequence[_OldEvent], seen: set[str]) -> None:
    """Take a contest for a trial if an NPC in it has not been seen in the scene."""
    for event in events:
        if event.amount or event.what in (
            EventKind.JOINS,
            EventKind.RENAMED,
            EventKind.HEALS,
            EventKind.GAINS,
        ):
            seen.add(_id_of(event.who))
    for event in events:
        npcs = [person for person in (event.who, event.by) if person and person.kind is Kind.NPC]
        event.trial = event.what in CONTESTS and any(_id_of(npc) not in seen for npc in npcs)


_CANCELS = {"rises": EventKind.FALLS, "sheds": EventKind.GAINS, "gains": EventKind.SHEDS}


def _fold(correction: _OldEvent, entries: Sequence[_OldEntry]) -> _OldEntry | None:
    """Fold a correction into the event that it corrects, and return that event's entry."""
    ids = correction.ids
    for old in reversed(entries):
        for event in reversed(old.events):
            if event.what == EventKind.RENAMED:
                who, by = (event.ids[1] if id == event.ids[0] else id for id in ids)
                ids = who, by
            elif _is_of_same_pairing(event, correction, ids) and _correct(old, event, correction):
                return old
    return None


def _is_of_same_pairing(event: _OldEvent, correction: _OldEvent, ids: tuple[str, str]) -> bool:
    if event.played_at and correction.played_at and correction.played_at[0]:
        is_about_the_same = correction.what in CONTESTS or event.ids[0] == ids[0]
        return event.played_at == correction.played_at and is_about_the_same
    # Before format 3, a pairing was known only by its two characters.
    return event.ids == ids


def _correct(old: _OldEntry, event: _OldEvent, correction: _OldEvent) -> bool:
    if event.what == _CANCELS.get(correction.what) and event.text == correction.text:
        old.events.remove(event)
    elif event.what == correction.what == EventKind.BECOMES:
        # The verdict of such an event was the side or attitude that was given up.
        event.text = correction.text
        if event.text == event.verdict:
            old.events.remove(event)
    elif {event.what, correction.what} <= {*CONTESTS} or event.what == correction.what == "heals":
        event.what, event.text, event.verdict = correction.what, correction.text, correction.verdict
        event.amount = (
            0 if event.what == EventKind.MISS else max(event.amount + correction.amount, 0)
        )
    else:
        return False
    return True


# Format 1's sentences

_HEALTH = r"(?P<hp>-?\d+)/(?P<most>\d+)(?P<level>.*)"
_CONTEST = (
    r"(?P<again>Again, )?(?P<title>.+): (?P<verdict>[A-Z]{2}[^,;]*)(?:, [^;]*)?"
    rf"(?:; (?P<loss>\d+) lost, {_HEALTH})?"
)
_TITLES = (
    r"(?P<by>.+?) attacks (?P<who>.+?)(?: with .*| \(.*|, an Area Attack)?",
    r"(?P<who>.+?)'s Save against (?P<by>.+?)(?:'s .*)?",
)
_CHANGE = rf"(?P<who>.+): (?P<what>loses|heals|gains) (?P<amount>.+?)(?:, {_HEALTH})?"
_OUT = ("down", "defeated", "fallen")
_LONGEST = 2_000


class _SentenceReader:
    """Takes the entries in order, and follows health to learn what was lost."""

    def __init__(self, line: Sequence[_OldEntry], present: Scene) -> None:
        self._line, self._present = line, present
        self._hp: dict[str, int] = {}
        self._out: set[str] = set()
        self._losses: dict[tuple[str, str], int] = {}

    def events(self, sentences: Sequence[str]) -> list[_OldEvent]:
        return [event for sentence in sentences for event in self._read(sentence[:_LONGEST])]

    def _person(self, name: str) -> Person:
        """Go by the present scene, since the sentences do not say who is a player."""
        block = self._present.characters.get(slug(name))
        return (Person.of(block) if block else None) or Person(name)

    @cached_property
    def _known_ids(self) -> set[str]:
        """Those in the scene, and those whom some sentence names on their own."""
        ids = set(self._present.characters)
        for old in self._line:
            for sentence in (sentence[:_LONGEST] for sentence in old.entry.recap):
                if change := re.fullmatch(_CHANGE, sentence):
                    ids.add(slug(change["who"]))
                elif (contest := re.fullmatch(_CONTEST, sentence)) and (sides := _sides(contest)):
                    ids |= {slug(sides["who"]), slug(sides["by"])}
        return ids

    def _names(self, text: str) -> list[str]:
        """Split `A, B and C`, though a name may hold a comma or an `and` of its own."""
        if " and " not in text:
            return [text] if text else []
        first, *rest = re.split(r"(, | and )", text)
        names = [first]
        for joiner, piece in zip(rest[::2], rest[1::2], strict=True):
            is_title = joiner == ", " and piece.startswith("the ") and names[-1][:1].isupper()
            if is_title or slug(names[-1] + joiner + piece) in self._known_ids:
                names[-1] += joiner + piece
            elif not re.fullmatch(r"[\d,]+ more", piece):
                names.append(piece)
        return names

    def _read(self, sentence: str) -> Iterator[_OldEvent]:
        verb, _, names = sentence.partition(": ")
        if verb == "Scene over":
            self._hp, self._out = {}, set()
            yield _OldEvent(EventKind.ENDS)
        elif verb in ("Joined", "Left"):
            what = EventKind.JOINS if verb == "Joined" else EventKind.LEAVES
            yield from (_OldEvent(what, self._person(name)) for name in self._names(names))
        elif change := re.fullmatch(_CHANGE, sentence):
            yield from self._change(change)
        elif contest := re.fullmatch(_CONTEST, sentence):
            yield from self._contest(contest)

    def _change(self, change: re.Match[str]) -> Iterator[_OldEvent]:
        who, what, amount = self._person(change["who"]), change["what"], change["amount"]
        if what == EventKind.GAINS:
            yield _OldEvent(what, who, text=amount)
        elif amount.isdecimal() and change["hp"]:
            lost = (
                self._really(who, int(amount), change) if what == EventKind.LOSES else int(amount)
            )
            yield _OldEvent(what, who, amount=lost)
        yield from self._falls(who, change)

    def _contest(self, contest: re.Match[str]) -> Iterator[_OldEvent]:
        again, sides = bool(contest["again"]), _sides(contest)
        if sides is None:
            text = f"{contest['title']}: {contest['verdict'].lower()}"
            yield _OldEvent(EventKind.CHECK, text=text, again=again)
            return
        who, by = self._person(sides["who"]), self._person(sides["by"])
        hit, pair = re.search(r"HIT|CRITICAL", contest["verdict"]), (_id_of(who), _id_of(by))
        earlier = self._losses.get(pair, 0) if again else 0
        lost = self._really(who, int(contest["loss"]) - earlier, contest) if contest["hp"] else 0
        self._losses[pair] = earlier + lost
        yield _OldEvent(EventKind.HIT if hit else EventKind.MISS, who, by, lost, again=again)
        yield from self._falls(who, contest, again=again)

    def _really(self, who: Person, loss: int, told: re.Match[str]) -> int:
        """Return what was really lost. The log has the whole blow, which may be more."""
        had = self._hp.get(_id_of(who), int(told["most"]))
        return min(loss, max(had - int(told["hp"]), 0)) if told["hp"] == "0" else loss

    def _falls(
        self, who: Person, told: re.Match[str], *, again: bool = False
    ) -> Iterator[_OldEvent]:
        if told["hp"]:
            self._hp[_id_of(who)] = int(told["hp"])
            is_out = told["level"].strip() in _OUT
            if is_out != (_id_of(who) in self._out):
                self._out ^= {_id_of(who)}
                yield _OldEvent(EventKind.FALLS if is_out else EventKind.RISES, who, again=again)


def _sides(contest: re.Match[str]) -> re.Match[str] | None:
    return next(filter(None, (re.fullmatch(title, contest["title"]) for title in _TITLES)), None)


# Contests and their receipts


class _OldPairing(Record):
    pairing: Pairing
    receipts: Sequence[Keys]


class _OldContest(Record):
    told_by: str
    """The id of the entry that first played it."""
    pairings: Sequence[_OldPairing]


def _last_contest(snapshot: _Snapshot, line: Sequence[_OldEntry]) -> _OldContest:
    tables = [table if snapshot.version == 3 else _as_in_format_3(table) for table in snapshot.last]
    played = (old for old in reversed(line) if old.has(*CONTESTS) and not old.is_correction)
    told_by = next((old.entry.id for old in played), "")
    return _OldContest(told_by, [_pairing(table, snapshot.scene) for table in tables])


def _earlier_contests(line: Sequence[_OldEntry], last_id: str) -> list[_OldContest]:
    """Return the scene's contests before the last, from the pairings that format 3 logged."""
    played: dict[int, dict[int, Keys]] = {}
    ids: dict[int, str] = {}
    for old in _of_latest_contests(line):
        ids[old.entry.step] = old.entry.id
        for table in old.table.get("pairings", ()):
            step, place = table["played_at"]
            if step < max(played, default=0):
                # Mending an earlier contest left those between with characters out of date.
                played.clear()
            elif step in ids:
                played.setdefault(step, {})[place] = table
        _follow([table for tables in played.values() for table in tables.values()], old)
    contests = [
        _OldContest(ids[step], [_pairing(table, Scene()) for table in tables.values()])
        for step, tables in played.items()
    ]
    is_whole = contests and contests[-1].told_by == last_id
    return contests[:-1] if is_whole else []


def _of_latest_contests(line: Sequence[_OldEntry]) -> Sequence[_OldEntry]:
    """Return the entries of format 3 in the present scene, as far back as `last` would look."""
    entries, contests = list[_OldEntry](), 0
    for old in reversed(line):
        if "events" not in old.table or old.has(EventKind.ENDS, EventKind.MISSING):
            break
        entries.append(old)
        contests += "pairings" in old.table and not old.is_correction
        if contests == limits.MENDABLE.most or not old.entry.parent:
            break
    return entries[::-1]


def _follow(pairings: Sequence[Keys], old: _OldEntry) -> None:
    """Bring the pairings' ids and receipts up to date with a later step."""
    ids = {event.ids[1]: event.ids[0] for event in old.events if event.what == EventKind.RENAMED}
    ids |= {event.ids[0]: "" for event in old.events if event.what == EventKind.LEAVES}
    wounds = {slug(member["name"]): member.get("wounds", 0) for member in old.table.get("cast", ())}
    # The wounds that are left belong to the latest blows.
    for table in reversed(pairings):
        for role in ("actor_id", "other_id"):
            table[role] = ids.get(table.get(role, ""), table.get(role, ""))
        for receipt in table.get("applied", ()):
            who = table[f"{receipt['on']}_id"]
            if receipt["effect"] == "loss" and who in wounds:
                still_there = min(receipt.get("wounds", 0), wounds[who])
                receipt["healed"] = (
                    receipt.get("healed", 0) + receipt.get("wounds", 0) - still_there
                )
                receipt["wounds"] = still_there
                wounds[who] -= still_there


def _as_in_format_3(old: Keys) -> Keys:
    on = "actor" if old["command"] == "check" else "other"
    table = old | {"actor_id": old.get("by", ""), f"{on}_id": old.get("target", "")}
    # Format 1 kept the name that `save --against` was given, which `actor` makes needless.
    flags = {name: value for name, value in old.get("flags", {}).items() if name != "against"}
    receipts = []
    if "applied" in old:
        receipts.append(old["applied"] | {"effect": "loss"})
        receipts.append({"effect": "inflict", "gained": old["applied"].get("inflicted", [])})
    if old.get("spent_action"):
        receipts.append({"effect": "spendaction"})
    applied = [receipt | {"on": on} for receipt in receipts]
    return table | {"flags": flags, "is_applied": "applied" in old, "applied": applied}


def _pairing(old: Keys, scene: Scene) -> _OldPairing:
    # One who had not changed since was stored as an id.
    sides = [old[side] for side in ("actor", "other", "lead") if side in old]
    cast = [scene.characters[side] if isinstance(side, str) else restored(side) for side in sides]
    table = {name: old[name] for name in StoredPairing.__struct_fields__ if name in old}
    table |= {"actor": 0, "other": 1, "lead": 2 if "lead" in old else None}
    place = old.get("turn", 0)
    table |= {"place": place, "targets": old.get("targets", place + 1)}
    stored = msgspec.convert(table | {"applying": old.get("is_applied", False)}, StoredPairing)
    return _OldPairing(_with_cards_divided(restored_pairing(stored, cast)), old.get("applied", ()))


def _with_cards_divided(pairing: Pairing) -> Pairing:
    """Before format 3, the cards of both sides of a Voidmarked duel were one draw."""
    cards, planned = pairing.draws.cards.get("duel"), plan(pairing)
    if not cards or not isinstance(planned, Planned):
        return pairing
    ours = planned.plan.attack.cards  # type: ignore[attr-defined]
    divided = {"attack": cards[:ours], "defence": cards[ours:]}
    return replace(pairing, draws=replace(pairing.draws, cards=divided))


def _replays(present: Scene, contests: Sequence[_OldContest]) -> tuple[Before, list[StoredStep]]:
    """Work back to a scene before these contests, and find actions that lead on to the present."""
    scene = present
    for contest in reversed(contests):
        for old in reversed(contest.pairings):
            scene = _taken_back(scene, old)
    before, replays = Before.between(scene, present), []
    house = contests[-1].pairings[0].pairing.house

    def add(actions: Sequence[Action], told_by: str = "") -> None:
        nonlocal scene
        scene = act(scene, house, *actions).scene
        replays.append(StoredStep(list(map(stored_action, actions)), dict(house.changed), told_by))

    for contest in contests:
        pairings = [old.pairing for old in contest.pairings]
        targets = {pairing.target_id: pairing.target for pairing in reversed(pairings)}
        add(_to_same_wounds(scene, targets, house))
        add([Contest(pairings, is_detached=True)], contest.told_by or "untold")
        add(list(_healing_since(contest, scene)))
    add(_to_same_wounds(scene, present.characters, house))
    add(list(_to_same_keys(scene, present)))
    return before, [replay for replay in replays if replay.actions]


def _taken_back(scene: Scene, old: _OldPairing) -> Scene:
    pairing = old.pairing
    for receipt in reversed(old.receipts):
        who = pairing.actor_id if receipt["on"] == "actor" else pairing.other_id
        if who not in scene.characters:
            continue
        scene = scene.put([_without_receipt(scene.characters[who], receipt)])
        if receipt["effect"] == "spendaction" and scene.turns:
            acted = tuple(other for other in scene.turns.acted if other != who)
            scene = replace(scene, turns=replace(scene.turns, acted=acted))
    if target := scene.characters.get(pairing.target_id):
        scene = scene.put([replace(target, wounds=pairing.target.wounds)])
    return scene


def _without_receipt(block: Block, receipt: Keys) -> Block:
    schema, keys = SCHEMAS[block.system], dict(block.written())
    if receipt["effect"] == "setkey":
        keys[receipt["key"]] = receipt.get("replaced", "")
    elif receipt["effect"] == "setitem":
        others = [item for item in keys.get(receipt["key"], ()) if item != receipt["item"]]
        keys[receipt["key"]] = [*others, receipt["item"]] if receipt.get("replaced") else others
    if keys.get(receipt.get("key", "")) in ("", []):
        del keys[receipt["key"]]
    ended = read_conditions(receipt.get("ended", ()), schema.conditions)
    return schema.with_keys(block, keys).without(*receipt.get("gained", ())).under(*ended)


def _healing_since(contest: _OldContest, scene: Scene) -> Iterator[Action]:
    for old in contest.pairings:
        healed = sum(receipt.get("healed", 0) for receipt in old.receipts)
        if healed and old.pairing.target_id in scene.characters:
            yield ChangeHealth(old.pairing.target_id, healed)


def _to_same_wounds(scene: Scene, blocks: Mapping[str, Block], house: HouseRules) -> list[Action]:
    actions: list[Action] = []
    for who, block in blocks.items():
        lost = block.wounds - scene.characters[who].wounds if who in scene.characters else 0
        if lost > 0 and health(block, house).hp == 0:
            # The blow may have been larger than what was left.
            actions.append(SetHealth(who, 0))
        elif lost:
            actions.append(ChangeHealth(who, -lost))
    return actions


def _to_same_keys(scene: Scene, present: Scene) -> Iterator[Action]:
    for who, block in scene.characters.items():
        wanted = present.characters[who]
        # A condition that it has already may be one that a contest gave, and that a mend takes.
        wanted = wanted.under(*(held for held in block.conditions if wanted.has(held)))
        edit = SetKeys.between(block, wanted, Named())
        if edit.keys or edit.unset or edit.conditions or edit.ended:
            yield edit
