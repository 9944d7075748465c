"""Locking and writing that survive a second terminal, a full disk and a closed lid."""

import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from gmkit.errors import StorageError

T = TypeVar("T")
PATIENCE = 1.0
"""Seconds to wait for a lock before saying so. A file that is busy gets twice as long."""
_PAUSE = 0.005
BUSY_FILES_REFUSE = sys.platform == "win32"
"""Windows refuses a file while another program has it open, or is replacing it."""


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C and a closing terminal, so that a step that is made is logged too."""
    if sys.platform == "win32":
        yield  # Windows cannot, and the files are safe without it.
    else:
        import signal

        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def failure(verb: str, path: str, error: OSError) -> StorageError:
    return StorageError(f"Cannot {verb} {path}: {error.strerror}. Nothing was changed.")


def patiently(operation: Callable[[], T]) -> T:
    """Try again for a moment where the file may only be busy."""
    deadline = time.monotonic() + 2 * PATIENCE
    while True:
        try:
            return operation()
        except PermissionError:
            if not BUSY_FILES_REFUSE or time.monotonic() > deadline:
                raise
            time.sleep(_PAUSE)


@contextmanager
def locked(path: str, say: Callable[[str], None]) -> Iterator[None]:
    """Hold the lock.

    It is a file of its own, as data files are replaced, and it dies with the process.
    """
    import locket

    lock = locket.lock_file(path, timeout=PATIENCE, retry_period=_PAUSE)
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        try:
            lock.acquire()
        except locket.LockError:
            say(f"Waiting for another gmkit, which holds the lock {path}. Ctrl-C gives up.")
            lock = locket.lock_file(path)
            lock.acquire()
    except OSError as error:
        raise failure("lock", path, error) from None
    try:
        yield
    finally:
        lock.release()


def read(path: str) -> bytes | None:
    """Return a file's bytes, or None if it is not there."""

    def read_whole() -> bytes:
        with open(path, "rb") as file:
            return file.read()

    try:
        return patiently(read_whole)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {error.strerror}.") from None


def list_folder(path: str) -> list[str]:
    try:
        return os.listdir(path)
    except OSError:
        return []


def remove(path: str) -> None:
    try:
        os.remove(path)
    except FileNotFoundError:
        pass
    except OSError as error:
        raise failure("remove", path, error) from None


def mode_of(path: str) -> int | None:
    """Return the permissions of a file, if there is one."""
    try:
        return stat.S_IMODE(os.stat(path).st_mode)
    except OSError:
        return None


def replace(path: str, data: bytes, durable: bool = True, mode: int | None = None) -> None:
    """Write a file so that it is wholly old or wholly new.

    Hold the lock: the temporary name is fixed.

    It keeps its permissions unless `mode` gives others, and a link to it stays a link.
    """
    target = os.path.realpath(path) if os.path.islink(path) else path
    folder, temporary = os.path.dirname(target), target + ".tmp"
    mode = mode_of(target) if mode is None else mode
    try:
        os.makedirs(folder, exist_ok=True)
        with open(temporary, "wb") as file:
            if mode is not None:
                with suppress(OSError):  # Some disks have no permissions.
                    os.chmod(temporary, mode)
            file.write(data)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        patiently(lambda: os.replace(temporary, target))
    except OSError as error:
        with suppress(OSError):
            os.remove(temporary)
        raise failure("write", path, error) from None
    if durable:
        # The change is already made, and some systems cannot sync a folder.
        with suppress(OSError):
            handle = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(handle)
            finally:
                os.close(handle)
