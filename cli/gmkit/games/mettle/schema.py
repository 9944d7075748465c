"""METTLE's stats, flags, conditions and rulings."""

import re
from enum import StrEnum, auto

from gmkit import limits
from gmkit.errors import FieldError, InputError
from gmkit.games.common import flags
from gmkit.games.common.abilities import abilities_field
from gmkit.games.common.block import Ability, BlockOf, Condition, Kind
from gmkit.games.common.conditions import inflicts_field
from gmkit.games.common.entries import named_weapon
from gmkit.games.common.fields import (
    BIGGEST_STAT,
    Field,
    between,
    choice_ruling,
    number_field,
    one_of,
    switch_field,
    switch_ruling,
    weapons_field,
)
from gmkit.games.common.flags import (
    WEAPON,
    CommandName,
    Flag,
    Flags,
    number_flag,
    read_amount,
    switch_flag,
)
from gmkit.games.common.schema import Schema, TurnRules
from gmkit.games.common.written import Keys, ListEntry, Writable, Written
from gmkit.games.mettle import tables
from gmkit.games.mettle.conditions import CONDITIONS
from gmkit.record import replace
from gmkit.words import as_number, dashed, is_number, key, listing, plain, quote, spaced

ATTRIBUTES = ("concept", "frame", "motive", "nature", "poise")
ACTIONS = {
    "parley": "nature",
    "sneak": "poise",
    "know": "concept",
    "rattle": "nature",
    "aid": "concept",
}
"""A player's Actions on others, and the Attribute that each throws."""
RALLY = "rally"
UNARMED = "unarmed"


class SaveKind(StrEnum):
    ATTACK = auto()
    PARLEY = auto()
    SNEAK = auto()
    RATTLE = auto()


class Weapon(ListEntry, kw_only=True):
    hit: int = 0
    dm: int = 0
    fixed: bool = False
    soft: bool = False
    ranged: bool = False
    shield: int = 0
    defend: int = 0
    special: str = ""
    wrap: bool = False
    parry: int = 0
    inflicts: tuple[Condition, ...] = ()

    def as_used(self) -> "Weapon":
        """Fill in what its name implies. One that is a name alone has the published numbers."""
        implied: Keys = {"soft": key(self.name) == UNARMED}
        if self.is_name_alone:
            implied |= tables.published_weapon(self.name)
        for given in self.written():
            implied.pop(given, None)
        return replace(self, **implied)


class Extra(Writable):
    """An Extra has one pool for all its Attributes but FRAME."""

    pool: int
    frame: int

    def written(self) -> str:
        return f"{self.pool}D+{self.frame}"


class Stats(Written, kw_only=True):
    extra: Extra | None = None
    concept: int | None = None
    frame: int | None = None
    motive: int | None = None
    nature: int | None = None
    poise: int | None = None
    armor: int = 0
    soak: int | None = None
    use_concept: bool = False
    weapons: tuple[Weapon, ...] = ()
    abilities: tuple[Ability, ...] = ()

    @property
    def weapons_as_used(self) -> list[Weapon]:
        return [weapon.as_used() for weapon in self.weapons]


Character = BlockOf[Stats]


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
    """Read a number of dice from `1`, `1D` or `+1D`."""
    if isinstance(value, str) and is_number(plain(value).lower().removesuffix("d")):
        value = plain(value).lower().removesuffix("d")
    return as_number(value, low, high)


def _dice_field(name: str, help: str, low: int) -> Field:
    return Field(name, help, lambda value: read_dice(value, low), "N")


def read_pool_size(value: object, low: int = 0) -> int:
    size = read_dice(value, low, None)
    limits.POOL.check(size, f"{size:,}")
    return size


def split_extra(value: object) -> Extra:
    """Split `3D+3` into its pool and FRAME."""
    pool, plus, frame = "".join(plain(str(value)).lower().split()).partition("d+")
    if not isinstance(value, str) or not (plus and pool.isdecimal() and frame.isdecimal()):
        raise InputError(f"must be a pool and a FRAME, like 3D+3, not {quote(value)}")
    return Extra(read_pool_size(pool, 1), read_pool_size(frame))


def _verify(keys: Keys, kind: Kind) -> Keys:
    for attribute in ATTRIBUTES:
        if attribute in keys and "extra" in keys:
            raise FieldError(attribute, f"extra already gives {attribute}. Keep one or the other.")
    return keys


