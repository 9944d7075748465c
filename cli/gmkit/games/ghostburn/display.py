"""The wording of Ghostburn's attacks and checks."""

from gmkit.games.common.contest import (
    ContestRules,
    Inflict,
    Requirement,
    Role,
    SetKey,
    Verdict,
    total,
)
from gmkit.games.common.display import added, attack_title, decided
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import TOTAL
from gmkit.games.ghostburn import contests, rules, schema, tables
from gmkit.games.ghostburn.contests import AttackOutcome, AttackPlan, CheckOutcome, CheckPlan
from gmkit.games.ghostburn.rules import Result, Roll, Trick
from gmkit.games.ghostburn.schema import Character
from gmkit.games.ghostburn.weapons import DamageArray
from gmkit.report import Caution, Report, Row, Style
from gmkit.words import key, listing, quote, spaced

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
    if trick.hopeless:
        row = Row(actor.name, "", "no roll: the hostile do not haggle")
    elif trick.announced is None:
        row = Row(actor.name, f"{total(trick.bonus):+}", "2d10" + added(trick.bonus))
    else:
        row = Row(actor.name, trick.announced, "announced")
    reached, beyond = rules.shifted(trick.rung, total(trick.steps))
    call = "impossible" if beyond > 0 else "trivial"
    notes = [f"The ladder ends at {reached.title()}: you may call it {call}."] if beyond else []
    notes += more_notes
    if trick.outcome:
        notes.append(f"The outcome is set to {trick.outcome}.")
    elif trick.one_better:
        notes.append("The target is bewildered, so the outcome is one better.")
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
    tens = "Two 10s: " if list(dice) == [10, 10] and (made or 0) < trick.dl + rules.MARGIN else ""
    is_plain = result is Result.SUCCESS or trick.hopeless
    notes = [] if is_plain else [(tens + MEANINGS[result]).capitalize() + "."]
    row = preview.rows[0] if made is None or trick.hopeless else Row(actor.name, made, working)
    report = preview._replace(
        rows=[row, _dl_row(trick)],
        facts=facts | {"total": made, "dl": trick.dl},
        notes=[*notes, *preview.notes],
    )
    totals = None if made is None else (made, trick.dl)
    return decided(report, verdict, True, totals)._replace(tone=_TONES[result])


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
    uses_strength = plan.weapon.base is not None and attacker.stats.strength is None
    rulings = [*report.rulings, *([schema.STRENGTH.key] if uses_strength else [])]
    return report._replace(rows=[*report.rows, *damage], rulings=rulings)


def attack_result(
    preview: Report, attacker: Character, _: Character, plan: AttackPlan, outcome: AttackOutcome
) -> Report:
    brings = rules.brings(plan.trick.name, outcome.roll.result)
    notes = [_BRINGS.get(each, f"{each.capitalize()}.") for each in brings]
    if plan.takes_other_benefit(outcome.roll.result):
        notes = [f"Taken: {brings[0].removeprefix('or ')}."]
    elif plan.options.normal:
        notes.append(Caution("--normal does nothing: this outcome has no such choice."))
    elif brings and brings[0].startswith("or normal"):
        notes = [f"{notes[0].rstrip('.')}: gmkit last --normal"]
    if "suppressed" in brings and not outcome.inflicts:
        notes.append("Turns are not running, so add that condition yourself.")
    preview = preview._replace(notes=[*notes, *preview.notes])
    verdict = f"{outcome.verdict.upper()} ({outcome.roll.result})"
    report = _trick_result(preview, attacker, plan.trick, outcome.roll, verdict)
    rows = list(report.rows)
    if outcome.place is not None and outcome.loss is not None:
        place = DamageArray._fields[outcome.place]
        rows.append(Row("Damage", outcome.loss, f"{place} of {_array(plan)}"))
    facts = {"hit": outcome.verdict is Verdict.HIT, "damage": outcome.damage, "loss": outcome.loss}
    return report._replace(rows=rows, facts={**facts, **report.facts, "brings": brings})


