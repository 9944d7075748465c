"""The wording of METTLE's attacks, Saves and Checks."""

from collections.abc import Sequence

from gmkit.dice.pools import Throw
from gmkit.dice.rolling import pool_line
from gmkit.games.common.block import Block
from gmkit.games.common.display import Requirement, added, attack_title, decided, summed
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.terms import Term, total
from gmkit.games.mettle import attack, check, rules, schema
from gmkit.games.mettle.blow import Blow, Landed
from gmkit.games.mettle.throwing import Pool, Thrown
from gmkit.report import Caution, Report, Row, Span


def cannot_act(actor: Block, state: str) -> str:
    if state == "npc":
        return (
            f"{actor.name} is an NPC, and NPCs never throw. Let a player Save against it: "
            f"gmkit save PC --against {actor.id}"
        )
    stagger = f" To stay up: gmkit condition add {actor.id} staggered" if actor.kind == "pc" else ""
    return f"{actor.name} is fallen and has no Action.{stagger}"


def preview(
    actor: Block, other: Block, plan: attack.Plan | check.Plan, house: HouseRules
) -> Report:
    rulings = [schema.TIES_SUCCEED.key]
    notes: list[str] = [
        Caution(f"{actor.name} is {name} and has no Action, but it is taken.")
        for name in plan.no_action
    ]
    if isinstance(plan, check.Plan):
        against = Row("Difficulty", plan.pool.difficulty, "present Mettle" if plan.rally else "")
        rows = [_pool_row(actor.name, plan.pool), _with_blindness(against, plan.pool)]
        title = (
            f"{actor.name} Rallies" if plan.rally else f"{actor.name} checks {plan.name}".strip()
        )
        return Report("", title, rows, notes=notes, rulings=rulings)
    title = attack_title(actor, other, plan.weapon.name)
    if plan.options.area and plan.blow:
        return Report("", f"{title}, an Area Attack", _blow_preview(plan.blow, "1d6"), notes=notes)
    rows = [_pool_row(_thrower(actor, other, plan).name, plan.pool)] if plan.pool else []
    if plan.difficulty:
        rows.append(_difficulty_row("Difficulty" if plan.pool else actor.name, plan))
        if len(plan.difficulty.parts) > 1:
            rulings.insert(0, schema.SPLIT.key)
        if plan.thrower == "nobody" and plan.difficulty.value == total(plan.to_beat):
            notes.append(_tie_note(plan.ties_succeed))
    if plan.thrower == "target":
        action = plan.weapon.name or plan.options.kind
        whose = "the" if actor.sheetless else f"{actor.name}'s"
        title = f"{other.name}'s Save against {whose} {action}"
    else:
        rows.append(Row(other.name, total(plan.to_beat), summed(plan.to_beat)))
    if plan.pool:
        rows[1] = _with_blindness(rows[1], plan.pool)
    if plan.blow and plan.blow.damage is not None:
        rows += _blow_preview(plan.blow, "Edge")
    return Report("", title, rows, notes=notes, rulings=rulings)


def result(
    preview: Report,
    actor: Block,
    other: Block,
    plan: attack.Plan | check.Plan,
    outcome: attack.Outcome | check.Outcome,
) -> Report:
    rows, notes, facts = list(preview.rows[:2]), list[str](), dict[str, object]()
    totals, area = None, isinstance(plan, attack.Plan) and plan.options.area
    if area:
        rows = []
    elif plan.pool and outcome.thrown:
        thrower = _thrower(actor, other, plan) if isinstance(plan, attack.Plan) else actor
        preview = preview._replace(warnings=_impossible(thrower, plan.pool))
        rows[:1] = _throw_rows(str(rows[0].label), plan.pool, outcome.thrown)
        notes = _throw_notes(plan.pool, outcome.thrown)
        facts = _throw_facts(plan.pool, outcome.thrown)
        totals = outcome.thrown.throw.score, plan.pool.difficulty
    else:
        totals = int(rows[0].number), int(rows[1].number)
        facts = {"difficulty": totals[0]}
    if isinstance(plan, check.Plan) or isinstance(outcome, check.Outcome):
        passed = bool(facts["success"])
        if (healed := outcome.effects.heals) is not None:
            why = "Mettle below 0 cannot be Rallied" if not healed else "2 + Edge" if passed else ""
            rows.append(Row("Heals", healed, why))
            facts["healed"] = healed
        report = preview._replace(rows=rows, facts=facts, notes=[*notes, *preview.notes])
        return decided(report, "PASS" if passed else "FAIL", passed, totals)

    dealt: dict[str, object] = {"hit": outcome.hit, "damage": 0, "loss": 0}
    if plan.blow and outcome.landed:
        rows += _blow_rows(plan.blow, outcome.landed, "1d6" if area else "Edge")
        if isinstance(plan.blow.defend, Pool):
            preview = preview._replace(
                warnings=[*preview.warnings, *_impossible(other, plan.blow.defend)]
            )
        dealt |= _blow_facts(plan.blow, outcome.landed)
    if plan.blow and plan.options.defend:
        notes += _defend_notes(actor, other, plan.blow, outcome.landed)
    report = preview._replace(rows=rows, facts=dealt | facts, notes=[*notes, *preview.notes])
    if plan.thrower != "target":
        return decided(report, "HIT" if outcome.hit else "MISS", outcome.hit, totals)
    failure = "HIT" if plan.blow else "FAILED"
    return decided(report, failure if outcome.hit else "SAVED", not outcome.hit, totals)


