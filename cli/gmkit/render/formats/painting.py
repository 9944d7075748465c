"""Lines of a report as rich's `Text`, so that nothing a user wrote is ever read as markup."""

from rich.console import Console
from rich.text import Text

from gmkit.dice.cards import RED_JOKER
from gmkit.render.formats.text import card_text, part_text
from gmkit.report import Bar, Boxes, Line, Meter, Span, Style, parts

_COLOURS_OF_16 = {
    Style.GREAT: "magenta",
    Style.GOOD: "green",
    Style.MIXED: "yellow",
    Style.BAD: "red",
    Style.NEUTRAL: "cyan",
}
# These are mid-tones, which read on black and on white alike.
_COLOURS_OF_256 = {
    Style.GREAT: "color(134)",
    Style.GOOD: "color(28)",
    Style.MIXED: "color(130)",
    Style.BAD: "color(196)",
    Style.NEUTRAL: "color(31)",
}
_NARROW_SCREEN = 66
_SMALL_BAR = 4


class Painter:
    """A painter knows the colours and the signs that one terminal can show."""

    def __init__(self, console: Console, *, symbols: bool) -> None:
        self.console = console
        self.symbols = symbols
        self.colours = _COLOURS_OF_256 if console.color_system == "256" else _COLOURS_OF_16
        self.styles = {tone: f"bold {colour}" for tone, colour in self.colours.items()}
        self.styles |= {Style.DIM: "dim", Style.STRONG: "bold"}
        self.is_narrow = console.width < _NARROW_SCREEN
        self._bar_width = 5 if self.is_narrow else 10
        self.meter_width = 2 * self._bar_width

    def text(self, line: Line, *, bars: bool = True, meter_width: int | None = None) -> Text:
        """Paint a line. Without `bars`, health is a number in the colour of its bar."""
        if meter_width is None:
            meter_width = self.meter_width
        text = Text(overflow="fold")
        for part in parts(line):
            if isinstance(part, Bar):
                text.append_text(self._health(part, bars=bars))
            elif isinstance(part, Meter):
                text.append_text(self._bar(part.share, meter_width, Style.NEUTRAL))
            elif isinstance(part, Boxes):
                text.append(part_text(part, self.symbols))
            elif isinstance(part, str):
                text.append(self._words(part))
            elif part.style is Style.CARD:
                text.append(card_text(part.text, self.symbols), self.ink(part.text))
            else:
                text.append(self._words(part), self.styles[part.style])
        return text

    def ink(self, card: str) -> str:
        is_red = card == RED_JOKER or card.endswith(("H", "D"))
        return self.styles[Style.BAD if is_red else Style.STRONG]

    def _words(self, part: str | Span) -> str:
        """Spell out gmkit's own signs for a terminal that lacks them."""
        words = part_text(part, self.symbols)
        if self.symbols:
            return words
        return words.replace(" · ", ", ").replace("±", "+/-")

    def _health(self, bar: Bar, *, bars: bool) -> Text:
        share = bar.hp / bar.max_hp
        tone = _health_tone(share)
        numbers = f"{bar.hp}/{bar.max_hp}"
        if not bars:
            return Text(numbers, self.colours[tone])
        width = _SMALL_BAR if bar.small else self._bar_width
        return Text.assemble(self._bar(share, width, tone), " ", numbers)

    def _bar(self, share: float, width: int, tone: Style) -> Text:
        # These are squares, since bars of whole blocks on neighbouring rows would merge.
        full, empty = ("■", "·") if self.symbols else ("#", ".")
        filled = _filled_cells(share, width)
        return Text.assemble((full * filled, self.colours[tone]), (empty * (width - filled), "dim"))


def _health_tone(share: float) -> Style:
    if share > 0.5:
        return Style.GOOD
    if share > 0.25:
        return Style.MIXED
    return Style.BAD


def _filled_cells(share: float, width: int) -> int:
    """Count the full cells of a bar, which is empty or full only when the number is."""
    if share <= 0 or width == 0:
        return 0
    if share >= 1:
        return width
    return min(max(round(share * width), 1), width - 1)
