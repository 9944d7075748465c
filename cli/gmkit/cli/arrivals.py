"""Who `scene add` brings in, and the sheets that it refreshes them from."""

from collections.abc import Sequence
from contextlib import suppress

from gmkit.cli import remembered
from gmkit.cli.finder import BESTIARY, LEFT, SAMPLES, SCENE, Match
from gmkit.cli.session import Session
from gmkit.dice.chance import Chance
from gmkit.errors import AmbiguousError, InputError, UnknownNameError
from gmkit.fight.joining import Arrival, copies, unharmed, with_health_rolled
from gmkit.fight.refreshing import Refresh
from gmkit.fight.step import Shelf
from gmkit.games.common.block import Block, Origin, unnumbered
from gmkit.record import replace
from gmkit.storage import shelves
from gmkit.words import listing, slug


def with_origin(session: Session, match: Match) -> Block:
    """Return a block with the note of where it came from."""
    block = match.block
    if match.in_scene or match.origin == LEFT:
        return block
    if match.is_kept:
        return shelves.as_kept(session.campaign, block)
    origin = block.origin or Origin(block.table())
    return replace(block, origin=replace(origin, is_from_file=not match.is_piped))


def arrivals(session: Session, words: Sequence[str], count: int | None) -> list[Arrival]:
    found = session.sheets(words, lookup=lambda word: _to_add(session, word))
    chance, joining = session.chance(), []
    for match in found:
        if match.block.is_player and count in (None, 1):
            joining += _player(session, match, chance)
        else:
            blocks = copies(with_origin(session, match), count, chance)
            shelf = Shelf.KEPT if match.is_kept else None
            joining.append(Arrival(blocks, is_copy=match.in_scene, shelf=shelf))
    return joining


def _player(session: Session, match: Match, chance: Chance) -> list[Arrival]:
    """Bring a player in, or back as she left. If she was here before, then comes her sheet."""
    block = with_health_rolled(with_origin(session, match), chance)
    is_present = block.id in session.scene.characters
    former = None if is_present or match.is_piped else remembered.player(session.campaign, block)
    if not (is_present or former):
        return [Arrival([block], shelf=Shelf.KEPT if match.is_kept else None)]
    returning = [Arrival([former], shelf=Shelf.LEFT)] if former else []
    sheet = _own_sheet(session, block) if match.is_kept else block
    if match.origin in (LEFT, SCENE) or sheet is None:
        return returning or [Arrival([block], is_copy=True)]
    return [*returning, Arrival([sheet])]


def _to_add(session: Session, word: str) -> list[Match]:
    """Find a word among the GM's characters, those who have left included, and then the samples."""
    if word.lower() == "pcs" and not any(
        block.is_player for block in session.scene.characters.values()
    ):
        return _players(session)
    try:
        found = session.finder.find(word, (BESTIARY, SCENE, SAMPLES))
    except UnknownNameError:
        if left := remembered.find(session.campaign, word, session.shared.system):
            return _returning(left.blocks)
        raise
    except AmbiguousError as error:
        if (left := _unambiguous(session, word)) and left.is_whole_name:
            return _returning(left.blocks)
        return [Match(session.one_family(error)[-1], SCENE)]
    if len(found) == 1 and not found[0].is_named_file and not session.finder.by_handle(word):
        left = _unambiguous(session, word)
        if left and _comes_first(left, found[0], word):
            return _returning(left.blocks)
    return found


def _unambiguous(session: Session, word: str) -> remembered.Remembered | None:
    with suppress(AmbiguousError):
        return remembered.find(session.campaign, word, session.shared.system)
    return None


def _comes_first(left: remembered.Remembered, other: Match, word: str) -> bool:
    """Tell whether one who has left is meant, and not another whom the word also fits."""
    latest = left.blocks[-1]
    if latest.family == other.block.family and not other.is_sample:
        return False
    if left.is_whole_name != (other.block.id == slug(word)):
        return left.is_whole_name
    is_made_at_the_table = bool(latest.origin and not latest.origin.is_from_file)
    return other.is_sample and is_made_at_the_table


def _returning(blocks: Sequence[Block]) -> list[Match]:
    """Return players as they left, or an NPC as it would be unharmed."""
    latest = blocks[-1]
    if latest.is_player:
        return [Match(block, LEFT) for block in blocks]
    was_numbered = len(blocks) > 1 or bool(latest.origin and _sheet_name(latest) != latest.name)
    name = unnumbered(latest.name)[0] if was_numbered else latest.name
    return [Match(replace(unharmed(latest), name=name), LEFT)]


def _players(session: Session) -> list[Match]:
    """Return the bestiary's players, or else those who have left, for a scene that has none."""
    everyone, games = session.finder.place(BESTIARY), session.usual_games()
    if any(match.block.id.startswith("pcs") for match in everyone):
        return session.finder.find("pcs")
    left = (Match(block, LEFT) for block in remembered.players(session.campaign))
    for candidates in (everyone, left):
        players = {
            match.block.id: match
            for match in candidates
            if match.block.is_player and (not games or match.block.system in games)
        }
        if players:
            return session.finder.mentioned(list(players.values()))
    raise InputError("There is no player in the scene or the bestiary. See 'gmkit pc new'.")


def refreshes(session: Session, words: Sequence[str]) -> list[Refresh]:
    sheets: dict[str, Block] = {}
    for match in session.sheets(words, (BESTIARY, SAMPLES)):
        sheet = _sheet_of(session, match)
        if sheet.id in sheets and sheets[sheet.id].stats != sheet.stats:
            raise InputError(f"Two blocks there are called {sheet.name}. Name one as FILE#HEADING.")
        sheets[sheet.id] = sheet
    actions, chance = [], session.chance()
    for who, present in session.scene.characters.items():
        ids = (who, present.family, slug(_sheet_name(present)))
        if fitting := [sheets[id] for id in ids if id in sheets]:
            actions.append(Refresh(who, with_health_rolled(fitting[0], chance)))
    if not actions:
        absent = listing((sheet.name for sheet in sheets.values()), "or", 5)
        raise InputError(f"No one in the scene is called {absent}, so there is nothing to refresh.")
    return actions


def _sheet_of(session: Session, match: Match) -> Block:
    """Return the sheet to refresh from: the GM's own, and a kept copy only if that is all."""
    block = with_origin(session, match)
    if not (match.in_scene or match.is_kept):
        return block
    if sheet := _own_sheet(session, block):
        return sheet
    if match.is_kept and not (block.origin and block.origin.is_from_file):
        return replace(block, origin=Origin(block.table(), is_from_file=True))
    raise InputError(f"{block.name} has no sheet in the bestiary. Name its file.")


def _own_sheet(session: Session, block: Block) -> Block | None:
    """Find what a character came from, in the GM's own files or the samples."""
    is_made_at_the_table = bool(block.origin and not block.origin.is_from_file)
    places = (BESTIARY,) if is_made_at_the_table else (BESTIARY, SAMPLES)
    for name in dict.fromkeys([block.id, block.family, _sheet_name(block)]):
        if found := session.finder.without_kept().exactly(name, places):
            return with_origin(session, session.finder.mentioned(found)[0])
    return None


def _sheet_name(block: Block) -> str:
    return str(block.origin.sheet.get("name", block.name)) if block.origin else block.name
