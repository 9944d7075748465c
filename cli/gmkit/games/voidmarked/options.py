"""From Voidmarked's flags and TESTs to the options of its rules."""

from gmkit.errors import InputError
from gmkit.games.common.block import Block
from gmkit.games.common.flags import Flags, Request, at_range, only_one, read_flags, refuse
from gmkit.games.common.forced import forced_of
from gmkit.games.common.terms import Term
from gmkit.games.common.weapons import named_weapon
from gmkit.games.voidmarked import attack, character, check, schema
from gmkit.games.voidmarked.character import Weapon
from gmkit.games.voidmarked.effort import Modifiers
from gmkit.words import as_number, dashed, is_number, key, listing, plain, quote, spaced, suggest


def read_options(
    request: Request, actor: Block, other: Block
) -> tuple[attack.Options | check.Options, set[str]]:
    flags = read_flags(schema.VOIDMARKED.flags[request.command], request.flags)
    unused = request.flags.keys() - flags.keys()
    if request.command == "check":
        return _check(request.test, flags, actor), unused
    return _attack(flags, actor, other), unused


def modifiers(flags: Flags, minor: bool = False, side: str = "") -> Modifiers:
    """`side` is `target_` for the other side's flags."""
    if minor:
        other = "--total" if side else "--target-total"
        refuse(flags, f"{side}total", f"a Minor NPC never flips. The other side's is {other}")
    if f"{side}total" in flags:
        for name in ("mod", "adv", "dis"):
            refuse(flags, side + name, "an announced total already includes every modifier")
    sources = []
    for name, flag, sign in (("Advantage", "adv", 1), ("Disadvantage", "dis", -1)):
        if count := flags.get(side + flag):
            sources.append(Term(sign * count, name if count == 1 else f"{count} sources"))
    return Modifiers(flags.get(f"{side}mod", 0), tuple(sources), flags.get(f"{side}total"))


def _attack(flags: Flags, attacker: Block, target: Block) -> attack.Options:
    only_one(flags, "vs", "defence")
    weapon = named_weapon(attacker, flags.get("weapon"), schema.WEAPONS)
    return attack.Options(
        attack=modifiers(flags, character.read(attacker).minor or "attack_value" in flags),
        defence=modifiers(flags, character.read(target).minor or "vs" in flags, "target_"),
        weapon=Weapon(**weapon) if weapon else None,
        ranged=at_range(flags),
        damage=flags.get("damage"),
        attack_value=flags.get("attack_value"),
        tn=flags.get("vs"),
        target_defence=flags.get("defence"),
    )


def _check(test: str, flags: Flags, block: Block) -> check.Options:
    name, written_tn = _split_test(test)
    stat, tn = _stat(block, name), flags.get("vs", written_tn)
    if tn is None:
        raise InputError(f"A check needs a TN: add --tn 12, or write '{name}(tn12)'.")
    given = modifiers(flags, character.read(block).minor)
    return check.Options(
        schema.SHORT_NAMES.get(name, name), stat, tn, given, "drama" in flags, forced_of(flags)
    )


def _split_test(test: str) -> tuple[str, int | None]:
    name, bracket, rest = plain(test).partition("(")
    if not bracket:
        return key(name), None
    tn = rest.lower().strip().removeprefix("tn").removesuffix(")").strip(" =:")
    if not is_number(tn):
        raise InputError(
            f"{quote(test)} has no TN that can be read. Write it as 'Resilience(tn12)'."
        )
    return key(name), as_number(tn)


def _stat(block: Block, name: str) -> Term:
    stat = schema.CHECKS.get(name) or schema.SHORT_NAMES.get(name, name)
    # The sixth stat goes by the GM's own name.
    own = {key(k): as_number(v) for k, v in block.keys.get("custom", {}).items() if is_number(v)}
    stats = own | dict(character.read(block).stats)
    if stat in stats:
        return Term(stats[stat], spaced(stat).title())
    tests = [dashed(test) for test in (*schema.CHECKS, *schema.STATS, *own)]
    raise InputError(
        f"{quote(name)} is not a Voidmarked check or a stat of {block.name}."
        + (suggest(dashed(name), tests) or f" Choose {listing(tests)}.")
    )
