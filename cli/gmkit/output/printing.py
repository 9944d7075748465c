"""Chooses a format and writes to the two streams."""

import io
import locale
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, NamedTuple

from gmkit.errors import StorageError
from gmkit.report import Caution, Grid, Report, parts
from gmkit.words import clean, wrap

FORMATS = ("rich", "plain", "toml", "json", "markdown")
_MOST_DRAWN = 6_000
"""Past this many cells, rich takes seconds; plain text is instant."""


def on_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def follow_locale() -> None:
    """From 3.15 Python writes UTF-8 everywhere, though the terminal still shows the locale's."""
    if not sys.flags.utf8_mode or "PYTHONIOENCODING" in os.environ or sys.platform == "win32":
        return
    encoding = locale.getencoding()
    if "ascii" in encoding.lower() or encoding == "ANSI_X3.4-1968":
        return  # No locale is set, so nothing is known.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with suppress(LookupError):
                stream.reconfigure(encoding=encoding, errors="backslashreplace")


def screen_size(stream: IO[str]) -> tuple[int, int]:
    """Columns and lines. A size of 0, from the environment or the terminal, is no size."""
    try:
        columns, lines = os.get_terminal_size(stream.fileno())
    except (OSError, ValueError):
        columns = lines = 0
    return _from_environment("COLUMNS") or columns or 80, _from_environment("LINES") or lines or 24


def _from_environment(name: str) -> int:
    value = os.environ.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 6 else 0


class Page(NamedTuple):
    reports: Sequence[Report]
    overview: Sequence[Report] | None = None
    """What people see in place of the reports, one by one."""
    characters: bool = False
    """Whether a pipe gets TOML."""
    comment: str = ""
    """To head that TOML."""
    text: str = ""
    """A document that is the same in every format."""

    def for_people(self) -> Sequence[Report]:
        return self.reports if self.overview is None else self.overview


class Output(NamedTuple):
    format: str | None = None
    get: str | None = None

    def format_of(self, page: Page) -> str:
        if self.get is not None:
            return "json"
        return self.format or ("rich" if on_terminal() else "toml" if page.characters else "plain")

    def verify(self, page: Page) -> None:
        """Raises now whatever `show` would refuse, while nothing has been changed."""
        if self.get is not None:
            from gmkit.output.records import pick

            pick(page.reports, self.get)

    def show(self, page: Page) -> None:
        form = self.format_of(page)
        if page.text:
            write(page.text)
            return
        if form in ("rich", "plain"):
            write(_for_people(page.for_people(), form), _encoding())
            return
        write(self._for_programs(page, form))
        if self.get is not None or (form == "toml" and page.characters):
            for note in (note for report in page.reports for note in report.notes):
                if isinstance(note, Caution):
                    tell(note)

    def _for_programs(self, page: Page, form: str) -> str:
        if form == "markdown":
            from gmkit.output import markdown

            return markdown.render(page.for_people())
        if form == "toml":
            return _toml(page)
        from gmkit.output.records import pick, record, to_json

        if self.get is None:
            return "".join(to_json(record(report)) + "\n" for report in page.reports)
        bare = clean if on_terminal() else str
        values = pick(page.reports, self.get)
        return "".join((bare(v) if isinstance(v, str) else to_json(v)) + "\n" for v in values)


def _toml(page: Page) -> str:
    from gmkit.output.toml import dump_block, dump_table

    def dumped(report: Report) -> str:
        if report.block:
            return dump_block(report.block)
        from gmkit.output.records import record

        return dump_table("[[result]]", record(report))

    heading = f"# {clean(page.comment)}\n\n" if page.comment else ""
    return heading + "".join(dumped(report) + "\n" for report in page.reports)


def _for_people(reports: Sequence[Report], form: str) -> str:
    from gmkit.output.text import SYMBOLS

    symbols = "?" not in SYMBOLS.encode(_encoding(), "replace").decode(_encoding())
    if form == "rich" and sum(map(_cells, reports)) <= _MOST_DRAWN:
        from gmkit.output import terminal

        return terminal.render(reports, symbols, sys.stdout, screen_size(sys.stdout))
    from gmkit.output import plain

    return plain.render(reports, symbols)


def _cells(report: Report) -> int:
    lines = [
        report.title,
        *report.notes,
        *(line for row in report.rows for line in (row.label, row.working)),
    ]
    if isinstance(report.figure, Grid):
        lines += [cell for row in report.figure.rows for cell in row]
    texts = (
        part if isinstance(part, str) else str(part[0]) for line in lines for part in parts(line)
    )
    return 2 + len(lines) + sum(len(text) + 4 for text in texts) // 40


def _encoding() -> str:
    return getattr(sys.stdout, "encoding", None) or "utf-8"


def write(text: str, encoding: str = "utf-8") -> None:
    if sys.stdout is None:
        return
    data = memoryview(text.encode(encoding, "backslashreplace"))
    try:
        # An unbuffered stream may take only part.
        while data:
            data = data[sys.stdout.buffer.write(data) or 0 :]
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        pass  # The reader has all that it wanted, as `head` does.
    except OSError as error:
        raise StorageError(
            f"Cannot print the answer: {error.strerror}. Any change was made: see 'gmkit log'."
        ) from None


def tell(message: str) -> None:
    """To stderr, which may be closed."""
    if sys.stderr is None:
        return
    lines = list(map(clean, message.split("\n")))
    if sys.stderr.isatty():
        columns, _ = screen_size(sys.stderr)
        lines = [part for line in lines for part in wrap(line, columns)]
    with suppress(OSError):
        print(*lines, sep="\n", file=sys.stderr, flush=True)
