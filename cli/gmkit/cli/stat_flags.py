"""A stat block's keys as flags."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from gmkit.cli.params import GameOption, by_game
from gmkit.cli.session import Session
from gmkit.errors import HintedError, InputError
from gmkit.fight.health import refit
from gmkit.games import SCHEMAS, game_named, game_of
from gmkit.games.common.block import OF_ABILITIES_IN_PLAY, Block, Kind, Side
from gmkit.games.common.entries import entry_of
from gmkit.games.common.fields import Field
from gmkit.games.common.flags import DAMAGE, CommandName, Flag, Flags, switch_flag
from gmkit.games.common.written import Keys
from gmkit.language.entries import with_entries_split
from gmkit.language.keys import (
    COMMON,
    FIELDS,
    VOCABULARY,
    all_fields,
    custom_value,
    entry_fields,
    leaves_out,
    maximum_keys,
    sort_keys,
)
from gmkit.readers.blocks import (
    hp_is_what_is_left,
    infer_game,
    new_block,
    read_changes,
    read_field,
    weapon_warnings,
    with_hp_left,
)
from gmkit.readers.warnings import array_warnings, block_warnings
from gmkit.record import replace
from gmkit.render.characters import NAMELESS, describe
from gmkit.words import as_number, dashed, is_number, key, plain, quote, slug, suggest, unwrapped

_NO_FLAG = ("system", "count", "health_dice", *OF_ABILITIES_IN_PLAY)
"""Other flags serve for these."""
_ALLY = replace(switch_flag("ally", "The same as --side party."), sets=("side", Side.PARTY))
_DAMAGE = replace(DAMAGE, help="The damage of its weapon.")


def _keys_by_flag() -> dict[str, str]:
    return {field.item or field.key: field.key for field in all_fields()}


def _shorthands() -> dict[str, tuple[str, str]]:
    """Return the key and the value that each flag such as --named stands for."""
    flags: list[Flag[object]] = [_ALLY]
    for game in SCHEMAS.values():
        flags += game.flags_of(CommandName.STATS)
    return {flag.key: flag.sets for flag in flags if flag.sets}


def _flag(field: Field) -> Flag[object]:
    return Flag(
        field.item or field.key,
        field.help,
        field.read,
        field.metavar,
        aliases=(*field.aliases, *field.synonyms),
        repeats=bool(field.item) or field.key == "custom",
        choices=field.choices,
    )


def stat_options(*first: Flag[object], command: CommandName | None = None) -> list[GameOption]:
    """Make an option for each key. `command` adds the flags that the games declare for it."""
    games = {
        name: _once_each(
            *map(_flag, game.fields),
            *(game.flags_of(command) if command else ()),
            *game.flags_of(CommandName.STATS),
        )
        for name, game in SCHEMAS.items()
    }
    common = (_flag(field) for field in COMMON if field.key not in _NO_FLAG)
    return by_game(games, [*first, *common, _ALLY, _DAMAGE])


def _once_each(*flags: Flag[object]) -> list[Flag[object]]:
    return list({flag.key: flag for flag in flags}.values())


def split_flags(flags: Flags, command: CommandName | None = None) -> tuple[Keys, Flags]:
    """Return the keys that the flags give, as yet unread, and the flags that are no keys.

    A flag that the games declare for `command` is no key there.
    """
    if not flags.typed:
        return {}, flags
    own = [
        flag.key
        for game in SCHEMAS.values()
        for flag in (game.flags_of(command) if command else ())
    ]
    keys = {flag: name for flag, name in _keys_by_flag().items() if flag not in own}
    shorthands = _shorthands()
    table: Keys = {keys[name]: value for name, value in flags.typed.items() if name in keys}
    for name, (field, value) in shorthands.items():
        if name in flags.typed and key(table.setdefault(field, value)) != value:
            raise InputError(f"--{name} and --{field} do not go together. Give one of them.")
    if "custom" in table:
        table["custom"] = _custom(table["custom"])
    if damage := flags.get(_DAMAGE):
        table["weapons"] = [*table.get("weapons", ()), f"damage={damage}"]
    return table, flags.without([*keys, *shorthands, _DAMAGE.key])


def with_details(
    session: Session,
    words: Sequence[str],
    table: Keys,
    command: Sequence[str],
    *,
    needs_name: bool = True,
) -> tuple[Sequence[str], Keys]:
    """Split words into a name and details, and add those to the keys that the flags gave."""
    if not words or (len(words) == 1 and needs_name and "=" not in words[0]):
        return words, table
    from gmkit.language.descriptions import describe

    game = next(iter(session.usual_games()), "") if "neutral" in words else ""
    description = describe(words, game, needs_name=needs_name)
    return description.name, merged(description.keys(command, session.sources.lists_weapon), table)


def merged(described: Keys, flagged: Keys) -> Keys:
    table = dict(described)
    for name, value in flagged.items():
        if name not in table:
            table[name] = value
        elif isinstance(value, list):
            table[name] = [*table[name], *value]
        elif isinstance(value, dict):
            table[name] = table[name] | value
        else:
            raise InputError(f"{name} is given twice, in words and as --{dashed(name)}. Keep one.")
    return table


def _custom(pairs: Iterable[str]) -> dict[str, Any]:
    custom: dict[str, Any] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals or not name.strip():
            raise InputError(f"--custom takes KEY=VALUE, not {quote(pair)}.")
        custom[name.strip()] = custom_value(value)
    return custom


def sorted_for_game(session: Session, table: Keys) -> tuple[Keys, str]:
    """Return a new character's keys, and the game that they tell."""
    # In `dex=-1` the equals sign only says that the number is no change.
    table = {
        name: value.removeprefix("=") if re.match(r"=[+-]\d", str(value)) else value
        for name, value in table.items()
    }
    told = {"system": session.shared.system} if session.shared.system else {}
    game = infer_game(table | told, session.usual_games)
    return sort_keys(_with_listed_armor(session, table, game), game), game


