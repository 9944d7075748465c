"""One character against another, with all that it takes to play it again."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import cast

from gmkit.dice.chance import Dealer, Draws
from gmkit.errors import CannotActError, InputError, UntrackedHealthError
from gmkit.fight.health import health, pass_moment, why_out
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.block import Ability, Block, Condition, Moment, Role
from gmkit.games.common.conditions import passing_conditions
from gmkit.games.common.contest import (
    AnyRules,
    Effect,
    Healing,
    Inflict,
    Lift,
    Loss,
    Outcome,
    Plan,
    Situation,
    SpendAction,
    StatChange,
    Verdict,
)
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import HITS, MISSES, TARGET_WITH, WITH, CommandName, Flags, Request
from gmkit.record import Record, replace


def waits_for_apply(effect: Effect) -> bool:
    """Tell whether the GM must ask for it. The rest follow from the throw itself."""
    if isinstance(effect, StatChange):
        return effect.waits_for_apply
    if isinstance(effect, Lift):
        return effect.on is Role.OTHER
    return not isinstance(effect, SpendAction)


class Stage(StrEnum):
    OPEN = auto()
    """It has no verdict yet. One that is being mended keeps its draws."""
    PLAYED = auto()
    SKIPPED = auto()


class Pairing(Record):
    actor: Block
    other: Block
    """Both are as they were before it. The actor attacks, is saved against, or is tested."""
    request: Request
    house: HouseRules
    actor_id: str = ""
    other_id: str = ""
    """Who each of them is in the scene. It is empty for anyone else."""
    options: object = None
    """What the game made of the request. The fight only passes them on."""
    actor_with: tuple[str, ...] = ()
    other_with: tuple[str, ...] = ()
    """Conditions for this pairing alone."""
    situation: Situation = Situation()
    draws: Draws = Draws()
    applying: bool = False
    """Whether the GM has asked for its outcome to be made to happen."""
    stage: Stage = Stage.OPEN

    @property
    def is_attack(self) -> bool:
        return self.request.command is not CommandName.CHECK

    @property
    def is_action(self) -> bool:
        """Whether it takes its actor's turn, as any attack does."""
        return self.is_attack or self.rules.is_action(self.request)

    @property
    def is_declared(self) -> bool:
        """Whether the GM has said how it went, so that nothing is rolled."""
        return self.is_attack and (HITS in self.request.flags or MISSES in self.request.flags)

    @property
    def target(self) -> Block:
        """Whoever stands to lose, by being attacked or by being tested."""
        return self.other if self.is_attack else self.actor

    @property
    def target_id(self) -> str:
        return self.other_id if self.is_attack else self.actor_id

    @property
    def rules(self) -> AnyRules:
        game = game_of(self.actor)
        rules = game.attack() if self.is_attack else game.check()
        if rules is None:
            raise InputError(f"{SCHEMAS[self.actor.system].title} has no checks.")
        if self.is_declared:
            from gmkit.games.common.declared import declared

            return cast(AnyRules, declared(rules))
        return rules

    @property
    def is_group(self) -> bool:
        """Whether it shares one throw and one result with its actor's other pairings."""
        return self.rules.is_group(self.request)

    @property
    def is_follower(self) -> bool:
        """Whether it has no result of its own, being a further member of a group."""
        return self.request.place > 0 and self.is_group

    @property
    def is_trial(self) -> bool:
        """Whether it is only tried out, with someone from outside the scene."""
        if not (self.actor_id or self.other_id):
            return True
        return not (
            (self.actor_id or self.actor.sheetless) and (self.other_id or self.other.sheetless)
        )

    @property
    def ability(self) -> Ability | None:
        """The attacker's ability, or that of whoever forces the test."""
        user = self.actor if self.is_attack else self.other
        return user.ability(self.request.ability)

    def id_of(self, role: Role) -> str:
        return self.actor_id if role is Role.ACTOR else self.other_id

    def with_flags(self, flags: Flags) -> "Pairing":
        return replace(self, request=replace(self.request, flags=flags))

    def with_options(self) -> tuple["Pairing", set[str]]:
        """Have its game read its request. Also return the flags that have no part in it."""
        schema, given = SCHEMAS[self.actor.system], self.request.flags
        declared = schema.flags_of(self.request.command)
        late_results = [flag.after(choice) for flag in declared for choice in flag.result_of]
        own = replace(self.request, flags=given.only([*declared, *late_results]))
        options, unused = self.rules.read_options(own, self.actor, self.other)
        ours, theirs = (passing_conditions(given.get(flag), schema) for flag in (WITH, TARGET_WITH))
        if own.command is CommandName.SAVE:
            # `save` names the player first, so the plain flags are the other side's.
            ours, theirs = theirs, ours
        ready = replace(self, options=options, actor_with=ours, other_with=theirs)
        return ready, unused | (given.typed.keys() - own.flags.typed.keys())


