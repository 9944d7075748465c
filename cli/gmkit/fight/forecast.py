"""What an attack can be expected to do, with a full deck."""

from fractions import Fraction

from gmkit.dice.cards import Deck
from gmkit.dice.exact import chance_of, mean, mean_tries
from gmkit.fight.health import health, pass_moment
from gmkit.fight.pairing import Planned, plan
from gmkit.games.common.block import Moment
from gmkit.games.common.contest import Odds
from gmkit.record import Record, replace


class Forecast(Record):
    chances: dict[str, Fraction]
    mean_loss: Fraction | None
    mean_attacks: Fraction | None
    """To put the target out from its present health."""


def odds_of(planned: Planned, deck: Deck) -> Odds:
    return planned.pairing.rules.odds(planned.plan, deck)


def chances(odds: Odds) -> dict[str, Fraction]:
    def of(name: str) -> Fraction:
        return chance_of(odds.cases, lambda case: name in case.happens)

    return {name: of(name) for name in odds.names}


def forecast(planned: Planned) -> Forecast:
    pairing, odds = planned.pairing, odds_of(planned, Deck())
    first = later = odds.losses()
    to_out = health(pairing.other, pairing.house).to_out
    if not first or to_out is None:
        return Forecast(chances(odds), mean(first) if first else None, None)
    # A condition that the first attack spends does not trouble the rest.
    rested, spent = pass_moment(pairing.actor, Moment.ATTACKING)
    if spent and isinstance(again := plan(replace(pairing, actor=rested)), Planned):
        later = odds_of(again, Deck()).losses()
    return Forecast(chances(odds), mean(first), mean_tries(first, later, to_out))
