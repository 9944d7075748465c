"""The code's own conventions, where neither mypy nor ruff can hold them."""

import ast
import inspect

import pytest

from gmkit.cli.params import GameOption
from gmkit.cli.program import gmkit
from gmkit.games import SCHEMAS
from harness import ROOT

SOURCE = ROOT / "cli/gmkit"
COMMANDS = dict(gmkit.leaves("gmkit"))


@pytest.mark.parametrize("path", COMMANDS)
def test_a_commands_parameters_are_its_flags(path):
    command = COMMANDS[path]
    declared = {"flags" if isinstance(p, GameOption) else p.name for p in command.params}
    assert set(inspect.signature(command.callback).parameters) == {"session", *declared}


@pytest.mark.parametrize("game", SCHEMAS)
def test_a_games_stats_are_its_keys(game):
    keys = {field.key for field in SCHEMAS[game].fields}
    # Ghostburn's tier follows from Threat, and is never stored.
    stored = keys - {"tier"} if game == "ghostburn" else keys
    assert set(SCHEMAS[game].stats._fields) == stored


def test_few_imports_are_late_apart_from_the_commands_and_the_games():
    late = {
        node
        for path in SOURCE.rglob("*.py")
        if path.name not in ("program.py", "game.py")
        for function in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(function, ast.FunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert 0 < len(late) <= 30
