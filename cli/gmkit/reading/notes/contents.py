"""All the blocks and stock in a text that is not TOML."""

from collections.abc import Iterable

from gmkit import limits
from gmkit.games.common.layouts import Stock
from gmkit.reading.choosing import Usual
from gmkit.reading.notes.drafts import Draft, checked
from gmkit.reading.notes.markdown import Fence, may_hold_blocks, read_note
from gmkit.reading.notes.sheets import sheet_rows
from gmkit.reading.notes.tables import read_rows
from gmkit.reading.statblocks import Contents, read_toml


def read_notes(text: str, source: str, usual: Usual, already: int) -> Contents:
    found: Iterable[Fence | Draft | Stock] = ()
    is_note = source.lower().endswith((".md", ".markdown")) or "\n```" in text
    if rows := [] if is_note else sheet_rows(text, source):
        found = read_rows(rows, source, in_note=False)
    elif may_hold_blocks(text):
        found = read_note(text, source)
    blocks, stock = [], []
    for each in found:
        if isinstance(each, Stock):
            stock.append(each)
        elif isinstance(each, Draft):
            blocks.append(checked(each, usual))
        else:
            blocks += read_toml(each.text, source, usual, already + len(blocks), line=each.line)
        limits.BLOCKS.check(already + len(blocks) + len(stock), source)
    return Contents(blocks, stock)
