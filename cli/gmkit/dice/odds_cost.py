"""Estimates what an expression's odds would cost, to refuse before any work starts."""

from math import comb, log2
from typing import NamedTuple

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
from gmkit.words import quote


class _Size(NamedTuple):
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
    if not isinstance(node, Chain):
        return _size(node.of, subject)
    left, span = _size(node.first, subject), bounds(node.first)
    for sign, operand in node.rest:
        right, other = _size(operand, subject), bounds(operand)
        if sign in "+-":
            limits.TOTALS.check(left.totals + right.totals - 1, subject)
        pairs, bits = left.totals * right.totals, left.bits + right.bits
        spans = span[1] - span[0] + 1, other[1] - other[0] + 1
        steps = left.steps + right.steps
        if packs(sign, spans, pairs):
            # Karatsuba's cost, on the 30-bit digits of Python's integers.
            short, long = sorted(each * (bits + 8) / 30 for each in spans)
            steps += long * short**0.585 / 25 + 5 * sum(spans)
        else:
            steps += pairs * _product_steps(left.bits, right.bits)
        span = combine_bounds(span, sign, other)
        left = _Size(min(pairs, span[1] - span[0] + 1, limits.TOTALS.most), bits, steps)
    return left


def _product_steps(bits: float, other_bits: float) -> float:
    return 1 + (bits + other_bits) / 2500 + bits * other_bits / 120_000


def _group_size(group: Group, subject: str) -> _Size:
    kept, count = group.kept(), len(group.members)
    if len(kept) == count:
        first, *rest = group.members
        return _size(Chain(first, tuple(("+", member) for member in rest)), subject)
    sizes = [_size(member, subject) for member in group.members]
    bits, steps = sum(size.bits for size in sizes), sum(size.steps for size in sizes)
    values, reach = sum(size.totals for size in sizes), min(count - kept.start, kept.stop)
    each = 4 + reach / 4 + _product_steps(bits / 2, bits / count)
    if reach <= 1:
        return _Size(min(values, limits.TOTALS.most), bits, steps + values * count * each)
    spans = [bounds(member) for member in group.members]
    values = min(values, max(high for _, high in spans) - min(low for low, _ in spans) + 1)
    states = 1
    for size in sizes:
        steps += states * size.totals * each
        check_work(steps, subject)
        states = min(states * size.totals, comb(values + reach - 1, reach))
    limits.MEMORY.check(states * (250 + 8 * reach + bits / 8) / 10**6, subject)
    low, high = bounds(group)
    totals = min(states, high - low + 1)
    limits.TOTALS.check(totals, subject)
    return _Size(totals, bits, steps)


def _die_values(roll: Roll) -> int:
    """Return how many values one die can take, before any are counted or clamped."""
    standing = sum(map(len, roll.standing()))
    if roll.explode != "!!":
        return standing
    return max(standing, roll.faces[-1] * (roll.exploding_faces() > 1)) * (MOST_EXPLOSIONS + 1)


def _megabytes(roll: Roll, size: _Size) -> float:
    """Estimate a roll's memory: its die's values in three dicts, and a place for every total."""
    low, high = bounds(roll)
    places = high - low + 1 if roll.count > 1 else 0
    die_bytes = _die_values(roll) * (250 + size.bits / max(roll.count, 1) / 8)
    return (die_bytes + places * 40 + size.totals * size.bits / 4) / 10**6


def _exploded_keep_size(roll: Roll) -> _Size:
    """Estimate the memory of a die's values in three dicts, and of a place for every total."""
    low, high = bounds(roll)
    count, sparks = roll.count, roll.exploding_faces()
    standing, most = sum(map(len, roll.standing())), count * (MOST_EXPLOSIONS + 1)
    bits = log2(standing) * most * (2 if roll.reroll_once else 1)
    splits = count / 3 + 1 if roll.explode_on.stop < roll.faces.stop else 1
    cases = (count + 1) * most / 2 * splits
    kept = roll.kept(most)
    reach, few = min(most - kept.start, kept.stop), min(count, len(kept))
    middle = 1 + (sparks - 1) * len(kept) / 2
    steps = cases * (25 + middle * _product_steps(bits / 2, bits / 8))
    steps += (count + 1) * (few + 1) * splits * standing * few * (few**2 * standing / 40 + middle)
    if sparks > 1:
        steps += most * reach**2 * (sparks * 6 + (sparks - 2) * middle / 4)
    if len(kept) > count:
        steps += (count + 1) * splits * standing * count * (high - low + 1) / max(roll.faces[-1], 1)
    return _Size(high - low + 1, bits, steps)


def _roll_size(roll: Roll) -> _Size:
    if roll.explode == "!" and roll.keeps:
        return _exploded_keep_size(roll)
    kept = len(roll.kept(roll.count))
    if not kept:
        return _Size(1, 0, 0)
    low, high = bounds(roll)
    standing = sum(map(len, roll.standing()))
    depth = MOST_EXPLOSIONS + 1 if roll.explode else 1
    values = min(standing * depth, high - low + 1) if roll.target is None else standing * depth
    totals = min(high - low + 1, comb(values + kept - 1, min(kept, values - 1, 50)))
    die_bits = log2(standing) * depth * (2 if roll.reroll_once else 1)
    bits = die_bits * roll.count
    steps: float = standing * depth * (4 + 2 * len(roll.reroll_once))
    if (sparks := roll.exploding_faces()) > 1:
        values = min(max(values, roll.faces[-1] * depth), high - low + 1) + _die_values(roll)
        totals = high - low + 1
        steps += sparks * depth**2 * standing
    if kept < roll.count:
        places = roll.kept(roll.count)
        reach = min(roll.count - places.start, places.stop)
        sums = 1 + totals / 6 * (reach > 1)
        powers = 10 + bits / 100 + (bits / 1000) ** 2
        each = sums * _product_steps(bits / 2, die_bits * reach / 3) + powers
        return _Size(totals, bits, steps + values * reach * (reach + 1) / 2 * each)
    if roll.count > 1:
        runs = 2 + 2 * (len(roll.reroll) + len(roll.reroll_once))
        terms = min(2 * runs * depth * max(sparks, 1), (high - low) // roll.count + 2)
        steps += (high - low + 1) * (terms + 4) * _product_steps(bits, die_bits + 30)
    return _Size(totals, bits, steps)
