"""Notes and spreadsheets. Every character and weapon here is made up."""

import csv
import subprocess
import sys
import tomllib
from pathlib import Path
from random import Random

import pytest

from casts import GHOSTBURN, METTLE, VOIDMARKED

VEX = (
    "| Name | Attitude | Wits | Fort | Threat | Health Array | Armor | Gear |\n|-|-|-|-|-|-|-|-|\n"
    "| **Vex**, the Knife | \\[[[Keywords/Hostile\\|Hostile]]\\] | Easy (8) | Hard (20) | +6 | 30/15/3 "
    "| [[Soft Armor]] <br>(worn) | [[Guns/Acme K2|Acme K2]] (stolen), [Comms](comms.md) |\n"
)
K2 = (
    "| Cost | Weapon | Weapon Type | Optimal Range | Single Shot | Burst Fire | Full Auto |\n"
    "|-|-|-|-|-|-|-|\n| 4,200 | Acme K2 | [SMG] | [Close], [Nearby] | 4/7/11 | 6/9/16 | - |\n"
)
BANDIT = (
    "- **Bandit:** Threat 3D+4, Mettle 6, Soak 5, Attack with axe (4D Hit, 7 DM, Parry +1) or bow "
    "(3D Hit, 6 DM, Range 4), Speed 1. Greedy."
)
YAK = "- **Yak:** *4D+6, Speed 2, Attack (gore 6 DM)*. Shaggy."
BRUTE = "Dock Brute (Phys 3, Dex 2): Defence 2, TN 10"


def test_a_ghostburn_table(gm):
    vex = gm.one("npc show", stdin=VEX)
    told = [
        vex[name]
        for name in ("name", "attitude", "wits", "fort", "threat", "max_hp", "armor", "gear")
    ]
    assert told == [
        "Vex, the Knife",
        "hostile",
        8,
        20,
        6,
        30,
        "soft armor",
        ["Acme K2 (stolen)", "Comms"],
    ]


@pytest.mark.parametrize(
    "line",
    [
        BANDIT,
        BANDIT.replace(":**", "**:"),
        BANDIT.replace(" Hit", ""),
        BANDIT.replace(":**", "**"),
        BANDIT.replace("4, Mettle", "4. Mettle").replace("5, Attack", "5 Attack"),
        BANDIT.replace("** Threat", "**Threat"),
        BANDIT.replace(" or bow", "\n  or bow"),
        BANDIT.replace(" or bow", ", bow"),
        BANDIT.replace("+4,", "+4"),
        BANDIT.replace("+4,", "+4 (tough),"),
        BANDIT.replace(" or bow", " & bow").replace(" Hit", " to Hit"),
        BANDIT.replace("- **Bandit:**", "Bandit:").replace(" ", "\u00a0"),
        f"> [!note] Foes\n> {BANDIT}",
        f"---\ntags: [a]\n---\n# Foes\n\n1. Outer\n    {BANDIT}",
    ],
)
def test_a_foe_line_prints_totals(gm, line):
    gm.write("foes.md", line)
    numbers = "name", "max_hp", "soak", "attack_difficulty", "damage"
    assert gm.get("npc tn foes.md", *numbers) == ("Bandit", 6, 5, 4, 3 + 7)
    assert gm.get("npc tn foes.md --weapon bow", *numbers) == ("Bandit", 6, 5, 3, 3 + 6)
    assert "printed Soak of 5 is kept, though the rules give 4" in gm.line("npc tn foes.md").err


@pytest.mark.parametrize(
    ("line", "weapons"),
    [
        (YAK, [("gore", 0, 0)]),
        (
            "**Yak, old**: *4D+6, Attack (gore 7 DM, kick +1D, 5 DM)*",
            [("gore", 0, 1), ("kick", 1, -1)],
        ),
        ("Yak: 4D+6, Speed 2", []),
    ],
)
def test_the_older_foe_line(gm, line, weapons):

    (yak,) = tomllib.loads(gm("npc show", stdin=line))["npc"]
    assert [(w["name"], w.get("hit", 0), w["dm"]) for w in yak.get("weapons", ())] == weapons
    assert yak["extra"] == "4D+6"


@pytest.mark.parametrize(
    ("line", "tn"),
    [
        (BRUTE, 10),
        ("- **Dock Brute** (Physique 3, Dexterity 2) — Defense 2 → **TN 10**. Slow.", 10),
        ("**Dock Brute (Phys 3, Dex 2):** Defence 4, TN 12", 12),
        ("Dock Brute (Phys 3, Dex 2): Defence 3", 11),
        ("Dock Brute (Phys 3, Dex 2, huge): Defence 2 — TN 10 — slow, and easy to fool", 10),
        ("Dock Brute (Phys 3, Dex 2): Defence 2, TN 13", 13),
    ],
)
def test_a_profile_line(gm, line, tn):
    assert gm.get("npc tn", "name", "defence_tn", stdin=line) == ("Dock Brute", tn)
    assert ("printed TN" in gm.line("npc tn", line).err) == (tn != 10)


