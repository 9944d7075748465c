"""2d10 against a DL: what attacks and checks have in common."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING

from gmkit.chance.dice import D10
from gmkit.chance.source import Source
from gmkit.errors import CannotActError
from gmkit.games.block import Side
from gmkit.games.contest import Result
from gmkit.games.flags import Flags
from gmkit.games.ghostburn import character, fields, rules
from gmkit.games.house_rules import HouseRules
from gmkit.report import Report, Row, Term, Tone, added, total
from gmkit.words import key, spaced

if TYPE_CHECKING:
    from fractions import Fraction

_TONES: dict[str, Tone] = {"cool": "great", "success": "good", "fade": "mixed", "glitch": "bad"}


class Trick:
    def __init__(
        self, name: str, rung: str, roller: Side, target: Side, flags: Flags, house: HouseRules
    ) -> None:
        """`name` is the trick, or empty for a plain roll against `rung`."""
        level = character.health(roller.block, house).level if roller.block.wounds else ""
        if level == "defeated" or (level == "down" and name in fields.ATTACKS):
            raise CannotActError(f"{roller.name} is {level} and cannot roll.")
        steps = [Term(level == "hurt", "hurt"), *_steps(name, roller, target)]
        steps.append(Term(flags.amount("shift"), "shift"))
        reached, beyond = rules.shifted(rung, total(steps))
        self.dl = fields.LADDER[reached]
        working = f"{spaced(name)}: " * bool(name) + rung.title() + added(steps)
        self._dl_row = Row("DL", self.dl, working + f" = {reached.title()}" * bool(added(steps)))
        call = "impossible" if beyond > 0 else "trivial"
        self.notes = [f"The ladder ends at {reached.title()}: you may call it {call}."] * bool(
            beyond
        )

        self._roller = roller.name
        self._terms = _bonus(roller, flags)
        self._announced = flags.number("total")
        if self._announced is not None:
            flags.refuse("mod", "an announced total already includes every modifier")
            flags.refuse("dice", "the total is announced")
        self.dice = 2 if self._announced is None else 0

    def total(self, dice: Sequence[int]) -> int:
        return sum(dice) + total(self._terms) if self._announced is None else self._announced

    def outcome(self, dice: Sequence[int]) -> str:
        return rules.outcome(self.total(dice), self.dl, two_tens=list(dice) == [10, 10])

    def play(self, title: str, source: Source) -> tuple[str, Result]:
        dice = source.dice("roll").throw(self.dice, D10)
        outcome, made = self.outcome(dice), self.total(dice)
        working = f"[{dice[0]} {dice[1]}]{added(self._terms)}" if dice else "announced"
        rows = [Row(self._roller, made, working), self._dl_row]
        facts = {"outcome": outcome, "success": outcome != "glitch"}
        facts |= {"dice": dice, "total": made, "dl": self.dl}
        tens = "Two 10s: " if outcome != rules.outcome(made, self.dl) else ""
        notes = [(tens + rules.OUTCOMES[outcome]).capitalize() + "."] * (outcome != "success")
        report = Report(outcome.upper(), title, rows, facts, _TONES[outcome], notes)
        return outcome, Result(report, None, (made, self.dl))

    def cases(self) -> Mapping[str, int]:
        from gmkit.chance.weights import regroup

        return regroup(dict.fromkeys(product(D10, repeat=self.dice), 1), self.outcome)

    def chances(self) -> "dict[str, Fraction]":
        from gmkit.chance.weights import chance

        cases = self.cases()
        each = {f"outcomes.{name}": chance(cases, name.__eq__) for name in rules.OUTCOMES}
        return {"success": chance(cases, "glitch".__ne__), **each}

    def rows(self) -> list[Row]:
        if self._announced is not None:
            return [Row(self._roller, self._announced, "announced"), self._dl_row]
        return [
            Row(self._roller, f"{total(self._terms):+}", "2d10" + added(self._terms)),
            self._dl_row,
        ]


def _bonus(roller: Side, flags: Flags) -> list[Term]:
    flags.either("threat", "bonus")
    who = character.read(roller.block)
    base = Term(who.bonus, "bonus" if who.threat is None else "Threat")
    for flag, source in (("threat", "Threat"), ("bonus", "bonus")):
        if (given := flags.number(flag)) is not None:
            base = Term(given, source)
    return [base, Term(flags.amount("mod"), "mod")]


def _steps(trick: str, roller: Side, target: Side) -> list[Term]:
    augments = character.read(roller.block).augments
    steps = [Term(each.shift, each.name) for each in augments if trick and key(each.trick) == trick]
    if trick in fields.SOCIAL_ON_WITS + fields.SOCIAL_ON_FORT:
        attitude = character.read(target.block).attitude
        steps.append(Term(fields.ATTITUDES[attitude], attitude))
    if trick in fields.ATTACKS:
        steps += [
            Term(roller.has("suppressed"), "suppressed"),
            Term(target.has("cover"), "cover"),
            Term(target.has("prone") * (-1 if trick in fields.STRIKES else 1), "target prone"),
        ]
    return steps
