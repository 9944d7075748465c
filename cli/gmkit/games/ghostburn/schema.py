"""Ghostburn's stats, flags, conditions and rulings."""

import re

from gmkit.errors import FieldError, InputError
from gmkit.games.common import flags
from gmkit.games.common.abilities import abilities_field
from gmkit.games.common.block import Ability, BlockOf, Kind
from gmkit.games.common.conditions import inflicts_field
from gmkit.games.common.fields import (
    Field,
    between,
    entries_field,
    number_field,
    number_ruling,
    one_of,
    prose_field,
    switch_field,
    switch_ruling,
    weapons_field,
)
from gmkit.games.common.flags import CommandName, Flag, number_flag, switch_flag
from gmkit.games.common.schema import Schema, TurnRules
from gmkit.games.common.written import Keys, ListEntry, Written
from gmkit.games.ghostburn.conditions import CONDITIONS
from gmkit.games.ghostburn.outcomes import Against, Result
from gmkit.games.ghostburn.tables import (
    ACTION_POINTS,
    ARMOR,
    ARMOR_NAMES,
    ATTITUDES,
    GROUPS,
    LADDER,
    TIERS,
    TRAIT_BONUS,
    TRAITS,
    TYPES,
)
from gmkit.games.ghostburn.tricks import ATTACKS, COMMON_TRICKS, SIGNATURES, TRICKS
from gmkit.games.ghostburn.weapons import Weapon, damage_array, type_or_group
from gmkit.record import replace
from gmkit.words import (
    as_choice,
    as_text,
    dashed,
    is_number,
    key,
    listing,
    near_miss,
    plain,
    quote,
    spaced,
    suggest,
)


class Augment(ListEntry, kw_only=True):
    text: str = ""
    trick: str = ""
    shift: int = 0


