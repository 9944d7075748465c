"""Follows a note from top to bottom, and works out whose each key is."""

import re
from collections.abc import Sequence

from gmkit.games import SCHEMAS
from gmkit.readers.notes.columns import KEYS, LISTS, column_key
from gmkit.readers.notes.key_lines import Pair, is_weapon, pairs_in
from gmkit.readers.notes.markup import LABELS, shown_text, shown_things
from gmkit.readers.notes.sections import Section
from gmkit.readers.notes.shorthand import split_name
from gmkit.readers.notes.stat_lines import SourceLine
from gmkit.record import Record, replace
from gmkit.words import key, slug

_NO_NAMES = re.compile(
    rf"{LABELS.pattern}|npcs?|cast|foes|enemies|examples?|requires|requirements?|prerequisites?"
)
_OWN_OUTPUT = re.compile(
    rf"(?::|  ) ?(?:{'|'.join(game.title for game in SCHEMAS.values())}) (?:\w+ )?(?:NPC|player)\b"
)
"""The heading of a character as `--format markdown` prints one, with numbers that are derived."""
_LIST_LABELS = {"attacks": "weapons", "equipment": "gear", "inventory": "gear", "loadout": "gear"}
_SMALL_WORDS = ("of", "the", "and", "de", "van", "von", "der", "in", "with")
_WHOLLY_BOLD = r"(\*\*|__)(?:(?!\1).)+\1(?: ?\([^()]*\)| [x×] ?\d+)*:?"
_NAME_THEN_STATS = r"(?:(\*\*|__)(?P<bold>[^*_]{1,60})\1|(?P<plain>[^:*_]{1,60}?)(?=:| [-–—] ))"
_NAME_THEN_STATS += r"(?P<marks>(?: ?\([^()\d]{1,30}\)| [x×] ?\d+)*)[:–— -]*(?P<stats>.+)"


class Heading(Record):
    level: int
    text: str
    line: int


class _Name(Record):
    """A line that names a character, if keys follow it."""

    text: str
    line: int
    depth: int
    is_bold: bool


class _OpenList(Record):
    """A list key, such as Weapons, whose items are to follow."""

    key: str
    depth: int
    """The items are deeper than this."""


class _Owner(Record):
    """A section, and the level of the heading or list item that opened or interrupted it."""

    level: int
    section: Section


