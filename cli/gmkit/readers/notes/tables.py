"""Reads a table from Markdown or a spreadsheet, as characters or as equipment."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gmkit import limits
from gmkit.errors import FieldError, InputError
from gmkit.games.common.block import KINDS
from gmkit.games.common.importers import Equipment, refuse_date, without_remark
from gmkit.language.keys import COMMON_KEYS, FIELDS, FOREIGN_HINTS, FOREIGN_STATS
from gmkit.readers.notes.cells import (
    NAMING_THINGS,
    WEAPON_COLUMNS,
    character,
    items,
    one_line,
)
from gmkit.readers.notes.columns import (
    HEALTH,
    IMPORTERS,
    KEYS,
    LISTS,
    NOTHING,
    NUMBERS,
    OWN_FIELDS,
    STATS,
    WIDESPREAD,
    games_taking,
)
from gmkit.readers.notes.drafts import Draft, PassedOver, Place, passed_over
from gmkit.readers.notes.markup import is_struck_out, is_wrapped, shown_text, shown_things
from gmkit.readers.notes.weapons import weapon_column
from gmkit.readers.own_keys import EVERYDAY_WORDS, in_own_words, typed_for
from gmkit.readers.parsed import Fault
from gmkit.record import Record, replace
from gmkit.report import SHOWN
from gmkit.words import is_dash, key, near_miss, plain, quote

_PEOPLE = (
    *("npc", "character", "creature", "monster", "foe", "enemy", "profile", "unit", "mob", "pc"),
    *("adversary", "opponent", "combatant", "villain", "minion", "beast", "person", "char"),
    *("npcs", "characters", "creatures", "monsters", "foes", "enemies", "adversaries"),
    *("opponents", "combatants"),
)
_SOMEONE = "|".join(_PEOPLE)
_SURE_NAMES = (
    "names?",
    rf"(?:{_SOMEONE})(?:'s)?_?name|name_of_(?:the_)?(?:{_SOMEONE})|(?:full|display)_?name",
    *_PEOPLE,
    rf"name_(?:en|eng|english)|name_?/.+|(?:{_SOMEONE})_?/.+|(?:{_SOMEONE})_type",
)
_NOT_SOMEONE = (
    "player|weapon|attack|armor|item|gear|spell|skill|ability|trick|augment|file|user|sheet|table"
)
_LOOSE_NAMES = (rf"(?!(?:.*_)?(?:{_NOT_SOMEONE})s?_).+_name", "title", "who")
"""Books and quests have titles too, so beside one of these, health is not enough."""
_NAMES = [re.compile(pattern) for pattern in (*_SURE_NAMES, *_LOOSE_NAMES)]
"""The headers of a column of names, the likeliest first."""
_NAME_COLUMN = re.compile(
    rf"name|(?:{_SOMEONE}|title|who|weapons?|armou?rs?)(?: type)?(?! *[^\W_])"
)
"""What each of those has, and each header of weapons or armor. Markup may be round it."""
EXPORTED = ["kind", "name", "system"]
"""How a sheet from `--format csv` begins."""


class Header(Record):
    keys: list[str]
    """Each column's key, or its own header where it is no key."""
    system: str = ""
    stock: str = ""
    """The kind of thing listed; empty for characters."""
    exported: bool = False
    foreign_stats: Sequence[str] = ()
    """The columns that show it to be a table of another game."""
    titles: Sequence[str] = ()
    """Each column's header as it is written."""


def read_header(cells: Sequence[str]) -> Header | None:
    if list(cells[:3]) == EXPORTED:
        return Header([KEYS.get(key(cell), cell) for cell in cells], exported=True)
    titles = [one_line(shown_text(cell)).rstrip(":") for cell in cells]
    words = [key(without_remark(title)[0]) for title in titles]
    if _is_a_screen([word for word in words if word]):
        return None
    header = _header_of_characters(titles, words) or _header_of_stock(words)
    return replace(header, titles=titles) if header else None


def _name_column(words: Sequence[str]) -> tuple[int, bool] | None:
    """Return which column has the names, and whether its header is sure to mean a character's."""
    for rank, pattern in enumerate(_NAMES):
        for index, word in enumerate(words):
            if pattern.fullmatch(word):
                return index, rank < len(_SURE_NAMES)
    return None


