"""Files as people save them give the same answer as clean ones, or a message that says why not."""

import datetime
import json
import random
import tomllib

import pytest
import tomli_w

CLEAN = """[[npc]]
name = "Zoë’s Guard"
strength = 3
dexterity = -1
max_hp = 12
secret_hand = true
conditions = ["paralyzed", "dazed"]
weapons = [{name = "axe", hit = 1}]
tags = ["boss"]
"""
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no-last-newline": lambda text: text.rstrip().encode(),
    "indented": lambda text: text.replace("\n", " \n\t").encode(),
}
UTF16 = {
    "utf-16-le": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
}
TYPED = [
    ("[[npc]]", "[npc]"),
    ("[[npc]]", ""),
    ("[[npc]]", '[["npc"]]'),
    ("[[npc]]", "[[ NPC ]] # the guard"),
    ("name", "Name"),
    ("strength = 3", 'STR = "+3"'),
    ("strength = 3", "strength = 3.0"),
    ("-1", '" −1 "'),
    ("max_hp", "hp"),
    ("max_hp", '"Max HP"'),
    ("max_hp", '" max-hp "'),
    ("true", '"yes"'),
    ('["paralyzed", "dazed"]', '"Paralysed, Dazed "'),
    ('["boss"]', '"boss"'),
    ('[{name = "axe", hit = 1}]', '"axe,hit=1"'),
    ('[{name = "axe", hit = 1}]', '{Name = "axe", HIT = "1"}'),
    (
        'weapons = [{name = "axe", hit = 1}]\ntags = ["boss"]',
        'tags = ["boss"]\n[[NPC.weapons]]\nname = "axe"\nhit = 1',
    ),
]


@pytest.mark.parametrize("form", [*SAVED, *UTF16])
def test_saved_forms(gm, form):
    save = (SAVED | UTF16)[form]
    assert gm("npc show", stdin=save(CLEAN)) == gm("npc show", stdin=CLEAN)
    gm.write("gmkit.toml", save('# Zoë\nsystem = "mettle"\n[mettle]\nties_succeed = true\n'))
    assert gm.get("check --pool 1 --vs 2 --dice 2", "success") is True


@pytest.mark.parametrize("first", SAVED)
@pytest.mark.parametrize("second", ["bom", "crlf", "indented"])
def test_files_joined_by_cat(gm, first, second):
    joined = SAVED[first](CLEAN) + SAVED[second](CLEAN)
    assert gm("npc show", stdin=joined) == gm("npc show", stdin=CLEAN) * 2


@pytest.mark.parametrize("form", UTF16)
def test_utf16_joined_to_utf16(gm, form):
    assert gm("npc show", stdin=UTF16[form](CLEAN) * 2) == gm("npc show", stdin=CLEAN) * 2


@pytest.mark.parametrize("form", UTF16)
@pytest.mark.parametrize("padding", ["", "\n"])
def test_utf16_joined_to_utf8_is_refused(gm, form, padding):
    wide, narrow = UTF16[form](CLEAN), (CLEAN + padding).encode()
    gm.refuses("npc show", "UTF-8", stdin=wide + narrow)
    gm.refuses("npc show", "UTF-8", stdin=narrow + wide)


@pytest.mark.parametrize(
    ("name", "text"), [("n.toml", CLEAN), ("n.json", '{"phys": 2,\n"name": "Zoë"}')]
)
def test_toml_and_json_must_be_unicode(gm, name, text):
    gm.write(name, text.encode("cp1252"))
    gm.refuses(f"npc show {name}", f"{name}, line 2", "Save it as UTF-8")


@pytest.mark.parametrize(
    ("encoding", "newline"), [("cp1252", "\r\n"), ("mac_roman", "\r"), ("utf-16", "\r\n")]
)
@pytest.mark.parametrize(
    ("name", "text"),
    [("n.csv", "Name,Phys\nZoë’s Guard,2\n"), ("n.md", "## Zoë’s Guard\nPhys: 2\n")],
)
def test_a_note_or_a_sheet_may_be_in_an_older_encoding(gm, name, text, encoding, newline):
    gm.write(f"bestiary/{name}", text.replace("\n", newline).encode(encoding))
    for who in (f"bestiary/{name}", "zoes-guard"):
        done = gm.line(f"npc show {who} --get name")
        assert (done.out, "not UTF-8" in done.err) == ("Zoë’s Guard\n", encoding != "utf-16")


def test_a_piped_sheet_must_be_unicode(gm):
    gm.refuses("npc show", "line 2", "UTF-8", stdin="Name,Phys\nZoë,2\n".encode("cp1252"))


def test_a_note_in_broken_utf16(gm):
    gm.write("n.md", "## Vex\nThreat: 6".encode("utf-16")[:-1])
    gm.refuses("npc show n.md", "n.md", "UTF-8")


