"""Ghostburn's attacks and checks: from flags to options, to a plan, to an outcome or its odds."""

from collections.abc import Mapping
from typing import NamedTuple

from gmkit.dice.cards import Deck
from gmkit.dice.chance import D10, Dealer
from gmkit.dice.rolling import Rolled
from gmkit.dice.weights import branch, regroup
from gmkit.errors import InputError, about
from gmkit.games.common.block import Condition
from gmkit.games.common.contest import (
    Case,
    Effect,
    Inflict,
    Lift,
    Loss,
    Needs,
    Odds,
    Role,
    Situation,
    Term,
    Verdict,
)
from gmkit.games.common.fields import HouseRules, named_weapon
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
from gmkit.games.ghostburn import rules, schema, tables
from gmkit.games.ghostburn.rules import Modifiers, Result, Roll, Trick
from gmkit.games.ghostburn.schema import Character, DamageArray, Weapon
from gmkit.words import dashed, key, listing, near_miss, quote, spaced, suggest

_CHANCES = ("success", *(f"outcomes.{result}" for result in Result))
_INNATE = [{"name": "unarmed", "trick": rules.UNARMED.trick, "group": rules.UNARMED.group}]


def _read_modifiers(flags: Flags, rolls_damage: bool = False) -> Modifiers:
    flags.only_one(schema.THREAT, schema.BONUS)
    if TOTAL in flags:
        flags.refuse(MOD, "an announced total already includes every modifier")
        if not rolls_damage:
            flags.refuse(DICE, "the total is announced")
    bonus = None
    for flag, source in ((schema.THREAT, "Threat"), (schema.BONUS, "bonus")):
        if (value := flags.get(flag)) is not None:
            bonus = Term(value, source)
    shift, mod = flags.get(schema.SHIFT) or 0, flags.get(MOD) or 0
    return Modifiers(flags.get(schema.DL), shift, mod, bonus, flags.get(TOTAL))


def _roll(trick: Trick, dealer: Dealer) -> Roll:
    return trick.judge(dealer.dice("roll").throw(trick.dice, D10))


def _happenings(result: Result) -> tuple[str, ...]:
    return (f"outcomes.{result}",) if result is Result.GLITCH else ("success", f"outcomes.{result}")


class AttackOptions(NamedTuple):
    modifiers: Modifiers = Modifiers()
    weapon: Weapon | None = None
    trick: str | None = None
    ranged: bool | None = None
    damage: DamageArray | None = None
    group: str | None = None
    spray: tuple[int, int] | None = None
    """This target's place, and how many targets there are."""


class AttackPlan(NamedTuple):
    """A trick whose result picks a place in the weapon's damage array."""

    weapon: Weapon
    trick: Trick
    damage: DamageArray | None
    borrowed_from: str
    """The trick whose array that is, where the weapon has none for this one."""
    armors: Mapping[str, tuple[str, ...]]
    shelter: tuple[str, ...]
    """The armor and cover that each move the damage a place down."""
    spray: tuple[int, int] | None
    situation: Situation

    @property
    def needs(self) -> Needs:
        dice = 0 if self.spray and self.spray[0] else self.trick.dice
        shared = ("roll",) if self.spray else ()
        return Needs(0, dice, self.damage is not None, shared, self.weapon.name)


class AttackOutcome(NamedTuple):
    roll: Roll
    place: int | None
    """In the damage array. None is a miss."""
    damage: int | None
    loss: int | None
    inflicts: tuple[Effect, ...]

    @property
    def verdict(self) -> Verdict:
        return Verdict.MISS if self.place is None else Verdict.HIT

    @property
    def effects(self) -> list[Effect]:
        return [] if self.loss is None else [Loss(self.loss), *self.inflicts]


