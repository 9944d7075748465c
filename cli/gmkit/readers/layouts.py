"""Tells whether a file is TOML, JSON or a note, and hands it to the reader of that layout."""

import re

from gmkit.errors import InputError
from gmkit.language.game_choice import UsualGames
from gmkit.readers.decoding import decode, decode_note
from gmkit.readers.files import NOTES
from gmkit.readers.parsed import ParsedBlock, ParsedFile
from gmkit.readers.shared_warnings import warned_of_once
from gmkit.readers.toml_blocks import read_toml
from gmkit.readers.toml_text import Document
from gmkit.record import replace
from gmkit.words import plain

_JSON_START = r'[\s\[]*+\{\s*["}]|\s*\[\s*\]\s*\Z'
_TOML_BLOCK = r"(?im)^[ \t]*\[+(?:npc|pc)\]+[ \t]*\n[ \t]*\w+ *="
_TOML_NAME = r'(?im)^[ \t]*name\s*=\s*"'
_FENCE = r"(?s)(```|~~~).*?(?:\1|\Z)"


def read_source(
    data: bytes,
    source: str,
    usual: UsualGames,
    already: int = 0,
    heading: str = "",
) -> ParsedFile:
    """Read a file of any layout.

    `already` counts earlier blocks.
    """
    file_name = source.lower()
    warnings: list[str] = []
    if file_name.endswith(NOTES) and not file_name.endswith(".json"):
        document = Document(source, decode_note(data, source, warnings.append))
    else:
        document = Document(source, decode(data, source))

    if heading:
        contents = _read_notes(document, usual, already, heading)
    elif file_name.endswith(".json") or re.match(_JSON_START, document.text):
        from gmkit.readers.json_blocks import read_json

        is_piped = not file_name.endswith(".json")
        contents = ParsedFile(read_json(document, usual, already, is_piped=is_piped))
    elif file_name.endswith(".toml"):
        contents = ParsedFile(read_toml(document, usual, already))
    else:
        contents = _read_toml_or_notes(document, usual, already)
    if not file_name.endswith(".toml"):
        contents = replace(contents, blocks=warned_of_once(contents.blocks, source))
    return _with_warnings(contents, warnings) if warnings else contents


def _with_warnings(contents: ParsedFile, warnings: list[str]) -> ParsedFile:
    """Put a file's warnings on its blocks, so that they are given only when one is used."""
    blocks = []
    for parsed in contents.blocks:
        if isinstance(parsed, ParsedBlock):
            parsed = replace(parsed, warnings=warnings + parsed.warnings)
        blocks.append(parsed)
    return replace(contents, blocks=blocks)


def _read_notes(
    document: Document, usual: UsualGames, already: int, heading: str = ""
) -> ParsedFile:
    from gmkit.readers.notes.files import read_notes

    return read_notes(document.text, document.source, usual, already, heading)


def _read_toml_or_notes(document: Document, usual: UsualGames, already: int) -> ParsedFile:
    """Read text whose name does not give its layout, as a pipe's does not."""
    text = document.text
    has_fence = "```" in text or "~~~" in text
    if not has_fence and "[" in text and re.search(_TOML_BLOCK, text):
        return ParsedFile(read_toml(document, usual, already))
    if not _begins_as_toml(text):
        return _read_notes(document, usual, already)
    try:
        return ParsedFile(read_toml(document, usual, already))
    except InputError:
        outside_fences = re.sub(_FENCE, "", text)
        if re.search(_TOML_BLOCK, outside_fences) or re.search(_TOML_NAME, outside_fences):
            raise
        # A note may begin with a link in brackets, or with a line that has an equals sign.
        contents = _read_notes(document, usual, already)
        if contents.is_empty and not document.source.lower().endswith(".md"):
            raise
        return contents


def _begins_as_toml(text: str) -> bool:
    for found in re.finditer(r".+", text):
        line = plain(found[0])
        if line and not line.startswith(("#", "```")):
            return line.startswith(("[", "{")) or "=" in line
    return True
