"""The games' published stat lines, which an editor may have wrapped or run together."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from gmkit.errors import InputError
from gmkit.games.common.importers import Importer, LineError
from gmkit.readers.notes.columns import IMPORTERS
from gmkit.readers.notes.drafts import Draft, Place
from gmkit.readers.notes.markup import shown_text
from gmkit.readers.parsed import Fault
from gmkit.record import Record
from gmkit.words import plain

_WITH_LINES = [importer for importer in IMPORTERS.values() if importer.line_sign]
_SIGNS = [re.compile(importer.line_sign) for importer in _WITH_LINES]
_BOLD_NAME = r"^(\*\*|__)([^*:()]{1,200}?)\.?\1 (?=[*_]?(?:\d|Threat))"
"""A bold name with no colon after it."""
_SENTENCE_END = r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\b(?:Mrs|Sgt|Cpl|Col|Gen))(?<!Capt)[.!?] |; |\n"
_LONGEST = 5_000
_TOO_LONG = f"A stat line has at most {_LONGEST:,} letters."


class SourceLine(Record):
    number: int
    text: str


def has_sign(text: str) -> bool:
    """Tell quickly whether the text could hold a stat line."""
    return any(sign.search(text) for sign in _SIGNS)


def read_stat_lines(
    lines: Sequence[SourceLine], source: str, *, in_list: bool
) -> Iterator[tuple[Sequence[SourceLine], Draft | Fault]]:
    """Yield each character or fault, with the lines that it stands on."""
    if not has_sign(" ".join(line.text for line in lines)):
        return
    runs: list[list[SourceLine]] = []
    for line in lines:
        if runs and _continues(runs[-1], line.text, in_list):
            runs[-1].append(line)
        else:
            runs.append([line])
    for run in runs:
        try:
            for draft in _read(" ".join(line.text for line in run), Place(source, run[0].number)):
                yield run, draft
        except InputError as error:
            yield run, Fault(run[0].number, error)


def _shown(typed: str) -> str:
    text = plain(shown_text(re.sub(_BOLD_NAME, r"\2: ", typed[:_LONGEST])))
    return re.sub(r" ?\n\s*", "\n", re.sub(r"[^\S\n]+", " ", text)).strip()


def _continues(run: Sequence[SourceLine], line: str, in_list: bool) -> bool:
    """Tell whether a long line was wrapped just before this one."""
    before = run[-1].text
    left_open = before.rfind("(") > before.rfind(")")
    left_open |= before.rstrip().endswith((",", " or", " with"))
    if (left_open or in_list) and ":" not in line:
        return True
    start = _shown(" ".join(earlier.text for earlier in run[:10]))
    rest = _shown(line)
    for importer in _WITH_LINES:
        head = re.search(importer.line_head, f"{start} {rest}")
        if not head or head.start() > len(start):
            continue
        if head.end() > len(start) + 1:
            return True
        is_another = re.search(importer.line_head, rest)
        return not is_another and bool(re.search(importer.line_wrap, f"{_shown(before)}\n{rest}"))
    return False


def _read(typed: str, place: Place) -> Iterator[Draft]:
    if len(typed) > _LONGEST and any(re.search(one.line_head, typed) for one in _WITH_LINES):
        raise place.fault(InputError(_TOO_LONG))
    if not has_sign(typed[:_LONGEST]):
        return
    line = _shown(typed)
    for importer in _WITH_LINES:
        drafts = []
        try:
            for text in _split_characters(line, importer):
                warnings: list[str] = []
                if table := importer.read_line(text.replace("\n", " "), warnings.append):
                    drafts.append(Draft(place, table, warnings=warnings))
        except LineError as error:
            raise place.fault(error, max(typed.find(error.piece), 0) + 1) from None
        except InputError as error:
            raise place.fault(error) from None
        if drafts and len(typed) > _LONGEST:
            raise place.fault(InputError(_TOO_LONG))
        yield from drafts
        if drafts:
            return


def _split_characters(line: str, importer: Importer[Any]) -> Iterator[str]:
    """Split a line that holds several characters at the end of the sentence before each name."""
    heads = list(re.finditer(importer.line_head, line))
    start = 0
    for index, (earlier, head) in enumerate(pairwise(heads), 1):
        if index + 1 < len(heads):
            stats = re.split(_SENTENCE_END, line[head.start() : heads[index + 1].start()])[0]
        else:
            stats = line[head.start() :].replace("\n", " ")
        if not importer.read_line(f"Someone{stats}", lambda warning: None):
            continue
        ends = list(re.compile(_SENTENCE_END).finditer(line, earlier.end(), head.start()))
        if not ends:
            raise LineError(head[0].strip(": "), "Give each character a line of its own.")
        yield line[start : ends[-1].end()].strip("; \n")
        start = ends[-1].end()
    yield line[start:]
