"""A campaign's folder, and the scene kept in it."""

import os

from gmkit.errors import InputError, StorageError
from gmkit.fight.scene import Scene
from gmkit.storage import disk
from gmkit.storage.scene_file import UnreadableError, load_scene
from gmkit.words import clean, shell_word

SETTINGS = "gmkit.toml"


class Campaign:
    def __init__(self, given: str | None = None) -> None:
        self._given = given
        self.folder = _locate(given)
        self._scene: Scene | None = None
        self._trusted = False
        self.scene_bytes: bytes | None = None
        """The file as it was read; None if there was none."""

    def own(self, *names: str) -> str:
        """Return the path of one of gmkit's own files."""
        return os.path.join(self.folder, ".gmkit", *names)

    def read_own(self, *names: str) -> bytes | None:
        def read() -> bytes:
            with open(self.own(*names), "rb") as file:
                return file.read()

        try:
            return disk.patiently(read)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise StorageError(f"Cannot read {self.own(*names)}: {error.strerror}.") from None

    def mode(self) -> int | None:
        """Return the scene's permissions.

        Its copies hold the same secrets, so they get them too.
        """
        return disk.mode_of(self.own("scene.toml")) or disk.mode_of(self.own("backup.toml"))

    def has_been_played(self) -> bool:
        """Tell whether a step was ever made here. One that was cut short leaves only `0.toml`."""
        if any(
            os.path.lexists(self.own(name)) for name in ("scene.toml", "backup.toml", "log.toml")
        ):
            return True
        try:
            return any(not name.startswith("0.") for name in os.listdir(self.own("history")))
        except OSError:
            return False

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
        data = self.read_own("scene.toml")
        changed = self._scene is None or data != self.scene_bytes
        if changed:
            # A scene that cannot be read must not leave the one before it standing.
            self._scene, self._trusted = None, False
            self._scene = self._load(data)
        self._trusted = True
        return changed

    def _load(self, data: bytes | None) -> Scene:
        if data is None and self.has_been_played():
            # Another command may have just made the first step.
            data = self.read_own("scene.toml")
            if data is None:
                raise self._needs_recovery("is missing", "go back")
        self.scene_bytes = data
        try:
            return Scene() if data is None else load_scene(data)
        except UnreadableError as error:
            raise self._needs_recovery(str(error), "set it aside and go back") from None

    def _needs_recovery(self, fault: str, remedy: str) -> StorageError:
        where = f" --campaign {shell_word(self.folder)}" if self._given else ""
        return StorageError(
            f"{clean(self.own('scene.toml'))} {fault}.\n"
            f"To {remedy} to the last good state: gmkit scene recover{where}"
        )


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
