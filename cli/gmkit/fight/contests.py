"""Attacks, Saves and checks. One loop serves their odds, playing them and mending them."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from gmkit import limits
from gmkit.dice.cards import Deck
from gmkit.dice.chance import Chance, Dealer, Draws
from gmkit.errors import CannotActError
from gmkit.fight import turns
from gmkit.fight.effects import settle_pairing
from gmkit.fight.events import NO_ONE, Event, Result, What
from gmkit.fight.health import health, is_out, pass_moment, why_out
from gmkit.fight.pairing import Pairing, Planned, Skipped
from gmkit.fight.scene import Scene, Turns
from gmkit.fight.step import Step
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block, Condition, Moment
from gmkit.games.common.contest import (
    FORCED_DRAW,
    Inflict,
    Lift,
    Outcome,
    Plan,
    Role,
    Situation,
    Verdict,
)
from gmkit.games.common.fields import HouseRules


class Contest(NamedTuple):
    """All the pairings of one command."""

    pairings: Sequence[Pairing]
    plans: Sequence[Plan] = ()
    """Those that `foresee` made. Each is used again unless an earlier blow changes its pairing."""
    applying: bool = False
    free: bool = False
    """Whether it is made out of turn."""
    spares_the_fallen: bool = False
    mending: bool = False
    """Whether the pairings were played before, so that they keep their characters and draws."""


def foresee(scene: Scene, house: HouseRules, contest: Contest) -> list[Planned | Skipped]:
    """Plan each pairing as it would be if its actor went now. Nothing is thrown."""
    return _walk(Step(scene, house), contest, None)


def play(step: Step, contest: Contest, chance: Chance) -> None:
    """Play the pairings in turn, so that a later blow meets what the earlier ones left."""
    earlier = step.scene.last
    # Or the scene would take a correction for healing.
    step.scene = step.scene._replace(last=(), last_fault="")
    _walk(step, contest, chance)
    played = {e.played_at: e.result.pairing for e in step.events if e.result}
    last = [played.get(e.played_at, e) for e in earlier] if contest.mending else [*played.values()]
    # Every later command would have to read them all.
    step.scene = step.scene._replace(last=last if len(last) <= limits.REPLAYED.most else ())


def _walk(step: Step, contest: Contest, chance: Chance | None) -> list[Planned | Skipped]:
    opening, plans = step.scene, list[Planned | Skipped]()
    shared_dice: dict[str, Sequence[int]] = {}
    # A new actor's run starts wherever the count of targets does.
    for _, group in groupby(enumerate(contest.pairings), lambda e: e[0] - e[1].request.place):
        run, first = list(group), None
        actor, spent, lead = run[0][1].actor, tuple[Condition, ...](), None
        # A forced test's damage is thrown once for everyone, and all else for each actor.
        shared_dice = {FORCED_DRAW: shared_dice[FORCED_DRAW]} if FORCED_DRAW in shared_dice else {}
        if not contest.mending:
            _give_turn(step, run[0][1], contest.free, None if chance else opening)
            lead = _hardest(step.scene, [pairing for _, pairing in run])
        for place, given in run:
            pairing = given
            if not contest.mending:
                pairing = _situated(step.scene, given._replace(actor=actor), first, lead)
            if contest.spares_the_fallen and is_out(pairing.other, pairing.house):
                reason = f"{pairing.other.name} is already out, so {actor.name} has no target."
                plans.append(Skipped(pairing, reason))
            elif contest.plans and pairing == given:
                plans.append(Planned(pairing, contest.plans[place]))
            else:
                plans.append(plan(pairing))
            planned = plans[-1]
            if isinstance(planned, Skipped):
                step.events.append(Event(What.SKIPPED, pairing.actor, text=planned.reason))
                if chance:
                    chance.skip(cards=True, dice=True)
                break
            first = first or planned
            if not contest.mending:
                turns.note_contest(step, planned, contest.free)
                if chance and pairing.is_attack:
                    actor, spent = pass_moment(pairing.actor, Moment.ATTACKING)
                    step.put([actor] if spent and pairing.actor_id else [])
            if chance:
                played_at = pairing.played_at or (opening.history.step + 1, place)
                planned = planned._replace(pairing=pairing._replace(played_at=played_at))
                _resolve(step, planned, contest, chance, shared_dice, spent)
    return plans


def _give_turn(step: Step, pairing: Pairing, free: bool, rewind_to: Scene | None) -> None:
    """Move the turn to an attacker. For odds, each starts from the same scene."""
    # A mob shares one turn, which need not be moved anew for each of them.
    if rewind_to and not (step.scene.turns and pairing.actor_id in step.scene.turns.now):
        step.scene = rewind_to
    actor = step.scene.characters.get(pairing.actor_id)
    if actor and pairing.is_attack and not free and not is_out(actor, pairing.house):
        turns.turn_to_attacker(step, actor.id)


def _hardest(scene: Scene, pairings: Sequence[Pairing]) -> Block | None:
    """Return whoever sets the number for a check against a group."""
    if not pairings[0].is_group:
        return None
    alone = (plan(_situated(scene, pairing, None, None)) for pairing in pairings)
    planned = [each for each in alone if isinstance(each, Planned)]
    hardest = max(planned, key=lambda each: each.pairing.rules.hardness(each.plan), default=None)
    return hardest.pairing.other if hardest else None


def _situated(scene: Scene, pairing: Pairing, first: Planned | None, lead: Block | None) -> Pairing:
    """Give a pairing its characters and the turn as they now stand."""
    other = scene.characters.get(pairing.other_id, pairing.other)
    if first and (lead or (first.plan.needs.shared and pairing.is_attack)):
        # One roll serves all, so it is made as things stood for the first target.
        situation = first.pairing.situation._replace(lead=lead or first.pairing.other)
        return pairing._replace(actor=first.pairing.actor, other=other, situation=situation)
    turns, who = scene.turns or Turns(), pairing.actor_id
    weapons = tuple(weapon for by, weapon in turns.attacks if by == who)
    situation = Situation(scene.turns is not None, weapons, lead, turns.points.count(who))
    return pairing._replace(
        actor=scene.characters.get(who, pairing.actor), other=other, situation=situation
    )


def _resolve(
    step: Step,
    planned: Planned,
    contest: Contest,
    chance: Chance,
    shared_dice: dict[str, Sequence[int]],
    spent: Sequence[Condition],
) -> None:
    """Throw for one pairing, and bring the scene into line with its outcome."""
    pairing, needs, before = planned.pairing, planned.plan.needs, step.scene.characters
    draws = pairing.draws._replace(dice={**pairing.draws.dice, **shared_dice})
    dealer = Dealer(chance, step.scene.deck, draws)
    outcome: Outcome = pairing.rules.resolve(planned.plan, dealer)
    shared_dice |= {name: dice for name, dice in dealer.draws.dice.items() if name in needs.shared}
    step.scene, place = step.scene._replace(deck=dealer.deck), len(step.events)

    applying = pairing.is_applied or (contest.applying and _can_apply(step, planned))
    inflicted = planned.inflicts if _suffers(pairing, outcome) else ()
    on = Role.OTHER if pairing.is_attack else Role.ACTOR
    effects = [*outcome.effects, *(Inflict(condition, on) for condition in inflicted)]
    applied = settle_pairing(step, pairing, effects, applying)

    target, was = step.scene.characters.get(pairing.target_id), before.get(pairing.target_id)
    lifted = (each.name for each in outcome.effects if isinstance(each, Lift))
    result = Result(
        planned,
        outcome,
        pairing._replace(draws=dealer.draws, applied=applied, is_applied=applying),
        target if pairing.is_attack or needs.damage_known else None,
        (*(held.name for held in spent), *(was.among(lifted) if was else ())),
        dealer.reshuffled,
        inflicted,
    )
    lost = target.wounds - was.wounds if target and was else 0
    step.events.insert(place, _event(step.scene, result))
    if result.healing and target and lost:
        step.events.insert(place + 1, Event(What.HEALS, target, amount=-lost))
    else:
        step.events[place] = step.events[place]._replace(amount=lost)
    step.events[place:] = [
        event._replace(played_at=pairing.played_at, again=contest.mending)
        for event in step.events[place:]
    ]


def _suffers(pairing: Pairing, outcome: Outcome) -> bool:
    """Tell whether an attack's target was hit, or whoever was tested failed."""
    return outcome.verdict != Verdict.MISS if pairing.is_attack else pairing.rules.failed(outcome)


