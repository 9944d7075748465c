"""Ghostburn's attacks and checks: from options to a plan, and on to an outcome or its odds."""

import sys
from collections.abc import Mapping
from typing import cast

from gmkit.dice.cards import Deck
from gmkit.dice.chance import D10, Dealer
from gmkit.dice.rolling import Rolled
from gmkit.dice.weights import branch, regroup
from gmkit.errors import InputError
from gmkit.games.common.block import Role
from gmkit.games.common.contest import (
    Case,
    Effect,
    Lift,
    Loss,
    Odds,
    PlanSummary,
    Situation,
    Verdict,
)
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.terms import Term, Terms, total
from gmkit.games.ghostburn import conditions, rules, tables, tricks
from gmkit.games.ghostburn.conditions import Rule
from gmkit.games.ghostburn.consequences import effects_on, falling_on, provoked
from gmkit.games.ghostburn.effects import SetJam
from gmkit.games.ghostburn.keywords import Keyword
from gmkit.games.ghostburn.options import AttackOptions, CheckOptions
from gmkit.games.ghostburn.outcomes import NOTHING, Against, Consequences, Place, Result, Trick
from gmkit.games.ghostburn.rules import Attempt, Modifiers, Roll
from gmkit.games.ghostburn.schema import Character
from gmkit.games.ghostburn.weapons import DamageArray, Weapon, damage_array
from gmkit.record import Record, replace
from gmkit.words import key, listing, spaced

_CHANCES = ("success", *(f"outcomes.{result}" for result in Result))
_BASIC_CHANCES = ("success", "outcomes.success", "outcomes.failure")


def _roll(attempt: Attempt, dealer: Dealer) -> Roll:
    dealer.skip(dice=bool(attempt.hopeless))
    return attempt.judge(dealer.dice("roll").throw(attempt.dice, D10))


def _happenings(attempt: Attempt, result: Result) -> tuple[str, ...]:
    outcome = f"outcomes.{attempt.named(result)}"
    return (outcome,) if result is Result.GLITCH else ("success", outcome)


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
    target: Character
    health_left: int | None
    """The target's, for a trick that can kill outright."""

    @property
    def shares_roll(self) -> bool:
        options = self.options
        hits_several = self.attempt.trick.targets > 1 and options.among.size > 1
        return options.spray or options.spread or hits_several

    @property
    def is_further_target(self) -> bool:
        return self.shares_roll and self.options.among.place > 0

    @property
    def summary(self) -> PlanSummary:
        return PlanSummary(
            dice=0 if self.is_further_target else self.attempt.dice,
            damage_known=self.damage is not None,
            shared=("roll",) if self.shares_roll else (),
            weapon=self.weapon.name,
            inflicts=self.weapon.inflicts,
            points=_points(self.attempt.trick) + self.clears_jam,
        )

    def published(self, result: Result) -> Consequences:
        """Return what an outcome brings, before the attacker's choice."""
        trick = self.attempt.trick
        if self.attempt.hopeless:
            return NOTHING
        return (
            trick.on_several.of(result)
            if trick.on_several and self.shares_roll
            else trick.brings(result)
        )

    def consequences(self, result: Result) -> Consequences:
        """Return what an outcome brings this target, after the attacker's choice."""
        brought = self.published(result)
        if self.options.normal and brought.alternative:
            brought = brought.alternative
        if self.is_further_target:
            brought = Consequences(damage=brought.damage, target=brought.target)
        return falling_on(self.target, self.attempt.trick, brought)


def _points(trick: Trick) -> int:
    return 0 if trick.has(Keyword.REACTION) else 1


class Blow(Record):
    place: Place | None
    """None where it deals no damage from the array."""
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
        return Verdict.MISS if self.roll.result is Result.GLITCH else Verdict.HIT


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
    # Whoever has no sheet may well have a weapon that gmkit knows nothing of.
    if options.weapon or options.trick or not attacker.sheetless:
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
        target=_as_far_as_it_matters(target),
        health_left=rules.health(target, house).hp if trick.brings(Result.COOL).kills else None,
    )


def _as_far_as_it_matters(target: Character) -> Character:
    """Leave out the conditions that change no outcome, so that an idle one can be told of."""
    telling = (conditions.COMPLIANT.name, conditions.STUNNED.name)
    kept = [held for held in target.conditions if held.name in telling]
    return replace(target, conditions=tuple(kept), wounds=0)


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
    if options.spray and options.among.size > trick.spray:
        spraying = [other for other in tricks.TRICKS.values() if other.spray]
        most = listing((f"{spaced(other.name)} takes {other.spray}" for other in spraying), "and")
        raise InputError(
            f"{spaced(trick.name).capitalize()} cannot Spray {options.among.size}: {most}. "
            "See --trick."
        )
    if 1 < trick.targets < options.among.size:
        name = spaced(trick.name).capitalize()
        raise InputError(f"{name} takes up to {trick.targets} targets, not {options.among.size}.")


def _recoil(weapon: Weapon, trick: Trick, situation: Situation) -> Terms:
    if key(weapon.type) not in tables.RECOIL or trick.is_strike:
        return ()
    return (Term(max(situation.weapons.count(weapon.name) - weapon.vents, 0), "Recoil"),)


