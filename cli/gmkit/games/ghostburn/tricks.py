"""Ghostburn's tricks. Each is one record: its DL, its keywords, and what its outcomes bring."""

from enum import Enum, IntEnum, StrEnum, auto

from gmkit.games.ghostburn import conditions
from gmkit.games.ghostburn.conditions import Rule
from gmkit.record import Record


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


class Keyword(Enum):
    ATTACK = auto()
    MELEE = auto()
    SOCIAL = auto()
    SIGNATURE = auto()
    GENERAL = auto()
    """It has no outcomes of its own, and by gmkit's ruling takes those of a narrower trick."""


class Place(IntEnum):
    """A place in a damage array."""

    MINIMUM = 0
    NORMAL = 1
    MAXIMUM = 2


class AttitudeChange(Enum):
    IMPROVES = 1
    WORSENS = -1


class Alternative(Record, kw_only=True):
    """What an attacker may take in place of an outcome's damage."""

    wording: str
    damage: Place | None
    target: tuple[Rule, ...] = ()


class Consequences(Record, kw_only=True):
    """What one outcome of a trick brings."""

    damage: Place | None = None
    target: tuple[Rule | AttitudeChange, ...] = ()
    user: tuple[Rule, ...] = ()
    jams: bool = False
    gives_opportunity: bool = False
    alternative: Alternative | None = None
    remark: str = ""
    """For the GM, with no change to any block."""


NOTHING = Consequences()


class Outcomes(Record, kw_only=True):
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
    spray: int = 0
    """The most targets that one roll can be shared among."""
    refusal: str = ""
    """If it fails against a hostile NPC with no roll: why."""

    def has(self, keyword: Keyword) -> bool:
        return keyword in self.keywords

    def brings(self, result: Result) -> Consequences:
        return self.outcomes.of(result) if self.outcomes else NOTHING

    @property
    def deals_damage(self) -> bool:
        return self.brings(Result.SUCCESS).damage is not None


TRICKS: dict[str, Trick] = {}
"""Every published trick, by name."""


def _add(
    name: str,
    against: Against,
    *keywords: Keyword,
    outcomes: Outcomes | None = None,
    spray: int = 0,
    refusal: str = "",
) -> Trick:
    TRICKS[name] = Trick(
        name=name,
        against=against,
        keywords=keywords,
        outcomes=outcomes,
        spray=spray,
        refusal=refusal,
    )
    return TRICKS[name]


def _one_blow(cool_alternative: Alternative) -> Outcomes:
    """Return the outcomes of a single shot or a strike, which differ only in that choice."""
    return Outcomes(
        cool=Consequences(damage=Place.MAXIMUM, alternative=cool_alternative),
        success=Consequences(damage=Place.NORMAL),
        fade=Consequences(damage=Place.NORMAL, gives_opportunity=True),
        glitch=Consequences(gives_opportunity=True),
    )


_IMPROVES, _WORSENS = AttitudeChange.IMPROVES, AttitudeChange.WORSENS

SINGLE_SHOT = _add(
    "single_shot",
    Against.MODERATE,
    Keyword.ATTACK,
    outcomes=_one_blow(Alternative(wording="normal damage and a free move", damage=Place.NORMAL)),
)
BURST_FIRE = _add(
    "burst_fire",
    Against.HARD,
    Keyword.ATTACK,
    spray=2,
    outcomes=Outcomes(
        cool=Consequences(damage=Place.MAXIMUM, target=(conditions.SUPPRESSED,)),
        success=Consequences(
            damage=Place.NORMAL,
            alternative=Alternative(
                wording="no damage and suppressed", damage=None, target=(conditions.SUPPRESSED,)
            ),
        ),
        fade=Consequences(damage=Place.MINIMUM, jams=True),
        glitch=Consequences(jams=True),
    ),
)
FULL_AUTO = _add(
    "full_auto",
    Against.SEVERE,
    Keyword.ATTACK,
    spray=5,
    outcomes=Outcomes(
        cool=Consequences(damage=Place.MAXIMUM, target=(conditions.SUPPRESSED,)),
        success=Consequences(damage=Place.NORMAL, target=(conditions.SUPPRESSED,)),
        fade=Consequences(damage=Place.NORMAL, target=(conditions.SUPPRESSED,), jams=True),
        glitch=Consequences(jams=True),
    ),
)
MELEE_STRIKE = _add(
    "melee_strike",
    Against.MODERATE,
    Keyword.ATTACK,
    Keyword.MELEE,
    outcomes=_one_blow(
        Alternative(
            wording="normal damage and prone", damage=Place.NORMAL, target=(conditions.PRONE,)
        )
    ),
)
UNARMED_STRIKE = _add(
    "unarmed_strike",
    Against.MODERATE,
    Keyword.ATTACK,
    Keyword.MELEE,
    outcomes=_one_blow(
        Alternative(
            wording="normal damage and off balance",
            damage=Place.NORMAL,
            target=(conditions.OFF_BALANCE,),
        )
    ),
)

