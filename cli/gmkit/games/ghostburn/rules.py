"""Ghostburn's arithmetic: health, weapons and armor, and 2d10 against a DL."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from gmkit.dice.chance import D10
from gmkit.dice.weights import regroup
from gmkit.errors import CannotActError
from gmkit.games.common.block import Condition
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.game import Health
from gmkit.games.common.terms import Term, Terms, nonzero, total
from gmkit.games.ghostburn import conditions, schema, tables, tricks
from gmkit.games.ghostburn.conditions import CONDITIONS, Rule
from gmkit.games.ghostburn.keywords import Keyword
from gmkit.games.ghostburn.outcomes import Result, Trick
from gmkit.games.ghostburn.schema import Character, Stats
from gmkit.games.ghostburn.tables import LADDER
from gmkit.games.ghostburn.weapons import Weapon, as_used
from gmkit.record import Record, replace
from gmkit.words import key, spaced

MARGIN = 6
HP_PER_THREAT = 5
WOUND_LEVELS = ("healthy", "wounded", "severely wounded", "death's door")
UNARMED = Weapon(trick=tricks.UNARMED_STRIKE.name, group="blunt force")
_OF_WOUNDS = {"death's door": [conditions.PRONE], "dying": [conditions.PRONE, conditions.OFF_GUARD]}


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
    threat = block.stats.total_threat
    if threat is None:
        return _player_health(block)
    array = health_array(block.max_hp or hit_points(threat, house.of(schema.MINIMUM_HP)))
    hp = max(array.maximum - block.wounds, 0)
    now = level(hp, array)
    return Health(
        hp=hp,
        max_hp=array.maximum,
        level=now,
        to_out=0 if now == "defeated" else max(hp - array.defeated, 1),
        marks=str(array),
        thresholds=f"hurt at {array.hurt}, out at {array.defeated}",
        impaired=now == "hurt",
        rulings=() if block.max_hp else (schema.MINIMUM_HP.key,),
    )


def _player_health(player: Character) -> Health:
    if not player.max_hp:
        return Health(hp=None, max_hp=None, level="up", to_out=None)
    hp = max(player.max_hp - player.wounds, 0)
    stage = wound_level(hp, player.max_hp)
    return Health(
        hp=hp,
        max_hp=player.max_hp,
        level="up" if hp else "down",
        to_out=hp,
        impaired=stage != "healthy",
        stage=stage,
    )


def is_dying(block: Character) -> bool:
    return block.is_player and _player_health(block).stage == schema.DYING


def afflict(block: Character, condition: Condition) -> Character:
    """Give a character a condition, in place of any that it replaces."""
    if condition.name == conditions.COMPLIANT.name and conditions.SERVILE.is_on(block):
        return block
    block = block.under(condition)
    for rule in CONDITIONS.on(block):
        if rule.name == condition.name:
            block = block.without(*(replaced.name for replaced in rule.replaces))
    return block


def reconcile(before: Character, after: Character) -> Character:
    if after.stats.attitude == "friendly" and before.stats.attitude != "friendly":
        return after.without(conditions.SUSPICIOUS.name)
    return after


def in_force(block: Character) -> list[Rule]:
    """Return a character's conditions, with those that they and its wounds count as."""
    held = CONDITIONS.on(block)
    implied = [other for rule in held for other in rule.counts_as]
    if block.is_player and block.wounds:
        implied += _OF_WOUNDS.get(_player_health(block).stage, [])
    return list(dict.fromkeys([*held, *implied]))


def strength(stats: Stats, house: HouseRules) -> int:
    return house.of(schema.STRENGTH) if stats.strength is None else stats.strength


def armors(stats: Stats) -> dict[str, tuple[str, ...]]:
    """Return what it wears or has built in, each with the groups that it is rated against."""
    names = [stats.armor] if stats.armor else []
    names += [augment.name for augment in stats.augments if key(augment.name) in tables.ARMOR_NAMES]
    worn = {}
    for name in names:
        published = tables.ARMOR_NAMES.get(key(name), key(name))
        worn[name] = tables.ARMOR.get(published, ())
    if stats.rated_against:
        rated = tuple(group for group in tables.GROUPS if spaced(group) in stats.rated_against)
        worn[stats.armor or "armor"] = rated
    return worn


