import random

import pytest

from gmkit.dice.chance import RandomDice, TypedDice
from gmkit.dice.expression import bounds
from gmkit.dice.notation import join_words, parse
from gmkit.dice.odds import distribution
from gmkit.dice.rolling import roll
from gmkit.dice.rolling import working as show
from gmkit.errors import InputError
from gmkit.render.formats.text import line_text


@pytest.mark.parametrize(
    ("text", "faces", "total", "working"),
    [
        ("3d6", [1, 2, 6], 9, "[1 2 6]"),
        ("D20 − 2", [5], 3, "[5] - 2"),
        ("d%", [100], 100, "[100]"),
        ("4dF", [-1, 0, 1, 1], 1, "[-1 0 1 1]"),
        ("0d6", [], 0, "[]"),
        ("2+3×4", [], 14, "2 + 3 x 4"),
        ("(2+3)x4", [], 20, "(2 + 3) x 4"),
        ("10-2-3", [], 5, "10 - 2 - 3"),
        ("-7/2", [], -4, "-7 / 2"),
        ("4d6kh3", [3, 1, 6, 4], 13, "[3 (1) 6 4]"),
        ("4 d 6 KL", [3, 1, 6, 4], 1, "[(3) 1 (6) (4)]"),
        ("4d6dh1dl1", [3, 1, 6, 4], 7, "[3 (1) (6) 4]"),
        ("2d6kh5", [3, 1], 4, "[3 1]"),
        ("2d6dl5", [3, 1], 0, "[(3) (1)]"),
        ("2d6!", [6, 2, 6, 1], 15, "[6! 6! 1 2]"),
        ("2d6ekh1", [6, 2, 3], 6, "[6! (3) (2)]"),
        ("2d6eekh1", [6, 2, 3], 9, "[6!3 (2)]"),
        ("d2!!", [2] * 21, 42, "[" + "2!" * 20 + "2]"),
        ("2d6r1r2", [1, 5, 2, 3], 8, "[1r2r3 5]"),
        ("2d6rle2", [1, 2, 3, 4], 7, "[1r3 2r4]"),
        ("2d6ro1", [1, 5, 1], 6, "[1r1 5]"),
        ("3d6min2max5", [1, 3, 6], 10, "[1->2 3 6->5]"),
        ("3d10>=8", [8, 7, 10], 2, "[8* 7 10*]"),
        ("3d10le7", [8, 7, 10], 1, "[8 7* 10]"),
        ("2d10ege8", [10, 1, 9], 2, "[10!* 9* 1]"),
        ("1d6[Fire] + 2 [a b]", [4], 6, "[4] [Fire] + 2 [a b]"),
        ("4d6k3", [1, 6, 3, 4], 13, "[(1) 6 3 4]"),
        ("4d6d1", [1, 6, 3, 4], 13, "[(1) 6 3 4]"),
        ("4d6pl1ph1", [1, 6, 3, 4], 7, "[(1) (6) 3 4]"),
        ("2d6e6", [6, 2, 3], 11, "[6! 3 2]"),
        ("3d6!5", [5, 6, 1, 2], 14, "[5! 2 6 1]"),
        ("2d10ee8up", [8, 7, 9, 1], 25, "[8!9!1 7]"),
        ("2d6rr1", [1, 5, 1, 2], 7, "[1r1r2 5]"),
        ("3d6mi2ma5", [1, 3, 6], 10, "[1->2 3 6->5]"),
        ("3d10cs>=8", [8, 7, 10], 2, "[8* 7 10*]"),
        ("max(1d8!, 1d6!)+1", [8, 3, 4], 12, "{[8! 3], ([4])} + 1"),
        ("min(d8,d6)", [8, 3], 3, "{([8]), [3]}"),
        ("{d8,d6,4}kh2", [2, 3], 7, "{([2]), [3], 4}"),
        ("(d8,d6)k1", [2, 3], 3, "{([2]), [3]}"),
        ("3D+1d", [1, 3, 4, 6], 4, "[1 3 (4) (6)]"),
        ("3D-1D", [2, 5], 2, "[2 (5)]"),
    ],
)
def test_totals_and_working(text, faces, total, working):
    dice = TypedDice(faces)
    rolled = roll(parse(text), dice)
    assert (rolled.total, line_text(show(rolled.result)), rolled.dice) == (total, working, faces)


@pytest.mark.parametrize(
    ("words", "texts"),
    [
        ("1d20 + 5 2d6", ["1d20 + 5", "2d6"]),
        ("1d20 -2", ["1d20 -2"]),
        ("1d20+ 2 d8", ["1d20+ 2", "d8"]),
        ("2d6 x 10", ["2d6 x 10"]),
        ("4d6 dl1 (d4 + 1)", ["4d6 dl1", "(d4 + 1)"]),
        ("4d6 kh 3 2d20kh d4", ["4d6 kh 3", "2d20kh", "d4"]),
        ("3 d6 min 2", ["3 d6 min 2"]),
        ("2d6 d8 3d6e 5", ["2d6", "d8", "3d6e", "5"]),
        ("d4 max(d8, d6) { d8, d6 }kh1", ["d4", "max(d8, d6)", "{ d8, d6 }kh1"]),
        ("6d10 >= 8", ["6d10 >= 8"]),
        ("d6 [cold 2] d4", ["d6 [cold 2]", "d4"]),
    ],
)
def test_words_join_at_operators(words, texts):
    assert join_words(words.split()) == texts


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("3d6xyz", 4),
        ("2d6+", 4),
        ("(1+2", 4),
        ("d", 1),
        ("1d6 2", 4),
        ("d0", 1),
        ("d6[a", 2),
        ("2d6 d8", 4),
        ("3d6e 5", 5),
        ("4d6k", 3),
        ("d6e7", 3),
        ("{4d6}kh3", 5),
    ],
)
def test_a_syntax_error_points_at_its_place(text, place):
    with pytest.raises(InputError) as error:
        parse(text)
    assert str(error.value).split("\n")[1:] == [f"  {text}", f"  {' ' * place}^"]


