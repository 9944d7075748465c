"""The wording of Ghostburn's attacks and checks."""

from gmkit.games.common.block import Role
from gmkit.games.common.contest import ContestRules, Effect, Inflict, PlainHit, Requirement, Verdict
from gmkit.games.common.display import added, attack_title, decided
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import TOTAL
from gmkit.games.common.terms import total
from gmkit.games.ghostburn import conditions, contests, options, rules, schema, tables
from gmkit.games.ghostburn.conditions import Rule
from gmkit.games.ghostburn.contests import AttackOutcome, AttackPlan, CheckOutcome, CheckPlan
from gmkit.games.ghostburn.effects import SetAttitude
from gmkit.games.ghostburn.rules import Attempt, Roll
from gmkit.games.ghostburn.schema import Character
from gmkit.games.ghostburn.tricks import Consequences, Keyword, Place, Result
from gmkit.record import replace
from gmkit.report import Caution, Report, Row, Style
from gmkit.words import key, listing, quote, spaced

MEANINGS = {
    Result.COOL: "success with a benefit",
    Result.SUCCESS: "success",
    Result.FADE: "success with a complication",
    Result.GLITCH: "failure with a complication",
}
_TONES = {
    Result.COOL: Style.GREAT,
    Result.SUCCESS: Style.GOOD,
    Result.FADE: Style.MIXED,
    Result.GLITCH: Style.BAD,
}


def in_words(consequences: Consequences) -> list[str]:
    """List what an outcome brings besides its damage, as JSON and `gmkit rules` give it."""
    words = [change.name.lower() for change in consequences.target]
    words += [f"user {rule.name}" for rule in consequences.user]
    if consequences.remark:
        words.append(consequences.remark)
    if consequences.jams:
        words.append("weapon jam")
    if consequences.gives_opportunity:
        words.append("Combat Opportunity")
    if consequences.alternative:
        words.append(f"or {consequences.alternative.wording}")
    return words


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _preview(
    title: str, actor: Character, attempt: Attempt, more_notes: list[str], house: HouseRules
) -> Report:
    if attempt.hopeless:
        row = Row(actor.name, "", f"no roll: {attempt.trick.refusal}")
    elif attempt.announced is None:
        row = Row(actor.name, f"{total(attempt.bonus):+}", "2d10" + added(attempt.bonus))
    else:
        row = Row(actor.name, attempt.announced, "announced")
    notes = []
    reached, beyond = rules.shifted(attempt.rung, total(attempt.steps))
    if beyond:
        call = "impossible" if beyond > 0 else "trivial"
        notes.append(f"The ladder ends at {reached.title()}: you may call it {call}.")
    notes += more_notes
    if attempt.outcome:
        notes.append(f"The outcome is set to {attempt.outcome}.")
    elif attempt.bettered_by:
        notes.append(f"The target is {attempt.bettered_by}, so the outcome is one better.")
    if state := attempt.in_spite_of:
        notes.append(Caution(f"{actor.name} is {state} and cannot act, but the roll is made."))
    health = rules.health(actor, house)
    rulings = health.rulings if actor.wounds else ()
    if health.stage and health.impaired:
        rulings = (schema.PLAYER_WOUNDS.key,)
    return Report("", title, [row, _dl_row(attempt)], notes=notes, rulings=rulings)


def _result(
    preview: Report, actor: Character, attempt: Attempt, roll: Roll, verdict: str
) -> Report:
    row = preview.rows[0]
    if roll.total is not None and roll.dice:
        row = Row(actor.name, roll.total, f"[{roll.dice[0]} {roll.dice[1]}]{added(attempt.bonus)}")
    report = replace(
        preview,
        rows=[row, _dl_row(attempt)],
        facts={
            "outcome": roll.result,
            "success": roll.result is not Result.GLITCH,
            "dice": roll.dice,
            "total": roll.total,
            "dl": attempt.dl,
        },
        notes=[*_meaning(attempt, roll), *preview.notes],
    )
    totals = None if roll.total is None else (roll.total, attempt.dl)
    return decided(report, verdict, tone=_TONES[roll.result], totals=totals)


def _meaning(attempt: Attempt, roll: Roll) -> list[str]:
    if roll.result is Result.SUCCESS or attempt.hopeless:
        return []
    if list(roll.dice) == [10, 10] and (roll.total or 0) < attempt.dl + rules.MARGIN:
        return [f"Two 10s: {MEANINGS[roll.result]}."]
    return [_sentence(MEANINGS[roll.result])]


