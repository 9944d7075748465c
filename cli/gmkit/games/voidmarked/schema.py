"""Voidmarked's stats, flags, conditions and rulings."""

import re
from enum import StrEnum, auto

from gmkit.dice.cards import RED_JOKER
from gmkit.errors import FieldError, InputError
from gmkit.games.common import flags
from gmkit.games.common.abilities import abilities_field
from gmkit.games.common.block import Ability, BlockOf, Condition, Kind
from gmkit.games.common.conditions import inflicts_field
from gmkit.games.common.entries import named_weapon
from gmkit.games.common.fields import (
    BIGGEST_STAT,
    Field,
    Ruling,
    between,
    choice_ruling,
    number_field,
    number_ruling,
    one_of,
    switch_field,
    switch_ruling,
    weapons_field,
)
from gmkit.games.common.flags import (
    WEAPON,
    CommandName,
    Flags,
    count_flag,
    number_flag,
    switch_flag,
)
from gmkit.games.common.schema import Schema
from gmkit.games.common.written import Keys, ListEntry, Written
from gmkit.games.voidmarked.conditions import CONDITIONS
from gmkit.record import replace
from gmkit.words import as_number, is_number, key, listing, plain, quote, suggest


class Tier(StrEnum):
    MINOR = auto()
    NAMED = auto()


class Weapon(ListEntry, kw_only=True):
    ranged: bool = False
    hit: int = 0
    damage: int | str | None = None
    inflicts: tuple[Condition, ...] = ()


class Stats(Written, kw_only=True):
    tier: Tier | None = None
    strength: int = 0
    dexterity: int = 0
    physique: int = 0
    willpower: int = 0
    foresight: int = 0
    base_health: int | None = None
    defence_tn: int | None = None
    attack_value: int | None = None
    hand_size: int | None = None
    secret_hand: bool = False
    keywords: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()
    weapons: tuple[Weapon, ...] = ()

    @property
    def minor(self) -> bool:
        return self.tier is Tier.MINOR

    def by_name(self) -> dict[str, int]:
        five = self.strength, self.dexterity, self.physique, self.willpower, self.foresight
        return dict(zip(STATS, five, strict=True))


Character = BlockOf[Stats]

STATS = ("strength", "dexterity", "physique", "willpower", "foresight")
SHORT_NAMES = {"str": "strength", "dex": "dexterity", "phys": "physique", "will": "willpower"}
CHECKS = {
    "resilience": "physique",
    "endurance": "physique",
    "mental_defence": "willpower",
    "psychic_defence": "willpower",
    "intimidation": "strength",
}
_FACE_VALUES = {"A": 1, "J": 11, "Q": 12, "K": 13, "RJ": 14, "BJ": 0}


def _read_card_values(value: object) -> dict[str, int]:
    if isinstance(value, str):
        pairs = (pair.partition("=") for pair in value.strip("{} ").split(","))
        value = {name.strip("\"' "): number for name, _, number in pairs}
    names = listing(_FACE_VALUES, "and")
    not_a_table = InputError(f"must be a table with the keys {names}, such as {{A = 14}}")
    if not isinstance(value, dict):
        raise not_a_table
    values = {}
    for name, worth in value.items():
        rank = name.strip().upper()
        if rank not in _FACE_VALUES:
            raise not_a_table
        if rank in values:
            raise InputError("must name each card once")
        values[rank] = as_number(worth, -1000, 1000)
    return values


CARD_VALUES = Ruling(
    "voidmarked.card_values",
    _FACE_VALUES,
    _read_card_values,
    "a table with any of A, J, Q, K, RJ and BJ",
    "What aces, court cards and the two jokers are worth.",
)
MINOR_BASE_HEALTH = number_ruling(
    "voidmarked.minor_base_health", "A Minor NPC's base health when none is given.", 5
)
NAMED_BASE_HEALTH = number_ruling(
    "voidmarked.named_base_health", "A Named NPC's or player's base health when none is given.", 20
)
ATTACK_STAT = choice_ruling(
    "voidmarked.attack_stat",
    "How much of the stat players and Named NPCs add to attacks.",
    "half",
    "full",
)
CRITICAL = choice_ruling(
    "voidmarked.critical",
    "What a critical must double: the defender's total, the bare Defence, or nothing (joker only).",
    "total",
    "defence",
    "joker",
)
ADVANTAGE_STACKS = switch_ruling(
    "voidmarked.advantage_stacks", "Whether each source left after cancelling counts.", True
)
CHECK_STAT = choice_ruling(
    "voidmarked.check_stat", "How much of the stat a check adds.", "half", "full"
)