class Stats(Written, kw_only=True):
    wits: str | None = None
    fort: str | None = None
    threat: int | None = None
    """As the GM assigned it. See `total_threat`."""
    strong: bool = False
    attitude: str = "neutral"
    bonus: int = 0
    armor: str = ""
    rated_against: str = ""
    tricks: tuple[str, ...] = ()
    augments: tuple[Augment, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    strength: int | None = None
    abilities: tuple[Ability, ...] = ()
    jammed: tuple[str, ...] = ()

    @property
    def total_threat(self) -> int | None:
        """Assigned, or else a bonus for each trait, 1 higher if strong. A player has none."""
        if self.threat or not (self.wits and self.fort):
            return self.threat
        return TRAIT_BONUS[self.wits] + TRAIT_BONUS[self.fort] + 2 * self.strong


Character = BlockOf[Stats]
DYING = "dying"
"""As a test, a dying player's roll."""


MINIMUM_HP = number_ruling(
    "ghostburn.minimum_hp",
    "The fewest hit points that an NPC has; 5 follows the formula alone.",
    10,
)
PLAYER_WOUNDS = switch_ruling(
    "ghostburn.player_wounds", "Whether a wounded player's rolls are a step harder.", True
)


STRENGTH = number_ruling(
    "ghostburn.strength", "The Strength for bare hands or a Base Value, where a block has none.", 3
)


def _rung_called(word: str) -> str:
    if word in ("medium", "average"):
        return "moderate"
    for name, dl in LADDER.items():
        if word in (name, f"{dl}", f"{dl}.0", f"+{dl}"):
            return name
    return ""


def read_dl(value: object) -> str:
    """Read a rung's name from `hard`, `20`, `DL 20` or `Hard (20)`."""
    typed = plain(str(value)).lower() if isinstance(value, str) or is_number(value) else ""
    words = typed.replace("(", " ").replace(")", " ").replace("dl", " ").split()
    rungs = {_rung_called(word) for word in words}
    if len(rungs) != 1 or "" in rungs:
        ladder = listing(f"{name} ({dl})" for name, dl in LADDER.items())
        raise InputError(f"must be {ladder}, not {quote(value)}")
    return rungs.pop()


def _read_damage(value: object) -> int | str:
    array = damage_array(value)
    return array.normal if array.minimum == array.maximum else str(array)


def read_attack(value: object) -> str:
    return spaced(as_choice(value, ATTACKS))


def _known_or_own(value: object, known: tuple[str, ...]) -> str:
    """Read a known name, or one that the GM invented. Refuse what looks like a slip."""
    if not isinstance(value, str) or is_number(value) or not key(value):
        raise InputError(
            f"must be a name such as {listing(map(spaced, known))}, not {quote(value)}"
        )
    if key(value) in known:
        return spaced(key(value))
    if meant := near_miss(key(value), known):
        raise InputError(f"{quote(value)} is not known. Did you mean {spaced(meant)}?")
    return as_text(value).strip()


def read_group(value: object) -> str:
    if isinstance(value, str) and key(value) not in GROUPS and type_or_group(value):
        return as_text(value).strip()
    return _known_or_own(value, GROUPS)


def _type_warning(typed: str) -> str:
    if type_or_group(typed):
        return ""
    return f"The type {quote(typed)} has no effect. It can be {listing(map(spaced, TYPES))}."


def read_groups(value: object) -> str:
    """Read weapon groups such as `Blades, Small Arms`, or `all`."""
    if isinstance(value, list):
        value = ",".join(map(str, value))
    text = key(re.sub(r"[;/&\n]|\band\b", ",", as_text(value)))
    if text.startswith("all"):
        return ", ".join(map(spaced, GROUPS))
    left_over = re.sub("|".join(GROUPS), "", text).strip(",_.")
    if left_over not in ("", "none"):
        raise InputError(
            f"must list any of {listing(map(spaced, GROUPS), 'and')}, not {quote(value)}"
        )
    return ", ".join(spaced(group) for group in GROUPS if group in text) or "none"


def _read_armor(value: object) -> str:
    if isinstance(value, str) and key(value) in ARMOR_NAMES:
        return as_text(value).strip()
    return _known_or_own(value, tuple(ARMOR))


def threat_of(keys: Keys) -> int:
    """Return the Threat that an NPC's keys will give it, or 0 if they give none."""
    given = {name: keys[name] for name in ("threat", "strong", *TRAITS) if name in keys}
    return Stats(**given).total_threat or 0


def tier_of(threat: int) -> str:
    return next(tier for tier, threats in TIERS.items() if threat in threats)


def _verify(keys: Keys, kind: Kind) -> Keys:
    for augment in keys.get("augments", ()):
        if augment.get("shift") and "trick" not in augment:
            name = quote(augment["name"])
            raise FieldError("augments", f"{name} needs the trick that it shifts.")
    weapons = [weapon["name"] for weapon in keys.get("weapons", ())]
    if any(name not in weapons for name in keys.get("jammed", ())):
        raise FieldError("jammed", "jammed must list whole names of its weapons.")
    if kind is Kind.PC:
        return keys
    if not (threat := threat_of(keys)):
        raise FieldError(
            "", "A Ghostburn NPC needs threat, or both wits and fort, or a tier such as elite."
        )
    # The tier follows from Threat, so it is checked and not kept.
    if (tier := keys.get("tier")) not in (None, tier_of(threat)):
        raise FieldError("tier", f"Threat {threat:+} is {tier_of(threat)}, not {tier}. Drop one.")
    return {name: value for name, value in keys.items() if name != "tier"}


def is_dl(test: str) -> bool:
    first_word = plain(test).lower().replace("(", " ").partition(" ")[0]
    return is_number(test) or first_word in (*LADDER, "dl")


def _verify_test(test: str, keys: Keys) -> None:
    tricks = [name for name, trick in TRICKS.items() if trick.against is not Against.NAMED]
    if is_dl(test):
        read_dl(test)
    elif key(test) not in (*tricks, *TRAITS):
        hint = suggest(key(test), [*LADDER, *tricks])
        raise InputError(
            f"must be a DL such as hard, or a trick that has one, not {quote(test)}.{hint}"
        )


def _npc_choice(name: str, help: str, *choices: str) -> Field:
    return Field(name, help, one_of(*choices), name.upper(), only=Kind.NPC, choices=choices)


WEAPONS = weapons_field(
    "Ghostburn",
    Weapon,
    Field("damage", "Minimum/normal/maximum.", _read_damage, "5/8/12"),
    Field("trick", "Its usual attack, if not that of its group.", read_attack, choices=(*ATTACKS,)),
    Field("group", "What armor is rated against.", read_group, choices=GROUPS),
    Field("type", "Gives its group and Recoil.", choices=tuple(TYPES), warning=_type_warning),
    Field("burst", "The array for burst fire.", _read_damage, "6/9/16"),
    Field("auto", "The array for full auto.", _read_damage, "8/13/20"),
    Field("range", "Outside it a shot is a step harder: give --shift 1."),
    number_field("base", "A melee weapon's Base Value."),
    Field("vents", "Gas Vents: attacks that ignore Recoil.", between(0, 9), "N"),
    inflicts_field(CONDITIONS),
)
_READ_THREAT = between(1, 20)
_FIELDS = (
    replace(
        _npc_choice("wits", "The DL for lies: easy to extreme.", *LADDER),
        read=read_dl,
        metavar="DL",
    ),
    replace(_npc_choice("fort", "The DL for intimidation.", *LADDER), read=read_dl, metavar="DL"),
    Field(
        "threat",
        "1 to 20; left out, it comes from Wits and Fort.",
        _READ_THREAT,
        "N",
        only=Kind.NPC,
    ),
    switch_field("strong", "Adds 2 to a Threat that is calculated.", only=Kind.NPC),
    _npc_choice("tier", f"Ghostburn: {listing(TIERS)}, to roll up a new NPC.", *TIERS),
    _npc_choice("attitude", f"{listing(ATTITUDES)}.", *ATTITUDES),
    replace(number_field("bonus", "A player's bonus to rolls."), only=Kind.PC),
    Field(
        "armor",
        f"Ghostburn: {listing(map(spaced, ARMOR))}.",
        _read_armor,
        "ARMOR",
        choices=tuple(map(dashed, ARMOR)),
    ),
    Field("rated_against", "The groups that its armor is rated against.", read_groups, "GROUPS"),
    Field("tricks", "A signature trick.", item="trick"),
    entries_field(
        "augments",
        "augment",
        "An augment.",
        Augment,
        prose_field("text", "What it does."),
        Field(
            "trick",
            "The trick that it helps.",
            lambda value: _known_or_own(value, (*TRICKS,)),
        ),
        number_field("shift", "The steps that it moves that trick's DL."),
    ),
    WEAPONS,
    replace(
        number_field("strength", "Ghostburn: for bare hands, and added to a Base Value.", 0),
        aliases=("str",),
    ),
    abilities_field(CONDITIONS, damage_array),
    Field("jammed", "A weapon that is jammed.", item="jammed"),
)

DAMAGE = flags.DAMAGE.reading(damage_array)
DL = flags.VS.reading(read_dl)
THREAT = Flag("threat", "The rolling NPC's Threat.", _READ_THREAT, "N", stands_in="NPC")
BONUS = number_flag("bonus", "The rolling player's bonus.", stands_in="Player")
SHIFT = number_flag("shift", "Steps up the DL ladder, or down if negative.")
TRICK = Flag(
    "trick",
    "Which attack, in place of the weapon's.",
    read_attack,
    "TRICK",
    choices=(*map(dashed, ATTACKS),),
)
GROUP = Flag("group", "The weapon's group.", read_group, "GROUP", choices=(*map(dashed, GROUPS),))
SPRAY = switch_flag("spray", "One roll for all targets, whose damage is divided.")
SPREAD = switch_flag("spread", "A shotgun's one roll, which also hits two beside the first target.")
AS_GROUP = switch_flag("as_group", "One roll for all of --against.")
NORMAL = replace(
    switch_flag(
        "normal", "Take the outcome's other choice: normal damage, or a burst's suppression."
    ),
    aliases=("suppress",),
)
CLOSE = switch_flag("close", "The shot is from Close, so a prone target is no harder to hit.")
BASIC = switch_flag("basic", "It only succeeds or fails, and nothing moves its DL but --shift.")
_OUTCOMES = tuple(result.value for result in Result)
OUTCOME = Flag(
    "outcome", "Sets the outcome, as Luck can.", one_of(*_OUTCOMES), "OUTCOME", choices=_OUTCOMES
)
_NEW_TOTAL = replace(flags.TOTAL, replaces=(*flags.TOTAL.replaces, OUTCOME.key))
_SITUATION = (flags.MOD, flags.WITH, flags.TARGET_WITH)
_ROLLER = (flags.DICE, THREAT, BONUS, SHIFT, OUTCOME)

SCHEMA = Schema(
    name="ghostburn",
    title="Ghostburn",
    stats=Stats.of,
    fields=_FIELDS,
    verify=_verify,
    verify_test=_verify_test,
    conditions=CONDITIONS,
    turns=TurnRules(attacks=ACTION_POINTS, counts_points=True, has_openings=True),
    rulings=(MINIMUM_HP, PLAYER_WOUNDS, STRENGTH),
    flags={
        CommandName.DUEL: (
            replace(DL, stands_in="Attacker"),
            *_SITUATION,
            flags.TOTAL,
            *_ROLLER,
            flags.WEAPON,
            flags.MELEE,
            flags.RANGED,
            DAMAGE,
            TRICK,
            GROUP,
            SPRAY,
            SPREAD,
            NORMAL,
            CLOSE,
        ),
        CommandName.CHECK: (
            DL,
            *_SITUATION,
            replace(flags.TOTAL, stands_in="Player"),
            *_ROLLER,
            flags.AGAINST,
            AS_GROUP,
            BASIC,
            flags.FORCED_DAMAGE,
            flags.HALF,
        ),
        CommandName.LAST: (
            DAMAGE,
            _NEW_TOTAL,
            flags.DICE,
            *_SITUATION,
            SHIFT,
            flags.LATE_WEAPON,
            NORMAL,
            CLOSE,
            BASIC,
            OUTCOME,
        ),
    },
    tests=(*LADDER, *TRAITS, *COMMON_TRICKS, DYING),
    more_tests=(*SIGNATURES,),
    test_synonyms={
        "lie": "bluff",
        "persuade": "convince",
        "threaten": "coerce",
        "taunt": "mock",
        "hack": "street_hack",
        "shadow": "shadow_target",
        "medium": "moderate",
        "average": "moderate",
    },
    number_words={
        **dict.fromkeys(("tn", "dl", "defence", "def", "to_hit"), ("to_hit",)),
        **dict.fromkeys(("attack", "bonus", "threat"), ("threat", "bonus")),
        "fortitude": ("fort",),
        "array": ("health_array", "hp"),
    },
    weapon_numbers="4/7/11",
    rungs=(*LADDER,),
    has_test_form=is_dl,
    number_hints={"health": "--threat {}", "npc tn": "--threat {}"},
    printed_names={
        "fortitude": "fort",
        "threat_level": "threat",
        "signature_tricks": "tricks",
        "augs": "augments",
        "augmentations": "augments",
    },
    key_hints={
        "attack": "threat, or a player's bonus",
        "threat_bonus": "threat, or a player's bonus",
        "defence": "armor",
        "skills": "tricks",
        "cyberware": "augments",
        "disposition": "attitude",
    },
)
