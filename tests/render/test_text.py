"""Users' text stays text."""

import json
import os
import re
import signal
import subprocess
import sys
import tomllib

import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len

from harness import BIN, POSIX, shell

MARKUP = "Orc [/b] [red] :skull: |x| *y*"
CONTROLS = "a\x1b[31mb\u202ec\nd\x9be\r\x07f"


def with_text(gm, text):
    flags = ["--notes", "--gear", "--tag", "--condition", "--weapon", "--keyword"]
    args = [each for flag in flags for each in (flag, text)] + [
        "--ability",
        f"{text},telegraph={text}",
    ]
    assert gm.run(["npc", "new", text, *args, "--custom", f"{text}={text}", "--add"]).code == 0
    gm("scene add kestrel")
    return [
        "npc show '*'",
        "scene",
        "duel '*' '*'",
        "last",
        "matchup",
        "health '*' -1",
        "log",
        "undo",
    ]


@pytest.mark.parametrize("form", ["rich", "plain"])
def test_markup_is_shown_as_typed(gm, form):
    for line in with_text(gm, MARKUP):
        assert MARKUP in gm(f"{line} --format {form}", width=300)


@pytest.mark.parametrize("form", ["rich", "plain", "markdown", "toml", "json"])
def test_control_codes_reach_no_output(gm, form):
    for line in [*with_text(gm, CONTROLS), "npc show a-missing", "condition remove a x"]:
        done = gm.run(f"{line} --format {form}")
        assert not re.search(
            "[\x1b\u202e\x9b\r\x07]|c\nd", (done.out + done.err).replace("c\nd\\x9b", "")
        )


def test_machine_formats_keep_every_character(gm):
    made = gm.run(["npc", "new", CONTROLS, "--notes", "名💀"], encoding="latin-1").out
    written = tomllib.loads(made.encode("latin-1").decode())["npc"][0]
    assert (written["name"], written["notes"]) == (CONTROLS, "名💀")
    assert json.loads(gm.run(["npc", "new", CONTROLS, "--json"]).out)["name"] == CONTROLS
    assert gm.run(["npc", "new", CONTROLS, "--get", "name"]).out == CONTROLS + "\n"


def test_markdown_escapes_what_it_would_act_on(gm):
    gm(f"npc new '{MARKUP} <b>' --add")
    assert r"| Orc \[/b\] \[red\] \:skull: \|x\| \*y\* \<b\> | 5/5 |" in gm(
        "scene --format markdown"
    )


def test_bytes_that_are_not_utf8_on_the_command_line(gm):
    assert (
        shell("gmkit npc new $'Zo\\xeb' --add >/dev/null; gmkit npc show zoe --get name").out
        == "Zoë\n"
    )


def test_utf8_on_the_command_line_in_the_c_locale(gm):
    locale = "LC_ALL=C PYTHONUTF8=0 PYTHONCOERCECLOCALE=0"
    assert shell(f"{locale} gmkit npc new Zoë --get name").out == "Zoë\n"


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_terminal_without_suits_gets_letters(gm, encoding):
    assert gm("flip --cards KS", width=80, encoding=encoding) == (
        "+----+\n| K  |  Total 13\n|  S |\n+----+\n"
    )
    shown = gm("npc new 名 --wounds 1", width=80, encoding=encoding)
    assert "########.. 4/5" in shown and "\\u540d" in shown


def on_a_real_terminal(*args, **env):
    if not hasattr(os, "openpty"):
        pytest.skip("needs a pty")
    ours, theirs = os.openpty()
    subprocess.run([BIN / "gmkit", *args], stdout=theirs, env=os.environ | env, check=True)
    os.close(theirs)
    with open(ours, "rb", buffering=0) as screen:
        return screen.read(4096).decode()


def test_colour_on_a_real_terminal_and_no_color(gm):
    assert "\x1b[1;31m  ♥" in on_a_real_terminal("flip", "--cards", "KH")
    plain = on_a_real_terminal("flip", "--cards", "KH", NO_COLOR="1")
    assert "│  ♥ │" in plain and "\x1b" not in plain


def test_head_is_silent(gm):
    done = shell("gmkit roll 3d6 --times 10000 --json | head -1; gmkit -h | true")
    assert (done.code, done.err, done.out.count("\n")) == (0, "", 1)


def test_get(gm):
    assert gm("npc show ashen kestrel --get tier") == "named\nnull\n"
    assert gm("npc tn heavy ashen --get checks.resilience") == "9\nnull\n"
    assert gm("flip --adv --cards 9H,2 --get cards") == '["9H", "2"]\n'
    assert gm("roll d4 --odds --get exact.distribution.2") == "1/4\n"
    gm.refuses("npc tn heavy --get checks.resilence", "checks.resilience")


