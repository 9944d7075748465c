"""Reports as records for programs: JSON lines, and --get."""

import re
from collections.abc import Mapping, Sequence
from math import isfinite

from gmkit.errors import InputError
from gmkit.render.formats.text import steps
from gmkit.report import Deferred, Report
from gmkit.toml_writer import escape_unsafe
from gmkit.words import key, listing, quote, suggest

_MISSING = object()


def record(report: Report) -> dict[str, object]:
    return {**report.facts, "steps": steps(report), "rulings": list(report.rulings)}


def to_json(value: object) -> str:
    import json

    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, default=_portable)
        return escape_unsafe(text)
    except ValueError:
        return to_json(_portable(value))


def _portable(value: object) -> object:
    """Turn what JSON lacks into text: TOML's dates, `nan` and `inf`."""
    if isinstance(value, Deferred):
        return value.value()
    if isinstance(value, Mapping):
        return {name: _portable(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_portable(item) for item in value]
    if isinstance(value, str | int | None) or (isinstance(value, float) and isfinite(value)):
        return value
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def pick_columns(reports: Sequence[Report], paths: str) -> list[list[object]]:
    """Return each field that --get names. A comma parts them, unless it is in a key of the GM's."""
    if "," not in paths or any(_follow(report.facts, paths) is not _MISSING for report in reports):
        return [pick(reports, paths)]
    return [pick(reports, path) for path in re.split(r"\s*,\s*", paths)]


def pick(reports: Sequence[Report], path: str, flag: str = "--get") -> list[object]:
    """Return one field of each report; null for those that lack it, unless all do."""
    # The steps take time to write, so a whole record is made only when it is asked for.
    if key(path.partition(".")[0]) in ("steps", "rulings"):
        values = [_follow(record(report), path) for report in reports]
    else:
        values = [_follow(report.facts, path) for report in reports]
    if values and all(value is _MISSING for value in values):
        return pick(reports, _field_called(reports, path, flag), flag)
    return [None if value is _MISSING else _portable(value) for value in values]


def _field_called(reports: Sequence[Report], word: str, flag: str) -> str:
    """Return the one field that a short word, or the last part of a field's name, stands for."""
    from gmkit.language.numbers import fields_called

    fields = next(filter(None, (fields_called(word, report.facts) for report in reports)), [])
    if fields[1:]:
        raise InputError(f"{flag}: {quote(word)} could be {listing(fields)}. Name one.")
    if not fields:
        raise InputError(f"{flag}: no field {quote(word)}.{_hint(record(reports[0]), word)}")
    return fields[0]


def _hint(facts: Mapping[str, object], path: str) -> str:
    """Name the field that was meant by a wrong path, or else those that there are."""
    parent, dot, name = path.rpartition(".")
    holder = _follow(facts, parent) if dot else facts
    prefix = parent + dot
    if not isinstance(holder, Mapping):
        holder, prefix = facts, ""
    fields = [f"{prefix}{field}" for field in holder]
    if not fields:
        return ""
    return suggest(prefix + name, fields) or f" There is {listing(fields, 'and')}."


def _follow(value: object, path: str) -> object:
    if isinstance(value, Deferred):
        value = value.value()
    if isinstance(value, Mapping) and path in value:
        return value[path]
    name, dot, rest = path.partition(".")
    child = _child(value, name)
    return _follow(child, rest) if dot else child


def _child(value: object, name: str) -> object:
    """Return a table's field by any spelling of its name, or a list's item by its index."""
    if isinstance(value, Mapping):
        if name in value:
            return value[name]
        if name[:1].isalpha():
            return value.get(key(name), _MISSING)
    is_index = name.isdecimal() and len(name) < 9
    if isinstance(value, list | tuple) and is_index and int(name) < len(value):
        return value[int(name)]
    return _MISSING
