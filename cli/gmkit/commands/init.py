"""`gmkit init`."""

import os

from gmkit.campaign import disk
from gmkit.campaign.settings import starter
from gmkit.campaign.store import SETTINGS
from gmkit.campaign.who import BESTIARY
from gmkit.commands.shell.command import command
from gmkit.commands.shell.session import Answer, Session
from gmkit.errors import InputError
from gmkit.output.printing import Page
from gmkit.report import Report, Row


@command("init", examples="gmkit init --system mettle")
def init(session: Session) -> Answer:
    """Make this folder a campaign.

    It gets a gmkit.toml for house rules and a bestiary folder for stat blocks. Commands run in it,
    or in any folder below, then share its scene. --system sets its usual game.
    """
    folder = session.campaign.folder if session.folder else os.getcwd()
    path = os.path.join(folder, SETTINGS)
    if os.path.lexists(path):
        raise InputError(
            f"{path} is already there, and was left as it is. Edit it to change anything."
        )
    rows = [
        Row(SETTINGS, "", "your house rules"),
        Row(f"{BESTIARY}/", "", "your stat blocks, in .toml files"),
    ]
    page = Page(
        [Report("New campaign", folder, rows, {"campaign": folder, "system": session.system})]
    )
    session.output.verify(page)
    try:
        os.makedirs(os.path.join(folder, BESTIARY), exist_ok=True)
    except OSError as error:
        raise disk.failure("make", os.path.join(folder, BESTIARY), error) from None
    disk.replace(path, starter(session.system).encode())
    elsewhere = os.path.realpath(session.campaign.folder) != os.path.realpath(folder)
    return Answer(
        page, asides=["GMKIT_CAMPAIGN names another folder: unset it to use this one."] * elsewhere
    )
