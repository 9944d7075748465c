"""Warnings for dice that can be rolled as written, but probably not as meant."""

from collections.abc import Iterator

from gmkit.chance.expression import Roll, bounds
from gmkit.words import quote


def doubts(roll: Roll, text: str, compares_after_explosion: bool) -> Iterator[str]:
    subject = quote(text)
    for faces in (*roll.reroll, *roll.reroll_once):
        if faces.start > roll.faces[-1] or faces.stop <= roll.faces[0]:
            yield f"{subject} rerolls a face that the die does not have."
    if roll.target is None:
        return
    lowest_counted = max(roll.target.start, roll.faces[0])
    if compares_after_explosion:
        yield (
            f"{subject} explodes on {roll.explode_on[-1]}, and counts dice. To explode on other "
            f"faces and add them up, write it like {_exploding(roll, lowest_counted)}."
        )
        return
    low, high = bounds(roll._replace(count=1, keeps=(("kh", 1),)))
    if low == high:
        tested = roll.target.start if roll.target.start > 0 else roll.target.stop
        yield (
            f"{subject} counts dice, and {'every' if low else 'no'} die will count. To test the "
            f"total against a number, leave that part out and give --vs, as in --vs {tested}."
        )


def _exploding(roll: Roll, face: int) -> str:
    mark = "e" * len(roll.explode)
    upward = roll.target is not None and roll.target.stop > roll.faces.stop
    return f"{roll.count}d{roll.faces[-1]}{mark}{face}{'up' if upward else ''}"
