"""A roll's working, die by die."""

from collections.abc import Sequence

from gmkit.chance.expression import POOL_SCORES, Chain, Group, Negative, Pool, Roll
from gmkit.chance.rolling import Die, Result
from gmkit.report import Part, Span, joined

_MARKS = {"stood": "", "rerolled": "r", "exploded": "!"}


def working(result: Result) -> list[Part]:
    node, parts = result.node, [working(part) for part in result.parts]
    if isinstance(node, int):
        return [str(node)]
    if isinstance(node, Roll):
        return ["[", *joined([_die(node, die)] for die in result.dice), "]"]
    if isinstance(node, Pool):
        return ["[", *pool_line(result.pool), "]"]
    if isinstance(node, Chain):
        line = parts[0]
        for (sign, _), part in zip(node.rest, parts[1:], strict=True):
            line += [f" {sign.replace('*', 'x')} ", *part]
        return ["(", *line, ")"] if node.bracketed else line
    if isinstance(node, Group):
        members = (
            line if member.kept else [Span("(", "dim"), *line, Span(")", "dim")]
            for member, line in zip(result.parts, parts, strict=True)
        )
        return ["{", *joined(members, ", "), "}"]
    if isinstance(node, Negative):
        return ["-", *parts[0]]
    return [*parts[0], Span(f" {node.label}", "dim")]


def pool_line(faces: Sequence[int]) -> list[Part]:
    """A pool's dice, with the Edge dice in brackets."""
    return joined(str(f) if f in POOL_SCORES else [Span(f"({f})", "dim")] for f in faces)


def _die(roll: Roll, die: Die) -> Part:
    marks, value = (
        "".join(f"{face}{_MARKS[fate]}" for face, fate in die.throws),
        roll.clamp(die.value),
    )
    if value != die.value:
        marks += f"->{value}"
    if not die.kept:
        return Span(f"({marks})", "dim")
    if roll.target is not None and roll.worth(value):
        return Span(f"{marks}*", "good")
    return Span(marks, "mixed") if "!" in marks or "r" in marks else marks
