"""A campaign as format 2 stored it. Never regenerate the fixture: every version must open it."""

import shutil

import pytest

from harness import ROOT


@pytest.fixture
def stored(gm):
    shutil.copytree(ROOT / "tests/fixtures/format-2", gm.folder, dirs_exist_ok=True)
    return gm


def test_the_characters_and_the_turn(stored):
    scene = {e["id"]: (e["handle"], e["hp"], e["turn"], e["acted"]) for e in stored.all("scene")}
    assert scene == {
        "sniper": ("sn", 41, False, True),
        "rook": ("r", 30, True, False),
        "guard-1": ("g1", 28, False, False),
        "guard-2": ("g2", 40, False, False),
    }
    assert "Sniper" not in stored("scene --players")


def test_the_round_goes_on(stored):
    # Her second shot of the turn has Recoil.
    assert stored.get("duel rook guard-1 --total 14", "dl") == 20
    assert stored.get("next", "turn") == ["guard-1", "guard-2"]
    assert stored.get("npc show guard-2", "conditions") == []
    assert stored.get("next", "round", "turn") == (2, ["sniper"])
    assert stored.get("npc show guard-1", "hp") == 25


def test_last_undo_and_redo(stored):
    stored("redo")
    assert stored.get("health rook", "hp") == 25
    assert stored.get("last --total 20", "loss", "target_hp") == (18, 22)
    stored("undo 3")
    assert stored.get("health guard-1", "hp") == 40


def test_the_recap_and_the_kept(stored):
    told = stored.get("recap", "dealt", "taken", "notes")
    assert told == ({"rook": 12}, {"sniper": 9, "guard-1": 12}, ["The lights go out"])
    stored("scene end")
    assert stored.get("scene add sniper", "hp") == 41
