"""`undo`, `redo` and `log`."""

from itertools import groupby

import click

from gmkit.campaign import history
from gmkit.campaign import log as log_file
from gmkit.commands.clicking import Command
from gmkit.commands.options import (
    number,
)
from gmkit.commands.session import Answer, Session
from gmkit.fight.scene import History, Scene
from gmkit.output.printing import Page
from gmkit.report import Report, Row, Span
from gmkit.words import plural

_ON_A_SCREEN = 20
_EXAMPLES = """
    gmkit scene add redline-guard
    gmkit health redline-guard -3
    gmkit undo
"""


@click.command("undo", cls=Command, epilog=_EXAMPLES)
def undo(session: Session) -> Answer:
    """Take back the last step: its cards, damage and conditions together.

    The last 100 steps can be undone.
    """
    return _travelled("Undone", session.scene.history, history.travel(session.campaign, -1))


@click.command("redo", cls=Command, epilog=_EXAMPLES + "gmkit redo")
def redo(session: Session) -> Answer:
    """Make again a step that was undone, with the same result."""
    scene = history.travel(session.campaign, 1)
    return _travelled("Redone", scene.history, scene)


def _travelled(verdict: str, step: History, scene: Scene) -> Answer:
    facts = {"step": step.step, "command": step.command, "recap": step.recap}
    rows = [Row("", "", step.recap)] if step.recap else []
    report = Report(verdict, step.command, rows, facts, "mixed", recap=f"{verdict}: {step.command}")
    return Answer(Page([report]), scene)


@click.command(
    "log",
    cls=Command,
    epilog="""
        gmkit duel kestrel redline-guard
        gmkit log -n 5
        gmkit log --format markdown >> recap.md
    """,
)
@click.option("-n", "most", type=number(0), metavar="N", help="Only the last N steps.")
def log(session: Session, most: int | None) -> Answer:
    """Recap what has happened, oldest first.

    A terminal gets the last 20 steps, and a pipe all of them.
    """
    entries, unreadable = log_file.read(
        session.campaign, _ON_A_SCREEN if most is None and session.on_terminal else most
    )
    reports = [
        Report(
            str(entry.step),
            entry.command,
            [Row("", "", line) for line in entry.recap],
            entry._asdict(),
        )
        for entry in entries
    ]
    overview = [
        Report(f"Round {number}", "", [row for entry in group for row in _rows(entry)])
        for number, group in groupby(entries, lambda entry: entry.round)
    ]
    if unreadable:
        lost = plural(unreadable, "entry", "entries")
        session.warn(f"{lost} in {session.campaign.own('log.toml')} could not be read.")
    elif not entries and most != 0:
        return Answer(Page([]), asides=["Nothing has happened yet."])
    return Answer(Page(reports, overview))


def _rows(entry: log_file.Entry) -> list[Row]:
    lines = entry.recap or [entry.command]
    if entry.command in ("undo", "redo"):
        return [Row("", "", [Span(line, "dim")]) for line in lines]
    return [Row("", "" if at else entry.step, line) for at, line in enumerate(lines)]
