"""Rows and grids as rich's tables.

rich wraps and aligns the cells. Left to itself, it would squeeze every column of a table
that is too wide, and break words. So this module chooses which columns stay, and what a row has in
the others goes on a line under it.
"""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from gmkit.record import Record, replace
from gmkit.render.formats.painting import Painter
from gmkit.render.formats.text import chart_grid
from gmkit.report import Chart, Grid, Row, Span, Style, parts

_GAP = 2
_INDENT = 4
"""What goes under a row is indented this far."""
_LEAST_TO_WRAP_IN = 14
_NARROWEST_METER = 4
_CHART_METER = 40
_LINES_ROUND_A_TABLE = 7
"""These are its frame and its headers, the command above it and the prompt below."""


class Column(Record):
    headers: Sequence[Text]
    cells: Sequence[Text]
    longest: int
    """The width of its longest header or cell."""
    is_numeric: bool = False
    is_remarks: bool = False
    """The last column has words that need no header, and takes the room that is left."""
    width: int = 0
    gap: int = 0
    """The space before it."""


class Layout(Record):
    columns: Sequence[Column]
    """The columns that stay, with their widths."""
    under: Sequence[Text]
    """What goes under each row. Most are empty."""

    def count_under(self) -> int:
        return sum(1 for line in self.under if line)


def labelled_rows(painter: Painter, sections: Sequence[Sequence[Row]], room: int) -> list[Group]:
    """Draw each section of rows, so that the labels and the numbers of all line up."""
    rows = [row for section in sections for row in section]
    digits = max((len(str(row.number)) for row in rows), default=0)
    labels, values = [], []
    for row in rows:
        number = "" if row.number == "" else f"{row.number:>{digits}}  "
        labels.append(painter.text(row.label))
        values.append(painter.text([Span(number, Style.STRONG), *parts(row.working)]))
    columns = [_column([], labels), replace(_column([], values), is_remarks=True)]
    layout = _fit(columns, room)

    drawn = []
    start = 0
    for section in sections:
        drawn.append(_body(layout, range(start, start + len(section))))
        start += len(section)
    return drawn


def grid_sections(painter: Painter, figure: Grid | Chart, room: int) -> list[RenderableType]:
    """Draw a grid's headers, and then its rows. One that splits has several such pairs."""
    if isinstance(figure, Chart):
        grid = chart_grid(figure, max(min(painter.console.height - 8, 24), 16))
        layouts = [_fit_with_meters(painter, grid, room, _CHART_METER)]
    elif figure.flows:
        layouts = [_fit_flowing(painter, figure, room)]
    elif figure.splits:
        groups = _split(_columns(painter, figure), room)
        layouts = [_fit(columns, room) for columns in groups]
    else:
        layouts = [_fit_with_meters(painter, figure, room, painter.meter_width)]

    sections: list[RenderableType] = []
    for layout in layouts:
        headers = zip(*(column.headers for column in layout.columns), strict=True)
        sections.append(_table(layout.columns, list(headers)))
        sections.append(_body(layout, range(len(layout.under))))
    return sections


def _column(headers: Sequence[Text], cells: Sequence[Text]) -> Column:
    longest = max((cell.cell_len for cell in (*headers, *cells)), default=0)
    return Column(headers, cells, longest)


def _columns(
    painter: Painter, grid: Grid, *, bars: bool = True, meter_width: int = 0
) -> list[Column]:
    columns = []
    for index, header in enumerate(grid.headers):
        headers = [painter.text([Span(header, Style.STRONG)])]
        if grid.subheaders:
            headers.append(painter.text([Span(grid.subheaders[index], Style.DIM)]))
        cells = [painter.text(row[index], bars=bars, meter_width=meter_width) for row in grid.rows]
        is_numeric = _is_numeric(grid, index, cells)
        is_remarks = index == len(grid.headers) - 1 and not is_numeric
        column = _column(headers, cells)
        columns.append(replace(column, is_numeric=is_numeric, is_remarks=is_remarks))
    return columns


def _is_numeric(grid: Grid, index: int, cells: Sequence[Text]) -> bool:
    if grid.flows or (grid.splits and index == 0):
        return False
    return grid.numeric or all(_is_number(cell.plain) for cell in cells)


def _is_number(text: str) -> bool:
    return text in ("", "-") or text.strip(" +-<>%").replace(".", "").isdecimal()


def _fit_with_meters(painter: Painter, grid: Grid, room: int, widest_meter: int) -> Layout:
    """Give the meters the room that the other columns leave. With too little, they are dropped."""
    columns = _columns(painter, grid)
    spare = room - sum(column.longest + _GAP for column in columns if any(column.cells))
    if spare >= _NARROWEST_METER and not all(any(column.cells) for column in columns):
        columns = _columns(painter, grid, meter_width=min(spare, widest_meter))
    return _fit(columns, room)


def _fit_flowing(painter: Painter, grid: Grid, room: int) -> Layout:
    """On a small screen, drop the health bars and then close up, if that fits more in."""
    roomy = _fit(_columns(painter, grid), room, flows=True)
    height = len(grid.rows) + roomy.count_under() + _LINES_ROUND_A_TABLE
    if height <= painter.console.height and not painter.is_narrow:
        return roomy
    columns = _columns(painter, grid, bars=False)
    without_bars = _fit(columns, room, flows=True)
    closed_up = _fit(columns, room, flows=True, gap=1)
    layouts = [roomy, without_bars, closed_up]
    return min(layouts, key=lambda layout: (layout.count_under(), -len(layout.columns)))


