"""The wording of METTLE's attacks, Saves and Checks."""

from collections.abc import Sequence

from gmkit.dice.expression import Expression
from gmkit.dice.pools import Throw
from gmkit.dice.rolling import pool_line, working
from gmkit.games.common.contest import ContestRules, PlainHit, Requirement, Verdict
from gmkit.games.common.display import added, attack_title, decided, summed, tone_for
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.terms import Term, total
from gmkit.games.mettle import contests, options, rules, schema
from gmkit.games.mettle.conditions import RATTLED
from gmkit.games.mettle.contests import AttackOutcome, AttackPlan, CheckOutcome, CheckPlan
from gmkit.games.mettle.options import Thrower
from gmkit.games.mettle.rules import Blow, Landed, Pool, Thrown
from gmkit.games.mettle.schema import Character
from gmkit.record import asdict, replace
from gmkit.report import Caution, Report, Row, Span, Style


def _no_action_notes(actor: Character, conditions: Sequence[str]) -> list[str]:
    return [
        Caution(f"{actor.name} is {name} and has no Action, but it is taken.")
        for name in conditions
    ]


def attempt(plan: CheckPlan) -> str:
    if action := plan.options.action:
        return "Rallies" if action == schema.RALLY else f"tries {action.title()}"
    return f"checks {plan.options.name}".strip()


def check_preview(actor: Character, other: Character, plan: CheckPlan, house: HouseRules) -> Report:
    against = Row("Difficulty", plan.pool.difficulty, plan.source)
    rows = [_pool_row(actor.name, plan.pool), _with_hindrances(against, plan.pool)]
    title, notes = f"{actor.name} {attempt(plan)}", _no_action_notes(actor, plan.no_action)
    if plan.options.action in schema.ACTIONS and not other.sheetless:
        title += f" against {other.name}"
    return Report("", title, rows, notes=notes, rulings=[schema.TIES_SUCCEED.key])


def check_result(
    preview: Report, actor: Character, _: Character, plan: CheckPlan, outcome: CheckOutcome
) -> Report:
    report, passed = _with_throw(preview, actor, plan.pool, outcome.thrown), outcome.thrown.success
    if (healed := outcome.heals) is not None:
        rows = [*report.rows, Row("Heals", healed, "2 + Edge" if passed else "")]
        report = replace(report, rows=rows, facts={**report.facts, "healed": healed})
    brings = _brings(plan.options.action, passed, outcome.thrown.throw.edge)
    if plan.options.action in schema.ACTIONS:
        report = replace(report, facts={**report.facts, "brings": brings})
    report = replace(report, notes=[*brings, *report.notes, *preview.notes])
    report = decided(report, outcome.verdict.upper(), tone=tone_for(passed), totals=report.totals)
    return plan.options.forced.add_to(report, outcome.rolled, passed)


def _brings(action: str, passed: bool, edge: int) -> list[str]:
    match action:
        case "parley" if passed and edge:
            return [f"The Difficulty of talking them back is {edge} higher."]
        case "sneak" if passed:
            return ["They may be surprised: add that condition if they are."]
        case "rattle":
            return [f"Its Rallies are harder by {rules.recovered(passed, edge)}."]
        case "aid":
            return ["Their life is saved." if passed else "The patient dies."]
    return []


def check_requirement(actor: Character, _: Character, plan: CheckPlan) -> Requirement:
    return _to_throw(actor, plan.pool, "")


def _to_throw(player: Character, pool: Pool, purpose: str) -> Requirement:
    score = pool.difficulty if pool.ties_succeed else pool.difficulty + 1
    text = f"{player.name} needs Score {score} on {pool.size}D{purpose}"
    return Requirement(text, [(schema.SCORE, 3 * pool.size), (schema.EDGE, pool.size)])


