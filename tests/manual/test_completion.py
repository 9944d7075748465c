import json
import os
import select
import shlex
import shutil
import subprocess

import pytest

from harness import BIN, ROOT, shell

SCRIPTS = ROOT / "completions"


@pytest.fixture
def scene(gm):
    gm.stack("KS 2H 5D", "")
    gm("scene add ashen jinx tamsin", "hand draw ashen 3", "condition add jinx prone")
    gm("npc new 'Zoë, the Fist' --condition 'on $(fire)' --add")
    return gm


def offered(gm, monkeypatch, line):
    """Ask as Click's script for zsh does. The answer has a kind, a value and help for each offer."""
    monkeypatch.setenv("HOME", str(gm.folder.parent))
    monkeypatch.setenv("_GMKIT_COMPLETE", "zsh_complete")
    monkeypatch.setenv("COMP_WORDS", f"gmkit {line}")
    monkeypatch.setenv("COMP_CWORD", str(len(line.split(" "))))
    done = shell("gmkit")
    assert (done.code, done.err) == (0, "")
    lines = done.out.splitlines()
    return [value for kind, value in zip(lines[::3], lines[1::3], strict=True) if kind == "plain"]


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("d", "duel deck"),
        ("--seed 3 npc s", "show sheet set"),
        ("duel --target-w", "--target-with"),
        ("deck --rev", "--reveal"),
        ("duel j", "jinx"),
        ("duel jinx,t", "jinx,tamsin"),
        ("duel jinx lo", "lobby-security"),
        ("npc show t", "tamsin town-watch"),
        ("health -5 z", "zoe-the-fist"),
        ("condition add jinx s", "suppressed shaken stunned suspicious servile surrendered"),
        ("health fis", "fist"),
        ("health np", "npcs"),
        (
            "condition add tamsin cover,s",
            "cover,staggered cover,surprised cover,surging cover,surrendered",
        ),
        ("condition remove jinx ", "prone"),
        ("duel ashen pc --with=d", "--with=distracted --with=dazed"),
        (
            "check tamsin ",
            "concept frame motive nature poise calling rally parley sneak know rattle aid",
        ),
        ("check neon v", "vanish"),
        ("duel tamsin marsh --weapon ", "sword shield"),
        ("save tamsin --against town-watch --weapon ba", "baton"),
        ("hand dr", "draw"),
        ("hand as", "ashen-marshal"),
        ("help du", "duel"),
        ("man npc s", "set sheet show"),
        ("play ji", "jinx"),
        ("hand play ashen ", "KS 2H 5D"),
        ("rules daze", "dazed"),
        ("flip --rule mettle.t", "mettle.ties_succeed=true mettle.ties_succeed=false"),
        ("flip --rule mettle.split=p", "mettle.split=pool"),
        ("npc new A --wits e", "easy extreme"),
        ("duel - --weapon ", ""),
        ("--system met", "mettle"),
        ("--format=j", "--format=json"),
        ("npc --rule mettle.s", "mettle.split=difficulty mettle.split=pool"),
        ("scene --campaign en", ""),
        ("scene --format p", "plain"),
        ("Du", "duel"),
        ("--campaign ~/campaign duel Zo", "zoe-the-fist"),
        ("--campaign $HOME/campaign duel zo", "zoe-the-fist"),
    ],
)
def test_live_values(scene, monkeypatch, line, values):
    assert offered(scene, monkeypatch, line) == values.split()


def test_a_secret_hand_and_a_damaged_scene_offer_nothing(scene, monkeypatch):
    scene("npc set ashen --secret-hand")
    assert offered(scene, monkeypatch, "hand play ashen ") == []
    scene.write(".gmkit/scene.toml", "[[")
    assert offered(scene, monkeypatch, "health ") == []


SHELLS = {
    "bash": (["bash", "--norc", "-i"], f"source {SCRIPTS}/gmkit.bash"),
    "zsh": (["zsh", "-f", "-i"], f"fpath=({SCRIPTS} $fpath); autoload compinit; compinit -u -D"),
    "fish": (["fish", "--no-config", "-i"], f"source {SCRIPTS}/gmkit.fish"),
}


@pytest.mark.parametrize("name", SHELLS)
def test_tab_in_the_real_shell(scene, name, tmp_path):
    if not shutil.which(name):
        pytest.skip(f"needs {name}")
    argv, load = SHELLS[name]
    load = f"alias g='gmkit --seed 1'; {load}"
    scene.write("bestiary/rat.toml", "name = 'Rat'\ntags = ['dock rats']")
    scene("npc set jinx --tag dock-boss --condition 'on $(fire)'")
    typed = [
        "gmkit hea\tZo\t-1",
        "g health zo\t--get hp > aliased",
        "gmkit npc list --tag dock\\ r\t--get id > tagged",
        "gmkit condition add tams\tcov\t",
        "gmkit condition remove zoe on\t",
        'gmkit condition remove jinx "on\t',
        "gmkit check 1D --vs 1 --dice 1 --rule mettle.ti\ttr\t--get success > tie",
        "gmkit npc show jinx,tams\t --get id > pair",
        "gmkit npc show jinx --format=js\t > joined",
        "gmkit npc show tag:dock-b\t --get id > group",
        "gmkit npc show bestiary/r\t --get id > file",
    ]
    ours, theirs = os.openpty()
    env = os.environ | {
        "PATH": f"{BIN}:{os.environ['PATH']}",
        "HOME": str(tmp_path),
        "TERM": "vt100",
    }
    child = subprocess.Popen(argv, env=env, preexec_fn=lambda: os.login_tty(theirs))
    try:
        for number, line in enumerate([load, *typed]):
            mark = tmp_path / f"done-{number}"
            os.write(ours, f"{line}; touch {shlex.quote(str(mark))}\r".encode())
            for _ in range(200):
                if select.select([ours], [], [], 0.1)[0]:
                    os.read(ours, 4096)
                if mark.exists():
                    break
            assert mark.exists(), line
    finally:
        child.kill()
        child.wait()
        os.close(ours)
        os.close(theirs)
    assert scene.get("health zoe", "hp", "conditions") == (4, [])
    assert scene.get("health jinx", "conditions") == ["prone"]
    assert scene.get("health tamsin", "conditions") == ["cover"]
    assert (scene.folder / "tie").read_text() == "true\n"
    assert (scene.folder / "aliased").read_text() == "4\n"
    assert (scene.folder / "tagged").read_text() == "rat\n"
    assert (scene.folder / "pair").read_text() == "jinx\ntamsin\n"
    assert json.loads((scene.folder / "joined").read_text())["id"] == "jinx"
    assert (scene.folder / "group").read_text() == "jinx\n"
    assert (scene.folder / "file").read_text() == "rat\n"
