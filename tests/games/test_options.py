"""Every flag that a game declares reaches its options, and every option is used."""

import ast
import re
from contextlib import suppress
from importlib import import_module

import pytest

from gmkit.errors import InputError
from gmkit.games import SCHEMAS, game_named
from gmkit.games.common.block import Kind
from gmkit.games.common.flags import (
    AGAINST,
    CARDS,
    DICE,
    FRESH,
    HITS,
    MISSES,
    REVEAL,
    TARGET_WITH,
    WITH,
    CommandName,
    Flags,
    Request,
)
from gmkit.record import replace
from harness import ROOT

CONTESTS = (CommandName.DUEL, CommandName.SAVE, CommandName.CHECK)
READ_BY_THE_FIGHT = {
    flag.key for flag in (WITH, TARGET_WITH, CARDS, DICE, FRESH, REVEAL, AGAINST, HITS, MISSES)
}
CHECKS = {"voidmarked": ["str"], "ghostburn": ["search"], "mettle": ["poise", "parley"]}
VALUES = ("club", "2", "hard", "cool")

DECLARED = [
    pytest.param(game, command, flag, id=f"{game} {command} {flag.names[0]}")
    for game, schema in SCHEMAS.items()
    for command in CONTESTS
    for flag in schema.flags_of(command)
    if flag.key not in READ_BY_THE_FIGHT
]


def a_value_for(flag):
    if flag.repeats or not flag.metavar:
        return 1 if flag.repeats else True
    for value in (*reversed(flag.choices), *VALUES):
        with suppress(InputError):
            flag.read(value)
            return value
    raise AssertionError(f"Add to VALUES one that {flag.names[0]} takes.")


def readings(game, command, typed):
    """Yield the options, or the refusal, for each direction between a player and an NPC."""
    schema, is_check = SCHEMAS[game], command is CommandName.CHECK
    rules = game_named(game).check() if is_check else game_named(game).attack()
    player, npc = (replace(schema.stand_in("A", kind), sheetless=False) for kind in reversed(Kind))
    for actor, other in ((player, npc), (npc, player), (schema.stand_in("A", Kind.PC), npc)):
        for test in CHECKS[game] if is_check else [""]:
            try:
                yield rules.read_options(Request(command, Flags(typed), test), actor, other)[0]
            except InputError as error:
                yield error


@pytest.mark.parametrize(("game", "command", "flag"), DECLARED)
def test_a_flag_changes_the_options_or_is_always_refused_by_name(game, command, flag):
    base = {}
    if command is CommandName.CHECK:
        # A check has no options until it has a number to meet, and --half needs damage.
        base = {"vs": "8", "damage": "1"} if flag.key == "half" else {"vs": "8"}
    without = readings(game, command, base)
    given = list(readings(game, command, base | {flag.key: a_value_for(flag)}))
    accepted = [
        (a, b) for a, b in zip(without, given, strict=True) if not isinstance(b, InputError)
    ]
    refusals = [str(reading) for reading in given if isinstance(reading, InputError)]
    changes_them = any(before != after for before, after in accepted)
    is_refused = not accepted and any(flag.names[0] in refusal for refusal in refusals)
    assert changes_them or is_refused


@pytest.mark.parametrize("game", SCHEMAS)
def test_a_flag_of_last_is_a_flag_of_some_contest(game):
    schema = SCHEMAS[game]
    of_contests = {flag.key for command in CONTESTS for flag in schema.flags_of(command)}
    assert {flag.key for flag in schema.flags_of(CommandName.LAST)} <= of_contests


@pytest.mark.parametrize("game", SCHEMAS)
def test_every_option_is_used(game):
    used = set()
    for path in (ROOT / "cli/gmkit/games" / game).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Attribute) and re.search("options$", ast.unparse(node.value)):
                used.add(node.attr)
    options = import_module(f"gmkit.games.{game}.options")
    for record in (options.AttackOptions, options.CheckOptions):
        assert set(record.__struct_fields__) <= used
