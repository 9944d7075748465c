"""Pairings that were played before: how they came out, and whether they still would."""

from gmkit.dice.cards import Deck
from gmkit.dice.chance import Chance, Dealer
from gmkit.errors import InputError
from gmkit.fight.pairing import Pairing, Planned, Result, Skipped, plan, waits_for_apply
from gmkit.games.common.block import Block
from gmkit.record import replace


def result_of(pairing: Pairing, other: Block | None = None) -> Result:
    """Return how a pairing came out. What it brings can fall on the `other` as it now is."""
    planned = plan(pairing)
    if isinstance(planned, Skipped):
        raise InputError(planned.reason)
    if other:
        planned = replace(planned, plan=pairing.rules.retarget(planned.plan, other))
    return planned.resolve(Dealer(Chance(seed=0), Deck(), pairing.draws))


def kept_result(played: Pairing, now: Planned | Skipped) -> Result:
    """Return the result that a pairing keeps, though an earlier one has been mended.

    `now` is the same pairing, planned for the scene as that mend leaves it.
    """
    kept = result_of(played, now.pairing.other)
    fresh = _with_same_draws(now) if isinstance(now, Planned) else None
    if fresh and _gist(fresh) == _gist(kept):
        return fresh
    return replace(kept, is_overtaken=True)


def _with_same_draws(planned: Planned) -> Result | None:
    """Resolve a plan, unless it would take a card or die that was never drawn."""
    nothing_more = Chance(cards="", dice="")
    try:
        return planned.resolve(Dealer(nothing_more, Deck(), planned.pairing.draws))
    except InputError:
        return None


def _gist(result: Result) -> tuple[object, ...]:
    effects = [effect for effect in result.outcome.effects if waits_for_apply(effect)]
    return result.outcome.verdict, effects, result.inflicted
