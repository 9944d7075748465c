"""From a table as a GM wrote it to a checked block."""

from contextlib import suppress
from typing import Any

from gmkit import limits
from gmkit.errors import FieldError, InputError, about
from gmkit.fight.health import health
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.abilities import verify_abilities
from gmkit.games.common.block import Block, Kind, Origin, check_name
from gmkit.games.common.conditions import read_conditions, refuse_slips
from gmkit.games.common.fields import Field, HouseRules, forgivingly, read_entry
from gmkit.games.common.flags import read_expression
from gmkit.games.common.written import Keys
from gmkit.language.entries import with_entries_split
from gmkit.language.game_choice import GameHint, UsualGames, choose
from gmkit.language.keys import (
    COMMON_KEYS,
    FIELDS,
    Table,
    maximum_keys,
)
from gmkit.readers.warnings import stats_in_name
from gmkit.record import replace
from gmkit.words import (
    as_text,
    is_dash,
    quote,
)


def infer_game(known: Table, usual: UsualGames) -> str:
    """Return the game whose keys these are."""
    hints = []
    if "system" in known:
        game = read_field("system", known["system"], next(iter(SCHEMAS)))
        hints.append(GameHint(f"system = {quote(game)}", (game,), "system"))
    telling = [name for name in known if name not in COMMON_KEYS and not is_dash(known[name])]
    for name in sorted(telling, key=_doubtfulness):
        games = _games_with(name)
        if hints and len(hints[0].games) == 1 and hints[0].games[0] in games:
            # The game is settled, so this value need not be read for each of them.
            continue
        if len(games) > 1:
            games = games_taking(name, known[name]) or games
        hints.append(GameHint(name, games, name))
    return choose(hints, usual)


def _games_with(name: str) -> tuple[str, ...]:
    return tuple(game for game, fields in FIELDS.items() if name in fields)


def _doubtfulness(name: str) -> tuple[int, bool]:
    """Rank a key as a sign of a game: one game's key beats a shared one, and a number a word."""
    games = _games_with(name)
    return len(games), not any(FIELDS[game][name].is_number for game in games)


def games_taking(name: str, value: object) -> tuple[str, ...]:
    """Return the games that would accept this value for this key."""
    games = []
    for game in _games_with(name):
        with suppress(InputError):
            read_field(name, value, game)
            games.append(game)
    return tuple(games)


def new_block(known: Table, kind: Kind, game: str, before: Block | None = None) -> Block:
    """Build a block from what a GM typed, and refuse any slip that it did not have `before`."""
    block = build(known, kind, game)
    has_stats = bool(known.keys() - COMMON_KEYS or known.keys() & {"system", "hp", "max_hp"})
    if not has_stats and (complaint := stats_in_name(block)):
        raise FieldError("name", complaint)
    gained = [held.name for held in block.conditions if not (before and before.has(held))]
    try:
        refuse_slips(gained, SCHEMAS[game].conditions)
    except InputError as error:
        raise FieldError("conditions", str(error)) from None
    unchanged = _values(before) if before else []
    for field, part, value in _values(block):
        if (field, part, value) not in unchanged:
            try:
                part.refuse_slips(value)
            except InputError as error:
                place = "" if part is field else f"{field.key}: "
                raise FieldError(field.key, place + about(part.key, error)) from None
    return block


def _values(block: Block) -> list[tuple[Field, Field, object]]:
    """Return each value in a block, with its key's field and its own. In an entry these differ."""
    values = []
    for name, value in block.written().items():
        field = FIELDS[block.system][name]
        if not field.parts:
            values.append((field, field, value))
        for part in field.parts:
            values += [(field, part, entry[part.key]) for entry in value if part.key in entry]
    return values


def read_stats(known: Table, kind: Kind, game: str) -> Keys:
    """Return each value as its game reads it, in the order that the game declares them."""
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
            if takers := games_taking(name, known[name]):
                hint = f"That fits {' or '.join(takers)}, but this character is {game}."
                raise FieldError(name, f"{error} {hint}") from None
            raise
        if value or not isinstance(value, list | dict):
            stats[name] = value
    return stats


