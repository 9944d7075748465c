"""No character is lost: those who leave, those who are kept, and what play has set."""

import json

import pytest

from casts import VOIDMARKED

PARTY = '[[pc]]\nname = "Mara"\nstr = 4\ndex = 2\nphys = 2\ncustom = {luck = 1, debt = 5}\n'


def kept(gm):
    return sorted(path.name for path in gm.folder.glob("bestiary/kept/*"))


@pytest.mark.parametrize("word", ["mara", "ma", "pcs"])
def test_a_player_comes_back_as_she_left(gm, word):
    gm(VOIDMARKED[0], "health mara -4", "npc set mara --gear key", "condition add mara prone")
    before = gm.one("npc show mara")
    gm("scene remove mara", f"scene add {word}")
    assert gm.one("npc show mara") == before


def test_in_another_scene_she_is_without_what_ended_with_the_last(gm):
    gm(*VOIDMARKED, "health mara -4", "condition add mara cover,weakened", "scene remove mara")
    gm("scene end")
    assert gm.get("scene add mara", "hp", "conditions") == (20, ["weakened"])


def test_a_sample_player_or_a_files_comes_back_wounded_with_her_edited_sheet(gm):
    gm.write("party.toml", PARTY)
    gm("scene add party.toml kestrel", "health pcs -4", "scene remove pcs")
    gm.write("party.toml", PARTY.replace("str = 4", "str = 6"))
    assert gm.get("scene add party.toml", "wounds", "strength") == (4, 6)
    assert gm.get("scene add kestrel", "wounds") == 4


@pytest.mark.parametrize("word", ["dock-thug", "thug", "thugs", "dock"])
def test_an_npc_made_at_the_table_comes_back_unharmed(gm, word):
    gm(*VOIDMARKED, "health thugs -4", "condition add thugs weakened", "scene end")
    assert gm.get(f"scene add {word}", "name", "hp", "conditions") == ("Dock Thug", 9, [])


def test_one_made_at_the_table_comes_before_a_sample_and_after_the_bestiary(gm):
    gm("npc new 'Town Watch' --hp 77 --add", "npc new Ash --hp 66 --add", "scene end")
    assert gm.each("scene add town-watch ash", "max_hp") == [77, 66]
    assert gm.get("scene add ashen", "id") == "ashen-marshal"
    gm.write("bestiary/a.toml", "name = 'Ash'\nhp = 5")
    gm("scene end")
    assert gm.get("scene add ash", "max_hp") == 5


def test_a_samples_npc_comes_fresh_and_one_from_a_file_can_be_named(gm):
    gm.write("ambush.toml", "name = 'Ogre'\nphys = 9")
    gm("scene add ashen ambush.toml", "npc set ashen --gear key", "health npcs -3", "scene end")
    assert gm.get("scene add ashen", "wounds", "gear") == (0, [])
    assert gm.get("scene add ogre", "wounds", "physique") == (0, 9)


def test_undo_goes_back_to_how_she_left_before(gm):
    gm(VOIDMARKED[0], "health mara -4", "scene remove mara")
    gm("scene add mara", "health mara -5", "scene remove mara", "undo 3")
    assert gm.get("scene add mara", "wounds") == 4


def test_one_who_left_long_ago_can_be_kept(gm):
    gm("scene add ashen", "health ashen -9", "scene end")
    gm("play", stdin="# a note\n" * 110)
    gm("npc keep ashen")
    assert gm.get("scene add ashen", "wounds") == 9


def test_keeping_and_forgetting_are_steps(gm):
    gm(*VOIDMARKED, "health vorr -9", "npc keep vorr", "undo")
    assert (kept(gm), gm.get("health vorr", "hp")) == ([], 19)
    gm("redo", "health vorr -1", "npc keep vorr", "npc keep --forget vorr")
    assert kept(gm) == []
    path = gm.folder / "bestiary/kept/captain-vorr.toml"
    for wounds in (10, 9):
        gm("undo")
        assert f"wounds = {wounds}" in path.read_text()


def test_undo_does_not_write_over_a_kept_file_that_the_gm_has_edited(gm):
    gm(*VOIDMARKED, "npc keep vorr")
    path = gm.folder / "bestiary/kept/captain-vorr.toml"
    path.write_text(path.read_text() + "notes = 'mine'\n")
    gm.refuses("undo", "edited")


@pytest.mark.parametrize(
    "namesake",
    [
        ["npc new Vex --threat 3 --add"],
        ["npc new Vex --phys 1 --add"],
        ["pc new Vex --phys 9 --add"],
        ["npc new Bo --add", "npc keep bo", "npc set bo --name Vex"],
    ],
)
def test_a_kept_character_is_not_written_over_by_a_namesake(gm, namesake):
    gm("npc new Vex --phys 9 --add", "npc keep vex", "scene end", *namesake)
    gm.refuses("npc keep vex", "--name", "--forget vex")
    gm("npc keep --forget vex", "npc keep vex")


def test_she_can_be_kept_again_week_after_week(gm):
    gm("npc new Vex --phys 9 --add", "npc keep vex")
    for wounds in (1, 2, 3):
        gm("scene end", "scene add vex", "health vex -1", "scene end", "npc keep vex")
        assert gm.get("npc show vex", "wounds") == wounds


def test_what_ends_with_a_scene_or_a_turn_is_not_kept(gm):
    gm("scene add ashen kestrel", "next", "condition add ashen cover,prone,weakened")
    gm(
        "condition add ashen dazed --until end",
        "npc use ashen cinder --telegraph",
        "npc keep ashen",
    )
    assert gm.get("npc show ashen", "telegraphing") == "Cinder Sweep"
    gm("scene end")
    assert gm.get("scene add ashen", "conditions", "telegraphing") == (["weakened"], None)


