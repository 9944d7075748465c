"""Voidmarked's keys, flags and rulings."""

import re

from gmkit.dice.cards import RED_JOKER
from gmkit.errors import FieldError, InputError
from gmkit.games.common import flags
from gmkit.games.common.fields import (
    BIGGEST_STAT,
    Field,
    Flag,
    Keys,
    Ruling,
    between,
    choice_ruling,
    number_field,
    number_flag,
    number_ruling,
    one_of,
    switch_field,
    switch_ruling,
    weapons_field,
)
from gmkit.games.common.game import Game
from gmkit.words import as_number, is_number, key, listing, plain, quote

STATS = ("strength", "dexterity", "physique", "willpower", "foresight")
SHORT_NAMES = {"str": "strength", "dex": "dexterity", "phys": "physique", "will": "willpower"}
CHECKS = {
    "resilience": "physique",
    "endurance": "physique",
    "mental_defence": "willpower",
    "psychic_defence": "willpower",
    "intimidation": "strength",
}
CONDITIONS = (
    "cover",
    "weakened",
    "distracted",
    "suppressed",
    "dazed",
    "restrained",
    "prone",
    "paralyzed",
)
_FACE_VALUES = {"A": 1, "J": 11, "Q": 12, "K": 13, "RJ": 14, "BJ": 0}


def _read_card_values(value: object) -> dict[str, int]:
    if isinstance(value, str):
        pairs = (pair.partition("=") for pair in value.strip("{} ").split(","))
        value = {name.strip("\"' "): number for name, _, number in pairs}
    names = listing(_FACE_VALUES, "and")
    if not isinstance(value, dict) or any(n.strip().upper() not in _FACE_VALUES for n in value):
        raise InputError(f"must be a table with the keys {names}, such as {{A = 14}}")
    values = {name.strip().upper(): as_number(each, -1000, 1000) for name, each in value.items()}
    if len(values) < len(value):
        raise InputError("must name each card once")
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
    # Every command reads the scene's weapons, and the usual ones need not load the parser.
    if re.fullmatch(r"[1-9]?d[1-9][0-9]?(\+[0-9])?", value):
        return value
    return flags.read_amount(value)


def _read_total(value: object) -> int | str:
    if key(str(value)) in ("rj", "red_joker"):
        return RED_JOKER
    if not is_number(value):
        raise InputError(f"must be a whole number, or RJ for the Red Joker, not {quote(value)}")
    return as_number(value, -BIGGEST_STAT, BIGGEST_STAT)


def _verify(stats: Keys, kind: str) -> None:
    if kind == "npc" and "tier" not in stats:
        # In front, where it will be when the block is read again.
        rest = stats.copy()
        stats.clear()
        stats.update(tier="minor", **rest)
    for name in stats.keys() & {"defence_tn", "attack_value"}:
        if stats.get("tier") != "minor":
            raise FieldError(name, f"Only a Minor NPC has {name}: the others flip. Leave it out.")


def _stat_field(stat: str) -> Field:
    short = tuple(name for name, long in SHORT_NAMES.items() if long == stat)
    return number_field(stat, f"{stat.title()}; 0 if left out.")._replace(aliases=short)


WEAPONS = weapons_field(
    "Voidmarked",
    switch_field("ranged", "Uses Dexterity."),
    number_field("hit", "Added to the attack."),
    Field("damage", "A number or dice.", read_damage, "X"),
)
_TIERS = ("minor", "named")
_FIELDS = (
    Field(
        "tier",
        "Voidmarked: minor (the default) or named.",
        one_of(*_TIERS),
        "TIER",
        only="npc",
        choices=_TIERS,
    ),
    *map(_stat_field, STATS),
    number_field("base_health", "Health before twice Physique is added.", 0)._replace(
        sets_maximum=True
    ),
    number_field("defence_tn", "A Minor NPC's Defence TN, set freely.")._replace(aliases=("tn",)),
    number_field("attack_value", "A Minor NPC's Attack Value, set freely."),
    Field("hand_size", "The most cards in its hand.", between(0, 54), "N"),
    switch_field("secret_hand", "Keep its hand out of all output.")._replace(
        synonyms=("secret",), beside="hand_size", sticky=True
    ),
    Field("keywords", "A keyword.", item="keyword"),
    Field(
        "abilities",
        "An ability.",
        metavar="NAME,KEY=VALUE",
        item="ability",
        parts=(Field("text", "What it does."), Field("telegraph", "The warning for the players.")),
    ),
    WEAPONS,
)

