"""Ghostburn, put together. What only some commands need is imported when they ask."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from gmkit.games.common.block import Kind
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import TOTAL, Flag
from gmkit.games.common.game import Game
from gmkit.games.ghostburn import rules, tables
from gmkit.games.ghostburn import sheet as wording
from gmkit.games.ghostburn.schema import DYING, Character, Stats, is_dl, tier_of
from gmkit.games.ghostburn.tricks import trick_named
from gmkit.games.ghostburn.weapons import Weapon, as_used
from gmkit.words import key

if TYPE_CHECKING:
    from gmkit.games.common.contest import ContestRules
    from gmkit.games.common.importers import Importer
    from gmkit.games.common.random_npcs import NpcTables
    from gmkit.games.common.reference import Topic
    from gmkit.games.ghostburn.options import AttackOptions, CheckOptions


class Ghostburn(Game[Stats, "AttackOptions", "CheckOptions"]):
    health = staticmethod(rules.health)
    afflict = staticmethod(rules.afflict)
    reconcile = staticmethod(rules.reconcile)
    sheet = staticmethod(wording.sheet)
    more_numbers = staticmethod(wording.more_numbers)
    weapon_warning = staticmethod(wording.weapon_warning)

    def attack(self) -> "ContestRules[Stats, AttackOptions, Any, Any]":
        from gmkit.games.ghostburn import display

        return display.ATTACK

    def check(self) -> "ContestRules[Stats, CheckOptions, Any, Any]":
        from gmkit.games.ghostburn import display

        return display.CHECK

    def topics(self, house: HouseRules) -> Sequence["Topic"]:
        from gmkit.games.ghostburn import reference

        return reference.topics(house)

    def importer(self) -> "Importer[Stats]":
        from gmkit.games.ghostburn import importers

        return importers.IMPORTER

    def npc_tables(self) -> "NpcTables":
        from gmkit.games.ghostburn import random_npcs

        return random_npcs.TABLES

    def attitude(self, block: Character) -> str:
        return block.stats.attitude

    def unplayed(self, block: Character, foes: Sequence[Character]) -> Sequence[str]:
        meets_no_group = any(not rules.choose_weapon(foe.stats).group for foe in foes)
        armors = rules.armors(block.stats)
        return [name for name, groups in armors.items() if meets_no_group or not groups]

    def is_ranged(self, weapon: Weapon) -> bool:
        return as_used(weapon).is_ranged

    def is_mook(self, block: Character) -> bool:
        threat = block.stats.total_threat
        return threat is not None and tier_of(threat) == "typical"

    def own_tests(self, block: Character) -> Sequence[str]:
        return block.stats.tricks

    def has_own_number(self, test: str, has_target: bool) -> bool:
        against = trick_named(key(test)).against
        is_fixed = is_dl(test) or key(test) == DYING
        return is_fixed or against in tables.LADDER or (has_target and against in tables.TRAITS)

    def announced(self, attacker: Kind, target: Kind) -> Sequence[Flag[object]]:
        return [TOTAL]
