"""The wording of Voidmarked's attacks and checks."""

from gmkit.dice.cards import RED_JOKER
from gmkit.dice.notation import parse
from gmkit.dice.rolling import working
from gmkit.games.common.contest import ContestRules, PlainHit, Requirement, Verdict
from gmkit.games.common.display import attack_title, decided, tone_for
from gmkit.games.common.fields import HouseRules
from gmkit.games.voidmarked import contests, options, rules, schema, tables
from gmkit.games.voidmarked.contests import (
    AttackOutcome,
    AttackPlan,
    CheckOutcome,
    CheckPlan,
    high_damage,
)
from gmkit.games.voidmarked.rules import Effort
from gmkit.games.voidmarked.schema import Character
from gmkit.games.voidmarked.sheet import effort_row, flip_row, stacking_ruling
from gmkit.record import asdict, replace
from gmkit.report import Caution, Line, Report, Row, Style
from gmkit.words import spaced


def attack_preview(
    attacker: Character, target: Character, plan: AttackPlan, house: HouseRules
) -> Report:
    if plan.automatic:
        rows = [
            Row(target.name, "", f"{plan.helplessness}: every attack hits, and no card is drawn")
        ]
    else:
        rows = [effort_row(attacker.name, plan.attack), effort_row(target.name, plan.defence)]
    if plan.damage:
        rows.append(Row("Damage", "", plan.damage.text))
    rulings = list(rules.health(attacker, house).rulings) if attacker.wounds else []
    if not plan.minor_attacker:
        rulings.append(schema.ATTACK_STAT.key)
    rulings += stacking_ruling(plan.attack, plan.defence)
    if not plan.minor_attacker and not plan.automatic:
        rulings.append(schema.CRITICAL.key)
    if plan.summary.cards:
        rulings.append(schema.CARD_VALUES.key)
    title = attack_title(attacker, target, plan.weapon.name)
    return Report("", title, rows, rulings=rulings)


def attack_result(
    preview: Report,
    attacker: Character,
    target: Character,
    plan: AttackPlan,
    outcome: AttackOutcome,
) -> Report:
    hit, critical = outcome.verdict is not Verdict.MISS, outcome.verdict is Verdict.CRITICAL
    sides = {"attack": asdict(outcome.attack), "defence": asdict(outcome.defence)}
    if plan.automatic:
        rows, totals = [preview.rows[0]], None
        sides = {name: side | {"total": None} for name, side in sides.items()}
    else:
        rows = [
            flip_row(attacker.name, plan.attack, outcome.attack),
            flip_row(target.name, plan.defence, outcome.defence),
        ]
        totals = outcome.attack.total, outcome.defence.total
    if hit and plan.damage and outcome.loss is not None:
        rows.append(Row("Damage", outcome.loss, _damage_working(plan.damage.text, outcome)))
    facts = {"hit": hit, "critical": critical, "automatic": plan.automatic}
    report = replace(
        preview,
        rows=rows,
        facts={**facts, "damage": outcome.loss, "loss": outcome.loss, **sides},
        notes=[*_explain(plan, outcome), *preview.notes],
    )
    report = decided(report, outcome.verdict.upper(), tone=tone_for(hit), totals=totals)
    if critical:
        return replace(report, tone=Style.GREAT, warnings=_less_than_high(plan))
    return report


def _less_than_high(plan: AttackPlan) -> list[str]:
    """Warn of a plain number, given in place of the weapon's dice, that a critical would pass."""
    if plan.damage is None or plan.weapon.damage is None or not isinstance(plan.damage.root, int):
        return []
    high = high_damage(parse(str(plan.weapon.damage)))
    if high <= plan.damage.root:
        return []
    return [
        f"A critical deals High damage, which is {high} with {plan.weapon.name}, but "
        f"{plan.damage.root} was given. To change it: gmkit last --damage {high}"
    ]


def _damage_working(dice: str, outcome: AttackOutcome) -> Line:
    if outcome.rolled is None:
        return "as given" if dice.isdecimal() else f"High: the most that {dice} deals"
    return [f"{dice}: ", *working(outcome.rolled.result)] if outcome.rolled.dice else ""


def _explain(plan: AttackPlan, outcome: AttackOutcome) -> list[str]:
    if outcome.verdict is Verdict.CRITICAL:
        if outcome.attack.kept == RED_JOKER:
            return ["The Red Joker: High damage, and resistances do not count."]
        bare = plan.critical_rule == "defence"
        doubled = f"Defence {plan.bare_defence}" if bare else outcome.defence.total
        return [f"At least twice {doubled}: resistances do not count."]
    if outcome.attack.total == outcome.defence.total and not plan.automatic:
        return ["A tie avoids a Minor NPC's attack." if plan.avoidable else "A tie hits."]
    return []


