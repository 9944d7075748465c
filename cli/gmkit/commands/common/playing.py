"""One pairing: settling its contest, playing it, and taking the loss off the target."""

from collections.abc import Sequence
from typing import NamedTuple

from gmkit.campaign.last import ACTIONS, Applied, Pairing
from gmkit.campaign.scene import Scene
from gmkit.chance.source import Memory, Source
from gmkit.commands.common.describing import health_line, health_text, side_of
from gmkit.errors import InputError
from gmkit.games import load_contest, load_game
from gmkit.games.block import Block, Condition
from gmkit.games.contest import Contest
from gmkit.games.flags import Flags
from gmkit.report import Report, Row


class Settled(NamedTuple):
    pairing: Pairing
    contest: Contest
    notes: Sequence[str]


class Played(NamedTuple):
    scene: Scene
    pairing: Pairing
    report: Report


def settle(pairing: Pairing, flags: Flags) -> Settled:
    rules = pairing.rules.afresh()
    flags.test, flags.turn = pairing.test, pairing.turn
    # `save` names the player first, so the plain flags are the other side's.
    ours, theirs = ("target_with", "with") if pairing.command == "save" else ("with", "target_with")
    actor, other = side_of(pairing.actor, flags, ours), side_of(pairing.other, flags, theirs)
    settler = load_contest(pairing.actor.system, ACTIONS[pairing.command])
    contest = settler(actor, other, flags, rules)
    notes = [*contest.notes, *actor.idle_notes(), *other.idle_notes()]
    return Settled(pairing._replace(rules=rules), contest, notes)


def identities(pairing: Pairing) -> dict[str, object]:
    actor, other = (None if b.sheetless else b.id for b in (pairing.actor, pairing.other))
    names = ("who", "against") if pairing.command == "check" else ("attacker", "target")
    return {"system": pairing.actor.system, names[0]: actor, names[1]: other}


def play(settled: Settled, source: Source, scene: Scene, applying: bool) -> Played:
    """Plays or replays it. A loss that was applied before is brought into line with the result."""
    if applying:
        _require_applicable(settled)
    source.memory = settled.pairing.memory or Memory()
    pairing = settled.pairing._replace(memory=source.memory)
    report, loss, totals = settled.contest.play(source)
    report = report._replace(rulings=pairing.rules.consulted)
    rows, notes = list(report.rows), [*report.notes, *settled.notes, *source.take_notes()]
    facts = {**report.facts, **identities(pairing)}
    recap = f"{settled.contest.title}: {report.verdict}"
    recap += f", {totals[0]} against {totals[1]}" if totals else ""

    was = pairing.applied.loss if pairing.applied else 0
    if target := scene.characters.get(pairing.target):
        if applying or pairing.applied:
            target, pairing = _apply(target, pairing, loss or 0)
            scene = scene.put([target])
        health = load_game(target.system).health(target, pairing.rules)
        facts["target_hp"] = health.hp
        if pairing.applied and (loss or was):
            rows.append(Row(target.name, "", health_line(health)))
            recap += f"; {loss} lost, {health_text(health)}"
        elif loss and health.hp is not None:
            notes.append("Not applied yet: gmkit last --apply")
        if was and was != loss:
            notes.append(f"The loss of {was} is corrected to {loss}.")
    elif pairing.applied:
        notes.append(f"{pairing.other.name} has left the scene, so no health changes.")
    if "hit" in facts:
        facts["applied"] = pairing.applied is not None
    return Played(scene, pairing, report._replace(rows=rows, facts=facts, notes=notes, recap=recap))


def _require_applicable(settled: Settled) -> None:
    if settled.pairing.command == "check":
        raise InputError("--apply has no part in a check, which deals no damage.")
    if not settled.pairing.target:
        raise InputError(
            f"--apply needs the target in the scene, and {settled.pairing.other.name} is not. "
            "See 'gmkit scene add'."
        )
    if not settled.contest.damage_known:
        raise InputError("--apply needs to know the damage. Add --damage, or a weapon that has it.")


def _apply(target: Block, pairing: Pairing, loss: int) -> tuple[Block, Pairing]:
    before, game = pairing.applied, load_game(target.system)
    if before and before.loss == loss:
        return target, pairing
    taking, healed = loss, 0
    if before:
        for name in before.ended:
            target = target.under(Condition(name))
        still_there = min(before.wounds, target.wounds)
        healed = before.healed + before.wounds - still_there
        target = game.wound(target, -still_there, pairing.rules)
        if healed and before.loss > still_there + healed:
            # Health stopped at 0, so no blow could have taken more than this one did.
            taking = min(loss, still_there + healed)
    hurt = game.wound(target, max(taking - healed, 0), pairing.rules)
    ended = [held.name for held in target.conditions if not hurt.has(held.name)]
    applied = Applied(loss, hurt.wounds - target.wounds, ended, healed)
    return hurt, pairing._replace(applied=applied)
