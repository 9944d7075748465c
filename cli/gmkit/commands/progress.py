"""A bar on stderr, once a run has gone on long enough to wonder about."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

_PATIENCE = 1.0
_REDRAW = 0.1
_WIDTH = 20


@contextmanager
def progress(stderr: TextIO | None) -> Iterator[Callable[[float, str], None]]:
    """Gives a function that takes the share done, and a label. The bar is wiped at the end."""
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
