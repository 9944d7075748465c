"""A Voidmarked character and the modifiers that come from its stats and conditions."""

from collections.abc import Mapping
from typing import NamedTuple

from gmkit.games.common.block import Block
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.game import CharacterRules, Health, up_or_down
from gmkit.games.common.terms import Term, Terms
from gmkit.games.voidmarked import rules, schema


class Weapon(NamedTuple):
    name: str = ""
    ranged: bool = False
    hit: int = 0
    damage: int | str | None = None


class Character(NamedTuple):
    minor: bool
    stats: Mapping[str, int]
    defence_tn: int | None
    attack_value: int | None
    weapons: tuple[Weapon, ...]

    @property
    def defence(self) -> int:
        if self.defence_tn is not None:
            return self.defence_tn - rules.BASE_TN
        return rules.defence(self.stats["physique"], self.stats["dexterity"])

    def weapon(self, named: Weapon | None, ranged: bool | None) -> Weapon:
        """The one named, else the first that fits, else none and the better stat."""
        if named:
            return named if ranged is None else named._replace(ranged=ranged)
        if ranged is None and not self.weapons:
            ranged = self.stats["dexterity"] > self.stats["strength"]
        fitting = (weapon for weapon in self.weapons if ranged in (None, weapon.ranged))
        return next(fitting, Weapon(ranged=bool(ranged)))

    def attack_modifier(self, ranged: bool, house: HouseRules) -> Term:
        stat = "dexterity" if ranged else "strength"
        share = "half" if self.minor else house.of(schema.ATTACK_STAT)
        return Term(rules.modifier(self.stats[stat], share), stat.title())

    def attack_terms(self, weapon: Weapon, house: HouseRules) -> Terms:
        hit = Term(weapon.hit, weapon.name)
        if self.attack_value is not None:
            return Term(self.attack_value, "Attack Value"), hit
        base = [Term(rules.AVERAGE_FLIP, "base")] if self.minor else []
        return *base, self.attack_modifier(weapon.ranged, house), hit


def read(block: Block) -> Character:
    given = block.keys
    return Character(
        minor=given.get("tier") == "minor",
        stats={stat: given.get(stat, 0) for stat in schema.STATS},
        defence_tn=given.get("defence_tn"),
        attack_value=given.get("attack_value"),
        weapons=tuple(Weapon(**weapon) for weapon in given.get("weapons", ())),
    )


def health(block: Block, house: HouseRules) -> Health:
    given = block.keys
    if "max_hp" in given:
        return up_or_down(given["max_hp"], block.wounds)
    usual = schema.MINOR_BASE_HEALTH if given.get("tier") == "minor" else schema.NAMED_BASE_HEALTH
    maximum = rules.max_health(given.get("base_health", house.of(usual)), given.get("physique", 0))
    rulings = () if "base_health" in given else (usual.key,)
    return up_or_down(maximum, block.wounds)._replace(rulings=rulings)


def defence_terms(block: Block, defence: int) -> Terms:
    lost = rules.weakened(defence) - defence if block.has("weakened") else 0
    return Term(defence, "Defence"), Term(lost, "weakened")


def attack_sources(attacker: Block, target: Block) -> Terms:
    """Each source of Advantage is +1, and each of Disadvantage -1."""
    openings = (Term(1, f"target {name}") for name in target.among(rules.EASY_TO_HIT))
    return *openings, *(Term(-1, name) for name in attacker.among(rules.ATTACKS_WORSE))


def defence_sources(block: Block) -> Terms:
    return tuple(Term(1, name) for name in block.among(rules.DEFENDS_BETTER))


def check_sources(block: Block) -> Terms:
    return tuple(Term(-1, name) for name in block.among(rules.CHECKS_WORSE))


RULES = CharacterRules(health)
