"""What `duel`, `save` and `check` share: making pairings, then playing them or giving odds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, islice, repeat
from typing import NamedTuple

from gmkit import limits
from gmkit.cli.finder import Match
from gmkit.cli.session import Answer, Session
from gmkit.dice.cards import Deck
from gmkit.errors import InputError, UntrackedHealthError
from gmkit.fight.contests import Contest, foresee, play
from gmkit.fight.events import What
from gmkit.fight.health import health, is_out
from gmkit.fight.pairing import Pairing, Planned, Skipped
from gmkit.fight.step import Step, act
from gmkit.games import SCHEMAS
from gmkit.games.common.fields import described_weapon
from gmkit.games.common.flags import (
    CARDS,
    DICE,
    FRESH,
    WEAPON,
    CommandName,
    Flag,
    Flags,
    Request,
    refuse_unused,
)
from gmkit.readers.game_choice import GameHint, flag_hints
from gmkit.readers.keys import FIELDS
from gmkit.readers.warnings import entry_warnings
from gmkit.render.contests import in_brief, results
from gmkit.render.output import Page
from gmkit.words import dashed, listing

Run = tuple[Match, Sequence[Match]]


def declared_flags(command: CommandName) -> list[Flag[object]]:
    return [flag for schema in SCHEMAS.values() for flag in schema.flags_of(command)]


def _announced(command: CommandName, flags: Flags) -> dict[str, list[str]]:
    """Return the values of each flag that takes one for each pairing, as `--total 14,9` does."""
    names = (flag.key for flag in declared_flags(command) if flag.announced and flag in flags)
    return {name: [each.strip() for each in str(flags.typed[name]).split(",")] for name in names}


def _shared_out(command: CommandName, flags: Flags) -> Iterator[Flags]:
    """Yield the flags of one pairing after another, going round the announced values."""
    announced = _announced(command, flags)
    for at in count():
        own = {name: values[at % len(values)] for name, values in announced.items()}
        # An empty place in the list is for someone who announces nothing.
        blank = [name for name in own if not own[name] and any(announced[name])]
        yield (flags | own).without(blank)


def announced_for_each(
    session: Session, command: CommandName, flags: Flags, pairings: int, together: bool = False
) -> Sequence[Flags]:
    """Return the flags of each of so many pairings.

    `together` says that one roll serves them all.
    """
    needed = 1 if together else pairings
    for name, values in _announced(command, flags).items():
        flag = f"--{dashed(name)}"
        if len(values) not in (1, needed):
            raise InputError(
                f"{flag} gives {len(values)} values, but this takes {needed}: "
                + ("one roll serves all." if together else "one for each pairing, in order.")
            )
        if len(values) < needed:
            session.warn(
                f"One {flag} serves all {pairings} pairings. For one each, join them with commas."
            )
    return list(islice(_shared_out(command, flags), pairings))


class ContestArgs(NamedTuple):
    """How a contest is to be run."""

    request: Request
    apply: bool | None = None
    """None leaves it to where it is run: only the prompt applies a loss unasked."""
    odds: bool = False
    pair: bool = False
    free: bool = False
    opening: Callable[[Step], None] = lambda step: None
    """An action to do first, in the same step."""


def runs_of(
    session: Session, actors: Sequence[Match], others: Sequence[Match], pair: bool
) -> list[Run]:
    """Return each actor with its targets. Groups and a --pair leave out those who are out."""
    actors, others = (_standing(session, side, pair) for side in (actors, others))
    limits.CONTESTS.check(len(actors) * (1 if pair else len(others)), "That many")
    runs: list[Run] = []
    for at, actor in enumerate(actors):
        facing = [others[at % len(others)]] if pair else others
        facing = [
            o for o in facing if not (o.in_scene and actor.in_scene and o.block == actor.block)
        ]
        if facing:
            runs.append((actor, facing))
    if not runs:
        raise InputError("A character cannot face itself.")
    return runs


def _standing(session: Session, side: Sequence[Match], pair: bool) -> list[Match]:
    standing = [e for e in side if not ((pair or e.grouped) and is_out(e.block, session.house))]
    if not standing:
        out = listing((each.block.name for each in side), "and", 5)
        raise InputError(f"{out} {'are' if side[1:] else 'is'} out of the fight.")
    return standing


def plan_all(
    session: Session,
    actors: Sequence[Match],
    others: Sequence[Match],
    args: ContestArgs,
    hints: Sequence[GameHint] = (),
) -> tuple[list[Planned], list[Skipped]]:
    """Plan every pairing as things stand, so that a mistake is refused before any card is drawn."""
    request = args.request
    hints = [*hints, *flag_hints(request.command, request.flags)]
    runs = runs_of(session, actors, others, args.pair)

    shared_out = _shared_out(request.command, request.flags)
    paired = [_pairings(session, run, request, shared_out, hints) for run in runs]

    def foreseen(runs: Iterable[Sequence[Pairing]]) -> list[Planned | Skipped]:
        contest = Contest([pairing for run in runs for pairing in run], free=args.free)
        return foresee(session.scene, session.house, contest)

    plans = foreseen(pairings for pairings, _ in paired)
    firsts = (each for each in plans if each.pairing.request.place == 0)
    able, skipped, unused = [], [], set(request.flags.typed)
    for (actor, _), (pairings, idle), opening in zip(runs, paired, firsts, strict=True):
        if isinstance(opening, Planned):
            able.append(pairings)
            unused &= idle
        elif actor.several:
            skipped.append(opening)
        else:
            raise InputError(opening.reason)
    if not able:
        raise InputError(skipped[0].reason)
    refuse_unused(unused, f"this {request.command}")

    first = next(each for each in plans if isinstance(each, Planned))
    together = len(able) == 1 and first.pairing.is_attack and bool(first.plan.needs.shared)
    count = len(able) if first.pairing.is_group else sum(map(len, able))
    own = iter(announced_for_each(session, request.command, request.flags, count, together))
    if skipped:
        # Those who cannot act were dealt announced results that belong to the next.
        plans = foreseen([pairing for pairing, _ in _with_own_flags(run, own)] for run in able)
    return [each for each in plans if isinstance(each, Planned)], skipped


def _pairings(
    session: Session, run: Run, request: Request, flags: Iterator[Flags], hints: Sequence[GameHint]
) -> tuple[list[Pairing], set[str]]:
    """Return one actor's pairings, and the flags that have no part in any of them."""
    actor, facing = run
    requests = (request._replace(place=at, targets=len(facing)) for at in range(len(facing)))
    made = [_pairing(session, actor, *each, hints) for each in zip(facing, requests, strict=True)]
    pairings, idle = zip(*_with_own_flags(made, flags), strict=True)
    return list(pairings), set(request.flags.typed).intersection(*idle)


