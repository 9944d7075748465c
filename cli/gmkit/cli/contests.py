"""What `duel`, `save`, `check` and `npc use` share: playing a contest, or giving its odds."""

from collections.abc import Sequence

from gmkit import limits
from gmkit.cli.session import Answer, Session
from gmkit.dice.cards import Deck
from gmkit.errors import InputError
from gmkit.fight.contests import Contest, Drain
from gmkit.fight.events import EventKind
from gmkit.fight.matching import Challenge, declarations_of, plan_all
from gmkit.fight.pairing import Planned, Skipped
from gmkit.fight.step import Action, act
from gmkit.games.common.block import Block
from gmkit.games.common.entries import described_weapon
from gmkit.games.common.flags import CARDS, DICE, FRESH, REVEAL, WEAPON, CommandName, Flags, Request
from gmkit.language.game_choice import GameHint, flag_hints
from gmkit.language.keys import FIELDS
from gmkit.language.requests import ContestRequest, Manner
from gmkit.language.who import Match
from gmkit.readers.warnings import entry_warnings
from gmkit.record import Record, replace
from gmkit.render.contests import in_brief, results
from gmkit.render.output import Page

_MOST_IN_FULL = 2


class ContestArgs(Record, kw_only=True):
    """What a contest needs besides its characters."""

    request: Request
    manner: Manner = Manner()
    hints: Sequence[GameHint] = ()
    """What tells the game, besides the characters and the flags."""
    use: Action | None = None
    """The use of an ability, which comes before the contest."""
    drain: Drain | None = None


def plans_for(
    session: Session, actors: Sequence[Match], others: Sequence[Match], args: ContestArgs
) -> tuple[list[Planned], list[Skipped]]:
    hints = [*args.hints, *flag_hints(args.request.command, args.request.flags)]

    def game_between(actor: Block, other: Block) -> str:
        sheets = [block for block in (actor, other) if block.system]
        return session.game(*(GameHint(block.name, (block.system,)) for block in sheets), *hints)

    challenge = Challenge(
        actors=actors,
        others=others,
        request=args.request,
        game_between=game_between,
        is_paired=args.manner.pair,
        is_free=args.manner.free,
    )
    return plan_all(session.scene, session.house, challenge)


def stand_in_name(command: CommandName, flags: Flags) -> str:
    """Return what to call a character whose number is among the flags; empty if none is."""
    given = declarations_of(command, flags)
    return min((flag.stands_in for flag in given if flag.stands_in), default="")


def check_odds_flags(flags: Flags, *, odds: bool, apply: bool | None = None) -> None:
    reason = "--odds gives chances, not a result"
    if not odds:
        flags.refuse(FRESH, "it goes with --odds")
        flags.refuse(REVEAL, "it goes with --odds")
    elif apply:
        raise InputError(f"--apply does not fit: {reason}.")
    else:
        flags.only_one(FRESH, REVEAL)
        flags.refuse(CARDS, reason)
        flags.refuse(DICE, reason)


def deck_for_odds(session: Session, flags: Flags) -> Deck:
    if FRESH in flags:
        return Deck()
    return session.scene.deck if REVEAL in flags else session.scene.deck_as_seen()


def applies_unasked(session: Session, planned: Planned) -> bool:
    """Tell whether it is applied with no --apply: at the prompt, all but what a trick brings."""
    return session.env.at_prompt and not planned.plan.summary.has_consequences


def contest(
    session: Session,
    asked: ContestRequest,
    sides: tuple[Sequence[Match], Sequence[Match]],
    args: ContestArgs,
) -> Answer:
    """Play each actor against the others, or give the odds."""
    actors, others = sides
    check_odds_flags(args.request.flags, odds=args.manner.odds, apply=args.manner.apply)
    if session.env.foresee or asked.results or asked.is_short:
        plans = _before_any_throw(session, actors, others, args)
        asked, args = _completed(asked, args, plans)
        if session.env.foresee:
            session.env.foresee(plans)
            return Answer(Page([]))
    answer = _answer(session, actors, others, args)
    if not asked.is_short:
        return answer
    return replace(answer, logged_as=lambda _: answer.logged_as(" ".join(asked.command())))


