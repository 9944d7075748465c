"""Weapons, counts and columns as people write them, and the armory's tables."""

import pytest


def weapons(gm, sheet):
    return [
        (each["name"], each.get("damage")) for each in gm.get("npc show", "weapons", stdin=sheet)
    ]


@pytest.mark.parametrize(
    ("columns", "cells", "expected"),
    [
        ("Weapon", "club 1d6", [("club", "1d6")]),
        ("Weapon", "great club (2d6 + 1)", [("great club", "2d6 + 1")]),
        ("Weapon", "bite 1d4 (poison)", [("bite", "1d4")]),
        ("Weapon", "club 1d6 or knife 3 damage", [("club", "1d6"), ("knife", 3)]),
        ("Weapon", "Glock 17", [("Glock 17", None)]),
        ("Attack,Damage", "bite,1d4 (poison)", [("bite", "1d4")]),
        ("Weapon,weapon2", "club 1d6,knife 1d4", [("club", "1d6"), ("knife", "1d4")]),
        ("Attack 1,Attack 1 damage,Attack 2,Attack 2 damage", "a,2,b,N/A", [("a", 2), ("b", None)]),
        ("Damage", "1d8", [("attack", "1d8")]),
        ("Attack,Damage", "+3,2", [("attack", 2)]),
        ("Weapon,Attack", "club,melee", [("club", None)]),
    ],
)
def test_weapons(gm, columns, cells, expected):
    assert weapons(gm, f"Name,Phys,{columns}\nThug,2,{cells}\n") == expected


def test_a_remark_is_a_field_or_is_kept(gm):
    thug = gm.one("npc show", 'Name,Dex,Weapon\nThug,2,"bow 1d6 (ranged, poison)"\n')
    assert thug["weapons"][0]["ranged"] and thug["custom"] == {"bow remark": "poison"}


def test_a_profile_line_goes_on(gm):
    line = "Brute x2 (Phys 3, Dex 2): Defence 2, TN 10, Attack Value 9, HP 14, club (1d6), kick 1d4"
    assert gm.get("npc show", "count", "melee_attack", "max_hp", stdin=line) == (2, 9, 14)
    assert weapons(gm, line) == [("club", "1d6"), ("kick", "1d4")]


@pytest.mark.parametrize("armor", ["", "soft armor"])
def test_shorthand_that_does_not_fit_the_game_is_refused(gm, armor):
    sheet = f"Name,Threat,Weapon,Armor\nCop,6,pistol 1d6,{armor}\n"
    gm.refuses("npc show", "line 2, column 3", "5/8/12", stdin=sheet)


def test_toml_has_a_weapon_in_words_but_no_count_in_a_name(gm):
    done = gm.line(
        "npc show --get name,weapons.0.damage", 'name = "Thug x4"\nweapons = ["club 1d6"]'
    )
    assert done.out == "Thug x4\t1d6\n" and not done.err


def test_columns(gm):
    sheet = "Title,Type,Qty,Phys,Will,XP,Notes2\nWolf,npc,2,2,N/A,50,x\nMara,PC,,1,3,0,y\n"
    joined = gm.all("scene add", sheet)
    assert [(e["name"], e["kind"]) for e in joined] == [
        ("Wolf 1", "npc"),
        ("Wolf 2", "npc"),
        ("Mara", "pc"),
    ]
    assert joined[0]["custom"] == {"XP": "50", "Notes2": "x"}


def test_a_slip_in_a_column_gets_a_warning(gm):
    assert "Did you mean dex" in gm.line("npc show", "Name,Phys,Dexx\nRat,1,2\n").err


def test_a_quantity_beside_a_count_is_the_gms_own(gm):
    shown = gm.get("npc show", "count", "custom", stdin="Name,Phys,Count,Qty\nRat,1,2,9\n")
    assert shown == (2, {"Qty": "9"})
    assert "not its count" in gm.line("npc show", "Name,Phys,Qty\nRat,1,#REF!\n").err


def test_a_count_in_dice_is_rolled_on_joining(gm):
    gm.write("n.toml", 'name = "Rat"\nphys = 1\ncount = "1d4+1"')
    assert gm.get("npc show n.toml | npc show", "count") == "1d4+1"
    counts = {len(gm.all(f"scene add n.toml --dry-run --seed {seed}")) for seed in range(30)}
    assert counts == {2, 3, 4, 5}
    gm.refuses("scene add", "limit", stdin='name = "Rat"\ncount = "1d2+5000"')


