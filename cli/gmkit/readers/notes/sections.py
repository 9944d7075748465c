"""A name with keys and values, which is all that each free layout finds. Is it a stat block?"""

from collections.abc import Sequence
from typing import NamedTuple

from gmkit import limits
from gmkit.errors import FieldError, InputError
from gmkit.games import SCHEMAS
from gmkit.games.common.block import KINDS, Keys
from gmkit.readers.keys import COMMON_KEYS, FIELDS, FOREIGN_STATS
from gmkit.readers.library import EXTENDS
from gmkit.readers.notes.cells import character
from gmkit.readers.notes.columns import (
    FOREIGN_HINTS,
    HEALTH,
    IMPORTERS,
    KEYS,
    LISTS,
    STATS,
    WIDESPREAD,
    games_taking,
    is_stat_value,
)
from gmkit.readers.notes.drafts import Draft, PassedOver, Place, passed_over
from gmkit.readers.notes.key_lines import Pair
from gmkit.readers.notes.shorthand import games_of, split_name
from gmkit.readers.notes.weapons import weapon_column
from gmkit.readers.parsed import Fault
from gmkit.words import as_number, is_dash, is_number, key, plain, quote

_KIND_KEYS = ("kind", "type", "role", "category")
_HIGHEST_USUAL_STAT = 9
"""A Strength or Dexterity past this, with no stat of Voidmarked's own, is on another scale."""


class Section(NamedTuple):
    name: str
    line: int
    pairs: list[Pair]


def read_section(section: Section, source: str) -> Draft | Fault | PassedOver | None:
    """Return the draft of a section that has one of our games' stats, and none of another's."""
    pairs = [pair for pair in section.pairs if pair.value and not is_dash(pair.value)]
    own = _own_stats(section.name, pairs)
    if foreign := _foreign_stats(pairs, own):
        if not (own or foreign[1:] or any(pair.key in HEALTH for pair in pairs)):
            return None
        name = next((str(pair.value) for pair in pairs if pair.key == "name"), section.name)
        return passed_over(source, section.line, quote(name), foreign)
    if not own and not any(pair.key == EXTENDS for pair in pairs):
        return None
    lines = {name: pair.line for pair in reversed(pairs) for name in (pair.key, key(pair.typed))}
    place = Place(source, section.line, lines=_with_stand_ins(lines))
    try:
        if len(pairs) > limits.KEYS.most:
            raise FieldError("", f"{quote(section.name)} is past the limit of {limits.KEYS}.")
        table = character({"name": section.name} | _cells(pairs, own, place))
    except InputError as error:
        fault = place.fault(error) if isinstance(error, FieldError) else error
        return Fault(section.line, fault)
    return Draft(place, table)


def _with_stand_ins(lines: dict[str, int]) -> dict[str, int]:
    """Add the keys that an error may name in place of those that were written."""
    of_weapons = [line for name, line in lines.items() if weapon_column(name)]
    stand_ins = {"weapons": min(of_weapons)} if of_weapons else {}
    for written, named in (("hp", "max_hp"), ("hp", "health_dice"), ("threat", "extra")):
        if written in lines:
            stand_ins[named] = lines[written]
    return stand_ins | lines


def _own_stats(name: str, pairs: Sequence[Pair]) -> list[Pair]:
    """Return the pairs that show this to be a character of one of our games."""
    own = [pair for pair in pairs if pair.is_stat and pair.key in STATS - HEALTH]
    has_health = any(pair.is_stat and pair.key in HEALTH for pair in pairs)
    is_bonus = all(p.key in WIDESPREAD and plain(str(p.value))[0] in "+-" for p in own)
    if not has_health and (is_bonus or [pair.key for pair in own] == ["defence_tn"]):
        # A lock has a TN too, and a species or a skill has its `Strength +2`.
        own = []
    is_player = split_name(name, set())[1].get("kind") == "pc"
    is_player |= any(_kind(pair) == "pc" or pair.key == "player" for pair in pairs)
    for pair in pairs:
        if pair.key == "bonus" and pair.is_stat and is_player:
            own.append(pair)
        elif pair.key in ("system", "tier") and has_health and isinstance(pair.value, str):
            own += [pair] if games_taking(pair.key, pair.value) else []
    return own


def _foreign_stats(pairs: Sequence[Pair], own: Sequence[Pair]) -> list[str]:
    foreign = [
        pair.typed
        for pair in pairs
        if pair.key in FOREIGN_STATS and (isinstance(pair.value, list) or pair.is_stat)
    ]
    foreign += [
        f"system {pair.value}"
        for pair in pairs
        if pair.key == "system" and own and not games_taking("system", str(pair.value))
    ]
    if all(pair.key in WIDESPREAD and is_number(pair.value) for pair in own):
        foreign += [pair.typed for pair in pairs if pair.key in FOREIGN_HINTS and pair.is_stat]
        foreign += [
            f"{pair.typed} {pair.value}"
            for pair in own
            if pair.key in ("strength", "dexterity") and as_number(pair.value) > _HIGHEST_USUAL_STAT
        ]
    return foreign


def _kind(pair: Pair) -> str:
    """Return pc, npc or ally, if that is what the pair says."""
    word = key(str(pair.value)).replace("player", "pc")
    return word if pair.key in _KIND_KEYS and word in (*KINDS, "ally") else ""


def _cells(pairs: Sequence[Pair], own: Sequence[Pair], place: Place) -> Keys:
    games = games_of({_meant(pair): pair.value for pair in own}) or set(SCHEMAS)
    cells: Keys = {}
    for pair in pairs:
        name, value = _cell_name(pair, games), _kind(pair) or pair.value
        before = cells.setdefault(name, value)
        if before is value or before == value:
            continue
        if name in LISTS and (isinstance(before, list) or isinstance(value, list)):
            cells[name] = [*_as_list(before), *_as_list(value)]
        elif name in KEYS and name not in (*LISTS, "notes"):
            twice = f"{quote(pair.typed)} is given twice, as {quote(before)} and {quote(value)}."
            remedy = "Keep one, or put a name above each character's stats."
            raise place._replace(lines={"": pair.line}).fault(InputError(f"{twice} {remedy}"))
        else:
            cells[name] = f"{before}\n{value}"
    return cells


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _meant(pair: Pair) -> str:
    """Return a stat's key as its game reads it: METTLE prints an Extra's pool as its Threat."""
    table = {pair.key: pair.value}
    for importer in IMPORTERS.values():
        table = importer.read_row(table)
    return next(iter(table))


def _cell_name(pair: Pair, games: set[str]) -> str:
    """Return the key for a pair. What only sounds like a key is the GM's own."""
    if _kind(pair):
        return "kind"
    name, as_own = _meant(pair), f"custom.{pair.typed}"
    if name == "kind":
        return as_own
    if name in (EXTENDS, "defence"):
        return name
    if name not in KEYS:
        return pair.typed
    is_prose = isinstance(pair.value, str) and not any(map(str.isdigit, pair.value))
    if is_prose and any(name in IMPORTERS[game].prose_keys for game in games & IMPORTERS.keys()):
        return as_own
    if name in COMMON_KEYS or any(name in FIELDS[game] for game in games):
        return name
    # Another of our games' keys. With a number, that is a mixture, and an error will say so.
    return name if name in STATS and is_stat_value(name, pair.value) else as_own
