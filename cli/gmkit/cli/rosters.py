"""The page for those who join or leave the scene."""

from collections.abc import Sequence

from gmkit.cli.session import Session
from gmkit.fight.events import EventKind
from gmkit.fight.scene import Scene
from gmkit.fight.step import Step
from gmkit.games.common.block import Block
from gmkit.record import replace
from gmkit.render.changes import refresh_notes
from gmkit.render.characters import describe, roster
from gmkit.render.output import Page
from gmkit.render.screens import gm_screen
from gmkit.words import listing


def joined_page(session: Session, step: Step) -> Page:
    scene = session.sources.with_handles(step.scene)
    ids = dict.fromkeys(block.id for block in step.told(EventKind.JOINS, EventKind.REFRESHED))
    blocks = [scene.characters[who] for who in ids]
    verb = "Joined" if step.told(EventKind.JOINS) else "Refreshed"
    notes = refresh_notes(step.events)
    unchanged = ["No sheet has changed."] if verb == "Refreshed" else []
    return some(session, verb, blocks, notes or unchanged, scene)


def some(
    session: Session,
    verb: str,
    blocks: Sequence[Block],
    notes: Sequence[str] = (),
    scene: Scene | None = None,
) -> Page:
    """Show some characters. Given a `scene`, show them as they will be on its screen."""
    described = [describe(block, session.house) for block in blocks]
    shown = roster(verb, "", ((view, view.sheet.headline) for view in described))
    reports = [view.whole() for view in described]
    if scene:
        shown = replace(shown, figure=gm_screen(scene, described))
        reports = [
            replace(report, facts={**report.facts, "handle": scene.handles[block.id]})
            for report, block in zip(reports, blocks, strict=True)
        ]
    recap = f"{verb}: {listing((block.name for block in blocks), 'and')}" if blocks else verb
    return Page(reports, [replace(shown, notes=notes, recap=recap)], characters=True)
