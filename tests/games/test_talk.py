"""Ghostburn's tricks and METTLE's Actions. The tables here are typed from the rules."""

import pytest

from casts import GHOSTBURN, METTLE

TOTALS = {"cool": 20, "success": 14, "fade": 8, "glitch": 7}
"""Against Moderate."""


@pytest.fixture
def talk(gm):
    gm(GHOSTBURN[0], "npc new X --wits moderate --fort moderate --add")
    return gm


def state(gm, who="x"):
    shown = gm.one(f"npc show {who}")
    return " ".join(sorted({shown.get("attitude", "neutral"), *shown["conditions"]} - {"neutral"}))


@pytest.mark.parametrize(
    ("trick", "on_target", "on_user"),
    [
        ("bluff", "friendly,,hostile suspicious,hostile suspicious", ",,,"),
        ("deceive", "friendly,,hostile suspicious,hostile suspicious", ",,,"),
        ("convince", "friendly,,confident,confident", ",,,"),
        ("haggle", ",,hostile,hostile", ",,,"),
        ("coerce", "servile,compliant hostile,compliant hostile,hostile", ",,,"),
        (
            "misdirect",
            "distracted,distracted,distracted hostile suspicious,confident hostile suspicious",
            "inspired,,,",
        ),
        (
            "mock",
            "distracted,distracted hostile,distracted hostile,confident",
            "inspired,,distracted,",
        ),
        ("sneak", ",,,hostile", ",,,"),
        ("grapple --shift -1", "restrained,restrained,prone restrained,", ",,prone,prone"),
    ],
)
def test_what_each_trick_brings(talk, trick, on_target, on_user):
    for total, *brought in zip(
        TOTALS.values(), on_target.split(","), on_user.split(","), strict=True
    ):
        talk(f"check rook {trick} --against x --total {total} --apply")
        assert [state(talk), state(talk, "rook")] == brought, total
        talk("undo")


def test_nothing_is_brought_without_apply(talk):
    talk("check rook coerce --against x --total 20")
    assert state(talk) == ""
    talk("last --apply")
    assert state(talk) == "servile"


def test_a_hostile_npc_breaks_and_will_not_haggle(talk):
    talk("npc set x --attitude hostile")
    assert talk.get("check rook haggle --against x --apply", "outcome", "dice") == ("glitch", [])
    assert state(talk) == "hostile"
    talk("condition add x compliant", "check rook coerce --against x --total 2 --apply")
    assert state(talk) == "break hostile"


def test_suspicion_ends_with_friendship(talk):
    talk("condition add x suspicious", "check rook bluff --against x --total 26 --apply")
    assert state(talk) == "friendly"


def test_a_player_has_no_attitude_to_change(talk):
    talk("check x convince --against rook --dl moderate --total 2 --apply")
    assert state(talk, "rook") == ""


@pytest.mark.parametrize(
    ("test", "dl"),
    [
        ("bluff --target-with confident", 20),
        ("bluff --target-with suspicious,confident", 26),
        ("bluff --target-with emotional", 8),
        ("sneak --target-with emotional", 14),
        ("bluff --with agony", 20),
        ("bluff --with preoccupied", 20),
        ("sneak --target-with bewildered", 8),
        ("frighten --target-with confident", 20),
        ("pickpocket --target-with confident", 14),
        ("dead-eye", 20),
        ("finishing-move", 26),
    ],
)
def test_the_dl(talk, test, dl):
    assert talk.get(f"check rook {test} --against x --total 9", "dl") == dl


def test_bewildered_makes_the_outcome_one_better(talk):
    line = "check rook sneak --against x --target-with bewildered --total 8"
    assert talk.get(line, "outcome") == "cool"


