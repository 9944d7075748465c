"""Locking and writing that survive a second terminal, a full disk and a closed lid."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gmkit.errors import StorageError


def failure(verb: str, path: str, error: OSError) -> StorageError:
    return StorageError(f"Cannot {verb} {path}: {error.strerror}. Nothing was changed.")


@contextmanager
def locked(path: str) -> Iterator[None]:
    """The lock is a file of its own, since data files are replaced. It dies with the process."""
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        handle = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
        _lock(handle)
    except OSError as error:
        raise failure("lock", path, error) from None
    try:
        yield
    finally:
        os.close(handle)


def _lock(handle: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(handle, msvcrt.LK_LOCK, 1)
    else:
        import fcntl

        fcntl.flock(handle, fcntl.LOCK_EX)


def replace(path: str, data: bytes, durable: bool = True) -> None:
    """The file is wholly old or wholly new. Hold the lock: the temporary name is fixed."""
    folder, temporary = os.path.dirname(path), path + ".tmp"
    try:
        os.makedirs(folder, exist_ok=True)
        with open(temporary, "wb") as file:
            file.write(data)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        os.replace(temporary, path)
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