def is_pool(test: str) -> bool:
    pools = "".join(plain(test).lower().replace("-", "+").split()).split("+")
    return all(pool.endswith("d") and is_number(pool[:-1]) for pool in pools)


def split_test(test: str) -> tuple[str, int | None]:
    """Split `POISE(vs4)` or `poise 4` into its name and its Difficulty, if it has one."""
    found = re.fullmatch(r"(?i)([a-z]+)[ (]+(?:vs|difficulty)?[ .=:]*(\d{1,6})\)?", plain(test))
    name, difficulty = (key(found[1]), int(found[2])) if found else (key(test), None)
    return "concept" if name == "calling" else name, difficulty


def _verify_test(test: str, keys: Keys) -> None:
    name, difficulty = split_test(test)
    if name not in ATTRIBUTES or difficulty is None:
        raise InputError(
            f"must be an Attribute and a Difficulty, like POISE(vs4), not {quote(test)}"
        )


def _read_damage(value: object) -> int:
    if not is_number(value):
        raise InputError(
            f"must be one number in mettle, the damage before Edge, not {quote(value)}"
        )
    return as_number(value, 0)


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


def _read_printed(text: str, owner: Keys) -> Keys | None:
    if not any(map(str.isdigit, text)):
        return None
    from gmkit.games.mettle.printed import read_printed

    if "extra" in owner:
        extra = split_extra(owner["extra"])
        return read_printed(text, extra.pool, extra.frame)
    nature, frame = (read_dice(owner.get(name, tables.AVERAGE)) for name in ("nature", "frame"))
    return read_printed(text, nature, frame)


_WEAPONS = weapons_field(
    "METTLE",
    Weapon,
    _dice_field("hit", "Dice added to the attack.", -BIGGEST_STAT),
    number_field("dm", "Added to FRAME for damage."),
    switch_field("fixed", "Its DM stands without FRAME."),
    switch_field("soft", "Damage is halved after Soak."),
    switch_field("ranged", "Defend bonuses do not count against it."),
    _dice_field("shield", "Added to POISE against attacks.", 0),
    _dice_field("defend", "Added to a Defend.", 0),
    Field("special", "Range, Ammo and other Specials, as text."),
    switch_field("wrap", "It ignores a Shield bonus."),
    _dice_field("parry", "Added to POISE against weapons that are not ranged.", 0),
    inflicts_field(CONDITIONS),
)
WEAPONS = replace(_WEAPONS, read_printed=_read_printed)
_FIELDS = (
    Field(
        "extra",
        "An Extra: one pool, and its FRAME.",
        lambda value: split_extra(value).written(),
        "3D+3",
        typed=split_extra,
        only=Kind.NPC,
        shape=r"\b\d{1,3}d ?\+ ?\d{1,3}\b",
    ),
    *map(_attribute_field, ATTRIBUTES),
    Field(
        "armor",
        "METTLE: a number added to FRAME for Soak, or a name such as chain.",
        _read_armor,
        "N",
        choices=tuple(map(dashed, tables.ARMOR)),
    ),
    number_field("soak", "A printed Soak, in place of FRAME + armor.", 0),
    switch_field("use_concept", "Its CONCEPT fits a fight, so its attacks use that."),
    WEAPONS,
    abilities_field(CONDITIONS, _read_damage),
)

