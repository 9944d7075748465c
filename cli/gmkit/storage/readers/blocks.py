"""From a table as a GM wrote it to a checked block."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any

from gmkit import limits
from gmkit.errors import FieldError, InputError, about
from gmkit.fight.wounds import health
from gmkit.games import SCHEMAS, TOLD_BY_KEYS
from gmkit.games.common.block import Block, Keys, Kind, check_name
from gmkit.games.common.conditions import read_conditions, refuse_slips
from gmkit.games.common.fields import Field, HouseRules, forgivingly, read_entry, split_entry
from gmkit.games.common.flags import read_expression
from gmkit.storage.readers.game_choice import GameHint, UsualGames, choose
from gmkit.storage.readers.keys import (
    COMMON_KEYS,
    FIELDS,
    MAXIMUM_KEYS,
    VOCABULARY,
    Table,
    known_key,
    leaves_out,
    sort_keys,
)
from gmkit.storage.readers.warnings import array_warnings, block_warnings, stray_warnings
from gmkit.words import as_text, is_dash, key, quote

_LATE_KEYS = {
    game: [f.key for f in fields.values() if f.lenient] for game, fields in FIELDS.items()
}


def read_block(table: Table, kind: Kind, usual: UsualGames) -> tuple[Block, list[str]]:
    """A block from a file, and warnings about the way that it was written."""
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
    """A game that its keys do not tell must be named, or be the usual one."""
    if len(TOLD_BY_KEYS) < len(SCHEMAS):
        named = [value for typed, value in table.items() if key(typed) == "system"]
        game = read_field("system", named[0], TOLD_BY_KEYS[0]) if named else next(iter(usual()), "")
        if game and game not in TOLD_BY_KEYS:
            telling = {VOCABULARY[TOLD_BY_KEYS[0]].spellings.get(key(typed)) for typed in table}
            if named or telling <= {None, *FIELDS[game]}:
                return str(game)
    return infer_game(
        sort_keys(table, TOLD_BY_KEYS[0], _late_spellings(table)), usual, TOLD_BY_KEYS
    )


def _late_spellings(table: Table) -> list[str]:
    return [typed for typed in table if key(typed) in _LATE_KEYS[TOLD_BY_KEYS[0]]]


def infer_game(known: Table, usual: UsualGames, among: Sequence[str] = tuple(SCHEMAS)) -> str:
    """The game whose keys these are."""
    hints = []
    if "system" in known:
        game = read_field("system", known["system"], among[0])
        hints.append(GameHint(f"system = {quote(game)}", (game,), "system"))
    owners = {
        name: tuple(game for game in among if name in FIELDS[game])
        for name, value in known.items()
        if name not in COMMON_KEYS and not is_dash(value)
    }
    # Keys of one game come first: they settle it without a value being read twice.
    for name in sorted(owners, key=lambda name: len(owners[name])):
        if not hints or len(hints[0].games) > 1 or hints[0].games[0] not in owners[name]:
            takers = _takers(name, known[name], among) if len(owners[name]) > 1 else ()
            hints.append(GameHint(name, takers or owners[name], name))
    return choose(hints, usual, among)


def _takers(name: str, value: object, among: Sequence[str]) -> tuple[str, ...]:
    """The games that would accept this value, for a key that they do not read alike."""
    for late in (False, True):
        games = []
        for game in among:
            with suppress(InputError):
                if name in FIELDS[game] and not leaves_out(name, value, game):
                    _read(FIELDS[game][name], value, game, late)
                    games.append(game)
        if games:
            return tuple(games)
    return ()


def _optional_keys(table: Table, game: str) -> dict[str, str]:
    """Late keys and synonyms, each with the key that it stands for if its value fits."""
    taken = {known_key(typed, game): typed for typed in table}
    optional = {taken[name]: name for name in _LATE_KEYS[game] if name in taken}
    if None not in taken:
        return optional
    for field in FIELDS[game].values():
        typed_as = [typed for typed in table if key(typed) in field.synonyms]
        if typed_as and field.key not in taken and (not field.beside or field.beside in taken):
            optional[typed_as[0]] = field.key
    return optional


def new_block(known: Table, kind: Kind, game: str) -> Block:
    """From what a GM typed, so a condition that looks like a slip is refused."""
    block = build(known, kind, game)
    try:
        refuse_slips((held.name for held in block.conditions), SCHEMAS[game])
    except InputError as error:
        raise FieldError("conditions", str(error)) from None
    return block


def read_stats(known: Table, kind: Kind, game: str) -> Keys:
    """Each value as its game reads it, in the order that the game declares them."""
    stats = Keys()
    for name, field in FIELDS[game].items():
        if name not in known:
            continue
        if field.only not in (None, kind):
            whose = "an NPC" if field.only is Kind.NPC else "a player"
            raise FieldError(
                name, f"Only {whose} has {name} in {SCHEMAS[game].title}. Leave it out."
            )
        try:
            value = read_field(name, known[name], game)
        except FieldError as error:
            if takers := _takers(name, known[name], TOLD_BY_KEYS):
                hint = f"That fits {' or '.join(takers)}, but this character is {game}."
                raise FieldError(name, f"{error} {hint}") from None
            raise
        if value or not isinstance(value, list | dict):
            stats[name] = value
    return stats


def build(known: Table, kind: Kind, game: str) -> Block:
    if "hp" in known and not hp_is_what_is_left(known):
        maximum = _read(FIELDS[game]["max_hp"]._replace(key="hp"), known["hp"], game)
        known = {name: known[name] for name in known if name != "hp"} | {"max_hp": maximum}
    if "health_dice" in known and "max_hp" not in known:
        middle = read_expression(read_field("health_dice", known["health_dice"], game)).middle()
        known = {**known, "max_hp": max(middle, 1)}
    schema = SCHEMAS[game]
    keys = schema.verify(read_stats(known, kind, game), kind)
    keys.pop("system", None)
    name, wounds = check_name(keys.pop("name", "")), keys.pop("wounds", 0)
    conditions = read_conditions(keys.pop("conditions", ()), schema.conditions)
    hp = keys.pop("hp", None)
    block = schema.block(kind, name, keys)._replace(wounds=wounds, conditions=conditions)
    return block if hp is None else with_hp_left(block, hp, "wounds" in known)


def read_field(name: str, value: object, game: str) -> Any:
    return _read(FIELDS[game][name], value, game)


def _read(field: Field, value: Any, game: str, late: bool = True) -> Any:
    """Without `late`, it reads as the first release did."""
    try:
        if field.key == "custom":
            return _read_custom(value, 1)
        if field.key == "conditions":
            return [held.entry() for held in read_conditions(value, SCHEMAS[game].conditions)]
        if field.parts:
            return [_entry(item, field, game, late) for item in value if item != ""]
        if field.item:
            return [field.read(item) for item in value]
        return forgivingly(field.wider_read if late and field.wider_read else field.read, value)
    except InputError as error:
        raise FieldError(field.key, about(field.key, error)) from None


def _entry(item: object, field: Field, game: str, late: bool) -> Keys:
    def read(parts: Sequence[Field]) -> Keys:
        known = [*VOCABULARY[game].parts[field.key], *parts]
        return read_entry(split_entry(item, known) if isinstance(item, str) else item, parts)

    first = [part for part in field.parts if not part.lenient]
    try:
        return read(field.parts if late else first)
    except InputError:
        with suppress(InputError):
            return read(first)
        raise


def _read_custom(value: object, depth: int) -> object:
    if isinstance(value, dict | list):
        limits.NESTING.check(depth, "This")
    if isinstance(value, dict):
        return {as_text(name): _read_custom(each, depth + 1) for name, each in value.items()}
    if isinstance(value, list):
        return [_read_custom(each, depth + 1) for each in value]
    if isinstance(value, int) and value.bit_length() > 200:
        raise InputError("A number here is too long. Put it in quotes.")
    return as_text(value) if isinstance(value, str) else value


def hp_is_what_is_left(known: Table) -> bool:
    """Alone, `hp` is the maximum."""
    return "hp" in known and not MAXIMUM_KEYS.isdisjoint(known)


def with_hp_left(block: Block, hp: int, has_wounds: bool) -> Block:
    full = health(block, HouseRules())
    max_hp = full.max_hp or 0
    if hp > max_hp or (hp < 0 and full.stops_at_zero):
        raise FieldError("hp", f"hp is what is left of {max_hp}, so it cannot be {hp}.")
    if has_wounds and block.wounds != max_hp - hp:
        raise FieldError("hp", f"hp {hp} of {max_hp} and wounds {block.wounds} disagree. Keep one.")
    return block._replace(wounds=max_hp - hp)