def _can_apply(step: Step, planned: Planned) -> bool:
    """Tell whether an outcome has someone in the scene to fall on, and health for its loss."""
    pairing = planned.pairing
    if planned.plan.needs.has_consequences:
        return bool(pairing.actor_id or pairing.other_id)
    target = step.scene.characters.get(pairing.target_id)
    if target is None or planned.inflicts:
        return target is not None
    return planned.plan.needs.damage_known and health(target, pairing.house).hp is not None


def _event(scene: Scene, result: Result) -> Event:
    pairing, verdict = result.pairing, result.outcome.verdict
    sides = (pairing.actor, pairing.actor_id), (pairing.other, pairing.other_id)
    actor, other = (scene.characters.get(who, block) for block, who in sides)
    outsiders = [block for block, who in sides if not who and not block.sheetless]
    trial = bool(outsiders) or not (pairing.actor_id or pairing.other_id)
    event = Event(What.HIT, other, actor, verdict=verdict, trial=trial, draws=pairing.draws)
    if not pairing.is_attack:
        attempt = pairing.rules.attempt(result.planned.plan) if pairing.rules.attempt else "checks"
        against = NO_ONE if other.sheetless else other
        event = event._replace(what=What.CHECK, who=actor, by=against, text=attempt)
        if pairing.is_group and pairing.request.place:
            event = event._replace(what=What.JOINS_IN)
    elif verdict is Verdict.MISS:
        event = event._replace(what=What.MISS)
    return event._replace(result=result)


