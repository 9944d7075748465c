"""The scene and the log survive deletions, git, links, permissions and other programs."""

import os
import shutil
import stat
import subprocess
import sys
import threading

import pytest

from gmkit.storage import disk
from harness import POSIX, shell


@pytest.fixture
def own(gm):
    gm("npc new Thug --hp 20 --add", "health thug -3", "health thug -4")
    return gm.folder / ".gmkit"


@pytest.mark.parametrize(
    ("gone", "hp"), [([], [13]), (["backup.toml"], [17]), (["backup.toml", "log.toml"], [17])]
)
def test_a_missing_scene_is_no_new_campaign(gm, own, gone, hp):
    for name in ["scene.toml", *gone]:
        (own / name).unlink()
    for line in ("scene", "flip", "npc new A --add", "undo"):
        gm.refuses(line, "missing", "scene recover", code=1)
    assert gm.each("scene recover", "hp") == hp
    gm("undo", "flip")


def test_a_first_step_that_was_cut_short_leaves_a_new_campaign(gm):
    gm.refuses("scene recover", "not damaged")
    gm.write(".gmkit/history/0.toml", "")
    assert gm.get("scene add kestrel", "hp") == 24


def conflicted(text, base=""):
    """As git leaves two entries that share their first lines."""
    ours = text.index("time", text.index("step = 3"))
    theirs = text[ours:].replace("-4", "-9")
    return f"{text[:ours]}<<<<<<< HEAD\n{text[ours:]}{base}=======\n{theirs}>>>>>>> other\n"


LOGS = {
    "crlf": (lambda text: text.replace("\n", "\r\n"), [1, 2, 3], 0),
    "crlf twice": (lambda text: text.replace("\n", "\r\r\n"), [1, 2, 3], 0),
    "no first blank line": (str.lstrip, [1, 2, 3], 0),
    "no blank lines": (lambda text: text.replace("\n\n", "\n"), [1, 2, 3], 0),
    "a mark and a comment": (lambda text: "\ufeff# Mine" + text, [1, 2, 3], 0),
    "indented": (lambda text: text.replace("\n", "\n  "), [1, 2, 3], 0),
    "no headers": (lambda text: text.replace("[[entry]]", ""), [1, 2, 3], 0),
    "a conflict": (conflicted, [1, 2, 3, 3], 0),
    "a conflict with its base": (lambda text: conflicted(text, "||||||| base\n"), [1, 2, 3, 3], 0),
    "a wrong entry": (lambda text: text.replace("step = 2", "step = two"), [1, 3], 1),
    "zeros from a crash": (lambda text: text + "\n" + "\0" * 99 + "xx", [1, 2, 3], 0),
}


@pytest.mark.parametrize("change", LOGS)
def test_every_entry_that_can_be_read_is_and_the_rest_are_counted(gm, own, change):
    mangle, steps, lost = LOGS[change]
    gm.write(".gmkit/log.toml", mangle((own / "log.toml").read_text()))
    done = gm.run("log --get step")
    assert list(map(int, done.out.split())) == steps
    assert ("1 entry" in done.err, bool(done.err)) == (bool(lost), bool(lost))
    gm("flip")
    assert gm.each("log -n 2", "step") == [3, 4]


def test_the_end_of_a_long_log_with_crlf(gm, own):
    gm.write(".gmkit/log.toml", (own / "log.toml").read_text().replace("\n", "\r\n") * 100)
    done = gm.run("log -n 4 --get step")
    assert (done.out.split(), done.err) == (["3", "1", "2", "3"], "")


@POSIX
def test_permissions_and_links_are_kept(gm, own, tmp_path):
    elsewhere = shutil.move(own / "scene.toml", tmp_path / "synced.toml")
    (own / "scene.toml").symlink_to(elsewhere)
    elsewhere.chmod(0o600)
    gm("health thug -1")
    assert (own / "scene.toml").is_symlink() and "wounds = 8" in elsewhere.read_text()
    copies = (elsewhere, own / "backup.toml", own / "history/3.toml")
    assert {stat.S_IMODE(path.stat().st_mode) for path in copies} == {0o600}
    elsewhere.unlink()
    gm.refuses("flip", "missing", code=1)
    assert gm.get("scene recover", "hp") == 12
    assert stat.S_IMODE(elsewhere.stat().st_mode) == 0o600


@POSIX
def test_a_broken_link_to_the_house_rules_is_reported(gm):
    (gm.folder / "gmkit.toml").symlink_to("nowhere")
    gm.refuses("flip", "gmkit.toml")


def test_a_relative_data_home_is_ignored(gm, monkeypatch, tmp_path):
    monkeypatch.delenv("GMKIT_CAMPAIGN")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", "data")
    gm("scene add kestrel")
    monkeypatch.chdir(tmp_path)
    assert gm.get("scene", "campaign") == str(tmp_path / ".local/share/gmkit")
    (tmp_path / "data/gmkit/.gmkit").mkdir(parents=True)
    assert "--campaign" in gm.run("scene").err


