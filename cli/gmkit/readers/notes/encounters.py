"""Who is in an encounter: Initiative Tracker's fences and inline code, and plain lines."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gmkit.errors import InputError
from gmkit.games.common.written import Keys
from gmkit.readers.notes.drafts import Place, Reference
from gmkit.readers.notes.markup import shown_text
from gmkit.readers.notes.yaml_blocks import as_line, load, place_of
from gmkit.readers.parsed import Fault
from gmkit.words import is_number, key

if TYPE_CHECKING:
    from gmkit.readers.notes.yaml_text import Node

INLINE = re.compile(r"(?<!`)`encounter: *([^`\n]+)`")
HEADING = re.compile(r"(?i)\bencounters?\b")
_COUNT = r"\d{1,6}|\d{0,3}d\d[\d+-]{0,9}"
_NAME = r"[^\W\d][^:,.!?]{0,60}?"
COUNTED = re.compile(rf"(?P<count>{_COUNT}) ?[x×] ?(?P<name>{_NAME})|{_NAME} [x×] ?(?:{_COUNT})")
_SWITCHES = {
    "hidden": {"hidden": "true"},
    "ally": {"side": "party"},
    "friend": {"side": "party"},
    "friendly": {"side": "party"},
}


def in_a_line(text: str, source: str, line: int) -> Reference:
    """Read `3x Guard`, `Guard x3`, `3 Guards` or a name."""
    name, changes = _creature_in_words(text)
    if (found := COUNTED.fullmatch(text)) and found["count"]:
        name, changes = found["name"], {"count": found["count"]}
    return Reference(Place(source, line, lines={"": line}), name, changes, is_loose=True)


def inline(text: str, source: str, line: int) -> Iterator[Reference | Fault]:
    for creatures in INLINE.findall(text):
        yield from encounter(f"[{creatures}]", source, line)


def encounter(text: str, source: str, line: int) -> Iterator[Reference | Fault]:
    try:
        documents = load(text, source, line)
    except InputError as error:
        yield Fault(line, error, in_encounter=True)
        return
    for document in documents:
        entries: list[tuple[Place, str, Keys]] = []
        for node in _creatures(document):
            if entries and isinstance(node.value, str) and node.value in _SWITCHES:
                # In inline code, commas part the creatures and their flags alike.
                entries[-1][2].update(_SWITCHES[node.value])
            elif entries and is_number(node.value):
                entries[-1][2].setdefault("max_hp", node.value)
            elif node.value:
                entries.append((place_of(node, source), *_creature(node.without_lines())))
        yield from (Reference(*entry) for entry in entries)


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
    elif isinstance(entry, list) and entry:
        name, changes = _creature_in_a_list(entry)
    else:
        name, changes = _creature_in_words(shown_text(as_line(entry)))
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
    return shown_text(as_line(name)), changes


def _creature_in_a_list(entry: Sequence[object]) -> tuple[str, Keys]:
    """Read `[[Thug, Bob], 12, ally]`, `[Thug, Bob]` or `[Thug, 12]`."""
    first, *rest = entry
    if isinstance(first, list) and len(first) == 1:
        first = [f"[[{as_line(first[0])}]]"]
    words = [
        shown_text(as_line(one))
        for one in (*(first if isinstance(first, list) else [first]), *rest)
    ]
    names = [word for word in words if not (is_number(word) or word in _SWITCHES)]
    changes = _changes([word for word in words if word not in names])
    return "".join(names[:1]), changes | ({"name": names[1]} if names[1:] else {})


def _changes(words: Sequence[str]) -> Keys:
    """The first number is health. The rest are another game's."""
    changes: Keys = {}
    for word in words:
        if word in _SWITCHES:
            changes |= _SWITCHES[word]
        else:
            changes.setdefault("max_hp", word)
    return changes


def _creature_in_words(text: str) -> tuple[str, Keys]:
    """Read `3 Thug, 12, hidden`."""
    changes: Keys = {}
    words = [word.strip() for word in text.split(",")]
    if counted := re.fullmatch(r"(\d+|\d*d\d[\d+-]*):? (\D.*)", words[0]):
        changes["count"], words[0] = counted.groups()
    end = len(words)
    while end > 1 and (is_number(words[end - 1]) or words[end - 1] in _SWITCHES):
        end -= 1
    return ", ".join(words[:end]), changes | _changes(words[end:])
