"""From a table as a GM wrote it to a checked block."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from gmkit import limits
from gmkit.errors import FieldError, InputError, about
from gmkit.fight.health import health
from gmkit.games import SCHEMAS, TOLD_BY_KEYS, game_of
from gmkit.games.common.abilities import verify_abilities
from gmkit.games.common.block import Block, Keys, Kind, Origin, check_name
from gmkit.games.common.conditions import read_conditions, refuse_slips
from gmkit.games.common.fields import Field, HouseRules, forgivingly, read_entry, split_entry
from gmkit.games.common.flags import read_expression
from gmkit.readers.game_choice import GameHint, UsualGames, choose
from gmkit.readers.keys import (
    COMMON_KEYS,
    FIELDS,
    MAXIMUM_KEYS,
    VOCABULARY,
    Table,
    leaves_out,
)
from gmkit.words import (
    as_text,
    is_dash,
    quote,
)


def infer_game(known: Table, usual: UsualGames, among: Sequence[str] = tuple(SCHEMAS)) -> str:
    """Return the game whose keys these are."""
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
    # `abilities` alone still tells the game that had it first.
    borrowed = [name for name in owners if any(FIELDS[g][name].borrowed for g in owners[name])]
    lenders = [g for name in borrowed for g in owners[name] if not FIELDS[g][name].borrowed]
    return choose(hints, lambda: [*lenders, *usual()], among)


def _takers(name: str, value: object, among: Sequence[str]) -> tuple[str, ...]:
    """Return the games that would accept this value, for a key that they do not read alike."""
    for lenient in (False, True):
        games = []
        for game in among:
            with suppress(InputError):
                if name in FIELDS[game] and not leaves_out(name, value, game):
                    _read(FIELDS[game][name], value, game, lenient)
                    games.append(game)
        if games:
            return tuple(games)
    return ()


def new_block(known: Table, kind: Kind, game: str) -> Block:
    """Build a block from what a GM typed, refusing a condition that looks like a slip."""
    block = build(known, kind, game)
    try:
        refuse_slips((held.name for held in block.conditions), SCHEMAS[game].conditions)
    except InputError as error:
        raise FieldError("conditions", str(error)) from None
    return block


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
    verify_abilities(keys, schema)
    emptied: Keys = {key: [] for key, value in known.items() if value == []}
    origin = Origin(emptied | keys)
    name, wounds = check_name(keys.pop("name", "")), keys.pop("wounds", 0)
    conditions = read_conditions(keys.pop("conditions", ()), schema.conditions)
    hp = keys.pop("hp", None)
    block = schema.block(kind, name, keys)._replace(wounds=wounds, conditions=conditions)
    if hp is not None:
        block = with_hp_left(block, hp, "wounds" in known)
        del origin.sheet["hp"]
        origin.sheet["wounds"] = block.wounds
    return block._replace(origin=origin)


def read_field(name: str, value: object, game: str) -> Any:
    return _read(FIELDS[game][name], value, game)


def _read(field: Field, value: Any, game: str, lenient: bool = True) -> Any:
    """Read one key's value. Without `lenient`, take only what the first release took."""
    try:
        if field.key == "custom":
            return _read_custom(value, 1)
        if field.key == "conditions":
            return [held.entry() for held in read_conditions(value, SCHEMAS[game].conditions)]
        if field.item and not isinstance(value, list):
            value = [value]
        if field.parts:
            return [_entry(item, field, game, lenient) for item in value if item != ""]
        if field.item:
            return [field.read(item) for item in value]
        return forgivingly(field.wider_read if lenient and field.wider_read else field.read, value)
    except InputError as error:
        raise FieldError(field.key, about(field.key, error)) from None


def _entry(item: object, field: Field, game: str, lenient: bool) -> Keys:
    def read(parts: Sequence[Field]) -> Keys:
        known = [*VOCABULARY[game].parts[field.key], *parts]
        entry = read_entry(split_entry(item, known) if isinstance(item, str) else item, parts)
        field.verify(entry)
        return entry

    first = [part for part in field.parts if not part.lenient]
    try:
        return read(field.parts if lenient else first)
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
    """Tell whether `hp` stands beside a maximum. Alone, it is the maximum."""
    return "hp" in known and not MAXIMUM_KEYS.isdisjoint(known)


def with_hp_left(block: Block, hp: int, has_wounds: bool) -> Block:
    full = health(block, HouseRules())
    max_hp = full.max_hp or 0
    if hp > max_hp or (hp < 0 and full.stops_at_zero):
        raise FieldError("hp", f"hp is what is left of {max_hp}, so it cannot be {hp}.")
    if has_wounds and block.wounds != max_hp - hp:
        raise FieldError("hp", f"hp {hp} of {max_hp} and wounds {block.wounds} disagree. Keep one.")
    return block._replace(wounds=max_hp - hp)


def weapon_warnings(block: Block) -> list[str]:
    """Warn of weapons that do not do what their names suggest. Ask after the armory."""
    warnings = map(game_of(block).weapon_warning, block.weapon_entries)
    return list(filter(None, warnings))
