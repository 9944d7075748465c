"""`act`, through which every change to a scene goes."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum, auto
from functools import cached_property

from gmkit.dice.chance import Chance
from gmkit.fight.events import Event, EventKind
from gmkit.fight.health import has_fallen
from gmkit.fight.order import TurnOrder
from gmkit.fight.scene import Scene
from gmkit.games.common.block import Block, Kind
from gmkit.games.common.fields import HouseRules
from gmkit.record import Record


class Action(Record, tag=True, tag_field="action"):
    """Something that the GM does to a scene. The log stores it, so that it can be done again."""

    def perform(self, step: "Step") -> None:
        raise NotImplementedError

    def as_performed(self, step: "Step") -> "Action | None":
        """Return it as the log should have it, or None if it need never be done again."""
        return self


class Shelf(StrEnum):
    """Where a character outside the scene is stored."""

    LEFT = auto()
    KEPT = auto()


class Slot(Record):
    shelf: Shelf
    kind: Kind
    id: str
    system: str = ""
    """Those who have left are told apart by their games too."""

    @classmethod
    def of(cls, shelf: Shelf, block: Block) -> "Slot":
        return cls(shelf, block.kind, block.id, block.system if shelf is Shelf.LEFT else "")


Shelved = Mapping[Slot, Block | None]
"""Who is put in each slot. None empties it."""


class Step:
    """A scene as some actions leave it, and the events that led there."""

    def __init__(self, scene: Scene, house: HouseRules, chance: Chance | None = None) -> None:
        self.scene, self.house = scene, house
        self.chance = chance or Chance()
        self.actions: list[Action] = []
        self.events: list[Event] = []
        self.shelved: dict[Slot, Block | None] = {}
        self._as_they_were: dict[str, Block] = {}

    @cached_property
    def order(self) -> TurnOrder:
        """The turn order, worked out once: a crowd's attack moves the turn hundreds of times."""
        return TurnOrder(self.scene, self.house)

    def reorder(self) -> None:
        """Have the turn order worked out again."""
        vars(self).pop("order", None)

    def put(self, blocks: Iterable[Block]) -> None:
        """Replace these characters in the scene."""
        new = list(blocks)
        for block in new:
            self._as_they_were.setdefault(block.id, self.scene.characters.get(block.id, block))
        self.scene = self.scene.put(new)

    def shelve(self, shelf: Shelf, block: Block) -> None:
        self.shelved[Slot.of(shelf, block)] = block

    def tell(self, what: EventKind, blocks: Iterable[Block]) -> None:
        self.events += [Event(what, block) for block in blocks]

    def told(self, *kinds: EventKind) -> list[Block]:
        """Return those whom events of these kinds befell."""
        return [event.who for event in self.events if event.what in kinds]

    def perform(self, actions: Sequence[Action]) -> None:
        """Do the actions, and then tell who is out of the fight or back in it."""
        for action in actions:
            action.perform(self)
            if performed := action.as_performed(self):
                self.actions.append(performed)
        for who, block in self.scene.characters.items():
            if who in self._as_they_were:
                is_out = has_fallen(block, self.house)
                if is_out != has_fallen(self._as_they_were[who], self.house):
                    self.events.append(Event(EventKind.FALLS if is_out else EventKind.RISES, block))


def act(scene: Scene, house: HouseRules, *actions: Action, chance: Chance | None = None) -> Step:
    """Do these actions to a scene, as one step."""
    step = Step(scene, house, chance)
    step.perform(actions)
    return step