def _split(columns: Sequence[Column], room: int) -> list[list[Column]]:
    """Group as many columns at a time as fit. Every group begins with the first column."""
    first, *others = columns
    first_width = _squeezed_width(first, room)
    groups: list[list[Column]] = []
    left = 0
    for column in others:
        if _GAP + column.longest > left:
            groups.append([first])
            left = room - first_width
        groups[-1].append(column)
        left -= _GAP + column.longest
    return groups


def _squeezed_width(column: Column, room: int) -> int:
    """Return a width at which long cells wrap, so that one long name cannot crowd out the rest."""
    if column.is_numeric:
        width = max(cell.cell_len for cell in column.cells)
    else:
        width = min(column.longest, max(room * 3 // 8, 22), room)
    for cell in (*column.headers, *column.cells):
        for word in cell.plain.split():
            # Only a word that no line could hold is broken.
            if width < cell_len(word) <= room - _INDENT:
                width = cell_len(word)
    return width


def _fit(columns: Sequence[Column], room: int, *, flows: bool = False, gap: int = _GAP) -> Layout:
    """Keep the columns that fit, from the left. Those on the right are the least needed."""
    under: list[list[Text]] = [[] for _ in columns[0].cells]
    kept: list[Column] = []
    left = room
    is_full = False
    for column in _sized(columns, room, flows=flows, gap=gap):
        left -= column.gap
        if column.is_remarks:
            column = _place_remarks(column, under, left, flows=flows)
            if any(column.cells):
                kept.append(column)
        elif column.width <= left and not is_full:
            kept.append(column)
            left -= column.width
        else:
            is_full = True
            left += column.gap
            _move_under(column, under)
    return Layout(kept, [Text("  ").join(pieces) for pieces in under])


def _sized(columns: Sequence[Column], room: int, *, flows: bool, gap: int) -> list[Column]:
    """Give a width and a gap to each column that some row fills."""
    filled = [column for column in columns if any(column.cells)]
    needed = -gap
    for column in filled:
        if not (flows and column.is_remarks):
            needed += gap + column.longest

    sized = []
    next_gap = 0
    for column in filled:
        width = _width(column, room, lacking=needed - room, flows=flows)
        sized.append(replace(column, width=width, gap=next_gap))
        # A mark, such as that of whose turn it is, stands close to what it marks.
        is_mark = flows and column is columns[0] and width == 1
        next_gap = 1 if is_mark else gap
    return sized


def _width(column: Column, room: int, *, lacking: int, flows: bool) -> int:
    """Return a column's width, in a table whose longest cells need `lacking` more than its room."""
    if lacking <= 0:
        return column.longest
    width = column.longest - lacking
    if flows:
        # Only the cells that are too long wrap, and they leave the spare room to the remarks.
        width = max((cell.cell_len for cell in column.cells if cell.cell_len <= width), default=0)
    return max(width, _squeezed_width(column, room))


def _move_under(column: Column, under: Sequence[list[Text]]) -> None:
    label = column.headers[0].plain if column.headers else ""
    for cell, pieces in zip(column.cells, under, strict=True):
        if cell:
            pieces.append(Text.assemble((f"{label} ".lstrip(), "dim"), cell))


def _place_remarks(
    column: Column, under: Sequence[list[Text]], room: int, *, flows: bool
) -> Column:
    """Return the column with the remarks that fit beside their rows. The rest go under them."""
    may_wrap = not flows and room >= _LEAST_TO_WRAP_IN
    beside = []
    for cell, pieces in zip(column.cells, under, strict=True):
        needed = _longest_word(cell) if may_wrap else cell.cell_len
        if not cell or (needed <= room and not pieces):
            beside.append(cell)
        else:
            beside.append(Text())
            pieces.append(cell)
    headers = [header if header.cell_len <= room else Text() for header in column.headers]
    column = replace(_column(headers, beside), gap=column.gap)
    return replace(column, width=min(column.longest, room))


def _longest_word(text: Text) -> int:
    return max(map(cell_len, text.plain.split()), default=0)


def _body(layout: Layout, indexes: range) -> Group:
    """Draw rows. No cell of rich's can span columns, so the table stops at a line under a row."""
    drawn: list[RenderableType] = []
    rows = []
    for index in indexes:
        row = [column.cells[index] for column in layout.columns]
        if any(row) or not layout.under[index]:
            rows.append(row)
        if layout.under[index]:
            drawn.append(_table(layout.columns, rows))
            drawn.append(Padding.indent(layout.under[index], _INDENT))
            rows = []
    if rows:
        drawn.append(_table(layout.columns, rows))
    return Group(*drawn)


def _table(columns: Sequence[Column], rows: Sequence[Sequence[Text]]) -> Table:
    table = Table.grid()
    for column in columns:
        table.add_column(
            width=column.gap + column.width,
            justify="right" if column.is_numeric else "left",
            overflow="fold",
        )
    for row in rows:
        cells = zip(row, columns, strict=True)
        table.add_row(*(Padding(cell, (0, 0, 0, column.gap)) for cell, column in cells))
    return table
