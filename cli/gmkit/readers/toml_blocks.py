"""Finds the stat blocks in TOML, in the order that they were written.

Each block is parsed alone. Parsed whole, a file would lose the order of its `[[npc]]` and `[[pc]]`
and the line of each block, and could have `[npc]` only once.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial

from gmkit import limits
from gmkit.errors import FieldError, InputError
from gmkit.games.common.block import KINDS, Kind
from gmkit.games.common.written import Keys
from gmkit.language.game_choice import UsualGames
from gmkit.language.keys import VOCABULARY
from gmkit.readers.file_blocks import parsed_block
from gmkit.readers.library import read_or_defer
from gmkit.readers.parsed import Parsed, as_list
from gmkit.readers.toml_text import STRING_OR_COMMENT, Document
from gmkit.words import key, quote

_HEADER_LINE = r"""^[ \t]*+\[\[?[ \t]*["']?(?:npc|pc)["']?[ \t]*\]\]?+(?!\s*[],])"""
"""With a comma or a bracket after it, `["npc"]` is an item of a list."""
_HEADER_IN_MID_LINE = r"\[\[(?:npc|pc)\]\][ \t]*$"
"""`cat` puts one there, after a file that has no last newline."""
_HEADER = rf"(?im){STRING_OR_COMMENT}|(?P<header>{_HEADER_LINE}|{_HEADER_IN_MID_LINE})"


def read_toml(document: Document, usual: UsualGames, already: int = 0) -> list[Parsed]:
    """Read the blocks, of which `already` came before."""
    preamble, *sections = _split_at_headers(document)
    limits.BLOCKS.check(already + len(sections), document.source)
    blocks: list[Parsed] = []
    if preamble.text:
        blocks += _read_section(preamble, _blocks_with_no_header, usual)
    for section in sections:
        blocks += _read_section(section, _block_under_header, usual)
    limits.BLOCKS.check(already + len(blocks), document.source)
    return blocks


def spellings(name: str) -> set[str]:
    """Return every word that a file may have for this key."""
    words = {key(name)}
    for vocabulary in VOCABULARY.values():
        words.update(word for word, meant in vocabulary.spellings.items() if meant == key(name))
    return words


def refuse_inner_blocks(table: Keys) -> None:
    """Refuse `npc` or `pc` as a key of a block, where the characters in it would be lost."""
    for name in table:
        if key(name) in KINDS:
            raise FieldError(
                name,
                f"{quote(name)} cannot be a key inside a block. Start each character with "
                f"[[{key(name)}]], or write custom.{key(name)} for a key of your own.",
            )


def _split_at_headers(document: Document) -> list[Document]:
    """Return the text before the first header, and then each header with what follows it."""
    starts = [found.start() for found in re.finditer(_HEADER, document.text) if found.lastgroup]
    sections = []
    line = document.first_line
    for start, stop in zip([0, *starts], [*starts, None], strict=True):
        text = document.text[start:stop]
        sections.append(Document(document.source, text, line))
        line += text.count("\n")
    return sections


def _read_section(
    section: Document, find_tables: Callable[[Keys], Iterator[tuple[Kind, Keys]]], usual: UsualGames
) -> Iterator[Parsed]:
    def placed(error: FieldError) -> InputError:
        line = section.find_key(spellings(error.key)) if error.key else section.first_line
        return section.fault(line, str(error))

    try:
        for index, (kind, table) in enumerate(find_tables(section.parse())):
            limits.BLOCKS.check(index + 1, section.source)
            refuse_inner_blocks(table)
            read = partial(parsed_block, section.source, kind, usual)
            yield read_or_defer(table, read, placed, (section, index))
    except FieldError as error:
        raise placed(error) from None


def _block_under_header(parsed: Keys) -> Iterator[tuple[Kind, Keys]]:
    """Yield the one block. To tomllib, `[npc]` and `[NPC.custom]` are two tables."""
    kind = Kind(key(next(iter(parsed))))
    block: Keys = {}
    for header, value in parsed.items():
        if key(header) != kind:
            raise _stray_header(header)
        for table in as_list(value):
            if twice := sorted(block.keys() & table.keys()):
                raise FieldError(twice[0], f"{quote(twice[0])} is set twice. Keep one.")
            block |= table
    yield kind, block


def _blocks_with_no_header(parsed: Keys) -> Iterator[tuple[Kind, Keys]]:
    """Yield the one bare block, or each in `npc = [{…}]` and `pc = [{…}]`."""
    if "name" in map(key, parsed):
        yield Kind.NPC, parsed
        return
    for name, value in parsed.items():
        tables = as_list(value)
        if not all(isinstance(table, dict) for table in tables):
            raise FieldError(
                name, f"{quote(name)} belongs to no stat block. Put it under [[npc]], with a name."
            )
        if key(name) not in KINDS:
            raise _stray_header(name)
        for table in tables:
            yield Kind(key(name)), table


def _stray_header(name: str) -> FieldError:
    return FieldError(
        name,
        f"{quote(name)} is not a header here. A block starts with [[npc]] or [[pc]]. "
        "Its own tables come straight after it, and are written like [npc.custom] or [pc.custom].",
    )
