"""Each scene as it finally stood: undone steps are gone, and corrections are made."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gmkit.storage import old_logs
from gmkit.storage.deeds import Deed, Part
from gmkit.storage.log import Entry

ATTACKS = ("hit", "miss")
_WORTH_TELLING = (*ATTACKS, "check", "loses", "note", "joins")


class Told(NamedTuple):
    round: int
    deed: Deed


class Account(NamedTuple):
    date: str
    rounds: int
    told: list[Told]
    cast: Mapping[str, Part]

    def fallen(self) -> list[str]:
        """Those who are still out."""
        out: dict[str, None] = {}
        for _, deed in self.told:
            if deed.what == "falls":
                out[deed.who] = None
            elif deed.what in ("rises", "joins"):
                out.pop(deed.who, None)
        return list(out)

    def notes(self) -> list[str]:
        return [deed.text for _, deed in self.told if deed.what == "note"]

    def dealt(self) -> dict[str, int]:
        return _totals((deed.by, deed.lost) for _, deed in self.told if deed.what in ATTACKS)

    def taken(self) -> dict[str, int]:
        return _totals((deed.who, deed.lost) for _, deed in self.told if deed.what != "heals")


def _totals(losses: Iterable[tuple[str, int]]) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for who, lost in losses:
        totals[who] += lost
    return {who: total for who, total in totals.items() if who and total > 0}


def accounts(entries: Iterable[Entry]) -> list[Account]:
    scenes: list[Account] = []
    reader, cast, is_open = old_logs.Reader(), dict[str, Part](), False
    for entry in _standing(entries):
        deeds, parts = entry.deeds or reader.deeds(entry)
        if not is_open and any(deed.what in _WORTH_TELLING for deed in deeds):
            # The players go on from scene to scene, so who is who is carried over.
            cast, is_open = dict(cast), True
            scenes.append(Account(entry.time[:10], 1, [], cast))
        if not is_open:
            continue
        cast.update((part.id, part) for part in parts)
        told = scenes[-1].told
        # A scene that was set up beforehand is dated by its first blow.
        begins = any(d.what in ATTACKS for d in deeds) and not any(
            t.deed.what in ATTACKS for t in told
        )
        date = entry.time[:10] if begins else scenes[-1].date
        scenes[-1] = scenes[-1]._replace(date=date, rounds=max(scenes[-1].rounds, entry.round))
        for deed in deeds:
            is_open = is_open and deed.what != "ends"
            _add(told, Told(entry.round, deed))
    return scenes


def _standing(entries: Iterable[Entry]) -> list[Entry]:
    made: list[Entry] = []
    standing = 0
    for entry in entries:
        travelled = "".join(entry.recap[:1]).startswith(("Undone: ", "Redone: "))
        if travelled and not (entry.deeds and entry.deeds.deeds):
            while standing and made[standing - 1].step > entry.step:
                standing -= 1
            while standing < len(made) and made[standing].step <= entry.step:
                standing += 1
        else:
            made[standing:] = [entry]
            standing += 1
    return made[:standing]


def _add(told: list[Told], new: Told) -> None:
    deed = new.deed
    if deed.what == "renamed":
        ids = {deed.by: deed.who}
        told[:] = [
            Told(at, d._replace(who=ids.get(d.who, d.who), by=ids.get(d.by, d.by)))
            for at, d in told
        ]
    elif deed.what != "ends" and not (deed.again and _correct(told, deed)):
        told.append(new)


def _correct(told: list[Told], deed: Deed) -> bool:
    """Tells whether there was something to correct."""
    kinds = {"hit": ATTACKS, "miss": ATTACKS, "check": ("check",), "rises": ("falls",)}.get(
        deed.what, ()
    )
    for at in reversed(range(len(told))):
        earlier = told[at].deed
        if earlier.what in kinds and (earlier.who, earlier.by) == (deed.who, deed.by):
            mended = told[at]._replace(deed=deed._replace(lost=max(earlier.lost + deed.lost, 0)))
            told[at : at + 1] = [] if deed.what == "rises" else [mended]
            return True
    return False


def for_players(account: Account) -> Account:
    """Without notes, checks, anyone hidden, or what an NPC lost."""
    cast = {who: part for who, part in account.cast.items() if not part.hidden}
    told = []
    for at, deed in account.told:
        if deed.who not in cast or (deed.what == "gains" and deed.text.startswith("note:")):
            continue
        if deed.what == "check" or (deed.by and deed.by not in cast):
            deed = Deed("loses", deed.who, lost=deed.lost)
            if not deed.lost:
                continue
        told.append(Told(at, deed if cast[deed.who].kind == "pc" else deed._replace(lost=0)))
    return account._replace(told=told, cast=cast)
