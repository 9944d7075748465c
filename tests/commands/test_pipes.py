"""One-liners and pipes: JSON in, dry runs, several fields, filters and sheets."""

import csv
import datetime
import io
import json
import random

import pytest
import tomli_w

from casts import VOIDMARKED
from harness import POSIX, shell

TEXTS = ["plain", "Zoë 名", 'a "b" \\ c', "two\nlines", "-", "007", "[x], y=z"]
OWN = [
    1,
    -2,
    2**60,
    1.0,
    float("inf"),
    True,
    datetime.date(2020, 1, 2),
    [1, "a"],
    {"a": {}},
    *TEXTS,
]


def random_block(rng):
    def some(**choices):
        return {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.5}

    kind, stat = rng.choice(["npc", "pc"]), range(6)
    system = rng.choice(["voidmarked", "ghostburn", "mettle"])
    if system == "voidmarked":
        keys = some(strength=stat, physique=stat, base_health=stat, hand_size=stat)
        keys |= some(weapons=[[{"name": "axe", "damage": "1d8+2"}]], keywords=[TEXTS[:2]])
        if kind == "npc":
            keys |= rng.choice([{"tier": "named"}, some(defence_tn=[9, 13], attack_value=[7, 11])])
    elif system == "ghostburn" and kind == "pc":
        keys = some(bonus=stat, armor=["soft armor"])
    elif system == "ghostburn":
        keys = rng.choice([{"threat": 13}, {"wits": "hard", "fort": "easy"}])
        keys |= some(strong=[True, False], attitude=["hostile"], wits=["severe"], tricks=[["x"]])
    else:
        is_extra = kind == "npc" and rng.random() < 0.5
        keys = {"extra": "3D+2"} if is_extra else some(poise=stat, frame=stat)
        keys |= some(armor=[0, 2, "plate"], soak=stat, weapons=[["sword"]])
    ends = [{"name": "cover", "rounds": 2}, {"name": "prone", "until": "end", "of": "mara"}]
    keys |= some(max_hp=[12, 40, "2d8+4"], wounds=[0, 1, 3], hidden=[True, False], notes=TEXTS)
    keys |= some(conditions=[["cover"], ends, ["note:hexed", ends[0]]], tags=[TEXTS[:2]])
    keys |= some(custom=[{rng.choice(TEXTS): rng.choice(OWN), "id": 1}], gear=[["rope"]])
    keys |= some(count=[3]) if kind == "npc" else {}
    return f"[[{kind}]]\n" + "\n".join(
        f"{name} = {inline(value)}"
        for name, value in {"name": rng.choice(TEXTS[:4]), "system": system, **keys}.items()
    )


def inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)} = {inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").strip()


@pytest.mark.parametrize("command", ["npc show", "npc tn --with cover", "health -"])
def test_any_block_comes_back_the_same_through_json(gm, command):
    rng = random.Random(command)
    blocks = gm("npc show", stdin="\n".join(random_block(rng) for _ in range(300)))
    house = "--rule voidmarked.minor_base_health=9 --rule ghostburn.minimum_hp=5"
    assert gm("npc show", stdin=gm(f"{command} --json {house}", stdin=blocks)) == blocks


def edited(gm, made, **changes):
    return gm.one("npc show", stdin=json.dumps(gm.one(made) | changes))


@pytest.mark.parametrize(
    ("made", "changes", "expected"),
    [
        ("npc new A --phys 2 --dex 2", {"physique": 6}, {"defence_tn": 12, "max_hp": 17}),
        ("npc new A --phys 2 --tn 13", {"physique": 6}, {"defence_tn": 13, "max_hp": 17}),
        ("npc new A --phys 2", {"strength": 4}, {"melee_attack": 9}),
        ("npc new A --phys 2", {"defence_tn": 15}, {"defence_tn": 15, "defence": 7}),
        ("npc new A --phys 2", {"hp": 4}, {"hp": 4, "max_hp": 9, "wounds": 5}),
        ("npc new A --phys 2 --wounds 2", {"max_hp": 20}, {"hp": 18, "max_hp": 20}),
        (
            "npc new A --phys 2",
            {"name": "B", "mood": "sly"},
            {"id": "b", "custom": {"mood": "sly"}},
        ),
        ("npc new A --wits hard --fort easy", {"wits": 32}, {"threat": 10, "max_hp": 50}),
        ("npc new A --wits hard --fort easy", {"threat": 13}, {"tier": "elite", "wits": 20}),
        ("npc new A --frame 2", {"armor": 3}, {"soak": 5}),
        (
            "npc new A --condition dazed,rounds=2",
            {"conditions": ["dazed", "prone"]},
            {"conditions": ["dazed", "prone"], "condition_rounds": {"dazed": 2}},
        ),
    ],
)
def test_derived_numbers_follow_what_is_changed_on_the_way(gm, made, changes, expected):
    record = edited(gm, made, **changes)
    assert {name: record[name] for name in expected} == expected


def test_json_however_it_is_wrapped(gm):
    cop, guard = {"name": "Cop", "threat": 7}, {"name": "Guard", "kind": "pc", "poise": 4}
    for text in (
        json.dumps([cop, guard], indent=2),
        json.dumps(cop, indent=2) + json.dumps(guard),
        f"[[{json.dumps(cop)}], []]\n[{json.dumps(guard)}]",
        json.dumps({"npc": [cop], "pc": [{"name": "Guard", "poise": 4, "frame": None}]}),
    ):
        shown = gm.all("npc show", stdin=text.encode("utf-16"))
        assert [(each["id"], each["kind"]) for each in shown] == [("cop", "npc"), ("guard", "pc")]


def test_json_in_files_the_bestiary_and_notes(gm):
    gm("npc new Cop --threat 7 --json > cop.json", "scene add cop.json", "scene --json > all.json")
    assert gm.get("npc show all.json", "threat", "custom") == (7, {})
    gm.write("bestiary/a.json", '{"name": "Brute", "phys": 3}')
    gm.write("bestiary/b.md", '```json\n{"name": "Moth", "threat": 2}\n```\n```json\n{no\n```')
    gm.write("bestiary/package.json", '{"name": "some-plugin", "version": 2}')
    done = gm.line("npc list --get id")
    assert done.out.startswith("brute\nmoth\nalley") and not done.err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"name": "A",\n "phys": }', ["line 2, character 10", "not JSON"]),
        ('[{"name": "A"}', ["line 1", "not JSON"]),
        ('[{"name": "A"},\n {"name": "B",\n "phys": "x"}]', ["line 3", "whole number"]),
        ('[{"name": "A", "phys": 1},\n {"phys": "x",\n "name": "A"}]', ["line 2", "whole number"]),
        ('{"name": "A"}\n\n{"name": "B",\n "phys": "x"}', ["line 4", "whole number"]),
        ('[{"name": "A"},\n {"phys": 2}]', ["block 2", "needs a name"]),
        ('{"name": "A", "pc": [{"name": "B"}]}', ["inside a block"]),
        ('{"name": "A", "name": "B"}', ["twice"]),
        ('[{"name": "A"}, 5]', ["5 is no stat block"]),
        ('{"phys": 2}', ["needs a name"]),
        ('{"name": "\\ud800"}', ["half of a character"]),
        ('{"name": "A", "phys": ' + "9" * 5000 + "}", ["too long"]),
        ('{"name": "A", "derived": 3}', ["derived"]),
        ('{"a":' * 100_000, ["50 levels"]),
        ('{"name": "A"}' * 20_001, ["20,000 blocks"]),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_bad_json_is_refused_with_its_place(gm, text, words):
    gm.refuses("npc show", "standard input", *words, stdin=text)


@pytest.mark.parametrize("line", ["roll 2d6", "hand", "duel kestrel ashen", "scene --players"])
def test_a_result_is_no_character(gm, line):
    gm("scene add ashen")
    gm.refuses("npc show", "no character", stdin=gm(f"{line} --json"))


def test_a_piped_block_is_the_target_of_one_name(gm):
    result = gm.one("npc new Thug --phys 4 | duel kestrel --cards 8H")
    assert (result["attacker"], result["target"], result["defence"]["total"]) == (
        "kestrel",
        "thug",
        10,
    )
    gm.refuses("duel kestrel", "two sides", stdin="")


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("simulate --fights 20", "gmkit simulate pcs -"),
        ("matchup mara vorr", "gmkit matchup mara vorr -"),
        ("scene add kestrel", "gmkit scene add kestrel -"),
    ],
)
def test_a_pipe_that_is_left_unread_is_mentioned(gm, line, offered):
    gm(*VOIDMARKED)
    ogre = gm("npc new Ogre --phys 9 --weapon fist,damage=3")
    done = gm.line(line, ogre)
    assert offered in done.err and "Ogre" not in done.out
    done = gm.line(offered, ogre)
    assert "Ogre" in done.out and not done.err
    assert not gm.line(line, "").err


@POSIX
def test_a_real_pipe_is_noticed_and_not_eaten(gm):
    done = shell(
        "printf 'a\\nb\\n' | while read x; do gmkit scene add kestrel >/dev/null; echo $x; done"
    )
    assert done.out == "a\nb\n" and "was not read" in done.err