def _with_own_flags(
    run: Sequence[Pairing], flags: Iterator[Flags]
) -> list[tuple[Pairing, set[str]]]:
    """Deal out the announced results: one for each pairing, or one for a whole group."""
    each = repeat(next(flags)) if run[0].is_group else flags
    return [_with_flags(pairing, next(each)) for pairing in run]


def _pairing(
    session: Session, actor: Match, other: Match, request: Request, hints: Sequence[GameHint]
) -> Pairing:
    blocks = actor.block, other.block
    game = session.game(*(GameHint(b.name, (b.system,)) for b in blocks if b.system), *hints)
    ours, theirs = (b if b.system else SCHEMAS[game].stand_in(b.name, b.kind) for b in blocks)
    ids = (each.block.id if each.in_scene else "" for each in (actor, other))
    return Pairing(ours, theirs, request, session.house, next(ids), next(ids))


def _with_flags(pairing: Pairing, flags: Flags) -> tuple[Pairing, set[str]]:
    pairing, unused = pairing._replace(request=pairing.request._replace(flags=flags)).with_options()
    # The typed cards and dice are kept as its draws, and must not be typed again by `last`.
    kept = flags.without(flags.among(CARDS, DICE, FRESH))
    return pairing._replace(request=pairing.request._replace(flags=kept)), unused


_MOST_IN_FULL = 2


def stand_in_name(command: CommandName, flags: Flags) -> str:
    """Return what to call a character whose number is among the flags; empty if none is."""
    given = (flag for flag in declared_flags(command) if flag in flags)
    return min((flag.stands_in for flag in given if flag.stands_in), default="")


