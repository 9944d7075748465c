"""The code's own conventions, where neither mypy nor ruff can hold them."""

import inspect

import pytest

from gmkit.cli.params import GameOption, declared_params
from gmkit.cli.program import gmkit
from gmkit.games import SCHEMAS

COMMANDS = dict(gmkit.leaves("gmkit"))


@pytest.mark.parametrize("path", COMMANDS)
def test_a_commands_parameters_are_its_flags(path):
    command = COMMANDS[path]
    declared = {"flags" if isinstance(p, GameOption) else p.name for p in declared_params(command)}
    assert set(inspect.signature(command.callback).parameters) == {"session", *declared}


@pytest.mark.parametrize("game", SCHEMAS)
def test_a_games_stats_are_its_keys(game):
    keys = [field.key for field in SCHEMAS[game].fields]
    if game == "ghostburn":
        keys.remove("tier")  # It follows from Threat, and is never stored.
    assert list(SCHEMAS[game].stats({}).__struct_fields__) == ["spelled_out", *keys]


@pytest.mark.parametrize("game", SCHEMAS)
def test_an_entrys_attributes_are_its_fields(game):
    lists = [field for field in SCHEMAS[game].fields if field.parts]
    assert lists
    for field in lists:
        attributes = list(field.typed({"name": "x"}).__struct_fields__)
        assert attributes == ["spelled_out", "name", *(part.key for part in field.parts)]
