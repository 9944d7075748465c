"""Deeds from format 1's log, which kept only a sentence for each."""

import re
from collections.abc import Iterator

from gmkit.storage.deeds import Deed, Deeds, Part
from gmkit.storage.log import Entry
from gmkit.words import slug

_HEALTH = r"(?P<hp>-?\d+)/(?P<most>\d+)(?P<level>.*)"
_CONTEST = (
    r"(?P<again>Again, )?(?P<title>.+): (?P<verdict>[A-Z]{2}[^,;]*)(?:, [^;]*)?"
    rf"(?:; (?P<loss>\d+) lost, {_HEALTH})?"
)
_TITLES = (
    r"(?P<by>.+?) attacks (?P<who>.+?)(?: with .*| \(.*|, .*)?",
    r"(?P<who>.+?)'s Save against (?P<by>.+?)(?:'s .*)?",
)
_CHANGE = rf"(?P<who>.+): (?P<what>loses|heals|gains) (?P<amount>.+?)(?:, {_HEALTH})?"
_OUT = ("down", "defeated", "fallen")
_LONGEST = 2_000


class Reader:
    """Takes the entries that stand, in order, and follows health to learn what was lost."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._hp: dict[str, int] = {}
        self._out: set[str] = set()
        self._losses: dict[tuple[str, str], int] = {}

    def deeds(self, entry: Entry) -> Deeds:
        deeds = [deed for line in entry.recap for deed in self._read(line[:_LONGEST])]
        named = dict.fromkeys(who for deed in deeds for who in (deed.who, deed.by) if who)
        return Deeds(deeds, [Part(who, self._names[who]) for who in named])

    def _id(self, name: str) -> str:
        self._names[slug(name)] = name
        return slug(name)

    def _read(self, line: str) -> Iterator[Deed]:
        verb, _, names = line.partition(": ")
        if verb == "Scene over":
            self._hp, self._out = {}, set()
            yield Deed("ends")
        elif verb in ("Joined", "Left"):
            for name in filter(None, re.split(r", | and ", names)):
                if not re.fullmatch(r"[\d,]+ more", name):
                    yield Deed("joins" if verb == "Joined" else "leaves", self._id(name))
        elif change := re.fullmatch(_CHANGE, line):
            yield from self._change(change)
        elif contest := re.fullmatch(_CONTEST, line):
            yield from self._contest(contest)

    def _change(self, change: re.Match[str]) -> Iterator[Deed]:
        who, amount = self._id(change["who"]), change["amount"]
        if change["what"] == "gains":
            yield Deed("gains", who, text=amount)
        elif amount.isdecimal() and change["hp"]:
            lost = (
                self._really(who, int(amount), change) if change["what"] == "loses" else int(amount)
            )
            yield Deed(change["what"], who, lost=lost)
        yield from self._standing(who, change)

    def _contest(self, contest: re.Match[str]) -> Iterator[Deed]:
        again = bool(contest["again"])
        sides = next(
            filter(None, (re.fullmatch(title, contest["title"]) for title in _TITLES)), None
        )
        if sides is None:
            yield Deed(
                "check", text=f"{contest['title']}: {contest['verdict'].lower()}", again=again
            )
            return
        who, by = self._id(sides["who"]), self._id(sides["by"])
        hit = re.search(r"HIT|CRITICAL", contest["verdict"])
        earlier = self._losses.get((who, by), 0) if again else 0
        lost = self._really(who, int(contest["loss"]) - earlier, contest) if contest["hp"] else 0
        self._losses[who, by] = earlier + lost
        yield Deed("hit" if hit else "miss", who, by, lost, again=again)
        yield from self._standing(who, contest, again)

    def _really(self, who: str, loss: int, told: re.Match[str]) -> int:
        """The log has the whole blow, which may be more than there was to lose."""
        had = self._hp.get(who, int(told["most"]))
        return min(loss, max(had - int(told["hp"]), 0)) if told["hp"] == "0" else loss

    def _standing(self, who: str, told: re.Match[str], again: bool = False) -> Iterator[Deed]:
        if told["hp"]:
            self._hp[who] = int(told["hp"])
            is_out = told["level"].strip() in _OUT
            if is_out != (who in self._out):
                self._out ^= {who}
                yield Deed("falls" if is_out else "rises", who, again=again)
