"""A scene while one action changes it."""

from functools import cached_property

from gmkit.fight.events import Event
from gmkit.fight.order import TurnOrder
from gmkit.fight.scene import Scene
from gmkit.games.common.fields import HouseRules


class Step:
    """The scene so far, and the events that led to it."""

    def __init__(self, scene: Scene, house: HouseRules) -> None:
        self.scene, self.house = scene, house
        self.events: list[Event] = []

    @cached_property
    def order(self) -> TurnOrder:
        """The turn order, worked out once: a crowd's attack moves the turn hundreds of times."""
        return TurnOrder(self.scene, self.house)