def _before_any_throw(
    session: Session, actors: Sequence[Match], others: Sequence[Match], args: ContestArgs
) -> list[Planned]:
    flags = args.request.flags
    announced = (one.key for one in declarations_of(args.request.command, flags) if one.announced)
    request = replace(args.request, flags=flags.without(announced))
    return plans_for(session, actors, others, replace(args, request=request))[0]


def _completed(
    asked: ContestRequest, args: ContestArgs, plans: Sequence[Planned]
) -> tuple[ContestRequest, ContestArgs]:
    """Deal out a line's numbers, and have a short one apply what its check brings."""
    if asked.results:
        from gmkit.language.results import with_results_dealt

        before, asked = asked.flags, with_results_dealt(asked, plans)
        flags = args.request.flags | asked.flags.without(before.typed).typed
        args = replace(args, request=replace(args.request, flags=flags))
    is_left_open = asked.is_short and args.manner.apply is None and not args.manner.odds
    brings = all(plan.plan.summary.has_consequences and not plan.pairing.is_trial for plan in plans)
    if is_left_open and brings:
        manner = replace(args.manner, apply=True)
        return replace(asked, manner=manner), replace(args, manner=manner)
    return asked, args


def _answer(
    session: Session, actors: Sequence[Match], others: Sequence[Match], args: ContestArgs
) -> Answer:
    flags = args.request.flags
    plans, skipped = plans_for(session, actors, others, args)
    if weapon := flags.get(WEAPON):
        weapons = FIELDS[plans[0].pairing.actor.system]["weapons"]
        for warning in entry_warnings(
            described_weapon(weapon, weapons, plans[0].pairing.actor), weapons
        ):
            session.warn(warning)
    asides = [f"Skipped: {unable.reason}" for unable in skipped]
    if args.manner.odds:
        from gmkit.render.odds import odds_reports

        return Answer(Page(odds_reports(plans, deck_for_odds(session, flags))), asides=asides)
    answer = _play(session, plans, args)
    return replace(answer, asides=[*asides, *answer.asides])


def _play(session: Session, plans: Sequence[Planned], args: ContestArgs) -> Answer:
    if args.manner.apply:
        for planned in plans:
            planned.require_applicable()
    applying = (
        applies_unasked(session, plans[0]) if args.manner.apply is None else args.manner.apply
    )
    chance = session.chance(args.request.flags)
    needs = [planned.plan.summary for planned in plans]
    chance.expect(sum(need.cards for need in needs), sum(need.dice for need in needs))
    to_play = Contest(
        pairings=[replace(planned.pairing, applying=applying) for planned in plans],
        plans=[planned.plan for planned in plans],
        is_free=args.manner.free,
        spares_the_fallen=args.manner.pair,
        drain=args.drain,
    )
    actions = [args.use, to_play] if args.use else [to_play]
    step = act(session.scene, session.house, *actions, chance=chance)
    chance.finish()

    asides = [f"Skipped: {event.text}" for event in step.events if event.what is EventKind.SKIPPED]
    if len(plans) > limits.REPLAYED.most:
        asides.append(f"That is past the limit of {limits.REPLAYED}; 'gmkit undo' still works.")
    reports = results(step.events, session.house)
    page = Page(reports)
    if len(reports) > _MOST_IN_FULL:
        page = replace(page, drawn=lambda: [in_brief(step.events, reports)])
    is_applied = any(event.result and event.result.is_applied for event in step.events)
    if args.manner.apply is None and is_applied:
        # The log has the line as a shell would need it.
        return Answer(page, step, asides, lambda typed: f"{typed} --apply")
    return Answer(page, step, asides)
