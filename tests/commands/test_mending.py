"""Late changes to a contest: all that the old result brought is taken back."""

import pytest

from casts import GHOSTBURN, METTLE, VOIDMARKED


def test_forgotten_cover_turns_a_hit_into_a_miss(gm):
    gm(*VOIDMARKED, "duel mara t1 --cards 8H --damage 5 --apply")
    assert gm.get("last cover", "hit", "target_hp", "attack.cards") == (False, 9, ["8H"])
    gm("undo")
    assert gm.get("health t1", "hp") == 4


def test_late_advantage_draws_only_the_new_card(gm):
    gm(*VOIDMARKED, "duel mara t1 --cards 2H")
    assert gm.get("last adv --cards KS", "attack.cards", "attack.total") == (["2H", "KS"], 15)


def test_the_number_is_the_players_on_either_side(gm):
    gm(*VOIDMARKED, "duel t1 mara --target-total 5 --apply")
    assert gm.get("last 8", "hit", "target_hp") == (False, 24)


def test_a_signed_number_changes_what_was_announced(gm):
    gm(*GHOSTBURN, "duel rook g1 --total 18 --apply")
    assert gm.get("last +2", "total", "target_hp") == (20, 40 - 18)
    gm("duel rook g2 --dice 4,4")
    gm.refuses("last +2", "--mod +2")


def test_score_and_edge(gm):
    gm(*METTLE, "duel bryn g1 --score 2 --edge 0 --apply")
    # FRAME 2 + DM 2 + Edge 1, less Soak 3.
    assert gm.get("last 5/1", "target_hp") == 3 - 2


def test_normal_damage_and_luck(gm):
    gm(*GHOSTBURN, "duel rook g1 --total 20 --apply")
    assert gm.get("last --normal", "target_hp") == 40 - 12
    gm("duel rook g2 --total 3 --apply")
    assert gm.get("last --outcome fade", "target_hp") == 40 - 12


def test_an_attitude_and_its_conditions_are_taken_back(gm):
    gm(GHOSTBURN[0], "npc new X --wits moderate --fort easy --add")
    gm("check rook bluff --against x --total 8 --apply", "last 14")
    shown = gm.one("npc show x")
    assert (shown.get("attitude", "neutral"), shown["conditions"]) == ("neutral", [])
    assert "hostile" not in gm("recap")


def test_two_attacks_ago(gm):
    gm(*VOIDMARKED, "duel mara t1 --total 12 --damage 9 --apply")
    gm("duel oskar t2 --total 12 --damage 2 --apply", "health t2 -1")
    assert "might have differed" not in gm("last mara 3")
    assert gm.each("health t1 t2", "hp") == [9, 6]
    assert gm.get("recap", "fallen", "dealt") == ([], {"oskar": 2})
    gm("undo")
    assert gm.each("health t1 t2", "hp") == [0, 6]


def test_a_later_result_that_might_have_differed(gm):
    gm(*VOIDMARKED, "duel mara t1 --total 12 --damage 4 --apply")
    gm("duel oskar t1 --total 12 --damage 2 --apply")
    assert "might have differed: Oskar on Dock Thug 1" in gm("last mara --damage 1")
    assert gm.get("health t1", "hp") == 9 - 1 - 2


def test_healing_since_is_not_given_twice(gm):
    gm(*VOIDMARKED, "duel vorr mara --cards KH --target-total 9 --apply", "health mara +3")
    gm("duel oskar t1 --total 2", "health mara -1", "last vorr 30")
    assert gm.get("health mara", "hp") == 24 - 1


def test_only_this_scenes_last_fifty(gm):
    gm(*VOIDMARKED, "duel mara t1 --total 2")
    gm("play", stdin="oskar t2 2\n" * 49)
    gm("last mara 12 --dry-run", "duel oskar t2 --total 2")
    gm.refuses("last mara 12", "last 50")


def test_a_jam_is_taken_back(gm):
    gm(*GHOSTBURN, "duel g1 rook --trick burst-fire --total 2 --apply", "last 20")
    assert not gm.one("npc show g1").get("jammed")


def test_healing_is_taken_back(gm):
    gm(*METTLE, "health bryn -5", "check bryn rally --score 9 --edge 3 --apply")
    assert gm.get("health bryn", "hp") == 8
    assert gm.get("last 0/0", "target_hp") == 3 + 1


def test_an_attitude_goes_back_to_what_it_was_unless_the_gm_has_set_it_since(gm):
    gm(GHOSTBURN[0], "npc new X --wits moderate --fort easy --attitude friendly --add")
    gm("check rook sneak --against x --total 2 --apply", "last 14")
    assert gm.get("npc show x", "attitude") == "friendly"
    gm("check rook sneak --against x --total 2 --apply", "npc set x --attitude hostile", "last 14")
    assert gm.get("npc show x", "attitude") == "hostile"


def test_an_earlier_contest_follows_a_new_name_and_not_a_namesake(gm):
    gm(*VOIDMARKED, "duel mara t1 --total 12 --damage 4 --apply")
    gm("duel oskar vorr --total 30 --damage 4 --apply", "duel t2 t3")
    gm(
        "npc set t1 --name Rusk",
        "scene remove vorr",
        "npc new 'Captain Vorr' --named --wounds 9 --add",
    )
    gm("last mara --damage 1", "last oskar --damage 1")
    assert gm.each("health rusk captain-vorr", "wounds") == [1, 9]


def test_nothing_is_left_to_mend_after_the_scene(gm):
    gm(*VOIDMARKED, "duel mara t1 --total 12", "scene end")
    gm.refuses("last 3", "no duel")


@pytest.mark.parametrize("earlier", [(), ("cole",)])
def test_a_defend_that_is_no_longer_needed_gives_the_action_back(gm, earlier):
    gm(*METTLE, *(f"next {who}" for who in earlier))
    gm("next g1", "duel g1 bryn --score 0 --apply", "last --defend")
    assert gm.scene().turns.acted == (*earlier, "bryn")
    gm("last --mod -9")
    assert gm.scene().turns.acted == earlier


@pytest.mark.parametrize(("total", "told"), [(14, []), (40, ["friendly"])])
def test_the_recap_tells_only_the_attitude_that_stands(gm, total, told):
    gm(GHOSTBURN[0], "npc new X --wits moderate --fort easy --add")
    gm("check rook deceive --against x --total 2 --apply", f"last {total}")
    recap = gm("recap")
    assert [each for each in ("hostile", "neutral", "friendly") if each in recap] == told
