import json
import shlex
import subprocess
import sys
from pathlib import Path

PROGRAM = [sys.executable, str(Path(__file__).with_name("with_skirmish.py"))]


def run(line):
    return subprocess.run(
        [*PROGRAM, *shlex.split(line)], stdin=subprocess.DEVNULL, capture_output=True, text=True
    )


def one(line):
    done = run(f"{line} --json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[0])


def test_its_keys_are_read_like_any_other_games(gm):
    gm.write("n.toml", "name = 'Orc'\ngrit = 9\nclan = 'Red'")
    orc = one("npc show n.toml")
    assert (orc["system"], orc["hp"], orc["custom"]) == ("skirmish", 9, {"clan": "Red"})
    gm.write("n.toml", "name = 'Orc'\ngrip = 9")
    assert "Did you mean grit" in run("npc show n.toml").stderr
    gm.write("n.toml", "name = 'Orc'\ngrit = 9\nthreat = 3")
    assert "Two games in one" in run("npc show n.toml").stderr


def test_a_sheetless_duel_and_a_flag_that_mettle_has_too(gm):
    assert one("duel --ac 12 --edge sharp --dice 12")["loss"] == 3
    assert one("duel --ac 12 --odds")["exact"] == {"hit": "9/20", "mean_loss": "9/10"}
    assert one("duel tamsin marsh --score 9 --edge 2")["edge"] == 2
    assert "sharp or blunt" in run("duel --ac 12 --edge 2").stderr


def test_a_fight_with_a_late_choice(gm):
    one("npc new Orc --ac 14 --grit 9 --add")
    one("pc new Hero --grit 8 --add")
    assert one("duel hero orc --dice 10 --apply")["target_hp"] == 9
    assert one("last --luck")["target_hp"] == 7
    assert one("matchup")["exact"]["hit"] == "7/20"
    assert "Skirmish:" in run("duel -h --system skirmish").stdout
    assert "d20" in run("rules skirmish").stdout
