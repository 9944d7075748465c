"""Characters side by side: their numbers in columns, and the lists of the bestiary."""

from collections.abc import Sequence

from gmkit.games import SCHEMAS
from gmkit.render.characters import CharacterView, health_line
from gmkit.report import Grid, Line, Report, Span, Style, joined
from gmkit.words import plural

Sources = Sequence[tuple[CharacterView, str]]
"""Characters, each with the file that it came from."""


def card_or_table(views: Sequence[CharacterView], whole: bool = True) -> list[Report]:
    """Draw one character as a card, and several as a table for each set of numbers."""
    alike: dict[tuple[str, ...], list[CharacterView]] = {}
    for view in views:
        labels = (row.label for row in view.sheet.numbers if row.number != "")
        alike.setdefault((view.block.system, *labels), []).append(view)
    return [
        _numbers_table(system, labels, same, whole) if same[1:] else same[0].card(whole)
        for (system, *labels), same in alike.items()
    ]


def _numbers_table(
    system: str, labels: Sequence[str], views: Sequence[CharacterView], whole: bool
) -> Report:
    rows: list[Sequence[Line]] = []
    for view in views:
        block = view.block
        weapons = ", ".join(weapon["name"] for weapon in block.weapon_entries)
        own = [weapons, " ".join(block.keys.get("notes", "").split())] if whole else []
        rows.append(
            [
                [Span(block.name, Style.STRONG)],
                health_line(view.health, small=True, with_level=view.shows_level),
                *(str(row.number) for row in view.sheet.numbers if row.number != ""),
                joined([view.status(), *own], "; "),
            ]
        )
    grid = Grid(("Name", "Health", *labels, "Notes"), rows, flows=True)
    notes = list(dict.fromkeys(note for view in views for note in view.notes))
    count = plural(len(views), "character")
    return Report(count, "", notes=notes, figure=grid, aside=SCHEMAS[system].title)


def by_file(sources: Sources) -> list[Report]:
    files: dict[str, list[Sequence[Line]]] = {}
    for view, origin in sources:
        files.setdefault(origin, []).append([view.block.id, view.sheet.role, view.sheet.headline])
    return [
        Report(
            origin,
            plural(len(rows), "block"),
            figure=Grid(("Id", "Kind", "Numbers"), rows, headed=False),
        )
        for origin, rows in files.items()
    ]


def catalogue(sources: Sources, by_game: bool) -> list[Report]:
    games: dict[str, list[Sequence[Line]]] = {}
    for view, origin in sources:
        title = SCHEMAS[view.block.system].title if by_game else "Bestiary"
        file = "" if origin.startswith("samples/") else origin.removeprefix("bestiary/")
        games.setdefault(title, []).append(
            [
                [Span(view.block.id, Style.STRONG)],
                view.sheet.role.removesuffix(" NPC"),
                str(view.health.max_hp or "-"),
                joined([view.sheet.headline, [Span(file, Style.DIM)] if file else ""], "  "),
            ]
        )
    headers = "Id", "Kind", "Health", "Numbers"
    return [
        Report(title, "", figure=Grid(headers, rows, flows=True), aside=plural(len(rows), "block"))
        for title, rows in games.items()
    ]
