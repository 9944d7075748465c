"""Allies, neutrals, those who leave the fight, and those who wait."""

import pytest

from casts import VOIDMARKED


@pytest.fixture
def sides(gm):
    gm(*VOIDMARKED, "npc new Rusk --str 4 --phys 4 --weapon hook,damage=9 --ally --add")
    gm("npc new Clerk --will 1 --side neutral --add")
    return gm


def turns(gm, count):
    return [gm.get("next", "turn")[0] for _ in range(count)]


def test_the_groups(sides):
    assert sides.each("npc show party", "id") == ["mara", "oskar", "rusk"]
    assert sides.each("npc show allies", "id") == ["rusk"]
    assert len(sides.all("npc show foes")) == 4 and len(sides.all("npc show npcs")) == 6


def test_an_ally_acts_after_the_players_and_stays_for_the_next_scene(sides):
    assert turns(sides, 4) == ["mara", "oskar", "rusk", "captain-vorr"]
    sides("scene end")
    assert sides.each("scene", "id") == ["mara", "oskar", "rusk"]


def test_simulate_and_matchup_go_by_side(sides):
    result = sides.one("simulate --fights 50")
    assert result["party"] == list(result["down"]) == ["mara", "oskar", "rusk"]
    assert "clerk" not in result["foes"]
    pairs = {(each["attacker"], each["target"]) for each in sides.all("matchup")}
    assert ("rusk", "captain-vorr") in pairs and ("rusk", "mara") not in pairs
    assert not any("clerk" in pair for pair in pairs)


def test_whoever_has_left_has_no_turn_and_may_return(sides):
    sides("play vorr flees", "play t1 surrenders")
    assert turns(sides, 4) == ["mara", "oskar", "rusk", "dock-thug-2"]
    sides.refuses("duel vorr mara", "fled")
    assert sides.get("recap", "left", "fallen") == (["captain-vorr", "dock-thug-1"], [])
    assert sides.get("simulate --fights 5", "foes") == ["dock-thug-2", "dock-thug-3"]
    sides("play vorr -fled")
    assert sides.get("recap", "left") == ["dock-thug-1"]


def test_a_villain_who_fled_comes_back_ready_to_fight(sides):
    sides("play vorr flees", "npc keep vorr", "scene end")
    assert sides.get("scene add captain-vorr", "conditions") == []


def test_waiting_goes_to_the_end_of_this_round_only(gm):
    gm("pc new A --bonus 1 --hp 20 --add", "npc new B --threat 4 --add", "next")
    gm("condition add a bleeding")
    assert gm.get("next --wait", "turn") == ["b"]
    assert turns(gm, 2) == ["a", "a"]
    assert gm.get("health a", "hp") == 20 - 1


def test_an_ally_in_a_sheet(gm):
    assert gm.get("npc show", "kind", "side", stdin="Name,Kind,Phys\nA,ally,2\n") == (
        "npc",
        "party",
    )


def test_those_who_wait_act_in_the_order_that_they_waited(sides):
    sides.refuses("next --wait", "no one has the turn")
    sides("next", "next --wait", "next --wait")
    assert turns(sides, 5) == ["captain-vorr", "dock-thug-1", "clerk", "mara", "oskar"]
    sides.refuses("next --wait", "no one else")


def test_a_turn_that_is_put_off_does_not_end_a_condition(sides):
    sides("condition add mara dazed --until end", "next")
    assert "Mara" in sides("next --wait") and sides.get("npc show mara", "conditions") == ["dazed"]
    assert turns(sides, 5)[-1] == "mara" and sides.get("npc show mara", "conditions") == ["dazed"]
    sides("next")
    assert sides.get("npc show mara", "conditions") == []


def test_the_recap_tells_a_change_of_side(sides):
    sides("play t1 ally", "play rusk foe")
    assert "Dock Thug 1 joins the party." in sides("recap --players")
    assert "Rusk turns against the party." in sides("recap")


def test_whoever_has_left_uses_no_ability(sides):
    sides("npc set vorr --ability Mend,heals=1", "play vorr flees")
    sides.refuses("npc use vorr mend", "Captain Vorr has fled")


@pytest.mark.parametrize("line", ["thugs surrender", "t1-3 flee", "condition add 'dock*' fled"])
def test_those_of_a_group_who_are_out_do_not_leave_with_it(gm, line):
    gm(*VOIDMARKED, "health t1 --to 0", f"play {line}")
    assert [bool(held) for held in gm.each("npc show thugs", "conditions")] == [False, True, True]
    assert "Thug 1" not in gm("recap").partition("falls.")[2].partition("In the end")[0]
    assert gm.each("play thugs full", "hp") == [9, 9, 9]
