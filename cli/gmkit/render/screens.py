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
from gmkit.record import replace
from gmkit.render.characters import (
    CharacterView,
    describe,
    health_line,
    level_span,
    name_style,
    names,
    side_word,
    spent_texts,
)
from gmkit.report import Bar, Grid, Line, Report, Row, Span, Style, joined
from gmkit.words import plural


def action_points(scene: Scene, block: Block) -> int | None:
    """Return how many a character has used in this turn, if turns run and its game has any."""
    if scene.turns and SCHEMAS[block.system].turns.counts_points:
        return scene.turns.points.count(block.id)
    return None


def points_text(scene: Scene, block: Block) -> str:
    used = action_points(scene, block)
    return f"{used}/{SCHEMAS[block.system].turns.attacks} AP used" if used else ""


def turn_facts(scene: Scene, who: str) -> dict[str, bool]:
    turns = scene.turns or Turns()
    return {"turn": who in turns.now, "acted": who in turns.acted and who not in turns.now}


def whose_turn(scene: Scene) -> str:
    turns = scene.turns or Turns()
    acting = [scene.characters[who] for who in turns.now if who in scene.characters]
    return f"Turn: {names(acting)}" if acting else ""


def turn_rows(scene: Scene, house: HouseRules) -> list[Row]:
    """Return what the GM needs of those whose turn it is."""
    rows = []
    for who in (scene.turns or Turns()).now:
        view = describe(scene.characters[who], house)
        numbers = view.sheet.screen_row
        attack = f"attack {numbers.attack}"
        if numbers.damage:
            attack += f", damage {numbers.damage}"
        line = joined([view.health_line(), attack, view.status(), numbers.notes], "  ")
        rows.append(Row(scene.handles.get(who, who), "", line))
        rows += view.telegraphs()
    return rows


def _turn_mark(scene: Scene, who: str) -> Line:
    facts = turn_facts(scene, who)
    if facts["turn"]:
        return [Span(">", Style.GOOD)]
    if facts["acted"]:
        return [Span("-", Style.DIM)]
    return ""


def gm_screen(scene: Scene, views: Sequence[CharacterView]) -> Grid:
    rows = []
    for view in views:
        block = view.block
        if scene.turns:
            block = _with_ends_in_turns(block)
        cards = len(scene.hands.get(block.id, ()))
        remark = plural(cards, "card") if cards else points_text(scene, block)
        handle = [Span(scene.handles.get(block.id, ""), Style.DIM)]
        cells = _cells(replace(view, block=block), block.name, remark)
        rows.append([_turn_mark(scene, block.id), handle, *cells])
    return Grid(("", "", *_headers(views)), rows, flows=True)


def _with_ends_in_turns(block: Block) -> Block:
    conditions = [replace(held, end=end_in_turns(block, held)) for held in block.conditions]
    return block.under(*conditions)


def _headers(views: Sequence[CharacterView]) -> tuple[str, ...]:
    armors = [view.sheet.screen_row.armor for view in views]
    is_soak = all(armor.isdecimal() for armor in armors if armor)
    return "Name", "Health", "To hit", "Attack", "Damage", "Soak" if is_soak else "Armor", "Notes"


def _cells(view: CharacterView, name: str, remark: str = "") -> list[Line]:
    health = view.health
    numbers = view.sheet.screen_row
    bar: Line = ""
    if health.hp is not None and health.max_hp is not None:
        bar = [Bar(health.hp, health.max_hp, small=True)]

    notes = [view.status(), numbers.notes]
    if view.shows_level:
        notes.insert(0, level_span(health))
    hidden = "hidden" if view.block.hidden else ""
    for word in (side_word(view.block), hidden, remark, *spent_texts(view.block)):
        if word:
            notes.append([Span(word, Style.DIM)])
    return [
        [Span(name, name_style(view.block))],
        bar,
        numbers.to_hit,
        numbers.attack,
        numbers.damage,
        numbers.armor,
        joined(notes, ", "),
    ]


def with_shown_numbers(view: CharacterView) -> Report:
    """Add the numbers of a character's line in `npc sheet`, for a spreadsheet's own columns."""
    numbers = view.sheet.screen_row
    shown = {"hp": view.health.hp, "max_hp": view.health.max_hp, "damage": numbers.damage}
    shown["soak" if numbers.armor.isdecimal() else "armor"] = numbers.armor
    for column, text in (("to_hit", numbers.to_hit), ("attack", numbers.attack)):
        label, _, number = text.rpartition(" ")
        shown[label.lower() or column] = number.removeprefix("+")
    texts = {name: str(value) for name, value in shown.items() if value not in (None, "")}
    report = view.numbers()
    assert report.block
    return replace(report, block=replace(report.block, shown=texts))


def players_screen(whole: Scene, house: HouseRules) -> tuple[list[Report], Report]:
    """Return a record for each character, and the screen. Both hold only what players may know."""
    scene = whole.without(who for who, block in whole.characters.items() if block.hidden)
    records = []
    rows = []
    warnings = []
    for block in order.on_screen(scene):
        health = health_of(block, house)
        shown_health = _health_for_players(block, health)
        facts = _facts_for_players(scene, block, house)
        records.append(Report(block.name, shown_health, facts=facts))
        name = [Span(block.name, name_style(block))]
        notes = _notes_for_players(block, health)
        rows.append([_turn_mark(scene, block.id), name, shown_health, notes])
        if telegraph := _telegraph(block, house):
            warnings.append(Row(block.name, "", [Span(telegraph, Style.MIXED)]))
    grid = Grid(("", "Name", "Health", "Conditions"), rows, headed=False, flows=True)
    verdict = f"Round {scene.round}"
    return records, Report(verdict, whose_turn(scene), warnings, figure=grid if rows else None)


def _facts_for_players(scene: Scene, block: Block, house: HouseRules) -> dict[str, object]:
    health = health_of(block, house)
    facts: dict[str, object] = {
        "name": block.name,
        "id": block.id,
        "kind": block.kind,
        "round": scene.round,
        **turn_facts(scene, block.id),
        "conditions": _conditions_for_players(block),
        "state": state_word(health),
        "side": block.side,
        "telegraph": _telegraph(block, house),
    }
    if block.is_player:
        facts |= {"hp": health.hp, "max_hp": health.max_hp, "level": health.level}
    return facts


def _health_for_players(block: Block, health: Health) -> Line:
    if block.is_player:
        return health_line(health)
    return [Span(state_word(health), Style.BAD if health.to_out == 0 else Style.DIM)]


def state_word(health: Health) -> str:
    """Return all that the players learn of an NPC's health."""
    if health.to_out == 0:
        return "down"
    if health.hp is None or health.max_hp is None or health.hp == health.max_hp:
        return "unhurt"
    return "wounded" if 2 * health.hp > health.max_hp else "badly wounded"


def _conditions_for_players(block: Block) -> list[str]:
    return [held.name for held in block.conditions if not held.name.startswith(NOTE)]


def _notes_for_players(block: Block, health: Health) -> Line:
    notes: list[Line] = []
    for name in _conditions_for_players(block):
        # A player's level is beside her health already.
        if not (block.is_player and name == health.level):
            notes.append([Span(name, Style.MIXED)])
    return joined([*notes, side_word(block)], ", ")


def _telegraph(block: Block, house: HouseRules) -> str | None:
    """Return the warning of the ability that a character is building up to."""
    ability = block.ability(block.telegraphing)
    if ability is None or is_out(block, house):
        return None
    return ability.telegraph or None
