"""`gmkit npc keep`."""

import os
from collections.abc import Sequence
from contextlib import suppress

import click

from gmkit.cli import suggestions
from gmkit.cli.finder import BESTIARY, Match, by_name
from gmkit.cli.params import words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import GmkitError, InputError, StorageError
from gmkit.fight.short_names import by_short_name
from gmkit.games.common.block import EXITS, Block
from gmkit.readers.files import KEPT, read_input
from gmkit.render.characters import describe, roster
from gmkit.render.output import Page
from gmkit.storage import disk, history
from gmkit.toml_writer import dump_table
from gmkit.words import clean, quote

_HEADING = "# Written by 'gmkit npc keep', which will write over it.\n"
_LONGEST_FILE_NAME = 200
_STEPS_SEARCHED = 10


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

    They go in bestiary/kept/, and win over any other block of that name. Someone who has just left
    the scene can still be kept.
    """
    found = _kept(session, words) if forget else _as_they_stand(session, words)
    # One who has fled this fight has not fled the next.
    blocks = list({each.block.id: each.block.without(*EXITS) for each in found}.values())
    described = [describe(block, session.house) for block in blocks]
    where = "Any other block of that name counts again." if forget else f"In {KEPT}/."
    shown = roster(
        "Forgotten" if forget else "Kept", "", ((e, e.sheet.headline) for e in described)
    )
    page = Page(
        [each.whole() for each in described], [shown._replace(notes=[where])], characters=True
    )
    session.output.verify(page)
    paths = [_own_file(session, block) for block in blocks]
    if session.shared.dry_run:
        return Answer(page)
    with history.changing(session.campaign, session.warn):
        for block, path in zip(blocks, paths, strict=True):
            if forget:
                _remove(path)
            else:
                disk.replace(
                    path, (_HEADING + dump_table(f"[[{block.kind}]]", block.table())).encode()
                )
    return Answer(page)


def _as_they_stand(session: Session, words: Sequence[str]) -> list[Match]:
    found = [
        each
        for word in words
        for each in session.finder.in_scene(word)
        or _lately_gone(session, word)
        or session.sheets([word])
    ]
    return found or session.sheets([])


def _lately_gone(session: Session, word: str) -> list[Match]:
    """Find someone who has just left the scene, rather than the unhurt block of that name."""
    if os.path.exists(word):
        return []
    for steps in range(1, _STEPS_SEARCHED + 1):
        try:
            scene = history.travel(session.campaign, -steps)
        except GmkitError:
            break
        found = by_name(word, map(Match, scene.characters.values()))
        with suppress(InputError):
            named = by_short_name(scene, word, lambda: session.house)
            found = found or [Match(block) for block in (named.blocks if named else ())]
        if found:
            return found
    return []


def _kept(session: Session, words: Sequence[str]) -> list[Match]:
    if not words:
        raise InputError("Name who to forget: gmkit npc keep --forget WHO")
    kept = [
        e
        for e in session.finder.place(BESTIARY, with_notes=False)
        if e.origin.startswith(f"{KEPT}/")
    ]
    found = []
    for word in words:
        word = next((each.block.id for each in session.finder.by_handle(word)), word)
        by_last_word = [each for each in kept if word.lower() in each.block.id.split("-")]
        named = by_name(word, kept) or (by_last_word if len(by_last_word) == 1 else [])
        if not named:
            raise InputError(f"No one in {KEPT}/ is called {quote(word)}. See 'gmkit npc list'.")
        found += named
    return found


def _own_file(session: Session, block: Block) -> str:
    name = block.id.encode()[:_LONGEST_FILE_NAME].decode(errors="ignore").replace("/", "-")
    path = os.path.join(session.campaign.folder, *KEPT.split("/"), f"{name}.toml")
    if os.path.exists(path) and _HEADING.strip().encode() not in read_input(path):
        raise InputError(
            f"{clean(path)} was not written by gmkit, so it is left alone. Move it first."
        )
    return path


def _remove(path: str) -> None:
    try:
        os.remove(path)
    except OSError as error:
        raise StorageError(f"Cannot remove {clean(path)}: {error.strerror}.") from None
