"""An attack: a trick whose outcome picks a place in the weapon's damage array."""

from collections.abc import Mapping
from typing import NamedTuple

from gmkit.dice.cards import Deck
from gmkit.dice.chance import Dealer
from gmkit.dice.weights import regroup
from gmkit.games.common.block import Block
from gmkit.games.common.contest import Case, Effects, Needs, Odds, Situation
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.terms import Term
from gmkit.games.ghostburn import character, rules, schema, tables, trick
from gmkit.games.ghostburn.character import Weapon
from gmkit.games.ghostburn.errors import SprayError
from gmkit.games.ghostburn.schema import DamageArray
from gmkit.games.ghostburn.trick import Modifiers, Roll, Trick
from gmkit.words import key


class Options(NamedTuple):
    modifiers: Modifiers = Modifiers()
    weapon: Weapon | None = None
    trick: str | None = None
    ranged: bool | None = None
    damage: DamageArray | None = None
    group: str | None = None
    spray: tuple[int, int] | None = None
    """This target's place, and how many there are."""


class Plan(NamedTuple):
    weapon: Weapon
    trick: Trick
    damage: DamageArray | None
    borrowed_from: str
    """The trick whose array that is, where the weapon has none for this one."""
    armors: Mapping[str, tuple[str, ...]]
    shelter: tuple[str, ...]
    """The armor and cover that each move the damage a place down."""
    spray: tuple[int, int] | None
    situation: Situation

    @property
    def needs(self) -> Needs:
        dice = 0 if self.spray and self.spray[0] else self.trick.dice
        return Needs(
            0, dice, self.damage is not None, ("roll",) if self.spray else (), self.weapon.name
        )


class Outcome(NamedTuple):
    roll: Roll
    place: int | None
    """In the damage array; None is a miss."""
    damage: int | None
    loss: int | None
    effects: Effects


def plan(
    attacker: Block, target: Block, options: Options, house: HouseRules, situation: Situation
) -> Plan:
    weapon = _weapon(attacker, options)
    name = key(options.trick or _turned(weapon, options.ranged))
    if options.spray and options.spray[1] > tables.SPRAY.get(name, 0):
        raise SprayError(name, options.spray[1])
    rung = options.modifiers.rung or tables.TRICKS[name]
    rolled_against = (situation.lead if options.spray else None) or target
    rolling = trick.plan_trick(name, rung, attacker, rolled_against, options.modifiers, house)
    if key(weapon.type) in tables.RECOIL and name not in tables.STRIKES:
        recoil = Term(situation.weapons.count(weapon.name), "Recoil")
        rolling = rolling._replace(steps=(*rolling.steps, recoil))

    damage, borrowed_from, arrays = options.damage, "", weapon.arrays()
    if damage is None and arrays:
        source = name if name in arrays else key(weapon.trick)
        source = source if source in arrays else next(iter(arrays))
        damage, borrowed_from = (
            schema.damage_array(arrays[source]),
            "" if source == name else source,
        )
    armors = character.read(target).armors()
    rated = [armor for armor, groups in armors.items() if key(weapon.group) in groups]
    shelter = *rated[:1], *target.among(["cover"])
    situation = situation._replace(lead=None)
    return Plan(weapon, rolling, damage, borrowed_from, armors, shelter, options.spray, situation)


def _weapon(attacker: Block, options: Options) -> Weapon:
    chosen = options.trick and key(options.trick)
    weapon = options.weapon or character.read(attacker).weapon(chosen, options.ranged)
    return weapon.of_group(options.group) if options.group else weapon


def _turned(weapon: Weapon, ranged: bool | None) -> str:
    """Its usual trick; or that of a gun used as a club, or of a knife thrown."""
    if ranged == (key(weapon.trick) in tables.STRIKES):
        return "single shot" if ranged else "melee strike"
    return weapon.trick


def blow(plan: Plan, outcome: str) -> tuple[int | None, int | None, int | None]:
    """The place in the array, the damage there, and the loss after armor and cover."""
    place = rules.damage_place(outcome, plan.trick.name)
    if place is None:
        return None, 0, 0
    if plan.damage is None:
        return place, None, None
    damage, loss = plan.damage[place], plan.damage[max(place - len(plan.shelter), 0)]
    if plan.spray:
        return place, rules.share(damage, *plan.spray), rules.share(loss, *plan.spray)
    return place, damage, loss


def inflicts(plan: Plan, outcome: str) -> tuple[str, ...]:
    certain = "suppressed" in rules.brings(plan.trick.name, outcome)
    return ("suppressed",) if certain and plan.situation.turns_run else ()


def resolve(plan: Plan, dealer: Dealer) -> Outcome:
    roll = trick.roll_trick(plan.trick, dealer)
    return Outcome(roll, *blow(plan, roll.outcome), Effects(inflicts(plan, roll.outcome)))


def odds(plan: Plan, deck: Deck) -> Odds:
    def case(outcome: str) -> Case:
        place, _, loss = blow(plan, outcome)
        happens = *(() if place is None else ("hit",)), *trick.happenings(outcome)
        return Case(happens, loss if plan.damage else None, inflicts(plan, outcome))

    return Odds(("hit", *trick.CHANCES), regroup(trick.outcome_weights(plan.trick), case))
