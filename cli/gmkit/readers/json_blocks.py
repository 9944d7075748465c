"""Finds the stat blocks in JSON: plain objects, and characters as `--json` printed them."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from gmkit import limits
from gmkit.errors import FieldError, InputError
from gmkit.games.common.block import KINDS
from gmkit.games.common.written import Keys
from gmkit.language.game_choice import UsualGames
from gmkit.language.keys import all_fields, entry_fields
from gmkit.readers.file_blocks import is_stat, parsed_block, take_kind
from gmkit.readers.library import EXTENDS, read_or_defer
from gmkit.readers.own_keys import meaning
from gmkit.readers.parsed import Parsed
from gmkit.readers.toml_blocks import refuse_inner_blocks, spellings
from gmkit.readers.toml_text import TOO_DEEP, Document
from gmkit.words import as_number, key, quote

_NOT_SPACE = re.compile(r"\S")
_KEY = r'"([^"\n]*)"\s*:'
_NAME = r'(?i)"name"\s*:\s*("(?:[^"\\]++|\\.)*+")'
_ID = r'"([^"\n]*)"\s*:\s*\{'
_KINDS_OF_GROUPS = {
    **dict.fromkeys(("npc", "npcs"), "npc"),
    **dict.fromkeys(("pc", "pcs", "players", "player_characters"), "pc"),
    "allies": "ally",
}
_ABOUT_THE_FILE = ("meta", "metadata", "info", "settings")
_KEYS = {field.key for field in all_fields()}
_OF_A_BLOCK = {"custom", *entry_fields()}
"""The keys that hold tables which are no characters, whatever is in them."""
_GROUPS_OF_STATS = ("stats", "attributes")
_ABOUT_THE_ANSWER = ("given", "derived", "steps", "rulings", "source", "ability", "healed")
_ABOUT_THE_SCENE = ("round", "campaign", "handle", "turn", "acted", "actions")


def read_json(
    document: Document, usual: UsualGames, already: int = 0, *, is_piped: bool = False
) -> list[Parsed]:
    """Read objects that follow one another, or are in arrays. `already` blocks came before.

    Other programs' JSON has names too, so a file in which nothing is like a block gives none.
    """
    sections: list[tuple[Document, list[Keys]]] = []
    count = already
    for value, section in _values(document):
        try:
            tables = list(_tables(_as_toml_holds_it(value)))
        except FieldError as error:
            raise section.fault(section.first_line, str(error)) from None
        count += len(tables)
        limits.BLOCKS.check(count, document.source)
        sections.append((section, tables))
    if not (is_piped or any(_is_like_a_block(table) for _, tables in sections for table in tables)):
        return []

    blocks: list[Parsed] = []
    for section, tables in sections:
        for index, table in enumerate(tables):
            placed = partial(_placed, section, tables, index)
            try:
                refuse_inner_blocks(table)
                read = partial(parsed_block, document.source, take_kind(table), usual, is_json=True)
            except FieldError as error:
                raise placed(error) from None
            blocks.append(read_or_defer(table, read, placed, (section.first_line, len(blocks))))
    return blocks


def _values(document: Document) -> Iterator[tuple[object, Document]]:
    """Yield each outermost value, with its own text."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    text, line, end = document.text, document.first_line, 0
    while found := _NOT_SPACE.search(text, end):
        start = found.start()
        line += text.count("\n", end, start)
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            problem = error.msg.removesuffix(" at").removesuffix(" starting")
            raise InputError(
                f"{document.source}, line {document.line_at(error.pos)}, "
                f"character {error.colno}: this is not JSON. {problem}."
            ) from None
        except FieldError as error:
            raise document.fault(line, str(error)) from None
        except RecursionError:
            raise document.fault(line, TOO_DEEP) from None
        except ValueError:
            raise document.fault(line, "a number here is too long. Put it in quotes.") from None
        yield value, Document(document.source, text[start:end], line)
        line += text.count("\n", start, end)


