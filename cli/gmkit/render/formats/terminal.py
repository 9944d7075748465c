"""Reports on a terminal: each in one of rich's panels, with its heading in the top edge."""

import io
import os
from collections.abc import Sequence
from typing import IO, Literal

from rich import box
from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.segment import Segment, SegmentLines
from rich.table import Column, Table
from rich.text import Text

from gmkit.dice.cards import BLACK_JOKER, RED_JOKER, rank_of
from gmkit.render.formats.painting import Painter
from gmkit.render.formats.tables import grid_sections, labelled_rows
from gmkit.render.formats.text import SUIT_SIGNS
from gmkit.report import Cards, Caution, Grid, Report, Style

_USUAL_WIDTH = 80
"""A panel is this wide, unless the screen is narrower or its contents need more."""
_LEAST_WIDTH = 20
_SIDES = 4
"""A panel's edges and padding take this many columns."""
_CORNERS = 6
"""The ends of a panel's top edge take this many columns from its title."""
_CARD_WIDTH = 6
_LEAST_BESIDE_CARDS = 24
_LOWER_SECTION = box.Box(str(box.ROUNDED).replace("╭", "├").replace("╮", "┤"))
"""The top edge of this box is a rule across the panel above it."""


def render(
    reports: Sequence[Report], stream: IO[str], size: tuple[int, int], *, symbols: bool
) -> str:
    columns, lines = size
    screen = Console(file=stream)
    drawn = io.StringIO()
    console = Console(
        file=drawn,
        width=max(columns, _LEAST_WIDTH),
        height=lines,
        legacy_windows=False,
        force_terminal=screen.is_terminal,
        color_system=_colour_system(screen),
    )
    painter = Painter(console, symbols=symbols)
    console.print(Group(*(_draw(painter, report) for report in reports)))
    return "\n".join(line.rstrip(" ") for line in drawn.getvalue().split("\n"))


def _colour_system(screen: Console) -> Literal["standard", "256"] | None:
    # An old Windows console would print the colour codes as they are.
    if not screen.color_system or screen.legacy_windows or os.environ.get("NO_COLOR"):
        return None
    return "standard" if screen.color_system == "standard" else "256"


def _draw(painter: Painter, report: Report) -> RenderableType:
    heading = _heading(painter, report)
    notes = [_note(painter, note) for note in report.notes]
    if isinstance(report.figure, Cards) and not report.aside:
        caption = painter.text(report.figure.caption)
        return _beside_cards(painter, report.figure, [heading, caption, *notes])
    if report.rows or report.figure:
        return _panel(painter, report, heading, notes)
    return Group(heading, *(Padding.indent(note, 2) for note in notes))


def _heading(painter: Painter, report: Report) -> Text:
    """Paint the verdict and the title. A verdict that is good or bad news is a badge."""
    verdict = painter.text(report.verdict)
    if verdict and report.tone is not Style.NEUTRAL and painter.console.color_system:
        verdict.pad(1)
        verdict.stylize(f"{painter.styles[report.tone]} reverse")
    else:
        verdict.stylize("bold")
    return Text("  ").join(part for part in (verdict, painter.text(report.title)) if part)


def _note(painter: Painter, note: str) -> Text:
    text = painter.text(note)
    text.stylize(painter.styles[Style.MIXED] if isinstance(note, Caution) else "italic")
    return text


def _panel(painter: Painter, report: Report, heading: Text, notes: Sequence[Text]) -> SegmentLines:
    console = painter.console
    sections = _sections(painter, report)
    contents = console.measure(Group(*(part for section in sections for part in section)))
    needed = max(_USUAL_WIDTH, contents.maximum + _SIDES, heading.cell_len + _CORNERS)
    width = min(needed, console.width)
    if notes and isinstance(report.figure, Grid):
        sections.append([])
    sections[-1].extend(notes)

    border = "dim" if report.tone is Style.NEUTRAL else painter.colours[report.tone]
    title, overflow = _title(painter, heading, painter.text(report.aside), width - _CORNERS)
    sections[0][:0] = overflow

    # rich has no rule that meets a panel's sides, so each section is a panel of its own, whose
    # top edge takes the place of the bottom edge above it.
    lines: list[list[Segment]] = []
    for section in sections:
        panel = Panel(Group(*section), _box(painter), border_style=border, width=width)
        if lines:
            lines.pop()
            panel.box = _LOWER_SECTION if painter.symbols else box.ASCII
        else:
            panel.title = title
            panel.title_align = "left"
        lines += console.render_lines(panel, pad=False)
    return SegmentLines(lines, new_lines=True)


