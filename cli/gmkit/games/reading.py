"""From a table as a GM wrote it to a checked block."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any

from gmkit import limits
from gmkit.errors import FieldError, InputError
from gmkit.games import SYSTEMS, load_game
from gmkit.games.block import Block, Condition, condition_name, refuse_slips
from gmkit.games.choosing import Sign, choose
from gmkit.games.doubts import array_doubts, block_doubts, stray_doubts
from gmkit.games.entries import forgivingly, read_entry
from gmkit.games.flags import about
from gmkit.games.house_rules import HouseRules
from gmkit.games.keys import COMMON, COMMON_KEYS, FIELDS, OWNERS, Table, known_key, sort_keys
from gmkit.games.system import Field, Stats, System
from gmkit.words import as_text, key, plain, quote


def read_block(table: Table, kind: str, usual: Callable[[], list[str]]) -> tuple[Block, list[str]]:
    """A block, and warnings. `usual` gives the games to prefer when the block does not say."""
    known = sort_keys(table)
    game = choose_system(known, usual).name
    strays = {typed: value for typed, value in table.items() if known_key(typed) is None}
    for renaming in _renamings(strays, table, game):
        with suppress(FieldError):
            renamed = {renaming.get(typed, typed): value for typed, value in table.items()}
            block = new_block(sort_keys(renamed), kind, game)
            break
    else:
        renaming, block = {}, new_block(known, kind, game)
    left = {typed: value for typed, value in strays.items() if typed not in renaming}
    return block, [*stray_doubts(left, block), *array_doubts(table, block), *block_doubts(block)]


def _renamings(strays: Table, table: Table, game: str) -> Iterator[dict[str, str]]:
    """Ways to read stray keys as the keys that they are synonyms of, the fullest first."""
    if not strays:
        return
    taken = {known_key(typed) for typed in table}
    renaming = {}
    for field in FIELDS[game].values():
        typed_as = [typed for typed in strays if key(typed) in field.synonyms]
        if typed_as and field.key not in taken and (not field.beside or field.beside in taken):
            renaming[typed_as[0]] = field.key
    for size in range(len(renaming), 0, -1):
        yield from map(dict, combinations(renaming.items(), size))


def new_block(known: Table, kind: str, game: str) -> Block:
    """From what a GM typed, so a condition that looks like a slip is refused."""
    block = build(known, kind, SYSTEMS[game])
    try:
        refuse_slips((held.name for held in block.conditions), SYSTEMS[game].conditions)
    except InputError as error:
        raise FieldError("conditions", str(error)) from None
    return block


def choose_system(known: Table, usual: Callable[[], list[str]]) -> System:
    signs = []
    if "system" in known:
        game = read_field(COMMON[1], known["system"])
        signs.append(Sign(f"system = {quote(game)}", (game,), "system"))
    owned = [name for name in known if name not in COMMON_KEYS]
    # Keys of one game come first: they settle it without a value being read twice.
    for name in sorted(owned, key=lambda name: len(OWNERS[name])):
        if not signs or len(signs[0].games) > 1 or signs[0].games[0] not in OWNERS[name]:
            takers = _takers(name, known[name]) if len(OWNERS[name]) > 1 else ()
            signs.append(Sign(name, takers or OWNERS[name], name))
    return SYSTEMS[choose(signs, usual)]


def _takers(name: str, value: object) -> tuple[str, ...]:
    """The games that would accept this value, for a key that they do not read alike."""
    games = []
    for game in OWNERS[name]:
        try:
            read_field(FIELDS[game][name], value)
        except InputError:
            continue
        games.append(game)
    return tuple(games)


def build(known: Table, kind: str, system: System) -> Block:
    fields, stats = FIELDS[system.name], Stats()
    if "hp" in known and not hp_is_what_is_left(known):
        maximum = read_field(fields["max_hp"]._replace(key="hp"), known["hp"])
        known = {name: known[name] for name in known if name != "hp"} | {"max_hp": maximum}
    for name, field in fields.items():
        if name not in known:
            continue
        if field.only not in ("", kind):
            whose = "an NPC" if field.only == "npc" else "a player"
            raise FieldError(name, f"Only {whose} has {name} in {system.title}. Leave it out.")
        try:
            value = read_field(field, known[name])
        except FieldError as error:
            takers = _takers(name, known[name])
            if not takers:
                raise
            hint = f"That fits {' or '.join(takers)}, but this character is {system.name}."
            raise FieldError(name, f"{error} {hint}") from None
        if value or not isinstance(value, list | dict):
            stats[name] = value
    system.verify(stats, kind)
    stats.pop("system", None)
    name, wounds = check_name(stats.pop("name", "")), stats.pop("wounds", 0)
    conditions = {}
    for entry in stats.pop("conditions", ()):
        held = condition_name(entry["name"], system.conditions)
        conditions[held] = Condition(held, entry.get("rounds"))
    hp = stats.pop("hp", None)
    block = Block(kind, system.name, name, stats, wounds, tuple(conditions.values()))
    return block if hp is None else with_hp_left(block, hp, "wounds" in known)


def read_field(field: Field, value: Any) -> Any:
    try:
        if field.key == "custom":
            return _read_custom(value, 1)
        if field.parts:
            return [read_entry(entry, field.parts) for entry in value]
        return (
            [field.read(item) for item in value] if field.item else forgivingly(field.read, value)
        )
    except InputError as error:
        raise FieldError(field.key, about(field.key, error)) from None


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


def check_name(name: str) -> str:
    name = name.strip()
    if not plain(name):
        raise FieldError("name", 'A stat block needs a name, such as name = "Guard".')
    if len(name) > limits.NAME.most:
        raise FieldError("name", f"The name {quote(name)} is past the limit of {limits.NAME}.")
    return name


def hp_is_what_is_left(known: Table) -> bool:
    """Alone, `hp` is the maximum."""
    return "hp" in known and ("max_hp" in known or "base_health" in known)


def with_hp_left(block: Block, hp: int, has_wounds: bool) -> Block:
    game = load_game(block.system)
    max_hp = game.health(block, HouseRules()).max_hp or 0
    if hp > max_hp or (hp < 0 and game.stops_at_zero):
        raise FieldError("hp", f"hp is what is left of {max_hp}, so it cannot be {hp}.")
    if has_wounds and block.wounds != max_hp - hp:
        raise FieldError("hp", f"hp {hp} of {max_hp} and wounds {block.wounds} disagree. Keep one.")
    return block._replace(wounds=max_hp - hp)
