"""Steps: committing one, going back and forth through them, and recovering from damage."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from gmkit import limits
from gmkit.errors import InputError, StorageError
from gmkit.fight.events import Event
from gmkit.fight.scene import History, Scene
from gmkit.storage import disk, log
from gmkit.storage.campaign import Campaign
from gmkit.storage.scene_file import UnreadableError, dump_scene, load_scene
from gmkit.storage.tables import restored, stored

_GIT_IGNORE = b"""\
# Written by gmkit. Only these two are worth sharing: the rest would conflict.
*
!scene.toml
!log.toml
"""


@contextmanager
def changing(campaign: Campaign, say: Callable[[str], None]) -> Iterator[None]:
    with disk.locked(campaign.own("lock"), say):
        keep_from_git(campaign)
        yield


def keep_from_git(campaign: Campaign) -> None:
    if not os.path.lexists(campaign.own(".gitignore")):
        with suppress(StorageError):
            disk.replace(campaign.own(".gitignore"), _GIT_IGNORE, durable=False)


def commit(
    campaign: Campaign,
    scene: Scene,
    events: Sequence[Event],
    command: str,
    recap: Sequence[str],
    time: str,
) -> list[str]:
    """Make this the scene, under the lock. Return warnings about what is not essential."""
    before = campaign.scene.history
    # A state that came from `travel` has its place in the history already.
    if scene.history.step == before.step:
        step = before.step + 1
        oldest = max(before.oldest, step - limits.UNDO.most)
        summary = "".join(recap[:1])
        if len(recap) > 1:
            summary += f" (and {len(recap) - 1:,} more)"
        scene = scene._replace(history=History(step, oldest, step, command, summary))
        for who, block in scene.characters.items():
            # Refuses now a character that the next command could not read back.
            if block != campaign.scene.characters.get(who):
                restored(stored(block))
    # The end of a scene belongs to its last round, and `scene next` to the new one.
    when = max(scene.round, campaign.scene.round)
    entry = log.Entry(
        scene.history.step, when, time, command, recap, log.store_events(events, scene)
    )
    with disk.uninterrupted():
        return _write(campaign, scene, entry)


def _write(campaign: Campaign, scene: Scene, entry: log.Entry) -> list[str]:
    data, mode = dump_scene(scene), campaign.mode()
    previous = campaign.scene_bytes or dump_scene(campaign.scene)
    step_before = campaign.scene.history.step
    disk.replace(campaign.own("history", f"{step_before}.toml"), previous, mode=mode)
    disk.replace(campaign.own("scene.toml"), data)  # The commit point.

    warnings = []
    try:
        disk.replace(campaign.own("backup.toml"), data, durable=False, mode=mode)
    except StorageError:
        warnings.append("The change was made, but its backup copy could not be written.")
    try:
        log.append(campaign, entry)
    except OSError as error:
        warnings.append(f"The change was made, but not logged: {error.strerror}.")
    if scene.history.oldest:
        with suppress(OSError):
            os.remove(campaign.own("history", f"{scene.history.oldest - 1}.toml"))
    return warnings


def travel(campaign: Campaign, steps: int) -> Scene:
    """Return the state so many steps back or on."""
    now = campaign.scene.history
    wanted = now.step + steps
    verb, most = ("undo", now.step - now.oldest) if steps < 0 else ("redo", now.newest - now.step)
    if abs(steps) > most:
        limit = f" That is the limit of {limits.UNDO}." if now.oldest and steps < 0 else ""
        there = f"are only {most} steps" if most > 1 else "is only 1 step" if most else "is nothing"
        raise InputError(f"There {there} to {verb}.{limit}")
    path = campaign.own("history", f"{wanted}.toml")
    data = campaign.read_own("history", f"{wanted}.toml")
    if data is None:
        raise StorageError(
            f"There is nothing to {verb} here: {path} is missing, "
            "as it is in a copy made with git. The scene stays as it is."
        )
    scene = _readable(data)
    if scene is None or scene.history.step != wanted:
        raise StorageError(f"{path} is damaged, so the scene stays as it is.")
    # A state from format 1 has no handles, and those in use must not change.
    handles = {
        who: handle for who, handle in campaign.scene.handles.items() if who in scene.characters
    }
    history = scene.history._replace(oldest=now.oldest, newest=now.newest)
    return scene._replace(history=history, handles=scene.handles or handles)


def last_good(campaign: Campaign) -> Scene:
    """Return what `recover` would restore."""
    data = campaign.read_own("scene.toml")
    if _readable(data) or (data is None and not campaign.has_been_played()):
        raise InputError("The scene is not damaged. To take back a step, use 'gmkit undo'.")
    if backup := _readable(campaign.read_own("backup.toml")):
        return backup
    try:
        with os.scandir(campaign.own("history")) as entries:
            files = [(entry.stat().st_mtime_ns, len(entry.name), entry.name) for entry in entries]
    except OSError:
        files = []
    for *_, name in sorted(files, reverse=True):
        if scene := _readable(campaign.read_own("history", name)):
            return scene._replace(history=scene.history._replace(newest=scene.history.step))
    return Scene()


def recover(campaign: Campaign, scene: Scene) -> str | None:
    """Put a good state in place, under the lock. Return where the damaged file was kept."""
    damaged, kept, mode = campaign.read_own("scene.toml"), None, campaign.mode()
    if damaged is not None:
        names = (campaign.own(f"scene.set-aside-{number}.toml") for number in range(1, 10**9))
        kept = next(name for name in names if not os.path.lexists(name))
        disk.replace(kept, damaged, mode=mode)
    disk.replace(campaign.own("scene.toml"), dump_scene(scene), mode=mode)
    return kept


def _readable(data: bytes | None) -> Scene | None:
    try:
        return None if data is None else load_scene(data)
    except UnreadableError:
        return None
