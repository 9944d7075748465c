"""A campaign as format 1 stored it. Never regenerate the fixture: every version must open it."""

import shutil

import pytest

from harness import ROOT


@pytest.fixture
def stored(gm):
    shutil.copytree(ROOT / "tests/fixtures/format-1", gm.folder, dirs_exist_ok=True)
    return gm


def test_the_characters(stored):
    scene = {each["id"]: each for each in stored.all("scene")}
    health = {who: each["hp"] for who, each in scene.items()}
    assert health == {
        "mara": 18,
        "vex": 30,
        "bryn": -4,
        "warlord": 28,
        "rival": 20,
        "thug-1": 6,
        "cop": 14,
        "guard": 3,
    }
    assert scene["thug-1"]["condition_rounds"] == {"cover": 1}
    assert scene["thug-1"]["conditions"] == ["cover", "note:dozed"]
    assert scene["warlord"]["custom"] == {"faction": "Docks", "ties": {"mara": ["debt", 3]}}
    assert scene["warlord"]["abilities"] == [
        {"name": "Sweep", "text": "Hits all.", "telegraph": "She winds up."}
    ]
    assert scene["cop"]["augments"] == [{"name": "servos", "trick": "grapple", "shift": -1}]
    assert (scene["cop"]["level"], scene["cop"]["round"]) == ("hurt", 2)
    assert stored.get("scene add thug", "id") == "thug-3"


def test_the_deck_and_hands(stored):
    assert stored.get("deck", "remaining", "discarded", "held") == (46, 2, 6)
    assert [len(cards) for cards in stored.each("hand --reveal", "cards")] == [4, 2]
    assert stored.get("hand warlord", "cards") is None


def test_the_last_contest_and_its_house_rule(stored):
    assert stored.get("last", "score", "loss", "applied") == (1, 2, True)
    assert stored.get("last --defend --dice 3,6", "loss", "target_hp") == (0, -2)
    assert stored.get("health bryn", "level") == "staggered"


def test_the_history_and_log(stored):
    assert len(stored.all("log")) == 16
    assert stored.get("redo", "command") == "deck shuffle"
    stored(*["undo"] * 15)
    assert stored.all("scene") == []
    stored.write(".gmkit/scene.toml", "")
    assert stored.all("scene recover") == []


def test_it_moves_to_the_latest_format_whole(stored):
    before, log = stored.all("scene"), stored.all("log")
    assert stored.get("next", "turn") == ["mara"]
    assert "format = 4" in (stored.folder / ".gmkit/scene.toml").read_text()
    assert stored.all("log")[:-1] == log
    assert stored.get("last", "score", "loss", "applied") == (1, 2, True)
    stored("undo")
    assert stored.all("scene") == before
    stored("undo 14")
    assert stored.all("scene") == []
