"""Characters as reports: the full sheet, the numbers alone, their health, or a roster."""

import re
from collections.abc import Iterable, Mapping, Sequence

from gmkit.fight.health import health as health_of
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.abilities import ALL
from gmkit.games.common.block import (
    Ability,
    AnyWeapon,
    Block,
    Condition,
    End,
    Kind,
    Moment,
    Side,
    unnumbered,
    usual_side,
)
from gmkit.games.common.conditions import passing_conditions
from gmkit.games.common.display import Sheet
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import TARGET_WITH, WITH, Flags
from gmkit.games.common.game import Health
from gmkit.record import Record, replace
from gmkit.render.formats.text import line_text
from gmkit.report import (
    Bar,
    Caution,
    Grid,
    Line,
    Report,
    Row,
    Span,
    StatBlock,
    Style,
    joined,
    parts,
)
from gmkit.toml_writer import dump_value
from gmkit.words import join_filled, listing, plural

NAMELESS = "NPC"
_NOTES_LINES, _NOTES_LETTERS = 8, 600
_SETTABLE = {"hp", "max_hp", "conditions", "gear", "tags", "custom", "side", "telegraphing"}
"""The keys of every game that a character's JSON has whether or not they were given."""


def condition_text(condition: Condition) -> str:
    if condition.end is None:
        return condition.name
    return f"{condition.name} ({_end_text(condition.end)})"


def _end_text(end: End) -> str:
    if end.moment is Moment.NEW_ROUND:
        return plural(end.left, "round")
    if end.of:
        return f"to {end.of}'s turn {end.moment}"
    return f"to turn {end.moment}"


def changed_end(block: Block, condition: Condition) -> str:
    """Say what a condition's end was, if the character has it already with another."""
    held = block.condition(condition.name)
    if held is None or condition_text(held) == condition_text(condition):
        return ""
    old_end = _end_text(held.end) if held.end else "no end"
    return f"{condition_text(condition)}; it had {old_end}"


def side_word(block: Block) -> str:
    """Name a character's side, unless it is the usual one for its kind."""
    if block.side is usual_side(block.kind):
        return ""
    return "ally" if block.is_ally else block.side


def inflicted_text(conditions: Sequence[Condition]) -> str:
    return listing(map(condition_text, conditions), "and")


def ability_line(ability: Ability) -> Line:
    """Say what an ability does: `Nova: Resilience(tn12), or 2d6 damage and dazed`."""
    effects = [_harm_text(ability)]
    if ability.heals is not None:
        effects.append(f"heals {ability.heals}")
    if ability.targets:
        effects.append("on all" if ability.targets == ALL else f"on up to {ability.targets}")
    if ability.uses is not None:
        effects.append(f"{plural(ability.uses, 'use')} a scene")
    if ability.cooldown:
        effects.append(f"cooldown {ability.cooldown}")
    description = join_filled(". ", join_filled("; ", *effects), ability.text)
    return [Span(ability.name, Style.STRONG), f": {description}" if description else ""]


def ready_text(rounds: int) -> str:
    return "ready next round" if rounds == 1 else f"ready in {rounds} rounds"


def spent_texts(block: Block) -> list[str]:
    """Say which abilities have been used, of those with a limit: `Nova 1/2 used`."""
    texts = []
    for ability in block.abilities:
        used, rounds = (
            block.ability_uses.get(ability.name),
            block.ability_cooldowns.get(ability.name),
        )
        states = [f"{used}/{ability.uses} used"] if used and ability.uses is not None else []
        states += [ready_text(rounds)] if rounds else []
        if states:
            texts.append(f"{ability.name} {' and '.join(states)}")
    return texts


def _harm_text(ability: Ability) -> str:
    harms = []
    if ability.damage is not None:
        harms.append(f"{ability.damage} damage")
    if ability.inflicts:
        harms.append(inflicted_text(ability.inflicts))
    harm = " and ".join(harms)

    if ability.test:
        if harm and ability.half:
            harm += "; half on a pass"
        return join_filled(", or ", f"test {ability.test}", harm)
    if ability.attack:
        return join_filled(", for ", "attacks each target", harm)
    return f"inflicts {harm}" if harm else ""