def test_no_telegraph_outlives_its_scene(gm):
    gm("scene add ashen --count 2", "npc set ashen-marshal-1 --ally")
    gm(*(f"npc use ashen-marshal-{copy} cinder --telegraph" for copy in (1, 2)))
    assert gm.get("scene add ashen-marshal-2", "telegraphing") is None
    assert "telegraphing" not in gm("scene end") + gm("scene")


@pytest.mark.parametrize("name", ["Aux", "CON", "com1", "ж" * 199])
def test_any_name_can_be_kept_and_remembered(gm, name):
    gm(f"npc new {name} --hp 9 --wounds 2 --add", "scene end", f"scene add {name}")
    gm(f"health {name} -3", f"npc keep {name}", "scene end")
    assert gm.get(f"scene add {name}", "wounds") == 3
    stems = {path.name.partition(".")[0] for path in gm.files()}
    assert not stems & {"aux", "con", "com1"}
    gm(f"npc keep --forget {name}")
    assert kept(gm) == []


@pytest.mark.parametrize("line", ["scene add mara", "scene add --refresh mara"])
def test_what_was_set_in_play_stays_unless_the_file_has_changed_it(gm, line):
    gm.write("bestiary/party.toml", PARTY)
    gm("scene add mara", "health mara -2")
    gm("npc set mara --gear key --dex 3 --str 5 --custom luck=9")
    gm.write("bestiary/party.toml", PARTY.replace("str = 4", "str = 6").replace("= 5", "= 0"))
    said = gm(f"{line} --format plain")
    assert "strength was 5, and is 6" in said and "custom.debt was 5, and is 0" in said
    mara = gm.get("npc show mara", "gear", "dexterity", "strength", "custom", "wounds")
    assert mara == (["key"], 3, 6, {"luck": 9, "debt": 0}, 2)
    gm("npc set mara --str 1", line)
    assert gm.get("npc show mara", "strength") == 1


def test_a_key_that_the_file_drops_is_dropped(gm):
    gm.write("party.toml", PARTY)
    gm("scene add party.toml")
    gm.write("party.toml", PARTY.replace("dex = 2\n", ""))
    assert "dexterity was 2, and is none" in gm.run("scene add party.toml").err


def test_refreshing_one_who_was_kept_reads_the_gms_own_note(gm):
    gm.write("bestiary/vex.md", "### Vex\nStr 2, Phys 4\n")
    gm("scene add vex", "npc set vex --gear key", "health vex -3", "npc keep vex", "scene end")
    gm.write("bestiary/vex.md", "### Vex\nStr 5, Phys 4\n")
    gm("scene add vex")
    assert gm.get("scene add --refresh vex", "strength", "gear", "wounds") == (5, ["key"], 3)


def test_a_copy_with_a_new_name_is_refreshed_with_the_rest(gm):
    gm.write("a.toml", "name = 'Rat'\nphys = 1\ncount = 2")
    gm("scene add a.toml", "npc set rat-1 --name Ned")
    gm.write("a.toml", "name = 'Rat'\nphys = 5\ncount = 2")
    assert gm.each("scene add --refresh a.toml", "physique") == [5, 5]


@pytest.mark.parametrize(
    ("edit", "field", "value"),
    [
        ({"hp": 10}, "hp", 10),
        ({"hp": 24}, "hp", 24),
        ({"gear": []}, "gear", []),
        ({"strength": 4}, "strength", 4),
        ({"conditions": []}, "conditions", []),
    ],
)
def test_a_players_json_takes_effect(gm, edit, field, value):
    gm(VOIDMARKED[0], "health mara -2", "npc set mara --gear key --str 6 --condition prone")
    gm("scene add -", stdin=json.dumps(gm.one("npc show mara") | edit))
    assert gm.get("npc show mara", field) == value


def test_the_json_of_her_sheet_heals_nothing(gm):
    gm.write("party.toml", PARTY)
    gm("scene add party.toml", "health mara -2", "npc show party.toml --json | scene add -")
    assert gm.get("health mara", "wounds") == 2


def test_a_player_who_returned_and_was_renamed_comes_back_once(gm):
    gm("pc new Mara --str 3 --add", "scene remove mara", "scene add mara")
    gm("npc set mara --name Maria", "scene remove maria", "scene add pcs")
    assert list(gm.scene().characters) == ["maria"]


def test_undoing_a_return_remembers_her_again(gm):
    gm("pc new Mara --str 3 --add", "scene remove mara", "scene add mara", "undo")
    assert gm.get("scene add mara", "strength") == 3


def test_system_picks_among_namesakes_who_left(gm):
    gm("pc new Mara --str 5 --add", "scene remove mara")
    gm("pc new Mara --poise 4 --add", "scene remove mara")
    assert gm.get("scene add mara --system voidmarked", "strength") == 5
    gm("scene remove mara")
    assert gm.get("scene add mara --system mettle", "poise") == 4


def test_a_lookup_knows_of_a_player_who_has_left(gm):
    gm("pc new Kestrel --phys 9 --add", "pc new Mara --str 1 --add", "scene remove pcs")
    assert gm.get("npc show kestrel", "max_hp") == 20 + 2 * 9
    assert gm.get("npc show mara", "strength") == 1
    gm.refuses("play mara -3", "Mara is not in the scene", "add mara")


def test_a_kept_npc_who_leaves_changed_gets_a_reminder(gm):
    gm("npc new Boss --phys 4 --add", "npc keep boss")
    assert gm.run("scene remove boss").err == ""
    gm("scene add boss", "npc set boss --gear crown")
    assert "gmkit npc keep boss" in gm.run("scene remove boss").err
