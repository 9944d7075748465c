import random

import pytest

from casts import GHOSTBURN, METTLE, VOIDMARKED
from gmkit.cli.program import gmkit
from gmkit.cli.prompt.bar import status
from gmkit.cli.prompt.menu import menu
from gmkit.cli.prompt.state import Prompt
from gmkit.cli.session import Environment, SharedFlags
from gmkit.language.grammar import split_line
from gmkit.record import replace


@pytest.fixture
def fight(gm):
    gm(*VOIDMARKED, *GHOSTBURN, *(line.replace("Guard", "Watch") for line in METTLE))
    return gm


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("mara t1", "duel mara t1 --apply"),
        ("mara t1 14 7", "duel mara t1 --total 14 --damage 7 --apply"),
        ("vorr mara 11", "duel vorr mara --target-total 11 --apply"),
        ("mara oskar 11", "duel mara oskar --total 11 --apply"),
        ("t1-3 mara,oskar 7 11 9", "duel t1-3 mara,oskar --pair --target-total 7,11,9 --apply"),
        ("mara t1-2 14 9", "duel mara t1-2 --total 14,9 --apply"),
        ("mara vorr 8 rj", "duel mara vorr --total RJ --damage 8 --apply"),
        ("mara vorr pistol adv --mod -1", "duel mara vorr --weapon pistol --adv --mod -1 --apply"),
        ("mara vorr 12 --no-apply", "duel mara vorr --no-apply --total 12"),
        ("g1 rook burst 27", "duel g1 rook --trick burst-fire --total 27 --apply"),
        ("bryn watch-1 5/2", "duel bryn watch-1 --score 5 --edge 2 --apply"),
        ("watch-1 bryn,cole 5/2 4", "duel watch-1 bryn,cole --score 5,4 --edge 2,0 --apply"),
        ("t1 -2d6", "health t1 -2d6"),
        ("pcs +3", "health pcs +3"),
        ("t1 dazed 2", "condition add t1 dazed --rounds 2"),
        ("g1 off guard start", "condition add g1 off-guard --until start"),
        ("n vorr", "next vorr"),
        ("# O'Brien's \"bell\"", "note 'O'\"'\"'Brien'\"'\"'s \"bell\"'"),
        ("gmkit health vorr -1", "health vorr -1"),
    ],
)
def test_a_short_line_is_exactly_its_command(fight, short, long):
    done = fight.run("play --seed 4 --json", stdin=short)
    played, logged = in_play(fight), fight.get("log -n 1", "command")
    fight("undo")
    assert fight(f"{long} --seed 4 --json") == done.out
    assert (in_play(fight), fight.get("log -n 1", "command")) == (played, logged)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("mara t1 -2", "mara t1 total -2"),
        ("mara t1 147", "duel mara t1 --total 147"),
        ("bryn watch-1 52", "--score 52"),
        ("bryn watch-1 5 2 1", "SCORE/EDGE"),
        ("mara down", "health mara --to 0"),
        ("t1 pronee", "prone"),
        ("t1 5", "t1 -5"),
        ("t1-3 mara,oskar 7 11", "3"),
        ("mara t1 swrod", "axe"),
        ("mara ir", "no one in the scene"),
        ("marra t1", "mara"),
        ("t1 -prone", "not on"),
        ("play", "already"),
    ],
)
def test_a_slip_changes_nothing(fight, line, advice):
    fight.refuses("play", "line 1", advice, stdin=line)


def test_a_word_that_is_a_name_and_a_condition(fight):
    fight("npc new Cover --str 1 --add")
    fight.refuses("play mara cover", "condition add mara cover", "mara cov")


def test_lookups_dice_and_late_choices(fight):
    assert fight.get("play t1", "defence_tn") == 9
    assert fight.get("play d4 +3 --dice 2", "total") == 5
    fight("play watch-1 bryn 3/3")
    assert fight.get("play defend 5/3", "loss", "target_hp") == (0, 8)
    fight("play u")
    assert fight.get("health bryn", "hp") == 6
    assert "mara t1 14 7" in fight("play ?")


def test_a_loss_that_is_not_known_is_not_applied(gm):
    gm("scene add kestrel ironclad")
    assert gm.get("play e k 1", "hit", "applied") == (True, False)


def test_a_handle_wins_whoever_joins_later(fight):
    fight("npc new M --str 1 --add")
    assert fight.get("play m", "id") == "mara"


