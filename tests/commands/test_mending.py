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


def test_a_later_result_that_would_have_differed_stands_and_is_named(gm):
    gm(*VOIDMARKED, "duel mara t1 --total 3 --damage 9 --apply")
    gm("duel t1 oskar --target-total 2 --apply")
    assert "stands: Dock Thug 1 on Oskar" in gm("last mara 14")
    assert gm.each("health t1 oskar", "hp") == [0, 20 - 3]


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


@pytest.fixture
def lines(gm):
    def run(*typed):
        return gm("play", stdin="".join(f"{line}\n" for line in typed))

    return run


def test_a_later_blow_stands_whole(gm, lines):
    gm(*VOIDMARKED)
    lines("mara t1 14 5", "oskar t1 14 20", "last mara 3")
    assert gm.get("health t1", "hp") == 0
    assert gm.get("recap", "dealt", "fallen") == ({"oskar": 9}, ["dock-thug-1"])


@pytest.mark.parametrize(
    ("since", "conditions"),
    [
        ([], []),
        (["oskar t1 12 net"], ["restrained"]),
        (["t1 -restrained", "t1 restrained"], ["restrained"]),
        (["t1 restrained"], ["restrained"]),
        (["npc set t1 --condition restrained"], ["restrained"]),
    ],
)
def test_a_condition_stays_if_anything_else_gave_it(gm, lines, since, conditions):
    gm(*VOIDMARKED, "npc set pcs --weapon net,damage=1,inflicts=restrained")
    lines("mara t1 12 net", *since, "last mara 3")
    assert gm.get("npc show t1", "conditions") == conditions


def test_health_that_was_bled_comes_back(gm, lines):
    gm(*GHOSTBURN, "npc set rook --weapon viper,inflicts=bleeding", "next")
    lines("rook g1 14", *["n"] * 6)
    assert gm.get("health g1", "hp") == 40 - 12 - 2
    lines("last rook 2")
    assert gm.get("npc show g1", "hp", "conditions") == (40, [])


@pytest.mark.parametrize("second", [26, 20])
def test_a_later_trick_moves_the_attitude_from_where_it_then_is(gm, lines, second):
    gm(*GHOSTBURN, "npc new X --wits moderate --fort easy --attitude hostile --add")
    # Against DL 20, 26 is cool and 15 a fade. Against DL 14, both 20 and 26 are cool.
    lines("rook convince x 26", f"wren convince x {second}", "last rook 15")
    assert gm.one("npc show x").get("attitude", "neutral") == "neutral"


def test_a_mend_reaches_one_who_has_left_and_come_back(gm, lines):
    gm(*VOIDMARKED)
    lines("vorr mara 1 5 --cards 9S", "npc keep mara", "remove mara", "add mara", "mara -1")
    lines("last vorr 30")
    assert gm.get("health mara", "hp") == 24 - 1
    assert "wounds" not in (gm.folder / "bestiary/kept/mara.toml").read_text()


def test_a_line_that_the_right_result_would_have_refused_is_taken_back(gm, lines):
    gm(*METTLE, "health cole --to 1")
    lines("g1 cole 0/0", "cole staggered")
    assert "'condition add cole staggered' is taken back" in gm("last cole 9/0")
    assert gm.get("npc show cole", "hp", "conditions") == (1, [])


def test_attacks_that_were_spared_are_made_if_the_target_never_fell(gm, lines):
    gm(*VOIDMARKED, "health mara --to 3")
    lines("t1-2 mara 1 2", "last t1 30")
    assert gm.get("recap", "dealt") == {"dock-thug-2": 3}


def test_a_scene_that_was_edited_by_hand_is_not_written_over(gm, lines):
    gm(*VOIDMARKED)
    lines("mara t1 14 5")
    path = gm.folder / ".gmkit/scene.toml"
    path.write_text(path.read_text().replace("wounds = 5", "wounds = 7"))
    gm.refuses("last 3", "cannot be mended", "Dock Thug 1")


def test_a_contest_is_stored_once(gm):
    gm(*VOIDMARKED, "duel mara t1 --total 17171")
    shared = [(gm.folder / ".gmkit" / name).read_text() for name in ("scene.toml", "log.toml")]
    assert [text.count('total = "17171"') for text in shared] == [0, 1]
