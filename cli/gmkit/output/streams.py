"""The three streams, and what is known of the screen behind them."""

import io
import os
import sys
from contextlib import suppress
from typing import NamedTuple, TextIO

from gmkit.errors import StorageError
from gmkit.words import clean, wrap


class Streams(NamedTuple):
    """Any of them may be closed."""

    stdin: TextIO | None = None
    stdout: TextIO | None = None
    stderr: TextIO | None = None

    @property
    def on_terminal(self) -> bool:
        return self.stdout is not None and self.stdout.isatty()

    @property
    def encoding(self) -> str:
        return getattr(self.stdout, "encoding", None) or "utf-8"

    def write(self, text: str, encoding: str = "utf-8") -> bool:
        """Tells whether anyone is still reading."""
        if self.stdout is None:
            return False
        data = memoryview(text.encode(encoding, "backslashreplace"))
        try:
            # An unbuffered stream may take only part.
            while data:
                data = data[self.stdout.buffer.write(data) or 0 :]
            self.stdout.buffer.flush()
        except BrokenPipeError:
            return False  # The reader has all that it wanted, as `head` does.
        except OSError as error:
            raise StorageError(
                f"Cannot print the answer: {error.strerror}. Any change was made: see 'gmkit log'."
            ) from None
        return True

    def tell(self, message: str) -> None:
        if self.stderr is None:
            return
        lines = list(map(clean, message.split("\n")))
        if self.stderr.isatty():
            columns, _ = screen_size(self.stderr)
            lines = [part for line in lines for part in wrap(line, columns)]
        with suppress(OSError):
            print(*lines, sep="\n", file=self.stderr, flush=True)


def follow_locale() -> None:
    """From 3.15 Python writes UTF-8 everywhere, though the terminal still shows the locale's."""
    if not sys.flags.utf8_mode or "PYTHONIOENCODING" in os.environ or sys.platform == "win32":
        return
    import locale

    encoding = locale.getencoding()
    if "ascii" in encoding.lower() or encoding == "ANSI_X3.4-1968":
        return  # No locale is set, so nothing is known.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with suppress(LookupError):
                stream.reconfigure(encoding=encoding, errors="backslashreplace")


def screen_size(stream: TextIO) -> tuple[int, int]:
    """Columns and lines. A size of 0, from the environment or the terminal, is no size."""
    try:
        columns, lines = os.get_terminal_size(stream.fileno())
    except (OSError, ValueError):
        columns = lines = 0
    return _from_environment("COLUMNS") or columns or 80, _from_environment("LINES") or lines or 24


def _from_environment(name: str) -> int:
    value = os.environ.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 6 else 0
