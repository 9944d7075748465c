"""What each reader of a layout yields, and the one path from there to a block."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from gmkit.errors import FieldError, InputError
from gmkit.games.common.block import Block, Keys, Kind
from gmkit.games.common.importers import without_remark
from gmkit.readers.file_blocks import read_block, take_kind
from gmkit.readers.game_choice import UsualGames
from gmkit.readers.notes.columns import IMPORTERS
from gmkit.readers.notes.shorthand import spelt_out
from gmkit.readers.parsed import (
    Parsed,
    ParsedBlock,
    Pending,
    Standing,
    Surroundings,
    read_or_defer,
)
from gmkit.words import clean, key

_PLAYER_COLUMNS = ("player", "player_name", "played_by")
_NO_PLAYER = ("gm", "dm", "npc", "the_gm", "game_master", "none", "n/a", "no", "false", "0", "?")


class Place(NamedTuple):
    source: str
    line: int
    columns: Mapping[str, int] = MappingProxyType({})
    """In a table: the number of each key's column."""
    lines: Mapping[str, int] = MappingProxyType({})
    """Where each key has a line of its own: its number."""

    def fault(self, error: InputError, column: int = 1) -> InputError:
        at_fault = key(error.key) if isinstance(error, FieldError) else ""
        if self.lines:
            return InputError(f"{self.source}, line {self.lines.get(at_fault, self.line)}: {error}")
        column = self.columns.get(at_fault, column)
        return InputError(f"{self.source}, line {self.line}, column {column}: {error}")


class Draft(NamedTuple):
    place: Place
    table: Keys
    exported: bool = False
    """Whether gmkit wrote it, so that it has no shorthand, and no printed numbers to compare."""
    warnings: Sequence[str] = ()
    standing: Standing = Standing.USUAL
    kind_key: str = ""
    """A key of the GM's own that says pc or npc."""


def checked(draft: Draft, usual: UsualGames) -> Parsed:
    if draft.exported:
        return _as_it_stands(draft, usual)
    try:
        parsed = _spelt_out(draft, usual)
    except InputError as error:
        return _without_shorthand(draft, usual, error)
    if isinstance(parsed, ParsedBlock):
        return parsed

    def finish(surroundings: Surroundings) -> ParsedBlock:
        try:
            return parsed.finish(surroundings)
        except InputError as error:
            plain = _without_shorthand(draft, usual, error)
            return plain.finish(surroundings) if isinstance(plain, Pending) else plain

    return parsed._replace(finish=finish)


def _without_shorthand(draft: Draft, usual: UsualGames, error: InputError) -> Parsed:
    """Read a row as it stands, since what only looks like shorthand must not cost it."""
    if draft.standing is not Standing.LOOSE:
        warning = f"It is read as it stands, without its shorthand. {error}"
        with suppress(InputError):
            return _as_it_stands(draft._replace(warnings=[*draft.warnings, warning]), usual)
    raise error


def _spelt_out(draft: Draft, usual: UsualGames) -> Parsed:
    try:
        table, warnings = spelt_out(draft.table, draft.kind_key)
    except InputError as error:
        raise draft.place.fault(error) from None
    return _as_it_stands(draft._replace(table=table, warnings=[*draft.warnings, *warnings]), usual)


def _as_it_stands(draft: Draft, usual: UsualGames) -> Parsed:
    place = draft.place.line, draft.table.get("name")
    parsed = read_or_defer(draft.table, partial(_read, draft, usual), draft.place.fault, str(place))
    return parsed._replace(standing=draft.standing)


def _read(draft: Draft, usual: UsualGames, table: Keys) -> ParsedBlock:
    try:
        block, warnings = _block(dict(table), usual)
    except FieldError:
        raise
    except InputError as error:
        raise FieldError("", str(error)) from None
    if not draft.exported and block.system in IMPORTERS:
        # Health in dice prints no number to compare.
        as_printed = block.without_key("max_hp") if block.health_dice else block
        warnings += [
            f"Its printed {what} of {printed} is kept, though the rules give {by_rules}."
            for what, printed, by_rules in IMPORTERS[block.system].differences(as_printed)
            if printed != by_rules
        ]
    about = f"{draft.place.source}, {clean(block.name)}"
    said = [f"{about}: {warning}" for warning in (*draft.warnings, *warnings)]
    return ParsedBlock(block, said, draft.standing)


def _block(table: Keys, usual: UsualGames) -> tuple[Block, list[str]]:
    player = "" if "kind" in table else _player(table)
    if not player:
        return read_block(table, take_kind(table), usual)
    try:
        return read_block(table, Kind.PC, usual)
    except FieldError as error:
        block, warnings = read_block(table, Kind.NPC, usual)
        return block, [f"It is read as an NPC, though {player} plays it. {error}", *warnings]


def _player(table: Keys) -> str:
    """Return who plays this character, if a column says that someone other than the GM does."""
    names = (str(value) for column, value in table.items() if key(column) in _PLAYER_COLUMNS)
    return next((name for name in names if key(without_remark(name)[0]) not in _NO_PLAYER), "")
