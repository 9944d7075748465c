"""A Ghostburn character."""

from collections.abc import Callable
from itertools import product

from gmkit.errors import InputError
from gmkit.games.common.block import Block
from gmkit.games.common.fields import Stats
from gmkit.games.common.game import CharacterRules, Health, up_or_down
from gmkit.games.common.house_rules import HouseRules
from gmkit.games.ghostburn import fields, rules
from gmkit.record import Record
from gmkit.words import key


class Weapon(Record):
    name: str = ""
    damage: int | str | None = None
    trick: str = "single shot"
    group: str = ""


class Augment(Record):
    name: str
    text: str = ""
    trick: str = ""
    shift: int = 0


UNARMED = Weapon(trick="unarmed strike", group="blunt force")


class Character(Record):
    threat: int | None
    """None for a player."""
    bonus: int
    wits: str | None
    fort: str | None
    attitude: str
    armor: str
    tricks: tuple[str, ...]
    augments: tuple[Augment, ...]
    weapons: tuple[Weapon, ...]

    def weapon(self, trick: str | None, ranged: bool | None) -> Weapon:
        """The first weapon made for this trick, else the first of its kind."""
        if trick:
            ranged = trick not in fields.STRIKES
        made = [weapon for weapon in self.weapons if key(weapon.trick) == trick]
        if made or trick == "unarmed_strike":
            return made[0] if made else UNARMED
        for weapon in self.weapons:
            if ranged in (None, key(weapon.trick) not in fields.STRIKES):
                return weapon
        if trick and self.weapons:
            return self.weapons[0]
        return Weapon() if trick or ranged else UNARMED


def _threat(block: Block) -> int | None:
    return fields.threat_of(block.stats) if block.kind == "npc" and not block.sheetless else None


def read(block: Block) -> Character:
    given, threat = block.stats, _threat(block)
    return Character(
        threat=threat,
        bonus=threat or given.get("bonus", 0),
        wits=given.get("wits"),
        fort=given.get("fort"),
        attitude=given.get("attitude", "neutral"),
        armor=given.get("armor", ""),
        tricks=tuple(given.get("tricks", ())),
        augments=tuple(Augment(**augment) for augment in given.get("augments", ())),
        weapons=tuple(Weapon(**weapon) for weapon in given.get("weapons", ())),
    )


def health(block: Block, house: HouseRules) -> Health:
    max_hp, threat = block.stats.get("max_hp"), _threat(block)
    if threat is None:
        return up_or_down(max_hp, block.wounds) if max_hp else Health(None, None, "up", None)
    array = rules.health_array(max_hp or rules.hit_points(threat, house.of(fields.MINIMUM_HP)))
    hp = max(array.maximum - block.wounds, 0)
    level = rules.level(hp, array)
    to_out = 0 if level == "defeated" else max(hp - array.defeated, 1)
    rulings = () if max_hp else (fields.MINIMUM_HP.key,)
    return Health(hp, array.maximum, level, to_out, str(array), level == "hurt", rulings)


def roll_up(known: Stats, below: Callable[[int], int]) -> Stats:
    """Picks the traits left out so that they make a Threat in the tier."""
    tier = known.get("tier")
    if tier not in fields.TIERS or "threat" in known:
        return known
    rungs = [[known[trait]] if trait in known else list(fields.LADDER) for trait in fields.TRAITS]
    both_given = known.keys() >= set(fields.TRAITS)
    strengths = [bool(known.get("strong"))] if both_given or "strong" in known else [False, True]
    options = [
        {"wits": wits, "fort": fort} | ({"strong": True} if strong else {})
        for wits, fort, strong in product(rungs[0], rungs[1], strengths)
    ]
    fitting = [each for each in options if fields.threat_of(each) in fields.TIERS[tier]]
    if not fitting:
        raise InputError(f"Those traits cannot make a Threat in the {tier} tier. Leave one out.")
    return known | fitting[below(len(fitting))]


RULES = CharacterRules(health, roll_up=roll_up)
