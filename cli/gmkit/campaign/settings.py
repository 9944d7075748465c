"""`gmkit.toml`: the campaign's usual game and its house rules."""

import tomllib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from gmkit.campaign.decoding import decode
from gmkit.errors import FieldError, InputError
from gmkit.games import SYSTEMS
from gmkit.games.choosing import read_system
from gmkit.games.flags import about
from gmkit.games.house_rules import RULINGS, HouseRules, shown_value
from gmkit.words import key, listing, quote, suggest

_SHORT = 4_000


class Settings(NamedTuple):
    system: str | None
    rules: HouseRules


def read_settings(data: bytes, source: str, warn: Callable[[str], None]) -> Settings:
    text = decode(data, source, warn)
    try:
        # Every command reads this file, so a short, correct one skips the forgiving reader.
        if len(text) < _SHORT:
            return _interpret(tomllib.loads(text))
    except (ValueError, RecursionError, FieldError):
        pass
    from gmkit.campaign.toml_reading import open_document

    document = open_document(text, source)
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
            rules = rules.amended(name, value)
    return Settings(system, rules)


def _flattened(table: dict[str, Any]) -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        if key(name) in SYSTEMS and isinstance(value, dict):
            yield from ((f"{name}.{rule}", each) for rule, each in value.items())
        elif key(name) == "system" or "." in name:
            yield name, value
        else:
            known = ["system", *SYSTEMS, *RULINGS]
            raise FieldError(
                name,
                f"{quote(name)} is not a setting.{suggest(key(name), known)} "
                f"There is system, and a table for each of {listing(SYSTEMS, 'and')}.",
            )


def starter(system: str | None) -> str:
    """The file that `gmkit init` writes."""
    from textwrap import wrap

    lines = [
        f"# The game to assume when nothing else says: {listing(SYSTEMS)}.",
        f'system = "{system}"' if system else f'# system = "{next(iter(SYSTEMS))}"',
        "",
        "# House rules. Each is shown with gmkit's own ruling: remove the # to change it.",
    ]
    for game in SYSTEMS.values():
        lines += ["", f"[{game.name}]"]
        for ruling in game.rulings:
            lines += [f"# {line}" for line in wrap(f"{ruling.help} Values: {ruling.values}.", 76)]
            lines += [f"# {ruling.key.partition('.')[2]} = {shown_value(ruling.default)}", ""]
        lines.pop()
    return "\n".join(lines) + "\n"
