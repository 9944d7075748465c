"""Ghostburn's tricks, as their pages have them."""

from fractions import Fraction
from itertools import product

import pytest

from casts import GHOSTBURN
from gmkit.games.ghostburn.tricks import TRICKS

# Rook's viper is 8/12/18, Wren's knife 2/4/6, and a guard's buzzer 4/7/11, with 8/13/20 on auto.
CAST = (*GHOSTBURN, "npc set guards wits hard fort hard")
TOTALS = {"cool": 26, "success": 20, "fade": 14, "glitch": 2}


def state(gm, who):
    record = gm.one(f"npc show {who}")
    return record["wounds"], sorted(record["conditions"])


@pytest.mark.parametrize(
    ("line", "total", "target", "user"),
    [
        ("rook crippling shot g1", 26, (12, ["movement impaired", "prone"]), []),
        ("rook crippling shot g1", 20, (12, ["movement restricted"]), []),
        ("rook crippling shot g1", 14, (12, []), []),
        ("rook crippling shot g1", 2, (0, []), []),
        ("rook dual shot g1", 26, (2 * 18, []), []),
        ("rook dual shot g1", 14, (18, []), []),
        ("wren dazzling strike g1", 26, (2, ["blinded"]), []),
        ("wren dazzling strike g1", 14, (2, ["vision impaired"]), ["off balance"]),
        ("wren leaping strike g1", 26, (6, ["prone"]), []),
        ("wren leaping strike g1", 2, (0, []), ["prone"]),
        ("wren finishing move g1", 32, (40, []), []),
        ("wren finishing move g1", 26, (6, []), []),
        ("rook frighten g1", 26, (0, ["unconscious"]), []),
        ("rook frighten g1", 20, (0, ["break"]), []),
        ("rook frighten g1", 2, (0, ["confident"]), []),
        ("rook shred g1", 14, (0, ["stunned"]), ["distracted"]),
        ("rook silent takedown g1", 20, (0, ["stunned"]), []),
        ("rook sense lies g1", 2, (0, []), ["confused", "distracted"]),
        ("rook cybernetic installation g1", 2, (10, ["bleeding"]), []),
    ],
)
def test_what_a_trick_brings_is_applied_and_can_be_undone(gm, line, total, target, user):
    gm(*CAST)
    before = gm.scene().characters
    gm(f"play {line} {total}")
    assert state(gm, "g1") == target
    assert state(gm, line.split()[0]) == (0, user)
    gm("undo")
    assert gm.scene().characters == before


@pytest.mark.parametrize("name", [name for name, trick in TRICKS.items() if not trick.like])
def test_no_outcome_is_reported_bare(gm, name):
    gm(*CAST)
    command = (
        f"duel rook g1 --trick {name}"
        if TRICKS[name].deals_damage
        else f"check rook {name} --against g1"
    )
    for outcome, total in TOTALS.items():
        result = gm.one(f"{command} --dl hard --total {total} --dry-run")
        assert result["outcome"] == outcome
        assert result["brings"] or result["loss"]
    assert all(f"{outcome.title()}: " in gm(f"rules ghostburn {name}") for outcome in TOTALS)


def test_the_pages_have_70_tricks_of_which_37_are_signatures():
    published = [trick for trick in TRICKS.values() if not trick.like]
    assert (len(published), sum(trick.is_signature for trick in published)) == (70, 37)


def test_one_roll_for_two_targets(gm):
    gm(*CAST)
    results = gm.all("duel rook g1-2 --trick dual-shot --dice 7,7 --apply")
    assert [(one["total"], one["loss"]) for one in results] == [(20, 12), (20, 12)]
    gm.refuses("duel rook g1-2,wren --trick dual-shot", "up to 2")


def test_a_mend_takes_back_what_a_trick_brought_and_the_recap_tells_of_it(gm):
    gm(*CAST, "play rook crippling shot g1 26", "last 20")
    assert state(gm, "g1") == (12, ["movement restricted"])
    gm("play rook surgery g2 hard 2")
    assert "Guard 2 loses 10" in gm("recap")
    gm("last 20")
    assert state(gm, "g2") == (0, ["recovering"])


def test_first_aid_stops_bleeding_only_when_applied(gm):
    gm(*CAST, "play wren bleeding", "check rook first-aid --against wren --dl easy --total 9")
    assert state(gm, "wren") == (0, ["bleeding"])
    gm("last --apply")
    assert state(gm, "wren") == (0, [])


