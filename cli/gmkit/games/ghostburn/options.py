"""Ghostburn's flags, read once into the typed options of an attack or a check."""

from gmkit.errors import InputError, about
from gmkit.games.common.entries import named_weapon
from gmkit.games.common.flags import (
    AGAINST,
    DICE,
    FORCED_DAMAGE,
    MELEE,
    MOD,
    RANGED,
    TOTAL,
    WEAPON,
    Flags,
    Request,
    at_range,
)
from gmkit.games.common.forced import Forced, read_forced
from gmkit.games.common.terms import Term
from gmkit.games.ghostburn import schema, tables
from gmkit.games.ghostburn.keywords import Keyword
from gmkit.games.ghostburn.outcomes import Result, Trick
from gmkit.games.ghostburn.rules import Modifiers
from gmkit.games.ghostburn.schema import Character
from gmkit.games.ghostburn.tricks import TRICKS, trick_named
from gmkit.games.ghostburn.weapons import DamageArray, Weapon, as_used
from gmkit.record import Record
from gmkit.words import dashed, key, near_miss, quote, spaced, suggest

_BARE_HANDS = Weapon(name="unarmed")


class AmongTargets(Record):
    """One of an actor's targets, which may share a roll."""

    place: int
    """How many come before it."""
    size: int


class AttackOptions(Record, kw_only=True):
    modifiers: Modifiers
    weapon: Weapon | None
    trick: Trick | None
    ranged: bool | None
    damage: DamageArray | None
    group: str | None
    among: AmongTargets
    spray: bool
    spread: bool
    normal: bool


class CheckOptions(Record, kw_only=True):
    trick: Trick
    rung: str | None
    """The DL that the GM named, as the TEST or with --dl."""
    modifiers: Modifiers
    forced: Forced
    is_voluntary: bool
    """False for a test that is forced, which costs no point and brings only its loss."""
    group: AmongTargets | None


def read_attack(
    request: Request, attacker: Character, _: Character
) -> tuple[AttackOptions, set[str]]:
    flags, among = request.flags, AmongTargets(request.place, request.targets)
    flags.only_one(schema.TRICK, MELEE, RANGED)
    flags.only_one(schema.SPRAY, schema.SPREAD)
    if schema.SPREAD in flags and request.targets > tables.SPREAD:
        raise InputError(f"A Spread hits its target and two others, not {request.targets} in all.")
    weapons = [*attacker.stats.weapons, _BARE_HANDS]
    weapon = named_weapon(attacker, weapons, flags.get(WEAPON), schema.WEAPONS)
    trick = flags.get(schema.TRICK)
    options = AttackOptions(
        modifiers=_read_modifiers(flags, rolls_damage=False),
        weapon=as_used(weapon) if weapon else None,
        trick=TRICKS[key(trick)] if trick else None,
        ranged=at_range(flags),
        damage=flags.get(schema.DAMAGE),
        group=flags.get(schema.GROUP),
        among=among,
        spray=schema.SPRAY in flags,
        spread=schema.SPREAD in flags,
        normal=schema.NORMAL in flags,
    )
    return options, set()


def read_check(request: Request, roller: Character, _: Character) -> tuple[CheckOptions, set[str]]:
    flags = request.flags
    flags.only_one(schema.AS_GROUP, FORCED_DAMAGE)
    if key(request.test) == schema.DYING:
        flags |= {schema.BASIC.key: True}
    trick, rung = _read_test(request.test, flags.get(schema.DL), roller)
    options = CheckOptions(
        trick=trick,
        rung=rung,
        modifiers=_read_modifiers(flags, rolls_damage=FORCED_DAMAGE in flags),
        forced=read_forced(flags),
        is_voluntary=FORCED_DAMAGE not in flags and not request.ability,
        group=AmongTargets(request.place, request.targets) if is_group(request) else None,
    )
    if trick.name and AGAINST in flags:
        return options, set()
    return options, flags.among(AGAINST, schema.AS_GROUP)


def is_action(request: Request) -> bool:
    """Tell whether a check is an attack, as a grapple is."""
    is_voluntary = not (request.ability or request.flags.among(FORCED_DAMAGE, schema.BASIC))
    return is_voluntary and trick_named(key(request.test)).has(Keyword.ATTACK)


def is_group(request: Request) -> bool:
    return schema.AS_GROUP in request.flags


def _read_modifiers(flags: Flags, *, rolls_damage: bool) -> Modifiers:
    flags.only_one(schema.THREAT, schema.BONUS)
    if TOTAL in flags:
        flags.refuse(MOD, "an announced total already includes every modifier")
        if not rolls_damage:
            flags.refuse(DICE, "the total is announced")
    bonus = None
    for flag, source in ((schema.THREAT, "Threat"), (schema.BONUS, "bonus")):
        if (value := flags.get(flag)) is not None:
            bonus = Term(value, source)
    outcome = flags.get(schema.OUTCOME)
    return Modifiers(
        rung=flags.get(schema.DL),
        shift=flags.get(schema.SHIFT) or 0,
        mod=flags.get(MOD) or 0,
        bonus=bonus,
        announced=flags.get(TOTAL),
        outcome=Result(outcome) if outcome else None,
        is_basic=schema.BASIC in flags,
        is_close=schema.CLOSE in flags,
    )


def _read_test(test: str, rung: str | None, roller: Character) -> tuple[Trick, str | None]:
    """Return the trick that a TEST names, which is nameless for a plain roll, and any named DL."""
    if key(test) == schema.DYING:
        return trick_named(""), rung or "moderate"
    if schema.is_dl(test) or (rung and not test):
        try:
            return trick_named(""), rung or schema.read_dl(test)
        except InputError as error:
            raise InputError(about("A DL", error)) from None
    name = key(test)
    known = [*schema.SCHEMA.tests, *map(key, roller.stats.tricks)]
    # A player's own tricks are on no sheet of gmkit's.
    is_own = roller.is_player and rung and not near_miss(name, known)
    known += [published for published in TRICKS if published not in known]
    if name not in known and not is_own:
        raise InputError(
            f"{quote(spaced(name))} is not a DL, a published trick or one of {roller.name}'s."
            + (suggest(dashed(name), list(map(dashed, known))) or " See 'gmkit rules tricks'.")
        )
    return trick_named(name), rung
