"""Rich tables. Only `Text` goes to rich, so nothing that a user wrote is read as markup."""

import io
import os
from collections.abc import Iterator, Sequence
from typing import IO

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from gmkit.render.formats.text import card_text, chart_grid, part_text
from gmkit.report import Bar, Chart, Grid, Line, Meter, Report, Row, Span, Style, parts
from gmkit.words import clean

_STYLES = {
    Style.GOOD: "bold green",
    Style.GREAT: "bold magenta",
    Style.MIXED: "bold yellow",
    Style.BAD: "bold red",
    Style.NEUTRAL: "bold cyan",
    Style.DIM: Style.DIM,
    Style.STRONG: "bold",
}
_INDENT = _GAP = 2
_NARROW = 66


def render(reports: Sequence[Report], symbols: bool, stream: IO[str], size: tuple[int, int]) -> str:
    screen = Console(file=stream)
    # An old Windows console would print the colour codes as they are.
    coloured = screen.color_system and not screen.legacy_windows and not os.environ.get("NO_COLOR")
    console = Console(
        file=io.StringIO(),
        width=max(size[0], 20),
        height=size[1],
        legacy_windows=False,
        force_terminal=screen.is_terminal,
        color_system="standard" if coloured else None,
        highlight=False,
    )
    painter = _Painter(console, symbols)
    roomy = any(report.rows or report.figure for report in reports)
    with console.capture() as capture:
        for at, report in enumerate(reports):
            if at and roomy:
                console.line()
            for drawing in painter.draw(report):
                console.print(drawing)
    return "".join(line.rstrip(" ") + "\n" for line in capture.get().split("\n")[:-1])


