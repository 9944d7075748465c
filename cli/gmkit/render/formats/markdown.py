"""Markdown for the GM's notes."""

import re
from collections.abc import Iterator, Sequence

from gmkit.render.formats.text import chart_grid, line_text
from gmkit.report import Chart, Grid, Line, Report, Row
from gmkit.words import join_filled

_CHART_ROWS = 40
# Punctuation that is markup anywhere, and what is markup only in `:skull:` or at a line's start.
_MARKUP = r"[\\`*_\[\]<>|#~&$]|:(?=[\w+-]+:)|^[-+=]|(?<=\d)[.)](?= )"
# Brackets are part of an address only in pairs, and it does not end in punctuation.
_ADDRESS = (
    r"(?i)\b((?:(?:https?|ftp|file|obsidian)://|www\.)"
    r"(?:[^\s<>()\\]|\([^\s<>()\\]*\))+(?<![.,;:!?'\"*\]]))"
)


def render(reports: Sequence[Report]) -> str:
    paragraphs: list[str] = []
    for report in reports:
        paragraphs += _paragraphs(report)
    return "\n\n".join(paragraphs) + "\n"


def marked_as_sheet(text: str) -> str:
    """Put comments round a sheet, so that the reader of notes passes over it."""
    return f"<!-- gmkit sheet -->\n\n{text}\n<!-- end of gmkit sheet -->\n"


def _text(line: Line) -> str:
    """Escape a line so that users' text stays text, while an address stays a link."""
    escaped = []
    for index, piece in enumerate(re.split(_ADDRESS, line_text(line, symbols=True))):
        is_address = index % 2 == 1
        escaped.append(_link(piece) if is_address else re.sub(_MARKUP, r"\\\g<0>", piece))
    return "".join(escaped)


def _link(address: str) -> str:
    address = address.replace("|", "%7C").replace("`", "%60")
    if "://" not in address:
        address = f"http://{address}"
    return f"<{address}>"


def _paragraphs(report: Report) -> Iterator[str]:
    level = "## " if report.heads_the_rest else "### "
    yield level + join_filled(": ", _text(report.verdict), _text(report.title))
    if report.rows:
        yield _list(report.rows)
    if isinstance(report.figure, Chart):
        yield _table(chart_grid(report.figure, _CHART_ROWS))
    elif isinstance(report.figure, Grid):
        yield _table(report.figure)
    for note in report.notes:
        yield _text(note)


def _list(rows: Sequence[Row]) -> str:
    items = []
    for row in rows:
        label = f"**{_text(row.label)}**" if row.label else ""
        value = join_filled(", ", str(row.number), _text(row.working))
        if not row.continues:
            items.append("- " + join_filled(": ", label, value))
        elif value:
            items[-1] += f"  \n  {value}"
    return "\n".join(items)


def _table(grid: Grid) -> str:
    alignment = "--:" if grid.numeric else "---"
    columns = []
    for lines in zip(*grid.header_rows(), *grid.rows, strict=True):
        header, *cells = map(_text, lines)
        if header or any(cells):
            columns.append([header, alignment, *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))
