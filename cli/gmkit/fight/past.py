"""The contests of the scene so far, kept in step with what has happened since each was played."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from gmkit.fight.events import Event, What
from gmkit.fight.pairing import Pairing, after_healing


class PastStep(NamedTuple):
    events: Sequence[Event]
    pairings: Sequence[Pairing]
    """Those that it played or mended."""
    wounds: Mapping[str, int]
    """After it, of each character that it touched."""


def contests_of(steps: Iterable[PastStep]) -> list[list[Pairing]]:
    """Return the contests of these steps as they finally stand, oldest first."""
    played: dict[tuple[int, int], Pairing] = {}
    for step in steps:
        ids = {e.by.id: e.who.id for e in step.events if e.what is What.RENAMED}
        ids |= {e.who.id: "" for e in step.events if e.what is What.LEAVES}
        played |= {each.played_at: each for each in step.pairings if each.played_at}
        current = [played[at].following(ids) for at in sorted(played)]
        played = dict(zip(sorted(played), after_healing(current, step.wounds), strict=True))
    return [[played[at] for at in run] for _, run in groupby(played, lambda at: at[0])]
