"""Steps: committing one, going back and forth through them, and recovering from damage."""

import os
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from typing import TYPE_CHECKING

import msgspec

from gmkit import limits
from gmkit.errors import InputError, StorageError
from gmkit.fight.contests import Contest
from gmkit.fight.scene import History, Scene
from gmkit.fight.step import Action, Step
from gmkit.games.common.written import Keys
from gmkit.record import Record, as_table, replace
from gmkit.storage import disk, log, shelves
from gmkit.storage.campaign import Campaign, scene_in_any_format
from gmkit.storage.characters import restored, stored
from gmkit.storage.contests import stored_contest
from gmkit.storage.entries import Before, Entry, Revision, StoredStep, stored_events
from gmkit.storage.layout import BACKUP, GIT_IGNORE, HISTORY, LATEST, SCENE, SHARED_WITH_GIT
from gmkit.storage.log_file import dump_entry
from gmkit.storage.scene_file import UnreadableError, dump_scene
from gmkit.storage.shelves import FileChange
from gmkit.toml_writer import dump_table
from gmkit.words import clean

if TYPE_CHECKING:
    from gmkit.fight.mending import Mend

TOO_LARGE = f"A contest past the limit of {limits.REPLAYED} cannot be mended, nor one before it."


class Travel(Record):
    """A way back or on through the history."""

    scenes: Sequence[Scene]
    """Those that it passes through, from the present one to the one that it restores."""
    files: Sequence[FileChange]

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]


class Caption(Record):
    """What the log shows of a step."""

    command: str
    recap: Sequence[str]
    time: str


class _StepFiles(Record):
    id: str
    files: list[FileChange]


@contextmanager
def changing(campaign: Campaign, say: Callable[[str], None]) -> Iterator[None]:
    with disk.locked(campaign.own("lock"), say):
        keep_from_git(campaign)
        yield


def keep_from_git(campaign: Campaign) -> None:
    if not os.path.lexists(campaign.own(GIT_IGNORE)):
        with suppress(StorageError):
            disk.replace(campaign.own(GIT_IGNORE), SHARED_WITH_GIT, durable=False)


def commit(
    campaign: Campaign, change: "Step | Mend | Travel", scene: Scene, caption: Caption
) -> list[str]:
    """Make this the scene, under the lock. Return warnings about what is not essential."""
    campaign.migrate()
    before = campaign.scene
    entry = Entry(
        step=before.history.step + 1,
        # The end of a scene belongs to its last round, and `scene next` to the new one.
        round=max(scene.round, before.round),
        time=caption.time,
        command=caption.command,
        id=os.urandom(6).hex(),
        parent=before.history.id,
        recap=caption.recap,
    )
    if isinstance(change, Travel):
        entry = replace(entry, step=scene.history.step, restores=scene.history.id)
        files = change.files
    else:
        for who, block in scene.characters.items():
            # Refuses now a character that the next command could not read back.
            if block != before.characters.get(who):
                restored(stored(block))
        entry = replace(entry, before=Before.between(before, scene))
        entry = _with_step(entry, change) if isinstance(change, Step) else _with_mend(entry, change)
        scene = replace(scene, history=_next_history(before.history, entry))
        files = shelves.file_changes(campaign, change.shelved)
    with disk.uninterrupted():
        campaign.write_migrated()
        return _write(campaign, scene, entry, files)


def _with_step(entry: Entry, step: Step) -> Entry:
    entry = replace(entry, events=stored_events(step.events))
    for action in step.actions:
        if isinstance(action, Contest) and len(action.pairings) > limits.REPLAYED.most:
            return replace(entry, before=None, out_of_reach=TOO_LARGE)
    actions = [_stored(action) for action in step.actions]
    rules = dict(step.house.changed) if actions else {}
    return replace(entry, replays=[StoredStep(actions, rules)])


def _stored(action: Action) -> Keys:
    if isinstance(action, Contest):
        return as_table(stored_contest(action))
    # That module loads every kind of action, which a duel need not wait for.
    from gmkit.storage.actions import stored_action

    return stored_action(action)


