"""METTLE's attacks, Saves and Checks: from options to a plan, and on to an outcome or its odds."""

from typing import cast

from gmkit.dice.cards import Deck
from gmkit.dice.chance import D6, Dealer
from gmkit.dice.rolling import Rolled
from gmkit.dice.weights import branch, regroup
from gmkit.errors import CannotActError
from gmkit.games.common.block import Condition, Role
from gmkit.games.common.contest import (
    Case,
    Effect,
    Healing,
    Inflict,
    Lift,
    Loss,
    Odds,
    PlanSummary,
    Situation,
    SpendAction,
    Verdict,
    damage_weights,
)
from gmkit.games.common.display import added
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.terms import Term, Terms, total
from gmkit.games.mettle import rules, schema
from gmkit.games.mettle.conditions import CONDITIONS, RATTLED
from gmkit.games.mettle.options import AttackOptions, CheckOptions, Thrower
from gmkit.games.mettle.rules import Blow, Landed, Level, Pool, Thrown
from gmkit.games.mettle.schema import (
    DEFEND,
    RALLY,
    TWIST,
    Character,
    SaveKind,
    Weapon,
)
from gmkit.record import Record, replace

_CHANCES = {
    Thrower.ATTACKER: ("hit", "success"),
    Thrower.TARGET: ("success", "hit"),
    Thrower.NOBODY: ("hit",),
}


def _require_standing(actor: Character) -> None:
    if rules.level(actor) is Level.FALLEN:
        hint = f" To stay up: gmkit condition add {actor.id} staggered" if actor.is_player else ""
        raise CannotActError(f"{actor.name} is fallen and has no Action.{hint}")


class Difficulty(Record):
    """What an NPC's Action presents to this target."""

    value: int
    terms: Terms
    parts: tuple[int, ...]


class AttackPlan(Record, kw_only=True):
    """An attack or a Save. Who throws, if anyone does, depends on which side is a player."""

    options: AttackOptions
    weapon: Weapon
    pool: Pool | None
    difficulty: Difficulty | None
    to_beat: Terms
    """The target's number, unless it is the target who throws."""
    ties_succeed: bool
    blow: Blow | None
    no_action: list[str]
    """The conditions in spite of which the attacker acts."""

    @property
    def summary(self) -> PlanSummary:
        known = self.blow is None or self.blow.damage is not None
        dice = self.pool.size if self.pool else int(self.options.area)
        return PlanSummary(
            dice=dice,
            damage_known=known,
            shared=self.options.forced.shared_draws,
            inflicts=self.weapon.inflicts,
            has_consequences=self.options.kind is SaveKind.RATTLE,
        )

    def blow_after(self, rolled: int, hit: bool) -> Blow | None:
        """Return the blow that lands, if any does. `rolled` is an ability's damage."""
        if self.blow is None or not (hit or self.options.half):
            return None
        blow = self.blow
        if self.options.tested:
            blow = replace(blow, damage=(Term(max(rolled, 0)),))
        return blow if hit else replace(blow, halved_by=rules.A_SAVE)


class AttackOutcome(Record):
    thrown: Thrown | None
    verdict: Verdict
    landed: Landed | None
    effects: list[Effect]
    blow: Blow | None = None
    rolled: Rolled | None = None

    def latest_choice(self) -> str:
        defend = self.landed and self.landed.defend
        if defend and defend.untwisted:
            return TWIST.key
        # A number can be misheard only where it was announced.
        if defend and not (defend.dice and self.thrown and not self.thrown.dice):
            return DEFEND.key
        return TWIST.key if self.thrown and self.thrown.untwisted else ""


def plan_attack(
    attacker: Character, target: Character, options: AttackOptions, house: HouseRules, _: Situation
) -> AttackPlan:
    _require_standing(attacker)
    weapon, blow = Weapon(ranged=bool(options.ranged)), None
    if options.kind is SaveKind.ATTACK and not options.tested:
        weapon = rules.choose_weapon(attacker, options.weapon, options.ranged)
    if options.forced.damage or (options.kind is SaveKind.ATTACK and not options.tested):
        blow = _blow(attacker, target, weapon, options, house)
    saved_with = options.tested or rules.SAVES[options.kind][0]
    acts_with = rules.acting_attribute(attacker, options.kind, use_concept=options.use_concept)
    hit = Term(weapon.hit, weapon.name)
    acting: Terms = rules.attribute(attacker, acts_with), hit
    to_beat: Terms = ()
    pool = difficulty = None
    if options.thrower is Thrower.ATTACKER:
        to_beat = _to_beat(target, weapon, options)
        pool = rules.gather(
            attacker, acts_with, (hit,), total(to_beat), options.choices, house, may_twist=True
        )
    elif options.thrower is Thrower.TARGET:
        if options.vs is not None:
            acting = (Term(options.vs),)
        difficulty = _difficulty(attacker, acting, options, house)
        is_a_blow = blow and not options.tested
        bonuses = (*rules.shelter(target), *rules.guards(target, weapon)) if is_a_blow else ()
        pool = rules.gather(target, saved_with, bonuses, difficulty.value, options.choices, house)
    elif not options.area:
        to_beat = _to_beat(target, weapon, options)
        difficulty = _difficulty(attacker, acting, options, house)
    return AttackPlan(
        options=options,
        weapon=weapon,
        pool=pool,
        difficulty=difficulty,
        to_beat=to_beat,
        ties_succeed=house.of(schema.TIES_SUCCEED),
        blow=blow,
        no_action=schema.SCHEMA.stopping(attacker),
    )


