import operator
import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from gmkit.chance.dice import RandomDice
from gmkit.chance.dice_odds import distribution
from gmkit.chance.notation import parse
from gmkit.chance.rolling import roll


def chances(text):
    weights = distribution(parse(text))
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


def test_exploding_with_a_keep_offers_the_other_explosion(gm):
    gm.refuses("roll 4d6!kh3 --odds", "!!")