def read_attack(
    request: Request, attacker: Character, _: Character
) -> tuple[AttackOptions, set[str]]:
    flags = request.flags
    flags.only_one(schema.TRICK, MELEE, RANGED)
    weapon = named_weapon(attacker, flags.get(WEAPON), schema.WEAPONS, _INNATE)
    options = AttackOptions(
        modifiers=_read_modifiers(flags),
        weapon=schema.weapon_of(weapon) if weapon else None,
        trick=flags.get(schema.TRICK),
        ranged=at_range(flags),
        damage=flags.get(schema.DAMAGE),
        group=flags.get(schema.GROUP),
        spray=(request.place, request.targets) if schema.SPRAY in flags else None,
    )
    return options, set()


def plan_attack(
    attacker: Character,
    target: Character,
    options: AttackOptions,
    house: HouseRules,
    situation: Situation,
) -> AttackPlan:
    chosen = options.trick and key(options.trick)
    weapon = options.weapon or rules.choose_weapon(attacker.stats, chosen, options.ranged)
    weapon = weapon.of_group(options.group) if options.group else weapon
    name = chosen or key(_trick_at(weapon, options.ranged))
    if options.spray and options.spray[1] > tables.SPRAY.get(name, 0):
        raise _too_many_sprayed(name, options.spray[1])
    rung = options.modifiers.rung or tables.TRICKS[name]
    # A Spray is rolled against its first target, whose conditions are all that count here.
    lead = situation.lead if options.spray and situation.lead else target
    rolled_against = target._replace(conditions=lead.conditions)
    trick = rules.plan_trick(name, rung, attacker, rolled_against, options.modifiers, house)
    if key(weapon.type) in tables.RECOIL and name not in tables.STRIKES:
        recoil = Term(situation.weapons.count(weapon.name), "Recoil")
        trick = trick._replace(steps=(*trick.steps, recoil))

    damage, borrowed_from, arrays = options.damage, "", weapon.arrays()
    if damage is None and arrays:
        source = next(each for each in (name, key(weapon.trick), *arrays) if each in arrays)
        damage = schema.damage_array(arrays[source])
        borrowed_from = "" if source == name else source
    armors = rules.armors(target.stats)
    rated = [armor for armor, groups in armors.items() if key(weapon.group) in groups]
    shelter, situation = (*rated[:1], *target.among(["cover"])), situation._replace(lead=None)
    return AttackPlan(
        weapon, trick, damage, borrowed_from, armors, shelter, options.spray, situation
    )


def _trick_at(weapon: Weapon, ranged: bool | None) -> str:
    """Return its usual trick, or that of a gun used as a club or of a knife thrown."""
    if ranged == (key(weapon.trick) in tables.STRIKES):
        return "single shot" if ranged else "melee strike"
    return weapon.trick


def _too_many_sprayed(trick: str, targets: int) -> InputError:
    most = listing((f"{spaced(name)} takes {most}" for name, most in tables.SPRAY.items()), "and")
    return InputError(f"{spaced(trick).capitalize()} cannot Spray {targets}: {most}. See --trick.")


def _blow(plan: AttackPlan, result: Result) -> tuple[int | None, int | None, int | None]:
    """Return the place in the array, the damage there, and the loss after armor and cover."""
    place = rules.damage_place(result, plan.trick.name)
    if place is None:
        return None, 0, 0
    if plan.damage is None:
        return place, None, None
    damage, loss = plan.damage[place], plan.damage[max(place - len(plan.shelter), 0)]
    if plan.spray:
        return place, rules.share(damage, *plan.spray), rules.share(loss, *plan.spray)
    return place, damage, loss


def _inflicts(plan: AttackPlan, result: Result) -> tuple[Effect, ...]:
    certain = "suppressed" in rules.brings(plan.trick.name, result)
    return (Inflict(Condition("suppressed")),) if certain and plan.situation.turns_run else ()


def resolve_attack(plan: AttackPlan, dealer: Dealer) -> AttackOutcome:
    roll = _roll(plan.trick, dealer)
    return AttackOutcome(roll, *_blow(plan, roll.result), _inflicts(plan, roll.result))


