import operator
import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from gmkit.dice.chance import RandomDice
from gmkit.dice.notation import parse, parse_as_written
from gmkit.dice.odds import distribution
from gmkit.dice.rolling import roll


def chances(text):
    weights = distribution(parse_as_written(text))
    return {total: Fraction(ways, sum(weights.values())) for total, ways in weights.items()}


def random_term(rng):
    """The same dice in both notations."""
    count, sides = rng.randint(1, 5), rng.choice([3, 4, 6, 8, "F"])
    die = icepool.Die([-1, 0, 1]) if sides == "F" else icepool.d(sides)
    text, top, low = f"{count}d{sides}", die.max_outcome(), die.min_outcome()
    if rng.random() < 0.3:
        text, die = f"{text}r{low}", die.reroll([low], depth="inf")
    if rng.random() < 0.3:
        face = rng.randint(low + 2, top)
        text, die = f"{text}ro>={face}", die.reroll(lambda f: f >= face, depth=1)
    explode = rng.choice(["", "", "", "!", "!!"]) if count <= 3 else ""
    floor, ceiling = rng.choice([(-9, 999), (-9, 999), (2, 999), (-9, 2)])
    target = rng.choice([None, None, None, 2])
    text += explode + f"min{floor}" * (floor > 0) + f"max{ceiling}" * (ceiling < 9)

    def clamp(value):
        return min(max(value, floor), ceiling)

    def worth(value):
        return value if target is None else int(value >= target)

    counting = f">={target}" * bool(target)
    if explode == "!":
        chain = die.map(lambda f: worth(clamp(f)))
        for _ in range(20):
            chain = die.map({f: worth(clamp(f)) + (chain if f == top else 0) for f in die})
        return text + counting, count @ chain
    die = (die.explode([top], depth=20) if explode else die).map(clamp)
    n = rng.randint(0, count)
    keeps = {"": slice(None), f"kh{n}": slice(count - n, None), f"kl{n}": slice(n)}
    keeps |= {f"dh{n}": slice(count - n), f"dl{n}": slice(n, None), "dl1dh1": slice(1, count - 1)}
    keep = rng.choice(list(keeps))
    kept = die.pool(count)[keeps[keep]]
    return text + keep + counting, kept.keep_outcomes(worth).size() if target else kept.sum()


@pytest.mark.parametrize("seed", range(200))
def test_odds_equal_icepools(seed):
    rng = random.Random(seed)
    text, die = random_term(rng)
    if seed % 2:
        sign = rng.choice("+-*")
        more, other = random_term(rng)
        operate = {"+": operator.add, "-": operator.sub, "*": operator.mul}[sign]
        text, die = f"({text}{sign}{more}+1)/2", (operate(die, other) + 1) // 2
    assert chances(text) == {total: die.probability(total) for total in die if die.quantity(total)}


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("40d6kh20", lambda: icepool.d6.highest(40, 20)),
        ("12d20", lambda: 12 @ icepool.d20),
        ("9d12r3r7", lambda: 9 @ icepool.d12.reroll([3, 7], depth="inf")),
        ("7D", lambda: 7 @ icepool.Die([1, 2, 3, 0, 0, 0])),
        ("9d12+8d10", lambda: 9 @ icepool.d12 + 8 @ icepool.d10),
        ("d6e-3d20x2", lambda: icepool.d6.explode(depth=20) - 3 @ icepool.d20 * 2),
        ("-d%", lambda: -icepool.d100),
    ],
)
def test_larger_rolls_equal_icepools(text, die):
    die = die()
    assert chances(text) == {total: die.probability(total) for total in die}


def test_a_hundred_hundred_sided_dice():
    weights = distribution(parse("100d100"))
    assert (sum(weights.values()), weights[100], weights[102]) == (100**100, 1, 5050)
    assert all(weights[total] == weights[10100 - total] for total in weights)


