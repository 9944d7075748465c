"""List entries that have fields: weapons, abilities, augments and timed conditions."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from gmkit.errors import InputError, about
from gmkit.games.common.fields import Field, Reader, Stats
from gmkit.words import as_text, is_dash, key, listing, near_miss, quote, slug, suggest, unwrapped


def split_entry(text: str, fields: Iterable[Field]) -> Stats:
    """`baton,hit=1,soft` as a table. A comma starts a field only before a known field's name."""
    parts = {field.key: field for field in fields}
    first, *pieces = text.split(",")
    values: dict[str, list[str] | None] = {"name": [first]}
    last = values["name"]
    for piece in pieces:
        typed, equals, value = piece.partition("=")
        name = key(typed)
        bare = (
            name in parts
            and not parts[name].late
            and (not parts[name].metavar or last is values["name"])
        )
        if name in parts and (equals or bare):
            if name in values:
                raise InputError(f"{quote(text)} gives {name} twice. Keep one.")
            last = values[name] = [value] if equals else None
            continue
        candidates = (
            other for other, part in parts.items() if not part.late and (equals or not part.metavar)
        )
        meant = near_miss(name, candidates)
        if meant or last is None:
            hint = f" Did you mean {meant}?" if meant else f" They are {listing(parts, 'and')}."
            raise InputError(f"{quote(typed.strip())} in {quote(text)} is not a field.{hint}")
        last.append(piece)
    return {name: ",".join(value).strip() if value else True for name, value in values.items()}


def read_entry(entry: object, parts: Sequence[Field]) -> Stats:
    if not isinstance(entry, dict):
        raise InputError(f"must hold names or tables, not {quote(entry)}")
    readers = {"name": as_text} | {part.key: part.read for part in parts}
    read = {}
    for typed, value in entry.items():
        name = key(typed)
        if name not in readers:
            raise InputError(
                f"{quote(typed)} is not a field here.{suggest(name, list(readers))} "
                f"The fields are {listing(readers, 'and')}."
            )
        if name in read:
            raise InputError(f"{name} is given twice in one entry. Keep one.")
        try:
            read[name] = forgivingly(readers[name], value)
        except InputError as error:
            if is_dash(value):
                continue
            raise InputError(about(name, error)) from None
    if not read.get("name", "").strip():
        raise InputError('Each entry needs a name, such as {name = "baton"}.')
    return {name: read[name] for name in readers if name in read}


def forgivingly(read: Reader, value: object) -> Any:
    """Reads a value as it is, or failing that without the markup of the note it came from."""
    try:
        return read(value)
    except InputError:
        if isinstance(value, str) and unwrapped(value) != value:
            with suppress(InputError):
                return read(unwrapped(value))
        raise


def matching(word: str, entries: Iterable[Stats]) -> list[Stats]:
    """The entry of that name, or else those that begin so."""
    named = [(slug(entry["name"]), entry) for entry in entries]
    exact = [entry for name, entry in named if name == slug(word)]
    return exact[:1] or [entry for name, entry in named if name.startswith(slug(word))]