_BLUFF = _add(
    "bluff",
    Against.WITS,
    Keyword.SOCIAL,
    outcomes=Outcomes(
        cool=Consequences(target=(_IMPROVES,)),
        success=NOTHING,
        fade=Consequences(target=(conditions.SUSPICIOUS,)),
        glitch=Consequences(target=(conditions.SUSPICIOUS,)),
    ),
)
_CONVINCE = _add(
    "convince",
    Against.WITS,
    Keyword.SOCIAL,
    outcomes=Outcomes(
        cool=Consequences(target=(_IMPROVES,)),
        success=NOTHING,
        fade=Consequences(target=(conditions.CONFIDENT,)),
        glitch=Consequences(target=(conditions.CONFIDENT,)),
    ),
)
_add(
    "haggle",
    Against.WITS,
    Keyword.SOCIAL,
    refusal="the hostile do not haggle",
    outcomes=Outcomes(
        cool=Consequences(remark="20% better, and a gift"),
        success=Consequences(remark="20% better"),
        fade=Consequences(target=(_WORSENS,), remark="20% better"),
        glitch=Consequences(target=(_WORSENS,), remark="20% worse"),
    ),
)
_COERCE = _add(
    "coerce",
    Against.FORT,
    Keyword.SOCIAL,
    outcomes=Outcomes(
        cool=Consequences(target=(conditions.SERVILE,)),
        success=Consequences(target=(conditions.COMPLIANT,)),
        fade=Consequences(target=(conditions.COMPLIANT,), remark="the user has Stress"),
        glitch=Consequences(target=(_WORSENS,)),
    ),
)
_add(
    "misdirect",
    Against.WITS,
    Keyword.SOCIAL,
    outcomes=Outcomes(
        cool=Consequences(target=(conditions.DISTRACTED,), user=(conditions.INSPIRED,)),
        success=Consequences(target=(conditions.DISTRACTED,)),
        fade=Consequences(target=(conditions.DISTRACTED, conditions.SUSPICIOUS)),
        glitch=Consequences(target=(conditions.SUSPICIOUS, conditions.CONFIDENT)),
    ),
)
_add(
    "mock",
    Against.WITS,
    Keyword.SOCIAL,
    outcomes=Outcomes(
        cool=Consequences(target=(conditions.DISTRACTED,), user=(conditions.INSPIRED,)),
        success=Consequences(target=(conditions.DISTRACTED, _WORSENS)),
        fade=Consequences(target=(conditions.DISTRACTED, _WORSENS), user=(conditions.DISTRACTED,)),
        glitch=Consequences(target=(conditions.CONFIDENT,)),
    ),
)
_add("manipulate", Against.WITS, Keyword.SOCIAL, Keyword.GENERAL, outcomes=_CONVINCE.outcomes)
_add("deceive", Against.WITS, Keyword.SOCIAL, Keyword.GENERAL, outcomes=_BLUFF.outcomes)
_add("intimidate", Against.FORT, Keyword.SOCIAL, Keyword.GENERAL, outcomes=_COERCE.outcomes)
_add(
    "sneak",
    Against.WITS,
    outcomes=Outcomes(
        cool=Consequences(remark="hidden"),
        success=Consequences(remark="unseen"),
        fade=Consequences(remark="unseen, with Stress"),
        glitch=Consequences(target=(_WORSENS,), remark="seen"),
    ),
)
_add(
    "grapple",
    Against.HARD,
    outcomes=Outcomes(
        cool=Consequences(target=(conditions.RESTRAINED,), remark="also prone or in agony"),
        success=Consequences(target=(conditions.RESTRAINED,)),
        fade=Consequences(
            target=(conditions.RESTRAINED, conditions.PRONE), user=(conditions.PRONE,)
        ),
        glitch=Consequences(user=(conditions.PRONE,)),
    ),
)