def idle_note(name: str, bearer: Block) -> str:
    return Caution(f"{name} on {bearer.name} has no effect here.")


def tone_of(health: Health) -> Style:
    if health.to_out == 0:
        return Style.BAD
    if health.impaired:
        return Style.MIXED
    return Style.GOOD


def name_style(block: Block) -> Style:
    return Style.NEUTRAL if block.side is Side.PARTY else Style.STRONG


def level_span(health: Health) -> Line:
    """Return the level in its colour, or nothing while it makes no difference."""
    tone = tone_of(health)
    if tone is Style.GOOD:
        return ""
    return [Span(health.stage or health.level, tone)]


def health_line(health: Health, *, small: bool = False, with_level: bool = True) -> Line:
    if health.hp is None or health.max_hp is None:
        return "not tracked"
    bar = [Bar(health.hp, health.max_hp, small)]
    return joined([bar, level_span(health)]) if with_level else bar


def health_text(health: Health) -> str:
    """Write health as `6/11`, with the level where it matters."""
    if health.hp is None:
        return health.level
    numbers = f"{health.hp}/{health.max_hp}"
    if tone_of(health) is Style.GOOD:
        return numbers
    return f"{numbers} {health.stage or health.level}"


class CharacterView(Record):
    """A view holds all that is shown of a character, and makes its reports."""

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
        rows = [*self.sheet.numbers, *self._state_rows(), *self.telegraphs()]
        name = "" if self.block.name == NAMELESS else f"{self.block.name}  "
        return self._report(self.sheet.headline, [name, self._role()], rows)

    def whole(self) -> Report:
        rows = [*self.sheet.numbers, *self._state_rows(), *self._detail_rows()]
        return self._report(self.block.name, [self._role()], rows)

    def state(self, *changes: Row) -> Report:
        verdict = health_text(self.health)
        if self.health.marks and not self.block.wounds:
            verdict = self.health.marks
        report = self._report(verdict, self.block.name, [*changes, *self._state_rows()])
        return replace(report, tone=tone_of(self.health))

    def card(self, *, whole: bool = True) -> Report:
        """Draw it for a terminal: its state and numbers, and under a rule the rest."""
        details = self._detail_rows() if whole else self.telegraphs()
        card = self.state_card()
        numbers = map(_without_repeated_number, self.sheet.numbers)
        return replace(card, rows=[*card.rows, *numbers], details=details)

    def state_card(self, *changes: Row) -> Report:
        health = self.health_line()
        if self.health.thresholds:
            health = [*parts(health), Span(f"  ({self.health.thresholds})", Style.DIM)]
        rows = [*changes, Row("Health", "", health)]
        changed = [row.working for row in changes]
        if self.conditions and line_text(self.status()) not in changed:
            rows.append(Row("Conditions", "", self.status()))
        game = SCHEMAS[self.block.system].title
        aside = join_filled(" · ", game, self.sheet.role, side_word(self.block))
        return Report(self.block.name, "", rows, notes=self.notes, aside=aside)

    def telegraphs(self) -> list[Row]:
        """Return what the GM must know of its abilities before the character acts."""
        rows = [Row("Spent", "", [Span(text, Style.MIXED)]) for text in spent_texts(self.block)]
        for ability in self.block.abilities:
            warning = f": {ability.telegraph}" if ability.telegraph else ""
            if ability.name == self.block.telegraphing:
                name = Span(f"{ability.name} is building up", Style.BAD)
                rows.append(Row("Telegraph", "", [name, warning]))
            elif warning:
                rows.append(Row("Telegraph", "", [Span(ability.name, Style.MIXED), warning]))
        return rows

    def status(self) -> Line:
        """List the conditions, for a roster."""
        if not self.conditions:
            return ""
        known = SCHEMAS[self.block.system].conditions
        held = {condition.name: condition_text(condition) for condition in self.block.conditions}
        texts = []
        for name in self.conditions:
            text = held.get(name, name)
            texts.append(text if name in known else f"{text} (not applied)")
        return [Span(", ".join(texts), Style.MIXED)]

    def _role(self) -> Span:
        role = f"{SCHEMAS[self.block.system].title} {self.sheet.role}"
        return Span(join_filled(", ", role, side_word(self.block)), Style.DIM)

    def _state_rows(self) -> list[Row]:
        health = self.health_line()
        if self.health.marks:
            health = [*parts(health), f"  array {self.health.marks}"]
        rows = [Row("Health", "", health)]
        if self.conditions:
            rows.append(Row("Conditions", "", self.status()))
        return rows

    def _detail_rows(self) -> list[Row]:
        rows = list(self.sheet.details)
        for ability in self.block.abilities:
            rows.append(Row("Ability", "", ability_line(ability)))
        rows += self.telegraphs()
        for weapon in self.block.weapons:
            rows.append(Row("Weapon", "", weapon_text(weapon)))
        return [*rows, *self.own_rows()]

    def own_rows(self) -> list[Row]:
        """Return what the GM has written of it that no rule uses."""
        rows = []
        if self.block.gear:
            rows.append(Row("Gear", "", ", ".join(self.block.gear)))
        if self.block.tags:
            rows.append(Row("Tags", "", ", ".join(self.block.tags)))
        for name, value in self.block.custom.items():
            rows.append(Row(name, "", _custom_text(value)))
        if self.block.notes:
            first, *rest = _start_of(self.block.notes)
            rows.append(Row("Notes", "", first))
            rows += [Row("", "", line, continues=True) for line in rest]
        return rows

    def _report(self, verdict: str, title: Line, rows: Sequence[Row]) -> Report:
        comment = self.sheet.summary
        if self.health.hp is not None:
            comment += f", health {health_text(self.health)}"
        if self.health.marks:
            comment += f" (array {self.health.marks})"
        return Report(
            verdict,
            title,
            rows,
            self._facts(),
            notes=self.notes,
            rulings=[*self.sheet.rulings, *self.health.rulings],
            block=StatBlock(self.block.kind, comment, self.block.table()),
        )

    def _facts(self) -> dict[str, object]:
        block = self.block
        facts: dict[str, object] = {
            "name": block.name,
            "id": block.id,
            "system": block.system,
            "kind": block.kind,
            "side": block.side,
            "telegraphing": None,
            "hp": self.health.hp,
            "max_hp": self.health.max_hp,
            "level": self.health.level,
            "wounds": block.wounds,
        }
        # A program finds every list, even one that is empty.
        for field in SCHEMAS[block.system].fields:
            if field.item:
                facts[field.key] = ()
        facts |= {"conditions": (), "gear": (), "tags": (), "custom": {}}
        facts |= block.written()
        facts |= self.sheet.facts
        facts["conditions"] = self.conditions
        facts |= _condition_facts(block)
        return facts | _provenance(facts, block)


