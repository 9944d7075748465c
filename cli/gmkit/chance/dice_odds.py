"""The exact distribution of a dice expression."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import comb

from gmkit import limits
from gmkit.chance.dice import D6
from gmkit.chance.dice_work import check_expression, packs
from gmkit.chance.expression import (
    MOST_EXPLOSIONS,
    OPERATORS,
    Chain,
    Expression,
    Negative,
    Node,
    Pool,
    Roll,
    among,
)
from gmkit.chance.pools import read_pool
from gmkit.chance.weights import Weights, regroup


@lru_cache(maxsize=64)
def distribution(expression: Expression) -> Weights:
    check_expression(expression)
    return dict(sorted(_weights(expression.root).items()))


def _weights(node: Node) -> Weights:
    if isinstance(node, int):
        return {node: 1}
    if isinstance(node, Pool):
        return _sum_of(node.size, regroup(dict.fromkeys(D6, 1), lambda f: read_pool([f]).score))
    if isinstance(node, Roll):
        return _roll_weights(node)
    if isinstance(node, Chain):
        weights = _weights(node.first)
        for sign, operand in node.rest:
            weights = _combine(weights, sign, _weights(operand))
        return weights
    weights = _weights(node.of)
    return regroup(weights, int.__neg__) if isinstance(node, Negative) else weights


def _combine(left: Weights, sign: str, right: Weights) -> Weights:
    spans = (max(left) - min(left) + 1, max(right) - min(right) + 1)
    if packs(sign, spans, len(left) * len(right)):
        return _packed_sum(left, right if sign == "+" else regroup(right, int.__neg__))
    operate = OPERATORS[sign]
    weights: dict[int, int] = defaultdict(int)
    for a, ways in left.items():
        for b, more in right.items():
            weights[operate(a, b)] += ways * more
        if len(weights) > limits.TOTALS.most:
            limits.TOTALS.check(len(weights), "That roll")
    return weights


def _packed_sum(left: Weights, right: Weights) -> Weights:
    """With each side's weights as the digits of one huge number, one product adds every pair."""
    size = (sum(left.values()) * sum(right.values())).bit_length() // 8 + 1
    product = 1
    for side in (left, right):
        digits = (
            side.get(total, 0).to_bytes(size) for total in range(max(side), min(side) - 1, -1)
        )
        product *= int.from_bytes(b"".join(digits))
    totals = range(min(left) + min(right), max(left) + max(right) + 1)
    packed = product.to_bytes(size * len(totals), "little")
    weights = (
        int.from_bytes(packed[at : at + size], "little") for at in range(0, len(packed), size)
    )
    return {total: ways for total, ways in zip(totals, weights, strict=True) if ways}


def _roll_weights(roll: Roll) -> Weights:
    if not roll.kept(roll.count):
        return {0: 1}
    faces = _face_weights(roll)
    if roll.explode == "!":
        die = _exploded(faces, roll.faces[-1], {f: roll.worth(roll.clamp(f)) for f in faces})
        return _sum_of(roll.count, die)
    if roll.explode == "!!":
        faces = _exploded(faces, roll.faces[-1], {face: face for face in faces})
    values = regroup(faces, roll.clamp)
    if len(roll.kept(roll.count)) < roll.count:
        return _sum_of_kept(roll, values)
    return _sum_of(roll.count, regroup(values, roll.worth))


def _face_weights(roll: Roll) -> Weights:
    """One die after its rerolls."""
    standing = [face for span in roll.standing() for face in span]
    once = {face for face in standing if among(face, roll.reroll_once)} if roll.reroll_once else ()
    stays = len(standing) if once else 1
    return {face: len(once) + (0 if face in once else stays) for face in standing}


def _exploded(faces: Weights, top: int, worth: Mapping[int, int]) -> Weights:
    """One die with all that its explosions add."""
    if top not in faces:
        return regroup(faces, worth.__getitem__)
    size = sum(faces.values())
    weights: dict[int, int] = defaultdict(int)
    for depth in range(MOST_EXPLOSIONS + 1):
        scale = faces[top] ** depth * size ** (MOST_EXPLOSIONS - depth)
        for face, ways in faces.items():
            if face != top or depth == MOST_EXPLOSIONS:
                weights[depth * worth[top] + worth[face]] += scale * ways
    return weights


def _sum_of(count: int, die: Weights) -> Weights:
    """The die's polynomial f raised to a power, one coefficient at a time.

    P = f^n obeys f P' = n f' P. A die's weights come in flat runs, so with both sides times
    (1 - x)^2 only a few terms are left, however many sides it has.
    """
    if count == 1:
        return die
    low, high = min(die), max(die)

    def bend(step: int, tilted: bool) -> int:
        return sum(
            factor * die.get(low + at, 0) * (at if tilted else 1)
            for at, factor in ((step, 1), (step - 1, -2), (step - 2, 1))
        )

    bends = ((step, bend(step, False), bend(step, True)) for step in range(1, high - low + 3))
    terms = [(step, flat, count * tilt) for step, flat, tilt in bends if flat or tilt]
    ways = [die[low] ** count]
    for total in range(1, count * (high - low) + 1):
        flow = sum(
            (tilt - flat * (total - step)) * ways[total - step]
            for step, flat, tilt in terms
            if step <= total
        )
        ways.append(flow // (die[low] * total))
    return {count * low + total: weight for total, weight in enumerate(ways) if weight}


def _sum_of_kept(roll: Roll, values: Weights) -> Weights:
    """Deals out the values from one end, stopping once every kept place is filled."""
    count, kept = roll.count, roll.kept(roll.count)
    from_top = count - kept.start < kept.stop
    start, stop = (count - kept.stop, count - kept.start) if from_top else (kept.start, kept.stop)
    placed: list[dict[int, int]] = [{0: 1}] + [{} for _ in range(stop - 1)]
    done: dict[int, int] = defaultdict(int)
    unseen = sum(values.values())
    for value in sorted(values, reverse=from_top):
        weight, worth = values[value], roll.worth(value)
        unseen -= weight
        # Backwards, so that no sum takes this value twice.
        for filled in reversed(range(stop)):
            sums, left = placed[filled], count - filled
            if not sums:
                continue
            finishing = (weight + unseen) ** left - unseen**left
            for taken in range(1, stop - filled):
                ways = comb(left, taken) * weight**taken
                finishing -= ways * unseen ** (left - taken)
                gain = worth * max(filled + taken - max(filled, start), 0)
                if unseen:
                    _add_shifted(placed[filled + taken], sums, gain, ways)
            _add_shifted(done, sums, worth * (stop - max(filled, start)), finishing)
    return {total: ways for total, ways in done.items() if ways}


def _add_shifted(into: dict[int, int], sums: Weights, gain: int, scale: int) -> None:
    for total, ways in sums.items():
        into[total + gain] = into.get(total + gain, 0) + ways * scale
