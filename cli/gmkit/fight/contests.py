"""Attacks, Saves and checks. One loop serves their odds, playing them and playing them again."""

from collections.abc import Mapping, Sequence

from gmkit.dice.chance import Dealer
from gmkit.fight import turns
from gmkit.fight.effects import apply, changes
from gmkit.fight.events import NO_ONE, Event, EventKind
from gmkit.fight.health import health, is_out, pass_moment
from gmkit.fight.pairing import Pairing, Planned, Result, Skipped, Stage, plan
from gmkit.fight.scene import Scene, Turns
from gmkit.fight.step import Action, Step
from gmkit.fight.verdicts import kept_result
from gmkit.games.common.block import Block, Moment, Role
from gmkit.games.common.contest import (
    FORCED_DRAW,
    Healing,
    Loss,
    Plan,
    Situation,
    SpendAction,
    Verdict,
)
from gmkit.games.common.fields import HouseRules
from gmkit.record import Record, replace


class Drain(Record):
    """What an ability heals its user, if anyone is hit or fails its test."""

    who: str
    amount: int
    waits_for_apply: bool = False


class Contest(Action):
    """All the pairings of one command. They go in turn, so a blow meets what the last one left."""

    pairings: Sequence[Pairing]
    is_free: bool = False
    """Whether it is made out of turn."""
    spares_the_fallen: bool = False
    drain: Drain | None = None
    is_detached: bool = False
    """Whether only its pairings are known, and not the turn that it was played in."""
    plans: Sequence[Plan] = ()
    """Those that `foresee` made. Each is used again unless an earlier blow changes its pairing."""

    def perform(self, step: Step) -> None:
        _Walk(step, self).play()
        results = [event.result for event in step.events if event.result]
        suffered = [result for result in results if result.is_suffered]
        if self.drain and self.drain.waits_for_apply:
            suffered = [result for result in suffered if result.pairing.applying]
        if self.drain and suffered:
            from gmkit.fight.edits import ChangeHealth

            ChangeHealth(self.drain.who, self.drain.amount).perform(step)

    def as_performed(self, step: Step) -> "Contest":
        pairings = [replace(pairing, stage=Stage.SKIPPED) for pairing in self.pairings]
        for event in step.events:
            if event.result:
                pairings[event.result.place] = event.result.pairing
        return replace(self, pairings=pairings, plans=())

    def skipped(self) -> set[int]:
        return {
            index for index, pairing in enumerate(self.pairings) if pairing.stage is Stage.SKIPPED
        }

    def with_mended(self, mended: Mapping[int, Pairing]) -> "Contest":
        """Put these pairings in their places. Any that were skipped may now be played."""
        pairings = list(self.pairings)
        for place in self.skipped():
            pairings[place] = replace(pairings[place], stage=Stage.OPEN)
        for place, pairing in mended.items():
            pairings[place] = pairing
        return replace(self, pairings=pairings)

    def runs(self) -> list[list[int]]:
        """Return the places of each actor's pairings."""
        runs: list[list[int]] = []
        for place, pairing in enumerate(self.pairings):
            if not runs or pairing.request.place == 0:
                runs.append([])
            runs[-1].append(place)
        return runs


def foresee(scene: Scene, house: HouseRules, contest: Contest) -> list[Planned | Skipped]:
    """Plan each pairing as it would be if its actor went now. Nothing is thrown."""
    return _Walk(Step(scene, house), contest).foresee()


class _Run:
    """One actor's way through its targets."""

    def __init__(self, actor: Block, lead: Block | None) -> None:
        self.actor = actor
        """It matters for one outside the scene, who also spends conditions by attacking."""
        self.lead = lead
        self.first: Planned | None = None


