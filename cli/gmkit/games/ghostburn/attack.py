"""An attack: a trick whose outcome picks a place in the weapon's damage array."""

from gmkit.chance.cards import Deck
from gmkit.chance.dealing import Dealer
from gmkit.chance.weights import regroup
from gmkit.games.common.block import Block
from gmkit.games.common.contest import Case, Needs, Odds
from gmkit.games.common.house_rules import HouseRules
from gmkit.games.ghostburn import character, fields, rules, trick
from gmkit.games.ghostburn.character import Weapon
from gmkit.games.ghostburn.fields import DamageArray
from gmkit.games.ghostburn.trick import Modifiers, Roll, Trick
from gmkit.record import Record
from gmkit.words import key


class Options(Record):
    modifiers: Modifiers = Modifiers()
    weapon: Weapon | None = None
    trick: str | None = None
    ranged: bool | None = None
    damage: DamageArray | None = None
    group: str | None = None


class Plan(Record):
    weapon: Weapon
    trick: Trick
    damage: DamageArray | None
    armor: str
    shelter: tuple[str, ...]
    """The armor and cover that each move the damage a place down."""

    @property
    def needs(self) -> Needs:
        return Needs(0, self.trick.dice, self.damage is not None)


class Outcome(Record):
    roll: Roll
    place: int | None
    """In the damage array; None is a miss."""
    damage: int | None
    loss: int | None


def plan(attacker: Block, target: Block, options: Options, house: HouseRules) -> Plan:
    weapon = _weapon(attacker, options)
    name = key(weapon.trick)
    rung = options.modifiers.rung or fields.TRICKS[name]
    rolling = trick.plan_trick(name, rung, attacker, target, options.modifiers, house)
    damage = options.damage
    if damage is None and weapon.damage is not None:
        damage = fields.damage_array(weapon.damage)
    armor = character.read(target).armor
    rated = [armor] if key(weapon.group) in fields.ARMOR.get(key(armor), ()) else []
    return Plan(weapon, rolling, damage, armor, (*rated, *target.among(["cover"])))


def _weapon(attacker: Block, options: Options) -> Weapon:
    weapon, chosen = options.weapon, options.trick
    if weapon is None:
        weapon = character.read(attacker).weapon(chosen and key(chosen), options.ranged)
    elif options.ranged == (key(weapon.trick) in fields.STRIKES):
        # A gun used as a club, or a knife thrown.
        chosen = "single shot" if options.ranged else "melee strike"
    return weapon._replace(trick=chosen or weapon.trick, group=options.group or weapon.group)


def blow(plan: Plan, outcome: str) -> tuple[int | None, int | None, int | None]:
    """The place in the array, the damage there, and the loss after armor and cover."""
    place = rules.damage_place(outcome, plan.trick.name)
    if place is None:
        return None, 0, 0
    if plan.damage is None:
        return place, None, None
    return place, plan.damage[place], plan.damage[max(place - len(plan.shelter), 0)]


def resolve(plan: Plan, dealer: Dealer) -> Outcome:
    roll = trick.roll_trick(plan.trick, dealer)
    return Outcome(roll, *blow(plan, roll.outcome))


def odds(plan: Plan, deck: Deck) -> Odds:
    def case(outcome: str) -> Case:
        place, _, loss = blow(plan, outcome)
        hit = () if place is None else ("hit",)
        return Case((*hit, *trick.happenings(outcome)), loss if plan.damage else None)

    return Odds(("hit", *trick.CHANCES), regroup(trick.outcome_weights(plan.trick), case))
