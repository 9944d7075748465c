"""A condition or a trick is one record, and nothing else has to know of it."""

import ast

import pytest

from gmkit.games.common.block import End, Moment
from gmkit.games.ghostburn import conditions as ghostburn
from gmkit.games.ghostburn import tricks
from gmkit.games.ghostburn.keywords import Keyword
from gmkit.games.ghostburn.outcomes import NOTHING, Against, Consequences, Outcomes, Trick
from gmkit.games.mettle import conditions as mettle
from gmkit.games.voidmarked import conditions as voidmarked
from harness import ROOT


@pytest.fixture
def add_condition(monkeypatch):
    def add(game, **record):
        monkeypatch.setattr(game.CONDITIONS, "_own", dict(game.CONDITIONS._own))
        game.CONDITIONS.add(game.Rule(name="dizzy", **record))

    return add


def test_a_new_ghostburn_condition(gm, add_condition):
    add_condition(
        ghostburn,
        turn_end=End(Moment.TURN_END),
        harder=(Keyword.ATTACK,),
        easier_on_it=(Keyword.ANY,),
        effect="it sees double",
    )
    gm("scene add jinx lobby", "next jinx", "condition add jinx Dizzy")
    assert gm.get("duel jinx lobby --free", "dl") == 20
    assert gm.get("duel lobby jinx --trick single-shot --free", "dl") == 8
    assert "it sees double" in gm("npc tn jinx")
    assert "It sees double." in gm("rules ghostburn conditions")
    gm("next", "next", "next")
    assert gm.get("npc show jinx", "conditions") == []


def test_a_new_voidmarked_condition(gm, add_condition):
    add_condition(voidmarked, attacks=-1, defends=-1, effect="Sees double.")
    numbers = gm.get("npc tn --phys 4 --str 2 --condition dizzy", "defence_tn", "melee_attack")
    assert numbers == (8 + 2 - 3, 7 + 1 - 3)
    assert "Sees double." in gm("rules voidmarked conditions")


def test_a_new_mettle_condition(gm, add_condition):
    add_condition(mettle, dice=-2, difficulty=1, effect="it sees double", rule="Sees double.")
    gm("pc new P --poise 5 --condition dizzy --add")
    dice, difficulty = gm.get("check p poise --vs 4", "dice", "difficulty")
    assert (len(dice), difficulty) == (3, 5)
    assert "it sees double" in gm("npc tn p")
    assert "Sees double." in gm("rules mettle conditions")


def test_a_new_ghostburn_trick(gm, monkeypatch):
    shakes = Consequences(target=(ghostburn.SHAKEN,))
    outcomes = Outcomes(cool=shakes, success=shakes, fade=NOTHING, glitch=NOTHING)
    glare = Trick(name="glare", against=Against.FORT, keywords=(Keyword.SOCIAL,), outcomes=outcomes)
    monkeypatch.setitem(tricks.TRICKS, "glare", glare)
    monkeypatch.setattr(tricks, "COMMON_TRICKS", [*tricks.COMMON_TRICKS, "glare"])
    gm("scene add jinx", "npc new Cop --wits easy --fort moderate --attitude hostile --add")
    assert gm.get("check jinx glare --against cop --total 20 --apply", "dl") == 20
    assert gm.get("npc show cop", "conditions") == ["shaken"]
    assert "Success: shaken." in gm("rules glare")


def test_no_rule_names_a_condition_by_a_string_that_mypy_cannot_check():
    spelt_out = []
    for path in (ROOT / "cli/gmkit/games").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if not isinstance(call, ast.Call):
                continue
            name = ast.unparse(call.func).rpartition(".")[2]
            if name in ("has", "among", "without", "Condition", "Lift"):
                parts = [part for argument in call.args for part in ast.walk(argument)]
                if any(isinstance(part, ast.Constant) for part in parts):
                    spelt_out.append(f"{path.name}: {ast.unparse(call)}")
    assert spelt_out == []
