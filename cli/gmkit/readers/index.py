"""Remembers what each file of a folder holds, so that only those that changed are parsed."""

import os
import re
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from functools import cached_property, partial
from typing import Any, Protocol

from gmkit.errors import FieldError, InputError, Warn
from gmkit.games.common.importers import Equipment
from gmkit.language.game_choice import UsualGames
from gmkit.language.keys import has_json_stat
from gmkit.readers.decoding import decode_note
from gmkit.readers.files import read_input
from gmkit.readers.packing import pack_block, pack_stock, unpack_block, unpack_stock
from gmkit.readers.parsed import (
    Parsed,
    ParsedBlock,
    ParsedFile,
    Pending,
    Surroundings,
    Use,
    is_reference,
    use_of,
)
from gmkit.readers.summaries import (
    Answer,
    Listed,
    Outcome,
    Stamp,
    Summary,
    dump_summaries,
    load_summaries,
    stamp_of,
)
from gmkit.record import asdict, replace
from gmkit.words import slug

SETTLING_SECONDS = 2.5
"""The coarsest disks give one time to all the edits of two seconds."""
_SENTENCE = r"[^#\d]*[.!?]"

Progress = Callable[[], AbstractContextManager[Callable[[float, str], None]]]


class Store(Protocol):
    """Where the index is between commands. Neither of these may fail."""

    def load(self) -> bytes: ...

    def save(self, data: bytes) -> None: ...


class Index:
    def __init__(
        self,
        paths: Mapping[str, str],
        usual: UsualGames,
        warn: Warn,
        store: Store | None,
        progress: Progress,
    ) -> None:
        """`paths` has every file of the folder, by the name that messages give it."""
        self._paths, self._usual, self._warn = paths, usual, warn
        self._store, self._progress = store, progress
        self._parsed: dict[str, ParsedFile] = {}
        self._has_changed = False

    @cached_property
    def _summaries(self) -> dict[str, Summary]:
        stored = load_summaries(self._store.load()) if self._store else {}
        self._has_changed = not stored.keys() <= self._paths.keys()
        return {source: stored[source] for source in stored if source in self._paths}

    def summaries(self, sources: Sequence[str]) -> dict[str, Summary]:
        """Return what these files hold now."""
        current = {}
        settled_before = time.time_ns() - int(SETTLING_SECONDS * 10**9)
        try:
            with self._progress() as show:
                for done, source in enumerate(sources):
                    show(done / len(sources), "Reading the bestiary")
                    if summary := self._current(source, settled_before):
                        current[source] = summary
        finally:
            # After Ctrl-C, the next command goes on from here.
            self.save()
        return current

    def save(self) -> None:
        if self._store and self._has_changed:
            self._store.save(dump_summaries(self._summaries))
        self._has_changed = False

    def _current(self, source: str, settled_before: int) -> Summary | None:
        stamp = _settled_stamp(self._paths[source], settled_before)
        summary = self._summaries.get(source)
        if summary and summary.usual is not None and summary.usual != self._usual():
            summary = None
        if summary and stamp and summary.stamp == stamp:
            return summary
        try:
            data = read_input(self._paths[source])
        except InputError as error:
            self._warn(f"Skipped a file. {error}")
            return None
        if summary is None or summary.digest != self._digest(data):
            summary = self._summaries[source] = self._summarise(source, data)
            self._has_changed = True
        if summary.stamp != stamp:
            summary.stamp, self._has_changed = stamp, True
        return summary

    def _digest(self, data: bytes) -> bytes:
        return _digest(data) if self._store else b""

    def _summarise(self, source: str, data: bytes) -> Summary:
        summary = Summary(self._digest(data))
        try:
            contents = self._parse(source, data, summary)
        except InputError as error:
            contents, summary.error = ParsedFile(), str(error)
        for parsed in contents.blocks:
            listed = Listed(parsed.name, slug(parsed.name), isinstance(parsed, Pending))
            listed.stands_in = use_of(parsed) is Use.STANDS_IN
            if isinstance(parsed, ParsedBlock):
                listed.outcome = self._outcome(parsed, [])
            summary.characters.append(listed)
        if contents.stock:
            from gmkit.readers.armory import stock_by_name

            summary.stock_names = sorted(stock_by_name(contents.stock))
            summary.packed_stock = pack_stock(contents.stock)
        summary.faults = [str(fault.error) for fault in contents.faults if not fault.in_encounter]
        summary.passed_over = list(contents.passed_over)
        if summary.error or summary.faults or summary.passed_over:
            summary.words = _words(source, data)
        return summary

    def _parse(self, source: str, data: bytes, summary: Summary) -> ParsedFile:
        from gmkit.readers.layouts import read_source

        def usual() -> list[str]:
            # Should the settings be unreadable, this summary will fit no later command.
            summary.usual = [""]
            summary.usual = self._usual()
            return summary.usual

        contents = ParsedFile()
        # Plugins and other programs keep JSON too, and much of it has a name.
        if not source.lower().endswith(".json") or has_json_stat(data):
            contents = read_source(data, source, usual)
        # An encounter adds no one to the bestiary.
        own = [parsed for parsed in contents.blocks if not is_reference(parsed)]
        self._parsed[source] = replace(contents, blocks=own)
        return self._parsed[source]

    def _contents(self, source: str) -> ParsedFile:
        """Parse a file for the sake of something that its summary lacks."""
        if source not in self._parsed:
            summary, data = self._summaries[source], read_input(self._paths[source])
            if summary.digest != self._digest(data):
                raise InputError(f"{source} changed while it was being read. Try again.")
            self._parse(source, data, summary)
        return self._parsed[source]

    def stock(self, source: str) -> Sequence[Equipment]:
        packed = self._summaries[source].packed_stock
        return unpack_stock(packed) if packed else self._contents(source).stock

    def character(self, source: str, position: int) -> Parsed:
        listed = self._summaries[source].characters[position]
        if listed.is_pending:
            return Pending(listed.name, position, partial(self._finish, source, position))
        if listed.outcome and source not in self._parsed:
            return _recalled(listed.outcome)
        return self._contents(source).blocks[position]

    def _finish(self, source: str, position: int, surroundings: Surroundings) -> ParsedBlock:
        """Finish a block as before, unless what it extends or wears has changed."""
        listed, questions = self._summaries[source].characters[position], _Questions(surroundings)
        if listed.outcome and questions.are_answered_as(listed.outcome.answers):
            return _recalled(listed.outcome)
        pending = self._contents(source).blocks[position]
        assert isinstance(pending, Pending)
        outcome = None
        try:
            parsed = pending.finish(questions.surroundings())
            outcome = self._outcome(parsed, questions.answers())
        except InputError as error:
            # A FieldError is for the block that extends this one to put in its place.
            if not isinstance(error, FieldError):
                outcome = Outcome(questions.answers(), fault=str(error))
            raise
        finally:
            if outcome != listed.outcome:
                listed.outcome, self._has_changed = outcome, True
        return parsed

    def _outcome(self, parsed: ParsedBlock, answers: list[Answer]) -> Outcome | None:
        packed = self._store and pack_block(parsed.block)
        return Outcome(answers, parsed.block.system, packed, parsed.warnings) if packed else None


