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


@pytest.mark.parametrize(
    ("weapon", "group", "strikes", "recoil"),
    [
        ("smg", "small arms", False, True),
        ("Compact SMG (stolen)", "small arms", False, True),
        ("submachine gun", "small arms", False, True),
        ("heavy pistol", "small arms", False, True),
        ("light pistol", "small arms", False, False),
        ("pistol 9mm", "small arms", False, False),
        ("revolver", "small arms", False, False),
        ("sniper rifle", "rifles", False, True),
        ("knife", "blades", True, False),
        ("spear", "blades", True, False),
        ("monoblade", "blades", True, False),
        ("sword of kings", "blades", True, False),
        ("wrist blades", "blades", True, False),
        ("stun baton", "blunt force", True, False),
        ("fists", "blunt force", True, False),
        ("boomer,type=pistol", "small arms", False, False),
        ("boomer,group=sword", "blades", True, False),
        ("knife,type=rifle", "rifles", False, True),
        ("smg,group=blades", "blades", True, False),
        ("smg,group=small arms", "small arms", False, True),
        ("knife,trick=single shot", "blades", False, False),
    ],
)
def test_a_weapons_name_gives_its_type(gm, weapon, group, strikes, recoil):
    made = gm.run(["npc", "new", "A", "--threat=5", f"--weapon={weapon},damage=5/8/12", "--add"])
    assert (made.code, made.err) == (0, "")
    gm(f"pc new V --bonus 5 --hp 30 --armor own --rated-against '{group}' --add")
    assert gm.get("duel a v --total 14 --free", "damage", "loss") == (8, 5)
    # On someone prone, a strike is Easy and a shot is Hard.
    assert gm.get("duel a v --target-with prone --free", "dl") == (8 if strikes else 20)
    gm("next a", "duel a v")
    assert gm.get("duel a v", "dl") == (20 if recoil else 14)


def test_a_notes_weapon_has_its_type(gm):
    gm.write("cop.md", "## Cop\nThreat: 6\nWeapon: heavy pistol 5/8/12\n")
    gm("pc new V --bonus 5 --hp 30 --armor 'soft armor' --add")
    assert gm.get("duel cop.md v --total 14", "damage", "loss") == (8, 5)


@pytest.mark.parametrize("weapon", ["knife launcher", "Hammer,burst=6/9/16"])
def test_a_gun_is_no_blade_or_club_for_its_name(gm, weapon):
    gm(f"npc new A --threat 5 --weapon '{weapon},damage=5/8/12' --add")
    assert gm.get("duel a pc --target-with prone", "dl") == 20


def test_an_unknown_weapon_or_type_is_mentioned(gm):
    assert "Give it a type" in gm.run("npc new A --threat 5 --weapon zapper,damage=5").err
    assert "no effect" in gm.run("npc new A --threat 5 --weapon zapper,type=laser").err
