"""One rule reads every key and condition that is typed, and none of it applies to what is stored."""

import pytest

from gmkit.games import SCHEMAS

MISFITS = [
    ("side", "Rebels"),
    ("count", "of Ys"),
    ("hidden", "behind the crates"),
    ("telegraphing", "a punch"),
    ("secret", "a spy"),
    ("size", "large"),
    ("xp", "50"),
    ("wealth", "some"),
    ("strenght", "4"),
]


@pytest.mark.parametrize(("name", "value"), [*MISFITS, ("dex", "quick"), ("health", "poor")])
def test_toml_refuses_a_slip_or_a_misfit_and_the_remedy_works(gm, name, value):
    gm.write("n.toml", f"name = 'Ogre'\nphys = 2\n{name} = '{value}'\n")
    gm.refuses("npc show n.toml", "line 3", f"custom.{name} = ")
    gm.write("n.toml", f"name = 'Ogre'\nphys = 2\ncustom.{name} = '{value}'\n")
    assert gm.get("npc show n.toml", "custom") == {name: value}


def test_two_names_for_one_key_are_refused(gm):
    gm.write("n.toml", "name = 'Ogre'\nmax_hp = 9\nmax_health = 40\n")
    gm.refuses("npc show n.toml", "the same key", "custom.max_health")


@pytest.mark.parametrize(("name", "value"), MISFITS)
@pytest.mark.parametrize(
    ("file", "layout"),
    [("n.md", "## Ogre\nPhys: 2\n{}: {}\n"), ("n.csv", "Name,Phys,{}\nOgre,2,{}\n")],
)
def test_a_note_or_a_sheet_keeps_it_in_custom(gm, name, value, file, layout):
    gm.write(file, layout.format(name, value))
    custom, side, hp = gm.get(f"npc show {file}", "custom", "side", "hp")
    assert ({key: str(kept) for key, kept in custom.items()}, side, hp) == ({name: value}, "foe", 9)


@pytest.mark.parametrize(
    ("name", "value", "is_warned_of"),
    [("Size", "large", False), ("Secret", "a spy", False), ("Strenght", "4", True)],
)
def test_a_sheet_warns_only_of_what_looks_meant_to_count(gm, name, value, is_warned_of):
    gm.write("n.csv", f"Name,Phys,{name}\nOgre,2,{value}\n")
    assert bool(gm.run("npc show n.csv").err) == is_warned_of


def test_a_sheets_stat_that_does_not_fit_is_an_error(gm):
    gm.write("n.csv", "Name,Phys,Dex\nOgre,2,2.5\n")
    gm.refuses("npc show n.csv", "line 2", "whole number")


@pytest.mark.parametrize(
    ("who", "game"), [("kestrel", "voidmarked"), ("jinx", "ghostburn"), ("tamsin", "mettle")]
)
def test_a_slip_for_any_condition_is_refused(gm, who, game):
    for name in SCHEMAS[game].conditions:
        gm.refuses(f"condition add {who} '{name}z'", f"Did you mean {name}?", f"note:{name}z")
    gm.refuses(f"npc set {who} --weapon net,inflicts=fledz", "Did you mean fled?")
    gm.refuses(f"duel {who} pc --weapon net,inflicts=fledz", "Did you mean fled?")


STORED = """name = "Ogre"
system = "ghostburn"
threat = 4
weapons = [{name = "net", inflicts = ["shakn"]}]
conditions = ["bleak", "prone 2"]
custom = {side = "Rebels", size = "large"}
"""


def what_is_odd(gm):
    return gm.get("npc show ogre", "conditions", "custom", "weapons")


ODD = (
    ["bleak", "prone 2"],
    {"side": "Rebels", "size": "large"},
    [{"name": "net", "inflicts": ["shakn"]}],
)


def test_a_stored_scene_opens_and_can_be_changed_whatever_it_holds(gm):
    gm("npc new Ogre --threat 4 --add")
    scene = gm.folder / ".gmkit/scene.toml"
    plain = 'name = "Ogre"\nsystem = "ghostburn"\nthreat = 4\n'
    scene.write_text(scene.read_text().replace(plain, STORED))
    gm("npc set ogre --threat 5", "duel ogre jinx")
    assert what_is_odd(gm) == ODD
    gm.refuses("npc set ogre --condition prnoe", "Did you mean prone?")


def test_a_kept_copy_opens_whatever_it_holds(gm):
    gm.write("bestiary/kept/ogre.toml", f"[[npc]]\n{STORED}")
    gm("scene add ogre")
    assert what_is_odd(gm) == ODD


@pytest.mark.parametrize(("name", "word"), [("Prone", "prone"), ("Mr-Break", "break")])
def test_a_word_that_is_a_name_and_any_condition_is_refused_at_the_prompt(gm, name, word):
    gm("scene add jinx", f"npc new {name} --threat 4 --add")
    gm.refuses(f"play jinx {word}", "both a name and a condition")