class Outline:
    def __init__(self, note: Section) -> None:
        """`note` is the note's own name, with its front matter."""
        self.sections = [note]
        self._note = self._current = note
        self._headings: list[_Owner] = []
        """The headings that the current line is under."""
        self._name: _Name | None = None
        self._interrupted: list[_Owner] = []
        """For each list item that is a name: whose the keys were before it."""
        self._list: _OpenList | None = None
        self._last_depth: int | None = None
        """The depth of the line before, if it had keys."""

    def add_heading(self, heading: Heading) -> None:
        self.interrupt()
        self._interrupted = []
        parents = [owner for owner in self._headings if owner.level < heading.level]
        if _OWN_OUTPUT.search(heading.text):
            self._current = Section("", heading.line, [])
        elif is_label(heading.text):
            owners = parents or self._headings
            self._current = owners[-1].section if owners else self._note
            self._open_list(heading.text, -1)
        elif stats := [pair for pair in pairs_in(heading.text, heading.line) if pair.is_stat]:
            self._current.pairs.extend(stats)
        else:
            self._begin(heading.text, heading.line)
            self._headings = [*parents, _Owner(heading.level, self._current)]

    def add_line(self, line: SourceLine, depth: int) -> None:
        """Take a line of a paragraph. `depth` counts the lists that it is in."""
        while self._interrupted and depth <= self._interrupted[-1].level:
            self._current = self._interrupted.pop().section
        pairs = pairs_in(line.text, line.number)
        has_stat = any(pair.is_stat for pair in pairs)
        if self._list and (depth <= self._list.depth or (has_stat and depth <= 1)):
            self._list = None
        if self._list and (depth or pairs or is_weapon(shown_text(line.text))):
            self._add_item(self._list, line, pairs, depth)
        elif self._last_depth and depth > self._last_depth and self._current.pairs[-1].value:
            # An item under a key carries its value on.
            last = self._current.pairs.pop()
            value = f"{last.value}\n{shown_text(line.text)}"
            self._current.pairs.append(replace(last, value=value))
        elif not self._whole_character(line, depth) and not self._label_or_name(line, pairs, depth):
            self._keys_or_prose(line, pairs, depth)

    def _add_pairs(self, pairs: Sequence[Pair], depth: int = 0) -> None:
        """Take keys that belong to whoever was last named."""
        if self._name and (not self._name.depth or depth > self._name.depth):
            if self._name.depth:
                self._interrupted.append(_Owner(self._name.depth, self._current))
            self._begin(self._name.text, self._name.line)
        self._name = None
        for pair in pairs:
            if pair.key == "name" and any(other.key == "name" for other in self._current.pairs):
                self._begin(str(pair.value), pair.line)
            self._current.pairs.append(pair)

    def add_section(self, section: Section) -> None:
        """Take a fence's or a column's keys, which may name someone else."""
        if not section.name or _is_same(section.name, self._current.name):
            self._add_pairs(section.pairs)
        else:
            self.sections.append(section)

    def interrupt(self) -> None:
        """Note a stat line or a table of characters, to which any name just above belonged."""
        self._name = None
        self._list = None
        self._last_depth = None

    def _begin(self, name: str, line: int) -> None:
        if len(self.sections) == 1 and _is_same(name, self._note.name):
            self._current = self._note = self.sections[0] = replace(self._note, name=name)
        else:
            self._current = Section(name, line, [])
            self.sections.append(self._current)

    def _open_list(self, label: str, depth: int) -> None:
        name = _LIST_LABELS.get(key(label)) or column_key(label)
        self._list = _OpenList(name, depth) if name in LISTS else None

    def _add_item(
        self, open_list: _OpenList, line: SourceLine, pairs: Sequence[Pair], depth: int
    ) -> None:
        is_under_an_item = depth > max(open_list.depth, 0) + 1
        if is_under_an_item:
            self._add_pairs([Pair("notes", shown_things(line.text), line.number)])
        elif pairs and pairs[0].key in KEYS:
            self._add_pairs(pairs)
        elif open_list.key == "abilities":
            title, _, text = shown_text(line.text).partition(":" if pairs else ". ")
            ability = {"name": title}
            if text:
                ability["text"] = text.strip()
            self._add_pairs([Pair("abilities", [ability], line.number)])
        else:
            self._add_pairs([Pair(open_list.key, shown_things(line.text), line.number)])

    def _whole_character(self, line: SourceLine, depth: int) -> bool:
        """Take a line such as `- Thug: Str 2, Dex 1`, and tell whether it was one."""
        found = re.fullmatch(_NAME_THEN_STATS, line.text[:2_000])
        if not found:
            return False
        name = shown_text(found["bold"] or found["plain"]).rstrip(":. ") + found["marks"]
        pairs = pairs_in(found["stats"], line.number)
        if column_key(name) in KEYS or sum(pair.is_stat for pair in pairs) < 2:
            return False
        if LABELS.fullmatch(name):
            self._add_pairs(pairs, depth)
        elif _is_a_name(name) and (depth or found["bold"]):
            self.sections.append(Section(name, line.number, pairs))
        else:
            self._add_pairs([Pair(name, shown_text(found["stats"]), line.number)], depth)
        return True

    def _label_or_name(self, line: SourceLine, pairs: Sequence[Pair], depth: int) -> bool:
        """Take a line that has only a label or a name, and tell whether it was one."""
        if len(line.text) > 200 or any(pair.value for pair in pairs):
            return False
        shown = shown_text(line.text)
        text = shown.rstrip(": ")
        is_bold = bool(re.fullmatch(_WHOLLY_BOLD, line.text))
        if is_label(text) or column_key(text) in KEYS:
            self._open_list(text, depth)
        elif text and (is_bold or (_is_a_name(text) and line.text[0] not in "*_#!")):
            is_firm = is_bold and not shown.endswith(":")
            if is_firm or not self._name:
                self._name = _Name(text, line.number, depth, is_firm)
            self._list = None
        else:
            return False
        self._last_depth = None
        return True

    def _keys_or_prose(self, line: SourceLine, pairs: Sequence[Pair], depth: int) -> None:
        if not pairs and self._last_depth is not None and is_weapon(shown_text(line.text)):
            pairs = [Pair("weapons", shown_text(line.text), line.number)]
        if pairs:
            self._add_pairs(pairs, depth)
        elif self._name and (depth or not self._name.is_bold):
            self._name = None
        self._last_depth = depth if pairs else None


def is_label(text: str) -> bool:
    """Tell whether a heading, such as Stats, names a part of a page and not a character."""
    return bool(_NO_NAMES.fullmatch(re.sub(r"^\W+|\W+$", "", text[:200])))


def _is_a_name(text: str) -> bool:
    """Tell whether text is a few words with capitals, as a name is and a sentence is not."""
    words = re.sub(r"\(.*\)", "", split_name(text, set())[0]).split()
    if not 0 < len(words) <= 6 or text.endswith((".", "!", "?", ",")) or is_label(text):
        return False
    is_short = len(words) <= 2 and not words[0][0].islower()
    has_capitals = all(not word[0].islower() or word in _SMALL_WORDS for word in words)
    return any(map(str.isalpha, text)) and (is_short or has_capitals)


def _is_same(name: str, other: str) -> bool:
    return slug(split_name(name, set())[0]) == slug(split_name(other, set())[0])
