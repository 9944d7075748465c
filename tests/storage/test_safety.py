"""Nothing is lost: to other terminals, kills, full disks or damaged files."""

import itertools
import random
import shutil

import pytest

from harness import in_a_child, run_with_fault, shell, status_of


def test_400_updates_from_8_processes_all_land(gm):
    gm("npc new Thug --hp 1000 --add")
    children = [
        in_a_child(lambda: sum(gm.run("health thug -1").code for _ in range(50))) for _ in range(8)
    ]
    assert list(map(status_of, children)) == [0] * 8
    assert gm.get("health thug", "hp") == 600
    assert gm.each("log", "step") == list(range(1, 402))


@pytest.mark.parametrize("fault", ["kill before", "kill after", "ENOSPC", "EROFS"])
@pytest.mark.parametrize(("line", "new"), [("health thug -4", 13), ("undo", 19), ("redo", 10)])
def test_a_fault_at_each_step_leaves_the_old_state_or_the_new(gm, tmp_path, fault, line, new):
    gm("npc new Thug --hp 20 --add", "health thug -1", "health thug -2", "health thug -7", "undo")
    shutil.copytree(gm.folder / ".gmkit", tmp_path / "saved")
    seen = set()
    for nth in itertools.count():
        shutil.rmtree(gm.folder / ".gmkit")
        shutil.copytree(tmp_path / "saved", gm.folder / ".gmkit")
        status = run_with_fault(gm, line, nth, fault)
        if status == 77:
            break
        hp = gm.get("health thug", "hp")
        assert (status, hp) in {(9, 17), (9, new), (1, 17), (0, new)}
        seen.add(hp)
        # So is the recap, though the log may not have been written.
        assert (gm.get("recap", "taken"), gm.run("recap").err) == ({"thug": 20 - hp}, "")
        # Undo is in step with whichever state was left.
        gm("undo")
        assert gm.get("health thug", "hp") == {17: 19, 19: 20}.get(hp, 17)
        gm("redo")
        assert gm.get("health thug", "hp") == hp
        if hp == 17:
            gm("redo")
            assert gm.get("health thug", "hp") == 10
    assert seen == {17, new} and nth > 10


def test_a_disk_that_fills_in_mid_write(gm):
    gm(f"npc new Thug --notes {'x' * 3000} --add")
    before = gm.scene()
    done = shell("trap '' XFSZ; ulimit -f 2; PYTHONDONTWRITEBYTECODE=1 gmkit health thug -1")
    assert (done.code, "Nothing was changed" in done.err) == (1, True)
    assert gm.scene() == before


def test_commands_in_one_pipeline_never_wait_on_each_other(gm):
    notes = "x" * 300  # More than a pipe holds
    done = shell(
        f"gmkit npc new A --count 300 --notes {notes} --add | gmkit scene add | gmkit health -1 >/dev/null\n"
        "gmkit duel a-1 <(gmkit scene add kestrel) --get target; gmkit scene --get id | wc -l"
    )
    assert done.out.split() == ["kestrel", "601"]


DAMAGE = {
    "torn": lambda text: text[: len(text) // 2],
    "empty": lambda text: "",
    "newer": lambda text: text.replace("format = 4", "format = 5"),
    "no format": lambda text: text.replace("format = 4", ""),
    "a lost card": lambda text: text.replace('"RJ"', '"BJ"'),
    "a wrong stat": lambda text: text.replace("max_hp = 20", "max_hp = true"),
    "a stray table": lambda text: text + "[[npc]]\nname = 'Mine'\n",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_scene_is_kept_and_can_be_recovered(gm, damage):
    gm("npc new Thug --hp 20 --add", "health thug -3")
    path = gm.folder / ".gmkit/scene.toml"
    damaged = DAMAGE[damage](path.read_text())
    path.write_text(damaged)
    for line in ("flip", "scene", "undo", "scene end", "npc tn thug"):
        gm.refuses(line, "scene.toml", "newer" if damage == "newer" else "damaged", code=1)
    gm(gm.refuses(f"flip --campaign '{gm.folder}'", code=1).rpartition(": ")[2])
    assert gm.get("health thug", "hp") == 17
    assert (gm.folder / ".gmkit/scene.set-aside-1.toml").read_text() == damaged
    gm("undo")
    assert gm.get("health thug", "hp") == 20
    gm.refuses("scene recover", "not damaged")


def test_recovery_falls_back_on_the_history_and_then_on_nothing(gm):
    gm("npc new Thug --hp 20 --add", "health thug -3", "health thug -3")
    for name in ("scene", "backup"):
        gm.write(f".gmkit/{name}.toml", "[[")
    assert gm.get("scene recover", "hp") == 17
    shutil.rmtree(gm.folder / ".gmkit/history")
    gm.write(".gmkit/scene.toml", "[[")
    assert gm.all("scene recover") == []


def test_a_scene_cut_short_anywhere_never_passes_for_whole(gm):
    gm("scene add kestrel ashen", "duel kestrel ashen")
    whole = (gm.folder / ".gmkit/scene.toml").read_bytes()
    for cut in (at for at, byte in enumerate(whole[:-1]) if byte == ord("\n")):
        gm.write(".gmkit/scene.toml", whole[:cut])
        assert gm.run("scene").code == 1


def test_any_damage_to_the_scene_gives_an_answer_or_a_clean_error(gm):
    gm("scene add tamsin town-watch ashen", "hand draw ashen", "duel town tamsin --mod 9 --apply")
    lines = (gm.folder / ".gmkit/scene.toml").read_text().split("\n")
    rng, codes = random.Random(1), set()
    values = ["1", "-1", "true", '"x"', "[]", "[1]", "{}", "{a = 1}", "{throw = [9]}", "{mod = []}"]
    for at, line in enumerate(lines):
        for value in rng.sample(values, 4) if "=" in line else ():
            damaged = [*lines[:at], f"{line.partition('=')[0]}= {value}", *lines[at + 1 :]]
            gm.write(".gmkit/scene.toml", "\n".join(damaged))
            codes.add(gm.run("last --defend").code)
    assert {0, 1} <= codes <= {0, 1, 2}


def test_what_could_not_be_read_back_is_never_written(gm):
    gm("scene add tamsin", "health tamsin -1000000000")
    gm.refuses("health tamsin -1", "limit")
    gm.refuses("condition add tamsin staggered", "wounds")


def test_a_wrong_get_changes_nothing(gm):
    gm("scene add kestrel")
    gm.refuses("health kestrel -5 --get hpp", "hp")


@pytest.mark.parametrize("fault", ["kill after", "ENOSPC"])
def test_a_fault_while_a_player_leaves_never_loses_her(gm, tmp_path, fault):
    gm("pc new Quill --hp 11 --wounds 4 --add")
    shutil.copytree(gm.folder / ".gmkit", tmp_path / "saved")
    for nth in itertools.count():
        shutil.rmtree(gm.folder / ".gmkit")
        shutil.copytree(tmp_path / "saved", gm.folder / ".gmkit")
        if run_with_fault(gm, "scene remove quill", nth, fault) == 77:
            break
        assert gm.get("scene add quill", "hp") == 7
    assert nth > 10
