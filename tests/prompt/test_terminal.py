"""The prompt in a real pty, as a terminal would draw it."""

import os
import select
import signal
import struct
import subprocess
import time

import pyte
import pytest

from casts import VOIDMARKED
from harness import BIN, POSIX

pytestmark = POSIX


class Terminal:
    def __init__(self, columns):
        import fcntl
        import termios

        self.ours, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, columns, 0, 0))
        self.screen = pyte.Screen(columns, 24)
        self.screen.write_process_input = self.type
        self.received = b""
        self.stream = pyte.ByteStream(self.screen)
        env = os.environ | {"PYTHONIOENCODING": "utf-8"}
        self.child = subprocess.Popen(
            [BIN / "gmkit", "play"], env=env, preexec_fn=lambda: os.login_tty(theirs)
        )
        os.close(theirs)

    def type(self, keys):
        os.write(self.ours, keys.encode())

    def shows(self, *words):
        self.read_until(lambda: all(word in "\n".join(self.screen.display) for word in words))

    def waits_for_a_line(self):
        self.read_until(lambda: self.screen.display[self.screen.cursor.y].strip() == "gm>")

    def read_until(self, is_drawn):
        deadline = time.monotonic() + 20
        while not is_drawn():
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            if select.select([self.ours], [], [], 0.1)[0]:
                data = os.read(self.ours, 65536)
                self.received += data
                self.stream.feed(data)


@pytest.fixture
def start():
    started = []

    def begin(columns=80):
        started.append(Terminal(columns))
        return started[-1]

    yield begin
    for terminal in started:
        terminal.child.kill()
        terminal.child.wait()


@pytest.mark.parametrize("columns", [80, 50])
def test_a_fight(gm, start, columns):
    gm(*VOIDMARKED, "npc new '<b>[red]Orc' --str 1 --add")
    terminal = start(columns)
    terminal.shows("m 24/24", "t3 9/9")
    terminal.type("mara t1")
    terminal.shows("Mara needs 9", "53.7%")
    terminal.type(" 147\r")
    terminal.shows("Nothing was done")
    terminal.waits_for_a_line()
    terminal.type("\x1b[A")
    terminal.shows("gm> mara t1 147")
    terminal.type("\x7f 7\r")
    terminal.shows("HIT", "t1 2/9")
    terminal.type("t1 -1\x03")
    terminal.shows("gm> t1 -1")
    terminal.waits_for_a_line()
    terminal.type("m o")
    terminal.shows("<b>[red]Orc")
    terminal.type("\x7f\x7f\x7fu\r")
    terminal.shows("Undone", "t1 9/9")
    gm("health vorr -8")
    terminal.shows("vor 20/28")
    terminal.type("\x04")
    assert terminal.child.wait(20) == 0


def test_a_newcomer_and_a_closed_terminal(gm, start):
    terminal = start()
    terminal.shows("gm>", "add kestrel")
    terminal.type("scene add kestrel\r")
    terminal.shows("k 24/24")
    terminal.type("k -5\r")
    terminal.shows("k 19/24")
    os.close(terminal.ours)
    assert terminal.child.wait(20) in (0, -signal.SIGHUP)
    again = start()
    again.shows("k 19/24")
    again.type("\x1b[A")
    again.shows("gm> k -5")


def history(gm):
    return (gm.folder / ".gmkit/lines.txt").read_text().splitlines()


def test_a_secret_card_is_in_no_history(gm, start):
    gm("npc new Boss --named --hand-size 9 --secret-hand --add", "hand draw boss")
    cards = gm.get("hand boss --reveal", "cards")
    forms = [
        "hand --json play boss",
        "--json hand play boss",
        "gmkit HAND play boss",
        "hand plya boss",
    ]
    terminal = start()
    terminal.waits_for_a_line()
    pasted = "\n".join(["s", *map("{} {}".format, forms, cards)])
    terminal.type(f"\x1b[200~{pasted}\x1b[201~\r")
    terminal.shows("has no command")
    terminal.read_until(lambda: len(gm.scene().hands["boss"]) == 6)
    assert history(gm)[0] == "s"
    assert not any(card in text for card in cards for text in (*history(gm), gm("log")))


def test_pasted_lines_are_remembered_one_by_one(gm, start):
    gm("scene add kestrel")
    terminal = start()
    terminal.waits_for_a_line()
    terminal.type("\x1b[200~k -1\nk -2\x1b[201~\r")
    terminal.shows("k 21/24")
    terminal.waits_for_a_line()
    terminal.type("\x1b[A\r")
    terminal.shows("k 19/24")
    assert history(gm)[:2] == ["k -1", "k -2"]


def test_a_dumb_terminal_gets_no_escapes(gm, start, monkeypatch):
    gm("scene add kestrel")
    monkeypatch.setenv("TERM", "dumb")
    terminal = start()
    terminal.waits_for_a_line()
    terminal.type("k -5\r")
    terminal.shows("19/24")
    terminal.waits_for_a_line()
    assert b"\x1b" not in terminal.received
    assert history(gm) == ["k -5"]


def test_no_blank_rows_stand_between_the_prompt_and_its_bar(gm, start):
    gm(*VOIDMARKED)
    terminal = start()
    terminal.shows("m 24/24")
    assert terminal.screen.display[terminal.screen.cursor.y + 1].startswith("Round 1")
    terminal.type("t")
    terminal.shows("Dock Thug 1")
    assert terminal.screen.display[terminal.screen.cursor.y + 1].strip()


def test_the_bar_drops_foes_who_are_out_first(gm, start):
    gm("scene add redline-guard --count 20", "scene add kestrel", "health g1-18 --to 0")
    start(50).shows("g19 5/5", "k 24/24", "+18 out")
