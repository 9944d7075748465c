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
        return {name: _portable(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_portable(each) for each in value]
    if isinstance(value, str | int | None) or (isinstance(value, float) and isfinite(value)):
        return value
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def pick_columns(reports: Sequence[Report], paths: str) -> list[list[object]]:
    """Return each field that --get names. A comma parts them, unless it is in a key of the GM's."""
    is_one = "," not in paths or any(_follow(r.facts, paths) is not _MISSING for r in reports)
    return [pick(reports, path) for path in ([paths] if is_one else re.split(r"\s*,\s*", paths))]


def pick(reports: Sequence[Report], path: str, flag: str = "--get") -> list[object]:
    """Return one field of each report; null for those that lack it, unless all do."""
    whole = key(path.partition(".")[0]) in ("steps", "rulings")
    values = [_follow(record(each) if whole else each.facts, path) for each in reports]
    if values and all(value is _MISSING for value in values):
        parent, dot, name = path.rpartition(".")
        holder = _follow(record(reports[0]), parent) if dot else record(reports[0])
        if not isinstance(holder, Mapping):
            holder, parent, dot = record(reports[0]), "", ""
        fields = [f"{parent}{dot}{field}" for field in holder]
        there = f" There is {listing(fields, 'and')}." if fields else ""
        raise InputError(
            f"{flag}: no field {quote(path)}.{suggest(parent + dot + name, fields) or there}"
        )
    return [None if value is _MISSING else _portable(value) for value in values]


def _follow(value: object, path: str) -> object:
    if isinstance(value, Deferred):
        value = value.value()
    if isinstance(value, Mapping) and path in value:
        return value[path]
    name, dot, rest = path.partition(".")
    if isinstance(value, Mapping):
        value = value.get(name, value.get(key(name), _MISSING) if name[:1].isalpha() else _MISSING)
    elif (
        isinstance(value, list | tuple)
        and name.isdecimal()
        and len(name) < 9
        and int(name) < len(value)
    ):
        value = value[int(name)]
    else:
        return _MISSING
    return _follow(value, rest) if dot else value
