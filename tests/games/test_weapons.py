"""A Ghostburn turn and its weapons, and METTLE's Wrap and Parry."""

import pytest

from casts import GHOSTBURN


def test_action_points_count_attacks_and_tricks(gm):
    gm(*GHOSTBURN, "next", "duel rook g1 --total 2", "check rook search --total 9")
    assert gm.all("scene")[0]["actions"] == 2
    gm("duel rook g1 --total 2 --free")
    assert gm.all("scene")[0]["actions"] == 2


def test_a_jam_is_remembered_and_costs_a_point(gm):
    gm(*GHOSTBURN, "next g1", "duel g1 rook --trick burst-fire --total 2 --apply")
    assert gm.get("npc show g1", "jammed") == ["buzzer"]
    assert gm.get("npc show g1 --json | npc show", "jammed") == ["buzzer"]
    assert "cost an Action Point" in gm("duel g1 rook --total 30")
    assert not gm.one("npc show g1").get("jammed")
    assert next(e["actions"] for e in gm.all("scene") if e["id"] == "guard-1") == 3


@pytest.mark.parametrize(
    ("vents", "dls"), [(0, [20, 26, 32]), (1, [20, 20, 26]), (2, [20, 20, 20])]
)
def test_gas_vents(gm, vents, dls):
    gm(*GHOSTBURN, f"npc set g1 --weapon buzzer,vents={vents}", "next g1")
    assert [gm.get("duel g1 rook --trick burst-fire --total 30", "dl") for _ in dls] == dls


@pytest.mark.parametrize(
    ("more", "array"),
    [("", [4, 8, 20]), ("--str 5", [6, 12, 30]), ("--rule ghostburn.strength=1", [2, 4, 10])],
)
def test_base_value(gm, more, array):
    rule = more if "rule" in more else ""
    line = f"npc new A --threat 5 --weapon cleaver,base=1 {more} | duel - pc {rule}"
    throws = ("--total 14 --target-with cover --shift -1", "--total 14", "--total 20")
    assert [gm.get(f"{line} {throw}", "loss") for throw in throws] == array


def test_spread(gm):
    gm(*GHOSTBURN, "npc set g1 --weapon 'boomer,type=shotgun,damage=9/18/45'")
    line = "duel g1 rook,wren,g2 --weapon boomer --spread"
    assert gm.each(f"{line} --total 14", "loss") == [18, 9, 9]
    # Wren's soft armor moves her share one more place down.
    assert gm.each(f"{line} --total 20", "loss") == [45, 9, 18]


@pytest.mark.parametrize(
    ("weapon", "poise"), [("club", 3 + 2 + 1), ("flail", 3 + 1), ("bow", 3 + 2)]
)
def test_wrap_and_parry(gm, weapon, poise):
    guarded = "--weapon 'large shield' --weapon dirk,parry=1 --weapon fork,parry=1"
    gm(f"pc new P --poise 3 --weapon {weapon} {guarded} --add")
    gm(f"npc new N 3D+3 --weapon {weapon} {guarded} --add")
    assert gm.get("duel p n", "difficulty") == poise
    assert len(gm.get("save p --against n", "dice")) == poise


def test_simulate_follows_gas_vents(gm):
    def wins(vents):
        gm(f"pc new P --bonus 2 --hp 30 --weapon gun,type=rifle,damage=5,vents={vents} --add")
        return gm.get("simulate --seed 1 --fights 500", "win")

    gm("npc new N --threat 6 --weapon club,type=blunt,damage=3 --add")
    assert wins(2) > wins(0) + 0.2


def test_the_remainder_of_a_spray_goes_to_the_first_alone(gm):
    gm(*GHOSTBURN)
    assert gm.each("duel g1 rook,g2 --trick burst-fire --spray --total 20", "loss") == [5, 4]
