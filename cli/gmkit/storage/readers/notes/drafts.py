"""What each reader of a layout yields, and the one check that all of it goes through."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from gmkit.errors import FieldError, InputError
from gmkit.games import SCHEMAS, game_named
from gmkit.games.common.block import Block, Keys, Kind
from gmkit.games.common.importers import without_remark
from gmkit.storage.readers.file_blocks import read_block, take_kind
from gmkit.storage.readers.game_choice import UsualGames
from gmkit.storage.readers.toml_blocks import ParsedBlock
from gmkit.words import clean, key

IMPORTERS = {name: importer for name in SCHEMAS if (importer := game_named(name).importer())}


_PLAYER_COLUMNS = ("player", "player_name", "played_by")
_NO_PLAYER = ("gm", "dm", "npc", "the_gm", "game_master", "none", "n/a", "no", "false", "0", "?")


class Place(NamedTuple):
    source: str
    line: int
    columns: Mapping[str, int] = MappingProxyType({})
    """In a table: the number of each key's column."""

    def fault(self, error: InputError, column: int = 1) -> InputError:
        if isinstance(error, FieldError):
            column = self.columns.get(key(error.key), column)
        return InputError(f"{self.source}, line {self.line}, column {column}: {error}")


class Draft(NamedTuple):
    place: Place
    table: Keys
    printed: bool = True
    """Whether its numbers were copied from a page, and so are worth comparing with the rules."""
    warnings: Sequence[str] = ()


def checked(draft: Draft, usual: UsualGames) -> ParsedBlock:
    table = dict(draft.table)
    try:
        block, warnings = _block(table, usual)
    except InputError as error:
        raise draft.place.fault(error) from None
    if draft.printed and block.system in IMPORTERS:
        # Health in dice prints no number to compare.
        as_printed = block.without_key("max_hp") if block.health_dice else block
        warnings += [
            f"Its printed {what} of {printed} is kept, though the rules give {by_rules}."
            for what, printed, by_rules in IMPORTERS[block.system].differences(as_printed)
            if printed != by_rules
        ]
    about = f"{draft.place.source}, {clean(block.name)}"
    return ParsedBlock(block, [f"{about}: {warning}" for warning in (*draft.warnings, *warnings)])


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
