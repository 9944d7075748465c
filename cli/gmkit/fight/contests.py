"""Attacks, Saves and checks: planning them, playing them, and playing them again."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from gmkit.chance.dealing import Chance, Dealer
from gmkit.errors import CannotActError
from gmkit.fight.conditions import pass_moment
from gmkit.fight.events import Event, Planned, Resolved, Skipped
from gmkit.fight.pairing import Pairing
from gmkit.fight.scene import Scene
from gmkit.fight.wounds import apply_loss
from gmkit.games.common.block import Block
from gmkit.games.common.contest import Plan


def plan(pairing: Pairing) -> Planned | Skipped:
    try:
        settled = _plan(pairing)
    except CannotActError as error:
        return Skipped(pairing, error.state)
    return Planned(pairing, settled, tuple(_idle_conditions(pairing, settled)))


def _plan(pairing: Pairing) -> Plan:
    actor = pairing.actor.briefly_under(pairing.actor_with)
    other = pairing.other.briefly_under(pairing.other_with)
    return pairing.rules.plan(actor, other, pairing.options, pairing.house)


def _idle_conditions(pairing: Pairing, settled: Plan) -> Iterator[tuple[str, Block]]:
    def changes_nothing(without: Pairing) -> bool:
        try:
            return _plan(without) == settled
        except CannotActError:
            return False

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


def play(
    scene: Scene, pairings: Sequence[Pairing], applying: bool, chance: Chance
) -> tuple[Scene, list[Event]]:
    """In turn, so that a later blow meets both sides as the earlier ones left them."""
    scene = scene._replace(last=(), last_fault="")
    events: list[Event] = []
    played = []
    for run in by_actor(pairings):
        actor = scene.characters.get(run[0].actor_id, run[0].actor)
        for pairing in run:
            other = scene.characters.get(pairing.target_id, pairing.other)
            planned = plan(pairing._replace(actor=actor, other=other))
            if isinstance(planned, Skipped):
                chance.skip(cards=True, dice=True)
                events.append(planned)
                break
            actor, spent = pass_moment(actor, "attack") if pairing.is_attack else (actor, ())
            if spent and pairing.actor_id:
                scene = scene.put([actor])
            scene, pairing, resolved = _resolve(scene, planned, applying, chance)
            played.append(pairing)
            events.append(resolved._replace(spent=spent))
    return scene._replace(last=played), events


def replay(
    scene: Scene, changed: Mapping[int, Pairing], applying: bool, chance: Chance
) -> tuple[Scene, list[Event]]:
    """Parts of the last contest, by their places in it, with their cards and dice as they were."""
    played, scene = list(scene.last), scene._replace(last=())
    events: list[Event] = []
    for at, pairing in changed.items():
        planned = plan(pairing)
        if isinstance(planned, Skipped):
            events.append(planned)
        else:
            scene, played[at], resolved = _resolve(scene, planned, applying, chance)
            events.append(resolved)
    return scene._replace(last=played), events


def _resolve(
    scene: Scene, planned: Planned, applying: bool, chance: Chance
) -> tuple[Scene, Pairing, Resolved]:
    """A loss that was applied before is brought into line with the outcome."""
    pairing = planned.pairing
    dealer = Dealer(chance, scene.deck, pairing.draws)
    outcome = pairing.rules.resolve(planned.plan, dealer)
    scene, applied = scene._replace(deck=dealer.deck), pairing.applied
    target = scene.characters.get(pairing.target_id)
    if target and (applying or applied):
        target, applied = apply_loss(target, outcome.loss or 0, applied, pairing.house)
        scene = scene.put([target])
    resolved = Resolved(planned, outcome, target, applied, reshuffled=dealer.reshuffled)
    return scene, pairing._replace(draws=dealer.draws, applied=applied), resolved