def plan(pairing: Pairing) -> Planned | Skipped:
    try:
        return Planned(pairing, _plan(pairing))
    except CannotActError as error:
        return Skipped(pairing, str(error))


def _plan(pairing: Pairing) -> Plan:
    actor = pairing.actor.briefly_under(pairing.actor_with)
    other = pairing.other.briefly_under(pairing.other_with)
    situation, schema, ability = pairing.situation, SCHEMAS[actor.system], pairing.ability
    if pairing.is_attack:
        if states := schema.putting_out(actor):
            raise CannotActError(
                f"{actor.name} {why_out(actor._replace(wounds=0), pairing.house)}, and cannot "
                f"attack. To bring them back: gmkit condition remove {actor.id} {states[0]}"
            )
        if ability and ability.damage is not None:
            actor = schema.with_keys(actor, actor.without_key("weapons").keys)
    elif ability:
        # The test is of whoever meets the ability, and owes nothing to its user's state.
        other = other._replace(conditions=())
    if situation.lead:
        situation = situation._replace(lead=situation.lead.briefly_under(pairing.other_with))
    settled: Plan = pairing.rules.plan(actor, other, pairing.options, pairing.house, situation)
    return settled


def replay(pairing: Pairing) -> tuple[Outcome, Draws] | None:
    """Return how a pairing that was played came out, and its draws."""
    planned = plan(pairing.with_options()[0])
    if isinstance(planned, Skipped):
        return None
    dealer = Dealer(Chance(), Deck(), pairing.draws)
    return pairing.rules.resolve(planned.plan, dealer), dealer.draws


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
