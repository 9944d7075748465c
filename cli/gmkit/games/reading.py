"""From a table as a GM wrote it to a checked block."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from gmkit import limits
from gmkit.errors import FieldError, InputError
from gmkit.games import SYSTEMS, load_game
from gmkit.games.block import Block, Condition, condition_name, refuse_slips
from gmkit.games.choosing import Sign, choose, read_system
from gmkit.games.entries import read_entry, split_entry
from gmkit.games.flags import about
from gmkit.games.system import Field, Stats, System, between, number_field
from gmkit.words import as_text, key, near_miss, plain, quote

Table = Mapping[str, Any]

_ROUNDS = number_field("rounds", "Rounds left.", 1)
COMMON = (
    Field("name", "What it is called."),
    Field("system", "Its game.", read_system),
    number_field("max_hp", "Maximum health, in place of the game's.", 1),
    number_field("hp", "Maximum health; or, beside max_hp or base_health, what is left."),
    Field("wounds", "Health lost.", between(0, limits.NUMBER.most), "N"),
    Field("conditions", "A condition.", metavar="C", item="condition", parts=(_ROUNDS,)),
    Field("gear", "Something carried.", item="gear"),
    Field("tags", "A word to list it by.", item="tag"),
    Field("notes", "Anything else."),
    Field("custom", "A key of your own: a faction, a sixth stat.", metavar="KEY=VALUE"),
)
_COMMON_KEYS = {field.key for field in COMMON}
FIELDS = {name: {f.key: f for f in (*system.fields, *COMMON)} for name, system in SYSTEMS.items()}
_EVERY = [field for fields in FIELDS.values() for field in fields.values()]
SPELLINGS = {name: field.key for field in _EVERY for name in (field.key, *field.aliases)}
OWNERS = {name: tuple(game for game in FIELDS if name in FIELDS[game]) for name in SPELLINGS}
_LISTS = {field.key: field.item for field in _EVERY if field.item}
_SINGULARS = {item: name for name, item in _LISTS.items()}
_PARTS = {
    name: {part.key: part for field in _EVERY if field.key == name for part in field.parts}
    for name in _LISTS
}


def read_block(table: Table, kind: str, usual: Callable[[], list[str]]) -> Block:
    """`usual` gives the games to prefer when the block does not say."""
    known = sort_keys(table)
    block = build(known, kind, choose_system(known, usual))
    try:
        refuse_slips((held.name for held in block.conditions), SYSTEMS[block.system].conditions)
    except InputError as error:
        raise FieldError("conditions", str(error)) from None
    return block


def sort_keys(table: Table) -> Stats:
    """Known keys in their one spelling, lists as lists, and the rest under `custom`."""
    known: Stats = {}
    spelled: dict[str, str] = {}
    strays = {}
    for typed, value in table.items():
        name = _known_key(typed)
        if name is None:
            strays[typed] = value
        elif spelled.setdefault(name, typed) != typed:
            both = f"{quote(spelled[name])} and {quote(typed)}"
            raise FieldError(typed, f"{both} are the same key. Keep one of them.")
        else:
            known[name] = _as_list(name, value) if name in _LISTS else value
    custom = known.get("custom", {})
    if not isinstance(custom, dict):
        raise FieldError("custom", 'custom must be a table, such as {faction = "Docks"}.')
    for typed in strays.keys() & custom.keys():
        raise FieldError(typed, f"{quote(typed)} is both a key and in custom. Keep one of them.")
    if custom or strays:
        known["custom"] = custom | strays
    return known


@lru_cache(maxsize=1024)
def _known_key(typed: str) -> str | None:
    name = key(typed)
    if name in SPELLINGS:
        return SPELLINGS[name]
    if meant := _SINGULARS.get(name) or near_miss(name, SPELLINGS):
        raise FieldError(
            typed,
            f"{quote(typed)} is not a key. Did you mean {meant}? "
            f"To keep it as it is, move it into custom: custom.{quote(typed)} = ...",
        )
    return None


def _as_list(name: str, value: object) -> list[object]:
    items = value if isinstance(value, list) else [value]
    if not _PARTS[name]:
        return items
    entries: list[object] = []
    for item in items:
        try:
            entry = split_entry(item, _PARTS[name]) if isinstance(item, str) else item
        except InputError as error:
            raise FieldError(name, about(name, error)) from None
        if name == "conditions" and isinstance(entry, dict) and isinstance(entry.get("name"), str):
            words = filter(str.strip, entry["name"].split(","))
            entries += [entry | {"name": word} for word in words]
        elif item != "":
            entries.append(entry)
    return entries


def choose_system(known: Table, usual: Callable[[], list[str]]) -> System:
    signs = []
    if "system" in known:
        game = _read_field(COMMON[1], known["system"])
        signs.append(Sign(f"system = {quote(game)}", (game,), "system"))
    owned = [name for name in known if name not in _COMMON_KEYS]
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
            _read_field(FIELDS[game][name], value)
        except InputError:
            continue
        games.append(game)
    return tuple(games)


def build(known: Table, kind: str, system: System) -> Block:
    fields, stats = FIELDS[system.name], Stats()
    for name, field in fields.items():
        if name not in known:
            continue
        if field.only not in ("", kind):
            whose = "an NPC" if field.only == "npc" else "a player"
            raise FieldError(name, f"Only {whose} has {name} in {system.title}. Leave it out.")
        try:
            value = _read_field(field, known[name])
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
    conditions = {
        (name := condition_name(entry["name"], system.conditions)): Condition(
            name, entry.get("rounds")
        )
        for entry in stats.pop("conditions", ())
    }
    name, wounds, hp = (
        check_name(stats.pop("name", "")),
        stats.pop("wounds", 0),
        stats.pop("hp", None),
    )
    block = Block(kind, system.name, name, stats, wounds, tuple(conditions.values()))
    return block if hp is None else _with_hp(block, hp, "wounds" in known)


def _read_field(field: Field, value: Any) -> Any:
    try:
        if field.key == "custom":
            return _read_custom(value, 1)
        if field.parts:
            return [read_entry(entry, field.parts) for entry in value]
        return [field.read(item) for item in value] if field.item else field.read(value)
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


def _with_hp(block: Block, hp: int, has_wounds: bool) -> Block:
    if not block.stats.keys() & {"max_hp", "base_health"}:
        if hp < 1:
            raise FieldError("hp", f"hp alone is the maximum, so it must be 1 or more, not {hp}.")
        return build(sort_keys(block.table() | {"max_hp": hp}), block.kind, SYSTEMS[block.system])
    return with_hp_left(block, hp, has_wounds)


def with_hp_left(block: Block, hp: int, has_wounds: bool) -> Block:
    from gmkit.games.house_rules import HouseRules

    game = load_game(block.system)
    max_hp = game.health(block, HouseRules()).max_hp or 0
    if hp > max_hp or (hp < 0 and game.stops_at_zero):
        raise FieldError("hp", f"hp is what is left of {max_hp}, so it cannot be {hp}.")
    if has_wounds and block.wounds != max_hp - hp:
        raise FieldError("hp", f"hp {hp} of {max_hp} and wounds {block.wounds} disagree. Keep one.")
    return block._replace(wounds=max_hp - hp)


def read_weapon(text: object, game: str) -> Stats:
    """The weapon that a --weapon flag describes."""
    entry = split_entry(as_text(text), _PARTS["weapons"])
    return read_entry(entry, FIELDS[game]["weapons"].parts)
