"""Plain text for pipes, and the bare wording that every other human format starts from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmkit.report import Bar, Boxes, Chart, Grid, Line, Meter, Part, Report, Row, Style
from gmkit.words import clean, width

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
JOKERS = {"RJ": "Red Joker", "BJ": "Black Joker"}
SYMBOLS = "♠♥♦♣■□·░╭─±"
_MOST_PADDED = 40
"""One long cell must not pad every other row to its length."""


def card_text(card: str, symbols: bool) -> str:
    if card in JOKERS:
        return JOKERS[card]
    if symbols and card[-1] in SUIT_SIGNS:
        return card[:-1] + SUIT_SIGNS[card[-1]]
    return card


def part_text(part: Part, symbols: bool) -> str:
    if isinstance(part, str):
        return clean(part)
    if isinstance(part, Bar):
        return f"{part.hp}/{part.max_hp}"
    if isinstance(part, Meter):
        return ""
    if isinstance(part, Boxes):
        ticked, empty = "■□" if symbols else "xo"
        boxes = (ticked * part.ticked + empty * part.count)[: part.count]
        return " ".join(boxes[start : start + 5] for start in range(0, part.count, 5))
    if part.style is Style.CARD:
        return card_text(part.text, symbols)
    return clean(part.text)


def line_text(line: Line, symbols: bool = False) -> str:
    if isinstance(line, str):
        return clean(line).strip()
    return "".join(part_text(part, symbols) for part in line).strip()


def headline(report: Report, symbols: bool = False) -> str:
    return f"{clean(report.verdict)}  {line_text(report.title, symbols)}".strip()


def row_text(row: Row) -> str:
    number = str(row.number)
    working = line_text(row.working)
    value = f"{number} ({working})" if number and working else number or working
    return f"{clean(row.label)}: {value}" if row.label else value


def steps(report: Report) -> list[str]:
    return [headline(report), *map(row_text, report.rows), *map(clean, report.notes)]


def percent(share: float) -> str:
    """Write a share as a percentage that never rounds a chance to a certainty."""
    if share in (0, 1):
        return f"{share:.0%}"
    shown = f"{share:.1%}"
    if shown == "0.0%":
        return "<0.1%"
    if shown == "100.0%":
        return ">99.9%"
    return shown


def share(ways: int, total: int) -> float:
    """Divide to a float that is 0 or 1 only when the chance is."""
    if ways in (0, total):
        return ways / total
    return min(max(ways / total, 1e-12), 1 - 1e-12)


class _Bucket(NamedTuple):
    """A bucket is one row of a chart: a total, or a range of totals."""

    label: str
    ways: int


def chart_grid(chart: Chart, most_rows: int | None = None, *, meters: bool = True) -> Grid:
    """Make a row for each total, or for each range of totals if they are too many."""
    buckets = _buckets(chart, most_rows)
    total = sum(chart.weights.values())
    tallest = max(bucket.ways for bucket in buckets)
    # A long tail has thousands of rows that all read the same, and dividing them is slow.
    rare = total // 4000

    def chance(ways: int) -> str:
        return "<0.1%" if 0 < ways < rare else percent(share(ways, total))

    rows = []
    at_least = total
    for label, ways in buckets:
        row: list[Line] = [label]
        if not chart.at_least:
            row.append(chance(ways))
        row.append(chance(at_least))
        if meters:
            row.append([Meter(at_least / total if chart.at_least else ways / tallest)])
        rows.append(row)
        at_least -= ways

    headers = [chart.label, "To meet it"] if chart.at_least else [chart.label, "Chance", "At least"]
    if meters:
        headers.append("")
    return Grid(headers, rows, numeric=True)


def _buckets(chart: Chart, most: int | None) -> list[_Bucket]:
    totals = sorted(chart.weights)
    if chart.at_least and most and totals[-1] - totals[0] < most:
        totals = list(range(totals[0], totals[-1] + 1))
    if most is None or len(totals) <= most:
        return [_Bucket(str(total), chart.weights.get(total, 0)) for total in totals]
    buckets = []
    for group in _ranges(chart, totals, most):
        label = f"{group[0]} to {group[-1]}" if len(group) > 1 else str(group[0])
        buckets.append(_Bucket(label, sum(chart.weights[total] for total in group)))
    return buckets


def _ranges(chart: Chart, totals: list[int], most: int) -> list[list[int]]:
    """Group the totals. Each long tail is one group, so that the rest show the shape."""
    low = _first_past_tail(chart, totals)
    high = _first_past_tail(chart, totals[::-1])
    step = (high - low) // (most - 2) + 1
    groups: dict[int, list[int]] = {}
    for total in totals:
        if total < low:
            place = -1
        elif total > high:
            place = most
        else:
            place = (total - low) // step
        groups.setdefault(place, []).append(total)
    return list(groups.values())


def _first_past_tail(chart: Chart, totals: list[int]) -> int:
    """Return the first total by which the chances add up to 1 in 2,000."""
    whole = sum(chart.weights.values())
    ways = 0
    for total in totals:
        ways += chart.weights[total]
        if ways * 2000 >= whole:
            break
    return total


def render(reports: Sequence[Report], symbols: bool) -> str:
    texts = ["\n".join(_lines(report, symbols)) + "\n" for report in reports]
    gap = "\n" if any(report.rows or report.figure for report in reports) else ""
    return gap.join(texts)


def _lines(report: Report, symbols: bool) -> Iterator[str]:
    yield headline(report, symbols)
    rows = [(row.label, str(row.number), row.working) for row in report.rows]
    yield from _aligned(rows, {1}, symbols)
    if isinstance(report.figure, Chart):
        yield from _grid_lines(chart_grid(report.figure, meters=False), symbols)
    elif isinstance(report.figure, Grid):
        yield from _grid_lines(report.figure, symbols)
    for note in report.notes:
        yield f"  {clean(note)}"


def _grid_lines(grid: Grid, symbols: bool) -> Iterator[str]:
    rows = [*grid.header_rows(), *grid.rows] if grid.headed else grid.rows
    right = set(range(len(grid.headers))) if grid.numeric else set()
    return _aligned(rows, right, symbols)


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
