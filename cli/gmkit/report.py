"""What a rule hands to the output: a verdict, its working and its facts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum, auto
from types import MappingProxyType

from gmkit.record import Record


class Style(StrEnum):
    """How a piece of text is shown. The first five are the tones of a verdict."""

    GREAT = auto()
    GOOD = auto()
    MIXED = auto()
    BAD = auto()
    NEUTRAL = auto()
    STRONG = auto()
    DIM = auto()
    CARD = auto()


class Span(Record):
    text: str
    style: Style


class Bar(Record):
    """A bar shows health."""

    hp: int
    max_hp: int
    small: bool = False


class Meter(Record):
    """A meter shows a chance, from 0 to 1."""

    share: float


class Boxes(Record):
    """Boxes to tick with a pencil."""

    count: int
    ticked: int = 0


Part = str | Span | Bar | Meter | Boxes
Line = Sequence[Part]
"""A plain string, or parts that are shown with no gap between them."""


class Row(Record):
    label: str
    number: int | str
    working: Line = ""
    continues: bool = False
    """Whether it is a further line of the row above."""


class Grid(Record):
    """A grid is a table. A narrow screen drops columns from the right: put the vital ones first."""

    headers: Sequence[str]
    rows: Sequence[Sequence[Line]]
    numeric: bool = False
    headed: bool = True
    """Whether plain text spends a line on the headers."""
    subheaders: Sequence[str] = ()
    splits: bool = False
    """Too wide a grid is shown a few columns at a time, in place of folding its cells."""
    flows: bool = False
    """What does not fit on a row goes on a line of its own below it."""

    def header_rows(self) -> list[Sequence[str]]:
        return [self.headers, self.subheaders] if self.subheaders else [self.headers]


class Chart(Record):
    label: str
    weights: Mapping[int, int]
    at_least: bool = False
    """Whether the bars show the chance of meeting a total, not of making it exactly."""


class Cards(Record):
    """Playing cards to be drawn, which only a terminal does."""

    faces: Sequence[str]
    """An empty one is face down."""
    kept: str | None = None
    caption: Line = ""


class Deferred:
    """A fact that is slow to work out, and that only a program may ask for."""

    def __init__(self, value: Callable[[], object]) -> None:
        self.value = value


class Caution(str):
    """A note that something asked for had no effect. It is told even where notes are not."""


class Report(Record):
    verdict: str
    title: Line
    rows: Sequence[Row] = ()
    facts: Mapping[str, object] = MappingProxyType({})
    tone: Style = Style.NEUTRAL
    notes: Sequence[str] = ()
    rulings: Sequence[str] = ()
    figure: Grid | Chart | Cards | None = None
    block: "StatBlock | None" = None
    recap: str = ""
    """One line for the log."""
    warnings: Sequence[str] = ()
    """For stderr, in every format."""
    totals: tuple[int, int] | None = None
    """What was made, and what it had to meet."""
    heads_the_rest: bool = False
    """Whether the reports that follow are its sections."""
    aside: str = ""
    """What a terminal puts at the far end of its heading."""
    details: Sequence[Row] = ()
    """What a terminal puts under a rule, below the rows."""


SHOWN = "shown_"
"""Begins the header of a column that gmkit worked out, and that is not read back."""


class StatBlock(Record):
    header: str
    comment: str
    table: Mapping[str, object]
    shown: Mapping[str, str] = MappingProxyType({})
    """Numbers that are worked out, for further columns of a spreadsheet."""


def parts(line: Line) -> Sequence[Part]:
    return (line,) if isinstance(line, str) else line


def joined(lines: Iterable[Line], gap: str = " ") -> list[Part]:
    """Join the lines that are not empty, with a gap between them."""
    result: list[Part] = []
    for line in filter(None, lines):
        if result:
            result.append(gap)
        result += parts(line)
    return result


def cards_line(cards: Iterable[str]) -> list[Part]:
    return joined([Span(card, Style.CARD)] for card in cards)