def attack_odds(plan: AttackPlan, deck: Deck) -> Odds:
    def case(result: Result) -> Case:
        place, _, loss = _blow(plan, result)
        happens = _happenings(result) if place is None else ("hit", *_happenings(result))
        return Case(happens, loss if plan.damage else None, _inflicts(plan, result))

    return Odds(("hit", *_CHANCES), regroup(plan.trick.weights(), case))


class CheckOptions(NamedTuple):
    trick: str
    """Empty for a plain roll."""
    rung: str
    modifiers: Modifiers
    forced: Forced


class CheckPlan(NamedTuple):
    """A roll against a DL, which is named outright or by a trick."""

    trick: Trick
    forced: Forced
    shakes_off: list[str]
    """The conditions that a success ends."""

    @property
    def needs(self) -> Needs:
        return self.forced.needs(0, self.trick.dice)


class CheckOutcome(NamedTuple):
    roll: Roll
    rolled: Rolled | None
    effects: list[Effect]

    @property
    def verdict(self) -> Result:
        return self.roll.result


def read_check(
    request: Request, roller: Character, against: Character
) -> tuple[CheckOptions, set[str]]:
    flags, test = request.flags, request.test
    rung, trick = flags.get(schema.DL), ""
    if schema.is_dl(test) or (rung and not test):
        try:
            rung = rung or schema.read_dl(test)
        except InputError as error:
            raise InputError(about("A DL", error)) from None
    else:
        trick = key(test)
        _refuse_unknown(trick, roller, has_dl=bool(rung))
        rung = rung or _rung(trick, against)
    modifiers = _read_modifiers(flags, rolls_damage=FORCED_DAMAGE in flags)
    options = CheckOptions(trick, rung, modifiers, read_forced(flags))
    return options, set() if trick else flags.among(AGAINST)


def _refuse_unknown(trick: str, roller: Character, has_dl: bool) -> None:
    known = [*schema.SCHEMA.tests, *map(key, roller.stats.tricks)]
    # A player's own tricks are on no sheet of gmkit's.
    is_own = roller.is_player and has_dl and not near_miss(trick, known)
    if trick not in known and not is_own:
        raise InputError(
            f"{quote(spaced(trick))} is not a DL, a core trick or one of {roller.name}'s."
            + (suggest(dashed(trick), list(map(dashed, known))) or " See 'gmkit rules tricks'.")
        )


def _rung(trick: str, target: Character) -> str:
    against = trick if trick in tables.TRAITS else tables.TRICKS.get(trick, tables.NAMED_BY_GM)
    if against == tables.NAMED_BY_GM:
        raise InputError(f"The GM names the DL of {spaced(trick)}: add --dl, such as --dl hard.")
    if against not in tables.TRAITS:
        return against
    if rung := target.stats.wits if against == "wits" else target.stats.fort:
        return rung
    lack = "Add --against NPC" if target.sheetless else f"{target.name} has none. Set it"
    raise InputError(f"{spaced(trick)} is rolled against {against.title()}. {lack}, or give --dl.")


def plan_check(
    roller: Character,
    against: Character,
    options: CheckOptions,
    house: HouseRules,
    situation: Situation,
) -> CheckPlan:
    trick = rules.plan_trick(options.trick, options.rung, roller, against, options.modifiers, house)
    is_plain_easy = not options.trick and options.rung == "easy" and not options.forced.damage
    shakes_off = roller.among(["shaken"]) if is_plain_easy and situation.turns_run else []
    return CheckPlan(trick, options.forced, shakes_off)


def resolve_check(plan: CheckPlan, dealer: Dealer) -> CheckOutcome:
    rolled = plan.forced.roll(dealer)
    roll = _roll(plan.trick, dealer)
    passed = roll.result is not Result.GLITCH
    lifted = [Lift(name, Role.ACTOR) for name in plan.shakes_off if passed]
    return CheckOutcome(roll, rolled, [*plan.forced.effects(rolled, passed), *lifted])


def check_odds(plan: CheckPlan, deck: Deck) -> Odds:
    return Odds(_CHANCES, branch(regroup(plan.trick.weights(), _happenings), plan.forced.cases))
