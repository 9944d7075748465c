"""Finds the keys and values on a line: `**Wits:** Hard`, `Threat:: +6` or `Str 5, Dex 2`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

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


class Pair(NamedTuple):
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


def pairs_in(markdown: str, line: int) -> list[Pair]:
    """Return a line's keys with their values, or nothing if it is prose."""
    if len(markdown) > _LONGEST or not _MAY_HAVE_KEY.match(markdown):
        return []
    pairs: list[Pair] = []
    loose: list[Pair] = []
    has_colon = False
    pieces = [(separator, piece, *_pair(piece, line)) for separator, piece in _pieces(markdown)]
    has_several = sum(bool(pair and pair.is_stat) for _, _, pair, _ in pieces) > 1
    for separator, piece, pair, with_colon in pieces:
        in_text = bool(separator and pairs and not pairs[-1].is_numbered)
        # One stat at the end of a sentence is part of that sentence.
        may_end_text = has_several or bool(pairs and pairs[-1].key in LISTS)
        if pair and (with_colon or not in_text or (pair.is_stat and may_end_text)):
            has_colon = has_colon if pairs else with_colon
            pairs.append(pair)
        elif not pairs:
            return []
        elif in_text:
            pairs[-1] = pairs[-1]._replace(value=f"{pairs[-1].value}{separator}{piece}")
        else:
            loose.append(Pair("weapons" if is_weapon(piece) else "notes", piece, line))
    stats = sum(pair.is_stat for pair in pairs)
    is_whole = stats == len(pairs) and all(pair.key == "weapons" for pair in loose)
    is_strip = stats > 1 or (is_whole and not any(pair.typed == "Extra" for pair in pairs[:1]))
    return [*pairs, *loose] if has_colon or is_strip else []


def is_weapon(text: str) -> bool:
    """Tell whether text is a short name with its damage, and no sentence."""
    found = re.fullmatch(WRITTEN_WEAPON, text)
    if not found:
        return bool(re.fullmatch(r"(?i)[^()]{1,40} \([^()]*\d ?dm\b[^()]*\)", text))
    has_short_name = 0 < len((found["name"] or "").split()) <= 3
    return has_short_name and len(re.sub(r"\(.*\)", "", found["rest"]).split()) <= 1


def _pair(piece: str, line: int) -> tuple[Pair | None, bool]:
    """Return the pair that a piece is, if any, and whether it has a colon."""
    if found := _WITH_COLON.fullmatch(piece):
        return Pair(found[1], found[2].strip(), line), True
    if re.fullmatch(_POOL, piece):
        return Pair("Extra", piece, line), False
    if found := re.fullmatch(r"(?i)(attacks?|weapons?) (?:with )?(\D.*\d.*)", piece):
        return Pair(found[1], found[2], line) if is_weapon(found[2]) else None, False
    found = _NO_COLON.fullmatch(piece)
    pair = Pair(found[1], found[2], line) if found else None
    return pair if pair and (pair.is_stat or " " not in str(pair.value)) else None, False


def _pieces(markdown: str) -> Iterator[tuple[str, str]]:
    """Yield each piece with the separator before it, which is empty where a key must begin."""
    marked = re.sub(_INLINE_FIELD, lambda f: f"{_BREAK}{f[1] or f[2]}{_BREAK}", markdown)
    for segment in _SEGMENT.findall(re.sub(_BOLD, _marked_key, marked)):
        names_things = column_key(segment.partition(":")[0]) in NAMING_THINGS
        text = (shown_things if names_things else shown_text)(segment).strip(" ,;·•/–—")
        text = text.removesuffix(" -").replace("\u00a0", " ")
        prose = ""
        if _NO_COLON.match(text.replace(":", "", 1)):
            text, prose = first_sentence(_NEXT_STAT.sub(", ", text))
        yield from _split(text)
        if prose:
            yield "", prose


def _marked_key(bold: re.Match[str]) -> str:
    word = key(bold["key"])
    is_text_key = word not in NUMBERED and (word in KEYS or weapon_column(word))
    if bold["inside"] or bold["after"] or is_text_key:
        return f"{_BREAK}{bold['key'].strip()}:"
    return f"{_BREAK}{bold['key']}" if word in NUMBERED else bold[0]


def _split(text: str) -> Iterator[tuple[str, str]]:
    depth = start = 0
    before = ""
    for found in re.finditer(_SEPARATOR, text):
        piece = text[start : found.start()].strip()
        if found[0] in "()":
            depth = max(depth + (1 if found[0] == "(" else -1), 0)
        elif not depth and piece and not piece.endswith(":") and key(piece) not in NUMBERED:
            yield before, piece
            start, before = found.end(), found[0]
    if piece := plain(text[start:]) and text[start:].strip():
        yield before, piece
