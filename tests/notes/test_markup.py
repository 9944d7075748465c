"""A note is read as a Markdown viewer shows it."""

import pytest

BRUTE = "(Phys 3, Dex 2): Defence 2, TN 10"
BANDIT = "Bandit: Threat 3D+4, Mettle 6, Soak 4, Attack with great axe (4D Hit, 7 DM) or bow (3D Hit, 6 DM, Range 4), Speed 1."


def read(gm, text, name="n.md"):
    gm.write(name, text)
    return gm.all(f"npc show {name}")


def names(gm, text, name="n.md"):
    return [each["name"] for each in read(gm, text, name)]


@pytest.mark.parametrize(
    "cell",
    [
        "20[1]",
        "20 [1]",
        "20[a]",
        "20<sup>1</sup>",
        "20<sub>2</sub>",
        "20[^a]",
        "20^[was 30]",
        "~~30~~ 20",
        "<del>30</del>20",
        "**20**[2]",
        "==20==",
        "20*",
        "20 %% 30? %%",
        "2<!-- x -->0",
        "[20]",
        "`20`",
    ],
)
def test_markup_never_joins_digits(gm, cell):
    (ogre,) = read(gm, f"| Name | Phys | HP |\n|---|---|---|\n| Ogre | 4 | {cell} |\n")
    assert ogre["max_hp"] == 20


@pytest.mark.parametrize("dice", ["1d6*2", "2*1d6*2", "(1d4+1)*2", "1d6 * 2", "1d6[fire]"])
def test_a_star_between_numbers_multiplies(gm, dice):
    expected = gm.get(f"npc new A --weapon 'club,damage={dice}'", "weapons")
    row = "Name,Phys,Weapon,Damage\nOgre,4,club,{}\n".format
    assert read(gm, row(dice), "n.csv")[0]["weapons"] == expected
    assert read(gm, row(f"**{dice}**").replace(",", " | "))[0]["weapons"] == expected


def test_a_sheet_is_not_markdown(gm):
    prose = "see [[Vex]], *run* & <b>hide</b> &amp; a_b_c"
    (ann,) = read(
        gm,
        f'Name,Phys,Gear,Notes\n**Ann**,[[2]],"[Knife](k.md), *Rope*, 2*4 plank","{prose}"\n',
        "n.csv",
    )
    assert (ann["name"], ann["physique"], ann["notes"]) == ("Ann", 2, prose)
    assert ann["gear"] == ["Knife", "Rope", "2*4 plank"]
    gm.write("n.csv", "Name,Phys,HP\nAnn,2,20[1]\n")
    gm.refuses("npc show n.csv", "line 2, column 3")


@pytest.mark.parametrize(
    "name",
    [
        "[[Vex#Stats]]",
        "[[people/Vex#^a1b2]]",
        "[[Cast#Vex]]",
        "[[v|Vex]]",
        "![[vex.png]] Vex",
        "![[vex.png|90]]Vex",
        "![a](v.png) Vex",
        "- [ ] ==Vex==",
        "1. [?] ***Vex***",
        "> [!npc]- Vex",
        "-\u00a0Vex",
        "1.\u00a0Vex",
        "[Vex][1]",
        "Vex[^1]",
        "~~Moth~~ Vex",
        "<div>Vex",
        "\\[Vex\\]",
        "** Vex **",
    ],
)
def test_the_name_is_what_a_viewer_shows(gm, name):
    assert names(gm, f"{name} {BRUTE} ^block-id\n") == ["Vex"]


