"""Spreadsheets, tables and JSON as other programs write them."""

import json

import pytest

from gmkit.language.keys import KeySlipError, known_key
from gmkit.readers import json_blocks
from gmkit.readers.notes import tables
from gmkit.readers.own_keys import EVERYDAY_WORDS

DATES = [
    *("5/8/2012", "05/08/12", "5/8/09", "2012-08-05", "8-May", "May-08", "5.8.2012", "05.08.12"),
    *("8-May-12", "8 May 2012", "5/8/2012 0:00", "5/8/12 12:00 AM", "2012-08-05T00:00:00Z"),
]
PACKAGE = {"name": "my-vault", "version": "1.0.0", "keywords": ["rpg"], "extra": {"a": 1}}


def markdown(sheet):
    header, *rows = (f"| {line.replace(',', ' | ')} |" for line in sheet.splitlines())
    return "\n".join([header, "|---" * (header.count("|") - 1) + "|", *rows, ""])


@pytest.mark.parametrize("date", DATES)
def test_a_date_for_damage_is_refused(gm, date):
    gm.write("n.csv", f"Name,Threat,Weapon,Damage\nCop,6,pistol,{date}\n")
    gm.refuses("npc show n.csv", "n.csv, line 2, column 4", "is a date", "as text")


@pytest.mark.parametrize(
    "column", ["HP", "Dex", "Armor", "Qty", "Count", "Wounds", "Attack", "Attack 2 dmg", "Hit"]
)
def test_a_date_is_refused_in_any_column_of_values(gm, column):
    sheet = f"Name,Phys,{column}\nCop,2,2012-08-05"
    gm.refuses("npc show", "line 2, column 3", "is a date", stdin=sheet)
    gm.refuses("npc show", "line 3, column 3", "is a date", stdin=markdown(sheet))


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("n.csv", "Stat,Cop\nThreat,6\nDamage,5/8/2012\n"),
        ("n.md", "## Cop\nPhys: 2\nDamage: 2012-08-05\n"),
        ("n.csv", "Weapon,Hit,DM\naxe,1,8-May\n"),
        ("n.json", '{"name": "A", "threat": 6, "weapons": [{"name": "b", "damage": "5/8/2012"}]}'),
    ],
)
def test_a_date_is_refused_in_other_layouts(gm, file, text):
    gm.write(file, text)
    gm.refuses(f"npc show {file}", "line", "is a date")


def test_an_array_is_no_date_and_a_date_in_prose_is_text(gm):
    sheet = "Name,Threat,Weapon,Damage,Notes,Met\nMay 8,6,Mac-10,5/8/12,5/8/2012,8-May\n"
    cop = gm.one("npc show", sheet)
    assert (cop["name"], cop["notes"], cop["custom"]) == ("May 8", "5/8/2012", {"Met": "8-May"})
    assert (cop["weapons"][0]["name"], cop["weapons"][0]["damage"]) == ("Mac-10", "5/8/12")


@pytest.mark.parametrize(
    "header",
    [
        *("Monster Name", "NPC Name", "Creature name", "Enemy Name", "Unit", "Name (EN)", "Who"),
        *("MonsterName", "name_en", "Name of NPC", "NPC/Monster", "Ganger Name", "Enemies"),
    ],
)
def test_a_column_of_names(gm, header):
    sheet = f"{header},Threat\nLookout,4\n"
    gm.write("n.csv", sheet)
    gm.write("n.md", markdown(sheet + "Boss,8"))
    assert gm.each("npc show n.csv", "name") == ["Lookout"]
    assert gm.each("npc show n.md", "name") == ["Lookout", "Boss"]


@pytest.mark.parametrize(
    ("header", "other"),
    [("Name (EN)", "Name (FR)"), ("Unit", "Player Name"), ("Foe Name", "Unit")],
)
def test_the_likeliest_column_has_the_names(gm, header, other):
    shown = gm.get("npc show", "name", "custom", stdin=f"{header},{other},Threat\nLookout,GM,4\n")
    assert shown == ("Lookout", {other: "GM"})


