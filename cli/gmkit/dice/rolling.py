"""Rolls an expression, and shows the working die by die."""

from collections.abc import Sequence
from enum import StrEnum

from gmkit.dice.chance import D6, Dice
from gmkit.dice.expression import (
    MOST_EXPLOSIONS,
    OPERATORS,
    POOL_SCORES,
    Chain,
    Expression,
    Group,
    Negative,
    Node,
    Pool,
    Roll,
    among,
)
from gmkit.dice.pools import Throw, read_pool
from gmkit.record import Record, replace
from gmkit.report import Part, Span, Style, joined


class Fate(StrEnum):
    """A fate says what became of a throw. Its value is the throw's mark in the working."""

    STOOD = ""
    REROLLED = "r"
    EXPLODED = "!"


class Die:
    __slots__ = ("depth", "kept", "sparked", "throws", "value")

    def __init__(self, depth: int = 0) -> None:
        self.depth = depth
        self.value = 0
        """Before any floor or ceiling."""
        self.kept = True
        self.throws: list[tuple[int, Fate]] = []
        self.sparked: Die | None = None
        """The die that this one added by exploding."""


class Result(Record):
    """A result is what one part of an expression came to."""

    node: Node
    total: int
    parts: Sequence["Result"] = ()
    dice: Sequence[Die] = ()
    pool: Sequence[int] = ()
    kept: bool = True


class Rolled(Record):
    total: int
    dice: Sequence[int]
    """Every face thrown, in order: what --dice takes to give the same result."""
    result: Result
    pool: Throw


def roll(expression: Expression, dice: Dice) -> Rolled:
    roller = _Roller(dice)
    result = roller.result(expression.root)
    return Rolled(result.total, roller.thrown, result, read_pool(roller.pooled))


class _Roller:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.thrown: list[int] = []
        self.pooled: list[int] = []

    def result(self, node: Node) -> Result:
        if isinstance(node, int):
            return Result(node, node)
        if isinstance(node, Roll):
            return self.dice_result(node)
        if isinstance(node, Pool):
            faces = self.throw(node.size, D6)
            self.pooled += faces
            return Result(node, read_pool(faces).score, pool=faces)
        if isinstance(node, Chain):
            return self.chain_result(node)
        if isinstance(node, Group):
            return self.group_result(node)
        inner = self.result(node.of)
        total = -inner.total if isinstance(node, Negative) else inner.total
        return Result(node, total, [inner])

    def chain_result(self, chain: Chain) -> Result:
        parts = [self.result(chain.first)]
        total = parts[0].total
        for sign, operand in chain.rest:
            parts.append(self.result(operand))
            total = OPERATORS[sign](total, parts[-1].total)
        return Result(chain, total, parts)

    def group_result(self, group: Group) -> Result:
        parts = [self.result(member) for member in group.members]
        # Of equal totals, the first written counts as the highest.
        ranked = sorted(range(len(parts)), key=lambda index: (parts[index].total, -index))
        kept = {ranked[place] for place in group.kept()}
        parts = [replace(part, kept=index in kept) for index, part in enumerate(parts)]
        return Result(group, sum(part.total for part in parts if part.kept), parts)

    def dice_result(self, roll: Roll) -> Result:
        dice = self.explode(roll)
        if roll.keeps:
            kept = roll.kept(len(dice))
            for place, die in enumerate(sorted(dice, key=lambda die: roll.clamp(die.value))):
                die.kept = place in kept
        total = sum(roll.worth(roll.clamp(die.value)) for die in dice if die.kept)
        return Result(roll, total, dice=dice)

    def throw(self, count: int, faces: range) -> list[int]:
        thrown = self.dice.throw(count, faces)
        self.thrown += thrown
        return thrown

    def settle(self, roll: Roll, dice: list[Die]) -> list[int]:
        """Throw the dice together, then in rounds those to be rerolled, as at a table."""
        faces = self.throw(len(dice), roll.faces)
        pending = list(range(len(dice))) if roll.reroll or roll.reroll_once else []
        rerolled_once: set[int] = set()
        while pending:
            again = []
            for place in pending:
                if among(faces[place], roll.reroll):
                    again.append(place)
                elif place not in rerolled_once and among(faces[place], roll.reroll_once):
                    rerolled_once.add(place)
                    again.append(place)
            for place, face in zip(again, self.throw(len(again), roll.faces), strict=True):
                dice[place].throws.append((faces[place], Fate.REROLLED))
                faces[place] = face
            pending = again
        return faces

    def explode(self, roll: Roll) -> list[Die]:
        """Throw a roll's dice until none explodes. An added die comes after the one it is from."""
        first = [Die() for _ in range(roll.count)]
        live = first
        while live:
            sparks = []
            for die, face in zip(live, self.settle(roll, live), strict=True):
                explodes = face in roll.explode_on and die.depth < MOST_EXPLOSIONS
                die.value += face
                die.throws.append((face, Fate.EXPLODED if explodes else Fate.STOOD))
                if explodes:
                    die.depth += 1
                    if roll.explode == "!":
                        die.sparked = Die(die.depth)
                    sparks.append(die.sparked or die)
            live = sparks
        dice = []
        for start in first:
            link: Die | None = start
            while link:
                dice.append(link)
                link = link.sparked
        return dice


def working(result: Result) -> list[Part]:
    node = result.node
    if isinstance(node, int):
        return [str(node)]
    if isinstance(node, Roll):
        return ["[", *joined([_die(node, die)] for die in result.dice), "]"]
    if isinstance(node, Pool):
        return ["[", *pool_line(result.pool), "]"]
    if isinstance(node, Chain):
        return _chain_working(node, result.parts)
    if isinstance(node, Group):
        return ["{", *joined(map(_member_working, result.parts), ", "), "}"]
    inner = working(result.parts[0])
    if isinstance(node, Negative):
        return ["-", *inner]
    return [*inner, Span(f" {node.label}", Style.DIM)]


def _chain_working(chain: Chain, operands: Sequence[Result]) -> list[Part]:
    line = working(operands[0])
    for (sign, _), operand in zip(chain.rest, operands[1:], strict=True):
        line += [f" {sign.replace('*', 'x')} ", *working(operand)]
    return ["(", *line, ")"] if chain.bracketed else line


def _member_working(member: Result) -> list[Part]:
    if member.kept:
        return working(member)
    return [Span("(", Style.DIM), *working(member), Span(")", Style.DIM)]


def pool_line(faces: Sequence[int]) -> list[Part]:
    """Show a pool's dice, with the Edge dice in brackets."""
    return joined([_pool_die(face)] for face in faces)


def _pool_die(face: int) -> Part:
    return str(face) if face in POOL_SCORES else Span(f"({face})", Style.DIM)


def _die(roll: Roll, die: Die) -> Part:
    text = "".join(f"{face}{fate}" for face, fate in die.throws)
    value = roll.clamp(die.value)
    if value != die.value:
        text += f"->{value}"
    if not die.kept:
        return Span(f"({text})", Style.DIM)
    if roll.target is not None and roll.worth(value):
        return Span(f"{text}*", Style.GOOD)
    was_thrown_again = die.throws[0][1] is not Fate.STOOD
    return Span(text, Style.MIXED) if was_thrown_again else text