def test_a_pasted_fence_is_read_but_hides_no_block_beside_it(gm):
    fenced = f"```toml\n{CLEAN}```\n"
    assert gm("npc show", stdin=fenced) == gm("npc show", stdin=CLEAN)
    gm.refuses("npc show", "line 1", "fence", stdin=fenced + CLEAN)
    gm.refuses("npc show", "line 10", "fence", stdin=CLEAN + fenced)


@pytest.mark.parametrize(("clean", "typed"), TYPED)
def test_typed_forms(gm, clean, typed):
    assert gm("npc show", stdin=CLEAN.replace(clean, typed, 1)) == gm("npc show", stdin=CLEAN)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("dexterty = 4", ["dexterty", "dexterity", "custom"]),
        ("phys = true", ["physique", "whole number"]),
        ("phys = 2.5", ["physique", "2.5"]),
        ("phys = 2,5", ["character"]),
        ('phys = "1,000"', ["whole number"]),
        ("phys = [1]", ["a list"]),
        ("Phys = 1\nPHYSIQUE = 1", ["same key"]),
        ("name = 'Other'", ["twice"]),
        ("notes = “hi”", ["character 9", "curly quote"]),
        ('notes = "hi”', ["curly quote"]),
        ('notes = "C:\\Users"', ["backslash"]),
        ("wits = hard", ["quotes"]),
        ("phys: 3", ["key = value"]),
        ("phys\xa0= 3", ["no-break"]),
        ("phys = −1", ["minus"]),
        ("Max HP = 12", ["space", "_"]),
        ("hidden = True", ["small letters"]),
        ("größe = 2", ["quotes"]),
        ("```", ["fence"]),
        ('{"name": "B"}', ["JSON"]),
        ("npc = [{name = 'Able'}]", ["inside a block", "[[npc]]"]),
        ("PC = {name = 'Able'}", ["inside a block", "[[pc]]"]),
        ("[[pc.weapons]]\nname = 'net'", ["straight after"]),
        ("extends = 3", ["must be a name"]),
        ("conditions = ['daized']", ["dazed", "note:daized"]),
        ("weapons = [{name = 'a', hti = 1}]", ["hit"]),
        ("weapons = ['a,damge=3']", ["damage"]),
        ("weapons = [{hit = 1}]", ["name"]),
        ("system = 'dnd'", ["voidmarked, ghostburn or mettle"]),
        ("[[monster]]", ["monster", "[[npc]]"]),
        ("custom = 3", ["table"]),
        ("hp = 9\nmax_hp = 5", ["left of 5"]),
        ("hp = 2\nmax_hp = 5\nwounds = 1", ["disagree"]),
        ("tn = 9\ntier = 'named'", ["Minor"]),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_place(gm, line, words):
    gm.write("n.toml", f"[[pc]]\nname = 'First'\n\n[[npc]]\nname = 'Scout'\n{line}\n")
    gm.refuses("npc tn n.toml", "n.toml, line 6", *words)


@pytest.mark.parametrize(
    ("data", "word"),
    [
        (b"", "empty"),
        (b"# nothing\n", "empty"),
        (b"[[npc]]\nphys = 1\n", "name"),
        (b"system = 'mettle'\n[[npc]]\nname = 'A'\n", "no stat block"),
        (b"name = 'A'\ndex = 1\nthreat = 1", "voidmarked, but threat is ghostburn"),
        ("name = 'A'".encode("utf-16-le"), "UTF-8"),
        (b"name = '\x81'", "UTF-8"),
    ],
)
def test_input_that_holds_no_character(gm, data, word):
    gm.refuses("npc tn", word, stdin=data)


def test_blocks_keep_their_order_and_headers_in_text_are_text(gm):
    text = (
        '[[npc]]\nname="A"\nnotes="""\n[[pc]]\n"""\n[[pc]]\nname="B" # [[npc]]\n[npc]\nname="C"\n'
    )
    blocks = gm.all("npc show", text)
    assert [(each["name"], each["kind"]) for each in blocks] == [
        ("A", "npc"),
        ("B", "pc"),
        ("C", "npc"),
    ]
    assert blocks[0]["notes"] == "[[pc]]\n"


def test_a_header_in_a_list_or_a_quote_in_a_comment_splits_nothing(gm):
    text = "[[npc]] # '''\nname = 'A'\nteams = [\n['npc'],\n[['pc']]\n]\n[[pc]]\nname = 'B'\n"
    first, second = gm.all("npc show", text)
    assert (first["custom"], second["kind"]) == ({"teams": [["npc"], [["pc"]]]}, "pc")


def test_inline_lists_of_blocks(gm):
    blocks = gm.all("npc show", "npc = [{name = 'A'}, {name = 'B'}]")
    assert [each["name"] for each in blocks] == ["A", "B"]


