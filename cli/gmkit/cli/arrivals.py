"""Who `scene add` brings in, and the sheets that it refreshes them from."""

from collections.abc import Sequence

from gmkit.cli import remembered
from gmkit.cli.making import how_many, made, take_kind
from gmkit.cli.remembered import sheet_name
from gmkit.cli.session import Session
from gmkit.cli.stat_flags import edited, mention_bare_weapons, with_details
from gmkit.dice.chance import Chance
from gmkit.errors import AmbiguousError, HintedError, InputError, UnknownNameError
from gmkit.fight.joining import Arrival, copies, unharmed, with_health_rolled
from gmkit.fight.refreshing import Refresh
from gmkit.fight.step import Shelf
from gmkit.games.common.block import KINDS, Block, Kind, Origin
from gmkit.games.common.written import Keys
from gmkit.language.counts import singulars
from gmkit.language.keys import COMMON_KEYS, FIELDS
from gmkit.language.who import LEFT, SCENE, Fit, Match, Who, are_copies, fitting
from gmkit.record import replace
from gmkit.storage import shelves
from gmkit.words import listing, slug

_CHANGED = "a description"
_ADDITIONS = ("kind", "weapons", "abilities", "attitude", "tier")
"""Keys that are said of a known character as readily as of a new one."""


def with_origin(session: Session, match: Match) -> Block:
    """Return a block with the note of where it came from."""
    block = match.block
    if match.in_scene or match.origin == LEFT:
        return block
    if match.is_kept:
        return shelves.as_kept(session.campaign, block)
    origin = block.origin or Origin(block.table())
    return replace(block, origin=replace(origin, is_from_file=not match.is_piped))


def arrivals(
    session: Session, words: Sequence[str], count: int | None, flagged: Keys
) -> list[Arrival]:
    """Read names with their counts, or a description: of someone new, or of changes."""
    words, flagged = _with_kind_first(session, words, flagged)
    names, table = words, flagged
    if not _are_all_names(session, words):
        names, table = with_details(session, words, flagged, ["scene", "add"])
    chance, own_count = session.chance(), table.pop("count", None)
    whos = _known(session, names, table) if table else _named(session, names)
    if whos is None:
        from gmkit.language.descriptions import name_and_count

        name, in_words = name_and_count(names, number_after_counts=True)
        number = how_many(chance, count, in_words, own_count) or 1
        return [Arrival(made(session, take_kind(table, Kind.NPC), {"name": name} | table, number))]
    table.pop("kind", None)
    joining = []
    # With no name, the blocks come from a pipe.
    named: Sequence[Who | None] = whos or [None]
    for who in named:
        wanted = how_many(chance, count, who.count if who else None, own_count)
        for match in _one_of_copies(session, who):
            joining += _arrivals_of(session, _changed(session, match, table), wanted, chance)
    return joining


def _with_kind_first(
    session: Session, words: Sequence[str], table: Keys
) -> tuple[Sequence[str], Keys]:
    """Read the `pc` of `add pc Quill`."""
    if words[1:] and words[0].lower() in (*KINDS, "player"):
        return words[1:], table | {"kind": Kind.NPC if words[0].lower() == Kind.NPC else Kind.PC}
    return words, table


def _are_all_names(session: Session, words: Sequence[str]) -> bool:
    """Tell whether Pike, in `add kestrel pike`, is someone's whole name, and so is no weapon."""
    names = session.names
    later = (word for word in words[1:] if word.isalpha())
    return all(map(str.isalpha, words[1:])) and all(
        names.is_whole_name(word) or names.whole_name_outside(word) for word in later
    )


def _named(session: Session, words: Sequence[str]) -> list[Who]:
    has_players = any(block.is_player for block in session.scene.characters.values())
    if has_players or "pcs" not in map(str.lower, words):
        try:
            return session.names.counted(words, to_copy=True)
        except UnknownNameError as error:
            raise UnknownNameError(
                f"{error} To make someone, give some stats after the name."
            ) from None
    place = [word.lower() for word in words].index("pcs")
    before, after = words[:place], words[place + 1 :]
    return [*_named(session, before), Who("pcs", _players(session)), *_named(session, after)]


def _known(session: Session, words: Sequence[str], table: Keys) -> list[Who] | None:
    """Return those whom a description changes, or None if it is of someone new.

    It is new if it has stats of its own, unless its whole name is in the GM's files or the samples.
    """
    try:
        whos = session.names.counted(words, to_copy=True)
    except (UnknownNameError, AmbiguousError):
        return None
    has_stats = any(name not in COMMON_KEYS and name not in _ADDITIONS for name in table)
    for who in whos:
        for match in who.matches:
            block, is_filed = match.block, match.origin not in (SCENE, LEFT)
            keys = table.keys() - {"kind", "extends"}
            fits_its_game = bool(block.system) and keys <= FIELDS[block.system].keys()
            if not fits_its_game or table.get("kind", block.kind) != block.kind:
                return None
            names = [slug(who.text), *singulars(slug(who.text))]
            if match.is_named_file or (block.family in names and (is_filed or block.is_player)):
                continue
            is_part = any(f"-{name}-" in f"-{block.id}-" for name in names) and who.text.islower()
            is_of_the_game = not match.is_sample or block.system in (
                session.games_in_play() or [block.system]
            )
            if has_stats or not (
                is_of_the_game and (is_part or block.family in names or match.in_scene)
            ):
                return None
    return None if "extends" in table else whos


