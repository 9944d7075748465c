"""A round in few commands, and the rules that an ordinary fight meets."""

import pytest

from casts import GHOSTBURN, METTLE, VOIDMARKED


def test_a_mob_takes_one_target_each(gm):
    gm(*VOIDMARKED)
    gm.refuses("duel t1-3 pcs --pair --target-total 7,11", "3")
    results = gm.all("duel thugs pcs --pair --target-total 7,11,4 --apply")
    assert [(each["target"], each["target_hp"]) for each in results] == [
        ("mara", 21),
        ("oskar", 20),
        ("mara", 18),
    ]
    assert gm.each("last --target-total 9,7,4", "target_hp") == [21, 17, 21]


def test_one_total_serves_one_thrower_and_never_several(gm):
    gm(*VOIDMARKED)
    gm.refuses("duel thugs pcs --pair --target-total 7", "Mara and Oskar", "7,7,7", "7,,")
    gm.refuses("duel pcs t1 --total 14", "Mara and Oskar")
    gm.refuses("check pcs dex --tn 9 --total 14", "Mara and Oskar")
    assert gm.each("duel mara thugs --total 9", "hit") == [True] * 3
    assert gm.each("duel thugs mara --target-total 9", "hit") == [False] * 3
    gm("duel pcs t1 --total 3,4")
    gm.refuses("last 14", "last mara 14", "last oskar 14")


def test_those_who_are_out_are_left_out_and_later_spared(gm):
    gm(*VOIDMARKED, "health t2 --to 0", "health mara --to 2")
    assert gm.each("duel oskar thugs --total 1,1", "target") == ["dock-thug-1", "dock-thug-3"]
    done = gm.run("duel thugs mara --pair --target-total 1,1 --apply --get attacker")
    assert (done.out, "already out" in done.err) == ("dock-thug-1\n", True)
    gm.refuses("duel oskar down", "out of the fight")


def test_a_forced_test_rolls_its_damage_once(gm):
    gm(*VOIDMARKED)
    line = "check pcs 'Resilience(tn12)' --total 14,9 --damage 3d6 --dice 6,4,3"
    assert gm.each(line, "loss") == [0, 13]
    assert gm.each(f"{line} --half --apply", "target_hp") == [18, 7]
    assert gm.each("last --damage 2d6 --dice 2,2", "target_hp") == [22, 16]
    assert (
        gm.get("check t1 resilience --tn 9 --damage 1d4 --half --odds", "exact.mean_loss") == "5/2"
    )
    gm.refuses("check mara resilience --tn 9 --half", "--damage")


def test_a_forced_test_in_ghostburn_costs_only_a_glitch(gm):
    gm(*GHOSTBURN)
    assert gm.each("check pcs hard --total 14,13 --damage 1d6+4 --dice 5 --apply", "target_hp") == [
        30,
        21,
    ]


def test_an_announced_red_joker(gm):
    gm(*VOIDMARKED)
    assert gm.get("duel mara vorr --total RJ", "critical", "loss", "attack.total") == (True, 10, 16)
    assert gm.get("duel mara vorr --total rj --odds", "exact.critical") == "1"
    assert "10" in gm.run("duel mara t1 --total 20 --damage 4 --json").err


def test_a_misheard_total_keeps_the_other_sides_card(gm):
    gm(*VOIDMARKED, "duel mara vorr --mod 1 --cards 2H,9S --damage 3 --apply")
    assert gm.get("last --total 12", "defence.cards", "target_hp") == (["9S"], 25)


def test_one_roll_of_health_for_all(gm):
    gm(*VOIDMARKED)
    assert gm.each("health pcs -2d6 --once --dice 3,4", "hp") == [17, 13]
    assert "[3 4]" in gm("health pcs +2d6 --dice 3,4,1,1 --format plain")


@pytest.mark.parametrize(
    ("weapon", "armor", "loss", "dl"),
    [
        ("type=shotgun", "--armor 'soft armor'", 2, 14),
        ("group=shotgun", "--armor 'Dermal Armor'", 2, 14),
        ("type=rifle", "--armor 'NanoWeave Armor'", 4, 14),
        ("type=SMG", "--augment 'Subdermal NanoWeave'", 2, 14),
        ("type=long blade", "--armor 'leather jacket' --condition prone", 2, 8),
        ("group=blunt force", "--condition prone", 4, 8),
        ("type=light pistol", "--condition prone", 4, 20),
    ],
)
def test_a_type_gives_the_group_and_the_trick(gm, weapon, armor, loss, dl):
    gm(
        f"pc new A --bonus 0 --weapon 'w,damage=2/4/6,{weapon}' --add",
        f"npc new B --threat 5 {armor} --add",
    )
    assert gm.get(f"duel a b --total {dl}", "loss", "dl") == (loss, dl)


def test_fire_modes_and_what_they_bring(gm):
    gm(*GHOSTBURN)
    assert gm.get("duel g1 rook --trick 'burst fire' --total 19", "damage", "brings") == (
        6,
        ["weapon jam"],
    )
    assert gm.get("duel g1 rook --trick 'full auto' --total 32 --apply", "damage") == 20
    assert gm.get("health rook", "conditions") == ["suppressed"]
    assert "borrows" in gm("duel rook g1 --trick 'full auto'")
    gm("next g1", "duel g1 wren --trick 'full auto' --total 26 --apply")
    assert gm.get("health wren", "conditions") == ["suppressed"]
    gm("last --total 2")
    assert gm.get("health wren", "hp", "conditions") == (30, [])


