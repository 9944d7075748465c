"""An attack whose verdict the GM gives, in any game: a hit or a miss with no roll."""

from collections.abc import Sequence
from functools import cache

from gmkit.dice.cards import Deck
from gmkit.dice.chance import Dealer
from gmkit.dice.notation import parse
from gmkit.dice.rolling import Rolled, roll, working
from gmkit.dice.weights import regroup
from gmkit.games.common.block import AnyStats, Block
from gmkit.games.common.contest import (
    AnyRules,
    Case,
    ContestRules,
    Effect,
    Loss,
    Odds,
    PlainHit,
    PlanSummary,
    Situation,
    Verdict,
    damage_weights,
)
from gmkit.games.common.display import attack_title, decided, tone_for
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import (
    DAMAGE,
    DICE,
    HITS,
    MELEE,
    MISSES,
    RANGED,
    TARGET_WITH,
    WEAPON,
    WITH,
    Request,
)
from gmkit.record import Record, replace
from gmkit.report import Part, Report, Row

_OF_THE_WEAPON = (WEAPON.key, MELEE.key, RANGED.key, "trick")


class Options(Record):
    hits: bool
    loss: str | None
    """A number or dice, in place of what the weapon would do."""
    of_the_game: object


class Plan(Record):
    hits: bool
    blow: PlainHit | None
    """None where the loss is not known."""
    summary: PlanSummary
    provoked: Sequence[Effect]


class Outcome(Record):
    verdict: Verdict
    rolled: Rolled | None
    provoked: Sequence[Effect]

    @property
    def loss(self) -> int | None:
        if self.verdict is Verdict.MISS:
            return 0
        return max(self.rolled.total, 0) if self.rolled else None

    @property
    def effects(self) -> Sequence[Effect]:
        return self.provoked if self.loss is None else [Loss(self.loss), *self.provoked]


@cache
def declared(rules: AnyRules) -> ContestRules[AnyStats, Options, Plan, Outcome]:
    """Wrap a game's attack, which still says who may attack, and what a weapon does."""

    def read_options(request: Request, attacker: Block, target: Block) -> tuple[Options, set[str]]:
        flags = request.flags
        flags.only_one(HITS, MISSES)
        damage = str(flags.typed.get(DAMAGE.key, ""))
        passed_on = {*_OF_THE_WEAPON, *([DAMAGE.key] if "/" in damage else [])}
        own = replace(request, flags=flags.without(flags.typed.keys() - passed_on))
        of_the_game, _ = rules.read_options(own, attacker, target)
        used = passed_on | flags.among(HITS, MISSES, DICE, WITH, TARGET_WITH)
        if HITS in flags:
            used.add(DAMAGE.key)
        loss = damage if damage and "/" not in damage else None
        return Options(HITS in flags, loss, of_the_game), flags.typed.keys() - used

    def plan(
        attacker: Block, target: Block, options: Options, house: HouseRules, situation: Situation
    ) -> Plan:
        usual = rules.plan(attacker, target, options.of_the_game, house, situation)
        blow = PlainHit(options.loss, "") if options.loss else rules.plain_hit(usual)
        is_known = blow is not None or not options.hits
        summary = replace(usual.summary, cards=0, dice=0, damage_known=is_known, shared=())
        return Plan(options.hits, blow, summary, rules.provoked(usual))

    return ContestRules(read_options, plan, _resolve, _odds, _preview, _result)


def _resolve(plan: Plan, dealer: Dealer) -> Outcome:
    if not plan.hits:
        return Outcome(Verdict.MISS, None, plan.provoked)
    rolled = roll(parse(plan.blow.loss), dealer.dice("damage")) if plan.blow else None
    return Outcome(Verdict.HIT, rolled, plan.provoked)


def _odds(plan: Plan, deck: Deck) -> Odds:
    if not plan.hits:
        return Odds(("hit",), {Case((), 0): 1})
    if plan.blow is None:
        return Odds(("hit",), {Case(("hit",)): 1})
    losses = damage_weights(parse(plan.blow.loss))
    return Odds(("hit",), regroup(losses, lambda loss: Case(("hit",), max(loss, 0))))


def _preview(attacker: Block, target: Block, plan: Plan, house: HouseRules) -> Report:
    return Report("", attack_title(attacker, target, ""), [Row(attacker.name, "", "no roll")])


def _result(preview: Report, attacker: Block, _: Block, plan: Plan, outcome: Outcome) -> Report:
    rows = list(preview.rows)
    if plan.blow and outcome.rolled and outcome.loss is not None:
        shown: list[Part] = [plan.blow.working]
        if outcome.rolled.dice:
            shown += [f" {plan.blow.loss}: ", *working(outcome.rolled.result)]
        rows.append(Row("Loss", outcome.loss, shown))
    facts = {"hit": plan.hits, "damage": outcome.loss, "loss": outcome.loss}
    report = replace(preview, rows=rows, facts=facts)
    return decided(report, outcome.verdict.upper(), tone=tone_for(plan.hits), totals=None)
