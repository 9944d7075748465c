"""One character against another, with all that it takes to play it again."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gmkit.dice.chance import Draws
from gmkit.errors import InputError
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.abilities import Ability
from gmkit.games.common.block import Block, Condition
from gmkit.games.common.conditions import passing_conditions, read_conditions
from gmkit.games.common.contest import (
    AnyRules,
    Effect,
    Lift,
    Loss,
    Plan,
    Role,
    SetItem,
    Situation,
    SpendAction,
)
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import TARGET_WITH, WITH, CommandName, Request


def waits_for_apply(effect: Effect) -> bool:
    """Tell whether the GM must ask for it. The rest follow from the throw itself."""
    if isinstance(effect, SetItem):
        return effect.present
    return not isinstance(effect, Lift | SpendAction)


class Applied(NamedTuple):
    """What an effect really did, which is what it takes to undo it."""

    effect: Effect
    wounds: int = 0
    """The wounds that it gave and that are still there; below 0, those that it healed."""
    healed: int = 0
    """How many of its wounds have been healed since."""
    gained: tuple[str, ...] = ()
    ended: tuple[Condition, ...] = ()
    replaced: str = ""
    """The value that a key had before."""


class Pairing(NamedTuple):
    actor: Block
    other: Block
    """Both are as they were before it. The actor attacks, is saved against, or is tested."""
    request: Request
    house: HouseRules
    actor_id: str = ""
    other_id: str = ""
    """Who each of them now is in the scene. It is empty for anyone else."""
    options: object = None
    """What the game made of the request. The fight only passes them on."""
    actor_with: tuple[str, ...] = ()
    other_with: tuple[str, ...] = ()
    """Conditions for this pairing alone."""
    situation: Situation = Situation()
    draws: Draws = Draws()
    applied: tuple[Applied, ...] = ()
    played_at: tuple[int, int] | None = None
    """The step that first played it, and its place there."""
    is_applied: bool = False
    """Whether its outcome has been made to happen, and so must be again if it is mended."""

    @property
    def is_attack(self) -> bool:
        return self.request.command is not CommandName.CHECK

    @property
    def target_id(self) -> str:
        """Whoever in the scene stands to lose, by being attacked or by being tested."""
        return self.other_id if self.is_attack else self.actor_id

    @property
    def rules(self) -> AnyRules:
        game = game_of(self.actor)
        rules = game.attack() if self.is_attack else game.check()
        if rules is None:
            raise InputError(f"{SCHEMAS[self.actor.system].title} has no checks.")
        return rules

    @property
    def is_group(self) -> bool:
        """Whether it shares one throw and one result with its actor's other pairings."""
        return self.rules.is_group(self.request)

    @property
    def ability(self) -> Ability | None:
        """The attacker's ability, or that of whoever forces the test."""
        user = self.actor if self.is_attack else self.other
        entries = (each for each in user.abilities if each["name"] == self.request.ability)
        return next((Ability(**entry) for entry in entries), None)

    @property
    def applied_loss(self) -> int:
        return sum(each.effect.amount for each in self.applied if isinstance(each.effect, Loss))

    def id_of(self, role: Role) -> str:
        return self.actor_id if role is Role.ACTOR else self.other_id

    def following(self, ids: Mapping[str, str]) -> "Pairing":
        """Change these ids. One that becomes empty has left the scene."""
        actor_id, other_id = (ids.get(who, who) for who in (self.actor_id, self.other_id))
        return self._replace(actor_id=actor_id, other_id=other_id)

    def with_options(self) -> tuple["Pairing", set[str]]:
        """Have its game read its request. Also return the flags that have no part in it."""
        schema, given = SCHEMAS[self.actor.system], self.request.flags
        declared = schema.flags_of(self.request.command)
        late_results = [flag.after(choice) for flag in declared for choice in flag.result_of]
        own = self.request._replace(flags=given.only([*declared, *late_results]))
        options, unused = self.rules.read_options(own, self.actor, self.other)
        ours, theirs = (passing_conditions(given.get(flag), schema) for flag in (WITH, TARGET_WITH))
        if own.command is CommandName.SAVE:
            # `save` names the player first, so the plain flags are the other side's.
            ours, theirs = theirs, ours
        ready = self._replace(options=options, actor_with=ours, other_with=theirs)
        return ready, unused | (given.typed.keys() - own.flags.typed.keys())


def after_healing(pairings: Sequence[Pairing], wounds: Mapping[str, int]) -> list[Pairing]:
    """Note what is no longer there of each blow, so that no correction gives it back."""
    unclaimed = dict(wounds)

    def claim(who: str, applied: Applied) -> Applied:
        if who not in unclaimed or not isinstance(applied.effect, Loss):
            return applied
        gone = max(applied.wounds - unclaimed[who], 0)
        unclaimed[who] -= applied.wounds - gone
        return applied._replace(wounds=applied.wounds - gone, healed=applied.healed + gone)

    # The wounds that are left belong to the latest blows.
    return [
        each._replace(applied=tuple(claim(each.id_of(a.effect.on), a) for a in each.applied))
        for each in reversed(pairings)
    ][::-1]


class Planned(NamedTuple):
    pairing: Pairing
    plan: Plan

    @property
    def inflicts(self) -> tuple[Condition, ...]:
        """What its weapon or ability gives whoever is hit, or fails."""
        ability = self.pairing.ability
        entries = [*self.plan.needs.inflicts, *(ability.inflicts if ability else ())]
        return read_conditions(entries, SCHEMAS[self.pairing.actor.system].conditions)

    @property
    def has_consequences(self) -> bool:
        """Whether there may be something to apply besides a loss."""
        return self.plan.needs.has_consequences or bool(self.inflicts)


class Skipped(NamedTuple):
    """A pairing whose actor cannot act, or has no target left."""

    pairing: Pairing
    reason: str
