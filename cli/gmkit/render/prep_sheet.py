"""The page of `npc sheet`: all that it takes to run a fight with a pencil."""

from collections.abc import Sequence

from gmkit.games import SCHEMAS
from gmkit.games.common.block import Ability
from gmkit.record import replace
from gmkit.render.characters import (
    CharacterView,
    ability_line,
    name_style,
    names,
    side_word,
    weapon_text,
)
from gmkit.report import Boxes, Grid, Line, Report, Row, Span, Style, joined, parts
from gmkit.words import plural

Copies = Sequence[CharacterView]
"""Characters who are alike in all but name."""

_MOST_BOXES = 100
_MOST_COPIES = 20


def prep_sheet(views: Sequence[CharacterView]) -> list[Report]:
    """Make a table of numbers for each sort of character, and then a part for each one."""
    if not views:
        return [Report("0 characters", "name some, or add them to the scene")]
    kinds: dict[str, list[CharacterView]] = {}
    for view in views:
        unnumbered = replace(view.block, name=view.block.family, origin=None)
        kinds.setdefault(repr(unnumbered), []).append(view)
    tables: list[list[Copies]] = []
    for copies in sorted(kinds.values(), key=lambda copies: copies[0].block.is_player):
        table = next((one for one in tables if _share_a_table(one[0][0], copies[0])), None)
        if table:
            table.append(copies)
        else:
            tables.append([copies])
    return [*map(_table, tables), *(_part(copies) for table in tables for copies in table)]


def _share_a_table(one: CharacterView, other: CharacterView) -> bool:
    """They do if their numbers mean the same, though one may lack some."""
    if (one.block.system, one.block.kind) != (other.block.system, other.block.kind):
        return False
    ours, theirs = _numbers(one).keys(), _numbers(other).keys()
    return ours <= theirs or theirs <= ours


def _name(copies: Copies) -> str:
    first = copies[0].block
    if first.copies != 1:
        return f"{names(view.block for view in copies)} x{first.copies}"
    if len({view.block.id for view in copies}) < len(copies):
        return f"{first.name} x{len(copies)}"
    return names(view.block for view in copies)


def _numbers(view: CharacterView) -> dict[str, str]:
    numbers = {row.label: str(row.number) for row in view.sheet.numbers if row.number != ""}
    return numbers or {"Bonus": view.sheet.screen_row.attack}


def _health(view: CharacterView) -> str:
    health = view.health
    if health.hp is None:
        return "-"
    whole = health.marks or str(health.max_hp)
    return whole if health.hp == health.max_hp else f"{health.hp} of {whole}"


def _table(kinds: Sequence[Copies]) -> Report:
    # The longest first, so that a number which some lack keeps its usual place.
    by_length = sorted((_numbers(copies[0]) for copies in kinds), key=len, reverse=True)
    labels = list(dict.fromkeys(label for numbers in by_length for label in numbers))
    rows: list[Sequence[Line]] = []
    for copies in kinds:
        view, numbers = copies[0], _numbers(copies[0])
        name = [Span(_name(copies), name_style(view.block))]
        rows.append([name, _health(view), *(numbers.get(label, "-") for label in labels)])
    first = kinds[0][0].block
    count = sum(
        len(copies) * (one if isinstance(one := copies[0].block.copies, int) else 1)
        for copies in kinds
    )
    heading = plural(count, "player" if first.is_player else "NPC")
    return Report(
        heading,
        SCHEMAS[first.system].title,
        figure=Grid(("Name", "Health", *labels), rows, splits=True),
    )


def _part(copies: Copies) -> Report:
    view, block = copies[0], copies[0].block
    rows = [Row("Weapon", "", weapon_text(weapon)) for weapon in block.weapons]
    if not rows and (damage := view.sheet.screen_row.damage):
        rows.append(Row("Unarmed", "", f"damage {damage}"))
    rows += [Row("Ability", "", _ability(ability, view)) for ability in block.abilities]
    rows += view.telegraphs()
    rows += [row for row in view.sheet.numbers if row.number == ""]
    rows += view.sheet.details
    rows += view.own_rows()
    if view.conditions:
        rows.append(Row("Conditions", "", view.status()))
    rows += _health_rows(copies)
    title = ", ".join(filter(None, [view.sheet.role, side_word(block), "hidden" * block.hidden]))
    return Report(_name(copies), title, rows)


def _ability(ability: Ability, view: CharacterView) -> Line:
    if not ability.uses or ability.uses > _MOST_BOXES:
        return ability_line(ability)
    used = view.block.ability_uses.get(ability.name, 0)
    return joined([parts(ability_line(ability)), [Boxes(ability.uses, used)]])


def _health_rows(copies: Copies) -> list[Row]:
    """Give each copy a box for each point of health, or for every few if there are very many."""
    view, health = copies[0], copies[0].health
    if health.hp is None or health.max_hp is None:
        return []
    each = next(size for size in _box_sizes() if health.max_hp <= _MOST_BOXES * size)
    boxes = Boxes(-(-health.max_hp // each), (health.max_hp - max(health.hp, 0)) // each)
    count = view.block.copies if isinstance(view.block.copies, int) else 1
    labels = (
        [one.block.name for one in copies]
        if count == 1
        else [f"{view.block.name} {n + 1}" for n in range(count)]
    )
    rows = [Row(label if labels[1:] else "Health", "", [boxes]) for label in labels[:_MOST_COPIES]]
    remarks = [f"a box is {each}" if each > 1 else "", health.thresholds]
    remarks.append(f"and {len(labels) - _MOST_COPIES} more" if labels[_MOST_COPIES:] else "")
    if remark := "; ".join(filter(None, remarks)):
        rows.append(Row("", "", [Span(remark, Style.DIM)], continues=True))
    return rows


def _box_sizes() -> list[int]:
    return [size * 10**power for power in range(16) for size in (1, 5)]
