"""The weapon and armor tables, which give numbers to what a block only names."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from gmkit.errors import Warn
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.block import Block
from gmkit.games.common.importers import Equipment, stock_name, without_remark
from gmkit.games.common.written import Keys
from gmkit.language.keys import sort_keys
from gmkit.readers.blocks import build
from gmkit.words import key, quote, spaced


def stock_by_name(stock: Iterable[Equipment]) -> dict[str, list[Equipment]]:
    """Index the rows by each name that they answer to."""
    index: dict[str, list[Equipment]] = {}
    for equipment in stock:
        names = [equipment.entry["name"], *_other_names(equipment)]
        for name in set(map(stock_name, names)):
            index.setdefault(name, []).append(equipment)
    return index


def _other_names(equipment: Equipment) -> list[str]:
    """Return both halves of `Dagger/Knife`, or the remark in an armor's `Light (Leather)`."""
    name, remark = without_remark(equipment.entry["name"])
    names = name.split("/")
    if equipment.kind == "armor":
        names.append(remark)
    return [name.strip() for name in names if name.strip()]


class Armory:
    def __init__(
        self,
        own: Iterable[Equipment],
        elsewhere: Callable[[str], Sequence[Equipment]],
        warn: Warn,
    ) -> None:
        """`elsewhere` gives the bestiary's stock of a name. The `own` comes before it."""
        self._own = stock_by_name(own)
        self._elsewhere = elsewhere
        self._warn = warn
        self._entries: dict[tuple[str, str, str], Keys | None] = {}

    def equipped(self, block: Block) -> Block:
        importer = game_of(block).importer()
        if importer is None:
            return block
        before = block.table()
        after = importer.equip(before, partial(self._entry, block.system))
        if after == before:
            return block
        return build(sort_keys(after, block.system), block.kind, block.system)

    def armor(self, name: str, games: Iterable[str] = SCHEMAS) -> int | None:
        """Return the number of an armor, in a game whose armor is a number."""
        for game in games:
            entry = self._entry(game, "armor", name)
            if entry and "armor" in entry:
                return int(entry["armor"])
        return None

    def lists_weapon(self, name: str) -> bool:
        return any(self._entry(game, "weapon", name) for game in SCHEMAS)

    def _entry(self, system: str, kind: str, name: str) -> Keys | None:
        wanted = system, kind, stock_name(name)
        if wanted not in self._entries:
            self._entries[wanted] = self._find(system, kind, without_remark(name)[0])
        return self._entries[wanted]

    def _find(self, system: str, kind: str, name: str) -> Keys | None:
        rows = _of_kind(self._own.get(stock_name(name), ()), system, kind)
        if not rows:
            rows = _of_kind(self._elsewhere(name), system, kind)
        if rows:
            return self._best_entry(rows, name)
        if kind == "armor" and key(name).endswith("_armor"):
            return self._find(system, kind, spaced(key(name).removesuffix("_armor")))
        return None

    def _best_entry(self, rows: Sequence[Equipment], name: str) -> Keys:
        """Take the first row whose whole name it is, or else the first that answers to it."""
        exact = [row for row in rows if stock_name(row.entry["name"]) == stock_name(name)]
        chosen, *rest = exact or rows
        for row in rest:
            if _disagree(chosen.entry, row.entry):
                self._warn(
                    f"Two tables disagree on {quote(name)}: {chosen.source}, line {chosen.line} "
                    f"is used, and not {row.source}, line {row.line}."
                )
                break
        if exact or chosen.kind == "armor":
            return chosen.entry
        half = next(half for half in _other_names(chosen) if stock_name(half) == stock_name(name))
        return chosen.entry | {"name": half}


def _of_kind(stock: Iterable[Equipment], system: str, kind: str) -> list[Equipment]:
    return [row for row in stock if row.system == system and row.kind == kind]


def _disagree(one: Keys, other: Keys) -> bool:
    return one | {"name": ""} != other | {"name": ""}
