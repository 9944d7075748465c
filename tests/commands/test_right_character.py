"""A line acts on the character, and at the moment, that the GM's screen suggests."""

import random
import shlex

import pytest

from casts import GHOSTBURN, METTLE, VOIDMARKED
from harness import shell


@pytest.fixture
def gray(gm):
    gm("npc new 'Captain Gray' --named --phys 5 --hand-size 2 --weapon club,damage=1 --add")
    assert gm.get("scene", "handle") == "g"
    gm("pc new Mara --str 9 --weapon axe,damage=2 --add")
    return gm


@pytest.mark.parametrize("rival", ["npc new Goblin --add", "npc set mara --name Goblin"])
@pytest.mark.parametrize(
    ("line", "field"),
    [
        ("health g -3", "id"),
        ("health G", "id"),
        ("play g -3", "id"),
        ("npc tn g", "id"),
        ("npc keep g", "id"),
        ("hand g", "id"),
        ("condition add g prone", "id"),
        ("scene remove g", "id"),
        ("duel goblin g", "target"),
        ("check g str --tn 3", "who"),
    ],
)
def test_a_handle_means_one_character(gray, rival, line, field):
    gray(rival)
    assert gray.get(line, field) == "captain-gray"


def test_a_handle_wins_over_a_template_that_comes_later(gray):
    gray.write("bestiary/g.toml", '[[npc]]\nname = "Ghoul"\n')
    assert gray.get("npc tn g", "id") == "captain-gray"


def test_last_and_vary_take_the_handle_too(gray):
    gray("npc new Goblin --weapon club,damage=1 --add", "duel mara g,goblin --total 30,30")
    assert gray.each("last g", "target") == ["captain-gray"]
    gray("duel mara goblin")
    assert gray.each("last g", "target") == ["captain-gray"]
    assert "copies of Captain Gray" in gray("simulate --vary g --fights 5")


def test_a_name_that_is_someones_handle(gray):
    assert "G answers to g_1" in gray.run("npc new G --add").err
    assert gray.each("health g g_1", "id") == ["captain-gray", "g"]
    assert gray.get("health G", "id") == "g"


ODD_NAMES = ["47", "1-3", "1", "0 0", "2d6", "d", "D 6", "-", "?", "7 of 9", "pcs", "x.toml", "a,b", "#1", "٣", "² ³", "_", "n", "5D", "+3", "é", "t1", "T 1", "9" * 30]  # fmt: skip


@pytest.mark.parametrize("seed", range(12))
def test_any_name_has_a_handle_that_works(gm, seed):
    rng = random.Random(seed)
    for name in [*ODD_NAMES[2 * seed : 2 * seed + 2], *rng.sample(ODD_NAMES, 3)]:
        gm(f"npc new --count {rng.choice([1, 2, 3])} --add -- {shlex.quote(name)}")
    gm("next", "scene --players", "recap")
    for each in gm.all("scene"):
        for line in ("health {} +1", "play {} +1", "npc tn {}"):
            assert gm.get(line.format(shlex.quote(each["handle"])), "id") == each["id"]


def test_a_stored_scene_with_such_names_is_shown(gm):
    gm("npc new Guard --count 2 --add")
    path = gm.folder / ".gmkit/scene.toml"
    lines = [line for line in path.read_text().split("\n") if not line.startswith("handle")]
    path.write_text("\n".join(lines).replace("Guard", "47").replace("guard", "47"))
    assert gm.each("scene", "name") == ["47 1", "47 2"]


@pytest.mark.parametrize("start", ["next", "note no turns"])
def test_groups_are_in_the_screens_order(gm, start):
    gm(*VOIDMARKED, "scene order oskar t3", start)
    screen = gm.each("scene", "id")
    assert screen == ["oskar", "dock-thug-3", "dock-thug-1", "dock-thug-2", "mara", "captain-vorr"]
    for group in ("pcs", "npcs", "thugs", "'*'", "'dock*'"):
        found = gm.each(f"health {group}", "id")
        assert found == [who for who in screen if who in found]
    assert gm.each("play t1-2 pcs 3 12", "hit") == [True, False]
    assert gm.each("last", "target") == ["oskar", "mara"]