def read_damage(value: object) -> int | str:
    if is_number(value) or not isinstance(value, str):
        return as_number(value, 0)
    if value.count("/") == 2 and all(map(is_number, value.split("/"))):
        raise InputError(f"must be a number or dice in voidmarked; {quote(value)} is ghostburn's")
    return flags.read_amount(value)


def _read_total(value: object) -> int | str:
    if key(str(value)) in ("rj", "red_joker"):
        return RED_JOKER
    if not is_number(value):
        raise InputError(f"must be a whole number, or RJ for the Red Joker, not {quote(value)}")
    return as_number(value, -BIGGEST_STAT, BIGGEST_STAT)


def _verify(keys: Keys, kind: Kind) -> Keys:
    if kind is Kind.NPC:
        # In front, where it will be when the block is read again.
        keys = {"tier": Tier.MINOR.value} | keys
    for name in keys.keys() & {"defence_tn", "attack_value"}:
        if keys.get("tier") != Tier.MINOR:
            raise FieldError(name, f"Only a Minor NPC has {name}: the others flip. Leave it out.")
    return keys


def split_test(test: str) -> tuple[str, int | None]:
    """Split `Resilience(tn12)` or `dex 12` into its name and its TN, if it has one."""
    bracketed = re.sub(r"(?i) (?:vs |tn ?)?(\d+)$", r"(\1)", plain(test))
    name, bracket, rest = bracketed.partition("(")
    if key(name) in ("mental", "psychic"):
        name = f"{name} defence"
    if not bracket:
        return key(name), None
    tn = rest.lower().strip().removeprefix("tn").removesuffix(")").strip(" =:")
    if not is_number(tn):
        raise InputError(
            f"{quote(test)} has no TN that can be read. Write it as 'Resilience(tn12)'."
        )
    return key(name), as_number(tn)


def _verify_test(test: str, keys: Keys) -> None:
    """The sixth stat can be tested by an ability whose owner has it too."""
    name, tn = split_test(test)
    known = [*CHECKS, *STATS, *map(key, keys.get("custom", ()))]
    if tn is None or SHORT_NAMES.get(name, name) not in known:
        hint = suggest(name, known) if tn is not None else ""
        raise InputError(
            f"must be a check or stat with its TN, like Resilience(tn12), not {quote(test)}.{hint}"
        )


def _stat_field(stat: str) -> Field:
    short = tuple(name for name, long in SHORT_NAMES.items() if long == stat)
    return replace(number_field(stat, f"{stat.title()}; 0 if left out."), aliases=short)


WEAPONS = weapons_field(
    "Voidmarked",
    Weapon,
    switch_field("ranged", "Uses Dexterity."),
    number_field("hit", "Added to the attack."),
    Field("damage", "A number or dice.", read_damage, "X", refuse_slips=flags.refuse_doubtful_dice),
    inflicts_field(CONDITIONS),
)
_FIELDS = (
    Field(
        "tier",
        "Voidmarked: minor (the default) or named.",
        one_of(*Tier),
        "TIER",
        typed=Tier,
        only=Kind.NPC,
        choices=(*Tier,),
    ),
    *map(_stat_field, STATS),
    replace(
        number_field("base_health", "Health before twice Physique is added.", 0), sets_maximum=True
    ),
    replace(number_field("defence_tn", "A Minor NPC's Defence TN, set freely."), aliases=("tn",)),
    number_field("attack_value", "A Minor NPC's Attack Value, set freely."),
    Field("hand_size", "The most cards in its hand.", between(0, 54), "N"),
    replace(
        switch_field("secret_hand", "Keep its hand out of all output."),
        synonyms=("secret",),
        sticky=True,
    ),
    Field("keywords", "A keyword.", item="keyword"),
    abilities_field(CONDITIONS, read_damage),
    WEAPONS,
)