class Planned(Record):
    pairing: Pairing
    plan: Plan

    @property
    def inflicts(self) -> tuple[Condition, ...]:
        """What its weapon or ability gives whoever is hit, or fails."""
        ability = self.pairing.ability
        inflicted = (*self.plan.summary.inflicts, *(ability.inflicts if ability else ()))
        return tuple({condition.name: condition for condition in inflicted}.values())

    def inflicted_by(self, *, is_clean: bool) -> tuple[Condition, ...]:
        """Return what a hit brings. A poor one brings only an ability's conditions."""
        if is_clean:
            return self.inflicts
        return self.pairing.ability.inflicts if self.pairing.ability else ()

    @property
    def has_consequences(self) -> bool:
        """Whether there may be something to apply besides a loss."""
        return self.plan.summary.has_consequences or bool(self.inflicts)

    @property
    def can_apply(self) -> bool:
        """Whether its outcome has someone in the scene to fall on, and health for its loss."""
        pairing, summary = self.pairing, self.plan.summary
        if summary.has_consequences:
            return bool(pairing.actor_id or pairing.other_id)
        if not pairing.target_id:
            return False
        if self.inflicts:
            return True
        return summary.damage_known and health(pairing.target, pairing.house).hp is not None

    def require_applicable(self) -> None:
        """Refuse an --apply that has nothing to do, or no one to do it to."""
        pairing, summary = self.pairing, self.plan.summary
        if summary.has_consequences:
            is_alone = pairing.other.sheetless
            if not (pairing.actor_id if is_alone else pairing.other_id):
                name = pairing.actor.name if is_alone else pairing.other.name
                raise InputError(f"--apply needs {name} in the scene. See 'gmkit scene add'.")
        elif not (pairing.is_attack or summary.damage_known or self.inflicts):
            raise InputError(
                "--apply has no part in a check that deals no damage and brings nothing."
            )
        elif not pairing.target_id:
            raise InputError(
                f"--apply needs the target in the scene, and {pairing.target.name} is not. "
                "See 'gmkit scene add'."
            )
        elif not self.can_apply and health(pairing.target, pairing.house).hp is None:
            raise UntrackedHealthError(pairing.target.name, pairing.target.id)
        elif not self.can_apply:
            raise InputError(
                "--apply needs to know the damage. Add --damage, or a weapon that has it."
            )

    def resolve(self, dealer: Dealer) -> "Result":
        outcome: Outcome = self.pairing.rules.resolve(self.plan, dealer)
        played = replace(self.pairing, draws=dealer.draws, stage=Stage.PLAYED)
        return Result(Planned(played, self.plan), outcome, reshuffled=dealer.reshuffled)


class Skipped(Record):
    """A pairing whose actor cannot act, or has no target left."""

    pairing: Pairing
    reason: str


