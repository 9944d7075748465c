"""Locking and writing that survive a second terminal, a full disk and a closed lid."""

import os
import signal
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

if sys.platform == "win32":
    import errno
    import msvcrt

    def _try_lock(handle: int) -> bool:
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except OSError as error:
            # A lock that is held is EACCES on Windows, and no error number at all under Wine.
            if error.errno in (errno.EBADF, errno.EINVAL):
                raise
            return False
        return True

    def _unlock(handle: int) -> None:
        msvcrt.locking(handle, msvcrt.LK_UNLCK, 1)

    @contextmanager
    def uninterrupted() -> Iterator[None]:
        """Do nothing: Windows cannot hold Ctrl-C back, and the files are safe without that."""
        yield

else:
    import fcntl

    def _try_lock(handle: int) -> bool:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def _unlock(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_UN)

    @contextmanager
    def uninterrupted() -> Iterator[None]:
        """Hold back Ctrl-C and a closing terminal, so that a step that is made is logged too."""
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
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        handle = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    except OSError as error:
        raise failure("lock", path, error) from None
    try:
        _wait_for_lock(handle, path, say)
        try:
            yield
        finally:
            with suppress(OSError):
                _unlock(handle)
    finally:
        os.close(handle)


def _wait_for_lock(handle: int, path: str, say: Callable[[str], None]) -> None:
    started, told = time.monotonic(), False
    try:
        while not _try_lock(handle):
            if not told and time.monotonic() - started > PATIENCE:
                say(f"Waiting for another gmkit, which holds the lock {path}. Ctrl-C gives up.")
                told = True
            time.sleep(_PAUSE)
    except OSError as error:
        raise failure("lock", path, error) from None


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
