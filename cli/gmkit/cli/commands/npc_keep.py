"""`gmkit npc keep`."""

from collections.abc import Sequence

import click

from gmkit.cli import remembered, suggestions
from gmkit.cli.arrivals import with_origin
from gmkit.cli.params import words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import HintedError, InputError, UnknownNameError
from gmkit.fight.actions import Forget, Keep
from gmkit.fight.events import EventKind
from gmkit.fight.health import after_scene
from gmkit.fight.scene import Scene
from gmkit.fight.step import Shelf, act
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block
from gmkit.language.who import KEPT, LEFT, Match, Names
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
        found = [one for match in session.sheets(words) for one in _as_they_stand(session, match)]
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


def _as_they_stand(session: Session, match: Match) -> list[Match]:
    """Return whoever has left the scene under this name, in place of the unhurt block."""
    block = match.block
    if match.in_scene or match.is_named_file:
        return [match]
    left = remembered.of_family(session.campaign, block.family, block.system)
    left = [one for one in left if one.id == block.id] or left
    return [Match(one, LEFT) for one in left] or [match]


def _keeping(session: Session, match: Match) -> Keep:
    block = with_origin(session, match)
    for kept in session.sources.kept(block.id):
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
    raise HintedError(
        f"Another {kept.name} is kept already, {other}. Rename this one with "
        f"'gmkit npc set {block.id} --name NAME', or forget that one.",
        ["npc", "keep", "--forget", kept.id],
    )


def _kept(session: Session, words: Sequence[str]) -> list[Match]:
    if not words:
        raise InputError("Name who to forget: gmkit npc keep --forget WHO")
    kept = Scene().put(match.block for match in session.sources.kept())
    handles = {who: one for who, one in session.scene.handles.items() if who in kept.characters}
    try:
        whos = Names.among(replace(kept, handles=handles)).each(words)
    except UnknownNameError:
        raise InputError(
            f"No one in {KEPT}/ is called {quote(' '.join(words))}. See 'gmkit npc list'."
        ) from None
    return [match for who in whos for match in who.matches]
