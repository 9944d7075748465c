"""The file that holds the bestiary's index. It is a cache, so no failure here is an error."""

import os
from contextlib import suppress

from gmkit.errors import StorageError
from gmkit.storage import disk
from gmkit.storage.campaign import SETTINGS, Campaign
from gmkit.storage.layout import INDEX


class IndexFile:
    def __init__(self, campaign: Campaign, bestiary: str, *, is_dry_run: bool) -> None:
        self._campaign, self._bestiary, self._is_dry_run = campaign, bestiary, is_dry_run

    def load(self) -> bytes:
        with suppress(StorageError):
            return disk.read(self._campaign.own(INDEX)) or b""
        return b""

    def save(self, data: bytes) -> None:
        if self._is_dry_run or not self._has_a_place():
            return
        from tempfile import mkstemp

        from gmkit.storage.history import keep_from_git

        keep_from_git(self._campaign)
        with suppress(OSError):
            # A lookup holds no lock, so each writes under a name of its own.
            handle, temporary = mkstemp(".tmp", INDEX, self._campaign.own())
            try:
                with open(handle, "wb") as file:
                    file.write(data)
                os.replace(temporary, self._campaign.own(INDEX))
            except BaseException:
                os.remove(temporary)
                raise

    def _has_a_place(self) -> bool:
        """Tell whether this is a campaign already, and one that is not inside its own bestiary."""
        own, settings = self._campaign.own(), os.path.join(self._campaign.folder, SETTINGS)
        bestiary = os.path.join(os.path.realpath(self._bestiary), "")
        is_inside = os.path.realpath(own).startswith(bestiary)
        return (os.path.isdir(own) or os.path.isfile(settings)) and not is_inside