def _without_repeated_number(row: Row) -> Row:
    """Keep only the source of a working that repeats its number: `NATURE 3` is `NATURE`."""
    working = line_text(row.working)
    digits = str(row.number).strip("+-D")
    if re.findall(r"\d+", working) != [digits]:
        return row
    source = " ".join(working.replace(digits, "").split())
    return replace(row, working=source.replace(" ;", ";").replace(" ,", ","))


def _condition_facts(block: Block) -> dict[str, object]:
    rounds = {}
    ends = {}
    for condition in block.conditions:
        if condition.rounds:
            rounds[condition.name] = condition.rounds
        elif end := condition.end:
            ends[condition.name] = {"until": end.moment, "of": end.of or block.id}
    return {"condition_rounds": rounds, "condition_ends": ends}


def _provenance(facts: Mapping[str, object], block: Block) -> dict[str, object]:
    """Return what it takes to read a character's JSON back, and to see what was changed in it.

    `derived` has each field that is not simply a key of the block: with its value if it could be
    set as one, and otherwise with `true`. `given` has the keys that such fields hide.
    """
    table = {"kind": block.kind, "wounds": 0, **block.table()}
    if block.custom and not _fits_json(block.custom):
        table["custom"] = dump_value(block.custom)
    settable = {field.key for field in SCHEMAS[block.system].fields} | _SETTABLE
    differing = [name for name in facts if name not in table or table[name] != facts[name]]
    # Health in dice comes with a maximum, which must not look like one that was set on the way.
    if block.health_dice:
        differing.append("max_hp")

    given = {}
    derived = {}
    for name in differing:
        derived[name] = facts[name] if name in settable else True
        if name in table:
            given[name] = table[name]
    return {"given": given, "derived": derived}


