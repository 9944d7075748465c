"""`act`, through which every change to a scene goes."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Concatenate, ParamSpec

from gmkit.fight.events import Event, What
from gmkit.fight.health import has_fallen
from gmkit.fight.order import TurnOrder
from gmkit.fight.scene import Scene
from gmkit.games.common.block import Block
from gmkit.games.common.fields import HouseRules

P = ParamSpec("P")


class Step:
    """A scene as an action leaves it, and the events that led there."""

    def __init__(self, scene: Scene, house: HouseRules) -> None:
        self.scene, self.house = scene, house
        self.events: list[Event] = []
        self._changed: dict[str, Block] = {}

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
            self._changed.setdefault(block.id, self.scene.characters.get(block.id, block))
        self.scene = self.scene.put(new)

    def tell(self, what: What, blocks: Iterable[Block]) -> None:
        self.events += [Event(what, block) for block in blocks]

    def told(self, *kinds: What) -> list[Block]:
        """Return those whom events of these kinds befell."""
        return [event.who for event in self.events if event.what in kinds]

    def tell_falls(self) -> None:
        """Tell who is out of the fight, or back in it, once the whole action is over."""
        again = any(event.again for event in self.events)
        for who, block in self.scene.characters.items():
            if who in self._changed:
                out = has_fallen(block, self.house)
                if out != has_fallen(self._changed[who], self.house):
                    self.events.append(Event(What.FALLS if out else What.RISES, block, again=again))


def act(
    scene: Scene,
    house: HouseRules,
    action: Callable[Concatenate[Step, P], None],
    *args: P.args,
    **kwargs: P.kwargs,
) -> Step:
    """Do an action to a scene. An action is any function of `fight` that takes a Step first."""
    step = Step(scene, house)
    action(step, *args, **kwargs)
    step.tell_falls()
    return step
