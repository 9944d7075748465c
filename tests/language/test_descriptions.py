"""A character is described in one way: in a note, in the shell and at the prompt."""

import random

import pytest

from casts import VOIDMARKED

# Each detail's ways of being written, and the fields that the block must then have.
DETAILS = {
    "voidmarked": [
        (["str 3", "Str 3", "strength=3", "STR 3"], {"strength": 3}),
        (["dex 2", "dexterity 2", "dex=2"], {"dexterity": 2}),
        (["phys 1", "Physique 1", "phy 1"], {"physique": 1}),
        (["fore 4", "foresight 4"], {"foresight": 4}),
        (["hp 13", "HP 13", "health=13"], {"max_hp": 13}),
        (["named", "tier named"], {"tier": "named"}),
        (["ally"], {"side": "party"}),
        (["hidden"], {"hidden": True}),
        (["club 1d6", "club damage 1d6"], {"weapons.name": "club", "weapons.damage": "1d6"}),
    ],
    "ghostburn": [
        (["wits hard", "Wits Hard", "wits=hard"], {"wits": 20}),
        (["fort easy", "fort=easy"], {"fort": 8}),
        (["hp 33", "hp=33"], {"max_hp": 33}),
        (["hostile", "attitude hostile"], {"attitude": "hostile"}),
        (["rifle 6/10/16"], {"weapons.name": "rifle", "weapons.damage": "6/10/16"}),
    ],
    "mettle": [
        (["nature 4", "NATURE 4"], {"nature": 4}),
        (["poise 3", "poise=3", "Poise 3D"], {"poise": 3}),
        (["frame 5"], {"frame": 5}),
        (["ally"], {"side": "party"}),
        (["gaff hit 1 dm 2", "gaff (+1D Hit, +2 DM)"], {"weapons.name": "gaff", "weapons.dm": 2}),
    ],
}


def field(record, path):
    name, _, part = path.partition(".")
    return record[name][0][part] if part else record[name]


@pytest.mark.parametrize("seed", range(60))
def test_a_description_reads_the_same_everywhere(gm, seed):
    chance = random.Random(seed)
    details = DETAILS[chance.choice(list(DETAILS))]
    chosen = [*details[:2], *chance.sample(details[2:], chance.randint(0, len(details) - 2))]
    chance.shuffle(chosen)
    strip = chance.choice([" ", ", "]).join(chance.choice(ways) for ways, _ in chosen)
    name = chance.choice(["Dock Thug", "Vorr", "Old Man Willow"])
    gm.write("a.md", f"## {name}\n\n{strip}\n")
    records = [
        gm.one(f"npc new {name} {strip}"),
        gm.one("npc show a.md"),
        gm.one("play", stdin=f"add {name} {strip}"),
    ]
    wanted = {"name": name} | {
        path: value for _, fields in chosen for path, value in fields.items()
    }
    for record in records:
        assert {path: field(record, path) for path in wanted} == wanted, strip
        assert not record.get("notes") and not record.get("custom"), strip


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("add 4 thugs str 2 hp 6", ["Thug 1", "Thug 2", "Thug 3", "Thug 4"]),
        ("add two harpies dex 3", ["Harpy 1", "Harpy 2"]),
        ("add a ferryman threat 2", ["Ferryman"]),
        ("add Watchman 3D+3 baton", ["Watchman"]),
        ("add named Abbot Grell str 4", ["Abbot Grell"]),
        ("add hidden one str 4", ["Hidden One"]),
        ("add 2 redline guard", ["Redline Guard 1", "Redline Guard 2"]),
        ("add redline guard x2", ["Redline Guard 1", "Redline Guard 2"]),
        ("add ashen marshal", ["Ashen Marshal"]),
        ("pc Ilse dex 2", ["Ilse"]),
        ("pc new Mara", ["Mara"]),
        ("npc new 'Str 5' phys 1", ["Str 5"]),
    ],
)
def test_who_a_line_brings_in(gm, line, names):
    gm("play", stdin=line)
    assert gm.each("scene", "name") == names


def test_a_known_block_with_changes(gm):
    assert gm.get("play add redline guard hp 9", "name", "dexterity", "max_hp") == (
        "Redline Guard",
        1,
        9,
    )
    assert gm.get("npc new Sniper --extends redline-guard --dex 4", "max_hp", "dexterity") == (9, 4)


@pytest.mark.parametrize("name", ["rifle", "rusty rifle", "smg"])
def test_a_weapon_keeps_a_name_that_is_another_games_type(gm, name):
    (weapon,) = gm.get(f"npc new A dex 1 {name} 1d8", "weapons")
    assert (weapon["name"], weapon["damage"], weapon["ranged"]) == (name, "1d8", True)


@pytest.mark.parametrize(
    "line",
    [
        "npc set mara dex 4",
        "play set mara dex 4",
        "play mara dex=4",
        "play mara dex+=2",
        "pc set mara dex=4",
    ],
)
def test_a_change(gm, line):
    gm(*VOIDMARKED, line)
    assert gm.get("pc show mara", "dexterity") == 4


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("play add nobody", ["nobody", "give some stats"]),
        ("npc new A str 2 luck 3", ["luck=3", "luck damage 3"]),
        ("npc new A str 2 dxe 3", ["dex 3"]),
        ("npc new A str 2 str 3", ["twice"]),
        ("npc new Toll Keeper 4D spear", ["3D+3"]),
    ],
)
def test_what_is_not_understood_makes_no_one(gm, line, words):
    gm.refuses(line, *words)


def test_a_weapon_with_no_numbers_is_mentioned(gm):
    assert "'club' has no numbers" in gm.run("npc new A str 2 club").err
    assert not gm.run("npc new A 3D+3 baton").err


def test_the_game_for_the_lines_that_follow(gm):
    gm("play", stdin="system mettle\nadd Crone hp 4")
    assert gm.get("scene", "system") == "mettle"


@pytest.mark.parametrize(
    ("words", "key", "value"),
    [
        ("Madame Okoro boss threat 9", "name", "Madame Okoro"),
        ("Fixer wits hard fort medium", "fort", 14),
        ("crime boss threat 9", "name", "Crime Boss"),
        ("Fitch threat 2 neutral", "side", "neutral"),
        ("Volt threat 9 smg 6/9/14 soft armor", "armor", "soft armor"),
    ],
)
def test_a_known_word(gm, words, key, value):
    assert gm.get(f"npc new {words}", key) == value


def test_a_published_weapon_is_known_without_its_space(gm):
    assert gm("npc new A 3D+3 greatsword --get damage") == gm(
        "npc new A 3D+3 great sword --get damage"
    )


def test_a_hint_changes_no_one_whom_the_line_left_alone(gm):
    assert "npc set" not in gm.refuses("npc new Elder --extends marsh-troll frame +1", "+=1")


def test_a_weapon_may_end_in_a_known_word(gm):
    assert gm("npc new A str 3 anchor chain 2d6 --get weapons.0.name") == "anchor chain\n"


def test_random_and_a_games_name_are_no_name(gm):
    made = gm.all("npc new 3 random mettle --seed 1")
    assert len({one["name"] for one in made}) == 3 and made[0]["system"] == "mettle"


def test_a_change_to_a_block_in_the_bestiary_says_that_it_is_not_kept(gm):
    gm.write("bestiary/a.toml", 'name = "Hesk"\nstr = 1')
    assert "Not kept" in gm.run("npc set hesk hp 35").err
