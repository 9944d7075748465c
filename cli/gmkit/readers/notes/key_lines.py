"""Finds the keys and values on a line: `**Wits:** Hard`, `Threat:: +6` or `Str 5, Dex 2`."""

import re
from collections.abc import Iterator

from gmkit.games.common.entries import NAMELESS, REMARK
from gmkit.games.common.importers import first_sentence
from gmkit.language.details import Sort, details_of
from gmkit.readers.notes.cells import NAMING_THINGS
from gmkit.readers.notes.columns import (
    CHOICES,
    KEYS,
    LISTS,
    NUMBERED,
    column_key,
    is_stat_value,
    pattern_of,
)
from gmkit.readers.notes.markup import WIKI_LINK, shown_text, shown_things
from gmkit.readers.notes.weapons import weapon_column
from gmkit.record import Record, replace
from gmkit.tokens import tokens_of
from gmkit.words import key, plain

LONGEST_LINE = 2_000
_LONGEST_NAME = 3
"""Words, for a weapon. More are a sentence."""
_BREAK = "\ufdd2"
"""A noncharacter, which marks where a bold key or an inline field begins."""
_BOLD = r"(\*\*|__)(?P<key>[^*_\n:]{1,40})(?P<inside>:{0,2}) ?\1\*?(?P<after> ?:{1,2})?"
_INLINE_FIELD = rf"\[(\w[\w ]{{0,30}}::(?:{WIKI_LINK}|[^\[\]]){{0,200}})\]"
_INLINE_FIELD += r"|\((\w[\w ]{0,30}::[^()]{0,200})\)"
_SEGMENT = re.compile(rf"(?:{WIKI_LINK}|\\.|[^|{_BREAK}])+")
_SEPARATOR = r"[()]|[,;·•\n\t] *| [/–—-] | {2,}"
_WITH_COLON = re.compile(
    r"(?s)([^\W\d][\w'’./()-]{0,30}(?: [\w'’./()-]{1,20}){0,3}) ?::?(?!//)(.*)"
)
_BEGINS_WITH_STAT = re.compile(rf"(?i)(?:{pattern_of(NUMBERED)})\.?:?(?: |(?=[+\d]))\S")
_RUNGS = "|".join(CHOICES["wits"])
_MAY_HAVE_KEY = re.compile(
    rf"(?i)[^:]{{0,120}}:|\W{{0,3}}(?:\*\*|__|<|attack|weapon|{pattern_of(NUMBERED)})"
    rf"|\d+ (?:{pattern_of(NUMBERED)})\b"
    rf"|[^.]{{0,60}}?\b(?:\dD ?\+|(?:{pattern_of(NUMBERED)})[ =](?:\d|{_RUNGS}))"
)


class Pair(Record):
    """A key and its value, on a line of a note."""

    typed: str
    """The key, as it was written."""
    value: object
    line: int

    @property
    def key(self) -> str:
        return column_key(self.typed)

    @property
    def is_numbered(self) -> bool:
        """Whether its key is one that takes a number."""
        return key(self.typed) in NUMBERED

    @property
    def is_stat(self) -> bool:
        """Whether it is such a key with such a value, in any game."""
        return self.is_numbered and is_stat_value(self.key, self.value)


class _Piece(Record):
    """A part of a line, between two separators."""

    separator: str
    """What comes before it, which is empty where a key must begin."""
    text: str
    pairs: list[Pair]
    has_colon: bool


def pairs_in(markdown: str, line: int) -> list[Pair]:
    """Return a line's keys with their values, or nothing if it is prose."""
    if len(markdown) > LONGEST_LINE or not _MAY_HAVE_KEY.match(markdown):
        return []
    pieces = [_read_piece(separator, text, line) for separator, text in _split_line(markdown)]
    if not pieces or not pieces[0].pairs:
        return []
    has_several_stats = sum(pair.is_stat for piece in pieces for pair in piece.pairs) > 1
    pairs = list(pieces[0].pairs)
    keyless: list[Pair] = []
    for piece in pieces[1:]:
        last = pairs[-1]
        in_text = bool(piece.separator) and pieces[0].has_colon and not last.is_numbered
        # One stat at the end of a sentence is part of that sentence.
        ends_text = any(pair.is_stat for pair in piece.pairs) and (
            has_several_stats or last.key in LISTS
        )
        if piece.pairs and (piece.has_colon or not in_text or ends_text):
            pairs += piece.pairs
        elif in_text:
            pairs[-1] = replace(last, value=f"{last.value}{piece.separator}{piece.text}")
        else:
            keyless.append(Pair("weapons" if is_weapon(piece.text) else "notes", piece.text, line))
    if pieces[0].has_colon or _is_strip([*pairs, *keyless]):
        return [*pairs, *keyless]
    return []


