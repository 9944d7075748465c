"""Runs gmkit in this process, as a shell would, in a campaign of its own."""

import builtins
import errno
import io
import itertools
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from gmkit.cli.program import run
from gmkit.dice.cards import CARDS, Deck
from gmkit.fight.scene import Scene
from gmkit.record import replace
from gmkit.storage.layout import INDEX
from gmkit.storage.scene_file import dump_scene, load_scene

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
POSIX = pytest.mark.skipif(os.name != "posix", reason="needs a Unix")


class Done(NamedTuple):
    code: int
    out: str
    err: str


class Stream(io.TextIOWrapper):
    def __init__(self, data=b"", terminal=False, encoding="utf-8"):
        super().__init__(io.BytesIO(data), encoding=encoding, errors="backslashreplace", newline="")
        self.terminal = terminal

    def isatty(self):
        return self.terminal

    def text(self):
        self.flush()
        return self.buffer.getvalue().decode(self.encoding)


class GM:
    def __init__(self, folder):
        self.folder = folder

    def run(self, args, stdin=None, width=None, encoding="utf-8", colour=False):
        """One command. A `width` makes its output a terminal; with no `stdin` that is one too."""
        args = shlex.split(args) if isinstance(args, str) else list(map(str, args))
        data = stdin.encode() if isinstance(stdin, str) else stdin
        streams = {
            "stdin": Stream(data or b"", terminal=data is None),
            "stdout": Stream(terminal=width is not None, encoding=encoding),
            "stderr": Stream(terminal=width is not None),
        }
        env = {"COLUMNS": str(width or 80), "LINES": "24", "NO_COLOR": "" if colour else "1"}
        with mock.patch.multiple(sys, **streams), mock.patch.dict(os.environ, env):
            code = run(args)
        return Done(code, streams["stdout"].text(), streams["stderr"].text())

    def line(self, line, stdin=None, **last):
        """A command line, with |, > and >>."""
        words, target = shlex.split(line), None
        if words[-2:-1] in ([">"], [">>"]):
            target, words, last = words[-2:], words[:-2], {}
        while "|" in words:
            at = words.index("|")
            done = self.run(words[words[0] == "gmkit" : at], stdin)
            assert done.code == 0, done.err
            stdin, words = done.out, words[at + 1 :]
        done = self.run(words[words[:1] == ["gmkit"] :], stdin, **last)
        if target:
            with open(
                target[1], "a" if target[0] == ">>" else "w", encoding="utf-8", newline=""
            ) as file:
                file.write(done.out)
            return done._replace(out="")
        return done

    def __call__(self, *lines, stdin=None, **last):
        """The output of the last of these lines, which must all succeed."""
        for line in lines:
            done = self.line(line, stdin, **last)
            assert done.code == 0, f"{line}: {done.err}"
        return done.out

    def all(self, line, stdin=None):
        return [json.loads(each) for each in self(f"{line} --json", stdin=stdin).split("\n")[:-1]]

    def one(self, line, stdin=None):
        (record,) = self.all(line, stdin)
        return record

    def get(self, line, *fields, stdin=None):
        """Fields of the one result, with dots for depth."""
        record = self.one(line, stdin)
        values = tuple(dig(record, field) for field in fields)
        return values[0] if len(values) == 1 else values

    def each(self, line, field):
        return [dig(record, field) for record in self.all(line)]

    def refuses(self, line, *words, code=2, stdin=None):
        """The command fails, says these words, prints nothing and changes nothing."""
        before = self.files()
        done = self.line(line, stdin)
        assert (done.code, done.out) == (code, ""), done
        for word in words:
            assert word.lower() in done.err.lower(), done.err
        assert self.files() == before
        return done.err

    def files(self):
        """All but the bestiary's index, which is a cache that any lookup may write."""
        paths = (path for path in self.folder.rglob("*") if path.name != INDEX)
        return {path: path.read_bytes() for path in paths if path.is_file()}

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def scene(self):
        path = self.folder / ".gmkit/scene.toml"
        return load_scene(path.read_bytes()) if path.exists() else Scene()

    def stack(self, pile, discards=None):
        """Leaves only these cards to draw. Any that are in neither pile go into a hand."""
        pile = tuple(pile.split())
        rest = tuple(card for card in CARDS if card not in pile)
        discards = rest if discards is None else tuple(discards.split())
        self("npc new Holder --named --system voidmarked --add")
        scene = replace(self.scene(), deck=Deck(pile, discards))
        scene = scene.with_hand("holder", [card for card in rest if card not in discards])
        self.write(".gmkit/scene.toml", dump_scene(scene))


def dig(record, field):
    for name in field.split("."):
        record = record[name]
    return record


def shell(script, **options):
    """Real processes and real pipes."""
    if os.name != "posix":
        pytest.skip("needs bash")
    env = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
        **options,
    )
    return Done(done.returncode, done.stdout, done.stderr)


WRITES = [
    (os, "makedirs"),
    (os, "open"),
    (builtins, "open"),
    (os, "fsync"),
    (os, "replace"),
    (os, "remove"),
]


def in_a_child(work):
    if not hasattr(os, "fork"):
        pytest.skip("needs fork")
    if (pid := os.fork()) == 0:
        status = 99
        try:
            status = work()
        finally:
            os._exit(status)
    return pid


def status_of(pid):
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def run_with_fault(gm, line, nth, fault):
    """The status of a process whose nth file operation meets the fault; 77 if it has no nth."""
    calls = itertools.count()

    def failing(real):
        def call(*args, **options):
            if next(calls) != nth:
                return real(*args, **options)
            if fault == "kill after":
                real(*args, **options)
            if fault.startswith("kill"):
                os._exit(9)
            raise OSError(getattr(errno, fault), os.strerror(getattr(errno, fault)))

        return call

    def work():
        for module, name in WRITES:
            setattr(module, name, failing(getattr(module, name)))
        code = gm.run(line).code
        return code if next(calls) > nth else 77

    return status_of(in_a_child(work))
