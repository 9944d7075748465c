"""From Ghostburn's flags and TESTs to the options of its rules."""

from gmkit.errors import InputError, about
from gmkit.games.common.block import Block
from gmkit.games.common.flags import Flags, Request, at_range, only_one, read_flags, refuse
from gmkit.games.common.forced import forced_of
from gmkit.games.common.terms import Term
from gmkit.games.common.weapons import named_weapon
from gmkit.games.ghostburn import attack, character, check, schema, tables
from gmkit.games.ghostburn.character import UNARMED
from gmkit.games.ghostburn.trick import Modifiers
from gmkit.words import dashed, key, near_miss, quote, spaced, suggest

_INNATE = [{"name": "unarmed", "trick": UNARMED.trick, "group": UNARMED.group}]


def read_options(
    request: Request, actor: Block, other: Block
) -> tuple[attack.Options | check.Options, set[str]]:
    flags = read_flags(schema.GHOSTBURN.flags[request.command], request.flags)
    unused = request.flags.keys() - flags.keys()
    if request.command == "duel":
        return _attack(flags, actor, request), unused
    options = _check(request.test, flags, actor, other)
    return options, unused if options.trick else unused | (flags.keys() & {"against"})


def _modifiers(flags: Flags) -> Modifiers:
    only_one(flags, "threat", "bonus")
    if "total" in flags:
        refuse(flags, "mod", "an announced total already includes every modifier")
        if not isinstance(flags.get("damage"), str):
            refuse(flags, "dice", "the total is announced")
    bonus = None
    for flag, source in (("threat", "Threat"), ("bonus", "bonus")):
        if flag in flags:
            bonus = Term(flags[flag], source)
    shift, mod = flags.get("shift", 0), flags.get("mod", 0)
    return Modifiers(flags.get("vs"), shift, mod, bonus, flags.get("total"))


def _attack(flags: Flags, attacker: Block, request: Request) -> attack.Options:
    only_one(flags, "trick", "melee", "ranged")
    weapon = named_weapon(attacker, flags.get("weapon"), schema.WEAPONS, _INNATE)
    return attack.Options(
        modifiers=_modifiers(flags),
        weapon=character.weapon_of(weapon) if weapon else None,
        trick=flags.get("trick"),
        ranged=at_range(flags),
        damage=flags.get("damage"),
        group=flags.get("group"),
        spray=(request.place, request.targets) if "spray" in flags else None,
    )


def _check(test: str, flags: Flags, roller: Block, against: Block) -> check.Options:
    rung = flags.get("vs")
    if schema.GHOSTBURN.owns_test(test) or (rung and not test):
        try:
            rung = rung or schema.read_dl(test)
        except InputError as error:
            raise InputError(about("A DL", error)) from None
        return check.Options("", rung, _modifiers(flags), forced_of(flags))
    trick = key(test)
    _refuse_unknown(trick, roller, has_dl=bool(rung))
    return check.Options(trick, rung or _rung(trick, against), _modifiers(flags), forced_of(flags))


def _refuse_unknown(trick: str, roller: Block, has_dl: bool) -> None:
    known = [*schema.GHOSTBURN.tests, *map(key, character.read(roller).tricks)]
    # A player's own tricks are on no sheet of gmkit's.
    own = roller.kind == "pc" and has_dl and not near_miss(trick, known)
    if trick not in known and not own:
        raise InputError(
            f"{quote(spaced(trick))} is not a DL, a core trick or one of {roller.name}'s."
            + (suggest(dashed(trick), list(map(dashed, known))) or " See 'gmkit rules tricks'.")
        )


def _rung(trick: str, target: Block) -> str:
    against = trick if trick in tables.TRAITS else tables.TRICKS.get(trick, tables.NAMED_BY_GM)
    if against == tables.NAMED_BY_GM:
        raise InputError(f"The GM names the DL of {spaced(trick)}: add --dl, such as --dl hard.")
    if against not in tables.TRAITS:
        return against
    who = character.read(target)
    if rung := who.wits if against == "wits" else who.fort:
        return rung
    lack = "Add --against NPC" if target.sheetless else f"{target.name} has none. Set it"
    raise InputError(f"{spaced(trick)} is rolled against {against.title()}. {lack}, or give --dl.")
