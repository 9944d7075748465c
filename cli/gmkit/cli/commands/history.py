"""The commands of the campaign's history: `undo`, `redo`, `log`, `note` and `recap`."""

from collections.abc import Sequence
from itertools import groupby

import click

from gmkit.cli.arguments import one_word
from gmkit.cli.params import number, single_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError
from gmkit.fight.actions import Note
from gmkit.fight.events import EventKind
from gmkit.fight.recap import accounts
from gmkit.fight.scene import Scene
from gmkit.fight.step import act
from gmkit.render.output import Format, Page
from gmkit.render.recap import recap_facts, recap_reports
from gmkit.report import Grid, Line, Report, Row, Span, Style
from gmkit.storage import history
from gmkit.storage import log as log_file
from gmkit.storage.entries import Entry
from gmkit.storage.past import logged_steps
from gmkit.words import as_number, as_text, is_number, plural, quote

_ON_A_SCREEN = 20
_EXAMPLES = """
    gmkit scene add redline-guard
    gmkit health redline-guard -3
    gmkit undo
"""


@click.command("undo", cls=Command, epilog=_EXAMPLES)
@words_argument("[N]")
def undo(session: Session, words: tuple[str, ...]) -> Answer:
    """Take back the last step, or N steps.

    Cards, damage and turns go back together. The last 100 steps can be undone.
    """
    travel = history.travel(session.campaign, -_steps(session, words))
    return _travelled("Undone", travel.scenes[:-1], travel)


@click.command("redo", cls=Command, epilog=_EXAMPLES + "gmkit redo")
@words_argument("[N]")
def redo(session: Session, words: tuple[str, ...]) -> Answer:
    """Make again what was undone, with the same result."""
    travel = history.travel(session.campaign, _steps(session, words))
    return _travelled("Redone", travel.scenes[1:], travel)


def _steps(session: Session, words: tuple[str, ...]) -> int:
    word = one_word(session, words, "number of steps") if words else "1"
    if not is_number(word) or as_number(word) < 1:
        raise InputError(f"'gmkit {session.command}' takes a number of steps, not {quote(word)}.")
    return as_number(word)


def _travelled(verdict: str, scenes: Sequence[Scene], travel: history.Travel) -> Answer:
    """Report the step that made each of these scenes."""
    reports = []
    for step in (scene.history for scene in scenes):
        facts = {"step": step.step, "command": step.command, "recap": step.recap}
        rows = [Row("", "", step.recap)] if step.recap else []
        recap = f"{verdict}: {step.command}"
        reports.append(Report(verdict, step.command, rows, facts, Style.MIXED, recap=recap))
    return Answer(Page(reports), travel)


@click.command(
    "log",
    cls=Command,
    epilog="""
        gmkit duel kestrel redline-guard
        gmkit log -n 5
        gmkit log --format markdown >> log.md
    """,
)
@single_option("-n", "most", type=number(0), metavar="N", help="Only the last N steps.")
def log(session: Session, most: int | None) -> Answer:
    """List every step, oldest first.

    A terminal gets the last 20 steps, and a pipe all of them.
    """
    if most is None and session.on_terminal:
        most = _ON_A_SCREEN
    entries, unreadable = log_file.read(session.campaign, most)
    reports = [_report(entry) for entry in entries]
    overview = [
        Report(f"Round {number}", "", [row for entry in group for row in _rows(entry)])
        for number, group in groupby(entries, lambda entry: entry.round)
    ]
    if unreadable:
        lost = plural(unreadable, "entry", "entries")
        session.warn(f"{lost} in {session.campaign.own('log.toml')} could not be read.")
    elif not entries and most != 0:
        return Answer(Page([]), asides=["Nothing has happened yet."])
    return Answer(Page(reports, overview, drawn=lambda: [_table(entries)] if entries else []))


def _report(entry: Entry) -> Report:
    facts = {"step": entry.step, "round": entry.round, "time": entry.time}
    facts |= {"command": entry.command, "recap": entry.recap}
    rows = [Row("", "", line) for line in entry.recap]
    return Report(str(entry.step), entry.command, rows, facts)


def _table(entries: Sequence[Entry]) -> Report:
    rows: list[Sequence[Line]] = []
    for round_, group in groupby(entries, lambda entry: entry.round):
        lines = (row for entry in group for row in _rows(entry))
        rows += [
            ["" if index else str(round_), str(row.number), row.working]
            for index, row in enumerate(lines)
        ]
    return Report("Log", "", figure=Grid(("Round", "Step", "What happened"), rows))


def _rows(entry: Entry) -> list[Row]:
    lines = entry.recap or [entry.command]
    if entry.restores is not None:
        return [Row("", "", [Span(line, Style.DIM)]) for line in lines]
    return [Row("", "" if index else entry.step, line) for index, line in enumerate(lines)]


@click.command("note", cls=Command, epilog="gmkit note The bell rings for the third time")
@words_argument("TEXT...")
def note(session: Session, words: tuple[str, ...]) -> Answer:
    """Add a line of your own to the log, as a step."""
    text = " ".join(map(as_text, words)).strip()
    if not text:
        raise InputError("Give the text: gmkit note The bell rings")
    step = act(session.scene, session.house, Note(text))
    return Answer(Page([Report("Noted", text, facts={"note": text}, recap=text)]), step)


@click.command(
    "recap",
    cls=Command,
    epilog="""
        gmkit scene add kestrel ashen-marshal
        gmkit duel kestrel ashen --total 30 --damage 6 --apply
        gmkit recap
        gmkit recap --all --players > story.md
    """,
)
@click.option("--all", "every", is_flag=True, help="Every scene, each under its date.")
@click.option("--players", is_flag=True, help="No notes, hidden characters or NPCs' numbers.")
def recap(session: Session, every: bool, players: bool) -> Answer:
    """Tell the latest scene as it finally stood.

    Undone steps are gone, and corrections are made. It goes round by round, and ends with who fell
    and what each dealt and took. A pipe gets Markdown.
    """
    scenes = accounts(logged_steps(session.campaign, every_scene=every), for_players=players)
    if not scenes:
        return Answer(Page([]), asides=["Nothing has happened yet."])
    if any(account.events(EventKind.MISSING) for account in scenes):
        session.warn("A step is missing from the log, so the recap's totals may be wrong.")
    records = [Report(account.date, "", facts=recap_facts(account)) for account in scenes]
    told = [report for account in scenes for report in recap_reports(account)]
    return Answer(Page(records, told, piped_as=Format.MARKDOWN))
