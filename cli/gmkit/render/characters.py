"""Characters as reports: the full sheet, the numbers alone, their health, or a roster."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from gmkit.fight.health import health as health_of
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.abilities import Ability
from gmkit.games.common.block import (
    Block,
    Condition,
    End,
    Kind,
    Moment,
    Side,
    unnumbered,
    usual_side,
)
from gmkit.games.common.conditions import passing_conditions, read_conditions
from gmkit.games.common.display import Sheet
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import TARGET_WITH, WITH, Flags
from gmkit.games.common.game import Health
from gmkit.render.formats.text import line_text
from gmkit.report import Bar, Caution, Grid, Line, Report, Row, Span, StatBlock, Style, joined
from gmkit.toml_writer import dump_value
from gmkit.words import listing, plural

NAMELESS = "NPC"
_SETTABLE = {"hp", "max_hp", "conditions", "gear", "tags", "custom", "side", "telegraphing"}
"""The keys of every game that a character's JSON has whether or not they were given."""


def condition_text(condition: Condition) -> str:
    return f"{condition.name} ({_end_text(condition.end)})" if condition.end else condition.name


def _end_text(end: End) -> str:
    if end.moment is Moment.NEW_ROUND:
        return plural(end.left, "round")
    return f"to {end.of}'s turn {end.moment}" if end.of else f"to turn {end.moment}"


def changed_end(block: Block, condition: Condition) -> str:
    """Say what a condition's end was, if the character has it already with another."""
    held = block.condition(condition.name)
    if held is None or condition_text(held) == condition_text(condition):
        return ""
    return f"{condition_text(condition)}; it had {_end_text(held.end) if held.end else 'no end'}"


def side_word(block: Block) -> str:
    """Name a character's side, unless it is the usual one for its kind."""
    return "" if block.side is usual_side(block.kind) else "ally" if block.is_ally else block.side


def inflicted_text(entries: Sequence[object]) -> str:
    return listing(map(condition_text, read_conditions(entries, ())), "and")


def ability_line(ability: Ability) -> Line:
    """Say what an ability does: `Nova: Resilience(tn12), or 2d6 damage and dazed`."""
    harm = [f"{ability.damage} damage"] if ability.damage is not None else []
    harm += [inflicted_text(ability.inflicts)] if ability.inflicts else []
    does = " and ".join(harm)
    if ability.test:
        half = "; half on a pass" if ability.half else ""
        does = f"test {ability.test}" + (f", or {does}{half}" if does else "")
    elif ability.attack:
        does = "attacks each target" + (f", for {does}" if does else "")
    elif does:
        does = f"inflicts {does}"
    heals = f"heals {ability.heals}" if ability.heals is not None else ""
    said = ". ".join(filter(None, ["; ".join(filter(None, [does, heals])), ability.text]))
    return [Span(ability.name, Style.STRONG), f": {said}" if said else ""]


def idle_note(name: str, bearer: Block) -> str:
    return Caution(f"{name} on {bearer.name} has no effect here.")


def tone_of(health: Health) -> Style:
    return Style.BAD if health.to_out == 0 else Style.MIXED if health.impaired else Style.GOOD


def name_style(block: Block) -> Style:
    return Style.NEUTRAL if block.side is Side.PARTY else Style.STRONG


def level_span(health: Health) -> Line:
    """Return the level in its colour, or nothing while it makes no difference."""
    tone = tone_of(health)
    return "" if tone == Style.GOOD else [Span(health.stage or health.level, tone)]


def health_line(health: Health, small: bool = False, with_level: bool = True) -> Line:
    if health.hp is None or health.max_hp is None:
        return "not tracked"
    return joined(
        [[Bar(health.hp, health.max_hp, small)], level_span(health) if with_level else ""]
    )


def health_text(health: Health) -> str:
    """Write health as `6/11`, with the level where it matters."""
    if health.hp is None:
        return health.level
    level = "" if tone_of(health) == Style.GOOD else f" {health.stage or health.level}"
    return f"{health.hp}/{health.max_hp}{level}"


