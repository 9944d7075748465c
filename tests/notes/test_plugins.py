"""Fantasy Statblocks, Initiative Tracker and Dataview mean here what they mean in Obsidian."""

import pytest

ORC = """```statblock
name: Orc
phys: 2
gear: [rope]
actions: [{name: Axe, desc: 1d8}, {name: Roar, desc: Loud.}]
```
"""


def statblock(text):
    return f"```statblock\n{text}\n```\n"


@pytest.mark.parametrize(
    ("keys", "weapons", "abilities"),
    [
        ("actions+: [{name: Bow, desc: 1d6}]", {"Axe": "1d8", "Bow": "1d6"}, ["Roar"]),
        ("actions-: [{name: Axe}]", {}, ["Roar"]),
        ("actions-: [{name: Roar}]", {"Axe": "1d8"}, []),
        ("actions: [{name: Axe, desc: 2d8}]", {"Axe": "2d8"}, ["Roar"]),
        ("actions: [{name: Axe, desc: Lost.}]", {}, ["Roar", "Axe"]),
        ("weapons+: [sling 1d4]", {"Axe": "1d8", "sling": "1d4"}, ["Roar"]),
    ],
)
def test_actions_are_added_removed_and_merged(gm, keys, weapons, abilities):
    gm.write("bestiary/orc.md", ORC + statblock(f"monster: Orc\nname: Archer\n{keys}"))
    archer = gm.one("npc show archer")
    assert {one["name"]: one["damage"] for one in archer.get("weapons", ())} == weapons
    assert [one["name"] for one in archer.get("abilities", ())] == abilities


def test_a_column_that_ends_in_a_plus_adds_to_nothing(gm):
    gm.write("n.csv", "Name,Threat,Level,Level+\nCop,4,2,3\n")
    assert gm.get("npc show n.csv", "custom") == {"Level": "2", "Level+": "3"}


def test_any_list_can_be_added_to(gm):
    gm.write("bestiary/orc.md", ORC + statblock("monster: Orc\nname: Porter\ngear+: [sack]"))
    assert gm.get("npc show porter", "gear") == ["rope", "sack"]


@pytest.mark.parametrize("more", ["", "\nlayout: Basic", "\nhp: 12"])
def test_front_matter_and_its_fence_are_one(gm, more):
    gm.write(
        "bestiary/bob.md", "---\nname: Bob\nphys: 2\n---\n" + statblock(f"creature: Bob{more}")
    )
    for who in ("bob", "bestiary/bob.md"):
        assert [one["physique"] for one in gm.all(f"npc show {who}")] == [2]


@pytest.mark.parametrize("keys", ["hp: 4", "hp: 4\nphys: 3", "name: Orc\nbestiary: false\nhp: 4"])
def test_a_use_of_a_block_is_no_second_one(gm, keys):
    gm.write("bestiary/orc.md", ORC)
    gm.write("bestiary/cave.md", statblock(f"monster: Orc\n{keys}"))
    assert gm.get("health orc", "max_hp") == 5 + 2 * 2
    assert gm.get("health bestiary/cave.md", "max_hp") == 4


def test_a_use_of_a_sample_does_not_take_its_place(gm):
    gm.write("bestiary/cave.md", statblock("monster: Redline Guard\nhp: 40"))
    assert gm.get("health redline", "max_hp") == 5


@pytest.mark.parametrize(
    ("entry", "names", "hp"),
    [
        ("[[Orc, Bob]]", ["Bob"], 9),
        ("2: [[Orc, Jim], 12, 13]", ["Jim 1", "Jim 2"], 12),
        ("2: [Orc, Jeff]", ["Jeff 1", "Jeff 2"], 9),
        ("[Orc, 7, 15, 2]", ["Orc"], 7),
        ("[[Orc]]", ["Orc"], 9),
        ("[[Orc]], 7", ["Orc"], 7),
        ('[["Rat, Giant", Snug], 3]', ["Snug"], 3),
        ('[["Rat, Giant"]]', ["Rat, Giant"], 7),
    ],
)
def test_an_entry_of_an_encounter(gm, entry, names, hp):
    gm.write("bestiary/orc.md", ORC + statblock("name: Rat, Giant\nphys: 1"))
    gm.write("n.md", f"```encounter\ncreatures:\n  - {entry}\n```")
    assert [(one["name"], one["hp"]) for one in gm.all("scene add n.md")] == [
        (n, hp) for n in names
    ]


