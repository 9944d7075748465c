"""The file that holds the bestiary's index. It is a cache, so no failure here is an error."""

import os
from contextlib import suppress

from gmkit.errors import StorageError
from gmkit.storage import disk
from gmkit.storage.campaign import SETTINGS, Campaign
from gmkit.storage.layout import GIT_IGNORE, INDEX

_WORTH_CACHING = 100_000
"""Bytes. A bestiary with a smaller index is soon read."""


class IndexFile:
    """It is in `.gmkit/`, or in the user's cache if it has no place there."""

    def __init__(self, campaign: Campaign, bestiary: str, *, is_dry_run: bool) -> None:
        self._campaign, self._bestiary, self._is_dry_run = campaign, bestiary, is_dry_run

    def load(self) -> bytes:
        with suppress(StorageError):
            own = disk.read(self._campaign.own(INDEX))
            return (own if self._has_a_place() else disk.read(self._in_cache()) or own) or b""
        return b""

    def save(self, data: bytes) -> None:
        if self._is_dry_run:
            return
        with suppress(OSError):
            if self._has_a_place():
                from gmkit.storage.history import keep_from_git

                keep_from_git(self._campaign)
                _replace(self._campaign.own(INDEX), data)
            elif len(data) > _WORTH_CACHING:
                os.makedirs(os.path.dirname(self._in_cache()), mode=0o700, exist_ok=True)
                _replace(self._in_cache(), data)

    def _has_a_place(self) -> bool:
        """Tell whether `.gmkit/` can hold it, out of the vault and unseen by git."""
        folder, own = self._campaign.folder, self._campaign.own()
        is_new = not os.path.isdir(own) and os.path.isfile(os.path.join(folder, SETTINGS))
        is_ready = is_new or os.path.isfile(self._campaign.own(GIT_IGNORE))
        bestiary = os.path.join(os.path.realpath(self._bestiary), "")
        is_inside = os.path.realpath(own).startswith(bestiary)
        return is_ready and os.access(folder, os.W_OK) and not is_inside

    def _in_cache(self) -> str:
        from hashlib import blake2b

        cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
        name = blake2b(os.fsencode(os.path.realpath(self._bestiary)), digest_size=8).hexdigest()
        return os.path.join(cache, "gmkit", f"{name}.index")


def _replace(path: str, data: bytes) -> None:
    """A lookup holds no lock, so each writes under a name of its own."""
    from tempfile import mkstemp

    handle, temporary = mkstemp(".tmp", INDEX, os.path.dirname(path))
    try:
        with open(handle, "wb") as file:
            file.write(data)
        os.replace(temporary, path)
    except BaseException:
        os.remove(temporary)
        raise
