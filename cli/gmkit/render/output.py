"""Chooses a format, and writes to the standard streams."""

import io
import os
import select
import stat
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import StrEnum, auto
from typing import BinaryIO, TextIO

from gmkit.errors import StorageError
from gmkit.record import Record
from gmkit.render.formats import text
from gmkit.render.formats.records import pick_columns, record, to_json
from gmkit.render.formats.text import SYMBOLS
from gmkit.report import Caution, Grid, Report, parts
from gmkit.toml_writer import dump_block, dump_table
from gmkit.words import clean, width


class Streams(Record):
    """These are the standard streams. Any of them may be closed."""

    stdin: TextIO | None = None
    stdout: TextIO | None = None
    stderr: TextIO | None = None

    @property
    def on_terminal(self) -> bool:
        return self.stdout is not None and self.stdout.isatty()

    @property
    def encoding(self) -> str:
        return getattr(self.stdout, "encoding", None) or "utf-8"

    def has_input(self) -> bool:
        """Tell whether a file or a pipe is waiting on standard input, without reading any of it."""
        if self.stdin is None or self.stdin.isatty():
            return False
        with suppress(OSError, ValueError):
            buffer = self.stdin.buffer
            if not buffer.seekable():
                return stat.S_ISFIFO(os.fstat(buffer.fileno()).st_mode) and not _is_dry(buffer)
            position = buffer.tell()
            end = buffer.seek(0, os.SEEK_END)
            buffer.seek(position)
            return position < end
        return False

    def write(self, text: str, encoding: str = "utf-8") -> bool:
        """Write to standard output, and tell whether anyone is still reading."""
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
            lines = [_wrapped(line, columns) for line in lines]
        with suppress(OSError):
            print(*lines, sep="\n", file=self.stderr, flush=True)