def _header_of_characters(titles: Sequence[str], words: Sequence[str]) -> Header | None:
    name_column = _name_column(words)
    if name_column is None:
        return None
    name_at, is_sure = name_column
    keys = []
    for word, title in zip(words, titles, strict=True):
        if word == "name" and key(title) != word:
            # Such as `Name (FR)`, beside `Name (EN)`.
            keys.append(title)
        else:
            keys.append("kind" if word == "kind" else KEYS.get(word, title))
    keys[name_at] = "name"
    if "system" in keys:
        return Header(keys)
    stats = STATS.intersection(keys)
    # An army's units have a strength too.
    is_an_army = words[name_at] == "unit" and stats == {"strength"}
    if is_an_army or (not is_sure and stats <= HEALTH):
        return None
    has_misspelt_stat = any(
        len(word) > 4 and word not in EVERYDAY_WORDS and near_miss(word, STATS) for word in words
    )
    if not (stats or has_misspelt_stat or {"kind", "bonus"} <= set(keys)):
        return None
    signs = _foreign_signs(stats)
    foreign = [title for word, title in zip(words, titles, strict=True) if word in signs]
    return Header(keys, foreign_stats=foreign)


def _foreign_signs(stats: set[str]) -> Sequence[str]:
    """Return the columns that would make a table with these stats another game's."""
    if stats <= HEALTH:
        return (*FOREIGN_STATS, *FOREIGN_HINTS)
    if stats <= HEALTH | WIDESPREAD:
        return FOREIGN_STATS
    return ()


def _header_of_stock(words: Sequence[str]) -> Header | None:
    for system, importer in IMPORTERS.items():
        kind = importer.stocks(set(words))
        if not kind:
            continue
        candidates = [kind, f"{kind}s", f"{kind}_name", "name"]
        candidates += [word for word in words if re.fullmatch(rf"(?:[^_]+_){{1,3}}{kind}s?", word)]
        if kind == "armor":
            candidates.append("armor_type")
        for name_word in candidates:
            if name_word in words:
                keys = ["name" if word == name_word else word for word in words]
                return Header(keys, system, kind)
    return None


def _is_a_screen(words: list[str]) -> bool:
    """Tell whether this is one of gmkit's own tables, which has too little to be a block."""
    rosters = (["name", "health", "notes"], ["name", "health", "conditions"])
    return words[:5] == ["name", "health", "to_hit", "attack", "damage"] or words in rosters


def might_be_header(cells: Sequence[str]) -> bool:
    """Rule out most rows as headers, quickly."""
    return bool(_NAME_COLUMN.search("\n".join(cells).lower()))


_SUMS = ("total", "totals", "grand_total", "sum", "average")
_PADDED_NUMBER = r"([+-]?\d+)(?:\.0+|,00?)"
_VALUES = {*WEAPON_COLUMNS, "defence"}.union(*FIELDS.values()) - {"notes"}
"""The columns that hold a value, and not prose."""
_NUMERIC = {*NUMBERS, "health_dice", "tier", "defence", "dam", "qty", "quantity"}


class Row(Record):
    line: int
    cells: Sequence[str]


class _RowPlace(Place):
    """A row, whose faults are put in the words of its header."""

    titles: Sequence[str] = ()

    def fault(self, error: InputError, column: int = 1) -> InputError:
        if isinstance(error, FieldError) and self.titles:
            error = self._under_its_header(error)
        return super().fault(error, column)

    def _under_its_header(self, error: FieldError) -> FieldError:
        # The damage or the like of a weapon may have a column of its own.
        part = re.match(r"weapons: ((\w+)\b.*)", str(error), re.DOTALL)
        wanted = part[2] if part else key(error.key)
        own_columns = [name for name in self.columns if _weapon_part(name) == wanted]
        if len(own_columns) == 1:
            name: str | None = own_columns[0]
            error = FieldError(wanted, part[1]) if part else error
        else:
            name = typed_for(key(error.key), self.columns)
        if name is None and error.key == "weapons":
            name = next(filter(weapon_column, self.columns), None)
        if name is None:
            return error
        return FieldError(name, in_own_words(error, self.titles[self.columns[name] - 1]))


def _weapon_part(name: str) -> str:
    column = weapon_column(name)
    return column.part if column and column.part != "name" else ""


class _Table(NamedTuple):
    header: Header
    line: int
    body: list[Row]


