"""Ghostburn's attacks and checks: from flags to options, to a plan, to an outcome or its odds."""

import sys
from collections.abc import Mapping
from typing import NamedTuple, cast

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
    SetItem,
    Situation,
    Term,
    Verdict,
    total,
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
from gmkit.games.ghostburn import rules, schema, tables, tricks
from gmkit.games.ghostburn.rules import Modifiers, Result, Roll, Trick
from gmkit.games.ghostburn.schema import Character
from gmkit.games.ghostburn.tricks import Brings
from gmkit.games.ghostburn.weapons import DamageArray, Weapon, damage_array, weapon_of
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
    outcome = Result(name) if (name := flags.get(schema.OUTCOME)) else None
    return Modifiers(flags.get(schema.DL), shift, mod, bonus, flags.get(TOTAL), outcome)


def _roll(trick: Trick, dealer: Dealer) -> Roll:
    dealer.skip(dice=trick.hopeless)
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
    spread: int | None = None
    """This target's place in a Spread."""
    normal: bool = False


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
    options: AttackOptions
    situation: Situation
    clears_jam: bool
    remembers_jam: bool
    """Only a weapon that is on the sheet can be noted as jammed."""

    @property
    def is_further_target(self) -> bool:
        spray, spread = self.options.spray, self.options.spread
        return bool(spray[0] if spray else spread)

    @property
    def needs(self) -> Needs:
        shares_roll = self.options.spray or self.options.spread is not None
        return Needs(
            dice=0 if self.is_further_target else self.trick.dice,
            damage_known=self.damage is not None,
            shared=("roll",) if shares_roll else (),
            weapon=self.weapon.name,
            inflicts=self.weapon.inflicts,
            points=1 + self.clears_jam,
        )

    def takes_other_benefit(self, result: Result) -> bool:
        has_choice = "or normal damage" in "".join(rules.brings(self.trick.name, result))
        return self.options.normal and has_choice


class AttackOutcome(NamedTuple):
    roll: Roll
    place: int | None
    """In the damage array. None is a miss."""
    damage: int | None
    loss: int | None
    inflicts: tuple[Effect, ...]
    jams: tuple[Effect, ...]

    @property
    def verdict(self) -> Verdict:
        return Verdict.MISS if self.place is None else Verdict.HIT

    @property
    def effects(self) -> list[Effect]:
        return [*([] if self.loss is None else [Loss(self.loss), *self.inflicts]), *self.jams]