class _Painter:
    def __init__(self, console: Console, symbols: bool) -> None:
        self.width = console.width - _INDENT
        self.chart_rows = max(min(console.height - 8, 24), 16)
        self.full, self.empty = "█░" if symbols else "#-"
        self.symbols = symbols
        self.bar_width = 10 if console.width >= _NARROW else 5

    def draw(self, report: Report) -> Iterator[RenderableType]:
        title = Text(overflow="fold")
        if report.verdict:
            title.append(clean(report.verdict), _STYLES[report.tone]).append("  ")
        yield title.append_text(self.text(report.title))
        body: list[RenderableType] = [self.rows(report.rows)] if report.rows else []
        if isinstance(report.figure, Chart):
            body.append(self.chart(chart_grid(report.figure, self.chart_rows)))
        elif report.figure and report.figure.flows:
            body += self.flowing(report.figure)
        elif report.figure:
            body += self.grids(report.figure)
        body += [Text(clean(note), "italic", overflow="fold") for note in report.notes]
        yield from (Padding(each, (0, 0, 0, _INDENT), expand=False) for each in body)

    def text(self, line: Line, meter: int | None = None) -> Text:
        text = Text(overflow="fold")
        for part in parts(line):
            if isinstance(part, Bar):
                left = part.hp / part.max_hp
                colour = "green" if left > 0.5 else "yellow" if left > 0.25 else "red"
                self.bar(text, left, 4 if part.small else self.bar_width, colour)
                text.append(f" {part.hp}/{part.max_hp}")
            elif isinstance(part, Meter):
                self.bar(text, part.share, 2 * self.bar_width if meter is None else meter, "cyan")
            elif isinstance(part, Span) and part.style == Style.CARD:
                red = part.text == "RJ" or part.text.endswith(("H", "D"))
                text.append(card_text(part.text, self.symbols), "bold red" if red else "bold")
            else:
                style = _STYLES[part.style] if isinstance(part, Span) else None
                text.append(part_text(part, self.symbols), style)
        return text

    def bar(self, text: Text, share: float, width: int, colour: str) -> Text:
        """Draw a bar, which is empty or full only when the number is."""
        if 0 < share < 1:
            cells = min(max(round(share * width), 1), width - 1)
        else:
            cells = width if share >= 1 else 0
        return text.append(self.full * cells, colour).append(
            self.empty * (width - cells), Style.DIM
        )

    def table(self, cells: Sequence[Sequence[Text]], right: Sequence[int] = ()) -> Table:
        widths = [max(cell.cell_len for cell in column) for column in zip(*cells, strict=True)]
        used = [at for at, width in enumerate(widths) if width]
        room = max(self.width - _GAP * (len(used) - 1), len(used))
        if sum(widths) > room:
            widths = _shrunk(
                widths, [_longest_word(column) for column in zip(*cells, strict=True)], room
            )
        table = Table.grid(padding=(0, _GAP))
        for at in used:
            justify = at in right
            table.add_column(
                justify="right" if justify else "left", width=widths[at], overflow="fold"
            )
        for row in cells:
            table.add_row(*(row[at] for at in used))
        return table

    def rows(self, rows: Sequence[Row]) -> Table:
        cells = [
            (
                self.text(row.label),
                self.text([Span(str(row.number), Style.STRONG)]),
                self.text(row.working),
            )
            for row in rows
        ]
        return self.table(cells, right=[1])

    def cells(self, grid: Grid, meter: int | None = None) -> list[list[Text]]:
        headers = [self.text([Span(header, Style.DIM)]) for header in grid.headers]
        rows = [[self.text(cell, meter) for cell in row] for row in grid.rows]
        return [headers, *rows] if grid.headed else rows

    def chart(self, grid: Grid) -> Table:
        columns = list(zip(*self.cells(grid, 0), strict=True))
        numbers = sum(max(cell.cell_len for cell in column) + _GAP for column in columns[:-1])
        cells = self.cells(grid, max(min(self.width - numbers, 40), 4))
        return self.table(cells, right=range(len(columns) - 1))

    def flowing(self, grid: Grid) -> Iterator[Text]:
        """Draw the columns that fit, and below each row whatever else it has."""
        cells = self.cells(grid)
        body = cells[1:] if grid.headed else cells
        used = [at for at in range(len(grid.headers) - 1) if any(row[at].cell_len for row in body)]
        widths = {at: max(row[at].cell_len for row in cells) for at in used}
        if sum(width + _GAP for width in widths.values()) > self.width:
            # One long name must not push every row's numbers off the line.
            widths = {at: min(width, self.width // 3) for at, width in widths.items()}
        # A mark stands close to what it marks.
        gaps = {
            at: 1 if widths[at] == 1 and not grid.headers[at] and not at else _GAP for at in used
        }
        fitting, reach = [], 0
        for at in used:
            reach += widths[at] + gaps[at]
            if reach - _GAP <= self.width:
                fitting.append(at)
        for row in cells:
            line, rest = Text(overflow="fold"), []
            for at in fitting:
                line.append_text(row[at]).append(
                    " " * (max(widths[at] - row[at].cell_len, 0) + gaps[at])
                )
            if row is not cells[0] or not grid.headed:
                rest = [
                    Text.assemble((f"{grid.headers[at].lower()} ", Style.DIM), row[at])
                    for at in used
                    if at not in fitting and row[at]
                ]
            below = Text("  ", overflow="fold").join([*rest, row[-1]] if row[-1] else rest)
            if not rest and line.cell_len + below.cell_len <= self.width:
                line.append_text(below)
                below = Text()
            line.rstrip()
            yield line
            if below:
                yield Text("    ", overflow="fold").append_text(below)

    def grids(self, grid: Grid) -> Iterator[Table]:
        cells = self.cells(grid)
        if not grid.splits:
            yield self.table(cells)
            return
        widths = [max(cell.cell_len for cell in column) for column in zip(*cells, strict=True)]
        first, start = min(widths[0], self.width // 3), 1
        while start < len(widths):
            stop = start + 1
            while (
                stop < len(widths)
                and first + sum(w + _GAP for w in widths[start : stop + 1]) <= self.width
            ):
                stop += 1
            part = [[row[0], *row[start:stop]] for row in cells]
            yield self.table(part, right=range(1, stop - start + 1))
            start = stop


def _longest_word(column: Sequence[Text]) -> int:
    return max((cell_len(word) for cell in column for word in cell.plain.split()), default=0)


def _shrunk(widths: Sequence[int], words: Sequence[int], room: int) -> list[int]:
    """Take from the widest columns, and break a word only if they cannot fit otherwise."""
    floors = words if sum(words) <= room else [0] * len(words)
    tries = (
        [max(min(width, cap), floor) for width, floor in zip(widths, floors, strict=True)]
        for cap in range(room, 0, -1)
    )
    return next(shrunk for shrunk in tries if sum(shrunk) <= room)
