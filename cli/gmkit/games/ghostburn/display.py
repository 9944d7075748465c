"""The wording of Ghostburn's attacks and checks."""

from gmkit.games.common.block import Role
from gmkit.games.common.contest import ContestRules, Effect, Inflict, PlainHit, Requirement, Verdict
from gmkit.games.common.display import added, attack_title, decided
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import TOTAL
from gmkit.games.common.terms import total
from gmkit.games.ghostburn import conditions, contests, options, rules, schema, tables
from gmkit.games.ghostburn.contests import AttackOutcome, AttackPlan, CheckOutcome, CheckPlan
from gmkit.games.ghostburn.effects import SetAttitude
from gmkit.games.ghostburn.outcomes import NOTHING, Consequences, Place, Result
from gmkit.games.ghostburn.rules import Attempt, Roll
from gmkit.games.ghostburn.schema import Character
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
    """List what an outcome brings besides its damage, as JSON gives it."""
    words = [change.name.lower() for change in consequences.target]
    if health := consequences.health:
        words.append(f"heals {health}" if health > 0 else f"loses {-health}")
    words += [f"ends {rule.name}" for rule in consequences.ends]
    words += [f"user {rule.name}" for rule in consequences.user]
    if consequences.remark:
        words.append(consequences.remark)
    if consequences.jams:
        words.append("weapon jam")
    if consequences.gives_opportunity:
        words.append("Combat Opportunity")
    if consequences.alternative:
        words.append(f"or {_as_a_choice(consequences.alternative)}")
    return words


def in_full(consequences: Consequences) -> str:
    """Say all that an outcome brings."""
    damage = [] if consequences.damage is None else [_damage_in_words(consequences)]
    return ", ".join([*damage, *in_words(consequences)]) or "nothing"


def _damage_in_words(consequences: Consequences) -> str:
    place = "no" if consequences.damage is None else consequences.damage.name.lower()
    return f"{place} damage" + (" twice" if consequences.times > 1 else "")


def _as_a_choice(alternative: Consequences) -> str:
    return listing([_damage_in_words(alternative), *in_words(alternative)], "and")


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _preview(
    title: str, actor: Character, attempt: Attempt, more_notes: list[str], house: HouseRules
) -> Report:
    if attempt.hopeless:
        row = Row(actor.name, "", f"no roll: {attempt.hopeless}")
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
    if attempt.worsened_by and not attempt.outcome:
        notes.append(f"{actor.name} is {attempt.worsened_by}, so the outcome is one worse.")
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
            "outcome": attempt.named(roll.result),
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
    if roll.result is Result.SUCCESS or attempt.hopeless or attempt.is_basic:
        return []
    if list(roll.dice) == [10, 10] and (roll.total or 0) < attempt.dl + rules.MARGIN:
        return [f"Two 10s: {MEANINGS[roll.result]}."]
    return [_sentence(MEANINGS[roll.result])]


def _dl_row(attempt: Attempt) -> Row:
    working = attempt.rung.title()
    if attempt.trick.name:
        working = f"{spaced(attempt.trick.name)}: {working}"
    if attempt.is_basic:
        working += ", a Basic roll"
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
    is_by_strength = plan.weapon.base is not None or not plan.weapon.name
    if (
        is_by_strength
        and plan.damage
        and not plan.options.damage
        and attacker.stats.strength is None
    ):
        rulings.append(schema.STRENGTH.key)
    return replace(report, rows=rows, rulings=rulings)


def attack_result(
    preview: Report,
    attacker: Character,
    target: Character,
    plan: AttackPlan,
    outcome: AttackOutcome,
) -> Report:
    result, blow = outcome.roll.result, outcome.blow
    notes = [
        *_told(attacker, target, plan.consequences(result), outcome.effects),
        *_choices(plan, result),
    ]
    preview = replace(preview, notes=[*notes, *preview.notes])
    verdict = f"{outcome.verdict.upper()} ({result})"
    report = _result(preview, attacker, plan.attempt, outcome.roll, verdict)
    rows = list(report.rows)
    if blow.place is not None and blow.loss is not None:
        twice = ", twice" if plan.consequences(result).times > 1 else ""
        rows.append(Row("Damage", blow.loss, _damage_working(plan, blow.place) + twice))
    facts = {
        "hit": outcome.verdict is Verdict.HIT,
        "damage": blow.damage,
        "loss": blow.loss,
        **report.facts,
        "brings": in_words(plan.consequences(result)),
    }
    return replace(report, rows=rows, facts=facts)


