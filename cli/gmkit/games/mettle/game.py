"""METTLE Core, put together."""

from collections.abc import Sequence

from gmkit.games.common.block import Keys, Kind
from gmkit.games.common.contest import ContestRules
from gmkit.games.common.flags import Flag
from gmkit.games.common.game import Game
from gmkit.games.mettle import contests, display, importers, random_npcs, reference, rules, tables
from gmkit.games.mettle.schema import EDGE, SCORE, Character, Stats
from gmkit.words import key

_ATTACK = ContestRules(
    contests.read_attack,
    contests.plan_attack,
    contests.resolve_attack,
    contests.attack_odds,
    display.attack_preview,
    display.attack_result,
    requirement=display.requirement,
    latest_choice=contests.AttackOutcome.latest_choice,
)
_CHECK = ContestRules(
    contests.read_check,
    contests.plan_check,
    contests.resolve_check,
    contests.check_odds,
    display.check_preview,
    display.check_result,
    attempt=display.attempt,
    latest_choice=contests.CheckOutcome.latest_choice,
)


class Mettle(Game[Stats, contests.AttackOptions, contests.CheckOptions]):
    attack, check = _ATTACK, _CHECK
    importer = importers.IMPORTER
    npc_tables = random_npcs.TABLES
    health = staticmethod(rules.health)
    sheet = staticmethod(display.sheet)
    topics = staticmethod(reference.topics)
    afflict = staticmethod(rules.afflict)
    rest = staticmethod(rules.rest)
    weapon_warning = staticmethod(display.weapon_warning)

    def is_mook(self, block: Character) -> bool:
        return block.stats.extra is not None

    def own_tests(self, block: Character) -> Sequence[str]:
        return ["rally"]

    def needs_who(self, test: str) -> bool:
        return False

    def announced(self, attacker: Kind, target: Kind) -> Sequence[Flag[object]]:
        return [SCORE, EDGE]

    def published_weapon(self, name: str) -> Keys:
        return tables.WEAPONS.get(key(name), {})
