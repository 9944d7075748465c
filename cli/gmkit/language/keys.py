"""The keys that a block may have, and sorting a GM's table into them."""

import re
from collections.abc import Container, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from gmkit import limits
from gmkit.errors import FieldError
from gmkit.games import SCHEMAS, ByGame
from gmkit.games.common import conditions
from gmkit.games.common.abilities import read_counts
from gmkit.games.common.block import Kind, Side
from gmkit.games.common.fields import Field, between, number_field, switch_field
from gmkit.games.common.flags import read_amount, refuse_doubtful_dice
from gmkit.games.common.written import Keys
from gmkit.language.game_choice import read_system
from gmkit.record import Record, replace
from gmkit.words import as_choice, as_number, is_dash, is_number, key, near_miss, plain, quote

Table = Mapping[str, Any]

FOREIGN_STATS = (
    *("ac", "armor_class", "thac0", "cr", "challenge_rating", "hd", "hit_dice", "saving_throws"),
    *("con", "constitution", "wis", "wisdom", "ref", "reflex", "saves", "dx", "iq", "ht", "siz"),
    "ability_scores",
)
"""Other games' stats, which none of gmkit's has."""
FOREIGN_HINTS = (
    *("int", "intelligence", "cha", "charisma", "agility", "agi", "presence", "awareness"),
    *("stamina", "toughness", "perception", "initiative", "resolve", "pow", "edu"),
)
"""Other games' stats that a GM might also use here, as Voidmarked's sixth stat for one."""


def read_count(value: object) -> int | str:
    if isinstance(value, str) and re.match(r"\d*d\d", plain(value)):
        return read_amount(value)
    return as_number(value, 1, limits.CHARACTERS.most)


def _read_side(value: object) -> str:
    if key(str(value)) == "ally":
        return Side.PARTY.value
    return as_choice(value, map(str, Side))


COMMON = (
    Field("name", "What it is called."),
    Field("system", "Its game.", read_system),
    replace(
        number_field("max_hp", "Maximum health, in place of the game's.", 1),
        synonyms=("max_health",),
    ),
    replace(
        number_field("hp", "Maximum health; or, beside max_hp or base_health, what is left."),
        synonyms=("health", "hit_points"),
    ),
    Field(
        "health_dice",
        "Dice for each copy's maximum health.",
        read_amount,
        "X",
        refuse_slips=refuse_doubtful_dice,
    ),
    Field(
        "count",
        "How many copies join: a number, or dice that are rolled then.",
        read_count,
        "N",
        only=Kind.NPC,
        refuse_slips=refuse_doubtful_dice,
    ),
    Field("side", "party (or ally), foe or neutral.", _read_side, "SIDE", choices=(*Side,)),
    Field("wounds", "Health lost.", between(0, limits.NUMBER.most), "N"),
    Field("conditions", "A condition.", metavar="C", item="condition", parts=conditions.PARTS),
    Field("gear", "Something carried.", item="gear"),
    Field("tags", "A word to list it by.", item="tag"),
    switch_field("hidden", "Keep it off the players' screen."),
    Field("telegraphing", "The ability that is building up.", metavar="ABILITY"),
    Field("ability_uses", "gmkit's own: each ability's uses in this scene.", read_counts, "TABLE"),
    Field(
        "ability_cooldowns", "gmkit's own: the rounds until each is ready.", read_counts, "TABLE"
    ),
    Field("notes", "Anything else."),
    Field("custom", "A key of your own: a faction, a sixth stat.", metavar="KEY=VALUE"),
)
COMMON_KEYS = {field.key for field in COMMON}
FIELDS = ByGame(lambda game: {field.key: field for field in (*SCHEMAS[game].fields, *COMMON)})
PRINTED_NAMES = dict.fromkeys(
    ("maximum_health", "maximum_hp", "max_hit_points", "health_array"), "max_hp"
)


@cache
def all_fields() -> list[Field]:
    return [field for fields in FIELDS.values() for field in fields.values()]


@cache
def maximum_keys() -> set[str]:
    return {"max_hp", *(field.key for field in all_fields() if field.sets_maximum)}


@cache
def entry_fields() -> dict[str, list[Field]]:
    """Return, by the key of each list, the fields that its entries have in any game."""
    by_list: dict[str, list[Field]] = {}
    for field in all_fields():
        if field.item:
            by_list.setdefault(field.key, []).extend(field.parts)
    return by_list


class Vocabulary(Record):
    """The words that count as keys, each with the key that it stands for."""

    spellings: Mapping[str, str]
    """A word that is one edit from any of these is a slip."""
    singulars: Mapping[str, str]
    printed_names: Mapping[str, str]


