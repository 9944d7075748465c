"""A verb means what it says, and any number can be asked for."""

import pytest

from casts import GHOSTBURN, METTLE, VOIDMARKED

FULL = {
    "mara": 24,
    "oskar": 20,
    "captain-vorr": 28,
    "dock-thug-1": 9,
    "dock-thug-2": 9,
    "dock-thug-3": 9,
}


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ("t1 hits mara for 4", {"mara": 20}),
        ("t1 misses mara", {}),
        ("mara hits t1 15 for 7", {"dock-thug-1": 2}),
        ("mara stabs thug 2, 11 to hit, 3 damage", {"dock-thug-2": 6}),
        ("t2 t3 attack oskar 3 4", {"oskar": 14}),
        ("t2 and t3 go for oskar 3 14", {"oskar": 17}),
        ("vorr attacks mara, she defends with 1", {"mara": 19}),
        ("mara oskar -6\noskar heals mara 4", {"mara": 22, "oskar": 14}),
        ("mara t1 14 5\nlast target t3", {"dock-thug-3": 4}),
        ("mara t1 14 5\nactually that was 7 damage", {"dock-thug-1": 2}),
        ("mara t1 14 5\noops that was 3", {}),
        ("mara t1 14 5\noops", {}),
        ("mara t1 14 5\nn\n# a scream\noops that was 3", {}),
        ("mara t1 14 5\nt2 -1\nu\noops that was 3", {}),
        ("mara t1 14 5\nsorry, t2\noops that was 3", {}),
        ("mara t1 14 5\nno wait, undo that", {}),
        ("mara t1,t2 14\ndmg 3 4", {"dock-thug-1": 6, "dock-thug-2": 5}),
        ("t1 mara 2\nno wait, that was against oskar", {"oskar": 17}),
        ("mara t1 14 5\noops, she hit t3", {"dock-thug-3": 4}),
        ("mara vorr 3 crit 12", {"captain-vorr": 16}),
        ("vorr takes 4 from the falling bell", {"captain-vorr": 24}),
        ("t1 ducks behind a crate\nmara t1 11 5", {}),
        ("mara t1 14 5\noops wrong target, she hit t3", {"dock-thug-3": 4}),
        ("mara t1 14 5\nsorry, t2 not t1", {"dock-thug-2": 4}),
        ("mara t1 14 5\nwrong target, t2", {"dock-thug-2": 4}),
        ("mara shoots t1 with advantage 14 5", {"dock-thug-1": 4}),
        ("mara -5\nmara drinks a stim, heals 3", {"mara": 22}),
        ("thugs but t2 -1", {"dock-thug-1": 8, "dock-thug-3": 8}),
        ("all the thugs -1", {"dock-thug-1": 8, "dock-thug-2": 8, "dock-thug-3": 8}),
        ("grenade: t1 t2 take 2", {"dock-thug-1": 7, "dock-thug-2": 7}),
        ("mara t1 14 dmg 8", {"dock-thug-1": 1}),
        ("t1 mara 2\nactually mara rolled 15", {}),
        ("mara kills t1", {"dock-thug-1": 0}),
        ("everyone sneaks dex 11: 14 7 12", {}),
    ],
)
def test_who_is_left_with_what(gm, lines, left):
    gm(*VOIDMARKED)
    gm("play --seed 1", stdin=lines)
    assert {one["id"]: one["hp"] for one in gm.all("scene")} == FULL | left


@pytest.mark.parametrize(
    ("line", "readings"),
    [
        ("mara hits t1 5", ["mara hits t1 for 5", "mara t1 5"]),
        ("mara t1 -3", ["mara hits t1 for 3", "mara t1 mod -3"]),
        ("mara oskar prone", ["mara and oskar prone", "mara attacks oskar prone"]),
        ("mara hp 12", ["mara to 12", "set mara max-hp 12"]),
        ("oskar helps marra, heals 4", ["helps"]),
        ("mara sneaks past t1 14", ["no test 'sneaks'", "mara dex 10"]),
        ("mara takes 4 from the thgu", ["thgu"]),
        ("mara t1 dies", ["both sides"]),
        ("oskar heals her 4", ["who 'her' is"]),
        ("oskar heals her for 4", ["who 'her' is"]),
    ],
)
def test_a_line_with_two_readings_is_refused(gm, line, readings):
    gm(*VOIDMARKED)
    gm.refuses("play", *readings, stdin=line)


def test_a_declared_hit_is_credited_and_a_miss_is_logged(gm):
    gm(*VOIDMARKED, "play t1 hits mara for 4", "play t2 misses mara")
    assert gm.get("recap", "dealt")["dock-thug-1"] == 4
    assert "Dock Thug 2 misses Mara" in gm("recap")


@pytest.mark.parametrize("line", ["g1 bryn 3/3", "g1 bryn score 3 edge 3", "g1 bryn 2 1 5 5 4"])
def test_a_throw_in_each_of_its_forms(gm, line):
    gm(*METTLE)
    assert gm.get(f"play {line}", "score", "edge") == (3, 3)


