"""Asking for a number by a short word: `tn`, `hp`, `wits`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.block import Block
from gmkit.games.common.fields import HouseRules
from gmkit.report import Row
from gmkit.tokens import Tokens
from gmkit.words import key

HEALTH = "hp"
_IN_ANY_GAME = {
    **dict.fromkeys(("hp", "health", "hit_points", "max_hp", "wounds"), (HEALTH, "maximum")),
    **dict.fromkeys(("damage", "dmg"), ("damage",)),
    "attack": ("attack",),
    "conditions": ("conditions",),
}


@cache
def number_words(game: str) -> Mapping[str, Sequence[str]]:
    """Return the words that ask for a number in a game, each with the labels that it means."""
    schema = SCHEMAS[game]
    words: dict[str, Sequence[str]] = {}
    for field in schema.fields:
        if field.is_number or field.key in ("armor", "attitude"):
            words |= dict.fromkeys((field.key, *field.aliases), (field.key,))
    return words | _IN_ANY_GAME | dict(schema.number_words)


def split_asked(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Set apart the words that ask for a number. In `hp 9`, hp asks for nothing."""
    known = {word for game in SCHEMAS for word in number_words(game)}
    tokens, rest, asked = Tokens(words), list[str](), list[str]()
    while tokens:
        length = tokens.phrase_length(known) if rest else 0
        value = tokens.peek(length)
        has_value = value[:1].isdecimal() or value[:1] in ("+", "-", "=") or key(value) in _rungs()
        is_worn = key(tokens.peek()) == "armor" and (value or rest[1:])
        if length and not (has_value or is_worn):
            asked.append(key(tokens.take(length)))
        else:
            rest.append(tokens.take())
    return rest, asked


def _rungs() -> list[str]:
    return [rung for schema in SCHEMAS.values() for rung in schema.rungs]


def rows_called(word: str, block: Block, house: HouseRules, shown: Iterable[Row]) -> list[Row]:
    """Return the numbers that a word fits, with their working. `shown` are those of its card."""
    labels = number_words(block.system).get(key(word), [key(word)])
    fitting: dict[str, Row] = {}
    for row in (*shown, *game_of(block).more_numbers(block, house)):
        label = HEALTH if row.label == "Health" else key(row.label)
        if any(label == one or label.endswith(f"_{one}") for one in labels):
            fitting.setdefault(label, row)
    exact = [row for label, row in fitting.items() if label in labels]
    return exact or list(fitting.values())


def fields_called(word: str, record: Mapping[str, object]) -> list[str]:
    """Return the paths of a result's fields that a short word, or their last part, could mean."""
    wanted, paths = key(word), list(_paths(record))
    system = record.get("system")
    short_words = number_words(system) if isinstance(system, str) and system in SCHEMAS else {}
    for name in (*short_words.get(wanted, ()), wanted):
        for fits in (str.__eq__, _is_last_part, _is_last_word):
            if fitting := [path for path in paths if fits(path, name)]:
                return fitting
    return []


def _is_last_part(path: str, name: str) -> bool:
    return path.endswith(f".{name}")


def _is_last_word(path: str, name: str) -> bool:
    return path.endswith(f"_{name}")


def _paths(record: Mapping[str, object], parent: str = "") -> Iterator[str]:
    for name, value in record.items():
        # These only repeat other fields, as `exact` does those of `odds`.
        if not parent and name in ("exact", "given", "derived"):
            continue
        yield parent + str(name)
        if isinstance(value, Mapping):
            yield from _paths(value, f"{parent}{name}.")
