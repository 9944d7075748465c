"""Parses a piece of TOML with tomllib, and gives each error its line and a remedy."""

import re
import tomllib
from collections.abc import Collection
from typing import Any

from gmkit import limits
from gmkit.errors import InputError
from gmkit.record import Record
from gmkit.words import key, quote

STRING_OR_COMMENT = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+(?:"{3,5})?'
    r"|'''[\s\S]*?(?:'{3,5}|\Z)"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*'?"
    r"|#.*"
)
_TOO_COSTLY = (
    rf"{STRING_OR_COMMENT}"
    rf"|(?P<deep_key>(?:\.[^.=,\n]{{0,200}}+){{{limits.NESTING.most}}})"
    r"|(?P<long_word>\b\w{1000})"
)
"""What would take tomllib minutes, or all of the memory."""
TOO_DEEP = f"this is past the limit of {limits.NESTING}."

_REMEDIES_BY_LINE = {
    r"^[^\x00-\x7f]{12}": "If it is garbled, UTF-8 was joined to UTF-16. Save each part as UTF-8.",
    r"[“”„‘’«»]": 'It has a curly quote. Use straight quotes: "..."',
    r"[^\S\t ]|[\u200b\u2060\ufeff]": "It has a no-break or invisible space. Type a plain one.",
    r"[−–] ?\d": "It has a typographic minus. Type a plain one: -1",
    r"^\s*```": "That is a Markdown fence. Delete the line.",
    r'^\{"': "This is JSON among TOML. Give the two as separate files.",
    r"(?:^|[{,])\s*\w+ +\w[\w ]*=": "A key cannot have a space. Write _ in its place.",
    r"(?:^|[{,])\s*\w*[^\W\x00-\x7f]\w*\s*=": "Put a key with such letters in straight quotes.",
    r"\b(?:True|TRUE|False|FALSE)\b": "Write true and false in small letters.",
}
"""Each pattern is tried on the line at fault, without its strings and its comment."""
_REMEDIES_BY_PROBLEM = {
    r"Cannot|Duplicate": "That key is set twice. Keep one, or start a new block with [[npc]].",
    r"Unescaped|Invalid hex|Escaped": (
        "A backslash in double quotes must be doubled; or use 'single quotes'."
    ),
    r"Expected '='|Invalid statement": (
        "Write each line as key = value, or start it with # to make it a comment."
    ),
    r"Invalid value|Expected newline": (
        'Give one value, with any text or dice in straight quotes: key = "..."'
    ),
}
"""Each pattern is tried on the start of tomllib's message."""


class Document(Record):
    """Some text, with the file that it is in and the line that it begins on."""

    source: str
    text: str
    first_line: int = 1

    def line_at(self, offset: int) -> int:
        return self.first_line + self.text.count("\n", 0, offset)

    def fault(self, line: int, message: str) -> InputError:
        return InputError(f"{self.source}, line {line}: {message}")

    def find_key(self, names: Collection[str]) -> int:
        """Return the line where one of these keys is set or opens a table, or else the first."""
        for number, line in enumerate(self.text.split("\n"), self.first_line):
            if number == self.first_line and line.lstrip().startswith("["):
                # This is the block's own header.
                continue
            dotted_key = line.partition("=")[0].partition("#")[0]
            for part in dotted_key.split(".")[:5]:
                if key(part.strip(" \t\"'[]")) in names:
                    return number
        return self.first_line

    def parse(self) -> dict[str, Any]:
        self._check_cost()
        try:
            return tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            raise self._explained(error) from None
        except RecursionError:
            raise self.fault(self.first_line, TOO_DEEP) from None

    def _check_cost(self) -> None:
        lines = self.text.split("\n")
        if all(len(line) < 1000 and line.count(".") < limits.NESTING.most for line in lines):
            return  # Every command reads gmkit.toml, and the pattern is slow to compile.
        for found in re.finditer(_TOO_COSTLY, self.text):
            if found.lastgroup == "deep_key":
                raise self.fault(self.line_at(found.start()), TOO_DEEP)
            if found.lastgroup == "long_word":
                too_long = "this word is too long. Put it in quotes."
                raise self.fault(self.line_at(found.start()), too_long)

    def _explained(self, error: tomllib.TOMLDecodeError) -> InputError:
        # Before Python 3.14, the position is only in the message.
        problem, _, position = str(error).rpartition(" (at ")
        lines = self.text.rstrip().split("\n")
        row, column = len(lines), len(lines[-1])
        if found := re.match(r"line (\d+), column (\d+)", position):
            row, column = min(int(found[1]), len(lines)), int(found[2])
        line = lines[row - 1]
        return InputError(
            f"{self.source}, line {self.first_line + row - 1}, character {column}: "
            f"cannot read {quote(line.strip())}.\n{_remedy(problem, line)}"
        )


def _remedy(problem: str, line: str) -> str:
    has_open_quote = line.count('"') % 2 == 1
    syntax = line if has_open_quote else re.sub(STRING_OR_COMMENT, '""', line)
    for pattern, remedy in _REMEDIES_BY_LINE.items():
        if re.search(pattern, syntax[: limits.LINE.most]):
            return remedy
    for pattern, remedy in _REMEDIES_BY_PROBLEM.items():
        if re.match(pattern, problem):
            return remedy
    return f"{quote(problem)[1:-1]}. Check its quotes, commas and brackets."
