"""Ghostburn's tricks, by skill. Each has a DL, keywords, and outcomes from cool to glitch."""

from typing import Any

from gmkit.games.ghostburn.conditions import (
    BEWILDERED,
    BLEEDING,
    BLINDED,
    BREAK,
    COMPLIANT,
    CONFIDENT,
    CONFUSED,
    DISTRACTED,
    EMOTIONAL,
    ENTERTAINED,
    INSPIRED,
    MOVEMENT_IMPAIRED,
    MOVEMENT_RESTRICTED,
    OFF_BALANCE,
    PRONE,
    RECOVERING,
    RESTRAINED,
    SERVILE,
    SHAKEN,
    STUNNED,
    SUPPRESSED,
    SUSPICIOUS,
    UNCONSCIOUS,
    VISION_IMPAIRED,
)
from gmkit.games.ghostburn.keywords import Keyword
from gmkit.games.ghostburn.outcomes import (
    Against,
    AttitudeChange,
    Consequences,
    Outcomes,
    Place,
    Trick,
    brings,
)
from gmkit.record import replace

TRICKS: dict[str, Trick] = {}
"""Every published trick, by name."""


def _core(name: str, against: Against, keywords: str, outcomes: Outcomes, **more: Any) -> Trick:
    listed = tuple(map(Keyword, keywords.split()))
    TRICKS[name] = Trick(name=name, against=against, keywords=listed, outcomes=outcomes, **more)
    return TRICKS[name]


def _signature(name: str, against: Against, keywords: str, outcomes: Outcomes, **more: Any) -> None:
    _core(name, against, keywords, outcomes, is_signature=True, **more)


def _or(usual: Consequences, other: Consequences) -> Consequences:
    return replace(usual, alternative=other)


def _feat(done: str, not_done: str) -> Outcomes:
    """Return the outcomes that several feats of Athletics share."""
    return Outcomes(
        brings(done, user=INSPIRED),
        brings(done),
        brings(done, user=OFF_BALANCE),
        brings(not_done, user=OFF_BALANCE),
    )


_MINIMUM, _NORMAL, _MAXIMUM = Place
_IMPROVES, _WORSENS, _FRIENDLY, _HOSTILE = AttitudeChange
_OPENING = Consequences(gives_opportunity=True)
_JAM = Consequences(jams=True)
_STABLE = Consequences(ends=(BLEEDING, UNCONSCIOUS))
_BOTCHED = Consequences(health=-10, target=(BLEEDING,))
_QUESTION = Outcomes(
    brings("an answer, and a Secret"),
    brings("an answer"),
    brings("an answer, and a Bad Memory"),
    brings("no answer, and a Bad Memory"),
)
_BREAK_IN = Outcomes(
    brings("Admin access"),
    brings("Operator access"),
    brings("Operator access, with Stress"),
    brings("no access, and a Security Alert"),
)

# Athletics

_core(
    "athletic_move",
    Against.MODERATE,
    "visual",
    Outcomes(
        brings("gets there, and regains an Action Point"),
        brings("gets there"),
        brings("gets there", user=OFF_BALANCE),
        brings("a fall, which may do damage", user=PRONE),
    ),
)
_core("catch", Against.MODERATE, "visual", _feat("caught", "dropped"))
_core(
    "sprint",
    Against.MODERATE,
    "visual",
    Outcomes(
        brings("moves Far, and regains an Action Point"),
        brings("moves Far"),
        brings("moves Far", user=OFF_BALANCE),
        brings("moves only Nearby", user=OFF_BALANCE),
    ),
)
_core("throw", Against.MODERATE, "visual", _feat("on the mark", "off the mark"))
_signature("acrobatic_stunt", Against.HARD, "visual", _feat("gets there", "does not move"))

# Brawl