@pytest.mark.parametrize(
    "text",
    [
        f"%% to do %%\n\nVex {BRUTE} %% weak? %%\n\n%%\nCut {BRUTE}\n%%\n",
        f"%% Cut {BRUTE} %%\nVex {BRUTE}\n",
        f"Later %% maybe\n\nCut {BRUTE}\n\nnot %% then.\n\nVex {BRUTE}\n",
        f"`%%` opens one.\n\nVex {BRUTE}\n\n```\n%%\n```\n",
        f"<!--\n\nCut {BRUTE}\n\n-->\nVex {BRUTE}\n",
        f"It is 100%% sure.\n\nVex {BRUTE}\n",
        f"<div class='npc'>A boss.</div>\nVex {BRUTE}\n",
        f"---\n# a comment\nfoe: Cut {BRUTE}\n---\nVex {BRUTE}\n",
        f"~~Cut {BRUTE}~~\n\nVex {BRUTE}\n",
        "| Name | Phys |\n|---|---|\n%% | Cut | 1 | %%\n| ~~Moth~~ | 2 |\n| Vex | 3 |\n",
        "- | Name | Phys |\n  |---|---|\n  | Vex | 3 |\n",
        "> 1. Name | Phys\n>    ---|---\n>    [[v\\|Vex]] | 3\n",
    ],
)
def test_only_what_is_shown_is_read(gm, text):
    assert [(each["name"], each["physique"]) for each in read(gm, text)] == [("Vex", 3)]


def test_a_fault_after_a_comment_has_its_own_line(gm):
    gm.write(
        "n.md",
        "%%\none\ntwo\n%%\n| Name | Phys |\n|---|---|\n%% x %%\n| Vex | lots |\n| Bo | 1 |\n",
    )
    gm.refuses("npc show n.md", "line 8, column 2")


@pytest.mark.parametrize("line", [BANDIT, f"Vex {BRUTE}, Health 12, Attack Value 9"])
def test_a_stat_line_may_be_wrapped_anywhere(gm, line):
    whole = read(gm, line)
    for at in (at for at, letter in enumerate(line) if letter == " "):
        assert read(gm, f"{line[:at]}\n{line[at + 1 :]}") == whole, line[:at]


@pytest.mark.parametrize("gap", [" Greedy. ", " ", "<br>"])
def test_two_on_one_line(gm, gap):
    wolf = "Dr. Wolf: Threat 4D+2, Attack with bite (5D Hit, 4 DM)."
    bandit, second = read(gm, BANDIT + gap + wolf)
    assert (len(bandit["weapons"]), second["name"], second["attack_difficulty"]) == (
        2,
        "Dr. Wolf",
        5,
    )
    assert names(gm, f"Vex {BRUTE}.{gap}Moth {BRUTE}") == ["Vex", "Moth"]


def test_two_with_nothing_between_them_are_refused(gm):
    gm.write("n.md", f"\n{BANDIT[:-1]} Wolf: Threat 4D+2, Soak 2\n")
    gm.refuses("npc show n.md", "line 2", "a line of its own")


@pytest.mark.parametrize("gap", ["\t", ","])
def test_a_stray_quote_joins_no_rows(gm, gap):
    text = 'Name|Phys|Notes\nAnn|1|"Red to her friends\nBo|2|quiet\nCy|3|stands 6"\nDi|4|"tall\nand thin"\n'
    found = read(gm, text.replace("|", gap), "n.txt")
    assert [each["notes"] for each in found] == [
        '"Red to her friends',
        "quiet",
        'stands 6"',
        "tall\nand thin",
    ]


def test_a_whole_number_with_decimals(gm):
    (ann,) = read(gm, "Name;Phys;HP;Weapon;Damage;Price\nAnn;4.00;20,0;club;3.000;4.00\n", "n.csv")
    assert (ann["physique"], ann["max_hp"], ann["weapons"][0]["damage"]) == (4, 20, 3)
    assert ann["custom"] == {"Price": "4.00"}


def test_a_row_that_names_a_player(gm):
    found = read(
        gm, "Name,Player,Phys\nMara,Sam,2\nA,GM,2\nB,dm,2\nC,NPC,2\nD,,2\nE,-,2\n", "n.csv"
    )
    assert [each["kind"] for each in found] == ["pc", *["npc"] * 5]
    gm.write("n.csv", "Name,Player,Threat\nRook,Sam,4\n")
    gm.refuses("npc show n.csv", "line 2", "Only an NPC", "'Sam' plays it")
    gm.write("n.csv", "Name,Player,Threat,Kind\nRook,Sam,4,npc\n")
    assert gm.get("npc show n.csv", "kind") == "npc"
