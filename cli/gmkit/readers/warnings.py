"""Warnings for what a GM wrote that is kept, but does not do what it seems meant to."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from gmkit.fight.health import health
from gmkit.games import SCHEMAS
from gmkit.games.common.block import KINDS, Block, Keys
from gmkit.games.common.conditions import NOTE
from gmkit.games.common.fields import Field, HouseRules
from gmkit.readers.keys import COMMON_KEYS, FIELDS, VOCABULARY, Table
from gmkit.words import dashed, key, listing, near_miss, plain, quote, slug, spaced

_HINTS = {
    **dict.fromkeys(("maximum_health", "maximum_hp", "max_hit_points", "health_array"), "max_hp"),
    **dict.fromkeys(("current_hp", "current_health"), "hp, beside max_hp"),
    **dict.fromkeys(("damage_taken", "injuries"), "wounds"),
    **dict.fromkeys(("equipment", "inventory", "items"), "gear"),
    **dict.fromkeys(("status", "effects"), "conditions"),
    **dict.fromkeys(("game", "ruleset"), "system"),
    "attacks": "weapons",
}
_SHAPED = {field.key for game in SCHEMAS.values() for field in game.fields if field.shape}


def holds_blocks(value: object) -> bool:
    items = value if isinstance(value, list) else [value]
    return bool(items) and all(
        isinstance(item, dict) and "name" in map(key, item) for item in items
    )


def stray_warnings(strays: Table, block: Block) -> Iterator[str]:
    """Warn of keys that went into `custom` without being put there."""
    for typed, value in strays.items():
        if remedy := _remedy(key(typed), value, block):
            yield f"{quote(typed)} is kept in custom, and has no effect. {remedy}"
    # A file that ends in [npc.custom] swallows the next, if that has no header.
    custom = block.custom
    for typed in custom:
        if key(typed) in KINDS and holds_blocks(custom[typed]):
            yield f"custom.{typed} holds stat blocks. To use them, give each a [[npc]] header."
        elif (
            key(typed) == "name"
            and len(VOCABULARY[block.system].spellings.keys() & custom.keys()) > 1
        ):
            yield "custom has a name and stats. If that is another block, give it a [[npc]] header."


def _remedy(name: str, value: object, block: Block) -> str:
    fields = FIELDS[block.system]
    synonyms = {word: field for field in fields.values() for word in field.synonyms}
    lenient = [field.key for field in fields.values() if field.lenient]
    if name in lenient:
        takes = {"": "true or false", "N": "a number"}.get(fields[name].metavar)
        return f"As a key it takes {takes}." if takes else f"As a key: {fields[name].help}"
    if meant := near_miss(name, lenient):
        return f"Did you mean {meant}?"
    if name in synonyms:
        field = synonyms[name]
        if field.beside and field.beside not in block.keys:
            return ""
        return f"It stands for {field.key} only where that is not set and the value fits."
    if meant := near_miss(name, synonyms):
        return f"Did you mean {synonyms[meant].key}?"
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
        inner = [
            typed for typed in value if VOCABULARY[block.system].spellings.get(key(typed)) in fields
        ]
        if counting := [typed for typed in inner if key(typed) not in ("name", "notes")]:
            return f"Write {listing(counting, 'and')} directly under [[{block.kind}]]."
    return ""


def array_warnings(table: Table, block: Block) -> Iterator[str]:
    """Warn that only a health array's maximum is kept, if the rules give other thresholds."""
    for typed, value in table.items():
        if isinstance(value, str) and value.count("/") > 1 and _is_health(key(typed), block):
            marks = health(block, HouseRules()).marks
            if marks != "".join(plain(value).split()):
                makes = f", which makes {marks}" if marks else ""
                yield f"Of {quote(value)} only the maximum counts{makes}."


def _is_health(name: str, block: Block) -> bool:
    fields = (FIELDS[block.system][each] for each in ("hp", "max_hp"))
    return "max_hp" in block.keys and any(name in (f.key, *f.synonyms) for f in fields)


def block_warnings(block: Block) -> Iterator[str]:
    yield from _name_warnings(block)
    for name, value in block.keys.items():
        field = FIELDS[block.system][name]
        if field.parts:
            for entry in value:
                yield from entry_warnings(entry, field)
    weapons = block.weapon_entries
    if len(weapons) > 1:
        for name, count in Counter(slug(weapon["name"]) for weapon in weapons).items():
            if count > 1 and len({str(w) for w in weapons if slug(w["name"]) == name}) > 1:
                yield (
                    f"{count} weapons are called {quote(name)}, and only the first is used. "
                    "Give each a name of its own."
                )
    for held in block.conditions:
        yield from condition_warnings(held.name, SCHEMAS[block.system].conditions)


def _name_warnings(block: Block) -> Iterator[str]:
    name = plain(block.name).lower()
    if "=" not in name and not any(map(str.isdigit, name)):
        return
    for game in SCHEMAS.values():
        for field in game.fields:
            found = field.shape and re.search(field.shape, name)
            if found and field.key not in block.keys:
                yield (
                    f"{quote(found[0].upper())} is part of the name, and gives no stats. For "
                    f"{game.title}, write --{dashed(field.key)} {found[0].upper()} or that key."
                )
    for found in re.finditer(r"(?<=\W)([a-z_]{2,20})(?: ?[=:] ?\w| [-+]?\d)", name):
        meant = VOCABULARY[block.system].spellings.get(found[1])
        if meant and meant not in block.keys and meant not in (COMMON_KEYS - {"hp"}) | _SHAPED:
            yield (
                f"{quote(found[1])} is part of the name. To set it, write --{dashed(meant)} "
                "or that key."
            )
            return


def entry_warnings(entry: Keys, field: Field) -> Iterator[str]:
    """Warn of a field that a slip made part of the name or text before it."""
    names = [part.key for part in field.parts]
    for part in field.parts:
        if part.key in entry and (warning := part.warning(entry[part.key])):
            yield warning
    for name, value in entry.items():
        if not isinstance(value, str):
            continue
        stray = "=" in value and re.search(r"[,;\s](\w+) ?=", value)
        if not stray and name == "name" and ("," in value or ":" in value):
            stray = re.search(rf"(?i)\b({'|'.join(names)}) ?:|, ?(\d*d\d|\d+/\d)", value)
        if name == "name" and len(entry) == 1 and "damage" in names and not stray:
            stray = re.search(r" \(?(\d*d\d|\d+/\d+/\d)", value)
        if stray:
            yield (
                f"{quote(value[stray.start() :].strip(',; '))} became part of the {field.item}'s "
                f"{name}. Its fields are {listing(names, 'and')}, each written as ,FIELD=VALUE."
            )


def condition_warnings(name: str, known: Collection[str]) -> Iterator[str]:
    """Warn of a condition such as `dazed 2`, which is no more than a reminder."""
    if name in known or name.startswith(NOTE):
        return
    timed = re.match(r"(.+?)[ (:=]+(?:for |rounds?[ =:]*)?(\d+)", name, re.IGNORECASE)
    if meant := near_miss(spaced(key(name)), known):
        yield f"{quote(name)} is only a reminder, and is not applied. Did you mean {meant}?"
    elif timed and spaced(key(timed[1])) in known:
        meant = f"{dashed(key(timed[1]))},rounds={timed[2]}"
        yield f"{quote(name)} is only a reminder, and is not applied. Did you mean {meant}?"
    elif "=" in name:
        yield f"{quote(name)} is kept as a reminder. A condition takes rounds=N or until=start|end."