UNARMED_STRIKE = _core(
    "unarmed_strike",
    Against.MODERATE,
    "attack unarmed visual",
    Outcomes(
        _or(brings(_MAXIMUM), brings(_NORMAL, OFF_BALANCE)),
        brings(_NORMAL),
        brings(_NORMAL, start=_OPENING),
        _OPENING,
    ),
)
_core(
    "grapple",
    Against.HARD,
    "attack unarmed visual",
    Outcomes(
        brings(RESTRAINED, "also prone or in agony"),
        brings(RESTRAINED),
        brings(RESTRAINED, PRONE, user=PRONE),
        brings(user=PRONE),
    ),
)
_core(
    "forced_move",
    Against.FORT,
    "attack unarmed visual",
    Outcomes(
        brings("both move Nearby, and the user may leave the target prone"),
        brings("both move Nearby"),
        brings("both move Nearby", user=OFF_BALANCE),
        brings(user=OFF_BALANCE),
    ),
    needs="The user has the target restrained",
)
_signature(
    "silent_takedown",
    Against.WITS,
    "attack unarmed visual",
    Outcomes(
        brings(UNCONSCIOUS),
        brings(STUNNED),
        brings(STUNNED, "a cry alerts anyone Nearby"),
        brings("the user is noticed", user=OFF_BALANCE),
    ),
    needs="The user is unnoticed",
)

# Culture

_core("city_culture", Against.MODERATE, "concentrate", _QUESTION)
_signature("corporate_culture", Against.HARD, "concentrate", _QUESTION)
_signature("milsec_culture", Against.HARD, "concentrate", _QUESTION)
_signature("street_culture", Against.HARD, "concentrate", _QUESTION)
_signature("underworld_culture", Against.HARD, "concentrate", _QUESTION)

# Deception

_core(
    "bluff",
    Against.WITS,
    "social",
    Outcomes(
        brings(_IMPROVES, "believed"),
        brings("believed"),
        brings(SUSPICIOUS, "half believed"),
        brings(SUSPICIOUS, "not believed"),
    ),
)
_core(
    "misdirect",
    Against.WITS,
    "social",
    Outcomes(
        brings(DISTRACTED, user=INSPIRED),
        brings(DISTRACTED),
        brings(DISTRACTED, SUSPICIOUS),
        brings(SUSPICIOUS, CONFIDENT),
    ),
)
_signature(
    "disguise",
    Against.HARD,
    "",
    Outcomes(
        brings(
            "Hard for the suspicious to see through; or Severe, in place of inspired", user=INSPIRED
        ),
        brings("Hard for the suspicious to see through"),
        brings("whoever it meets grows suspicious, and it is Hard to see through"),
        brings("no use, and the supplies may be lost"),
    ),
)
_signature(
    "forgery",
    Against.HARD,
    "",
    Outcomes(
        brings("Severe for the suspicious to spot", user=INSPIRED),
        brings("Hard for the suspicious to spot"),
        brings("Moderate for the suspicious to spot"),
        brings("no use, and the time and supplies are lost"),
    ),
)
_signature(
    "impression",
    Against.HARD,
    "social concentrate",
    Outcomes(
        brings(_FRIENDLY, "it works, and wins an ally for the scene"),
        brings("it works"),
        brings("it works; they grow suspicious, or the user has a Bad Memory"),
        brings("it fails; they grow suspicious, or the user has a Bad Memory"),
    ),
)

# Drive

_core(
    "avoid_crash",
    Against.HARD,
    "visual reaction",
    Outcomes(
        brings("no crash", user=INSPIRED),
        brings("no crash"),
        brings("no crash", user=SHAKEN),
        brings("a crash"),
    ),
)
_core(
    "chase",
    Against.HARD,
    "visual",
    Outcomes(
        brings("now Close, and may overtake"),
        brings("now Close"),
        brings("now Close", user=DISTRACTED),
        brings("drops back, and the quarry may try to escape", user=DISTRACTED),
    ),
)
_core(
    "escape",
    Against.HARD,
    "visual reaction",
    Outcomes(
        brings("gets away", user=INSPIRED),
        brings("gets away"),
        brings("gets away, with 3 damage to the vehicle"),
        brings("3 damage to the vehicle, and the pursuer is Close"),
    ),
)
_core(
    "sideswipe",
    Against.MODERATE,
    "attack visual",
    Outcomes(
        brings(SHAKEN, "20 damage to their vehicle"),
        brings("15 damage to their vehicle, and 5 to the user's"),
        brings("10 damage to each vehicle"),
        brings("10 damage to the user's vehicle", user=SHAKEN),
    ),
)
_signature(
    "driving_stunt",
    Against.HARD,
    "visual",
    Outcomes(
        brings("done, and the user is Lucky"),
        brings("done"),
        brings("done, with 5 damage to the vehicle"),
        brings("a crash"),
    ),
    needs="The vehicle is at High Speed",
)
_signature(
    "pit_maneuver",
    Against.NAMED,
    "attack visual",
    Outcomes(
        brings("their vehicle crashes"),
        brings("their vehicle stops, with 10 damage"),
        brings("both vehicles stop, with 10 damage each"),
        brings("they pull Far away"),
    ),
    needs="The DL is their vehicle's Stability",
)

