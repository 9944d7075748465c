"""`gmkit scene`."""

import os
import time
from collections.abc import Callable, Sequence

import click

from gmkit.cli import suggestions
from gmkit.cli.arrivals import arrivals, refreshes
from gmkit.cli.editing import act_on, blocks_in_scene
from gmkit.cli.groups import Group
from gmkit.cli.params import count_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.rosters import joined_page, some
from gmkit.cli.session import Answer, Session
from gmkit.cli.stat_flags import split_flags, stat_options
from gmkit.errors import GmkitError, InputError
from gmkit.fight import order
from gmkit.fight.actions import EndScene, Leave, NextRound, PutFirst
from gmkit.fight.events import EventKind
from gmkit.fight.health import after_scene, has_fallen, is_out
from gmkit.fight.joining import Join
from gmkit.fight.scene import Scene
from gmkit.fight.step import act
from gmkit.games import game_of
from gmkit.games.common.block import Block
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Flags
from gmkit.language.who import Who, is_pattern
from gmkit.record import replace
from gmkit.render.changes import refresh_notes
from gmkit.render.characters import CharacterView, describe, names
from gmkit.render.contests import turn_notes
from gmkit.render.output import Format, Page, screen_size
from gmkit.render.screens import action_points, gm_screen, players_screen, turn_facts, whose_turn
from gmkit.report import Report, Row
from gmkit.storage import history
from gmkit.storage.campaign import scene_in_any_format
from gmkit.words import dashed, listing, shell_word


@click.command("scene", cls=Command, epilog="gmkit scene\ngmkit scene --players")
@click.option("--players", is_flag=True, help="Only what the players may know, in any format.")
@click.option("--watch", is_flag=True, help="Draw it again whenever it changes, until Ctrl-C.")
def show(session: Session, players: bool, watch: bool) -> Answer:
    """Show everyone in play, whose turn it is, and which campaign it is.

    > marks those who have the turn, and - those who have acted. The short word before each name is
    its handle, which any command takes as a WHO.
    """

    def page() -> Page:
        if not players:
            return _whole(session, session.scene)
        reports, screen = players_screen(session.scene, session.house)
        return Page(reports, [screen])

    if watch:
        keep_showing(session, page, discreet=players)
    return Answer(Page([], []) if watch else page())


@click.command(
    "add",
    cls=Command,
    flags=stat_options,
    epilog="""
        gmkit scene add kestrel ashen marshal 3 redline guards
        # With changes; someone new
        gmkit scene add ironclad hp 20 hidden
        gmkit scene add 2 dockers str 2 hp 6 hook 1d4
        gmkit npc new Thug --phys 2 | gmkit scene add
    """,
)
@words_argument("[WHO...]", suggestions.anyone)
@count_option
@click.option("--refresh", is_flag=True, help="Give those in the scene their edited stats.")
def add(
    session: Session, words: tuple[str, ...], count: int | None, refresh: bool, flags: Flags
) -> Answer:
    """Bring characters into play: by name, or made as 'npc new' would.

    An NPC whose name is taken gets the next number. A player who has left comes back as she left.
    One who is there takes whatever has changed in her sheet, and keeps what was set in play. With
    --refresh so does everyone, and nobody is added.
    """
    if refresh and (count or flags.typed):
        flag = "count" if count else dashed(next(iter(flags.typed)))
        raise InputError(f"--{flag} does not fit: --refresh adds nobody.")
    if refresh:
        step = act(session.scene, session.house, *refreshes(session, words))
    else:
        joining = arrivals(session, words, count, split_flags(flags)[0])
        step = act(session.scene, session.house, Join(joining))
        session.warn_of_unread_pipe(words)
    page, notes = joined_page(session, step), refresh_notes(step.events)
    # A pipe gets the characters alone, and the changes must not pass unseen.
    is_for_people = session.output.format_of(page) in (Format.RICH, Format.PLAIN, Format.MARKDOWN)
    return Answer(page, step, [] if is_for_people else notes)