def fields_in_prose(markdown: str, line: int) -> tuple[list[Pair], str]:
    """Return the inline fields of `He is [phys:: 4] strong`, and the sentence as it is shown."""
    fields = [one or other for one, other in re.findall(_INLINE_FIELD, markdown)]
    around = re.sub(_INLINE_FIELD, "", markdown)
    if not fields or not any(map(str.isalpha, around)) or pairs_in(around.strip(" ,;|"), line):
        return [], markdown
    pairs = [pair for field in fields for pair in pairs_in(field, line)]
    sentence = re.sub(_INLINE_FIELD, lambda found: found[0][1:-1].replace("::", "", 1), markdown)
    return pairs, sentence


def _is_strip(pairs: list[Pair]) -> bool:
    """Tell whether a line with no colon is stats: several, or one with nothing unknown."""
    stats = [pair for pair in pairs if pair.is_stat]
    if len(pairs) == 1 and pairs[0].key == "extra":
        # A pool alone may be anything's dice.
        return pairs[0].typed != "extra"
    return len(stats) > 1 or (bool(stats) and all(pair.key != "notes" for pair in pairs))


def is_weapon(text: str) -> bool:
    """Tell whether text is a short name with its numbers, and no sentence."""
    details = details_of(tokens_of(text))
    if not details or details[0].sort is not Sort.WEAPON:
        return False
    name, more = details[0].typed, " ".join(detail.text for detail in details[1:])
    has_numbers = name not in (details[0].value, NAMELESS)
    return has_numbers and len(name.split()) <= _LONGEST_NAME and len(more.split()) <= 1


def _described(text: str, line: int) -> list[Pair]:
    """Read text as the description of a character, or return nothing if any of it is not."""
    details = details_of(tokens_of(text))
    if not details or not text.startswith(details[0].text[0]):
        return []
    pairs: list[Pair] = []
    for detail in details:
        is_prose = detail.sort is Sort.WEAPON and len(detail.typed.split()) > _LONGEST_NAME
        if is_prose or detail.sort in (Sort.UNREAD, Sort.DOUBTFUL):
            return []
        if detail.key.endswith(f" {REMARK}"):
            pairs[-1] = replace(pairs[-1], value=f"{pairs[-1].value} ({detail.value})")
        elif detail.sort is Sort.KEY and key(detail.typed) in (*NUMBERED, *KEYS):
            pairs.append(Pair(detail.typed, detail.value, line))
        else:
            is_entry = detail.sort is Sort.WEAPON
            pairs.append(Pair(detail.key, [detail.value] if is_entry else detail.value, line))
    return pairs


def _read_piece(separator: str, text: str, line: int) -> _Piece:
    found = _WITH_COLON.fullmatch(text)
    described = _described(text, line) if not found or _BEGINS_WITH_STAT.match(text) else []
    if found and not described[1:]:
        return _Piece(separator, text, [Pair(found[1], found[2].strip(), line)], has_colon=True)
    if not described and _BEGINS_WITH_STAT.match(text) and len(text.split()) == 2:
        # Its value is wrong, and will be reported.
        typed, value = text.split()
        described = [Pair(typed, value, line)]
    return _Piece(separator, text, described, has_colon=bool(found))


def _split_line(markdown: str) -> Iterator[tuple[str, str]]:
    """Yield each piece with the separator before it, which is empty where a key must begin."""
    marked = re.sub(_INLINE_FIELD, rf"{_BREAK}\1\2{_BREAK}", markdown)
    for segment in _SEGMENT.findall(re.sub(_BOLD, _marked_key, marked)):
        names_things = column_key(segment.partition(":")[0]) in NAMING_THINGS
        text = shown_things(segment) if names_things else shown_text(segment)
        text = text.strip(" ,;·•/–—").removesuffix(" -").replace("\u00a0", " ")
        prose = ""
        if _BEGINS_WITH_STAT.match(text):
            text, prose = first_sentence(text)
        if ":" not in text and _described(text, 0):
            yield "", text
        else:
            yield from _split_outside_brackets(text)
        if prose:
            yield "", prose


def _marked_key(bold: re.Match[str]) -> str:
    word = key(bold["key"])
    is_text_key = word not in NUMBERED and (word in KEYS or weapon_column(word))
    if bold["inside"] or bold["after"] or is_text_key:
        return f"{_BREAK}{bold['key'].strip()}:"
    return f"{_BREAK}{bold['key']}" if word in NUMBERED else bold[0]


def _split_outside_brackets(text: str) -> Iterator[tuple[str, str]]:
    depth = start = 0
    before = ""
    for found in re.finditer(_SEPARATOR, text):
        piece = text[start : found.start()].strip()
        if found[0] == "(":
            depth += 1
        elif found[0] == ")":
            depth = max(depth - 1, 0)
        elif not depth and piece and not piece.endswith(":") and key(piece) not in NUMBERED:
            yield before, piece
            start, before = found.end(), found[0]
    if plain(text[start:]):
        yield before, text[start:].strip()
