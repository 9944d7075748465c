"""Voidmarked's attacks and checks: from flags to options, to a plan, to an outcome or its odds."""

from typing import NamedTuple

from gmkit.dice.cards import RED_JOKER, Deck, Kept
from gmkit.dice.chance import Dealer
from gmkit.dice.expression import Expression
from gmkit.dice.notation import parse
from gmkit.dice.rolling import Rolled, roll
from gmkit.dice.weights import branch, regroup
from gmkit.errors import CannotActError, InputError
from gmkit.games.common.contest import (
    Case,
    Effect,
    Loss,
    Needs,
    Odds,
    Situation,
    Term,
    Verdict,
    damage_weights,
    total,
)
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import MOD, TARGET_MOD, VS, Flags, Request, at_range
from gmkit.games.common.forced import Forced, read_forced
from gmkit.games.voidmarked import rules, schema, tables
from gmkit.games.voidmarked.rules import CardValues, Effort, Flip, Modifiers, Way
from gmkit.games.voidmarked.schema import Character, Tier, Weapon, read_weapon
from gmkit.words import as_number, dashed, is_number, key, listing, quote, spaced, suggest

_OWN_FLAGS = MOD, schema.ADV, schema.DIS, schema.TOTAL
_TARGET_FLAGS = TARGET_MOD, schema.TARGET_ADV, schema.TARGET_DIS, schema.TARGET_TOTAL


def read_modifiers(flags: Flags, minor: bool = False, of_target: bool = False) -> Modifiers:
    mod, advantage, disadvantage, announced = _TARGET_FLAGS if of_target else _OWN_FLAGS
    if minor:
        other = "--total" if of_target else "--target-total"
        flags.refuse(announced, f"a Minor NPC never flips. The other side's is {other}")
    if announced in flags:
        for flag in (mod, advantage, disadvantage):
            flags.refuse(flag, "an announced total already includes every modifier")
    sources = []
    for name, flag, sign in (("Advantage", advantage, 1), ("Disadvantage", disadvantage, -1)):
        if count := flags.get(flag):
            sources.append(Term(sign * count, name if count == 1 else f"{count} sources"))
    return Modifiers(flags.get(mod) or 0, tuple(sources), flags.get(announced))


class AttackOptions(NamedTuple):
    attack: Modifiers = rules.UNMODIFIED
    defence: Modifiers = rules.UNMODIFIED
    weapon: Weapon | None = None
    ranged: bool | None = None
    damage: int | str | None = None
    attack_value: int | None = None
    """Makes the attacker a Minor NPC, as `tn` makes the target one."""
    tn: int | None = None
    target_defence: int | None = None


class AttackPlan(NamedTuple):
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
    def needs(self) -> Needs:
        cards = self.attack.cards + self.defence.cards
        return Needs(cards, 0, self.damage is not None, inflicts=self.weapon.inflicts)


class AttackOutcome(NamedTuple):
    attack: Flip
    defence: Flip
    verdict: Verdict
    loss: int | None
    rolled: Rolled | None = None

    @property
    def effects(self) -> list[Effect]:
        return [] if self.loss is None else [Loss(self.loss)]


def read_attack(
    request: Request, attacker: Character, target: Character
) -> tuple[AttackOptions, set[str]]:
    flags = request.flags
    flags.only_one(VS, schema.DEFENCE)
    options = AttackOptions(
        weapon=read_weapon(attacker, flags),
        attack=read_modifiers(flags, attacker.stats.minor or schema.ATTACK_VALUE in flags),
        defence=read_modifiers(flags, target.stats.minor or VS in flags, of_target=True),
        ranged=at_range(flags),
        damage=flags.get(schema.DAMAGE),
        attack_value=flags.get(schema.ATTACK_VALUE),
        tn=flags.get(VS),
        target_defence=flags.get(schema.DEFENCE),
    )
    return options, set()


