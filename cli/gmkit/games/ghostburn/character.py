"""A Ghostburn character."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.games.block import Block
from gmkit.games.game import Health, up_or_down
from gmkit.games.ghostburn import fields, rules
from gmkit.games.house_rules import HouseRules
from gmkit.games.keys import FIELDS
from gmkit.games.reading import read_field
from gmkit.games.system import Stats
from gmkit.words import key


class Weapon(NamedTuple):
    name: str = ""
    damage: int | str | None = None
    trick: str = "single shot"
    group: str = ""


class Augment(NamedTuple):
    name: str
    text: str = ""
    trick: str = ""
    shift: int = 0


UNARMED = Weapon(trick="unarmed strike", group="blunt force")


class Character(NamedTuple):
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


def read(block: Block) -> Character:
    given = dict(block.stats)
    threat = fields.threat_of(given) if block.kind == "npc" and not block.sheetless else None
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
    max_hp, threat = block.stats.get("max_hp"), read(block).threat
    if threat is None:
        return up_or_down(max_hp, block.wounds) if max_hp else Health(None, None, "up", None)
    array = rules.health_array(max_hp or rules.hit_points(threat, house[fields.MINIMUM_HP]))
    hp = max(array.maximum - block.wounds, 0)
    level = rules.level(hp, array)
    to_out = 0 if level == "defeated" else max(hp - array.defeated, 1)
    return Health(hp, array.maximum, level, to_out, str(array))


def roll_up(known: Stats, below: Callable[[int], int]) -> Stats:
    """Picks the traits left out so that they make a Threat in the tier."""
    tier = key(str(known.get("tier")))
    if tier not in fields.TIERS or "threat" in known:
        return known
    keys = FIELDS[fields.GHOSTBURN.name]
    rungs = [
        [read_field(keys[trait], known[trait])] if trait in known else fields.LADDER
        for trait in fields.TRAITS
    ]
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
