"""What a note lists under Actions, Traits or Abilities, as weapons and abilities."""

import re
from collections.abc import Collection, Iterator

from gmkit.games import SCHEMAS
from gmkit.games.common.entries import DAMAGE, REMARK, FieldReader, is_weapon_noun
from gmkit.games.common.importers import pieces
from gmkit.games.common.written import Keys
from gmkit.language.details import Sort, details_of
from gmkit.language.entries import with_custom
from gmkit.language.keys import entry_fields
from gmkit.readers.blocks import games_taking
from gmkit.readers.parsed import as_list
from gmkit.record import Record
from gmkit.tokens import SEPARATORS, Tokens, text_of, tokens_of
from gmkit.words import key, slug

ACTIONS = "\0actions"
"""The key of a draft's actions. No note can have it, as decoded text has no nulls."""
WEAPONS, ABILITIES, TRAITS, ANY_ACTION = "weapons", "abilities", "traits", "actions"

_LISTS = {
    WEAPONS: r"weapons?|attacks?",
    ABILITIES: r"abilit(?:y|ies)",
    TRAITS: r"(?:special_)?(?:traits|features)",
    ANY_ACTION: r"(?:[a-z]+_)?(?:re)?actions|special_(?:abilities|attacks)|powers|abilities_[a-z]+",
}
_DEALT = rf"(?i)(?:\bdamage:? \(?({DAMAGE})|(?<![\w/])({DAMAGE})\)?(?: [a-z]+)? (?:damage|dmg)\b)"
_END_OF_TITLE = r":|(?<=\S{3})\. | [-–—] "
"""A full stop after two letters is part of a name, as in `Mk. II`."""
_AVERAGE_THEN_DICE = r"\d \(\d*d\d"
"""As in `Hit: 9 (2d6 + 2)`, where the 9 is no bonus to hit."""
_DEALT_TOO = rf"(?i)[^.]{{0,30}}?\bplus (?:\d+ \()?({DAMAGE})"
_LONGEST_NAME = 6
"""Words. More are a sentence."""
_LONGEST_READ = 2_000


class Action(Record):
    """An item of such a list. Its game, which may be its base's, tells what it is."""

    listed_in: str
    name: str
    text: str = ""
    is_removed: bool = False


def list_named(label: str) -> str:
    """Return the sort of list that a heading or a key begins, if it is one of actions."""
    return next((name for name, words in _LISTS.items() if re.fullmatch(words, key(label))), "")


def has_title(item: str) -> bool:
    return bool(action_of(ANY_ACTION, item).text)


def action_of(listed_in: str, item: str) -> Action:
    """Part `Howl. Everyone hears it.` into a name and its text."""
    end = re.search(_END_OF_TITLE, item[:100])
    name, text = (item[: end.start()].strip(), item[end.end() :].strip()) if end else ("", "")
    is_a_title = 0 < len(name.split()) <= _LONGEST_NAME and "=" not in name
    if is_a_title and name.count("(") == name.count(")"):
        return Action(listed_in, name, text)
    return Action(listed_in, item)


def abilities_in(cell: str) -> list[Action]:
    """Read a cell of abilities. Commas part bare names, but not one's text or numbers."""
    items: list[str] = []
    for line in cell.split("\n"):
        for place, piece in enumerate(pieces(line, ";")):
            if place and has_title(items[-1]) and not has_title(piece):
                items[-1] += f"; {piece}"
            elif has_title(piece) or _begins_with_fields(piece.partition(",")[2], ABILITIES):
                items.append(piece)
            else:
                items += pieces(piece, ",")
    return [action_of(ABILITIES, item) for item in items]


def with_actions_sorted(table: Keys, games: Collection[str]) -> Keys:
    """Make each action a weapon or an ability. It takes the place of an inherited namesake."""
    actions: list[Action] = table[ACTIONS]
    table = {name: value for name, value in table.items() if name != ACTIONS}
    names = {slug(action.name) for action in actions}
    for name in {WEAPONS, ABILITIES} & table.keys():
        table[name] = [one for one in as_list(table[name]) if _name_of(one) not in names]
    for action in actions:
        if not action.is_removed:
            table = _with_action(table, action, games or SCHEMAS)
    return table


def _name_of(entry: object) -> str:
    return slug(str(entry.get("name", "") if isinstance(entry, dict) else entry))