def _damage(weapon: Weapon, trick: Trick, options: AttackOptions) -> tuple[DamageArray | None, str]:
    """Return the damage array, and the name of the other trick that it is borrowed from, if any."""
    arrays = weapon.arrays()
    if options.damage or not arrays:
        return options.damage, ""
    for name in (trick.name, trick.array):
        if name in arrays:
            return damage_array(arrays[name]), ""
    lender = weapon.usual_trick.name if weapon.usual_trick.name in arrays else next(iter(arrays))
    return damage_array(arrays[lender]), lender


def _shelter(target: Character, weapon: Weapon) -> tuple[str, ...]:
    armors = rules.armors(target.stats)
    rated = [armor for armor, groups in armors.items() if key(weapon.group) in groups]
    return *rated[:1], *(rule.name for rule in rules.in_force(target) if rule.shelters)


def blow_of(plan: AttackPlan, result: Result) -> Blow:
    brought, among = plan.consequences(result), plan.options.among
    if brought.kills:
        return Blow(None, damage=plan.health_left, loss=plan.health_left)
    place = brought.damage
    if place is None:
        return Blow(None, damage=0, loss=0)
    if plan.options.spread and plan.is_further_target:
        place = _lower(place, 1)
    if plan.damage is None:
        return Blow(place, damage=None, loss=None)
    damage, loss = plan.damage[place], plan.damage[_lower(place, len(plan.shelter))]
    if plan.options.spray:
        damage, loss = (rules.share(whole, among.place, among.size) for whole in (damage, loss))
    return Blow(place, damage=damage * brought.times, loss=loss * brought.times)


def _lower(place: Place, places: int) -> Place:
    return Place(max(place - places, Place.MINIMUM))


def _besides_damage(plan: AttackPlan, result: Result) -> tuple[Effect, ...]:
    return tuple(effects_on(plan.target, plan.consequences(result)))


def provoked_by(plan: AttackPlan) -> list[Effect]:
    return effects_on(plan.target, Consequences(target=provoked(plan.target, plan.attempt.trick)))


def resolve_attack(plan: AttackPlan, dealer: Dealer) -> AttackOutcome:
    roll = _roll(plan.attempt, dealer)
    blow = blow_of(plan, roll.result)
    loss = [] if blow.loss is None else [Loss(blow.loss)]
    effects = [*loss, *_besides_damage(plan, roll.result), *_jams(plan, roll.result)]
    return AttackOutcome(roll, blow, effects)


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
        blow, happens = blow_of(plan, result), _happenings(plan.attempt, result)
        if result is not Result.GLITCH:
            happens = ("hit", *happens)
        return Case(
            happens,
            blow.loss if plan.damage else None,
            _besides_damage(plan, result),
            is_glancing=result is Result.FADE,
            gives_opening=plan.consequences(result).gives_opportunity,
        )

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
        """Whether there may be something to apply. A weapon's damage takes a duel."""
        trick = self.attempt.trick
        return self.has_outcomes and trick.changes_anyone and not trick.deals_damage

    @property
    def has_outcomes(self) -> bool:
        return self.options.is_voluntary and not self.attempt.is_basic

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
            points=_points(self.attempt.trick)
            if self.attempt.trick.name and self.has_outcomes
            else 0,
        )


class CheckOutcome(Record):
    roll: Roll
    rolled: Rolled | None
    consequences: Consequences
    effects: list[Effect]
    verdict: str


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
    rung, given = options.rung or _rung(options.trick, lead), options.modifiers
    is_plain = options.is_voluntary and not options.trick.name
    shakes_off = _shaken_off(roller, given, situation) if is_plain and rung == "easy" else []
    if shakes_off or (is_plain and rules.is_dying(roller)):
        given = replace(given, is_basic=True)
    if conditions.BREAK in shakes_off and not roller.is_player:
        given = replace(given, bonus=Term(0, "bonus"))
    attempt = rules.plan_attempt(
        options.trick,
        rung,
        roller=roller,
        target=lead,
        given=given,
        house=house,
        further_steps=(Term(size // tables.MEMBERS_A_STEP, f"for {size} at once"),),
    )
    return CheckPlan(attempt, options, against, shakes_off)


def _shaken_off(roller: Character, given: Modifiers, situation: Situation) -> list[Rule]:
    """Return the conditions that a plain Easy roll is made to end."""
    ended = []
    if situation.turns_run or given.is_basic:
        ended.append(conditions.SHAKEN)
    has_bonus = (given.bonus or rules.own_bonus(roller.stats)).value + given.mod != 0
    drops_threat = given.is_basic and given.bonus is None
    if given.announced is not None or roller.is_player or drops_threat or not has_bonus:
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
    passed, trick, brought = roll.result is not Result.GLITCH, plan.attempt.trick, NOTHING
    if plan.has_outcomes:
        brought = NOTHING if plan.attempt.hopeless else trick.brings(roll.result)
        if plan.is_further_target:
            brought = Consequences(target=brought.target)
        brought = falling_on(plan.target, trick, brought)
    effects = plan.options.forced.effects(rolled, passed)
    if passed:
        effects += [Lift(rule.name, Role.ACTOR) for rule in plan.shakes_off]
    if plan.has_consequences:
        effects += effects_on(plan.target, brought)
    return CheckOutcome(roll, rolled, brought, effects, plan.attempt.named(roll.result))


def check_odds(plan: CheckPlan, deck: Deck) -> Odds:
    attempt = plan.attempt
    results = regroup(attempt.weights(), lambda result: _happenings(attempt, result))
    names = _BASIC_CHANCES if attempt.is_basic else _CHANCES
    return Odds(names, branch(results, plan.options.forced.cases))
