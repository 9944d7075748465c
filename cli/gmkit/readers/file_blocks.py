"""From a table in a GM's file to a block, with warnings about the way that it was written."""

from itertools import combinations

from gmkit.errors import FieldError
from gmkit.games import SCHEMAS, TOLD_BY_KEYS
from gmkit.games.common.block import KINDS, Block, Keys, Kind, Side
from gmkit.readers.blocks import infer_game, new_block, read_field
from gmkit.readers.game_choice import UsualGames
from gmkit.readers.keys import (
    FIELDS,
    VOCABULARY,
    Table,
    known_key,
    sort_keys,
)
from gmkit.readers.parsed import ParsedBlock
from gmkit.readers.warnings import array_warnings, block_warnings, stray_warnings
from gmkit.words import clean, key, quote

_LENIENT_KEYS = {
    game: [f.key for f in fields.values() if f.lenient] for game, fields in FIELDS.items()
}


def parsed_block(source: str, kind: Kind, usual: UsualGames, table: Table) -> ParsedBlock:
    block, warnings = read_block(table, kind, usual)
    return ParsedBlock(block, [f"{source}, {clean(block.name)}: {each}" for each in warnings])


def read_block(table: Table, kind: Kind, usual: UsualGames) -> tuple[Block, list[str]]:
    """Read a block from a file, with warnings about the way that it was written."""
    game = _game_of_file(table, usual)
    optional = _optional_keys(table, game)
    # The most of them that fit, down to none, which raises whatever else is wrong.
    for size in range(len(optional), -1, -1):
        for adopted in map(dict, combinations(optional.items(), size)):
            renamed = {adopted.get(typed, typed): value for typed, value in table.items()}
            own = optional.keys() - adopted.keys()
            try:
                block = new_block(sort_keys(renamed, game, own), kind, game)
            except FieldError:
                if not adopted:
                    raise
                continue
            strays = {t: v for t, v in renamed.items() if t in own or not known_key(t, game)}
            return block, [
                *stray_warnings(strays, block),
                *array_warnings(table, block),
                *block_warnings(block),
            ]
    raise AssertionError("the last try adopts nothing")


def _game_of_file(table: Table, usual: UsualGames) -> str:
    """Choose a file's game. One that is not told by its keys must be named, or be the usual one."""
    if len(TOLD_BY_KEYS) < len(SCHEMAS):
        named = [value for typed, value in table.items() if key(typed) == "system"]
        game = read_field("system", named[0], TOLD_BY_KEYS[0]) if named else next(iter(usual()), "")
        if game and game not in TOLD_BY_KEYS:
            telling = {VOCABULARY[TOLD_BY_KEYS[0]].spellings.get(key(typed)) for typed in table}
            if named or telling <= {None, *FIELDS[game]}:
                return str(game)
    return infer_game(
        sort_keys(table, TOLD_BY_KEYS[0], _lenient_spellings(table)), usual, TOLD_BY_KEYS
    )


def _lenient_spellings(table: Table) -> list[str]:
    return [typed for typed in table if key(typed) in _LENIENT_KEYS[TOLD_BY_KEYS[0]]]


def _optional_keys(table: Table, game: str) -> dict[str, str]:
    """Return lenient keys and synonyms, each with the key that it stands for if its value fits."""
    taken = {known_key(typed, game): typed for typed in table}
    optional = {taken[name]: name for name in _LENIENT_KEYS[game] if name in taken}
    if None not in taken:
        return optional
    for field in FIELDS[game].values():
        typed_as = [typed for typed in table if key(typed) in field.synonyms]
        if typed_as and field.key not in taken and (not field.beside or field.beside in taken):
            optional[typed_as[0]] = field.key
    return optional


def take_kind(table: Keys) -> Kind:
    """Take the kind out of a table that has no header to give it."""
    typed = table.pop("kind", "npc")
    kind = "pc" if key(str(typed)) == "player" else key(str(typed))
    if kind in ("ally", *Side):
        table.setdefault(next((name for name in table if key(name) == "side"), "side"), kind)
        return Kind.NPC
    if kind not in KINDS:
        raise FieldError("kind", f"kind must be pc, npc or ally, not {quote(typed)}.")
    return Kind(kind)
