"""`simulate` plays what is on the sheets. Each figure is counted here, from the rules."""

from itertools import product
from math import comb

import pytest

# Mara hits the Witch with 29 cards of 54, and needs two hits. She cannot pass the Witch's test.
MARA = "pc new Mara str 4 hp 10 axe 5 --add"
WITCH = "npc new Witch phys 2 hp 10 --weapon straw,damage=0 --add"
HIT = 29 / 54


def two_hits_in(attacks):
    return sum(
        comb(attacks, n) * HIT**n * (1 - HIT) ** (attacks - n) for n in range(2, attacks + 1)
    )


def agrees(gm, expected, flags=""):
    result = gm.one(f"simulate --seed 1 --fights 20000 {flags}")
    assert abs(result["win"] - expected) <= 1.75 * result["margin"]
    return result


def witch_with(gm, fields):
    gm(MARA, WITCH, f"npc set witch --ability 'Nova,test=Resilience(tn30),{fields}'")


@pytest.mark.parametrize(
    ("fields", "win"),
    [
        ("damage=10", 0),
        ("damage=10,telegraph=Glow", two_hits_in(2)),
        ("damage=6,cooldown=1", two_hits_in(3)),
        ("damage=6,cooldown=2,telegraph=Glow", two_hits_in(5)),
        ("damage=6,uses=1", 1),
        ("damage=4", two_hits_in(3)),
        # Two throws of 1d4+3 reach 10 in 13 ways of 16, and three always do.
        ("damage=1d4+3", 13 / 16 * two_hits_in(2) + 3 / 16 * two_hits_in(3)),
    ],
)
def test_an_ability_in_voidmarked(gm, fields, win):
    witch_with(gm, fields)
    agrees(gm, win)
    assert gm.get("simulate --plain --fights 200", "win", "left_out") == (1, ["Nova"])


def test_it_starts_from_what_has_been_used_at_the_table(gm):
    witch_with(gm, "damage=5,uses=2")
    gm("play witch nova mara", "health mara --full")
    agrees(gm, 1)


def test_a_telegraph_that_was_given_at_the_table_lands_first(gm):
    witch_with(gm, "damage=10,telegraph=Glow")
    gm("play witch telegraph nova")
    agrees(gm, 0)


def test_a_better_attack_is_taken_over_an_ability(gm):
    witch_with(gm, "damage=3,telegraph=Glow")
    gm("npc set witch --weapon straw,damage=10")
    assert gm.get("simulate --fights 200", "mean_uses") == {"Nova": 0}
    assert "never worth" in gm("simulate --fights 200")


def test_a_tests_damage_is_rolled_once_for_all(gm):
    witch_with(gm, "damage=1d2*9,uses=1")
    gm("pc new Una str 4 hp 10 axe 5 --add")
    result = agrees(gm, 0.5, "--first npcs")
    assert result["any_down"] == pytest.approx(result["loss"])


@pytest.mark.parametrize(("uses", "rounds"), [("", 5), (",uses=2", 7)])
def test_healing_at_half_and_once_unless_it_has_uses(gm, uses, rounds):
    gm("pc new Mara hp 10 str 1 axe 1 --add", f"npc set mara --ability Salve,heals=10{uses}")
    gm("npc new Witch hp 99 phys 2 --ability 'Nova,test=Resilience(tn30),damage=4' --add")
    # She has 10, 6, 2 and heals to 10; then 6, 2 and, with a use left, heals again.
    assert gm.get("simulate --fights 10", "mean_rounds") == rounds


def test_a_weapons_inflicts_counts(gm):
    gm("pc new Mara str 4 hp 1 --weapon axe,damage=5,inflicts=paralyzed --add")
    gm("npc new Thug str 2 dex 1 phys 2 hp 10 club 3 --add")
    # One hit settles it. She avoids Attack Value 8 with the 24 cards of 8 or more, or the Red Joker.
    agrees(gm, HIT / (1 - (1 - HIT) * 25 / 54))


def test_a_combat_opportunity_is_taken(gm):
    gun = "--weapon 'gun,damage=99,type=light pistol' --add"
    gm(f"pc new Rook bonus 0 hp 30 {gun}", f"npc new Cop threat 1 {gun}")
    # Rook hits 79 times in 100, and the cop 85. Each miss lets the other shoot once.
    both_miss = 0.21 * 0.15
    turn = 1 + both_miss + both_miss**2
    agrees(gm, (0.79 * turn + both_miss**3 * 0.15 * 0.79 * turn) / (1 - both_miss**6))


def test_an_ability_in_ghostburn(gm):
    gm("pc new Rook bonus 0 hp 30 --weapon 'gun,damage=99,type=light pistol' --add")
    gm("npc new Cop threat 1 --ability Gas,test=moderate,damage=30,uses=1 --add")
    gm("npc set cop --weapon 'toy,damage=0,type=light pistol'")
    agrees(gm, 0.79, "--first npcs")


