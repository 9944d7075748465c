"""A campaign's folder, and the scene kept in it."""

import os
from collections.abc import Mapping, Sequence

from gmkit.errors import InputError, StorageError
from gmkit.fight.scene import Scene
from gmkit.games.common.block import Kind
from gmkit.storage import disk
from gmkit.storage.layout import BACKUP, HISTORY, LEFT, LOG, OWN, SCENE
from gmkit.storage.scene_file import OlderFormatError, UnreadableError, load_scene
from gmkit.words import clean, shell_word

SETTINGS = "gmkit.toml"


class Campaign:
    def __init__(self, given: str | None = None) -> None:
        self._given = given
        self.folder = _locate(given)
        self._scene: Scene | None = None
        self._trusted = False
        self._migrated: Mapping[str, bytes] | None = {}
        """None where the files need migrating, and no command has asked for them yet."""
        self.scene_bytes: bytes | None = None
        """The file as it was read; None if there was none."""

    def own(self, *names: str) -> str:
        """Return the path of one of gmkit's own files."""
        return os.path.join(self.folder, OWN, *names)

    def read(self, path: str) -> bytes | None:
        """Return a file of the campaign in the present format, or None if it is not there."""
        if path.startswith(f"{OWN}/") and path.removeprefix(f"{OWN}/") in self.migrate():
            return self.migrate()[path.removeprefix(f"{OWN}/")]
        return disk.read(os.path.join(self.folder, path))

    def read_own(self, *names: str) -> bytes | None:
        return self.read("/".join([OWN, *names]))

    def list(self, path: str) -> list[str]:
        """Return the names of the files in one of the campaign's folders."""
        names = set(disk.list_folder(os.path.join(self.folder, path)))
        for migrated in self.migrate():
            folder, _, name = f"{OWN}/{migrated}".rpartition("/")
            if folder == path:
                names.add(name)
        return sorted(names)

    def families_that_left(self, kind: Kind) -> Sequence[str]:
        names = self.list(f"{OWN}/{LEFT}/{kind}")
        return [name.removesuffix(".toml") for name in names if name.endswith(".toml")]

    def mode(self) -> int | None:
        """Return the scene's permissions.

        Its copies hold the same secrets, so they get them too.
        """
        return disk.mode_of(self.own(SCENE)) or disk.mode_of(self.own(BACKUP))

    def has_been_played(self) -> bool:
        """Tell whether a step was ever made here. One that was cut short leaves no scene 1."""
        if any(os.path.lexists(self.own(name)) for name in (SCENE, BACKUP, LOG)):
            return True
        scenes = (name.removesuffix(".toml") for name in disk.list_folder(self.own(HISTORY)))
        return any(step.isdecimal() and step != "0" for step in scenes)

    @property
    def scene(self) -> Scene:
        if not self._trusted:
            self.refresh()
        assert self._scene is not None
        return self._scene

    def look_again(self) -> None:
        """Make the next use of `scene` check whether the file has changed."""
        self._trusted = False

    def refresh(self) -> bool:
        """Read the scene again, and tell whether another command has changed it."""
        data = disk.read(self.own(SCENE))
        changed = self._scene is None or data != self.scene_bytes
        if changed:
            # A scene that cannot be read must not leave the one before it standing.
            self._scene, self._trusted = None, False
            self._scene = self._load(data)
        self._trusted = True
        return changed

    def migrate(self) -> Mapping[str, bytes]:
        """Return what an older gmkit's files become, by name. The next step writes them."""
        _ = self.scene
        if self._migrated is None:
            from gmkit.storage import migrate

            self._migrated = migrate.campaign(self.own())
            self._scene = load_scene(self._migrated[SCENE])
        return self._migrated

    def write_migrated(self) -> None:
        """Put the migrated files in place, in their order. Hold the lock."""
        for name, data in self.migrate().items():
            disk.replace(self.own(name), data, mode=self.mode())
        self.scene_bytes = self.migrate().get(SCENE, self.scene_bytes)
        self._migrated = {}

    def _load(self, data: bytes | None) -> Scene:
        if data is None and self.has_been_played():
            # Another command may have just made the first step.
            data = disk.read(self.own(SCENE))
            if data is None:
                raise self._needs_recovery("is missing", "go back")
        self.scene_bytes = data
        try:
            scene, is_older = (Scene(), False) if data is None else scene_in_any_format(data)
        except UnreadableError as error:
            raise self._needs_recovery(str(error), "set it aside and go back") from None
        self._migrated = None if is_older else {}
        return scene

    def _needs_recovery(self, fault: str, remedy: str) -> StorageError:
        where = f" --campaign {shell_word(self.folder)}" if self._given else ""
        return StorageError(
            f"{clean(self.own(SCENE))} {fault}.\n"
            f"To {remedy} to the last good state: gmkit scene recover{where}"
        )


def scene_in_any_format(data: bytes) -> tuple[Scene, bool]:
    """Read a scene's file, and tell whether it is in an older format."""
    try:
        return load_scene(data), False
    except OlderFormatError:
        from gmkit.storage import migrate

        return migrate.scene(data), True


def _locate(given: str | None) -> str:
    named = given if given is not None else os.environ.get("GMKIT_CAMPAIGN") or None
    if named is not None:
        if not os.path.isdir(named):
            # A shell leaves the ~ of --campaign=~/docks as it is.
            named = os.path.expanduser(named)
        if not os.path.isdir(named):
            source = "GMKIT_CAMPAIGN" if given is None else "--campaign"
            raise InputError(
                f"{source} names '{clean(named)}', which is not a folder. Make it first."
            )
        return os.path.abspath(named)
    try:
        folder, below = os.getcwd(), ""
    except OSError:
        raise InputError("The current folder no longer exists. Change to another.") from None
    while folder != below:
        if _is_settings(os.path.join(folder, SETTINGS)):
            return folder
        folder, below = os.path.dirname(folder), folder
    data = os.environ.get("XDG_DATA_HOME", "")
    if not os.path.isabs(data):
        data = os.path.expanduser("~/.local/share")
    return os.path.abspath(os.path.join(data, "gmkit"))


def _is_settings(path: str) -> bool:
    """Tell whether gmkit.toml is there. A broken link counts, so that it gets reported."""
    return os.path.isfile(path) or os.path.islink(path)


def stranded_campaign(folder: str) -> str | None:
    """Find a campaign that is passed over because XDG_DATA_HOME is a relative path."""
    data = os.environ.get("XDG_DATA_HOME", "")
    if not data or os.path.isabs(data):
        return None
    stranded = os.path.abspath(os.path.join(data, "gmkit"))
    return stranded if stranded != folder and os.path.isdir(f"{stranded}/.gmkit") else None
