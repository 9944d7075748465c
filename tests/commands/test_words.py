"""Flags, words and standard input."""

import random

import click
import pytest

from gmkit.cli.params import SHARED, declared_params
from gmkit.cli.program import gmkit
from harness import shell


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("duel --defense 2 --MOD=+1 --cards 'k, 10♥'", "duel --defence 2 --mod 1 --cards K,10H"),
        ("duel --tn 9 --mod −2 —cards 'red joker'", "duel --vs 9 --mod -2 --cards RJ"),
        ("check 'Hard (20)' --threat +7 --dice '3 4'", "check hard --threat 7 --dice 3,4"),
        ("check Burst Fire --threat 7 --dice 3,4", "check burst-fire --threat 7 --dice 3,4"),
        (
            "npc new A --extra ' 3d + 3' --armour 1 --max_hp 4",
            "npc new A --extra 3D+3 --armor 1 --hp 4",
        ),
        ("--seed 2 --format plain npc --rule mettle.split=pool tn ashen", "npc tn ashen"),
        ("--seed 1 roll 9d9 --seed 2", "roll 9d9 --seed 2"),
        ("--seed 1 --seed 2 roll 9d9", "roll 9d9 --seed 2"),
        ("roll --seed 2 -4d6kh3 --seed +2", "roll --seed 2 -4d6kh3"),
    ],
)
def test_words_as_people_type_them(gm, typed, clean):
    assert gm.one(typed) == gm.one(clean)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("dule", ["duel"]),
        ("tn", ["npc tn"]),
        ("npc sho", ["show"]),
        ("deck shufle", ["shuffle"]),
        ("hand dra ashen", ["draw"]),
        ("check ashen", ["WHO and a TEST"]),
        ("save tamsin --against marsh --twist", ["no Twist"]),
        ("roll d6 --json | npc show", ["no character"]),
        ("duel kestrel ashen --aply", ["--apply"]),
        ("flip --mod", ["--mod N"]),
        ("npc new A --notes --add", ["--notes needs a value"]),
        ("flip --mod two", ["--mod", "whole number"]),
        ("flip --adv=2", ["does not take a value"]),
        ("deck shuffle 3", ["extra argument", "3"]),
        ("flip --system mettle", ["mettle", "voidmarked"]),
        ("npc new A --str 3 --strength 4", ["twice"]),
        ("flip --seed 1 --seed 2", ["--seed is given twice"]),
        ("scene --format json --format toml", ["--format is given twice"]),
        ("duel kestrel ashen --apply --no-apply", ["--apply is given twice"]),
        ("--sead 1 flip", ["--seed"]),
        ("duel kestrel ashen --target-wiht prone", ["--target-with"]),
        ("npc list -x", ["'gmkit npc list' has no flag '-x'"]),
        ("npc new A --tier elite --wits hrad", ["wits must be"]),
        ("npc set ashen --max-hp 5 --hp lots", ["hp must be"]),
        ("npc new Cop str 2 grumpy", ["'grumpy'", "tag grumpy"]),
        ("duel ashen", ["duel pc ashen", "duel ashen pc"]),
        ("duel kestrel ashen --defend", ["mettle", "voidmarked"]),
        ("duel kestrel ashen --apply", ["scene"]),
        ("duel kestrel ashen --total 9 --mod 2", ["--mod", "already"]),
        ("duel ironclad pc --total 9", ["--target-total"]),
        ("duel kestrel ashen --damage 5/8/12", ["ghostburn"]),
        ("duel town-watch marsh --pool 3", ["--pool"]),
        ("save tamsin --against marsh --kind parley --soak 2", ["--soak"]),
        ("npc tn ashen --split 2", ["mettle", "voidmarked"]),
        ("npc tn lobby --weapon pistol", ["--weapon"]),
        ("roll d6 --odds --times 2", ["--times"]),
    ],
)
def test_a_slip_is_named(gm, line, words):
    gm.refuses(line, *words)


def test_no_flag_drops_the_first_of_two_values():
    """Click keeps only the last value of an option that is not `multiple`: use `single_option`."""
    for path, command in gmkit.leaves(""):
        for param in declared_params(command):
            if isinstance(param, click.Option) and param.metavar:
                assert param.multiple, f"{path} {param.opts[0]}"


def test_a_word_may_begin_with_a_dash(gm):
    assert gm.get("roll -4d6kh3 --dice 1,2,3,4", "total") == -9
    assert gm.get("npc new A --notes -a", "notes") == "-a"
    gm("scene add kestrel", "health kestrel -5", "note -- --help me")
    assert gm.each("log -n2", "command") == ["health kestrel -5", "note --help me"]
    assert "--odds" in gm("play note -- --odds")


def test_house_rules_before_and_after_a_command_add_up(gm):
    shown = gm("--rule mettle.split=pool rules rulings --rule mettle.ties_succeed=true")
    assert shown.count("a house rule, in place of") == 2


def test_help_is_a_word_too(gm):
    assert gm("help scene add") == gm("scene add -h") == gm("--help scene add")


def test_a_condition_with_no_effect_is_reported(gm):
    assert "cover on Kestrel has no effect" in gm("duel kestrel ashen --with cover")
    assert "no effect" in gm.run("npc tn ashen --with burning --get defence").err
    assert "no effect" not in gm("duel kestrel ashen --with dazed --target-with cover")


def test_a_comma_starts_a_field_only_before_a_known_name(gm):
    made = gm.one(
        "npc new A --weapon 'Smith, Wesson, ranged, hit=1' --ability 'Roar,text=Loud, long'"
    )
    assert made["weapons"] == [{"name": "Smith, Wesson", "ranged": True, "hit": 1}]
    assert made["abilities"] == [{"name": "Roar", "text": "Loud, long"}]


