"""Walks a note, and hands each fence, table and line to the reader of its layout."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from gmkit import limits
from gmkit.games import SCHEMAS
from gmkit.games.common.importers import Equipment
from gmkit.readers.keys import has_json_stat
from gmkit.readers.notes.columns import CHOICES, HEALTH, KEYS, NUMBERED, STATS, pattern_of
from gmkit.readers.notes.drafts import Draft, PassedOver, Reference
from gmkit.readers.notes.key_lines import pairs_in
from gmkit.readers.notes.markup import WIKI_LINK, parser, shown_text
from gmkit.readers.notes.outline import Heading, Outline, is_label
from gmkit.readers.notes.sections import Section, read_section
from gmkit.readers.notes.stat_lines import SourceLine, has_sign, read_stat_lines
from gmkit.readers.notes.stat_tables import table_sections
from gmkit.readers.notes.tables import Row, read_rows
from gmkit.readers.notes.yaml_blocks import encounter, yaml_sections
from gmkit.readers.parsed import Fault

if TYPE_CHECKING:
    from markdown_it.token import Token

_TOML_BLOCK = r"(?im)^[ \t]*(?:\[+ ?(?:npc|pc)\b|(?:npc|pc|name) *=)"
_FRONT_MATTER = (
    r"(?s)---[ \t]*\n(?:[ \t]*(?:#[^\n]*)?\n)*+[ \t]*[\w\"' -]{1,80}:.*?\n(?:---|\.\.\.)"
)
_CODE_OR_COMMENT = (
    r"(?ms)^[ \t>]*(?P<fence>`{3,}(?=[^`\n]*$)|~{3,}).*?(?:^[ \t>]*(?P=fence)|\Z)"
    r"|(?<!`)(?P<ticks>`{1,2})[^`\n]+(?P=ticks)|\\."
    r"|(?P<comment>%%.*?%%|<!--.*?(?:-->|\Z)|<(?P<tag>script|style)\b.*?(?:</(?P=tag)>|\Z))"
)
_MARKER_THEN_ODD_SPACE = r"(?m)^([ \t>]*(?:[-*+>]|\d{1,9}[.)]))[^\S\n\t ]"
_LEAD = r"(?:\[.\]\s+|\[![\w|-]+\][+-]?\s*|[•·]\s*)+"
"""A task's box, a callout's type, or a bullet that was pasted as text."""
_CELL_OR_BAR = rf"(?:{WIKI_LINK}|\\.|[^|])+|\|"


_A_STAT = pattern_of({word for word in NUMBERED if KEYS.get(word) in {*STATS - HEALTH, "bonus"}})
_FREE_SIGN = re.compile(
    rf"\b{_A_STAT}(?:\W{{0,12}}(?:\d|dl|{'|'.join(CHOICES['wits'])})"
    rf"|\W{{0,30}}?[|\t]|\W{{0,4}}: *\\?\[)"
    rf"|\dd ?\+ ?\d|\b(?:extends|tier)\W{{0,4}}[:|]|\bsystem\W{{1,9}}{pattern_of(set(SCHEMAS))}"
)
"""What any stat block in a free layout has, in lower case."""


class Fence(NamedTuple):
    text: str
    line: int
    is_json: bool = False


Found = Fence | Draft | Equipment | Reference | Fault | PassedOver


def may_hold_blocks(text: str) -> bool:
    """Rule out plain prose without the parser, which is slow to load."""
    has_mark = any(mark in text for mark in ("|", "\t", "```", "~~~"))
    return has_mark or has_sign(text) or _may_have_keys(text)


def _may_have_keys(text: str) -> bool:
    return bool(_FREE_SIGN.search(re.sub(r"</?\w{1,6}>|_", " ", text.lower())))


class Note:
    def __init__(self, text: str, source: str) -> None:
        self._source, self._has_keys = source, _may_have_keys(text)
        self._lines = _without_comments(_without_front_matter(text))
        self._tokens: list[Token] = []
        body = re.sub(_MARKER_THEN_ODD_SPACE, r"\1 ", "\n".join(line.text for line in self._lines))
        parser().block.parse(body, parser(), {}, self._tokens)
        self.headings = [
            Heading(int(token.tag[1]), shown_text(title.content[:1_000]), self._number(token))
            for token, title in pairwise(self._tokens)
            if token.type == "heading_open" and _is_heading(token, title)
        ]
        front_matter = list(self._front_matter(text))
        self.found: list[Found] = [each for each in front_matter if isinstance(each, Fault)]
        own = next((each for each in front_matter if isinstance(each, Section)), Section("", 1, []))
        self._outline = Outline(self._named(own))
        self.found += self._walk()
        sections = [each for each in self._outline.sections if each.pairs]
        limits.BLOCKS.check(sum(any(p.is_stat for p in each.pairs) for each in sections), source)
        self.found += filter(None, (read_section(each, source) for each in sections))

    def _number(self, token: "Token") -> int:
        return self._lines[token.map[0] if token.map else 0].number

    def _front_matter(self, text: str) -> Iterator[Section | Reference | Fault]:
        found = re.match(_FRONT_MATTER, text)
        if found and self._has_keys:
            yield from yaml_sections(found[0][:-3], self._source, 1)

    def _named(self, front_matter: Section) -> Section:
        """Name the note: by its front matter, else its first heading, else its file."""
        stem, suffix = os.path.splitext(os.path.basename(self._source))
        name = front_matter.name
        if not name and any(pair.is_stat for pair in front_matter.pairs):
            name = next((each.text for each in self.headings[:1] if not is_label(each.text)), "")
        return front_matter._replace(name=name or (stem if suffix else ""))

    def _walk(self) -> Iterator[Found]:
        depth, headings = 0, {heading.line: heading for heading in self.headings}
        for token in self._tokens:
            if token.type == "fence":
                yield from self._fence(token)
            elif token.type in ("list_item_open", "list_item_close"):
                depth += token.nesting
            elif token.type == "inline":
                lines = [
                    SourceLine(self._lines[at].number, re.sub(f"^{_LEAD}", "", text.strip(" ")))
                    for at, text in enumerate(token.content.split("\n"), (token.map or [0])[0])
                ]
                yield from self._paragraph(lines, depth, headings.get(lines[0].number))

    def _fence(self, token: "Token") -> Iterator[Found]:
        language, line = "".join(token.info.lower().split()[:1]), self._number(token) + 1
        if language in ("toml", "") and re.search(_TOML_BLOCK, token.content):
            yield Fence(token.content, line)
        elif language == "json" and has_json_stat(token.content):
            yield Fence(token.content, line, is_json=True)
        elif language in ("encounter", "encounter-table"):
            yield from encounter(token.content, self._source, line)
        elif language in ("statblock", "yaml", "yml"):
            for each in yaml_sections(token.content, self._source, line, language):
                if isinstance(each, Section):
                    self._outline.section(each)
                else:
                    yield each

    def _paragraph(
        self, lines: Sequence[SourceLine], depth: int, heading: Heading | None
    ) -> Iterator[Found]:
        """Read a paragraph's table and lines. The parser's own tables would drop spare cells."""
        rules = {line.number for line in lines if re.fullmatch(r"[\s|:-]+", line.text)}
        rows = [
            Row(e.number, cells)
            for e in lines
            if e.number not in rules and (cells := _cells(e.text))
        ]
        found: list[Found] = list(read_rows(rows, self._source, in_note=True))
        taken = {row.line for row in rows} if found else set()
        rest = [line for line in lines if line.number not in taken]
        for run, each in read_stat_lines(rest, self._source, depth > 0):
            taken.update(line.number for line in run)
            found.append(each)
        yield from found
        if not self._has_keys:
            if heading:
                self._outline.heading(heading)
            return
        sections = [] if taken else table_sections(rows)
        in_table = {row.line for row in rows} if sections else set()
        for line in lines:
            if line.number in taken:
                self._outline.interrupt()
            elif heading:
                self._outline.heading(heading)
            elif line.number not in in_table and line.number not in rules:
                self._outline.line(line, depth)
            elif sections and line.number == rows[0].line:
                for section in sections:
                    self._outline.section(section)


def _is_heading(opening: "Token", title: "Token") -> bool:
    """Tell a heading from keys that have a rule under them, which Markdown makes a heading too."""
    is_underlined = not opening.markup.startswith("#")
    return not is_underlined or not ("\n" in title.content or pairs_in(title.content, 0))


def _without_front_matter(text: str) -> str:
    """Blank the front matter. Its lines stay, so that the rest keep their numbers."""
    found = re.match(_FRONT_MATTER, text)
    return "\n" * found[0].count("\n") + text[found.end() :] if found else text


def _without_comments(text: str) -> list[SourceLine]:
    """Drop Obsidian's and HTML's comments, which may span paragraphs, but not those in code.

    A line that held only a comment goes altogether, so that it does not end a table.
    """
    if "%%" not in text and "<" not in text:
        return [SourceLine(*each) for each in enumerate(text.split("\n"), 1)]

    def marked(found: re.Match[str]) -> str:
        return "\0\n" * found[0].count("\n") + "\0" if found["comment"] else found[0]

    return [
        SourceLine(number, line.replace("\0", ""))
        for number, line in enumerate(re.sub(_CODE_OR_COMMENT, marked, text).split("\n"), 1)
        if "\0" not in line or line.strip("\0 \t>")
    ]


def _cells(line: str) -> list[str]:
    cells = [""]
    for piece in re.findall(_CELL_OR_BAR, line.strip()) if "|" in line else ():
        if piece == "|":
            cells.append("")
        else:
            cells[-1] = piece
    if len(cells) > 1:
        # The bars at a row's two ends are optional.
        cells = cells if cells[0] else cells[1:]
        return cells if cells[-1] else cells[:-1]
    return line.split("\t") if "\t" in line.strip() else []
