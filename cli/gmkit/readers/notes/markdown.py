"""Walks a note, and hands each fence, table and line to the reader of its layout."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from gmkit import limits
from gmkit.errors import InputError
from gmkit.games import SCHEMAS
from gmkit.games.common.importers import Equipment
from gmkit.language.keys import FOREIGN_STATS, has_json_stat
from gmkit.readers.notes import encounters
from gmkit.readers.notes.columns import CHOICES, HEALTH, KEYS, NUMBERED, STATS, pattern_of
from gmkit.readers.notes.drafts import Draft, PassedOver, Reference
from gmkit.readers.notes.key_lines import LONGEST_LINE, pairs_in
from gmkit.readers.notes.markup import DEEPEST, WIKI_LINK, parser, shown_text
from gmkit.readers.notes.outline import Heading, Outline, is_a_name, is_label, is_same
from gmkit.readers.notes.sections import Section, added_to, read_section
from gmkit.readers.notes.stat_lines import SourceLine, has_sign, read_stat_lines
from gmkit.readers.notes.stat_tables import table_sections
from gmkit.readers.notes.tables import Row, count_rows, read_rows
from gmkit.readers.notes.yaml_blocks import yaml_sections
from gmkit.readers.parsed import Fault
from gmkit.record import Record, replace

if TYPE_CHECKING:
    from markdown_it.token import Token

_TOML_BLOCK = r"(?im)^[ \t]*(?:\[+ ?(?:npc|pc)\b|(?:npc|pc|name) *=)"
_FRONT_MATTER = (
    r"(?s)---[ \t]*\n(?:[ \t]*(?:#[^\n]*)?\n)*+[ \t]*[\w\"' -]{1,80}:.*?\n(?:---|\.\.\.)"
)
"""A key must come first: a note may begin with a rule, and have characters above the next."""
_SHEET = r"<!-- gmkit sheet -->(?:[^<]|<(?!!--))*+<!-- end of gmkit sheet -->"
"""What `npc sheet` wrote. Its characters are copies of those that are given elsewhere."""
_CODE_OR_COMMENT = (
    r"(?ms)^[ \t>]*(?P<fence>`{3,}(?=[^`\n]*$)|~{3,}).*?(?:^[ \t>]*(?P=fence)|\Z)"
    r"|(?<!`)(?P<ticks>`{1,2})[^`\n]+(?P=ticks)|\\."
    rf"|(?P<comment>{_SHEET}|%%.*?%%|<!--.*?(?:-->|\Z)"
    r"|<(?P<tag>script|style)\b.*?(?:</(?P=tag)>|\Z))"
)
_MARKER_THEN_ODD_SPACE = r"(?m)^([ \t>]*(?:[-*+>]|\d{1,9}[.)]))[^\S\n\t ]"
_LEAD = r"(?:\[.\]\s+|\[![\w|-]+\][+-]?\s*|[•·]\s*)+"
"""A task's box, a callout's type, or a bullet that was pasted as text."""
_CELL_OR_BAR = rf"(?:{WIKI_LINK}|\\.|[^|])+|\|"


_TELLING_KEYS = (STATS - HEALTH) | {"bonus"}
_A_STAT = pattern_of({word for word in NUMBERED if KEYS.get(word) in _TELLING_KEYS})
_FREE_SIGN = re.compile(
    rf"\b{_A_STAT}(?:\W{{0,12}}(?:\d|dl|{'|'.join(CHOICES['wits'])})"
    rf"|\W{{0,30}}?[|\t]|\W{{0,4}}: *\\?\[)"
    rf"|\d {_A_STAT}\b|\b{pattern_of(set(FOREIGN_STATS))}\W{{0,6}}\d"
    rf"|\dd ?\+ ?\d|\b(?:extends|tier)\W{{0,4}}[:|]|\bsystem\W{{1,9}}{pattern_of(set(SCHEMAS))}"
)
"""What any game's stat block in a free layout has, in lower case."""


class Fence(Record):
    text: str
    line: int
    is_json: bool = False


Found = Fence | Draft | Equipment | Reference | Fault | PassedOver


def may_hold_blocks(text: str) -> bool:
    """Rule out plain prose without the parser, which is slow to load."""
    has_mark = any(mark in text for mark in ("|", "\t", "```", "~~~"))
    has_encounter = "`encounter:" in text or re.search(r"(?im)^#.*\bencounter", text)
    return has_mark or bool(has_encounter) or has_sign(text) or _may_have_keys(text)


def _may_have_keys(text: str) -> bool:
    return bool(_FREE_SIGN.search(re.sub(r"</?\w{1,6}>|_", " ", text.lower())))