def _one_of_copies(session: Session, who: Who | None) -> list[Match]:
    """A word that names one NPC's copies in the scene brings another of them."""
    found = session.with_sheets(who)
    is_one_npc = all(match.in_scene for match in found) and are_copies(one.block for one in found)
    return found[-1:] if is_one_npc else found


def _changed(session: Session, match: Match, table: Keys) -> Match:
    """Give a known character a description's changes, which count as made in play."""
    if not table:
        return match
    block = with_origin(session, match)
    if match.in_scene and block.is_player:
        raise HintedError(f"{block.name} is in the scene. To change her, use set.")
    before = unharmed(block) if match.in_scene else block
    after = edited(session, before, table)
    mention_bare_weapons(session, after, before)
    return Match(replace(after, origin=before.origin), _CHANGED)


def _arrivals_of(
    session: Session, match: Match, count: int | None, chance: Chance
) -> list[Arrival]:
    if match.origin == _CHANGED:
        return [Arrival(copies(match.block, count, chance))]
    if match.block.is_player and count in (None, 1):
        return _player(session, match, chance)
    blocks = copies(with_origin(session, match), count, chance)
    return [Arrival(blocks, is_copy=match.in_scene, shelf=Shelf.KEPT if match.is_kept else None)]


def _player(session: Session, match: Match, chance: Chance) -> list[Arrival]:
    """Bring a player in, or back as she left. If she was here before, then comes her sheet."""
    block = with_health_rolled(with_origin(session, match), chance)
    is_present = block.id in session.scene.characters
    former = None if is_present or match.is_piped else remembered.player(session.campaign, block)
    if not (is_present or former):
        return [Arrival([block], shelf=Shelf.KEPT if match.is_kept else None)]
    returning = [Arrival([former], shelf=Shelf.LEFT)] if former else []
    sheet = _own_sheet(session, block) if match.is_kept or match.origin == LEFT else block
    if match.in_scene or sheet is None:
        return returning or [Arrival([block], is_copy=True)]
    return [*returning, Arrival([sheet])]


def _players(session: Session) -> list[Match]:
    """Return the bestiary's players, or else those who have left, for a scene that has none."""
    everyone, games = session.sources.bestiary(), session.usual_games()
    left = (Match(block, LEFT) for block in remembered.players(session.campaign))
    for candidates in (everyone, left):
        players = {
            match.block.id: match
            for match in candidates
            if match.block.is_player and (not games or match.block.system in games)
        }
        if players:
            return list(players.values())
    raise InputError("There is no player in the scene or the bestiary. See 'gmkit pc new'.")


def refreshes(session: Session, words: Sequence[str]) -> list[Refresh]:
    sheets: dict[str, Block] = {}
    for match in session.with_sheets(*session.names.counted(words, to_copy=True)):
        sheet = _sheet_of(session, match)
        if sheet.id in sheets and sheets[sheet.id].stats != sheet.stats:
            raise InputError(f"Two blocks there are called {sheet.name}. Name one as FILE#HEADING.")
        sheets[sheet.id] = sheet
    actions, chance = [], session.chance()
    for who, present in session.scene.characters.items():
        ids = (who, present.family, slug(sheet_name(present)))
        if fitting := [sheets[id] for id in ids if id in sheets]:
            actions.append(Refresh(who, with_health_rolled(fitting[0], chance)))
    if not actions:
        absent = listing((sheet.name for sheet in sheets.values()), "or", 5)
        raise InputError(f"No one in the scene is called {absent}, so there is nothing to refresh.")
    return actions


def _sheet_of(session: Session, match: Match) -> Block:
    """Return the sheet to refresh from: the GM's own, and a kept copy only if that is all."""
    block = with_origin(session, match)
    if not (match.in_scene or match.is_kept or match.origin == LEFT):
        return block
    if sheet := _own_sheet(session, block):
        return sheet
    if match.is_kept and not (block.origin and block.origin.is_from_file):
        return replace(block, origin=Origin(block.table(), is_from_file=True))
    raise InputError(f"{block.name} has no sheet in the bestiary. Name its file.")


def _own_sheet(session: Session, block: Block) -> Block | None:
    """Find what a character came from, in the GM's own files or the samples."""
    is_made_at_the_table = bool(block.origin and not block.origin.is_from_file)
    sources = session.sources.without_kept()
    places = [sources.bestiary] if is_made_at_the_table else [sources.bestiary, sources.samples]
    for name in dict.fromkeys([block.id, block.family, sheet_name(block)]):
        for place in places:
            if found := fitting(name, Fit.WHOLE, place):
                return with_origin(session, session.sources.mentioned(found)[0])
    return None