def test_recoil_and_the_fourth_attack(gm):
    gm(*GHOSTBURN, "next")
    assert gm.each("duel rook g1-2 --total 2,2", "dl") == [14, 20]
    assert gm.get("duel rook g1 --odds", "exact.outcomes.cool") == "1/100"
    assert gm.get("duel rook g1 --weapon unarmed", "dl") == 14
    assert "attack 4" in gm("duel rook g1") and gm.get("last", "dl") == 26
    assert gm.each("duel wren g1-2 --total 2,2", "dl") == [14, 14]


def test_spray(gm):
    gm(*GHOSTBURN, "next g1", "condition add rook concealed")
    results = gm.all("duel g1 rook,wren --trick 'burst fire' --spray --dice 9,9")
    assert [(each["dl"], each["loss"]) for each in results] == [(26, 5), (26, 6 // 2)]
    assert gm.get("duel g1 wren", "dl") == 20
    gm.refuses("duel g1 rook,wren,g2 --trick 'burst fire' --spray", "takes 2")
    gm.refuses("duel g1 pcs --spray", "single shot")


@pytest.mark.parametrize(
    ("hp", "stage", "dl"),
    [
        (16, "healthy", 14),
        (15, "wounded", 20),
        (8, "severely wounded", 20),
        (4, "death's door", 20),
        (0, "dying", 20),
    ],
)
def test_a_players_wound_levels(gm, hp, stage, dl):
    gm(*GHOSTBURN, f"health rook --to {hp}")
    assert (gm.get("health rook", "wound_level"), gm.get("check rook sprint", "dl")) == (stage, dl)
    assert gm.get("check rook sprint --rule ghostburn.player_wounds=false", "dl") == 14
    # A shot is a step harder on the prone, and a step easier again on the dying.
    assert gm.get("duel g1 rook", "dl") == (20 if hp == 4 else 14)
    assert gm.get("duel g1 rook --melee", "dl") == (8 if hp <= 4 else 14)


@pytest.mark.parametrize(
    ("flags", "dl"),
    [
        *(
            ("--target-with concealed", 20),
            ("--target-with off-guard", 8),
            ("--target-with distracted", 8),
        ),
        *(
            ("--target-with shaken", 8),
            ("--with shaken", 20),
            ("--with inspired", 8),
            ("--with stunned", 14),
        ),
    ],
)
def test_ghostburns_conditions(gm, flags, dl):
    assert gm.get(f"duel jinx lobby {flags}", "dl") == dl


def test_their_ends(gm):
    gm(
        *GHOSTBURN,
        "next",
        "condition add wren stunned,distracted,inspired,shaken",
        "condition add rook shaken",
    )
    assert gm.get("next", "turn") == ["wren"] and gm.get("health wren", "conditions") == [
        "inspired",
        "shaken",
    ]
    gm("check wren easy --total 20", "next")
    assert gm.get("health wren", "conditions") == []
    gm("scene end")
    assert gm.get("health rook", "conditions") == []


@pytest.mark.parametrize(
    ("flags", "numbers"),
    [
        ("--weapon sword --armor chain", (5, 8, 5, 3)),
        ("--weapon Shotgun --armor 'Kevlar vest'", (6, 11, 4, 3)),
        ("--weapon sword,hit=0 --weapon 'large shield'", (3, 6, 3, 5)),
        ("--weapon club --condition blinded", (1, 7, 3, 3)),
        ("--condition incapacitated", (3, 6, 3, 0)),
    ],
)
def test_mettles_published_gear_and_conditions(gm, flags, numbers):
    assert (
        gm.get(f"npc new A --extra 3D+3 {flags}", "attack_difficulty", "damage", "soak", "to_hit")
        == numbers
    )


def test_a_blinded_player_faces_3_more(gm):
    gm(*METTLE, "condition add bryn blinded")
    lines = ("save bryn --against g1", "duel bryn g1", "check bryn poise --vs 2")
    assert [gm.get(line, "difficulty") for line in lines] == [7, 6, 5]


def test_rally(gm):
    gm(*METTLE, "health bryn -5")
    assert gm.get("check bryn rally --dice 1,4,6 --apply", "difficulty", "healed", "target_hp") == (
        3,
        1,
        4,
    )
    assert gm.get("last --twist --dice 3,5", "healed", "target_hp") == (3, 6)
    gm("health bryn --to 0")
    gm.refuses("check bryn rally", "fallen")
    gm("condition add bryn staggered")
    gm.refuses("check bryn rally --apply", "staggered")


def test_an_area_attack(gm):
    gm(*METTLE, "condition add cole cover")
    assert gm.each("duel g1 pcs --area --weapon 'frag grenade' --dice 1,5", "loss") == [
        9 - 2,
        7 - 3,
    ]
    assert gm.get("duel g1 bryn --area --odds", "exact.mean_loss") == "11/2"
    gm.refuses("duel g1 pcs --area --score 3", "--score")


@pytest.mark.parametrize(
    ("called", "warns"),
    [("3 --edge 3", False), ("9 --edge 3", True), ("1 --edge 1", True), ("3", False), ("16", True)],
)
def test_a_score_that_five_dice_cannot_throw(gm, called, warns):
    gm(*METTLE)
    assert ("cannot throw" in gm.run(f"save bryn --against g1 --score {called}").err) == warns


def test_a_mobs_short_results_say_whose_gun_jams(gm):
    gm(*GHOSTBURN, "scene add guard-1")
    # Burst fire is Hard, so 15 is a fade and 21 a success.
    shown = gm("duel guards rook --trick burst-fire --total 21,15,21", width=200)
    (jam,) = [line for line in shown.splitlines() if "jam" in line]
    assert jam.strip("│ ").startswith("Guard 2: ")