_add("athletic_move", Against.MODERATE)
_add("catch", Against.MODERATE)
_add("sprint", Against.MODERATE)
_add("throw", Against.MODERATE)
_add("city_culture", Against.MODERATE)
_add("sideswipe", Against.MODERATE)
_add("read_person", Against.MODERATE)
_add("size_up_opponent", Against.MODERATE)
_add("avoid_crash", Against.HARD)
_add("chase", Against.HARD)
_add("escape", Against.HARD)
_add("medical_assessment", Against.HARD)
_add("search", Against.HARD)
_add("sense_lies", Against.WITS)
_add("shadow_target", Against.WITS)
_add("forced_move", Against.FORT)
_add("disable_device", Against.NAMED)
_add("street_hack", Against.NAMED)
_add("drone_recon", Against.NAMED)
_add("first_aid", Against.NAMED)

_add("deploy_payload", Against.MODERATE, Keyword.SIGNATURE)
_add("acrobatic_stunt", Against.HARD, Keyword.SIGNATURE)
_add("close_up_magic", Against.HARD, Keyword.SIGNATURE, Keyword.SOCIAL)
_add("crippling_shot", Against.HARD, Keyword.SIGNATURE)
_add("cybernetic_installation", Against.HARD, Keyword.SIGNATURE)
_add("corporate_culture", Against.HARD, Keyword.SIGNATURE)
_add("milsec_culture", Against.HARD, Keyword.SIGNATURE)
_add("street_culture", Against.HARD, Keyword.SIGNATURE)
_add("underworld_culture", Against.HARD, Keyword.SIGNATURE)
_add("dazzling_strike", Against.HARD, Keyword.SIGNATURE)
_add("dead_eye", Against.HARD, Keyword.SIGNATURE)
_add("disguise", Against.HARD, Keyword.SIGNATURE)
_add("driving_stunt", Against.HARD, Keyword.SIGNATURE)
_add("dual_shot", Against.HARD, Keyword.SIGNATURE)
_add("entertain", Against.HARD, Keyword.SIGNATURE, Keyword.SOCIAL)
_add("forgery", Against.HARD, Keyword.SIGNATURE)
_add("impression", Against.HARD, Keyword.SIGNATURE, Keyword.SOCIAL)
_add("leaping_strike", Against.HARD, Keyword.SIGNATURE)
_add("manipulate_object", Against.HARD, Keyword.SIGNATURE)
_add("overwatch", Against.HARD, Keyword.SIGNATURE)
_add("read_lips", Against.HARD, Keyword.SIGNATURE)
_add("strafing_run", Against.HARD, Keyword.SIGNATURE)
_add("finishing_move", Against.SEVERE, Keyword.SIGNATURE)
_add("captivate", Against.WITS, Keyword.SIGNATURE, Keyword.SOCIAL)
_add("disappear", Against.WITS, Keyword.SIGNATURE)
_add("pickpocket", Against.WITS, Keyword.SIGNATURE)
_add("shred", Against.WITS, Keyword.SIGNATURE, Keyword.SOCIAL)
_add("silent_takedown", Against.WITS, Keyword.SIGNATURE)
_add("dodge", Against.FORT, Keyword.SIGNATURE)
_add("frighten", Against.FORT, Keyword.SIGNATURE, Keyword.SOCIAL)
_add("shakedown", Against.FORT, Keyword.SIGNATURE, Keyword.SOCIAL)

ATTACKS = [name for name, trick in TRICKS.items() if trick.deals_damage]
"""The tricks that a weapon can be used with."""
COMMON_TRICKS = [name for name, trick in TRICKS.items() if not trick.has(Keyword.SIGNATURE)]
SIGNATURES = [name for name, trick in TRICKS.items() if trick.has(Keyword.SIGNATURE)]


def trick_named(name: str) -> Trick:
    """Return a published trick, a bare roll against Wits or Fort, or one of the GM's own."""
    if name in TRICKS:
        return TRICKS[name]
    if name in (Against.WITS, Against.FORT):
        return Trick(name=name, against=Against(name))
    return Trick(name=name, against=Against.NAMED)