ADV = Flag("adv", "A source of Advantage; it repeats.", repeats=True, aliases=("advantage",))
DIS = Flag("dis", "A source of Disadvantage; it repeats.", repeats=True, aliases=("disadvantage",))
_DRAMA = Flag("drama", "Use the Drama Rule if a Minor NPC's check is close.")
_DAMAGE = flags.DAMAGE._replace(read=read_damage)
_TOTAL = flags.TOTAL._replace(read=_read_total)
_TARGET_TOTAL = _TOTAL._replace(
    key="target_total",
    help="The total that a defending player announces.",
    replaces=("target_mod", "target_adv", "target_dis"),
)
_FLIPPING = (
    flags.MOD,
    flags.WITH,
    _TOTAL._replace(stands_in="Player"),
    ADV,
    DIS,
    flags.CARDS,
    flags.FRESH,
)
_DUEL = (
    flags.VS._replace(stands_in="Attacker"),
    *(flags.MOD, flags.WITH, _TOTAL, ADV, DIS, flags.CARDS, flags.FRESH),
    *(flags.TARGET_MOD, flags.TARGET_WITH, flags.WEAPON, flags.MELEE, flags.RANGED),
    *(_DAMAGE, flags.DICE),
    Flag("target_adv", "A source of Advantage for the target.", repeats=True),
    Flag("target_dis", "A source of Disadvantage for the target.", repeats=True),
    number_flag("defence", "The target's Defence.")._replace(stands_in="Attacker"),
    number_flag("attack_value", "Makes the attacker a Minor NPC with this Attack Value.")._replace(
        stands_in="Attacker"
    ),
    _TARGET_TOTAL,
)

VOIDMARKED = Game(
    name="voidmarked",
    title="Voidmarked",
    folder="gmkit.games.voidmarked",
    fields=_FIELDS,
    told_by_keys=True,
    verify=_verify,
    endings={"distracted": ("attack",), "cover": ("scene",), "prone": ("scene",)},
    announces=lambda attacker, target: (
        ("target_total",) if (attacker.kind, target.kind) == ("npc", "pc") else ("total",)
    ),
    guesses={"duel": "--mod {} --defence {}", "npc tn": "--phys {} --dex {}"},
    is_mook=lambda block: block.keys.get("tier") == "minor",
    hides_hand=lambda block: bool(block.keys.get("secret_hand")),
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
        "stats": (Flag("named", "A Named NPC: the same as --tier named.", sets=("tier", "named")),),
        "duel": _DUEL,
        "check": (flags.VS, *_FLIPPING, _DRAMA, *flags.FORCED, flags.DICE),
        "last": (_DRAMA, flags.CARDS, _DAMAGE, flags.DICE, _TOTAL, _TARGET_TOTAL),
    },
    tests=(*CHECKS, *STATS, *SHORT_NAMES),
    owns_test=lambda test: "(tn" in plain(test).lower().replace(" ", ""),
    hints={
        "defence": "defence_tn (8 + Defence) for a Minor NPC, or else physique and dexterity",
        **dict.fromkeys(
            ("attack", "av", "attack_modifier", "melee_attack", "ranged_attack"),
            "attack_value for a Minor NPC, or else strength or dexterity",
        ),
        **dict.fromkeys(("named", "minor"), 'tier, as in tier = "named"'),
        **dict.fromkeys(("hand", "cards"), "hand_size"),
        "base_hp": "base_health",
        **CHECKS,
    },
)