def _dl_row(attempt: Attempt) -> Row:
    working = attempt.rung.title()
    if attempt.trick.name:
        working = f"{spaced(attempt.trick.name)}: {working}"
    if attempt.steps:
        reached, _ = rules.shifted(attempt.rung, total(attempt.steps))
        working += f"{added(attempt.steps)} = {reached.title()}"
    return Row("DL", attempt.dl, working)


def attack_preview(
    attacker: Character, target: Character, plan: AttackPlan, house: HouseRules
) -> Report:
    title = attack_title(attacker, target, plan.weapon.name)
    report = _preview(title, attacker, plan.attempt, _attack_cautions(attacker, plan), house)
    rows, rulings = list(report.rows), list(report.rulings)
    if plan.damage:
        rows.append(Row("Damage", "", _array(plan)))
    if plan.weapon.base is not None and attacker.stats.strength is None:
        rulings.append(schema.STRENGTH.key)
    return replace(report, rows=rows, rulings=rulings)


def attack_result(
    preview: Report, attacker: Character, _: Character, plan: AttackPlan, outcome: AttackOutcome
) -> Report:
    result, blow = outcome.roll.result, outcome.blow
    preview = replace(preview, notes=[*_attack_notes(plan, result), *preview.notes])
    verdict = f"{outcome.verdict.upper()} ({result})"
    report = _result(preview, attacker, plan.attempt, outcome.roll, verdict)
    rows = list(report.rows)
    if blow.place is not None and blow.loss is not None:
        rows.append(Row("Damage", blow.loss, _damage_working(plan, blow.place)))
    facts = {
        "hit": outcome.verdict is Verdict.HIT,
        "damage": blow.damage,
        "loss": blow.loss,
        **report.facts,
        "brings": in_words(plan.attempt.trick.brings(result)),
    }
    return replace(report, rows=rows, facts=facts)


def _attack_notes(plan: AttackPlan, result: Result) -> list[str]:
    """Say what an attack brings besides its damage."""
    consequences = plan.attempt.trick.brings(result)
    alternative = consequences.alternative
    if alternative and plan.takes_alternative(result):
        return [f"Taken: {alternative.wording}."]
    notes = [
        f"The target is {rule.name}." for rule in consequences.target if isinstance(rule, Rule)
    ]
    if consequences.remark:
        notes.append(_sentence(consequences.remark))
    if consequences.jams:
        notes.append("Weapon jam: 1 Action Point to clear.")
    if consequences.gives_opportunity:
        notes.append("Combat Opportunity: the target may move or attack at once, for free.")
    if alternative:
        how = ": gmkit last --normal" if alternative.damage is Place.NORMAL else "."
        notes.append(f"Or {alternative.wording}{how}")
    if plan.options.normal:
        notes.append(Caution("--normal does nothing: this outcome has no such choice."))
    if plan.postponed(result):
        notes.append("Turns are not running, so add that condition yourself.")
    return notes


def _is_flat(plan: AttackPlan) -> bool:
    return plan.damage is not None and plan.damage.minimum == plan.damage.maximum


def _damage_working(plan: AttackPlan, place: Place) -> str:
    if _is_flat(plan):
        return _array(plan) if plan.options.spray else ""
    return f"{place.name.lower()} of {_array(plan)}"


def _array(plan: AttackPlan) -> str:
    text = str(plan.damage.normal if plan.damage and _is_flat(plan) else plan.damage)
    if plan.shelter and not _is_flat(plan):
        text += f", a place down for {listing(plan.shelter, 'and one for')}"
    if plan.options.spread and plan.is_further_target:
        return f"{text}, beside the one aimed at"
    if plan.options.spray:
        return f"{text}, shared by {plan.options.spray.size}"
    return text


def _attack_cautions(attacker: Character, plan: AttackPlan) -> list[str]:
    notes = []
    for armor, groups in plan.armors.items():
        if not groups:
            notes.append(f"{quote(armor)} has no ratings, so it was not applied.")
        elif not plan.weapon.group:
            notes.append(f"With no weapon group, {armor} was not applied: add --group.")
    if plan.borrowed_from:
        notes.append(
            f"{plan.weapon.name} has no array for {spaced(plan.attempt.trick.name)}, "
            f"so it borrows that of {spaced(plan.borrowed_from)}."
        )
    if plan.clears_jam and not plan.is_further_target:
        notes.append(f"{plan.weapon.name} was jammed, and clearing it cost an Action Point.")
    used = plan.situation.points + plan.summary.points
    if plan.situation.turns_run and used > tables.ACTION_POINTS:
        made = len(plan.situation.weapons) + 1
        notes.append(
            f"That is attack {made} of {attacker.name}'s turn, and takes it to {used} of its "
            f"{tables.ACTION_POINTS} Action Points."
        )
    return list(map(Caution, notes))


