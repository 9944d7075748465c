"""Ghostburn's keys, flags and rulings, and the tables whose words they accept."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from gmkit.errors import FieldError, InputError
from gmkit.games.common import flags
from gmkit.games.common.block import End
from gmkit.games.common.fields import (
    Field,
    Flag,
    Keys,
    between,
    number_field,
    number_flag,
    number_ruling,
    one_of,
    switch_field,
    switch_ruling,
    weapons_field,
)
from gmkit.games.common.game import Game
from gmkit.games.ghostburn.tables import (
    ACTION_POINTS,
    ARMOR,
    ARMOR_NAMES,
    ATTACKS,
    ATTITUDES,
    CONDITIONS,
    GROUPS,
    LADDER,
    LATE_CONDITIONS,
    TIERS,
    TRAIT_BONUS,
    TRAITS,
    TRICKS,
    TYPES,
)
from gmkit.words import (
    as_choice,
    as_number,
    as_text,
    dashed,
    is_number,
    key,
    listing,
    near_miss,
    plain,
    quote,
    spaced,
)

MINIMUM_HP = number_ruling(
    "ghostburn.minimum_hp",
    "The fewest hit points that an NPC has; 5 follows the formula alone.",
    10,
)
PLAYER_WOUNDS = switch_ruling(
    "ghostburn.player_wounds", "Whether a wounded player's rolls are a step harder.", True
)


class DamageArray(NamedTuple):
    minimum: int
    normal: int
    maximum: int

    def __str__(self) -> str:
        return "/".join(map(str, self))


def read_dl(value: object) -> str:
    """The rung's name, from `hard`, `20`, `DL 20` or `Hard (20)`."""
    typed = plain(str(value)).lower() if isinstance(value, str) or is_number(value) else ""
    words = typed.replace("(", " ").replace(")", " ").replace("dl", " ").split()
    rungs = {
        next(
            (name for name, dl in LADDER.items() if word in (name, f"{dl}", f"{dl}.0", f"+{dl}")),
            "",
        )
        for word in words
    }
    if len(rungs) != 1 or "" in rungs:
        ladder = listing(f"{name} ({dl})" for name, dl in LADDER.items())
        raise InputError(f"must be {ladder}, not {quote(value)}")
    return rungs.pop()