def _to_beat(target: Character, weapon: Weapon, options: AttackOptions) -> Terms:
    own: Terms = rules.attribute(target, "poise"), *rules.guards(target, weapon)
    base = own if options.vs is None else (Term(options.vs),)
    return *base, *rules.shelter(target), Term(options.target_mod, "mod")


def _difficulty(
    npc: Character, acting: Terms, options: AttackOptions, house: HouseRules
) -> Difficulty:
    terms = (*acting, Term(options.attacker_mod, "mod"))
    if not options.tested:
        terms = rules.presented(npc, terms)
    parts = rules.split(terms, options.split or 1, house)
    return Difficulty(parts[options.part], terms, tuple(parts))


def _blow(
    attacker: Character,
    target: Character,
    weapon: Weapon,
    options: AttackOptions,
    house: HouseRules,
) -> Blow:
    damage: Terms | None = None
    if options.tested:
        damage = ()  # It is yet to be rolled.
    elif options.damage is not None:
        damage = (Term(options.damage),)
    elif attacker.is_player or options.area:
        damage = rules.full_dm(attacker, weapon)
    elif not attacker.sheetless:
        damage = rules.flat_damage(attacker, weapon)
    return Blow(
        damage=damage,
        soak=rules.soak(target) if options.soak is None else (Term(options.soak),),
        soft=weapon.soft,
        defend=_defend(attacker, target, weapon, options, house),
        halved_by=rules.area_shelter(target) if options.area else "",
    )


def _defend(
    attacker: Character,
    target: Character,
    weapon: Weapon,
    options: AttackOptions,
    house: HouseRules,
) -> Pool | int | None:
    """Return a player's pool for a Defend, or what an NPC's Defend adds to Soak."""
    if options.defend is None or rules.level(target) is Level.FALLEN:
        return None
    bonus = rules.defend_bonus(target, weapon)
    if not target.is_player:
        return rules.npc_defend(bonus.value)
    nature = rules.attributes(attacker)["nature"]
    if attacker.is_player and options.choices.pool is not None:
        nature = options.choices.pool
    elif attacker.sheetless and not attacker.is_player:
        nature = options.vs or 0
    return rules.gather(
        target, "poise", (bonus,), nature, options.defend, house, may_twist=not attacker.is_player
    )


def _judge(plan: AttackPlan, success: bool, edge: int) -> tuple[bool, int]:
    """From the player's throw, tell whether the attack lands, and the Edge it gains or loses."""
    if plan.options.thrower is Thrower.ATTACKER:
        return success, edge
    if plan.options.thrower is Thrower.TARGET:
        return not success, -edge
    if plan.difficulty is None:
        return True, edge
    return rules.beats(plan.difficulty.value, total(plan.to_beat), plan.ties_succeed), 0


def resolve_attack(plan: AttackPlan, dealer: Dealer) -> AttackOutcome:
    rolled = plan.options.forced.roll(dealer)
    thrown, success, edge = None, False, 0
    if plan.pool:
        thrown = plan.pool.throw(dealer)
        success, edge = thrown.success, thrown.throw.edge
    elif plan.options.area:
        edge = sum(dealer.dice("area").throw(1, D6))
    hit, edge = _judge(plan, success, edge)
    blow = plan.blow_after(rolled.total if rolled else 0, hit)
    landed = blow.land(edge if hit else 0, dealer) if blow else None
    dealer.skip(dice=plan.options.defend is not None and not (landed and landed.defend))
    loss = landed.loss if landed else 0
    effects: list[Effect] = [] if loss is None else [Loss(loss)]
    if blow and blow.defend is not None:
        effects.append(SpendAction())
    if hit and plan.options.kind is SaveKind.RATTLE:
        effects.append(Inflict(Condition(RATTLED.name)))
    verdict = Verdict.HIT if hit else Verdict.MISS
    return AttackOutcome(thrown, verdict, landed, effects, blow, rolled)


