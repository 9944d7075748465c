"""CSV: characters as a sheet that reads back the same, and other results as a flat table."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence

from gmkit.render.formats.records import to_json
from gmkit.report import SHOWN, Deferred, Report
from gmkit.toml_writer import dump_value
from gmkit.words import clean

_STARTS_A_FORMULA = ("=", "+", "-", "@")


def render(reports: Sequence[Report]) -> str:
    rows = [_character(each) if each.block else dict(_flat("", each.facts)) for each in reports]
    names = {name: None for row in rows for name in row}
    columns = sorted(names, key=lambda name: name.startswith(SHOWN))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    if rows:
        writer.writerow(map(_text, columns))
    writer.writerows([row.get(name, "") for name in columns] for row in rows)
    return text.getvalue()


def _character(report: Report) -> dict[str, str]:
    assert report.block
    table = {"kind": report.block.header, **report.block.table}
    shown = {f"{SHOWN}{name}": _text(text) for name, text in report.block.shown.items()}
    return {name: _exact(value) for name, value in table.items()} | shown


def _exact(value: object) -> str:
    """Write a cell plainly where that reads back the same, and otherwise as in TOML."""
    if isinstance(value, list) and all(map(_is_plain_item, value)):
        return ", ".join(value)
    if isinstance(value, str) and value.isprintable() and value == value.strip() != "":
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
        for name, each in value.items():
            yield from _flat(f"{path}.{name}" if path else str(name), each)
    elif isinstance(value, str):
        yield path, _text(value)
    elif isinstance(value, list | tuple) and all(isinstance(each, str | int) for each in value):
        yield path, _text(", ".join(map(str, value)))
    else:
        yield path, "" if value is None else to_json(value)