def _fits_json(value: object) -> bool:
    """Tell whether a value survives JSON and jq. A date does not, and nor does 1.0."""
    if isinstance(value, dict):
        return all(map(_fits_json, value.values()))
    if isinstance(value, list):
        return all(map(_fits_json, value))
    return isinstance(value, str) or (isinstance(value, int) and abs(value) < 2**53)


def describe(block: Block, house: HouseRules, flags: Flags | None = None) -> CharacterView:
    """Work out all that is shown of a character. `flags` are those of `npc tn`."""
    flags = flags or Flags()
    schema = SCHEMAS[block.system]
    game = game_of(block)
    own_conditions = passing_conditions(flags.get(WITH), schema)
    target_conditions = passing_conditions(flags.get(TARGET_WITH), schema)
    shown = block.briefly_under(own_conditions)
    target = schema.stand_in("the target", Kind.PC).briefly_under(target_conditions)
    sheet = game.sheet(shown, target, flags, house)

    notes = []
    for name in own_conditions:
        if game.sheet(shown.without(name), target, flags, house) == sheet:
            notes.append(idle_note(name, block))
    for name in target_conditions:
        if game.sheet(shown, target.without(name), flags, house) == sheet:
            notes.append(idle_note(name, target))

    conditions = [condition.name for condition in shown.conditions]
    health = health_of(block, house)
    return CharacterView(block, sheet, health, conditions, [*notes, *health.notes])


def roster(verdict: str, title: Line, entries: Iterable[tuple[CharacterView, Line]]) -> Report:
    """Make a table with a row for each character, which ends with a line of the caller's."""
    rows: list[Sequence[Line]] = []
    for view, line in entries:
        name = Span(view.block.name, name_style(view.block))
        rows.append([[name], view.health_line(), joined([line, view.status()], "; ")])
    if not rows:
        return Report(verdict, title)
    return Report(verdict, title, figure=Grid(("Name", "Health", "Notes"), rows, headed=False))


def weapon_text(weapon: AnyWeapon) -> str:
    """Write a weapon as `baton (hit 1, soft)`."""
    fields = []
    for name, value in weapon.written().items():
        if name == "name" or value is False:
            continue
        if value is True:
            fields.append(name)
        elif name == "inflicts":
            fields.append(f"inflicts {inflicted_text(weapon.inflicts)}")
        else:
            fields.append(f"{name} {value}")
    if not fields:
        return weapon.name
    return f"{weapon.name} ({', '.join(fields)})"


def _custom_text(value: object) -> str:
    if isinstance(value, dict):
        pairs = [f"{name} = {_custom_text(item)}" for name, item in value.items()]
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return ", ".join(map(_custom_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    return str(value)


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


def _start_of(notes: str) -> list[str]:
    """Return the lines that a card has room for, since a note may run to pages."""
    lines = notes[:_NOTES_LETTERS].split("\n")[:_NOTES_LINES]
    if len("\n".join(lines)) == len(notes):
        return lines
    return [*lines, "... --get notes gives all of it."]