def attack_odds(plan: AttackPlan, deck: Deck) -> Odds:
    guards = plan.blow.guards() if plan.blow else {}
    forced = plan.options.forced.damage
    damages = damage_weights(forced) if forced else {0: 1}

    def losses(throw: tuple[bool, int]) -> dict[Case, int]:
        success, edge = throw
        hit, edge = _judge(plan, success, edge)
        happens = tuple(name for name, is_so in (("hit", hit), ("success", success)) if is_so)
        if not plan.summary.damage_known:
            return {Case(happens): 1}

        def after_guards(rolled: int) -> dict[Case, int]:
            if (blow := plan.blow_after(rolled, hit)) is None:
                return {Case(happens, 0): 1}
            return regroup(guards, lambda guard: Case(happens, blow.loss(edge * hit, guard)))

        return branch(damages, after_guards)

    if plan.pool:
        throws = plan.pool.cases()
    elif plan.options.area:
        throws = {(False, face): 1 for face in D6}
    else:
        throws = {(False, 0): 1}
    return Odds(_CHANCES[plan.options.thrower], branch(throws, losses))


class CheckPlan(Record):
    """A player's ordinary Check, a Rally, or an Action on others."""

    options: CheckOptions
    pool: Pool
    source: str
    """Where the Difficulty comes from."""
    no_action: list[str]
    rally_ends: list[str]
    """The conditions that a Rally ends, if it succeeds."""

    @property
    def summary(self) -> PlanSummary:
        if self.options.action in schema.ACTIONS:
            dice = 0 if self.options.is_further_target else self.pool.size
            return PlanSummary(dice=dice, shared=("throw", "twist"))
        if self.options.action:
            return PlanSummary(dice=self.pool.size, damage_known=True)
        return self.options.forced.summary(dice=self.pool.size)


class CheckOutcome(Record):
    thrown: Thrown
    effects: list[Effect]
    heals: int | None = None
    rolled: Rolled | None = None

    @property
    def verdict(self) -> Verdict:
        return Verdict.PASS if self.thrown.success else Verdict.FAIL

    def latest_choice(self) -> str:
        return TWIST.key if self.thrown.untwisted else ""


def plan_check(
    player: Character,
    against: Character,
    options: CheckOptions,
    house: HouseRules,
    situation: Situation,
) -> CheckPlan:
    if not player.is_player:
        kind = f" --kind {options.action}" if options.action in tuple(SaveKind) else ""
        raise CannotActError(
            f"{player.name} is an NPC, and NPCs never throw. Let a player Save against it: "
            f"gmkit save PC --against {player.id}{kind}"
        )
    _require_standing(player)
    if options.action == RALLY and rules.level(player) is Level.STAGGERED:
        raise CannotActError(f"{player.name} is staggered, and cannot Rally.")
    if options.difficulty is not None:
        difficulty, source = options.difficulty, ""
    elif options.action == RALLY:
        harder = [Term(rule.rally, rule.name) for rule in CONDITIONS.on(player) if rule.rally]
        difficulty = rules.mettle(player) + total(harder)
        source = "present Mettle" + added(harder)
    else:
        lead = cast(Character, situation.lead or against)
        resistance = rules.resistance(options.action, lead)
        difficulty, source = resistance.value, f"{lead.name}'s {resistance.source}"
    pool = rules.gather(
        player, options.attribute, (), difficulty, options.choices, house, may_twist=True
    )
    ended = [rule.name for rule in CONDITIONS.on(player) if rule.rally]
    return CheckPlan(options, pool, source, schema.SCHEMA.stopping(player), ended)


def resolve_check(plan: CheckPlan, dealer: Dealer) -> CheckOutcome:
    rolled = plan.options.forced.roll(dealer)
    thrown = plan.pool.throw(dealer)
    if plan.options.action != RALLY:
        return CheckOutcome(
            thrown, plan.options.forced.effects(rolled, thrown.success), None, rolled
        )
    heals = rules.recovered(thrown.success, thrown.throw.edge)
    lifted = [Lift(name, Role.ACTOR) for name in plan.rally_ends if thrown.success]
    return CheckOutcome(thrown, [Healing(heals, Role.ACTOR), *lifted], heals)


def check_odds(plan: CheckPlan, deck: Deck) -> Odds:
    results = regroup(plan.pool.cases(), lambda case: ("success",) if case[0] else ())
    return Odds(("success",), branch(results, plan.options.forced.cases))
