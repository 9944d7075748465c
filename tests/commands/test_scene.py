import tomllib

import pytest


def ids(gm):
    return gm.each("scene", "id")


def test_a_label_is_never_used_twice(gm):
    gm("npc new Guard --add", "scene add guard", "npc new Guard --count 2 --add")
    assert ids(gm) == ["guard", "guard-2", "guard-3", "guard-4"]
    gm("scene remove 'guard*'", "npc new Guard --add", "npc new 'Guard 3' --add")
    assert ids(gm) == ["guard-5", "guard-6"]
    gm("scene end", "npc new Guard --add")
    assert ids(gm) == ["guard"]


def test_a_file_added_twice_goes_on_counting(gm):
    gm(
        "npc new Thug --count 2 > t.toml",
        "npc new 'Unit 7' >> t.toml",
        "npc new 'Unit 3' >> t.toml",
    )
    gm("scene add t.toml", "scene add t.toml")
    assert " ".join(ids(gm)) == "thug-1 thug-2 unit-7 unit-3 thug-3 thug-4 unit-8 unit-9"


def test_a_copy_starts_unhurt_and_a_piped_block_does_not(gm):
    gm("npc new Guard --wounds 2 --condition prone | scene add")
    assert gm.get("scene add guard", "id", "hp", "conditions") == ("guard-2", 5, [])
    assert gm.get("npc show guard", "hp", "conditions") == (3, ["prone"])


def test_a_player_is_refreshed(gm):
    gm("pc new Mara --hp 20 --add", "health mara -6", "condition add mara prone")
    gm("pc new Mara --hp 26 --str 4 > party.toml", "scene add party.toml")
    assert gm.get("scene", "hp", "melee_mod", "conditions") == (20, 2, ["prone"])
    assert gm.get("npc new Mara --add", "id") == "mara-2"
    gm.refuses("pc new 'Mara 2' --add", "already")
    gm.refuses("pc new PC --add", "no sheet")


def test_timed_conditions(gm):
    gm("npc new A --add", "condition add a cover --rounds 2", "condition add a dazed, prone")
    assert gm.get("scene next", "round", "defence_tn") == (2, 11)
    assert gm.get("scene next", "conditions") == ["dazed", "prone"]
    assert gm.get("condition remove a Prone", "conditions") == ["dazed"]
    gm.refuses("condition remove a prone", "not on A", "dazed")
    gm.refuses("condition add a dozed", "dazed", "note:dozed")
    assert gm.get("condition add a cover prone", "conditions") == ["dazed", "cover", "prone"]


def test_the_end_prints_who_leaves_and_keeps_the_deck(gm):
    gm("scene add kestrel ashen", "hand draw ashen", "flip", "scene next")
    assert [npc["name"] for npc in tomllib.loads(gm("scene end"))["npc"]] == ["Ashen Marshal"]
    assert gm.get("scene", "id", "round") == ("kestrel", 1)
    assert gm.get("deck", "remaining", "discarded", "held") == (49, 5, 0)
    gm.refuses("scene remove ashen", "not in the scene")


def test_filters_print_the_change_and_leave_the_file(gm):
    gm("npc new A > a.toml")
    files = gm.files()
    assert gm.get(
        "health a.toml -2 | condition add prone | npc set --str 4", "hp", "melee_attack"
    ) == (3, 9)
    assert "Not kept" in gm.run("health a.toml -2", width=80).err
    assert gm.files() == files


def test_npc_set(gm):
    gm(
        "npc new A --named --hand-size 2 --weapon axe --tag x --custom k=v --wounds 2 --add",
        "hand draw a",
    )
    changed = gm.one("npc set a --hp 30 --weapon bow,ranged --tag y --custom j=007")
    assert (changed["hp"], changed["tags"], changed["custom"]) == (
        28,
        ["x", "y"],
        {"k": "v", "j": "007"},
    )
    changed = gm.one("npc set a --unset weapons.axe --unset k --unset hp --unset tags --name B")
    assert changed["weapons"] == [{"name": "bow", "ranged": True}]
    assert (changed["max_hp"], changed["tags"], changed["custom"]) == (20, [], {"j": "007"})
    assert gm.get("hand b", "count") == 2
    assert gm.get("npc set b --max-hp 9 --hp 4", "wounds") == 5
    assert gm.get("npc set b --base-health 12", "max_hp") == 12
    gm("scene add kestrel")
    gm.refuses("npc set b --name kestrel", "already")
    gm.refuses("npc set b --threat 3", "voidmarked", "ghostburn")
    gm.refuses("npc set b --unset wepons", "weapons")
    gm.refuses("npc set b", "nothing")


@pytest.mark.parametrize(
    ("change", "hp"),
    [
        ("-5", 10),
        ("−5", 10),
        ("+3", 18),
        ("+9", 20),
        ("-d6 --dice 4", 11),
        ("-2d6+1 --dice 1,2", 11),
        ("-1d4 - 3 --dice 1", 15),
        ("--to 2", 2),
        ("--full", 20),
    ],
)
def test_health_changes(gm, change, hp):
    gm("npc new A --hp 20 --wounds 5 --add")
    assert gm.get(f"health a {change}", "hp") == hp


def test_health_refusals(gm):
    gm("npc new A --add")
    gm.refuses("health a 5", "-5", "+5")
    gm.refuses("health a 2d6", "-2d6", "+2d6")
    gm.refuses("health a -5 -3", "two changes")
    gm.refuses("health a -5 --full", "--full")
    gm.refuses("health a --hp 3", "--to")


def test_hands(gm):
    gm("scene add ashen")
    assert gm.get("hand draw ashen 3", "count") == 3
    assert gm.get("hand draw ashen 3", "count") == 4
    cards = gm.get("hand ashen", "cards")
    gm("deck shuffle")
    dealt = [card for _ in range(10) for card in gm.get("flip" + " --adv" * 9, "cards")]
    assert not set(dealt) & set(cards)
    assert gm.get(f"hand play ashen {cards[0].lower()}", "cards") == cards[1:]
    gm.refuses(f"hand play ashen {cards[0]}", cards[1])
    gm("scene add redline-guard jinx")
    gm.refuses("hand draw redline", "--hand-size")
    gm.refuses("hand jinx", "voidmarked")


def test_a_secret_hand_is_in_no_output(gm):
    gm.stack("10S 10H 10D", "")
    gm("npc new Boss --named --hand-size 3 --secret-hand --add")
    lines = [
        "hand draw boss",
        "hand play boss 10H",
        "undo",
        "hand",
        "hand play boss 2C",
        "hand play boss 10",
    ]
    lines += ["scene", "npc show boss", "deck", "log"]
    for line in lines:
        for form in (
            ("rich", "json", "toml") if line not in ("undo", "hand play boss 10H") else ("plain",)
        ):
            done = gm.run(f"{line} --format {form}")
            assert not any(f"10{suit}" in done.out + done.err for suit in "SHD♠♥♦"), line
    assert gm.get("hand boss --reveal", "cards") == ["10S", "10H", "10D"]
