"""Finds the fenced TOML, tables and stat lines in a note or a sheet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gmkit import limits
from gmkit.games.common.importers import Equipment
from gmkit.storage.readers.game_choice import UsualGames
from gmkit.storage.readers.json_blocks import read_json
from gmkit.storage.readers.keys import has_json_stat
from gmkit.storage.readers.notes.drafts import Draft, checked
from gmkit.storage.readers.notes.markup import WIKI_LINK, parser
from gmkit.storage.readers.notes.sheets import sheet_rows
from gmkit.storage.readers.notes.stat_lines import SourceLine, has_sign, read_stat_lines
from gmkit.storage.readers.notes.tables import Row, read_rows
from gmkit.storage.readers.toml_blocks import ParsedFile, read_toml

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


class Fence(NamedTuple):
    text: str
    line: int
    is_json: bool = False


def may_hold_blocks(text: str) -> bool:
    """Rule out plain prose without the parser, which is slow to load."""
    return any(mark in text for mark in ("|", "\t", "```", "~~~")) or has_sign(text)


def read_note(text: str, source: str) -> Iterator[Fence | Draft | Equipment]:
    lines = _without_comments(_without_front_matter(text))
    text = re.sub(_MARKER_THEN_ODD_SPACE, r"\1 ", "\n".join(line.text for line in lines))
    tokens: list[Token] = []
    parser().block.parse(text, parser(), {}, tokens)
    list_depth = 0
    for token in tokens:
        first = token.map[0] if token.map else 0
        if token.type == "fence":
            is_toml = token.info.lower().split()[:1] in (["toml"], [])
            if is_toml and re.search(_TOML_BLOCK, token.content):
                yield Fence(token.content, lines[first].number + 1)
            elif token.info.lower().split()[:1] == ["json"] and has_json_stat(token.content):
                yield Fence(token.content, lines[first].number + 1, is_json=True)
        elif token.type in ("list_item_open", "list_item_close"):
            list_depth += token.nesting
        elif token.type == "inline":
            own = [
                SourceLine(lines[at].number, re.sub(f"^{_LEAD}", "", text))
                for at, text in enumerate(token.content.split("\n"), first)
            ]
            yield from _read_paragraph(own, source, list_depth > 0)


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


def _read_paragraph(
    lines: Sequence[SourceLine], source: str, in_list: bool
) -> Iterator[Draft | Equipment]:
    """Read a paragraph's table and stat lines. The parser's own tables would drop spare cells."""
    rows = [
        Row(line.number, cells)
        for line in lines
        if (cells := _cells(line.text)) and not re.fullmatch(r"[\s|:-]+", line.text)
    ]
    found = list(read_rows(rows, source, in_note=True))
    yield from found
    in_table = {row.line for row in rows} if found else set()
    yield from read_stat_lines(
        [line for line in lines if line.number not in in_table], source, in_list
    )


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


def read_notes(text: str, source: str, usual: UsualGames, already: int) -> ParsedFile:
    found: Iterable[Fence | Draft | Equipment] = ()
    is_note = source.lower().endswith((".md", ".markdown")) or "\n```" in text
    if rows := [] if is_note else sheet_rows(text, source):
        found = read_rows(rows, source, in_note=False)
    elif may_hold_blocks(text):
        found = read_note(text, source)
    blocks, stock = [], []
    for each in found:
        if isinstance(each, Equipment):
            stock.append(each)
        elif isinstance(each, Draft):
            blocks.append(checked(each, usual))
        else:
            read = read_json if each.is_json else read_toml
            blocks += read(each.text, source, usual, already + len(blocks), line=each.line)
        limits.BLOCKS.check(already + len(blocks) + len(stock), source)
    return ParsedFile(blocks, stock)
