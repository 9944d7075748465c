"""Ghostburn's attacks and checks: from options to a plan, and on to an outcome or its odds."""

import sys
from collections.abc import Mapping
from typing import cast

from gmkit.dice.cards import Deck
from gmkit.dice.chance import D10, Dealer
from gmkit.dice.rolling import Rolled
from gmkit.dice.weights import branch, regroup
from gmkit.errors import InputError
from gmkit.games.common.block import Condition, Role
from gmkit.games.common.contest import (
    Case,
    Effect,
    Inflict,
    Lift,
    Loss,
    Odds,
    PlanSummary,
    Situation,
    Verdict,
)
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.terms import Term, Terms, total
from gmkit.games.ghostburn import conditions, rules, tables, talk, tricks
from gmkit.games.ghostburn.conditions import Rule
from gmkit.games.ghostburn.effects import SetJam
from gmkit.games.ghostburn.options import AttackOptions, CheckOptions
from gmkit.games.ghostburn.rules import Attempt, Roll
from gmkit.games.ghostburn.schema import Character
from gmkit.games.ghostburn.tricks import Against, Consequences, Keyword, Place, Result, Trick
from gmkit.games.ghostburn.weapons import DamageArray, Weapon, damage_array
from gmkit.record import Record, replace
from gmkit.words import key, listing, spaced

_CHANCES = ("success", *(f"outcomes.{result}" for result in Result))


def _roll(attempt: Attempt, dealer: Dealer) -> Roll:
    dealer.skip(dice=attempt.hopeless)
    return attempt.judge(dealer.dice("roll").throw(attempt.dice, D10))


def _happenings(result: Result) -> tuple[str, ...]:
    if result is Result.GLITCH:
        return (f"outcomes.{result}",)
    return "success", f"outcomes.{result}"


class AttackPlan(Record, kw_only=True):
    """A trick whose result picks a place in the weapon's damage array."""

    weapon: Weapon
    attempt: Attempt
    damage: DamageArray | None
    borrowed_from: str
    """The trick whose array that is, where the weapon has none for this one."""
    armors: Mapping[str, tuple[str, ...]]
    shelter: tuple[str, ...]
    """The armor and cover that each move the damage a place down."""
    options: AttackOptions
    situation: Situation
    clears_jam: bool
    remembers_jam: bool
    """Only a weapon that is on the sheet can be noted as jammed."""

    @property
    def is_further_target(self) -> bool:
        among = self.options.spray or self.options.spread
        return among is not None and among.place > 0

    @property
    def summary(self) -> PlanSummary:
        shares_roll = self.options.spray or self.options.spread
        return PlanSummary(
            dice=0 if self.is_further_target else self.attempt.dice,
            damage_known=self.damage is not None,
            shared=("roll",) if shares_roll else (),
            weapon=self.weapon.name,
            inflicts=self.weapon.inflicts,
            points=1 + self.clears_jam,
        )

    def takes_alternative(self, result: Result) -> bool:
        """Tell whether the attacker takes normal damage, and the benefit that goes with it."""
        alternative = self.attempt.trick.brings(result).alternative
        return (
            self.options.normal and alternative is not None and alternative.damage is Place.NORMAL
        )

    def consequences(self, result: Result) -> Consequences:
        """Return what an outcome brings, after the attacker's choice."""
        usual = self.attempt.trick.brings(result)
        if usual.alternative and self.takes_alternative(result):
            return Consequences(damage=usual.alternative.damage, target=usual.alternative.target)
        return usual

    def postponed(self, result: Result) -> list[Rule]:
        """Return the conditions that are left to the GM, since no turn would come to end them."""
        if self.situation.turns_run or self.takes_alternative(result):
            return []
        changes = self.consequences(result).target
        return [change for change in changes if isinstance(change, Rule) and change.turn_end]


class Blow(Record):
    place: Place | None
    """None is a miss."""
    damage: int | None
    """None where the weapon's damage is not known."""
    loss: int | None
    """What armor and cover leave of the damage."""


class AttackOutcome(Record):
    roll: Roll
    blow: Blow
    effects: list[Effect]

    @property
    def verdict(self) -> Verdict:
        return Verdict.MISS if self.blow.place is None else Verdict.HIT