@pytest.mark.parametrize(
    "line",
    [
        *("duel mara vorr --apply", "flip --times 3", "health t1 -4", "last --apply", "undo"),
        *("next", "scene end", "scene add kestrel", "npc keep vorr", "init", "note hello"),
        *("npc set t1 --name Ned", "play mara t1 14 7", "deck shuffle"),
    ],
)
def test_a_dry_run_gives_the_usual_answer_and_changes_nothing(gm, line):
    gm(*VOIDMARKED, "duel oskar vorr --total 30")
    before = gm.files()
    tried = gm.all(f"{line} --seed 1 --dry-run")
    assert gm.files() == before
    assert [e | {"steps": 0} for e in tried] == [
        e | {"steps": 0} for e in gm.all(f"{line} --seed 1")
    ]
    assert gm.files() != before


def test_a_dry_run_makes_no_campaign_and_recovers_none(gm):
    gm("--dry-run duel kestrel ashen")
    assert gm.files() == {}
    gm("scene add kestrel")
    gm.write(".gmkit/scene.toml", "[[")
    assert gm.get("scene recover --dry-run", "id") == "kestrel"
    assert (gm.folder / ".gmkit/scene.toml").read_text() == "[["


def test_several_fields(gm):
    assert gm("npc tn ironclad ashen --get name,defence_tn") == (
        "Ironclad Enforcer\t10\nAshen Marshal\tnull\n"
    )
    assert gm.run(["npc", "new", "A", "--notes", "x\ty", "--get", "notes, hp"]).out == "x\\ty\t5\n"
    assert gm("npc new A --custom a,b=1 --get custom.a,b") == "1\n"
    gm.refuses("npc tn ironclad --get name,defense_t", "defence_tn")


@pytest.mark.parametrize(
    ("made", "change", "field", "value"),
    [
        ("--phys 3", "--phys +=1", "physique", 4),
        ("--phys 3", "--str -=2", "strength", -2),
        ("--phys 3 --condition cover", "--tn +=1", "defence_tn", 13),
        ("--phys 3", "--hp +=4", "max_hp", 15),
        ("--wits hard --fort easy", "--threat -=2", "threat", 4),
        ("--wits hard --fort easy", "--wits +=6", "wits", 26),
        ("--frame 2", "--poise +=1", "poise", 4),
        ("--phys 3", "--notes +=1", "notes", "+=1"),
    ],
)
def test_a_number_moves_by_so_much(gm, made, change, field, value):
    assert gm.get(f"npc new A {made} | npc set {change}", field) == value


def test_a_missing_number_cannot_move(gm):
    gm.refuses("npc new A --threat 3 | npc set --wits +=6", "has no wits")


def test_the_filters_of_the_list(gm):
    gm.write("bestiary/a.toml", 'name = "Moth"\nthreat = 2\nnotes = "Runs the Café."')
    assert gm.each("npc list cafe", "id") == ["moth"]
    assert gm.each("npc list boss --tier named", "id") == ["ashen-marshal"]
    assert gm.each("npc list --tier extra --sort max_hp", "id") == ["forest-archer", "town-watch"]
    assert gm.each("npc list --system ghostburn --sort -threat", "threat") == [14, 8, 4, 2, None]
    gm.refuses("npc list --tier elit", "elite")
    gm.refuses("npc list --sort threet", "--sort", "threat")


def test_several_flips_are_one_step(gm):
    assert gm.each("flip --count 2 adv --cards 4H,2S,KS,9D", "total") == [4, 13]
    assert len({card for cards in gm.each("flip --times 54", "cards") for card in cards}) == 54
    gm("undo")
    assert gm.get("deck", "remaining") == 54
    gm.refuses("flip --times 3 --cards 4H", "needs 3 cards")
    gm.refuses("flip --times 10001", "limit")


@pytest.mark.parametrize("form", ["csv", "excel"])
def test_a_sheet_has_its_numbers_and_reads_back_the_same(gm, form):
    gm("npc set ironclad --name Zoé --wounds 4 > a.toml")
    text = gm(f"npc sheet a.toml neon tamsin --format {form}")
    assert text.startswith("\ufeff") == (form == "excel")
    zoe, neon, tamsin = csv.DictReader(io.StringIO(text))
    assert (zoe["shown_tn"], zoe["shown_av"], zoe["shown_hp"]) == ("10", "8", "7")
    assert (neon["shown_dl"], neon["shown_attack"], tamsin["shown_soak"]) == ("14", "14", "4")
    assert gm("npc show", stdin=text) == gm("npc show a.toml neon tamsin")