@pytest.mark.parametrize(
    "text", ["4d6dl1", "2d4!", "3d6!!kl2", "5d10ro1>=8", "2d6r1ro2min3", "4dF*d3", "4D"]
)
def test_seeded_rolls_land_near_the_odds(text):
    dice, runs = RandomDice(7), 4000
    seen, odds = Counter(roll(parse(text), dice).total for _ in range(runs)), chances(text)
    assert seen.keys() <= odds.keys()
    for total, chance in odds.items():
        assert abs(seen[total] - runs * chance) <= 4.5 * (runs * chance * (1 - chance)) ** 0.5 + 1


def by_brute_force(text, monkeypatch):
    """Rolls with every sequence of faces, with a die exploding twice at most."""
    for module in ("rolling", "sums"):
        monkeypatch.setattr(f"gmkit.dice.{module}.MOST_EXPLOSIONS", 2)
    found, waiting = Counter(), [([], Fraction(1))]

    class Scripted:
        def throw(self, count, faces):
            if len(self.left) < count:
                raise LookupError(faces)
            return [self.left.pop(0) for _ in range(count)]

    while waiting:
        faces, chance = waiting.pop()
        dice = Scripted()
        dice.left = list(faces)
        try:
            found[roll(parse(text), dice).total] += chance
        except LookupError as error:
            (die,) = error.args
            waiting += [([*faces, face], chance / len(die)) for face in die]
    return dict(found)


@pytest.mark.parametrize(
    "text",
    [
        *("2d4ekh1", "3d4ekh2", "3d3edl1", "2d4ekl3", "3d4e2kh2", "2d5e3upkh3", "2d5e4updl1dh1"),
        *("2d4e1dh1", "2d4emin2kh2", "3d4ekh2ge3", "2d4ro1ekh2", "1d4edl1", "2dFekh1", "0d4ekh1"),
        *("2d4e2", "2d5e4up", "2d5ee3up", "3d4ee2kh2", "2d4e3upge2", "2dFe0", "2dFe0up"),
        *("max(d4e,d3e)", "min(2d3,d6,4)", "{d4,d6,d3+1}kh2", "{d4,d6,2d2}dl1dh1", "{d4,-d3}"),
        *("{d4,d3,d2,d5}kl2", "max(d3,min(d4,d5))x2", "{d4,d6}kh0", "{d4,d6}kh5"),
    ],
)
def test_explosions_and_groups_equal_brute_force(text, monkeypatch):
    expected = by_brute_force(text, monkeypatch)
    distribution.cache_clear()
    assert chances(text) == expected
    distribution.cache_clear()


def exploding(sides, *faces):
    return icepool.d(sides).explode(faces or [sides], depth=20)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("max(1d8!,1d6!)", lambda: icepool.highest(exploding(8), exploding(6))),
        (
            "{1d8,1d6,2d4}kl2",
            lambda: icepool.lowest(icepool.d8, icepool.d6, 2 @ icepool.d4, keep=2),
        ),
        ("3d10e8up", lambda: 3 @ exploding(10, 8, 9, 10)),
        ("3d6e1", lambda: 3 @ exploding(6, 1)),
        ("9d6e", lambda: 9 @ exploding(6)),
        ("6d4ee2min3kh4", lambda: exploding(4, 2).clip(3).highest(6, 4)),
        ("5d6eemax9kh3", lambda: exploding(6).clip(None, 9).highest(5, 3)),
        ("5d6ro1eekh3", lambda: icepool.d6.reroll([1], depth=1).explode(depth=20).highest(5, 3)),
        ("4d6eekh3", lambda: exploding(6).highest(4, 3)),
        # A die that an explosion adds cannot beat the 6 that added it.
        ("2d6ekh1", lambda: icepool.d6.highest(2, 1)),
    ],
)
def test_explosions_and_groups_equal_icepools(text, die):
    die = die()
    assert chances(text) == {total: die.probability(total) for total in die}
