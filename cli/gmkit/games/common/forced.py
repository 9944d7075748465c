"""A forced test: damage that is rolled once for everyone who is tested."""

from gmkit.dice.chance import Dealer
from gmkit.dice.expression import Expression
from gmkit.dice.notation import parse
from gmkit.dice.rolling import Rolled, roll, working
from gmkit.dice.weights import regroup
from gmkit.errors import InputError
from gmkit.games.common.block import Role
from gmkit.games.common.contest import FORCED_DRAW, Case, Effect, Loss, PlanSummary, damage_weights
from gmkit.games.common.flags import FORCED_DAMAGE, HALF, Flags
from gmkit.record import Record, replace
from gmkit.report import Part, Report, Row


class Forced(Record):
    """With no damage it is an ordinary check, and adds nothing."""

    damage: Expression | None = None
    half: bool = False

    @property
    def shared_draws(self) -> tuple[str, ...]:
        return (FORCED_DRAW,) if self.damage else ()

    def summary(self, *, cards: int = 0, dice: int = 0) -> PlanSummary:
        return PlanSummary(
            cards=cards, dice=dice, damage_known=self.damage is not None, shared=self.shared_draws
        )

    def roll(self, dealer: Dealer) -> Rolled | None:
        return roll(self.damage, dealer.dice(FORCED_DRAW)) if self.damage else None

    def loss(self, rolled: int, passed: bool) -> int:
        if passed:
            return max(rolled, 0) // 2 if self.half else 0
        return max(rolled, 0)

    def effects(self, rolled: Rolled | None, passed: bool) -> list[Effect]:
        return [Loss(self.loss(rolled.total, passed), Role.ACTOR)] if rolled else []

    def cases(self, happens: tuple[str, ...]) -> dict[Case, int]:
        if self.damage is None:
            return {Case(happens): 1}
        passed = "success" in happens
        return regroup(
            damage_weights(self.damage), lambda made: Case(happens, self.loss(made, passed))
        )

    def add_to(self, report: Report, rolled: Rolled | None, passed: bool) -> Report:
        if self.damage is None or rolled is None:
            return report
        loss = self.loss(rolled.total, passed)
        shown: list[Part] = []
        if rolled.dice:
            shown = [f"{self.damage.text}: ", *working(rolled.result)]
        if passed:
            share = f"{'half' if self.half else 'none'} of {rolled.total}"
            shown = [f"{share}; ", *shown] if shown else [share]
        return replace(
            report,
            rows=[*report.rows, Row("Loss", loss, shown)],
            facts={**report.facts, "damage": max(rolled.total, 0), "loss": loss},
        )


def read_forced(flags: Flags) -> Forced:
    if damage := flags.get(FORCED_DAMAGE):
        return Forced(parse(damage), HALF in flags)
    if HALF in flags:
        raise InputError("--half goes with --damage.")
    return Forced()