GHOSTBURN_ARMS = r"""
| Cost | Weapon | Weapon Type | Base Value | Mods |
|-|-|-|-|-|
| 900 | Cleaver | \[[[Words/Long_Blade\|Long Blade]]\] | 4 | - |
| 900 | Wire | Short Blade | 12/24/60 | Needs no Strength |

| Weapon | Weapon Type | Single Shot | Mods/Keywords |
|-|-|-|-|
| R9 | Rifle | 8/14/22 | [[Scope]], [[Gas Vents 2]] |

| Armor Type | Rated Against Weapon Groups |
|-|-|
| Tarp | \[[[Words/Blades\|Blades]]\], \[[[Words/Rifles\|Rifles]]\] |
"""
METTLE_ARMS = r"""
| Weapon | Hit | DM | Special |
|-|-|-|-|
| Dirk/Stiletto | +1D | Frame+2 | Parry +1, Range 1 |
| Shield, tower | \- | Frame | Block +2 |
| Zapper | \- | 6\* | Stun |

| Weapon | Hit | DAM |
|-|-|-|
| Fusee | +1D | 8 |

| Armor | Soak | Cost |
|-|-|-|
| Old: | | |
| Heavy (Scale) | +3 | 4 |
| Medium (Chain) | +4 | 4 |
| Vest | +1 | 4 |
"""


def test_ghostburns_tables(gm):
    gm.write("bestiary/arms.md", GHOSTBURN_ARMS)
    gm("npc new A --threat 5 --gear Cleaver --gear Wire --gear R9 --gear Tarp --add")
    assert gm.get("duel a pc --total 14", "damage") == (3 + 4) * 2
    assert gm.get("duel a pc --weapon wire --total 14", "damage") == 24
    assert 'rated_against = "blades, rifles"' in gm("npc show a")
    assert gm.get("npc show a", "weapons")[2]["vents"] == 2


@pytest.mark.parametrize(
    ("flag", "soak"),
    [
        ("--armor scale", 6),
        ("--armor heavy", 6),
        ("--armor 'scale armor'", 6),
        ("--armor chain", 7),
        ("--armor plate", 6),
        ("--gear vest", 4),
        ("--gear chain", 3),
    ],
)
def test_mettles_armor(gm, flag, soak):
    gm.write("bestiary/arms.md", METTLE_ARMS)
    assert gm.get(f"npc new A 3D+3 {flag}", "soak") == soak


def test_mettles_weapons(gm):
    note = f"{METTLE_ARMS}\n## A\nExtra: 3D+3\nArmor: Scale\nGear: stiletto, tower shield, zapper, fusee"
    gm("scene add", stdin=note)
    assert gm.get("npc tn a", "attack_difficulty", "damage", "soak") == (4, 3 + 3 + 2, 6)
    assert gm.get("npc tn a --weapon zapper", "damage") == 3 + 6
    assert gm.get("npc tn a --weapon fusee", "damage") == 3 + 8
    assert gm.get("duel pc a --pool 3 --melee", "difficulty") == 3 + 2 + 1
    gm.refuses("npc show", "line 3", "armor", stdin='name = "A"\nextra = "3D+3"\narmor = "scale"')


def test_two_tables_that_disagree(gm):
    gm.write("bestiary/a.md", GHOSTBURN_ARMS)
    gm.write("bestiary/b.md", GHOSTBURN_ARMS.replace("8/14/22", "9/18/45"))
    assert gm.line("npc new A --threat 5 --gear Cleaver").err == ""
    done = gm.line("npc new A --threat 5 --gear R9")
    assert "8/14/22" in done.out and "a.md, line 9 is used, and not bestiary/b.md" in done.err


def test_columns_that_only_sound_like_a_weapons_stay_the_gms_own(gm):
    shown = gm.one("npc show", "Name,HP,DM,Attack\nRex,9,2,ranged\n")
    assert (shown["system"], shown["weapons"]) == ("voidmarked", [])
    assert shown["custom"] == {"DM": "2", "Attack": "ranged"}