def test_a_script_stops_at_its_first_error(fight):
    done = fight.run("play --get hp", stdin="t1 -2\r\n\nt1 pronee\nt1 -2\n")
    assert (done.code, done.out, "line 3" in done.err) == (2, "7\n", True)
    assert fight.run("play", stdin="scene add\nt1 -1\n").code == 2
    assert fight.run("play", stdin="q\nt1 -1\n").code == 0 and fight.get("health t1", "hp") == 7


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('npc new O\'Brien --notes "two words"', ["npc", "new", "O'Brien", "--notes", "two words"]),
        (
            "x --weapon gun,type='heavy pistol' a\\b \"open",
            ["x", "--weapon", "gun,type=heavy pistol", "a\\b", '"open'],
        ),
        ("note --it's $5 > 3", ["note", "--", "--it's $5 > 3"]),
    ],
)
def test_there_is_no_shell_to_quote_for(line, words):
    assert split_line(line) == words


def table():
    return Prompt(gmkit, Environment(), SharedFlags(), [])


def bar(typed, columns=80):
    return "\n".join("".join(text for _, text in line) for line in status(table(), typed, columns))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("mara t1", "Mara needs 9 (card 7+): 53.7% to hit"),
        ("mara t1 1", "Mara needs 9"),
        ("mara t1 adv pis", "Advantage"),
        ("t1 mara", "Mara needs 8 to avoid (card 6+): 61.1% to be safe"),
        ("rook g1", "Rook needs 14 (fade 8, cool 20): 100% to hit"),
        ("watch-1 bryn", "Bryn needs Score 5 on 5D to Save"),
        ("duel mara t1", "Mara needs 9"),
    ],
)
def test_the_bar_says_what_the_player_needs(fight, typed, said):
    assert said in bar(typed)


def test_the_bar_gives_no_secret_hand_away(fight):
    before = bar("mara t1").splitlines()[0]
    fight("npc set vorr --hand-size 9 --secret-hand", "hand draw vorr")
    assert bar("mara t1").splitlines()[0] == before


def test_the_bar_with_no_one_or_a_damaged_scene(gm):
    assert "add kestrel" in bar("")
    gm.write(".gmkit/scene.toml", "[[")
    assert "damaged" in bar("a b", 500)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("vo", "vor"),
        ("mara pr", "prone"),
        ("mara t1 pi", "pistol"),
        ("scene a", "add"),
        ("mara t1 --dam", "--damage"),
        ("he", "health"),
    ],
)
def test_the_menu(fight, typed, offered):
    assert offered in dict(menu(table(), typed)[1])


def test_the_menu_offers_those_in_notes(gm):
    gm.write("bestiary/gang.md", "| Name | Threat |\n|---|---|\n| Vex | +6 |\n")
    held = table()
    held.list_templates()
    assert "vex" in dict(menu(held, "scene add ve")[1])


PIECES = [
    *["mara", "t1", "t1-3", "thugs", "pcs", "npcs", "down", "vorr", "g1", "rook", "bryn", "watch-1", "pc", "tag:boss", "kestrel", "t9", "t1,3", ",", "-"],
    *["14", "7", "-2", "+3", "5/2", "/", "1/2/3", "rj", "0", "147", "2d6", "-1d4", "d", "adv", "free", "axe", "prone", "-prone", "dazed", "end", "n", "u", "s", "?", "#", "defend"],
    *("--mod", "--odds", "--", "--with", "--spray", "'", '"', "\x1b[2J", "💀", "²", "9" * 40, "--weapon=", "*"),
]  # fmt: skip


@pytest.mark.parametrize("seed", range(4))
def test_any_line_gives_an_answer_or_changes_nothing(fight, seed):
    rng, codes, held = random.Random(seed), set(), table()
    for _ in range(150):
        line = " ".join(
            [
                *rng.choices(PIECES[:12], k=rng.randint(0, 2)),
                *rng.choices(PIECES, k=rng.randint(0, 3)),
            ]
        )
        half = line[: rng.randint(0, len(line))]
        for typed in (half, line):
            shown = [text for each in status(held, typed, 50) for _, text in each]
            assert all(
                text.isprintable()
                for text in (*shown, *(t for o in menu(held, typed)[1] for t in o))
            )
        before = fight.files()
        done = fight.run("play", stdin=line)
        assert done.code == 0 or (done.code, fight.files()) == (2, before), line
        codes.add(done.code)
    assert codes == {0, 2}


def in_play(gm):
    """Return the scene without the id of its step, which is new each time."""
    scene = gm.scene()
    return replace(scene, history=replace(scene.history, id=""))
