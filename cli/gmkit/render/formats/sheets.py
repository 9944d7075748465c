"""CSV: characters as a sheet that reads back the same, and other results as a flat table."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence

from gmkit.render.formats.records import to_json
from gmkit.report import SHOWN, Deferred, Report, StatBlock
from gmkit.toml_writer import dump_value
from gmkit.words import clean

_STARTS_A_FORMULA = ("=", "+", "-", "@")


def render(reports: Sequence[Report]) -> str:
    rows = [_cells(report) for report in reports]
    names: dict[str, None] = {}
    for row in rows:
        names |= dict.fromkeys(row)
    columns = sorted(names, key=lambda name: name.startswith(SHOWN))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    if rows:
        writer.writerow(map(_text, columns))
    for row in rows:
        writer.writerow(row.get(name, "") for name in columns)
    return text.getvalue()


def _cells(report: Report) -> dict[str, str]:
    if report.block:
        return _character_cells(report.block)
    return dict(_flat("", report.facts))


def _character_cells(block: StatBlock) -> dict[str, str]:
    table = {"kind": block.header, **block.table}
    cells = {name: _exact(value) for name, value in table.items()}
    for name, text in block.shown.items():
        cells[f"{SHOWN}{name}"] = _text(text)
    return cells


def _exact(value: object) -> str:
    """Write a cell plainly where that reads back the same, and otherwise as in TOML."""
    if isinstance(value, list) and all(map(_is_plain_item, value)):
        return ", ".join(value)
    if isinstance(value, str) and value and value.isprintable() and value == value.strip():
        return value if value[0].isalnum() else f"'{value}"
    return dump_value(value)


def _is_plain_item(item: object) -> bool:
    return isinstance(item, str) and item.replace(" ", "").isalnum() and item == item.strip()


def _text(text: str) -> str:
    text = clean(text)
    return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text


def _flat(path: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, Deferred):
        value = value.value()
    if isinstance(value, Mapping):
        for name, item in value.items():
            yield from _flat(f"{path}.{name}" if path else str(name), item)
    elif isinstance(value, str):
        yield path, _text(value)
    elif isinstance(value, list | tuple) and all(isinstance(item, str | int) for item in value):
        yield path, _text(", ".join(map(str, value)))
    elif value is None:
        yield path, ""
    else:
        yield path, to_json(value)