def _placed(section: Document, tables: Sequence[Keys], index: int, error: FieldError) -> InputError:
    """Give an error the line of its key. The parser keeps no lines, so the name marks the block."""
    start = _start_of_block(section.text, tables, index) if index else 0
    if start is None:
        return section.fault(section.first_line, f"in block {index + 1} from here: {error}")
    at_fault = spellings(error.key)
    for found in re.compile(_KEY).finditer(section.text, start):
        if key(found[1]) in at_fault:
            return section.fault(section.line_at(found.start()), str(error))
    # Even the first block may begin some way into a wrapper.
    start = start or _start_of_block(section.text, tables, index) or 0
    return section.fault(section.line_at(start), str(error))


def _start_of_block(text: str, tables: Sequence[Keys], index: int) -> int | None:
    """Return the offset of the brace before a block's name, if it has a name."""
    *earlier_names, name = map(_name_of, tables[: index + 1])
    offsets = [found.start() for found in re.finditer(_NAME, text) if json.loads(found[1]) == name]
    if not offsets:
        # Its name is the id that it is under.
        offsets = [found.end() for found in re.finditer(_ID, text) if found[1] == name]
    namesakes = earlier_names.count(name)
    if namesakes >= len(offsets):
        return None
    return text.rfind("{", 0, offsets[namesakes])


def _name_of(table: Keys) -> object:
    return next((value for name, value in table.items() if key(name) == "name"), None)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Keys:
    table: Keys = {}
    for name, value in pairs:
        if name in table:
            raise FieldError(name, f"{quote(name)} is given twice. Keep one.")
        table[name] = value
    return table


def _as_toml_holds_it(value: Any, depth: int = 0) -> Any:
    """Drop each null, and refuse what could not be stored."""
    if depth > limits.NESTING.most:
        raise FieldError("", TOO_DEEP)
    if isinstance(value, list):
        return [_as_toml_holds_it(item, depth + 1) for item in value if item is not None]
    if isinstance(value, dict):
        return {
            _as_toml_holds_it(name): _as_toml_holds_it(item, depth + 1)
            for name, item in value.items()
            if item is not None
        }
    if isinstance(value, str) and not value.isascii() and re.search("[\ud800-\udfff]", value):
        raise FieldError("", f"{quote(value)} has half of a character.")
    return value


def _tables(value: object, under: str = "") -> Iterator[Keys]:
    """Yield the keys of each block. One with no name takes the id that it is `under`."""
    if isinstance(value, list):
        for item in value:
            yield from _tables(item)
    elif not isinstance(value, dict):
        raise FieldError("", f"{quote(value)} is no stat block. Give JSON objects.")
    elif "derived" in value and "name" in value:
        yield _as_given(value)
    elif "steps" in value:
        raise FieldError(
            "",
            "This is a result, and no character. Pipe the JSON of a command such as "
            "'npc show', 'npc list' or 'scene'.",
        )
    elif members := _members(value):
        shared = {name: game for name, game in value.items() if key(name) == "system"}
        for name, inner in members.items():
            kind = _KINDS_OF_GROUPS.get(key(name))
            given = shared | {"kind": kind} if kind else shared
            for table in _tables(inner, "" if kind else name):
                own = set(map(key, table))
                yield {word: each for word, each in given.items() if key(word) not in own} | table
    elif under and _name_of(value) is None:
        yield {"name": under, **value}
    else:
        yield value


def _members(table: Keys) -> Keys:
    """Return what a wrapper such as `{"npcs": [...]}` holds, or blocks by id. A block has none."""
    if table and all(key(name) in KINDS for name in table):
        # It has the shape of a TOML file.
        return table
    inner = {
        name: value
        for name, value in table.items()
        if isinstance(value, dict | list) and meaning(name) not in _OF_A_BLOCK
    }
    if _name_of(table) is not None:
        # With no stats, and beside lists of characters, a name is the title of a collection.
        if _has_stats(table) or any(key(name) in KINDS for name in table):
            return {}
        lists = {name: value for name, value in inner.items() if isinstance(value, list)}
        return _groups(lists) if any(map(_holds_stats, lists.values())) else {}
    if _has_stats({name: value for name, value in table.items() if key(name) != "system"}):
        return {}
    groups = _groups(inner)
    if not any(isinstance(value, dict) and _has_stats(value) for value in groups.values()):
        return groups
    # These are blocks by id, and so one that has no stats is a character too.
    return {
        name: value
        for name, value in inner.items()
        if name in groups or (isinstance(value, dict) and key(name) not in _ABOUT_THE_FILE)
    }


