"""Headings with keys, strips, front matter, fences and tables with no column of names."""

from random import Random

import pytest

VEX = [
    "### Vex\n- **Wits:** Hard (20)\n- **Threat**: +6\n- **Weapon:** pistol 5/8/12",
    "### Vex\nWits:: hard\nThreat:: 6\nWeapon:: pistol (5/8/12)",
    "Vex\nWits: Hard\nThreat: +6\nAttack: pistol\nDamage: 5/8/12",
    "**Vex**\n\nShe runs the door.\n\n**Wits** Hard **Threat** +6 **Weapon** pistol 5/8/12",
    "## Vex\n*Bouncer, and worse*\n\nWits: Hard | Threat: +6 | Weapons: pistol, 5/8/12",
    "## Vex\nWits Hard · Threat +6 · pistol 5/8/12",
    "## Vex\nWits Hard Threat +6\npistol 5/8/12",
    "## Vex\nWits: Hard, Threat: 6, Gear: rope, chalk, Weapon: pistol 5/8/12.",
    "## Vex\n<b>Wits:</b> Hard<br><b>Threat:</b> +6<br>Weapon: pistol 5/8/12",
    "## Vex\nWits – Hard\nThreat - 6\n\n| Attack | Range | Damage |\n|-|-|-|\n| pistol | near | 5/8/12 |",
    "```statblock\nname: Vex\nwits: hard\nthreat: 6\nactions:\n- {name: pistol, desc: 5/8/12 damage}\n- {name: Run, desc: Far.}\n```",
    "## Vex\n[wits:: hard] [threat:: 6] [weapon:: pistol 5/8/12]",
    "# [[Vex]]\n## Friends\nNone.\n## Stats\nWits: Hard\nThreat: 6\n## Attacks\n- **pistol:** 5/8/12",
    "## Vex\n**Stats:** Wits Hard, Threat +6\n**Weapons:**\n- pistol 5/8/12\n\n**Secrets:**\n- Owes money",
    "## Vex\n- Wits: Hard\n- Hooks:\n  - Debt: 500\n- Threat: 6\n- Weapons:\n  - pistol 5/8/12",
    "## Cast\n- Vex\n  - Wits: Hard\n  - Threat: 6\n  - Weapon: pistol 5/8/12\n- Moth, a friend",
    "## Cast\n- **Vex** — Threat +6, Wits Hard, pistol 5/8/12",
    "## The door\nName: Vex\nWits: Hard\nThreat: 6\nWeapon: pistol 5/8/12\n---\nMore prose.",
    "> [!infobox] Vex\n> Wits: Hard\n> Threat: 6\n> Weapon: pistol 5/8/12",
    "> [!infobox]\n> # Vex\n> ###### Stats\n> | Type | Stat |\n> |-|-|\n> | Wits | Hard |\n> | Threat | 6 |\n> | Weapon | pistol 5/8/12 |",
    "## Vex\n| | |\n|-|-|\n| **Wits** | Hard |\n| **Threat** | +6 |\n| Weapon | pistol 5/8/12 |",
    "## Vex\n| Wits | Hard |\n|-|-|\n| Threat | +6 |\n\nWeapon: pistol 5/8/12",
    "| Name | Vex |\n|-|-|\n| Wits | Hard |\n| Threat | 6 |\n| Weapon | pistol 5/8/12 |",
    "## Vex\n| Wits | Threat | Weapon |\n|-|-|-|\n| Hard | +6 | pistol 5/8/12 |",
    "| Title | Wits | Threat | Attack 1 | Attack 1 damage |\n|-|-|-|-|-|\n| Vex | Hard | 6 | pistol | 5/8/12 |",
    "---\nname: Vex\nwits: hard\nthreat: +6\nweapons: [pistol 5/8/12]\ntype: npc\ndate: 2026-01-02\n---\n# Other",
    "---\nwits: hard\nthreat: 6\nkind: human\n---\n# Vex\nWeapon: pistol 5/8/12\nMotive: revenge",
    "---\ntags: [npc]\n---\n# Vex\n```statblock\nwits: hard\nthreat: 6\nattacks:\n  - pistol: 5/8/12\n```",
    "```yaml\nname: Vex\nstats: {wits: hard, threat: 6}\nweapons:\n  - name: pistol\n    damage: [5, 8, 12]\n```",
    "```yaml\nnpcs:\n  - {name: Vex, wits: 20, threat: 6, weapon: pistol 5/8/12}\n```",
    "```statblock\nmonster: Vex\nusual: &gun pistol 5/8/12\nwits: hard\nthreat: 6\nweapon: *gun\n```",
]


@pytest.mark.parametrize("note", VEX)
def test_one_character_in_every_layout(gm, note):
    gm.write("bestiary/n.md", note)
    for who in ("bestiary/n.md", "vex"):
        vex = gm.one(f"npc show {who}")
        assert (vex["name"], vex["wits"], vex["threat"]) == ("Vex", 20, 6)
        assert [(each["name"], each["damage"]) for each in vex["weapons"]] == [("pistol", "5/8/12")]