ADV = count_flag("adv", "A source of Advantage; it repeats.", "advantage")
DIS = count_flag("dis", "A source of Disadvantage; it repeats.", "disadvantage")
TARGET_ADV = count_flag("target_adv", "A source of Advantage for the target.")
TARGET_DIS = count_flag("target_dis", "A source of Disadvantage for the target.")
DEFENCE = number_flag("defence", "The target's Defence.", stands_in="Attacker")
ATTACK_VALUE = number_flag(
    "attack_value", "Makes the attacker a Minor NPC with this Attack Value.", stands_in="Attacker"
)
DRAMA = switch_flag("drama", "Use the Drama Rule if a Minor NPC's check is close.")
DAMAGE = flags.DAMAGE.reading(read_damage)
TOTAL = flags.TOTAL.reading(_read_total)
TARGET_TOTAL = replace(
    TOTAL,
    key="target_total",
    help="The total that a defending player announces.",
    replaces=("target_mod", "target_adv", "target_dis"),
)
_NAMED = switch_flag("named", "A Named NPC: the same as --tier named.")
_FLIPPING = (ADV, DIS, flags.CARDS, flags.FRESH, flags.REVEAL)

SCHEMA = Schema(
    name="voidmarked",
    title="Voidmarked",
    stats=Stats.of,
    fields=_FIELDS,
    verify=_verify,
    verify_test=_verify_test,
    conditions=CONDITIONS,
    rulings=(
        CARD_VALUES,
        MINOR_BASE_HEALTH,
        NAMED_BASE_HEALTH,
        ATTACK_STAT,
        CRITICAL,
        ADVANTAGE_STACKS,
        CHECK_STAT,
    ),
    flags={
        CommandName.STATS: (replace(_NAMED, sets=("tier", Tier.NAMED)),),
        CommandName.DUEL: (
            replace(flags.VS, stands_in="Attacker"),
            flags.MOD,
            flags.WITH,
            TOTAL,
            *_FLIPPING,
            flags.TARGET_MOD,
            flags.TARGET_WITH,
            flags.WEAPON,
            flags.MELEE,
            flags.RANGED,
            DAMAGE,
            flags.DICE,
            TARGET_ADV,
            TARGET_DIS,
            DEFENCE,
            ATTACK_VALUE,
            TARGET_TOTAL,
        ),
        CommandName.CHECK: (
            flags.VS,
            flags.MOD,
            flags.WITH,
            replace(TOTAL, stands_in="Player"),
            *_FLIPPING,
            DRAMA,
            flags.FORCED_DAMAGE,
            flags.HALF,
            flags.DICE,
        ),
        CommandName.LAST: (
            DRAMA,
            flags.CARDS,
            DAMAGE,
            flags.DICE,
            TOTAL,
            TARGET_TOTAL,
            flags.MOD,
            ADV,
            DIS,
            flags.WITH,
            flags.TARGET_WITH,
            flags.LATE_WEAPON,
            flags.TARGET_MOD,
            TARGET_ADV,
            TARGET_DIS,
        ),
    },
    tests=(*CHECKS, *STATS, *SHORT_NAMES),
    number_words={
        **dict.fromkeys(("tn", "defence", "def", "to_hit"), ("defence_tn", "defence")),
        **dict.fromkeys(("av", "attack_value"), ("attack",)),
        **{reach: (f"{reach}_attack",) for reach in ("melee", "ranged")},
        **{check: (check,) for check in CHECKS},
        **{short: (f"{short}_defence",) for short in ("mental", "psychic")},
        "hand": ("hand_size",),
    },
    test_synonyms={
        "mental": "mental_defence",
        "psychic": "psychic_defence",
        "intimidate": "intimidation",
    },
    has_test_form=lambda test: "(tn" in plain(test).lower().replace(" ", ""),
    number_hints={"duel": "--mod {} --defence {}", "npc tn": "--phys {} --dex {}"},
    printed_names={"av": "attack_value", "base_hp": "base_health"},
    key_hints={
        "defence": "defence_tn (8 + Defence) for a Minor NPC, or else physique and dexterity",
        **dict.fromkeys(
            ("attack", "attack_modifier", "melee_attack", "ranged_attack"),
            "attack_value for a Minor NPC, or else strength or dexterity",
        ),
        **dict.fromkeys(("named", "minor"), 'tier, as in tier = "named"'),
        **dict.fromkeys(("hand", "cards"), "hand_size"),
        **CHECKS,
    },
)


def read_weapon(block: Character, flags: Flags) -> Weapon | None:
    return named_weapon(block, block.stats.weapons, flags.get(WEAPON), WEAPONS, ["unarmed"])
