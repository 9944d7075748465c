"""Warnings for what a GM wrote that is kept, but does not do what it seems meant to."""

import re
from collections.abc import Collection, Iterator

from gmkit.fight.health import health
from gmkit.games import SCHEMAS
from gmkit.games.common.block import KINDS, AnyWeapon, Block
from gmkit.games.common.conditions import NOTE
from gmkit.games.common.fields import Field, HouseRules
from gmkit.games.common.written import Keys
from gmkit.language.keys import COMMON_KEYS, FIELDS, VOCABULARY, Table, all_fields
from gmkit.words import dashed, key, listing, plain, quote, slug

NO_EFFECT = "is kept in custom, and has no effect."
_HINTS = {
    **dict.fromkeys(("current_hp", "current_health"), "hp, beside max_hp"),
    **dict.fromkeys(("damage_taken", "injuries"), "wounds"),
    **dict.fromkeys(("equipment", "inventory", "items"), "gear"),
    **dict.fromkeys(("status", "effects"), "conditions"),
    **dict.fromkeys(("game", "ruleset"), "system"),
    "attacks": "weapons",
}


def holds_blocks(value: object) -> bool:
    items = value if isinstance(value, list) else [value]
    return bool(items) and all(
        isinstance(item, dict) and "name" in map(key, item) for item in items
    )


def stray_warnings(typed: str, value: object, block: Block) -> Iterator[str]:
    """Warn of an unknown key, which went into `custom`, if it looks meant to count."""
    if remedy := _remedy(key(typed), value, block):
        yield f"{quote(typed)} {NO_EFFECT} {remedy}"


def _remedy(name: str, value: object, block: Block) -> str:
    fields = FIELDS[block.system]
    if hint := SCHEMAS[block.system].key_hints.get(name) or _HINTS.get(name):
        return f"The key that counts is {hint}."
    for field in sorted(fields.values(), key=lambda field: field.key != "weapons"):
        if name != "text" and any(part.key == name for part in field.parts):
            return f'It belongs in {field.key}: {field.key} = [{{name = "...", {name} = ...}}].'
    if name.removesuffix("s") in KINDS and holds_blocks(value):
        return f"Start each of those blocks with [[{name.removesuffix('s')}]]."
    if name in ("kind", "type") and key(str(value)) in {"pc", "player", "npc"} - {block.kind}:
        return "The header says that: [[pc]] for a player, or [[npc]]."
    if isinstance(value, dict):
        spellings = VOCABULARY[block.system].spellings
        counting = fields.keys() - {"name", "notes"}
        if inner := [typed for typed in value if spellings.get(key(typed)) in counting]:
            return f"Write {listing(inner, 'and')} directly under [[{block.kind}]]."
    return ""


def array_warnings(table: Table, block: Block) -> Iterator[str]:
    """Warn that only a health array's maximum is kept, if the rules give other thresholds."""
    if block.max_hp is None:
        return
    vocabulary = VOCABULARY[block.system]
    for typed, value in table.items():
        name = vocabulary.spellings.get(key(typed)) or vocabulary.printed_names.get(key(typed))
        if name in ("hp", "max_hp") and isinstance(value, str) and value.count("/") > 1:
            marks = health(block, HouseRules()).marks
            if marks != "".join(plain(value).split()):
                makes = f", which makes {marks}" if marks else ""
                yield f"Of {quote(value)} only the maximum counts{makes}."


def block_warnings(block: Block) -> Iterator[str]:
    if complaint := stats_in_name(block):
        yield complaint
    yield from _custom_warnings(block)
    for name, value in block.written().items():
        field = FIELDS[block.system][name]
        if field.parts:
            for entry in value:
                yield from entry_warnings(entry, field)
    yield from _namesake_warnings(block)
    for held in block.conditions:
        yield from condition_warnings(held.name, SCHEMAS[block.system].conditions)


def _custom_warnings(block: Block) -> Iterator[str]:
    """Warn of a file that ends in [npc.custom], and has swallowed a next one with no header."""
    keys_in_custom = FIELDS[block.system].keys() & block.custom.keys()
    for typed, value in block.custom.items():
        if key(typed) in KINDS and holds_blocks(value):
            yield f"custom.{typed} holds stat blocks. To use them, give each a [[npc]] header."
        elif key(typed) == "name" and len(keys_in_custom) > 1:
            yield "custom has a name and stats. If that is another block, give it a [[npc]] header."


def _namesake_warnings(block: Block) -> Iterator[str]:
    by_name: dict[str, list[AnyWeapon]] = {}
    for weapon in block.weapons:
        by_name.setdefault(slug(weapon.name), []).append(weapon)
    for name, weapons in by_name.items():
        if any(weapon != weapons[0] for weapon in weapons):
            yield (
                f"{len(weapons)} weapons are called {quote(name)}, and only the first is used. "
                "Give each a name of its own."
            )


def stats_in_name(block: Block) -> str:
    """Say how to set a stat that is written in a block's name, where it counts for nothing."""
    name = plain(block.name).lower()
    if "=" not in name and not any(map(str.isdigit, name)):
        return ""
    for schema in SCHEMAS.values():
        for field in schema.fields:
            found = re.search(field.shape, name) if field.shape else None
            if found and field.key not in block.written():
                value = found[0].upper().replace(" ", "")
                return (
                    f"{quote(value)} is part of the name, and gives no stats. For "
                    f"{schema.title}, write --{dashed(field.key)} {value} or that key."
                )
    shaped = {field.key for field in all_fields() if field.shape}
    ignored = (COMMON_KEYS - {"hp"}) | shaped | block.written().keys()
    for found in re.finditer(r"(?<=\W)([a-z_]{2,20})(?: ?[=:] ?(\w+)| \+?(-?\d+))", name):
        meant = VOCABULARY[block.system].spellings.get(found[1])
        if meant and meant not in ignored:
            return (
                f"{quote(found[1])} is part of the name. To set it, write "
                f"--{dashed(meant)} {found[2] or found[3]} or that key."
            )
    return ""


def entry_warnings(entry: Keys, field: Field) -> Iterator[str]:
    """Warn of an unknown value, and of an unknown field that became part of the text before it."""
    for part in field.parts:
        if part.key in entry and (warning := part.warning(entry[part.key])):
            yield warning
    names = [part.key for part in field.parts]
    for name, value in entry.items():
        if isinstance(value, str) and (stray := _stray_field(entry, name, names)):
            yield (
                f"{quote(stray)} became part of the {field.item}'s {name}. "
                f"Its fields are {listing(names, 'and')}, each written as ,FIELD=VALUE."
            )


def _stray_field(entry: Keys, name: str, field_names: Collection[str]) -> str:
    """Return the end of an entry's text, from where it looks like a field or like damage."""
    text: str = entry[name]
    patterns = [r"[,;\s]\w+ ?="] if "=" in text else []
    if name == "name" and ("," in text or ":" in text):
        patterns.append(rf"(?i)\b({'|'.join(field_names)}) ?:|, ?(\d*d\d|\d+/\d)")
    if len(entry) == 1 and "damage" in field_names:
        patterns.append(r" \(?(\d*d\d|\d+/\d+/\d)")
    for pattern in patterns:
        if found := re.search(pattern, text):
            return text[found.start() :].strip(",; ")
    return ""


def condition_warnings(name: str, known: Collection[str]) -> Iterator[str]:
    """Warn of a condition of the GM's own that looks like an unknown field."""
    if "=" in name and name not in known and not name.startswith(NOTE):
        yield f"{quote(name)} is kept as a reminder. A condition takes rounds=N or until=start|end."
