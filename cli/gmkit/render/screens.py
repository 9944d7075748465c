"""The scene at a glance: the GM's screen, the players', and a sheet for prep."""

from collections.abc import Sequence

from gmkit.fight import order
from gmkit.fight.health import end_in_turns, is_out
from gmkit.fight.health import health as health_of
from gmkit.fight.scene import Scene, Turns
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block
from gmkit.games.common.conditions import NOTE
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.game import Health
from gmkit.render.characters import (
    CharacterView,
    describe,
    health_line,
    level_span,
    name_style,
    names,
    side_word,
)
from gmkit.report import Bar, Grid, Line, Report, Row, Span, Style, joined
from gmkit.words import plural


def _headers(described: Sequence[CharacterView]) -> tuple[str, ...]:
    numbers = all(
        each.sheet.screen_row.armor.isdecimal() for each in described if each.sheet.screen_row.armor
    )
    return "Name", "Health", "To hit", "Attack", "Damage", "Soak" if numbers else "Armor", "Notes"


def action_points(scene: Scene, block: Block) -> int | None:
    """Return how many a character has used in this turn, if turns run and its game has any."""
    counts = scene.turns and SCHEMAS[block.system].turns.counts_points
    return scene.turns.points.count(block.id) if scene.turns and counts else None


def points_text(scene: Scene, block: Block) -> str:
    used = action_points(scene, block)
    return f"{used}/{SCHEMAS[block.system].turns.attacks} AP used" if used else ""


def turn_facts(scene: Scene, who: str) -> dict[str, bool]:
    turns = scene.turns or Turns()
    return {"turn": who in turns.now, "acted": who in turns.acted and who not in turns.now}


def whose_turn(scene: Scene) -> str:
    now = [scene.characters[who] for who in (scene.turns or Turns()).now if who in scene.characters]
    return f"Turn: {names(now)}" if now else ""


def _mark(scene: Scene, who: str) -> Line:
    facts = turn_facts(scene, who)
    return (
        [Span(">", Style.GOOD)]
        if facts["turn"]
        else [Span("-", Style.DIM)]
        if facts["acted"]
        else ""
    )


def _name(block: Block, name: str = "") -> Line:
    return [Span(name or block.name, name_style(block))]


def _cells(each: CharacterView, name: str = "", aside: str = "") -> list[Line]:
    health, numbers = each.health, each.sheet.screen_row
    bar: Line = (
        "" if health.hp is None or health.max_hp is None else [Bar(health.hp, health.max_hp, True)]
    )
    level = level_span(health) if each.shows_level else ""
    quiet = (side_word(each.block), "hidden" if each.block.hidden else "", aside)
    notes = [
        level,
        each.status(),
        numbers.notes,
        *([Span(word, Style.DIM)] for word in quiet if word),
    ]
    return [_name(each.block, name), bar, *numbers[:-1], joined(notes, ", ")]


def gm_screen(scene: Scene, described: Sequence[CharacterView]) -> Grid:
    rows = []
    for each in described:
        block, held = each.block, len(scene.hands.get(each.block.id, ()))
        if scene.turns:
            block = block.under(*(c._replace(end=end_in_turns(block, c)) for c in block.conditions))
        aside = plural(held, "card") if held else points_text(scene, block)
        handle = [Span(scene.handles.get(block.id, ""), Style.DIM)]
        rows.append(
            [_mark(scene, block.id), handle, *_cells(each._replace(block=block), "", aside)]
        )
    return Grid(("", "", *_headers(described)), rows, flows=True)


def prep_sheet(described: Sequence[CharacterView]) -> Grid:
    """Make the table of `npc sheet`. Copies that are alike in all but name share a line."""
    alike: dict[str, list[CharacterView]] = {}
    for each in described:
        alike.setdefault(repr(each.block._replace(name=each.block.family, origin=None)), []).append(
            each
        )
    rows = [_cells(same[0], _with_count([each.block for each in same])) for same in alike.values()]
    return Grid(_headers(described), rows, flows=True)


def with_shown_numbers(view: CharacterView) -> Report:
    """Add the numbers of a character's line in `npc sheet`, for a spreadsheet's own columns."""
    report, row = view.numbers(), view.sheet.screen_row
    shown = {"hp": view.health.hp, "max_hp": view.health.max_hp, "damage": row.damage}
    shown["soak" if row.armor.isdecimal() else "armor"] = row.armor
    for column, text in (("to_hit", row.to_hit), ("attack", row.attack)):
        label, _, number = text.rpartition(" ")
        shown[label.lower() or column] = number.removeprefix("+")
    assert report.block
    texts = {name: str(value) for name, value in shown.items() if value not in (None, "")}
    return report._replace(block=report.block._replace(shown=texts))


def _with_count(alike: Sequence[Block]) -> str:
    count = alike[0].copies
    return names(alike) + (f" x{count}" if count != 1 else "")


def state_word(health: Health) -> str:
    """Return all that the players learn of an NPC's health."""
    if health.to_out == 0:
        return "down"
    if health.hp is None or health.max_hp is None or health.hp == health.max_hp:
        return "unhurt"
    return "wounded" if 2 * health.hp > health.max_hp else "badly wounded"


def players_screen(whole: Scene, house: HouseRules) -> tuple[list[Report], Report]:
    """Return a record for each character, and the screen. Both hold only what players may know."""
    scene = whole.without(who for who, block in whole.characters.items() if block.hidden)
    reports, rows, warnings = [], [], list[Row]()
    for block in order.on_screen(scene):
        health = health_of(block, house)
        conditions = [held.name for held in block.conditions if not held.name.startswith(NOTE)]
        building = None if is_out(block, house) else block.telegraphing
        warning = building.get("telegraph") if building else None
        facts = {"name": block.name, "id": block.id, "kind": block.kind, "round": scene.round}
        facts |= {**turn_facts(scene, block.id), "conditions": conditions}
        facts |= {"state": state_word(health), "side": block.side, "telegraph": warning}
        shown: Line = [Span(state_word(health), Style.BAD if health.to_out == 0 else Style.DIM)]
        if block.is_player:
            facts |= {"hp": health.hp, "max_hp": health.max_hp, "level": health.level}
            shown = health_line(health)
            conditions = [name for name in conditions if name != health.level]
        reports.append(Report(block.name, shown, facts=facts))
        notes = joined(
            [*([Span(name, Style.MIXED)] for name in conditions), side_word(block)], ", "
        )
        rows.append([_mark(scene, block.id), _name(block), shown, notes])
        warnings += [Row(block.name, "", [Span(warning, Style.MIXED)])] if warning else []
    grid = Grid(("", "Name", "Health", "Conditions"), rows, headed=False, flows=True)
    title = whose_turn(scene)
    return reports, Report(f"Round {scene.round}", title, warnings, figure=grid if rows else None)


def turn_rows(scene: Scene, house: HouseRules) -> list[Row]:
    """Return what the GM needs of those whose turn it is."""
    rows = []
    for who in (scene.turns or Turns()).now:
        each = describe(scene.characters[who], house)
        _, attack, damage, _, notes = each.sheet.screen_row
        numbers = f"attack {attack}" + (f", damage {damage}" if damage else "")
        line = joined([each.health_line(), numbers, each.status(), notes], "  ")
        rows += [Row(scene.handles.get(who, who), "", line), *each.telegraphs()]
    return rows
