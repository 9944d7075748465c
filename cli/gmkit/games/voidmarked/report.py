"""The wording of Voidmarked's attacks and checks."""

from gmkit.dice.cards import RED_JOKER
from gmkit.dice.notation import parse
from gmkit.dice.rolling import working
from gmkit.games.common.block import Block
from gmkit.games.common.display import Requirement, attack_title, decided, with_forced_loss
from gmkit.games.common.fields import HouseRules
from gmkit.games.voidmarked import attack, character, check, rules, schema
from gmkit.games.voidmarked.effort import Effort
from gmkit.games.voidmarked.effort_report import effort_row, flip_row, stacking_ruling
from gmkit.report import Caution, Report, Row
from gmkit.words import spaced


def cannot_act(actor: Block, state: str) -> str:
    return f"{actor.name} is {state} and cannot attack."


def preview(
    actor: Block, other: Block, plan: attack.Plan | check.Plan, house: HouseRules
) -> Report:
    if isinstance(plan, attack.Plan):
        report = _attack_preview(actor, other, plan, house)
    else:
        report = _check_preview(actor, plan)
    if plan.needs.cards:
        return report._replace(rulings=[*report.rulings, schema.CARD_VALUES.key])
    return report


def result(
    preview: Report, actor: Block, other: Block, plan: attack.Plan | check.Plan, outcome: object
) -> Report:
    if isinstance(plan, check.Plan) and isinstance(outcome, check.Outcome):
        report = _check_result(preview, actor, plan, outcome)
        return with_forced_loss(report, plan.options.forced, outcome.rolled)
    assert isinstance(plan, attack.Plan) and isinstance(outcome, attack.Outcome)
    return _attack_result(preview, actor, other, plan, outcome)


def _attack_preview(attacker: Block, target: Block, plan: attack.Plan, house: HouseRules) -> Report:
    if plan.automatic:
        rows = [Row(target.name, "", "paralyzed: every attack hits, and no card is drawn")]
    else:
        rows = [effort_row(attacker.name, plan.attack), effort_row(target.name, plan.defence)]
    notes = []
    if plan.damage:
        rows.append(Row("Damage", "", plan.damage.text))
        notes = list(map(Caution, plan.damage.warnings))
    rulings = list(character.health(attacker, house).rulings) if attacker.wounds else []
    if not plan.minor_attacker:
        rulings.append(schema.ATTACK_STAT.key)
    rulings += stacking_ruling(plan.attack, plan.defence)
    if not plan.minor_attacker and not plan.automatic:
        rulings.append(schema.CRITICAL.key)
    title = attack_title(attacker, target, plan.weapon.name)
    return Report("", title, rows, notes=notes, rulings=rulings)


def _attack_result(
    preview: Report, attacker: Block, target: Block, plan: attack.Plan, outcome: attack.Outcome
) -> Report:
    sides = {"attack": outcome.attack._asdict(), "defence": outcome.defence._asdict()}
    if plan.automatic:
        rows, totals = [preview.rows[0]], None
        sides = {name: side | {"total": None} for name, side in sides.items()}
    else:
        rows = [
            flip_row(attacker.name, plan.attack, *outcome.attack),
            flip_row(target.name, plan.defence, *outcome.defence),
        ]
        totals = outcome.attack.total, outcome.defence.total
    if outcome.hit and plan.damage and outcome.loss is not None:
        rows.append(_damage_row(plan.damage.text, outcome, outcome.loss))
    facts = {"hit": outcome.hit, "critical": outcome.critical, "automatic": plan.automatic}
    report = preview._replace(
        rows=rows,
        facts={**facts, "damage": outcome.loss, "loss": outcome.loss, **sides},
        notes=[*_why(plan, outcome), *preview.notes],
    )
    if outcome.critical:
        report = report._replace(warnings=_less_than_high(plan))
        return decided(report, "CRITICAL", True, totals)._replace(tone="great")
    return decided(report, "HIT" if outcome.hit else "MISS", outcome.hit, totals)


