"""Actions as the log holds them. Those that carry a character have a stored form of their own."""

import msgspec

from gmkit.fight import actions, edits
from gmkit.fight.contests import Contest
from gmkit.fight.joining import Arrival, Join
from gmkit.fight.refreshing import Refresh
from gmkit.fight.step import Action, Shelf
from gmkit.games.common.written import Keys
from gmkit.record import Record, as_table
from gmkit.storage.characters import restored, stored
from gmkit.storage.contests import StoredContest, restored_contest, stored_contest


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
    StoredContest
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
            action = stored_contest(action)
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
        case StoredContest():
            return restored_contest(action)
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
