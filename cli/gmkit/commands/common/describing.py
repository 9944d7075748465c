"""Characters as reports: the full sheet, the numbers alone, their health, or a roster."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gmkit.games import SYSTEMS, load_game
from gmkit.games.block import Block, Side, read_conditions, stand_in
from gmkit.games.entries import entry_text
from gmkit.games.flags import Flags
from gmkit.games.game import Health, Sheet
from gmkit.games.house_rules import HouseRules
from gmkit.games.keys import FIELDS
from gmkit.report import Bar, Grid, Line, Report, Row, Span, StatBlock, Tone, joined

NAMELESS = "NPC"
_TONES: dict[str, Tone] = {"hurt": "mixed", "staggered": "mixed"}


def side_of(block: Block, flags: Flags, flag: str) -> Side:
    """With the conditions of --with or --target-with."""
    return Side(block, read_conditions(flags.texts(flag), SYSTEMS[block.system].conditions))


def tone_of(health: Health) -> Tone:
    return "bad" if health.to_out == 0 else _TONES.get(health.level, "good")


def health_line(health: Health) -> Line:
    if health.hp is None or health.max_hp is None:
        return "not tracked"
    level = [Span(f" {health.level}", tone_of(health))] if tone_of(health) != "good" else []
    return [Bar(health.hp, health.max_hp), *level]


def health_text(health: Health) -> str:
    """`6/11`, with the level where it matters."""
    if health.hp is None:
        return health.level
    return f"{health.hp}/{health.max_hp}" + f" {health.level}" * (tone_of(health) != "good")


class Described(NamedTuple):
    block: Block
    sheet: Sheet
    health: Health
    conditions: Sequence[str]
    notes: Sequence[str]
    rulings: Sequence[str]

    def numbers(self) -> Report:
        rows = [*self.sheet.numbers, *self._state(), *self.sheet.warnings]
        name = f"{self.block.name}  " * (self.block.name != NAMELESS)
        return self._report(self.sheet.headline, [name, self._role()], rows)

    def whole(self) -> Report:
        stats = self.block.stats
        rows = [*self.sheet.numbers, *self._state(), *self.sheet.details, *self.sheet.warnings]
        rows += [Row("Weapon", "", entry_text(weapon)) for weapon in stats.get("weapons", ())]
        rows += [Row(k.title(), "", ", ".join(stats[k])) for k in ("gear", "tags") if k in stats]
        rows += [Row(name, "", _custom(value)) for name, value in stats.get("custom", {}).items()]
        lines = stats.get("notes", "").split("\n") if stats.get("notes") else ()
        rows += [Row("" if at else "Notes", "", line, at > 0) for at, line in enumerate(lines)]
        return self._report(self.block.name, [self._role()], rows)

    def state(self, *changes: Row) -> Report:
        health = self.health
        verdict = health_text(health) if self.block.wounds or not health.marks else health.marks
        report = self._report(verdict, self.block.name, [*changes, *self._state()])
        return report._replace(tone=tone_of(health))

    def status(self) -> Line:
        """The conditions, for a roster."""
        known = SYSTEMS[self.block.system].conditions
        held = {each.name: str(each) for each in self.block.conditions}
        shown = (
            held.get(name, name) + " (not applied)" * (name not in known)
            for name in self.conditions
        )
        return [Span(", ".join(shown), "mixed")] if self.conditions else ""

    def _role(self) -> Span:
        return Span(f"{SYSTEMS[self.block.system].title} {self.sheet.role}", "dim")

    def _state(self) -> list[Row]:
        marks = f"  array {self.health.marks}" if self.health.marks else ""
        rows = [Row("Health", "", joined([health_line(self.health), marks], ""))]
        return rows + [Row("Conditions", "", self.status())] * bool(self.conditions)

    def _report(self, verdict: str, title: Line, rows: Sequence[Row]) -> Report:
        block, health = self.block, self.health
        lists = {name: () for name, field in FIELDS[block.system].items() if field.item}
        facts: dict[str, object] = {"name": block.name, "id": block.id}
        facts |= {"system": block.system, "kind": block.kind}
        facts |= {"hp": health.hp, "max_hp": health.max_hp, "level": health.level}
        facts |= {"wounds": block.wounds, **lists, "custom": {}, **block.stats, **self.sheet.facts}
        facts["conditions"] = self.conditions
        facts["condition_rounds"] = {name: rounds for name, rounds in block.conditions if rounds}
        comment = self.sheet.summary
        if health.hp is not None:
            comment += f", health {health_text(health)}"
            comment += f" (array {health.marks})" * bool(health.marks)
        stat_block = StatBlock(block.kind, comment, block.table())
        return Report(
            verdict, title, rows, facts, "neutral", self.notes, self.rulings, block=stat_block
        )


def describe(block: Block, rules: HouseRules, flags: Flags | None = None) -> Described:
    flags, game = flags or Flags({}), load_game(block.system)
    side = side_of(block, flags, "with")
    target = side_of(stand_in(block.system, "the target"), flags, "target_with")
    sheet, health = game.sheet(side, target, flags, rules), game.health(block, rules)
    notes = side.idle_notes() + target.idle_notes()
    return Described(block, sheet, health, side.conditions(), notes, rules.consulted)


def roster(verdict: str, title: Line, entries: Iterable[tuple[Described, Line]]) -> Report:
    """A row for each character, ending with a line of the caller's."""
    rows: list[Sequence[Line]] = [
        (
            [Span(each.block.name, "strong" if each.block.kind == "npc" else "neutral")],
            health_line(each.health),
            joined([line, each.status()], "; "),
        )
        for each, line in entries
    ]
    return Report(
        verdict,
        title,
        figure=Grid(("Name", "Health", "Notes"), rows, headed=False) if rows else None,
    )


def _custom(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name} = {_custom(each)}" for name, each in value.items()) + "}"
    if isinstance(value, list):
        return ", ".join(map(_custom, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
