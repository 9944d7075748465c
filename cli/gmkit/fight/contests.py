"""Attacks, Saves and checks: planning them, playing them, and playing them again."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from gmkit.dice.chance import Chance, Dealer
from gmkit.errors import CannotActError
from gmkit.fight import turns
from gmkit.fight.conditions import pass_moment
from gmkit.fight.effects import settle
from gmkit.fight.events import Event, Resolved
from gmkit.fight.pairing import Applied, Pairing, Planned, Skipped, waits_for_apply
from gmkit.fight.scene import Scene
from gmkit.fight.step import Step
from gmkit.fight.wounds import health, is_out
from gmkit.games.common.block import Block, Condition, Moment
from gmkit.games.common.contest import Plan, Situation
from gmkit.games.common.effects import Lift, SpendAction


def plan(pairing: Pairing) -> Planned | Skipped:
    try:
        return Planned(pairing, _plan(pairing))
    except CannotActError as error:
        return Skipped(pairing, str(error))


def _plan(pairing: Pairing) -> Plan:
    actor = pairing.actor.briefly_under(pairing.actor_with)
    other = pairing.other.briefly_under(pairing.other_with)
    situation = pairing.situation
    if situation.lead:
        situation = situation._replace(lead=situation.lead.briefly_under(pairing.other_with))
    settled: Plan = pairing.rules.plan(actor, other, pairing.options, pairing.house, situation)
    return settled


def idle_conditions(planned: Planned) -> Iterator[tuple[str, Block]]:
    """Yield each condition that was given for this pairing and changes nothing, with its bearer."""
    pairing = planned.pairing

    def changes_nothing(without: Pairing) -> bool:
        other = plan(without)
        return isinstance(other, Planned) and other.plan == planned.plan

    for name in pairing.actor_with:
        rest = tuple(each for each in pairing.actor_with if each != name)
        if changes_nothing(pairing._replace(actor=pairing.actor.without(name), actor_with=rest)):
            yield name, pairing.actor
    for name in pairing.other_with:
        rest = tuple(each for each in pairing.other_with if each != name)
        if changes_nothing(pairing._replace(other=pairing.other.without(name), other_with=rest)):
            yield name, pairing.other


def by_actor(pairings: Sequence[Pairing]) -> list[list[Pairing]]:
    """Each actor's run of pairings. A new run starts wherever the count of targets does."""
    starts = groupby(enumerate(pairings), lambda each: each[0] - each[1].request.place)
    return [[pairing for _, pairing in run] for _, run in starts]


def situated(scene: Scene, pairing: Pairing) -> Pairing:
    """With both sides, and the turn, as they now stand."""
    weapons = (
        (w for who, w in scene.turns.attacks if who == pairing.actor_id) if scene.turns else ()
    )
    target_id = pairing.target_id if pairing.is_attack else ""
    return pairing._replace(
        actor=scene.characters.get(pairing.actor_id, pairing.actor),
        other=scene.characters.get(target_id, pairing.other),
        situation=Situation(scene.turns is not None, tuple(weapons)),
    )


def foresee(
    scene: Scene, runs: Sequence[Sequence[Pairing]], free: bool = False
) -> Iterator[list[Planned | Skipped]]:
    """Each actor's plans once the turn has come to it, if nothing that is done changed the next."""
    step = Step(scene, runs[0][0].house)
    for run in runs:
        who = run[0].actor_id
        # A mob shares one turn, which need not be moved anew for each of them.
        has_turn = step.scene.turns is not None and who in step.scene.turns.now
        if run[0].is_attack and not free and not has_turn:
            step.scene = scene
            turns.turn_to_attacker(step, who)
        yield _foresee_run(step.scene, run, free)


def _foresee_run(scene: Scene, run: Sequence[Pairing], free: bool) -> list[Planned | Skipped]:
    plans: list[Planned | Skipped] = []
    for pairing in run:
        planned = plan(_in_run(scene, pairing, plans[0] if plans else None))
        plans.append(planned)
        if isinstance(planned, Skipped):
            break
        scene = _note(scene, planned, free)
    return plans


def _in_run(scene: Scene, pairing: Pairing, first: Planned | Skipped | None) -> Pairing:
    pairing = situated(scene, pairing)
    if isinstance(first, Planned) and first.plan.needs.shared and pairing.is_attack:
        lead = first.pairing
        return pairing._replace(
            actor=lead.actor, situation=lead.situation._replace(lead=lead.other)
        )
    return pairing


def _note(scene: Scene, planned: Planned, free: bool) -> Scene:
    pairing = planned.pairing
    if not pairing.is_attack:
        return turns.note_check(scene, pairing.actor_id)
    weapon, first = planned.plan.needs.weapon, pairing.situation.lead is None
    return turns.note_attack(scene, pairing.actor_id, weapon, pairing.target_id, first, free)


