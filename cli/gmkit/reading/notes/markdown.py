"""The fenced TOML, tables and stat lines of a note."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gmkit.errors import InputError
from gmkit.games.common.layouts import LineError, Stock
from gmkit.reading.notes.drafts import LAYOUTS, Draft, Place
from gmkit.reading.notes.markup import bare_text, parser, without_wiki_links
from gmkit.reading.notes.tables import Row, read_rows
from gmkit.record import Record
from gmkit.words import plain

if TYPE_CHECKING:
    from markdown_it.token import Token

_LINE_SIGNS = [re.compile(each.line_sign) for each in LAYOUTS.values() if each.line_sign]
_TOML_BLOCK = r"(?im)^[ \t]*(?:\[+ ?(?:npc|pc)\b|(?:npc|pc|name) *=)"
_BOLD_NAME = r"^(\*\*|__)([^*:()]{1,200}?)\.?\1 (?=[*_]?(?:\d|Threat))"
"""With no colon after it."""
_LONGEST_LINE = 5_000


class Fence(Record):
    text: str
    line: int


def may_hold_blocks(text: str) -> bool:
    """Plain prose is told without the parser, which is slow to load."""
    marks = ("|", "\t", "```", "~~~")
    return any(mark in text for mark in marks) or any(sign.search(text) for sign in _LINE_SIGNS)


def read_note(text: str, source: str) -> Iterator[Fence | Draft | Stock]:
    text = _without_front_matter(text)
    lines = text.split("\n")
    tokens: list[Token] = []
    parser().block.parse(text, parser(), {}, tokens)
    in_table, list_depth = False, 0
    for token in tokens:
        first, stop = token.map or (0, 0)
        if token.type == "fence":
            if token.info.lower().split()[:1] in (["toml"], []) and re.search(
                _TOML_BLOCK, token.content
            ):
                yield Fence(token.content, first + 2)
        elif token.type in ("table_open", "table_close"):
            # From its own lines, since the parser drops the cells that a row has too many of.
            in_table = token.type == "table_open"
            own = [re.sub(r"^[ \t>]*", "", line) for line in lines[first:stop]]
            yield from _read_lines(own, first + 1, source, in_list=False)
        elif token.type in ("list_item_open", "list_item_close"):
            list_depth += token.nesting
        elif token.type == "inline" and not in_table:
            yield from _read_lines(token.content.split("\n"), first + 1, source, list_depth > 0)


def _without_front_matter(text: str) -> str:
    """Or Obsidian's %% comments. Their lines stay, empty."""
    end = text.find("\n---", 3) if text.startswith("---\n") else -1
    if end > 0 and re.match(r"\s*[\w -]{1,80}:", text[4:end]):
        text = "\n" * text.count("\n", 0, end + 4) + text[end + 4 :]
    parts = re.split(r"(?m)^%%[ \t]*$", text)
    for at in range(1, len(parts) - 1, 2):
        parts[at] = "\n" * parts[at].count("\n")
    return "".join(parts)


def _read_lines(
    lines: Sequence[str], first: int, source: str, in_list: bool
) -> Iterator[Draft | Stock]:
    """One paragraph or table."""
    rows: list[Row] = []
    entries: list[tuple[int, list[str]]] = []
    for number, line in enumerate(lines, first):
        if cells := _cells(line):
            if not re.fullmatch(r"[\s|:-]+", line):
                rows.append(Row(number, cells))
        elif entries and _continues(entries[-1][1][-1], line, in_list):
            entries[-1][1].append(line)
        else:
            entries.append((number, [line]))
    found = list(read_rows(rows, source, in_note=True))
    if not found:
        entries = sorted([*entries, *((row.line, [lines[row.line - first]]) for row in rows)])
    yield from found
    for number, parts in entries:
        yield from _read_line(" ".join(parts), Place(source, number))


def _cells(line: str) -> list[str]:
    bare = without_wiki_links(line)
    cells = re.split(r"(?<!\\)\|", bare.strip())
    if len(cells) > 1:
        # The bars at a row's two ends are optional.
        cells = cells if cells[0] else cells[1:]
        return cells if cells[-1] else cells[:-1]
    return bare.split("\t") if "\t" in bare.strip() else []


def _continues(before: str, line: str, in_list: bool) -> bool:
    """Whether a long line was wrapped here."""
    in_brackets = before.rfind("(") > before.rfind(")")
    left_open = in_brackets or before.rstrip().endswith((",", " or", " with"))
    return (left_open or in_list) and ":" not in line


def _read_line(typed: str, place: Place) -> Iterator[Draft]:
    if not any(sign.search(typed[:_LONGEST_LINE]) for sign in _LINE_SIGNS):
        return
    named = re.sub(_BOLD_NAME, r"\2: ", typed[:_LONGEST_LINE])
    line = " ".join(plain(bare_text(named)).split()).lstrip("•· ")
    doubts: list[str] = []
    for layouts in LAYOUTS.values():
        try:
            table = layouts.read_line(line, doubts.append)
        except InputError as error:
            column = typed.find(error.piece) + 1 if isinstance(error, LineError) else 1
            raise place.fault(error, column or 1) from None
        if table and len(typed) > _LONGEST_LINE:
            raise place.fault(InputError(f"A stat line has at most {_LONGEST_LINE:,} letters."))
        if table:
            yield Draft(place, table, doubts=doubts)
            return