def read_rows(
    rows: Iterable[Row], source: str, *, in_note: bool
) -> Iterator[Draft | Equipment | Fault | PassedOver]:
    """Read the tables in these rows. All are counted before any row is read."""
    count = 0
    readings: list[Iterable[Draft | Equipment | Fault | PassedOver]] = []
    for header, line, body in _split_into_tables(rows):
        if not header.stock and not header.exported:
            readable = _readable_stats(header, body)
            if in_note and not readable and not _has_stat_numbers(header, body):
                continue
            header = _with_prose_columns(header, readable)
        if header.foreign_stats:
            found = passed_over(source, line, "this table", header.foreign_stats)
            remark = f"{found.remark} To read it, add a System column."
            readings.append([replace(found, remark=remark)])
        else:
            body, warnings = _rows_that_count(header, body, in_note=in_note)
            count += len(body)
            limits.BLOCKS.check(count, source)
            readings.append(_read_table(header, body, warnings, source, in_note=in_note))
    for reading in readings:
        yield from reading


def count_rows(rows: Iterable[Row]) -> int:
    """Count the rows of characters and equipment, without reading them."""
    tables = _split_into_tables(rows)
    return sum(len(table.body) for table in tables if not table.header.foreign_stats)


def _split_into_tables(rows: Iterable[Row]) -> list[_Table]:
    """Group the rows under their headers. Those above the first header are titles."""
    tables: list[_Table] = []
    for row in rows:
        may_begin = might_be_header(row.cells) and not (tables and fits(tables[-1].header, row))
        if may_begin and (header := read_header(row.cells)):
            tables.append(_Table(header, row.line, []))
        elif tables and any(cell.strip() and not is_dash(cell) for cell in row.cells):
            tables[-1].body.append(row)
    return tables


def _read_table(
    header: Header, body: list[Row], warnings: list[str], source: str, *, in_note: bool
) -> Iterator[Draft | Equipment | Fault]:
    columns = {key(name): number for number, name in enumerate(header.keys, 1)}
    if "max_hp" in columns:
        columns.setdefault("hp", columns["max_hp"])
    kind_key = "" if header.stock else _kind_column(header, body)
    for row in body:
        if header.stock and _is_subheading(row):
            continue
        place = _RowPlace(source, row.line, columns, titles=header.titles)
        try:
            found = _read_row(header, row, place, in_note=in_note)
        except InputError as error:
            yield Fault(row.line, error)
            continue
        if isinstance(found, Draft):
            # The last row carries the table's warnings, so that they are given once.
            found = replace(found, warnings=warnings if row is body[-1] else (), kind_key=kind_key)
        yield found


def _rows_that_count(
    header: Header, body: list[Row], *, in_note: bool
) -> tuple[list[Row], list[str]]:
    """Leave out a row of totals and those that are struck out, with a warning for each."""
    warnings = []
    if _ends_in_totals(header, body):
        *body, totals = body
        warnings.append(f"Line {totals.line} is taken for a row of totals.")
    name_at = header.keys.index("name")
    rows = []
    for row in body:
        if in_note and name_at < len(row.cells) and is_struck_out(row.cells[name_at]):
            warnings.append(f"Line {row.line} is struck out, so it is left out.")
        else:
            rows.append(row)
    return rows, warnings


def _kind_column(header: Header, body: Sequence[Row]) -> str:
    """Return the header of a column of the GM's own that holds only pc and npc."""
    for index, name in enumerate(header.keys):
        words = (key(cell) for cell in _column(index, body) if cell and not is_dash(cell))
        if name not in KEYS and next(words, "") in KINDS and all(word in KINDS for word in words):
            return name
    return ""


def fits(header: Header, row: Row) -> bool:
    """Tell whether a row holds values for this header, though its words may be a header's too."""
    for name, cell in zip(header.keys, row.cells, strict=False):
        if name == "kind" and key(cell) in (*KINDS, "ally"):
            return True
        if name in STATS and games_taking(name, shown_text(cell)):
            return True
    return False


def _ends_in_totals(header: Header, body: Sequence[Row]) -> bool:
    if len(body) < 2 or header.exported:
        return False
    last_name = next(_column(header.keys.index("name"), body[-1:]), "")
    return key(last_name).rstrip(":") in _SUMS


def _is_subheading(row: Row) -> bool:
    first, *rest = (cell.strip() for cell in row.cells)
    return (first.startswith(("*", "_")) or first.endswith(":")) and not any(rest)


def _column(index: int, body: Sequence[Row]) -> Iterator[str]:
    return (shown_text(row.cells[index]) for row in body if index < len(row.cells))


def _stat_columns(header: Header, body: Sequence[Row]) -> Iterator[tuple[str, Iterator[str]]]:
    for index, name in enumerate(header.keys):
        if name in STATS:
            yield name, _column(index, body)


