"""The weapon and armor tables, which give numbers to what a block only names."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from gmkit.errors import Warn
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.block import Block, Keys
from gmkit.games.common.importers import Equipment, stock_name, without_remark
from gmkit.readers.blocks import build
from gmkit.readers.keys import sort_keys
from gmkit.words import key, quote, spaced


def stock_by_name(stock: Iterable[Equipment]) -> dict[str, list[Equipment]]:
    """Index the rows by each name that they answer to."""
    index: dict[str, list[Equipment]] = {}
    for each in stock:
        for name in {stock_name(name) for name in (each.entry["name"], *_other_names(each))}:
            index.setdefault(name, []).append(each)
    return index


def _other_names(equipment: Equipment) -> list[str]:
    """Return both halves of `Dagger/Knife`, or the remark in an armor's `Light (Leather)`."""
    name, remark = without_remark(equipment.entry["name"])
    names = [*name.split("/"), remark if equipment.kind == "armor" else ""]
    return [each.strip() for each in names if each.strip()]


class Armory:
    def __init__(
        self,
        own: Iterable[Equipment],
        elsewhere: Callable[[str], Sequence[Equipment]],
        warn: Warn,
    ) -> None:
        """`elsewhere` gives the bestiary's stock of a name. The `own` comes before it."""
        self._own, self._elsewhere, self._warn = stock_by_name(own), elsewhere, warn
        self._entries: dict[tuple[str, str, str], Keys | None] = {}

    def equipped(self, block: Block) -> Block:
        importer, table = game_of(block).importer(), block.table()
        after = importer.equip(table, partial(self._entry, block.system)) if importer else table
        if after == table:
            return block
        return build(sort_keys(after, block.system), block.kind, block.system)

    def armor(self, name: str, games: Iterable[str] = SCHEMAS) -> int | None:
        """Return the number of an armor, in a game whose armor is a number."""
        entries = (self._entry(game, "armor", name) or {} for game in games)
        return next((entry["armor"] for entry in entries if "armor" in entry), None)

    def _entry(self, system: str, kind: str, name: str) -> Keys | None:
        wanted = system, kind, stock_name(name)
        if wanted not in self._entries:
            self._entries[wanted] = self._find(system, kind, without_remark(name)[0])
        return self._entries[wanted]

    def _find(self, system: str, kind: str, name: str) -> Keys | None:
        def fitting(stock: Iterable[Equipment]) -> list[Equipment]:
            return [each for each in stock if (each.system, each.kind) == (system, kind)]

        rows = fitting(self._own.get(stock_name(name), ())) or fitting(self._elsewhere(name))
        if not rows:
            bare = spaced(key(name).removesuffix("_armor"))
            is_shorter = kind == "armor" and key(bare) != key(name)
            return self._find(system, kind, bare) if is_shorter else None
        named = [row for row in rows if stock_name(row.entry["name"]) == stock_name(name)]
        first, *rest = named or rows
        others = [row for row in rest if _disagree(first.entry, row.entry)]
        if others:
            used, unused = (f"{row.source}, line {row.line}" for row in (first, others[0]))
            self._warn(f"Two tables disagree on {quote(name)}: {used} is used, and not {unused}.")
        if named or kind == "armor":
            return first.entry
        own_name = next(e for e in _other_names(first) if stock_name(e) == stock_name(name))
        return first.entry | {"name": own_name}


def _disagree(one: Keys, other: Keys) -> bool:
    return one | {"name": ""} != other | {"name": ""}
