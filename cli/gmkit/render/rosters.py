"""Characters side by side: their numbers in columns, and the lists of the bestiary."""

from collections.abc import Sequence

from gmkit.games import SCHEMAS
from gmkit.render.characters import CharacterView, health_line
from gmkit.report import Grid, Line, Report, Row, Span, Style, joined
from gmkit.words import plural

Sources = Sequence[tuple[CharacterView, str]]
"""Characters, each with the file that it came from."""


def card_or_table(views: Sequence[CharacterView], whole: bool = True) -> list[Report]:
    """Draw one character as a card, and several as a table for each set of numbers."""
    groups: dict[tuple[str, ...], list[CharacterView]] = {}
    for view in views:
        groups.setdefault((view.block.system, *_number_labels(view)), []).append(view)
    reports = []
    for group in groups.values():
        if len(group) == 1:
            reports.append(group[0].card(whole=whole))
        else:
            reports.append(_numbers_table(group, whole=whole))
    return reports


def _number_rows(view: CharacterView) -> list[Row]:
    return [row for row in view.sheet.numbers if row.number != ""]


def _number_labels(view: CharacterView) -> list[str]:
    return [row.label for row in _number_rows(view)]


def _numbers_table(views: Sequence[CharacterView], *, whole: bool) -> Report:
    """Make a table of characters of one game, who have the same set of numbers."""
    rows: list[Sequence[Line]] = []
    notes: list[str] = []
    for view in views:
        block = view.block
        remarks = [view.status()]
        if whole:
            remarks.append(", ".join(weapon.name for weapon in block.weapons))
            remarks.append(" ".join((block.notes or "").split()))
        health = health_line(view.health, small=True, with_level=view.shows_level)
        numbers = [str(row.number) for row in _number_rows(view)]
        rows.append([[Span(block.name, Style.STRONG)], health, *numbers, joined(remarks, "; ")])
        notes += view.notes
    return Report(
        plural(len(views), "character"),
        "",
        notes=list(dict.fromkeys(notes)),
        figure=Grid(("Name", "Health", *_number_labels(views[0]), "Notes"), rows, flows=True),
        aside=SCHEMAS[views[0].block.system].title,
    )


def by_file(sources: Sources) -> list[Report]:
    files: dict[str, list[Sequence[Line]]] = {}
    for view, origin in sources:
        files.setdefault(origin, []).append([view.block.id, view.sheet.role, view.sheet.headline])
    reports = []
    for origin, rows in files.items():
        grid = Grid(("Id", "Kind", "Numbers"), rows, headed=False)
        reports.append(Report(origin, plural(len(rows), "block"), figure=grid))
    return reports


def catalogue(sources: Sources, by_game: bool) -> list[Report]:
    tables: dict[str, list[Sequence[Line]]] = {}
    for view, origin in sources:
        title = SCHEMAS[view.block.system].title if by_game else "Bestiary"
        tables.setdefault(title, []).append(_catalogue_row(view, origin))
    reports = []
    for title, rows in tables.items():
        grid = Grid(("Id", "Kind", "Health", "Numbers"), rows, flows=True)
        reports.append(Report(title, "", figure=grid, aside=plural(len(rows), "block")))
    return reports


def _catalogue_row(view: CharacterView, origin: str) -> list[Line]:
    numbers: list[Line] = [view.sheet.headline]
    if origin and not origin.startswith("samples/"):
        numbers.append([Span(origin.removeprefix("bestiary/"), Style.DIM)])
    return [
        [Span(view.block.id, Style.STRONG)],
        view.sheet.role.removesuffix(" NPC"),
        str(view.health.max_hp or "-"),
        joined(numbers, "  "),
    ]