def _with_mend(entry: Entry, mend: "Mend") -> Entry:
    mended = mend.mended
    actions = [_stored(action) for action in mended.past.actions]
    revisions = [Revision(mended.past.id, mended.round, stored_events(mended.events), actions)]
    for revised in mend.revised:
        if revised.past.id:
            events = stored_events(revised.events)
            revisions.append(Revision(revised.past.id, revised.round, events))
    return replace(entry, revisions=revisions)


def _next_history(before: History, entry: Entry) -> History:
    return History(
        step=entry.step,
        oldest=max(before.oldest, entry.step - limits.UNDO.most),
        newest=entry.step,
        id=entry.id,
        parent=entry.parent,
        command=entry.command,
        recap=_summary(entry.recap),
    )


def _summary(recap: Sequence[str]) -> str:
    if len(recap) > 1:
        return f"{recap[0]} (and {len(recap) - 1:,} more)"
    return "".join(recap)


def _write(
    campaign: Campaign, scene: Scene, entry: Entry, files: Sequence[FileChange]
) -> list[str]:
    data, mode, before = dump_scene(scene), campaign.mode(), campaign.scene
    previous = campaign.scene_bytes or dump_scene(before)
    disk.replace(campaign.own(HISTORY, f"{before.history.step}.toml"), previous, mode=mode)
    if files and entry.restores is None:
        text = dump_table("", as_table(_StepFiles(entry.id, list(files))))
        disk.replace(campaign.own(HISTORY, f"{entry.step}.files.toml"), text.encode(), mode=mode)
    to_log = log.unlogged(campaign) + dump_entry(entry)
    disk.replace(campaign.own(LATEST), to_log, durable=False, mode=mode)
    # A kill must never leave someone out of the scene and not remembered. So those who leave are
    # remembered first, and those who return are forgotten afterwards.
    first, afterwards = files, list[FileChange]()
    if before.characters.keys() < scene.characters.keys():
        first = [change for change in files if shelves.is_kept_path(change.path)]
        afterwards = [change for change in files if not shelves.is_kept_path(change.path)]
    with _written(campaign, first):
        disk.replace(campaign.own(SCENE), data)  # The commit point.

    for change in afterwards:
        with suppress(StorageError):
            _change_file(campaign, change)
    warnings = []
    try:
        disk.replace(campaign.own(BACKUP), data, durable=False, mode=mode)
    except StorageError:
        warnings.append("The change was made, but its backup copy could not be written.")
    try:
        log.append(campaign, to_log)
    except OSError as error:
        warnings.append(f"The change was made, and will be logged later: {error.strerror}.")
    if oldest := scene.history.oldest:
        for name in (f"{oldest - 1}.toml", f"{oldest}.files.toml"):
            with suppress(OSError):
                os.remove(campaign.own(HISTORY, name))
    return warnings


@contextmanager
def _written(campaign: Campaign, files: Sequence[FileChange]) -> Iterator[None]:
    """Change these files, and change them back if the step then fails."""
    done = []
    try:
        for change in files:
            _change_file(campaign, change)
            done.append(change)
        yield
    except StorageError:
        for change in reversed(done):
            with suppress(StorageError):
                _change_file(campaign, change.reversed())
        raise


def _change_file(campaign: Campaign, change: FileChange) -> None:
    path = os.path.join(campaign.folder, change.path)
    if change.after is None:
        disk.remove(path)
    else:
        mode = None if shelves.is_kept_path(change.path) else campaign.mode()
        disk.replace(path, change.after.encode("latin-1"), mode=mode)


def travel(campaign: Campaign, steps: int) -> Travel:
    """Find the way so many steps on, or back if that is below 0."""
    campaign.migrate()
    scenes = [campaign.scene]
    now = scenes[0].history
    _refuse_too_far(now, steps)
    changes: list[FileChange] = []
    for _ in range(abs(steps)):
        if steps < 0:
            changes += [change.reversed() for change in _files_of(campaign, scenes[-1].history)]
            scenes.append(_neighbour(campaign, scenes[-1].history, -1))
        else:
            scenes.append(_neighbour(campaign, scenes[-1].history, 1))
            changes += _files_of(campaign, scenes[-1].history)
    history = replace(scenes[-1].history, oldest=now.oldest, newest=now.newest)
    scenes[-1] = replace(scenes[-1], history=history)
    return Travel(scenes, _net_changes(campaign, changes))