def _array(plan: AttackPlan) -> str:
    text = str(plan.damage)
    if plan.shelter:
        text += f", a place down for {listing(plan.shelter, 'and one for')}"
    if plan.options.spread:
        return f"{text}, beside the one aimed at"
    return f"{text}, shared by {plan.options.spray[1]}" if plan.options.spray else text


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
    if plan.clears_jam and not plan.is_further_target:
        notes.append(f"{plan.weapon.name} was jammed, and clearing it cost an Action Point.")
    used = plan.situation.points + plan.needs.points
    if plan.situation.turns_run and used > tables.ACTION_POINTS:
        made = len(plan.situation.weapons) + 1
        notes.append(
            f"That is attack {made} of {attacker.name}'s turn, and takes it to {used} of its "
            f"{tables.ACTION_POINTS} Action Points."
        )
    return list(map(Caution, notes))


def requirement(attacker: Character, _: Character, plan: AttackPlan | CheckPlan) -> Requirement:
    if plan.trick.hopeless:
        return Requirement("The hostile do not haggle")
    dl, steps = plan.trick.dl, added(plan.trick.steps)
    text = f"{attacker.name} needs {dl} (fade {dl - rules.MARGIN}, cool {dl + rules.MARGIN})"
    best = 20 + total(plan.trick.bonus)
    return Requirement(f"{text},{steps}" if steps else text, [(TOTAL, best)])


def attempt(plan: CheckPlan) -> str:
    return f"tries {spaced(plan.trick.name)}" if plan.trick.name else "rolls"


def check_preview(actor: Character, other: Character, plan: CheckPlan, house: HouseRules) -> Report:
    name, title, notes = plan.trick.name, f"{actor.name} {attempt(plan)}", []
    if name and (other.is_player or not other.sheetless):
        title += f" against {other.name}"
    is_off_sheet = name in tables.SIGNATURES and name not in map(key, actor.stats.tricks)
    if is_off_sheet and plan.options.is_voluntary and not actor.sheetless:
        notes.append(
            f"{spaced(name).capitalize()} is a signature trick, and is not on their sheet."
        )
    if (
        not name
        and plan.trick.rung == "easy"
        and actor.has("break")
        and "break" not in plan.shakes_off
    ):
        notes.append("Only a roll with no bonus ends a break: add --bonus 0.")
    return _trick_preview(title, actor, plan.trick, notes, house)


def _consequences(actor: Character, target: Character, outcome: CheckOutcome) -> list[str]:
    """Say what a trick brings, a sentence for each character."""
    said = (
        [f"{outcome.brings.said[0].upper()}{outcome.brings.said[1:]}."]
        if outcome.brings.said
        else []
    )
    for role, block in ((Role.OTHER, target), (Role.ACTOR, actor)):
        own = [effect for effect in outcome.effects if effect.on is role]
        gains = [each.condition.name for each in own if isinstance(each, Inflict)]
        states = listing((name for name in gains if name != "break"), "and")
        verbs = [f"is {states}"] if states else []
        verbs += [f"turns {each.value}" for each in own if isinstance(each, SetKey)]
        verbs += ["breaks: attacks, flees or collapses, as you choose"] if "break" in gains else []
        if verbs:
            said.append(f"{block.name[0].upper()}{block.name[1:]} {', and '.join(verbs)}.")
    return said


def check_result(
    preview: Report, actor: Character, target: Character, plan: CheckPlan, outcome: CheckOutcome
) -> Report:
    preview = preview._replace(notes=[*_consequences(actor, target, outcome), *preview.notes])
    report = _trick_result(preview, actor, plan.trick, outcome.roll, outcome.verdict.upper())
    report = report._replace(facts={**report.facts, "brings": outcome.brings.words()})
    return plan.options.forced.add_to(report, outcome.rolled, outcome.verdict is not Result.GLITCH)


ATTACK = ContestRules(
    contests.read_attack,
    contests.plan_attack,
    contests.resolve_attack,
    contests.attack_odds,
    attack_preview,
    attack_result,
    requirement=requirement,
    gives_opening=lambda outcome: outcome.roll.result in (Result.FADE, Result.GLITCH),
)
CHECK = ContestRules(
    contests.read_check,
    contests.plan_check,
    contests.resolve_check,
    contests.check_odds,
    check_preview,
    check_result,
    requirement=requirement,
    attempt=attempt,
    failed=lambda outcome: outcome.verdict is Result.GLITCH,
    is_group=contests.is_group,
    hardness=contests.hardness,
)