# Firearms

SINGLE_SHOT = _core(
    "single_shot",
    Against.MODERATE,
    "attack gun visual",
    Outcomes(
        _or(brings(_MAXIMUM), brings(_NORMAL, "a free move")),
        brings(_NORMAL),
        brings(_NORMAL, start=_OPENING),
        _OPENING,
    ),
)
BURST_FIRE = _core(
    "burst_fire",
    Against.HARD,
    "attack gun visual",
    Outcomes(
        brings(_MAXIMUM, SUPPRESSED),
        _or(brings(_NORMAL), brings(SUPPRESSED)),
        brings(_MINIMUM, start=_JAM),
        _JAM,
    ),
    spray=2,
)
FULL_AUTO = _core(
    "full_auto",
    Against.SEVERE,
    "attack gun visual",
    Outcomes(
        brings(_MAXIMUM, SUPPRESSED),
        brings(_NORMAL, SUPPRESSED),
        brings(_NORMAL, SUPPRESSED, start=_JAM),
        _JAM,
    ),
    spray=5,
)
_signature(
    "crippling_shot",
    Against.HARD,
    "attack gun visual",
    Outcomes(
        brings(_NORMAL, PRONE, MOVEMENT_IMPAIRED),
        brings(_NORMAL, MOVEMENT_RESTRICTED),
        brings(_NORMAL, start=_OPENING),
        _OPENING,
    ),
    array=SINGLE_SHOT.name,
)
_signature(
    "dual_shot",
    Against.HARD,
    "attack gun visual",
    Outcomes(
        Consequences(damage=_MAXIMUM, times=2),
        brings(_MAXIMUM),
        brings(_MAXIMUM, start=_OPENING),
        _OPENING,
    ),
    array=SINGLE_SHOT.name,
    targets=2,
    on_several=Outcomes(
        brings(_MAXIMUM), brings(_NORMAL), brings(_NORMAL, start=_OPENING), _OPENING
    ),
    needs="The user has two matching pistols or SMGs. Their burst array is a step harder",
)

# Hacking

_core("street_hack", Against.NAMED, "visual", _BREAK_IN)
_core(
    "disable_device",
    Against.NAMED,
    "visual",
    Outcomes(
        brings("disabled, and a Secret"),
        brings("disabled"),
        brings("disabled, and a Bad Memory"),
        brings("still working, and a Bad Memory"),
    ),
)
_signature(
    "bootstrap",
    Against.NAMED,
    "visual",
    Outcomes(
        brings("Sysadmin access, and a Secret"),
        brings("Sysadmin access"),
        brings("Sysadmin access, with Stress"),
        brings("access is lost, and a Security Alert"),
    ),
    needs="The user has Admin access to a device on that system",
)
_signature(
    "cybernetic_hack",
    Against.NAMED,
    "visual",
    Outcomes(
        brings("Admin access, and the implant is off or on"),
        brings("the implant is disabled"),
        brings("the implant is disabled, and the user has Stress"),
        brings("no access, and a Security Alert"),
    ),
)
_signature("droptrip", Against.NAMED, "", _BREAK_IN)

# Insight

