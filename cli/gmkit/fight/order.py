"""Who acts after whom."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse

from gmkit.fight.health import is_out
from gmkit.fight.scene import Scene, Turns
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block, Side
from gmkit.games.common.fields import HouseRules


def groups(scene: Scene) -> list[list[str]]:
    """Return those who share each turn, in this round's order.

    That is the GM's, then the players, their allies and the rest, and last whoever is waiting.
    """
    characters, delayed = scene.characters, scene.turns.delayed if scene.turns else ()
    usual = sorted(
        characters,
        key=lambda who: (characters[who].side is not Side.PARTY, characters[who].is_ally),
    )
    place = {who: index for index, who in enumerate(delayed, 1)}
    shared: dict[tuple[object, ...], list[str]] = {}
    for who in sorted(dict.fromkeys([*scene.order, *usual]), key=lambda who: place.get(who, 0)):
        block = characters[who]
        shares = not block.is_player and SCHEMAS[block.system].turns.copies_share
        kin = (block.system, block.family, block.side, who in place) if shares else (who,)
        shared.setdefault(kin, []).append(who)
    return list(shared.values())


def in_order(scene: Scene) -> list[str]:
    return [who for group in groups(scene) for who in group]


def on_screen(scene: Scene) -> list[Block]:
    """Return everyone as the screens list them: in turn order, once there is one."""
    ids = in_order(scene) if scene.turns or scene.order else scene.characters
    return [scene.characters[who] for who in ids]


def has_action(block: Block, house: HouseRules) -> bool:
    return not is_out(block, house) and not SCHEMAS[block.system].stopping(block)


class TurnOrder:
    """An index of a scene's order. It holds until someone joins or leaves."""

    def __init__(self, scene: Scene, house: HouseRules) -> None:
        self._house = house
        self._groups = {who: group for group in groups(scene) for who in group}
        self.ids = list(self._groups)
        self.places = {who: place for place, who in enumerate(self.ids)}
        self._joined = {who: place for place, who in enumerate(scene.characters)}
        self._watchers: dict[str, list[str]] = {}
        for who, block in scene.characters.items():
            for held in block.conditions:
                if held.end and held.end.of:
                    self._watchers.setdefault(held.end.of, []).append(who)

    def waiting(self, scene: Scene, among: Iterable[str] | None = None) -> Iterator[str]:
        """Yield those who will still act in this round, in order."""
        turns = scene.turns or Turns()
        done = {*turns.now, *turns.acted}
        for who in filterfalse(done.__contains__, self.ids if among is None else among):
            if who in scene.characters and has_action(scene.characters[who], self._house):
                yield who

    def up_next(self, scene: Scene) -> list[str]:
        """Return whoever the turn goes to when the GM names no one."""
        target = next(self.waiting(scene, (scene.turns or Turns()).targets), None)
        first = target or next(self.waiting(scene), None)
        return self.with_copies(scene, [first] if first else [])

    def with_copies(self, scene: Scene, ids: Sequence[str]) -> list[str]:
        """Return these, and the copies who wait to share a turn with any of them that waits."""
        shared = {self._groups[who][0] for who in self.waiting(scene, ids)}
        copies = (who for first in shared for who in self._groups[first])
        return sorted({*ids, *self.waiting(scene, copies)}, key=self.places.__getitem__)

    def affected_by(self, whose: Iterable[str]) -> list[str]:
        """Return those whose conditions can end with these characters' turn."""
        ids = {watcher for who in whose for watcher in (who, *self._watchers.get(who, ()))}
        return sorted((who for who in ids if who in self._joined), key=self._joined.__getitem__)
