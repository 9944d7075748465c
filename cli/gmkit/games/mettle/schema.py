"""METTLE's keys, flags and rulings."""

from gmkit import limits
from gmkit.errors import FieldError, InputError
from gmkit.games.common import flags
from gmkit.games.common.fields import (
    BIGGEST_STAT,
    Field,
    Flag,
    Keys,
    between,
    choice_ruling,
    number_field,
    number_flag,
    one_of,
    switch_field,
    switch_ruling,
    weapons_field,
)
from gmkit.games.common.game import Game
from gmkit.games.mettle import tables
from gmkit.words import as_number, is_number, key, listing, near_miss, plain, quote, spaced

ATTRIBUTES = ("concept", "frame", "motive", "nature", "poise")
SAVE_KINDS = ("attack", "parley", "sneak")
LATE_CONDITIONS = ("incapacitated", "surprised", "blinded")
CONDITIONS = ("cover", "staggered", *LATE_CONDITIONS)

TIES_SUCCEED = switch_ruling(
    "mettle.ties_succeed", "Whether a Score equal to the Difficulty succeeds.", False
)
SPLIT = choice_ruling(
    "mettle.split",
    "What a Split Action divides: the whole Difficulty, or the Attribute before Hit and modifiers.",
    "difficulty",
    "pool",
)


def read_dice(value: object, low: int = -BIGGEST_STAT, high: int | None = BIGGEST_STAT) -> int:
    """From `1`, `1D` or `+1D`."""
    if isinstance(value, str) and is_number(plain(value).lower().removesuffix("d")):
        value = plain(value).lower().removesuffix("d")
    return as_number(value, low, high)


def _dice_field(name: str, help: str, low: int) -> Field:
    return Field(name, help, lambda value: read_dice(value, low), "N")


def read_pool_size(value: object, low: int = 0) -> int:
    size = read_dice(value, low, None)
    limits.POOL.check(size, f"{size:,}")
    return size


def split_extra(value: object) -> tuple[int, int]:
    """The pool and FRAME of `3D+3`."""
    pool, plus, frame = "".join(plain(str(value)).lower().split()).partition("d+")
    if not isinstance(value, str) or not (plus and pool.isdecimal() and frame.isdecimal()):
        raise InputError(f"must be a pool and a FRAME, like 3D+3, not {quote(value)}")
    return read_pool_size(pool, 1), read_pool_size(frame)


def _verify(stats: Keys, kind: str) -> None:
    for attribute in ATTRIBUTES:
        if attribute in stats and "extra" in stats:
            raise FieldError(attribute, f"extra already gives {attribute}. Keep one or the other.")


def _weapon_warning(weapon: Keys) -> str:
    name = key(weapon["name"])
    if len(weapon) > 1 or name in tables.WEAPONS:
        return ""
    if "shield" in name.split("_"):
        return (
            f"{quote(weapon['name'])} gives no bonus. "
            "Write large shield, medium shield or small shield, or give it shield=N."
        )
    if len(name) > 3 and (meant := near_miss(name, tables.WEAPONS)):
        return f"{quote(weapon['name'])} has Hit 0 and DM 0. Did you mean {spaced(meant)}?"
    return ""


def is_pool(test: str) -> bool:
    pools = "".join(plain(test).lower().replace("-", "+").split()).split("+")
    return all(pool.endswith("d") and is_number(pool[:-1]) for pool in pools)


def _read_armor(value: object) -> int:
    name = key(str(value)).removesuffix("_armor").removesuffix("mail").rstrip("_")
    if name in tables.ARMOR or is_number(value):
        return tables.ARMOR.get(name) or as_number(value, 0, BIGGEST_STAT)
    raise InputError(
        f"must be a number, or {listing(map(spaced, tables.ARMOR))}, not {quote(value)}"
    )


def _attribute_field(name: str) -> Field:
    aliases = ("calling",) if name == "concept" else ()
    return Field(name, f"{name.upper()}; 3 if left out.", read_pool_size, "N", aliases)


WEAPONS = weapons_field(
    "METTLE",
    _dice_field("hit", "Dice added to the attack.", -BIGGEST_STAT),
    number_field("dm", "Added to FRAME for damage."),
    switch_field("fixed", "Its DM stands without FRAME."),
    switch_field("soft", "Damage is halved after Soak."),
    switch_field("ranged", "Defend bonuses do not count against it."),
    _dice_field("shield", "Added to POISE against attacks.", 0),
    _dice_field("defend", "Added to a Defend.", 0),
    Field("special", "Range, Ammo and other Specials, as text.", late=True),
)
_FIELDS = (
    Field(
        "extra",
        "An Extra: one pool, and its FRAME.",
        lambda value: "{}D+{}".format(*split_extra(value)),
        "3D+3",
        only="npc",
        shape=r"\b\d{1,3}d ?\+ ?\d{1,3}\b",
    ),
    *map(_attribute_field, ATTRIBUTES),
    number_field(
        "armor", "METTLE: a number added to FRAME for Soak, or a name such as chain.", 0
    )._replace(late_read=_read_armor),
    number_field("soak", "A printed Soak, in place of FRAME + armor.", 0)._replace(late=True),
    WEAPONS,
)