class _Walk:
    def __init__(self, step: Step, contest: Contest) -> None:
        self._step, self._contest = step, contest
        self._shared_dice: dict[str, Sequence[int]] = {}

    def foresee(self) -> list[Planned | Skipped]:
        opening, plans = self._step.scene, list[Planned | Skipped]()
        for places in self._contest.runs():
            turns_now = self._step.scene.turns
            actor_id = self._contest.pairings[places[0]].actor_id
            # A mob shares one turn, which need not be moved anew for each of them.
            if not (turns_now and actor_id in turns_now.now):
                self._step.scene = opening
            run = self._begin(places)
            for place in places:
                planned = self._plan(place, self._situated(place, run))
                plans.append(planned)
                if isinstance(planned, Skipped):
                    break
                self._count(planned, run)
        return plans

    def play(self) -> None:
        for places in self._contest.runs():
            # A forced test's damage is thrown once for everyone, and all else for each actor.
            for name in self._shared_dice.keys() - {FORCED_DRAW}:
                del self._shared_dice[name]
            run = self._begin(places)
            for place in places:
                if not self._play(place, run):
                    break

    def _begin(self, places: Sequence[int]) -> _Run:
        """Move the turn to an attacker, and find whom a roll against a group is made against."""
        step, contest = self._step, self._contest
        first = contest.pairings[places[0]]
        run = _Run(first.actor, lead=None)
        if contest.is_detached:
            return run
        actor = step.scene.characters.get(first.actor_id)
        if actor and first.is_action and not contest.is_free and not is_out(actor, first.house):
            turns.turn_to_attacker(step, actor.id)
        if first.is_group:
            alone = (plan(self._situated(place, run)) for place in places)
            planned = [target for target in alone if isinstance(target, Planned)]
            if planned:
                hardest = max(planned, key=lambda target: first.rules.hardness(target.plan))
                run.lead = hardest.pairing.other
        return run

    def _situated(self, place: int, run: _Run) -> Pairing:
        """Give a pairing its characters and the turn as they now stand."""
        scene, pairing, first = self._step.scene, self._contest.pairings[place], run.first
        if self._contest.is_detached:
            return pairing
        other = scene.characters.get(pairing.other_id, pairing.other)
        shares_roll = first and set(first.plan.summary.shared) - {FORCED_DRAW}
        if first and (run.lead or (shares_roll and pairing.is_attack)):
            # One roll serves all, so it is made as things stood for the first target.
            situation = replace(first.pairing.situation, lead=run.lead or first.pairing.other)
            return replace(pairing, actor=first.pairing.actor, other=other, situation=situation)
        turn, who = scene.turns or Turns(), pairing.actor_id
        situation = Situation(
            turns_run=scene.turns is not None,
            weapons=tuple(weapon for attacker, weapon in turn.attacks if attacker == who),
            lead=run.lead,
            points=turn.points.count(who),
        )
        actor = scene.characters.get(who, run.actor)
        return replace(pairing, actor=actor, other=other, situation=situation)

    def _plan(self, place: int, pairing: Pairing) -> Planned | Skipped:
        contest = self._contest
        if contest.spares_the_fallen and is_out(pairing.other, pairing.house):
            reason = f"{pairing.other.name} is already out, so {pairing.actor.name} has no target."
            return Skipped(pairing, reason)
        if contest.plans and pairing == contest.pairings[place]:
            return Planned(pairing, contest.plans[place])
        return plan(pairing)

    def _count(self, planned: Planned, run: _Run) -> None:
        run.first = run.first or planned
        if not self._contest.is_detached:
            turns.note_contest(self._step, planned, self._contest.is_free)

    def _play(self, place: int, run: _Run) -> bool:
        """Play one pairing, and tell whether its actor goes on to the next."""
        step, given = self._step, self._contest.pairings[place]
        if given.stage is Stage.SKIPPED:
            return False
        planned = self._plan(place, self._situated(place, run))
        if given.stage is Stage.PLAYED:
            result = kept_result(given, planned)
        elif isinstance(planned, Skipped):
            step.events.append(Event(EventKind.SKIPPED, planned.pairing.actor, text=planned.reason))
            step.chance.skip(cards=True, dice=True)
            return False
        else:
            result = self._throw(planned)
        self._count(result.planned, run)
        if given.is_attack and not self._contest.is_detached:
            actor = step.scene.characters.get(given.actor_id, run.actor)
            run.actor, spent = pass_moment(actor, Moment.ATTACKING)
            if spent and given.actor_id:
                step.put([run.actor])
        _settle(step, replace(result, place=place))
        return True

    def _throw(self, planned: Planned) -> Result:
        step, pairing = self._step, planned.pairing
        draws = replace(pairing.draws, dice={**pairing.draws.dice, **self._shared_dice})
        dealer = Dealer(step.chance, step.scene.deck, draws)
        result = planned.resolve(dealer)
        step.scene = replace(step.scene, deck=dealer.deck)
        for name in planned.plan.summary.shared:
            if name in dealer.draws.dice:
                self._shared_dice[name] = dealer.draws.dice[name]
        return result


def _settle(step: Step, result: Result) -> None:
    """Bring the scene into line with a result, and tell of it."""
    target_id, first_event = result.pairing.target_id, len(step.events)
    before = step.scene.characters.get(target_id)
    for role in Role:
        if result.pairing.id_of(role) in step.scene.characters:
            _apply_effects(step, result, role)
    after = step.scene.characters.get(target_id)
    lost = after.wounds - before.wounds if after and before else 0
    event = _event(step.scene, result.with_target(after))
    if result.healing and after and lost:
        told = [event, Event(EventKind.HEALS, after, amount=-lost, verdict=event.verdict)]
    else:
        told = [replace(event, amount=lost)]
    step.events[first_event:first_event] = told


def _apply_effects(step: Step, result: Result, role: Role) -> None:
    who, house = result.pairing.id_of(role), result.pairing.house
    before = after = step.scene.characters[who]
    is_tracked = health(before, house).hp is not None
    for effect in result.effects_due():
        if effect.on is not role:
            continue
        if isinstance(effect, SpendAction):
            turns.spend_action(step, who)
        elif is_tracked or not isinstance(effect, Loss | Healing):
            after = apply(after, effect, house, has_acted=step.scene.has_acted(who))
    if after != before:
        step.put([after])
        if who == result.pairing.target_id:
            # What it lost is told by the pairing's own event.
            before = replace(before, wounds=after.wounds)
        step.events += changes(before, after, house)


def _event(scene: Scene, result: Result) -> Event:
    pairing, verdict = result.pairing, result.outcome.verdict
    actor = scene.characters.get(pairing.actor_id, pairing.actor)
    other = scene.characters.get(pairing.other_id, pairing.other)
    if pairing.is_attack:
        what = EventKind.MISS if verdict is Verdict.MISS else EventKind.HIT
        resisted = pairing.rules.attempt(result.planned.plan) if pairing.rules.attempt else ""
        event = Event(what, other, actor, text=resisted)
    else:
        attempt = pairing.rules.attempt(result.planned.plan) if pairing.rules.attempt else "checks"
        what = EventKind.JOINS_IN if pairing.is_follower else EventKind.CHECK
        event = Event(what, actor, NO_ONE if other.sheetless else other, text=attempt)
    return replace(event, verdict=verdict, trial=pairing.is_trial, result=result)
