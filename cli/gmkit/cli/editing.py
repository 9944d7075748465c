"""Changes characters: in place if they are in the scene, and otherwise as a filter."""

from collections.abc import Callable, Sequence

from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError
from gmkit.fight.joining import Joining, refuse_reserved
from gmkit.fight.scene import Scene
from gmkit.games.common.block import Block
from gmkit.games.common.fields import HouseRules
from gmkit.render.characters import CharacterView, describe, health_text, roster
from gmkit.render.formats.text import line_text
from gmkit.render.output import Page
from gmkit.report import Report, Row, joined
from gmkit.storage.finder import Match
from gmkit.words import listing, plural, quote

Edit = Callable[[Block], tuple[Block, Row]]
"""Gives the changed block, and a row that says what changed."""


def once_each(found: Sequence[Match]) -> list[Match]:
    """Someone in the scene who is named twice is still one character."""
    return list(
        {each.block.id if each.in_scene else at: each for at, each in enumerate(found)}.values()
    )


def in_scene(session: Session, words: Sequence[str]) -> list[Block]:
    found = once_each(session.sheets(words))
    for each in found:
        if not each.in_scene:
            raise InputError(f"{each.block.name} is not in the scene. See 'gmkit scene'.")
    return [each.block for each in found]


def edit(
    session: Session,
    found: Sequence[Match],
    change: Edit,
    view: Callable[[CharacterView], Report] | None = None,
) -> Answer:
    found = once_each(found)
    scene = session.scene if any(each.in_scene for each in found) else None
    reports, entries, kept = [], [], []
    for each in found:
        block, row = change(each.block)
        described = describe(block, session.house)
        report = view(described) if view else described.state(row)
        said = f"{row.label.lower()} {line_text(row.working) if row.number == '' else row.number}"
        if scene and each.in_scene:
            if block.id != each.block.id:
                scene = _renamed(scene, each.block, block)
                block = scene.characters[block.id]
            left = "" if block.wounds == each.block.wounds else f", {health_text(described.health)}"
            report = report._replace(recap=f"{each.block.name}: {said}{left}")
            kept.append(block)
        reports.append(report)
        entries.append((described, joined([said, row.working if row.number != "" else ""], "; ")))
    overview = [roster(plural(len(found), "character"), "", entries)] if found[1:] else None
    outside = listing((each.block.name for each in found if not each.in_scene), "and", 3)
    aside = f"Not kept, being outside the scene: {outside}. See 'gmkit scene add'."
    page = Page(reports, overview, characters=True)
    return Answer(
        page, scene and scene.put(kept), [aside] if outside and session.on_terminal else []
    )


def _renamed(scene: Scene, old: Block, new: Block) -> Scene:
    refuse_reserved(new)
    if new.id in scene.characters:
        raise InputError(f"{quote(new.name)} is already someone's name in the scene.")
    # Joining notes a numbered name, so that it is not handed out again.
    return Joining(scene.renamed(old.id, new), HouseRules()).scene
