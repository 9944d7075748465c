"""Plain text for pipes, and the bare wording that every other human format starts from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmkit.report import Bar, Chart, Grid, Line, Meter, Part, Report, Row, Span, Style
from gmkit.words import clean, width

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
JOKERS = {"RJ": "Red Joker", "BJ": "Black Joker"}
SYMBOLS = "♠♥♦♣■·░╭─±"
_MOST_PADDED = 40
"""One long cell must not pad every other row to its length."""


def card_text(card: str, symbols: bool) -> str:
    if card in JOKERS or not symbols:
        return JOKERS.get(card, card)
    return card[:-1] + SUIT_SIGNS.get(card[-1], card[-1])


def part_text(part: Part, symbols: bool) -> str:
    if isinstance(part, str):
        return clean(part)
    if isinstance(part, Span):
        return card_text(part.text, symbols) if part.style == Style.CARD else clean(part.text)
    return f"{part.hp}/{part.max_hp}" if isinstance(part, Bar) else ""


def line_text(line: Line, symbols: bool = False) -> str:
    if isinstance(line, str):
        return clean(line).strip()
    return "".join(part_text(part, symbols) for part in line).strip()


def headline(report: Report, symbols: bool = False) -> str:
    return f"{clean(report.verdict)}  {line_text(report.title, symbols)}".strip()


def row_text(row: Row) -> str:
    number, working = str(row.number), line_text(row.working)
    said = f"{number} ({working})" if number and working else number or working
    return f"{clean(row.label)}: {said}" if row.label else said


def steps(report: Report) -> list[str]:
    return [headline(report), *map(row_text, report.rows), *map(clean, report.notes)]


def percent(share: float) -> str:
    """Write a share as a percentage that never rounds a chance to a certainty."""
    shown = f"{share:.1%}"
    if shown in ("0.0%", "100.0%") and 0 < share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return shown.replace(".0%", "%") if share in (0, 1) else shown


def share(ways: int, total: int) -> float:
    """Divide to a float that is 0 or 1 only when the chance is."""
    return ways / total if ways in (0, total) else min(max(ways / total, 1e-12), 1 - 1e-12)


class _Bucket(NamedTuple):
    label: str
    ways: int


def chart_grid(chart: Chart, most: int | None = None, bars: bool = True) -> Grid:
    """Make a row for each total, or for each range of totals if they are more than `most`."""
    total = left = sum(chart.weights.values())
    buckets = list(_buckets(chart, most))
    tallest = max(bucket.ways for bucket in buckets)
    # A long tail has thousands of rows that all read the same.
    rare = total // 4000
    rows: list[list[Line]] = []
    for label, ways in buckets:
        row: list[Line] = [label]
        for part in (left,) if chart.at_least else (ways, left):
            row.append("<0.1%" if 0 < part < rare else percent(share(part, total)))
        if bars:
            row.append([Meter(left / total if chart.at_least else ways / tallest)])
        rows.append(row)
        left -= ways
    headers = ["To meet it"] if chart.at_least else ["Chance", "At least"]
    return Grid([chart.label, *headers, *([""] if bars else [])], rows, numeric=True)


def _buckets(chart: Chart, most: int | None) -> Iterator[_Bucket]:
    totals = sorted(chart.weights)
    if chart.at_least and most and totals[-1] - totals[0] < most:
        totals = list(range(totals[0], totals[-1] + 1))
    if most is None or len(totals) <= most:
        yield from (_Bucket(str(total), chart.weights.get(total, 0)) for total in totals)
        return
    # Each long tail is one row, so that the rest of the rows show the shape.
    whole = sum(chart.weights.values())
    low, high = (_past_tail(chart, run, whole) for run in (totals, totals[::-1]))
    width = -(-(high - low + 1) // (most - 2))
    groups: dict[int, list[int]] = {}
    for total in totals:
        place = -1 if total < low else most if total > high else (total - low) // width
        groups.setdefault(place, []).append(total)
    for group in groups.values():
        label = f"{group[0]} to {group[-1]}" if group[1:] else str(group[0])
        yield _Bucket(label, sum(chart.weights[total] for total in group))


def _past_tail(chart: Chart, totals: list[int], whole: int) -> int:
    ways = 0
    for total in totals:
        ways += chart.weights[total]
        if ways * 2000 >= whole:
            break
    return total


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
    if isinstance(grid, Grid):
        numbers = set(range(len(grid.headers))) if grid.numeric else set()
        headers = filter(None, [grid.headers, grid.subheaders] if grid.headed else [])
        yield from _aligned([*headers, *grid.rows], numbers, symbols)
    yield from (f"  {clean(note)}" for note in report.notes)


def _aligned(rows: Sequence[Sequence[Line]], right: set[int], symbols: bool) -> Iterator[str]:
    """Line up the rows. `right` has the indexes of the columns that are aligned to the right."""
    columns = []
    for index, lines in enumerate(zip(*rows, strict=True)):
        cells = [line_text(line, symbols) for line in lines]
        if not any(cells):
            continue
        # The last column needs no padding, so its suit signs need not load the tables of widths.
        if index in right or index < len(rows[0]) - 1:
            cells = _padded(cells, to_the_right=index in right)
        columns.append(cells)
    for row in zip(*columns, strict=True):
        if line := "  ".join(row).rstrip():
            yield f"  {line}"


def _padded(cells: Sequence[str], *, to_the_right: bool) -> list[str]:
    widths = [width(cell) for cell in cells]
    column_width = min(max(widths), _MOST_PADDED)
    padded = []
    for cell, cell_width in zip(cells, widths, strict=True):
        padding = " " * (column_width - cell_width)
        padded.append(padding + cell if to_the_right else cell + padding)
    return padded
