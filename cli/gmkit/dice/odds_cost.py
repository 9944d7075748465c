"""Estimates what an expression's odds would cost, to refuse before any work starts."""

from math import comb, log2

from gmkit import limits
from gmkit.dice.expression import (
    MOST_EXPLOSIONS,
    Chain,
    Expression,
    Group,
    Node,
    Pool,
    Roll,
    bounds,
    combine_bounds,
)
from gmkit.dice.weights import check_work
from gmkit.record import Record
from gmkit.words import quote


class _Size(Record):
    """The size of a distribution, and the steps that it takes to count."""

    totals: int
    bits: float
    """The length of the largest weight."""
    steps: float


def check_expression(expression: Expression) -> float:
    """Refuse what is too much, and otherwise return the steps that it will take."""
    subject = quote(expression.text)
    size = _size(expression.root, subject)
    # Every total is reduced to a fraction and written out.
    steps = size.steps + size.totals * (25 + size.bits / 25 + (size.bits / 300) ** 2)
    check_work(steps, subject)
    return steps


def packs(sign: str, spans: tuple[int, int], pairs: int) -> bool:
    """Tell whether a sum has so many pairs of totals that one huge product is the quicker way."""
    return sign in "+-" and 10 * sum(spans) < pairs and sum(spans) - 1 <= limits.TOTALS.most


def _size(node: Node, subject: str) -> _Size:
    if isinstance(node, int):
        return _Size(1, 0, 0)
    if isinstance(node, Pool):
        return _Size(3 * node.size + 1, node.size * log2(6), 20 * node.size)
    if isinstance(node, Roll):
        size = _roll_size(node)
        limits.TOTALS.check(size.totals, subject)
        limits.MEMORY.check(_megabytes(node, size), subject)
        return size
    if isinstance(node, Group):
        return _group_size(node, subject)
    if isinstance(node, Chain):
        return _chain_size(node, subject)
    return _size(node.of, subject)


def _chain_size(chain: Chain, subject: str) -> _Size:
    left = _size(chain.first, subject)
    left_bounds = bounds(chain.first)
    for sign, operand in chain.rest:
        right = _size(operand, subject)
        right_bounds = bounds(operand)
        if sign in "+-":
            limits.TOTALS.check(left.totals + right.totals - 1, subject)
        pairs = left.totals * right.totals
        bits = left.bits + right.bits
        spans = _span(left_bounds), _span(right_bounds)
        steps = left.steps + right.steps
        if packs(sign, spans, pairs):
            # Karatsuba's cost, on the 30-bit digits of Python's integers.
            short, long = sorted(span * (bits + 8) / 30 for span in spans)
            steps += long * short**0.585 / 25 + 5 * sum(spans)
        else:
            steps += pairs * _product_steps(left.bits, right.bits)
        left_bounds = combine_bounds(left_bounds, sign, right_bounds)
        left = _Size(min(pairs, _span(left_bounds), limits.TOTALS.most), bits, steps)
    return left


def _span(ends: tuple[int, int]) -> int:
    """Count the totals from the lowest to the highest."""
    low, high = ends
    return high - low + 1


def _reach(kept: range, count: int) -> int:
    """Count the results from the nearer end, up to the last that is kept."""
    return min(count - kept.start, kept.stop)


def _product_steps(bits: float, other_bits: float) -> float:
    return 1 + (bits + other_bits) / 2500 + bits * other_bits / 120_000


def _group_size(group: Group, subject: str) -> _Size:
    kept = group.kept()
    count = len(group.members)
    if len(kept) == count:
        first, *rest = group.members
        return _chain_size(Chain(first, tuple(("+", member) for member in rest)), subject)
    sizes = [_size(member, subject) for member in group.members]
    bits = sum(size.bits for size in sizes)
    steps = sum(size.steps for size in sizes)
    values = sum(size.totals for size in sizes)
    reach = _reach(kept, count)
    steps_a_value = 4 + reach / 4 + _product_steps(bits / 2, bits / count)
    if reach <= 1:
        steps += values * count * steps_a_value
        return _Size(min(values, limits.TOTALS.most), bits, steps)

    lows, highs = zip(*map(bounds, group.members), strict=True)
    values = min(values, max(highs) - min(lows) + 1)
    states = 1
    for size in sizes:
        steps += states * size.totals * steps_a_value
        check_work(steps, subject)
        states = min(states * size.totals, comb(values + reach - 1, reach))
    limits.MEMORY.check(states * (250 + 8 * reach + bits / 8) / 10**6, subject)
    totals = min(states, _span(bounds(group)))
    limits.TOTALS.check(totals, subject)
    return _Size(totals, bits, steps)


