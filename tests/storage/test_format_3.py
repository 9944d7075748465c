"""A campaign as format 3 stored it. Never regenerate the fixture: every version must open it."""

import shutil

import pytest

from harness import ROOT


@pytest.fixture
def stored(gm):
    shutil.copytree(ROOT / "tests/fixtures/format-3", gm.folder, dirs_exist_ok=True)
    return gm


def test_the_characters_and_the_turn(stored):
    scene = {e["id"]: (e["hp"], e["conditions"], e["turn"]) for e in stored.all("scene")}
    assert scene == {
        "rook": (30, [], True),
        "rusk": (15, [], False),
        "guard-1": (28, [], False),
        "ash": (26, ["suppressed"], False),
    }


def test_mending_takes_back_the_loss_and_the_condition(stored):
    assert stored.get("last --total 3", "hit", "target_hp") == (False, 40)
    assert stored.get("npc show ash", "conditions") == []


def test_sides_telegraphs_and_action_points(stored):
    assert stored.get("npc show rusk", "side", "telegraphing") == ("party", "Flash")
    assert stored.all("scene")[0]["actions"] == 3


def test_mending_an_earlier_contest(stored):
    assert stored.get("last guard-1 3", "hit", "target_hp") == (False, 40)


def test_undo_redo_and_the_recap(stored):
    told = stored.get("recap", "dealt", "taken", "notes")
    assert told == ({"rook": 26}, {"guard-1": 12, "ash": 14}, ["The lights go out"])
    stored("redo")
    assert stored.get("health rook", "hp") == 25
    stored("undo 2")
    assert stored.get("health ash", "hp") == 40