def choose_weapon(stats: Stats, trick: Trick | None = None, ranged: bool | None = None) -> Weapon:
    """Take the first weapon made for this trick, else the first of its kind."""
    weapons = [as_used(weapon) for weapon in stats.weapons]
    if trick:
        for weapon in weapons:
            if trick is weapon.usual_trick or (trick.array or trick.name) in weapon.arrays():
                return weapon
        if trick is tricks.UNARMED_STRIKE:
            return UNARMED
        ranged = not trick.is_strike
    for weapon in weapons:
        if ranged in (None, weapon.is_ranged):
            return weapon
    if trick and weapons:
        return weapons[0]
    return Weapon() if trick or ranged else UNARMED


def share(damage: int, place: int, targets: int) -> int:
    """Divide a Spray evenly, with the remainder to the first target."""
    even_share, remainder = divmod(damage, targets)
    return even_share + remainder if place == 0 else even_share


def shifted(rung: str, steps: int) -> tuple[str, int]:
    """Return the rung reached, and the steps that ran off the ladder's end."""
    rungs = list(LADDER)
    wanted = rungs.index(rung) + steps
    reached = max(0, min(wanted, len(rungs) - 1))
    return rungs[reached], wanted - reached


def result_of(total: int, dl: int, *, two_tens: bool = False, is_basic: bool = False) -> Result:
    if is_basic:
        return Result.SUCCESS if total >= dl else Result.GLITCH
    if two_tens or total >= dl + MARGIN:
        return Result.COOL
    if total >= dl:
        return Result.SUCCESS
    return Result.FADE if total >= dl - MARGIN else Result.GLITCH


class Modifiers(Record, kw_only=True):
    """What the GM adds to a roll."""

    rung: str | None = None
    shift: int = 0
    mod: int = 0
    bonus: Term | None = None
    """In place of the character's."""
    announced: int | None = None
    outcome: Result | None = None
    """In place of the roll's, as Luck allows."""
    is_basic: bool = False
    is_close: bool = False


class Roll(Record):
    dice: Sequence[int]
    total: int | None
    """None where there is no roll."""
    result: Result


class Attempt(Record, kw_only=True):
    """A roll against a DL, which is what attacks and checks have in common."""

    trick: Trick
    rung: str
    steps: Terms
    bonus: Terms
    announced: int | None
    in_spite_of: str
    """A condition that should keep the roller from acting, such as stunned."""
    bettered_by: str
    """A condition of the target's that makes the outcome one better, such as bewildered."""
    worsened_by: str
    """One of the roller's that makes it one worse."""
    outcome: Result | None
    is_basic: bool
    """Whether it only succeeds or fails. A failure is kept as a glitch."""
    hopeless: str
    """Why it fails with no roll, if it does."""

    @property
    def dl(self) -> int:
        return LADDER[shifted(self.rung, total(self.steps))[0]]

    @property
    def dice(self) -> int:
        return 2 if self.announced is None and not self.hopeless else 0

    def named(self, result: Result) -> str:
        return "failure" if self.is_basic and result is Result.GLITCH else result.value

    def judge(self, dice: Sequence[int]) -> Roll:
        if self.hopeless:
            return Roll(dice, self.announced, Result.GLITCH)
        if self.announced is None:
            roll = _thrown(dice, total(self.bonus), self.dl, self.is_basic)
        else:
            roll = Roll(
                dice, self.announced, result_of(self.announced, self.dl, is_basic=self.is_basic)
            )
        return replace(roll, result=self._final(roll.result))

    def _final(self, rolled: Result) -> Result:
        best_first = list(Result)
        place = best_first.index(rolled) - bool(self.bettered_by) + bool(self.worsened_by)
        final = self.outcome or best_first[max(0, min(place, len(best_first) - 1))]
        return Result.SUCCESS if self.is_basic and final is not Result.GLITCH else final

    def weights(self) -> Mapping[Result, int]:
        if self.dice:
            return regroup(_thrown_weights(total(self.bonus), self.dl, self.is_basic), self._final)
        return {self.judge(()).result: 1}