class CharacterView(NamedTuple):
    block: Block
    sheet: Sheet
    health: Health
    conditions: Sequence[str]
    notes: Sequence[str]

    @property
    def shows_level(self) -> bool:
        """A level that is also a condition, as staggered is, shows among the conditions."""
        return self.health.level not in self.conditions

    def health_line(self) -> Line:
        return health_line(self.health, with_level=self.shows_level)

    def numbers(self) -> Report:
        rows = [*self.sheet.numbers, *self._state(), *self.telegraphs()]
        name = "" if self.block.name == NAMELESS else f"{self.block.name}  "
        return self._report(self.sheet.headline, [name, self._role()], rows)

    def whole(self) -> Report:
        rows = [*self.sheet.numbers, *self._state(), *self._details()]
        return self._report(self.block.name, [self._role()], rows)

    def card(self, whole: bool = True) -> Report:
        """Draw it for a terminal: its state and numbers, and under a rule the rest."""
        details = self._details() if whole else self.telegraphs()
        card = self.state_card()
        numbers = map(_said_once, self.sheet.numbers)
        return card._replace(rows=[*card.rows, *numbers], details=details)

    def state_card(self, *changes: Row) -> Report:
        marks = self.health.thresholds
        thresholds = [Span(f"  ({marks})", Style.DIM)] if marks else ""
        rows = [*changes, Row("Health", "", joined([self.health_line(), thresholds], ""))]
        if self.conditions and line_text(self.status()) not in (row.working for row in changes):
            rows.append(Row("Conditions", "", self.status()))
        kinds = SCHEMAS[self.block.system].title, self.sheet.role, side_word(self.block)
        aside = " · ".join(filter(None, kinds))
        return Report(self.block.name, "", rows, notes=self.notes, aside=aside)

    def telegraphs(self) -> list[Row]:
        """Return the warnings that the GM must see before the character acts."""
        rows = []
        for entry in self.block.abilities:
            warning = f": {entry['telegraph']}" if entry.get("telegraph") else ""
            if entry == self.block.telegraphing:
                name = Span(f"{entry['name']} is building up", Style.BAD)
                rows.append(Row("Telegraph", "", [name, warning]))
            elif warning:
                rows.append(Row("Telegraph", "", [Span(entry["name"], Style.MIXED), warning]))
        return rows

    def _details(self) -> list[Row]:
        keys = self.block.keys
        abilities = (Row("Ability", "", ability_line(Ability(**e))) for e in self.block.abilities)
        rows = [*self.sheet.details, *abilities, *self.telegraphs()]
        rows += [Row("Weapon", "", _entry_text(weapon)) for weapon in self.block.weapon_entries]
        rows += [Row(k.title(), "", ", ".join(keys[k])) for k in ("gear", "tags") if k in keys]
        rows += [Row(name, "", _custom(value)) for name, value in self.block.custom.items()]
        lines = keys["notes"].split("\n") if keys.get("notes") else ()
        return rows + [
            Row("" if at else "Notes", "", line, at > 0) for at, line in enumerate(lines)
        ]

    def state(self, *changes: Row) -> Report:
        health = self.health
        verdict = health_text(health) if self.block.wounds or not health.marks else health.marks
        report = self._report(verdict, self.block.name, [*changes, *self._state()])
        return report._replace(tone=tone_of(health))

    def status(self) -> Line:
        """List the conditions, for a roster."""
        known = SCHEMAS[self.block.system].conditions
        held = {each.name: condition_text(each) for each in self.block.conditions}
        shown = (
            held.get(name, name) + ("" if name in known else " (not applied)")
            for name in self.conditions
        )
        return [Span(", ".join(shown), Style.MIXED)] if self.conditions else ""

    def _role(self) -> Span:
        role = f"{SCHEMAS[self.block.system].title} {self.sheet.role}"
        return Span(", ".join(filter(None, [role, side_word(self.block)])), Style.DIM)

    def _state(self) -> list[Row]:
        marks = f"  array {self.health.marks}" if self.health.marks else ""
        rows = [Row("Health", "", joined([self.health_line(), marks], ""))]
        return [*rows, Row("Conditions", "", self.status())] if self.conditions else rows

    def _report(self, verdict: str, title: Line, rows: Sequence[Row]) -> Report:
        block, health = self.block, self.health
        own_lists = (field.key for field in SCHEMAS[block.system].fields if field.item)
        lists = dict.fromkeys((*own_lists, "conditions", "gear", "tags"), ())
        facts: dict[str, object] = {"name": block.name, "id": block.id}
        facts |= {
            "system": block.system,
            "kind": block.kind,
            "side": block.side,
            "telegraphing": None,
        }
        facts |= {"hp": health.hp, "max_hp": health.max_hp, "level": health.level}
        facts |= {"wounds": block.wounds, **lists, "custom": {}, **block.keys, **self.sheet.facts}
        facts["conditions"] = self.conditions
        facts["condition_rounds"] = {c.name: c.rounds for c in block.conditions if c.rounds}
        facts["condition_ends"] = {
            held.name: {"until": held.end.moment, "of": held.end.of or block.id}
            for held in block.conditions
            if held.end and not held.rounds
        }
        facts |= _provenance(facts, block)
        comment = self.sheet.summary
        if health.hp is not None:
            comment += f", health {health_text(health)}"
        if health.marks:
            comment += f" (array {health.marks})"
        stat_block = StatBlock(block.kind, comment, block.table())
        rulings = [*self.sheet.rulings, *health.rulings]
        return Report(
            verdict, title, rows, facts, Style.NEUTRAL, self.notes, rulings, block=stat_block
        )


