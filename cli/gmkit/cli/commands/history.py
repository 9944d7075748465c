"""The commands of the campaign's history: `undo`, `redo`, `log`, `note` and `recap`."""

from collections.abc import Sequence
from itertools import groupby

import click

from gmkit.cli.arguments import one_word
from gmkit.cli.params import number, single_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError
from gmkit.fight import actions
from gmkit.fight.events import Event, What
from gmkit.fight.recap import accounts, for_players
from gmkit.fight.scene import History, Scene
from gmkit.fight.step import Step, act
from gmkit.games.common.fields import HouseRules
from gmkit.render.output import Format, Page
from gmkit.render.recap import recap_facts, recap_reports
from gmkit.report import Grid, Line, Report, Row, Span, Style
from gmkit.storage import history
from gmkit.storage import log as log_file
from gmkit.storage.logged_events import logged_steps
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
    scenes = [session.scene, *_scenes_to_restore(session, words, -1)]
    return _travelled("Undone", [scene.history for scene in scenes[:-1]], scenes[-1])


@click.command("redo", cls=Command, epilog=_EXAMPLES + "gmkit redo")
@words_argument("[N]")
def redo(session: Session, words: tuple[str, ...]) -> Answer:
    """Make again what was undone, with the same result."""
    scenes = _scenes_to_restore(session, words, 1)
    return _travelled("Redone", [scene.history for scene in scenes], scenes[-1])


def _scenes_to_restore(session: Session, words: tuple[str, ...], direction: int) -> list[Scene]:
    """Return the scenes that these undo or redo steps pass through, nearest first."""
    word = one_word(session, words, "number of steps") if words else "1"
    if not is_number(word) or as_number(word) < 1:
        raise InputError(f"'gmkit {session.command}' takes a number of steps, not {quote(word)}.")
    furthest_first = range(as_number(word), 0, -1)
    return [history.travel(session.campaign, direction * steps) for steps in furthest_first][::-1]


def _travelled(verdict: str, steps: list[History], scene: Scene) -> Answer:
    reports = []
    for step in steps:
        facts = {"step": step.step, "command": step.command, "recap": step.recap}
        rows = [Row("", "", step.recap)] if step.recap else []
        recap = f"{verdict}: {step.command}"
        reports.append(Report(verdict, step.command, rows, facts, Style.MIXED, recap=recap))
    restored = Step(scene, HouseRules())
    restored.events.append(Event(What.UNDO_OR_REDO))
    return Answer(Page(reports), restored)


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
    entries, unreadable = log_file.read(
        session.campaign, _ON_A_SCREEN if most is None and session.on_terminal else most
    )
    reports = [
        Report(
            str(entry.step),
            entry.command,
            [Row("", "", line) for line in entry.recap],
            entry.table(),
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
    return Answer(Page(reports, overview, drawn=lambda: [_table(entries)] if entries else []))


def _table(entries: Sequence[log_file.Entry]) -> Report:
    rows: list[Sequence[Line]] = []
    for round_, group in groupby(entries, lambda entry: entry.round):
        lines = (row for entry in group for row in _rows(entry))
        rows += [
            ["" if at else str(round_), str(r.number), r.working] for at, r in enumerate(lines)
        ]
    return Report("Log", "", figure=Grid(("Round", "Step", "What happened"), rows))


def _rows(entry: log_file.Entry) -> list[Row]:
    lines = entry.recap or [entry.command]
    if entry.command.partition(" ")[0] in ("undo", "redo"):
        return [Row("", "", [Span(line, Style.DIM)]) for line in lines]
    return [Row("", "" if at else entry.step, line) for at, line in enumerate(lines)]


@click.command("note", cls=Command, epilog="gmkit note The bell rings for the third time")
@words_argument("TEXT...")
def note(session: Session, words: tuple[str, ...]) -> Answer:
    """Add a line of your own to the log, as a step."""
    text = " ".join(map(as_text, words)).strip()
    if not text:
        raise InputError("Give the text: gmkit note The bell rings")
    step = act(session.scene, session.house, actions.note, text)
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
    entries, unreadable = log_file.read(session.campaign)
    if unreadable:
        session.warn(f"{plural(unreadable, 'entry', 'entries')} in the log could not be read.")
    scenes = accounts(logged_steps(entries, session.scene)) if entries else []
    if not scenes:
        return Answer(Page([]), asides=["Nothing has happened yet."])
    scenes = scenes if every else scenes[-1:]
    if not unreadable and any(each.events(What.MISSING) for each in scenes):
        session.warn("A step is missing from the log, so the recap's totals may be wrong.")
    if players:
        scenes = list(map(for_players, scenes))
    records = [Report(each.date, "", facts=recap_facts(each)) for each in scenes]
    told = [report for each in scenes for report in recap_reports(each)]
    return Answer(Page(records, told, piped_as=Format.MARKDOWN))