@pytest.mark.parametrize(
    "text",
    [
        "The brute (Phys 3, Dex 2) guards the door, at TN 10.",
        "Trap: 2D+3, then poison.",
        "Goblin: 2d6, Speed 30 feet.",
        "A yak is 4D+6, Speed 2, and shaggy.",
        "| Name | Price |\n|-|-|\n| Lantern | 4 |",
        "| Name | Motive |\n|-|-|\n| Vex | Revenge |",
        f"```text\n{BRUTE}\n```",
        f"<!--\n{BRUTE}\n-->",
        f"---\nsummary: x\nfoe: {BRUTE}\n---\nProse.",
    ],
)
def test_prose_is_no_block(gm, text):
    gm.write("bestiary/note.md", text)
    gm.refuses("npc show bestiary/note.md", "no stat block", "profile line")
    assert gm.line("npc list").err == ""


@pytest.mark.parametrize(
    ("name", "text", "place", "cause"),
    [
        ("a.csv", "Title\n\nName,Threat\nCop,6\nClerk,lots\n", "line 5, column 2", "threat"),
        ("a.csv", 'Name,Notes,Threat\nCop,"a\nb",6\nClerk,,\n', "line 4, column 1", "no numbers"),
        ("a.csv", "Name,Threat\n,6\n", "line 2, column 1", "no name"),
        ("a.csv", "Name,Threat\nCop,6,9\n", "line 2, column 3", "last column"),
        ("a.csv", "Name,Threet\nCop,6\n", "line 2, column 2", "threat"),
        ("a.csv", 'Name,Threat,Notes\nCop,6,"big\nClerk,2,\n', "line 2, column 3", "never closes"),
        ("a.csv", "Name,Threat,Health Array\nCop,2,10/5/2001\n", "line 2, column 3", "date"),
        ("a.csv", "Weapon,Single Shot\nK2,2012-05-08\n", "line 2, column 2", "date"),
        (
            "a.md",
            "x\n\n| Name | Threat |\n|-|-|\n| Cop | 6 | 7 |\n",
            "line 5, column 3",
            "last column",
        ),
        ("a.md", "x\nBrute (Phys 3, Dex two): TN 9", "line 2, column 16", "Dex two"),
        ("a.md", "- **Vole:** *1D-1, Speed 1*", "line 1, column 12", "1D-1"),
        ("a.md", "Wisp: Threat 3D+X, Mettle 6", "line 1, column 14", "3D+X"),
        ("a.md", "Yak: 4D+6, Soak lots", "line 1, column 12", "Soak lots"),
        ("a.md", "Yak: 4D+6, Attack with horn (5D Hit, x DM)", "line 1, column 30", "x DM"),
        ("a.md", 'x\n\n```toml\n[[npc]]\nname = "A"\ndex = "x"\n```', "line 6", "dexterity"),
    ],
)
def test_a_row_that_cannot_be_read(gm, name, text, place, cause):
    gm.write(name, text)
    gm.refuses(f"scene add {name}", f"{name}, {place}", cause)


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_sheets(gm, delimiter, encoding):
    rows = ["Gang,,,,", ",,,,", "Kind,Name,Bonus,Threat,HP", "PC,Zoë,3,-,30", "npc,Cop,,+6,"]
    sheet = "\r\n".join(rows).replace(",", delimiter).encode(encoding)
    assert [(e["name"], e["kind"], e["max_hp"]) for e in gm.all("npc show", sheet)] == [
        ("Zoë", "pc", 30),
        ("Cop", "npc", 30),
    ]


def test_attacks_with_no_dm(gm):
    line = "Knight: Threat 4D+4, Attack with shield (Shield +2), net (5D Hit) or sword (6D, 6 DM)"
    assert gm.get("npc tn", "to_hit", "attack_difficulty", "damage", stdin=line) == (6, 6, 10)
    assert "'net' has no DM" in gm.line("npc tn", line).err


def test_worn_and_built_in_armor_in_one_cell(gm):
    cell = "[[Leather Jacket]] <br>(worn)<br>[[Dermal Armor]] (aug)"
    gm(
        "scene add",
        stdin=f"| Name | Threat | Armor |\n|-|-|-|\n| Borg | 6 | {cell} |\n| Cop | 6 | None |",
    )
    blow = "--damage 1/2/3 --total 14 --group"
    assert gm.each(f"duel pc borg,cop {blow} blades", "loss") == [1, 2]
    assert gm.each(f"duel pc borg,cop {blow} small-arms", "loss") == [1, 2]