@pytest.mark.parametrize(
    "stats",
    [
        "Extra: 4D+6\nSoak: 7\nAttack: gore (5D Hit, 8 DM)\nConcept: beast of burden",
        "Threat: 4D+6\nArmor: leather\nWeapon: gore (+1D Hit, +2 DM)",
        "4D+6, Mettle 4, Soak 7, Attack with gore (5D Hit, 8 DM)",
    ],
)
def test_mettle(gm, stats):
    numbers = gm.get("npc tn", "soak", "attack_difficulty", "damage", stdin=f"## Yak\n{stats}")
    assert numbers == (7, 5, 4 + 8)


def test_a_note_is_named_by_its_file(gm):
    gm.write(
        "bestiary/Night Porter.md", "---\nthreat: 7\ngear: [[Comms]]\n---\n## Stats\nWits: Easy"
    )
    assert gm.get("npc show night", "name", "wits", "gear") == ("Night Porter", 8, ["Comms"])


def test_several_in_one_note(gm):
    note = (
        "# Docks\n### Vorr (Named)\nStr 5, Dex 2, Phys 4, HP 14 (2d8+5)\n#### Abilities\n"
        "- **Void Nova:** TN 12, or burn.\n\n**3x Thug**\nPhys 2\n\n**Rusk (ally)**\nStr 2 | club 1d6\n\n"
        "### Mara (PC)\nDex: 3\n\n| Stat | Ann | Bo (x2) |\n|-|-|-|\n| Phys | 1 | 2 |\n"
    )
    joined = gm.all("scene add", note)
    assert [each["name"] for each in joined] == [
        *("Vorr", "Thug 1", "Thug 2", "Thug 3", "Rusk", "Mara", "Ann", "Bo 1", "Bo 2")
    ]
    vorr, *_, rusk, mara = joined[:6]
    assert (vorr["tier"], vorr["max_hp"], vorr["abilities"][0]["name"]) == (
        "named",
        14,
        "Void Nova",
    )
    assert (rusk["side"], mara["kind"]) == ("party", "pc")


@pytest.mark.parametrize(
    "note",
    [
        "### Vex\nHP: 20\nVoice: bored",
        "### Vex\nShe has a **Threat** that the players underrate, at Wits 20 or so.",
        "### Police\nThreat 6 is usual for them.",
        "### The gate\nStrength 5 is needed to lift it.\nDex 12, or fall in.",
        "### The lock\nTN: 12",
        "### Vex\nMotive: revenge\nNature: kind\nThreat: high\nStrength: loyal friends",
        "### Fire\n3D+3",
        "| Title | HP |\n|-|-|\n| Chapter 1 | 20 |",
        "### Bugbears\n**Ability Scores:** Strength +2; Dexterity +1",
        "### Loads\n- **Immobile**: no movement or other actions, POISE 0",
        "### Plate\n- Requires: Str 3, Dex 2",
        "| Vehicle | Speed | Frame |\n|-|-|-|\n| Bus | 4 | 13 |\n| Car | 5 | 9 |",
        "---\nsystem: ghostburn\ntitle: {{title}}: x\n---\nThreat, and more threat.",
        "```yaml\nserver: {port: 80}\n```",
    ],
)
def test_prose_is_no_block(gm, note):
    gm.write("bestiary/n.md", note)
    gm.refuses("npc show bestiary/n.md", "no stat block")
    assert gm.line("npc list").err == ""


@pytest.mark.parametrize(
    "note",
    [
        "### Goblin\n**AC** 15\n**HP** 7\nSTR 8, DEX 14, CON 10",
        "### Goblin\n| STR | DEX | WIS |\n|-|-|-|\n| 8 (-1) | 14 (+2) | 8 (-1) |",
        "---\nstr: 2\ndex: 3\nac: 12\n---",
        "### Goblin\nStrength: 2\nAgility: 4",
        "| Creature | Initiative | HP |\n|-|-|-|\n| Wyrm | 23 | 68/68 |",
        "| Name | AC | HP | Str |\n|-|-|-|-|\n| Goblin | 15 | 7 | 8 |\n| Orc | 13 | lots | 16 |",
        "```statblock\nname: Goblin\nhp: 7\nstats: [8, 14, 10, 10, 8, 8]\n```",
    ],
)
def test_another_games_block_is_passed_over(gm, note):
    gm.write("bestiary/n.md", note)
    gm.refuses("npc show bestiary/n.md", "another game")
    listed = gm.line("npc list --get source")
    assert listed.err == "" and "bestiary" not in listed.out


def test_a_system_column_claims_a_table_that_looks_like_another_games(gm):
    gm.write("n.csv", "Name,Str,Con\nOgre,4,3\n")
    gm.refuses("npc show n.csv", "line 1", "another game's stats (Con)", "System column")
    gm.write("n.csv", "Name,Str,Con,System\nOgre,4,3,voidmarked\n")
    assert gm.get("npc show n.csv", "strength", "custom") == (4, {"Con": "3"})


