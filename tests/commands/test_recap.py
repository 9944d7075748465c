"""`recap` tells what finally stood."""

import shutil

import pytest

from casts import GHOSTBURN, VOIDMARKED
from harness import ROOT

FIGHT = (
    *VOIDMARKED,
    *("duel oskar vorr --total 30 --damage 6 --apply", "undo"),
    *("duel mara t1 --total 12 --damage 20 --apply", "health vorr -4", "undo 2", "redo 2"),
    *("scene next", "duel oskar t2 --total 12 --damage 9 --apply", "last --damage 2"),
    *("duel t3 mara --target-total 2", "last --apply", "health mara +1"),
)
TOTALS = ("rounds", "fallen", "dealt", "taken")
EXPECTED = (
    2,
    ["dock-thug-1"],
    {"mara": 9, "oskar": 2, "dock-thug-3": 3},
    {"dock-thug-1": 9, "captain-vorr": 4, "dock-thug-2": 2, "mara": 3},
)


def test_undone_steps_are_gone_and_corrections_are_made(gm):
    gm(*FIGHT, "note 'Undone: the *bell*'")
    assert gm.get("recap", *TOTALS) == EXPECTED
    assert gm.get("recap", "notes") == ["Undone: the *bell*"]
    text = gm("recap")
    assert "Oskar hits Dock Thug 2 for 2." in text and "Thug 2 falls" not in text
    assert text.count("Dock Thug 3 hits Mara") == 1 and "\\*bell\\*" in text


def test_a_campaign_begun_in_format_1(gm):
    shutil.copytree(ROOT / "tests/fixtures/format-1", gm.folder, dirs_exist_ok=True)
    gm("health cop -2")
    assert gm.get("recap", *TOTALS) == (2, ["bryn"], {"guard": 2}, {"cop": 18, "bryn": 9})


def test_scenes_renaming_and_bleeding(gm):
    gm(*FIGHT, "scene end", "health mara +2")
    assert gm.get("recap", *TOTALS) == EXPECTED
    gm("scene remove pcs", *GHOSTBURN, "condition add guard-1 burning", "next guards", "next")
    gm("npc set guard-1 --name Ash")
    assert gm.each("recap --all", "taken") == [EXPECTED[3], {"ash": 3}]


def test_the_players_are_told_no_secret(gm):
    gm(
        *FIGHT,
        "npc new Spy --named --weapon knife,damage=5 --hidden --add",
        "note a SECRET",
        "condition add t2 note:SECRET",
        "duel spy oskar --target-total 0 --cards 9S --apply",
    )
    for form in ("markdown", "json", "plain", "csv", "toml"):
        text = gm(f"recap --players --format {form}").lower()
        assert "secret" not in text and "spy" not in text and "for 9" not in text
    assert gm.get("recap --players", "taken", "notes") == ({"mara": 3, "oskar": 5}, [])


def test_a_mob_enters_as_one_and_a_forced_test_says_who_lost(gm):
    gm(*VOIDMARKED, "check mara resilience --tn 20 --total 3 --damage 4 --apply")
    text = gm("recap")
    assert "Dock Thug 1-3 enter." in text
    assert "Mara checks Resilience: fail. Mara loses 4." in text


def test_copies_are_listed_in_order(gm):
    gm("npc new Rat --phys 1 --count 6 --add", "scene remove r3,1,2,6,4")
    assert "Rat 1-4,6 leave." in gm("recap")


def test_a_trial_with_a_template_does_not_name_it_to_the_players(gm):
    gm(*VOIDMARKED, "duel ashen-marshal mara --target-total 1 --cards 9S --damage 4 --apply")
    assert "Ashen Marshal hits Mara" in gm("recap")
    text = gm("recap --players")
    assert "Ashen" not in text and "Mara loses 4." in text


def test_an_attack_that_is_mended_after_a_rename(gm):
    gm(*VOIDMARKED, "duel mara t1 --total 12 --damage 4 --apply", "npc set t1 --name Ned")
    gm("last --total 5")
    text = gm("recap")
    assert "Mara misses Ned." in text and "heals" not in text and "hits" not in text
    assert gm.get("recap", "dealt", "taken") == ({}, {})


