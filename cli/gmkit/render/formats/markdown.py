"""Markdown for the GM's notes."""

import re
from collections.abc import Iterable, Iterator, Sequence

from gmkit.render.formats.text import chart_grid, line_text
from gmkit.report import Chart, Grid, Line, Report

_CHART_ROWS = 40
# Punctuation that is markup anywhere, and what is markup only in `:skull:` or at a line's start.
_MARKUP = r"[\\`*_\[\]<>|#~&$]|:(?=[\w+-]+:)|^[-+=]|(?<=\d)[.)](?= )"
# Brackets are part of an address only in pairs, and it does not end in punctuation.
_ADDRESS = (
    r"(?i)\b((?:(?:https?|ftp|file|obsidian)://|www\.)"
    r"(?:[^\s<>()\\]|\([^\s<>()\\]*\))+(?<![.,;:!?'\"*\]]))"
)


def render(reports: Sequence[Report]) -> str:
    return "\n\n".join(paragraph for report in reports for paragraph in _paragraphs(report)) + "\n"


def _text(line: Line) -> str:
    """Escape a line so that users' text stays text, while an address stays a link."""
    pieces = re.split(_ADDRESS, line_text(line, symbols=True))
    return "".join(
        _link(piece) if at % 2 else re.sub(_MARKUP, r"\\\g<0>", piece)
        for at, piece in enumerate(pieces)
    )


def _link(address: str) -> str:
    address = address.replace("|", "%7C").replace("`", "%60")
    return f"<{address if '://' in address else 'http://' + address}>"


def _paragraphs(report: Report) -> Iterator[str]:
    level = "## " if report.heads_the_rest else "### "
    yield level + ": ".join(filter(None, (_text(report.verdict), _text(report.title))))
    items = []
    for row in report.rows:
        label = f"**{_text(row.label)}**" if row.label else ""
        said = ", ".join(filter(None, (str(row.number), _text(row.working))))
        if not row.continues:
            items.append("- " + ": ".join(filter(None, (label, said))))
        elif said:
            items[-1] += f"  \n  {said}"
    if items:
        yield "\n".join(items)
    figure = report.figure
    if isinstance(figure, Chart | Grid):
        yield "\n".join(
            _table(chart_grid(figure, _CHART_ROWS) if isinstance(figure, Chart) else figure)
        )
    yield from map(_text, report.notes)


def _table(grid: Grid) -> Iterator[str]:
    rows = [
        [_text(cell) for cell in row] for row in (grid.headers, grid.subheaders, *grid.rows) if row
    ]
    used = [at for at in range(len(grid.headers)) if any(row[at] for row in rows)]

    def ruled(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    yield ruled(rows[0][at] for at in used)
    yield ruled("--:" if grid.numeric else "---" for _ in used)
    yield from (ruled(row[at] for at in used) for row in rows[1:])
