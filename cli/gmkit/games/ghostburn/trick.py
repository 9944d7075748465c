"""2d10 against a DL: what attacks and checks have in common."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from gmkit.dice.chance import D10, Dealer
from gmkit.dice.weights import regroup
from gmkit.errors import CannotActError
from gmkit.games.common.block import Block
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.terms import Term, Terms, total
from gmkit.games.ghostburn import character, rules, schema, tables
from gmkit.words import key

CHANCES = ("success", *(f"outcomes.{name}" for name in rules.OUTCOMES))
_OWN_STEPS = {"shaken": 1, "inspired": -1}


class Modifiers(NamedTuple):
    """What the GM adds to a roll."""

    rung: str | None = None
    shift: int = 0
    mod: int = 0
    bonus: Term | None = None
    """In place of the character's."""
    announced: int | None = None


class Trick(NamedTuple):
    name: str
    """Empty for a plain roll."""
    rung: str
    steps: Terms
    bonus: Terms
    announced: int | None
    stunned: bool = False

    @property
    def dl(self) -> int:
        return tables.LADDER[rules.shifted(self.rung, total(self.steps))[0]]

    @property
    def dice(self) -> int:
        return 2 if self.announced is None else 0


class Roll(NamedTuple):
    dice: Sequence[int]
    total: int
    outcome: str


def plan_trick(
    name: str, rung: str, roller: Block, target: Block, given: Modifiers, house: HouseRules
) -> Trick:
    health, who = character.health(roller, house), character.read(roller)
    if health.level == "defeated" or (health.level == "down" and name in tables.ATTACKS):
        raise CannotActError(health.level)
    steps = own_steps(roller, house)
    steps += [
        Term(each.shift, each.name) for each in who.augments if name and key(each.trick) == name
    ]
    if name in tables.SOCIAL_ON_WITS + tables.SOCIAL_ON_FORT:
        attitude = character.read(target).attitude
        steps.append(Term(tables.ATTITUDES[attitude], attitude))
    if name in tables.ATTACKS:
        steps += [Term(1, held) for held in roller.among(["suppressed"])]
    steps += target_steps(name, target)
    steps.append(Term(given.shift, "shift"))
    bonus = given.bonus or Term(who.bonus, "bonus" if who.threat is None else "Threat")
    return Trick(
        name,
        rung,
        tuple(steps),
        (bonus, Term(given.mod, "mod")),
        given.announced,
        roller.has("stunned"),
    )


def own_steps(roller: Block, house: HouseRules) -> list[Term]:
    """Those on every roll that it makes."""
    health, steps = character.health(roller, house), []
    if health.level == "hurt":
        steps.append(Term(1, "hurt"))
    elif health.impaired and house.of(schema.PLAYER_WOUNDS):
        steps.append(Term(1, health.stage))
    return steps + [Term(step, name) for name, step in _OWN_STEPS.items() if roller.has(name)]


def target_steps(trick: str, target: Block) -> list[Term]:
    steps = [Term(-1, f"target {name}") for name in target.among(("distracted", "shaken"))]
    if trick in tables.ATTACKS:
        steps += [Term(1, name) for name in target.among(("cover", "concealed"))]
        if target.has("prone"):
            steps.append(Term(-1 if trick in tables.STRIKES else 1, "target prone"))
        if target.has("off guard"):
            steps.append(Term(-1, "target off guard"))
    return steps


def judge(trick: Trick, dice: Sequence[int]) -> Roll:
    if trick.announced is None:
        return _thrown(dice, total(trick.bonus), trick.dl)
    return Roll(dice, trick.announced, rules.outcome(trick.announced, trick.dl, two_tens=False))


def _thrown(dice: Sequence[int], bonus: int, dl: int) -> Roll:
    made = sum(dice) + bonus
    return Roll(dice, made, rules.outcome(made, dl, two_tens=list(dice) == [10, 10]))


def roll_trick(trick: Trick, dealer: Dealer) -> Roll:
    return judge(trick, dealer.dice("roll").throw(trick.dice, D10))


def outcome_weights(trick: Trick) -> Mapping[str, int]:
    if trick.announced is None:
        return _thrown_weights(total(trick.bonus), trick.dl)
    return {judge(trick, ()).outcome: 1}


@lru_cache(maxsize=1024)
def _thrown_weights(bonus: int, dl: int) -> Mapping[str, int]:
    """A simulation asks for the same few, hundreds of times."""
    throws = dict.fromkeys(product(D10, repeat=2), 1)
    return regroup(throws, lambda dice: _thrown(dice, bonus, dl).outcome)


def happenings(outcome: str) -> tuple[str, ...]:
    return (f"outcomes.{outcome}",) if outcome == "glitch" else ("success", f"outcomes.{outcome}")
