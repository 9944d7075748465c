"""A contest as the log holds it: its characters as they were, its flags and its draws."""

from collections.abc import Sequence

from gmkit.dice.cards import read_card
from gmkit.dice.chance import Draws
from gmkit.fight.contests import Contest, Drain
from gmkit.fight.pairing import Pairing, Stage
from gmkit.fight.step import Action
from gmkit.games.common.block import Block
from gmkit.games.common.contest import Situation
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import CommandName, Flags, Request
from gmkit.games.common.written import Keys
from gmkit.readers.settings import amended
from gmkit.record import Record, replace
from gmkit.storage.characters import restored, stored


class StoredPairing(Record):
    command: CommandName
    actor: int
    other: int
    """Both are places among the contest's characters."""
    actor_id: str = ""
    other_id: str = ""
    flags: dict[str, bool | int | str | list[str]] = {}
    rules: Keys = {}
    test: str = ""
    ability: str = ""
    place: int = 0
    targets: int = 1
    turns_run: bool = False
    weapons: tuple[str, ...] = ()
    lead: int | None = None
    points: int = 0
    cards: dict[str, list[str]] = {}
    dice: dict[str, list[int]] = {}
    applying: bool = False
    stage: Stage = Stage.PLAYED


class StoredContest(Action, tag="Contest"):
    characters: list[Keys]
    """As they were before the pairings that they are in."""
    pairings: list[StoredPairing]
    is_free: bool = False
    spares_the_fallen: bool = False
    drain: Drain | None = None
    is_detached: bool = False


class _Cast:
    """Numbers the characters of a contest, so that each state of each is stored once."""

    def __init__(self) -> None:
        self.tables: list[Keys] = []
        self._places: dict[str, int] = {}

    def place_of(self, block: Block) -> int:
        table = stored(replace(block, origin=None))
        place = self._places.setdefault(repr(table), len(self.tables))
        if place == len(self.tables):
            self.tables.append(table)
        return place


def stored_contest(contest: Contest) -> StoredContest:
    cast = _Cast()
    pairings = [_stored_pairing(pairing, cast) for pairing in contest.pairings]
    return StoredContest(
        characters=cast.tables,
        pairings=pairings,
        is_free=contest.is_free,
        spares_the_fallen=contest.spares_the_fallen,
        drain=contest.drain,
        is_detached=contest.is_detached,
    )


def _stored_pairing(pairing: Pairing, cast: _Cast) -> StoredPairing:
    request, situation = pairing.request, pairing.situation
    return StoredPairing(
        command=request.command,
        actor=cast.place_of(pairing.actor),
        other=cast.place_of(pairing.other),
        actor_id=pairing.actor_id,
        other_id=pairing.other_id,
        flags=dict(request.flags.typed),
        rules=dict(pairing.house.changed),
        test=request.test,
        ability=request.ability,
        place=request.place,
        targets=request.targets,
        turns_run=situation.turns_run,
        weapons=situation.weapons,
        lead=cast.place_of(situation.lead) if situation.lead else None,
        points=situation.points,
        cards={name: list(cards) for name, cards in pairing.draws.cards.items()},
        dice={name: list(dice) for name, dice in pairing.draws.dice.items() if dice},
        applying=pairing.applying,
        stage=pairing.stage,
    )


def restored_contest(contest: StoredContest) -> Contest:
    cast = [restored(table) for table in contest.characters]
    if not contest.pairings:
        raise ValueError("a contest has no pairing")
    return Contest(
        pairings=[restored_pairing(pairing, cast) for pairing in contest.pairings],
        is_free=contest.is_free,
        spares_the_fallen=contest.spares_the_fallen,
        drain=contest.drain,
        is_detached=contest.is_detached,
    )


def restored_pairing(table: StoredPairing, cast: Sequence[Block]) -> Pairing:
    places = (table.actor, table.other, table.lead or 0)
    if not all(place in range(len(cast)) for place in places):
        raise ValueError("a pairing has a character that its contest lacks")
    actor, other = cast[table.actor], cast[table.other]
    if actor.system != other.system or not 0 <= table.place < table.targets:
        raise ValueError("a pairing is not of one game, or is out of its place")
    lead = None if table.lead is None else cast[table.lead]
    cards = {name: list(map(read_card, cards)) for name, cards in table.cards.items()}
    pairing = Pairing(
        actor=actor,
        other=other,
        request=Request(
            table.command, Flags(table.flags), table.test, table.place, table.targets, table.ability
        ),
        house=restored_rules(table.rules),
        actor_id=table.actor_id,
        other_id=table.other_id,
        situation=Situation(table.turns_run, table.weapons, lead, table.points),
        draws=Draws(cards, table.dice),
        applying=table.applying,
        stage=table.stage,
    )
    return pairing.with_options()[0]


def restored_rules(rules: Keys) -> HouseRules:
    house = HouseRules()
    for name, value in rules.items():
        house = amended(house, name, value)
    return house