def test_conditions_are_told_in_plain_english(gm):
    gm(*VOIDMARKED, "condition add t1 fled", "condition add t2 'on fire'", "condition add t3 cover")
    text = gm("recap --format plain")
    for sentence in ("Thug 1 flees.", 'Thug 2 is marked "on fire".', "Thug 3 is in cover."):
        assert sentence in text


@pytest.mark.parametrize("later", [[], ["health mara -1"]])
def test_the_log_catches_up_with_a_step_that_never_reached_it(gm, later):
    gm(*VOIDMARKED)
    log = (gm.folder / ".gmkit/log.toml").read_bytes()
    gm("duel mara vorr --total 30 --damage 4 --apply")
    gm.write(".gmkit/log.toml", log)
    gm("scene", *later)
    assert gm.line("recap").err == ""
    assert gm.get("recap", "dealt") == {"mara": 4}
    assert gm.each("log", "step") == list(range(1, 6 + len(later)))
    assert gm.get("last --damage 1", "target_hp") == 28 - 1


def test_steps_that_are_lost_for_good_are_owned_up_to(gm):
    gm(*VOIDMARKED, "duel mara t1 --total 12 --damage 4 --apply")
    log = (gm.folder / ".gmkit/log.toml").read_bytes()
    gm("health vorr -4", "health vorr -1")
    gm.write(".gmkit/log.toml", log)
    done = gm.line("recap")
    assert "lacks a step" in done.out and "missing from the log" in done.err
    assert gm.get("recap", "taken") == {"dock-thug-1": 4, "captain-vorr": 1}
    gm.refuses("last 3", "lacks a step")


def test_a_blow_that_was_healed_and_is_mended_to_a_miss_dealt_nothing(gm):
    gm(*VOIDMARKED, "play t1 mara 3", "play mara full", "last t1 15")
    assert gm.get("recap", "dealt", "taken") == ({}, {})
    assert "Dock Thug 1 misses Mara." in gm("recap") and "heals" not in gm("recap")


def test_what_befell_someone_hidden_stays_untold_once_they_are_revealed(gm):
    gm(*VOIDMARKED, "npc new Spy --phys 3 --hidden --add")
    gm("play", stdin="spy -3\nspy ally\nspy prone\nspy foe\nspy -hidden\nmara spy 2\n")
    told = gm("recap --players")
    assert [line for line in told.split("\n") if "Spy" in line] == ["- Mara misses Spy."]


def test_what_was_seen_stays_told_once_they_are_hidden(gm):
    gm(
        *VOIDMARKED,
        "play mara vorr 20 4 --cards 2S",
        "play vorr hidden",
        "npc set vorr --name Ghost",
    )
    told = gm("recap --players")
    assert "Mara hits Captain Vorr" in told and "Ghost" not in told


def test_a_seen_npc_who_takes_an_unseen_ones_name_takes_none_of_its_deeds(gm):
    gm(*VOIDMARKED, "npc new Spy --weapon dart,damage=2 --hidden --add", "play spy mara 1")
    gm("scene remove spy", "play t1 oskar 15", "npc set t1 --name Spy")
    told = gm("recap --players")
    assert "Mara loses 2." in told and "Spy misses Oskar." in told and "Spy hits" not in told


def test_a_new_name_is_not_given_to_a_namesake_who_left(gm):
    gm(
        *VOIDMARKED,
        "play mara vorr 20 4 --cards 2S",
        "scene remove vorr",
        "npc new 'Captain Vorr' --add",
    )
    gm("npc set vorr --name Twin")
    assert "Mara hits Captain Vorr" in gm("recap") and "Twin enters." in gm("recap")


def test_a_rally_that_heals_nothing_is_not_told_as_healing(gm):
    gm("scene add tamsin", "check tamsin rally --score 1 --apply")
    assert "heals" not in gm("recap")
