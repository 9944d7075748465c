"""`gmkit init`."""

import os
from textwrap import wrap

import click

from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games import SCHEMAS
from gmkit.language.who import BESTIARY
from gmkit.readers.settings import shown_value
from gmkit.render.output import Page
from gmkit.report import Report, Row
from gmkit.storage import disk
from gmkit.storage.campaign import SETTINGS
from gmkit.words import listing


@click.command("init", cls=Command, epilog="gmkit init --system mettle")
def init(session: Session) -> Answer:
    """Make this folder a campaign.

    It gets a gmkit.toml for house rules and a bestiary folder for stat blocks. Commands run in it,
    or in any folder below, then share its scene. --system sets its usual game.
    """
    folder = session.campaign.folder if session.shared.campaign else os.getcwd()
    path = os.path.join(folder, SETTINGS)
    if os.path.lexists(path):
        raise InputError(
            f"{path} is already there, and was left as it is. Edit it to change anything."
        )
    rows = [
        Row(SETTINGS, "", "your house rules"),
        Row(f"{BESTIARY}/", "", "your stat blocks, notes and spreadsheets"),
    ]
    facts = {"campaign": folder, "system": session.shared.system}
    page = Page([Report("New campaign", folder, rows, facts)])
    if session.shared.dry_run:
        return Answer(page)
    session.output.verify(page)
    bestiary = os.path.join(folder, BESTIARY)
    try:
        os.makedirs(bestiary, exist_ok=True)
    except OSError as error:
        raise disk.failure("make", bestiary, error) from None
    disk.replace(path, _starter(session.shared.system).encode())
    if os.path.realpath(session.campaign.folder) != os.path.realpath(folder):
        return Answer(
            page, asides=["GMKIT_CAMPAIGN names another folder: unset it to use this one."]
        )
    return Answer(page)


def _starter(system: str | None) -> str:
    """Return the file that `gmkit init` writes."""
    lines = [
        f"# The game to assume when nothing else says: {listing(SCHEMAS)}.",
        f'system = "{system}"' if system else f'# system = "{next(iter(SCHEMAS))}"',
        "",
        "# House rules. Each is shown with gmkit's own ruling: remove the # to change it.",
    ]
    for game in SCHEMAS.values():
        lines += ["", f"[{game.name}]"]
        for ruling in game.rulings:
            lines += [f"# {line}" for line in wrap(f"{ruling.help} Values: {ruling.values}.", 76)]
            lines += [f"# {ruling.key.partition('.')[2]} = {shown_value(ruling.default)}", ""]
        lines.pop()
    return "\n".join(lines) + "\n"