@pytest.mark.parametrize(
    "note",
    [
        "They meet `encounter: 3: Orc, Redline Guard` here.",
        "`encounter: 3 Orc` and `encounter: [Redline Guard, 5]`",
        "## Encounter\n3x Orc\n1x Redline Guard",
        "## First encounter\nThey wait.\n\n- [[Orc]] x3\n- Redline Guard\n- Heavy Rain\n## Loot\n2x Orc",
        "### Orc\nPhys 2, Str 1\n### Fight\n```encounter\ncreatures: [3: Orc, Redline Guard]\n```",
    ],
)
def test_three_orcs_and_a_guard(gm, note):
    gm.write("bestiary/orc.md", ORC)
    gm.write("n.md", note)
    names = [one["name"] for one in gm.all("scene add n.md")]
    assert names == ["Orc 1", "Orc 2", "Orc 3", "Redline Guard"]


def test_an_encounter_of_no_one_known_is_refused(gm):
    gm.write("n.md", "## Encounters\n- 3x Goblin")
    gm.refuses("scene add n.md", "line 2", "'Goblin' is not in")


def test_a_counted_name_with_stats_under_encounter_comes_once(gm):
    gm.write("n.md", "## Encounter\n- Eel x2\n  - Phys: 1\n  - Dex: 2")
    assert [one["name"] for one in gm.all("scene add n.md")] == ["Eel 1", "Eel 2"]


def test_of_several_bases_the_later_wins(gm):
    gm.write(
        "bestiary/a.md", statblock("name: Gob\nphys: 1\ndex: 4") + statblock("name: Ogre\nphys: 5")
    )
    gm.write("n.md", statblock("name: Both\nextends: [Gob, Ogre]\nstr: 2"))
    assert gm.get("npc show n.md", "physique", "dexterity", "strength") == (5, 4, 2)


def test_a_long_chain_of_extends_is_refused(gm):
    chain = [f'[[npc]]\nname = "N{n}"\nextends = "N{n - 1}"\n' for n in range(1, 60)]
    gm.write("n.toml", '[[npc]]\nname = "N0"\nphysique = 1\n' + "".join(chain))
    gm.refuses("npc show n.toml", "50 levels")


@pytest.mark.parametrize(
    ("keys", "field", "expected"),
    [
        ("desc: [[Captain Vorr]] commands him", "custom", {"desc": "Captain Vorr commands him"}),
        ("hp: 9\nhit_dice: 2d8", "health_dice", "2d8"),
        ("weapon: null\ngear: ~\nstr: 1", "weapons", None),
        ("a: &a {str: 1}\nb: &b {str: 2, dex: 3}\n<<: [*a, *b]", "strength", 1),
        ("a: &a {str: 1}\nb: &b {str: 2, dex: 3}\n<<: [*a, *b]", "dexterity", 3),
    ],
)
def test_yaml(gm, keys, field, expected):
    gm.write("n.md", statblock(f"name: Bob\nphys: 2\n{keys}"))
    assert (gm.one("npc show n.md").get(field) or None) == expected


def test_inline_fields_and_queries(gm):
    gm.write(
        "n.md", "## Bob\nHe has [phys:: 4] and swings a [weapon:: [[Sabre]]].\n\nHP: `=this.hp`"
    )
    bob = gm.one("npc show n.md")
    assert (bob["physique"], bob["weapons"], bob["max_hp"]) == (4, [{"name": "Sabre"}], 5 + 2 * 4)
