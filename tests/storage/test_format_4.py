"""A campaign as format 4 stored it. Never regenerate the fixture: every version must open it.

Rook hit Guard 1 for 18, which was mended to 12. The steps after that have every kind of action
but the end of a scene. Ash lost 4, left and was kept, and a loss of 5 to Rook was undone.
"""

import shutil

import pytest

from harness import ROOT


@pytest.fixture
def stored(gm):
    shutil.copytree(ROOT / "tests/fixtures/format-4", gm.folder, dirs_exist_ok=True)
    return gm


def everyone(gm):
    return {found["id"]: (found["hp"], found["conditions"]) for found in gm.all("scene")}


AS_STORED = {
    "rook": (30, []),
    "rusk": (20, []),
    "guard-1": (40 - 12 - 3, []),
    "guard-2": (30, ["prone"]),
}


def test_the_characters(stored):
    assert everyone(stored) == AS_STORED
    rusk = stored.get("npc show rusk", "side", "telegraphing", "gear")
    assert rusk == ("party", "Flash", ["rope"])


def test_a_mend_does_every_later_action_again(stored):
    turns = stored("scene --get id,round,turn")
    assert stored.get("last --total 3", "hit") is False
    assert everyone(stored) == AS_STORED | {"guard-1": (40 - 3, [])}
    assert stored("scene --get id,round,turn") == turns


def test_redo_and_the_recap(stored):
    assert stored.get("recap", "dealt", "notes") == ({"rook": 12}, ["The lights go out"])
    stored("redo")
    assert stored.get("health rook", "hp") == 25


def test_whoever_left_comes_back(stored):
    assert stored.get("scene add ash", "hp", "custom") == (26, {"faction": "Docks"})


def test_undo_goes_back_through_the_kept_files(stored):
    kept = stored.folder / "bestiary/kept/ash.toml"
    assert kept.exists()
    steps = stored.scene().history.step
    stored(f"undo {steps - 6}")
    assert not kept.exists()
    assert everyone(stored)["guard-1"] == (28, ["suppressed"])