@pytest.mark.parametrize(
    ("sheet", "name"),
    [
        ("Gangster,Threat\nLookout,4", "Lookout"),
        ("Attack,Threat\nknife,4", "vex"),
        ("Wits,Fort\nEasy,Hard", "vex"),
    ],
)
def test_the_file_names_only_a_row_that_has_no_name(gm, sheet, name):
    gm.write("vex.csv", sheet)
    assert gm.get("npc show vex.csv", "name") == name


@pytest.mark.parametrize("sheet", ["Spell Name,Will\nFog,2\nHex,3", "Ship Name,HP\nA,9\nB,8"])
def test_other_things_with_names_are_no_characters(gm, sheet):
    gm.write("n.md", markdown(sheet))
    gm.refuses("npc show n.md", "no stat block")


@pytest.mark.parametrize(
    "content",
    [
        PACKAGE,
        {"id": "dice", "name": "Dice Roller", "minAppVersion": "1.0", "keywords": []},
        {"name": "module", "system": "other", "packs": [{"name": "a", "tier": "gold"}]},
        [{"name": "Elf", "speed": 30, "bonuses": [{"score": {"name": "DEX"}, "bonus": 2}]}],
        {"theme": "moonstone", "hotkeys": {"save": {"key": "S"}}},
    ],
)
def test_json_that_is_no_stat_block(gm, content):
    gm("init")
    before = gm.run("npc list")
    gm.write("bestiary/package.json", json.dumps(content))
    assert gm.run("npc list") == before
    gm.refuses("npc show bestiary/package.json", "no stat block in", "a name and a stat")


def test_a_misspelt_stat_marks_a_block(gm):
    gm.write("n.json", '{"name": "Bo", "phisique": 1}')
    gm.refuses("npc show n.json", "Did you mean physique")


def test_a_name_is_enough_in_a_pipe_or_with_only_known_keys(gm):
    assert gm.get("npc show", "custom", stdin='{"name": "Bo", "job": "cook"}') == {"job": "cook"}
    gm.write("n.json", '{"name": "Bo", "notes": "cook"}')
    assert gm.get("npc show n.json", "notes") == "cook"


PORTER = {"name": "Porter", "dex": 2}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ({"npcs": [PORTER]}, ["npc Porter"]),
        ({"version": 2, "meta": {"name": "Docks"}, "monsters": [PORTER]}, ["npc Porter"]),
        ({"name": "Docks", "creatures": [PORTER, {"name": "Bo"}]}, ["npc Porter", "npc Bo"]),
        ({"npcs": [PORTER], "pcs": [{"name": "Mara"}]}, ["npc Porter", "pc Mara"]),
        ({"data": {"results": [PORTER]}}, ["npc Porter"]),
        ({"p1": PORTER, "will": {"dex": 1}}, ["npc Porter", "npc will"]),
        ({"rat": {"dex": 1}, "cook": {"job": "soup"}}, ["npc rat", "npc cook"]),
        ({"pcs": {"Mara": {"dex": 1}}}, ["pc Mara"]),
        ({"name": "Bo", "stats": {"dex": 1}}, ["npc Bo"]),
        ({"name": "Bo", "hp": 4, "allies": ["Ann"]}, ["npc Bo"]),
        (PORTER | {"pets": [{"name": "Rat", "dex": 1}]}, ["npc Porter"]),
    ],
)
def test_json_in_a_wrapper_or_by_id(gm, content, expected):
    gm.write("n.json", json.dumps(content))
    assert [f"{each['kind']} {each['name']}" for each in gm.all("npc show n.json")] == expected


def test_a_wrapper_may_give_the_game(gm):
    gm.write("n.json", '{"system": "ghostburn", "pcs": [{"name": "Bo", "hp": 5}]}')
    assert gm.get("npc show n.json", "system") == "ghostburn"


def test_a_fault_in_a_wrapper_has_its_line(gm):
    gm.write("n.json", '{\n"rat": {"dex": 1},\n"cat": {\n"dex": "quick"}}')
    gm.refuses("npc show n.json", "line 4: dex must be")
    gm.write("n.json", '{"npcs": [\n{"name": "Cop", "system": "ghostburn"}]}')
    gm.refuses("npc show n.json", "line 2", "needs threat")


