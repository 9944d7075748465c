"""A narrow terminal moves things about, but loses nothing and breaks no word."""

import re
from collections import Counter

import pytest
from rich.cells import cell_len

from harness import shell

ADDRESS = "https://example.com/wiki/the-ninth-gate"
CAST = (
    "scene add kestrel ashen-marshal",
    "npc new 'Ironclad Enforcer' --system voidmarked --weapon maul,damage=2d6 --count 3 --add",
    "pc new 'Oskar of the Fens, Warden of the Ninth Gate' --system voidmarked --add",
    f"npc new '守衛隊長 山田' --system voidmarked --notes 'See {ADDRESS} first' --add",
    "npc new '💀 Bones' --system voidmarked --add",
    "next",
    "condition add ironclad-enforcer-2 prone,cover,dazed --rounds 2",
    "health ironclad-enforcer-2 -2",
)
LINES = (
    "scene",
    "scene --players",
    "npc show 守衛隊長",
    "npc tn ironclad-enforcer-1 ironclad-enforcer-2 bones",
    "npc sheet neon-assassin alley-ganger jinx",
    "npc sheet tamsin marsh-troll",
    "npc list",
    "matchup",
    "log",
    "rules",
    "play ?",
)


def words(screen):
    return Counter(re.sub("[─│╭╮╰╯├┤■·]", " ", screen).split())


@pytest.mark.parametrize("width", [50, 64, 80])
def test_every_word_of_a_wide_screen_is_whole_on_a_narrow_one(gm, width):
    gm(*CAST)
    for line in LINES:
        narrow = gm(line, width=width)
        lost = words(gm(line, width=400)) - words(narrow)
        # What goes under its row from the last column needs no header.
        assert set(lost) <= {"Notes", "Conditions", "Numbers"}, line
        assert {cell_len(row) for row in narrow.splitlines()} == {width}, line


def test_bars_go_before_any_column_does(gm):
    gm("scene add kestrel ashen-marshal")
    assert "■■■■ 24/24" in gm("scene", width=80)
    header, _, row = gm("scene", width=50).splitlines()[1:4]
    assert header.strip("│").split() == ["Name", "Health", "To", "hit", "Attack", "Damage"]
    assert row.strip("│").split() == ["k", "Kestrel", "24/24", "Def", "2", "+2", "1d6+2"]


def test_a_dropped_column_is_named_under_its_row(gm):
    gm("scene add jinx")
    assert "│     Armor reinforced leather  " in gm("scene", width=50)


def test_a_meter_stays_on_its_row(gm):
    shown = gm("simulate tamsin --vary marsh-troll --fights 20", width=50)
    rows = [row for row in shown.splitlines() if set(row) & set("■·")]
    assert rows and all("%" in row for row in rows)


@pytest.mark.parametrize("width", [1, 20, 30])
def test_a_tiny_terminal_still_shows_health_and_conditions(gm, width):
    gm(*CAST)
    assert {"3/5", "prone", "cover", "dazed"} <= set(words(gm("scene", width=width)))


@pytest.mark.parametrize(
    ("line", "loaded"),
    [("duel kestrel ironclad --cards 9H", []), ("npc sheet - <<< 'name = \"守衛\"'", ["wcwidth"])],
)
def test_a_pipe_loads_no_rich_and_widths_only_to_pad_wide_text(gm, line, loaded):
    imports = shell(f"PYTHONPROFILEIMPORTTIME=1 gmkit {line}").err
    assert re.findall(r"\| +(rich|wcwidth)$", imports, re.MULTILINE) == loaded