@click.command(
    "order",
    cls=Command,
    epilog="""
        gmkit scene add kestrel ashen-marshal
        gmkit scene order ashen
        # By their rolls, highest first
        gmkit scene order ashen 9 kestrel 15
    """,
)
@words_argument("WHO...", suggestions.in_scene)
def order_(session: Session, words: tuple[str, ...]) -> Answer:
    """Put these first in the turn order, in this and later rounds.

    With a number for each, as from initiative, the highest goes first and turns start.
    """
    if not words:
        raise InputError("Name who goes first: gmkit scene order WHO...")
    from gmkit.language import command_words

    whos = command_words.order(words, session.names)
    _warn_of_second_turns(session, whos)
    first = [block.id for block in blocks_in_scene(session.with_sheets(*whos))]
    step = act(session.scene, session.house, PutFirst(first, any(map(str.isdecimal, words))))
    note = f"Order: {names(order.on_screen(step.scene))}."
    how_to_start = [] if step.scene.turns else ["To start the first turn: gmkit next"]
    return Answer(_whole(session, step.scene, [note, *how_to_start], note), step)


def _warn_of_second_turns(session: Session, whos: Sequence[Who]) -> None:
    """Warn of a name that is given twice, as in `vorr mara vorr`. `vorr npcs` is no such case."""
    placed: set[str] = set()
    for who in whos:
        for match in who.matches:
            if match.block.id in placed and not match.grouped and not is_pattern(who.text):
                name = match.block.id if match.several else shell_word(who.text)
                session.warn(
                    f"{match.block.name} is named twice, and has only the first place. "
                    f"To give a second turn when it comes: gmkit next {name}"
                )
            placed.add(match.block.id)


@click.command(
    "remove",
    cls=Command,
    epilog="""
        gmkit scene add redline-guard --count 3
        gmkit scene remove redline-guard-2 > fled.toml
    """,
)
@words_argument("WHO...", suggestions.in_scene)
def remove(session: Session, words: tuple[str, ...]) -> Answer:
    """Take characters out of play, and print them. 'scene add' can bring them back."""
    if not words:
        raise InputError("Name who leaves: gmkit scene remove WHO")
    found = session.sheets(words)
    step = act_on(session, found, [Leave([block.id for block in blocks_in_scene(found)])])
    leaving = step.told(EventKind.LEAVES)
    return Answer(some(session, "Left", leaving), step, _keep_reminders(session, leaving))


@click.command("next", cls=Command, epilog="gmkit scene next")
def next_(session: Session) -> Answer:
    """Start a round: timed conditions count down, and telegraphs are shown."""
    step = act(session.scene, session.house, NextRound())
    notes = turn_notes(step.events, session.house, but=EventKind.ROUND_BEGINS)
    recap = " ".join([f"Round {step.scene.round} begins.", *notes])
    return Answer(_whole(session, step.scene, notes, recap), step)


@click.command("end", cls=Command, epilog="gmkit scene end")
def end(session: Session) -> Answer:
    """End the scene: the party stays, and everyone else leaves and is printed.

    The deck stays as it is. In METTLE, Mettle above 0 refills.
    """
    step = act(session.scene, session.house, EndScene())
    notes = []
    if staying := step.scene.characters.values():
        notes.append(f"Staying: {listing((block.name for block in staying), 'and')}.")
    if refilled := step.told(EventKind.RESTS):
        notes.append(f"Refilled: {listing((block.name for block in refilled), 'and')}.")
    leaving = step.told(EventKind.LEAVES)
    page = some(session, "Scene over", leaving, notes + turn_notes(step.events, session.house))
    return Answer(page, step, _keep_reminders(session, leaving))


def _keep_reminders(session: Session, leaving: Sequence[Block]) -> list[str]:
    reminders = []
    for block in leaving:
        keep = f"gmkit npc keep {block.id}"
        if _is_wounded_boss(block, session.house):
            reminder = (
                f"{block.name} leaves wounded. To bring those wounds back another day: {keep}"
            )
        elif _was_kept(block, session.house):
            reminder = f"{block.name} has changed since being kept. To keep those changes: {keep}"
        else:
            continue
        if not _is_kept(session, block):
            reminders.append(reminder)
    return reminders


def _was_kept(block: Block, house: HouseRules) -> bool:
    is_the_kept_one = block.origin is not None and block.origin.kept_as == block.id
    return is_the_kept_one and not block.is_player and not has_fallen(block, house)


