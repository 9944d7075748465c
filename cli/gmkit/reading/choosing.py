"""Which game a block or a contest belongs to."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from gmkit.errors import FieldError
from gmkit.games import GAMES
from gmkit.words import as_choice, dashed, key

Usual = Callable[[], list[str]]
"""Gives the games to prefer when nothing says which. It may have to read the scene."""


class Sign(NamedTuple):
    """Something that only some games have."""

    what: str
    games: tuple[str, ...]
    key: str = ""

    def __str__(self) -> str:
        return f"{self.what} is {' or '.join(self.games)}"


def read_system(value: object) -> str:
    titles = {key(game.title): name for name, game in GAMES.items()}
    return as_choice(titles.get(key(value), value) if isinstance(value, str) else value, GAMES)


def choose(signs: Iterable[Sign], usual: Usual, among: Iterable[str] = GAMES) -> str:
    """The game that fits every sign; of several, the first of the usual ones."""
    games, deciding = list(among), None
    for sign in signs:
        fitting = [game for game in games if game in sign.games]
        if not fitting:
            raise FieldError(sign.key, f"Two games in one: {deciding}, but {sign}. Keep to one.")
        if len(fitting) < len(games):
            games, deciding = fitting, sign
    if len(games) == 1:
        return games[0]
    return next((game for game in usual() if game in games), games[0])


def test_signs(test: str) -> list[Sign]:
    games = tuple(
        name for name, game in GAMES.items() if key(test) in game.tests or game.owns_test(test)
    )
    return [Sign(f"the test {test}", games)] if games else []


def flag_signs(command: str, given: Iterable[str]) -> list[Sign]:
    """The games that the given flags point to."""
    signs = []
    for name in given:
        games = tuple(
            game.name
            for game in GAMES.values()
            if any(flag.key == name for flag in game.flags.get(command, ()))
        )
        if games:
            signs.append(Sign(f"--{dashed(name)}", games))
    return signs