def _with_listed_armor(session: Session, table: Keys, game: str) -> Keys:
    """Put the number from an armor table in place of an armor's name, where armor is a number."""
    name, field = table.get("armor"), FIELDS[game].get("armor")
    if not (field and field.metavar == "N" and isinstance(name, str)) or is_number(name):
        return table
    number = session.sources.listed_armor(name)
    return table if number is None else table | {"armor": number}


def nameless_npc(session: Session, table: Keys) -> Block:
    """Make an NPC from stat flags alone, for a lookup."""
    known, game = sorted_for_game(session, table)
    block = new_block({"name": NAMELESS} | known, Kind.NPC, game)
    mention_warnings(session, table, block)
    return block


def mention_warnings(
    session: Session, table: Keys, block: Block, before: Block | None = None
) -> None:
    """Warn of what the flags have just put in a block."""
    old = [*block_warnings(before), *weapon_warnings(before)] if before else []
    for warning in (*array_warnings(table, block), *block_warnings(block), *weapon_warnings(block)):
        if warning not in old:
            session.warn(warning)


def mention_bare_weapons(session: Session, block: Block, before: Block | None = None) -> None:
    """Mention each new weapon that has no numbers, unless its game has said something already."""
    game = game_of(block)
    for weapon in block.weapons:
        is_bare = weapon.is_name_alone and not game.published_weapon(weapon.name)
        if (
            is_bare
            and not game.weapon_warning(weapon)
            and not (before and weapon in before.weapons)
        ):
            example = SCHEMAS[block.system].weapon_numbers
            session.warn(
                f"{quote(weapon.name)} has no numbers. Give them as: {weapon.name} {example}"
            )


def is_bare_name(weapon: str) -> bool:
    """Tell whether a --weapon has no fields, and so only picks one of a character's weapons."""
    any_games = Field("weapons", "", parts=tuple(entry_fields()["weapons"]))
    return len(entry_of(weapon, any_games, {})[0]) == 1


def has_stats(table: Keys) -> bool:
    return bool(table.keys() - {"weapons"}) or not all(map(is_bare_name, table.get("weapons", ())))


def edited(session: Session, old: Block, table: Keys, unset: Iterable[str] = ()) -> Block:
    """Change a block.

    Lists and `custom` are added to, other keys are replaced, and a dash unsets.
    """
    table = {name: _new_value(session, old, table, name) for name in table}
    infer_game(table | {"system": old.system}, list)
    dashed_out = [name for name, value in table.items() if leaves_out(name, value)]
    changes = sort_keys(_with_listed_armor(session, table, old.system), old.system)
    changes = with_entries_split(changes, old.system, old.written())
    block = _with_changes(old, changes, [*unset, *dashed_out])
    if "wounds" not in (*changes, *unset) and not hp_is_what_is_left(changes):
        block = refit(old, block, session.house)
    mention_warnings(session, table, block, old)
    return block


def _new_value(session: Session, block: Block, table: Keys, name: str) -> object:
    """Return a key's new value. `+=1` and `-=2` move its number, and `=-1` sets it."""
    field, typed = FIELDS[block.system].get(name), table[name]
    if field is None or not field.is_number:
        return typed
    text = plain(str(typed))
    if text.startswith("="):
        return text.removeprefix("=")
    signed = re.fullmatch(r"(?i)([+-])(=?) ?(\d+)(?:\.0|d)?", unwrapped(text))
    if not signed:
        return typed
    sign, equals, amount = signed.groups()
    if not equals:
        raise _two_meanings(block, field, sign, amount, is_set=session.command.endswith("set"))
    facts = describe(replace(block, conditions=()), session.house).whole().facts
    is_maximum = name == "hp" and not hp_is_what_is_left(table)
    now = facts.get("max_hp" if is_maximum else name)
    if not isinstance(now, int):
        raise InputError(f"{block.name} has no {name} to change. Set it with --{dashed(name)} N.")
    return now + as_number(sign + amount)


