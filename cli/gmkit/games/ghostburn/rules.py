"""Ghostburn's arithmetic: health, weapons and armor, and 2d10 against a DL."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from gmkit.dice.chance import D10
from gmkit.dice.weights import regroup
from gmkit.errors import CannotActError
from gmkit.games.common.block import Condition
from gmkit.games.common.contest import Term, Terms, total
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.game import Health, up_or_down
from gmkit.games.ghostburn import schema, tables
from gmkit.games.ghostburn.schema import Character, Stats
from gmkit.games.ghostburn.tables import LADDER
from gmkit.games.ghostburn.weapons import Weapon
from gmkit.words import key, spaced


class Result(StrEnum):
    COOL = auto()
    SUCCESS = auto()
    FADE = auto()
    GLITCH = auto()


MARGIN = 6
HP_PER_THREAT = 5
WOUND_LEVELS = ("healthy", "wounded", "severely wounded", "death's door")
UNARMED = Weapon(trick="unarmed strike", group="blunt force")

OPPORTUNITY, JAM = "Combat Opportunity", "weapon jam"
_BRINGS: dict[str, dict[Result, tuple[str, ...]]] = {
    "single_shot": {Result.COOL: ("or normal damage and a free move",)},
    "melee_strike": {Result.COOL: ("or normal damage and prone",)},
    "unarmed_strike": {Result.COOL: ("or normal damage and off balance",)},
    "burst_fire": {
        Result.COOL: ("suppressed",),
        Result.SUCCESS: ("or no damage and suppressed",),
        Result.FADE: (JAM,),
        Result.GLITCH: (JAM,),
    },
    "full_auto": {
        Result.COOL: ("suppressed",),
        Result.SUCCESS: ("suppressed",),
        Result.FADE: ("suppressed", JAM),
        Result.GLITCH: (JAM,),
    },
}
OTHER_BENEFIT = {"melee_strike": "prone", "unarmed_strike": "off balance"}
"""The condition that a cool attack can give in place of maximum damage."""
_OWN_STEPS = {"shaken": 1, "inspired": -1, "agony": 1, "preoccupied": 1}
_SOCIAL_STEPS = {"confident": 1, "suspicious": 1, "emotional": -1}
_REPLACES = {"servile": "compliant", "break": "compliant", "bewildered": "distracted"}


class HealthArray(NamedTuple):
    maximum: int
    hurt: int
    defeated: int

    def __str__(self) -> str:
        return "/".join(map(str, self))


def hit_points(threat: int, minimum: int) -> int:
    return max(HP_PER_THREAT * threat, minimum)


def health_array(max_hp: int) -> HealthArray:
    """Return the maximum and both thresholds, which round up: 65 gives 65/33/7."""
    return HealthArray(max_hp, hurt=-(-max_hp // 2), defeated=-(-max_hp // 10))


def level(hp: int, array: HealthArray) -> str:
    if hp == array.maximum:
        return "uninjured"
    if hp <= array.defeated:
        return "defeated"
    return "hurt" if hp <= array.hurt else "fine"


def wound_level(hp: int, max_hp: int) -> str:
    """Return a player's. The maximum is halved three times, rounding up, as in 30/15/8/4."""
    if hp == 0:
        return "dying"
    reached, threshold = WOUND_LEVELS[0], max_hp
    for lower in WOUND_LEVELS[1:]:
        threshold = -(-threshold // 2)
        if hp <= threshold and hp < max_hp:
            reached = lower
    return reached


def health(block: Character, house: HouseRules) -> Health:
    max_hp, threat = block.max_hp, block.stats.total_threat
    if threat is None:
        return _player_health(max_hp, block.wounds) if max_hp else Health(None, None, "up", None)
    array = health_array(max_hp or hit_points(threat, house.of(schema.MINIMUM_HP)))
    hp = max(array.maximum - block.wounds, 0)
    now = level(hp, array)
    to_out = 0 if now == "defeated" else max(hp - array.defeated, 1)
    rulings = () if max_hp else (schema.MINIMUM_HP.key,)
    left = Health(hp, array.maximum, now, to_out, str(array), now == "hurt", rulings)
    return left._replace(thresholds=f"hurt at {array.hurt}, out at {array.defeated}")


def _player_health(max_hp: int, wounds: int) -> Health:
    stage = wound_level(max(max_hp - wounds, 0), max_hp)
    reminder = "At death's door a player is prone too: add that condition."
    notes = (reminder,) if stage == "death's door" else ()
    return up_or_down(max_hp, wounds)._replace(
        impaired=stage != "healthy", stage=stage, notes=notes
    )


def afflict(block: Character, condition: Condition) -> Character:
    if condition.name == "compliant" and block.has("servile"):
        return block
    return block.without(_REPLACES.get(condition.name, "")).under(condition)


def reconcile(before: Character, after: Character) -> Character:
    is_won_over = before.stats.attitude != after.stats.attitude == "friendly"
    return after.without("suspicious") if is_won_over else after


def strength(stats: Stats, house: HouseRules) -> int:
    return house.of(schema.STRENGTH) if stats.strength is None else stats.strength


def armors(stats: Stats) -> dict[str, tuple[str, ...]]:
    """Return what it wears or has built in, each with the groups that it is rated against."""
    built_in = (each.name for each in stats.augments if key(each.name) in tables.ARMOR_NAMES)
    worn = {
        name: tables.ARMOR.get(tables.ARMOR_NAMES.get(key(name), key(name)), ())
        for name in (stats.armor, *built_in)
        if name
    }
    if stats.rated_against:
        rated = tuple(group for group in tables.GROUPS if spaced(group) in stats.rated_against)
        worn[stats.armor or "armor"] = rated
    return worn


def choose_weapon(stats: Stats, trick: str | None, ranged: bool | None) -> Weapon:
    """Take the first weapon made for this trick, else the first of its kind."""
    if trick:
        ranged = trick not in tables.STRIKES
    made = [weapon for weapon in stats.weapons if trick in (key(weapon.trick), *weapon.arrays())]
    if made or trick == "unarmed_strike":
        return made[0] if made else UNARMED
    for weapon in stats.weapons:
        if ranged in (None, key(weapon.trick) not in tables.STRIKES):
            return weapon
    if trick and stats.weapons:
        return stats.weapons[0]
    return Weapon() if trick or ranged else UNARMED


def damage_place(result: Result, trick: str) -> int | None:
    """Return where in the damage array an attack lands, or None for a miss."""
    if result is Result.GLITCH:
        return None
    if result is Result.COOL:
        return 2
    return 0 if result is Result.FADE and trick == "burst_fire" else 1


def brings(trick: str, result: Result) -> tuple[str, ...]:
    """Return what else an attack brings. Whatever begins with `or` is the attacker's choice."""
    return _BRINGS[trick].get(result, () if result is Result.SUCCESS else (OPPORTUNITY,))


def share(damage: int, place: int, targets: int) -> int:
    """Divide a Spray evenly, with the remainder to the first target."""
    each, remainder = divmod(damage, targets)
    return each + remainder if place == 0 else each


def shifted(rung: str, steps: int) -> tuple[str, int]:
    """Return the rung reached, and the steps that ran off the ladder's end."""
    rungs = list(LADDER)
    wanted = rungs.index(rung) + steps
    reached = max(0, min(wanted, len(rungs) - 1))
    return rungs[reached], wanted - reached


def result_of(total: int, dl: int, two_tens: bool = False) -> Result:
    if two_tens or total >= dl + MARGIN:
        return Result.COOL
    if total >= dl:
        return Result.SUCCESS
    return Result.FADE if total >= dl - MARGIN else Result.GLITCH


class Modifiers(NamedTuple):
    """What the GM adds to a roll."""

    rung: str | None = None
    shift: int = 0
    mod: int = 0
    bonus: Term | None = None
    """In place of the character's."""
    announced: int | None = None
    outcome: Result | None = None
    """In place of the roll's, as Luck allows."""


class Roll(NamedTuple):
    dice: Sequence[int]
    total: int | None
    """None where there is no roll."""
    result: Result


class Trick(NamedTuple):
    """A roll against a DL, which is what attacks and checks have in common."""

    name: str
    """Empty for a plain roll."""
    rung: str
    steps: Terms
    bonus: Terms
    announced: int | None
    stunned: bool
    one_better: bool = False
    """Against someone who is bewildered."""
    outcome: Result | None = None
    hopeless: bool = False
    """Whether it fails with no roll."""

    @property
    def dl(self) -> int:
        return LADDER[shifted(self.rung, total(self.steps))[0]]

    @property
    def dice(self) -> int:
        return 2 if self.announced is None and not self.hopeless else 0

    def judge(self, dice: Sequence[int]) -> Roll:
        if self.hopeless:
            return Roll(dice, self.announced, Result.GLITCH)
        if self.announced is None:
            roll = _thrown(dice, total(self.bonus), self.dl)
        else:
            roll = Roll(dice, self.announced, result_of(self.announced, self.dl))
        return roll._replace(result=self._final(roll.result))

    def _final(self, rolled: Result) -> Result:
        best_first = list(Result)
        return self.outcome or best_first[max(best_first.index(rolled) - self.one_better, 0)]

    def weights(self) -> Mapping[Result, int]:
        if self.dice:
            return regroup(_thrown_weights(total(self.bonus), self.dl), self._final)
        return {self.judge(()).result: 1}


def _thrown(dice: Sequence[int], bonus: int, dl: int) -> Roll:
    made = sum(dice) + bonus
    return Roll(dice, made, result_of(made, dl, two_tens=list(dice) == [10, 10]))


# A simulation asks for the same few, hundreds of times.
@lru_cache(maxsize=1024)
def _thrown_weights(bonus: int, dl: int) -> Mapping[Result, int]:
    throws = dict.fromkeys(product(D10, repeat=2), 1)
    return regroup(throws, lambda dice: _thrown(dice, bonus, dl).result)


def plan_trick(
    name: str, rung: str, roller: Character, target: Character, given: Modifiers, house: HouseRules
) -> Trick:
    left, stats = health(roller, house), roller.stats
    if left.level == "defeated" or (left.level == "down" and name in tables.ATTACKS):
        raise CannotActError(f"{roller.name} is {left.level} and cannot roll.")
    steps = []
    if left.level == "hurt" or (left.impaired and house.of(schema.PLAYER_WOUNDS)):
        steps.append(Term(1, left.stage or left.level))
    steps += [Term(_OWN_STEPS[held], held) for held in roller.among(_OWN_STEPS)]
    helping = (each for each in stats.augments if name and key(each.trick) == name)
    steps += [Term(augment.shift, augment.name) for augment in helping]
    # A signature trick whose DL the GM names has no rules of its own.
    if name in tables.SOCIAL or (name in tables.SOCIAL_SIGNATURES and not given.rung):
        steps += social_steps(target)
    if name in tables.ATTACKS and roller.has("suppressed"):
        steps.append(Term(1, "suppressed"))
    steps += [*target_steps(name, target), Term(given.shift, "shift")]
    threat = stats.total_threat
    bonus = given.bonus or (Term(threat, "Threat") if threat else Term(stats.bonus, "bonus"))
    terms = bonus, Term(given.mod, "mod")
    trick = Trick(name, rung, tuple(steps), terms, given.announced, roller.has("stunned"))
    hopeless = name == "haggle" and target.stats.attitude == "hostile"
    return trick._replace(
        one_better=target.has("bewildered"), outcome=given.outcome, hopeless=hopeless
    )


def social_steps(target: Character) -> list[Term]:
    attitude = Term(tables.ATTITUDES[target.stats.attitude], target.stats.attitude)
    return [attitude, *(Term(_SOCIAL_STEPS[name], name) for name in target.among(_SOCIAL_STEPS))]


def target_steps(trick: str, target: Character) -> list[Term]:
    easier = target.among(("distracted", "shaken", "bewildered"))
    steps = [Term(-1, f"target {name}") for name in easier]
    if trick in tables.ATTACKS:
        steps += [Term(1, name) for name in target.among(("cover", "concealed"))]
        if target.among(("prone", "unconscious")):
            steps.append(Term(-1 if trick in tables.STRIKES else 1, "target prone"))
        if target.among(("off guard", "unconscious")):
            steps.append(Term(-1, "target off guard"))
    return steps
