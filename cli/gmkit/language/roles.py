"""Which of a line's names act, and to whom it is done."""

from collections.abc import Sequence

from gmkit.errors import HintedError
from gmkit.games.common.block import Side
from gmkit.language.clauses import Clause, Part
from gmkit.language.vocabulary import Category, Sense
from gmkit.language.who import Who, together
from gmkit.record import Record


class Roles(Record):
    """The names before a line's verb, and those after it. Names joined by `and` are one."""

    before: Sequence[Who]
    after: Sequence[Who]

    @property
    def everyone(self) -> list[Who]:
        return [*self.before, *self.after]

    @property
    def is_directed(self) -> bool:
        """Whether there are names on both sides of the verb."""
        return bool(self.before and self.after)

    def actors_and_targets(self) -> tuple[Who, Who | None]:
        """Those before a verb act if a target follows it. Otherwise the sides tell who does."""
        if self.is_directed:
            return _one_side(self.before), _one_side(self.after)
        whos = self.everyone
        if not whos[1:]:
            return whos[0], None
        first_other = next((at for at, who in enumerate(whos) if sides(who) != sides(whos[0])), 0)
        if whos[2:] and not first_other:
            raise HintedError("Those are all on one side. Put a verb after those who act.")
        return _one_side(whos[: first_other or 1]), _one_side(whos[first_other or 1 :])


def take_roles(clause: Clause, verb: Part | None) -> Roles:
    """Take the names. After `from` or `by` come those who act, as in `t1 takes 4 from mara`."""
    before: list[Who] = []
    after: list[Who] = []
    names, is_joined, is_passive = before, False, False
    for part in clause.parts:
        if part is verb or part.sense is Sense.VERSUS:
            names = after
        elif part.sense is Sense.FROM and not after:
            names, is_passive = after, True
        elif part.who and is_joined and names:
            names[-1] = together([names[-1], part.who])
        elif part.who:
            names.append(part.who)
        is_joined = part.sense is Sense.AND or (is_joined and part.sense is Sense.FILLER)
    clause.take(Category.WHO)
    return Roles(after, before) if is_passive and after else Roles(before, after)


def sides(*whos: Who) -> set[Side]:
    return {block.side for who in whos for block in who.blocks}


def are_on_one_side(whos: Sequence[Who]) -> bool:
    """A word such as `all`, which has both sides, says so outright and is not in doubt."""
    return len(whos) < 2 or len(sides(*whos)) == 1


def _one_side(whos: Sequence[Who]) -> Who:
    if not are_on_one_side(whos):
        raise HintedError("Those names are of both sides. Give who acts, and then the targets.")
    return together(whos)