def test_custom_keys_survive_every_pipe_and_the_scene(gm):
    gm.write(
        "n.toml",
        'name = "A"\nFaction = "Docks"\nborn = 1990-01-02\nodd = nan\n[custom.ties]\nto = [1, "x"]\n',
    )
    gm(
        "npc show n.toml | health -1 | condition add note:dozed | npc set --custom luck=4 | scene add"
    )
    custom = {
        "ties": {"to": [1, "x"]},
        "Faction": "Docks",
        "born": "1990-01-02",
        "odd": "nan",
        "luck": 4,
    }
    assert gm.get("npc show a", "custom", "conditions") == (custom, ["note:dozed"])
    assert "note:dozed (not applied)" in gm("npc show a --format plain")


LETTERS = "ab Z9\"'\\#[]{}=,.:\n\r\t\x00\x1b\x7f\x85\u202e\ufeff\u2028é€名💀"


def random_block(rng):
    def text():
        return "x" + "".join(rng.choices(LETTERS, k=rng.randint(0, 8))) + "y"

    def number():
        return rng.randint(1, 9)

    def some(**keys):
        return {name: value for name, value in keys.items() if rng.random() < 0.7}

    def entries(**keys):
        return [{"name": text(), **some(**keys)} for _ in range(rng.randint(1, 3))]

    games = {
        "voidmarked": lambda: (
            {"tier": "named"}
            | some(strength=-number(), physique=number(), base_health=number(), hand_size=number())
            | some(
                secret_hand=True,
                keywords=[text()],
                abilities=entries(text=text(), telegraph=text()),
            )
            | some(weapons=entries(ranged=False, hit=number(), damage="2d6kh1+1"))
        ),
        "ghostburn": lambda: (
            {"wits": "hard", "fort": "easy"}
            | some(
                threat=number(), strong=True, attitude="hostile", armor="nanoweave", tricks=[text()]
            )
            | some(augments=entries(text=text(), trick="grapple"))
            | some(weapons=entries(damage="1/2/3", trick="full auto", group="small arms"))
        ),
        "mettle": lambda: (
            rng.choice([{"extra": "3D+3"}, some(concept=number(), poise=number())])
            | some(armor=number(), weapons=entries(hit=number(), dm=-1, soft=True, defend=number()))
        ),
    }
    game = rng.choice(list(games))
    custom = {text(): rng.choice([text(), 1.5, [1, {text(): True}], datetime.date(2020, 1, 2), {}])}
    common = some(
        max_hp=number(), wounds=number(), gear=[text()], tags=[text()], notes=text(), custom=custom
    )
    common |= some(conditions=["cover", {"name": "note:on fire", "rounds": number()}])
    return {"name": text(), "system": game} | games[game]() | common


@pytest.mark.parametrize("seed", range(60))
def test_any_valid_character_survives_writing_and_reading(gm, seed):
    block = random_block(random.Random(seed))
    text = tomli_w.dumps({"npc": [block]})
    written = gm("npc show", stdin=text)
    assert tomllib.loads(written * 2) == {"npc": [block, block]}
    assert gm("npc show", stdin=written) == written
    gm("scene add", stdin=written)
    assert tomllib.loads(gm("scene")) == {"npc": [block]}


SPLICES = [
    b"\xff\xfe",
    b"\0",
    b'"""',
    b"[",
    b"{",
    b"=",
    b"\n",
    b"\\",
    b"-",
    b"9" * 30,
    b"true",
    b"[]",
    b"{}",
    b"1e999",
    b".",
    b'""',
    b"[[pc]]",
]


@pytest.mark.parametrize("seed", range(10))
def test_any_bytes_give_an_answer_or_a_clean_error(gm, seed):
    rng, codes = random.Random(seed), set()
    for _ in range(60):
        data = bytearray(gm("npc show", stdin=tomli_w.dumps({"npc": [random_block(rng)]})).encode())
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 4)] = rng.choice([*SPLICES, rng.randbytes(2)])
        done = gm.run("npc show --json", bytes(data) if rng.random() < 0.9 else rng.randbytes(50))
        codes.add(done.code)
        assert (
            json.loads(done.out.split("\n")[0])
            if done.code == 0
            else done.err.startswith("gmkit: ")
        )
    assert codes == {0, 2}


@pytest.mark.parametrize(
    "value", [True, 2.5, -1, "", [], [[]], {}, {"a": 1}, [{"name": 1}], "x", datetime.time(1)]
)
def test_any_value_under_any_key_gives_an_answer_or_a_clean_error(gm, value):
    from gmkit.language.keys import FIELDS

    for game, fields in FIELDS.items():
        for name, field in fields.items():
            for given in [value, *([{"name": "w", part.key: value}] for part in field.parts)]:
                block = {"name": "A", "system": game} | (
                    {"threat": 3} if game == "ghostburn" else {}
                )
                done = gm.run("duel - pc --odds", tomli_w.dumps({"npc": [block | {name: given}]}))
                assert done.code == 0 or (done.code == 2 and done.err.startswith("gmkit: "))