_core(
    "read_person",
    Against.MODERATE,
    "concentrate visual",
    Outcomes(
        brings("an answer, and a Secret"),
        brings("an answer"),
        brings("an answer", user=DISTRACTED),
        brings("no answer", user=DISTRACTED),
    ),
)
_core(
    "sense_lies",
    Against.WITS,
    "concentrate visual reaction",
    Outcomes(
        brings("sees through every lie of theirs in this scene"),
        brings("knows if it was a lie"),
        brings("knows if it was a lie", user=DISTRACTED),
        Consequences(user=(DISTRACTED, CONFUSED), remark="cannot tell"),
    ),
)
_core(
    "size_up_opponent",
    Against.MODERATE,
    "concentrate visual",
    Outcomes(
        brings("learns their Threat, Wits and Fort"),
        brings("learns their Threat"),
        brings(SUSPICIOUS, "learns their Threat"),
        brings(SUSPICIOUS, "learns nothing"),
    ),
)
_signature(
    "dodge",
    Against.FORT,
    "visual reaction",
    Outcomes(
        brings("the strike is one outcome worse; in place of 1 damage, none and a free move"),
        brings("the strike is one outcome worse"),
        brings("the strike is one outcome worse", user=DISTRACTED),
        brings("the strike stands", user=DISTRACTED),
    ),
)

# Intimidate

_core(
    "coerce",
    Against.FORT,
    "social",
    Outcomes(
        brings(SERVILE),
        brings(COMPLIANT),
        brings(COMPLIANT, "the user has Stress"),
        brings(_WORSENS),
    ),
)
_core(
    "mock",
    Against.WITS,
    "social concentrate",
    Outcomes(
        brings(DISTRACTED, user=INSPIRED),
        brings(DISTRACTED, _WORSENS),
        brings(DISTRACTED, _WORSENS, user=DISTRACTED),
        brings(CONFIDENT),
    ),
)
_signature(
    "frighten",
    Against.FORT,
    "social visual",
    Outcomes(
        brings(UNCONSCIOUS),
        brings(BREAK, "the target flees"),
        brings(BREAK, "the target attacks the user"),
        brings(CONFIDENT),
    ),
    needs="The target has no break already",
)
_signature(
    "shakedown",
    Against.FORT,
    "social",
    Outcomes(
        brings("a costly gift, and a Secret"),
        brings("a gift"),
        brings(_WORSENS, CONFIDENT, "a small gift"),
        brings(_WORSENS, BREAK),
    ),
)
_signature(
    "shred",
    Against.WITS,
    "social concentrate",
    Outcomes(
        brings(STUNNED, SHAKEN),
        brings(STUNNED, _WORSENS),
        brings(STUNNED, _WORSENS, user=DISTRACTED),
        brings(CONFIDENT),
    ),
)

# Medicine

_core(
    "first_aid",
    Against.NAMED,
    "concentrate visual",
    Outcomes(
        brings("stable, and heals Resilience + 2 + the user's Medicine", start=_STABLE),
        brings("stable, and heals Resilience + 2", start=_STABLE),
        brings("stable, and heals Resilience + 2; the user has Stress", start=_STABLE),
        Consequences(health=-2, target=(BLEEDING,)),
    ),
    needs="The patient is bleeding or dying",
)
_core(
    "medical_assessment",
    Against.HARD,
    "concentrate visual",
    Outcomes(
        brings("an answer, and a Secret"),
        brings("an answer"),
        brings("an answer", user=CONFUSED),
        brings("no answer", user=CONFUSED),
    ),
)
_signature(
    "cybernetic_installation",
    Against.HARD,
    "concentrate visual",
    Outcomes(
        Consequences(health=10, remark="installed"),
        brings("installed"),
        brings("installed, and the user has Stress"),
        _BOTCHED,
    ),
    needs="The patient is stable",
)
_signature(
    "surgery",
    Against.NAMED,
    "concentrate visual",
    Outcomes(
        Consequences(health=10, target=(RECOVERING,), remark="the injury is gone"),
        brings(RECOVERING, "the injury is gone"),
        brings("the injury is gone, and the user has Stress"),
        _BOTCHED,
    ),
    needs="The patient is stable. The DL is the injury's",
)

