"""Voidmarked's attacks and checks: from options to a plan, and on to an outcome or its odds."""

from gmkit.dice.cards import RED_JOKER, Deck, Kept
from gmkit.dice.chance import Dealer
from gmkit.dice.expression import Expression
from gmkit.dice.notation import parse
from gmkit.dice.rolling import Rolled, roll
from gmkit.dice.weights import branch, regroup
from gmkit.errors import CannotActError
from gmkit.games.common.contest import (
    Case,
    Effect,
    Loss,
    Odds,
    PlanSummary,
    Situation,
    Verdict,
    damage_weights,
)
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.terms import Term, total
from gmkit.games.voidmarked import rules, schema, tables
from gmkit.games.voidmarked.options import AttackOptions, CheckOptions
from gmkit.games.voidmarked.rules import CardValues, Effort, Flip, Way
from gmkit.games.voidmarked.schema import Character, Tier, Weapon
from gmkit.record import Record, replace

_HAPPENINGS = {Verdict.CRITICAL: ("hit", "critical"), Verdict.HIT: ("hit",), Verdict.MISS: ()}


class AttackPlan(Record, kw_only=True):
    """An attack in any direction: against a TN, against an Attack Value, or a Duel Flip."""

    weapon: Weapon
    attack: Effort
    defence: Effort
    bare_defence: int
    minor_attacker: bool
    avoidable: bool
    helplessness: str
    """The condition that makes the hit automatic, if the target has one."""
    critical_rule: str
    values: CardValues
    damage: Expression | None

    @property
    def automatic(self) -> bool:
        return bool(self.helplessness)

    @property
    def summary(self) -> PlanSummary:
        cards = self.attack.cards + self.defence.cards
        return PlanSummary(
            cards=cards, damage_known=self.damage is not None, inflicts=self.weapon.inflicts
        )


class AttackOutcome(Record):
    attack: Flip
    defence: Flip
    verdict: Verdict
    loss: int | None
    rolled: Rolled | None = None

    @property
    def effects(self) -> list[Effect]:
        return [] if self.loss is None else [Loss(self.loss)]


def plan_attack(
    attacker: Character, target: Character, options: AttackOptions, house: HouseRules, _: Situation
) -> AttackPlan:
    state = "down" if rules.health(attacker, house).hp == 0 else rules.helplessness(attacker)
    if state:
        raise CannotActError(f"{attacker.name} is {state} and cannot attack.")
    ours, theirs = attacker.stats, target.stats
    if options.attack_value is not None:
        ours = replace(ours, tier=Tier.MINOR, attack_value=options.attack_value)
    if options.tn is not None:
        theirs = replace(theirs, tier=Tier.MINOR, defence_tn=options.tn)
    if options.target_defence is not None:
        theirs = replace(theirs, defence_tn=tables.BASE_TN + options.target_defence)

    weapon = rules.choose_weapon(ours, options.weapon, options.ranged)
    terms, sources = rules.attack_terms(ours, weapon, house), rules.attack_sources(attacker, target)
    attack = rules.effort(ours.minor, terms, sources, house, options.attack)
    bare = rules.defence_terms(target, rules.defence(theirs))
    terms = (Term(tables.BASE_TN, "base TN"), *bare) if theirs.minor else bare
    sources = rules.defence_sources(target)
    defence = rules.effort(theirs.minor, terms, sources, house, options.defence)
    if helplessness := rules.helplessness(target):
        attack, defence = Effort(sources=attack.sources, best=attack.best), rules.NO_FLIP
    damage = weapon.damage if options.damage is None else options.damage
    return AttackPlan(
        weapon=weapon,
        attack=attack,
        defence=defence,
        bare_defence=total(bare),
        minor_attacker=ours.minor,
        avoidable=ours.minor and not theirs.minor,
        helplessness=helplessness,
        critical_rule="joker" if ours.minor else house.of(schema.CRITICAL),
        values=rules.card_values(house),
        damage=None if damage is None else parse(str(damage)),
    )


def _judge(plan: AttackPlan, kept: Kept) -> Verdict:
    if plan.automatic:
        return Verdict.HIT
    if kept[0] == RED_JOKER:
        return Verdict.CRITICAL
    attack = plan.values.total(plan.attack, kept[0])
    defence = plan.values.total(plan.defence, kept[1])
    if not rules.hits(attack, defence, avoidable=plan.avoidable):
        return Verdict.MISS
    doubles = rules.doubles(attack, defence, plan.bare_defence, plan.critical_rule)
    return Verdict.CRITICAL if doubles else Verdict.HIT