def plan_attack(
    attacker: Character, target: Character, options: AttackOptions, house: HouseRules, _: Situation
) -> AttackPlan:
    state = "down" if rules.health(attacker, house).hp == 0 else rules.helplessness(attacker)
    if state:
        raise CannotActError(f"{attacker.name} is {state} and cannot attack.")
    ours, theirs = attacker.stats, target.stats
    if options.attack_value is not None:
        ours = ours._replace(tier=Tier.MINOR, attack_value=options.attack_value)
    if options.tn is not None:
        theirs = theirs._replace(tier=Tier.MINOR, defence_tn=options.tn)
    if options.target_defence is not None:
        theirs = theirs._replace(defence_tn=tables.BASE_TN + options.target_defence)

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
    # Before format 3, the cards of both sides were kept as one draw.
    dealer.divide("duel", "attack", plan.attack.cards, "defence")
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
        happens = {Verdict.CRITICAL: ("hit", "critical"), Verdict.HIT: ("hit",)}.get(verdict, ())
        if plan.damage is None:
            return {Case(happens): 1}
        if verdict is not Verdict.HIT:
            return {Case(happens, high_damage(plan.damage) if happens else 0): 1}
        return regroup(damage_weights(plan.damage), lambda dealt: Case(happens, max(dealt, 0)))

    kept = plan.values.cases(deck, plan.attack, plan.defence)
    verdicts = regroup(kept, lambda cards: _judge(plan, cards))
    return Odds(("hit", "critical"), branch(verdicts, losses))


class CheckOptions(NamedTuple):
    name: str
    stat: Term
    """The whole stat that the check uses."""
    tn: int
    modifiers: Modifiers
    drama: bool
    forced: Forced


class CheckPlan(NamedTuple):
    """A check against a TN: passive for a Minor NPC, and flipped for anyone else."""

    options: CheckOptions
    effort: Effort
    minor: bool
    drama_allowed: bool
    values: CardValues

    @property
    def needs(self) -> Needs:
        return self.options.forced.needs(self.effort.cards, 0)

    def passes(self, total: int) -> bool:
        return total >= self.options.tn


class CheckOutcome(NamedTuple):
    flip: Flip
    verdict: Verdict
    rolled: Rolled | None
    effects: list[Effect]


def read_check(request: Request, block: Character, _: Character) -> tuple[CheckOptions, set[str]]:
    flags, (name, written_tn) = request.flags, schema.split_test(request.test)
    # The GM's own sixth stat comes before the short form of a check.
    typed = key(request.test.partition("(")[0])
    name = typed if typed in map(key, block.custom) else name
    stat, tn = _stat(block, name), flags.get(VS) if VS in flags else written_tn
    if tn is None:
        raise InputError(f"A check needs a TN: add --tn 12, or write '{name}(tn12)'.")
    name, given = schema.SHORT_NAMES.get(name, name), read_modifiers(flags, block.stats.minor)
    return CheckOptions(name, stat, tn, given, schema.DRAMA in flags, read_forced(flags)), set()


def _stat(block: Character, name: str) -> Term:
    stat = schema.CHECKS.get(name) or schema.SHORT_NAMES.get(name, name)
    # The sixth stat goes by the GM's own name.
    own = {key(word): as_number(value) for word, value in block.custom.items() if is_number(value)}
    stats = own | block.stats.by_name()
    if stat in stats:
        return Term(stats[stat], spaced(stat).title())
    tests = [dashed(test) for test in (*schema.CHECKS, *schema.STATS, *own)]
    raise InputError(
        f"{quote(name)} is not a Voidmarked check or a stat of {block.name}."
        + (suggest(dashed(name), tests) or f" Choose {listing(tests)}.")
    )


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
        effort = effort._replace(way=Way.DRAMA, terms=effort.terms[1:], cards=1)
    return CheckPlan(options, effort, minor, drama_allowed, rules.card_values(house))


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