def _read_damage(value: object) -> int:
    if not is_number(value):
        raise InputError(
            f"must be one number in mettle, the damage before Edge, not {quote(value)}"
        )
    return as_number(value, 0)


_LATE = ("defend", "twist")
SCORE = number_flag("score", "The Score that a player announces.", 0)._replace(
    result_of=_LATE, announced=True, replaces=("mod",)
)
EDGE = Flag(
    "edge",
    "The Edge that goes with --score; 0 if left out.",
    "N",
    read_pool_size,
    result_of=_LATE,
    announced=True,
    rethrows="twist",
)
_POOL = Flag(
    "pool",
    "The player's Attribute, before Hit, cover and Shield.",
    "N",
    read_pool_size,
    stands_in="Player",
)
_DEFEND = Flag("defend", "The target Defends if it is hit.")
_TWIST = Flag("twist", "Twist a failed Check: throw its Edge dice again.")
_NO_TWIST = Flag("twist", "Refused: a Save allows no Twist.")
_USE_CONCEPT = Flag("use_concept", "The attacker uses CONCEPT in place of the usual Attribute.")
_SPLIT = Flag("split", "The NPC splits its Action into N parts.", "N", between(1, limits.POOL.most))
_DAMAGE = flags.DAMAGE._replace(read=_read_damage)
_THROWING = (flags.MOD._replace(read=read_dice), flags.WITH, flags.DICE, _POOL)
_BLOW = (
    *(flags.VS._replace(stands_in="Attacker"), *_THROWING, SCORE, EDGE),
    *(flags.TARGET_MOD._replace(read=read_dice), flags.TARGET_WITH, flags.WEAPON, _DAMAGE),
    *(flags.MELEE, flags.RANGED, _USE_CONCEPT, _SPLIT, _DEFEND),
    number_flag("soak", "The Soak of whoever is hit.", 0),
)
_KIND = Flag("kind", "attack (the default), parley or sneak.", "KIND", one_of(*SAVE_KINDS))

METTLE = Game(
    name="mettle",
    title="METTLE Core",
    folder="gmkit.games.mettle",
    fields=_FIELDS,
    told_by_keys=True,
    verify=_verify,
    stops_at_zero=False,
    weapon_warning=_weapon_warning,
    published_weapons=tables.WEAPONS,
    endings={
        "staggered": ("wound", "recovery"),
        "surprised": ("round",),
        **dict.fromkeys(("cover", "prone"), ("scene",)),
    },
    late_conditions=LATE_CONDITIONS,
    announces=lambda attacker, target: ("score", "edge"),
    guesses={"duel": "--pool {} --vs {}", "npc tn": "--extra {}D+{}"},
    no_action=("incapacitated", "surprised"),
    is_mook=lambda block: "extra" in block.keys,
    copies_share_turn=False,
    turn_passes_to_target=True,
    own_tests=lambda block: ("rally",),
    pool_ties=TIES_SUCCEED,
    test_stands_in=True,
    conditions=CONDITIONS,
    rulings=(TIES_SUCCEED, SPLIT),
    flags={
        "duel": (*_BLOW, _TWIST, Flag("area", "An Area Attack: each target takes 1d6 + full DM.")),
        "save": (_KIND._replace(choices=SAVE_KINDS), *_BLOW, _NO_TWIST),
        "check": (flags.VS, *_THROWING, SCORE._replace(stands_in="Player"), EDGE, _TWIST),
        "last": (_DEFEND, _TWIST, flags.DICE, _DAMAGE, SCORE, EDGE),
        "tn": (_USE_CONCEPT, _SPLIT),
    },
    tests=(*ATTRIBUTES, "calling"),
    owns_test=is_pool,
    hints={
        "mettle": "max_hp",
        **dict.fromkeys(("pool", "dice"), 'extra, as in extra = "3D+3"'),
        **dict.fromkeys(("damage", "damage_modifier"), "the dm of one of its weapons"),
        **dict.fromkeys(
            ("attack", "difficulty", "attack_difficulty"), "nature, with a weapon's hit"
        ),
        **dict.fromkeys(("defence", "to_hit"), "poise"),
    },
)
