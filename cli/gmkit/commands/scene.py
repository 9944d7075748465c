"""`gmkit scene`."""

from collections.abc import Sequence

from gmkit.campaign.joining import Joining
from gmkit.campaign.scene import Scene
from gmkit.campaign.who import BESTIARY, SAMPLES, SCENE
from gmkit.commands.common.describing import describe, roster
from gmkit.commands.common.editing import in_scene
from gmkit.commands.shell.command import command
from gmkit.commands.shell.group import Group
from gmkit.commands.shell.options import COUNT, count_of
from gmkit.commands.shell.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games import load_game
from gmkit.games.block import Block
from gmkit.output.printing import Page
from gmkit.report import Report, Span
from gmkit.words import listing, plural


@command("scene", examples="gmkit scene")
def show(session: Session) -> Answer:
    """Show everyone in play, the round, and the campaign's path."""
    return Answer(_whole(session, session.scene))


@command(
    "add [WHO...]",
    {"Flags": [COUNT]},
    words=["anyone"],
    examples="""
        gmkit scene add kestrel ashen-marshal
        gmkit scene add redline-guard --count 3
        gmkit npc new Thug --phys 2 | gmkit scene add
    """,
)
def add(session: Session) -> Answer:
    """Bring characters into play.

    An NPC whose name is taken gets the next number. A player who is already there gets the new
    sheet, and keeps wounds and conditions.
    """
    count = count_of(session.flags)
    found = session.sheets(session.words, exact_first=(BESTIARY, SCENE, SAMPLES))
    joining = Joining(session.scene, session.rules())
    for each in found:
        joining.add([each.block] * count, copy=each.in_scene)
    notes = [f"Refreshed: {listing(joining.refreshed, 'and')}."] * bool(joining.refreshed)
    return Answer(_some(session, "Joined", joining.joined, notes), joining.scene)


@command(
    "remove WHO...",
    words=["scene"],
    examples="""
        gmkit scene add redline-guard --count 3
        gmkit scene remove redline-guard-2 > fled.toml
    """,
)
def remove(session: Session) -> Answer:
    """Take characters out of play, and print them."""
    if not session.words:
        raise InputError("Name who leaves: gmkit scene remove WHO")
    leaving = in_scene(session, session.words)
    return Answer(_some(session, "Left", leaving), session.scene.without(b.id for b in leaving))


@command("next", examples="gmkit scene next")
def next_(session: Session) -> Answer:
    """Start a round: timed conditions count down, and telegraphs are shown."""
    scene, ended = session.scene.next_round()
    notes = [f"{block.name}: {name} ends." for block, name in ended]
    return Answer(
        _whole(session, scene, notes, recap=" ".join([f"Round {scene.round} begins.", *notes])),
        scene,
    )


@command("end", examples="gmkit scene end")
def end(session: Session) -> Answer:
    """End the scene: the NPCs leave and are printed, and the players stay.

    The deck stays as it is. In METTLE, Mettle above 0 refills.
    """
    blocks = session.scene.characters.values()
    leaving = [block for block in blocks if block.kind == "npc"]
    players = [block for block in blocks if block.kind == "pc"]
    rested = [load_game(block.system).rest(block, session.rules()) for block in players]
    refilled = [
        after.name for before, after in zip(players, rested, strict=True) if before != after
    ]
    notes = [f"Staying: {listing((block.name for block in players), 'and')}."] * bool(players)
    notes += [f"Refilled: {listing(refilled, 'and')}."] * bool(refilled)
    scene = session.scene.without(block.id for block in leaving).put(rested)
    return Answer(
        _some(session, "Scene over", leaving, notes), scene._replace(round=1, labels=(), last=())
    )


@command("recover", examples="gmkit scene recover")
def recover(session: Session) -> Answer:
    """Replace a damaged or missing scene with the last good one.

    The damaged file is kept beside it.
    """
    from gmkit.campaign import history

    # Once with no lock, so that a refusal makes no files.
    history.last_good(session.campaign)
    with history.changing(session.campaign, session.warn):
        scene = history.last_good(session.campaign)
        after = f"as it was after '{scene.history.command}'" if scene.history.step else "empty"
        page = _whole(session, scene)
        session.output.verify(page)
        kept = history.recover(session.campaign, scene)
    return Answer(page, asides=[f"The scene is {after}." + f" The other is in {kept}" * bool(kept)])


def _whole(session: Session, scene: Scene, notes: Sequence[str] = (), recap: str = "") -> Page:
    described = [describe(block, session.rules()) for block in scene.characters.values()]
    folder, entries, warnings = session.campaign.folder, [], []
    for each in described:
        held = len(scene.hands.get(each.block.id, ()))
        entries.append((each, each.sheet.headline + f"; holds {plural(held, 'card')}" * bool(held)))
        warnings += [
            row._replace(label=each.block.name) for row in each.sheet.warnings if each.health.to_out
        ]
    notes = [*notes, *["No one is in play. See 'gmkit scene add'."] * (not described)]
    listed = roster(f"Round {scene.round}", [Span(folder, "dim")], entries)
    overview = [listed._replace(notes=notes, recap=recap)]
    overview += [Report("Telegraphs", "", warnings, tone="mixed")] * bool(warnings)
    reports = [each.whole() for each in described]
    where = {"round": scene.round, "campaign": folder}
    reports = [report._replace(facts={**report.facts, **where}) for report in reports]
    return Page(reports, overview, characters=True, comment=f"Round {scene.round}, in {folder}")


def _some(session: Session, verb: str, blocks: Sequence[Block], notes: Sequence[str] = ()) -> Page:
    described = [describe(block, session.rules()) for block in blocks]
    listed = roster(verb, "", ((each, each.sheet.headline) for each in described))
    recap = f"{verb}: {listing((block.name for block in blocks), 'and')}" if blocks else verb
    overview = [listed._replace(notes=notes, recap=recap)]
    return Page([each.whole() for each in described], overview, characters=True)


scene = Group(
    "scene",
    "Show and change who is in play.",
    {"add": add, "remove": remove, "next": next_, "end": end, "recover": recover},
    default=show,
)