def test_a_row_of_totals_is_no_character(gm):
    sheet = "Name,Dex\nRat,2\nBat,3\nTotal,5\n"
    assert [each["name"] for each in gm.all("npc show", sheet)] == ["Rat", "Bat"]
    assert "Line 4" in gm.line("npc show", sheet).err


def test_other_columns(gm):
    sheet = "Name,Str,Weapon,Damage,Motive,Faction\nThug,2,club,1d6,revenge,Docks\n"
    thug = gm.one("npc show", sheet)
    assert thug["custom"] == {"Faction": "Docks", "motive": "revenge"}
    assert thug["weapons"][0]["damage"] == "1d6"
    assert gm.get("npc tn", "max_hp", "soak", stdin="Name,Threat,Mettle,Soak\nYak,4D+6,9,7") == (
        9,
        7,
    )


def test_the_armory(gm):
    gm.write("bestiary/gang.md", VEX.replace("[[Soft Armor]]", "Tarp"))
    gm.write("bestiary/gear/k2.md", K2)
    gm.write("bestiary/gear/armor.csv", 'Cost,Armor,Rated Against\n5,Tarp,"[Blades], [Small Arms]"')
    gm("scene add vex", "pc new Rook --bonus 6 --hp 30 --weapon 'acme k2' --add")
    assert gm.get("duel vex rook --trick burst-fire --total 20", "damage", "loss") == (9, 9)
    assert gm.get("duel rook vex --total 14", "damage", "loss") == (7, 4)
    assert 'burst = "6/9/16"' in gm("npc show bestiary/gang.md")


def test_a_mettle_weapon_table_in_the_same_input(gm):
    gm.write("a.csv", 'Name,Extra,Gear\nPikeman,3D+3,"Pike, short"\nGunner,3D+3,Harpoon gun\n')
    gm.write(
        "b.csv", 'Weapon,Hit,DM,Special\n"Pike, short",+1D,FRAME+2,2H\nHarpoon gun,-,7,Range 2'
    )
    assert gm.each("npc tn a.csv b.csv", "damage") == [3 + 3 + 2, 3 + 7]
    assert gm.each("npc tn b.csv a.csv", "attack_difficulty") == [4, 3]
    gm.refuses("npc show b.csv", "no stat block")


def test_a_note_comes_after_handles_and_toml_and_before_the_samples(gm):
    gm("npc new Vexing --phys 1 > a.toml", "scene add ironclad-enforcer")
    gm.write("bestiary/a.toml", (gm.folder / "a.toml").read_text())
    gm.write(
        "bestiary/b.md",
        "\n".join(f"{n} (Phys 9, Dex 1): TN 13" for n in ("Vexing", "Vexed", "Kessa", "Eel")),
    )
    assert gm.each("npc tn vexing vexed kes e", "name") == [
        "Vexing",
        "Vexed",
        "Kessa",
        "Ironclad Enforcer",
    ]
    assert gm.get("npc tn vexing", "physique") == 1
    gm.refuses("npc tn vex", "vexing or vexed")


def test_workbooks(gm):
    gm.write("bestiary/gang.xlsx", b"PK\3\4")
    gm.refuses("npc show gang.ods", "CSV")
    gm.refuses("npc show vex", "gang.xlsx", "CSV")


def test_csv_reads_back_the_same_and_holds_no_formula(gm):

    gm(
        *VOIDMARKED,
        *METTLE[:2],
        GHOSTBURN[2],
        "condition add mara dazed --rounds 2",
        "health mara -3",
    )
    for text in ("=SUM(A1)", "+1 Sword", "@x", "-x", "'q", '"q"', "[a] *b*", "a, b; c", "{x}"):
        gm.run(
            [
                "npc",
                "new",
                f"--name={text} Z",
                "--dex=-1",
                f"--notes={text}\n=2",
                f"--gear={text}",
                f"--custom={text[1:]}k={text}",
                "--add",
            ]
        )
    sheet = gm("scene --format csv")
    assert gm("npc show", stdin=sheet) == gm("scene | npc show")
    assert len(gm.all("npc show", sheet)) == 19
    cells = [cell for row in csv.reader(sheet.splitlines()) for cell in row]
    assert {cell for cell in cells if cell.startswith(("=", "+", "-", "@"))} == {"-1"}
    (row,) = csv.DictReader(gm("duel mara t1 --total 12 --damage 4 --format csv").splitlines())
    assert (row["hit"], row["loss"], row["target"]) == ("true", "4", "dock-thug-1")


