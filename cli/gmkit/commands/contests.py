"""What `duel`, `save` and `check` share: playing their pairings, or counting them."""

from collections.abc import Iterable, Sequence

from gmkit import limits
from gmkit.campaign.who import Found
from gmkit.chance.cards import Deck
from gmkit.commands.pairings import Asked, plan_all
from gmkit.commands.session import Answer, Session
from gmkit.errors import InputError, UntrackedHealthError
from gmkit.fight.actions import act
from gmkit.fight.contests import Contest
from gmkit.fight.events import Planned, Resolved, Skipped
from gmkit.fight.wounds import health
from gmkit.games import GAMES
from gmkit.games.common.flags import Flags, refuse
from gmkit.games.common.weapons import described_weapon
from gmkit.output.printing import Page
from gmkit.reading.choosing import Sign
from gmkit.reading.doubts import entry_doubts
from gmkit.reading.keys import FIELDS
from gmkit.views.contests import in_brief, refusal, results

_MOST_IN_FULL = 2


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


def require_applicable(planned: Planned) -> None:
    pairing = planned.pairing
    if not pairing.is_attack and not planned.plan.needs.damage_known:
        raise InputError("--apply has no part in a check that deals no damage.")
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
    actors: Sequence[Found],
    others: Sequence[Found],
    asked: Asked,
    signs: Sequence[Sign] = (),
) -> Answer:
    """Each actor against each of the others, or one. `signs` are what else tells the game."""
    flags = asked.request.flags
    check_odds_flags(asked.odds, {**flags, "apply": True} if asked.apply else flags)
    everything, skipped = plan_all(session, actors, others, asked, signs)
    if "weapon" in flags:
        weapons = FIELDS[everything[0].pairing.actor.system]["weapons"]
        for doubt in entry_doubts(described_weapon(flags["weapon"], weapons), weapons):
            session.warn(doubt)
    if asked.odds:
        from gmkit.views.contest_odds import odds_reports

        deck = Deck() if "fresh" in flags else session.scene.deck
        return Answer(Page(odds_reports(everything, deck)), asides=_skip_notes(skipped))

    if asked.apply:
        for planned in everything:
            require_applicable(planned)
    applying = session.host.at_prompt if asked.apply is None else asked.apply
    chance, needs = session.chance(flags), [planned.plan.needs for planned in everything]
    chance.expect(sum(each.cards for each in needs), sum(each.dice for each in needs))
    action = Contest([planned.pairing for planned in everything], applying, asked.free, asked.pair)
    scene, events = act(session.scene, action, chance)
    chance.finish()
    asides = _skip_notes([*skipped, *(event for event in events if isinstance(event, Skipped))])
    # Every later command would have to read them all.
    if len(scene.last) > limits.REPLAYED.most:
        scene = scene._replace(last=())
        asides.append(f"That is past the limit of {limits.REPLAYED}; 'gmkit undo' still works.")
    reports = results(events, session.house)
    crowded = session.output.format_of(Page(reports)) == "rich" and len(reports) > _MOST_IN_FULL
    page = Page(reports, [in_brief(events, reports)] if crowded else None)
    # The log has the line as a shell would need it.
    unasked = asked.apply is None and any(isinstance(e, Resolved) and e.applied for e in events)
    return Answer(page, scene, asides, events=events, implied="--apply" if unasked else "")


def _skip_notes(skipped: Iterable[Skipped]) -> list[str]:
    return [f"Skipped: {refusal(each)}" for each in skipped]