def _groups(inner: Keys) -> Keys:
    """Return the lists and tables that have stats in them, or are under a key such as `pcs`."""
    groups = {}
    for name, value in inner.items():
        has_objects = isinstance(value, dict) or all(isinstance(item, dict) for item in value)
        if _holds_stats(value) or (key(name) in _KINDS_OF_GROUPS and has_objects):
            groups[name] = value
    return groups


def _has_stats(table: Keys) -> bool:
    for name, value in table.items():
        if is_stat(name, value):
            return True
        if key(name) in _GROUPS_OF_STATS and isinstance(value, dict) and _has_stats(value):
            return True
    return False


def _holds_stats(value: object) -> bool:
    if isinstance(value, dict):
        return _has_stats(value) or any(map(_holds_stats, value.values()))
    return isinstance(value, list) and any(map(_holds_stats, value))


def _is_like_a_block(table: Keys) -> bool:
    """Tell whether a table has a stat, a base, or else no key but those of a block."""
    names = set(map(meaning, table))
    return _has_stats(table) or {"name", EXTENDS} <= names or ("name" in names and names <= _KEYS)


def _as_given(record: Keys) -> Keys:
    """Return the keys behind a printed character, with whatever has been changed on the way."""
    derived, given = record["derived"], record.get("given", {})
    if not (isinstance(derived, dict) and isinstance(given, dict)):
        raise FieldError("derived", "derived and given must be left as gmkit printed them.")
    table: Keys = {}
    for name, value in record.items():
        if name in (*_ABOUT_THE_ANSWER, *_ABOUT_THE_SCENE) or derived.get(name) is True:
            continue
        if name not in derived or derived[name] != value:
            table[name] = value
        elif name in given:
            table[name] = given[name]
    if isinstance(table.get("custom"), str) and table["custom"] == given.get("custom"):
        table["custom"] = _from_toml(table["custom"])
    if isinstance(table.get("conditions"), list) and isinstance(given.get("conditions"), list):
        table["conditions"] = _with_their_ends(table["conditions"], given["conditions"])
    if "max_hp" in derived and table.get("max_hp") != derived["max_hp"]:
        table.pop("health_dice", None)
    if table.get("wounds") == 0 and record.get("hp") == record.get("max_hp"):
        # Every character's JSON has this key, so it does not say that wounds have healed.
        del table["wounds"]
    return _with_hp_as_wounds(table, record)


def _with_their_ends(names: list[object], given: list[object]) -> list[object]:
    """Give the conditions that are still in a changed list the ends that they had."""
    entries = {str(entry.get("name")): entry for entry in given if isinstance(entry, dict)}
    return [entries.get(str(name), name) for name in names]


def _with_hp_as_wounds(table: Keys, record: Keys) -> Keys:
    """Read a changed `hp` as what is left of the maximum that is printed beside it."""
    if "hp" not in table or "max_hp" not in record:
        return table
    try:
        wounds = as_number(record["max_hp"]) - as_number(table["hp"])
    except InputError as error:
        raise FieldError("hp", f"Each of hp and max_hp {error}.") from None
    if wounds < 0:
        raise FieldError("hp", f"hp is what is left of {record['max_hp']}. Raise max_hp too.")
    return {name: value for name, value in table.items() if name != "hp"} | {"wounds": wounds}


def _from_toml(value: str) -> object:
    try:
        return Document("given.custom", f"value = {value}").parse()["value"]
    except InputError as error:
        raise FieldError("custom", str(error)) from None
