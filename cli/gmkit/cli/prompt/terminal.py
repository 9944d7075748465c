"""The prompt on a terminal. Only this module knows prompt_toolkit."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Always, is_done
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import History
from prompt_toolkit.layout import (
    CompletionsMenu,
    ConditionalContainer,
    FloatContainer,
    FormattedTextControl,
    HSplit,
    VSplit,
    Window,
)
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.styles import Style
from prompt_toolkit.utils import is_dumb_terminal

from gmkit.cli.prompt.bar import HOW_TO_BEGIN, status
from gmkit.cli.prompt.menu import menu
from gmkit.cli.prompt.state import Prompt
from gmkit.errors import GmkitError, InputError
from gmkit.language.grammar import is_quitting, split_line
from gmkit.storage import history
from gmkit.storage.campaign import Campaign
from gmkit.words import near_miss, plain

if sys.platform == "win32":
    from prompt_toolkit.output.win32 import NoConsoleScreenBufferError

    _NO_CONSOLE = (NoConsoleScreenBufferError,)
else:
    _NO_CONSOLE = ()

_STYLE = Style.from_dict(
    {
        "bar": "reverse",
        "turn": "bold",
        "need": "bold noreverse #0087af",
        "doubt": "noreverse",
        "mixed": "bold",
        "bad": "ansired",
    }
)
_REMEMBERED = 1_000
_BYTES_A_LINE = 100
_PROMPT = "gm> "


class _Menu(Completer):
    def __init__(self, prompt: Prompt) -> None:
        self._prompt = prompt

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed, offers = menu(self._prompt, document.text_before_cursor)
        for word, meaning in offers:
            yield Completion(word, -len(typed), display_meta=meaning)


class _History(History):
    """Saves lines as they are typed, so that a closed terminal loses none."""

    def __init__(self, campaign: Campaign, dry_run: bool) -> None:
        super().__init__()
        self._dry_run = dry_run
        self._campaign = campaign
        self._path = campaign.own("lines.txt")

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError), open(self._path, "rb") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - _REMEMBERED * _BYTES_A_LINE, 0))
            lines = file.read().decode(errors="replace").splitlines()
            return reversed(lines[-_REMEMBERED:])
        return []

    def append_string(self, string: str) -> None:
        """Remember each line by itself, since several may be pasted at once."""
        for line in string.splitlines():
            if line.strip():
                super().append_string(line)

    def store_string(self, string: str) -> None:
        if self._dry_run or _may_name_a_secret_card(string):
            return
        history.keep_from_git(self._campaign)
        with suppress(OSError), open(self._path, "a", encoding="utf-8", errors="replace") as file:
            file.write(string + "\n")


def _may_name_a_secret_card(line: str) -> bool:
    """Tell whether the line could be `hand play`, wherever its flags stand, slips included."""
    words = re.findall(r"\w+", plain(line).lower())
    return all(meant in words or near_miss(meant, words) for meant in ("hand", "play"))


def _bar(prompt: Prompt) -> ConditionalContainer:
    """Make the bar.

    A `bottom_toolbar` stays hidden on a terminal that does not report its cursor.
    """

    def text() -> StyleAndTextTuples:
        app = get_app()
        lines = status(prompt, app.current_buffer.text, app.output.get_size().columns - 1)
        pieces: StyleAndTextTuples = []
        for line in lines:
            for style, words in line:
                pieces.append((f"class:{style}", words))
            pieces.append(("", "\n"))
        return pieces[:-1]

    window = Window(FormattedTextControl(text), style="class:bar", dont_extend_height=True)
    return ConditionalContainer(window, filter=~is_done)


def _screen() -> Output:
    try:
        return create_output(always_prefer_tty=True)
    except _NO_CONSOLE:
        raise InputError(
            "The prompt needs a Windows console, such as Windows Terminal. "
            "Here, give one line at a time: gmkit play WORDS..."
        ) from None


def _line_reader(prompt: Prompt, lines: _History) -> Callable[[], str]:
    def read_plain_line() -> str:
        line = input(_PROMPT)
        lines.append_string(line)
        return line

    if is_dumb_terminal():
        return read_plain_line
    editor: PromptSession[str] = PromptSession(
        [("bold", _PROMPT)],
        history=lines,
        completer=_Menu(prompt),
        reserve_space_for_menu=0,
        style=_STYLE,
        # The bar follows changes made from another terminal.
        refresh_interval=1,
        output=_screen(),
    )
    layout = editor.layout.container
    assert isinstance(layout, HSplit)
    # The menu goes under the bar and takes rows only while it is open. A floating one would need
    # blank rows kept for it.
    for container in editor.layout.walk():
        if isinstance(container, FloatContainer):
            container.floats.clear()
    editor.layout.current_window.dont_extend_height = Always()
    layout.children += [_bar(prompt), VSplit([CompletionsMenu(max_height=5), Window(height=0)])]
    return editor.prompt


def converse(prompt: Prompt) -> None:
    """Read lines and run them, until the GM leaves."""
    tell = prompt.env.streams.tell
    session = prompt.quiet_session()
    read_line = _line_reader(prompt, _History(session.campaign, prompt.shared.dry_run))
    with suppress(GmkitError):
        tell("? lists the short lines, and q leaves." if session.scene.characters else HOW_TO_BEGIN)
    while True:
        try:
            prompt.list_templates()
            # Several lines may be pasted at once. A slip in one holds back the rest.
            for line in read_line().splitlines():
                words = split_line(line)
                if is_quitting(words):
                    return
                prompt.run(words)
        except (KeyboardInterrupt, click.Abort):
            continue  # Here Ctrl-C gives up a line, and not the evening.
        except EOFError:
            return
        except GmkitError as error:
            tell(str(error))