def read_attack(
    request: Request, attacker: Character, _: Character
) -> tuple[AttackOptions, set[str]]:
    flags = request.flags
    flags.only_one(schema.TRICK, MELEE, RANGED)
    flags.only_one(schema.SPRAY, schema.SPREAD)
    if schema.SPREAD in flags and request.targets > tables.SPREAD:
        raise InputError(f"A Spread hits its target and two others, not {request.targets} in all.")
    weapon = named_weapon(attacker, flags.get(WEAPON), schema.WEAPONS, _INNATE)
    options = AttackOptions(
        modifiers=_read_modifiers(flags),
        weapon=weapon_of(weapon) if weapon else None,
        trick=flags.get(schema.TRICK),
        ranged=at_range(flags),
        damage=flags.get(schema.DAMAGE),
        group=flags.get(schema.GROUP),
        spray=(request.place, request.targets) if schema.SPRAY in flags else None,
        spread=request.place if schema.SPREAD in flags else None,
        normal=schema.NORMAL in flags,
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
    weapon = weapon.wielded_with(rules.strength(attacker.stats, house))
    if options.spread is not None and key(weapon.type) != "shotgun":
        raise InputError(
            f"Only a shotgun has Spread, and {weapon.name or 'this attack'} is not of that type. "
            "See --weapon."
        )
    name = chosen or key(_trick_at(weapon, options.ranged))
    if options.spray and options.spray[1] > tables.SPRAY.get(name, 0):
        raise _too_many_sprayed(name, options.spray[1])
    rung = options.modifiers.rung or tables.TRICKS[name]
    # One roll is made against its first target, whose conditions are all that count here.
    lead = situation.lead or target
    rolled_against = target._replace(conditions=lead.conditions)
    trick = rules.plan_trick(name, rung, attacker, rolled_against, options.modifiers, house)
    if key(weapon.type) in tables.RECOIL and name not in tables.STRIKES:
        recoil = Term(max(situation.weapons.count(weapon.name) - weapon.vents, 0), "Recoil")
        trick = trick._replace(steps=(*trick.steps, recoil))

    damage, borrowed_from, arrays = options.damage, "", weapon.arrays()
    if damage is None and arrays:
        source = next(each for each in (name, key(weapon.trick), *arrays) if each in arrays)
        damage = damage_array(arrays[source])
        borrowed_from = "" if source == name else source
    armors = rules.armors(target.stats)
    rated = [armor for armor, groups in armors.items() if key(weapon.group) in groups]
    shelter, situation = (*rated[:1], *target.among(["cover"])), situation._replace(lead=None)
    is_own = any(weapon.name == each.name for each in attacker.stats.weapons)
    jammed = weapon.name in attacker.stats.jammed
    return AttackPlan(
        weapon, trick, damage, borrowed_from, armors, shelter, options, situation, jammed, is_own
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
    if plan.takes_other_benefit(result):
        place -= 1
    if plan.options.spread:
        place = max(place - 1, 0)
    if plan.damage is None:
        return place, None, None
    damage, loss = plan.damage[place], plan.damage[max(place - len(plan.shelter), 0)]
    if spray := plan.options.spray:
        return place, rules.share(damage, *spray), rules.share(loss, *spray)
    return place, damage, loss


def _inflicts(plan: AttackPlan, result: Result) -> tuple[Effect, ...]:
    if plan.takes_other_benefit(result) and plan.trick.name in rules.OTHER_BENEFIT:
        return (Inflict(Condition(rules.OTHER_BENEFIT[plan.trick.name])),)
    certain = "suppressed" in rules.brings(plan.trick.name, result)
    return (Inflict(Condition("suppressed")),) if certain and plan.situation.turns_run else ()


def resolve_attack(plan: AttackPlan, dealer: Dealer) -> AttackOutcome:
    roll = _roll(plan.trick, dealer)
    blow, inflicts = _blow(plan, roll.result), _inflicts(plan, roll.result)
    return AttackOutcome(roll, *blow, inflicts, _jams(plan, roll.result))


def _jams(plan: AttackPlan, result: Result) -> tuple[Effect, ...]:
    """Clear the jam that the weapon had, and note any new one."""
    if plan.is_further_target or not plan.remembers_jam:
        return ()
    states = [False] if plan.clears_jam else []
    states += [True] if rules.JAM in rules.brings(plan.trick.name, result) else []
    return tuple(SetItem("jammed", plan.weapon.name, state, Role.ACTOR) for state in states)


def attack_odds(plan: AttackPlan, deck: Deck) -> Odds:
    def case(result: Result) -> Case:
        place, _, loss = _blow(plan, result)
        happens = _happenings(result) if place is None else ("hit", *_happenings(result))
        return Case(happens, loss if plan.damage else None, _inflicts(plan, result))

    return Odds(("hit", *_CHANCES), regroup(plan.trick.weights(), case))


class CheckOptions(NamedTuple):
    trick: str
    """Empty for a plain roll."""
    modifiers: Modifiers
    forced: Forced
    is_voluntary: bool
    """False for a test that is forced, which costs no point and brings only its loss."""
    group: tuple[int, int] | None
    """This target's place, and how many there are, where one roll serves all."""
    rung: str = ""
    """The DL of a plain roll."""


class CheckPlan(NamedTuple):
    """A roll against a DL, which is named outright or by a trick."""

    trick: Trick
    options: CheckOptions
    target: Character
    shakes_off: list[str]
    """The conditions that a success ends."""

    @property
    def table(self) -> dict[Result, Brings] | None:
        return tricks.table_of(self.trick.name) if self.options.is_voluntary else None

    @property
    def is_further_target(self) -> bool:
        return bool(self.options.group and self.options.group[0])

    @property
    def needs(self) -> Needs:
        needs = self.options.forced.needs(0, 0 if self.is_further_target else self.trick.dice)
        return needs._replace(
            shared=("roll",) if self.options.group else needs.shared,
            has_consequences=self.table is not None,
            points=int(bool(self.trick.name) and self.options.is_voluntary),
        )


class CheckOutcome(NamedTuple):
    roll: Roll
    rolled: Rolled | None
    brings: Brings
    effects: list[Effect]

    @property
    def verdict(self) -> Result:
        return self.roll.result


def read_check(request: Request, roller: Character, _: Character) -> tuple[CheckOptions, set[str]]:
    flags, test = request.flags, request.test
    flags.only_one(schema.AS_GROUP, FORCED_DAMAGE)
    rung, trick = flags.get(schema.DL), ""
    if schema.is_dl(test) or (rung and not test):
        try:
            rung = rung or schema.read_dl(test)
        except InputError as error:
            raise InputError(about("A DL", error)) from None
    else:
        trick = key(test)
        _refuse_unknown(trick, roller, has_dl=bool(rung))
    options = CheckOptions(
        trick,
        _read_modifiers(flags, rolls_damage=FORCED_DAMAGE in flags),
        read_forced(flags),
        is_voluntary=FORCED_DAMAGE not in flags and not request.ability,
        group=(request.place, request.targets) if is_group(request) else None,
        rung=rung or "",
    )
    unused = set() if trick else flags.among(AGAINST)
    return options, unused if trick and AGAINST in flags else unused | flags.among(schema.AS_GROUP)


def is_group(request: Request) -> bool:
    return schema.AS_GROUP in request.flags


def _refuse_unknown(trick: str, roller: Character, has_dl: bool) -> None:
    known = [*schema.SCHEMA.tests, *map(key, roller.stats.tricks)]
    # A player's own tricks are on no sheet of gmkit's.
    is_own = roller.is_player and has_dl and not near_miss(trick, known)
    known += tables.SIGNATURES
    if trick not in known and not is_own:
        raise InputError(
            f"{quote(spaced(trick))} is not a DL, a published trick or one of {roller.name}'s."
            + (suggest(dashed(trick), list(map(dashed, known))) or " See 'gmkit rules tricks'.")
        )


def _rung(trick: str, target: Character) -> str:
    against = tables.rolled_against(trick)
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
    lead = cast(Character, situation.lead or against)
    rung = options.rung or _rung(options.trick, lead)
    trick = rules.plan_trick(options.trick, rung, roller, lead, options.modifiers, house)
    if options.group:
        size = Term(options.group[1] // tables.MEMBERS_A_STEP, f"for {options.group[1]} at once")
        trick = trick._replace(steps=(*trick.steps, size))
    shakes_off = []
    if not options.trick and rung == "easy" and options.is_voluntary:
        has_no_bonus = trick.announced is not None or not total(trick.bonus)
        shakes_off += roller.among(["shaken"]) if situation.turns_run else []
        shakes_off += roller.among(["break"]) if has_no_bonus else []
    return CheckPlan(trick, options, against, shakes_off)


def hardness(plan: CheckPlan) -> int:
    """Rank a target by its DL after attitude and conditions, however far off the ladder."""
    trick = plan.trick
    if trick.hopeless:
        return sys.maxsize
    return 2 * (list(tables.LADDER).index(trick.rung) + total(trick.steps)) - trick.one_better


def resolve_check(plan: CheckPlan, dealer: Dealer) -> CheckOutcome:
    rolled = plan.options.forced.roll(dealer)
    roll = _roll(plan.trick, dealer)
    passed, brings = roll.result is not Result.GLITCH, Brings()
    if plan.table and not plan.trick.hopeless:
        brings = tricks.falling_on(plan.target, plan.table[roll.result])
        brings = Brings(brings.target) if plan.is_further_target else brings
    effects = [
        *plan.options.forced.effects(rolled, passed),
        *(Lift(name, Role.ACTOR) for name in plan.shakes_off if passed),
        *tricks.effects_on(plan.target, brings),
    ]
    return CheckOutcome(roll, rolled, brings, effects)


def check_odds(plan: CheckPlan, deck: Deck) -> Odds:
    results = regroup(plan.trick.weights(), _happenings)
    return Odds(_CHANCES, branch(results, plan.options.forced.cases))
