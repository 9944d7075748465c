"""Sets each actor against its targets, and deals out the results that the players announce."""

from collections.abc import Callable, Sequence
from typing import Protocol

from gmkit import limits
from gmkit.errors import InputError
from gmkit.fight.contests import Contest, foresee
from gmkit.fight.health import is_out
from gmkit.fight.pairing import Pairing, Planned, Skipped
from gmkit.fight.scene import Scene
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.block import Block, Role
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import (
    CARDS,
    DICE,
    FRESH,
    REVEAL,
    CommandName,
    Flag,
    Flags,
    Request,
    refuse_unused,
)
from gmkit.record import Record, replace
from gmkit.words import dashed, listing, plural


class Contender(Protocol):
    """A character that was named for one side of a contest."""

    @property
    def block(self) -> Block: ...

    @property
    def in_scene(self) -> bool: ...

    @property
    def several(self) -> bool:
        """Whether one word named others too, so that it is skipped if it cannot act."""

    @property
    def grouped(self) -> bool:
        """Whether it came by a group, which leaves out those who are out of the fight."""


class Run(Record):
    actor: Contender
    targets: Sequence[Contender]


class Challenge(Record, kw_only=True):
    """Who is to go against whom, and how."""

    actors: Sequence[Contender]
    others: Sequence[Contender]
    request: Request
    game_between: Callable[[Block, Block], str]
    """Tells the game of two characters, either of whom may have no sheet."""
    is_paired: bool = False
    """Whether each actor takes one target."""
    is_free: bool = False


def declared_flags(command: CommandName) -> list[Flag[object]]:
    return [flag for schema in SCHEMAS.values() for flag in schema.flags_of(command)]


def declarations_of(command: CommandName, flags: Flags) -> list[Flag[object]]:
    """Return each game's declaration of the flags that were given."""
    if not flags.typed:
        return []  # No other game need be loaded.
    return [flag for flag in declared_flags(command) if flag in flags]


def runs_of(
    actors: Sequence[Contender], others: Sequence[Contender], house: HouseRules, *, is_paired: bool
) -> list[Run]:
    """Return each actor with its targets. Groups and pairs leave out those who are out."""
    actors = _in_the_fight(actors, house, is_paired=is_paired)
    others = _in_the_fight(others, house, is_paired=is_paired)
    limits.CONTESTS.check(len(actors) * (1 if is_paired else len(others)), "That many")
    runs = []
    for place, actor in enumerate(actors):
        facing = [others[place % len(others)]] if is_paired else others
        targets = [other for other in facing if not _is_same(actor, other)]
        if targets:
            runs.append(Run(actor, targets))
    if not runs:
        raise InputError("A character cannot face itself.")
    return runs


def _is_same(actor: Contender, other: Contender) -> bool:
    return actor.in_scene and other.in_scene and actor.block.id == other.block.id


def _in_the_fight(
    side: Sequence[Contender], house: HouseRules, *, is_paired: bool
) -> list[Contender]:
    fighting = []
    for contender in side:
        if not ((is_paired or contender.grouped) and is_out(contender.block, house)):
            fighting.append(contender)
    if not fighting:
        out = listing((contender.block.name for contender in side), "and", 5)
        raise InputError(f"{out} {'are' if side[1:] else 'is'} out of the fight.")
    return fighting


def plan_all(
    scene: Scene, house: HouseRules, challenge: Challenge
) -> tuple[list[Planned], list[Skipped]]:
    """Plan every pairing as things stand, so that a mistake is refused before any card is drawn.

    Also return a pairing of each actor who cannot act.
    """
    request = challenge.request
    runs = runs_of(challenge.actors, challenge.others, house, is_paired=challenge.is_paired)
    paired = [_pairings(run, house, challenge) for run in runs]
    announced = Announced(request.command, request.flags)

    def planned(
        pairings_by_run: Sequence[Sequence[Pairing]],
    ) -> tuple[list[Planned | Skipped], set[str]]:
        pairings = [pairing for run in pairings_by_run for pairing in run]
        pairings, unused = _with_options(pairings, announced.dealt(pairings))
        return foresee(scene, house, Contest(pairings, is_free=challenge.is_free)), unused

    plans, unused = planned(paired)
    able, skipped = [], []
    openings = [plan for plan in plans if plan.pairing.request.place == 0]
    for run, pairings, opening in zip(runs, paired, openings, strict=True):
        if isinstance(opening, Planned):
            able.append(pairings)
        elif run.actor.several:
            skipped.append(opening)
        else:
            raise InputError(opening.reason)
    if not able:
        raise InputError(skipped[0].reason)
    if skipped:
        # Those who cannot act were dealt announced results that belong to the next.
        plans, unused = planned(able)
    refuse_unused(unused, f"this {request.command}")
    possible = [plan for plan in plans if isinstance(plan, Planned)]
    announced.verify([plan.pairing for plan in possible])
    return possible, skipped