def _said_once(row: Row) -> Row:
    """Keep only the source of a working that repeats its number: `NATURE 3` is `NATURE`."""
    working, digits = line_text(row.working), str(row.number).strip("+-D")
    if re.findall(r"\d+", working) != [digits]:
        return row
    return row._replace(
        working=" ".join(working.replace(digits, "").split()).replace(" ;", ";").replace(" ,", ",")
    )


def _provenance(facts: Mapping[str, object], block: Block) -> dict[str, object]:
    """Return what it takes to read a character's JSON back, and to see what was changed in it.

    `derived` has each field that is not simply a key of the block: with its value if it could be
    set as one, and otherwise with `true`. `given` has the keys that such fields hide.
    """
    table = {"kind": block.kind, "wounds": 0, **block.table()}
    if not _fits_json(block.custom):
        table["custom"] = dump_value(block.custom)
    settable = {field.key for field in SCHEMAS[block.system].fields} | _SETTABLE
    hidden = [name for name, value in facts.items() if name not in table or table[name] != value]
    # Health in dice comes with a maximum, which must not look like one that was set on the way.
    hidden += ["max_hp"] if block.health_dice else []
    return {
        "given": {name: table[name] for name in hidden if name in table},
        "derived": {name: facts[name] if name in settable else True for name in hidden},
    }


def _fits_json(value: object) -> bool:
    """Tell whether a value survives JSON and jq. A date does not, and nor does 1.0."""
    if isinstance(value, dict | list):
        return all(map(_fits_json, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) or (isinstance(value, int) and abs(value) < 2**53)


def describe(block: Block, house: HouseRules, flags: Flags | None = None) -> CharacterView:
    """Work out all that is shown of a character. `flags` are those of `npc tn`."""
    flags, schema, game = flags or Flags(), SCHEMAS[block.system], game_of(block)
    ours, theirs = (passing_conditions(flags.get(flag), schema) for flag in (WITH, TARGET_WITH))
    shown = block.briefly_under(ours)
    target = schema.stand_in("the target", Kind.PC).briefly_under(theirs)
    sheet = game.sheet(shown, target, flags, house)

    def idle() -> Iterator[str]:
        for name in ours:
            if game.sheet(shown.without(name), target, flags, house) == sheet:
                yield idle_note(name, block)
        for name in theirs:
            if game.sheet(shown, target.without(name), flags, house) == sheet:
                yield idle_note(name, target)

    conditions = [held.name for held in shown.conditions]
    health = health_of(block, house)
    return CharacterView(block, sheet, health, conditions, [*idle(), *health.notes])


def roster(verdict: str, title: Line, entries: Iterable[tuple[CharacterView, Line]]) -> Report:
    """Make a table with a row for each character, which ends with a line of the caller's."""
    rows: list[Sequence[Line]] = [
        (
            [Span(each.block.name, name_style(each.block))],
            each.health_line(),
            joined([line, each.status()], "; "),
        )
        for each, line in entries
    ]
    return Report(
        verdict,
        title,
        figure=Grid(("Name", "Health", "Notes"), rows, headed=False) if rows else None,
    )


def _entry_text(entry: Mapping[str, Any]) -> str:
    """Write an entry as `baton (hit 1, soft)`."""
    fields = [
        name
        if value is True
        else f"{name} {inflicted_text(value) if name == 'inflicts' else value}"
        for name, value in entry.items()
        if name != "name" and value is not False
    ]
    return str(entry["name"]) + (f" ({', '.join(fields)})" if fields else "")


def _custom(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name} = {_custom(each)}" for name, each in value.items()) + "}"
    if isinstance(value, list):
        return ", ".join(map(_custom, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def names(blocks: Iterable[Block]) -> str:
    """List names with copies together, as in `Mara and Dock Thug 1-3`."""
    return listing(copies_together(block.name for block in blocks), "and", most=12)


def copies_together(whole_names: Iterable[str]) -> list[str]:
    families: dict[str, list[int | None]] = {}
    for name in whole_names:
        stem, number = unnumbered(name)
        families.setdefault(stem, []).append(number)
    shown = []
    for stem, numbers in families.items():
        if numbers == [None]:
            shown.append(stem)
        else:
            shown.append(f"{stem} {_runs([number or 1 for number in numbers])}")
    return shown


def _runs(numbers: Sequence[int]) -> str:
    """Write numbers as `1-3,5`."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
