"""`gmkit npc keep`."""

import os
from collections.abc import Sequence

import click

from gmkit.cli import remembered, suggestions
from gmkit.cli.arrivals import with_origin
from gmkit.cli.finder import BESTIARY, LEFT, SAMPLES, Match, by_name
from gmkit.cli.params import words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError
from gmkit.fight.actions import Forget, Keep
from gmkit.fight.events import EventKind
from gmkit.fight.health import after_scene
from gmkit.fight.step import Shelf, act
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block
from gmkit.readers.files import KEPT
from gmkit.record import replace
from gmkit.render.characters import describe, roster
from gmkit.render.output import Page
from gmkit.storage import shelves
from gmkit.words import listing, quote


@click.command(
    "keep",
    cls=Command,
    epilog="""
        gmkit scene add ashen-marshal
        gmkit health ashen -9
        gmkit npc keep ashen
        gmkit npc keep --forget ashen
    """,
)
@words_argument("WHO...", suggestions.anyone)
@click.option("--forget", is_flag=True, help="Drop the kept copy.")
def keep(session: Session, words: tuple[str, ...], forget: bool) -> Answer:
    """Store characters as they stand, wounds and all, for another day.

    They go in bestiary/kept/, and win over any other block of that name. Someone who has left the
    scene can still be kept. What ends with a scene or a turn is not kept.
    """
    if forget:
        blocks = list({match.block.id: match.block for match in _kept(session, words)}.values())
        step = act(
            session.scene, session.house, *(Forget(block.id, block.kind) for block in blocks)
        )
    else:
        found = session.sheets(words, lookup=lambda word: _as_they_stand(session, word))
        keeping = {match.block.id: _keeping(session, match) for match in found}
        step = act(session.scene, session.house, *keeping.values())
        blocks = step.told(EventKind.KEPT)
    for block in blocks:
        shelves.refuse_the_gms_file(session.campaign, block.id)
    views = [describe(block, session.house) for block in blocks]
    verb = "Forgotten" if forget else "Kept"
    where = "Any other block of that name counts again." if forget else f"In {KEPT}/."
    recap = f"{verb}: {listing((block.name for block in blocks), 'and')}"
    shown = roster(verb, "", ((view, view.sheet.headline) for view in views))
    overview = [replace(shown, notes=[where], recap=recap)]
    return Answer(Page([view.whole() for view in views], overview, characters=True), step)


def _as_they_stand(session: Session, word: str) -> list[Match]:
    """Find someone in the scene, or who has left it, before the unhurt block of that name."""
    if os.path.exists(word) or word == "-":
        return session.finder.find(word)
    if found := session.finder.in_scene(word):
        return found
    left = remembered.find(session.campaign, word)
    if left is None:
        return session.finder.find(word)
    if not left.is_whole_name and session.finder.exactly(word, (BESTIARY, SAMPLES)):
        return session.finder.find(word)
    return [Match(block, LEFT) for block in left.blocks]


def _keeping(session: Session, match: Match) -> Keep:
    block = with_origin(session, match)
    for kept in session.finder.kept(block.id):
        if kept.block.id == block.id:
            _refuse_another(kept.block, block)
    return Keep(block, Shelf.LEFT if match.origin == LEFT else None, match.in_scene)


def _refuse_another(kept: Block, block: Block) -> None:
    """Refuse to write over a kept character with a namesake."""
    if (kept.system, kept.kind) != (block.system, block.kind):
        other = f"a {SCHEMAS[kept.system].title} {kept.kind.upper()}"
    elif (
        block.origin is None
        or block.origin.kept_as == block.id
        or kept.table() == after_scene(block).table()
    ):
        return
    else:
        other = "whom this one did not come from"
    raise InputError(
        f"Another {kept.name} is kept already, {other}. Rename this one, or forget that one:"
        f"\n  gmkit npc set {block.id} --name NAME\n  gmkit npc keep --forget {kept.id}"
    )


def _kept(session: Session, words: Sequence[str]) -> list[Match]:
    if not words:
        raise InputError("Name who to forget: gmkit npc keep --forget WHO")
    kept, found = session.finder.kept(), []
    for word in words:
        word = next((match.block.id for match in session.finder.by_handle(word)), word)
        by_any_word = [match for match in kept if word.lower() in match.block.id.split("-")]
        named = by_name(word, kept) or (by_any_word if len(by_any_word) == 1 else [])
        if not named:
            raise InputError(f"No one in {KEPT}/ is called {quote(word)}. See 'gmkit npc list'.")
        found += named
    return found
