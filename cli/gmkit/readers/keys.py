"""The keys that a block may have, and sorting a GM's table into them."""

import re
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from gmkit import limits
from gmkit.errors import FieldError
from gmkit.games import SCHEMAS, TOLD_BY_KEYS
from gmkit.games.common import conditions
from gmkit.games.common.block import Keys, Kind, Side
from gmkit.games.common.fields import Field, between, number_field, switch_field
from gmkit.games.common.flags import read_amount
from gmkit.readers.game_choice import read_system
from gmkit.words import as_choice, as_number, is_dash, is_number, key, near_miss, plain, quote

Table = Mapping[str, Any]

FOREIGN_STATS = (
    *("ac", "armor_class", "thac0", "cr", "challenge_rating", "hd", "hit_dice", "saving_throws"),
    *("con", "constitution", "wis", "wisdom", "ref", "reflex", "saves", "dx", "iq", "ht", "siz"),
    "ability_scores",
)
"""Other games' stats, which none of gmkit's has."""


def _read_count(value: object) -> int | str:
    if isinstance(value, str) and re.match(r"\d*d\d", plain(value)):
        return read_amount(value)
    return as_number(value, 1, limits.CHARACTERS.most)


COMMON = (
    Field("name", "What it is called."),
    Field("system", "Its game.", read_system),
    number_field("max_hp", "Maximum health, in place of the game's.", 1)._replace(
        synonyms=("max_health",)
    ),
    number_field("hp", "Maximum health; or, beside max_hp or base_health, what is left.")._replace(
        synonyms=("health", "hit_points")
    ),
    Field("health_dice", "Dice for each copy's maximum health.", read_amount, "X", lenient=True),
    Field(
        "count",
        "How many copies join: a number, or dice that are rolled then.",
        _read_count,
        "N",
        only=Kind.NPC,
        lenient=True,
    ),
    Field(
        "side",
        "party (or ally), foe or neutral.",
        lambda value: as_choice("party" if key(str(value)) == "ally" else value, map(str, Side)),
        "SIDE",
        choices=(*Side,),
        lenient=True,
    ),
    Field("wounds", "Health lost.", between(0, limits.NUMBER.most), "N"),
    Field("conditions", "A condition.", metavar="C", item="condition", parts=conditions.PARTS),
    Field("gear", "Something carried.", item="gear"),
    Field("tags", "A word to list it by.", item="tag"),
    switch_field("hidden", "Keep it off the players' screen.")._replace(lenient=True),
    Field("telegraphing", "The ability that is building up.", metavar="ABILITY", lenient=True),
    Field("notes", "Anything else."),
    Field("custom", "A key of your own: a faction, a sixth stat.", metavar="KEY=VALUE"),
)
COMMON_KEYS = {field.key for field in COMMON}
FIELDS = {name: {f.key: f for f in (*game.fields, *COMMON)} for name, game in SCHEMAS.items()}
MAXIMUM_KEYS = {
    "max_hp",
    *(f.key for game in SCHEMAS.values() for f in game.fields if f.sets_maximum),
}


class Vocabulary(NamedTuple):
    """The words that count as keys in a game's blocks. The games told by their keys share one."""

    spellings: Mapping[str, str]
    singulars: Mapping[str, str]
    parts: Mapping[str, Sequence[Field]]
    """The fields of each list's entries."""


def _vocabulary(games: Sequence[str]) -> Vocabulary:
    fields = [field for game in games for field in FIELDS[game].values() if not field.lenient]
    parts: dict[str, list[Field]] = {}
    for field in fields:
        if field.item:
            parts.setdefault(field.key, []).extend(part for part in field.parts if not part.lenient)
    spellings = {name: field.key for field in fields for name in (field.key, *field.aliases)}
    return Vocabulary(spellings, {field.item: field.key for field in fields if field.item}, parts)


_SHARED = _vocabulary(TOLD_BY_KEYS)
VOCABULARY = {name: _SHARED if name in TOLD_BY_KEYS else _vocabulary([name]) for name in SCHEMAS}


def sort_keys(table: Table, game: str, own: Container[str] = ()) -> Keys:
    """Return known keys in their one spelling, lists as lists, and the rest under `custom`.

    So are the GM's `own` keys, whatever they look like.
    """
    known: Keys = {}
    spelled: dict[str, str] = {}
    strays = {}
    for typed, value in table.items():
        name = None if typed in own else known_key(typed, game)
        if name is None:
            strays[typed] = value
        elif spelled.setdefault(name, typed) != typed:
            both = f"{quote(spelled[name])} and {quote(typed)}"
            raise FieldError(typed, f"{both} are the same key. Keep one of them.")
        elif name in VOCABULARY[game].parts:
            known[name] = value if isinstance(value, list) else [value]
        elif not leaves_out(name, value, game):
            known[name] = value
    _split_health(known)
    custom = known.get("custom", {})
    if not isinstance(custom, dict):
        raise FieldError("custom", 'custom must be a table, such as {faction = "Docks"}.')
    if twice := sorted(strays.keys() & custom.keys()):
        raise FieldError(
            twice[0], f"{quote(twice[0])} is both a key and in custom. Keep one of them."
        )
    if custom or strays:
        known["custom"] = custom | strays
    return known


def leaves_out(name: str, value: object, game: str) -> bool:
    """Tell whether a value is a dash that stands for nothing.

    In a list or in free text it is kept.
    """
    return is_dash(value) and name not in ("name", "notes", *VOCABULARY[game].parts)


def _split_health(known: Keys) -> None:
    """Split health such as `5/20` (left of a maximum) or `40/20/4` (a maximum and thresholds).

    `2d8+4` is rolled for each copy.
    """
    given = [name for name in ("max_hp", "hp") if name in known]
    if len(given) == 1 and re.match(r"[^/]*?(?<![a-z])d\d", str(known[given[0]]).lower()):
        known["health_dice"] = known.pop(given[0])
    for name in ("max_hp", "hp"):
        parts = known[name].split("/") if isinstance(known.get(name), str) else []
        if len(parts) < 2 or not all(map(is_number, parts)) or (name == "hp" and "max_hp" in known):
            continue
        numbers = list(map(as_number, parts))
        if name == "hp" and len(numbers) == 2:
            known["hp"], known["max_hp"] = numbers
        elif len(numbers) in (3, 4) and numbers == sorted(numbers, reverse=True):
            del known[name]
            known["max_hp"] = numbers[0]


@lru_cache(maxsize=1024)
def known_key(typed: str, game: str) -> str | None:
    name, (spellings, singulars, _) = key(typed), VOCABULARY[game]
    if known := spellings.get(name) or singulars.get(name):
        return known
    if name in FIELDS[game]:
        return name
    if meant := near_miss(name, spellings):
        raise FieldError(
            typed,
            f"{quote(typed)} is not a key. Did you mean {meant}? "
            f"To keep it as it is, move it into custom: custom.{quote(typed)} = ...",
        )
    return None


def has_json_stat(data: bytes | str) -> bool:
    """Tell whether JSON that nobody named has a name, and a key that only a game has."""
    text = data if isinstance(data, str) else data.replace(b"\0", b"").decode(errors="replace")
    names = set(map(key, re.findall(r'"([\w -]{1,30})"\s*:', text)))
    own = {name for game in SCHEMAS.values() for f in game.fields for name in (f.key, *f.aliases)}
    is_ours = bool(names & own) and names.isdisjoint(FOREIGN_STATS)
    return "name" in names and (is_ours or "derived" in names)
