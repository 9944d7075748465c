"""`npc sheet`."""

import click

from gmkit.campaign.who import SCENE
from gmkit.commands import offers
from gmkit.commands.clicking import Command
from gmkit.commands.options import words_argument
from gmkit.commands.session import Answer, Session
from gmkit.output.printing import Page
from gmkit.report import Report
from gmkit.views.characters import describe
from gmkit.views.screens import prep_sheet
from gmkit.words import plural


@click.command(
    "sheet",
    cls=Command,
    epilog="""
        gmkit npc sheet ashen-marshal ironclad-enforcer kestrel
        gmkit npc new Thug --phys 2 --count 5 | gmkit npc sheet --format markdown >> prep.md
    """,
)
@words_argument("[WHO...]", offers.anyone)
def sheet(session: Session, words: tuple[str, ...]) -> Answer:
    """Show a line of numbers for each, with copies on one line.

    With no WHO it reads stat blocks from a pipe, or else shows the scene.
    """
    found = (
        session.sheets(words) if words or session.finder.piped() else session.finder.place(SCENE)
    )
    described = [describe(each.block, session.house) for each in found]
    shown = Report(
        plural(len(found), "character"), "", figure=prep_sheet(described) if found else None
    )
    return Answer(Page([each.numbers() for each in described], [shown]))
