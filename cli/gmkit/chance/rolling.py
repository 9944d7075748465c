"""Rolls an expression, keeping every die so that the working can be shown."""

from collections.abc import Sequence
from typing import NamedTuple

from gmkit.chance.dice import D6, Dice
from gmkit.chance.expression import (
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
from gmkit.chance.pools import Throw, read_pool
from gmkit.report import Part, Span, joined


class Rolled(NamedTuple):
    total: int
    dice: Sequence[int]
    """Every face thrown, in order: what --dice takes to give the same result."""
    working: Sequence[Part]
    pool: Throw


def roll(expression: Expression, dice: Dice) -> Rolled:
    roller = _Roller(dice)
    total = roller.value(expression.root)
    return Rolled(total, roller.thrown, roller.working, read_pool(roller.pooled))


def pool_line(faces: Sequence[int]) -> list[Part]:
    """A pool's dice, with the Edge dice in brackets."""
    return joined(str(f) if f in POOL_SCORES else [Span(f"({f})", "dim")] for f in faces)


class _Die:
    __slots__ = ("depth", "kept", "marks", "sparked", "value")

    def __init__(self, depth: int = 0) -> None:
        self.depth = depth
        self.value = 0
        self.kept = True
        self.marks = ""
        self.sparked: _Die | None = None


class _Roller:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.thrown: list[int] = []
        self.pooled: list[int] = []
        self.working: list[Part] = []

    def value(self, node: Node) -> int:
        if isinstance(node, int):
            self.working.append(str(node))
            return node
        if isinstance(node, Roll):
            return self.dice_total(node)
        if isinstance(node, Pool):
            faces = self.throw(node.size, D6)
            self.pooled += faces
            self.working += ["[", *pool_line(faces), "]"]
            return read_pool(faces).score
        if isinstance(node, Chain):
            return self.chain_total(node)
        if isinstance(node, Group):
            return self.group_total(node)
        if isinstance(node, Negative):
            self.working.append("-")
            return -self.value(node.of)
        total = self.value(node.of)
        self.working.append(Span(f" {node.label}", "dim"))
        return total

    def chain_total(self, chain: Chain) -> int:
        self.working += "(" * chain.bracketed
        total = self.value(chain.first)
        for sign, operand in chain.rest:
            self.working.append(f" {sign.replace('*', 'x')} ")
            total = OPERATORS[sign](total, self.value(operand))
        self.working += ")" * chain.bracketed
        return total

    def group_total(self, group: Group) -> int:
        outer, totals, workings = self.working, [], []
        for member in group.members:
            self.working = []
            totals.append(self.value(member))
            workings.append(self.working)
        # Of equal totals, the first written is the one shown as the highest.
        ranked = sorted(range(len(totals)), key=lambda at: (totals[at], -at))
        kept = {ranked[place] for place in group.kept()}
        shown = (
            working if at in kept else [Span("(", "dim"), *working, Span(")", "dim")]
            for at, working in enumerate(workings)
        )
        self.working = [*outer, "{", *joined(shown, ", "), "}"]
        return sum(totals[at] for at in kept)

    def throw(self, count: int, faces: range) -> list[int]:
        thrown = self.dice.throw(count, faces)
        self.thrown += thrown
        return thrown

    def settle(self, roll: Roll, dice: list[_Die]) -> list[int]:
        """Throws the dice together, then in rounds those to be rerolled, as at a table."""
        faces = self.throw(len(dice), roll.faces)
        pending = list(range(len(dice))) if roll.reroll or roll.reroll_once else []
        spent: set[int] = set()
        while pending:
            again = []
            for place in pending:
                if not among(faces[place], roll.reroll):
                    if place in spent or not among(faces[place], roll.reroll_once):
                        continue
                    spent.add(place)
                again.append(place)
            for place, face in zip(again, self.throw(len(again), roll.faces), strict=True):
                dice[place].marks += f"{faces[place]}r"
                faces[place] = face
            pending = again
        return faces

    def explode(self, roll: Roll) -> list[_Die]:
        first = live = [_Die() for _ in range(roll.count)]
        while live:
            sparks = []
            for die, face in zip(live, self.settle(roll, live), strict=True):
                die.value += face
                die.marks += str(face)
                if face in roll.explode_on and die.depth < MOST_EXPLOSIONS:
                    die.marks += "!"
                    die.depth += 1
                    die.sparked = _Die(die.depth) if roll.explode == "!" else None
                    sparks.append(die.sparked or die)
            live = sparks
        dice = []
        for start in first:
            link: _Die | None = start
            while link:
                dice.append(link)
                link = link.sparked
        return dice

    def dice_total(self, roll: Roll) -> int:
        dice = self.explode(roll)
        for die in dice:
            if roll.clamp(die.value) != die.value:
                die.value = roll.clamp(die.value)
                die.marks += f"->{die.value}"
        if roll.keeps:
            kept = roll.kept(len(dice))
            for place, die in enumerate(sorted(dice, key=lambda die: die.value)):
                die.kept = place in kept
        self.working += ["[", *joined([_shown(roll, die)] for die in dice), "]"]
        return sum(roll.worth(die.value) for die in dice if die.kept)


def _shown(roll: Roll, die: _Die) -> Part:
    if not die.kept:
        return Span(f"({die.marks})", "dim")
    if roll.target is not None and roll.worth(die.value):
        return Span(f"{die.marks}*", "good")
    return Span(die.marks, "mixed") if "!" in die.marks or "r" in die.marks else die.marks