def _wrapped(line: str, columns: int) -> str:
    """Break a line at spaces. An indented line is an example or a pointer, and stays whole."""
    if line.startswith(" ") or width(line) <= columns:
        return line
    from textwrap import wrap

    # textwrap counts characters, so leave room for the second column of each wide one.
    room = max(columns - max(width(line) - len(line), 0), columns // 2, 1)
    return "\n".join(wrap(line, room, break_long_words=False, break_on_hyphens=False))


def _is_dry(pipe: BinaryIO) -> bool:
    """Tell whether a pipe is empty and has no writer left."""
    if sys.platform == "win32":
        return False

    poller = select.poll()
    poller.register(pipe, select.POLLIN)
    return any(events == select.POLLHUP for _, events in poller.poll(0))


def follow_locale() -> None:
    """Write in the locale's encoding, which the terminal shows though Python 3.15 prefers UTF-8."""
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
    """Return the columns and lines.

    A size of 0, from the environment or the terminal, is no size.
    """
    try:
        columns, lines = os.get_terminal_size(stream.fileno())
    except (OSError, ValueError):
        columns = lines = 0
    columns = _from_environment("COLUMNS") or columns or 80
    lines = _from_environment("LINES") or lines or 24
    return columns, lines


def _from_environment(name: str) -> int:
    value = os.environ.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 6 else 0


class Format(StrEnum):
    RICH = auto()
    PLAIN = auto()
    TOML = auto()
    JSON = auto()
    MARKDOWN = auto()
    HTML = auto()
    CSV = auto()
    EXCEL = auto()


_MOST_DRAWN = 6_000
"""Past this many cells, rich takes seconds; plain text is instant."""


class Page(Record):
    reports: Sequence[Report]
    overview: Sequence[Report] | None = None
    """What people see in place of the reports, one by one."""
    characters: bool = False
    """Whether a pipe gets TOML."""
    comment: str = ""
    """To head that TOML."""
    text: str = ""
    """A document that is the same in every format."""
    piped_as: Format = Format.PLAIN
    drawn: Callable[[], Sequence[Report]] | None = None
    """Makes what a terminal shows, where cards or a table serve it better."""
    repeats_blocks: bool = False
    """Whether it looks like stat blocks, which a note that holds it must not offer again."""

    def for_people(self) -> Sequence[Report]:
        return self.reports if self.overview is None else self.overview

    def for_a_terminal(self) -> Sequence[Report]:
        return self.drawn() if self.drawn else self.for_people()


class Output(Record):
    streams: Streams
    format: Format | None = None
    get: str | None = None

    def format_of(self, page: Page) -> Format:
        if self.get is not None:
            return Format.JSON
        if self.format:
            return self.format
        if self.streams.on_terminal:
            return Format.RICH
        return Format.TOML if page.characters else page.piped_as

    def verify(self, page: Page) -> None:
        """Raise now whatever `show` would refuse, while nothing has been changed."""
        if self.get is not None:
            pick_columns(page.reports, self.get)

    def render(self, page: Page) -> tuple[str, str]:
        """Return the text, and the encoding to write it in."""
        form = self.format_of(page)
        if page.text:
            return page.text, "utf-8"
        if form in (Format.RICH, Format.PLAIN):
            return self._for_people(page, form), self.streams.encoding
        return self._for_programs(page, form), "utf-8"

    def show(self, page: Page) -> None:
        form = self.format_of(page)
        self.streams.write(*self.render(page))
        if self.get is not None or (form == Format.TOML and page.characters):
            for report in page.reports:
                self._tell_cautions(report)

    def _tell_cautions(self, report: Report) -> None:
        for note in report.notes:
            if isinstance(note, Caution):
                self.streams.tell(note)

    def _for_people(self, page: Page, form: Format) -> str:
        stdout = self.streams.stdout
        encoding = self.streams.encoding
        symbols = "?" not in SYMBOLS.encode(encoding, "replace").decode(encoding)
        if stdout and form is Format.RICH:
            reports = page.for_a_terminal()
            if sum(map(_count_cells, reports)) <= _MOST_DRAWN:
                from gmkit.render.formats import terminal

                return terminal.render(reports, stdout, screen_size(stdout), symbols=symbols)
        return text.render(page.for_people(), symbols)

    def _for_programs(self, page: Page, form: Format) -> str:
        if form in (Format.MARKDOWN, Format.CSV, Format.EXCEL):
            from gmkit.render.formats import markdown, sheets

            if form is Format.MARKDOWN:
                text = markdown.render(page.for_people())
                return markdown.marked_as_sheet(text) if page.repeats_blocks else text
            # Excel reads UTF-8 only after a byte-order mark.
            mark = "\ufeff" if form is Format.EXCEL else ""
            return mark + sheets.render(page.reports)
        if form is Format.HTML:
            from gmkit.render.formats import html

            return html.render(page.for_people())
        if form is Format.TOML:
            heading = f"# {clean(page.comment)}\n\n" if page.comment else ""
            return heading + "".join(_toml(report) + "\n" for report in page.reports)
        if self.get is not None:
            return self._picked(page.reports, self.get)
        return "".join(to_json(record(report)) + "\n" for report in page.reports)

    def _picked(self, reports: Sequence[Report], paths: str) -> str:
        """Write the fields that --get names, with a line for each report."""
        columns = pick_columns(reports, paths)
        # Among several fields, a tab or a line break in one must not shift the rest.
        escapes = self.streams.on_terminal or len(columns) > 1
        lines = []
        for row in zip(*columns, strict=True):
            lines.append("\t".join(_field(value, escapes=escapes) for value in row) + "\n")
        return "".join(lines)


def _field(value: object, *, escapes: bool) -> str:
    if not isinstance(value, str):
        return to_json(value)
    return clean(value) if escapes else value


def _toml(report: Report) -> str:
    if report.block:
        return dump_block(report.block)
    return dump_table("[[result]]", record(report))


def _count_cells(report: Report) -> int:
    """Estimate the work of drawing a report. A long text counts as a cell for each line."""
    lines = [report.title, *report.notes]
    for row in (*report.rows, *report.details):
        lines += [row.label, row.working]
    if isinstance(report.figure, Grid):
        for cells in report.figure.rows:
            lines += cells
    characters = 0
    for line in lines:
        for part in parts(line):
            characters += len(text.part_text(part, symbols=False)) + 4
    return 2 + len(lines) + characters // 40
