"""Blocks that start from others, parts of notes, and refreshing the scene from a note."""

import pytest

DOCKS = """# Docks
## Gate
```encounter
name: The gate
creatures:
  - 2: Dock Thug
  - 1d1: [[Redline Guard]]
  - Ironclad Enforcer, 20, hidden
  - {creature: Dock Thug, name: Rusk, ally: true}
```
### Roof
```statblock
monster: Town Watch
```
## Warehouse, east
Brute (Phys 3, Dex 2): Defence 2, TN 10
## Cast
### Dock Thug x9
Str 2, Phys 2, club 1d6
### Broken
Phys 2, Dex 9000000
"""


def test_an_encounter_under_a_heading(gm):
    gm.write("docks.md", DOCKS)
    joined = {each["id"]: each for each in gm.all("scene add docks.md#gate")}
    assert list(joined) == [
        *("dock-thug-1", "dock-thug-2", "redline-guard", "ironclad-enforcer", "rusk", "town-watch")
    ]
    assert (joined["ironclad-enforcer"]["hp"], joined["ironclad-enforcer"]["hidden"]) == (20, True)
    assert (joined["rusk"]["side"], joined["rusk"]["strength"]) == ("party", 2)


def test_naming_a_part(gm):
    gm.write("docks.md", DOCKS)
    assert gm.each("npc show 'docks.md#Warehouse, east' docks.md#Gate#Roof", "id") == [
        "brute",
        "town-watch",
    ]
    gm.refuses("npc show docks.md#Cellar", "no heading 'Cellar'", "'Gate' (line 2)")
    gm.refuses("npc show docks.md#Cast", "line 21")
    gm.refuses("npc show nowhere.md#Cast", "nowhere.md")


def test_an_encounter_adds_no_one_to_the_bestiary(gm):
    gm.write("bestiary/docks.md", DOCKS)
    listed = gm.line("npc list --get id,source")
    assert [line.split()[0] for line in listed.out.splitlines() if "bestiary" in line] == [
        "brute",
        "dock-thug",
    ]
    assert "line 21" in listed.err


def test_extends(gm):
    gm.write("bestiary/a.toml", 'name = "Veteran"\nextends = "Dock Thug"\ndex = 4\nhp = 30')
    gm.write("bestiary/b.md", "## Dock Thug x3\nStr 2, Dex 1, Phys 2, club 1d6\nFaction: Docks")
    gm.write("c.md", "---\nextends: '[[Veteran]]'\nstrength: 6\n---\n# Sergeant")
    sergeant = gm.one("scene add c.md")
    assert [sergeant[name] for name in ("name", "strength", "defence_tn", "max_hp")] == [
        "Sergeant",
        6,
        11,
        30,
    ]
    assert (sergeant["weapons"][0]["name"], sergeant["custom"]) == ("club", {"Faction": "Docks"})


def test_a_block_may_extend_its_namesake_or_one_that_comes_later(gm):
    toml = '[[npc]]\nname = "A"\nextends = "Redline Guard"\n[[npc]]\nname = "Redline Guard"\nextends = "Redline Guard"\nphys = 5\n'
    assert [each["defence_tn"] for each in gm.all("npc show", toml)] == [11, 11]


def test_a_circle_and_too_long_a_chain(gm):
    def chain(count, last):
        return "".join(
            f'[[npc]]\nname = "N{n}"\nextends = "N{n + 1 if n < count else last}"\n'
            for n in range(count + 1)
        )

    gm.refuses("npc show", "extends itself", "line", stdin=chain(2, 0))
    gm.refuses("npc show", "limit", stdin=chain(80, 0))


@pytest.mark.parametrize("base", ["a hand", "A"])
def test_extends_that_finds_no_one_is_refused(gm, base):
    block = f'name = "A"\nphys = 1\nextends = "{base}"'
    gm.refuses("npc show", "line 3", "is not in this input", "custom.extends", stdin=block)
    own = block.replace("extends", "custom.extends")
    assert gm.get("npc show", "custom", stdin=own) == {"extends": base}