class _Questions:
    """Puts each of a block's questions to its surroundings once, and keeps the reply."""

    def __init__(self, surroundings: Surroundings) -> None:
        self._lookups = asdict(surroundings)
        self._replies: dict[tuple[str, str], object] = {}

    def surroundings(self) -> Surroundings:
        return Surroundings(**{topic: partial(self._ask, topic) for topic in self._lookups})

    def answers(self) -> list[Answer]:
        return [(topic, name, self._answer(topic, name)) for topic, name in self._replies]

    def are_answered_as(self, answers: Sequence[Answer]) -> bool:
        return all(self._answer(topic, name) == answer for topic, name, answer in answers)

    def _answer(self, topic: str, name: str) -> bytes:
        return _digest(ascii(self._reply(topic, name)).encode())

    def _ask(self, topic: str, name: str) -> Any:
        reply = self._reply(topic, name)
        if isinstance(reply, InputError):
            raise reply
        return reply

    def _reply(self, topic: str, name: str) -> object:
        if (topic, name) not in self._replies:
            try:
                self._replies[topic, name] = self._lookups[topic](name)
            except InputError as error:
                self._replies[topic, name] = error
        return self._replies[topic, name]


def _recalled(outcome: Outcome) -> ParsedBlock:
    if outcome.fault:
        raise InputError(outcome.fault)
    return ParsedBlock(unpack_block(outcome.system, outcome.packed), outcome.warnings)


def _settled_stamp(path: str, settled_before: int) -> Stamp | None:
    with suppress(OSError):  # Reading the file will say what is wrong.
        status = os.stat(path)
        if max(status.st_mtime_ns, status.st_ctime_ns) < settled_before:
            return stamp_of(status)
    return None


def _digest(data: bytes) -> bytes:
    from hashlib import blake2b

    return blake2b(data, digest_size=16).digest()


def _words(source: str, data: bytes) -> str:
    """Return the words of a file and of its name, spelt as in an id, each between dashes.

    Plain sentences are left out, as they mention characters who are written elsewhere.
    """
    try:
        text = decode_note(data, source, lambda warning: None)
    except InputError:
        text = data.decode("ascii", "ignore")
    lines = [line for line in text.splitlines() if not re.fullmatch(_SENTENCE, line.strip())]
    pieces = dict.fromkeys([os.path.basename(source), *" ".join(lines).split()])
    return f"-{'-'.join(dict.fromkeys(slug(' '.join(pieces)).split('-')))}-"