def test_a_second_place_in_the_order_is_not_dropped_in_silence(gm):
    gm(*VOIDMARKED)
    assert "gmkit next vorr" in gm.run("scene order vorr mara vorr").err
    assert gm.run("scene order vorr npcs").err == ""


def _dazed_by_round(gm, who, rounds):
    """Whether they are dazed in each of their next turns."""
    seen = []
    while len(seen) < rounds:
        if who in gm.get("next", "turn"):
            seen.append("dazed" in gm.get(f"npc show {who}", "conditions"))
    return seen


@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("who", ["mara", "captain-vorr"])
@pytest.mark.parametrize(
    "line", ["condition add {} dazed --rounds {}", "npc set {} --condition dazed,rounds={}"]
)
def test_rounds_cover_that_many_turns_whether_or_not_the_bearer_has_acted(gm, line, who, rounds):
    gm(*VOIDMARKED, "next", "next", line.format(who, rounds))
    assert gm.get(f"npc show {who}", "condition_rounds") == {"dazed": rounds}
    assert _dazed_by_round(gm, who, 3) == [True] * rounds + [False] * (3 - rounds)


def test_so_do_the_rounds_that_a_weapon_inflicts(gm):
    gm.write(
        "a.toml",
        "name = 'Ogre'\nphys = 9\nweapons = [{name = 'maul', damage = 1, inflicts = {name = 'dazed', rounds = 1}}]",
    )
    gm(VOIDMARKED[0], "scene add a.toml", "next", "next", "play ogre mara 1")
    assert _dazed_by_round(gm, "mara", 2) == [True, False]


def test_one_who_has_the_turn_and_has_not_used_it_counts_this_round(gm):
    gm(*VOIDMARKED, "next", "play mara dazed 1")
    assert _dazed_by_round(gm, "mara", 1) == [False]


@pytest.mark.parametrize(
    ("cast", "lines", "words"),
    [
        (VOIDMARKED, ("health t1 --to 0", "duel mara t1"), "Dock Thug 1 is already down"),
        (GHOSTBURN, ("health g1 --to 2", "duel rook g1 --odds"), "Guard 1 is already defeated"),
        (METTLE, ("health bryn -9", "duel g1 bryn"), "Bryn is already fallen"),
    ],
)
def test_an_attack_on_someone_who_is_out_says_so(gm, cast, lines, words):
    assert words in gm(*cast, *lines)


@pytest.mark.parametrize("contest", ["duel bryn g1", "check bryn poise --vs 3"])
@pytest.mark.parametrize("twist", ["--score 3", "--dice 1,6"])
def test_a_score_mends_the_twist(gm, contest, twist):
    gm(*METTLE, f"{contest} --score 2 --edge 2", f"last --twist {twist}")
    assert gm.get("last --score 5", "score", "twisted", "success") == (5, True, True)


def test_a_score_mends_a_defend_that_was_announced(gm):
    gm(*METTLE, "duel g1 bryn --score 1", "last --defend --score 2")
    assert gm.get("last --score 5", "score", "defend.score") == (1, 5)
    gm("duel g1 bryn --score 1 --defend")
    assert gm.get("last --score 5", "score", "hit") == (5, False)


def test_a_template_by_any_word_of_its_name(gm):
    gm.write(
        "bestiary/a.toml",
        'npc = [{name = "Captain Vorr"}, {name = "Old Cole"}, {name = "King Cole"}]',
    )
    assert gm.each("scene add vorr enforcer", "id") == ["captain-vorr", "ironclad-enforcer"]
    gm.refuses("scene add cole", "old-cole or king-cole")


def test_a_wounded_boss_who_is_removed(gm):
    gm(*VOIDMARKED, "health vorr,t1 -2")
    assert gm.run("scene remove vorr t1").err.count("npc keep") == 1
    assert gm.get("npc keep captain-vorr", "hp") == 26


def test_setting_someone_in_the_scene_as_if_by_a_filter(gm):
    gm(*VOIDMARKED)
    assert "Captain Vorr in the scene" in gm.line("npc set vorr --name Twin >> notes.toml").err
    assert gm.line("npc set redline --name Sniper >> notes.toml").err == ""


