"""Gives a character the numbers of the weapons and armor that a GM's tables list."""

from collections.abc import Callable, Iterable

from gmkit.games import GAMES
from gmkit.games.common.block import Block
from gmkit.games.common.fields import Stats
from gmkit.games.common.layouts import Layouts, Stock, stock_name, without_remark
from gmkit.reading.blocks import build
from gmkit.reading.keys import sort_keys


class Armory:
    def __init__(self, own: Iterable[Stock], elsewhere: Callable[[str], Iterable[Stock]]) -> None:
        """`elsewhere` gives at least the bestiary's stock of a name. The `own` comes before it."""
        self._elsewhere, self._asked = elsewhere, set[str]()
        self._entries: dict[tuple[str, str, str], Stats] = {}
        self._take(own)

    def equipped(self, block: Block) -> Block:
        game = GAMES[block.system]
        if not game.has_part("layouts"):
            return block
        layouts: Layouts = game.part("layouts").LAYOUTS
        after = layouts.equip(block, lambda kind, name: self._entry(block.system, kind, name))
        if after == block:
            return block
        return build(sort_keys(after.table(), block.system), block.kind, block.system)

    def _entry(self, system: str, kind: str, name: str) -> Stats | None:
        wanted = system, kind, stock_name(name)
        if wanted not in self._entries and name not in self._asked:
            self._asked.add(name)
            self._take(self._elsewhere(without_remark(name)[0]))
        return self._entries.get(wanted)

    def _take(self, stock: Iterable[Stock]) -> None:
        for system, kind, entry in stock:
            self._entries.setdefault((system, kind, stock_name(entry["name"])), entry)
