"""Voidmarked, put together. What only some commands need is imported when they ask."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from gmkit.games.common.block import Kind
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Flag
from gmkit.games.common.game import Game
from gmkit.games.voidmarked import rules
from gmkit.games.voidmarked import sheet as wording
from gmkit.games.voidmarked.schema import TARGET_TOTAL, TOTAL, Character, Stats, Weapon
from gmkit.words import is_number

if TYPE_CHECKING:
    from gmkit.games.common.contest import ContestRules
    from gmkit.games.common.importers import Importer
    from gmkit.games.common.random_npcs import NpcTables
    from gmkit.games.common.reference import Topic
    from gmkit.games.voidmarked.options import AttackOptions, CheckOptions


class Voidmarked(Game[Stats, "AttackOptions", "CheckOptions"]):
    health = staticmethod(rules.health)
    sheet = staticmethod(wording.sheet)
    more_numbers = staticmethod(wording.more_numbers)

    def attack(self) -> "ContestRules[Stats, AttackOptions, Any, Any]":
        from gmkit.games.voidmarked import display

        return display.ATTACK

    def check(self) -> "ContestRules[Stats, CheckOptions, Any, Any]":
        from gmkit.games.voidmarked import display

        return display.CHECK

    def topics(self, house: HouseRules) -> Sequence["Topic"]:
        from gmkit.games.voidmarked import reference

        return reference.topics(house)

    def importer(self) -> "Importer[Stats]":
        from gmkit.games.voidmarked import importers

        return importers.IMPORTER

    def npc_tables(self) -> "NpcTables":
        from gmkit.games.voidmarked import random_npcs

        return random_npcs.TABLES

    def is_ranged(self, weapon: Weapon) -> bool:
        return weapon.ranged

    def is_mook(self, block: Character) -> bool:
        return block.stats.minor

    def hand_size(self, block: Character) -> int:
        return block.stats.hand_size or 0

    def hides_hand(self, block: Character) -> bool:
        return block.stats.secret_hand

    def own_tests(self, block: Character) -> Sequence[str]:
        return [name for name, value in block.custom.items() if is_number(value)]

    def has_own_number(self, test: str, has_target: bool) -> bool:
        return "(" in test

    def throws(self, block: Character) -> bool:
        return not block.stats.minor

    def announced(self, attacker: Kind, target: Kind) -> Sequence[Flag[object]]:
        return [TARGET_TOTAL if (attacker, target) == (Kind.NPC, Kind.PC) else TOTAL]