def attack_preview(
    actor: Character, other: Character, plan: AttackPlan, house: HouseRules
) -> Report:
    rulings, notes = [schema.TIES_SUCCEED.key], _no_action_notes(actor, plan.no_action)
    title = attack_title(actor, other, plan.weapon.name)
    if plan.options.area and plan.blow:
        return Report("", f"{title}, an Area Attack", _blow_preview(plan.blow, "1d6"), notes=notes)
    rows = [_pool_row(_thrower(actor, other, plan).name, plan.pool)] if plan.pool else []
    if plan.difficulty:
        rows.append(_difficulty_row("Difficulty" if plan.pool else actor.name, plan))
        if len(plan.difficulty.parts) > 1:
            rulings.insert(0, schema.SPLIT.key)
        if plan.options.thrower is Thrower.NOBODY and plan.difficulty.value == total(plan.to_beat):
            notes.append(_tie_note(plan.ties_succeed))
    if plan.options.thrower is Thrower.TARGET:
        action = "ability" if plan.options.tested else plan.weapon.name or plan.options.kind
        whose = "the" if actor.sheetless else f"{actor.name}'s"
        title = f"{other.name}'s Save against {whose} {action}"
    else:
        rows.append(Row(other.name, total(plan.to_beat), summed(plan.to_beat)))
    if plan.pool:
        rows[1] = _with_hindrances(rows[1], plan.pool)
    if plan.blow and plan.blow.damage is not None:
        rows += _blow_preview(plan.blow, "Edge", plan.options.forced.damage)
    return Report("", title, rows, notes=notes, rulings=rulings)


def attack_result(
    preview: Report, actor: Character, other: Character, plan: AttackPlan, outcome: AttackOutcome
) -> Report:
    if plan.pool and outcome.thrown:
        report = _with_throw(preview, _thrower(actor, other, plan), plan.pool, outcome.thrown)
    elif plan.difficulty:
        totals = plan.difficulty.value, total(plan.to_beat)
        facts = {"difficulty": plan.difficulty.value}
        report = replace(preview, rows=preview.rows[:2], notes=[], facts=facts, totals=totals)
    else:
        report = replace(preview, rows=[], notes=[])

    hit, rows, warnings = outcome.verdict is Verdict.HIT, list(report.rows), list(report.warnings)
    dealt: dict[str, object] = {"hit": hit, "damage": 0, "loss": 0}
    if outcome.rolled and outcome.rolled.dice and outcome.landed:
        rows.append(Row("Rolled", outcome.rolled.total, working(outcome.rolled.result)))
    if (blow := outcome.blow) and outcome.landed:
        rows += _blow_rows(blow, outcome.landed, "1d6" if plan.options.area else "Edge")
        dealt |= _blow_facts(blow, outcome.landed)
        if isinstance(blow.defend, Pool):
            warnings += _impossible(other, blow.defend)
    notes = list(report.notes)
    if hit and plan.options.kind is schema.SaveKind.RATTLE:
        notes.append(f"{other.name} is rattled: Rallies are {RATTLED.rally} harder.")
    if plan.blow and plan.options.defend:
        notes += _defend_notes(actor, other, plan.blow, outcome.landed)
    report = replace(
        report,
        rows=rows,
        facts={**dealt, **report.facts},
        notes=[*notes, *preview.notes],
        warnings=warnings,
    )
    if plan.options.thrower is not Thrower.TARGET:
        return decided(report, outcome.verdict.upper(), tone=tone_for(hit), totals=report.totals)
    verdict = "FAILED" if hit else "SAVED"
    return decided(report, verdict, tone=tone_for(not hit), totals=report.totals)


def _with_throw(preview: Report, player: Character, pool: Pool, thrown: Thrown) -> Report:
    """Put the throw in place of the preview's pool and notes, and keep its Difficulty."""
    return replace(
        preview,
        rows=[*_throw_rows(player.name, pool, thrown), preview.rows[1]],
        facts=_throw_facts(pool, thrown),
        notes=_throw_notes(pool, thrown),
        warnings=_impossible(player, pool),
        totals=(thrown.throw.score, pool.difficulty),
    )


