"""Text, bars and playing cards as rich's `Text`, so that nothing is ever read as markup."""

from rich.console import Console
from rich.text import Text

from gmkit.dice.cards import BLACK_JOKER, RED_JOKER, rank_of
from gmkit.render.formats.text import SUIT_SIGNS, card_text, part_text
from gmkit.report import Bar, Cards, Line, Meter, Span, Style, parts

_COLOURS = {
    Style.GREAT: ("magenta", "color(134)"),
    Style.GOOD: ("green", "color(28)"),
    Style.MIXED: ("yellow", "color(130)"),
    Style.BAD: ("red", "color(196)"),
    Style.NEUTRAL: ("cyan", "color(31)"),
}
"""Of 16 colours, and of 256. Those are mid-tones, which read on black and on white alike."""
_NARROW = 66
_CARD_WIDTH = 6


class Painter:
    def __init__(self, console: Console, symbols: bool) -> None:
        self.console, self.symbols = console, symbols
        self.colours = {
            tone: both[console.color_system == "256"] for tone, both in _COLOURS.items()
        }
        self.styles = {tone: f"bold {colour}" for tone, colour in self.colours.items()}
        self.styles |= {Style.DIM: "dim", Style.STRONG: "bold"}
        self.box = tuple("╭╮├┤╰╯─│" if symbols else "++++++-|")
        # Squares, since bars of whole blocks on neighbouring rows would merge.
        self._full, self._empty = "■·" if symbols else "#."
        self._bar_width = 10 if console.width >= _NARROW else 5

    def spelt(self, text: str) -> str:
        """Spell out gmkit's own signs for a terminal that lacks them."""
        return text if self.symbols else text.replace(" · ", ", ").replace("±", "+/-")

    def wrapped(self, text: Text, width: int) -> list[Text]:
        if text.cell_len <= width:
            return [text]
        lines = list(text.wrap(self.console, max(width, 2), overflow="fold"))
        for line in lines:
            line.rstrip()
        return lines

    def text(self, line: Line, meter: int | None = None) -> Text:
        """Paint a line. `meter` is the width of its bars, and with 0 there are none."""
        text = Text(overflow="fold")
        for part in parts(line):
            if isinstance(part, Bar):
                left = part.hp / part.max_hp
                tone = Style.GOOD if left > 0.5 else Style.MIXED if left > 0.25 else Style.BAD
                if meter == 0:
                    text.append(f"{part.hp}/{part.max_hp}", self.colours[tone])
                    continue
                text.append_text(self._bar(left, 4 if part.small else self._bar_width, tone))
                text.append(f" {part.hp}/{part.max_hp}")
            elif isinstance(part, Meter):
                width = 2 * self._bar_width if meter is None else meter
                text.append_text(self._bar(part.share, width, Style.NEUTRAL))
            elif isinstance(part, Span) and part.style is Style.CARD:
                text.append(card_text(part.text, self.symbols), self._ink(part.text))
            else:
                style = self.styles[part.style] if isinstance(part, Span) else None
                text.append(self.spelt(part_text(part, self.symbols)), style)
        return text

    def _bar(self, share: float, width: int, tone: Style) -> Text:
        """Draw a bar, which is empty or full only when the number is."""
        if 0 < share < 1:
            cells = min(max(round(share * width), 1), width - 1)
        else:
            cells = width if share >= 1 else 0
        full, empty = self._full * cells, self._empty * (width - cells)
        return Text.assemble((full, self.colours[tone]), (empty, "dim"))

    def _ink(self, card: str) -> str:
        is_red = card == RED_JOKER or card.endswith(("H", "D"))
        return self.styles[Style.BAD if is_red else Style.STRONG]

    def cards(self, cards: Cards, width: int) -> list[Text]:
        """Draw cards side by side, in as many rows as it takes."""
        kept = cards.faces.index(cards.kept) if cards.kept and cards.faces[1:] else None
        drawn = [self._card(face, kept not in (None, at)) for at, face in enumerate(cards.faces)]
        if kept is not None:
            for at, card in enumerate(drawn):
                card.append(Text(("kept" if at == kept else "").center(_CARD_WIDTH)))
        across = max((width + 1) // (_CARD_WIDTH + 1), 1)
        return [
            Text(" ").join(line)
            for start in range(0, len(drawn), across)
            for line in zip(*drawn[start : start + across], strict=True)
        ]

    def _card(self, face: str, is_spare: bool) -> list[Text]:
        top_left, top_right, _, _, bottom_left, bottom_right, across, down = self.box
        suit = face[len(rank_of(face)) :]
        if not face:
            upper = lower = ("░" if self.symbols else "#") * 4
        elif face in (RED_JOKER, BLACK_JOKER):
            upper, lower = "Red " if face == RED_JOKER else "Blk ", " Jkr"
        else:
            sign = SUIT_SIGNS.get(suit, "") if self.symbols else suit
            upper, lower = f" {rank_of(face):<3}", f"{sign:>3} "
        edge = "dim" if is_spare or not face else ""
        ink = self._ink(face).replace("bold", edge or "bold")
        return [
            Text.assemble((top_left + across * 4 + top_right, edge)),
            *(Text.assemble((down, edge), (text, ink), (down, edge)) for text in (upper, lower)),
            Text.assemble((bottom_left + across * 4 + bottom_right, edge)),
        ]