def _vocabulary(own_fields: Iterable[Field], printed_names: Mapping[str, str]) -> Vocabulary:
    """Gather every game's keys, so that none passes for the GM's own, and one game's synonyms."""
    spellings = {word: field.key for field in all_fields() for word in (field.key, *field.aliases)}
    spellings |= {word: field.key for field in own_fields for word in field.synonyms}
    singulars = {field.item: field.key for field in all_fields() if field.item}
    return Vocabulary(spellings, singulars, {**PRINTED_NAMES, **printed_names})


VOCABULARY = ByGame(lambda game: _vocabulary(FIELDS[game].values(), SCHEMAS[game].printed_names))


@cache
def _of_any_game() -> Vocabulary:
    return _vocabulary(COMMON, {})


class KeySlipError(FieldError):
    """A key that is one edit from a known one."""

    def __init__(self, typed: str, meant: str) -> None:
        super().__init__(typed, f"{quote(typed)} is not a key. Did you mean {meant}?")
        self.meant = meant


@lru_cache(maxsize=1024)
def known_key(typed: str, game: str = "") -> str | None:
    """Return the key that a word stands for, or None if it is the GM's own. Refuse a slip."""
    word, vocabulary = key(typed), VOCABULARY[game] if game else _of_any_game()
    for words in (vocabulary.spellings, vocabulary.singulars, vocabulary.printed_names):
        if word in words:
            return words[word]
    if meant := near_miss(word, vocabulary.spellings):
        raise KeySlipError(typed, meant)
    return None


def sort_keys(table: Table, game: str = "", own: Container[str] = ()) -> Keys:
    """Return known keys in their one spelling, lists as lists, and the rest under `custom`.

    The keys in `own` go there too, whatever they look like.
    """
    known: Keys = {}
    typed_as: dict[str, str] = {}
    strays: Keys = {}
    for typed, value in table.items():
        name = None if typed in own else known_key(typed, game)
        if name is None:
            strays[typed] = value
            continue
        if name in typed_as:
            both = f"{quote(typed_as[name])} and {quote(typed)}"
            raise FieldError(typed, f"{both} are the same key. Keep one of them.")
        typed_as[name] = typed
        if name in entry_fields() and not isinstance(value, list):
            known[name] = [value]
        elif not leaves_out(name, value):
            known[name] = value
    _split_health(known)
    _add_to_custom(known, strays)
    return known


def _add_to_custom(known: Keys, strays: Keys) -> None:
    custom = known.get("custom", {})
    if not isinstance(custom, dict):
        raise FieldError("custom", 'custom must be a table, such as {faction = "Docks"}.')
    for typed in strays:
        if typed in custom:
            raise FieldError(
                typed, f"{quote(typed)} is both a key and in custom. Keep one of them."
            )
    if strays:
        known["custom"] = custom | strays


def custom_value(text: str) -> int | str:
    """Only what would be written back the same is a number: 007 stays text."""
    is_whole = text.removeprefix("-").isdecimal() and len(text) < 16 and str(int(text)) == text
    return int(text) if is_whole else text


def leaves_out(name: str, value: object) -> bool:
    """Tell whether a value is a dash that stands for nothing.

    In a list or in free text it is kept.
    """
    return is_dash(value) and name not in ("name", "notes", *entry_fields())


def _split_health(known: Keys) -> None:
    """Split health such as `5/20` (left of a maximum) or `40/20/4` (a maximum and thresholds).

    `2d8+4` is rolled for each copy.
    """
    given = [name for name in ("max_hp", "hp") if name in known]
    if len(given) == 1 and re.match(r"[^/]*?(?<![a-z])d\d", str(known[given[0]]).lower()):
        known["health_dice"] = known.pop(given[0])
    for name in ("max_hp", "hp"):
        numbers = _slashed_numbers(known.get(name))
        if name == "hp" and "max_hp" in known:
            return
        if name == "hp" and len(numbers) == 2:
            known["hp"], known["max_hp"] = numbers
        elif len(numbers) in (3, 4) and numbers == sorted(numbers, reverse=True):
            del known[name]
            known["max_hp"] = numbers[0]


def _slashed_numbers(value: object) -> list[int]:
    if isinstance(value, str) and all(map(is_number, value.split("/"))):
        return [as_number(part) for part in value.split("/")]
    return []


def has_json_stat(data: bytes | str) -> bool:
    """Tell whether JSON that nobody named has a key that only a game has."""
    text = data if isinstance(data, str) else data.replace(b"\0", b"").decode(errors="replace")
    names = set(map(key, re.findall(r'"([\w -]{1,30})"\s*:', text)))
    own = {word for word, name in _of_any_game().spellings.items() if name not in COMMON_KEYS}
    is_ours = bool(names & own) and names.isdisjoint(FOREIGN_STATS)
    return is_ours or {"name", "derived"} <= names
