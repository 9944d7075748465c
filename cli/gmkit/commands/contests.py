"""What `duel`, `save`, `check` and `last` share: from who and flags to pairings and an answer."""

from collections.abc import Iterable, Sequence

from gmkit import limits
from gmkit.campaign.who import Found
from gmkit.chance.cards import Deck
from gmkit.commands.session import Answer, Session
from gmkit.errors import InputError
from gmkit.fight.actions import Contest, act
from gmkit.fight.contests import plan
from gmkit.fight.events import Planned, Resolved, Skipped
from gmkit.fight.pairing import Pairing
from gmkit.games import GAMES
from gmkit.games.common.flags import Flags, Request, refuse, refuse_unused
from gmkit.games.common.weapons import described_weapon
from gmkit.games.common.wording import OptionReader
from gmkit.output.printing import Page
from gmkit.reading.choosing import Sign, flag_signs
from gmkit.reading.conditions import passing_conditions
from gmkit.reading.doubts import entry_doubts
from gmkit.reading.keys import FIELDS
from gmkit.views.contests import refusal, result

_OF_CHANCE = ("cards", "dice", "fresh")


def stand_in_name(command: str, flags: Flags) -> str:
    """What to call a character whose number is among the flags; empty if none is."""
    declared = (flag for game in GAMES.values() for flag in game.flags.get(command, ()))
    return min(
        (flag.stands_in for flag in declared if flag.key in flags and flag.stands_in), default=""
    )


def check_odds_flags(odds: bool, flags: Flags) -> None:
    if not odds:
        refuse(flags, "fresh", "it goes with --odds")
        return
    for name in ("apply", "cards", "dice", "times"):
        refuse(flags, name, "--odds gives chances, not a result")


def with_options(pairing: Pairing) -> tuple[Pairing, set[str]]:
    """With its request read by its game, and the flags that have no part in it."""
    game, request = GAMES[pairing.actor.system], pairing.request
    reader: OptionReader = game.part("options")
    options, unused = reader.read_options(request, pairing.actor, pairing.other)
    first, second = (
        passing_conditions(request.flags.get(name, []), game.conditions)
        for name in ("with", "target_with")
    )
    # `save` names the player first, so the plain flags are the other side's.
    ours, theirs = (second, first) if request.command == "save" else (first, second)
    return pairing._replace(options=options, actor_with=ours, other_with=theirs), unused


def require_applicable(planned: Planned) -> None:
    pairing = planned.pairing
    if not pairing.is_attack:
        raise InputError("--apply has no part in a check, which deals no damage.")
    if not pairing.target_id:
        raise InputError(
            f"--apply needs the target in the scene, and {pairing.other.name} is not. "
            "See 'gmkit scene add'."
        )
    if not planned.plan.needs.damage_known:
        raise InputError("--apply needs to know the damage. Add --damage, or a weapon that has it.")


def contest(
    session: Session,
    actors: Sequence[Found],
    others: Sequence[Found],
    request: Request,
    apply: bool,
    odds: bool,
    signs: Sequence[Sign] = (),
) -> Answer:
    """Each actor against each of the others. `signs` are what else tells the game."""
    flags = request.flags
    limits.CONTESTS.check(len(actors) * len(others), "That many")
    check_odds_flags(odds, {**flags, "apply": True} if apply else flags)
    everything, skipped = _plan_all(session, actors, others, request, signs)
    if "weapon" in flags:
        weapons = FIELDS[everything[0].pairing.actor.system]["weapons"]
        for doubt in entry_doubts(described_weapon(flags["weapon"], weapons), weapons):
            session.warn(doubt)
    if odds:
        from gmkit.views.contest_odds import odds_reports

        deck = Deck() if "fresh" in flags else session.scene.deck
        return Answer(Page(odds_reports(everything, deck)), asides=_skip_notes(skipped))

    for planned in everything if apply else ():
        require_applicable(planned)
    chance, needs = session.chance(flags), [planned.plan.needs for planned in everything]
    chance.expect(sum(each.cards for each in needs), sum(each.dice for each in needs))
    action = Contest([planned.pairing for planned in everything], apply)
    scene, events = act(session.scene, action, chance)
    chance.finish()
    asides = _skip_notes([*skipped, *(event for event in events if isinstance(event, Skipped))])
    # Every later command would have to read them all.
    if len(scene.last) > limits.REPLAYED.most:
        scene = scene._replace(last=())
        asides.append(f"That is past the limit of {limits.REPLAYED}; 'gmkit undo' still works.")
    return Answer(Page([result(e) for e in events if isinstance(e, Resolved)]), scene, asides)


def _skip_notes(skipped: Iterable[Skipped]) -> list[str]:
    return [f"Skipped: {refusal(each)}" for each in skipped]


def _plan_all(
    session: Session,
    actors: Sequence[Found],
    others: Sequence[Found],
    request: Request,
    signs: Sequence[Sign],
) -> tuple[list[Planned], list[Skipped]]:
    """As things stand, so that whatever is wrong is refused before any card is drawn."""
    signs = [*signs, *flag_signs(request.command, request.flags)]
    everything, skipped, unused = [], [], set(request.flags)
    for actor in actors:
        facing = (
            o for o in others if not (o.in_scene and actor.in_scene and o.block == actor.block)
        )
        for place, other in enumerate(facing):
            pairing, idle = with_options(
                _pairing(session, actor, other, request._replace(place=place), signs)
            )
            planned = plan(_without_chance(pairing))
            if isinstance(planned, Skipped):
                if not actor.several:
                    raise InputError(refusal(planned))
                skipped.append(planned)
                break
            everything.append(planned)
            unused &= idle
    if not everything:
        raise InputError(refusal(skipped[0]) if skipped else "A character cannot face itself.")
    refuse_unused(unused, f"this {request.command}")
    return everything, skipped


def _pairing(
    session: Session, actor: Found, other: Found, request: Request, signs: Sequence[Sign]
) -> Pairing:
    blocks = actor.block, other.block
    game = session.game(*(Sign(b.name, (b.system,)) for b in blocks if b.system), *signs)
    ours, theirs = (block._replace(system=game) for block in blocks)
    pairing = Pairing(
        ours, theirs, request, session.house, actor_id=ours.id if actor.in_scene else ""
    )
    return (
        pairing._replace(target_id=theirs.id) if other.in_scene and pairing.is_attack else pairing
    )


def _without_chance(pairing: Pairing) -> Pairing:
    """The typed cards and dice are kept as its draws, and must not be typed again by `last`."""
    flags = {name: value for name, value in pairing.request.flags.items() if name not in _OF_CHANCE}
    return pairing._replace(request=pairing.request._replace(flags=flags))
