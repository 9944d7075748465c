"""Front matter, and the `statblock`, `yaml` and `encounter` fences."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gmkit.errors import InputError
from gmkit.games.common.written import Keys
from gmkit.readers.library import EXTENDS
from gmkit.readers.notes.columns import KEYS, LISTS, column_key
from gmkit.readers.notes.drafts import Draft, Place, Reference
from gmkit.readers.notes.key_lines import Pair, is_weapon
from gmkit.readers.notes.markup import LABELS, shown_text
from gmkit.readers.notes.sections import Section, read_section
from gmkit.readers.notes.weapons import weapon_column
from gmkit.readers.parsed import Fault
from gmkit.record import replace
from gmkit.words import is_number, key

if TYPE_CHECKING:
    from gmkit.readers.notes.yaml_text import Node

_ROUGH_PAIR = r"(\w[\w ]{0,30}): *[\"']?([^\n,}\"']*)"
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
    "hidden": {"hidden": "true"},
    "ally": {"side": "party"},
    "friend": {"side": "party"},
    "friendly": {"side": "party"},
}


def _load(text: str, source: str, line: int) -> list["Node"]:
    from gmkit.readers.notes.yaml_text import load_yaml

    return load_yaml(text, source, line)


def _as_line(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name}: {_as_line(item)}" for name, item in value.items())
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
        return Reference(_place(node, source), str(monster.value), {})
    if monster and language == "statblock":
        pairs[pairs.index(monster)] = replace(monster, typed=EXTENDS)
    if "name" in given:
        return Section(str(given["name"].value), node.line, pairs)
    if monster:
        return Section(str(monster.value), node.line, [*pairs, replace(monster, typed="name")])
    return Section("", node.line, pairs)


def _place(node: "Node", source: str) -> Place:
    return Place(source, node.line, lines={"": node.line})


def _characters(node: "Node") -> list["Node"]:
    """Return a mapping, or each of a list of them, which may be under a key such as `npcs`."""
    if isinstance(node.value, str):
        return []
    if isinstance(node.value, list):
        return [item for item in node.value if isinstance(item.value, dict)]
    if len(node.value) == 1:
        ((name, only),) = node.value.items()
        if isinstance(only.value, list) and column_key(name) not in KEYS:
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
        if name in LISTS or (column and column.part == "name"):
            yield Pair(typed, _items(value, name), node.line)
        elif isinstance(value, dict) and LABELS.fullmatch(typed):
            yield from _pairs(node)
        elif name == "stats" and isinstance(value, list) and all(map(is_number, value)):
            yield Pair("ability scores", value, node.line)
        elif name != "custom" and (name in (*KEYS, *_NAMING, EXTENDS) or _is_text(value)):
            yield Pair(typed, shown_text(_as_line(value)), node.line)
        else:
            yield Pair(typed, value, node.line)
        if name == "actions" and isinstance(value, list):
            actions = [_item(action, "weapons") for action in value]
            weapons = [text for text in actions if isinstance(text, str) and is_weapon(text)]
            yield Pair("weapons", weapons, node.line)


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
        text = _as_line(item)
        if isinstance(item, list) and "[[" not in text:
            # In a list, a link's outer brackets were taken for the list's own.
            text = f"[[{text}]]"
        return shown_text(text)
    if len(item) == 1 and "name" not in map(key, item):
        ((title, details),) = item.items()
        if not isinstance(details, dict):
            details = {"desc": _as_line(details)}
        item = {"name": title} | details
    description_key = "text" if list_key == "abilities" else "desc"
    fields = {}
    for part, value in item.items():
        is_description = part == "desc" or key(part) == "description"
        fields[description_key if is_description else part] = value
    if "desc" in fields and len(fields) == 2:
        return f"{fields.get('name')} {_as_line(fields['desc'])}"
    return fields


def encounter(text: str, source: str, line: int) -> Iterator[Reference | Fault]:
    try:
        documents = _load(text, source, line)
    except InputError as error:
        yield Fault(line, error, in_encounter=True)
        return
    for document in documents:
        for node in _creatures(document):
            if node.value:
                name, changes = _creature(node.without_lines())
                yield Reference(_place(node, source), name, changes)


def _creatures(node: "Node") -> Iterator["Node"]:
    """Yield the entries under `creatures`, or those of a bare list."""
    lists = [node]
    if isinstance(node.value, dict):
        lists = [inner for name, inner in node.value.items() if key(name) == "creatures"]
    for listed in lists:
        if isinstance(listed.value, list):
            yield from listed.value
        else:
            yield listed


def _creature(entry: object) -> tuple[str, Keys]:
    """Return the name in an encounter's entry, and the keys that the entry sets."""
    counted: Keys = {}
    if isinstance(entry, dict) and len(entry) == 1 and "creature" not in entry:
        # It is `3: Thug`, or `Thug: 3`.
        ((count, entry),) = entry.items()
        if is_number(entry):
            count, entry = entry, count
        counted["count"] = count
    if isinstance(entry, dict):
        name, changes = _creature_in_fields(entry)
    else:
        name, changes = _creature_in_words(shown_text(_as_line(entry)))
    return name, counted | changes


def _creature_in_fields(entry: Keys) -> tuple[str, Keys]:
    """Read `{creature: Thug, name: Bob, hp: 12}`."""
    changes: Keys = {}
    if "name" in entry:
        changes["name"] = entry["name"]
    if "hp" in entry:
        changes["max_hp"] = entry["hp"]
    for word, meaning in _SWITCHES.items():
        if entry.get(word) == "true":
            changes |= meaning
    name = entry.get("creature") or changes.pop("name", "")
    return shown_text(_as_line(name)), changes


def _creature_in_words(text: str) -> tuple[str, Keys]:
    """Read `3 Thug, 12, hidden`."""
    changes: Keys = {}
    words = [word.strip() for word in text.split(",")]
    if counted := re.fullmatch(r"(\d+|\d*d\d[\d+-]*):? (\D.*)", words[0]):
        changes["count"], words[0] = counted.groups()
    while len(words) > 1 and (is_number(words[-1]) or words[-1] in _SWITCHES):
        word = words.pop()
        if word in _SWITCHES:
            changes |= _SWITCHES[word]
        else:
            # The first number is health, and so is popped last. The rest are another game's.
            changes["max_hp"] = word
    return ", ".join(words), changes