def damage_array(value: object) -> DamageArray:
    places = value.split("/") if isinstance(value, str) else value
    places = places if isinstance(places, list) else [value]
    if len(places) not in (1, 3) or not all(map(is_number, places)):
        raise InputError(
            f"must be a number or an array like 5/8/12 in ghostburn, not {quote(value)}"
        )
    array = DamageArray(*(as_number(place, 0) for place in places * (3 // len(places))))
    if sorted(array) != list(array):
        raise InputError(f"must run minimum/normal/maximum, not {array}")
    return array


def _read_damage(value: object) -> int | str:
    array = damage_array(value)
    return array.normal if array.minimum == array.maximum else str(array)


def read_attack(value: object) -> str:
    return spaced(as_choice(value, ATTACKS))


def _known_or_own(value: object, known: tuple[str, ...]) -> str:
    """The GM may invent one, but not by a slip of the finger."""
    if not isinstance(value, str) or is_number(value) or not key(value):
        raise InputError(f"must be a name such as {spaced(known[0])}, not {quote(value)}")
    if key(value) in known:
        return spaced(key(value))
    if meant := near_miss(key(value), known):
        raise InputError(f"{quote(value)} is not known. Did you mean {spaced(meant)}?")
    return as_text(value).strip()


def read_group(value: object) -> str:
    if isinstance(value, str) and key(value) in TYPES:
        return as_text(value).strip()
    return _known_or_own(value, GROUPS)


def read_groups(value: object) -> str:
    """`Blades, Small Arms`, or `all`."""
    if isinstance(value, list):
        value = ",".join(map(str, value))
    text = key(re.sub(r"[;/&\n]|\band\b", ",", as_text(value)))
    groups = {group for group in GROUPS if group in text or text.startswith("all")}
    if not text.startswith("all") and re.sub("|".join(GROUPS), "", text).strip(",_.") not in (
        "",
        "none",
    ):
        raise InputError(
            f"must list any of {listing(map(spaced, GROUPS), 'and')}, not {quote(value)}"
        )
    return ", ".join(spaced(group) for group in GROUPS if group in groups) or "none"


def _read_armor(value: object) -> str:
    if isinstance(value, str) and key(value) in ARMOR_NAMES:
        return as_text(value).strip()
    return _known_or_own(value, tuple(ARMOR))


def threat_of(stats: Mapping[str, Any]) -> int:
    """Assigned, or else a bonus for each trait, each 1 higher for a strong NPC."""
    if "threat" in stats:
        return int(stats["threat"])
    return sum(TRAIT_BONUS[stats[trait]] + bool(stats.get("strong")) for trait in TRAITS)


def tier_of(threat: int) -> str:
    return next(tier for tier, threats in TIERS.items() if threat in threats)


def _verify(stats: Keys, kind: str) -> None:
    for augment in stats.get("augments", ()):
        if augment.get("shift") and "trick" not in augment:
            raise FieldError(
                "augments", f"{quote(augment['name'])} needs the trick that it shifts."
            )
    if kind == "pc":
        return
    if "threat" not in stats and not stats.keys() >= set(TRAITS):
        raise FieldError("", "A Ghostburn NPC needs threat, or both wits and fort.")
    # The tier follows from Threat, so it is checked and not kept.
    threat = threat_of(stats)
    if (tier := stats.pop("tier", None)) not in (None, tier_of(threat)):
        raise FieldError("tier", f"Threat {threat:+} is {tier_of(threat)}, not {tier}. Drop one.")


def _weapon_warning(weapon: Keys) -> str:
    says_what_it_is = weapon.keys() & {"type", "group", "trick", "burst", "auto", "range"}
    if says_what_it_is or re.search(_GUN_WORDS, key(weapon["name"])):
        return ""
    return (
        f"{quote(weapon['name'])} has no type, so it fires a single shot. "
        f"Give it a type: {listing(map(spaced, TYPES))}."
    )


def _is_dl(test: str) -> bool:
    return is_number(test) or plain(test).lower().replace("(", " ").partition(" ")[0] in (
        *LADDER,
        "dl",
    )


def _npc_choice(name: str, help: str, *choices: str) -> Field:
    return Field(name, help, one_of(*choices), name.upper(), only="npc", choices=choices)


WEAPONS = weapons_field(
    "Ghostburn",
    Field("damage", "Minimum/normal/maximum.", _read_damage, "5/8/12"),
    Field("trick", "Its usual attack, if not that of its group.", read_attack),
    Field("group", "What armor is rated against.", read_group),
    Field("type", "Gives its group and Recoil.", choices=tuple(TYPES), late=True),
    Field("burst", "The array for burst fire.", _read_damage, "6/9/16", late=True),
    Field("auto", "The array for full auto.", _read_damage, "8/13/20", late=True),
    Field("range", "Outside it a shot is a step harder: give --shift 1.", late=True),
)
_GUN_WORDS = "gun|pistol|revolver|rifle|carbine|smg|cannon|blaster"
_READ_THREAT = between(1, 20)
_FIELDS = (
    Field(
        "wits", "The DL for lies: easy to extreme.", read_dl, "DL", only="npc", choices=(*LADDER,)
    ),
    Field("fort", "The DL for intimidation.", read_dl, "DL", only="npc", choices=(*LADDER,)),
    Field(
        "threat", "1 to 20; left out, it comes from Wits and Fort.", _READ_THREAT, "N", only="npc"
    ),
    switch_field("strong", "Adds 2 to a Threat that is calculated.", only="npc"),
    _npc_choice("tier", f"Ghostburn: {listing(TIERS)}, to roll up a new NPC.", *TIERS),
    _npc_choice("attitude", f"{listing(ATTITUDES)}.", *ATTITUDES),
    number_field("bonus", "A player's bonus to rolls.")._replace(only="pc"),
    Field(
        "armor",
        f"Ghostburn: {listing(map(spaced, ARMOR))}.",
        _read_armor,
        "ARMOR",
        choices=tuple(map(dashed, ARMOR)),
    ),
    Field(
        "rated_against",
        "The groups that its armor is rated against.",
        read_groups,
        "GROUPS",
        late=True,
    ),
    Field("tricks", "A signature trick.", item="trick"),
    Field(
        "augments",
        "An augment.",
        metavar="NAME,KEY=VALUE",
        item="augment",
        parts=(
            Field("text", "What it does."),
            Field(
                "trick", "The trick that it helps.", lambda value: _known_or_own(value, (*TRICKS,))
            ),
            number_field("shift", "The steps that it moves that trick's DL."),
        ),
    ),
    WEAPONS,
)

_DAMAGE = flags.DAMAGE._replace(read=damage_array)
_VS = flags.VS._replace(read=read_dl)
_SITUATION = (flags.MOD, flags.WITH, flags.TARGET_WITH)
_ROLLER = (
    flags.DICE,
    Flag("threat", "The rolling NPC's Threat.", "N", _READ_THREAT, stands_in="NPC"),
    number_flag("bonus", "The rolling player's bonus.")._replace(stands_in="Player"),
    number_flag("shift", "Steps up the DL ladder, or down if negative."),
)
_DUEL = (
    *(_VS._replace(stands_in="Attacker"), *_SITUATION, flags.TOTAL, *_ROLLER),
    *(flags.WEAPON, flags.MELEE, flags.RANGED, _DAMAGE),
    Flag(
        "trick",
        "Which attack, in place of the weapon's.",
        "TRICK",
        read_attack,
        choices=(*map(dashed, ATTACKS),),
    ),
    Flag("group", "The weapon's group.", "GROUP", read_group, choices=(*map(dashed, GROUPS),)),
    Flag("spray", "One roll for all targets, whose damage is divided."),
)
_CHECK = (
    *(_VS, *_SITUATION, flags.TOTAL._replace(stands_in="Player"), *_ROLLER),
    Flag("against", "The NPC whose Wits or Fort is the DL.", "NPC", live="who", names_other=True),
    *flags.FORCED,
)

GHOSTBURN = Game(
    name="ghostburn",
    title="Ghostburn",
    folder="gmkit.games.ghostburn",
    fields=_FIELDS,
    told_by_keys=True,
    sheet_shows_weapon=False,
    verify=_verify,
    weapon_warning=_weapon_warning,
    conditions=CONDITIONS,
    late_conditions=LATE_CONDITIONS,
    endings={"shaken": ("stop",), "cover": ("scene",), "prone": ("scene",)},
    turn_ends={
        **dict.fromkeys(("suppressed", "inspired"), End("end")),
        **dict.fromkeys(("distracted", "stunned"), End("start")),
    },
    announces=lambda attacker, target: ("total",),
    guesses={"health": "--threat {}", "npc tn": "--threat {}"},
    bleeds={"bleeding": 1, "burning": 3},
    is_mook=lambda block: block.kind == "npc" and tier_of(threat_of(block.keys)) == "typical",
    attacks_a_turn=ACTION_POINTS,
    stage_notes={"death's door": "At death's door a player is prone too: add that condition."},
    rulings=(MINIMUM_HP, PLAYER_WOUNDS),
    flags={"duel": _DUEL, "check": _CHECK, "last": (_DAMAGE, flags.TOTAL, flags.DICE)},
    tests=(*LADDER, *TRAITS, *TRICKS),
    own_tests=lambda block: block.keys.get("tricks", ()),
    owns_test=_is_dl,
    hints={
        **dict.fromkeys(("attack", "threat_level", "threat_bonus"), "threat, or a player's bonus"),
        **dict.fromkeys(("defence", "soak"), "armor"),
        **dict.fromkeys(("signature_tricks", "skills"), "tricks"),
        **dict.fromkeys(("augs", "augmentations", "cyberware"), "augments"),
        "fortitude": "fort",
        "disposition": "attitude",
    },
)