def test_an_ability_in_mettle_is_saved_against_and_soaked(gm):
    gm("pc new Bryn poise 2 frame 2 hp 5 nature 9 sword --add")
    gm("npc new Drake 1D+0 --ability 'Breath,test=POISE(vs3),damage=8,uses=1' --add")
    throws = list(product(range(1, 7), repeat=2))
    saves = [sum(face for face in faces if face < 4) > 3 for faces in throws]
    falls = [8 - sum(face > 3 for face in faces) - 2 >= 5 for faces in throws]
    lives = sum(saved or not fell for saved, fell in zip(saves, falls, strict=True)) / 36
    agrees(gm, lives, "--first npcs")


def test_a_fight_in_which_someone_usually_falls_is_not_fair(gm):
    gm("pc new Ann str 30 hp 10 axe 10 --add", "pc new Bo str 30 hp 10 axe 10 --add", WITCH)
    gm("npc set witch --ability 'Nova,test=Resilience(tn30),damage=10,targets=1'")
    assert gm.get("simulate --first npcs", "win", "any_down", "verdict") == (1, 1, "hard")


@pytest.mark.parametrize(
    ("lines", "left_out"),
    [
        ((MARA, WITCH, "npc set witch --ability 'Dread,text=Everyone runs.'"), "Dread"),
        ((MARA, WITCH, "npc set witch --ability 'Hex,test=will(tn9),inflicts=dazed'"), "Hex"),
        (("scene add jinx", "npc new A threat 3 zapper 2/3/4 --add"), "Jinx's reinforced leather"),
        (("pc new Asha concept 5 nature 3 --add", "scene add town-watch"), "Asha's CONCEPT"),
        (
            (
                "pc new Asha poise 3 --ability 'Yell,test=POISE(vs4),damage=2' --add",
                "scene add town-watch",
            ),
            "Yell",
        ),
    ],
)
def test_what_cannot_be_played_is_in_the_headline(gm, lines, left_out):
    gm(*lines)
    assert gm.get("simulate --fights 50", "left_out") == [left_out]
    assert f", without {left_out}" in gm("simulate --fights 50").partition("\n")[0]


def test_a_concept_that_fits_is_played(gm):
    gm("pc new Asha concept 6 nature 1 sword --add", "scene add town-watch")
    before = gm.get("simulate --seed 1 --fights 500", "win")
    gm("npc set asha --use-concept")
    win, left_out = gm.get("simulate --seed 1 --fights 500", "win", "left_out")
    assert win > before + 0.1 and left_out == []


@pytest.mark.parametrize(
    ("vary", "values", "wins"),
    [
        ("witch.hp=10,5", [10, 5], [0, HIT]),
        ("mara.damage=5,2d4+8", [5, "2d4+8"], [0, HIT]),
        ("witch.nova.damage=4..10..6", [4, 10], [two_hits_in(3), 0]),
        ("witch.uses=0..1", [0, 1], [1, 0]),
    ],
)
def test_any_number_can_be_varied(gm, vary, values, wins):
    witch_with(gm, "damage=10")
    before = gm.files()
    rows = gm.all(f"simulate --vary {vary} --seed 1")
    assert [row["value"] for row in rows] == values
    assert [row["win"] for row in rows] == pytest.approx(wins, abs=0.02)
    assert gm.files() == before


def test_with_no_values_it_crosses_the_verdicts_and_its_line_sets_the_hardest_fair_one(gm):
    gm(MARA, WITCH, "npc set witch --weapon straw,damage=2")
    line = "simulate --vary witch.hp --seed 1 --fights 2000"
    rows = gm.all(line)
    assert (rows[0]["verdict"], rows[-1]["verdict"]) == ("easy", "hopeless")
    best = max(row["value"] for row in rows if row["verdict"] in ("easy", "fair"))
    headline = gm(line).partition("\n")[0]
    assert f"at {best}  gmkit npc set" in headline
    gm(headline.partition("  ")[2])
    assert gm.get("npc show witch", "max_hp") == best


@pytest.mark.parametrize(
    ("vary", "words"),
    [
        ("witch.luck=1,2", ["no number 'luck'"]),
        ("witch.hpp", ["hp"]),
        ("nobody.hp", ["not in this fight"]),
        ("witch.hp=1..", ["4..12"]),
        ("witch.hp=", ["4..12"]),
        ("witch.hp=1..100000", ["limit"]),
        ("witch.hp=5,lots", ["'lots'"]),
        ("witch.hp=0..3", ["at 0"]),
        ("witch.gloom.damage=1,2", ["no weapon or ability 'gloom'"]),
        ("witch.tier", ["give the values"]),
        ("witch=3", ["WHO.KEY"]),
        ("witch.hp=1..99 --fights 1000000", ["limit", "attacks"]),
    ],
)
def test_a_bad_field_or_range(gm, vary, words):
    gm(MARA, WITCH)
    gm.refuses(f"simulate --vary {vary}", *words)


@pytest.mark.parametrize("fields", ["targets=0", "targets=some", "uses=-1", "cooldown=soon"])
def test_a_bad_field_of_an_ability(gm, fields):
    gm.refuses(f"npc new A --ability Nova,attack,{fields}", fields.partition("=")[0])
