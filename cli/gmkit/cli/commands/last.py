"""`gmkit last`."""

from collections.abc import Sequence
from functools import partial

import click

from gmkit.cli import suggestions
from gmkit.cli.contests import announced_for_each, require_applicable
from gmkit.cli.params import apply_option, game_options, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.dice.cards import Deck
from gmkit.dice.chance import Chance, Dealer
from gmkit.errors import InputError, StorageError
from gmkit.fight.contests import Contest, foresee, plan, play
from gmkit.fight.events import Result
from gmkit.fight.pairing import Pairing, Skipped, waits_for_apply
from gmkit.fight.scene import Scene
from gmkit.fight.step import act
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block
from gmkit.games.common.flags import CARDS, DICE, CommandName, Flags, refuse_unused
from gmkit.render.contests import results
from gmkit.render.output import Page
from gmkit.report import Report
from gmkit.storage.finder import Match, by_name
from gmkit.storage.readers.game_choice import GameHint, flag_hints
from gmkit.words import dashed, listing, quote


def _in_last_contest(line: suggestions.PartialLine) -> list[str]:
    sides = (side for each in line.session.scene.last for side in (each.actor, each.other))
    return [side.id for side in sides if not side.sheetless]


@click.command(
    "last",
    cls=Command,
    params=game_options(CommandName.LAST),
    epilog="""
        gmkit scene add tamsin marsh-troll
        gmkit save tamsin --against marsh-troll --dice 1,1,2,4,5
        # Having seen the blow, she Defends, and takes what is left
        gmkit last --defend --apply
    """,
)
@words_argument("[WHO]", _in_last_contest)
@apply_option
def last(session: Session, words: tuple[str, ...], apply: bool | None, flags: Flags) -> Answer:
    """Go back to the last duel, save or check, with a late choice.

    Its cards and dice stay, and only what is new is thrown. A loss already applied is corrected,
    and never applied twice. --total or --score mends a misheard number. WHO picks one
    character's part.
    """
    pairings = _stored(session.scene)
    session.game(
        GameHint("the last contest", (pairings[0].actor.system,)),
        *flag_hints(CommandName.LAST, flags),
    )
    parts = _parts(session, pairings, words)
    choices, together = _choices(parts[0], flags), pairings[-1].situation.lead is not None
    each_own = announced_for_each(session, CommandName.LAST, flags, len(parts), together)
    mended, unused = [], set(choices.typed)
    for pairing, own in zip(parts, each_own, strict=True):
        chosen, idle = _with_choices(session, pairing, _choices(pairing, own)).with_options()
        mended.append(chosen)
        unused &= idle
    contest, plans = Contest(mended, mending=True), []
    for planned in foresee(session.scene, session.house, contest):
        if isinstance(planned, Skipped):
            raise InputError(planned.reason)
        if apply:
            require_applicable(planned)
        plans.append(planned.plan)
    refuse_unused(unused, f"that {pairings[0].request.command}")

    applying = bool(choices.typed) and session.env.at_prompt if apply is None else apply
    contest, chance = contest._replace(plans=plans, applying=applying), session.chance(flags)
    step = act(session.scene, session.house, play, contest, chance)
    chance.finish()
    played = [event.result for event in step.events if event.result]
    reports = list(map(partial(_again, bool(apply)), played, results(step.events, session.house)))
    return Answer(Page(reports), step if choices.typed or apply or session.shared.rule else None)


def _stored(scene: Scene) -> Sequence[Pairing]:
    fault = scene.last_fault
    for pairing in scene.last:
        try:
            pairing.with_options()
        except (InputError, KeyError) as error:
            fault = str(error)
        declared = SCHEMAS[pairing.actor.system].flags
        known = {flag.key for flags in declared.values() for flag in flags}
        for name in pairing.request.flags.typed:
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


def _choices(pairing: Pairing, flags: Flags) -> Flags:
    """Return the flags to add to the request.

    A result that is announced with a choice is that choice's. Alone, it mends the latest throw.
    """
    choices = {}
    for flag in SCHEMAS[pairing.actor.system].flags_of(CommandName.LAST):
        if flag not in flags or flag in (CARDS, DICE):
            continue
        chosen = [choice for choice in flag.result_of if choice in flags.typed]
        if len(chosen) > 1:
            either = listing(f"--{dashed(choice)}" for choice in flag.result_of)
            raise InputError(
                f"{flag.names[0]} is the result of either {either}. Give only one with it."
            )
        choice = chosen[0] if chosen else _latest_choice(pairing) if flag.result_of else ""
        choices[flag.after(choice).key if choice else flag.key] = flags.typed[flag.key]
    return Flags(choices)


def _latest_choice(pairing: Pairing) -> str:
    """Return the late choice whose throw came last, if one was thrown."""
    rules, planned = pairing.rules, plan(pairing.with_options()[0])
    if isinstance(planned, Skipped) or rules.latest_choice is None:
        return ""
    return rules.latest_choice(rules.resolve(planned.plan, Dealer(Chance(), Deck(), pairing.draws)))


def _with_choices(session: Session, pairing: Pairing, choices: Flags) -> Pairing:
    before, declared = (
        pairing.request.flags,
        SCHEMAS[pairing.actor.system].flags_of(CommandName.LAST),
    )
    made = [flag for flag in declared if flag in choices]
    stale = {f.rethrows for f in made if str(choices.typed[f.key]) != str(before.typed.get(f.key))}
    flags = before.without(name for flag in made for name in flag.replaces) | choices.typed
    dice = {name: faces for name, faces in pairing.draws.dice.items() if name not in stale}
    return pairing._replace(
        request=pairing.request._replace(flags=flags),
        house=session.with_rule_flags(pairing.house),
        draws=pairing.draws._replace(dice=dice),
    )


def _parts(session: Session, pairings: Sequence[Pairing], words: Sequence[str]) -> list[Pairing]:
    """Return the pairings that these characters were in."""
    sides = list(map(_sides, pairings))
    everyone = {who: block for side in sides for who, block in side.items()}
    present = [Match(block._replace(name=who)) for who, block in everyone.items()]
    wanted = set()
    for word in filter(None, ",".join(words).split(",")):
        named = session.finder.by_handle(word) or by_name(word, present)
        found = [e for e in named or session.finder.in_scene(word) if e.block.id in everyone]
        if not found:
            names = listing(everyone, "and")
            raise InputError(f"{quote(word)} was not in the last contest, which had {names}.")
        wanted |= {each.block.id for each in found}
    return [each for each in pairings if not wanted or wanted & _sides(each).keys()]


def _sides(pairing: Pairing) -> dict[str, Block]:
    """Return both sides by their ids: those that they had then, and any that they have now."""
    sides = {"pc" if b.sheetless else b.id: b for b in (pairing.actor, pairing.other)}
    now = {pairing.actor_id: pairing.actor, pairing.other_id: pairing.other}
    return sides | {who: block for who, block in now.items() if who}


def _again(applying: bool, event: Result, report: Report) -> Report:
    before = event.planned.pairing
    new = (each for each in event.pairing.applied if each not in before.applied)
    if applying and before.is_applied and not any(waits_for_apply(each.effect) for each in new):
        report = report._replace(notes=[*report.notes, "It was applied already."])
    return report._replace(recap=f"Again, {report.recap}")
