"""`gmkit scene`."""

from collections.abc import Sequence

import click

from gmkit.campaign import history
from gmkit.campaign.who import BESTIARY, SAMPLES, SCENE
from gmkit.commands import offers
from gmkit.commands.clicking import Command, Group
from gmkit.commands.editing import in_scene
from gmkit.commands.options import (
    count_option,
    words_argument,
)
from gmkit.commands.session import Answer, Session
from gmkit.errors import InputError
from gmkit.fight.actions import EndScene, NextRound, act
from gmkit.fight.events import Ended, Left, Rested
from gmkit.fight.joining import Joining
from gmkit.fight.scene import Scene
from gmkit.games.common.block import Block
from gmkit.output.printing import Page
from gmkit.report import Report, Span
from gmkit.views.characters import describe, roster
from gmkit.words import listing, plural


@click.command("scene", cls=Command, epilog="gmkit scene")
def show(session: Session) -> Answer:
    """Show everyone in play, the round, and the campaign's path."""
    return Answer(_whole(session, session.scene))


@click.command(
    "add",
    cls=Command,
    epilog="""
        gmkit scene add kestrel ashen-marshal
        gmkit scene add redline-guard --count 3
        gmkit npc new Thug --phys 2 | gmkit scene add
    """,
)
@words_argument("[WHO...]", offers.anyone)
@count_option
def add(session: Session, words: tuple[str, ...], count: int | None) -> Answer:
    """Bring characters into play.

    An NPC whose name is taken gets the next number. A player who is already there gets the new
    sheet, and keeps wounds and conditions.
    """
    found = session.sheets(words, exact_first=(BESTIARY, SCENE, SAMPLES))
    joining = Joining(session.scene, session.house)
    for each in found:
        joining.add([each.block] * (count or 1), copy=each.in_scene)
    notes = [f"Refreshed: {listing(joining.refreshed, 'and')}."] if joining.refreshed else []
    return Answer(_some(session, "Joined", joining.joined, notes), joining.scene)


@click.command(
    "remove",
    cls=Command,
    epilog="""
        gmkit scene add redline-guard --count 3
        gmkit scene remove redline-guard-2 > fled.toml
    """,
)
@words_argument("WHO...", offers.in_scene)
def remove(session: Session, words: tuple[str, ...]) -> Answer:
    """Take characters out of play, and print them."""
    if not words:
        raise InputError("Name who leaves: gmkit scene remove WHO")
    leaving = in_scene(session, words)
    return Answer(_some(session, "Left", leaving), session.scene.without(b.id for b in leaving))


@click.command("next", cls=Command, epilog="gmkit scene next")
def next_(session: Session) -> Answer:
    """Start a round: timed conditions count down, and telegraphs are shown."""
    scene, events = act(session.scene, NextRound(), session.chance())
    notes = [f"{e.bearer.name}: {e.condition.name} ends." for e in events if isinstance(e, Ended)]
    return Answer(
        _whole(session, scene, notes, recap=" ".join([f"Round {scene.round} begins.", *notes])),
        scene,
    )


@click.command("end", cls=Command, epilog="gmkit scene end")
def end(session: Session) -> Answer:
    """End the scene: the NPCs leave and are printed, and the players stay.

    The deck stays as it is. In METTLE, Mettle above 0 refills.
    """
    scene, events = act(session.scene, EndScene(), session.chance())
    staying = [block.name for block in scene.characters.values()]
    refilled = [event.block.name for event in events if isinstance(event, Rested)]
    notes = [
        f"{label}: {listing(names, 'and')}."
        for label, names in (("Staying", staying), ("Refilled", refilled))
        if names
    ]
    leaving = [event.block for event in events if isinstance(event, Left)]
    return Answer(_some(session, "Scene over", leaving, notes), scene)


@click.command("recover", cls=Command, epilog="gmkit scene recover")
def recover(session: Session) -> Answer:
    """Replace a damaged or missing scene with the last good one.

    The damaged file is kept beside it.
    """
    # Once with no lock, so that a refusal makes no files.
    history.last_good(session.campaign)
    with history.changing(session.campaign, session.warn):
        scene = history.last_good(session.campaign)
        after = f"as it was after '{scene.history.command}'" if scene.history.step else "empty"
        page = _whole(session, scene)
        session.output.verify(page)
        kept = history.recover(session.campaign, scene)
    other = f" The other is in {kept}" if kept else ""
    return Answer(page, asides=[f"The scene is {after}.{other}"])


def _whole(session: Session, scene: Scene, notes: Sequence[str] = (), recap: str = "") -> Page:
    described = [describe(block, session.house) for block in scene.characters.values()]
    folder, entries, warnings = session.campaign.folder, [], []
    for each in described:
        held = len(scene.hands.get(each.block.id, ()))
        entries.append(
            (each, each.sheet.headline + (f"; holds {plural(held, 'card')}" if held else ""))
        )
        warnings += [
            row._replace(label=each.block.name) for row in each.sheet.warnings if each.health.to_out
        ]
    if not described:
        notes = [*notes, "No one is in play. See 'gmkit scene add'."]
    listed = roster(f"Round {scene.round}", [Span(folder, "dim")], entries)
    overview = [listed._replace(notes=notes, recap=recap)]
    if warnings:
        overview.append(Report("Telegraphs", "", warnings, tone="mixed"))
    reports = [each.whole() for each in described]
    where = {"round": scene.round, "campaign": folder}
    reports = [report._replace(facts={**report.facts, **where}) for report in reports]
    return Page(reports, overview, characters=True, comment=f"Round {scene.round}, in {folder}")


def _some(session: Session, verb: str, blocks: Sequence[Block], notes: Sequence[str] = ()) -> Page:
    described = [describe(block, session.house) for block in blocks]
    listed = roster(verb, "", ((each, each.sheet.headline) for each in described))
    recap = f"{verb}: {listing((block.name for block in blocks), 'and')}" if blocks else verb
    overview = [listed._replace(notes=notes, recap=recap)]
    return Page([each.whole() for each in described], overview, characters=True)


scene = Group(
    "scene",
    {"add": add, "remove": remove, "next": next_, "end": end, "recover": recover},
    default=show,
    help="Show and change who is in play.",
)
