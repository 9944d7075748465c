"""Notes in the bestiary are found in every way that a TOML block is."""

import pytest

FOES = "- Bandit, veteran: Threat 4D+5, Mettle 7, Soak 5\n- Bandit, green: Threat 2D+2\n"


def profile(name):
    return f"- {name} (Phys 3, Dex 2): Defence 2, TN 10\n"


def test_the_list_has_notes_and_sheets(gm):
    gm.write("bestiary/foes.md", FOES)
    gm.write("bestiary/cops.csv", "Name,Threat,Tags\nCop,6,law\n")
    assert gm.each("npc list", "id")[:3] == ["cop", "bandit-veteran", "bandit-green"]
    assert gm.each("npc list --tag law", "source") == ["bestiary/cops.csv"]


def test_a_pattern_finds_notes(gm):
    gm.write("bestiary/foes.md", FOES)
    assert gm.each("npc show 'bandit*'", "id") == ["bandit-veteran", "bandit-green"]


def test_a_typo_gets_a_suggestion_and_no_one_elses_warnings(gm):
    gm.write("bestiary/foes.md", FOES)
    assert "printed" not in gm.refuses("npc show bandit-veterna", "Did you mean bandit-veteran")


def test_a_note_that_cannot_be_read_is_mentioned_by_the_list(gm):
    gm.write("bestiary/foes.md", "Yak: 4D+6, Soak lots")
    assert "foes.md, line 1" in gm.line("npc list").err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("written", "word", "name"),
    [
        ("Søren", "soren", "Søren"),
        ("Łukasz", "luk", "Łukasz"),
        ("Żaneta", "zaneta", "Żaneta"),
        ("O’Brien", "obrien", "O’Brien"),
        ("Стражник", "страж", "Стражник"),
        ("Ren&eacute;e", "renee", "Renée"),
        ("Gri<b>mm</b>", "grimm", "Grimm"),
        ("#7", "'#7'", "#7"),
    ],
)
def test_a_name_however_it_is_written(gm, written, word, name, encoding):
    gm.write("bestiary/foes.md", profile(written).encode(encoding))
    assert gm.get(f"npc show {word}", "name") == name


def test_a_weapon_with_a_stroked_letter(gm):
    gm.write("bestiary/gang.md", "| Name | Threat | Gear |\n|-|-|-|\n| Vex | 6 | Bjørn K2 |")
    gm.write("bestiary/gun.md", "| Weapon | Single Shot |\n|-|-|\n| Bjørn K2 | 4/7/11 |")
    assert 'damage = "4/7/11"' in gm("npc show vex")


@pytest.mark.parametrize(
    "cell",
    [
        "[[{}]] under a coat",
        "[{}](things/it.md) - stolen",
        "**[[Things/{}]]** *hidden*",
        "[[{}]] w/ [Laser Sight](sight.md)",
        "[[{}]](worn)",
    ],
)
def test_a_remark_after_a_link_is_no_part_of_its_name(gm, cell):
    row = f"| Vex | 6 | {cell.format('Soft Armor')} | [[Comms]] and {cell.format('Acme K2')} |"
    gm.write("bestiary/gang.md", f"| Name | Threat | Armor | Gear |\n|-|-|-|-|\n{row}")
    gm.write("bestiary/gun.md", "| Weapon | Single Shot |\n|-|-|\n| Acme K2 | 4/7/11 |")
    assert gm.get("duel vex jinx --total 14", "damage") == 7
    # Soft armor moves Jinx's 5/8/12 one place down.
    assert gm.get("duel jinx vex --total 14", "loss") == 5


@pytest.mark.parametrize(
    "table",
    [
        "| Name | Melee Strike |\n|-|-|\n| Katana | 4/7/11 |",
        "| Melee Weapons | Type | Damage Array |\n|-|-|-|\n| Katana | [Long Blade] | 4/7/11 |",
        "| Weapon | Single Shot | Full Auto |\n|-|-|-|\n| **Odd** | | |\n| Katana | 4/7/11 | N/A |",
    ],
)
def test_less_regular_weapon_tables(gm, table):
    gm.write("bestiary/gang.md", "| Name | Threat | Gear |\n|-|-|-|\n| Vex | 6 | Katana |")
    gm.write("bestiary/arms.md", table)
    assert 'damage = "4/7/11"' in gm("npc show vex")
    is_strike = "melee strike" in gm("duel vex jinx --total 14")
    assert is_strike == ("Melee" in table)
