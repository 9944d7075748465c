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


def test_every_name_counts_in_a_large_vault(gm):
    for number in range(250):
        gm.write(f"bestiary/{number}.md", "Only prose.\n")
    gm.write("bestiary/foes.md", profile("The Old Grey Keeper of the Seventh Lighthouse"))
    gm.write("bestiary/more.md", FOES)
    assert gm.get("npc show lighthouse", "name").startswith("The Old")
    gm.refuses("npc show bandit-veterna", "Did you mean bandit-veteran")


@pytest.mark.parametrize(
    "note",
    [
        "### Ghoul\n- STR: 13\n- DEX: 15\n- CON: 10\n- WIS: 10\n- CHA: 6\n- HP: 22\n",
        "```statblock\nname: Ghoul\nac: 12\nhp: 22\nstats: [13, 15, 10, 7, 10, 6]\ncr: 1\n```\n",
        "| Name | STR | DEX | CON | WIS | CHA |\n|-|-|-|-|-|-|\n| Ghoul | 13 | 15 | 10 | 10 | 6 |\n",
    ],
)
@pytest.mark.parametrize("file", ["ghoul.md", "undead.md"])
def test_another_games_creature_is_said_to_be_one(gm, file, note):
    gm.write(f"bestiary/{file}", note)
    assert "Did you mean" not in gm.refuses("npc show ghoul", file, "another game's stats")
    assert "another game" not in gm.refuses("npc show zombie", "No one")


def test_a_block_that_cannot_be_read_is_not_suggested_for_itself(gm):
    gm.write("bestiary/lost.md", "```statblock\nname: Lost\nextends: Nobody\n```\n")
    assert "Did you mean" not in gm.refuses("npc show lost", "which it extends")


def test_a_lookup_warns_only_of_the_notes_that_have_its_word(gm):
    gm.write("bestiary/beasts.md", "Yak: 4D+6, Soak lots")
    gm.write("bestiary/foes.md", FOES)
    assert "beasts.md" not in gm.line("npc show bandit-green").err
    gm.refuses("npc show yak", "beasts.md, line 1")
