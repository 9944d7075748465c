"""A METTLE character, its Mettle, and the numbers that it brings to a contest."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.games.block import Block, Condition, Side
from gmkit.games.flags import Flags
from gmkit.games.game import Health
from gmkit.games.house_rules import HouseRules
from gmkit.games.mettle import fields, rules
from gmkit.games.system import Stats
from gmkit.games.weapons import named_weapon
from gmkit.report import Term, total
from gmkit.words import key

STAGGERED = "staggered"
UNARMED = "unarmed"


class Weapon(NamedTuple):
    name: str = ""
    hit: int = 0
    dm: int = 0
    fixed: bool = False
    soft: bool = False
    ranged: bool = False
    shield: int = 0
    defend: int = 0


class Character(NamedTuple):
    attributes: Mapping[str, int]
    armor: int
    weapons: tuple[Weapon, ...]
    max_hp: int
    hp: int
    level: str

    def attribute(self, name: str) -> Term:
        if name == "poise" and self.level == "fallen":
            return Term(0, "fallen: POISE")
        return Term(self.attributes[name], name.upper())

    def lost_dice(self) -> Term:
        return Term(self.hp if self.level == STAGGERED else 0, STAGGERED)

    def soak(self) -> list[Term]:
        return [self.attribute("frame"), Term(self.armor, "armor")]

    def shield(self) -> Term:
        return Term(max((weapon.shield for weapon in self.weapons), default=0), "Shield")

    def defend_bonus(self, against: Weapon) -> Term:
        best = max((weapon.defend for weapon in self.weapons), default=0)
        return Term(0 if against.ranged else best, "Defend bonus")

    def full_dm(self, weapon: Weapon) -> list[Term]:
        dm = Term(weapon.dm, "DM")
        return [dm] if weapon.fixed else [self.attribute("frame"), dm]

    def flat_damage(self, weapon: Weapon) -> list[Term]:
        return [self.attribute("nature"), *self.full_dm(weapon)]


def _weapon(entry: Stats) -> Weapon:
    return Weapon(soft=key(entry["name"]) == UNARMED)._replace(**entry)


def read(side: Side) -> Character:
    block, given = side.block, side.block.stats
    if "extra" in given:
        mettle, frame = fields.split_extra(given["extra"])
        attributes = dict.fromkeys(fields.ATTRIBUTES, mettle) | {"frame": frame}
    else:
        usual = 0 if block.sheetless else rules.AVERAGE
        attributes = {name: given.get(name, usual) for name in fields.ATTRIBUTES}
        mettle = max(attributes["motive"] + max(attributes.values()), 1)
    max_hp = given.get("max_hp", mettle)
    hp = max_hp - block.wounds
    level = (
        "up" if hp > 0 else STAGGERED if block.kind == "pc" and side.has(STAGGERED) else "fallen"
    )
    weapons = tuple(map(_weapon, given.get("weapons", ())))
    return Character(attributes, given.get("armor", 0), weapons, max_hp, hp, level)


def health(block: Block, house: HouseRules) -> Health:
    who = read(Side(block))
    return Health(who.hp, who.max_hp, who.level, 1 if who.level == STAGGERED else max(who.hp, 0))


def after_wound(block: Block, loss: int, house: HouseRules) -> Block:
    return block.without(STAGGERED) if loss > 0 or read(Side(block)).hp > 0 else block


def afflict(block: Block, condition: Condition, house: HouseRules) -> Block:
    level = read(Side(block)).level
    if condition.name == STAGGERED and level != STAGGERED:
        if block.kind != "pc" or level != "fallen":
            why = "is up" if block.kind == "pc" else "is an NPC"
            raise InputError(f"Only a fallen player can be staggered, and {block.name} {why}.")
        block = block._replace(wounds=block.wounds + rules.STAGGER_COST)
    return block.under(condition)


def rest(block: Block, house: HouseRules) -> Block:
    return block._replace(wounds=0) if read(Side(block)).hp > 0 else block


def choose_weapon(side: Side, flags: Flags) -> Weapon:
    ranged = flags.ranged()
    if named := named_weapon(side.block, flags, [{"name": UNARMED}]):
        weapon = _weapon(named)
        return weapon if ranged is None else weapon._replace(ranged=ranged)
    fitting = (weapon for weapon in read(side).weapons if ranged in (None, weapon.ranged))
    return next(fitting, Weapon(ranged=bool(ranged)))


def cover(side: Side) -> Term:
    return Term(rules.COVER * side.has("cover"), "cover")


def split(terms: Sequence[Term], parts: int, house: HouseRules) -> list[int]:
    """The Difficulty of each part of an Action. The first term is the Attribute."""
    if parts == 1:
        return [total(terms)]
    by_pool = house[fields.SPLIT] == "pool"
    divided = terms[0].value if by_pool else total(terms)
    if divided < parts:
        what = "A pool" if by_pool else "A Difficulty"
        raise InputError(f"{what} of {divided} cannot split {parts} ways: no part may be 0.")
    return [part + total(terms) - divided for part in rules.divide(divided, parts)]
