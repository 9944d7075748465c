"""From the events of the log to an account of each scene, with its corrections made."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gmkit.fight.events import NO_ONE, SIDE_PREFIX, Event, What
from gmkit.games.common.block import EXITS, Block, Side
from gmkit.games.common.conditions import NOTE

ATTACKS = (What.HIT, What.MISS)
_CONTESTS = (*ATTACKS, What.CHECK)
_HURTS = (*_CONTESTS, What.LOSES, What.BLEEDS)
_OPEN_A_SCENE = (*_HURTS, What.NOTE, What.JOINS, What.MISSING)
_KEPT = (
    *_OPEN_A_SCENE,
    What.HEALS,
    What.FALLS,
    What.RISES,
    What.GAINS,
    What.SHEDS,
    What.LEAVES,
    What.BECOMES,
    What.USES,
    What.TELEGRAPHS,
)
_CANCELS = {What.RISES: What.FALLS, What.SHEDS: What.GAINS, What.GAINS: What.SHEDS}


class LoggedStep(NamedTuple):
    round: int
    date: str
    events: Sequence[Event]


class Account(NamedTuple):
    """One scene as it finally stood."""

    date: str
    rounds: int
    told: list[tuple[int, Event]]
    """Each event, with its round."""
    cast: Mapping[str, Block]
    """Everyone as last seen, by id."""
    of_abilities: set[tuple[int, int]]
    """When each pairing that came of an ability was played."""

    def events(self, *kinds: What) -> list[Event]:
        return [event for _, event in self.told if event.what in kinds]

    def fallen(self) -> list[str]:
        """Return the ids of those who are still out."""
        out: dict[str, None] = {}
        for event in self.events(What.FALLS, What.RISES, What.JOINS):
            if event.what is What.FALLS:
                out[event.who.id] = None
            else:
                out.pop(event.who.id, None)
        return list(out)

    def left(self) -> dict[str, str]:
        """Return how each left the fight, of those who fled or surrendered and did not return."""
        gone: dict[str, str] = {}
        for event in self.events(What.GAINS, What.SHEDS):
            if event.text in EXITS and event.what is What.GAINS:
                gone[event.who.id] = event.text
            elif gone.get(event.who.id) == event.text:
                del gone[event.who.id]
        fallen = self.fallen()
        return {who: how for who, how in gone.items() if who not in fallen}

    def dealt(self) -> dict[str, int]:
        """Return the losses that each one's attacks and abilities caused."""
        return _totals(
            (event.by, event.amount)
            for event in self.events(*_CONTESTS)
            if event.what in ATTACKS or event.played_at in self.of_abilities
        )

    def taken(self) -> dict[str, int]:
        """Return each one's losses, in the order that they came into the scene."""
        events = (event for _, event in self.told if event.what is not What.HEALS)
        return _totals((event.who, event.amount) for event in events)


def _totals(losses: Iterable[tuple[Block, int]]) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for block, lost in losses:
        totals[block.id] += lost
    return {who: total for who, total in totals.items() if total > 0}


def accounts(steps: Iterable[LoggedStep]) -> list[Account]:
    scenes: list[Account] = []
    cast, is_open, has_attacks = dict[str, Block](), False, False
    for step in steps:
        kinds = {event.what for event in step.events}
        if not is_open and not kinds.isdisjoint(_OPEN_A_SCENE):
            # The players go on from scene to scene, so who is who is carried over.
            cast, is_open, has_attacks = dict(cast), True, False
            scenes.append(Account(step.date, 1, [], cast, set()))
        if not is_open:
            continue
        # A scene that was set up beforehand is dated by its first blow.
        date = scenes[-1].date if has_attacks or kinds.isdisjoint(ATTACKS) else step.date
        scenes[-1] = scenes[-1]._replace(date=date, rounds=max(scenes[-1].rounds, step.round))
        has_attacks, is_open = has_attacks or not kinds.isdisjoint(ATTACKS), What.ENDS not in kinds
        if What.USES in kinds:
            scenes[-1].of_abilities.update(e.played_at for e in step.events if e.played_at)
        for event in step.events if is_open else ():
            if not event.trial or event.who.id not in cast:
                cast[event.who.id] = event.who
            if not event.trial or event.by.id not in cast:
                cast[event.by.id] = event.by
            _add(scenes[-1].told, step.round, event)
    return scenes


def _add(told: list[tuple[int, Event]], round_: int, event: Event) -> None:
    if event.what is What.RENAMED:

        def renamed(block: Block) -> Block:
            return event.who if block is not NO_ONE and block.id == event.by.id else block

        told[:] = [(at, e._replace(who=renamed(e.who), by=renamed(e.by))) for at, e in told]
    elif event.what in _KEPT and not (event.again and _mend(told, event)):
        told.append((round_, event))


def _mend(told: list[tuple[int, Event]], event: Event) -> bool:
    """Fold an event into the one that it mends, and tell whether there was one."""
    for place in reversed(range(len(told))):
        round_, earlier = told[place]
        if not _is_of_same_pairing(earlier, event):
            continue
        is_same = earlier.text == event.text and earlier.who.id == event.who.id
        if earlier.what is _CANCELS.get(event.what) and is_same:
            del told[place]
            return True
        if earlier.what is event.what is What.BECOMES and earlier.who.id == event.who.id:
            undone = event.text == earlier.verdict
            told[place : place + 1] = (
                [] if undone else [(round_, earlier._replace(text=event.text))]
            )
            return True
        is_contest = earlier.what in _CONTESTS and event.what in _CONTESTS
        if is_contest or earlier.what is event.what is What.HEALS:
            # Whoever has left since is no less a part of it.
            mended = earlier._replace(what=event.what, text=event.text, verdict=event.verdict)
            told[place] = round_, mended._replace(amount=max(earlier.amount + event.amount, 0))
            return True
    return False


def _is_of_same_pairing(earlier: Event, event: Event) -> bool:
    if earlier.played_at and event.played_at and event.played_at[0]:
        return earlier.played_at == event.played_at
    # Before format 3, a pairing was known only by its two characters.
    return (earlier.who.id, earlier.by.id) == (event.who.id, event.by.id)


def for_players(account: Account) -> Account:
    """Leave out notes, checks, trials, attitudes, abilities' names, the hidden and foes' losses."""

    def is_seen(block: Block) -> bool:
        return block is NO_ONE or not account.cast[block.id].hidden

    told = []
    for round_, event in account.told:
        is_note = event.what is What.NOTE or event.text.startswith(NOTE)
        is_attitude = event.what is What.BECOMES and not event.text.startswith(SIDE_PREFIX)
        if is_note or is_attitude or event.what is What.USES or not is_seen(event.who):
            continue
        if event.what is What.TELEGRAPHS:
            if not event.verdict:
                continue
            event = event._replace(text="")
        if event.what is What.CHECK or event.trial or not is_seen(event.by):
            event = Event(What.LOSES, event.who, amount=event.amount)
            if not event.amount:
                continue
        in_party = account.cast[event.who.id].side is Side.PARTY
        told.append((round_, event if in_party else event._replace(amount=0)))
    return account._replace(told=told)
