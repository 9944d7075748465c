"""Makes characters from their keys, for `npc new`, `pc new` and `scene add`."""

from gmkit.cli.session import Session
from gmkit.cli.stat_flags import edited, mention_bare_weapons, mention_warnings, sorted_for_game
from gmkit.dice.chance import Chance
from gmkit.errors import InputError, about
from gmkit.fight.joining import copies, unharmed, with_health_rolled
from gmkit.games import game_named
from gmkit.games.common.block import KINDS, Block, Kind, stand_in
from gmkit.games.common.written import Keys
from gmkit.language.entries import with_entries_split
from gmkit.language.keys import read_count
from gmkit.readers.blocks import new_block, read_stats
from gmkit.record import replace
from gmkit.words import as_choice, quote


def take_kind(table: Keys, usual: Kind) -> Kind:
    return Kind(as_choice(table.pop("kind"), KINDS)) if "kind" in table else usual


def how_many(chance: Chance, *counts: int | str | None) -> int | None:
    """Return the count that was given, in whichever way. Dice are rolled."""
    given = {str(count) for count in counts if count}
    if len(given) > 1:
        raise InputError(f"The count is given twice, as {' and '.join(sorted(given))}. Keep one.")
    if not given:
        return None
    try:
        count = read_count(given.pop())
    except InputError as error:
        raise InputError(about("The count", error)) from None
    return len(copies(replace(stand_in(), count=count), None, chance))


def made(session: Session, kind: Kind, table: Keys, count: int) -> list[Block]:
    """Make a new character so many times. Its `extends`, if it has one, is found as a WHO is."""
    table, chance = dict(table), session.chance()
    base = _base(session, kind, table.pop("extends")) if "extends" in table else None
    if base:
        blocks = [edited(session, base, table)] * count
    else:
        known, game = sorted_for_game(session, table)
        stats = read_stats(with_entries_split(known, game), kind, game)
        tables = game_named(game).npc_tables()
        sheets = (
            tables.complete(stats, chance.random.below) if tables else stats for _ in range(count)
        )
        blocks = [new_block(keys, kind, game) for keys in sheets]
    return finished(session, table, [with_health_rolled(one, chance) for one in blocks], base)


def finished(
    session: Session, table: Keys, blocks: list[Block], base: Block | None = None
) -> list[Block]:
    """Look up the new characters' gear, and mention what does not do what it seems meant to."""
    blocks = list(map(session.sources.equipped, blocks))
    mention_warnings(session, table, blocks[0])
    mention_bare_weapons(session, blocks[0], base)
    return blocks


def _base(session: Session, kind: Kind, word: str) -> Block:
    found = session.with_sheets(*session.names.counted([word], to_copy=True))
    if len({match.block.family for match in found}) > 1:
        raise InputError(f"--extends takes one character, and {quote(word)} is {len(found)}.")
    base = found[0].block
    if base.kind is not kind:
        raise InputError(f"{base.name} is no {kind.upper()}. Use 'gmkit {base.kind} new'.")
    return replace(unharmed(base), count=None)