def _readable_stats(header: Header, body: Sequence[Row]) -> dict[str, frozenset[str]]:
    """Return the stat columns in which some cell can be read, each with the games that read it."""
    readable = {}
    for name, cells in _stat_columns(header, body):
        for cell in cells:
            if games := games_taking(name, cell):
                readable[name] = games
                break
    return readable


def _has_stat_numbers(header: Header, body: Sequence[Row]) -> bool:
    """Tell whether a stat column has a number.

    Names and motives are prose, though Motive is a stat.
    """
    for _, cells in _stat_columns(header, body):
        if any(cell.lstrip("+-")[:1].isdigit() for cell in cells):
            return True
    return "system" in header.keys


def _with_prose_columns(header: Header, readable: dict[str, frozenset[str]]) -> Header:
    """Send to `custom` each column of prose that is named like another game's stat."""
    games: set[str] = set()
    for name, takers in readable.items():
        if name not in COMMON_KEYS:
            games |= takers
    if not games:
        return header
    prose = STATS - readable.keys() - {"threat"}
    for game in games:
        prose -= OWN_FIELDS[game].keys()
    keys = [f"custom.{name}" if name in prose else name for name in header.keys]
    return replace(header, keys=keys)


def _read_row(header: Header, row: Row, place: Place, *, in_note: bool) -> Draft | Equipment:
    cells = _cells_by_key(header, row, place, in_note=in_note)
    try:
        if "name" not in cells:
            raise FieldError("name", "This row has no name.")
        if len(cells) == 1:
            raise FieldError(
                "name", f"{quote(cells['name'])} has no numbers. Give them, or drop the row."
            )
        if header.stock:
            return _equipment(header, cells, place)
        return Draft(place, character(cells, exported=header.exported), exported=header.exported)
    except InputError as error:
        raise place.fault(error) from None


def _cells_by_key(header: Header, row: Row, place: Place, *, in_note: bool) -> dict[str, str]:
    cells: dict[str, str] = {}
    for number, typed in enumerate(row.cells, 1):
        is_past_the_end = number > len(header.keys)
        column = "" if is_past_the_end else header.keys[number - 1]
        if header.exported:
            cell = typed.strip()
        elif in_note:
            cell = _note_cell(column, typed)
        else:
            cell = _sheet_cell(column, typed, header)
        if not cell or is_dash(cell) or (header.exported and column.startswith(SHOWN)):
            continue
        if is_past_the_end:
            fault = f"{quote(cell)} is past the last column. A cell before it may be split in two."
            raise place.fault(InputError(fault), number)
        if _holds_a_number(column):
            try:
                refuse_date("", cell)
            except FieldError as error:
                raise place.fault(InputError(str(error)), number) from None
        name = column or f"column {number}"
        if name not in cells:
            cells[name] = cell
        elif name in LISTS:
            cells[name] += f"\n{cell}"
        else:
            raise place.fault(InputError(f"Two columns give {quote(name)}. Keep one."), number)
    return cells


@lru_cache(maxsize=1024)
def _holds_a_number(column: str) -> bool:
    """Tell whether a column is read for numbers, which a spreadsheet may have made into a date."""
    return key(column) in _NUMERIC or weapon_column(column) is not None


def _equipment(header: Header, cells: dict[str, str], place: Place) -> Equipment:
    values = {column: plain(cell) for column, cell in cells.items() if key(cell) not in NOTHING}
    entry = IMPORTERS[header.system].read_stock(header.stock, one_line(cells["name"]), values)
    return Equipment(header.system, header.stock, entry, place.source, place.line)


def _note_cell(column: str, typed: str) -> str:
    return shown_things(typed) if column in NAMING_THINGS else shown_text(typed)


def _sheet_cell(column: str, typed: str, header: Header) -> str:
    """Read a sheet's cell.

    It is not Markdown, but a link or emphasis round a whole value gives way.
    """
    cell = typed.strip()
    if column in NAMING_THINGS and not is_wrapped(cell) and any(mark in cell for mark in "[*_`"):
        things = [shown_things(item) if _is_marked_up(item) else item for item in items(cell)]
        return "\n".join(things)
    is_value = header.stock or key(column) in _VALUES
    if is_wrapped(cell) or (is_value and _is_marked_up(cell)):
        return _note_cell(column, cell)
    # A spreadsheet pads a whole number with the decimals of its column's format.
    if is_value and column != "name" and (padded := re.fullmatch(_PADDED_NUMBER, cell)):
        return padded[1]
    return cell


def _is_marked_up(value: str) -> bool:
    return value.startswith(("[", "![")) or is_wrapped(without_remark(value)[0])
