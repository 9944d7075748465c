"""Nothing under a character's name vanishes."""

import json
import re
from random import Random

import pytest

APE = "### Ape\nStr 4, Phys 4\n\n"


def read(gm, note):
    gm.write("n.md", note)
    return gm.one("npc show n.md")


def weapons(block):
    return [(one["name"], str(one.get("damage"))) for one in block.get("weapons", ())]


@pytest.mark.parametrize(
    "rest",
    [
        "#### Actions\n- **Bite.** 1d6 damage\n- **Howl.** Everyone hears it, and comes.",
        "#### Traits\n- **Bite**: 1d6\n- Howl: Everyone hears it, and comes.",
        "**Actions**\n\n***Bite.*** 1d6 damage.\n\n***Howl.*** Everyone hears it, and comes.",
        "Legendary Actions:\n- Bite 1d6\n- Howl - Everyone hears it, and comes.",
        "#### Attacks\n- **Bite.** 1d6\n#### Reactions\n- Howl. Everyone hears it, and comes.",
        "Weapon: Bite 1d6\n- Ability: Howl: Everyone hears it, and comes.",
        "```yaml\nactions:\n- {name: Bite, desc: 1d6}\n- name: Howl\n  desc: Everyone hears it, and comes.\n```",
        "```yaml\ntraits:\n  Bite: 1d6\n  Howl: Everyone hears it, and comes.\n```",
        "```yaml\nactions:\n- {name: Bite, damage: 1d6}\n- Howl: Everyone hears it, and comes.\n```",
    ],
)
def test_an_action_is_a_weapon_if_it_has_damage(gm, rest):
    ape = read(gm, APE + rest)
    assert weapons(ape) == [("Bite", "1d6")]
    assert ape["abilities"] == [{"name": "Howl", "text": "Everyone hears it, and comes."}]


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("Hit: 9 (2d6 + 2) damage.", "2d6+2"),
        ("Melee Attack: +4 to hit, reach 5 ft. Hit: 7 (2d6) piercing damage.", "2d6"),
        ("Hit: 7 (2d6) piercing damage plus 3 (1d6) cold damage.", "2d6+1d6"),
        ("2d6 plus 1d6 cold", "2d6+1d6"),
        ("1d8 slashing damage, and the target is dragged off", "1d8"),
    ],
)
def test_damage_in_a_sentence(gm, text, damage):
    assert weapons(read(gm, f"{APE}#### Actions\n- **Claw.** {text}")) == [("Claw", damage)]


@pytest.mark.parametrize(
    "rest",
    [
        "#### Abilities\n- **Void Nova.** Resilience(tn12), 2d6 damage, half, uses 1",
        "#### Actions\n- Void Nova Resilience(tn12) 2d6 half uses 1",
        "Ability: Void Nova, Resilience(tn12), 2d6 damage, half, uses 1",
        "```yaml\nactions: [{name: Void Nova, desc: 'Resilience(tn12), 2d6, half, uses 1'}]\n```",
    ],
)
def test_an_ability_is_a_description(gm, rest):
    nova = {"name": "Void Nova", "test": "Resilience(tn12)", "damage": "2d6", "half": True}
    assert read(gm, APE + rest)["abilities"] == [nova | {"uses": 1}]


@pytest.mark.parametrize(
    "text", ["Uses 2 daggers at once.", "Attack twice.", "Test your luck 3 ways."]
)
def test_a_sentence_is_no_description(gm, text):
    ape = read(gm, f"{APE}#### Actions\n- **Trick.** {text}")
    assert ape["abilities"] == [{"name": "Trick", "text": text}]


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("#### Weapons\n- Mk. II rifle 1d8", [("Mk. II rifle", "1d8")]),
        ("#### Weapons\n- Melee: old stick 1d8", [("old stick", "1d8")]),
        ("#### Actions\n- **Melee.** sword 1d8", [("sword", "1d8")]),
        ("#### Traits\n- **Regrowth.** Regains 1d6", []),
        ("#### Traits\n- **Pack.** 1d6 more arrive each round.", []),
    ],
)
def test_which_words_are_a_weapon(gm, rest, expected):
    assert weapons(read(gm, APE + rest)) == expected


def test_damage_that_its_game_cannot_have_stays_text(gm):
    yak = read(
        gm, "### Yak\nExtra: 4D+6\n#### Actions\n- **Gore.** 1d6 damage\n- **Kick.** 5D Hit, 8 DM"
    )
    assert yak["abilities"] == [{"name": "Gore", "text": "1d6 damage"}]
    assert yak["weapons"] == [{"name": "Kick", "hit": 5 - 4, "dm": 8 - 6}]


def test_a_bad_ability_is_refused_with_its_line(gm):
    gm.write("n.md", f"{APE}#### Abilities\n- **Nova.** Luck(tn12), 2d6")
    gm.refuses("npc show n.md", "n.md, line 5", "Nova")


def test_prose_goes_to_whoever_it_stands_under(gm):
    gm.write(
        "n.md",
        "# Docks\nIt rains.\n## Ape\nBig.\n\nStr 4, Phys 4\n### Lair\nA cave.\n"
        "## Market\nFish.\n\n**Eel**\n\nLong.\n\nPhys 1, Dex 3\n\nIt bites.\n"
        "## Cast\n- Rat: Phys 1, Dex 2\n  - It hides.\n- The end.",
    )
    notes = {one["name"]: one["notes"] for one in gm.all("npc show n.md")}
    assert notes == {"Ape": "Big.\nLair\nA cave.", "Eel": "Long.\nIt bites.", "Rat": "It hides."}


