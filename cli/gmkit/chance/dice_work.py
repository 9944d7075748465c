"""Estimates what an expression's odds would cost, to refuse before any work starts."""

from math import comb, log2
from typing import NamedTuple

from gmkit import limits
from gmkit.chance.expression import (
    MOST_EXPLOSIONS,
    Chain,
    Expression,
    Node,
    Pool,
    Roll,
    bounds,
    combine_bounds,
    throws,
)
from gmkit.chance.weights import check_work
from gmkit.errors import InputError
from gmkit.words import quote


class _Size(NamedTuple):
    totals: int
    bits: float
    """The length of the largest weight."""
    steps: float


def check_expression(expression: Expression) -> float:
    """Refuses what is too much, and otherwise gives the steps that it will take."""
    subject = quote(expression.text)
    for node in throws(expression.root):
        if isinstance(node, Roll) and node.explode == "!" and node.keeps:
            raise InputError(
                f"--odds cannot count {subject}: ! adds dice, and these are then kept or dropped. "
                "Use !! (or ee), which adds to the same die."
            )
    size = _size(expression.root, subject)
    # Every total is reduced to a fraction and written out.
    steps = size.steps + size.totals * (25 + size.bits / 25 + (size.bits / 300) ** 2)
    check_work(steps, subject)
    return steps


def packs(sign: str, spans: tuple[int, int], pairs: int) -> bool:
    """Whether a sum has so many pairs of totals that one huge product is the quicker way."""
    return sign in "+-" and 10 * sum(spans) < pairs and sum(spans) - 1 <= limits.TOTALS.most


def _size(node: Node, subject: str) -> _Size:
    if isinstance(node, int):
        return _Size(1, 0, 0)
    if isinstance(node, Pool):
        return _Size(3 * node.size + 1, node.size * log2(6), 20 * node.size)
    if isinstance(node, Roll):
        size = _roll_size(node)
        limits.TOTALS.check(size.totals, subject)
        return size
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


def _roll_size(roll: Roll) -> _Size:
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
    if kept < roll.count:
        places = roll.kept(roll.count)
        reach = min(roll.count - places.start, places.stop)
        sums = 1 + totals / 6 * (reach > 1)
        powers = 10 + bits / 100 + (bits / 1000) ** 2
        each = sums * _product_steps(bits / 2, die_bits * reach / 3) + powers
        return _Size(totals, bits, steps + values * reach * (reach + 1) / 2 * each)
    if roll.count > 1:
        runs = 2 + 2 * (len(roll.reroll) + len(roll.reroll_once))
        terms = min(2 * runs * depth, (high - low) // roll.count + 2)
        steps += (high - low + 1) * (terms + 4) * _product_steps(bits, die_bits + 30)
    return _Size(totals, bits, steps)