@pytest.mark.parametrize(
    ("who", "warned"), [("t1", True), ("t2", True), ("t3", False), ("thugs", False)]
)
def test_a_hidden_copy_that_leaves_a_gap(gm, who, warned):
    gm(*VOIDMARKED)
    assert ("gap in the numbers" in gm.run(f"npc set {who} --hidden").err) == warned


@pytest.mark.parametrize("start", ["next", "note no turns"])
@pytest.mark.parametrize(
    ("cast", "first", "second"),
    [(VOIDMARKED, "mara", "oskar"), (GHOSTBURN, "rook", "wren"), (METTLE, "bryn", "cole")],
)
def test_cover_and_prone_end_with_the_scene_unless_they_are_timed(gm, cast, first, second, start):
    gm(*cast, start, f"condition add {first} cover,prone,note:wet")
    gm(f"condition add {second} cover,prone --rounds 3", "scene end")
    assert gm.each("scene", "conditions") == [["note:wet"], ["cover", "prone"]]


def test_staggered_is_said_once(gm):
    gm(*METTLE, "health bryn -9", "condition add bryn staggered", "next")
    for line in ("scene", "scene --players", "next bryn", "npc sheet", "health"):
        assert gm(f"{line} --format plain").count("staggered") == 1, line


@pytest.mark.parametrize(
    "line",
    ["kestrel --defence 3", "'Redline Guard' --adv", "tamsin", "town --defend", "jinx --total 9"],
)
def test_the_hint_for_one_name_works(gm, line):
    hints = [each.strip() for each in gm.refuses(f"duel {line}", "two sides").split("\n")[1:-1]]
    assert hints
    gm(*hints)


def test_setting_the_fields_of_a_weapon_that_is_there(gm):
    club = "npc new A --weapon club,damage=3,hit=1 --weapon rock | npc set --weapon Club,damage=5"
    assert gm.get(club, "weapons") == [{"name": "club", "hit": 1, "damage": 5}, {"name": "rock"}]
    sword = "npc new A 3D+3 --weapon sword | npc set --weapon sword,hit=3"
    assert gm.get(sword, "attack_difficulty", "damage") == (6, 3 + 3 + 2)
    nova = "npc new A --ability nova,text=Bang | npc set --ability nova,telegraph=Hum"
    assert gm.get(nova, "abilities") == [{"name": "nova", "text": "Bang", "telegraph": "Hum"}]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("3D+3 --weapon shield", "large shield, medium shield or small shield"),
        ("3D+3 --weapon swrod", "Did you mean sword"),
        ("--threat 4 --weapon zapper,damage=5/8/12", "Give it a type"),
        ("3D+3 --weapon 'large shield' --weapon claws,dm=1", ""),
        ("--threat 4 --weapon 'katana,damage=5/8/12,type=long blade' --weapon pistol,damage=3", ""),
    ],
)
def test_a_weapon_that_does_not_do_what_it_says(gm, flags, words):
    for line in (f"npc new A {flags} > a.toml", "npc tn a.toml"):
        said = gm.line(line).err
        assert words in said
        assert bool(said) == bool(words)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_lines_for_the_prompt_in_any_encoding(gm, encoding):
    gm(*VOIDMARKED)
    gm("play", stdin="mara -2\r\n# Zoé Ċ\r\nmara -3\r\n".encode(encoding))
    assert (gm.get("health mara", "hp"), gm.get("recap", "notes")) == (19, ["Zoé Ċ"])


@pytest.mark.parametrize(
    "asking",
    [
        "COMP_WORDS='gmkit health gua' COMP_CWORD=2 _GMKIT_COMPLETE=bash_complete",
        "COMP_WORDS='gmkit --json npc tn gua' COMP_CWORD=4 _GMKIT_COMPLETE=zsh_complete",
        "COMP_WORDS='gmkit duel gua' COMP_CWORD=gua _GMKIT_COMPLETE=fish_complete",
    ],
)
def test_clicks_own_completion_protocol(gm, asking):
    gm("npc new 'Guard Captain' --threat 4 --add")
    assert "guard-captain" in shell(f"{asking} gmkit").out