def test_a_stat_line_has_what_is_under_its_heading(gm):
    yak = read(gm, "## Yak\nYak: 4D+6, Attack (gore 6 DM).\n\nShaggy.\n### Traits\n- Cold: Never.")
    assert [one["name"] for one in (*yak["weapons"], *yak["abilities"])] == ["gore", "Cold"]
    assert "Shaggy." in yak["notes"]


def test_a_card_shows_the_start_of_long_notes(gm):
    gm.write("n.md", APE + "".join(f"She said {number} things.\n\n" for number in range(30)))
    card = gm("npc show n.md", width=80)
    assert "said 7 " in card and "said 8 " not in card and "--get notes" in card
    assert "said 29 " in gm("npc show n.md --get notes")


@pytest.mark.parametrize(
    ("stats", "expected"),
    [
        ("STR 4 (+2), PHYS 3 (+1)", {"strength": 4, "physique": 3}),
        ("STR: 4 (+2)\nPHYS: 3", {"strength": 4}),
        ("Phys: 4\nHP: 28 *(20 + 2 * PHYS)*", {"max_hp": 28}),
        ("9 HP, 3 DEX", {"max_hp": 9, "dexterity": 3}),
    ],
)
def test_a_number_with_its_working(gm, stats, expected):
    assert read(gm, f"### Ape\n{stats}").items() >= expected.items()


def test_a_score_with_a_modifier_is_still_another_games(gm):
    gm.write("n.md", "### Ogre\nSTR 19 (+4), DEX 8 (-1)")
    gm.refuses("npc show n.md", "another game")


def test_a_deep_list_costs_no_one(gm):
    def deep(levels):
        return "".join(f"{'  ' * level}- down\n" for level in range(levels)) + f"\n{APE}"

    assert read(gm, deep(50))["name"] == "Ape"
    gm.write("n.md", deep(52))
    gm.refuses("npc show n.md", "line 51", "50 levels")


@pytest.mark.parametrize(
    "line",
    [
        "### Ape\nStr 4, Phys 4, " + "and so on " * 600,
        "- Ape: Str 4, Phys 4, " + "and so on " * 600,
        "It goes on. " * 500 + "Yak: 4D+6, Attack (gore 6 DM).",
    ],
    ids=["strip", "item", "stat line"],
)
def test_a_long_line_of_stats_is_refused(gm, line):
    gm.write("n.md", f"{line}\n\n### Eel\nPhys 1, Dex 2")
    gm.refuses("npc show n.md", "n.md, line", "at most")


PIECES = [
    "{0} {1} {2} {3}.",
    "*{0} {1}*, and {2}.",
    "{0} {1}",
    "**{0}**",
    "**{0}**\n{1}: {2}",
    "**{0}.** {1} {2}.",
    "{0}: {1} {2}",
    "- {0} {1}\n- {2}: {3}",
    "- {0}:\n  - {1}\n    - {2} {3}",
    "> {0} {1}!",
    "1. {0} {1}\n2. {2}",
    "#### {0}\n{1} {2}.",
    "#### {0}\n- {1}: {2}\n##### {3}",
    "#### Tactics\n{0} {1}.",
    "#### Actions\n- **{0}.** {1} {2}, {3}.",
    "#### Actions\n- **{0}.** 1d6 damage, {1} {2}\n  - {3}",
    "#### Actions\n**{0}.** {1} takes 7 (2d6) damage {2}.",
    "#### Traits\n- {0}\n- {1} {2} {3} and so on and on.",
    "#### Attacks\n- {0}: {1} {2}\n- {3} 1d4",
    "#### Abilities\n- {0}: heals 3, {1} {2}",
    "#### Gear\n- {0}\n- {1} ({2})",
    "Ability: {0}: {1}, {2}; {3}",
    "| {0} | {1} |\n|-|-|\n| {2} | {3} |",
    "He is [{0}:: {1}] and {2}.",
    "```yaml\n{0}: {1}\nactions:\n- {{name: {2}, desc: {3}}}\n```",
]


@pytest.mark.parametrize("seed", range(40))
def test_every_word_under_a_name_is_in_its_block(gm, seed):
    random = Random(seed)
    letters = [a + b + c for a in "bdfgklmnpz" for b in "aeiou" for c in "bdfgklmnpz"]
    words = (f"Q{one}x" for one in random.sample(letters, len(letters)))
    pages = {}
    for name in ("Ape", "Eel"):
        pieces = [one.format(*(next(words) for _ in range(4))) for one in random.sample(PIECES, 6)]
        pages[name] = "\n\n".join([f"### {name}\nStr 4, Phys 4", *pieces])
    gm.write("n.md", "\n\n".join(pages.values()))
    blocks = {one["name"]: json.dumps(one).lower() for one in gm.all("npc show n.md")}
    assert blocks.keys() == pages.keys()
    for name, page in pages.items():
        written, kept = (set(re.findall(r"q...x", text)) for text in (page.lower(), blocks[name]))
        assert not written ^ kept, (written ^ kept, page)
