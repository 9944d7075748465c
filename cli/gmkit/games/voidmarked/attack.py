"""An attack in any direction: against a TN, against an Attack Value, or a Duel Flip."""

from typing import NamedTuple

from gmkit.dice.card_odds import Kept
from gmkit.dice.cards import RED_JOKER, Deck
from gmkit.dice.chance import Dealer
from gmkit.dice.expression import Expression
from gmkit.dice.notation import parse
from gmkit.dice.rolling import Rolled, roll
from gmkit.dice.weights import branch, regroup
from gmkit.errors import CannotActError
from gmkit.games.common.block import Block
from gmkit.games.common.contest import Case, Effects, Needs, Odds, Situation, damage_weights
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.terms import Term, total
from gmkit.games.voidmarked import character, rules, schema
from gmkit.games.voidmarked.character import Weapon
from gmkit.games.voidmarked.effort import NO_FLIP, Effort, Modifiers, effort
from gmkit.games.voidmarked.flipping import Flip, Values, card_values


class Options(NamedTuple):
    attack: Modifiers = Modifiers()
    defence: Modifiers = Modifiers()
    weapon: Weapon | None = None
    ranged: bool | None = None
    damage: int | str | None = None
    attack_value: int | None = None
    """Makes the attacker a Minor NPC, as `tn` makes the target one."""
    tn: int | None = None
    target_defence: int | None = None


class Plan(NamedTuple):
    weapon: Weapon
    attack: Effort
    defence: Effort
    bare_defence: int
    minor_attacker: bool
    avoidable: bool
    automatic: bool
    critical_rule: str
    values: Values
    damage: Expression | None

    @property
    def needs(self) -> Needs:
        return Needs(self.attack.cards + self.defence.cards, 0, self.damage is not None)


class Outcome(NamedTuple):
    attack: Flip
    defence: Flip
    hit: bool
    critical: bool
    loss: int | None
    rolled: Rolled | None = None
    effects: Effects = Effects()


def plan(
    attacker: Block, target: Block, options: Options, house: HouseRules, situation: Situation
) -> Plan:
    if character.health(attacker, house).level == "down":
        raise CannotActError("down")
    if attacker.has("paralyzed"):
        raise CannotActError("paralyzed")
    ours, theirs = character.read(attacker), character.read(target)
    if options.attack_value is not None:
        ours = ours._replace(minor=True, attack_value=options.attack_value)
    if options.tn is not None:
        theirs = theirs._replace(minor=True, defence_tn=options.tn)
    if options.target_defence is not None:
        theirs = theirs._replace(defence_tn=rules.BASE_TN + options.target_defence)

    weapon = ours.weapon(options.weapon, options.ranged)
    sources = character.attack_sources(attacker, target)
    attack = effort(ours.minor, ours.attack_terms(weapon, house), sources, house, options.attack)

    bare = character.defence_terms(target, theirs.defence)
    terms = (Term(rules.BASE_TN, "base TN"), *bare) if theirs.minor else bare
    sources = character.defence_sources(target)
    defence = effort(theirs.minor, terms, sources, house, options.defence)

    automatic = target.has("paralyzed")
    damage = weapon.damage if options.damage is None else options.damage
    return Plan(
        weapon=weapon,
        attack=attack._replace(way="fixed", terms=(), cards=0, card=None) if automatic else attack,
        defence=NO_FLIP if automatic else defence,
        bare_defence=total(bare),
        minor_attacker=ours.minor,
        avoidable=ours.minor and not theirs.minor,
        automatic=automatic,
        critical_rule="joker" if ours.minor else house.of(schema.CRITICAL),
        values=card_values(house),
        damage=None if damage is None else parse(str(damage)),
    )


def judge(plan: Plan, kept: Kept) -> tuple[bool, bool]:
    """Whether these kept cards hit, and whether critically."""
    if plan.automatic:
        return True, False
    if kept[0] == RED_JOKER:
        return True, True
    attack = plan.values.total(plan.attack, kept[0])
    defence = plan.values.total(plan.defence, kept[1])
    if not rules.hits(attack, defence, avoidable=plan.avoidable):
        return False, False
    return True, rules.doubles(attack, defence, plan.bare_defence, plan.critical_rule)


def high_damage(damage: Expression) -> int:
    return max(damage.maximum(), 0)


def resolve(plan: Plan, dealer: Dealer) -> Outcome:
    cards = dealer.flip("duel", plan.needs.cards, keep_last=not plan.attack.cards)
    attack = plan.values.flip(plan.attack, cards[: plan.attack.cards])
    defence = plan.values.flip(plan.defence, cards[plan.attack.cards :])
    hit, critical = judge(plan, (attack.kept, defence.kept))
    dealer.skip(cards=plan.automatic, dice=plan.damage is not None and (critical or not hit))
    if not hit:
        return Outcome(attack, defence, hit, critical, 0)
    if plan.damage is None:
        return Outcome(attack, defence, hit, critical, None)
    if critical:
        return Outcome(attack, defence, hit, critical, high_damage(plan.damage))
    rolled = roll(plan.damage, dealer.dice("damage"))
    return Outcome(attack, defence, hit, critical, max(rolled.total, 0), rolled)


def odds(plan: Plan, deck: Deck) -> Odds:
    def losses(verdict: tuple[bool, bool]) -> dict[Case, int]:
        hit, critical = verdict
        happens = ("hit", "critical") if critical else ("hit",) if hit else ()
        if plan.damage is None:
            return {Case(happens): 1}
        if critical or not hit:
            return {Case(happens, high_damage(plan.damage) if critical else 0): 1}
        return regroup(damage_weights(plan.damage), lambda dealt: Case(happens, max(dealt, 0)))

    kept = plan.values.cases(deck, plan.attack, plan.defence)
    verdicts = regroup(kept, lambda cards: judge(plan, cards))
    return Odds(("hit", "critical"), branch(verdicts, losses))
