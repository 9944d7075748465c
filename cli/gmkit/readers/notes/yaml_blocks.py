"""Front matter, and the `statblock` and `yaml` fences."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gmkit.errors import InputError
from gmkit.readers.library import ADDED, EXTENDS
from gmkit.readers.notes.actions import (
    ABILITIES,
    ACTIONS,
    ANY_ACTION,
    TRAITS,
    WEAPONS,
    Action,
    action_of,
    list_named,
)
from gmkit.readers.notes.columns import KEYS, LISTS, column_key
from gmkit.readers.notes.drafts import Draft, Place, Reference
from gmkit.readers.notes.key_lines import Pair
from gmkit.readers.notes.markup import LABELS, shown_text
from gmkit.readers.notes.sections import Section, read_section
from gmkit.readers.notes.weapons import weapon_column
from gmkit.readers.parsed import Fault, Use
from gmkit.record import replace
from gmkit.words import is_number, key

if TYPE_CHECKING:
    from gmkit.readers.notes.yaml_text import Node

_ROUGH_PAIR = r"(\w[\w ]{0,30}): *[\"']?([^\n,}\"']*)"
_HIT_DICE = r"\d*d\d+(?: ?[+-] ?\d+)?"
_NAMING = ("monster", "creature")
_FOR_THE_PLUGIN = (
    "layout",
    "columns",
    "columnwidth",
    "columnheight",
    "forcecolumns",
    "bestiary",
    "dice",
    "render",
    "statblock",
)


def load(text: str, source: str, line: int) -> list["Node"]:
    from gmkit.readers.notes.yaml_text import load_yaml

    return load_yaml(text, source, line)


def as_line(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name}: {as_line(item)}" for name, item in value.items())
    if not isinstance(value, list):
        return str(value)
    text = ", ".join(map(as_line, value))
    return f"[[{text}]]" if _is_link(value) else text


def yaml_sections(
    text: str, source: str, line: int, language: str = ""
) -> Iterator[Section | Reference | Fault]:
    """Yield each character. YAML that cannot be read is a fault only if it looks like one."""
    try:
        documents = load(text, source, line)
    except InputError as error:
        if _looks_like_a_character(text, source):
            yield Fault(line, error)
        return
    for document in documents:
        for node in _characters(document):
            yield _character(node, source, language)


def _looks_like_a_character(broken_yaml: str, source: str) -> bool:
    pairs = [Pair(name, value, 1) for name, value in re.findall(_ROUGH_PAIR, broken_yaml[:100_000])]
    return isinstance(read_section(Section("?", 1, pairs), source), Draft | Fault)


def _character(node: "Node", source: str, language: str) -> Section | Reference:
    """Read one mapping. Front matter has no `language`."""
    pairs = list(_pairs(node))
    given = {pair.key: pair for pair in pairs if pair.value}
    monster = next((given[word] for word in _NAMING if word in given), None)
    if monster and language and given.keys() <= set(_NAMING):
        return Reference(place_of(node, source), str(monster.value), {})
    if monster and language == "statblock":
        pairs[pairs.index(monster)] = replace(monster, typed=EXTENDS)
    use = Use.REFERS if _is_left_out_of_the_bestiary(node) else Use.DEFINES
    if "name" in given:
        return Section(str(given["name"].value), node.line, pairs, use=use)
    if not monster:
        return Section("", node.line, pairs, use=use)
    named = Section(str(monster.value), node.line, [*pairs, replace(monster, typed="name")])
    return replace(named, use=Use.STANDS_IN if language == "statblock" else use)


def _is_left_out_of_the_bestiary(node: "Node") -> bool:
    setting = node.value.get("bestiary") if isinstance(node.value, dict) else None
    return setting is not None and setting.value == "false"


def place_of(node: "Node", source: str) -> Place:
    return Place(source, node.line, lines={"": node.line})


def _characters(node: "Node") -> list["Node"]:
    """Return a mapping, or each of a list of them, which may be under a key such as `npcs`."""
    if isinstance(node.value, str):
        return []
    if isinstance(node.value, list):
        return [item for item in node.value if isinstance(item.value, dict)]
    if len(node.value) == 1:
        ((name, only),) = node.value.items()
        if (
            isinstance(only.value, list)
            and column_key(name) not in KEYS
            and not list_named(name.rstrip("+-"))
        ):
            return _characters(only)
    return [node]


def _pairs(mapping: "Node") -> Iterator[Pair]:
    if not isinstance(mapping.value, dict):
        return
    for typed, node in mapping.value.items():
        name = column_key(typed)
        if name in _FOR_THE_PLUGIN:
            continue
        value = node.without_lines()
        column = weapon_column(typed)
        if actions := _actions(typed, value):
            yield Pair(ACTIONS, actions, node.line)
        elif typed.endswith("+"):
            added = column_key(typed.removesuffix("+"))
            more = _items(value, added) if added in LISTS else value
            yield Pair(added + ADDED, more, node.line)
        elif name in LISTS or (column and column.part == "name"):
            yield Pair(typed, _items(value, name), node.line)
        elif isinstance(value, dict) and LABELS.fullmatch(typed):
            yield from _pairs(node)
        elif name == "stats" and isinstance(value, list) and all(map(is_number, value)):
            yield Pair("ability scores", value, node.line)
        elif name == EXTENDS and isinstance(value, list) and not _is_link(value):
            yield Pair(typed, [_item(base, name) for base in value], node.line)
        elif name == "hit_dice" and (dice := re.search(_HIT_DICE, as_line(value))):
            yield Pair("health_dice", dice[0], node.line)
        elif name != "custom" and (name in (*KEYS, *_NAMING, EXTENDS) or _is_text(value)):
            yield Pair(typed, shown_text(as_line(value)), node.line)
        else:
            yield Pair(typed, value, node.line)


def _actions(typed: str, value: object) -> list[Action]:
    """Read a list of names with their `desc`. `actions-` takes some from the block's base."""
    listed_in, is_removed = list_named(typed.rstrip("+-")), typed.endswith("-")
    if isinstance(value, dict) and listed_in in (TRAITS, ANY_ACTION):
        value = [value] if "name" in value else [{name: value[name]} for name in value]
    if not listed_in or not isinstance(value, list) or _is_link(value):
        return []
    items = [item for item in value if item]
    actions = [_action(listed_in, item) for item in items]
    is_of_its_own = listed_in in (WEAPONS, ABILITIES) and not typed.endswith(("+", "-"))
    if (is_of_its_own or listed_in == TRAITS) and not is_removed:
        # These may be a stat block's own entries, or a few plain words.
        are_described = listed_in == TRAITS or all(isinstance(item, dict) for item in items)
        if not (all(actions) and are_described and any(one and one.text for one in actions)):
            return []
    return [
        replace(action or _in_words(listed_in, item), is_removed=is_removed)
        for action, item in zip(actions, items, strict=True)
    ]


