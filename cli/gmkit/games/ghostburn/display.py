"""The wording of Ghostburn's attacks and checks."""

from gmkit.games.common.contest import ContestRules, Requirement, Verdict, total
from gmkit.games.common.display import added, attack_title, decided
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import TOTAL
from gmkit.games.ghostburn import contests, rules, schema, tables
from gmkit.games.ghostburn.contests import AttackOutcome, AttackPlan, CheckOutcome, CheckPlan
from gmkit.games.ghostburn.rules import Result, Roll, Trick
from gmkit.games.ghostburn.schema import Character
from gmkit.report import Caution, Report, Row, Style
from gmkit.words import listing, quote, spaced

MEANINGS = {
    Result.COOL: "success with a benefit",
    Result.SUCCESS: "success",
    Result.FADE: "success with a complication",
    Result.GLITCH: "failure with a complication",
}
_TONES: dict[Result, Style] = dict(
    zip(Result, (Style.GREAT, Style.GOOD, Style.MIXED, Style.BAD), strict=True)
)
_BRINGS = {
    "Combat Opportunity": "Combat Opportunity: the target may move or attack at once, for free.",
    "weapon jam": "Weapon jam: 1 Action Point to clear.",
    "suppressed": "The target is suppressed.",
}


def _trick_preview(
    title: str, actor: Character, trick: Trick, more_notes: list[str], house: HouseRules
) -> Report:
    if trick.announced is None:
        row = Row(actor.name, f"{total(trick.bonus):+}", "2d10" + added(trick.bonus))
    else:
        row = Row(actor.name, trick.announced, "announced")
    reached, beyond = rules.shifted(trick.rung, total(trick.steps))
    call = "impossible" if beyond > 0 else "trivial"
    notes = [f"The ladder ends at {reached.title()}: you may call it {call}."] if beyond else []
    notes += more_notes
    if trick.stunned:
        notes.append(Caution(f"{actor.name} is stunned and cannot act, but the roll is made."))
    health = rules.health(actor, house)
    rulings = health.rulings if actor.wounds else ()
    if health.stage and health.impaired:
        rulings = (schema.PLAYER_WOUNDS.key,)
    return Report("", title, [row, _dl_row(trick)], notes=notes, rulings=rulings)


def _trick_result(
    preview: Report, actor: Character, trick: Trick, roll: Roll, verdict: str
) -> Report:
    dice, made, result = roll
    working = f"[{dice[0]} {dice[1]}]{added(trick.bonus)}" if dice else "announced"
    facts = {"outcome": result, "success": result is not Result.GLITCH, "dice": dice}
    tens = "Two 10s: " if result is not rules.result_of(made, trick.dl) else ""
    notes = [] if result is Result.SUCCESS else [(tens + MEANINGS[result]).capitalize() + "."]
    report = preview._replace(
        rows=[Row(actor.name, made, working), _dl_row(trick)],
        facts=facts | {"total": made, "dl": trick.dl},
        notes=[*notes, *preview.notes],
    )
    return decided(report, verdict, True, (made, trick.dl))._replace(tone=_TONES[result])


def _dl_row(trick: Trick) -> Row:
    working = f"{spaced(trick.name)}: {trick.rung.title()}" if trick.name else trick.rung.title()
    if steps := added(trick.steps):
        working += f"{steps} = {rules.shifted(trick.rung, total(trick.steps))[0].title()}"
    return Row("DL", trick.dl, working)


def attack_preview(
    attacker: Character, target: Character, plan: AttackPlan, house: HouseRules
) -> Report:
    title = attack_title(attacker, target, plan.weapon.name)
    report = _trick_preview(title, attacker, plan.trick, _attack_cautions(attacker, plan), house)
    damage = [Row("Damage", "", _array(plan))] if plan.damage else []
    return report._replace(rows=[*report.rows, *damage])


def attack_result(
    preview: Report, attacker: Character, _: Character, plan: AttackPlan, outcome: AttackOutcome
) -> Report:
    brings = rules.brings(plan.trick.name, outcome.roll.result)
    notes = [_BRINGS.get(each, f"{each.capitalize()}.") for each in brings]
    if "suppressed" in brings and not outcome.inflicts:
        notes.append("Turns are not running, so add that condition yourself.")
    preview = preview._replace(notes=[*notes, *preview.notes])
    verdict = f"{outcome.verdict.upper()} ({outcome.roll.result})"
    report = _trick_result(preview, attacker, plan.trick, outcome.roll, verdict)
    rows = list(report.rows)
    if outcome.place is not None and outcome.loss is not None:
        place = schema.DamageArray._fields[outcome.place]
        rows.append(Row("Damage", outcome.loss, f"{place} of {_array(plan)}"))
    facts = {"hit": outcome.verdict is Verdict.HIT, "damage": outcome.damage, "loss": outcome.loss}
    return report._replace(rows=rows, facts={**facts, **report.facts, "brings": brings})


def _array(plan: AttackPlan) -> str:
    text = str(plan.damage)
    if plan.shelter:
        text += f", a place down for {listing(plan.shelter, 'and one for')}"
    return f"{text}, shared by {plan.spray[1]}" if plan.spray else text


def _attack_cautions(attacker: Character, plan: AttackPlan) -> list[str]:
    notes = []
    for armor, groups in plan.armors.items():
        if not groups:
            notes.append(f"{quote(armor)} has no ratings, so it was not applied.")
        elif not plan.weapon.group:
            notes.append(f"With no weapon group, {armor} was not applied: add --group.")
    if plan.borrowed_from:
        weapon, trick, source = (
            plan.weapon.name,
            spaced(plan.trick.name),
            spaced(plan.borrowed_from),
        )
        notes.append(f"{weapon} has no array for {trick}, so it borrows that of {source}.")
    if (made := len(plan.situation.weapons) + 1) > tables.ACTION_POINTS:
        points = f"{tables.ACTION_POINTS} Action Points"
        notes.append(f"That is attack {made} of {attacker.name}'s turn, which has {points}.")
    return list(map(Caution, notes))


def requirement(attacker: Character, target: Character, plan: AttackPlan) -> Requirement:
    dl, steps = plan.trick.dl, added(plan.trick.steps)
    text = f"{attacker.name} needs {dl} (fade {dl - rules.MARGIN}, cool {dl + rules.MARGIN})"
    best = 20 + total(plan.trick.bonus)
    return Requirement(f"{text},{steps}" if steps else text, [(TOTAL, best)])


def attempt(plan: CheckPlan) -> str:
    return f"tries {spaced(plan.trick.name)}" if plan.trick.name else "rolls"


def check_preview(actor: Character, other: Character, plan: CheckPlan, house: HouseRules) -> Report:
    title = f"{actor.name} {attempt(plan)}"
    if plan.trick.name and (other.is_player or not other.sheetless):
        title += f" against {other.name}"
    return _trick_preview(title, actor, plan.trick, [], house)


def check_result(
    preview: Report, actor: Character, _: Character, plan: CheckPlan, outcome: CheckOutcome
) -> Report:
    report = _trick_result(preview, actor, plan.trick, outcome.roll, outcome.verdict.upper())
    return plan.forced.add_to(report, outcome.rolled, outcome.verdict is not Result.GLITCH)


ATTACK = ContestRules(
    contests.read_attack,
    contests.plan_attack,
    contests.resolve_attack,
    contests.attack_odds,
    attack_preview,
    attack_result,
    requirement=requirement,
)
CHECK = ContestRules(
    contests.read_check,
    contests.plan_check,
    contests.resolve_check,
    contests.check_odds,
    check_preview,
    check_result,
    attempt=attempt,
)
