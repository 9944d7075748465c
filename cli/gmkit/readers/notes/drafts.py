"""What each reader of a layout yields, and the one path from there to a block."""

from collections.abc import Mapping, Sequence
from functools import partial
from types import MappingProxyType

from gmkit.errors import FieldError, InputError
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block, Kind
from gmkit.games.common.importers import without_remark
from gmkit.games.common.written import Keys
from gmkit.language.game_choice import UsualGames
from gmkit.readers.file_blocks import read_block, take_kind
from gmkit.readers.library import NOT_FOUND, read_or_defer, with_additions
from gmkit.readers.notes.actions import ACTIONS, with_actions_sorted
from gmkit.readers.notes.columns import IMPORTERS
from gmkit.readers.notes.shorthand import games_of, spelt_out, split_name
from gmkit.readers.parsed import Parsed, ParsedBlock, Pending, Surroundings, Use
from gmkit.record import Record, replace
from gmkit.words import clean, key, listing, quote

_PLAYER_COLUMNS = ("player", "player_name", "played_by")
_NO_PLAYER = ("gm", "dm", "npc", "the_gm", "game_master", "none", "n/a", "no", "false", "0", "?")


class Place(Record):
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


class Draft(Record):
    """A character's keys as a note or a sheet gives them."""

    place: Place
    table: Keys
    exported: bool = False
    """Whether gmkit wrote it, so that it has no shorthand, and no printed numbers to compare."""
    warnings: Sequence[str] = ()
    kind_key: str = ""
    """A key of the GM's own that says pc or npc."""
    use: Use = Use.DEFINES


class Reference(Record):
    """A mention of a block that is elsewhere: a line of an encounter, or a fence with no stats."""

    place: Place
    name: str
    changes: Keys
    """The keys that are set here, such as its count."""
    is_loose: bool = False
    """Whether it is a plain line, which need not have been meant as a name."""


class PassedOver(Record):
    """A block or a table of another game."""

    line: int
    remark: str


def passed_over(source: str, line: int, subject: str, stats: Sequence[str]) -> PassedOver:
    why = f"{subject} has another game's stats ({listing(stats, 'and', 3)})"
    return PassedOver(line, f"{source}, line {line}: {why}, so it is not read.")


def read_draft(draft: Draft, usual: UsualGames) -> Parsed:
    if not draft.exported:
        try:
            table, warnings = spelt_out(draft.table, draft.kind_key)
        except InputError as error:
            raise draft.place.fault(error) from None
        draft = replace(draft, table=table, warnings=[*draft.warnings, *warnings])
    identity = draft.place.line, str(draft.table.get("name"))
    read = partial(_read_table, draft, usual)
    parsed = read_or_defer(draft.table, read, draft.place.fault, identity, may_name_itself=True)
    if draft.use is Use.DEFINES:
        return parsed
    if isinstance(parsed, Pending):
        return replace(parsed, use=draft.use)
    return Pending(parsed.name, identity, lambda _: parsed, draft.use)


def _read_table(draft: Draft, usual: UsualGames, table: Keys) -> ParsedBlock:
    try:
        table = with_additions(table)
        if ACTIONS in table:
            table = with_actions_sorted(table, _possible_games(table))
        block, warnings = _read_as_its_kind(dict(table), usual)
    except FieldError:
        raise
    except InputError as error:
        raise FieldError("", str(error)) from None
    if not draft.exported:
        warnings += _printed_number_warnings(block)
    about = f"{draft.place.source}, {clean(block.name)}"
    return ParsedBlock(block, [f"{about}: {warning}" for warning in (*draft.warnings, *warnings)])


def _possible_games(table: Keys) -> set[str]:
    if game := SCHEMAS.keys() & {key(str(table.get("system")))}:
        return game
    return games_of({name: value for name, value in table.items() if name != "strength"})


def _read_as_its_kind(table: Keys, usual: UsualGames) -> tuple[Block, list[str]]:
    player = _player(table)
    if "kind" in table or not player:
        return read_block(table, take_kind(table), usual)
    try:
        return read_block(table, Kind.PC, usual)
    except FieldError as error:
        why = f"It is read as a player, since {quote(player)} plays it. Kind can say npc."
        raise FieldError(error.key, f"{error} {why}") from None


def _player(table: Keys) -> str:
    """Return who plays this character, if a column says that someone other than the GM does."""
    for column, value in table.items():
        if key(column) in _PLAYER_COLUMNS and key(without_remark(str(value))[0]) not in _NO_PLAYER:
            return str(value)
    return ""


def _printed_number_warnings(block: Block) -> list[str]:
    if block.system not in IMPORTERS:
        return []
    if block.health_dice:
        # Health in dice prints no number to compare.
        block = replace(block, max_hp=None)
    return [
        f"Its printed {what} of {printed} is kept, though the rules give {by_rules}."
        for what, printed, by_rules in IMPORTERS[block.system].differences(block)
        if printed != by_rules
    ]


def defer_reference(reference: Reference) -> Pending:
    def finish(surroundings: Surroundings) -> ParsedBlock:
        try:
            return ParsedBlock(_referred_block(reference, surroundings), [])
        except FieldError as error:
            raise reference.place.fault(error) from None

    use = Use.MAY_REFER if reference.is_loose else Use.REFERS
    return Pending(split_name(reference.name, set())[0], str(reference), finish, use)


def _referred_block(reference: Reference, surroundings: Surroundings) -> Block:
    name, marks = split_name(reference.name, set())
    base = surroundings.block(name) or surroundings.block(name.removesuffix("s"))
    if base is None:
        raise FieldError("", f"{quote(name)} {NOT_FOUND}.")
    table = base.table() | marks | reference.changes
    table.pop("kind", None)
    if table.get("count") == "1":
        del table["count"]
    if "max_hp" in reference.changes:
        table.pop("health_dice", None)
    block, _ = read_block(table, base.kind, list)
    if "count" in table and block.count is None:
        raise FieldError("", f"There cannot be {quote(table['count'])} of {quote(base.name)}.")
    return block