def requirement(attacker: Character, _: Character, plan: AttackPlan | CheckPlan) -> Requirement:
    attempt, dl = plan.attempt, plan.attempt.dl
    if attempt.hopeless:
        return Requirement(attempt.trick.refusal.capitalize())
    text = f"{attacker.name} needs {dl} (fade {dl - rules.MARGIN}, cool {dl + rules.MARGIN})"
    if attempt.steps:
        text += f",{added(attempt.steps)}"
    return Requirement(text, [(TOTAL, 20 + total(attempt.bonus))])


def deed(plan: CheckPlan) -> str:
    name = plan.attempt.trick.name
    return f"tries {spaced(name)}" if name else "rolls"


def check_preview(actor: Character, other: Character, plan: CheckPlan, house: HouseRules) -> Report:
    trick, title, notes = plan.attempt.trick, f"{actor.name} {deed(plan)}", []
    if trick.name and (other.is_player or not other.sheetless):
        title += f" against {other.name}"
    is_off_sheet = trick.has(Keyword.SIGNATURE) and trick.name not in map(key, actor.stats.tricks)
    if is_off_sheet and plan.options.is_voluntary and not actor.sheetless:
        name = spaced(trick.name).capitalize()
        notes.append(f"{name} is a signature trick, and is not on their sheet.")
    stays_broken = conditions.BREAK.is_on(actor) and conditions.BREAK not in plan.shakes_off
    if plan.attempt.is_plain_and_easy and stays_broken:
        notes.append("Only a roll with no bonus ends a break: add --bonus 0.")
    return _preview(title, actor, plan.attempt, notes, house)


def _check_notes(actor: Character, target: Character, outcome: CheckOutcome) -> list[str]:
    """Say what a trick brings, a sentence for each character."""
    notes = []
    if outcome.consequences.remark:
        notes.append(_sentence(outcome.consequences.remark))
    for role, block in ((Role.OTHER, target), (Role.ACTOR, actor)):
        if verbs := _verbs([effect for effect in outcome.effects if effect.on is role]):
            notes.append(_sentence(f"{block.name} {', and '.join(verbs)}"))
    return notes


def _verbs(effects: list[Effect]) -> list[str]:
    """Say what these effects make of one character."""
    gained = [effect.condition.name for effect in effects if isinstance(effect, Inflict)]
    verbs = []
    if states := [name for name in gained if name != conditions.BREAK.name]:
        verbs.append(f"is {listing(states, 'and')}")
    verbs += [f"turns {effect.attitude}" for effect in effects if isinstance(effect, SetAttitude)]
    if conditions.BREAK.name in gained:
        verbs.append("breaks: attacks, flees or collapses, as you choose")
    return verbs


def check_result(
    preview: Report, actor: Character, target: Character, plan: CheckPlan, outcome: CheckOutcome
) -> Report:
    preview = replace(preview, notes=[*_check_notes(actor, target, outcome), *preview.notes])
    report = _result(preview, actor, plan.attempt, outcome.roll, outcome.verdict.upper())
    report = replace(report, facts={**report.facts, "brings": in_words(outcome.consequences)})
    return plan.options.forced.add_to(report, outcome.rolled, outcome.verdict is not Result.GLITCH)


def plain_hit(plan: AttackPlan) -> PlainHit | None:
    loss = contests.blow_of(plan, Result.SUCCESS).loss
    return None if loss is None else PlainHit(str(loss), _damage_working(plan, Place.NORMAL))


ATTACK = ContestRules(
    options.read_attack,
    contests.plan_attack,
    contests.resolve_attack,
    contests.attack_odds,
    attack_preview,
    attack_result,
    requirement=requirement,
    plain_hit=plain_hit,
    gives_opening=lambda outcome: outcome.roll.result in (Result.FADE, Result.GLITCH),
)
CHECK = ContestRules(
    options.read_check,
    contests.plan_check,
    contests.resolve_check,
    contests.check_odds,
    check_preview,
    check_result,
    requirement=requirement,
    attempt=deed,
    failed=lambda outcome: outcome.verdict is Result.GLITCH,
    is_group=options.is_group,
    hardness=contests.hardness,
    retarget=lambda plan, other: replace(plan, target=other),
)
