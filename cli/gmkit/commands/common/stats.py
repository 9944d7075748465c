"""A stat block's keys as flags."""

from collections.abc import Iterable
from typing import Any

from gmkit.commands.common.describing import NAMELESS
from gmkit.commands.shell.options import Sections, by_game
from gmkit.commands.shell.session import Session
from gmkit.errors import InputError
from gmkit.games import SYSTEMS, load_game
from gmkit.games.block import Block
from gmkit.games.doubts import array_doubts, block_doubts
from gmkit.games.keys import COMMON, FIELDS, SPELLINGS, leaves_out, sort_keys
from gmkit.games.reading import (
    choose_system,
    hp_is_what_is_left,
    new_block,
    read_field,
    with_hp_left,
)
from gmkit.games.system import Field, Flag, Stats
from gmkit.words import key, quote, slug, suggest

_KEYS = {
    field.item or field.key: field.key for fields in FIELDS.values() for field in fields.values()
}


def _flag(field: Field) -> Flag:
    repeats = bool(field.item) or field.key == "custom"
    live = field.key if field.key in ("conditions", "weapons") else ""
    name = field.item or field.key
    return Flag(
        name,
        field.help,
        field.metavar,
        aliases=(*field.aliases, *field.synonyms),
        repeats=repeats,
        choices=field.choices,
        live=live,
    )


def stat_flags(*own: Flag, command: str = "") -> Sections:
    """`command` adds the flags that the games declare for it, beside those for any `stats`."""
    common = [_flag(field) for field in COMMON if field.key != "system"]
    games = {
        name: [
            *map(_flag, system.fields),
            *system.flags.get(command, ()),
            *system.flags.get("stats", ()),
        ]
        for name, system in SYSTEMS.items()
    }
    return by_game([*own, *common], games)


def given_stats(session: Session) -> Stats:
    """The keys that the flags give, not yet checked against a game."""
    flags, table = session.flags, Stats()
    for name in [name for name in flags.given if name in _KEYS]:
        table[_KEYS[name]] = flags.take(name)
    if flags.on("named") and key(table.setdefault("tier", "named")) != "named":
        flags.either("named", "tier")
    if "custom" in table:
        table["custom"] = _custom(table["custom"])
    return sort_keys(table)


def _custom(pairs: Iterable[str]) -> dict[str, Any]:
    custom: dict[str, Any] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals or not name.strip():
            raise InputError(f"--custom takes KEY=VALUE, not {quote(pair)}.")
        # Only what would be written back the same is a number: 007 stays text.
        is_number = (
            value.removeprefix("-").isdecimal() and len(value) < 16 and str(int(value)) == value
        )
        custom[name.strip()] = int(value) if is_number else value
    return custom


def game_of(session: Session, known: Stats) -> str:
    told = {"system": session.system} if session.system else {}
    return choose_system(known | told, session.usual_games).name


def nameless_npc(session: Session, known: Stats) -> Block:
    """For a lookup from stat flags alone."""
    block = new_block({"name": NAMELESS} | known, "npc", game_of(session, known))
    mention_doubts(session, block)
    return block


def mention_doubts(session: Session, block: Block, before: Block | None = None) -> None:
    """Warns of what the flags have just put in a block."""
    old = list(block_doubts(before)) if before else []
    for doubt in (*array_doubts(session.flags.given, block), *block_doubts(block)):
        if doubt not in old:
            session.warn(doubt)


def dashed_out(session: Session) -> list[str]:
    """The keys whose flags were given as `-`, for none."""
    given = session.flags.given
    return [name for name in given if name in _KEYS and leaves_out(name, given[name])]


def has_stats(known: Stats) -> bool:
    """A bare --weapon NAME only picks one of a character's weapons."""
    return bool(known.keys() - {"weapons"}) or any(len(w) > 1 for w in known.get("weapons", ()))


def edited(session: Session, old: Block, changes: Stats, unset: Iterable[str] = ()) -> Block:
    block = _with_changes(old, changes, unset)
    if "wounds" not in changes and "wounds" not in unset and not hp_is_what_is_left(changes):
        block = load_game(block.system).refit(old, block, session.rules())
    mention_doubts(session, block, old)
    return block


def _with_changes(block: Block, changes: Stats, unset: Iterable[str]) -> Block:
    """Lists and `custom` are added to, and the other keys replaced."""
    choose_system(changes | {"system": block.system}, list)
    known, changes = sort_keys(block.table()), dict(changes)
    for name in unset:
        _unset(known, name, block)
    hp_left = changes.pop("hp") if hp_is_what_is_left(changes) else None
    if "hp" in changes or "base_health" in changes:
        known.pop("max_hp", None)
    if "hp" in changes:
        changes["max_hp"] = changes.pop("hp")
    for name, value in changes.items():
        if isinstance(value, list):
            value = [*known.get(name, ()), *value]
        known[name] = known.get(name, {}) | value if isinstance(value, dict) else value
    block = new_block(known, block.kind, block.system)
    if hp_left is None:
        return block
    return with_hp_left(block, read_field(FIELDS[block.system]["hp"], hp_left), "wounds" in changes)


def _unset(known: Stats, typed: str, block: Block) -> None:
    """`typed` is a key, a custom key, or `LIST.NAME` for one entry."""
    head, dot, entry = typed.partition(".")
    name = (
        {"hp": "max_hp", "named": "tier"}.get(key(head))
        or SPELLINGS.get(key(head))
        or _KEYS.get(key(head))
    )
    custom = known.get("custom", {})
    own = entry if name == "custom" and dot else typed
    if name in ("name", "system"):
        raise InputError(f"Every stat block has a {name}, so it cannot be unset.")
    if own in custom and (dot or name not in known):
        known["custom"] = {other: value for other, value in custom.items() if other != own}
    elif name in FIELDS[block.system] and not dot:
        known.pop(name, None)
    elif name and isinstance(items := known.get(name), list) and dot:
        known[name] = [
            i for i in items if slug(i["name"] if isinstance(i, dict) else i) != slug(entry)
        ]
        if len(known[name]) == len(items):
            raise InputError(f"{block.name} has no {quote(entry)} among its {name}.")
    else:
        hint = suggest(key(typed), [*FIELDS[block.system], *custom])
        raise InputError(f"{block.name} has no key {quote(typed)} to unset.{hint}")
