"""METTLE Core, put together. What only some commands need is imported when they ask."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from gmkit.games.common.block import Kind, Role
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Flag
from gmkit.games.common.game import Game
from gmkit.games.common.written import Keys
from gmkit.games.mettle import rules, tables
from gmkit.games.mettle import sheet as wording
from gmkit.games.mettle.schema import ACTIONS, EDGE, RALLY, SCORE, Character, Stats, Weapon

if TYPE_CHECKING:
    from gmkit.games.common.contest import ContestRules
    from gmkit.games.common.importers import Importer
    from gmkit.games.common.random_npcs import NpcTables
    from gmkit.games.common.reference import Topic
    from gmkit.games.mettle.options import AttackOptions, CheckOptions


class Mettle(Game[Stats, "AttackOptions", "CheckOptions"]):
    health = staticmethod(rules.health)
    sheet = staticmethod(wording.sheet)
    more_numbers = staticmethod(wording.more_numbers)
    weapon_warning = staticmethod(wording.weapon_warning)
    afflict = staticmethod(rules.afflict)
    rest = staticmethod(rules.rest)

    def attack(self) -> "ContestRules[Stats, AttackOptions, Any, Any]":
        from gmkit.games.mettle import display

        return display.ATTACK

    def check(self) -> "ContestRules[Stats, CheckOptions, Any, Any]":
        from gmkit.games.mettle import display

        return display.CHECK

    def topics(self, house: HouseRules) -> Sequence["Topic"]:
        from gmkit.games.mettle import reference

        return reference.topics(house)

    def importer(self) -> "Importer[Stats]":
        from gmkit.games.mettle import importers

        return importers.IMPORTER

    def npc_tables(self) -> "NpcTables":
        from gmkit.games.mettle import random_npcs

        return random_npcs.TABLES

    def unplayed(self, block: Character, foes: Sequence[Character]) -> Sequence[str]:
        is_higher = (block.stats.concept or 0) > rules.attributes(block)["nature"]
        return ["CONCEPT"] if is_higher and not block.stats.use_concept else []

    def is_ranged(self, weapon: Weapon) -> bool:
        return weapon.as_used().ranged

    def is_mook(self, block: Character) -> bool:
        return block.stats.extra is not None

    def has_own_number(self, test: str, has_target: bool) -> bool:
        return test == RALLY or (has_target and test in ACTIONS)

    def needs_who(self, test: str) -> bool:
        return False

    def announced(self, attacker: Kind, target: Kind) -> Sequence[Flag[object]]:
        return [SCORE, EDGE]

    def announcer(self, flag: str, actor: Character) -> Role:
        return Role.ACTOR if actor.is_player else Role.OTHER

    def published_weapon(self, name: str) -> Keys:
        return tables.published_weapon(name)