def test_gmkits_own_markdown_is_no_block(gm):
    for line in ("npc tn neon", "npc tn ironclad", "npc show marsh", "check heavy phys --tn 9"):
        gm(f"{line} --format markdown >> log.md")
    gm.refuses("npc show log.md", "no stat block")


@pytest.mark.parametrize(
    ("note", "line", "cause"),
    [
        ("## Vex\nThreat: 6\nWits: Hadr", 3, "wits"),
        ("## Vex\n\nThreat: 60", 3, "from 1 to 20"),
        ("## Vex\nStr 5, Dex two, Phys 4", 2, "dexterity"),
        ("## Vex\nThreat: 6\nPhys: 2", 3, "two games"),
        ("## Thugs\nPhys 2, Dex 1\nPhys 3, Dex 1", 3, "twice"),
        ("## Vex\nThreat: 6\nWeapon: pistol 12/8/5", 3, "minimum/normal/maximum"),
        ("---\nthreat: 6\nnotes: a: b\n---", 3, "YAML"),
        ("---\nthreat: 6\nnotes: *sly\n---", 3, "in quotes"),
        ('---\nthreat: 6\nnotes: "\\ud800"\n---', 1, "no character"),
        ("x\n```statblock\nname: Vex\nthreat: 6\nthreat: 7\n```", 5, "twice"),
        ("```statblock\nname: Vex\nthreat: 6\nfort: soft\n```", 4, "fort"),
        ("| Stat | Vex |\n|-|-|\n| Threat | 6 |\n| Fort | 9 |", 4, "fort"),
        ("```encounter\ncreatures:\n  - 2: Nobody\n```", 3, "Nobody"),
        ("## Vex\nExtends: Nobody\nThreat: 6", 2, "Nobody"),
    ],
)
def test_what_cannot_be_read_has_its_line(gm, note, line, cause):
    gm.write("n.md", note)
    gm.refuses("scene add n.md", f"n.md, line {line}:", cause)


def test_a_fault_in_any_layout_stops_a_note_that_was_named(gm):
    note = "## Plot\nThreat: 99\n\n| Name | Threat |\n|-|-|\n| Vex | 7 |"
    gm.refuses("npc show", "line 2", "from 1 to 20", stdin=note)


@pytest.mark.parametrize(
    "yaml",
    [
        "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
        + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12)),
        "deep: " + "[" * 60 + "]" * 60,
        "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 99)),
        "loop: &loop [*loop]",
        "long: [" + "x, " * 1_000_000 + "]",
    ],
    ids=["aliases", "brackets", "deep aliases", "an alias in itself", "values"],
)
def test_yaml_past_the_limits(gm, yaml):
    gm.write("n.md", f"```statblock\nname: Vex\nthreat: 6\n{yaml}\n```")
    gm.refuses("npc show n.md", "n.md, line", "limit")


def test_too_many_keys(gm):
    keys = "".join(f"Key{number}: x\n" for number in range(1000))
    gm.refuses("npc show", "limit", stdin=f"## Vex\nThreat: 6\n{keys}")


def test_yaml_with_no_end_to_its_brackets(gm):
    gm.refuses(
        "npc show", "line 2", "nesting", stdin="```yaml\nname: A\nthreat: 6\nx: " + "[" * 100_000
    )


def test_yaml_values_stay_text(gm):
    note = "---\nname: No\nthreat: 010\nborn: 1:30\nrun: !!python/name:os.system x\n---"
    shown = gm.get("npc show", "name", "threat", "custom", stdin=note)
    assert shown == ("No", 10, {"born": "1:30", "run": "x"})


def test_a_sheet_down_the_page(gm):
    gm.write("n.csv", "Stat,Vex,Moth\nThreat,6,3\n")
    assert gm.each("npc show n.csv", "threat") == [6, 3]


@pytest.mark.parametrize("seed", range(3))
def test_fuzzed_notes_are_read_or_refused(gm, seed):
    encounter = (
        "```encounter\ncreatures:\n  - 2: Redline Guard, 5, hidden\n  - {creature: Jinx}\n```"
    )
    pieces = [
        "",
        *'()[]{}*&!|,.:"#+-9dx \n\t\\',
        "²",
        "- ",
        "\n  - ",
        "**",
        "::",
        "\n---\n",
        "\x01",
    ]
    random, codes = Random(seed), set()
    for _ in range(300):
        text = list("\n\n".join(random.choices([*VEX, *[encounter] * 4], k=random.randint(1, 2))))
        for _ in range(random.randint(1, 5)):
            at = random.randrange(len(text))
            text[at : at + random.randint(0, 4)] = random.choice(pieces)
        done = gm.line("npc show", "".join(text))
        codes.add(done.code)
        assert done.code == 0 or not done.out
    assert codes == {0, 2}
