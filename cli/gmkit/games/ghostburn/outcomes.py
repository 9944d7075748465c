"""What a trick's record is made of: its DL, its keywords, and what each outcome brings."""

from enum import Enum, IntEnum, StrEnum, auto

from gmkit.games.ghostburn.conditions import Rule
from gmkit.games.ghostburn.keywords import Keyword
from gmkit.record import Record, replace


class Result(StrEnum):
    """A roll's four outcomes, from best to worst."""

    COOL = auto()
    SUCCESS = auto()
    FADE = auto()
    GLITCH = auto()


class Against(StrEnum):
    """What a trick is rolled against: a rung of the ladder, a trait, or a DL that the GM names."""

    EASY = auto()
    MODERATE = auto()
    HARD = auto()
    SEVERE = auto()
    EXTREME = auto()
    WITS = auto()
    FORT = auto()
    NAMED = auto()


class Place(IntEnum):
    """A place in a damage array."""

    MINIMUM = 0
    NORMAL = 1
    MAXIMUM = 2


class AttitudeChange(Enum):
    IMPROVES = auto()
    WORSENS = auto()
    FRIENDLY = auto()
    HOSTILE = auto()


class Consequences(Record, kw_only=True):
    """What one outcome of a trick brings."""

    damage: Place | None = None
    times: int = 1
    """How often that damage is dealt."""
    kills: bool = False
    health: int = 0
    """What the target gains or loses outright, with no weapon or armor."""
    target: tuple[Rule | AttitudeChange, ...] = ()
    ends: tuple[Rule, ...] = ()
    """The target's conditions that it takes away."""
    user: tuple[Rule, ...] = ()
    jams: bool = False
    gives_opportunity: bool = False
    alternative: "Consequences | None" = None
    """What the user may take in its place."""
    remark: str = ""
    """What gmkit cannot apply, for the GM."""


NOTHING = Consequences()


def brings(
    *parts: Place | Rule | AttitudeChange | str,
    user: Rule | None = None,
    start: Consequences = NOTHING,
) -> Consequences:
    """Add to an outcome its damage, the changes to its target, a remark and the user's change."""
    return replace(
        start,
        damage=next((part for part in parts if isinstance(part, Place)), start.damage),
        target=tuple(part for part in parts if isinstance(part, Rule | AttitudeChange)),
        remark=next((part for part in parts if isinstance(part, str)), ""),
        user=(user,) if user else (),
    )


class Outcomes(Record):
    cool: Consequences
    success: Consequences
    fade: Consequences
    glitch: Consequences

    def of(self, result: Result) -> Consequences:
        return {
            Result.COOL: self.cool,
            Result.SUCCESS: self.success,
            Result.FADE: self.fade,
            Result.GLITCH: self.glitch,
        }[result]


class Trick(Record, kw_only=True):
    name: str
    """As `words.key` spells it. It is empty for a plain roll."""
    against: Against
    keywords: tuple[Keyword, ...] = ()
    outcomes: Outcomes | None = None
    is_signature: bool = False
    array: str = ""
    """The trick whose damage array it uses, if not its own."""
    spray: int = 0
    """The most targets that its damage can be divided among."""
    targets: int = 1
    """The most targets that one roll can hit, each in full."""
    on_several: Outcomes | None = None
    """Its outcomes when it has more than one target, if they differ."""
    refusal: str = ""
    """If it fails against a hostile NPC with no roll: why."""
    needs: str = ""
    """What must be so before it can be used, for the GM to judge."""
    like: str = ""
    """For a general trick with no page: the one whose outcomes it takes, by gmkit's ruling."""

    def has(self, keyword: Keyword) -> bool:
        return keyword in self.keywords

    def brings(self, result: Result) -> Consequences:
        return self.outcomes.of(result) if self.outcomes else NOTHING

    @property
    def deals_damage(self) -> bool:
        return self.brings(Result.SUCCESS).damage is not None

    @property
    def is_strike(self) -> bool:
        return self.has(Keyword.MELEE) or self.has(Keyword.UNARMED)

    @property
    def changes_anyone(self) -> bool:
        """Whether any of its outcomes has something for gmkit to apply."""
        return any(replace(self.brings(result), remark="") != NOTHING for result in Result)
