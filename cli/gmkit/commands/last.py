"""`gmkit last`."""

from collections.abc import Sequence

import click

from gmkit.campaign.who import Found, match
from gmkit.chance.dealing import Draws
from gmkit.commands import offers
from gmkit.commands.clicking import Command
from gmkit.commands.contests import require_applicable, with_options
from gmkit.commands.options import apply_option, game_options, words_argument
from gmkit.commands.session import Answer, Session
from gmkit.errors import InputError, StorageError
from gmkit.fight.actions import Replay, act
from gmkit.fight.contests import plan
from gmkit.fight.events import Resolved, Skipped
from gmkit.fight.pairing import Pairing
from gmkit.fight.scene import Scene
from gmkit.games import GAMES
from gmkit.games.common.flags import Flags, refuse_unused
from gmkit.output.printing import Page
from gmkit.reading.choosing import Sign, flag_signs
from gmkit.report import Report
from gmkit.views.contests import refusal, result
from gmkit.words import dashed, listing, quote


def _in_last_contest(line: offers.Unfinished) -> list[str]:
    sides = (side for each in line.session.scene.last for side in (each.actor, each.other))
    return [side.id for side in sides if not side.sheetless]


@click.command(
    "last",
    cls=Command,
    params=game_options("last"),
    epilog="""
        gmkit scene add tamsin marsh-troll
        gmkit save tamsin --against marsh-troll --dice 1,1,2,4,5
        # Having seen the blow, she Defends, and takes what is left
        gmkit last --defend --apply
    """,
)
@words_argument("[WHO]", _in_last_contest)
@apply_option
def last(session: Session, words: tuple[str, ...], apply: bool, flags: Flags) -> Answer:
    """Show the last duel, save or check again, with a choice made after seeing it.

    Its cards and dice stay, and only what is new is thrown. A loss already applied is corrected,
    and never applied twice. WHO picks one character's part.
    """
    pairings = _stored(session.scene)
    session.game(Sign("the last contest", (pairings[0].actor.system,)), *flag_signs("last", flags))
    choices = _choices(pairings[0].actor.system, flags)
    changed, unused = {}, set(choices)
    for at in _parts(pairings, words):
        changed[at], idle = with_options(_with_choices(session, pairings[at], choices))
        unused &= idle
        planned = plan(changed[at])
        if isinstance(planned, Skipped):
            raise InputError(refusal(planned))
        if apply:
            require_applicable(planned)
    refuse_unused(unused, f"that {pairings[0].request.command}")
    chance = session.chance(flags)
    scene, events = act(session.scene, Replay(changed, apply), chance)
    chance.finish()
    reports = [_report(event, apply) for event in events if isinstance(event, Resolved)]
    return Answer(Page(reports), scene if choices or apply or session.shared.rule else None)


def _stored(scene: Scene) -> Sequence[Pairing]:
    fault = scene.last_fault
    for pairing in scene.last:
        try:
            with_options(pairing)
        except (InputError, KeyError) as error:
            fault = str(error)
        declared = GAMES[pairing.actor.system].flags
        known = {flag.key for flags in declared.values() for flag in flags}
        for name in pairing.request.flags:
            if name not in known and name.partition("_")[2] not in known:
                fault = f"it has no flag {quote(name)}"
    if fault:
        raise StorageError(
            f"The last contest in scene.toml is damaged: {fault.rstrip('.')}. "
            "The next duel, save or check replaces it."
        )
    if not scene.last:
        raise InputError("There is no duel, save or check in this scene to go back to.")
    return scene.last


def _choices(game: str, flags: Flags) -> Flags:
    """The flags to add to the request. A result announced now is that of a choice made now."""
    choices = {}
    for flag in GAMES[game].flags.get("last", ()):
        if flag.key not in flags or flag.key in ("cards", "dice"):
            continue
        chosen = [choice for choice in flag.result_of if choice in flags]
        if flag.result_of and len(chosen) != 1:
            either = listing(f"--{dashed(choice)}" for choice in flag.result_of)
            raise InputError(f"{flag.names[0]} is the result of either {either}. Give one with it.")
        choices["_".join([*chosen, flag.key])] = flags[flag.key]
    return choices


def _with_choices(session: Session, pairing: Pairing, choices: Flags) -> Pairing:
    request, draws = pairing.request, pairing.draws or Draws()
    stale = {
        flag.rethrows
        for flag in GAMES[pairing.actor.system].flags.get("last", ())
        if flag.key in choices and str(choices[flag.key]) != str(request.flags.get(flag.key))
    }
    return pairing._replace(
        request=request._replace(flags={**request.flags, **choices}),
        house=session.with_rule_flags(pairing.house),
        draws=draws._replace(dice={step: d for step, d in draws.dice.items() if step not in stale}),
    )


def _parts(pairings: Sequence[Pairing], words: Sequence[str]) -> list[int]:
    """The places of the pairings that these characters were in."""
    sides = [
        {"pc" if b.sheetless else b.id: b for b in (each.actor, each.other)} for each in pairings
    ]
    everyone = {who: block for side in sides for who, block in side.items()}
    present = [Found(block._replace(name=who)) for who, block in everyone.items()]
    wanted = set()
    for word in filter(None, ",".join(words).split(",")):
        found = match(word, present)
        if not found:
            names = listing(everyone, "and")
            raise InputError(f"{quote(word)} was not in the last contest, which had {names}.")
        wanted |= {each.block.id for each in found}
    return [at for at, ids in enumerate(sides) if not words or wanted & ids.keys()]


def _report(event: Resolved, applying: bool) -> Report:
    report = result(event)
    if applying and event.applied == event.planned.pairing.applied:
        report = report._replace(notes=[*report.notes, "It was applied already."])
    return report._replace(recap=f"Again, {report.recap}")