def _action(listed_in: str, item: object) -> Action | None:
    """Return an item that has only a name and a description."""
    if not isinstance(item, dict):
        return action_of(listed_in, shown_text(as_line(item)))
    parts = {key(part): value for part, value in item.items()}
    if len(item) == 1 and "name" not in parts:
        ((title, details),) = item.items()
        if isinstance(details, dict):
            return None
        parts = {"name": title, "desc": details}
    text = parts.pop("desc", "") or parts.pop("description", "")
    if parts.keys() != {"name"}:
        return None
    name = shown_text(as_line(parts["name"])).rstrip(".:")
    return Action(listed_in, name, shown_text(as_line(text)))


def _in_words(listed_in: str, item: object) -> Action:
    """Write an item's fields as a description: `{name: Bite, damage: 1d6}` is `damage 1d6`."""
    fields = _item(item, "weapons")
    assert isinstance(fields, dict | str)
    if isinstance(fields, str):
        return action_of(listed_in, fields)
    name, text = as_line(fields.pop("name", "")), as_line(fields.pop("desc", ""))
    words = [
        part if value == "true" else f"{part} {as_line(value)}" for part, value in fields.items()
    ]
    return Action(listed_in, name or listed_in, ", ".join(filter(None, [*words, shown_text(text)])))


def _is_text(value: object) -> bool:
    return isinstance(value, str) or _is_link(value)


def _is_link(value: object) -> bool:
    """Tell whether it is an unquoted `[[link]]`, which to YAML is a list in a list."""
    if not (isinstance(value, list) and len(value) == 1 and isinstance(value[0], list)):
        return False
    return all(isinstance(item, str) for item in value[0])


def _items(value: object, list_key: str) -> object:
    if isinstance(value, str):
        return shown_text(value)
    if isinstance(value, dict) and "name" in map(key, value):
        return [_item(value, list_key)]
    if isinstance(value, dict):
        return [_item({title: details}, list_key) for title, details in value.items()]
    if isinstance(value, list):
        return [_item(item, list_key) for item in value if item]
    return value


def _item(item: object, list_key: str) -> object:
    """Return an item of a list as a stat block would have it: as text, or as fields."""
    if not isinstance(item, dict):
        text = as_line(item)
        if isinstance(item, list) and "[[" not in text:
            # In a list, a link's outer brackets were taken for the list's own.
            text = f"[[{text}]]"
        return shown_text(text)
    if len(item) == 1 and "name" not in map(key, item):
        ((title, details),) = item.items()
        if not isinstance(details, dict):
            details = {"desc": as_line(details)}
        item = {"name": title} | details
    description_key = "text" if list_key == "abilities" else "desc"
    fields = {}
    for part, value in item.items():
        is_description = part == "desc" or key(part) == "description"
        fields[description_key if is_description else part] = value
    if "desc" in fields and len(fields) == 2:
        return f"{fields.get('name')} {as_line(fields['desc'])}"
    return fields
