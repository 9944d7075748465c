"""A METTLE character, its Mettle, and the numbers that it brings to a contest."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gmkit.games.common.block import Block, Condition
from gmkit.games.common.fields import HouseRules, Keys
from gmkit.games.common.game import CharacterRules, Health
from gmkit.games.common.terms import Term, Terms, total
from gmkit.games.common.weapons import named_weapon
from gmkit.games.mettle import rules, schema, tables
from gmkit.games.mettle.errors import SplitError, StaggerError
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
    special: str = ""


class Character(NamedTuple):
    attributes: Mapping[str, int]
    armor: int
    weapons: tuple[Weapon, ...]
    max_hp: int
    hp: int
    level: str
    conditions: Sequence[str]
    printed_soak: int | None

    def attribute(self, name: str) -> Term:
        if name == "poise" and self.level == "fallen":
            return Term(0, "fallen: POISE")
        if name == "poise" and "incapacitated" in self.conditions:
            return Term(0, "incapacitated: POISE")
        return Term(self.attributes[name], name.upper())

    def presented(self, terms: Terms) -> Terms:
        """An NPC's Difficulty, which blindness lowers as far as 0."""
        if "blinded" not in self.conditions:
            return terms
        return *terms, Term(-min(rules.BLINDED, max(total(terms), 0)), "blinded")

    def lost_dice(self) -> Term:
        return Term(self.hp if self.level == STAGGERED else 0, STAGGERED)

    def soak(self) -> Terms:
        if self.printed_soak is not None:
            return (Term(self.printed_soak, "as printed"),)
        return self.attribute("frame"), Term(self.armor, "armor")

    def shield(self) -> Term:
        return Term(max((weapon.shield for weapon in self.weapons), default=0), "Shield")

    def cover(self) -> Term:
        return Term(rules.COVER if "cover" in self.conditions else 0, "cover")

    def defend_bonus(self, against: Weapon) -> Term:
        best = max((weapon.defend for weapon in self.weapons), default=0)
        return Term(0 if against.ranged else best, "Defend bonus")

    def full_dm(self, weapon: Weapon) -> Terms:
        dm = Term(weapon.dm, "DM")
        return (dm,) if weapon.fixed else (self.attribute("frame"), dm)

    def flat_damage(self, weapon: Weapon) -> Terms:
        return self.attribute("nature"), *self.full_dm(weapon)

    def weapon(self, named: Weapon | None, ranged: bool | None) -> Weapon:
        """The one named, else the first that fits, else none."""
        if named:
            return named if ranged is None else named._replace(ranged=ranged)
        fitting = (weapon for weapon in self.weapons if ranged in (None, weapon.ranged))
        return next(fitting, Weapon(ranged=bool(ranged)))


def _weapon(entry: Keys) -> Weapon:
    published = tables.WEAPONS.get(key(entry["name"]), {}) if len(entry) == 1 else {}
    return Weapon(soft=key(entry["name"]) == UNARMED)._replace(**published, **entry)


def weapon_called(block: Block, text: str | None) -> Weapon | None:
    entry = named_weapon(block, text, schema.WEAPONS, [{"name": UNARMED}], tables.WEAPONS)
    return _weapon(entry) if entry else None


def read(block: Block) -> Character:
    given = block.keys
    if "extra" in given:
        mettle, frame = schema.split_extra(given["extra"])
        attributes = dict.fromkeys(schema.ATTRIBUTES, mettle) | {"frame": frame}
    else:
        usual = 0 if block.sheetless else rules.AVERAGE
        attributes = {name: given.get(name, usual) for name in schema.ATTRIBUTES}
        mettle = max(attributes["motive"] + max(attributes.values()), 1)
    max_hp = given.get("max_hp", mettle)
    hp = max_hp - block.wounds
    if hp > 0:
        level = "up"
    else:
        level = STAGGERED if block.kind == "pc" and block.has(STAGGERED) else "fallen"
    weapons = tuple(map(_weapon, given.get("weapons", ())))
    armor = given.get("armor", 0)
    conditions = block.among(schema.CONDITIONS)
    return Character(attributes, armor, weapons, max_hp, hp, level, conditions, given.get("soak"))


def health(block: Block, house: HouseRules) -> Health:
    who = read(block)
    if who.level == STAGGERED:
        return Health(who.hp, who.max_hp, who.level, to_out=1, impaired=True)
    return Health(who.hp, who.max_hp, who.level, to_out=max(who.hp, 0))


def afflict(block: Block, condition: Condition) -> Block:
    level = read(block).level
    if condition.name == STAGGERED and level != STAGGERED:
        if block.kind != "pc" or level != "fallen":
            raise StaggerError(block)
        block = block._replace(wounds=block.wounds + rules.STAGGER_COST)
    return block.under(condition)


def rest(block: Block) -> Block:
    return block._replace(wounds=0) if read(block).hp > 0 else block


def split(terms: Terms, parts: int, house: HouseRules) -> list[int]:
    """The Difficulty of each part of an Action. The first term is the Attribute."""
    if parts == 1:
        return [total(terms)]
    by_pool = house.of(schema.SPLIT) == "pool"
    divided = terms[0].value if by_pool else total(terms)
    if divided < parts:
        raise SplitError(divided, parts, by_pool)
    return [part + total(terms) - divided for part in rules.divide(divided, parts)]


RULES = CharacterRules(health, afflict, rest)