def _thrower(actor: Character, other: Character, plan: AttackPlan) -> Character:
    return other if plan.options.thrower is Thrower.TARGET else actor


def _with_hindrances(row: Row, pool: Pool) -> Row:
    if not pool.hindrances:
        return row
    return Row(row.label, pool.difficulty, f"{row.working}{added(pool.hindrances)}".strip())


def _impossible(player: Character, pool: Pool) -> list[str]:
    """Warn if what was announced cannot come up on the dice that gmkit knows of."""
    announced, size = pool.choices.announced, max(total(pool.terms), 0)
    if announced is None or (player.sheetless and pool.choices.pool is None):
        return []
    edges = [announced.edge] if pool.choices.edge_known else range(size + 1)
    if any(rules.can_throw(size, announced.score, edge) for edge in edges):
        return []
    return [
        f"{player.name} has {size}D, which cannot throw "
        f"Score {announced.score} with Edge {announced.edge}."
    ]


def _difficulty_row(label: str, plan: AttackPlan) -> Row:
    assert plan.difficulty
    value, terms, parts = plan.difficulty.value, plan.difficulty.terms, plan.difficulty.parts
    if plan.options.split:
        return Row(label, value, f"{summed(terms)}, split {'/'.join(map(str, parts))}")
    return Row(label, value, summed(terms) if terms[0].source or added(terms[1:]) else "")


def _pool_row(label: str, pool: Pool) -> Row:
    twist = "; Twists a failure" if pool.choices.twist else ""
    if pool.choices.announced:
        return _throw_row(label, [], pool.choices.announced, twist.lstrip("; "))
    return Row(label, f"{pool.size}D", summed(pool.terms) + twist)


def _throw_row(label: str, dice: Sequence[int], throw: Throw, aside: str) -> Row:
    faces = ["[", *pool_line(dice), "] "] if dice else []
    why = Span(f"; {aside or 'announced'}", Style.DIM)
    return Row(label, throw.score, [*faces, f"Edge {throw.edge}", why])


def _throw_rows(label: str, pool: Pool, thrown: Thrown) -> list[Row]:
    first = thrown.untwisted or thrown
    working = "" if pool.choices.announced else summed(pool.terms)
    rows = [_throw_row(label, first.dice, first.throw, working)]
    if thrown.untwisted:
        rows.append(_throw_row("Twist", thrown.dice, thrown.throw, "takes a complication"))
    return rows


def _throw_notes(pool: Pool, thrown: Thrown) -> list[str]:
    notes: list[str] = []
    if pool.choices.twist and not thrown.untwisted:
        reason = "the Check succeeded" if thrown.success else "there is no Edge to throw"
        notes.append(Caution(f"The Twist does nothing: {reason}."))
    elif not pool.choices.twist and pool.can_twist(thrown.throw):
        notes.append("The player may Twist: gmkit last --twist")
    if thrown.throw.score == pool.difficulty:
        notes.append(_tie_note(pool.ties_succeed))
    return notes


def _throw_facts(pool: Pool, thrown: Thrown) -> dict[str, object]:
    facts = {"success": thrown.success, "dice": thrown.dice, **asdict(thrown.throw)}
    return facts | {"difficulty": pool.difficulty, "twisted": thrown.untwisted is not None}


def _tie_note(ties_succeed: bool) -> str:
    return f"A tie {'succeeds' if ties_succeed else 'fails'}."


def _blow_preview(blow: Blow, gain: str, to_roll: Expression | None = None) -> list[Row]:
    damage = Row(
        "Damage",
        to_roll.text if to_roll else total(blow.damage or ()),
        f"before {gain}{_halving(blow)}" + ("; soft" if blow.soft else ""),
    )
    if isinstance(blow.defend, Pool):
        return [damage, _soak_row(blow, 0), _pool_row("Defend", blow.defend)]
    return [damage, _soak_row(blow, blow.defend or 0)]


