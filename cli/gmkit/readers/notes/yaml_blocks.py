"""Front matter, and the `statblock`, `yaml` and `encounter` fences."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gmkit.errors import InputError
from gmkit.games.common.block import Keys
from gmkit.readers.library import EXTENDS
from gmkit.readers.notes.columns import KEYS, LISTS, column_key
from gmkit.readers.notes.drafts import Draft, Place, Reference
from gmkit.readers.notes.key_lines import Pair, is_weapon
from gmkit.readers.notes.markup import LABELS, shown_text
from gmkit.readers.notes.sections import Section, read_section
from gmkit.readers.notes.weapons import weapon_column
from gmkit.readers.parsed import Fault
from gmkit.words import is_number, key

if TYPE_CHECKING:
    from gmkit.readers.notes.yaml_text import Node

_NAMING = ("monster", "creature")
_FOR_THE_PLUGIN = (
    "layout",
    "columns",
    "columnwidth",
    "columnheight",
    "dice",
    "render",
    "statblock",
)
_SWITCHES = {
    "hidden": ("hidden", "true"),
    **dict.fromkeys(("ally", "friend", "friendly"), ("side", "party")),
}


def _load(text: str, source: str, line: int) -> list["Node"]:
    from gmkit.readers.notes.yaml_text import load_yaml

    return load_yaml(text, source, line)


def _as_line(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name}: {_as_line(each)}" for name, each in value.items())
    if not isinstance(value, list):
        return str(value)
    text = ", ".join(map(_as_line, value))
    return f"[[{text}]]" if _is_link(value) else text


def yaml_sections(
    text: str, source: str, line: int, language: str = ""
) -> Iterator[Section | Reference | Fault]:
    """Yield each character. YAML that cannot be read is a fault only if it looks like one."""
    try:
        documents = _load(text, source, line)
    except InputError as error:
        found = re.finditer(r"(\w[\w ]{0,30}): *[\"']?([^\n,}\"']*)", text[:100_000])
        section = Section("?", line, [Pair(each[1], each[2], line) for each in found])
        if isinstance(read_section(section, source), Draft | Fault):
            yield Fault(line, error)
        return
    for node in (each for document in documents for each in _characters(document)):
        pairs = list(_pairs(node))
        given = {pair.key: pair for pair in pairs if pair.value}
        named = next((given[word] for word in _NAMING if word in given), None)
        is_plugins = language == "statblock"
        if named and language and given.keys() <= set(_NAMING):
            yield Reference(Place(source, node.line, lines={"": node.line}), str(named.value), {})
            continue
        if named and is_plugins:
            pairs[pairs.index(named)] = named._replace(typed=EXTENDS)
        if named and "name" not in given:
            pairs.append(named._replace(typed="name"))
        name = str(given["name"].value) if "name" in given else str(named.value) if named else ""
        yield Section(name, node.line, pairs)


def _characters(node: "Node") -> Iterator["Node"]:
    """Yield a mapping, or each of a list of them, which may be under a key such as `npcs`."""
    if isinstance(node.value, list):
        yield from (each for each in node.value if isinstance(each.value, dict))
    elif isinstance(node.value, dict):
        only = next(iter(node.value.values())) if len(node.value) == 1 else None
        is_list = (
            only and isinstance(only.value, list) and column_key(next(iter(node.value))) not in KEYS
        )
        yield from _characters(only) if only and is_list else [node]


def _pairs(node: "Node") -> Iterator[Pair]:
    for typed, each in node.value.items() if isinstance(node.value, dict) else ():
        name, value = column_key(typed), each.without_lines()
        column = weapon_column(typed)
        if name in _FOR_THE_PLUGIN:
            continue
        if name in LISTS or (column and column[1] == "name"):
            yield Pair(typed, _items(value, name), each.line)
        elif isinstance(value, dict) and LABELS.fullmatch(typed):
            yield from _pairs(each)
        elif name == "stats" and isinstance(value, list) and all(map(is_number, value)):
            yield Pair("ability scores", value, each.line)
        elif name != "custom" and (name in (*KEYS, *_NAMING, EXTENDS) or _is_text(value)):
            yield Pair(typed, shown_text(_as_line(value)), each.line)
        else:
            yield Pair(typed, value, each.line)
        if name == "actions" and isinstance(value, list):
            actions = (_item(action, "weapons") for action in value)
            weapons = [text for text in actions if isinstance(text, str) and is_weapon(text)]
            yield Pair("weapons", weapons, each.line)


def _is_text(value: object) -> bool:
    return isinstance(value, str) or _is_link(value)


def _is_link(value: object) -> bool:
    """Tell whether it is an unquoted `[[link]]`, which to YAML is a list in a list."""
    inner = value[0] if isinstance(value, list) and len(value) == 1 else None
    return isinstance(inner, list) and all(isinstance(each, str) for each in inner)


def _items(value: object, name: str) -> object:
    if isinstance(value, str):
        return shown_text(value)
    if isinstance(value, dict):
        is_one = "name" in map(key, value)
        value = [value] if is_one else [{title: each} for title, each in value.items()]
    return [_item(each, name) for each in value if each] if isinstance(value, list) else value


def _item(item: object, name: str) -> object:
    if not isinstance(item, dict):
        text = _as_line(item)
        return shown_text(f"[[{text}]]" if isinstance(item, list) and "[[" not in text else text)
    if len(item) == 1 and "name" not in map(key, item):
        ((title, said),) = item.items()
        item = {"name": title} | (said if isinstance(said, dict) else {"desc": _as_line(said)})
    fields = {"desc" if key(part) == "description" else part: each for part, each in item.items()}
    if "desc" not in fields:
        return fields
    if name == "abilities":
        return {"text" if part == "desc" else part: each for part, each in fields.items()}
    return f"{fields.get('name')} {_as_line(fields['desc'])}" if len(fields) == 2 else fields


def encounter(text: str, source: str, line: int) -> Iterator[Reference | Fault]:
    try:
        documents = _load(text, source, line)
    except InputError as error:
        yield Fault(line, error, in_encounter=True)
        return
    for document in documents:
        keys = document.value if isinstance(document.value, dict) else {"creatures": document}
        for listed in (each for name, each in keys.items() if key(name) == "creatures"):
            for node in listed.value if isinstance(listed.value, list) else [listed]:
                if node.value:
                    name, changes = _creature(node.without_lines())
                    yield Reference(Place(source, node.line, lines={"": node.line}), name, changes)


def _creature(entry: object) -> tuple[str, Keys]:
    """Read `3: Thug`, `Thug, 12, hidden` or `{creature: Thug, name: Bob, hp: 12}`."""
    changes: Keys = {}
    if isinstance(entry, dict) and len(entry) == 1 and "creature" not in entry:
        ((count, entry),) = entry.items()
        if is_number(entry):
            count, entry = entry, count
        changes["count"] = count
    if isinstance(entry, dict):
        changes |= {
            ours: entry[its] for its, ours in (("name", "name"), ("hp", "max_hp")) if its in entry
        }
        on = (word for word in _SWITCHES if entry.get(word) == "true")
        name = entry.get("creature") or changes.pop("name", "")
        return shown_text(_as_line(name)), changes | dict(_SWITCHES[word] for word in on)
    words = [word.strip() for word in shown_text(_as_line(entry)).split(",")]
    if counted := re.fullmatch(r"(\d+|\d*d\d[\d+-]*):? (\D.*)", words[0]):
        changes["count"], words[0] = counted.groups()
    numbers = []
    while words[1:] and (is_number(words[-1]) or words[-1] in _SWITCHES):
        word = words.pop()
        numbers += [word] if is_number(word) else []
        changes |= dict([_SWITCHES[word]] if word in _SWITCHES else [])
    # After the name, the plugin has health, and then numbers of another game.
    return ", ".join(words), changes | ({"max_hp": numbers[-1]} if numbers else {})