@pytest.mark.parametrize(
    "text", ["d1!", "d1ee", "d6r<=6", "d2r1r2", "d6r<=3r>=4", "d6rle5!", "dFr<=1", "d6e1up"]
)
def test_what_could_never_end_is_refused(text):
    with pytest.raises(InputError, match="never end"):
        parse(text)


def test_dividing_by_zero(gm):
    gm.refuses("roll 1/0", "zero")
    gm.refuses("roll 6/(1d2-1) --dice 1", "zero")
    gm.refuses("roll 6/(1d2-1) --odds", "zero")


@pytest.mark.parametrize("seed", range(150))
def test_totals_agree_with_d20_on_the_same_dice(seed, monkeypatch):
    rng = random.Random(seed)

    def term():
        count, sides, n = rng.randint(1, 6), rng.choice([4, 6, 10, 20]), rng.randint(1, 3)
        first = [("", ""), ("!", f"e{sides}"), (f"r{n}", f"rr{n}"), (f"r<={n}", f"rr<{n + 1}")]
        first += [(f"ro{n}", f"ro{n}"), (f"min{n}", f"mi{n}"), (f"max{n}", f"ma{n}")]
        then = [
            ("", ""),
            (f"kh{n}", f"kh{n}"),
            (f"kl{n}", f"kl{n}"),
            (f"dh{n}", f"ph{n}"),
            (f"dl{n}", f"pl{n}"),
        ]
        return [
            f"{count}d{sides}{a}{b}"
            for a, b in zip(rng.choice(first), rng.choice(then), strict=True)
        ]

    shape = rng.choice(["{}", "{}+{}-3", "({}-{})*2", "{}*{}", "-{}+{}", "({}+{})/3"])
    ours, theirs = (shape.format(*terms) for terms in zip(term(), term(), strict=True))
    rolled = roll(parse(ours), RandomDice(seed))
    faces, d20 = iter(rolled.dice), pytest.importorskip("d20")
    monkeypatch.setattr(random, "randrange", lambda sides: next(faces) - 1)
    assert d20.roll(theirs).total == rolled.total
    assert next(faces, None) is None


PIECES = [
    *"0123456789dD+-*x/()![]<>=% Ff−×\n💀²٣",
    *("d6", "k", "up", "max(", "{", "}", ","),
    "2d10",
    "kh",
    "kl",
    "dh",
    "dl",
    "ro",
    "r",
    "e",
    "ge",
    "le",
    "min",
    "max",
]


@pytest.mark.parametrize("seed", range(10))
def test_any_text_gives_a_result_or_a_clean_error(seed):
    rng, results = random.Random(seed), 0
    for _ in range(1500):
        text = rng.choice(["", "2d6", "d4"]) + "".join(rng.choices(PIECES, k=rng.randint(0, 6)))
        try:
            expression = parse(text)
            total = roll(expression, RandomDice(seed)).total
            low, high = bounds(expression.root)
            assert low <= total <= high, text
            if high - low < 300 and expression.dice() < 20:
                assert total in distribution(expression), text
            results += 1
        except InputError:
            pass
    assert results > 100


def test_a_seed_is_pythons_promised_sequence(gm):
    rng = random.Random(42)
    assert gm.get("roll 5d20 --seed 42", "dice") == [1 + int(20 * rng.random()) for _ in range(5)]


def test_roll_flags(gm):
    assert gm.each("roll d6 2d4 --times 2 --vs 5 --dice 5,4,1,3,4,4", "success") == [
        True,
        False,
        False,
        True,
    ]
    gm.refuses("roll 2d6+1d8 --times 2 --dice 1", "6 dice")
    gm.refuses("roll 1d6 --dice 1,2", "1 die")


@pytest.mark.parametrize(
    ("dice", "advice"),
    [
        ("3d6!>4", ["3d6e5up", "3d6!cs>4"]),
        ("2d10!!>=8", ["2d10ee8up", "2d10!!cs>=8"]),
        ("2d6!=5", ["2d6e5", "2d6!cs=5"]),
        ("2d6>=7", ["2d6 vs 7"]),
        ("3d6kh2>9", ["3d6kh2 vs 10"]),
        ("2d6le7", ["2d6 vs"]),
        ("2d6r7", []),
    ],
)
def test_dice_that_cannot_be_what_was_meant_are_refused_with_lines_that_work(gm, dice, advice):
    gm.refuses(f"roll '{dice}'", *advice)
    for line in advice[:2] if "le7" not in dice else ():
        gm(f"roll {line}")


def test_exploding_dice_can_still_be_counted(gm):
    assert gm.get("roll '3d6!cs>4' --dice 6,5,1,2", "total") == 2


def test_plain_counting_is_taken_and_every_user_of_dice_refuses_the_rest(gm):
    assert gm.run("roll 6d10ege8 '5d10>=8' 2d6eege7 '1d20>=15'").err == ""
    gm.refuses("health kestrel '-2d6>=7'", "no die")
    gm.refuses("duel kestrel ashen --damage '2d6>=7'", "no die")
    gm.refuses("roll '1d20+5>=15'", "--vs")