def plan_attack(
    attacker: Character,
    target: Character,
    options: AttackOptions,
    house: HouseRules,
    situation: Situation,
) -> AttackPlan:
    weapon = options.weapon or rules.choose_weapon(attacker.stats, options.trick, options.ranged)
    if options.group:
        weapon = weapon.of_group(options.group)
    weapon = weapon.wielded_with(rules.strength(attacker.stats, house))
    trick = options.trick or _trick_at(weapon, options.ranged)
    _verify_sharing(weapon, trick, options)
    # One roll is made against its first target, whose conditions are all that count here.
    lead = situation.lead or target
    attempt = rules.plan_attempt(
        trick,
        options.modifiers.rung or _rung(trick, target),
        roller=attacker,
        target=replace(target, conditions=lead.conditions),
        given=options.modifiers,
        house=house,
        further_steps=_recoil(weapon, trick, situation),
    )
    damage, borrowed_from = _damage(weapon, trick, options)
    return AttackPlan(
        weapon=weapon,
        attempt=attempt,
        damage=damage,
        borrowed_from=borrowed_from,
        armors=rules.armors(target.stats),
        shelter=_shelter(target, weapon),
        options=options,
        situation=replace(situation, lead=None),
        clears_jam=weapon.name in attacker.stats.jammed,
        remembers_jam=any(weapon.name == own.name for own in attacker.stats.weapons),
    )


def _trick_at(weapon: Weapon, ranged: bool | None) -> Trick:
    """Return its usual trick, or that of a gun used as a club or of a knife thrown."""
    if ranged in (None, weapon.is_ranged):
        return weapon.usual_trick
    return tricks.SINGLE_SHOT if ranged else tricks.MELEE_STRIKE


def _verify_sharing(weapon: Weapon, trick: Trick, options: AttackOptions) -> None:
    """Refuse a Spread or a Spray that the weapon or the trick cannot make."""
    if options.spread and key(weapon.type) != "shotgun":
        raise InputError(
            f"Only a shotgun has Spread, and {weapon.name or 'this attack'} is not of that type. "
            "See --weapon."
        )
    if options.spray and options.spray.size > trick.spray:
        spraying = [other for other in tricks.TRICKS.values() if other.spray]
        most = listing((f"{spaced(other.name)} takes {other.spray}" for other in spraying), "and")
        raise InputError(
            f"{spaced(trick.name).capitalize()} cannot Spray {options.spray.size}: {most}. "
            "See --trick."
        )


def _recoil(weapon: Weapon, trick: Trick, situation: Situation) -> Terms:
    if key(weapon.type) not in tables.RECOIL or trick.has(Keyword.MELEE):
        return ()
    return (Term(max(situation.weapons.count(weapon.name) - weapon.vents, 0), "Recoil"),)


def _damage(weapon: Weapon, trick: Trick, options: AttackOptions) -> tuple[DamageArray | None, str]:
    """Return the damage array, and the name of the other trick that it is borrowed from, if any."""
    arrays = weapon.arrays()
    if options.damage or not arrays:
        return options.damage, ""
    if trick.name in arrays:
        return damage_array(arrays[trick.name]), ""
    lender = weapon.usual_trick.name if weapon.usual_trick.name in arrays else next(iter(arrays))
    return damage_array(arrays[lender]), lender


def _shelter(target: Character, weapon: Weapon) -> tuple[str, ...]:
    armors = rules.armors(target.stats)
    rated = [armor for armor, groups in armors.items() if key(weapon.group) in groups]
    return *rated[:1], *(rule.name for rule in rules.in_force(target) if rule.shelters)


def blow_of(plan: AttackPlan, result: Result) -> Blow:
    place = plan.consequences(result).damage
    if place is None:
        return Blow(None, damage=0, loss=0)
    if plan.options.spread and plan.is_further_target:
        place = _lower(place, 1)
    if plan.damage is None:
        return Blow(place, damage=None, loss=None)
    damage, loss = plan.damage[place], plan.damage[_lower(place, len(plan.shelter))]
    if spray := plan.options.spray:
        return Blow(
            place,
            damage=rules.share(damage, spray.place, spray.size),
            loss=rules.share(loss, spray.place, spray.size),
        )
    return Blow(place, damage=damage, loss=loss)


def _lower(place: Place, places: int) -> Place:
    return Place(max(place - places, Place.MINIMUM))


def _inflicts(plan: AttackPlan, result: Result) -> tuple[Effect, ...]:
    postponed = plan.postponed(result)
    effects = []
    for change in plan.consequences(result).target:
        if isinstance(change, Rule) and change not in postponed:
            effects.append(Inflict(Condition(change.name)))
    return tuple(effects)


def resolve_attack(plan: AttackPlan, dealer: Dealer) -> AttackOutcome:
    roll = _roll(plan.attempt, dealer)
    blow = blow_of(plan, roll.result)
    effects: list[Effect] = []
    if blow.loss is not None:
        effects += [Loss(blow.loss), *_inflicts(plan, roll.result)]
    return AttackOutcome(roll, blow, [*effects, *_jams(plan, roll.result)])


def _jams(plan: AttackPlan, result: Result) -> list[Effect]:
    """Clear the jam that the weapon had, and note any new one."""
    if plan.is_further_target or not plan.remembers_jam:
        return []
    effects: list[Effect] = []
    if plan.clears_jam:
        effects.append(SetJam(plan.weapon.name, is_jammed=False, on=Role.ACTOR))
    if plan.consequences(result).jams:
        effects.append(SetJam(plan.weapon.name, is_jammed=True, on=Role.ACTOR))
    return effects