class Note:
    """A Markdown note's headings, and everything that was found in it."""

    def __init__(self, text: str, source: str) -> None:
        self._source = source
        self._has_keys = _may_have_keys(text) or has_sign(text)
        front_matter, body = _split_front_matter(text)
        self._lines = _without_comments(body)
        self._tokens = _block_tokens(self._lines)
        if len(self._lines) > limits.BLOCKS.most:
            self._refuse_too_many_rows()
        self.headings = list(self._headings())
        self.found: list[Found] = []
        self._outline = Outline(self._named(self._read_front_matter(front_matter)))
        self._encounter: list[SourceLine] | None = None
        """The lines so far under a heading such as Encounter that could be names."""
        self._mentions: list[Reference] = []
        self.found += self._walk()
        self.found += self._read_sections()

    def _refuse_too_many_rows(self) -> None:
        paragraphs = (token for token in self._tokens if token.type == "inline")
        count = sum(count_rows(_rows_of(self._lines_of(token))) for token in paragraphs)
        limits.BLOCKS.check(count, self._source)

    def _number(self, token: "Token") -> int:
        return self._lines[_first_index(token)].number

    def _headings(self) -> Iterator[Heading]:
        for opening, title in pairwise(self._tokens):
            if opening.type == "heading_open" and _is_heading(opening, title):
                level = int(opening.tag.removeprefix("h"))
                yield Heading(level, shown_text(title.content[:1_000]), self._number(opening))

    def _read_front_matter(self, front_matter: str) -> Section:
        if front_matter and self._has_keys:
            for found in yaml_sections(front_matter, self._source, 1):
                if isinstance(found, Section):
                    return found
                self.found.append(found)
        return Section("", 1, [])

    def _read_sections(self) -> Iterator[Found]:
        sections = self._outline.finished()
        limits.BLOCKS.check(sum(section.has_stat for section in sections), self._source)
        defining = set()
        for section in sections:
            if found := read_section(section, self._source):
                defining.add(section.line)
                yield from [found, *section.stat_lines]
            else:
                yield from (added_to(draft, section) for draft in section.stat_lines)
        yield from (one for one in self._mentions if one.place.line not in defining)

    def _named(self, front_matter: Section) -> Section:
        """Name the note: by its front matter, else its first heading, else its file."""
        if front_matter.name:
            return front_matter
        title = self.headings[0].text if self.headings else ""
        if front_matter.has_stat and title and not is_label(title):
            return replace(front_matter, name=title)
        stem, suffix = os.path.splitext(os.path.basename(self._source))
        # A pipe has no file's name to give.
        return replace(front_matter, name=stem if suffix else "")

    def _walk(self) -> Iterator[Found]:
        headings = {heading.line: heading for heading in self.headings}
        depth = 0
        for token in self._tokens:
            if token.nesting > 0 and token.level >= DEEPEST - 1:
                why = f"line {self._number(token)}: this is past the limit of {limits.NESTING}."
                yield Fault(self._number(token), InputError(f"{self._source}, {why}"))
                return
            if token.type == "fence":
                yield from self._fence(token)
            elif token.type in ("list_item_open", "list_item_close"):
                depth += token.nesting
            elif token.type == "inline":
                lines = list(self._lines_of(token))
                heading = headings.get(lines[0].number)
                if heading:
                    self._end_encounter()
                    self._encounter = [] if encounters.HEADING.search(heading.text) else None
                yield from self._paragraph(lines, depth, heading)
        self._end_encounter()

    def _end_encounter(self) -> None:
        """Read the names under a heading such as Encounter, if one of them has a count."""
        lines = self._encounter or ()
        if any(encounters.COUNTED.fullmatch(line.text) for line in lines):
            self._mentions += [
                encounters.in_a_line(one.text, self._source, one.number) for one in lines
            ]

    def _names_among(self, lines: Sequence[SourceLine], depth: int) -> Iterator[SourceLine]:
        for line in lines:
            text = shown_text(line.text[:200])
            is_listed = depth and ":" not in text and is_a_name(text.lstrip("0123456789 "))
            if is_listed or encounters.COUNTED.fullmatch(text):
                yield SourceLine(line.number, text)

    def _lines_of(self, token: "Token") -> Iterator[SourceLine]:
        for index, text in enumerate(token.content.split("\n"), _first_index(token)):
            yield SourceLine(self._lines[index].number, re.sub(f"^{_LEAD}", "", text.strip(" ")))

    def _fence(self, token: "Token") -> Iterator[Found]:
        words = token.info.lower().split()
        language = words[0] if words else ""
        line = self._number(token) + 1
        if language in ("toml", "") and re.search(_TOML_BLOCK, token.content):
            yield Fence(token.content, line)
        elif language == "json" and has_json_stat(token.content):
            yield Fence(token.content, line, is_json=True)
        elif language in ("encounter", "encounter-table"):
            yield from encounters.encounter(token.content, self._source, line)
        elif language in ("statblock", "yaml", "yml"):
            for found in yaml_sections(token.content, self._source, line, language):
                if isinstance(found, Section):
                    self._outline.add_section(found)
                else:
                    yield found

    def _paragraph(
        self, lines: Sequence[SourceLine], depth: int, heading: Heading | None
    ) -> Iterator[Found]:
        """Read a paragraph's table and lines. The parser's own tables would drop spare cells."""
        rows = _rows_of(lines)
        found: list[Found] = list(read_rows(rows, self._source, in_note=True))
        taken = {row.line for row in rows} if found else set()
        rest = [line for line in lines if line.number not in taken]
        for run, character in read_stat_lines(rest, self._source, in_list=depth > 0):
            taken.update(line.number for line in run)
            owner = self._outline.current
            is_owners = isinstance(character, Draft) and is_same(
                character.table["name"], owner.name
            )
            if isinstance(character, Draft) and is_owners and not owner.stat_lines:
                owner.stat_lines.append(character)
            else:
                found.append(character)
        yield from found
        # A table of encounters is one to roll on, and no list of who is there.
        for line in [] if rows else rest:
            yield from encounters.inline(line.text, self._source, line.number)
            yield from self._refuse_long_line(line)
        if self._encounter is not None and not heading:
            self._encounter += self._names_among(rest, depth)
        if self._has_keys:
            self._outline_the_rest(lines, rows, taken, depth, heading)
        elif heading:
            self._outline.add_heading(heading)

    def _refuse_long_line(self, line: SourceLine) -> Iterator[Fault]:
        if len(line.text) <= LONGEST_LINE or has_sign(line.text):
            return
        start = line.text[:200]
        pairs = [*pairs_in(start, 0), *pairs_in(start.partition(":")[2].strip("*_ "), 0)]
        if any(pair.is_stat for pair in pairs):
            why = f"A line of stats has at most {LONGEST_LINE:,} letters."
            yield Fault(line.number, InputError(f"{self._source}, line {line.number}: {why}"))

    def _outline_the_rest(
        self,
        lines: Sequence[SourceLine],
        rows: Sequence[Row],
        taken: set[int],
        depth: int,
        heading: Heading | None,
    ) -> None:
        """Give the outline the lines that no table of characters or stat line has `taken`."""
        sections = [] if taken else table_sections(rows)
        in_table = {row.line for row in rows} if sections else set()
        for line in lines:
            if line.number in taken:
                self._outline.interrupt()
            elif heading:
                self._outline.add_heading(heading)
            elif line.number not in in_table and not _is_rule(line):
                self._outline.add_line(line, depth)
            elif sections and line.number == rows[0].line:
                for section in sections:
                    self._outline.add_section(section)


