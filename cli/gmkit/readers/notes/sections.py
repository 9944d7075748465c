"""A name with keys and values, which is all that each free layout finds. Is it a stat block?"""

from collections.abc import Iterator, Sequence

from gmkit import limits
from gmkit.errors import FieldError, InputError
from gmkit.games import SCHEMAS
from gmkit.games.common.block import KINDS
from gmkit.games.common.importers import without_remark
from gmkit.games.common.written import Keys
from gmkit.language.keys import COMMON_KEYS, FIELDS, FOREIGN_HINTS, FOREIGN_STATS
from gmkit.readers.library import ADDED, EXTENDS
from gmkit.readers.notes.actions import ACTIONS
from gmkit.readers.notes.cells import character
from gmkit.readers.notes.columns import (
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
from gmkit.readers.notes.markup import shown_text
from gmkit.readers.notes.shorthand import games_of, split_name
from gmkit.readers.notes.stat_lines import SourceLine
from gmkit.readers.notes.weapons import weapon_column
from gmkit.readers.parsed import Fault, Use, as_list
from gmkit.record import Record, replace
from gmkit.words import as_number, is_dash, is_number, join_filled, key, plain, quote

_KIND_KEYS = ("kind", "type", "role", "category")
_HIGHEST_USUAL_STAT = 9
"""A Strength or Dexterity past this, with no stat of Voidmarked's own, is on another scale."""


class Section(Record):
    name: str
    line: int
    pairs: list[Pair]
    prose: list[SourceLine] = []
    """What was said under its name, and is no key."""
    parent: "Section | None" = None
    stat_lines: list[Draft] = []
    """The published stat line under it that has its name, if there is one."""
    use: Use = Use.DEFINES

    @property
    def has_stat(self) -> bool:
        return any(pair.is_stat for pair in self.pairs)


def is_a_block(section: Section) -> bool:
    """Tell whether it is a character, of one of our games or of another."""
    pairs = _filled(section)
    own = _own_stats(section.name, pairs)
    has_stats = bool(own or section.stat_lines or _foreign_stats(pairs, own)[1:])
    return has_stats or any(pair.key == EXTENDS for pair in pairs)


def as_prose(section: Section) -> Iterator[SourceLine]:
    """Write out a section that is no character, but only a part of someone's page."""
    yield SourceLine(section.line, section.name)
    for pair in section.pairs:
        if isinstance(pair.value, list) and pair.typed == ACTIONS:
            yield from (
                SourceLine(pair.line, join_filled(": ", one.name, one.text)) for one in pair.value
            )
        else:
            yield SourceLine(pair.line, f"{pair.typed.replace(ADDED, '+')}: {pair.value}")
    yield from section.prose


def _filled(section: Section) -> list[Pair]:
    return [pair for pair in section.pairs if pair.value and not is_dash(pair.value)]


def added_to(draft: Draft, section: Section) -> Draft:
    """Give a stat line's character whatever else stands under its name."""
    more = character(_cells(_filled(section), [], draft.place))
    table = _with_prose(more | draft.table, section)
    for name in more.keys() & draft.table.keys():
        if name in LISTS:
            table[name] = [*as_list(draft.table[name]), *as_list(more[name])]
        elif name == "notes":
            table[name] = f"{table[name]}\n{more[name]}"
        elif name == "custom":
            table[name] = more[name] | table[name]
    return replace(draft, table=table)


def _with_prose(table: Keys, section: Section) -> Keys:
    lines = [line.text for line in sorted(section.prose, key=lambda line: line.number)]
    notes = "\n".join(filter(None, [str(table.get("notes", "")), *map(shown_text, lines)]))
    return table | {"notes": notes} if notes else table


def read_section(section: Section, source: str) -> Draft | Fault | PassedOver | None:
    """Return the draft of a section that has one of our games' stats, and none of another's."""
    pairs = _filled(section)
    own = _own_stats(section.name, pairs)
    if foreign := _foreign_stats(pairs, own):
        if not (own or foreign[1:] or any(pair.key in HEALTH for pair in pairs)):
            return None
        name = next((str(pair.value) for pair in pairs if pair.key == "name"), section.name)
        return passed_over(source, section.line, quote(name), foreign)
    if not own and not any(pair.key == EXTENDS for pair in pairs):
        return None
    place = Place(source, section.line, lines=_lines_by_key(pairs))
    try:
        if len(pairs) > limits.KEYS.most:
            raise FieldError("", f"{quote(section.name)} is past the limit of {limits.KEYS}.")
        table = character({"name": section.name} | _cells(pairs, own, place))
    except FieldError as error:
        return Fault(section.line, place.fault(error))
    except InputError as error:
        return Fault(section.line, error)
    use = Use.REFERS if section.use is Use.STANDS_IN and not own else section.use
    return Draft(place, _with_prose(table, section), use=use)


def _lines_by_key(pairs: Sequence[Pair]) -> dict[str, int]:
    """Return the first line of each key, and of those that an error may name in its place."""
    lines: dict[str, int] = {}
    for pair in pairs:
        lines.setdefault(pair.key, pair.line)
        lines.setdefault(key(pair.typed), pair.line)
        lines.setdefault(pair.typed, pair.line)
    if ACTIONS in lines:
        lines = dict.fromkeys(("weapons", "abilities"), lines[ACTIONS]) | lines
    if weapon_lines := [line for name, line in lines.items() if weapon_column(name)]:
        lines.setdefault("weapons", min(weapon_lines))
    for written, named in (("hp", "max_hp"), ("hp", "health_dice"), ("threat", "extra")):
        if written in lines:
            lines.setdefault(named, lines[written])
    return lines


def _own_stats(name: str, pairs: Sequence[Pair]) -> list[Pair]:
    """Return the pairs that show this to be a character of one of our games."""
    own = [pair for pair in pairs if pair.is_stat and pair.key in STATS - HEALTH]
    has_health = any(pair.is_stat and pair.key in HEALTH for pair in pairs)
    is_only_a_tn = len(own) == 1 and own[0].key == "defence_tn"
    if not has_health and (is_only_a_tn or all(map(_is_bonus, own))):
        # A lock has a TN too, and a species or a skill has its `Strength +2`.
        own = []
    for pair in pairs:
        is_players_bonus = pair.key == "bonus" and pair.is_stat and _is_player(name, pairs)
        if is_players_bonus or (has_health and _names_our_game(pair)):
            own.append(pair)
    return own


def _is_bonus(pair: Pair) -> bool:
    return pair.key in WIDESPREAD and plain(str(pair.value)).startswith(("+", "-"))


def _is_player(name: str, pairs: Sequence[Pair]) -> bool:
    _, marks = split_name(name, set())
    if marks.get("kind") == "pc":
        return True
    return any(_kind(pair) == "pc" or pair.key == "player" for pair in pairs)


def _names_our_game(pair: Pair) -> bool:
    if pair.key not in ("system", "tier") or not isinstance(pair.value, str):
        return False
    return bool(games_taking(pair.key, pair.value))


def _foreign_stats(pairs: Sequence[Pair], own: Sequence[Pair]) -> list[str]:
    """Return what shows this to be a character of another game, as it was written."""
    foreign = []
    for pair in pairs:
        if pair.key in FOREIGN_STATS and (isinstance(pair.value, list) or pair.is_stat):
            foreign.append(pair.typed)
        elif pair.key == "system" and own and not games_taking("system", str(pair.value)):
            foreign.append(f"system {pair.value}")
    own = [replace(pair, value=without_remark(str(pair.value))[0]) for pair in own]
    could_be_any_game = all(pair.key in WIDESPREAD and is_number(pair.value) for pair in own)
    if not could_be_any_game:
        return foreign
    foreign += [pair.typed for pair in pairs if pair.key in FOREIGN_HINTS and pair.is_stat]
    for pair in own:
        if pair.key in ("strength", "dexterity") and as_number(pair.value) > _HIGHEST_USUAL_STAT:
            foreign.append(f"{pair.typed} {pair.value}")
    return foreign


def _kind(pair: Pair) -> str:
    """Return pc, npc or ally, if that is what the pair says."""
    word = key(str(pair.value)).replace("player", "pc")
    return word if pair.key in _KIND_KEYS and word in (*KINDS, "ally") else ""


def _cells(pairs: Sequence[Pair], own: Sequence[Pair], place: Place) -> Keys:
    """Gather the pairs by key. Lists and text add up, and any other key may have one value."""
    games = games_of({_meant(pair): pair.value for pair in own}) or set(SCHEMAS)
    cells: Keys = {}
    for pair in pairs:
        name = _cell_name(pair, games)
        value = _kind(pair) or pair.value
        before = cells.setdefault(name, value)
        if before == value:
            continue
        if name in (*LISTS, ACTIONS) and (isinstance(before, list) or isinstance(value, list)):
            cells[name] = [*as_list(before), *as_list(value)]
        elif name in KEYS and name not in (*LISTS, "notes"):
            raise InputError(
                f"{place.source}, line {pair.line}: {quote(pair.typed)} is given twice, "
                f"as {quote(before)} and {quote(value)}. "
                "Keep one, or put a name above each character's stats."
            )
        else:
            cells[name] = f"{before}\n{value}"
    return cells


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
    if pair.typed == ACTIONS or pair.typed.endswith(ADDED):
        return pair.typed
    name = _meant(pair)
    as_own = f"custom.{pair.typed}"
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
