"""What the fight needs of a game's rules for an attack, a Save or a check."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from gmkit.dice.cards import Deck
from gmkit.dice.chance import Dealer
from gmkit.games.common.block import AnyStats, Block, BlockOf, Role
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Flag, Request
from gmkit.report import Report

if TYPE_CHECKING:
    from gmkit.dice.expression import Expression

from gmkit.games.common.block import Condition
from gmkit.record import Record


class Loss(Record):
    amount: int
    """The whole blow, after Soak or armor."""
    on: Role = Role.OTHER


class Healing(Record):
    amount: int
    on: Role = Role.OTHER


class Inflict(Record):
    condition: Condition
    on: Role = Role.OTHER


class Lift(Record):
    name: str
    on: Role = Role.OTHER


class StatChange(Record, kw_only=True):
    """A change to a game's own stats. The game has a subclass for each that it makes."""

    on: Role = Role.OTHER

    @property
    def waits_for_apply(self) -> bool:
        return True

    def changed(self, stats: Any) -> AnyStats:
        raise NotImplementedError


class SpendAction(Record):
    on: Role = Role.OTHER


Effect = Loss | Healing | Inflict | Lift | StatChange | SpendAction


class Situation(Record):
    """What a plan may depend on besides the two characters."""

    turns_run: bool = False
    weapons: tuple[str, ...] = ()
    """The weapon of each attack that the actor has made in this turn."""
    lead: Block | None = None
    """Where one roll serves several: the target whom it is made against."""
    points: int = 0
    """The Action Points that the actor has used in this turn."""


class PlanSummary(Record, kw_only=True):
    """What a plan is sure to take, and whether its loss can be worked out."""

    cards: int = 0
    dice: int = 0
    damage_known: bool = False
    shared: tuple[str, ...] = ()
    """The draws that are thrown once for all targets, or for all who are tested."""
    weapon: str = ""
    inflicts: tuple[Condition, ...] = ()
    """The weapon's conditions."""
    has_consequences: bool = False
    """Whether a check may change a character, though it deals no damage."""
    points: int = 0
    """The Action Points that it costs."""


FORCED_DRAW = "damage"


class Plan(Protocol):
    """One pairing with every modifier settled, before any card or die."""

    @property
    def summary(self) -> PlanSummary: ...


class Verdict(StrEnum):
    HIT = auto()
    CRITICAL = auto()
    MISS = auto()
    PASS = auto()
    FAIL = auto()


class Outcome(Protocol):
    """What the cards and dice made of a plan."""

    @property
    def verdict(self) -> str:
        """A Verdict. A check may use its game's own word."""

    @property
    def effects(self) -> Sequence[Effect]: ...


class Case(Record):
    """One way that a plan can turn out."""

    happens: tuple[str, ...]
    loss: int | None = None
    effects: tuple[Effect, ...] = ()
    """Those besides the loss."""
    is_glancing: bool = False
    """Whether it is a hit that is too poor to bring its weapon's conditions."""
    gives_opening: bool = False


class Odds(Record):
    names: tuple[str, ...]
    """What can happen. The first is the headline, and a dot in a name nests it in JSON."""
    cases: Mapping[Case, int]

    def losses(self) -> dict[int, int]:
        """Return the weight of each loss, or nothing if the damage is not known."""
        weights: dict[int, int] = {}
        for case, ways in self.cases.items():
            if case.loss is None:
                return {}
            weights[case.loss] = weights.get(case.loss, 0) + ways
        return weights


class Requirement(Record):
    """What the table needs to know before anyone throws."""

    text: str
    best: Sequence[tuple[Flag[object], int]] = ()
    """The most that could be announced with each flag."""


class PlainHit(Record):
    """What an ordinary hit would cost its target, with no luck either way."""

    loss: str
    """A number or dice."""
    working: str


S = TypeVar("S", bound=AnyStats)
Options = TypeVar("Options")
P = TypeVar("P", bound=Plan)
R = TypeVar("R", bound=Outcome)


class ContestRules(Record, Generic[S, Options, P, R]):
    """The functions of one kind of contest. mypy checks that each takes what the last gives."""

    read_options: Callable[[Request, BlockOf[S], BlockOf[S]], tuple[Options, set[str]]]
    """Also returns the keys of the flags that have no part in this pairing."""
    plan: Callable[[BlockOf[S], BlockOf[S], Options, HouseRules, Situation], P]
    """Raises CannotActError if the actor may not do this."""
    resolve: Callable[[P, Dealer], R]
    odds: Callable[[P, Deck], Odds]
    preview: Callable[[BlockOf[S], BlockOf[S], P, HouseRules], Report]
    """Words a plan, before any card or die."""
    result: Callable[[Report, BlockOf[S], BlockOf[S], P, R], Report]
    """Fills that preview in with the outcome."""
    requirement: Callable[[BlockOf[S], BlockOf[S], P], Requirement] | None = None
    plain_hit: Callable[[P], PlainHit | None] = lambda plan: None
    attempt: Callable[[P], str] | None = None
    """Says what a check's actor does, as in `tries bluff`; or what a Save resists."""
    latest_choice: Callable[[R], str] | None = None
    """Names the late choice whose throw came last, if any did."""
    failed: Callable[[R], bool] = lambda outcome: outcome.verdict == Verdict.FAIL
    gives_opening: Callable[[R], bool] = lambda outcome: False
    """Tells whether an attack lets its target strike back."""
    is_clean_hit: Callable[[R], bool] = lambda outcome: True
    """Tells whether a hit is good enough to bring its weapon's conditions."""
    provoked: Callable[[P], Sequence[Effect]] = lambda plan: ()
    """Gives what comes of an attack however it goes, for one that is not rolled."""
    is_action: Callable[[Request], bool] = lambda request: False
    """Tells whether a check moves the turn, as an attack does."""
    is_group: Callable[[Request], bool] = lambda request: False
    """Tells whether one throw, with one result, serves for all of an actor's targets."""
    hardness: Callable[[P], int] = lambda plan: 0
    """Ranks those targets, since the throw is against the hardest."""
    retarget: Callable[[P, BlockOf[S]], P] = lambda plan, other: plan
    """Keeps a plan's numbers, and has what it brings fall on the other as it now is."""


AnyRules = ContestRules[AnyStats, object, Plan, Outcome]
"""Some game's rules as the fight sees them: it hands back what they gave, and nothing else."""


def damage_weights(damage: "Expression") -> Mapping[int, int]:
    # Only odds need the counting of dice, which is slow to load.
    from gmkit.dice.odds import distribution

    return distribution(damage)