@pytest.mark.parametrize("who", ["bestiary/n.md", "brute", "brutes"])
def test_refresh(gm, who):
    gm.write("bestiary/n.md", "### Brute x2\nPhys 3\n### Cook\nPhys 1")
    gm("scene add brute", "health b2 -4", "condition add b2 prone", "play b1 ally")
    gm.write("bestiary/n.md", "### Brute x5\nPhys 5\n### Cook\nPhys 1")
    gm(f"scene add --refresh {who}")
    scene = [(e["id"], e["hp"], e["side"], e["conditions"]) for e in gm.all("scene")]
    assert scene == [("brute-1", 15, "party", []), ("brute-2", 11, "foe", ["prone"])]
    gm("undo")
    assert gm.each("scene", "max_hp") == [11, 11]
    gm.refuses("scene add --refresh cook", "nothing to refresh")


def test_refresh_keeps_health_that_was_rolled(gm):
    gm.write("n.csv", "Name,Dex,HP\nRat,1,5d100\n")
    rolled = gm.get("scene add n.csv", "max_hp")
    gm.write("n.csv", "Name,Dex,HP\nRat,4,5d100\n")
    assert gm.get("scene add --refresh n.csv", "dexterity", "max_hp") == (4, rolled)


def test_refresh_keeps_a_jam_while_the_weapon_lasts(gm):
    sheet = '[[npc]]\nname = "Guard"\nthreat = 8\nweapons = ["{}"]\n'
    gm.write("n.toml", sheet.format("buzzer"))
    gm("scene add", stdin=sheet.format("buzzer") + 'jammed = ["buzzer"]')
    assert gm.get("scene add --refresh n.toml", "jammed") == ["buzzer"]
    gm.write("n.toml", sheet.format("baton"))
    assert not gm.one("scene add --refresh n.toml").get("jammed")


def test_refresh_refuses_a_sheet_for_another_game(gm):
    gm("npc new Guard --threat 8 --add")
    gm.write("n.toml", '[[npc]]\nname = "Guard"\nphys = 2\n')
    gm.refuses("scene add --refresh n.toml", "Guard", "ghostburn", "voidmarked")


def test_a_block_that_is_repeated_is_one(gm):
    row = "| Name | Threat |\n|-|-|\n| Night Guard | 6 |\n\n"
    gm.write("bestiary/a.md", row * 2)
    assert gm.each("npc show night-guard night guard", "threat") == [6, 6]
    gm.write("bestiary/b.md", row.replace("6", "7"))
    gm.refuses("npc show night-guard", "names 2 blocks")


def test_two_layouts_tie_unless_they_are_the_same(gm):
    gm.write("bestiary/a.md", "| Name | Threat |\n|-|-|\n| Vex | 6 |")
    gm.write("bestiary/b.md", "## Vex\nThreat: 6")
    assert gm.get("npc show vex", "threat") == 6
    gm.write("bestiary/b.md", "## Vex\nThreat: 9")
    gm.refuses("npc show vex", "names 2 blocks", "a.md", "b.md")


def test_a_kept_copy_comes_before_toml_and_toml_before_notes(gm):
    gm.write("bestiary/a.md", "## Vex\nThreat: 1")
    gm.write("bestiary/b.toml", 'name = "Vex"\nthreat = 2')
    assert gm.get("npc show vex", "threat") == 2
    gm.write("bestiary/kept/vex.toml", 'name = "Vex"\nthreat = 3')
    assert gm.get("npc show vex", "threat") == 3


def test_an_encounter_that_cannot_be_read_matters_only_when_it_is_used(gm):
    gm.write("bestiary/a.md", "```encounter\ncreatures: [\n```\n## Vex\nThreat: 6")
    assert gm.line("npc show vex --get threat")[1:] == ("6\n", "")
    gm.refuses("scene add bestiary/a.md", "line 2", "not YAML")


def test_a_bad_row_costs_only_itself(gm):
    gm.write("bestiary/n.md", "| Name | Phys |\n|-|-|\n| Ann | lots |\n| Bo | 2 |\n")
    done = gm.line("npc tn bo --get defence_tn")
    assert done.out == "9\n" and "line 3" in done.err


def test_among_many_notes_only_those_that_could_name_someone_are_read(gm):
    prose = "They say that Captain Vorr was seen at the docks again, and with a friend.\n"
    for number in range(250):
        gm.write(f"bestiary/{number}.md", f"{prose}## Broken\nPhys 2, Dex 9000000")
    gm.write("bestiary/Captain Vorr.md", "Phys 4, Dex 2")
    for word in ("captain-vorr", "cap", "vorr"):
        assert gm.line(f"npc show {word} --get name")[1:] == ("Captain Vorr\n", "")
    gm.refuses("npc show captain-vor2", "Did you mean captain-vorr")