@pytest.mark.parametrize(
    ("line", "dl"),
    [
        ("check rook grapple --against g1 --target-with cover", 26),
        ("check rook grapple --against g1 --target-with prone", 14),
        ("check rook grapple --against g1 --with suppressed", 26),
        ("check rook bluff --against g1 --target-with cover --with suppressed", 20),
        ("check rook search --with distracted", 26),
        ("check rook sprint --with distracted", 14),
        ("check rook search --with confused", 26),
        ("duel rook g1 --target-with prone", 20),
        ("duel rook g1 --target-with prone --close", 14),
        ("duel rook g1 --target-with stunned", 8),
        ("duel rook g1 --target-with 'partial cover'", 20),
        ("duel rook g1 --with 'vision impaired'", 20),
        ("duel rook g1 --with blinded", 26),
        ("check rook hard --basic --with agony,shaken", 20),
        ("check rook hard --basic --shift 1", 26),
    ],
)
def test_keywords_decide_which_conditions_count(gm, line, dl):
    gm(*CAST)
    assert gm.get(line, "dl") == dl


def test_the_blind_do_one_outcome_worse(gm):
    gm(*CAST)
    assert gm.get("duel rook g1 --with blinded --total 26", "outcome") == "fade"


def test_full_cover_stops_an_attack_with_no_roll(gm):
    gm(*CAST, "play g1 full cover")
    assert gm.get("play rook g1", "hit", "dice", "brings") == (False, [], [])
    assert gm.get("duel rook g1 --odds", "exact.hit") == "0"
    assert gm.get("play rook grapple g1 26", "success") is False
    assert state(gm, "rook") == (0, [])


@pytest.mark.parametrize("line", ["rook g1 2", "rook hits g1 for 1", "rook grapple g1 2"])
def test_any_attack_breaks_the_compliant(gm, line):
    gm(*CAST, "play g1 compliant", f"play {line}")
    assert state(gm, "g1")[1] == ["break"]


@pytest.mark.parametrize(("total", "conditions"), [(20, ["stunned"]), (14, ["stunned"]), (8, [])])
def test_a_weapon_inflicts_nothing_on_a_fade(gm, total, conditions):
    gm(*CAST, "npc set wren --weapon knife,inflicts=stunned", f"play wren g1 {total}")
    assert state(gm, "g1")[1] == conditions


@pytest.mark.parametrize(("stats", "array"), [("", [15, 6]), ("str 4", [20, 8])])
def test_an_unarmed_strike_goes_by_strength(gm, stats, array):
    gm(*CAST, f"npc new Bouncer threat 4 {stats} --add")
    assert [gm.get(f"duel bouncer rook --total {total}", "damage") for total in (20, 14)] == array


def test_a_player_with_no_sheet_is_not_taken_to_be_unarmed(gm):
    assert gm.get("duel pc lobby --total 14", "damage") is None


@pytest.mark.parametrize("word", ["suppress", "normal"])
def test_a_bursts_other_choice(gm, word):
    gm(*CAST, "play g1 rook burst 20")
    assert state(gm, "rook") == (9, [])
    assert gm.get(f"play {word}", "hit", "loss") == (True, 0)
    assert state(gm, "rook") == (0, ["suppressed"])


@pytest.mark.parametrize("bonus", [0, 6])
def test_the_odds_of_a_basic_roll(gm, bonus):
    ways = sum(a + b + bonus >= 20 for a, b in product(range(1, 11), repeat=2))
    exact = gm.get(f"check hard --basic --bonus {bonus} --odds", "exact")
    assert (
        Fraction(exact["success"])
        == 1 - Fraction(exact["outcomes"]["failure"])
        == Fraction(ways, 100)
    )


@pytest.mark.parametrize("condition", ["break", "shaken"])
@pytest.mark.parametrize(("dice", "outcome"), [("3,4", "failure"), ("4,4", "success")])
def test_the_roll_that_ends_a_condition_is_basic(gm, condition, dice, outcome):
    gm(*CAST, "next", f"play g1 {condition}")
    assert gm.get(f"check g1 easy --bonus 0 --dice {dice}", "outcome", "dl") == (outcome, 8)
    assert state(gm, "g1")[1] == ([condition] if outcome == "failure" else [])


@pytest.mark.parametrize("test", ["dying", "moderate"])
def test_a_dying_players_roll(gm, test):
    gm(*CAST, "health rook --to 0")
    assert gm.get(f"play rook {test} 13", "dl", "outcome") == (14, "failure")


def test_a_reaction_costs_no_action_point(gm):
    gm(*CAST, "next rook", "play rook dodge g1 20", "play rook search 20")
    assert gm.scene().turns.points == ("rook",)
