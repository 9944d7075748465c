"""Writes what is made from the commands: man pages, completions and the README's picture.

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

from gmkit.manual.pages import file_name, page, page_names
from gmkit.manual.shells import SCRIPTS
from gmkit.program import gmkit

ROOT = Path(__file__).parents[2]
WIDTH = 80
UNSEEN = ("scene add kestrel", "scene add ironclad-enforcer --count 2")
PICTURED = (
    "duel kestrel ironclad-enforcer-2 --target-with prone,cover --apply",
    "scene add ashen-marshal",
    "duel kestrel ashen --odds",
    "save tamsin --against marsh-troll",
)


def picture() -> str:
    console = Console(file=io.StringIO(), width=WIDTH, record=True)
    with tempfile.TemporaryDirectory() as folder:
        env = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        env |= {"GMKIT_CAMPAIGN": folder, "COLUMNS": str(WIDTH), "FORCE_COLOR": "1"}
        env |= {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"}
        for line in UNSEEN + PICTURED:
            command = [sys.executable, "-m", "gmkit", "--format=rich", "--seed=3"]
            shown = subprocess.check_output(command + shlex.split(line), env=env).decode()
            if line in PICTURED:
                console.print(Text.assemble(("$ ", "dim"), f"gmkit {line}"))
                console.print(Text.from_ansi(shown.rstrip("\n")), end="\n\n")
    svg = console.export_svg(title="gmkit", theme=MONOKAI, unique_id="gmkit")
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    # Without the web fonts, the picture loads nothing from elsewhere.
    return svg[: svg.index("@font-face")] + svg[svg.index(".gmkit-matrix") :]


def manual() -> dict[str, str]:
    pages = {f"man/{file_name(name)}": page(gmkit, name) for name in page_names(gmkit)}
    return pages | {f"completions/{script.file}": script.text for script in SCRIPTS.values()}


if __name__ == "__main__":
    for name, text in (manual() | {"docs/picture.svg": picture()}).items():
        (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / name).write_text(text, "utf-8")
