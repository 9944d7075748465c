"""Which game a block or a contest belongs to."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from gmkit.errors import FieldError
from gmkit.games import SYSTEMS
from gmkit.words import as_choice, key


class Sign(NamedTuple):
    """Something that only some games have."""

    what: str
    games: tuple[str, ...]
    key: str = ""

    def __str__(self) -> str:
        return f"{self.what} is {' or '.join(self.games)}"


def read_system(value: object) -> str:
    titles = {key(system.title): name for name, system in SYSTEMS.items()}
    return as_choice(titles.get(key(value), value) if isinstance(value, str) else value, SYSTEMS)


def choose(signs: Iterable[Sign], usual: Callable[[], list[str]]) -> str:
    """The game that fits every sign; of several, the first of the usual ones."""
    games, deciding = list(SYSTEMS), None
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
        name
        for name, system in SYSTEMS.items()
        if key(test) in system.tests or system.owns_test(test)
    )
    return [Sign(f"the test {test}", games)] if games else []