def test_a_chance_is_never_rounded_to_a_certainty(gm):
    assert gm("roll 200d6 --vs 201 --odds").startswith(">99.9%")
    assert gm("roll 200d6 --vs 1200 --odds").startswith("<0.1%")


@pytest.mark.parametrize("dice", ["100d100", "d6ee", "d20000-9999", "d4xd1000", "7"])
@pytest.mark.parametrize("width", [80, 50])
def test_a_chart_fits_the_screen(gm, dice, width):
    lines = gm(f"roll {dice} --odds", width=width).splitlines()
    assert len(lines) < 24 and max(map(len, lines)) <= width


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("duel kestrel ironclad --cards 9", "\x1b[1;7;32m HIT "),
        ("duel kestrel ironclad --cards 2", "\x1b[1;7;31m MISS "),
        ("duel kestrel ironclad --cards RJ", "\x1b[1;7;35m CRITICAL "),
        ("check kestrel resilience --tn 3 --total 9", "\x1b[1;7;32m PASS "),
        # Green is good news for the party, whoever rolled.
        ("check heavy resilience --tn 3", "\x1b[1;7;31m PASS "),
        ("check heavy resilience --tn 30", "\x1b[1;7;32m FAIL "),
        ("duel ironclad kestrel --target-total 2", "\x1b[1;7;31m HIT "),
        ("duel jinx lobby --total 10", "\x1b[1;7;33m HIT (fade) "),
        ("duel jinx lobby --total 2", "\x1b[1;7;31m MISS (glitch) "),
        ("duel tamsin marsh --score 9", "\x1b[1;7;32m HIT "),
        ("duel tamsin marsh --score 0", "\x1b[1;7;31m MISS "),
        ("save tamsin --against marsh --score 9", "\x1b[1;7;32m SAVED "),
        ("save tamsin --against marsh --score 0", "\x1b[1;7;31m FAILED "),
    ],
)
def test_a_verdict_has_its_colour(gm, monkeypatch, line, verdict):
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: False)
    assert verdict in gm(line, width=80, colour=True).partition("\n")[0]


def test_an_address_is_a_link_and_a_note_is_one_item(gm):
    address = "https://example.com/a_b?c=1&d=(2)#e"
    shown = gm.run(
        ["npc", "new", "A", "--notes", f"See {address}.\n\n- *Mind* it", "--format", "markdown"]
    ).out
    item = MarkdownIt().render(shown).split("<li>")[-1]
    assert f'href="{address.replace("&", "&amp;")}"' in item
    assert "Notes" in item and "- *Mind* it" in item


def test_wide_letters_line_up_in_plain_text(gm):
    gm(*(f"npc new {name} --add" for name in ("守衛", "Ogre", "💀x", "Zoe\u0308", "👩‍🚀")))
    rows = gm("scene --format plain").splitlines()
    assert len({cell_len(row.partition("5/5")[0]) for row in rows if "5/5" in row}) == 1


def test_a_dumb_terminal_and_a_width_of_0(gm):
    line = ("npc", "show", "ashen", "neon")
    narrow = on_a_real_terminal(*line, TERM="dumb", COLUMNS="50")
    assert max(map(len, narrow.splitlines())) <= 50
    assert on_a_real_terminal(*line, COLUMNS="0") == on_a_real_terminal(*line, COLUMNS="80")


def test_an_error_breaks_between_words_on_a_terminal_only(gm):
    line = "flip --cards ZZ"
    piped, shown = gm.run(line).err, gm.run(line, width=50).err
    assert piped.count("\n") == 1 and shown.split() == piped.split()
    assert max(map(len, shown.splitlines())) <= 50


@POSIX
def test_utf8_mode_gives_way_to_the_locale(gm):
    start = "import locale; locale.getencoding = lambda: 'ISO-8859-1'; import gmkit.__main__ as m; m.main()"
    command = [sys.executable, "-X", "utf8", "-c", start, "flip", "--cards", "KS"]
    assert subprocess.check_output(command) == b"13  KS\n"


@POSIX
def test_ctrl_c_kills_by_the_signal_and_quietly(gm):
    gm.write("bestiary/bad.toml", "[[")
    child = subprocess.Popen(
        [BIN / "gmkit", "npc", "show", "ashen", "-"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    # The warning shows that it has started, and it now waits for its input.
    assert b"bad.toml" in child.stderr.readline() and child.stderr.readline()
    child.send_signal(signal.SIGINT)
    assert (child.wait(), child.communicate()[1]) == (-signal.SIGINT, b"")
