"""`--watch`: a screen that follows the scene."""

import time
from collections.abc import Callable

from gmkit.commands.session import Session
from gmkit.errors import GmkitError
from gmkit.output.printing import Page
from gmkit.output.streams import screen_size
from gmkit.report import Report

_PAUSE = 0.2
_CLEAR = "\x1b[H\x1b[2J"


def keep_showing(session: Session, page: Callable[[], Page], discreet: bool) -> None:
    """Until Ctrl-C, or until nobody reads it. A `discreet` screen gives no fault's details."""
    streams, shown, size, failed = session.host.streams, None, None, False
    while streams.stdout:
        resized, size = size != screen_size(streams.stdout), screen_size(streams.stdout)
        try:
            changed = session.campaign.refresh() or resized or failed
            text, encoding = session.output.render(page()) if changed else (shown, "")
            failed = False
        except GmkitError as error:
            fault = Report("Waiting", "The scene cannot be read." if discreet else str(error))
            (text, encoding), failed = session.output._replace(get=None).render(Page([fault])), True
        # A change that the screen does not show must not even make it blink.
        if text is not None and text != shown:
            shown = text
            if not streams.write(_CLEAR + text if session.on_terminal else text, encoding):
                return
        time.sleep(_PAUSE)