@pytest.mark.parametrize(
    ("keys", "own", "internal"),
    [
        ({"hp": {"average": 30, "formula": "4d8+12"}}, "line 4: hp", "health_dice"),
        ({"Hit Points": {"average": 30}}, "line 4: Hit Points must", "hp"),
        ({"maximum_hp": "2d0"}, "line 4: maximum_hp", "health_dice"),
        ({"tn": "high"}, "line 4: tn must", "defence_tn"),
    ],
)
def test_an_error_in_json_names_the_files_key(gm, keys, own, internal):
    gm.write("n.json", json.dumps(PORTER | keys, indent=1))
    assert internal not in gm.refuses("npc show n.json", own, '"custom": {')


@pytest.mark.parametrize(
    ("sheet", "own"),
    [
        ("Name,Phys,Health\nA,1,2d0", "column 3: Health: Dice"),
        ("Name,Dex,Phys\nA,1,physique", "column 3: Phys must be a whole number, not 'physique'"),
        ("Name,Threat\nA,0D+3", "column 2: Threat must"),
        ("Name,Threat,Attack,Dmg\nA,3,gun,9/1", "column 4: Dmg must"),
        ("Name,Phys,Attack\nA,1,club 1d0", "column 3: Attack: damage"),
    ],
)
def test_an_error_in_a_sheet_names_its_column(gm, sheet, own):
    gm.refuses("npc show", own, stdin=sheet)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("n.csv", "Name,Phys,size,Hits,Year\nRat,1,neutral,2,1999\n"),
        ("n.json", '{"name": "Rat", "phys": 1, "size": "neutral", "Hits": "2", "Year": "1999"}'),
    ],
)
def test_an_everyday_word_is_no_slip(gm, file, text):
    gm.write(file, text)
    done = gm.run(f"npc show {file} --json")
    assert json.loads(done.out)["custom"] == {"size": "neutral", "Hits": "2", "Year": "1999"}
    assert not done.err


def test_each_everyday_word_would_pass_for_a_slip():
    def is_slip(word):
        try:
            known_key(word)
        except KeySlipError:
            return True
        return False

    assert [word for word in EVERYDAY_WORDS if not is_slip(word)] == []


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Phys,Dexx\nRat,1,2\nCat,1,3\nBat,1,4\n",
        "Name,Phys,Side\nRat,1,Rebels\nCat,1,Crown\nBat,1,Guild\n",
        "Name,Extra,Armor,Inventory\nRat,3D+3,chain,a\nCat,3D+3,chain,b\n",
    ],
)
def test_a_column_is_warned_of_once(gm, sheet):
    gm("init")
    gm.write("bestiary/n.csv", sheet)
    assert gm.run("npc show bestiary/n.csv").err.count("kept in custom") == 1
    assert gm.run("npc show cat").err.count("kept in custom") == 1


@pytest.mark.parametrize("file", ["n.csv", "n.md", "n.json"])
def test_too_many_rows_are_refused_before_any_is_read(gm, monkeypatch, file):
    monkeypatch.setattr(tables, "character", None)
    monkeypatch.setattr(json_blocks, "read_or_defer", None)
    sheet = "Name,Phys\n" + "Rat,1\n" * 20_001
    texts = {"n.csv": sheet, "n.md": markdown(sheet), "n.json": f"{json.dumps(PORTER)}\n" * 20_001}
    gm.write(file, texts[file])
    gm.refuses(f"npc show {file}", "limit of 20,000")


def test_an_armys_units_are_no_characters(gm):
    gm.write("n.md", "| Unit | Strength |\n|-|-|\n| 3rd Legion | 5000 |")
    gm.refuses("npc show n.md", "no stat block")


def test_rows_in_many_tables_count_together(gm):
    gm.write("n.md", ("| Name | Threat |\n|-|-|\n" + "| Cop | 4 |\n" * 1_000 + "\n") * 21)
    gm.refuses("npc show n.md", "20,000 blocks")


def test_json_keyed_by_id_is_found_in_the_bestiary(gm):
    gm.write("bestiary/n.json", '{"porter": {"dexterity": 2}, "cook": {"physique": 1}}')
    assert gm.get("npc show porter", "dexterity") == 2