def _refuse_too_far(now: History, steps: int) -> None:
    verb, most = ("undo", now.step - now.oldest) if steps < 0 else ("redo", now.newest - now.step)
    if abs(steps) <= most:
        return
    there = {0: "is nothing", 1: "is only 1 step"}.get(most, f"are only {most} steps")
    limit = f" That is the limit of {limits.UNDO}." if now.oldest and steps < 0 else ""
    raise InputError(f"There {there} to {verb}.{limit}")


def _neighbour(campaign: Campaign, now: History, direction: int) -> Scene:
    """Return the scene that this one came from, or the one that came from it."""
    verb, name = "undo" if direction < 0 else "redo", f"{now.step + direction}.toml"
    path, data = clean(campaign.own(HISTORY, name)), campaign.read_own(HISTORY, name)
    if data is None:
        raise StorageError(
            f"There is nothing to {verb} here: {path} is missing, "
            "as it is in a copy made with git. The scene stays as it is."
        )
    scene = _readable(data)
    if scene is None or scene.history.step != now.step + direction:
        raise StorageError(f"{path} is damaged, so the scene stays as it is.")
    earlier, later = (scene.history, now) if direction < 0 else (now, scene.history)
    if later.parent != earlier.id:
        raise StorageError(
            f"There is nothing to {verb} here: step {later.step} was made in another copy of the "
            "campaign, as after 'git pull'. The scene stays as it is."
        )
    return scene


def _files_of(campaign: Campaign, step: History) -> list[FileChange]:
    name = f"{step.step}.files.toml"
    data = campaign.read_own(HISTORY, name)
    if data is None:
        return []
    try:
        written = msgspec.convert(tomllib.loads(data.decode()), _StepFiles)
    except ValueError:
        path = clean(campaign.own(HISTORY, name))
        raise StorageError(f"{path} is damaged, so the scene stays as it is.") from None
    # The file may be left over from a step of that number that was undone.
    return written.files if written.id == step.id else []


def _net_changes(campaign: Campaign, changes: Sequence[FileChange]) -> list[FileChange]:
    """Make one change of all those to each file. One that the GM has edited is not written over."""
    net: dict[str, FileChange] = {}
    for change in changes:
        first = net.get(change.path)
        present = first.after if first else shelves.contents(campaign, change.path)
        if shelves.is_kept_path(change.path) and present not in (change.before, change.after, None):
            raise InputError(
                f"{clean(change.path)} has been edited since that step, which would write over it. "
                "Move the file first."
            )
        net[change.path] = FileChange(change.path, first.before if first else present, change.after)
    return [change for change in net.values() if change.before != change.after]


def last_good(campaign: Campaign) -> bytes:
    """Return the file that `recover` would restore."""
    data = disk.read(campaign.own(SCENE))
    if _readable(data) or (data is None and not campaign.has_been_played()):
        raise InputError("The scene is not damaged. To take back a step, use 'gmkit undo'.")
    try:
        with os.scandir(campaign.own(HISTORY)) as files:
            dated = [(file.stat().st_mtime_ns, len(file.name), file.name) for file in files]
    except OSError:
        dated = []
    newest_first = [f"{HISTORY}/{name}" for *_, name in sorted(dated, reverse=True)]
    for name in (BACKUP, *newest_first):
        data = disk.read(campaign.own(name))
        if data and _readable(data):
            return data
    return dump_scene(Scene())


def recover(campaign: Campaign, good: bytes) -> str | None:
    """Put a good scene in place, under the lock. Return where the damaged file was kept."""
    damaged, kept, mode = disk.read(campaign.own(SCENE)), None, campaign.mode()
    if damaged is not None:
        names = (campaign.own(f"scene.set-aside-{number}.toml") for number in count(1))
        kept = next(name for name in names if not os.path.lexists(name))
        disk.replace(kept, damaged, mode=mode)
    disk.replace(campaign.own(SCENE), good, mode=mode)
    return kept


def _readable(data: bytes | None) -> Scene | None:
    try:
        return None if data is None else scene_in_any_format(data)[0]
    except UnreadableError:
        return None