@POSIX
@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_sees_the_scene_and_the_log_and_a_clone_plays_on(gm, own):
    done = shell(
        "gmkit init >/dev/null; git init -q; git add -A; git ls-files\n"
        "git -c user.name=GM -c user.email=gm@example.com commit -qm One\n"
        "git -c core.autocrlf=true clone -q . ../clone; cd ../clone; unset GMKIT_CAMPAIGN\n"
        "gmkit health thug -1 --get hp; gmkit undo --get step; gmkit log --get step\n"
        "git status --porcelain .gmkit; gmkit undo"
    )
    shared = [".gmkit/log.toml", ".gmkit/scene.toml"]
    assert done.out.split() == [
        *(*shared, "gmkit.toml", "12", "4", "1", "2", "3", "4", "3"),
        *("M", shared[0], "M", shared[1]),
    ]
    assert "nothing to undo" in done.err


def test_a_wait_for_the_lock_is_announced(gm, own):
    command = [sys.executable, "-m", "gmkit", "health", "thug", "-1", "--get", "hp"]
    with disk.locked(str(own / "lock"), print):
        waiter = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        assert b"Waiting" in waiter.stderr.readline()
        assert gm.get("health thug", "hp") == 13
    assert waiter.communicate()[0].strip() == b"12"


def pull_from_a_clone(gm, tmp_path, *lines):
    clone = tmp_path / "clone"
    (clone / ".gmkit").mkdir(parents=True)
    for name in ("scene.toml", "log.toml"):
        shutil.copy(gm.folder / ".gmkit" / name, clone / ".gmkit")
    gm(*(f"{line} --campaign '{clone}'" for line in lines))
    for name in ("scene.toml", "log.toml"):
        shutil.copy(clone / ".gmkit" / name, gm.folder / ".gmkit")


def test_undo_never_restores_a_scene_that_this_one_did_not_come_from(gm, own, tmp_path):
    gm("health thug -9", "undo")
    pull_from_a_clone(gm, tmp_path, "health thug -1", "health thug -1")
    gm.refuses("undo", "another copy", code=1)
    gm("health thug -5", "undo")
    assert gm.get("health thug", "hp") == 11


def test_nor_does_redo(gm, own, tmp_path):
    gm("health thug -9", "health thug -1", "undo 2")
    pull_from_a_clone(gm, tmp_path, "health thug -1", "health thug -1", "undo")
    gm.refuses("redo", "another copy", code=1)


def test_undo_after_a_pull_reaches_the_scene_that_both_had(gm, own, tmp_path):
    gm("health thug -9", "undo")
    pull_from_a_clone(gm, tmp_path, "health thug -1")
    gm("undo")
    assert gm.get("health thug", "hp") == 13


def test_a_clone_can_mend_what_was_played_before_it(gm, own, tmp_path):
    gm("duel pc thug --total 20 --damage 5 --apply", "health thug -1")
    pull_from_a_clone(gm, tmp_path, "last 2")
    assert gm.get("health thug", "hp") == 12


def test_the_recap_follows_the_scenes_own_side_of_a_merge(gm, own, tmp_path):
    shared = (own / "log.toml").read_text()
    gm("health thug -9")
    ours = (own / "log.toml").read_text().removeprefix(shared)
    gm("undo")
    gm.write(".gmkit/log.toml", shared)
    pull_from_a_clone(gm, tmp_path, "health thug -1")
    theirs = (own / "log.toml").read_text().removeprefix(shared)
    gm.write(".gmkit/log.toml", f"{shared}<<<<<<< a\n{theirs}=======\n{ours}>>>>>>> b\n")
    assert gm.get("recap", "taken") == {"thug": 8}


def test_a_busy_file_is_tried_again(gm, own, monkeypatch):
    refusals, real = [PermissionError(13, "Access is denied")] * 3, os.replace

    def busy(*paths):
        if refusals:
            raise refusals.pop()
        real(*paths)

    monkeypatch.setattr(disk, "BUSY_FILES_REFUSE", True)
    monkeypatch.setattr(os, "replace", busy)
    assert gm.get("health thug -1", "hp") == 12


def test_a_change_while_another_program_has_the_scene_open(gm, own):
    with open(own / "scene.toml") as file:
        closing = threading.Timer(0.2, file.close)
        closing.start()
        assert gm.get("health thug -1", "hp") == 12
        closing.join()


def test_updates_from_separate_programs_all_land(gm, own):
    command = [sys.executable, "-m", "gmkit", "health", "thug", "-1"]
    children = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(6)]
    assert [child.wait() for child in children] == [0] * 6
    assert gm.get("health thug", "hp") == 7