def check_odds_flags(odds: bool, flags: Flags, apply: bool | None = None) -> None:
    reason = "--odds gives chances, not a result"
    if not odds:
        flags.refuse(FRESH, "it goes with --odds")
    elif apply:
        raise InputError(f"--apply does not fit: {reason}.")
    else:
        flags.refuse(CARDS, reason)
        flags.refuse(DICE, reason)


def applies_unasked(session: Session, planned: Planned) -> bool:
    """Tell whether it is applied with no --apply: at the prompt, all but what a trick brings."""
    return session.env.at_prompt and not planned.plan.needs.has_consequences


def require_applicable(planned: Planned) -> None:
    pairing, needs = planned.pairing, planned.plan.needs
    falls_on = pairing.actor_id if pairing.other.sheetless else pairing.other_id
    if needs.has_consequences and falls_on:
        return
    if planned.inflicts and pairing.target_id:
        return
    if not (pairing.is_attack or needs.damage_known or planned.has_consequences):
        raise InputError("--apply has no part in a check that deals no damage and brings nothing.")
    if needs.has_consequences:
        outsider = pairing.actor if pairing.other.sheetless else pairing.other
        raise InputError(f"--apply needs {outsider.name} in the scene. See 'gmkit scene add'.")
    loser = pairing.other if pairing.is_attack else pairing.actor
    if not pairing.target_id:
        raise InputError(
            f"--apply needs the target in the scene, and {loser.name} is not. "
            "See 'gmkit scene add'."
        )
    if health(loser, pairing.house).hp is None:
        raise UntrackedHealthError(loser.name, loser.id)
    if not planned.plan.needs.damage_known:
        raise InputError("--apply needs to know the damage. Add --damage, or a weapon that has it.")


def contest(
    session: Session,
    actors: Sequence[Match],
    others: Sequence[Match],
    args: ContestArgs,
    hints: Sequence[GameHint] = (),
) -> Answer:
    """Play each actor against the others, or give the odds. `hints` help to tell the game."""
    flags = args.request.flags
    check_odds_flags(args.odds, flags, args.apply)
    if session.env.foresee:
        announced = (flag.key for flag in declared_flags(args.request.command) if flag.announced)
        request = args.request._replace(flags=flags.without(announced))
        session.env.foresee(
            plan_all(session, actors, others, args._replace(request=request), hints)[0]
        )
        return Answer(Page([]))
    everything, skipped = plan_all(session, actors, others, args, hints)
    if weapon := flags.get(WEAPON):
        weapons = FIELDS[everything[0].pairing.actor.system]["weapons"]
        for warning in entry_warnings(described_weapon(weapon, weapons), weapons):
            session.warn(warning)
    asides = [f"Skipped: {each.reason}" for each in skipped]
    if args.odds:
        from gmkit.render.odds import odds_reports

        deck = Deck() if FRESH in flags else session.scene.deck
        return Answer(Page(odds_reports(everything, deck)), asides=asides)

    if args.apply:
        for planned in everything:
            require_applicable(planned)
    applying = applies_unasked(session, everything[0]) if args.apply is None else args.apply
    chance, needs = session.chance(flags), [planned.plan.needs for planned in everything]
    chance.expect(sum(each.cards for each in needs), sum(each.dice for each in needs))
    pairings, plans = zip(*everything, strict=True)
    to_play = Contest(pairings, plans, applying, args.free, spares_the_fallen=args.pair)

    def open_and_play(step: Step) -> None:
        args.opening(step)
        play(step, to_play, chance)

    step = act(session.scene, session.house, open_and_play)
    chance.finish()
    asides += [f"Skipped: {event.text}" for event in step.events if event.what is What.SKIPPED]
    if len(pairings) > limits.REPLAYED.most and not step.scene.last:
        asides.append(f"That is past the limit of {limits.REPLAYED}; 'gmkit undo' still works.")
    reports = results(step.events, session.house)
    page = Page(reports)
    if len(reports) > _MOST_IN_FULL:
        page = page._replace(drawn=lambda: [in_brief(step.events, reports)])
    if args.apply is None and any(e.result and e.result.pairing.is_applied for e in step.events):
        # The log has the line as a shell would need it.
        return Answer(page, step, asides, lambda typed: f"{typed} --apply")
    return Answer(page, step, asides)
