"""Writes what is made from the commands: man pages, completions and pictures.

python cli/tools/generate.py
"""

import io
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

import man_pages
from gmkit.cli.completion import script
from gmkit.cli.program import gmkit
from gmkit.cli.prompt.bar import status
from gmkit.cli.prompt.state import Prompt
from gmkit.cli.session import Environment, SharedFlags

ROOT = Path(__file__).parents[2]
MAN = "man"
COMPLETIONS = {"bash": "gmkit.bash", "zsh": "_gmkit", "fish": "gmkit.fish"}
WIDTH = 80
ONE_LINERS = ("npc show neon-assassin", "flip +2 adv vs 10")
UNSEEN = (
    "scene add kestrel ashen-marshal",
    "pc new Oskar --str 2 --dex 4 --weapon bow,ranged,damage=1d6 --add",
    "npc new 'Dock Thug' --str 2 --phys 2 --dex 1 --weapon club,damage=3 --count 3 --add",
    "next",
)
PICTURED = ("k t1 14 7", "t2 prone", "thugs pcs 7 11 4", "s")
HALF_TYPED = "o t2"
BAR_STYLES = {"need": "bold cyan", "turn": "bold reverse", "bad": "red reverse"}


def _painted(folder: str, words: list[str]) -> Text:
    """Run a real command, and return what a terminal would show."""
    env = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    env |= {"GMKIT_CAMPAIGN": folder, "COLUMNS": str(WIDTH), "FORCE_COLOR": "1"}
    env |= {"TERM": "xterm", "COLORTERM": "", "PYTHONIOENCODING": "utf-8", "LINES": "24"}
    command = [sys.executable, "-m", "gmkit", "--format=rich", "--seed=3", *words]
    shown = subprocess.check_output(command, env=env, stdin=subprocess.DEVNULL)
    return Text.from_ansi(shown.decode().rstrip("\n"))


def _svg(console: Console, title: str) -> str:
    svg = console.export_svg(title=title, theme=MONOKAI, unique_id="gmkit")
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    # Without the web fonts, the picture loads nothing from elsewhere.
    return svg[: svg.index("@font-face")] + svg[svg.index(".gmkit-matrix") :]


def card_picture() -> str:
    """Draw a character's card and a flip."""
    console = Console(file=io.StringIO(), width=WIDTH, record=True)
    with tempfile.TemporaryDirectory() as folder:
        for line in ONE_LINERS:
            console.print(Text.assemble(("$ ", "bold"), f"gmkit {line}"))
            console.print(_painted(folder, shlex.split(line)))
    return _svg(console, "gmkit")


def prompt_picture() -> str:
    """Draw the prompt in mid-fight, with real answers and the real status bar."""
    console = Console(file=io.StringIO(), width=WIDTH, record=True)
    with tempfile.TemporaryDirectory() as top:
        folder = os.path.join(top, "docks")
        os.mkdir(folder)
        for line in UNSEEN + PICTURED:
            shown = _painted(folder, ["play", *shlex.split(line)])
            if line in PICTURED:
                console.print(Text.assemble(("gm> ", "bold"), line))
                console.print(shown)
        console.print(Text.assemble(("gm> ", "bold"), HALF_TYPED, "_"))
        table = Prompt(gmkit, Environment(), SharedFlags(campaign=folder), [])
        for pieces in status(table, HALF_TYPED, WIDTH):
            styled = ((text, BAR_STYLES.get(style, "reverse")) for style, text in pieces)
            console.print(Text.assemble(*styled))
    return _svg(console, "gmkit play")


def pictures() -> dict[str, str]:
    return {"docs/card.svg": card_picture(), "docs/prompt.svg": prompt_picture()}


def manual() -> dict[str, str]:
    """Return the man pages and the completion scripts, each under its path."""
    files = {f"{MAN}/{name}": text for name, text in man_pages.pages(gmkit).items()}
    for shell, name in COMPLETIONS.items():
        files[f"completions/{name}"] = script(gmkit, shell)
    return files


def main() -> None:
    files = manual() | pictures()
    # The page of a command that is gone must go too.
    for page in (ROOT / MAN).glob("*/*"):
        page.unlink()
    for name, text in files.items():
        (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / name).write_text(text, "utf-8")


if __name__ == "__main__":
    main()