def test_a_players_number_is_never_taken_for_the_difficulty(gm):
    gm(*GHOSTBURN, "npc new Maitre wits hard fort easy --add")
    gm.refuses("play", "against whom", "rook sneaks m 20", stdin="rook sneaks 20")


def test_a_late_throw_is_for_the_contest_just_played(gm):
    gm(*METTLE, "play g1 bryn")
    assert gm.get("play bryn saves 3/3", "score", "attacker") == (3, "guard-1")
    gm("play g2 cole")
    gm.refuses("play", "last bryn 5/2", stdin="bryn saves 5/2")


def test_an_order_by_numbers(gm):
    gm(*VOIDMARKED, "play order oskar 9 vorr 12 mara 15", "next")
    assert gm.each("scene", "id")[:3] == ["mara", "captain-vorr", "oskar"]


def test_switching_sides(gm):
    gm(*VOIDMARKED)
    assert gm.get("play t1 switches sides", "side") == "party"
    assert gm.get("play t1 switches sides", "side") == "foe"


@pytest.mark.parametrize(
    ("cast", "line", "said"),
    [
        (VOIDMARKED, "t1 tn", "9"),
        (VOIDMARKED, "vorr hp", "28/28"),
        (VOIDMARKED, "how much hp does vorr have left?", "28/28"),
        (VOIDMARKED, "is vorr still up?", "28/28"),
        (VOIDMARKED, "what's vorr's defence", "3"),
        (VOIDMARKED, "whose turn is it", "Dock Thug 3"),
        (VOIDMARKED, "init", "Dock Thug 3"),
        (VOIDMARKED, "show vorr", "sabre"),
        (GHOSTBURN, "g1 threat", "+8"),
        (METTLE, "bryn soak", "Soak  2  FRAME"),
    ],
)
def test_asking_changes_nothing(gm, cast, line, said):
    gm(*cast)
    before = gm.files()
    assert said in gm("play --format plain", stdin=line)
    assert gm.files() == before


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("npc tn ironclad weakened --get tn", "9"),
        ("health --threat 13 --get array", "[65, 33, 7]"),
        ("roll 2d4 --odds --get mean", "5.0"),
    ],
)
def test_get_takes_short_words(gm, line, printed):
    assert gm(line).split() == printed.split()


def test_a_word_after_one_name_is_for_the_piped_target(gm):
    piped = "npc new A dex 4 phys 2 | duel kestrel {} --odds --get hit"
    assert gm(piped.format("adv")) == gm(piped.format("--adv")) != gm(piped.format(""))


@pytest.mark.parametrize(
    ("before", "line", "why"),
    [
        ("t1 mara 2", "oops that was t2", "attacker's side"),
        ("mara t1 2", "sorry, 5 damage", "missed"),
        ("t1 hits mara for 5", "no wait, 3", "dmg 3"),
        ("t1-2 attack mara", "last 9", "last dock-thug-2 9"),
    ],
)
def test_a_correction_that_cannot_be_made_is_refused(gm, before, line, why):
    gm(*VOIDMARKED, f"play {before}")
    gm.refuses("play", why, stdin=line)


@pytest.mark.parametrize("step", ["vorr takes 4", "t2 cover", "set t2 hp 12", "remove t3"])
@pytest.mark.parametrize("line", ["make that 2", "sorry, t2"])
def test_a_correction_does_not_reach_past_a_later_step(gm, step, line):
    gm(*VOIDMARKED, "play mara t1 14 5", f"play {step}")
    gm.refuses("play", "no contest", stdin=line)


@pytest.mark.parametrize("line", ["mara got 21, oskar got 12", "mara 21 oskar 12"])
def test_a_list_of_throws_is_no_attack(gm, line):
    gm(*VOIDMARKED, "play pcs dex 10")
    gm.refuses("play", "last mara 21", stdin=line)


def test_a_throw_alone_is_for_the_last_save(gm):
    gm(*METTLE, "play g1 bryn 1/0", "play 7/3")
    assert gm.get("last", "hit") is False


def test_who_attacks_stays_the_attacker_when_a_save_is_mentioned(gm):
    gm(*METTLE)
    assert gm.get("play", "attacker", stdin="g1 attacks bryn, she saves 3/3") == "guard-1"
    assert gm.get("play", "attacker", stdin="g2 bryn, she saves 3/3") == "guard-2"
    gm.refuses("play g1 saves bryn 3/3", "Only players Save")


def test_an_order_by_numbers_starts_turns(gm):
    gm(*VOIDMARKED, "play init mara 17 oskar 12", "play mara t1 3")
    assert gm.get("next", "turn", "round") == (["oskar"], 1)


def test_healing_everyone_does_not_raise_a_fallen_foe_unasked(gm):
    gm(*VOIDMARKED, "play everyone -1", "play everyone full", "play t1 dies")
    gm.refuses("play", "party heals 5", "all heals 5", stdin="everyone heals 5")