class Contest(NamedTuple):
    pairings: Sequence[Pairing]
    applying: bool = False
    free: bool = False
    """Made out of turn."""
    spares_the_fallen: bool = False


def play(scene: Scene, contest: Contest, chance: Chance) -> tuple[Scene, list[Event]]:
    """In turn, so that a later blow meets both sides as the earlier ones left them."""
    step = Step(scene, contest.pairings[0].house)
    scene = scene._replace(last=(), last_fault="")
    events: list[Event] = []
    played: list[Pairing] = []
    shared: dict[str, Sequence[int]] = {}
    for run in by_actor(contest.pairings):
        actor, first = run[0].actor, None
        if run[0].is_attack:
            shared = {}
            if not contest.free and not is_out(situated(scene, run[0]).actor, run[0].house):
                step.scene, step.events = scene, events
                turns.turn_to_attacker(step, run[0].actor_id)
                scene = step.scene
        for pairing in run:
            pairing = _in_run(scene, pairing._replace(actor=actor), first)
            spared = contest.spares_the_fallen and is_out(pairing.other, pairing.house)
            planned = (
                Skipped(
                    pairing, f"{pairing.other.name} is already out, so {actor.name} has no target."
                )
                if spared
                else plan(pairing)
            )
            if isinstance(planned, Skipped):
                chance.skip(cards=True, dice=True)
                events.append(planned)
                break
            first, scene = first or planned, _note(scene, planned, contest.free)
            actor, spent = (
                pass_moment(pairing.actor, Moment.ATTACKING) if pairing.is_attack else (actor, ())
            )
            if spent and pairing.actor_id:
                scene = scene.put([actor])
            scene, pairing, happened = _resolve(
                scene, planned, contest.applying, chance, shared, spent
            )
            played.append(pairing)
            events += happened
    return scene._replace(last=played), events


def replay(
    scene: Scene, changed: Mapping[int, Pairing], applying: bool, chance: Chance
) -> tuple[Scene, list[Event]]:
    """Parts of the last contest, by their places in it, with their cards and dice as they were."""
    played, scene = list(scene.last), scene._replace(last=())
    events: list[Event] = []
    shared: dict[str, Sequence[int]] = {}
    for at, pairing in changed.items():
        planned = plan(pairing)
        if isinstance(planned, Skipped):
            events.append(planned)
        else:
            scene, played[at], happened = _resolve(scene, planned, applying, chance, shared)
            events += happened
    return scene._replace(last=played), events


def _resolve(
    scene: Scene,
    planned: Planned,
    applying: bool,
    chance: Chance,
    shared: dict[str, Sequence[int]],
    spent: tuple[Condition, ...] = (),
) -> tuple[Scene, Pairing, list[Event]]:
    """What was applied before is brought into line with the outcome. `shared` gains its dice."""
    pairing, steps = planned.pairing, planned.plan.needs.shared
    draws = pairing.draws
    dealer = Dealer(chance, scene.deck, draws._replace(dice={**shared, **draws.dice}))
    outcome = pairing.rules.resolve(planned.plan, dealer)
    shared.update((step, faces) for step, faces in dealer.draws.dice.items() if step in steps)
    scene, receipts = scene._replace(deck=dealer.deck), list(pairing.applied)
    before = scene.characters.get(pairing.target_id)
    tracked = before is not None and health(before, pairing.house).hp is not None
    known = planned.plan.needs.damage_known
    applies = tracked and ((applying and known) or pairing.is_applied)
    names, turned = [held.name for held in spent], list[Event]()
    if target := before:
        effects = [e for e in outcome.effects if not isinstance(e, SpendAction)]
        earlier = [each for each in receipts if not isinstance(each.effect, SpendAction)]
        spending = [each for each in receipts if each not in earlier]
        effects = [each for each in effects if applies or not waits_for_apply(each)]
        target, receipts = settle(target, effects, earlier if tracked else (), pairing.house)
        names += [e.name for e in effects if isinstance(e, Lift) and before.has(e.name)]
        scene, spends = scene.put([target]), SpendAction() in outcome.effects
        if spends and scene.turns and not spending:
            scene, event, refundable = turns.spend_action(scene, target.id)
            turned, spending = [event], [Applied(SpendAction())] if refundable else []
        elif spending and not spends:
            scene, spending = turns.return_action(scene, target.id), []
        receipts += spending
    taken = target.wounds - before.wounds if target and before else 0
    played = pairing._replace(draws=dealer.draws, applied=tuple(receipts))
    shown = target if pairing.is_attack or known else None
    resolved = Resolved(planned, outcome, played, shown, taken, tuple(names), dealer.reshuffled)
    return scene, played, [resolved, *turned]
