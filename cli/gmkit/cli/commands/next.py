"""`gmkit next`."""

import click

from gmkit.cli import suggestions
from gmkit.cli.editing import in_scene
from gmkit.cli.params import words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError
from gmkit.fight import order
from gmkit.fight.actions import NextTurn, Wait
from gmkit.fight.events import EventKind
from gmkit.fight.step import act
from gmkit.render.characters import names
from gmkit.render.contests import turn_notes
from gmkit.render.output import Page
from gmkit.render.screens import turn_rows, whose_turn
from gmkit.report import Caution, Report, Row


@click.command(
    "next",
    cls=Command,
    epilog="""
        gmkit scene add kestrel ashen-marshal
        gmkit next
        gmkit next --wait
        # Out of order
        gmkit next kestrel
    """,
)
@words_argument("[WHO]", suggestions.in_scene)
@click.option("--wait", is_flag=True, help="Whoever has the turn acts last in this round instead.")
def next_(session: Session, words: tuple[str, ...], wait: bool) -> Answer:
    """End the present turn, and start the next, or that of WHO.

    The first starts turns. Those who are out of the fight are passed over, and when nobody is left
    a new round starts. From then on an attack moves the turn too, unless it is --free.
    """
    house = session.house
    named = in_scene(session, words) if words else []
    able = [block for block in named if order.has_action(block, house)]
    ids = [block.id for block in named]
    step = act(session.scene, house, Wait(ids) if wait else NextTurn(ids))
    turn = step.scene.turns
    if not turn or not turn.now:
        raise InputError("No one in the scene can take a turn. See 'gmkit scene'.")

    scene = session.sources.with_handles(step.scene)
    waiting = list(order.TurnOrder(step.scene, house).waiting(step.scene))
    notes = turn_notes(step.events, house, but=EventKind.TURN_BEGINS)
    if wait and session.scene.turns and session.scene.turns.used:
        notes.append(Caution("They had begun their turn, and will now have a whole one."))
    if named and not able:
        notes.append(Caution(f"{names(named)} cannot act, but has the turn."))
    then = names(scene.characters[who] for who in waiting) or "a new round"
    report = Report(
        f"Round {scene.round}",
        whose_turn(scene),
        [*turn_rows(scene, house), Row("Then", "", then)],
        {"round": scene.round, "turn": list(turn.now), "waiting": waiting},
        notes=notes,
        recap=" ".join(turn_notes(step.events, house)),
    )
    return Answer(Page([report]), step)
