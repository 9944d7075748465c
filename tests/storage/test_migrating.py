"""What holds for every older format. The tests of each fixture's own contents are beside this."""

import itertools
import shutil

import pytest

from harness import ROOT, run_with_fault

FORMATS = [1, 2, 3]


def copy_of(gm, version):
    shutil.rmtree(gm.folder / ".gmkit", ignore_errors=True)
    shutil.copytree(ROOT / f"tests/fixtures/format-{version}", gm.folder, dirs_exist_ok=True)


def edit(gm, name, old, new):
    path = gm.folder / ".gmkit" / name
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def everything(gm):
    return [gm(line) for line in ("scene", "log --json", "recap --all", "last --json", "deck")]


@pytest.mark.parametrize("version", FORMATS)
def test_reading_writes_nothing_and_the_first_step_changes_no_answer(gm, version):
    copy_of(gm, version)
    files, (scene, log, *rest) = gm.files(), everything(gm)
    gm("undo --dry-run", "last --damage 1 --dry-run")
    assert gm.files() == files
    gm("deck shuffle", "undo")
    scene_now, log_now, *rest_now = everything(gm)
    assert (scene_now, rest_now) == (scene, rest) and log_now.startswith(log)
    stored = [path.read_text("utf-8") for path in gm.folder.glob(".gmkit/history/*")]
    assert stored and all(text.startswith("format = 4") for text in stored)


@pytest.mark.parametrize("version", FORMATS)
def test_a_copy_with_only_the_scene_and_the_log_keeps_its_last_contest(gm, version):
    copy_of(gm, version)
    mended = gm("last --damage 1 --dry-run --json")
    shutil.rmtree(gm.folder / ".gmkit/history")
    assert gm("last --damage 1 --json") == mended


def test_a_kill_at_any_point_of_migrating_loses_nothing(gm):
    copy_of(gm, 3)
    recap = gm("recap")
    for nth in itertools.count(0, 7):
        copy_of(gm, 3)
        if run_with_fault(gm, "deck shuffle", nth, "kill after") == 77:
            break
        assert gm("recap") == recap
        assert gm.get("last --total 3", "target_hp") == 40
        gm("undo 3")
    assert nth > 50


@pytest.mark.parametrize(("version", "who"), [(1, "cop"), (2, "sniper")])
def test_an_earlier_contest_of_format_1_or_2_cannot_be_mended(gm, version, who):
    copy_of(gm, version)
    gm.refuses(f"last {who} 20", "older gmkit", "cannot be mended")


def test_an_older_contest_is_mended_through_newer_steps(gm):
    copy_of(gm, 3)
    gm("duel rook ash --total 40 --damage 99 --apply --free", "health guard-1 -1")
    assert gm.get("last guard-1 3", "target_hp") == 40 - 1
    assert gm.get("health ash", "hp") == 0
    assert gm.get("recap", "taken") == {"guard-1": 1, "ash": 40}


def test_someone_who_left_before_the_upgrade_is_remembered(gm):
    copy_of(gm, 1)
    assert gm.get("npc keep thug-2", "name") == "Thug 2"


def test_an_undo_step_from_another_copy_is_refused(gm):
    copy_of(gm, 3)
    edit(gm, "history/9.toml", 'command = "', 'command = "another ')
    gm.refuses("undo", "another copy", code=1)


def test_a_step_that_never_reached_an_older_log_keeps_its_contest(gm):
    copy_of(gm, 3)
    path = gm.folder / ".gmkit/log.toml"
    path.write_text(path.read_text("utf-8").partition("\n[[entry]]\nstep = 10")[0], "utf-8")
    assert "lacks a step" in gm("recap")
    assert gm.get("last --total 3", "target_hp") == 40


def test_an_entry_that_cannot_be_read_is_carried_over(gm):
    copy_of(gm, 2)
    edit(gm, "log.toml", "step = 4\n", "step = four\n")
    gm("deck shuffle")
    assert "step = four" in (gm.folder / ".gmkit/log.toml").read_text("utf-8")
    assert "1 entry" in gm.run("log").err


def test_a_damaged_last_contest_costs_nothing_else(gm):
    copy_of(gm, 3)
    edit(gm, "scene.toml", 'actor = "rook"', "actor = 7")
    gm.refuses("last", "older gmkit")
    assert gm.get("health rook -1", "hp") == 29


def test_a_damaged_scene_is_recovered_and_then_migrated(gm):
    copy_of(gm, 3)
    gm.write(".gmkit/scene.toml", "[[")
    gm("scene recover")
    assert gm.get("recap", "dealt") == {"rook": 26}


def test_dice_that_are_now_refused_still_open(gm):
    copy_of(gm, 1)
    edit(
        gm,
        "scene.toml",
        'name = "Rival"',
        'name = "Rival"\nabilities = [{name = "x", heals = "3d6!>4"}]',
    )
    assert gm.get("npc show rival", "abilities") == [{"name": "x", "heals": "3d6!>4"}]
    gm.refuses("npc use rival x", "3d6e5up")


def test_sentences_tell_a_name_with_a_comma_and_a_corrected_blow(gm):
    copy_of(gm, 1)
    sentences = [
        "Joined: Smith, the Elder and Mara",
        "Mara attacks Smith, the Elder with axe: HIT, 12 against 9; 20 lost, 0/9 down",
        "Again, Mara attacks Smith, the Elder with axe: HIT, 12 against 9; 2 lost, 7/9",
    ]
    old = (gm.folder / ".gmkit/log.toml").read_text("utf-8").split("recap = ")
    for place, sentence in enumerate(sentences, 1):
        old[place] = f'["{sentence}"]\n' + old[place].partition("\n")[2]
    gm.write(".gmkit/log.toml", "recap = ".join(old))
    told = gm("recap")
    assert "Smith, the Elder and Mara enter." in told
    assert "Mara hits Smith, the Elder for 2." in told and "Elder falls" not in told
