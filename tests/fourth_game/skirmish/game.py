from typing import NamedTuple

from gmkit.dice.weights import regroup
from gmkit.games.common.contest import Case, ContestRules, Loss, Odds, PlanSummary, Verdict
from gmkit.games.common.display import Sheet, attack_title, decided, tone_for
from gmkit.games.common.game import Game, up_or_down
from gmkit.games.common.reference import Entry, Topic
from gmkit.record import replace
from gmkit.report import Report, Row
from skirmish.schema import AC, EDGE, LUCK, Stats

D20 = range(1, 21)


class Options(NamedTuple):
    ac: int | None
    bonus: int
    damage: int


class Plan(NamedTuple):
    ac: int
    bonus: int
    damage: int
    summary: PlanSummary = PlanSummary(dice=1, damage_known=True)

    def loss(self, face):
        return self.damage if face + self.bonus >= self.ac else 0


class Outcome(NamedTuple):
    face: int
    verdict: Verdict
    effects: list[Loss]


def read_options(request, attacker, target):
    flags = request.flags
    damage = 3 if flags.get(EDGE) == "sharp" else 2
    return Options(flags.get(AC), 5 if LUCK in flags else 0, damage), set()


def plan(attacker, target, options, house, situation):
    return Plan(options.ac or target.stats.ac, options.bonus, options.damage)


def resolve(plan, dealer):
    (face,) = dealer.dice("roll").throw(1, D20)
    return Outcome(face, Verdict.HIT if plan.loss(face) else Verdict.MISS, [Loss(plan.loss(face))])


def odds(plan, deck):
    losses = regroup(dict.fromkeys(D20, 1), plan.loss)
    return Odds(("hit",), regroup(losses, lambda loss: Case(("hit",) if loss else (), loss)))


def preview(attacker, target, plan, house):
    return Report("", attack_title(attacker, target, ""), [Row("AC", plan.ac)])


def result(preview, attacker, target, plan, outcome):
    hit = outcome.verdict is Verdict.HIT
    report = replace(preview, facts={"hit": hit, "loss": plan.loss(outcome.face)})
    return decided(
        report,
        outcome.verdict.upper(),
        tone=tone_for(hit),
        totals=(outcome.face + plan.bonus, plan.ac),
    )


class Skirmish(Game[Stats, Options, None]):
    def attack(self):
        return ContestRules(read_options, plan, resolve, odds, preview, result)

    def health(self, block, house):
        return up_or_down(block.stats.grit, block.wounds)

    def sheet(self, block, target, flags, house):
        ac = f"AC {block.stats.ac}"
        return Sheet(role="fighter", headline=ac, summary=ac, numbers=[], details=[], facts={})

    def topics(self, house):
        return [Topic("attacks", [Entry("attack", "A d20 that meets the armour class hits.")])]
