"""Who fights in `simulate` and `matchup`: `kestrel x4 vs 3 ashen`."""

from collections.abc import Sequence

from gmkit.cli.session import Session
from gmkit.errors import InputError, about
from gmkit.fight.joining import unrolled_copies
from gmkit.games.common.block import Side
from gmkit.language.keys import read_count
from gmkit.language.who import Match, Who, are_copies
from gmkit.record import replace


def cast(session: Session, words: Sequence[str]) -> list[Match]:
    """Return those named; or else the scene; or, if that is empty, whoever is piped in."""
    lowered = [word.lower() for word in words]
    if not words:
        found = session.everyone() or session.sources.piped()
    elif "vs" in lowered[1:-1]:
        place = lowered.index("vs", 1)
        found = _as_sides(counted(session, words[:place]), counted(session, words[place + 1 :]))
    else:
        found = counted(session, words)
        if len({match.block.side for match in found}) == 1 and session.env.streams.has_input():
            found += [] if session.sources.has_read_pipe else session.sources.piped()
    has_players = any(match.block.is_player for match in found)
    session.warn_of_unread_pipe(words or ["pcs" if has_players else "npcs"])
    return found


def counted(session: Session, words: Sequence[str]) -> list[Match]:
    """Return those named, each as many times as its count says."""
    whos = session.names.counted(words)
    # A table of weapons may be named after those who carry them.
    if not any(who.matches for who in whos):
        session.ready(*whos)
    return [match for who in whos if who.matches for match in _so_many(session, who)]


def _so_many(session: Session, who: Who) -> list[Match]:
    found = session.with_sheets(who)
    if not who.count:
        return found
    try:
        count = len(unrolled_copies(replace(found[0].block, count=read_count(who.count)), None))
    except InputError as error:
        raise InputError(about("The count", error)) from None
    singly = [replace(one, block=replace(one.block, count=None), several=False) for one in found]
    if found[0].in_scene and are_copies(match.block for match in found):
        return [*singly, *[singly[-1]] * count][:count]
    return [match for match in singly for _ in range(count)]


def _as_sides(left: Sequence[Match], right: Sequence[Match]) -> list[Match]:
    """The party is the side with the players, or else the first."""
    has_players = [any(match.block.is_player for match in side) for side in (left, right)]
    party, foes = (right, left) if has_players == [False, True] else (left, right)
    return [
        replace(match, block=replace(match.block, side=side))
        for side, matches in ((Side.PARTY, party), (Side.FOE, foes))
        for match in matches
    ]