def _told(
    actor: Character, target: Character, consequences: Consequences, effects: list[Effect]
) -> list[str]:
    """Say what a trick brings besides its damage, with a sentence for each character."""
    notes = [_sentence(consequences.remark)] if consequences.remark else []
    for role, block in ((Role.OTHER, target), (Role.ACTOR, actor)):
        own = [effect for effect in effects if effect.on is role]
        if verbs := _verbs(own, consequences if role is Role.OTHER else NOTHING):
            name = "The target" if block.sheetless and role is Role.OTHER else block.name
            notes.append(_sentence(f"{name} {', and '.join(verbs)}"))
    if consequences.jams:
        notes.append("Weapon jam: 1 Action Point to clear.")
    if consequences.gives_opportunity:
        notes.append("Combat Opportunity: the target may move or attack at once, for free.")
    return notes


def _choices(plan: AttackPlan, result: Result) -> list[str]:
    alternative = plan.published(result).alternative
    if alternative is None:
        idle = Caution("--normal does nothing: this outcome has no such choice.")
        return [idle] if plan.options.normal else []
    if plan.options.normal:
        return [f"Taken: {_as_a_choice(alternative)}."]
    flag = "suppress" if alternative.damage is None else "normal"
    return [f"Or {_as_a_choice(alternative)}: gmkit last --{flag}"]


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
        return f"{text}, shared by {plan.options.among.size}"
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
        return Requirement(attempt.hopeless.capitalize())
    text = f"{attacker.name} needs {dl}"
    if not attempt.is_basic:
        text += f" (fade {dl - rules.MARGIN}, cool {dl + rules.MARGIN})"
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
    is_off_sheet = trick.is_signature and trick.name not in map(key, actor.stats.tricks)
    if is_off_sheet and plan.options.is_voluntary and not actor.sheetless:
        name = spaced(trick.name).capitalize()
        notes.append(f"{name} is a signature trick, and is not on their sheet.")
    stays_broken = conditions.BREAK.is_on(actor) and conditions.BREAK not in plan.shakes_off
    if not trick.name and plan.attempt.rung == "easy" and stays_broken:
        notes.append("Only a Basic roll with no bonus ends a break: add --basic.")
    return _preview(title, actor, plan.attempt, notes, house)


def _check_notes(
    actor: Character, target: Character, plan: CheckPlan, outcome: CheckOutcome
) -> list[str]:
    if plan.attempt.trick.deals_damage and plan.has_outcomes:
        return [f"{in_full(outcome.consequences).capitalize()}. A duel would apply that."]
    if plan.attempt.is_basic and rules.is_dying(actor):
        is_stable = outcome.roll.result is not Result.GLITCH
        return ["Stable, with 1 health." if is_stable else "One more mark toward death."]
    return _told(actor, target, outcome.consequences, outcome.effects)


def _verbs(effects: list[Effect], consequences: Consequences) -> list[str]:
    """Say what these effects make of one character."""
    gained = [effect.condition.name for effect in effects if isinstance(effect, Inflict)]
    verbs = []
    if health := consequences.health:
        verbs.append(f"heals {health}" if health > 0 else f"loses {-health}")
    verbs += [f"is no longer {rule.name}" for rule in consequences.ends]
    if states := [name for name in gained if name != conditions.BREAK.name]:
        verbs.append(f"is {listing(states, 'and')}")
    verbs += [f"turns {effect.attitude}" for effect in effects if isinstance(effect, SetAttitude)]
    if conditions.BREAK.name in gained:
        is_told_how = consequences.remark.startswith("the target")
        verbs.append(
            "breaks" if is_told_how else "breaks: attacks, flees or collapses, as you choose"
        )
    return verbs


def check_result(
    preview: Report, actor: Character, target: Character, plan: CheckPlan, outcome: CheckOutcome
) -> Report:
    preview = replace(preview, notes=[*_check_notes(actor, target, plan, outcome), *preview.notes])
    report = _result(preview, actor, plan.attempt, outcome.roll, outcome.verdict.upper())
    report = replace(report, facts={**report.facts, "brings": in_words(outcome.consequences)})
    return plan.options.forced.add_to(
        report, outcome.rolled, outcome.roll.result is not Result.GLITCH
    )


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
    is_clean_hit=lambda outcome: outcome.roll.result is not Result.FADE,
    provoked=contests.provoked_by,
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
    failed=lambda outcome: outcome.roll.result is Result.GLITCH,
    is_action=options.is_action,
    is_group=options.is_group,
    hardness=contests.hardness,
    retarget=lambda plan, other: replace(plan, target=other),
)