def attack_odds(plan: AttackPlan, deck: Deck) -> Odds:
    def case(result: Result) -> Case:
        blow, happens = blow_of(plan, result), _happenings(result)
        if blow.place is not None:
            happens = ("hit", *happens)
        return Case(happens, blow.loss if plan.damage else None, _inflicts(plan, result))

    return Odds(("hit", *_CHANCES), regroup(plan.attempt.weights(), case))


class CheckPlan(Record):
    """A roll against a DL, which is named outright or by a trick."""

    attempt: Attempt
    options: CheckOptions
    target: Character
    shakes_off: list[Rule]
    """The conditions that a success ends."""

    @property
    def has_consequences(self) -> bool:
        """An attack's outcomes are a duel's, so a check with that trick brings nothing."""
        trick = self.attempt.trick
        return self.options.is_voluntary and trick.outcomes is not None and not trick.deals_damage

    @property
    def is_further_target(self) -> bool:
        return bool(self.options.group and self.options.group.place)

    @property
    def summary(self) -> PlanSummary:
        forced = self.options.forced
        return PlanSummary(
            dice=0 if self.is_further_target else self.attempt.dice,
            damage_known=forced.damage is not None,
            shared=("roll",) if self.options.group else forced.shared_draws,
            has_consequences=self.has_consequences,
            points=int(bool(self.attempt.trick.name) and self.options.is_voluntary),
        )


class CheckOutcome(Record):
    roll: Roll
    rolled: Rolled | None
    consequences: Consequences
    effects: list[Effect]

    @property
    def verdict(self) -> Result:
        return self.roll.result


def _rung(trick: Trick, target: Character) -> str:
    """Return the rung of the ladder that a trick is rolled against."""
    name = spaced(trick.name)
    if trick.against is Against.NAMED:
        raise InputError(f"The GM names the DL of {name}: add --dl, such as --dl hard.")
    if trick.against in tables.LADDER:
        return trick.against.value
    rung = target.stats.wits if trick.against is Against.WITS else target.stats.fort
    if rung:
        return rung
    lack = "Add --against NPC" if target.sheetless else f"{target.name} has none. Set it"
    raise InputError(f"{name} is rolled against {trick.against.title()}. {lack}, or give --dl.")


def plan_check(
    roller: Character,
    against: Character,
    options: CheckOptions,
    house: HouseRules,
    situation: Situation,
) -> CheckPlan:
    lead = cast(Character, situation.lead or against)
    size = options.group.size if options.group else 1
    attempt = rules.plan_attempt(
        options.trick,
        options.rung or _rung(options.trick, lead),
        roller=roller,
        target=lead,
        given=options.modifiers,
        house=house,
        further_steps=(Term(size // tables.MEMBERS_A_STEP, f"for {size} at once"),),
    )
    shakes_off = _shaken_off(roller, attempt, situation) if options.is_voluntary else []
    return CheckPlan(attempt, options, against, shakes_off)


def _shaken_off(roller: Character, attempt: Attempt, situation: Situation) -> list[Rule]:
    """Return the conditions that this roll can end, which only a plain Easy one does."""
    if not attempt.is_plain_and_easy:
        return []
    ended = []
    if situation.turns_run:
        ended.append(conditions.SHAKEN)
    if attempt.announced is not None or not total(attempt.bonus):
        ended.append(conditions.BREAK)
    return [rule for rule in ended if rule.is_on(roller)]


def hardness(plan: CheckPlan) -> int:
    """Rank a target by its DL after attitude and conditions, however far off the ladder."""
    attempt = plan.attempt
    if attempt.hopeless:
        return sys.maxsize
    rung = list(tables.LADDER).index(attempt.rung) + total(attempt.steps)
    # A better outcome counts as half a step.
    return 2 * rung - bool(attempt.bettered_by)


def resolve_check(plan: CheckPlan, dealer: Dealer) -> CheckOutcome:
    rolled = plan.options.forced.roll(dealer)
    roll = _roll(plan.attempt, dealer)
    passed, consequences = roll.result is not Result.GLITCH, tricks.NOTHING
    if plan.has_consequences and not plan.attempt.hopeless:
        consequences = talk.falling_on(plan.target, plan.attempt.trick.brings(roll.result))
        if plan.is_further_target:
            consequences = Consequences(target=consequences.target)
    effects = plan.options.forced.effects(rolled, passed)
    if passed:
        effects += [Lift(rule.name, Role.ACTOR) for rule in plan.shakes_off]
    effects += talk.effects_on(plan.target, consequences)
    return CheckOutcome(roll, rolled, consequences, effects)


def check_odds(plan: CheckPlan, deck: Deck) -> Odds:
    results = regroup(plan.attempt.weights(), _happenings)
    return Odds(_CHANCES, branch(results, plan.options.forced.cases))
