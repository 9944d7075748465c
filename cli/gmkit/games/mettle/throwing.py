"""A player's throw against a Difficulty, and its Twist."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gmkit import limits
from gmkit.chance.dice import D6
from gmkit.chance.expression import POOL_SCORES
from gmkit.chance.pools import Throw, pool_weights, read_pool, rethrow_edge
from gmkit.chance.rolling import pool_line
from gmkit.chance.source import Source
from gmkit.errors import InputError
from gmkit.games.block import Side
from gmkit.games.flags import Flags
from gmkit.games.house_rules import HouseRules
from gmkit.games.mettle import character, fields, rules
from gmkit.report import Caution, Row, Span, Term, summed, total


class Thrown(NamedTuple):
    dice: Sequence[int]
    throw: Throw
    success: bool
    rows: list[Row]
    notes: list[str]
    twisted: bool
    difficulty: int

    @property
    def totals(self) -> tuple[int, int]:
        return self.throw.score, self.difficulty

    def facts(self) -> dict[str, object]:
        facts = {"success": self.success, "dice": self.dice, **self.throw._asdict()}
        return facts | {"difficulty": self.difficulty, "twisted": self.twisted}


def announced(flags: Flags, step: str = "") -> Throw | None:
    """What the player called out. A later step's flags have its name in front."""
    score, edge = flags.number(f"{step}score"), flags.number(f"{step}edge")
    if score is None and edge is not None:
        raise InputError("--edge goes with --score.")
    return None if score is None else Throw(score, edge or 0)


def own_dice(player: Side, attribute: str, flags: Flags) -> Term | None:
    """The player's Attribute; None for a player with no sheet and no --pool."""
    if (pool := flags.number("pool")) is not None:
        return Term(pool, "pool")
    return None if player.block.sheetless else character.read(player).attribute(attribute)


class Throwing:
    def __init__(
        self,
        step: str,
        player: Side,
        base: Term | None,
        bonuses: Sequence[Term],
        difficulty: int,
        called: Throw | None,
        house: HouseRules,
    ) -> None:
        if base is None and called is None:
            raise InputError("A player with no sheet needs --pool N, or --score N --edge N.")
        terms = [base or Term(0), *bonuses, character.read(player).lost_dice()]
        self.size = 0 if called else max(total(terms), 0)
        limits.POOL.check(self.size, f"A pool of {self.size:,}")
        self.step, self.called, self.difficulty = step, called, difficulty
        self.label = "Defend" if step == "defend" else player.name
        self.working = summed(terms)
        self.ties_succeed = house[fields.TIES_SUCCEED]
        self.may_twist = self.twist = False
        self.twist_called: Throw | None = None

    @classmethod
    def first(
        cls,
        player: Side,
        base: Term | None,
        bonuses: Sequence[Term],
        difficulty: int,
        flags: Flags,
        house: HouseRules,
        mod: str = "mod",
    ) -> "Throwing":
        """The Save, attack or Check itself, which the flags describe."""
        called = announced(flags)
        if called:
            flags.refuse(mod, "an announced Score already includes every modifier")
        bonuses = [*bonuses, Term(flags.amount(mod), "mod")]
        return cls("throw", player, base, bonuses, difficulty, called, house)

    def allow_twist(self, flags: Flags) -> None:
        self.may_twist, self.twist = True, flags.on("twist")
        self.twist_called = announced(flags, "twist_")

    def succeeds(self, throw: Throw) -> bool:
        return rules.beats(throw.score, self.difficulty, self.ties_succeed)

    def can_twist(self, throw: Throw) -> bool:
        return self.may_twist and throw.edge > 0 and not self.succeeds(throw)

    def play(self, source: Source) -> Thrown:
        dice = [] if self.called else source.dice(self.step).throw(self.size, D6)
        throw = self.called or read_pool(dice)
        rows = [_row(self.label, dice, throw, "" if self.called else self.working)]
        notes: list[str] = []
        twisted = self.twist and self.can_twist(throw)
        if twisted:
            dice, throw = self._twisted(source, dice, throw)
            rows.append(_row("Twist", dice, throw, "takes a complication"))
        elif self.twist:
            source.skip(dice=True)
            reason = "the Check succeeded" if self.succeeds(throw) else "there is no Edge to throw"
            notes.append(Caution(f"The Twist does nothing: {reason}."))
        elif self.can_twist(throw):
            notes.append("The player may Twist: gmkit last --twist")
        if throw.score == self.difficulty:
            notes.append(tie_note(self.ties_succeed))
        return Thrown(dice, throw, self.succeeds(throw), rows, notes, twisted, self.difficulty)

    def _twisted(self, source: Source, dice: list[int], throw: Throw) -> tuple[list[int], Throw]:
        if self.twist_called:
            return [], self.twist_called
        new = source.dice("twist").throw(throw.edge, D6)
        again = read_pool(new)
        kept = [face for face in dice if face in POOL_SCORES]
        return kept + new, Throw(throw.score + again.score, again.edge)

    def cases(self) -> Mapping[tuple[bool, int], int]:
        """The weight of each success or failure, by its Edge."""
        from gmkit.chance.weights import regroup

        throws = {self.called: 1} if self.called else pool_weights(self.size)
        throws = rethrow_edge(throws, self.can_twist) if self.twist else throws
        return regroup(throws, lambda throw: (self.succeeds(throw), throw.edge))

    def row(self) -> Row:
        """Before any die is thrown."""
        twist = "; Twists a failure" if self.twist else ""
        if self.called:
            return _row(self.label, [], self.called, twist.lstrip("; "))
        return Row(self.label, f"{self.size}D", self.working + twist)


def _row(label: str, dice: Sequence[int], throw: Throw, aside: str) -> Row:
    faces = ["[", *pool_line(dice), "] "] if dice else []
    return Row(
        label, throw.score, [*faces, f"Edge {throw.edge}", Span(f"; {aside or 'announced'}", "dim")]
    )


def tie_note(ties_succeed: bool) -> str:
    return f"A tie {'succeeds' if ties_succeed else 'fails'} ({fields.TIES_SUCCEED.key})."
