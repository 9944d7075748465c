"""Events from older logs. Format 2 kept "deeds", and format 1 only a sentence for each."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from gmkit.fight.events import Event, What
from gmkit.fight.scene import Scene
from gmkit.games.common.block import Block, Keys, Kind, stand_in
from gmkit.storage.log import Entry
from gmkit.words import slug

_HEALTH = r"(?P<hp>-?\d+)/(?P<most>\d+)(?P<level>.*)"
_CONTEST = (
    r"(?P<again>Again, )?(?P<title>.+): (?P<verdict>[A-Z]{2}[^,;]*)(?:, [^;]*)?"
    rf"(?:; (?P<loss>\d+) lost, {_HEALTH})?"
)
_TITLES = (
    r"(?P<by>.+?) attacks (?P<who>.+?)(?: with .*| \(.*|, an Area Attack)?",
    r"(?P<who>.+?)'s Save against (?P<by>.+?)(?:'s .*)?",
)
_CHANGE = rf"(?P<who>.+): (?P<what>loses|heals|gains) (?P<amount>.+?)(?:, {_HEALTH})?"
_OUT = ("down", "defeated", "fallen")
_LONGEST = 2_000


def upgraded_deed(deed: Keys) -> Keys:
    """Turn a deed of format 2 into an event of format 3."""
    event = deed | {"amount": deed.get("lost", 0)}
    if deed.get("what") in (What.HIT, What.MISS):
        return event | {"verdict": deed.get("text", deed["what"]), "text": ""}
    if deed.get("what") == What.LOSES and "text" in deed:
        return event | {"what": What.BLEEDS.value}
    return event


class SentenceReader:
    """Takes the entries that stand, in order, and follows health to learn what was lost."""

    def __init__(self, entries: Sequence[Entry], scene: Scene) -> None:
        self._entries, self._scene = entries, scene
        self._hp: dict[str, int] = {}
        self._out: set[str] = set()
        self._losses: dict[tuple[str, str], int] = {}

    def events(self, entry: Entry) -> list[Event]:
        return [event for line in entry.recap for event in self._read(line[:_LONGEST])]

    def _block(self, name: str) -> Block:
        """Return the scene's character of that name, as sentences do not say who is a player."""
        return self._scene.characters.get(slug(name)) or stand_in(name, Kind.NPC)

    @cached_property
    def _known_ids(self) -> set[str]:
        """Those in the scene, and those whom some sentence names on their own."""
        ids = set(self._scene.characters)
        for line in (line[:_LONGEST] for entry in self._entries for line in entry.recap):
            if change := re.fullmatch(_CHANGE, line):
                ids.add(slug(change["who"]))
            elif (contest := re.fullmatch(_CONTEST, line)) and (sides := _sides(contest)):
                ids |= {slug(sides["who"]), slug(sides["by"])}
        return ids

    def _names(self, text: str) -> list[str]:
        """Split `A, B and C`, though a name may hold a comma or an `and` of its own."""
        if " and " not in text:
            return [text] if text else []
        first, *rest = re.split(r"(, | and )", text)
        names = [first]
        for joiner, piece in zip(rest[::2], rest[1::2], strict=True):
            is_title = joiner == ", " and piece.startswith("the ") and names[-1][:1].isupper()
            if is_title or slug(names[-1] + joiner + piece) in self._known_ids:
                names[-1] += joiner + piece
            elif not re.fullmatch(r"[\d,]+ more", piece):
                names.append(piece)
        return names

    def _read(self, line: str) -> Iterator[Event]:
        verb, _, names = line.partition(": ")
        if verb == "Scene over":
            self._hp, self._out = {}, set()
            yield Event(What.ENDS)
        elif verb in ("Joined", "Left"):
            what = What.JOINS if verb == "Joined" else What.LEAVES
            yield from (Event(what, self._block(name)) for name in self._names(names))
        elif change := re.fullmatch(_CHANGE, line):
            yield from self._change(change)
        elif contest := re.fullmatch(_CONTEST, line):
            yield from self._contest(contest)

    def _change(self, change: re.Match[str]) -> Iterator[Event]:
        who, what, amount = self._block(change["who"]), What(change["what"]), change["amount"]
        if what is What.GAINS:
            yield Event(what, who, text=amount)
        elif amount.isdecimal() and change["hp"]:
            lost = self._really(who, int(amount), change) if what is What.LOSES else int(amount)
            yield Event(what, who, amount=lost)
        yield from self._falls(who, change)

    def _contest(self, contest: re.Match[str]) -> Iterator[Event]:
        again, sides = bool(contest["again"]), _sides(contest)
        if sides is None:
            text = f"{contest['title']}: {contest['verdict'].lower()}"
            yield Event(What.CHECK, text=text, again=again)
            return
        who, by = self._block(sides["who"]), self._block(sides["by"])
        hit = re.search(r"HIT|CRITICAL", contest["verdict"])
        earlier = self._losses.get((who.id, by.id), 0) if again else 0
        lost = self._really(who, int(contest["loss"]) - earlier, contest) if contest["hp"] else 0
        self._losses[who.id, by.id] = earlier + lost
        yield Event(What.HIT if hit else What.MISS, who, by, lost, again=again)
        yield from self._falls(who, contest, again)

    def _really(self, who: Block, loss: int, told: re.Match[str]) -> int:
        """Return what was really lost. The log has the whole blow, which may be more."""
        had = self._hp.get(who.id, int(told["most"]))
        return min(loss, max(had - int(told["hp"]), 0)) if told["hp"] == "0" else loss

    def _falls(self, who: Block, told: re.Match[str], again: bool = False) -> Iterator[Event]:
        if told["hp"]:
            self._hp[who.id] = int(told["hp"])
            is_out = told["level"].strip() in _OUT
            if is_out != (who.id in self._out):
                self._out ^= {who.id}
                yield Event(What.FALLS if is_out else What.RISES, who, again=again)


def _sides(contest: re.Match[str]) -> re.Match[str] | None:
    return next(filter(None, (re.fullmatch(title, contest["title"]) for title in _TITLES)), None)
