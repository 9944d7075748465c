"""`gmkit note`."""

import click

from gmkit.commands.clicking import Command
from gmkit.commands.options import words_argument
from gmkit.commands.session import Answer, Session
from gmkit.errors import InputError
from gmkit.output.printing import Page
from gmkit.report import Report
from gmkit.words import as_text


@click.command("note", cls=Command, epilog="gmkit note The bell rings for the third time")
@words_argument("TEXT...")
def note(session: Session, words: tuple[str, ...]) -> Answer:
    """Add a line of your own to the log, as a step."""
    text = " ".join(map(as_text, words)).strip()
    if not text:
        raise InputError("Give the text: gmkit note The bell rings")
    return Answer(
        Page([Report("Noted", text, facts={"note": text}, recap=text)]), session.scene, note=text
    )
