"""One page of HTML that loads nothing, and prints in black on white."""

from collections.abc import Iterator, Sequence
from html import escape

from gmkit.render.formats.text import chart_grid, headline, part_text
from gmkit.report import Boxes, Chart, Grid, Line, Part, Report, Row, Span, Style, parts
from gmkit.words import clean

_CHART_ROWS = 40
_STYLE = """
@page { margin: 12mm }
body { font: 10pt/1.35 system-ui, sans-serif; color: #000; background: #fff;
  max-width: 190mm; margin: 0 auto }
section { margin: 0 0 3mm; break-inside: avoid }
section.table { break-inside: auto }
h2 { font-size: 11pt; margin: 0 0 1mm; border-bottom: 1.5pt solid #000; break-after: avoid }
h2 small { font-weight: normal; margin-left: 2mm }
h2, th, td, p { overflow-wrap: anywhere }
table { border-collapse: collapse; width: 100% }
tr { break-inside: avoid }
th, td { text-align: left; vertical-align: top; padding: 0.4mm 3mm 0.4mm 0 }
tbody th { width: 32mm; font-weight: normal; color: #444 }
.grid td { border-top: 0.5pt solid #aaa; overflow-wrap: break-word }
.grid td:first-child { overflow-wrap: anywhere }
.grid th { overflow-wrap: normal }
p { margin: 0.5mm 0 }
.dim { color: #444 }
.five { display: inline-block; white-space: nowrap; margin-right: 1.6mm }
.five i { display: inline-block; width: 3.2mm; height: 3.2mm; border: 0.6pt solid #000;
  margin-right: 0.5mm; vertical-align: middle; font: normal 9pt/3.2mm sans-serif;
  text-align: center }
"""


def render(reports: Sequence[Report]) -> str:
    title = escape(headline(reports[0])) if reports else "gmkit"
    head = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>{title}</title>",
        f"<style>{_STYLE}</style>",
    ]
    body = (line for report in reports for line in _section(report))
    return "\n".join([*head, *body, "</html>"]) + "\n"


def _section(report: Report) -> Iterator[str]:
    figure = (
        chart_grid(report.figure, _CHART_ROWS)
        if isinstance(report.figure, Chart)
        else report.figure
    )
    yield '<section class="table">' if isinstance(figure, Grid) else "<section>"
    yield f"<h2>{_text(report.verdict)} <small>{_text(report.title)}</small></h2>"
    if report.rows:
        yield from ("<table><tbody>", *map(_row, report.rows), "</tbody></table>")
    if isinstance(figure, Grid):
        yield from _grid(figure)
    yield from (f"<p>{_text(note)}</p>" for note in report.notes)
    yield "</section>"


def _row(row: Row) -> str:
    number = f"<b>{_text(str(row.number))}</b> " if row.number != "" else ""
    return f"<tr><th>{_text(row.label)}</th><td>{number}{_text(row.working)}</td></tr>"


def _grid(grid: Grid) -> Iterator[str]:
    yield '<table class="grid"><thead>'
    for headers in grid.header_rows():
        yield "<tr>" + "".join(f"<th>{_text(header)}</th>" for header in headers) + "</tr>"
    yield "</thead><tbody>"
    for cells in grid.rows:
        yield "<tr>" + "".join(f"<td>{_text(cell)}</td>" for cell in cells) + "</tr>"
    yield "</tbody></table>"


def _text(line: Line) -> str:
    return escape(clean(line)) if isinstance(line, str) else "".join(map(_part, parts(line)))


def _part(part: Part) -> str:
    if isinstance(part, Boxes):
        boxes = ["<i>×</i>" if place < part.ticked else "<i></i>" for place in range(part.count)]
        fives = ("".join(boxes[start : start + 5]) for start in range(0, part.count, 5))
        return "".join(f'<span class="five">{five}</span>' for five in fives)
    text = escape(part_text(part, symbols=True))
    if not isinstance(part, Span):
        return text
    return f'<span class="dim">{text}</span>' if part.style is Style.DIM else f"<b>{text}</b>"