def _box(painter: Painter) -> box.Box:
    return box.ROUNDED if painter.symbols else box.ASCII


def _sections(painter: Painter, report: Report) -> list[list[RenderableType]]:
    """Draw what is in a panel, but for its notes. Rules will part the sections."""
    room = painter.console.width - _SIDES
    rows, details = labelled_rows(painter, [report.rows, report.details], room)
    sections: list[list[RenderableType]] = []
    if isinstance(report.figure, Cards):
        sections.append([_cards(painter, report.figure), rows])
    else:
        if report.rows:
            sections.append([rows])
        if report.figure:
            sections += [[section] for section in grid_sections(painter, report.figure, room)]
    if report.details:
        sections.append([details])
    return sections


def _title(painter: Painter, heading: Text, aside: Text, room: int) -> tuple[Text, list[Text]]:
    """Return the title for a panel's top edge, and the lines for which it has no room."""
    title, *overflow = heading.wrap(painter.console, room)
    title.rstrip()
    edge = room - title.cell_len - aside.cell_len - 2
    # A title would otherwise take the style of the border.
    title.stylize_before("not dim default")
    if aside and edge > 0 and not overflow:
        title.append(f" {_box(painter).top * edge} ")
        title.append(aside.plain, "not dim default")
    elif aside:
        overflow.append(Text(aside.plain, "dim"))
    return title, overflow


def _beside_cards(painter: Painter, cards: Cards, lines: Sequence[Text]) -> RenderableType:
    """Put lines to the right of the cards, or below them where there is no room."""
    lines = [line for line in lines if line]
    width = len(cards.faces) * (_CARD_WIDTH + 1) + 1
    if painter.console.width - width < _LEAST_BESIDE_CARDS:
        return Group(_cards(painter, cards), *lines)
    table = Table.grid(Column(width=width), Column(overflow="fold"))
    table.add_row(_cards(painter, cards), Group(Text(), *lines))
    return table


def _cards(painter: Painter, cards: Cards) -> Columns:
    """Draw cards side by side. Where one of several is kept, the others are dim."""
    if not cards.kept or len(cards.faces) == 1:
        return Columns([_card(painter, face, is_dim=not face) for face in cards.faces])
    drawn: list[RenderableType] = [_card(painter, face, is_dim=True) for face in cards.faces]
    kept = Group(_card(painter, cards.kept, is_dim=False), Text(" kept"))
    drawn[cards.faces.index(cards.kept)] = kept
    return Columns(drawn)


def _card(painter: Painter, face: str, *, is_dim: bool) -> Panel:
    ink = painter.ink(face)
    if is_dim:
        ink = ink.replace("bold", "dim")
    return Panel(
        Text(_card_face(face, symbols=painter.symbols), ink),
        _box(painter),
        border_style="dim" if is_dim else "none",
        width=_CARD_WIDTH,
        padding=0,
    )


def _card_face(face: str, *, symbols: bool) -> str:
    if not face:
        return "░░░░\n░░░░" if symbols else "####\n####"
    if face == RED_JOKER:
        return "Red \n Jkr"
    if face == BLACK_JOKER:
        return "Blk \n Jkr"
    rank = rank_of(face)
    suit = face.removeprefix(rank)
    if symbols:
        suit = SUIT_SIGNS.get(suit, "")
    return f" {rank:<3}\n{suit:>3} "
