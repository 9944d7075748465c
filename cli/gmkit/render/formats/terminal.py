"""Reports on a terminal: each in a frame under its heading, with rich tables inside."""

import io
import os
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import IO

from rich.console import Console
from rich.text import Text

from gmkit.render.formats.painting import Painter
from gmkit.render.formats.tables import Lines, grid_blocks, row_blocks
from gmkit.report import Cards, Caution, Grid, Report, Style
from gmkit.words import clean

_USUAL_WIDTH = 80
"""A frame is this wide, unless the screen is narrower or its contents need more."""
_SIDES = 4
"""The columns that a frame takes."""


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
        color_system=("standard" if screen.color_system == "standard" else "256")
        if coloured
        else None,
        highlight=False,
    )
    painter = Painter(console, symbols)
    with console.capture() as capture:
        for report in reports:
            for line in _draw(painter, report):
                line.rstrip()
                console.print(line, no_wrap=True, crop=False, overflow="ignore")
    return capture.get()


def _draw(painter: Painter, report: Report) -> Iterator[Text]:
    width, figure = painter.console.width, report.figure
    heading = Text("  ").join(filter(None, [_verdict(painter, report), painter.text(report.title)]))
    if isinstance(figure, Cards) and not report.aside:
        words = [heading, painter.text(figure.caption), *_notes(painter, report)]
        yield from _beside(painter, painter.cards(figure, width), words)
    elif report.rows or figure:
        yield from _framed(painter, report, heading)
    else:
        yield from painter.wrapped(heading, width)
        for note in _notes(painter, report):
            yield from (Text("  ") + line for line in painter.wrapped(note, width - 2))


def _verdict(painter: Painter, report: Report) -> Text:
    """A verdict that is good or bad news is a badge, and any other is just bold."""
    verdict = clean(report.verdict)
    if report.tone is Style.NEUTRAL or not verdict or not painter.console.color_system:
        return Text.assemble((verdict, "bold"))
    return Text.assemble((f" {verdict} ", f"{painter.styles[report.tone]} reverse"))


def _notes(painter: Painter, report: Report) -> list[Text]:
    return [
        Text.assemble(
            (
                painter.spelt(clean(note)),
                painter.styles[Style.MIXED] if isinstance(note, Caution) else "italic",
            )
        )
        for note in report.notes
    ]


def _beside(painter: Painter, cards: Sequence[Text], words: Sequence[Text]) -> Iterator[Text]:
    """Put words to the right of the cards, or below them where there is no room."""
    reach, width = max(line.cell_len for line in cards) + 2, painter.console.width
    is_roomy = width - reach >= 24
    lines = [
        line
        for each in filter(None, words)
        for line in painter.wrapped(each, width - reach if is_roomy else width)
    ]
    if not is_roomy:
        yield from (*cards, *lines)
        return
    for card, line in zip_longest(cards, [Text(), *lines], fillvalue=Text()):
        yield Text.assemble(card, " " * (reach - card.cell_len), line)


def _framed(painter: Painter, report: Report, heading: Text) -> Iterator[Text]:
    room, figure = painter.console.width - _SIDES, report.figure
    rows, details = row_blocks(painter, [report.rows, report.details], room)
    if isinstance(figure, Cards):
        blocks: list[Lines] = [[*painter.cards(figure, room), *rows]]
    else:
        blocks = [rows, *(grid_blocks(painter, figure, room) if figure else ())]
    blocks = list(filter(None, [*blocks, details])) or [[]]
    needed = max([heading.cell_len + 2, *(line.cell_len for b in blocks for line in b if line)])
    inner = min(max(needed, _USUAL_WIDTH - _SIDES), room)
    notes = [line for note in _notes(painter, report) for line in painter.wrapped(note, inner)]
    blocks[-1] += [None, *notes] if notes and isinstance(figure, Grid) else notes

    colour = painter.styles[report.tone].removeprefix("bold ")
    frame = "dim" if report.tone is Style.NEUTRAL else colour
    top_left, top_right, left, right, bottom_left, bottom_right, across, down = painter.box
    aside = Text(painter.spelt(f" {clean(report.aside)} ") if report.aside else "")
    if heading.cell_len + 2 > inner:
        # Too long for the frame's edge, so only its first words stay there.
        first, *rest = painter.wrapped(heading, inner - 2)
        heading, blocks[0] = first, [*rest, *blocks[0]]
    if heading.cell_len + aside.cell_len + 3 > inner:
        blocks[0] = (
            [*painter.wrapped(Text.assemble((aside.plain.strip(), "dim")), inner), *blocks[0]]
            if aside
            else blocks[0]
        )
        aside = Text()
    fill = across * (inner - heading.cell_len - aside.cell_len - 2)
    yield Text.assemble(
        (top_left + across, frame),
        " ",
        heading,
        " ",
        (fill, frame),
        aside,
        (across + top_right, frame),
    )
    rule = Text.assemble((left + across * (inner + 2) + right, frame))
    for at, block in enumerate(blocks):
        for line in [None, *block] if at else block:
            if line is None:
                yield rule
            else:
                gap = " " * (inner - line.cell_len)
                yield Text.assemble((down, frame), " ", line, gap, " ", (down, frame))
    yield Text.assemble((bottom_left + across * (inner + 2) + bottom_right, frame))
