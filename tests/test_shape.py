"""The code's own conventions, where neither mypy nor ruff can hold them."""

import ast

from harness import ROOT

SOURCE = ROOT / "cli/gmkit"


def test_few_imports_are_late_apart_from_the_commands():
    late = {
        node
        for path in SOURCE.rglob("*.py")
        if path.name != "program.py"
        for function in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(function, ast.FunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert 0 < len(late) <= 30