def requirement(attacker: Character, target: Character, plan: AttackPlan) -> Requirement:
    ours, theirs, top = plan.attack, plan.defence, max(plan.values.worth.values())
    if plan.automatic:
        text = f"{target.name} is {plan.helplessness}: it hits"
    elif ours.cards and theirs.cards:
        text = f"{attacker.name} flips {ours.bonus:+}{_advantage(ours)}"
        text += f" against {target.name}'s flip {theirs.bonus:+}{_advantage(theirs)}"
    elif ours.cards:
        card = theirs.bonus - ours.bonus
        text = f"{attacker.name} needs {theirs.bonus} (card {card}+){_advantage(ours)}"
    elif theirs.cards:
        card = ours.bonus - theirs.bonus
        text = f"{target.name} needs {ours.bonus} to avoid (card {card}+){_advantage(theirs)}"
    else:
        text = f"{ours.bonus} against {theirs.bonus}"
    best = (schema.TOTAL, top + ours.bonus), (schema.TARGET_TOTAL, top + theirs.bonus)
    return Requirement(text, best)


def _advantage(effort: Effort) -> str:
    if effort.cards == 1:
        return ""
    name = "Advantage" if effort.best else "Disadvantage"
    return f", {name}" if effort.cards == 2 else f", {name} x{effort.cards - 1}"


def check_requirement(block: Character, _: Character, plan: CheckPlan) -> Requirement:
    effort, tn = plan.effort, plan.options.tn
    if not effort.cards:
        return Requirement(f"{block.name} has {effort.bonus} against TN {tn}")
    text = f"{block.name} needs {tn} (card {tn - effort.bonus}+){_advantage(effort)}"
    return Requirement(text, [(schema.TOTAL, max(plan.values.worth.values()) + effort.bonus)])


def attempt(plan: CheckPlan) -> str:
    return f"checks {spaced(plan.options.name).title()}"


def check_preview(block: Character, _: Character, plan: CheckPlan, house: HouseRules) -> Report:
    notes = []
    if plan.options.drama and not plan.drama_allowed:
        why = f"the margin is over {tables.DRAMA_MARGIN}" if plan.minor else "it is for Minor NPCs"
        notes.append(Caution(f"The Drama Rule does nothing: {why}."))
    rulings = [schema.CHECK_STAT.key, *stacking_ruling(plan.effort)]
    if plan.summary.cards:
        rulings.append(schema.CARD_VALUES.key)
    rows = [effort_row(block.name, plan.effort), Row("TN", plan.options.tn)]
    return Report("", f"{block.name} {attempt(plan)}", rows, notes=notes, rulings=rulings)


def check_result(
    preview: Report, block: Character, _: Character, plan: CheckPlan, outcome: CheckOutcome
) -> Report:
    flip, tn = outcome.flip, plan.options.tn
    passed = outcome.verdict is Verdict.PASS
    notes = []
    if flip.total == tn:
        notes.append("A total equal to the TN passes (gmkit's ruling).")
    if plan.drama_allowed and not plan.options.drama:
        notes.append("Close enough for the Drama Rule: gmkit last --drama")
    report = replace(
        preview,
        rows=[flip_row(block.name, plan.effort, flip), Row("TN", tn)],
        facts={"success": passed, **asdict(flip), "tn": tn, "drama_allowed": plan.drama_allowed},
        notes=[*notes, *preview.notes],
    )
    report = decided(
        report, outcome.verdict.upper(), tone=tone_for(passed), totals=(flip.total, tn)
    )
    return plan.options.forced.add_to(report, outcome.rolled, passed)


def plain_hit(plan: AttackPlan) -> PlainHit | None:
    return PlainHit(plan.damage.text, plan.weapon.name) if plan.damage else None


ATTACK = ContestRules(
    options.read_attack,
    contests.plan_attack,
    contests.resolve_attack,
    contests.attack_odds,
    attack_preview,
    attack_result,
    requirement=requirement,
    plain_hit=plain_hit,
)
CHECK = ContestRules(
    options.read_check,
    contests.plan_check,
    contests.resolve_check,
    contests.check_odds,
    check_preview,
    check_result,
    requirement=check_requirement,
    attempt=attempt,
)
