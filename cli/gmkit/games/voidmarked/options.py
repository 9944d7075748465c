"""Voidmarked's flags, read once into the typed options of an attack or a check."""

from gmkit.errors import InputError
from gmkit.games.common.flags import MOD, TARGET_MOD, VS, Flags, Request, at_range
from gmkit.games.common.forced import Forced, read_forced
from gmkit.games.common.terms import Term
from gmkit.games.voidmarked import schema
from gmkit.games.voidmarked.rules import Modifiers
from gmkit.games.voidmarked.schema import Character, Weapon, read_weapon
from gmkit.record import Record
from gmkit.words import as_number, dashed, is_number, key, listing, quote, spaced, suggest

_OWN_FLAGS = MOD, schema.ADV, schema.DIS, schema.TOTAL
_TARGET_FLAGS = TARGET_MOD, schema.TARGET_ADV, schema.TARGET_DIS, schema.TARGET_TOTAL


class AttackOptions(Record, kw_only=True):
    attack: Modifiers
    defence: Modifiers
    weapon: Weapon | None
    ranged: bool | None
    damage: int | str | None
    attack_value: int | None
    """Makes the attacker a Minor NPC, as `tn` makes the target one."""
    tn: int | None
    target_defence: int | None


class CheckOptions(Record, kw_only=True):
    name: str
    stat: Term
    """The whole stat that the check uses."""
    tn: int
    modifiers: Modifiers
    drama: bool
    forced: Forced


def read_attack(
    request: Request, attacker: Character, target: Character
) -> tuple[AttackOptions, set[str]]:
    flags = request.flags
    flags.only_one(VS, schema.DEFENCE)
    options = AttackOptions(
        weapon=read_weapon(attacker, flags),
        attack=read_modifiers(flags, minor=attacker.stats.minor or schema.ATTACK_VALUE in flags),
        defence=read_modifiers(flags, minor=target.stats.minor or VS in flags, of_target=True),
        ranged=at_range(flags),
        damage=flags.get(schema.DAMAGE),
        attack_value=flags.get(schema.ATTACK_VALUE),
        tn=flags.get(VS),
        target_defence=flags.get(schema.DEFENCE),
    )
    return options, set()


def read_check(request: Request, block: Character, _: Character) -> tuple[CheckOptions, set[str]]:
    flags = request.flags
    name, tn = schema.split_test(request.test)
    # The GM's own sixth stat comes before the short form of a check.
    typed = key(request.test.partition("(")[0])
    if typed in map(key, block.custom):
        name = typed
    stat = _stat(block, name)
    if VS in flags:
        tn = flags.get(VS)
    if tn is None:
        raise InputError(f"A check needs a TN: add --tn 12, or write '{name}(tn12)'.")
    options = CheckOptions(
        name=schema.SHORT_NAMES.get(name, name),
        stat=stat,
        tn=tn,
        modifiers=read_modifiers(flags, minor=block.stats.minor),
        drama=schema.DRAMA in flags,
        forced=read_forced(flags),
    )
    return options, set()


def read_modifiers(flags: Flags, *, minor: bool = False, of_target: bool = False) -> Modifiers:
    """Read what the flags add to one side's flip."""
    mod, advantage, disadvantage, announced = _TARGET_FLAGS if of_target else _OWN_FLAGS
    if minor:
        other = "--total" if of_target else "--target-total"
        flags.refuse(announced, f"a Minor NPC never flips. The other side's is {other}")
    if announced in flags:
        for flag in (mod, advantage, disadvantage):
            flags.refuse(flag, "an announced total already includes every modifier")
    sources = []
    for name, flag, sign in (("Advantage", advantage, 1), ("Disadvantage", disadvantage, -1)):
        if count := flags.get(flag):
            sources.append(Term(sign * count, name if count == 1 else f"{count} sources"))
    return Modifiers(
        mod=flags.get(mod) or 0, sources=tuple(sources), announced=flags.get(announced)
    )


def _stat(block: Character, name: str) -> Term:
    stat = schema.CHECKS.get(name) or schema.SHORT_NAMES.get(name, name)
    # The sixth stat goes by the GM's own name.
    own = {key(word): as_number(value) for word, value in block.custom.items() if is_number(value)}
    stats = own | block.stats.by_name()
    if stat in stats:
        return Term(stats[stat], spaced(stat).title())
    tests = [dashed(test) for test in (*schema.CHECKS, *schema.STATS, *own)]
    raise InputError(
        f"{quote(name)} is not a Voidmarked check or a stat of {block.name}."
        + (suggest(dashed(name), tests) or f" Choose {listing(tests)}.")
    )