def _pairings(run: Run, house: HouseRules, challenge: Challenge) -> list[Pairing]:
    pairings = []
    for place, other in enumerate(run.targets):
        schema = SCHEMAS[challenge.game_between(run.actor.block, other.block)]
        ours, theirs = (
            block if block.system else schema.stand_in(block.name, block.kind)
            for block in (run.actor.block, other.block)
        )
        pairings.append(
            Pairing(
                actor=ours,
                other=theirs,
                request=replace(challenge.request, place=place, targets=len(run.targets)),
                house=house,
                actor_id=ours.id if run.actor.in_scene else "",
                other_id=theirs.id if other.in_scene else "",
            )
        )
    return pairings


def _with_options(
    pairings: Sequence[Pairing], own_flags: Sequence[Flags]
) -> tuple[list[Pairing], set[str]]:
    """Have each pairing read its flags. Also return those that have no part in any."""
    ready, unused = [], set(pairings[0].request.flags.typed)
    for pairing, flags in zip(pairings, own_flags, strict=True):
        pairing, idle = pairing.with_flags(flags).with_options()
        unused &= idle
        # The typed cards and dice are kept as its draws, and must not be typed again by `last`.
        ready.append(pairing.with_flags(flags.without(flags.among(CARDS, DICE, FRESH, REVEAL))))
    return ready, unused


class Announced:
    """The flags that take a value for each throw, as `--total 14,9` does."""

    def __init__(self, command: CommandName, flags: Flags) -> None:
        self._flags = flags
        self._values: dict[str, list[str]] = {}
        for flag in declarations_of(command, flags):
            if flag.announced:
                values = str(flags.typed[flag.key]).split(",")
                self._values[flag.key] = [value.strip() for value in values]

    def dealt(self, pairings: Sequence[Pairing]) -> list[Flags]:
        """Return each pairing's flags. A group has one value for all of it."""
        own_flags, throw = [], -1
        for pairing in pairings:
            if not pairing.is_follower:
                throw += 1
            flags = self._flags
            for name, values in self._values.items():
                value = values[throw % len(values)]
                # An empty place in the list is for someone who announces nothing.
                flags = (
                    flags.without([name]) if any(values) and not value else flags | {name: value}
                )
            own_flags.append(flags)
        return own_flags

    def verify(self, pairings: Sequence[Pairing]) -> None:
        """Refuse values that do not go round. One thrower's may serve for all of her throws."""
        throws = [pairing for pairing in pairings if not pairing.is_follower]
        is_one_roll = all(pairing.situation.lead for pairing in throws[1:]) and throws[0].is_attack
        needed = 1 if is_one_roll else len(throws)
        for name, values in self._values.items():
            flag = f"--{dashed(name)}"
            if len(values) not in (1, needed):
                why = "one roll serves all" if needed < len(throws) else "one for each, in order"
                raise InputError(
                    f"{flag} gives {len(values)} values, but this takes {needed}: {why}."
                )
            throwers = list(dict.fromkeys(_thrower(pairing, name) for pairing in throws))
            if len(values) < needed and len(throwers) > 1:
                raise InputError(
                    f"{listing(throwers, 'and', 4)} each throw their own, so this takes "
                    f"{plural(needed, 'number')}, in order, and not 1. Give them all, or leave a "
                    f"place empty for gmkit to throw: {flag} {','.join(values * needed)} "
                    f"or {flag} {values[0]}{',' * (needed - 1)}"
                )


def _thrower(pairing: Pairing, flag: str) -> str:
    role = game_of(pairing.actor).announcer(flag, pairing.actor)
    return pairing.actor.name if role is Role.ACTOR else pairing.other.name
