"""What the benchmark can time. Each `measure` gives seconds, and peak bytes if it knows them."""

import os
import pty
import shlex
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gmkit.cli.commands.simulate import pairer
from gmkit.cli.prompt.bar import status
from gmkit.cli.prompt.menu import menu
from gmkit.cli.prompt.state import Prompt
from gmkit.cli.session import Environment, Session, SharedFlags
from step_by_step import step_by_step


class Run(NamedTuple):
    argv: list[str]
    terminal: bool = False
    stdin: str = os.devnull
    before: "Run | None" = None
    """Is run first, and not timed."""

    def measure(self) -> tuple[float, int]:
        if self.before:
            self.before.measure()
        ours, theirs = pty.openpty() if self.terminal else os.pipe()
        start = time.perf_counter()
        with open(self.stdin, "rb") as stdin:
            child = subprocess.Popen(self.argv, stdin=stdin, stdout=theirs)
        os.close(theirs)
        with suppress(OSError):  # A terminal ends with an error, not an empty read.
            while os.read(ours, 1 << 16):
                pass
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        os.close(ours)
        child.returncode = status
        if status:
            sys.exit(f"failed: {shlex.join(self.argv)}")
        return seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


class Line(NamedTuple):
    """One line at the prompt: what many add to a run of none."""

    many: Run
    lines: int

    def measure(self) -> tuple[float, int]:
        seconds, peak = self.many.measure()
        return (seconds - self.many._replace(stdin=os.devnull).measure()[0]) / self.lines, peak


class Keystroke(NamedTuple):
    """The slowest key of some lines: the menu and the bar together, in this process."""

    prompt: Prompt

    def measure(self) -> tuple[float, int]:
        self.prompt.list_templates()
        slowest = 0.0
        for line in ("pc-1-of-4 npc-3-of-8 adv", "scene add npc-777", "npcs pcs 7"):
            for end in range(1, len(line) + 1):
                start = time.perf_counter()
                menu(self.prompt, line[:end])
                status(self.prompt, line[:end], 80)
                slowest = max(slowest, time.perf_counter() - start)
        return slowest, 0


class Attacks(NamedTuple):
    """A simulation's seconds for a million attacks, its start-up included."""

    run: Run

    def measure(self) -> tuple[float, int]:
        made = int(subprocess.check_output([*self.run.argv, "--get", "attacks"]))
        seconds, peak = self.run.measure()
        return seconds / made * 10**6, peak


class StepByStep(NamedTuple):
    """The same, for fights played through the core with its cards and dice."""

    folder: Path

    def measure(self) -> tuple[float, int]:
        session = Session(Environment(), "simulate", SharedFlags(campaign=str(self.folder)))
        pair, start = pairer(session, None), time.perf_counter()
        made = sum(step_by_step(session.scene, pair, session.house, n).attacks for n in range(30))
        return (time.perf_counter() - start) / made * 10**6, 0