def high_damage(damage: Expression) -> int:
    return max(damage.maximum(), 0)


def resolve_attack(plan: AttackPlan, dealer: Dealer) -> AttackOutcome:
    ours, theirs = dealer.flip(attack=plan.attack.cards, defence=plan.defence.cards)
    attack, defence = plan.values.flip(plan.attack, ours), plan.values.flip(plan.defence, theirs)
    verdict = _judge(plan, (attack.kept, defence.kept))
    dealer.skip(cards=plan.automatic, dice=plan.damage is not None and verdict is not Verdict.HIT)
    if verdict is Verdict.MISS:
        return AttackOutcome(attack, defence, verdict, 0)
    if plan.damage is None:
        return AttackOutcome(attack, defence, verdict, None)
    if verdict is Verdict.CRITICAL:
        return AttackOutcome(attack, defence, verdict, high_damage(plan.damage))
    rolled = roll(plan.damage, dealer.dice("damage"))
    return AttackOutcome(attack, defence, verdict, max(rolled.total, 0), rolled)


def attack_odds(plan: AttackPlan, deck: Deck) -> Odds:
    def losses(verdict: Verdict) -> dict[Case, int]:
        happens = _HAPPENINGS[verdict]
        if plan.damage is None:
            return {Case(happens): 1}
        if verdict is Verdict.MISS:
            return {Case(happens, 0): 1}
        if verdict is Verdict.CRITICAL:
            return {Case(happens, high_damage(plan.damage)): 1}
        return regroup(damage_weights(plan.damage), lambda dealt: Case(happens, max(dealt, 0)))

    kept = plan.values.cases(deck, plan.attack, plan.defence)
    verdicts = regroup(kept, lambda cards: _judge(plan, cards))
    return Odds(("hit", "critical"), branch(verdicts, losses))


class CheckPlan(Record, kw_only=True):
    """A check against a TN: passive for a Minor NPC, and flipped for anyone else."""

    options: CheckOptions
    effort: Effort
    minor: bool
    drama_allowed: bool
    values: CardValues

    @property
    def summary(self) -> PlanSummary:
        return self.options.forced.summary(cards=self.effort.cards)

    def passes(self, total: int) -> bool:
        return total >= self.options.tn


class CheckOutcome(Record):
    flip: Flip
    verdict: Verdict
    rolled: Rolled | None
    effects: list[Effect]


def plan_check(
    block: Character, against: Character, options: CheckOptions, house: HouseRules, _: Situation
) -> CheckPlan:
    minor, share = block.stats.minor, house.of(schema.CHECK_STAT)
    modifier = Term(rules.modifier(options.stat.value, share), options.stat.source)
    terms = (Term(tables.AVERAGE_FLIP, "passive"), modifier) if minor else (modifier,)
    effort = rules.effort(minor, terms, rules.check_sources(block), house, options.modifiers)
    drama_allowed = minor and rules.drama_allowed(effort.bonus, options.tn)
    if options.drama and drama_allowed:
        # The card takes the place of the 7.
        effort = replace(effort, way=Way.DRAMA, terms=effort.terms[1:], cards=1)
    return CheckPlan(
        options=options,
        effort=effort,
        minor=minor,
        drama_allowed=drama_allowed,
        values=rules.card_values(house),
    )


def resolve_check(plan: CheckPlan, dealer: Dealer) -> CheckOutcome:
    dealer.skip(cards=plan.options.drama and not plan.drama_allowed)
    flip = plan.values.flip(plan.effort, *dealer.flip(check=plan.effort.cards))
    passed, rolled = plan.passes(flip.total), plan.options.forced.roll(dealer)
    verdict = Verdict.PASS if passed else Verdict.FAIL
    return CheckOutcome(flip, verdict, rolled, plan.options.forced.effects(rolled, passed))


def check_odds(plan: CheckPlan, deck: Deck) -> Odds:
    totals = plan.values.totals(deck, plan.effort)
    results = regroup(totals, lambda made: ("success",) if plan.passes(made) else ())
    return Odds(("success",), branch(results, plan.options.forced.cases))
