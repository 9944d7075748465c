"""The exact distribution of a dice expression."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache, reduce

from gmkit import limits
from gmkit.dice.chance import D6
from gmkit.dice.expression import (
    OPERATORS,
    Chain,
    Expression,
    Group,
    Negative,
    Node,
    Pool,
    Roll,
    among,
)
from gmkit.dice.odds_cost import check_expression, packs
from gmkit.dice.pools import read_pool
from gmkit.dice.sums import (
    exploded,
    kept_of_exploded,
    packed_product,
    sum_of,
    sum_of_highest,
    sum_of_kept,
    sum_of_kept_rolls,
)
from gmkit.dice.weights import Weights, check_work, regroup


def refuse_too_much(expressions: Iterable[Expression]) -> None:
    check_work(sum(map(check_expression, expressions)), "Counting all of those")


@lru_cache(maxsize=64)
def distribution(expression: Expression) -> Weights:
    check_expression(expression)
    return dict(sorted(_weights(expression.root).items()))


def _weights(node: Node) -> Weights:
    if isinstance(node, int):
        return {node: 1}
    if isinstance(node, Pool):
        return sum_of(node.size, regroup(dict.fromkeys(D6, 1), lambda f: read_pool([f]).score))
    if isinstance(node, Roll):
        return _roll_weights(node)
    if isinstance(node, Chain):
        weights = _weights(node.first)
        for sign, operand in node.rest:
            weights = _combine(weights, sign, _weights(operand))
        return weights
    if isinstance(node, Group):
        members = [_weights(member) for member in node.members]
        if len(node.kept()) == len(members):
            return reduce(lambda left, right: _combine(left, "+", right), members)
        return sum_of_kept_rolls(members, node.kept()) if node.kept() else {0: 1}
    weights = _weights(node.of)
    return regroup(weights, int.__neg__) if isinstance(node, Negative) else weights


def _combine(left: Weights, sign: str, right: Weights) -> Weights:
    spans = (max(left) - min(left) + 1, max(right) - min(right) + 1)
    if packs(sign, spans, len(left) * len(right)):
        return packed_product(left, right if sign == "+" else regroup(right, int.__neg__))
    operate = OPERATORS[sign]
    weights: dict[int, int] = defaultdict(int)
    for a, ways in left.items():
        for b, more in right.items():
            weights[operate(a, b)] += ways * more
        if len(weights) > limits.TOTALS.most:
            limits.TOTALS.check(len(weights), "That roll")
    return weights


def _roll_weights(roll: Roll) -> Weights:
    faces = _face_weights(roll)
    if roll.explode == "!" and roll.keeps:
        return kept_of_exploded(faces, roll)
    kept = roll.kept(roll.count)
    if not kept:
        return {0: 1}
    if roll.explode == "!":
        return sum_of(roll.count, *exploded(faces, roll, lambda f: roll.worth(roll.clamp(f))))
    echo: Weights = {}
    if roll.explode == "!!":
        faces, echo = exploded(faces, roll, lambda face: face)
    values = regroup(faces, roll.clamp)
    if len(kept) == roll.count:
        echo = echo if roll.target is None else {}
        return sum_of(roll.count, regroup(values, roll.worth), echo)
    if len(echo) == 2 and roll.target is None and kept.stop == roll.count and len(kept) > 2:
        return sum_of_highest(roll.count, len(kept), values, echo)
    return sum_of_kept(roll.count, kept, values, roll.worth)


def _face_weights(roll: Roll) -> Weights:
    """Return the weights of one die's faces after its rerolls."""
    standing = [face for span in roll.standing() for face in span]
    once = {face for face in standing if among(face, roll.reroll_once)} if roll.reroll_once else ()
    stays = len(standing) if once else 1
    return {face: len(once) + (0 if face in once else stays) for face in standing}
