import random
import shutil
import subprocess
import sys

import pytest

from casts import GHOSTBURN, METTLE, VOIDMARKED

FORMATS = ("rich", "plain", "toml", "json", "markdown")


@pytest.mark.parametrize(
    "cast", [VOIDMARKED, GHOSTBURN, METTLE], ids=lambda cast: cast[0].split()[2]
)
def test_twelve_characters_fit_80_by_24(gm, cast):
    gm(*cast, "next")
    count = len(gm.all("scene"))
    gm(
        f"scene add {gm.each('scene', 'id')[-1]} --count {12 - count}",
        "condition add pcs cover,prone --until end",
    )
    lines = gm("scene", width=80).splitlines()
    assert len(lines) < 24 and max(map(len, lines)) <= 80


def test_a_sheet_puts_copies_on_one_line(gm):
    gm(*VOIDMARKED)
    table = gm("npc sheet thugs").split("\n\n")[0]
    assert [line.split()[:3] for line in table.splitlines()[2:]] == [["Dock", "Thug", "1-3"]]
    assert len(gm.all("npc sheet")) == 6


@pytest.mark.parametrize("seed", range(6))
def test_the_players_screen_is_the_same_whatever_they_must_not_know(gm, seed):
    rng, screens = random.Random(seed), []
    steps = rng.choices(
        ["next", "next", "health mara -2", "condition add ogre-2 prone --rounds 2"], k=6
    )
    for _ in range(3):
        shutil.rmtree(gm.folder / ".gmkit", ignore_errors=True)
        scale, word = rng.randint(1, 50), rng.choice(["Sniper", "Mar", "Ogre Mage", "Zed 4", "Orb"])
        secrets = f"--notes {rng.random()} --custom debt={scale} --tag t{scale} --gear g{scale} --str {scale}"
        gm("pc new Mara --add", f"npc new '{word}' --hidden --hp {scale} --add")
        gm(
            f"npc new Ogre --named --hand-size 2 --hp {scale * 8} --wounds {scale * 5} {secrets} --count 2 --add"
        )
        gm("hand draw ogre-1", f"condition add ogre-1 note:{scale}", *steps)
        screens.append([gm.run(f"scene --players --format {form}", width=80) for form in FORMATS])
    assert screens[0] == screens[1] == screens[2]
    assert gm.each("scene --players", "state")[1:] == ["badly wounded"] * 2
    assert str(gm.folder) not in "".join(done.out for done in screens[0])


def test_watch_draws_again_when_the_scene_changes(gm):
    gm("pc new Mara --hp 20 --add")
    command = [sys.executable, "-m", "gmkit", "scene", "--players", "--watch", "--get", "hp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watcher:
        try:
            assert watcher.stdout.readline() == "20\n"
            gm("flip", "health mara -3")
            assert watcher.stdout.readline() == "17\n"
        finally:
            watcher.kill()


def test_a_mobs_results_line_up_under_long_names(gm):
    gm(*VOIDMARKED, "npc set oskar --name 'Oskar of the Fens'")
    lines = gm("duel thugs pcs --pair --target-total 7,11,4", width=80).split("\n")
    places = [line.index("8 v") for line in lines if "8 v" in line]
    assert len(places) == 3 and len(set(places)) == 1


@pytest.mark.parametrize("boss", ["ashen-marshal", "neon-assassin", "marsh-troll"])
def test_twelve_characters_with_conditions_fit_80_by_24(gm, boss):
    mook = {"a": "ironclad-enforcer", "n": "alley-ganger", "m": "town-watch"}[boss[0]]
    gm(f"scene add {boss}", f"scene add {mook} --count 11", "next", "condition add '*1' cover")
    assert len(gm("scene", width=80).splitlines()) <= 22


def test_a_secret_hand_is_drawn_face_down(gm):
    gm("scene add ashen", "npc set ashen --secret-hand", "hand draw ashen")
    shown = gm("hand", width=80)
    assert shown.count("│░░░░│") == 8 and not set(shown) & set("♠♥♦♣")
