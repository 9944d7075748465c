"""Plain text for pipes: aligned, unwrapped and without colour."""

from collections.abc import Iterator, Sequence
from operator import add

from gmkit.output.text import chart_grid, headline, line_text
from gmkit.report import Chart, Line, Report
from gmkit.words import clean, width


def render(reports: Sequence[Report], symbols: bool) -> str:
    gap = "\n" if any(report.rows or report.figure for report in reports) else ""
    return gap.join("".join(f"{line}\n" for line in _lines(each, symbols)) for each in reports)


def _lines(report: Report, symbols: bool) -> Iterator[str]:
    yield headline(report, symbols)
    rows = [(row.label, str(row.number), row.working) for row in report.rows]
    yield from _aligned(rows, {1}, symbols)
    grid = (
        chart_grid(report.figure, bars=False) if isinstance(report.figure, Chart) else report.figure
    )
    if grid:
        numbers = set(range(len(grid.headers))) if grid.numeric else set()
        yield from _aligned(
            [grid.headers, *grid.rows] if grid.headed else grid.rows, numbers, symbols
        )
    yield from (f"  {clean(note)}" for note in report.notes)


def _aligned(rows: Sequence[Sequence[Line]], right: set[int], symbols: bool) -> Iterator[str]:
    columns = []
    for at, lines in enumerate(zip(*rows, strict=True)):
        cells = [line_text(line, symbols) for line in lines]
        widths = list(map(width, cells))
        # One long cell must not pad every other row to its length.
        if widest := min(max(widths), 40):
            gaps = [" " * (widest - each) for each in widths]
            columns.append(map(add, gaps, cells) if at in right else map(add, cells, gaps))
    for row in zip(*columns, strict=True):
        if line := "  ".join(row).rstrip():
            yield f"  {line}"