def _is_kept(session: Session, block: Block) -> bool:
    kept = (match.block for match in session.sources.kept(block.id))
    return any(other.table() == after_scene(block).table() for other in kept)


def _is_wounded_boss(block: Block, house: HouseRules) -> bool:
    is_mook = block.family != block.id or game_of(block).is_mook(block)
    is_boss = not is_mook or "boss" in block.tags
    return not block.is_player and is_boss and block.wounds > 0 and not has_fallen(block, house)


@click.command("recover", cls=Command, epilog="gmkit scene recover")
def recover(session: Session) -> Answer:
    """Replace a damaged or missing scene with the last good one.

    The damaged file is kept beside it.
    """
    # Once with no lock, so that a refusal makes no files.
    scene, _ = scene_in_any_format(history.last_good(session.campaign))
    if session.shared.dry_run:
        return Answer(_whole(session, scene))
    with history.changing(session.campaign, session.warn):
        good = history.last_good(session.campaign)
        scene, _ = scene_in_any_format(good)
        after = f"as it was after '{scene.history.command}'" if scene.history.step else "empty"
        page = _whole(session, scene)
        session.output.verify(page)
        kept = history.recover(session.campaign, good)
    other = f" The other is in {kept}" if kept else ""
    return Answer(page, asides=[f"The scene is {after}.{other}"])


def _whole(session: Session, scene: Scene, notes: Sequence[str] = (), recap: str = "") -> Page:
    scene = session.sources.with_handles(scene)
    folder = session.campaign.folder
    views = [describe(block, session.house) for block in order.on_screen(scene)]
    if not views:
        notes = [*notes, f"No one is in play in {folder}. See 'gmkit scene add'."]
    figure = gm_screen(scene, views) if views else None
    screen = Report(
        f"Round {scene.round}", whose_turn(scene), notes=notes, figure=figure, recap=recap
    )
    overview = [screen]
    telegraphs = _telegraphs(views, session.house)
    if telegraphs:
        overview.append(Report("Telegraphs", "", telegraphs))
    drawn = [replace(screen, aside=os.path.basename(folder), details=telegraphs)]
    reports = [_in_its_place(view, scene, folder) for view in views]
    comment = f"Round {scene.round}, in {folder}"
    return Page(reports, overview, characters=True, comment=comment, drawn=lambda: drawn)


def _telegraphs(views: Sequence[CharacterView], house: HouseRules) -> list[Row]:
    rows = []
    for view in views:
        if not is_out(view.block, house):
            rows += [replace(row, label=view.block.name) for row in view.telegraphs()]
    return rows


def _in_its_place(view: CharacterView, scene: Scene, folder: str) -> Report:
    """Report a character, with the facts of its place in the scene."""
    report = view.whole()
    who = view.block.id
    facts = {**report.facts, "round": scene.round, "campaign": folder, "handle": scene.handles[who]}
    points = action_points(scene, view.block)
    if points is not None:
        facts["actions"] = points
    return replace(report, facts={**facts, **turn_facts(scene, who)})


scene = Group(
    "scene",
    [add, remove, order_, next_, end, recover],
    default=show,
    help="Show and change who is in play.",
)


_PAUSE = 0.2
_CLEAR = "\x1b[H\x1b[2J"


def keep_showing(session: Session, page: Callable[[], Page], discreet: bool) -> None:
    """Redraw the page until Ctrl-C, or until nobody reads it.

    A `discreet` one hides faults' details.
    """
    streams = session.env.streams
    shown, size, failed = None, None, False
    while streams.stdout:
        new_size = screen_size(streams.stdout)
        resized, size = new_size != size, new_size
        text, encoding = None, ""
        try:
            if session.campaign.refresh() or resized or failed:
                text, encoding = session.output.render(page())
            failed = False
        except GmkitError as error:
            fault = Report("Waiting", "The scene cannot be read." if discreet else str(error))
            text, encoding = replace(session.output, get=None).render(Page([fault]))
            failed = True
        # A change that the screen does not show must not even make it blink.
        if text is not None and text != shown:
            shown = text
            if not streams.write(_CLEAR + text if session.on_terminal else text, encoding):
                return
        time.sleep(_PAUSE)