def build(known: Table, kind: Kind, game: str) -> Block:
    """Build a block from sorted keys. It looks for no slips, so any stored block opens."""
    known = with_entries_split(known, game)
    if "hp" in known and not hp_is_what_is_left(known):
        maximum = _read(replace(FIELDS[game]["max_hp"], key="hp"), known["hp"], game)
        known = {name: known[name] for name in known if name != "hp"} | {"max_hp": maximum}
    if "health_dice" in known and "max_hp" not in known:
        middle = read_expression(read_field("health_dice", known["health_dice"], game)).middle()
        known = {**known, "max_hp": max(middle, 1)}
    schema = SCHEMAS[game]
    keys = schema.verify(read_stats(known, kind, game), kind)
    keys.pop("system", None)
    verify_abilities(keys, schema)
    emptied: Keys = {key: [] for key, value in known.items() if value == []}
    origin = Origin(emptied | keys)
    name, wounds = check_name(keys.pop("name", "")), keys.pop("wounds", 0)
    conditions = read_conditions(keys.pop("conditions", ()), schema.conditions)
    hp = keys.pop("hp", None)
    block = replace(schema.block(kind, name, keys), wounds=wounds, conditions=conditions)
    if hp is not None:
        block = with_hp_left(block, hp, has_wounds="wounds" in known)
        del origin.sheet["hp"]
        origin.sheet["wounds"] = block.wounds
    return replace(block, origin=origin)


def read_field(name: str, value: object, game: str) -> Any:
    return _read(FIELDS[game][name], value, game)


def read_changes(name: str, entries: list[object], game: str) -> list[Keys]:
    """Read entries that may have only some of their fields, and so cannot yet be checked whole."""
    changes: list[Keys] = _read(replace(FIELDS[game][name], verify=lambda _: None), entries, game)
    return changes


def _read(field: Field, value: Any, game: str) -> Any:
    try:
        if field.key == "custom":
            return _read_custom(value, 1)
        if field.key == "conditions":
            return [held.written() for held in read_conditions(value, SCHEMAS[game].conditions)]
        if field.item and not isinstance(value, list):
            value = [value]
        if field.parts:
            entries = with_entries_split({field.key: value}, game)[field.key]
            return [_read_item(entry, field) for entry in entries]
        if field.item:
            return [field.read(item) for item in value]
        return forgivingly(field.read, value)
    except InputError as error:
        raise FieldError(field.key, about(field.key, error)) from None


def _read_item(item: object, field: Field) -> Keys:
    entry = read_entry(item, field.parts)
    field.verify(entry)
    return entry


def _read_custom(value: object, depth: int) -> object:
    if isinstance(value, dict | list):
        limits.NESTING.check(depth, "This")
    if isinstance(value, dict):
        return {as_text(name): _read_custom(inner, depth + 1) for name, inner in value.items()}
    if isinstance(value, list):
        return [_read_custom(item, depth + 1) for item in value]
    if isinstance(value, int) and value.bit_length() > 200:
        raise InputError("A number here is too long. Put it in quotes.")
    return as_text(value) if isinstance(value, str) else value


def hp_is_what_is_left(known: Table) -> bool:
    """Tell whether `hp` stands beside a maximum. Alone, it is the maximum."""
    return "hp" in known and not maximum_keys().isdisjoint(known)


def with_hp_left(block: Block, hp: int, *, has_wounds: bool) -> Block:
    full = health(block, HouseRules())
    max_hp = full.max_hp or 0
    if hp > max_hp or (hp < 0 and full.stops_at_zero):
        raise FieldError("hp", f"hp is what is left of {max_hp}, so it cannot be {hp}.")
    if has_wounds and block.wounds != max_hp - hp:
        raise FieldError("hp", f"hp {hp} of {max_hp} and wounds {block.wounds} disagree. Keep one.")
    return replace(block, wounds=max_hp - hp)


def weapon_warnings(block: Block) -> list[str]:
    """Warn of weapons that do not do what their names suggest. Ask after the armory."""
    warnings = map(game_of(block).weapon_warning, block.weapons)
    return list(filter(None, warnings))
