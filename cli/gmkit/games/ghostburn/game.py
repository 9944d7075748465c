"""Ghostburn, put together."""

from collections.abc import Sequence

from gmkit.games.common.block import Kind
from gmkit.games.common.contest import ContestRules
from gmkit.games.common.flags import TOTAL, Flag
from gmkit.games.common.game import Game
from gmkit.games.ghostburn import contests, display, importers, random_npcs, reference, rules
from gmkit.games.ghostburn.schema import Character, Stats, tier_of

_ATTACK = ContestRules(
    contests.read_attack,
    contests.plan_attack,
    contests.resolve_attack,
    contests.attack_odds,
    display.attack_preview,
    display.attack_result,
    requirement=display.requirement,
)
_CHECK = ContestRules(
    contests.read_check,
    contests.plan_check,
    contests.resolve_check,
    contests.check_odds,
    display.check_preview,
    display.check_result,
    attempt=display.attempt,
)


class Ghostburn(Game[Stats, contests.AttackOptions, contests.CheckOptions]):
    attack, check = _ATTACK, _CHECK
    importer = importers.IMPORTER
    npc_tables = random_npcs.TABLES
    health = staticmethod(rules.health)
    sheet = staticmethod(display.sheet)
    topics = staticmethod(reference.topics)
    roll_up = staticmethod(random_npcs.roll_traits)
    weapon_warning = staticmethod(display.weapon_warning)

    def is_mook(self, block: Character) -> bool:
        threat = block.stats.total_threat
        return threat is not None and tier_of(threat) == "typical"

    def own_tests(self, block: Character) -> Sequence[str]:
        return block.stats.tricks

    def announced(self, attacker: Kind, target: Kind) -> Sequence[Flag[object]]:
        return [TOTAL]
