"""A parsed dice expression, and what can be told from it without rolling."""

import operator
from collections.abc import Callable, Iterator

from gmkit.errors import InputError
from gmkit.record import Record

MOST_EXPLOSIONS = 20
POOL_SCORES = range(1, 4)
"""The faces that a pool adds up. The others are its Edge."""

Faces = tuple[range, ...]


def among(face: int, faces: Faces) -> bool:
    return any(face in span for span in faces)


Keeps = tuple[tuple[str, int], ...]
"""`kh`, `kl`, `dh` or `dl`, each with its number."""


def kept_places(keeps: Keeps, count: int) -> range:
    """Return which places are kept, of `count` results sorted from the lowest."""
    places = range(count)
    for how, number in keeps:
        rest = max(len(places) - number, 0)
        ends = {"kh": (rest, None), "kl": (0, number), "dh": (0, rest), "dl": (number, None)}
        places = places[slice(*ends[how])]
    return places


class Roll(Record):
    """Dice of one kind. The fields apply in this order, however they were written."""

    count: int
    faces: range
    reroll: Faces = ()
    reroll_once: Faces = ()
    explode: str = ""
    explode_on: range = range(0)
    floor: int | None = None
    ceiling: int | None = None
    keeps: Keeps = ()
    target: range | None = None

    def final_faces(self) -> list[range]:
        """Return the faces that are never rerolled away."""
        spans, start = [], self.faces.start
        for gone in sorted(self.reroll, key=lambda span: span.start):
            spans.append(range(start, min(gone.start, self.faces.stop)))
            start = max(start, gone.stop)
        return [span for span in (*spans, range(start, self.faces.stop)) if span]

    def clamp(self, value: int) -> int:
        value = value if self.floor is None else max(value, self.floor)
        return value if self.ceiling is None else min(value, self.ceiling)

    def worth(self, value: int) -> int:
        """Return what a kept die adds: itself, or 1 or 0 when dice are being counted."""
        return value if self.target is None else int(value in self.target)

    def kept(self, count: int) -> range:
        return kept_places(self.keeps, count)

    def exploding_faces(self) -> int:
        """Return how many of the final faces explode."""
        low, high = self.explode_on.start, self.explode_on.stop
        return sum(len(range(max(s.start, low), min(s.stop, high))) for s in self.final_faces())


class Pool(Record):
    size: int


class Chain(Record):
    """Operators of one precedence, left to right: flat, so a long sum needs no recursion."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]
    bracketed: bool = False


class Group(Record):
    """Unlike rolls, of whose totals some are kept: `max(1d8,1d6)` or `{1d8,1d6}kh1`."""

    members: tuple["Node", ...]
    keeps: Keeps

    def kept(self) -> range:
        return kept_places(self.keeps, len(self.members))


class Negative(Record):
    of: "Node"


class Labelled(Record):
    of: "Node"
    label: str


Node = int | Roll | Pool | Chain | Group | Negative | Labelled


class Expression(Record):
    text: str
    root: Node
    doubt: str = ""
    """Why it may not be thrown as it is written."""
    """About what other rollers read another way, or what has no effect."""

    def dice(self) -> int:
        """Return how many dice are thrown before any reroll or explosion."""
        return sum(n.size if isinstance(n, Pool) else n.count for n in throws(self.root))

    def has_pool(self) -> bool:
        return any(isinstance(node, Pool) for node in throws(self.root))

    def middle(self) -> int:
        return sum(bounds(self.root, 0)) // 2

    def maximum(self) -> int:
        """Return the highest total with no explosions."""
        return bounds(self.root, explosions=0)[1]


def _divide(left: int, right: int) -> int:
    if right == 0:
        raise InputError("That roll can divide by zero. Keep the divisor away from 0.")
    return left // right


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
}


def throws(node: Node) -> Iterator[Roll | Pool]:
    if isinstance(node, Roll | Pool):
        yield node
    elif isinstance(node, Negative | Labelled):
        yield from throws(node.of)
    elif isinstance(node, Chain):
        yield from throws(node.first)
        for _, operand in node.rest:
            yield from throws(operand)
    elif isinstance(node, Group):
        for member in node.members:
            yield from throws(member)


def bounds(node: Node, explosions: int = MOST_EXPLOSIONS) -> tuple[int, int]:
    """Return the lowest and the highest total."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, Pool):
        return 0, node.size * POOL_SCORES[-1]
    if isinstance(node, Roll):
        return _roll_bounds(node, explosions if node.explode else 0)
    if isinstance(node, Chain):
        span = bounds(node.first, explosions)
        for sign, operand in node.rest:
            span = combine_bounds(span, sign, bounds(operand, explosions))
        return span
    if isinstance(node, Group):
        lows, highs = zip(*(bounds(member, explosions) for member in node.members), strict=True)
        kept = slice(node.kept().start, node.kept().stop)
        return sum(sorted(lows)[kept]), sum(sorted(highs)[kept])
    low, high = bounds(node.of, explosions)
    return (-high, -low) if isinstance(node, Negative) else (low, high)


def combine_bounds(left: tuple[int, int], sign: str, right: tuple[int, int]) -> tuple[int, int]:
    rights = list(right)
    if sign == "/":
        rights = [n for n in (*right, -1, 1) if n and right[0] <= n <= right[1]] or [0]
    corners = [OPERATORS[sign](a, b) for a in left for b in rights]
    return min(corners), max(corners)


def _roll_bounds(roll: Roll, explosions: int) -> tuple[int, int]:
    final = roll.final_faces()
    low, high = final[0][0], final[-1][-1]
    most = roll.count
    if roll.explode == "!!":
        low += explosions * min(roll.explode_on.start, 0)
        high += explosions * max(roll.explode_on.stop - 1, 0)
    else:
        most *= 1 + explosions
    low, high = roll.clamp(low), roll.clamp(high)
    if roll.target is not None:
        always = low in roll.target and high in roll.target
        low, high = int(always), int(roll.target.start <= high and low < roll.target.stop)
    corners = [len(roll.kept(n)) * value for n in (roll.count, most) for value in (low, high)]
    return min(corners), max(corners)
