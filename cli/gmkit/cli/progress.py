"""A progress bar for work that keeps someone at a terminal waiting."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

_PATIENCE = 1.0
_REDRAW = 0.1
_WIDTH = 20


@contextmanager
def progress(stderr: TextIO | None) -> Iterator[Callable[[float, str], None]]:
    """Yield a function that draws a progress bar from a share and a label. Wipe it at the end."""
    due, drawn = time.monotonic() + _PATIENCE, 0

    def write(text: str) -> None:
        with suppress(OSError):
            print(text, end="", file=stderr, flush=True)

    def show(share: float, label: str) -> None:
        nonlocal due, drawn
        if stderr and time.monotonic() >= due and stderr.isatty():
            line = f"[{'#' * int(share * _WIDTH):<{_WIDTH}}] {share:4.0%} {label}"
            due, drawn = time.monotonic() + _REDRAW, max(drawn, len(line))
            write(f"\r{line}")

    try:
        yield show
    finally:
        if drawn:
            write(f"\r{' ' * drawn}\r")
