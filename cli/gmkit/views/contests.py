"""Attacks, Saves and checks as reports: the game's wording, and what became of the loss."""

from gmkit.fight.events import Planned, Resolved, Skipped
from gmkit.fight.pairing import Pairing
from gmkit.fight.wounds import health
from gmkit.games import GAMES
from gmkit.games.common.wording import Wording
from gmkit.report import Report, Row
from gmkit.views.characters import health_line, health_text, idle_note

RESHUFFLED = "The draw pile ran out, so the discards were shuffled in."


def _wording(pairing: Pairing) -> Wording:
    wording: Wording = GAMES[pairing.actor.system].part("report")
    return wording


def identities(pairing: Pairing) -> dict[str, object]:
    actor, other = (None if b.sheetless else b.id for b in (pairing.actor, pairing.other))
    names = ("attacker", "target") if pairing.is_attack else ("who", "against")
    return {"system": pairing.actor.system, names[0]: actor, names[1]: other}


def refusal(skipped: Skipped) -> str:
    return _wording(skipped.pairing).cannot_act(skipped.pairing.actor, skipped.state)


def preview(planned: Planned) -> Report:
    pairing = planned.pairing
    report = _wording(pairing).preview(pairing.actor, pairing.other, planned.plan, pairing.house)
    return report._replace(notes=[*report.notes, *(idle_note(*each) for each in planned.idle)])


def result(event: Resolved) -> Report:
    pairing, plan, _ = event.planned
    report = _wording(pairing).result(
        preview(event.planned), pairing.actor, pairing.other, plan, event.outcome
    )
    notes = [*report.notes, *(f"{pairing.actor.name} is no longer {c.name}." for c in event.spent)]
    if event.reshuffled:
        notes.append(RESHUFFLED)
    report = _with_loss(
        report._replace(facts={**report.facts, **identities(pairing)}, notes=notes), event
    )
    if pairing.is_attack:
        return report._replace(facts={**report.facts, "applied": event.applied is not None})
    return report


def _with_loss(report: Report, event: Resolved) -> Report:
    pairing, loss = event.planned.pairing, event.outcome.loss
    rows, notes, recap = list(report.rows), list(report.notes), report.recap
    if event.target is None:
        if event.applied:
            notes.append(f"{pairing.other.name} has left the scene, so no health changes.")
        return report._replace(notes=notes)
    left = health(event.target, pairing.house)
    was = pairing.applied.loss if pairing.applied else 0
    if event.applied and (loss or was):
        rows.append(Row(event.target.name, "", health_line(left)))
        recap += f"; {loss} lost, {health_text(left)}"
    elif loss and left.hp is not None:
        notes.append("Not applied yet: gmkit last --apply")
    if was and was != loss:
        notes.append(f"The loss of {was} is corrected to {loss}.")
    facts = {**report.facts, "target_hp": left.hp}
    return report._replace(rows=rows, facts=facts, notes=notes, recap=recap)