def test_fuzzed_lines_are_read_or_refused(gm):
    random, outcomes = Random(13), set()
    for _ in range(500):
        text = list(random.choice([BANDIT, YAK, BRUTE, VEX, K2, "Name,Dex,HP\nRat,2,2d4"]))
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(text))
            text[at : at + random.randint(0, 3)] = random.choice(
                ["", *'()[]*|,.:"+-9D \n\\', "²", " or "]
            )
        done = gm.line("npc show", "".join(text))
        outcomes.add(done.code)
        assert done.code == 0 or not done.out
    assert outcomes == {0, 2}


def test_toml_alone_does_not_load_the_markdown_parser(gm):
    gm.write("bestiary/a.toml", '[[npc]]\nname = "Vex"\nthreat = 6\ngear = ["Comms"]')
    gm.write("bestiary/b.md", "Vex has Comms.")
    code = "import sys; from gmkit.cli.program import run; run(['--campaign', '.', 'npc', 'tn', 'vex']); print('markdown_it' in sys.modules)"
    out = subprocess.check_output(
        [sys.executable, "-c", code], cwd=gm.folder, text=True, encoding="utf-8"
    )
    assert "Vex" in out and out.endswith("False\n")


def test_a_weapon_whose_name_has_a_comma_is_one_weapon(gm):
    note = """
| Name | Extra | Weapons | Gear |
|---|---|---|---|
| Guard | 3D+3 | Pike, short, Whip | None |
| Sentry | 3D+3 | N/A | Pike, short |

| Weapon | Hit | DM |
|---|---|---|
| Pike, short | +1D | FRAME+2 |
| Pike | +1D | FRAME+4 |
| Whip | 0 | FRAME |
"""
    guard, sentry = gm.all("npc show", note)
    assert [(each["name"], each["dm"]) for each in guard["weapons"]] == [
        ("Pike, short", 2),
        ("Whip", 0),
    ]
    assert [each["name"] for each in sentry["weapons"]] == ["Pike, short"]
    assert guard["gear"] == []


@pytest.mark.parametrize(
    "stats", ["PHYS 1 / DEX 3", "Phys 1/Dex 3", "Phys 1 Dex 3", "Phys 1; Dex 3"]
)
def test_what_parts_a_profiles_stats(gm, stats):
    scout = gm.one("npc show", f"Scout ({stats}): Defence 2, TN 10")
    assert (scout["physique"], scout["dexterity"]) == (1, 3)


@pytest.mark.parametrize("sheet", ["Name,Threat,HP\nCop,4,2d8+4", "Name,Extra,HP\nCop,3D+3,2d8+4"])
def test_health_in_dice_is_not_compared_with_the_rules(gm, sheet):
    assert gm.line("scene add", sheet).err == ""
    assert 6 <= gm.get("health cop", "max_hp") <= 20


@pytest.mark.parametrize(
    "line",
    [
        "Lurker (Dex 4, ranged): Attack Value 9",
        "Lurker (Dex 4): ranged Attack Value 9",
        "Lurker (Dex 4): Attack Value 9 (ranged)",
    ],
)
def test_a_profile_says_how_it_attacks(gm, line):
    (lurker,) = tomllib.loads(gm("npc show", stdin=line))["npc"]
    assert (lurker["dexterity"], lurker["attack_value"], lurker["notes"]) == (4, 9, "ranged")


def test_every_sample_reads_back_from_csv(gm):
    assert gm("npc list --format csv | npc show") == gm("npc list | npc show")


@pytest.mark.parametrize(
    "sheet",
    [
        "Kind,Name,System\nnpc,Troll,mettle\nNPC,Yak,mettle",
        "Name,Role,Extra,Weakness\nTroll,Monster,5D+6,Poise\nYak,Creature,4D+6,Nature",
        "| Name | Side | Threat | Aim |\n|-|-|-|-|\n| Troll | Foe | 6 | Fort |\n| Yak | Foe | 2 | Wits |",
    ],
)
def test_a_row_with_a_headers_words_is_still_a_row(gm, sheet):
    assert [each["name"] for each in gm.all("npc show", sheet)] == ["Troll", "Yak"]


@pytest.mark.parametrize("name", ["neon-assassin", "marsh-troll", "ashen-marshal"])
def test_a_sheet_in_a_note_hides_only_itself(gm, name):
    gm(f"npc sheet {name} --format markdown > prep.md")
    note = Path("prep.md")
    note.write_text(f"{note.read_text()}\n## Bob\nStr 3, Dex 1\n")
    assert [one["name"] for one in gm.all("npc show prep.md")] == ["Bob"]


def test_gmkits_own_markdown_in_a_note_is_no_block(gm):
    gm(*VOIDMARKED, "duel mara t1 --total 12 --apply")
    for line in ("npc sheet", "scene", "scene --players", "recap", "health", "scene end"):
        gm(f"{line} --format markdown >> prep.md")
    gm.refuses("npc show prep.md", "no stat block")
