"""Follows a note from top to bottom, and works out whose each key is."""

import re
from collections.abc import Sequence

from gmkit.games import SCHEMAS
from gmkit.readers.library import EXTENDS
from gmkit.readers.notes.actions import ACTIONS, WEAPONS, action_of, has_title, list_named
from gmkit.readers.notes.columns import KEYS, LISTS, column_key
from gmkit.readers.notes.key_lines import LONGEST_LINE, Pair, fields_in_prose, is_weapon, pairs_in
from gmkit.readers.notes.markup import LABELS, shown_text, shown_things
from gmkit.readers.notes.sections import Section, as_prose, is_a_block
from gmkit.readers.notes.shorthand import split_name
from gmkit.readers.notes.stat_lines import SourceLine
from gmkit.readers.parsed import Use
from gmkit.record import Record, replace
from gmkit.words import key, slug

_NO_NAMES = re.compile(
    rf"{LABELS.pattern}|npcs?|cast|foes|enemies|examples?|requires|requirements?|prerequisites?"
)
_OWN_OUTPUT = re.compile(
    rf"(?::|  ) ?(?:{'|'.join(game.title for game in SCHEMAS.values())}) (?:\w+ )?(?:NPC|player)\b"
)
"""The heading of a character as `--format markdown` prints one, with numbers that are derived."""
_ONLY_STATS = re.compile(
    r"(?i)(?:\w+ )?(?:stats?|stat ?blocks?|statistics|attributes|numbers|combat)"
)
"""A label that says nothing once the stats under it are read."""
_BOLD_TITLE = r"^(\*{2,3}|_{2,3})([^*_]{1,80}?)[.:]?\1 ?[.:–—-]?\s+(?=\S)"
_LIST_LABELS = {"equipment": "gear", "inventory": "gear", "loadout": "gear"}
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
        self._sections = [note]
        self._note = self._current = note
        self._headings: list[_Owner] = []
        """The headings that the current line is under."""
        self._name: _Name | None = None
        self._held: list[SourceLine] = []
        """That name and the prose after it, whose owner is not yet known."""
        self._interrupted: list[_Owner] = []
        """For each list item that is a name: whose the keys were before it."""
        self._list: _OpenList | None = None
        self._last_depth: int | None = None
        """The depth of the line before, if it had keys."""

    @property
    def current(self) -> Section:
        return self._current

    def finished(self) -> list[Section]:
        """Return the sections. What is in one that is no character becomes its parent's prose."""
        self._drop_name()
        blocks = {id(section) for section in self._sections if is_a_block(section)}
        for section in self._sections:
            owner: Section | None = section
            while owner and id(owner) not in blocks:
                owner = owner.parent
            if owner and owner is not section:
                owner.prose.extend(as_prose(section))
        return [section for section in self._sections if section.pairs or section.stat_lines]

    def add_heading(self, heading: Heading) -> None:
        self.interrupt()
        self._interrupted = []
        parents = [owner for owner in self._headings if owner.level < heading.level]
        if _OWN_OUTPUT.search(heading.text):
            self._current = Section("", heading.line, [])
        elif is_label(heading.text):
            owners = parents or self._headings
            self._current = owners[-1].section if owners else self._note
            self._open_list(SourceLine(heading.line, heading.text), -1)
        elif stats := [pair for pair in pairs_in(heading.text, heading.line) if pair.is_stat]:
            self._current.pairs.extend(stats)
        else:
            self._begin(heading.text, heading.line, parents[-1].section if parents else self._note)
            self._headings = [*parents, _Owner(heading.level, self._current)]

    def add_line(self, line: SourceLine, depth: int) -> None:
        """Take a line of a paragraph. `depth` counts the lists that it is in."""
        while self._interrupted and depth <= self._interrupted[-1].level:
            self._drop_name()
            self._current = self._interrupted.pop().section
        pairs, sentence = fields_in_prose(line.text, line.number)
        if pairs:
            self._add_pairs(pairs, depth)
            self._add_prose(replace(line, text=sentence))
            return
        pairs = pairs_in(line.text, line.number)
        has_stat = any(pair.is_stat for pair in pairs)
        if self._list and self._ends_list(self._list, line, depth, has_stat=has_stat):
            self._list = None
        if self._list and (
            depth or pairs or _is_an_action(self._list, line) or is_weapon(shown_text(line.text))
        ):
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
            self._begin(self._name.text, self._name.line, self._character_or_heading())
            del self._held[0]
        self._drop_name()
        for pair in pairs:
            if pair.key == "name" and any(other.key == "name" for other in self._current.pairs):
                self._begin(str(pair.value), pair.line, self._character_or_heading())
            self._current.pairs.append(pair)

    def _character_or_heading(self) -> Section:
        if self._current.has_stat or not self._headings:
            return self._current
        return self._headings[-1].section

    def _add_prose(self, line: SourceLine) -> None:
        (self._held if self._name else self._current.prose).append(line)

    def _drop_name(self) -> None:
        self._current.prose.extend(self._held)
        self._name, self._held = None, []

    def add_section(self, section: Section) -> None:
        """Take a fence's or a column's keys, which may name someone else."""
        is_own = not section.name or is_same(section.name, self._current.name)
        if is_own and (section.use is Use.DEFINES or self._current.has_stat):
            # A fence that names the character whom it stands under has nothing to extend.
            has_stats = self._current.has_stat
            self._add_pairs(
                [one for one in section.pairs if not (has_stats and self._is_own_name(one))]
            )
        else:
            self._sections.append(section)

    def _is_own_name(self, pair: Pair) -> bool:
        return pair.key == EXTENDS and is_same(str(pair.value), self._current.name)

    def interrupt(self) -> None:
        """Note a stat line or a table of characters, to which any name just above belonged."""
        self._drop_name()
        self._list = None
        self._last_depth = None

    def _begin(self, name: str, line: int, parent: Section) -> None:
        if len(self._sections) == 1 and is_same(name, self._note.name):
            self._current = self._note = self._sections[0] = replace(self._note, name=name)
        else:
            self._current = Section(name, line, [], parent=parent)
            self._sections.append(self._current)

    def _open_list(self, label: SourceLine, depth: int) -> None:
        word = shown_text(label.text).strip(": ")
        name = list_named(word) or _LIST_LABELS.get(key(word)) or column_key(word)
        self._list = _OpenList(name, depth) if name in LISTS or list_named(word) else None
        if not self._list and not _ONLY_STATS.fullmatch(word) and column_key(word) not in KEYS:
            self._add_prose(label)

    def _ends_list(
        self, open_list: _OpenList, line: SourceLine, depth: int, *, has_stat: bool
    ) -> bool:
        if has_stat and depth <= 1:
            return True
        is_a_paragraph = not depth and not open_list.depth and _is_an_action(open_list, line)
        return depth <= open_list.depth and not is_a_paragraph

    def _add_item(
        self, open_list: _OpenList, line: SourceLine, pairs: Sequence[Pair], depth: int
    ) -> None:
        is_under_an_item = depth > max(open_list.depth, 0) + 1
        text = shown_text(re.sub(_BOLD_TITLE, r"\2: ", line.text))
        if is_under_an_item:
            self._add_pairs([Pair("notes", shown_things(line.text), line.number)])
        elif pairs and pairs[0].key in KEYS:
            self._add_pairs(pairs)
        elif list_named(open_list.key) and (open_list.key != WEAPONS or has_title(text)):
            self._add_pairs([Pair(ACTIONS, [action_of(open_list.key, text)], line.number)])
        else:
            self._add_pairs([Pair(open_list.key, shown_things(line.text), line.number)])

    def _whole_character(self, line: SourceLine, depth: int) -> bool:
        """Take a line such as `- Thug: Str 2, Dex 1`, and tell whether it was one."""
        found = re.fullmatch(_NAME_THEN_STATS, line.text[:LONGEST_LINE])
        if not found:
            return False
        name = shown_text(found["bold"] or found["plain"]).rstrip(":. ") + found["marks"]
        pairs = pairs_in(found["stats"], line.number)
        if column_key(name) in KEYS or sum(pair.is_stat for pair in pairs) < 2:
            return False
        if LABELS.fullmatch(name):
            self._add_pairs(pairs, depth)
        elif is_a_name(name) and (depth or found["bold"]):
            self._drop_name()
            self._sections.append(Section(name, line.number, pairs))
            if depth:
                self._interrupted.append(_Owner(depth, self._current))
            if depth or not self._current.has_stat:
                self._current, self._last_depth = self._sections[-1], None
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
            self._open_list(line, depth)
        elif text and (is_bold or (is_a_name(text) and line.text[0] not in "*_#!")):
            is_firm = is_bold and not shown.endswith(":")
            if is_firm or not self._name:
                self._drop_name()
                self._name = _Name(text, line.number, depth, is_firm)
            self._add_prose(line)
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
        else:
            if self._name and (depth or not self._name.is_bold):
                self._drop_name()
            self._add_prose(line)
        self._last_depth = depth if pairs else None


def _is_an_action(open_list: _OpenList, line: SourceLine) -> bool:
    """Tell a line such as `**Bite.** 1d6`, which is one of the list though it has no bullet."""
    found = re.match(_BOLD_TITLE, line.text)
    return bool(found and list_named(open_list.key) and not is_label(found[2]))


def is_label(text: str) -> bool:
    """Tell whether a heading, such as Stats, names a part of a page and not a character."""
    words = re.sub(r"^\W+|\W+$", "", text[:200])
    return bool(_NO_NAMES.fullmatch(words) or list_named(words))


def is_a_name(text: str) -> bool:
    """Tell whether text is a few words with capitals, as a name is and a sentence is not."""
    words = re.sub(r"\(.*\)", "", split_name(text, set())[0]).split()
    if not 0 < len(words) <= 6 or text.endswith((".", "!", "?", ",")) or is_label(text):
        return False
    is_short = len(words) <= 2 and not words[0][0].islower()
    has_capitals = all(not word[0].islower() or word in _SMALL_WORDS for word in words)
    return any(map(str.isalpha, text)) and (is_short or has_capitals)


def is_same(name: str, other: str) -> bool:
    return slug(split_name(name, set())[0]) == slug(split_name(other, set())[0])
