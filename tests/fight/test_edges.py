"""Rules at their edges, where a small slip in the code would pass the ordinary cases."""

import re

import pytest

from casts import GHOSTBURN, METTLE, VOIDMARKED


def test_a_free_attack_leaves_its_attacker_the_turn(gm):
    gm(*VOIDMARKED, "next", "duel mara t1 --total 1 --free")
    # She has done nothing with her turn, so it is only put off.
    gm("duel oskar t1 --total 1")
    assert gm.get("next", "round", "turn") == (1, ["mara"])


def test_someone_who_is_out_stops_bleeding(gm):
    # A guard has 40, and is defeated at 4.
    gm(*GHOSTBURN, "condition add guards bleeding", "next guards", "health guard-1 --to 4", "next")
    assert gm.each("health guards", "hp") == [4, 39]


@pytest.mark.parametrize("condition", ["cover", "prone", "shaken"])
def test_the_scenes_end_spares_a_duration_that_the_gm_gave(gm, condition):
    gm(*GHOSTBURN, "next", f"condition add rook {condition} --rounds 3")
    gm(f"condition add wren {condition}", "scene end")
    assert gm.each("scene", "condition_rounds") == [{condition: 3}, {}]
    assert gm.each("scene", "conditions") == [[condition], []]


def test_two_armors_move_the_damage_one_place(gm):
    gm(*GHOSTBURN, "npc new Tank --threat 9 --armor 'soft armor' --augment 'dermal armor' --add")
    assert gm.get("duel rook tank --total 20", "damage", "loss") == (18, 12)


@pytest.mark.parametrize(("hp", "wounds"), [(12, 0), (11, 1), (0, 12)])
def test_what_is_left_runs_from_nothing_to_the_maximum(gm, hp, wounds):
    block = f"name = 'Ogre'\nphys = 1\nmax_hp = 12\nhp = {hp}"
    assert gm.get("npc show -", "wounds", stdin=block) == wounds


@pytest.mark.parametrize(("hp", "colour"), [(20, 32), (11, 32), (10, 33), (6, 33), (5, 31)])
def test_a_health_bar_runs_from_green_through_yellow_to_red(gm, hp, colour):
    shown = gm(f"health --phys 1 --max-hp 20 --hp {hp}", width=80, colour=True)
    assert re.findall(r"Health +\x1b\[(\d+)m", re.sub(r"\x1b\[[012]m", "", shown)) == [str(colour)]


@pytest.mark.parametrize(
    ("condition", "dl"), [("prone", 20), ("off guard", 20), ("unconscious", 14)]
)
def test_a_helpless_target_is_easier_by_whole_steps(gm, condition, dl):
    # From severe (26), so that the ladder's end hides no step.
    gm(*GHOSTBURN, f"condition add g1 '{condition}'")
    assert gm.get("duel wren g1 --trick melee-strike --dl severe --total 1", "dl") == dl


def test_an_attack_that_is_skipped_throws_nothing_and_leaves_dice_to_spare(gm):
    gm(*GHOSTBURN, "scene add guard --count 2", "health rook --to 1")
    # The first guard fells Rook, which leaves the third without a target.
    results = gm.all("duel guards pcs --pair --apply --dice 9,9,2,3,4,5,6,7")
    assert results[-1]["dice"] == [4, 5]


@pytest.mark.parametrize("now", ["bryn", "g1"])
def test_a_defend_spends_the_one_action(gm, now):
    gm(*METTLE, f"next {now}")
    blow = "duel g1 bryn --score 0 --free --defend"
    assert "no Action" not in gm(blow)
    assert "no Action" in gm(blow)


def test_a_round_follows_a_new_name(gm):
    gm(*GHOSTBURN, "next rook", "duel rook g1 --total 1", "npc set rook --name Crow")
    turns = gm.scene().turns
    assert (turns.now, turns.points, turns.attacks) == (("crow",), ("crow",), (("crow", "viper"),))
