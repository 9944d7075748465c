"""Finds the keys and values on a line: `**Wits:** Hard`, `Threat:: +6` or `Str 5, Dex 2`."""

import re
from collections.abc import Iterator

from gmkit.games.common.importers import WRITTEN_WEAPON, first_sentence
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
from gmkit.words import key, plain

_LONGEST = 2_000
_BREAK = "\ufdd2"
"""A noncharacter, which marks where a bold key or an inline field begins."""
_BOLD = r"(\*\*|__)(?P<key>[^*_\n:]{1,40})(?P<inside>:{0,2}) ?\1\*?(?P<after> ?:{1,2})?"
_INLINE_FIELD = r"\[(\w[\w ]{0,30}::[^\[\]]{0,200})\]|\((\w[\w ]{0,30}::[^()]{0,200})\)"
_SEGMENT = re.compile(rf"(?:{WIKI_LINK}|\\.|[^|{_BREAK}])+")
_SEPARATOR = r"[()]|[,;·•\n\t] *| [/–—-] | {2,}"
_WITH_COLON = re.compile(
    r"(?s)([^\W\d][\w'’./()-]{0,30}(?: [\w'’./()-]{1,20}){0,3}) ?::?(?!//)(.*)"
)
_NO_COLON = re.compile(rf"(?i)({pattern_of(NUMBERED)})\.?(?: (?:[=–—-] )?|(?=[+\d]))(\S.{{0,40}})")
_VALUE_END = "|".join([r"(?<=[\d)])", *(f"(?<={word})" for word in CHOICES["wits"])])
_NEXT_STAT = re.compile(rf"(?i)(?:{_VALUE_END})[ /](?={pattern_of(NUMBERED)}(?::| [+\d-]| [a-z]))")
_POOL = r"\d{1,3}D ?\+ ?\d{1,3}"


_MAY_HAVE_KEY = re.compile(
    rf"(?i)[^:]{{0,120}}:|\W{{0,3}}(?:\*\*|__|<|{_POOL}|attack|weapon|{pattern_of(NUMBERED)})"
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
    pair: Pair | None
    has_colon: bool


def pairs_in(markdown: str, line: int) -> list[Pair]:
    """Return a line's keys with their values, or nothing if it is prose."""
    if len(markdown) > _LONGEST or not _MAY_HAVE_KEY.match(markdown):
        return []
    pieces = [_read_piece(separator, text, line) for separator, text in _split_line(markdown)]
    if not pieces or not pieces[0].pair:
        return []
    has_several_stats = sum(piece.pair.is_stat for piece in pieces if piece.pair) > 1
    pairs = [pieces[0].pair]
    keyless: list[Pair] = []
    for piece in pieces[1:]:
        last = pairs[-1]
        in_text = bool(piece.separator) and not last.is_numbered
        # One stat at the end of a sentence is part of that sentence.
        may_end_text = has_several_stats or last.key in LISTS
        if piece.pair and (piece.has_colon or not in_text or (piece.pair.is_stat and may_end_text)):
            pairs.append(piece.pair)
        elif in_text:
            pairs[-1] = replace(last, value=f"{last.value}{piece.separator}{piece.text}")
        else:
            keyless.append(Pair("weapons" if is_weapon(piece.text) else "notes", piece.text, line))
    if pieces[0].has_colon or _is_strip(pairs, keyless):
        return [*pairs, *keyless]
    return []


def _is_strip(pairs: list[Pair], keyless: list[Pair]) -> bool:
    """Tell whether a line with no colon is stats: several, or one with at most its weapons."""
    stat_count = sum(pair.is_stat for pair in pairs)
    if stat_count > 1:
        return True
    if stat_count < len(pairs) or pairs[0].typed == "Extra":
        # A pool alone may be anything's dice.
        return False
    return all(pair.key == "weapons" for pair in keyless)


def is_weapon(text: str) -> bool:
    """Tell whether text is a short name with its damage, and no sentence."""
    found = re.fullmatch(WRITTEN_WEAPON, text)
    if not found:
        return bool(re.fullmatch(r"(?i)[^()]{1,40} \([^()]*\d ?dm\b[^()]*\)", text))
    has_short_name = 0 < len((found["name"] or "").split()) <= 3
    return has_short_name and len(re.sub(r"\(.*\)", "", found["rest"]).split()) <= 1


def _read_piece(separator: str, text: str, line: int) -> _Piece:
    if found := _WITH_COLON.fullmatch(text):
        return _Piece(separator, text, Pair(found[1], found[2].strip(), line), has_colon=True)
    return _Piece(separator, text, _pair_with_no_colon(text, line), has_colon=False)


def _pair_with_no_colon(text: str, line: int) -> Pair | None:
    if re.fullmatch(_POOL, text):
        return Pair("Extra", text, line)
    if found := re.fullmatch(r"(?i)(attacks?|weapons?) (?:with )?(\D.*\d.*)", text):
        return Pair(found[1], found[2], line) if is_weapon(found[2]) else None
    if found := _NO_COLON.fullmatch(text):
        pair = Pair(found[1], found[2], line)
        if pair.is_stat or " " not in found[2]:
            return pair
    return None


def _split_line(markdown: str) -> Iterator[tuple[str, str]]:
    """Yield each piece with the separator before it, which is empty where a key must begin."""
    marked = re.sub(_INLINE_FIELD, rf"{_BREAK}\1\2{_BREAK}", markdown)
    for segment in _SEGMENT.findall(re.sub(_BOLD, _marked_key, marked)):
        names_things = column_key(segment.partition(":")[0]) in NAMING_THINGS
        text = shown_things(segment) if names_things else shown_text(segment)
        text = text.strip(" ,;·•/–—").removesuffix(" -").replace("\u00a0", " ")
        prose = ""
        if _NO_COLON.match(text.replace(":", "", 1)):
            text, prose = first_sentence(_NEXT_STAT.sub(", ", text))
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
