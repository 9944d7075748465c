"""House rules as a GM writes them."""

from gmkit.errors import FieldError, InputError, about
from gmkit.games import GAMES
from gmkit.games.common.house_rules import HouseRules
from gmkit.words import key, listing, quote, suggest

RULINGS = {ruling.key: ruling for game in GAMES.values() for ruling in game.rulings}


def amended(house: HouseRules, name: str, value: object) -> HouseRules:
    """With one rule changed. A table's keys can be named too: `….card_values.A`."""
    path = [key(part) for part in name.split(".")]
    ruling = RULINGS.get(".".join(path[:2]))
    if ruling is None or (path[2:] and not isinstance(ruling.default, dict)):
        known = [k for k in RULINGS if k.startswith(f"{path[0]}.")] or list(RULINGS)
        raise FieldError(
            path[-1],
            f"{quote(name)} is not a house rule.{suggest('.'.join(path), known)} "
            f"The keys are {listing(known, 'and')}.",
        )
    try:
        read = ruling.read({".".join(path[2:]): value} if path[2:] else value)
    except InputError as error:
        raise FieldError(path[1], about(ruling.key, error)) from None
    if isinstance(read, dict):
        read = house.of(ruling) | read
    return HouseRules({**house.changed, ruling.key: read})


def shown_value(value: object) -> str:
    """A rule's value as TOML would have it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name} = {each}" for name, each in value.items()) + "}"
    return f'"{value}"' if isinstance(value, str) else str(value).lower()
