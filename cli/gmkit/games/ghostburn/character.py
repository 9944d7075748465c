"""A Ghostburn character."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.games.common.block import Block
from gmkit.games.common.fields import HouseRules, Keys
from gmkit.games.common.game import CharacterRules, Health, up_or_down
from gmkit.games.ghostburn import rules, schema, tables
from gmkit.words import key, spaced


class Weapon(NamedTuple):
    name: str = ""
    damage: int | str | None = None
    trick: str = "single shot"
    group: str = ""
    type: str = ""
    burst: int | str | None = None
    auto: int | str | None = None
    range: str = ""

    def arrays(self) -> dict[str, int | str]:
        """By trick. `damage` is a gun's single shot, unless the weapon names another attack."""
        modes = {"burst_fire": self.burst, "full_auto": self.auto}
        own = "single_shot" if modes.get(key(self.trick)) is not None else key(self.trick)
        return {
            trick: array
            for trick, array in {**modes, own: self.damage}.items()
            if array is not None
        }

    def of_group(self, group: str) -> "Weapon":
        """A type that is written as a group is read as the type."""
        if key(group) in tables.TYPES:
            return self._replace(type=group, group=spaced(tables.TYPES[key(group)]))
        return self._replace(group=group)


def weapon_of(entry: Keys) -> Weapon:
    weapon = Weapon(**entry)
    if weapon.group or key(weapon.type) in tables.TYPES:
        weapon = weapon.of_group(weapon.group or weapon.type)
    if "trick" in entry:
        return weapon
    if key(weapon.group) in ("blades", "blunt_force"):
        return weapon._replace(
            trick="unarmed strike" if key(weapon.type) == "unarmed" else "melee strike"
        )
    if weapon.damage is None and weapon.arrays():
        return weapon._replace(trick=spaced(next(iter(weapon.arrays()))))
    return weapon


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
    rated_against: str
    tricks: tuple[str, ...]
    augments: tuple[Augment, ...]
    weapons: tuple[Weapon, ...]

    def armors(self) -> dict[str, tuple[str, ...]]:
        """What it wears or has built in, each with the groups that it is rated against."""
        built_in = (each.name for each in self.augments if key(each.name) in tables.ARMOR_NAMES)
        armors = {
            name: tables.ARMOR.get(tables.ARMOR_NAMES.get(key(name), key(name)), ())
            for name in (self.armor, *built_in)
            if name
        }
        if self.rated_against:
            rated = tuple(group for group in tables.GROUPS if spaced(group) in self.rated_against)
            armors[self.armor or "armor"] = rated
        return armors

    def weapon(self, trick: str | None, ranged: bool | None) -> Weapon:
        """The first weapon made for this trick, else the first of its kind."""
        if trick:
            ranged = trick not in tables.STRIKES
        made = [weapon for weapon in self.weapons if trick in (key(weapon.trick), *weapon.arrays())]
        if made or trick == "unarmed_strike":
            return made[0] if made else UNARMED
        for weapon in self.weapons:
            if ranged in (None, key(weapon.trick) not in tables.STRIKES):
                return weapon
        if trick and self.weapons:
            return self.weapons[0]
        return Weapon() if trick or ranged else UNARMED


def _threat(block: Block) -> int | None:
    return schema.threat_of(block.keys) if block.kind == "npc" and not block.sheetless else None


def read(block: Block) -> Character:
    given, threat = block.keys, _threat(block)
    return Character(
        threat=threat,
        bonus=threat or given.get("bonus", 0),
        wits=given.get("wits"),
        fort=given.get("fort"),
        attitude=given.get("attitude", "neutral"),
        armor=given.get("armor", ""),
        rated_against=given.get("rated_against", ""),
        tricks=tuple(given.get("tricks", ())),
        augments=tuple(Augment(**augment) for augment in given.get("augments", ())),
        weapons=tuple(weapon_of(weapon) for weapon in given.get("weapons", ())),
    )


def health(block: Block, house: HouseRules) -> Health:
    max_hp, threat = block.keys.get("max_hp", 0), _threat(block)
    if threat is None and not max_hp:
        return Health(None, None, "up", None)
    if threat is None:
        stage = rules.wound_level(max(max_hp - block.wounds, 0), max_hp)
        return up_or_down(max_hp, block.wounds)._replace(impaired=stage != "healthy", stage=stage)
    array = rules.health_array(max_hp or rules.hit_points(threat, house.of(schema.MINIMUM_HP)))
    hp = max(array.maximum - block.wounds, 0)
    level = rules.level(hp, array)
    to_out = 0 if level == "defeated" else max(hp - array.defeated, 1)
    rulings = () if max_hp else (schema.MINIMUM_HP.key,)
    return Health(hp, array.maximum, level, to_out, str(array), level == "hurt", rulings)


def roll_up(known: Keys, below: Callable[[int], int]) -> Keys:
    """Picks the traits left out so that they make a Threat in the tier."""
    tier = known.get("tier")
    if tier not in tables.TIERS or "threat" in known:
        return known
    rungs = [[known[trait]] if trait in known else list(tables.LADDER) for trait in tables.TRAITS]
    both_given = known.keys() >= set(tables.TRAITS)
    strengths = [bool(known.get("strong"))] if both_given or "strong" in known else [False, True]
    options = [
        {"wits": wits, "fort": fort} | ({"strong": True} if strong else {})
        for wits, fort, strong in product(rungs[0], rungs[1], strengths)
    ]
    fitting = [each for each in options if schema.threat_of(each) in tables.TIERS[tier]]
    if not fitting:
        raise InputError(f"Those traits cannot make a Threat in the {tier} tier. Leave one out.")
    return known | fitting[below(len(fitting))]


RULES = CharacterRules(health, roll_up=roll_up)
