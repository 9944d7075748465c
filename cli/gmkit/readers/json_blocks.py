"""Finds the stat blocks in JSON: plain objects, and characters as `--json` printed them."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from gmkit import limits
from gmkit.errors import FieldError, InputError
from gmkit.games.common.block import KINDS, Keys
from gmkit.readers.file_blocks import parsed_block, take_kind
from gmkit.readers.game_choice import UsualGames
from gmkit.readers.parsed import Parsed, read_or_defer
from gmkit.readers.toml_blocks import spellings
from gmkit.readers.toml_text import Document, open_document
from gmkit.words import as_number, key, quote

_KEY = re.compile(r'"([^"\n]*)"\s*:')
_SPACE = re.compile(r"\s*")
_SPACE_OR_COMMA = re.compile(r"[\s,]*")
_ABOUT_THE_ANSWER = ("given", "derived", "steps", "rulings", "source", "ability", "healed")
_ABOUT_THE_SCENE = ("round", "campaign", "handle", "turn", "acted", "actions")


def read_json(
    text: str, source: str, usual: UsualGames, already: int = 0, line: int = 1
) -> list[Parsed]:
    """Read objects that follow one another, or are in arrays. The text begins on that `line`."""
    document, blocks = open_document(text, source)._replace(first_line=line), []
    document.check_depth()
    for record, start, stop in _objects(document):
        placed = partial(_placed, document, start, stop)
        try:
            for at, table in enumerate(_tables(record)):
                read = partial(parsed_block, source, take_kind(table), usual)
                blocks.append(read_or_defer(table, read, placed, (line, start, at)))
                limits.BLOCKS.check(already + len(blocks), source)
        except FieldError as error:
            raise placed(error) from None
    return blocks


def _placed(document: Document, start: int, stop: int, error: FieldError) -> InputError:
    named, at_fault = _KEY.finditer(document.text, start, stop), spellings(key(error.key))
    place = next((each.start() for each in named if key(each[1]) in at_fault), start)
    return document.fault(place, str(error))


def _objects(document: Document) -> Iterator[tuple[Keys, int, int]]:
    """Yield each object with its start and end."""
    text, at = document.text, 0
    while (at := _past(_SPACE, text, at)) < len(text):
        _, end = _decode(document, at)
        # The value is well formed, so its brackets can be stepped over to place each object.
        while (at := _past(_SPACE_OR_COMMA, text, at)) < end:
            if text[at] in "[]":
                at += 1
                continue
            value, stop = _decode(document, at)
            if not isinstance(value, dict):
                raise document.fault(at, f"{quote(value)} is no stat block. Give JSON objects.")
            yield value, at, stop
            at = stop
        at = end


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _decode(document: Document, at: int) -> tuple[object, int]:
    try:
        return _DECODER.raw_decode(document.text, at)
    except json.JSONDecodeError as error:
        line = document.first_line + error.lineno - 1
        raise InputError(
            f"{document.source}, line {line}, character {error.colno}: "
            f"this is not JSON. {error.msg.removesuffix(' at').removesuffix(' starting')}."
        ) from None
    except FieldError as error:
        raise document.fault(at, str(error)) from None


def _as_table(pairs: list[tuple[str, Any]]) -> Keys:
    """Make of an object what TOML could hold: no key twice, no null, and only real characters."""
    table: Keys = {}
    for name, value in pairs:
        if name in table:
            raise FieldError(name, f"{quote(name)} is given twice. Keep one.")
        table[_without_nulls(name)] = _without_nulls(value)
    return {name: value for name, value in table.items() if value is not None}


def _without_nulls(value: Any) -> Any:
    if isinstance(value, str) and not value.isascii() and re.search("[\ud800-\udfff]", value):
        raise FieldError("", f"{quote(value)} has half of a character.")
    if isinstance(value, list):
        return [_without_nulls(each) for each in value if each is not None]
    return value


_DECODER = json.JSONDecoder(object_pairs_hook=_as_table)


def _tables(record: Keys) -> Iterator[Keys]:
    if record and all(key(name) in KINDS for name in record):
        # The shape of a TOML file: {"npc": [...], "pc": [...]}.
        for kind, value in record.items():
            for table in value if isinstance(value, list) else [value]:
                if not isinstance(table, dict):
                    raise FieldError(kind, f"{quote(table)} is no stat block.")
                yield {"kind": kind, **table}
    elif "derived" in record and "name" in record:
        yield _as_given(record)
    elif "steps" in record:
        raise FieldError(
            "",
            "This is a result, and no character. Pipe the JSON of a command such as "
            "'npc show', 'npc list' or 'scene'.",
        )
    else:
        yield record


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
        # A list of names that has been changed keeps the ends of those that are still in it.
        ends = {
            str(each.get("name")): each for each in given["conditions"] if isinstance(each, dict)
        }
        table["conditions"] = [ends.get(str(each), each) for each in table["conditions"]]
    if table.get("max_hp") != derived.get("max_hp", table.get("max_hp")):
        table.pop("health_dice", None)
    return _with_hp_as_wounds(table, record)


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
        return open_document(f"value = {value}", "given.custom").parse()["value"]
    except InputError as error:
        raise FieldError("custom", str(error)) from None