# Melee

MELEE_STRIKE = _core(
    "melee_strike",
    Against.MODERATE,
    "attack melee visual",
    Outcomes(
        _or(brings(_MAXIMUM), brings(_NORMAL, PRONE)),
        brings(_NORMAL),
        brings(_NORMAL, start=_OPENING),
        _OPENING,
    ),
)
_signature(
    "dazzling_strike",
    Against.HARD,
    "attack melee visual",
    Outcomes(
        brings(_MINIMUM, BLINDED),
        brings(_MINIMUM, VISION_IMPAIRED),
        brings(_MINIMUM, VISION_IMPAIRED, user=OFF_BALANCE),
        brings(user=OFF_BALANCE),
    ),
    array=MELEE_STRIKE.name,
)
_signature(
    "finishing_move",
    Against.SEVERE,
    "attack melee visual reaction",
    Outcomes(
        Consequences(kills=True, remark="the target is dead"),
        brings(_MAXIMUM),
        brings(_NORMAL),
        brings(user=OFF_BALANCE),
    ),
    array=MELEE_STRIKE.name,
    needs="The target has just become hurt",
)
_signature(
    "leaping_strike",
    Against.HARD,
    "attack melee visual",
    Outcomes(
        brings(_MAXIMUM, PRONE), brings(_NORMAL), brings(_NORMAL, user=PRONE), brings(user=PRONE)
    ),
    array=MELEE_STRIKE.name,
    needs="The user has passed a Basic Moderate roll, and else is prone",
)

# Perception

_core(
    "search",
    Against.HARD,
    "concentrate visual",
    Outcomes(
        brings("finds what is there, and a Secret"),
        brings("finds what is there"),
        brings("finds what is there, and a Bad Memory"),
        brings("finds nothing, and a Bad Memory"),
    ),
)
_signature(
    "dead_eye",
    Against.HARD,
    "concentrate visual",
    Outcomes(
        brings("a shot at them straight after is cool"),
        brings("a shot at them straight after is one outcome better"),
        brings("a shot at them straight after is one outcome better", user=DISTRACTED),
        brings(user=DISTRACTED),
    ),
)
_signature(
    "overwatch",
    Against.HARD,
    "concentrate visual",
    Outcomes(
        brings("an ally's next attack is one outcome better", user=INSPIRED),
        brings("an ally's next attack is one outcome better"),
        brings("an ally's next attack is one outcome better", user=DISTRACTED),
        brings(user=CONFUSED),
    ),
)
_signature(
    "read_lips",
    Against.HARD,
    "concentrate visual",
    Outcomes(
        brings("reads all that they say in this scene"),
        brings("reads their words"),
        brings(SUSPICIOUS, "reads their words"),
        brings(SUSPICIOUS, "cannot read them"),
    ),
)

# Persuade

_core(
    "convince",
    Against.WITS,
    "social",
    Outcomes(
        brings(_IMPROVES, "agreed"),
        brings("agreed"),
        brings(CONFIDENT, "agreed, with doubts"),
        brings(CONFIDENT, "refused"),
    ),
)
_core(
    "haggle",
    Against.WITS,
    "social",
    Outcomes(
        brings("20% better, and a gift"),
        brings("20% better"),
        brings(_WORSENS, "20% better"),
        brings(_WORSENS, "20% worse"),
    ),
    refusal="the hostile do not haggle",
)
_signature(
    "captivate",
    Against.WITS,
    "social visual",
    Outcomes(
        brings(BEWILDERED, _FRIENDLY, "an ally for the scene"),
        brings(DISTRACTED),
        brings(DISTRACTED, _WORSENS),
        brings(BREAK),
    ),
)
_signature(
    "entertain",
    Against.HARD,
    "social",
    Outcomes(
        brings(ENTERTAINED, EMOTIONAL, _FRIENDLY, "an ally for the scene"),
        brings(ENTERTAINED, EMOTIONAL),
        brings(ENTERTAINED, "the user has Stress"),
        brings(_WORSENS),
    ),
)

