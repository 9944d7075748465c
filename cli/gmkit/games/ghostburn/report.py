"""The wording of Ghostburn's attacks and checks."""

from gmkit.games.common.block import Block
from gmkit.games.common.display import Requirement, added, attack_title, decided, with_forced_loss
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.terms import total
from gmkit.games.ghostburn import attack, character, check, rules, schema, tables
from gmkit.games.ghostburn.trick import Trick
from gmkit.report import Caution, Report, Row, Tone
from gmkit.words import listing, quote, spaced

_TONES: dict[str, Tone] = {"cool": "great", "success": "good", "fade": "mixed", "glitch": "bad"}
_BRINGS = {
    "Combat Opportunity": "Combat Opportunity: the target may move or attack at once, for free.",
    "weapon jam": "Weapon jam: 1 Action Point to clear.",
    "suppressed": "The target is suppressed.",
}


def cannot_act(actor: Block, state: str) -> str:
    return f"{actor.name} is {state} and cannot roll."


def preview(
    actor: Block, other: Block, plan: attack.Plan | check.Plan, house: HouseRules
) -> Report:
    trick, notes = plan.trick, list[str]()
    if trick.announced is None:
        rows = [Row(actor.name, f"{total(trick.bonus):+}", "2d10" + added(trick.bonus))]
    else:
        rows = [Row(actor.name, trick.announced, "announced")]
    rows.append(_dl_row(trick))
    reached, beyond = rules.shifted(trick.rung, total(trick.steps))
    if beyond:
        call = "impossible" if beyond > 0 else "trivial"
        notes.append(f"The ladder ends at {reached.title()}: you may call it {call}.")
    if isinstance(plan, attack.Plan):
        title = attack_title(actor, other, plan.weapon.name)
        notes += _attack_notes(actor, plan)
        if plan.damage:
            rows.append(Row("Damage", "", _array(plan)))
    elif not trick.name:
        title = f"{actor.name} rolls"
    else:
        title = f"{actor.name} tries {spaced(trick.name)}"
        if not other.sheetless or other.kind == "pc":
            title += f" against {other.name}"
    if trick.stunned:
        notes.append(Caution(f"{actor.name} is stunned and cannot act, but the roll is made."))
    health = character.health(actor, house)
    rulings = health.rulings if actor.wounds else ()
    if health.stage and health.impaired:
        rulings = (schema.PLAYER_WOUNDS.key,)
    return Report("", title, rows, notes=notes, rulings=rulings)


def result(
    preview: Report,
    actor: Block,
    other: Block,
    plan: attack.Plan | check.Plan,
    outcome: attack.Outcome | check.Outcome,
) -> Report:
    trick, (dice, made, name) = plan.trick, outcome.roll
    working = f"[{dice[0]} {dice[1]}]{added(trick.bonus)}" if dice else "announced"
    rows, notes = [Row(actor.name, made, working), _dl_row(trick)], []
    facts = {"outcome": name, "success": name != "glitch", "dice": dice, "total": made}
    facts["dl"] = trick.dl
    if name != "success":
        tens = "Two 10s: " if name != rules.outcome(made, trick.dl) else ""
        notes.append((tens + rules.OUTCOMES[name]).capitalize() + ".")
    verdict = name.upper()
    if isinstance(plan, attack.Plan) and isinstance(outcome, attack.Outcome):
        hit = outcome.place is not None
        verdict = f"{'HIT' if hit else 'MISS'} ({name})"
        facts = {"hit": hit, "damage": outcome.damage, "loss": outcome.loss, **facts}
        facts["brings"] = brings = rules.brings(trick.name, name)
        notes += [_BRINGS.get(each, f"{each.capitalize()}.") for each in brings]
        if "suppressed" in brings and not outcome.effects.inflicts:
            notes.append("Turns are not running, so add that condition yourself.")
        if outcome.place is not None and outcome.loss is not None:
            place = schema.DamageArray._fields[outcome.place]
            rows.append(Row("Damage", outcome.loss, f"{place} of {_array(plan)}"))
    report = preview._replace(rows=rows, facts=facts, notes=[*notes, *preview.notes])
    if isinstance(plan, check.Plan) and isinstance(outcome, check.Outcome):
        report = with_forced_loss(report, plan.forced, outcome.rolled)
    return decided(report, verdict, True, (made, trick.dl))._replace(tone=_TONES[name])


def _dl_row(trick: Trick) -> Row:
    working = f"{spaced(trick.name)}: {trick.rung.title()}" if trick.name else trick.rung.title()
    if steps := added(trick.steps):
        working += f"{steps} = {rules.shifted(trick.rung, total(trick.steps))[0].title()}"
    return Row("DL", trick.dl, working)


def _array(plan: attack.Plan) -> str:
    text = str(plan.damage)
    if plan.shelter:
        text += f", a place down for {listing(plan.shelter, 'and one for')}"
    return f"{text}, shared by {plan.spray[1]}" if plan.spray else text


def _attack_notes(attacker: Block, plan: attack.Plan) -> list[str]:
    notes: list[str] = []
    for armor, groups in plan.armors.items():
        if not groups:
            notes.append(Caution(f"{quote(armor)} has no ratings, so it was not applied."))
        elif not plan.weapon.group:
            notes.append(Caution(f"With no weapon group, {armor} was not applied: add --group."))
    if plan.borrowed_from:
        lacking, source = spaced(plan.trick.name), spaced(plan.borrowed_from)
        notes.append(
            Caution(
                f"{plan.weapon.name} has no array for {lacking}, so it borrows that of {source}."
            )
        )
    if (made := len(plan.situation.weapons) + 1) > tables.ACTION_POINTS:
        points = f"{tables.ACTION_POINTS} Action Points"
        notes.append(
            Caution(f"That is attack {made} of {attacker.name}'s turn, which has {points}.")
        )
    return notes


def ahead(attacker: Block, target: Block, plan: attack.Plan) -> Requirement:
    dl, steps = plan.trick.dl, added(plan.trick.steps)
    needs = f"{attacker.name} needs {dl} (fade {dl - rules.MARGIN}, cool {dl + rules.MARGIN})"
    return Requirement(
        needs + (f",{steps}" if steps else ""), {"total": 20 + total(plan.trick.bonus)}
    )