class Result(Record):
    """A pairing that was played."""

    planned: Planned
    outcome: Outcome
    reshuffled: bool = False
    place: int = 0
    """Among the pairings of its contest."""
    target: Block | None = None
    """As it now stands, if it is in the scene and had something to lose."""
    is_overtaken: bool = False
    """Whether a mend of an earlier contest would have had it go another way."""
    earlier_loss: int = 0
    """What was applied before it was mended."""

    @property
    def pairing(self) -> Pairing:
        return self.planned.pairing

    @property
    def is_applied(self) -> bool:
        return self.pairing.applying and self.planned.can_apply

    @property
    def loss(self) -> int:
        return sum(effect.amount for effect in self.outcome.effects if isinstance(effect, Loss))

    @property
    def healing(self) -> int:
        return sum(effect.amount for effect in self.outcome.effects if isinstance(effect, Healing))

    @property
    def is_suffered(self) -> bool:
        """Whether an attack's target was hit, or whoever was tested failed."""
        if self.pairing.is_attack:
            return self.outcome.verdict != Verdict.MISS
        return self.pairing.rules.failed(self.outcome)

    @property
    def inflicted(self) -> tuple[Condition, ...]:
        """What its weapon or ability has inflicted."""
        is_clean = self.pairing.rules.is_clean_hit(self.outcome)
        return self.planned.inflicted_by(is_clean=is_clean) if self.is_suffered else ()

    @property
    def spent(self) -> list[str]:
        """The actor's conditions that ended with it."""
        actor = self.pairing.actor
        lifts = (effect for effect in self.outcome.effects if isinstance(effect, Lift))
        lifted = [lift.name for lift in lifts if lift.on is Role.ACTOR]
        if self.pairing.is_attack and self.pairing.situation.lead is None:
            lifted += [held.name for held in pass_moment(actor, Moment.ATTACKING)[1]]
        return actor.among(lifted)

    def effects_due(self) -> list[Effect]:
        """Return the effects that happen: all of them, or only those that need no --apply."""
        if not self.is_applied:
            return [effect for effect in self.outcome.effects if not waits_for_apply(effect)]
        on = Role.OTHER if self.pairing.is_attack else Role.ACTOR
        return [*self.outcome.effects, *(Inflict(condition, on) for condition in self.inflicted)]

    def with_target(self, target: Block | None) -> "Result":
        has_stake = self.pairing.is_attack or self.planned.plan.summary.damage_known
        return replace(self, target=target if has_stake else None)


def plan(pairing: Pairing) -> Planned | Skipped:
    try:
        return Planned(pairing, _plan(pairing))
    except CannotActError as error:
        return Skipped(pairing, str(error))


def _plan(pairing: Pairing) -> Plan:
    actor = pairing.actor.briefly_under(pairing.actor_with)
    other = pairing.other.briefly_under(pairing.other_with)
    situation, schema, ability = pairing.situation, SCHEMAS[actor.system], pairing.ability
    if pairing.is_attack:
        if states := schema.putting_out(actor):
            raise CannotActError(
                f"{actor.name} {why_out(replace(actor, wounds=0), pairing.house)}, and cannot "
                f"attack. To bring them back: gmkit condition remove {actor.id} {states[0]}"
            )
        if ability and ability.damage is not None:
            actor = schema.with_keys(actor, actor.written() | {"weapons": []})
    elif ability:
        # The test is of whoever meets the ability, and owes nothing to its user's state.
        other = replace(other, conditions=())
    if situation.lead:
        situation = replace(situation, lead=situation.lead.briefly_under(pairing.other_with))
    settled: Plan = pairing.rules.plan(actor, other, pairing.options, pairing.house, situation)
    return settled


def idle_conditions(planned: Planned) -> Iterator[tuple[str, Block]]:
    """Yield each condition that was given for this pairing and changes nothing, with its bearer."""
    pairing = planned.pairing

    def changes_nothing(without: Pairing) -> bool:
        other = plan(without)
        return isinstance(other, Planned) and other.plan == planned.plan

    for name in pairing.actor_with:
        rest = tuple(other for other in pairing.actor_with if other != name)
        if changes_nothing(replace(pairing, actor=pairing.actor.without(name), actor_with=rest)):
            yield name, pairing.actor
    for name in pairing.other_with:
        rest = tuple(other for other in pairing.other_with if other != name)
        if changes_nothing(replace(pairing, other=pairing.other.without(name), other_with=rest)):
            yield name, pairing.other