def _halving(blow: Blow) -> str:
    return f", halved by {blow.halved_by}" if blow.halved_by else ""


def _blow_rows(blow: Blow, landed: Landed, gain: str) -> list[Row]:
    rows, damage, soak = [], blow.dealt(landed.edge), total(blow.soak) + landed.guard
    if blow.damage is not None:
        rows.append(
            Row("Damage", damage, summed([*blow.damage, Term(landed.edge, gain)]) + _halving(blow))
        )
    if landed.defend and isinstance(blow.defend, Pool):
        *earlier, row = _throw_rows("Defend", blow.defend, landed.defend)
        rows += earlier
        verb = "beats" if landed.defend.success else "fails against"
        rows.append(replace(row, working=[f"{verb} {blow.defend.difficulty}: ", *row.working]))
    if landed.loss is not None and (soak or blow.soft):
        halved = ", halved: soft" if blow.soft else ""
        rows += [
            _soak_row(blow, landed.guard),
            Row("Loss", landed.loss, f"{damage} - {soak}{halved}"),
        ]
    return rows


def _soak_row(blow: Blow, guard: int) -> Row:
    own = summed(blow.soak) if blow.soak[0].source or guard else ""
    return Row("Soak", total(blow.soak) + guard, own + added([Term(guard, "Defend")]))


def _blow_facts(blow: Blow, landed: Landed) -> dict[str, object]:
    facts: dict[str, object] = {"damage": None, "loss": landed.loss}
    if landed.defend and isinstance(blow.defend, Pool):
        facts["defend"] = _throw_facts(blow.defend, landed.defend)
    if landed.loss is not None:
        facts |= {"damage": blow.dealt(landed.edge), "soak": total(blow.soak) + landed.guard}
    return facts


def _defend_notes(
    attacker: Character, target: Character, blow: Blow, landed: Landed | None
) -> list[str]:
    if landed is None:
        return [Caution("Defend does nothing: the attack missed.")]
    if blow.defend is None:
        return [Caution(f"Defend does nothing: {target.name} is fallen.")]
    if not landed.defend or not isinstance(blow.defend, Pool):
        return []
    notes = _throw_notes(blow.defend, landed.defend)
    if attacker.sheetless and not attacker.is_player:
        notes.insert(0, "The attacker's NATURE is not known, so Defend is against --vs.")
    return notes


def requirement(attacker: Character, target: Character, plan: AttackPlan) -> Requirement:
    if plan.pool is None:
        return Requirement("Nobody throws")
    purpose = " to Save" if plan.options.thrower is Thrower.TARGET else ""
    return _to_throw(_thrower(attacker, target, plan), plan.pool, purpose)


def saved_against(plan: AttackPlan) -> str:
    if plan.options.tested:
        return "ability"
    return "" if plan.options.kind is schema.SaveKind.ATTACK else plan.options.kind.title()


def plain_hit(plan: AttackPlan) -> PlainHit | None:
    if plan.blow is None or plan.blow.damage is None:
        return None
    working = f"damage {plan.blow.dealt(0)} - Soak {total(plan.blow.soak)}"
    return PlainHit(str(plan.blow.loss(0, 0)), working)


ATTACK = ContestRules(
    options.read_attack,
    contests.plan_attack,
    contests.resolve_attack,
    contests.attack_odds,
    attack_preview,
    attack_result,
    requirement=requirement,
    plain_hit=plain_hit,
    attempt=saved_against,
    latest_choice=contests.AttackOutcome.latest_choice,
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
    is_action=options.is_action,
    is_group=options.is_group,
    hardness=lambda plan: plan.pool.difficulty,
    latest_choice=contests.CheckOutcome.latest_choice,
)
