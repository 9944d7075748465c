"""`down` names whoever was out of the fight at the time, which a mend can change."""

import pytest


@pytest.fixture
def fight(gm):
    gm("scene add kestrel", "npc new Thug --phys 2 --count 2 --add")
    gm("health thug-1 -3", "health thug-2 -20")
    return gm


def health(gm):
    return {found["id"]: found["hp"] for found in gm.all("scene") if found["kind"] == "npc"}


def test_one_who_never_fell_is_not_healed(fight):
    fight("duel kestrel thug-1 --total 14 --damage 20 --apply", "health down --full", "last 3")
    assert health(fight) == {"thug-1": 9 - 3, "thug-2": 9}


def test_one_who_did_fall_is_healed(fight):
    fight("duel kestrel thug-1 --total 3 --damage 20 --apply", "health down +2", "last 14")
    assert health(fight) == {"thug-1": 2, "thug-2": 2}


@pytest.mark.parametrize(("typed", "meant"), [(14, 3), (3, 14)])
def test_a_mend_that_would_change_who_was_removed_is_refused(fight, typed, meant):
    fight(f"duel kestrel thug-1 --total {typed} --damage 20 --apply", "scene remove down")
    before = health(fight)
    fight.refuses(f"last {meant}", "'scene remove down'", "undo")
    assert health(fight) == before


def test_a_mend_that_leaves_them_down_goes_through(fight):
    fight("duel kestrel thug-1 --total 14 --damage 20 --apply", "scene remove down", "last 15")
    assert health(fight) == {}
