"""How a game reads its published lines and tables. The text that it gets has no markup."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from types import MappingProxyType
from typing import Generic, TypeVar

from gmkit.errors import FieldError, InputError, Warn
from gmkit.games.common.block import AnyStats, BlockOf
from gmkit.games.common.entries import DAMAGE
from gmkit.games.common.written import Keys
from gmkit.record import Record
from gmkit.words import plain, quote, slug

Cells = Mapping[str, str]
"""A row's cells that are not empty, by their columns' keys."""
Armory = Callable[[str, str], Keys | None]
"""Gives the entry of a kind, `weapon` or `armor`, and a name."""

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|(?:oct|nov|dec)(?:ober|ember)?)\.?"
)
_YEAR = r"(?:19|20)\d\d"
_DAYS = (
    rf"\d\d?[/.-]\d\d?[/.-]{_YEAR}",
    rf"{_YEAR}[/.-]\d\d?[/.-]\d\d?",
    r"\d\d?\.\d\d?\.\d\d",
    # With a short year, only a leading zero or a time tells a date from an array.
    r"(?=(?:\d+[/-]){0,2}0\d|\S+ \d\d?:\d\d)\d\d?[/-]\d\d?[/-]\d\d",
    rf"\d\d?(?:[-/ ]|\. ?){_MONTH}(?:[-/ ](?:{_YEAR}|\d\d))?",
    rf"{_MONTH}[-/ ](?:{_YEAR}|\d\d?(?:,? {_YEAR})?)",
    # The month may be in another language.
    r"\d\d?-[^\W\d]{3,4}\.?-\d\d(?:\d\d)?",
)
_TIME = r"(?:T|,? )\d\d?:\d\d[\d:.+Z-]*(?: ?[ap]m)?"
_DATE = rf"(?i)(?:[a-z]{{3,6}}day, )?(?:{'|'.join(_DAYS)})(?:{_TIME})?(?: \(.*\))?"

WRITTEN_WEAPON = (
    r"(?:(?P<name>[^\s(][^(]{0,80}?)(?: ?[:,] ?| [-–—] | ?\(| ))?"
    rf"(?:(?P<damage>{DAMAGE})|(?P<flat>\d{{1,6}}) ?(?:damage|dmg)\b)(?P<rest>$|[ ,;()].*)"
)


class LineError(InputError):
    """A line that is plainly a stat block, with a `piece` that cannot be read."""

    def __init__(self, piece: str, remedy: str) -> None:
        super().__init__(f"cannot read {quote(piece)}. {remedy}")
        self.piece = piece


class Equipment(Record):
    """A row of a weapon or armor table."""

    system: str
    kind: str
    entry: Keys
    source: str
    line: int


S = TypeVar("S", bound=AnyStats)


class Importer(Record, Generic[S]):
    """How to read one game's published lines and tables."""

    line_sign: str = ""
    """A pattern that each of its stat lines has, markup or not."""
    line_head: str = ""
    """A pattern for what follows the name in a stat line, up to its first numbers."""
    line_wrap: str = ""
    """A pattern that spans the break in a stat line which was wrapped."""
    read_line: Callable[[str, Warn], Keys | None] = lambda line, warn: None
    columns: Mapping[str, str] = MappingProxyType({})
    """Published headers that are no keys, and the names under which `read_row` gets them."""
    linked_columns: Sequence[str] = ()
    """Its own columns whose cells are links to things, perhaps with remarks."""
    read_row: Callable[[Keys], Keys] = lambda table: table
    """Turns its printed totals into keys, and leaves any other game's row alone."""
    name_marks: Mapping[str, tuple[str, str]] = MappingProxyType({})
    """Words in brackets after a name, each with the key and value that it stands for."""
    prose_keys: Sequence[str] = ()
    """Its stats whose names a GM may also put before a description."""
    stocks: Callable[[set[str]], str] = lambda columns: ""
    """The kind of thing that a table with these columns lists, if it is one of this game's."""
    read_stock: Callable[[str, str, Cells], Keys] = lambda kind, name, cells: {}
    equip: Callable[[Keys, Armory], Keys] = lambda keys, armory: keys
    differences: Callable[[BlockOf[S]], Iterator[tuple[str, int, int]]] = lambda block: iter(())
    """What is printed, its number, and the number that the rules give."""


def _outside_brackets(pattern: str, text: str) -> Iterator[re.Match[str]]:
    depth = 0
    for found in re.finditer(f"[()]|{pattern}", text):
        if found[0] == "(":
            depth += 1
        elif found[0] == ")":
            depth = max(depth - 1, 0)
        elif depth == 0:
            yield found


def pieces(text: str, separators: str = ",;\n") -> list[str]:
    """Split at the separators that are outside brackets."""
    parts, start = [], 0
    for found in _outside_brackets(f"[{separators}]", text):
        parts.append(text[start : found.start()])
        start = found.end()
    parts.append(text[start:])
    return [part.strip() for part in parts if part.strip()]


def first_sentence(text: str) -> tuple[str, str]:
    """Split text at the first full stop that is outside brackets."""
    for found in _outside_brackets(r"\.(?: |$)", text):
        return text[: found.start()], text[found.end() :].strip()
    return text, ""


def without_remark(text: str) -> tuple[str, str]:
    """Split `Soft Armor (worn)` into the thing and the remark."""
    thing, bracket, remark = text.partition("(")
    if bracket and thing.strip() and remark.endswith(")") and ")" not in remark[:-1]:
        return thing.strip(), remark[:-1].strip()
    return text, ""


def stock_name(name: str) -> str:
    """Return one spelling for `Pike, short` and `short pike (rusty)`."""
    return "-".join(sorted(slug(without_remark(name)[0]).split("-")))


def refuse_date(column: str, cell: str) -> None:
    if re.fullmatch(_DATE, plain(cell)):
        raise FieldError(
            column,
            f"{quote(cell)} is a date: a spreadsheet makes one of an array such as 5/8/12. "
            "Format the column as text, and type it again.",
        )


def armed(keys: Keys, armory: Armory) -> Keys:
    """Fill in the numbers of each weapon that is only named, or is carried as gear."""
    weapons: list[Keys] = []
    for only_named, run in groupby(keys.get("weapons", ()), lambda entry: len(entry) == 1):
        if only_named:
            looked_up = _looked_up([entry["name"] for entry in run], armory)
            weapons += [entry or {"name": name} for name, entry in looked_up]
        else:
            weapons += run
    carried = {stock_name(entry["name"]) for entry in weapons}
    for _, entry in _looked_up(keys.get("gear", []), armory):
        if entry and stock_name(entry["name"]) not in carried:
            carried.add(stock_name(entry["name"]))
            weapons.append(entry)
    return keys | {"weapons": weapons} if weapons else keys


def _looked_up(names: Sequence[str], armory: Armory) -> Iterator[tuple[str, Keys | None]]:
    """Look up each name. Two in a row may be one weapon whose name has a comma."""
    index = 0
    while index < len(names):
        both = ", ".join(names[index : index + 2])
        if entry := armory("weapon", both):
            yield both, entry
            index += 2
        else:
            yield names[index], armory("weapon", names[index])
            index += 1
