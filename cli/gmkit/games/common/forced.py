"""A forced test: damage that is rolled once for everyone who is tested."""

from typing import NamedTuple

from gmkit.dice.chance import Dealer
from gmkit.dice.expression import Expression
from gmkit.dice.notation import parse
from gmkit.dice.rolling import Rolled, roll
from gmkit.dice.weights import regroup
from gmkit.errors import InputError
from gmkit.games.common.contest import Case, Needs, damage_weights
from gmkit.games.common.flags import Flags


class Forced(NamedTuple):
    damage: Expression
    half: bool

    def loss(self, rolled: int, passed: bool) -> int:
        if passed:
            return max(rolled, 0) // 2 if self.half else 0
        return max(rolled, 0)


def forced_of(flags: Flags) -> Forced | None:
    if "damage" in flags:
        return Forced(parse(flags["damage"]), "half" in flags)
    if "half" in flags:
        raise InputError("--half goes with --damage.")
    return None


def with_damage(needs: Needs, forced: Forced | None) -> Needs:
    return needs._replace(damage_known=True, shared=("damage",)) if forced else needs


def roll_damage(forced: Forced | None, dealer: Dealer) -> Rolled | None:
    return roll(forced.damage, dealer.dice("damage")) if forced else None


def cases(forced: Forced | None, happens: tuple[str, ...]) -> dict[Case, int]:
    if forced is None:
        return {Case(happens): 1}
    passed = "success" in happens
    return regroup(
        damage_weights(forced.damage), lambda made: Case(happens, forced.loss(made, passed))
    )
