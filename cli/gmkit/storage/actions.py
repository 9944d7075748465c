"""Actions as the log holds them. Those that carry a character have a stored form of their own."""

from collections.abc import Sequence

import msgspec

from gmkit.dice.cards import read_card
from gmkit.dice.chance import Draws
from gmkit.fight import actions, edits
from gmkit.fight.contests import Contest, Drain
from gmkit.fight.joining import Arrival, Join
from gmkit.fight.pairing import Pairing, Stage
from gmkit.fight.refreshing import Refresh
from gmkit.fight.step import Action, Shelf
from gmkit.games.common.block import Block
from gmkit.games.common.contest import Situation
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import CommandName, Flags, Request
from gmkit.games.common.written import Keys
from gmkit.readers.settings import amended
from gmkit.record import Record, as_table, replace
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


class _Contest(Action, tag="Contest"):
    characters: list[Keys]
    """As they were before the pairings that they are in."""
    pairings: list[StoredPairing]
    is_free: bool = False
    spares_the_fallen: bool = False
    drain: Drain | None = None
    is_detached: bool = False


class _Arrival(Record):
    blocks: list[Keys]
    is_copy: bool = False
    shelf: Shelf | None = None


class _Join(Action, tag="Join"):
    arrivals: list[_Arrival]


class _Refresh(Action, tag="Refresh"):
    who: str
    sheet: Keys | None = None


class _Keep(Action, tag="Keep"):
    block: Keys
    shelf: Shelf | None = None
    is_in_scene: bool = False


class _ForTheDown(Action, tag="ForTheDown"):
    ids: list[str]
    actions: list[
        actions.Leave
        | edits.ChangeHealth
        | edits.SetHealth
        | edits.AddConditions
        | edits.RemoveConditions
    ]


_Stored = (
    _Contest
    | _Join
    | _Refresh
    | _Keep
    | _ForTheDown
    | actions.NextTurn
    | actions.Wait
    | actions.NextRound
    | actions.PutFirst
    | actions.Telegraph
    | actions.UseAbility
    | actions.Note
    | actions.Leave
    | actions.EndScene
    | actions.Forget
    | edits.ChangeHealth
    | edits.SetHealth
    | edits.AddConditions
    | edits.RemoveConditions
    | edits.SetKeys
)


def stored_action(action: Action) -> Keys:
    match action:
        case Contest():
            action = _stored_contest(action)
        case Join(arrivals):
            action = _Join([_stored_arrival(arrival) for arrival in arrivals])
        case Refresh(who, sheet):
            action = _Refresh(who, stored(sheet) if sheet else None)
        case actions.Keep(block, shelf, is_in_scene):
            action = _Keep(stored(block), shelf, is_in_scene)
    return as_table(action)


def restored_action(table: Keys) -> Action:
    """Read an action back. Whatever is not as gmkit wrote it is a ValueError or InputError."""
    action: Action = msgspec.convert(table, _Stored)
    match action:
        case _Contest():
            return _restored_contest(action)
        case _Join(arrivals):
            return Join([_restored_arrival(arrival) for arrival in arrivals])
        case _Refresh(who, sheet):
            return Refresh(who, restored(sheet) if sheet else None)
        case _ForTheDown(ids, on_each):
            return actions.ForTheDown(ids, on_each)
        case _Keep(block, shelf, is_in_scene):
            return actions.Keep(restored(block), shelf, is_in_scene)
    return action


def is_contest(table: Keys) -> bool:
    return table.get("action") == "Contest"


def _stored_arrival(arrival: Arrival) -> _Arrival:
    return _Arrival([stored(block) for block in arrival.blocks], arrival.is_copy, arrival.shelf)


def _restored_arrival(arrival: _Arrival) -> Arrival:
    return Arrival([restored(table) for table in arrival.blocks], arrival.is_copy, arrival.shelf)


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


def _stored_contest(contest: Contest) -> _Contest:
    cast = _Cast()
    pairings = [_stored_pairing(pairing, cast) for pairing in contest.pairings]
    return _Contest(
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


def _restored_contest(contest: _Contest) -> Contest:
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