def test_one_roll_against_a_group(talk):
    talk("npc new Y --wits moderate --fort easy --attitude hostile --count 8 --add")
    line = "check rook convince --against npcs --as-group --total 14"
    result = talk.one(line)
    assert (result["dl"], result["against"], len(result["group"])) == (20, "y-1", 9)
    talk("npc new Z --wits easy --fort easy --add")
    assert talk.get(f"{line} --apply", "dl", "outcome") == (26, "glitch")
    assert talk.each("npc show npcs", "conditions") == [["confident"]] * 10


def test_the_unconscious_are_out_of_the_fight(talk):
    talk("condition add x unconscious")
    talk.refuses("duel x rook", "unconscious")
    assert talk.each("npc show down", "id") == ["x"]


def test_voidmarked_has_no_check_against_someone(gm):
    gm.refuses("check kestrel mental --against ironclad", "test against a number")


@pytest.fixture
def mettle(gm):
    gm(*METTLE, "npc new Reeve --motive 5 --add", "npc set bryn --nature 2 --concept 4")
    return gm


@pytest.mark.parametrize(
    ("test", "dice", "difficulty"),
    [
        ("parley --against g1,reeve", 2, 5),
        ("parley --against g1 --use-concept", 4, 3),
        ("sneak --against guards", 5, 3),
        ("know --against reeve", 4, 5),
        ("know --vs 7", 4, 7),
        ("rattle --against reeve", 2, 10),
    ],
)
def test_a_players_actions(mettle, test, dice, difficulty):
    result = mettle.one(f"check bryn {test}")
    assert (len(result["dice"]), result["difficulty"]) == (dice, difficulty)


def test_aid_is_for_the_fallen(mettle):
    mettle.refuses("check bryn aid --against cole", "fallen")
    mettle("health cole --to -2")
    assert mettle.get("check bryn aid --against cole", "difficulty") == 2


def test_a_surge_costs_one_and_adds_a_die_for_the_round(mettle):
    assert mettle.get("condition add bryn surging", "hp") == 8 - 1
    assert len(mettle.get("save bryn --against g1", "dice")) == 5 + 1
    mettle("scene next")
    assert len(mettle.get("check bryn poise --vs 3", "dice")) == 5


def test_what_is_so_already_changes_nothing(talk):
    talk("condition add x servile", "condition add x compliant")
    assert state(talk) == "servile"
    talk("condition add x suspicious", "check rook bluff --against x --total 2 --apply")
    assert state(talk) == "servile suspicious"
    talk("npc set x --attitude friendly", "check rook bluff --against x --total 26 --apply")
    assert state(talk) == "friendly servile"


def test_brings_lists_it(talk):
    assert talk.get("check rook mock --against x --total 14", "brings") == ["distracted", "worsens"]
    assert talk.get("duel rook x --total 14", "brings") == []
    assert talk.get("duel rook x --total 8", "brings") != []


def test_haggling_with_the_hostile_has_no_chance(talk):
    talk("npc set x --attitude hostile")
    assert talk.get("check rook haggle --against x --odds", "odds.success") == 0


def test_a_second_surge_in_a_round_costs_nothing(mettle):
    assert mettle.get("condition add bryn surging", "hp") == 7
    assert mettle.get("condition add bryn surging", "hp") == 7


@pytest.mark.parametrize(
    ("score", "edge", "possible"),
    [(0, 5, True), (3, 2, True), (9, 2, True), (2, 2, False), (10, 2, False), (0, 6, False)],
)
def test_a_result_that_five_dice_cannot_give_is_mentioned(mettle, score, edge, possible):
    done = mettle.line(f"check bryn poise --vs 3 --score {score} --edge {edge}")
    assert ("cannot" not in done.out + done.err) == possible


def test_any_loss_fells_someone_who_is_staggered(mettle):
    mettle("health bryn --to 0", "condition add bryn staggered")
    assert mettle.each("npc show party", "level") == ["staggered", "up"]
    mettle.refuses("npc show down")
    assert mettle.get("health bryn -1", "level") == "fallen"


def test_the_odds_of_an_announced_score_are_certain(mettle):
    assert mettle.get("check bryn poise --vs 3 --score 4 --odds", "odds.success") == 1
