"""A change does what was asked, and says what else it did."""

import pytest


@pytest.mark.parametrize(
    ("stats", "left", "change", "health"),
    [
        ("--hp 20", 5, "--hp 12", (5, 12)),
        ("--hp 20", 18, "--hp 12", (12, 12)),
        ("--hp 20", 0, "--hp 12", (0, 12)),
        ("--hp 20", 5, "--hp 30", (15, 30)),
        ("--hp 20", 5, "--hp 12 --wounds 2", (10, 12)),
        ("--hp 20", 4, "--unset hp", (4, 5)),
        ("--phys 5", 6, "--phys 1", (6, 7)),
        ("--threat 8", 12, "--threat 3", (12, 15)),
        ("--extra 6D+3", -2, "--extra 3D+3", (-2, 3)),
    ],
)
def test_lowering_a_maximum_costs_no_health_that_fits_under_it(gm, stats, left, change, health):
    gm(f"npc new Troll {stats} --add", f"health troll --to {left}")
    done = gm.run(f"npc set troll {change}")
    assert gm.get("health troll", "hp", "max_hp") == health
    assert "--to" in done.err


def test_a_new_sheet_with_a_lower_maximum(gm):
    gm("pc new Mara --hp 20 --add", "health mara --to 5")
    assert gm.get("pc new Mara --hp 12 --add", "hp") == 5


@pytest.mark.parametrize(
    ("lines", "hp"),
    [
        (["health a --full", "health a -3", "last --damage 1"], 8),
        (["health a --full", "health a -3", "last --damage 1", "last --damage 4"], 8),
        (["health a +3", "health a -5", "last --damage 0"], 6),
        (["health a --full", "last --damage 6"], 11),
        (["health a -3", "last --damage 1"], 7),
        (["npc set a --wounds 0", "health a -3", "last --damage 1"], 8),
        (["last --damage 30", "health a +3", "last --damage 20"], 3),
    ],
)
def test_a_correction_comes_before_all_that_was_done_since(gm, lines, hp):
    gm("npc new A --hp 11 --add", "duel pc a --cards 9 --damage 4 --apply", *lines)
    assert gm.get("health a", "hp") == hp


@pytest.mark.parametrize(
    ("typed", "rounds"),
    [
        ("dazed,rounds=2", {"dazed": 2}),
        ("dazed,prone,rounds=2", {"dazed": 2, "prone": 2}),
        ("dazed,rounds=2,prone,rounds=1", {"dazed": 2, "prone": 1}),
    ],
)
def test_rounds_mean_the_same_in_both_places(gm, typed, rounds):
    for line in (f"condition add kestrel {typed}", f"npc new A --condition {typed}"):
        assert gm.get(line, "conditions", "condition_rounds") == (list(rounds), rounds)


def test_rounds_that_cannot_be_read(gm):
    gm.refuses("condition add kestrel dazed,rounds=x", "rounds")
    gm.refuses("condition add kestrel dazed,round=2", "rounds")
    gm.refuses("condition add kestrel dazed,rounds=2 --rounds 3", "twice")


@pytest.mark.parametrize(("first", "was"), [("--rounds 5", "5 rounds"), ("", "no end")])
def test_a_condition_given_again_says_what_it_was(gm, first, was):
    gm("scene add kestrel", f"condition add kestrel dazed {first}")
    for line in (
        "condition add kestrel dazed --rounds 1",
        "npc set kestrel --condition dazed,rounds=1",
    ):
        assert was in gm.run(line).err
        gm("undo")


@pytest.fixture
def secret(gm):
    gm(
        "pc new Spy --hand-size 3 --secret-hand --add",
        "npc new Boss --named --hand-size 3 --secret --add",
    )
    return gm


@pytest.mark.parametrize(
    ("line", "hidden"), [("scene end", 3), ("scene remove boss", 3), ("hand play boss {}", 1)]
)
def test_secret_discards_are_counted_and_not_listed(secret, line, hidden):
    cards = secret.get("hand draw boss --reveal", "cards")
    secret(line.format(cards[0]))
    assert secret.get("deck", "discarded", "discards") == (hidden, [])
    assert not set(secret("deck")) & set("♠♥♦♣") and "Joker" not in secret("deck")
    assert secret.get("deck --reveal", "discards") == cards[:hidden]
    # 25 of the 54 cards meet 8: six ranks, and the Red Joker.
    assert secret.get("flip --tn 8 --odds", "exact.success") == "25/54"
    assert "from 51 cards" in secret("flip --odds --reveal")


def test_a_shuffle_ends_the_secret(secret):
    secret("hand draw boss", "scene end", "deck shuffle")
    assert secret.get("flip", "cards") == secret.get("deck", "discards")
    assert "Spades" in secret("deck")


def test_secrecy_survives_a_new_sheet(secret):
    secret("hand draw spy", "pc new Spy --hand-size 4 --add")
    assert secret.get("hand spy", "count", "cards") == (3, None)


@pytest.mark.parametrize(
    "edit",
    ['flags = {kind = "x"}', "flags = {mod = []}", "place = -3", "lead = 7", 'stage = "x"'],
)
def test_an_edited_last_contest_is_damage(gm, edit):
    gm("save tamsin --against marsh")
    path = gm.folder / ".gmkit/log.toml"
    path.write_text(path.read_text().replace('{command = "save"', f'{{command = "save", {edit}'))
    gm.refuses("last", "damaged", code=1)


def test_a_change_of_hp_that_could_be_a_wound_is_refused(gm):
    gm("npc new Troll --hp 20 --add")
    gm.refuses("npc set troll --hp -=3", "health troll -3", "--max-hp -=3")
    assert gm.get("npc set troll --max-hp -=3", "max_hp") == 17
    gm("health troll -2")
    gm.refuses("npc set troll --hp +=3", "health troll +3", "--max-hp +=3")


@pytest.mark.parametrize(
    "line", ["flip", "duel spy boss", "check spy dex --tn 8", "duel pc boss --adv"]
)
def test_the_odds_are_the_same_whatever_a_secret_hand_holds(secret, line):
    fresh = secret.one(f"{line} --odds --fresh")["exact"]
    secret("hand draw boss", "hand draw spy")
    assert secret.one(f"{line} --odds")["exact"] == fresh
    assert secret.one(f"{line} --odds --reveal")["exact"] != fresh


def test_the_odds_still_count_the_cards_that_were_seen(secret):
    secret("hand draw boss", "flip --times 4")
    assert "from 50 cards" in secret("flip --odds")
