"""Rows and grids as lines that fit a terminal. Nothing is cut off: it folds, or moves below."""

from collections.abc import Container, Iterator, Sequence

from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from gmkit.render.formats.painting import Painter
from gmkit.render.formats.text import chart_grid
from gmkit.report import Chart, Grid, Row, Span, Style, parts

Lines = list[Text | None]
"""Lines to go in a frame. None is a rule across it."""
Cells = Sequence[Sequence[Text]]

_GAP = 2
_ROWS_ROUND_A_TABLE = 5
"""Its frame, the command above it and the prompt below."""


def row_blocks(painter: Painter, sections: Sequence[Sequence[Row]], room: int) -> list[Lines]:
    """Lay out sections of labelled rows, so that the labels of all line up."""
    digits = max((len(str(row.number)) for rows in sections for row in rows), default=0)

    def cells(row: Row) -> list[Text]:
        number = Span(f"{row.number:>{digits}}  " if row.number != "" else "", Style.STRONG)
        return [painter.text(row.label), painter.text([number, *parts(row.working)])]

    every = [[cells(row) for row in rows] for rows in sections]
    widths = _widths([row for rows in every for row in rows], room)
    return [[*_lines(painter, rows, widths)] for rows in every]


def grid_blocks(painter: Painter, figure: Grid | Chart, room: int) -> Iterator[Lines]:
    meter = None
    if isinstance(figure, Chart):
        grid = chart_grid(figure, max(min(painter.console.height - 8, 24), 16))
        headers, body = _cells(painter, grid, 0)
        numbers = sum(width + _GAP for width in _natural([*headers, *body])[:-1])
        meter = max(min(room - numbers, 40), 4)
    else:
        grid = figure
    headers, body = _cells(painter, grid, meter)
    if grid.flows:
        lines = _flowing(painter, headers[0], body, room, _GAP)
        if len(lines) > painter.console.height - _ROWS_ROUND_A_TABLE:
            # Close up the columns and drop the bars, if that saves lines.
            closer = _flowing(painter, headers[0], _cells(painter, grid, 0)[1], room, 1)
            lines = min(lines, closer, key=len)
        yield lines
        return
    for columns in _column_groups([*headers, *body], room) if grid.splits else [None]:
        head, rows = (
            [[row[at] for at in columns or range(len(row))] for row in part]
            for part in (headers, body)
        )
        # A column that no row fills needs no heading either.
        head = [
            [c if any(row[at] for row in rows) else Text() for at, c in enumerate(r)] for r in head
        ]
        widths = _widths([*head, *rows], room)
        right = range(grid.splits, len(widths)) if grid.numeric else _numeric_columns(rows)
        yield [*_lines(painter, head, widths, right), None, *_lines(painter, rows, widths, right)]


def _cells(painter: Painter, grid: Grid, meter: int | None) -> tuple[Cells, Cells]:
    styled = ((grid.headers, Style.STRONG), (grid.subheaders, Style.DIM))
    headers = [[painter.text([Span(h, style)]) for h in row] for row, style in styled if row]
    return headers, [[painter.text(cell, meter) for cell in row] for row in grid.rows]


def _numeric_columns(rows: Cells) -> list[int]:
    def is_number(cell: Text) -> bool:
        return cell.plain.strip(" +-<>%").replace(".", "").isdecimal() or cell.plain in ("", "-")

    return [at for at, column in enumerate(zip(*rows, strict=True)) if all(map(is_number, column))]


def _natural(cells: Cells) -> list[int]:
    return [max(cell.cell_len for cell in column) for column in zip(*cells, strict=True)]


def _widths(cells: Cells, room: int) -> list[int]:
    """Take from the widest columns, and break a word only if they cannot fit otherwise."""
    widths = _natural(cells)
    used = sum(map(bool, widths))
    room = max(room - _GAP * (used - 1), used)
    if sum(widths) <= room:
        return widths
    words = [
        max((cell_len(word) for cell in column for word in cell.plain.split()), default=0)
        for column in zip(*cells, strict=True)
    ]
    floors = words if sum(words) <= room else [0] * len(words)
    tries = (
        [max(min(width, cap), floor) for width, floor in zip(widths, floors, strict=True)]
        for cap in range(room, 0, -1)
    )
    return next(shrunk for shrunk in tries if sum(shrunk) <= room)


def _lines(
    painter: Painter, cells: Cells, widths: Sequence[int], right: Container[int] = ()
) -> Iterator[Text]:
    used = [at for at, width in enumerate(widths) if width]
    table = Table.grid(padding=(0, _GAP))
    for at in used:
        justify = at in right
        table.add_column(justify="right" if justify else "left", width=widths[at], overflow="fold")
    for row in cells:
        table.add_row(*(row[at] for at in used))
    for segments in painter.console.render_lines(table, pad=False) if cells and used else ():
        line = Text.assemble(*((each.text, each.style or "") for each in segments))
        line.rstrip()
        yield line


def _column_groups(cells: Cells, room: int) -> Iterator[list[int]]:
    """Yield as many columns at a time as fit, each time after the first column."""
    widths = _natural(cells)
    first, group = min(widths[0], room // 3), list[int]()
    for at in range(1, len(widths)):
        if group and first + sum(widths[each] + _GAP for each in (*group, at)) > room:
            yield [0, *group]
            group = []
        group.append(at)
    yield [0, *group]


def _flowing(painter: Painter, headers: Sequence[Text], body: Cells, room: int, gap: int) -> Lines:
    """Draw the columns that fit, and below each row whatever else it has."""
    used = [at for at in range(len(headers) - 1) if any(row[at] for row in body)]
    widths = {at: max(row[at].cell_len for row in (headers, *body)) for at in used}
    if sum(width + gap for width in widths.values()) > room:
        # One long name must not push every row's numbers off the line.
        widths = {at: min(width, room // 2, 28) for at, width in widths.items()}
    # A mark stands close to what it marks.
    gaps = {at: 1 if widths[at] == 1 and not headers[at] and not at else gap for at in used}
    fitting, reach = [], 0
    for at in used:
        reach += widths[at] + gaps[at]
        if reach - gap <= room:
            fitting.append(at)

    def start(row: Sequence[Text]) -> Text:
        line = Text()
        for at in fitting:
            line.append_text(row[at]).append(
                " " * (max(widths[at] - row[at].cell_len, 0) + gaps[at])
            )
        return line

    lines: Lines = []
    heading = start(headers)
    for row in body:
        rest = [
            Text.assemble((f"{headers[at].plain.lower()} ", "dim"), row[at])
            for at in used
            if at not in fitting and row[at]
        ]
        line, below = start(row), Text("  ").join(filter(None, [*rest, row[-1]]))
        if below and not rest and line.cell_len + below.cell_len <= room:
            line, below = line + below, Text()
            if start(headers).cell_len + headers[-1].cell_len <= room:
                heading = start(headers) + headers[-1]
        line.rstrip()
        lines += painter.wrapped(line, room)
        lines += [Text("    ") + each for each in painter.wrapped(below, room - 4) if below]
    heading.rstrip()
    return [*painter.wrapped(heading, room), None, *lines]