def _thrower(actor: Block, other: Block, plan: attack.Plan) -> Block:
    return other if plan.thrower == "target" else actor


def _with_blindness(row: Row, pool: Pool) -> Row:
    if not pool.blinded:
        return row
    return Row(row.label, pool.difficulty, f"{row.working} {pool.blinded:+} blinded".strip())


def _impossible(player: Block, pool: Pool) -> list[str]:
    """A warning, if what was announced cannot come up on the dice that gmkit knows of."""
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


def _difficulty_row(label: str, plan: attack.Plan) -> Row:
    assert plan.difficulty
    value, terms, parts = plan.difficulty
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
    why = Span(f"; {aside or 'announced'}", "dim")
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
    facts = {"success": thrown.success, "dice": thrown.dice, **thrown.throw._asdict()}
    return facts | {"difficulty": pool.difficulty, "twisted": thrown.untwisted is not None}


def _tie_note(ties_succeed: bool) -> str:
    return f"A tie {'succeeds' if ties_succeed else 'fails'} ({schema.TIES_SUCCEED.key})."


def _blow_preview(blow: Blow, gain: str) -> list[Row]:
    damage = Row(
        "Damage",
        total(blow.damage or ()),
        f"before {gain}{_halving(blow)}" + ("; soft" if blow.soft else ""),
    )
    if isinstance(blow.defend, Pool):
        return [damage, _soak_row(blow, 0), _pool_row("Defend", blow.defend)]
    return [damage, _soak_row(blow, blow.defend or 0)]


def _halving(blow: Blow) -> str:
    return ", halved by cover" if blow.halved else ""


def _blow_rows(blow: Blow, landed: Landed, gain: str) -> list[Row]:
    rows, damage, soak = [], blow.dealt(landed.edge), total(blow.soak) + landed.guard
    if blow.damage is not None:
        rows.append(
            Row("Damage", damage, summed([*blow.damage, Term(landed.edge, gain)]) + _halving(blow))
        )
    if landed.defend and isinstance(blow.defend, Pool):
        (row,) = _throw_rows("Defend", blow.defend, landed.defend)
        verb = "beats" if landed.defend.success else "fails against"
        rows.append(row._replace(working=[f"{verb} {blow.defend.difficulty}: ", *row.working]))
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


def _defend_notes(attacker: Block, target: Block, blow: Blow, landed: Landed | None) -> list[str]:
    if landed is None:
        return [Caution("Defend does nothing: the attack missed.")]
    if blow.defend is None:
        return [Caution(f"Defend does nothing: {target.name} is fallen.")]
    if not landed.defend or not isinstance(blow.defend, Pool):
        return []
    notes = _throw_notes(blow.defend, landed.defend)
    if attacker.sheetless and attacker.kind == "npc":
        notes.insert(0, "The attacker's NATURE is not known, so Defend is against --vs.")
    return notes


def ahead(attacker: Block, target: Block, plan: attack.Plan) -> Requirement:
    pool = plan.pool
    if pool is None:
        return Requirement("Nobody throws", {})
    score = pool.difficulty if pool.ties_succeed else pool.difficulty + 1
    needs = f"{_thrower(attacker, target, plan).name} needs Score {score} on {pool.size}D"
    saving = " to Save" if plan.thrower == "target" else ""
    return Requirement(needs + saving, {"score": 3 * pool.size, "edge": pool.size})
