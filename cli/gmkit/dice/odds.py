"""The exact distribution of a dice expression."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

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
    negated,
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
        scores = regroup(dict.fromkeys(D6, 1), lambda face: read_pool([face]).score)
        return sum_of(node.size, scores)
    if isinstance(node, Roll):
        return _roll_weights(node)
    if isinstance(node, Chain):
        weights = _weights(node.first)
        for sign, operand in node.rest:
            weights = _combine(weights, sign, _weights(operand))
        return weights
    if isinstance(node, Group):
        return _group_weights(node)
    if isinstance(node, Negative):
        return negated(_weights(node.of))
    return _weights(node.of)


def _group_weights(group: Group) -> Weights:
    members = [_weights(member) for member in group.members]
    kept = group.kept()
    if not kept:
        return {0: 1}
    if len(kept) < len(members):
        return sum_of_kept_rolls(members, kept)
    weights = members[0]
    for member in members[1:]:
        weights = _combine(weights, "+", member)
    return weights


def _combine(left: Weights, sign: str, right: Weights) -> Weights:
    spans = (max(left) - min(left) + 1, max(right) - min(right) + 1)
    if packs(sign, spans, len(left) * len(right)):
        return packed_product(left, right if sign == "+" else negated(right))
    operate = OPERATORS[sign]
    weights: dict[int, int] = defaultdict(int)
    for total, ways in left.items():
        for other, more in right.items():
            weights[operate(total, other)] += ways * more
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
        die, echo = exploded(faces, roll, lambda face: roll.worth(roll.clamp(face)))
        return sum_of(roll.count, die, echo)
    echo = {}
    if roll.explode == "!!":
        faces, echo = exploded(faces, roll, lambda face: face)
    values = regroup(faces, roll.clamp)
    if len(kept) == roll.count:
        if roll.target is not None:
            echo = {}
        return sum_of(roll.count, regroup(values, roll.worth), echo)
    explodes_on_one_face = len(echo) == 2
    keeps_many_highest = kept.stop == roll.count and len(kept) > 2
    if explodes_on_one_face and keeps_many_highest and roll.target is None:
        return sum_of_highest(roll.count, len(kept), values, echo)
    return sum_of_kept(roll.count, kept, values, roll.worth)


def _face_weights(roll: Roll) -> Weights:
    """Return the weights of one die's faces after its rerolls."""
    final = [face for span in roll.final_faces() for face in span]
    rerolled = set()
    if roll.reroll_once:
        rerolled = {face for face in final if among(face, roll.reroll_once)}
    if not rerolled:
        return dict.fromkeys(final, 1)
    # Any face can come of a second throw, and one that is not rerolled can come of the first too.
    weights = dict.fromkeys(final, len(rerolled) + len(final))
    return weights | dict.fromkeys(rerolled, len(rerolled))