DEFEND = replace(switch_flag("defend", "The target Defends if it is hit."), is_targets_choice=True)
TWIST = switch_flag("twist", "Twist a failed Check: throw its Edge dice again.")
SCORE = replace(
    number_flag("score", "The Score that a player announces.", 0),
    result_of=(DEFEND.key, TWIST.key),
    announced=True,
    replaces=("mod",),
)
EDGE: Flag[int] = replace(
    Flag("edge", "The Edge that goes with --score; 0 if left out.", read_pool_size, "N"),
    result_of=SCORE.result_of,
    announced=True,
    rethrows="twist",
)
POOL: Flag[int] = replace(
    Flag("pool", "The player's Attribute, before Hit, cover and Shield.", read_pool_size, "N"),
    stands_in="Player",
)
USE_CONCEPT = switch_flag(
    "use_concept", "Whoever acts uses CONCEPT in place of the usual Attribute."
)
PARTS = Flag("split", "The NPC splits its Action into N parts.", between(1, limits.POOL.most), "N")
KIND = Flag(
    "kind",
    "attack (the default), parley, sneak or rattle.",
    lambda value: SaveKind(one_of(*SaveKind)(value)),
    "KIND",
    choices=(*SaveKind,),
)
SOAK = number_flag("soak", "The Soak of whoever is hit.", 0)
AREA = switch_flag("area", "An Area Attack: each target takes 1d6 + full DM.")
DAMAGE = flags.DAMAGE.reading(_read_damage)
MOD = flags.MOD.reading(read_dice)
TARGET_MOD = flags.TARGET_MOD.reading(read_dice)
_THROWING = (MOD, flags.WITH, flags.DICE, POOL)
_BLOW = (
    replace(flags.VS, stands_in="Attacker"),
    *_THROWING,
    SCORE,
    EDGE,
    TARGET_MOD,
    flags.TARGET_WITH,
    flags.WEAPON,
    DAMAGE,
    flags.MELEE,
    flags.RANGED,
    USE_CONCEPT,
    PARTS,
    DEFEND,
    SOAK,
)

SCHEMA = Schema(
    name="mettle",
    title="METTLE Core",
    stats=Stats.of,
    fields=_FIELDS,
    verify=_verify,
    verify_test=_verify_test,
    conditions=CONDITIONS,
    turns=TurnRules(copies_share=False, passes_to_target=True, choices=("Defends", "Twists")),
    rulings=(TIES_SUCCEED, SPLIT),
    flags={
        CommandName.DUEL: (*_BLOW, TWIST, AREA),
        CommandName.SAVE: (
            KIND,
            # An ability's damage may be dice.
            *(DAMAGE.reading(read_amount) if flag is DAMAGE else flag for flag in _BLOW),
            replace(TWIST, help="Twist a failed Defend. The Save itself allows none."),
            replace(flags.HALF, help="One who Saves takes half the damage."),
        ),
        CommandName.CHECK: (
            flags.VS,
            *_THROWING,
            replace(SCORE, stands_in="Player"),
            EDGE,
            TWIST,
            flags.AGAINST,
            USE_CONCEPT,
            flags.FORCED_DAMAGE,
            flags.HALF,
        ),
        CommandName.LAST: (
            DEFEND,
            TWIST,
            flags.DICE,
            DAMAGE.reading(read_amount),
            SCORE,
            EDGE,
            MOD,
            TARGET_MOD,
            flags.WITH,
            flags.TARGET_WITH,
            flags.LATE_WEAPON,
        ),
        CommandName.TN: (USE_CONCEPT, PARTS),
    },
    tests=(*ATTRIBUTES, "calling"),
    more_tests=(RALLY, *ACTIONS),
    test_synonyms=dict.fromkeys(
        ("persuade", "convince", "bluff", "lie", "intimidate", "threaten"), "parley"
    ),
    number_words={
        **dict.fromkeys(("tn", "defence", "def", "to_hit"), ("to_hit_it",)),
        **dict.fromkeys(("difficulty", "diff", "dl"), ("attack", "to_hit_it")),
        **{kind: (kind,) for kind in ("attack", "parley", "sneak", "save")},
        "pool": ("attack",),
        "mettle": ("hp",),
    },
    weapon_numbers="hit 1 dm 2",
    has_test_form=is_pool,
    number_hints={"duel": "--pool {} --vs {}", "npc tn": "--extra {}D+{}"},
    printed_names={"mettle": "max_hp"},
    key_hints={
        **dict.fromkeys(("pool", "dice"), 'extra, as in extra = "3D+3"'),
        **dict.fromkeys(("damage", "damage_modifier"), "the dm of one of its weapons"),
        **dict.fromkeys(
            ("attack", "difficulty", "attack_difficulty"), "nature, with a weapon's hit"
        ),
        **dict.fromkeys(("defence", "to_hit"), "poise"),
    },
)


def read_weapon(block: Character, flags: Flags) -> Weapon | None:
    weapons = [*block.stats.weapons, Weapon(name=UNARMED)]
    weapon = named_weapon(block, weapons, flags.get(WEAPON), WEAPONS, tables.WEAPONS)
    return weapon.as_used() if weapon else None