def _thrown(dice: Sequence[int], bonus: int, dl: int, is_basic: bool) -> Roll:
    made = sum(dice) + bonus
    return Roll(dice, made, result_of(made, dl, two_tens=list(dice) == [10, 10], is_basic=is_basic))


# A simulation asks for the same few, hundreds of times.
@lru_cache(maxsize=1024)
def _thrown_weights(bonus: int, dl: int, is_basic: bool) -> Mapping[Result, int]:
    throws = dict.fromkeys(product(D10, repeat=2), 1)
    return regroup(throws, lambda dice: _thrown(dice, bonus, dl, is_basic).result)


def plan_attempt(
    trick: Trick,
    rung: str,
    *,
    roller: Character,
    target: Character,
    given: Modifiers,
    house: HouseRules,
    further_steps: Terms = (),
) -> Attempt:
    state = health(roller, house).level
    if state == "defeated" or (state == "down" and trick.has(Keyword.ATTACK)):
        raise CannotActError(f"{roller.name} is {state} and cannot roll.")
    keywords = keywords_of(trick, given)
    steps = [Term(given.shift, "shift")]
    if keywords:
        own = _own_steps(trick, keywords, roller, house)
        steps = [*own, *target_steps(keywords, target), *steps, *further_steps]
    ours, theirs = in_force(roller), in_force(target) if keywords else []
    return Attempt(
        trick=trick,
        rung=rung,
        steps=nonzero(steps),
        bonus=(given.bonus or own_bonus(roller.stats), Term(given.mod, "mod")),
        announced=given.announced,
        in_spite_of=next((rule.name for rule in ours if rule.cannot_act and keywords), ""),
        bettered_by=next((rule.name for rule in theirs if rule.betters_outcome), ""),
        worsened_by=next((rule.name for rule in ours if rule.worsens_outcome_of in keywords), ""),
        outcome=given.outcome,
        is_basic=given.is_basic,
        hopeless=_why_hopeless(trick, target) if keywords else "",
    )


def keywords_of(trick: Trick, given: Modifiers) -> set[Keyword]:
    """Return a roll's keywords. A Basic one has none, so no condition counts."""
    if given.is_basic:
        return set()
    is_from_afar = trick.deals_damage and not trick.is_strike
    reach = [Keyword.FROM_AFAR] if is_from_afar and not given.is_close else []
    return {Keyword.ANY, *trick.keywords, *reach}


def _why_hopeless(trick: Trick, target: Character) -> str:
    for rule in in_force(target):
        if rule.stops_attacks and trick.has(Keyword.ATTACK):
            return f"the target is in {rule.name}"
    return trick.refusal if target.stats.attitude == "hostile" else ""


def own_bonus(stats: Stats) -> Term:
    if stats.total_threat:
        return Term(stats.total_threat, "Threat")
    return Term(stats.bonus, "bonus")


def _own_steps(
    trick: Trick, keywords: set[Keyword], roller: Character, house: HouseRules
) -> list[Term]:
    """Return the steps that come of the roller's wounds, conditions and augments."""
    steps, left = [], health(roller, house)
    if left.level == "hurt" or (left.impaired and house.of(schema.PLAYER_WOUNDS)):
        steps.append(Term(1, left.stage or left.level))
    for rule in in_force(roller):
        steps.append(Term(_net(keywords, rule.harder, rule.easier), rule.name))
    for augment in roller.stats.augments:
        if trick.name and key(augment.trick) == trick.name:
            steps.append(Term(augment.shift, augment.name))
    return steps


def target_steps(keywords: set[Keyword], target: Character) -> list[Term]:
    """Return the steps that come of the target's attitude and conditions."""
    attitude = target.stats.attitude
    steps = [Term(tables.ATTITUDES[attitude], attitude)] if Keyword.SOCIAL in keywords else []
    for rule in in_force(target):
        # What only protects, as cover does, is plainly the target's.
        source = f"target {rule.name}" if rule.easier_on_it else rule.name
        steps.append(Term(_net(keywords, rule.harder_on_it, rule.easier_on_it), source))
    return steps


def _net(keywords: set[Keyword], harder: Sequence[Keyword], easier: Sequence[Keyword]) -> int:
    return sum(one in keywords for one in harder) - sum(one in keywords for one in easier)
