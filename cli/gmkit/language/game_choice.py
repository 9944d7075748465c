"""Which game a block or a contest belongs to."""

from collections.abc import Callable, Iterable

from gmkit.errors import FieldError
from gmkit.games import SCHEMAS
from gmkit.games.common.flags import CommandName, Flags
from gmkit.record import Record
from gmkit.words import as_choice, dashed, key

UsualGames = Callable[[], list[str]]
"""Gives the games to prefer when nothing says which. It may have to read the scene."""


class GameHint(Record):
    """Something that only some games have."""

    what: str
    games: tuple[str, ...]
    key: str = ""

    def __str__(self) -> str:
        return f"{self.what} is {' or '.join(self.games)}"


def read_system(value: object) -> str:
    if isinstance(value, str) and value in SCHEMAS:
        return value
    titles = {key(game.title): name for name, game in SCHEMAS.items()}
    if isinstance(value, str) and key(value) in titles:
        return titles[key(value)]
    return as_choice(value, SCHEMAS)


def choose(hints: Iterable[GameHint], usual: UsualGames, among: Iterable[str] = SCHEMAS) -> str:
    """Return the game that fits every hint; of several, the first of the usual ones."""
    games, deciding = list(among), None
    for hint in hints:
        fitting = [game for game in games if game in hint.games]
        if not fitting:
            raise FieldError(hint.key, f"Two games in one: {deciding}, but {hint}. Keep to one.")
        if len(fitting) < len(games):
            games, deciding = fitting, hint
    if len(games) == 1:
        return games[0]
    return next((game for game in usual() if game in games), games[0])


def test_hints(test: str, of_characters: Iterable[str] = ()) -> list[GameHint]:
    """Return the games that a TEST points to. It is no hint if the characters' own game has it."""
    if any(game and key(test) in SCHEMAS[game].more_tests for game in of_characters):
        return []
    games = tuple(
        name
        for name, game in SCHEMAS.items()
        if key(test) in game.tests or game.has_test_form(test)
    )
    return [GameHint(f"the test {test}", games)] if games else []


def flag_hints(command: CommandName, given: Flags) -> list[GameHint]:
    """Return the games that the given flags point to."""
    hints = []
    for name in given.typed:
        games = []
        for game, schema in SCHEMAS.items():
            if any(flag.key == name for flag in schema.flags_of(command)):
                games.append(game)
        if games:
            hints.append(GameHint(f"--{dashed(name)}", tuple(games)))
    return hints