def _with_action(table: Keys, action: Action, games: Collection[str]) -> Keys:
    for name, entry, remark in _readings(action):
        if name == WEAPONS and not set(games_taking(name, [entry])) & set(games):
            continue
        table = table | {name: [*table.get(name, ()), entry]}
        return with_custom(table, {f"{action.name} {REMARK}": remark} if remark else {})
    line = ": ".join(filter(None, [action.name, action.text]))
    return table | {"notes": "\n".join(filter(None, [str(table.get("notes", "")), line]))}


def _readings(action: Action) -> Iterator[tuple[str, object, str]]:
    """Yield what it could be, likeliest first: a list's key, an entry, and any words left over."""
    name, text = action.name, action.text
    if not text:
        yield from _readings_of_a_line(action)
        return
    fields, _, rest = _fields_at_start(text, ABILITIES)
    if fields.keys() & {"test", "attack", "heals"} or (fields and "damage" not in fields):
        said = "; ".join(filter(None, [fields.pop("text", ""), fields.pop(REMARK, ""), rest]))
        yield ABILITIES, {"name": name, **fields, **({"text": said} if said else {})}, ""
    if action.listed_in != ABILITIES:
        fields, numbers, rest = _fields_at_start(text, WEAPONS)
        if fields and not re.search(_AVERAGE_THEN_DICE, numbers):
            yield WEAPONS, f"{name} {numbers.rstrip('.')}", rest
        if damage := _damage_in_prose(text):
            yield WEAPONS, {"name": name, "damage": damage}, text
        if _is_a_weapon_with_numbers(text, is_expected=action.listed_in == WEAPONS):
            yield WEAPONS, f"{text} ({name})", ""
    if action.listed_in == WEAPONS:
        yield WEAPONS, {"name": name}, text
    yield ABILITIES, {"name": name, "text": text}, ""


def _readings_of_a_line(action: Action) -> Iterator[tuple[str, object, str]]:
    """Read an item in which nothing parts the name from the rest, as in `bite 1d6`."""
    line = action.name
    words = line.split(" ")
    for length in range(1, min(len(words), _LONGEST_NAME + 1)):
        name, text = " ".join(words[:length]).rstrip(","), " ".join(words[length:])
        if _begins_with_fields(text, ABILITIES) or _begins_with_fields(text, WEAPONS):
            yield from _readings(Action(action.listed_in, name, text))
    is_a_name = len(words) <= _LONGEST_NAME and not line.endswith((".", "!", "?"))
    if action.listed_in == WEAPONS:
        yield WEAPONS, line, ""
    elif "=" in line or action.listed_in == ABILITIES or (is_a_name and action.listed_in != TRAITS):
        yield ABILITIES, line, ""


def _is_a_weapon_with_numbers(text: str, *, is_expected: bool) -> bool:
    """Tell the `sword 1d8` of `Melee: sword 1d8` from the `regains 1d6` of a trait."""
    details = details_of(tokens_of(text[:_LONGEST_READ]))
    if len(details) != 1 or details[0].sort is not Sort.WEAPON or details[0].typed == text:
        return False
    return is_expected or is_weapon_noun(details[0].typed.rpartition(" ")[2])


def _begins_with_fields(text: str, list_key: str) -> bool:
    return bool(_fields_at_start(text, list_key)[0])


def _fields_at_start(text: str, list_key: str) -> tuple[Keys, str, str]:
    """Return the fields that begin a text, if one has a number; their words; and the rest."""
    tokens = Tokens(tokens_of(text) if len(text) <= _LONGEST_READ else [])
    reader = FieldReader(tokens, entry_fields()[list_key], is_weapon=list_key == WEAPONS)
    fields = reader.take_all()
    if list_key == WEAPONS:
        reader.take_remark()
    taken, rest = tokens.since(0), tokens.rest()
    # `Uses 2 daggers` is a sentence, where `uses 2, daggers` is not.
    is_whole = not rest or rest[0] in SEPARATORS or "".join(taken).endswith(".")
    is_plain = (
        "damage" in map(key, taken)
        or fields.keys() & {"heals", "dm"}
        or "(" in fields.get("test", "")
    )
    if not reader.has_number or not (is_whole or is_plain):
        return {}, "", text
    return fields, text_of(taken), text_of(rest).strip(" ,;").removeprefix(".").strip()


def _damage_in_prose(text: str) -> str:
    """Find the dice of `Hit: 9 (2d6 + 2) damage, plus 1d6 cold`."""
    found = re.search(_DEALT, text)
    if not found:
        return ""
    more = re.compile(_DEALT_TOO).match(text, found.end())
    return "+".join([found[1] or found[2], *(more.groups() if more else ())]).replace(" ", "")
