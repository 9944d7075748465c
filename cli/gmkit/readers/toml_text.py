"""TOML as people type it: mends what has only one meaning, and explains what has not."""

import re
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from gmkit import limits
from gmkit.errors import InputError
from gmkit.words import key, plain, quote

_TEXT_OR_COMMENT = (
    r'(?s)"""[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*(?:"{3,5})?'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"[^"\\\n]*(?:\\[^\n][^"\\\n]*)*"?'
    r"|'[^'\n]*'?"
    r"|#[^\n]*"
)
_TOO_DEEP = rf"(?:\.[^.=,\n]{{0,200}}){{{limits.NESTING.most}}}"
_MENDABLE = (
    r"(?m)^[ \t]*```\w*[ \t]*$"
    r"|(?P<key>(?:^|(?<=[{,]))[^\S\n]*[^\W\d][\w -]{0,200}(?==))"
    r"|(?P<word>(?i:\b(?:true|false)\b|(?<=\[) ?(?:npc|pc)(?= ?\.)))"
    r"|[^\S\n\t ]|[−–\u200b\u2060\ufeff]"
)
_CURLY = "“”„‘’«»"


class Document(NamedTuple):
    source: str
    text: str
    bare: str
    """The text with its strings and comments blanked out, place for place."""
    first_line: int = 1

    def line_at(self, place: int) -> int:
        return self.text.count("\n", 0, place) + self.first_line

    def fault(self, place: int, message: str) -> InputError:
        return InputError(f"{self.source}, line {self.line_at(place)}: {message}")

    def find_key(self, names: set[str], start: int = 0, stop: int | None = None) -> int:
        """Return where one of these keys is set or opens a table; failing that, the start."""
        place = start
        for line in self.text[start:stop].split("\n"):
            path = line.partition("=")[0].partition("#")[0].split(".")
            if any(key(part.strip(" \t\"'[]")) in names for part in path[:5]):
                return place
            place += len(line) + 1
        return start

    def blanked(self, spans: Iterable[tuple[int, int]]) -> "Document":
        """Put spaces in place of these parts, so that the rest keeps its lines."""
        text, bare, done = [], [], 0
        for start, stop in spans:
            blank = re.sub(r"[^\n]", " ", self.text[start:stop])
            text += [self.text[done:start], blank]
            bare += [self.bare[done:start], blank]
            done = stop
        return self._replace(
            text="".join(text) + self.text[done:], bare="".join(bare) + self.bare[done:]
        )

    def check_depth(self, start: int = 0, stop: int | None = None) -> None:
        """Refuse what would cost the parser too much, before it runs."""
        bare, most = self.bare[start:stop], limits.NESTING.most
        too_deep = f"this is past the limit of {limits.NESTING}."
        if bare.count(".") >= most and (found := re.search(_TOO_DEEP, bare)):
            raise self.fault(start + found.start(), too_deep)
        depth = 0
        for found in (
            re.finditer(r"[][{}]", bare) if bare.count("[") + bare.count("{") > most else ()
        ):
            depth = max(depth + (1 if found[0] in "[{" else -1), 0)
            if depth > most:
                raise self.fault(start + found.start(), too_deep)
        if len(bare) >= 1000 and (found := re.search(r"\b\w{1000}", bare)):
            raise self.fault(start + found.start(), "this word is too long. Put it in quotes.")

    def parse(self, start: int = 0, stop: int | None = None, header: str = "") -> dict[str, Any]:
        """Parse a part of the document, as if it followed `header`."""
        self.check_depth(start, stop)
        text, bare = self.text[start:stop], self.bare[start:stop]
        with suppress(tomllib.TOMLDecodeError):
            if len(table := tomllib.loads(header + text)) == 1 or not header:
                return table
        try:
            return tomllib.loads(header + _mended(text, bare))
        except tomllib.TOMLDecodeError as error:
            raise self._explain(str(error), start, text, bare) from None

    def _explain(self, error: str, start: int, text: str, bare: str) -> InputError:
        problem, _, where = error.rpartition(" (at ")
        lines = text.rstrip().split("\n")
        numbers = [int(number) for number in re.findall(r"\d+", where)] or [len(lines), 0]
        row = min(numbers[0], len(lines)) - 1
        line = lines[row]
        offset = sum(len(before) + 1 for before in lines[:row])
        column, remedy = _remedy(problem, line, bare[offset : offset + len(line)], numbers[1])
        return InputError(
            f"{self.source}, line {self.line_at(start) + row}, character {column or len(line)}: "
            f"cannot read {quote(line.strip())}.\n{remedy}"
        )


def open_document(text: str, source: str) -> Document:
    return Document(source, text, re.sub(_TEXT_OR_COMMENT, _blank, text))


def _blank(found: re.Match[str]) -> str:
    return (" " if found[0][0] == "#" else '"') * len(found[0])


def _mended(text: str, bare: str) -> str:
    """Mend fences, spaces in keys, `True`, and typographic spaces and minuses outside strings."""
    pieces, done = [], 0
    for found in re.finditer(_MENDABLE, bare):
        typed = text[found.start() : found.end()]
        if found["key"]:
            name = typed.strip()
            mend = f'"{name}"' if " " in name or not name.isascii() else name
        else:
            mend = typed.lower() if found["word"] else "" if "`" in typed else plain(typed) or " "
        pieces += [text[done : found.start()], mend.ljust(len(typed))]
        done = found.end()
    return "".join(pieces) + text[done:]


def _remedy(problem: str, line: str, bare: str, column: int) -> tuple[int, str]:
    unclosed = line.count('"') % 2
    curly = [at for at, char in enumerate(line if unclosed else bare) if char in _CURLY]
    if curly:
        return curly[0] + 1, 'It has a curly quote. Use straight quotes: "..."'
    if problem.startswith(("Cannot overwrite", "Cannot declare", "Duplicate", "Cannot mutate")):
        return 1, "That key is set twice. Keep one, or start a new block with [[npc]]."
    if "\\" in line and problem.startswith(("Unescaped", "Invalid hex", "Escaped")):
        return column, "A backslash in double quotes must be doubled; or use 'single quotes'."
    if line.startswith('{"'):
        return 1, "This is JSON among TOML. Give the two as separate files."
    if "=" not in bare and problem.startswith(("Expected '='", "Invalid statement")):
        return column, "Write each line as key = value, or start it with # to make it a comment."
    if problem.startswith(("Invalid value", "Expected newline")):
        return column, 'Give one value, with any text or dice in straight quotes: key = "..."'
    return column, f"{quote(problem)[1:-1]}. Check its quotes, commas and brackets."