def _block_tokens(lines: Sequence[SourceLine]) -> list["Token"]:
    text = "\n".join(line.text for line in lines)
    tokens: list[Token] = []
    parser().block.parse(re.sub(_MARKER_THEN_ODD_SPACE, r"\1 ", text), parser(), {}, tokens)
    return tokens


def _first_index(token: "Token") -> int:
    return token.map[0] if token.map else 0


def _rows_of(lines: Iterable[SourceLine]) -> list[Row]:
    rows = (Row(line.number, _cells(line.text)) for line in lines if not _is_rule(line))
    return [row for row in rows if row.cells]


def _is_rule(line: SourceLine) -> bool:
    """Tell whether this is the line of dashes under a table's header."""
    return bool(re.fullmatch(r"[\s|:-]+", line.text))


def _is_heading(opening: "Token", title: "Token") -> bool:
    """Tell a heading from keys that have a rule under them, which Markdown makes a heading too."""
    is_underlined = not opening.markup.startswith("#")
    return not is_underlined or not ("\n" in title.content or pairs_in(title.content, 0))


def _split_front_matter(text: str) -> tuple[str, str]:
    """Return the front matter and the body, in which blank lines keep the numbering."""
    found = re.match(_FRONT_MATTER, text)
    if not found:
        return "", text
    return found[0][: -len("---")], "\n" * found[0].count("\n") + text[found.end() :]


def _without_comments(text: str) -> list[SourceLine]:
    """Drop Obsidian's and HTML's comments, which may span paragraphs, but not those in code.

    A line that held only a comment goes altogether, so that it does not end a table.
    """
    if "%%" in text or "<" in text:
        text = re.sub(_CODE_OR_COMMENT, _comment_as_nulls, text)
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        is_only_a_comment = "\0" in line and not line.strip("\0 \t>")
        if not is_only_a_comment:
            lines.append(SourceLine(number, line.replace("\0", "")))
    return lines


def _comment_as_nulls(found: re.Match[str]) -> str:
    """Leave a null on each line of a comment. Decoded text has none of its own."""
    if not found["comment"]:
        return found[0]
    return "\0\n" * found[0].count("\n") + "\0"


def _cells(line: str) -> list[str]:
    """Split a row at its bars, or else at its tabs. Any other line has no cells."""
    cells = [""]
    if "|" in line:
        for piece in re.findall(_CELL_OR_BAR, line.strip()):
            if piece == "|":
                cells.append("")
            else:
                cells[-1] = piece
    if len(cells) == 1:
        return line.split("\t") if "\t" in line.strip() else []
    # The bars at a row's two ends are optional.
    if not cells[0]:
        del cells[0]
    if not cells[-1]:
        del cells[-1]
    return cells
