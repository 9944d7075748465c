"""What the fight needs of the rules for an attack, a Save or a check."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from gmkit.dice.cards import Deck
from gmkit.dice.chance import Dealer
from gmkit.games.common.block import Block
from gmkit.games.common.fields import HouseRules

if TYPE_CHECKING:
    from gmkit.dice.expression import Expression


class Needs(NamedTuple):
    """What a plan is sure to take, and whether its loss can be worked out."""

    cards: int = 0
    dice: int = 0
    damage_known: bool = False
    shared: tuple[str, ...] = ()
    """The steps whose dice are thrown once for all targets, or for all who are tested."""
    weapon: str = ""


class Situation(NamedTuple):
    """What a plan may depend on besides the two characters."""

    turns_run: bool = False
    weapons: tuple[str, ...] = ()
    """That of each attack that the actor has made in this turn."""
    lead: Block | None = None
    """The first target, where one roll serves several."""


class Effects(NamedTuple):
    """What an outcome does besides its loss."""

    inflicts: tuple[str, ...] = ()
    shakes_off: tuple[str, ...] = ()
    """Conditions of the actor's."""
    heals: int | None = None
    spends_action: bool = False
    """The target's."""


class Plan(Protocol):
    """One pairing with every modifier settled, before any card or die."""

    @property
    def needs(self) -> Needs: ...


class Outcome(Protocol):
    @property
    def loss(self) -> int | None:
        """The whole blow after Soak or armor; None if it is unknown, or there is none to know."""

    @property
    def effects(self) -> Effects: ...


class Case(NamedTuple):
    """One way that a plan can turn out."""

    happens: tuple[str, ...]
    loss: int | None = None
    inflicts: tuple[str, ...] = ()


class Odds(NamedTuple):
    names: tuple[str, ...]
    """What can happen. The first is the headline, and a dot in a name nests it in JSON."""
    cases: Mapping[Case, int]

    def losses(self) -> dict[int, int]:
        """The weight of each loss; empty if the damage is not known."""
        weights: dict[int, int] = {}
        for (_, loss, _), ways in self.cases.items():
            if loss is None:
                return {}
            weights[loss] = weights.get(loss, 0) + ways
        return weights


def damage_weights(damage: "Expression") -> Mapping[int, int]:
    # Only odds need the counting of dice, which takes six modules to load.
    from gmkit.dice.odds import distribution

    return distribution(damage)


class ContestRules(Protocol):
    """A game's `attack` or `check` module."""

    def plan(
        self, actor: Block, other: Block, options: Any, house: HouseRules, situation: Situation, /
    ) -> Plan:
        """Raises CannotActError if the actor may not do this."""

    def resolve(self, plan: Any, dealer: Dealer, /) -> Outcome: ...

    def odds(self, plan: Any, deck: Deck, /) -> Odds: ...