def _less_than_high(plan: attack.Plan) -> list[str]:
    """For a plain number that was given in place of the weapon's dice."""
    if plan.damage is None or plan.weapon.damage is None or not isinstance(plan.damage.root, int):
        return []
    high = attack.high_damage(parse(str(plan.weapon.damage)))
    if high <= plan.damage.root:
        return []
    return [
        f"A critical deals High damage, which is {high} with {plan.weapon.name}, but "
        f"{plan.damage.root} was given. To change it: gmkit last --damage {high}"
    ]


def _damage_row(dice: str, outcome: attack.Outcome, loss: int) -> Row:
    if outcome.rolled is None:
        return Row("Damage", loss, f"High: the most that {dice} deals")
    if outcome.rolled.dice:
        return Row("Damage", loss, [f"{dice}: ", *working(outcome.rolled.result)])
    return Row("Damage", loss)


def _why(plan: attack.Plan, outcome: attack.Outcome) -> list[str]:
    if outcome.critical and outcome.attack.kept == RED_JOKER:
        return ["The Red Joker: High damage, and resistances do not count."]
    if outcome.critical:
        bare = plan.critical_rule == "defence"
        doubled = f"Defence {plan.bare_defence}" if bare else outcome.defence.total
        return [f"At least twice {doubled} ({schema.CRITICAL.key}): resistances do not count."]
    if outcome.attack.total == outcome.defence.total and not plan.automatic:
        return ["A tie avoids a Minor NPC's attack." if plan.avoidable else "A tie hits."]
    return []


def _check_preview(block: Block, plan: check.Plan) -> Report:
    notes = []
    if plan.options.drama and not plan.drama_allowed:
        reason = (
            f"the margin is over {rules.DRAMA_MARGIN}" if plan.minor else "it is for Minor NPCs"
        )
        notes.append(Caution(f"The Drama Rule does nothing: {reason}."))
    return Report(
        "",
        f"{block.name} checks {spaced(plan.options.name).title()}",
        [effort_row(block.name, plan.effort), Row("TN", plan.options.tn)],
        notes=notes,
        rulings=[schema.CHECK_STAT.key, *stacking_ruling(plan.effort)],
    )


def _check_result(
    preview: Report, block: Block, plan: check.Plan, outcome: check.Outcome
) -> Report:
    flip, tn, notes = outcome.flip, plan.options.tn, []
    if flip.total == tn:
        notes.append("A total equal to the TN passes (gmkit's ruling).")
    if plan.drama_allowed and not plan.options.drama:
        notes.append("Close enough for the Drama Rule: gmkit last --drama")
    facts = {"success": outcome.passed, **flip._asdict(), "tn": tn}
    report = preview._replace(
        rows=[flip_row(block.name, plan.effort, *flip), Row("TN", tn)],
        facts=facts | {"drama_allowed": plan.drama_allowed},
        notes=[*notes, *preview.notes],
    )
    return decided(report, "PASS" if outcome.passed else "FAIL", outcome.passed, (flip.total, tn))


def ahead(attacker: Block, target: Block, plan: attack.Plan) -> Requirement:
    ours, theirs, top = plan.attack, plan.defence, max(plan.values.worth.values())
    if plan.automatic:
        needs = f"{target.name} is paralyzed: it hits"
    elif ours.cards and theirs.cards:
        needs = f"{attacker.name} flips {ours.bonus:+}{_edge(ours)}"
        needs += f" against {target.name}'s flip {theirs.bonus:+}{_edge(theirs)}"
    elif ours.cards:
        needs = (
            f"{attacker.name} needs {theirs.bonus} (card {theirs.bonus - ours.bonus}+){_edge(ours)}"
        )
    elif theirs.cards:
        card = ours.bonus - theirs.bonus
        needs = f"{target.name} needs {ours.bonus} to avoid (card {card}+){_edge(theirs)}"
    else:
        needs = f"{ours.bonus} against {theirs.bonus}"
    return Requirement(needs, {"total": top + ours.bonus, "target_total": top + theirs.bonus})


def _edge(effort: Effort) -> str:
    if effort.cards == 1:
        return ""
    name = "Advantage" if effort.best else "Disadvantage"
    return f", {name}" if effort.cards == 2 else f", {name} x{effort.cards - 1}"