def _final_face_count(roll: Roll) -> int:
    return sum(map(len, roll.final_faces()))


def _die_values(roll: Roll) -> int:
    """Return how many values one die can take, before any are counted or clamped."""
    values = _final_face_count(roll)
    if roll.explode != "!!":
        return values
    if roll.exploding_faces() > 1:
        values = max(values, roll.faces[-1])
    return values * (MOST_EXPLOSIONS + 1)


def _die_bits(roll: Roll) -> float:
    """Return the length of the largest weight of one die, with its explosions."""
    depth = MOST_EXPLOSIONS + 1 if roll.explode else 1
    throws = 2 if roll.reroll_once else 1
    return log2(_final_face_count(roll)) * depth * throws


def _megabytes(roll: Roll, size: _Size) -> float:
    """Estimate a roll's memory: its die's values in three dicts, and a place for every total."""
    places = _span(bounds(roll)) if roll.count > 1 else 0
    die_bytes = _die_values(roll) * (250 + size.bits / max(roll.count, 1) / 8)
    return (die_bytes + places * 40 + size.totals * size.bits / 4) / 10**6


def _exploded_keep_size(roll: Roll) -> _Size:
    """Estimate `kept_of_exploded`, where explosions add dice of which some are then kept."""
    span = _span(bounds(roll))
    count = roll.count
    sparks = roll.exploding_faces()
    final = _final_face_count(roll)
    most_dice = count * (MOST_EXPLOSIONS + 1)
    bits = _die_bits(roll) * count
    splits = count / 3 + 1 if roll.explode_on.stop < roll.faces.stop else 1
    cases = (count + 1) * most_dice / 2 * splits
    kept = roll.kept(most_dice)
    few = min(count, len(kept))
    middle = 1 + (sparks - 1) * len(kept) / 2

    steps = cases * (25 + middle * _product_steps(bits / 2, bits / 8))
    steps += (count + 1) * (few + 1) * splits * final * few * (few**2 * final / 40 + middle)
    if sparks > 1:
        reach = _reach(kept, most_dice)
        steps += most_dice * reach**2 * (sparks * 6 + (sparks - 2) * middle / 4)
    if len(kept) > count:
        steps += (count + 1) * splits * final * count * span / max(roll.faces[-1], 1)
    return _Size(span, bits, steps)


def _roll_size(roll: Roll) -> _Size:
    if roll.explode == "!" and roll.keeps:
        return _exploded_keep_size(roll)
    kept = roll.kept(roll.count)
    if not kept:
        return _Size(1, 0, 0)
    span = _span(bounds(roll))
    final = _final_face_count(roll)
    sparks = roll.exploding_faces()
    depth = MOST_EXPLOSIONS + 1 if roll.explode else 1
    die_bits = _die_bits(roll)
    bits = die_bits * roll.count

    # First come the weights of one die.
    values = final * depth
    if roll.target is None:
        values = min(values, span)
    totals = min(span, comb(values + len(kept) - 1, min(len(kept), values - 1, 50)))
    steps: float = final * depth * (4 + 2 * len(roll.reroll_once))
    if sparks > 1:
        values = min(max(values, roll.faces[-1] * depth), span) + _die_values(roll)
        totals = span
        steps += sparks * depth**2 * final

    # Then comes the sum of the kept dice, or of them all.
    if len(kept) < roll.count:
        reach = _reach(kept, roll.count)
        sums = 1 + totals / 6 if reach > 1 else 1
        powers = 10 + bits / 100 + (bits / 1000) ** 2
        steps_a_place = sums * _product_steps(bits / 2, die_bits * reach / 3) + powers
        steps += values * reach * (reach + 1) / 2 * steps_a_place
    elif roll.count > 1:
        runs = 2 + 2 * (len(roll.reroll) + len(roll.reroll_once))
        terms = min(2 * runs * depth * max(sparks, 1), (span - 1) // roll.count + 2)
        steps += span * (terms + 4) * _product_steps(bits, die_bits + 30)
    return _Size(totals, bits, steps)
