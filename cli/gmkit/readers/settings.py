"""`gmkit.toml` and `--rule`: the campaign's usual game and its house rules."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from gmkit.errors import FieldError, InputError, about
from gmkit.games import SCHEMAS
from gmkit.games.common.fields import HouseRules, Ruling
from gmkit.language.game_choice import read_system
from gmkit.readers.decoding import decode
from gmkit.readers.toml_text import Document
from gmkit.record import Record
from gmkit.words import key, listing, quote, suggest


@cache
def all_rulings() -> dict[str, Ruling[object]]:
    return {ruling.key: ruling for game in SCHEMAS.values() for ruling in game.rulings}


def amended(house: HouseRules, name: str, value: object) -> HouseRules:
    """Change one house rule. A table's keys can be named too: `….card_values.A`."""
    path = [key(part) for part in name.split(".")]
    ruling = all_rulings().get(".".join(path[:2]))
    if ruling is None or (path[2:] and not isinstance(ruling.default, dict)):
        known = [other for other in all_rulings() if other.startswith(f"{path[0]}.")] or list(
            all_rulings()
        )
        raise FieldError(
            path[-1],
            f"{quote(name)} is not a house rule.{suggest('.'.join(path), known)} "
            f"The keys are {listing(known, 'and')}.",
        )
    try:
        read = ruling.read({".".join(path[2:]): value} if path[2:] else value)
    except InputError as error:
        raise FieldError(path[1], about(ruling.key, error)) from None
    if isinstance(read, dict) and isinstance(before := house.of(ruling), dict):
        read = before | read
    return HouseRules({**house.changed, ruling.key: read})


def shown_value(value: object) -> str:
    """Return a rule's value as TOML would have it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name} = {inner}" for name, inner in value.items()) + "}"
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


class Settings(Record):
    system: str | None = None
    house: HouseRules = HouseRules()


def read_settings(data: bytes, source: str) -> Settings:
    document = Document(source, decode(data, source))
    try:
        return _interpret(document.parse())
    except FieldError as error:
        raise document.fault(document.find_key({key(error.key)}), str(error)) from None


def _interpret(table: dict[str, Any]) -> Settings:
    system, rules, seen = None, HouseRules(), set()
    for name, value in _flattened(table):
        spelling = tuple(map(key, name.split(".")))
        if spelling in seen:
            raise FieldError(spelling[-1], f"{quote(name)} is set twice. Keep one.")
        seen.add(spelling)
        if spelling == ("system",):
            try:
                system = read_system(value)
            except InputError as error:
                raise FieldError(name, about("system", error)) from None
        elif spelling[-1] == "system":
            raise FieldError("system", "system must come first, above every [table].")
        else:
            rules = amended(rules, name, value)
    return Settings(system, rules)


def _flattened(table: dict[str, Any]) -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        if key(name) in SCHEMAS and isinstance(value, dict):
            yield from ((f"{name}.{rule}", setting) for rule, setting in value.items())
        elif key(name) == "system" or "." in name:
            yield name, value
        else:
            known = ["system", *SCHEMAS, *all_rulings()]
            raise FieldError(
                name,
                f"{quote(name)} is not a setting.{suggest(key(name), known)} "
                f"There is system, and a table for each of {listing(SCHEMAS, 'and')}.",
            )