def _two_meanings(
    block: Block, field: Field, sign: str, amount: str, *, is_set: bool
) -> InputError:
    """Refuse a number with a sign, which could be a key's new value or a change to it."""
    flag = f"--{dashed(min([field.key, *field.aliases], key=len))}"
    start = ["npc", "set", block.id]
    # zsh would take a word that starts with = for the name of a program.
    setting = [flag, amount] if sign == "+" else [f"{flag}==-{amount}"]
    hints = [[*start, *setting], [*start, flag, f"{sign}={amount}"]]
    if field.key == "hp":
        hints[1][3] = "--max-hp"
        hints.append(["health", block.id, sign + amount])
    why = f"{flag} {sign}{amount} could be a new value or a change."
    return HintedError(
        why,
        *(hints if is_set else ()),
        otherwise=f"Write {' '.join(setting)}, or {flag} {sign}={amount}.",
    )


def _with_changes(block: Block, changes: Keys, unset: Iterable[str]) -> Block:
    known, changes = sort_keys(block.table(), block.system), dict(changes)
    for name in unset:
        _unset(known, name, block)
    hp_left = changes.pop("hp") if hp_is_what_is_left(changes) else None
    if changes.keys() & {"hp", "health_dice", *maximum_keys()}:
        known.pop("max_hp", None)
        known.pop("health_dice", None)
    if "hp" in changes:
        changes["max_hp"] = changes.pop("hp")
    for name, value in changes.items():
        if name != "conditions" and FIELDS[block.system][name].parts:
            known[name] = _with_entries(known.get(name, []), name, value, block.system)
        elif isinstance(value, list):
            known[name] = [*known.get(name, ()), *value]
        elif isinstance(value, dict):
            known[name] = known.get(name, {}) | value
        else:
            known[name] = value
    if unset:
        _drop_what_is_gone(known)
    block = new_block(known, block.kind, block.system, before=block)
    if hp_left is None:
        return block
    hp = read_field("hp", hp_left, block.system)
    return with_hp_left(block, hp, has_wounds="wounds" in changes)


def _drop_what_is_gone(known: Keys) -> None:
    """Forget the jam of a weapon, or the telegraph of an ability, that has been unset."""
    weapons = [weapon["name"] for weapon in known.get("weapons", ())]
    abilities = [ability["name"] for ability in known.get("abilities", ())]
    if "jammed" in known:
        known["jammed"] = [name for name in known["jammed"] if name in weapons]
    if known.get("telegraphing") not in abilities:
        known.pop("telegraphing", None)


def _with_entries(entries: list[Keys], name: str, typed: list[object], game: str) -> list[Keys]:
    """Add weapons, abilities or augments. One that is there already has those fields changed."""
    entries = list(entries)
    names = [slug(entry["name"]) for entry in entries]
    for new in read_changes(name, typed, game):
        if slug(new["name"]) not in names:
            entries.append(new)
            continue
        index = names.index(slug(new["name"]))
        old = entries[index]
        if name == "weapons" and len(old) == 1 < len(new):
            # Its name alone gave it the published numbers, which it must not lose now.
            published = game_named(game).published_weapon(old["name"])
            old = old | {part: value for part, value in published.items() if value}
        entries[index] = old | new | {"name": old["name"]}
    return entries


def _id_of(item: str | Keys) -> str:
    return slug(item if isinstance(item, str) else item["name"])


def _unset(known: Keys, typed: str, block: Block) -> None:
    """Remove a key, a custom key, or with `LIST.NAME` one entry of a list."""
    head, dot, entry = typed.partition(".")
    aliases = {"hp": "max_hp"} | {flag: field for flag, (field, _) in _shorthands().items()}
    name = (_keys_by_flag() | dict(VOCABULARY[block.system].spellings) | aliases).get(key(head))
    custom = known.get("custom", {})
    own = entry if name == "custom" and dot else typed
    if name in ("name", "system"):
        raise InputError(f"Every stat block has a {name}, so it cannot be unset.")
    if own in custom and (dot or name not in known):
        known["custom"] = {other: value for other, value in custom.items() if other != own}
    elif name in FIELDS[block.system] and not dot:
        known.pop(name, None)
    elif name and isinstance(items := known.get(name), list) and dot:
        known[name] = [item for item in items if _id_of(item) != slug(entry)]
        if len(known[name]) == len(items):
            raise InputError(f"{block.name} has no {quote(entry)} among its {name}.")
    else:
        hint = suggest(key(typed), [*FIELDS[block.system], *custom])
        raise InputError(f"{block.name} has no key {quote(typed)} to unset.{hint}")