# Piloting

_core(
    "drone_recon",
    Against.NAMED,
    "concentrate visual",
    Outcomes(
        brings("finds what is there, and a Secret"),
        brings("finds what is there"),
        brings("finds what is there, with Stress"),
        brings("a Security Alert, and the drone is jammed"),
    ),
)
_signature(
    "deploy_payload",
    Against.MODERATE,
    "concentrate visual",
    Outcomes(
        brings("on the mark", user=INSPIRED),
        brings("on the mark"),
        brings("it does not drop, and the user has Stress"),
        brings("off the mark, and a Bad Memory"),
    ),
)
_signature(
    "initiate_countermeasures",
    Against.NAMED,
    "concentrate visual reaction",
    Outcomes(
        brings("the drone is freed, and the user is Lucky"),
        brings("the drone is freed"),
        brings("the drone is freed, with Stress"),
        brings("still jammed, and a Bad Memory"),
    ),
)
_signature(
    "manipulate_object",
    Against.HARD,
    "concentrate visual",
    Outcomes(
        brings("done", user=INSPIRED),
        brings("done"),
        brings("done", user=CONFUSED),
        brings("not done", user=CONFUSED),
    ),
)
_signature(
    "strafing_run",
    Against.HARD,
    "attack visual",
    Outcomes(
        brings(_NORMAL, SUPPRESSED, "the drone flies Far"),
        brings(_NORMAL, "the drone flies Far"),
        brings(_NORMAL, "the drone flies Nearby", start=_JAM),
        brings("the drone flies Nearby", start=_JAM),
    ),
    array=FULL_AUTO.name,
    targets=3,
)

# Stealth

_core(
    "sneak",
    Against.WITS,
    "visual",
    Outcomes(
        brings("hidden"), brings("unseen"), brings("unseen, with Stress"), brings(_WORSENS, "seen")
    ),
)
_core(
    "shadow_target",
    Against.WITS,
    "visual",
    Outcomes(
        brings("follows, hidden"),
        brings("follows, unseen"),
        brings("follows, unseen, with Stress"),
        brings(_WORSENS, "seen"),
    ),
)
_signature(
    "close_up_magic",
    Against.HARD,
    "social visual",
    Outcomes(
        brings(ENTERTAINED, BEWILDERED),
        brings(ENTERTAINED),
        brings(ENTERTAINED, user=DISTRACTED),
        brings(CONFIDENT),
    ),
)
_signature(
    "disappear",
    Against.WITS,
    "visual reaction",
    Outcomes(
        brings("gets Far away"),
        brings("moves Nearby, unseen"),
        brings("moves Nearby, unseen, with Stress"),
        brings(_HOSTILE, "seen"),
    ),
    needs="A watcher who is Close has just become distracted",
)
_signature(
    "pickpocket",
    Against.WITS,
    "visual reaction",
    Outcomes(
        brings("a small thing is taken", user=INSPIRED),
        brings("a small thing is taken"),
        brings(SUSPICIOUS, "a small thing is taken"),
        brings(_HOSTILE, "caught"),
    ),
    needs="The target is Close, and has just become distracted",
)

# The page on NPCs names these three, which have no page of their own.
for _general, _like in (("deceive", "bluff"), ("manipulate", "convince"), ("intimidate", "coerce")):
    TRICKS[_general] = replace(TRICKS[_like], name=_general, like=_like)

ATTACKS = [name for name, trick in TRICKS.items() if trick.deals_damage]
"""The tricks that a weapon can be used with."""
COMMON_TRICKS = [name for name, trick in TRICKS.items() if not trick.is_signature]
SIGNATURES = [name for name, trick in TRICKS.items() if trick.is_signature]


def trick_named(name: str) -> Trick:
    """Return a published trick, a bare roll against Wits or Fort, or one of the GM's own."""
    if name in TRICKS:
        return TRICKS[name]
    if name in (Against.WITS, Against.FORT):
        return Trick(name=name, against=Against(name))
    return Trick(name=name, against=Against.NAMED)
