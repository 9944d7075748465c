"""Each limit is refused by name, in a process with a cap on its memory and processor time."""

import pytest

from harness import shell

CAPS = "ulimit -v 400000 -t 5; "
DEEP = "name = 'A'\nx = "


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("npc tn - </dev/zero", "10 MB"),
        ("npc tn /dev/zero", "10 MB"),
        ("npc new A --count 1001", "1,000 characters"),
        ("scene add redline-guard --count 999999999", "1,000 characters"),
        ("scene add redline-guard heavy --count 501", "1,000 characters"),
        (f"npc new {'x' * 201}", "200 letters"),
        (f"npc new {'x' * 200} --count 2 --add", "200 letters"),
        ("roll 10001d6", "10,000 dice"),
        ("roll 5000d6+5001d6", "10,000 dice"),
        ("roll d6 --times 10001", "10,000"),
        ("roll 10000d6 --times 10000", "1,000,000 throws"),
        ("roll 9d1000000rle999999", "rerolls"),
        ("roll d1000001", "1,000,000 sides"),
        (f"roll {'1+' * 500}1", "1,000 letters"),
        (f"roll '{'(' * 51}1{')' * 51}'", "50 levels"),
        (f"roll {'d1000000x' * 3}1", "for a total"),
        ("roll 101D", "100 dice"),
        ("save --pool 100 --mod 1 --vs 3", "100 dice"),
        ("flip" + " --adv" * 10, "10 cards"),
        ("roll d50001 --odds", "50,000 totals"),
        ("roll d1000xd1000 --odds", "50,000 totals"),
        ("roll 1d150000eege5 --odds", "MB of memory"),
        ("roll 200d10ekh100 --odds", "5 seconds"),
        ("roll '{d999,d999,d999,d999}kh2' --odds", "limit"),
        ("roll 1000d100kh500 --odds", "5 seconds"),
        ("roll 200d100+200d100 --odds", "5 seconds"),
        ("duel --vs 8 --damage 10000d100 --odds", "50,000 totals"),
    ],
    ids=lambda value: value[:40],
)
def test_limits_of_commands(gm, line, limit):
    done = shell(f"{CAPS} gmkit {line}")
    assert (done.code, limit in done.err, gm.files()) == (2, True, {}), done.err


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("[[npc]]\nname = 'A'\n" * 20_001, "20,000 blocks"),
        (DEEP + "[" * 51 + "]" * 51, "50 levels"),
        (DEEP + "{a = " * 1_000_000, "50 levels"),
        ("name = 'A'\n" + "zz." * 2_000_000 + "b = 1", "50 levels"),
        (DEEP + "9" * 9_000_000, "too long"),
        ("name = '" + "x" * 9_000_000 + "'", "200 letters"),
    ],
    ids=range(6),
)
def test_limits_of_files(gm, text, limit):
    gm.write("n.toml", text)
    done = shell(f"{CAPS} gmkit npc tn n.toml")
    assert (done.code, limit in done.err, len(done.err) < 300) == (2, True, True), done.err[:300]


def test_a_huge_contest_is_not_kept_for_last(gm):
    gm("npc new A --count 33 --add")
    assert "1,000 pairings" in gm.run("duel 'a*' 'a*'").err
    gm.refuses("last", "no duel, save or check")


def test_the_limits_themselves_are_allowed(gm):
    assert len(gm.get("roll 10000d1000000", "dice")) == 10_000
    assert gm.get(f"roll '{'(' * 50}1{')' * 50}'", "total") == 1
    assert gm.get(f"roll {'1+' * 499}10", "total") == 509
    assert len(gm.get("flip" + " --adv" * 9, "cards")) == 10
    assert len(gm.get("save --pool 100 --vs 3", "dice")) == 100
    assert len(gm.get(f"npc new {'x' * 200}", "name")) == 200
    assert gm.get("roll d50000 --odds", "exact.mean") == "50001/2"
    assert len(gm.all("npc new A --count 1000 --add")) == 1000