READS = [
    "npc show",
    "npc set --hp 3",
    "condition add prone",
    "scene add",
    "npc tn",
    "npc tn --weapon axe",
]
READS += [
    "npc tn --system mettle",
    "health",
    "health -1",
    "check poise --vs 3",
    "save --pool 3",
    "duel --mod 1",
]
LEAVES = [
    "npc show ashen",
    "npc tn --dex 1",
    "npc tn --weapon a,hit=1",
    "health --threat 1",
    "npc new A",
]
LEAVES += [
    "check hard --bonus 1",
    "check hard --total 3",
    "check 5D --vs 1",
    "check poise --score 1 --vs 1",
]
LEAVES += [
    "save --pool 3 --vs 2",
    "save tamsin --against marsh",
    "duel --vs 9",
    "duel --pool 1",
    "duel --bonus 1",
]
LEAVES += ["flip", "roll d6", "scene", "deck", "hand", "log", "rules", "npc list", "scene next"]


@pytest.mark.parametrize("line", READS)
def test_standard_input_fills_an_empty_role(gm, line):
    gm.refuses(line, "no stat block in standard input", stdin="not toml")
    if line != "health":
        gm.refuses(line, "input", stdin="")
        gm.refuses(line, "WHO")


@pytest.mark.parametrize("line", LEAVES)
def test_nothing_else_touches_standard_input(gm, line):
    assert gm.run(line, stdin="not toml").code == 0


def test_a_piped_duel_has_the_attacker_first(gm):
    pair = gm("pc new Mara --str 4") + gm("npc new Thug")
    assert gm.get("duel --cards 7", "attacker", "attack.total", stdin=pair) == ("mara", 9)
    gm.refuses("duel", "two blocks", stdin=pair * 2)


def test_a_while_read_loop_is_safe(gm):
    done = shell(
        "seq 2 | while read n; do gmkit flip --get total; gmkit npc tn --dex 2 --get hp; done"
    )
    assert len(done.out.split()) == 4


@pytest.mark.parametrize(
    ("line", "game"),
    [
        ("npc tn ashen", "voidmarked"),
        ("duel lobby jinx", "ghostburn"),
        ("save --pool 2 --vs 1", "mettle"),
        ("roll 3d6", ""),
    ],
)
def test_a_piped_command_imports_neither_rich_nor_another_games_rules(gm, line, game):
    gm("scene add ashen lobby tamsin")
    done = shell(f"PYTHONVERBOSE=1 gmkit {line}")
    modules = {each.split("'")[1] for each in done.err.splitlines() if each.startswith("import '")}
    declarations = ("schema", "tables", "conditions", "keywords", "outcomes", "tricks", "weapons")
    rules = {
        name.split(".")[2]
        for name in modules
        if name.startswith("gmkit.games.")
        and name.count(".") == 3
        and name.rpartition(".")[2] not in declarations
    }
    assert (done.code, "click" in modules, "rich" in modules) == (0, True, False)
    assert rules == {game, "common"} - {""}


WORDS = [
    "kestrel",
    "ashen",
    "jinx",
    "lobby",
    "tamsin",
    "marsh",
    "pc",
    "-",
    "'*'",
    "2",
    "-3",
    "hard",
    "poise",
    "3D",
    "",
]
VALUES = [
    "0",
    "1",
    "3",
    "-2",
    "20",
    "hard",
    *("cover", "json", "mettle", "full-auto", "parley", "elite", "soft-armor"),
    "staggered",
    "1d6",
    "1/2/3",
    "KS",
    "1,2,3",
    "x",
    "",
    "a=b",
    "\udce9",
    "9" * 30,
]


@pytest.mark.parametrize(
    ("path", "command"),
    list(gmkit.leaves("")),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_flags_give_an_answer_or_a_clean_error(gm, path, command):
    gm("scene add kestrel ashen jinx lobby tamsin marsh", "duel tamsin marsh")
    rng = random.Random(path)
    options = (
        each for each in (*declared_params(command), *SHARED) if isinstance(each, click.Option)
    )
    flags = [each for each in options if each.name not in ("campaign", "help", "watch")]
    for _ in range(10 + 2 * len(flags)):
        args = path.split() + rng.choices(WORDS, k=rng.randint(0, 2))
        for flag in rng.sample(flags, rng.randint(0, 2)):
            args += [flag.opts[0], rng.choice(VALUES)] if flag.metavar else [flag.opts[0]]
        done = gm.run(args)
        assert done.code == 0 or (
            done.code == 2 and done.err.startswith("gmkit: ") and not done.out
        )


def test_a_flag_may_come_before_its_command(gm):
    gm("scene add ashen-marshal")
    assert gm("hand --reveal draw ashen --seed 1 --dry-run") == gm(
        "hand draw ashen --reveal --seed 1 --dry-run"
    )
    assert gm("--mod 2 --odds flip") == gm("flip --mod 2 --odds")
    assert gm("--phys 4 npc tn") == gm("npc tn --phys 4")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("flip --sed 1", "'gmkit flip' has no flag '--sed'. Did you mean --seed?"),
        ("flip -V", "'gmkit flip' has no flag '-V'. See 'gmkit flip --help'."),
        ("deck --reveal shuffle", "'gmkit deck shuffle' has no flag '--reveal'."),
        ("--hlep", "'gmkit' has no flag '--hlep'. Did you mean --help?"),
    ],
)
def test_an_unknown_flag_names_its_command(gm, line, message):
    gm.refuses(line, message)
