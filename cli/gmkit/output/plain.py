"""Plain text for pipes: aligned, unwrapped and without colour."""

from collections.abc import Iterator, Sequence

from gmkit.output.text import chart_grid, headline, line_text
from gmkit.report import Chart, Line, Report
from gmkit.words import clean


def render(reports: Sequence[Report], symbols: bool) -> str:
    gap = "\n" if any(report.rows or report.figure for report in reports) else ""
    return gap.join("".join(f"{line}\n" for line in _lines(each, symbols)) for each in reports)


def _lines(report: Report, symbols: bool) -> Iterator[str]:
    yield headline(report, symbols)
    rows = [(row.label, str(row.number), row.working) for row in report.rows]
    yield from _aligned(rows, {1}, symbols)
    grid = chart_grid(report.figure) if isinstance(report.figure, Chart) else report.figure
    if grid:
        numbers = set(range(len(grid.headers))) if grid.numeric else set()
        yield from _aligned([*[grid.headers] * grid.headed, *grid.rows], numbers, symbols)
    yield from (f"  {clean(note)}" for note in report.notes)


def _aligned(rows: Sequence[Sequence[Line]], right: set[int], symbols: bool) -> Iterator[str]:
    cells = [[line_text(cell, symbols) for cell in row] for row in rows]
    # One long cell must not pad every other row to its length.
    widths = [min(max(map(len, column)), 40) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell.rjust(width) if at in right else cell.ljust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
            if width
        )
        if line := "  ".join(padded).rstrip():
            yield f"  {line}"
