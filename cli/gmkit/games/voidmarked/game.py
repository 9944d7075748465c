"""Voidmarked, put together."""

from collections.abc import Sequence

from gmkit.games.common.block import Kind
from gmkit.games.common.contest import ContestRules
from gmkit.games.common.flags import Flag
from gmkit.games.common.game import Game
from gmkit.games.voidmarked import contests, display, importers, random_npcs, reference, rules
from gmkit.games.voidmarked.schema import TARGET_TOTAL, TOTAL, Character, Stats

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


class Voidmarked(Game[Stats, contests.AttackOptions, contests.CheckOptions]):
    attack, check = _ATTACK, _CHECK
    importer = importers.IMPORTER
    npc_tables = random_npcs.TABLES
    health = staticmethod(rules.health)
    sheet = staticmethod(display.sheet)
    topics = staticmethod(reference.topics)

    def is_mook(self, block: Character) -> bool:
        return block.stats.minor

    def hand_size(self, block: Character) -> int:
        return block.stats.hand_size or 0

    def hides_hand(self, block: Character) -> bool:
        return block.stats.secret_hand

    def announced(self, attacker: Kind, target: Kind) -> Sequence[Flag[object]]:
        return [TARGET_TOTAL if (attacker, target) == (Kind.NPC, Kind.PC) else TOTAL]
