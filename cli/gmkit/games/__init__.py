"""The games. Only their light `fields` load here; the rest loads when it is first used."""

from gmkit.games.ghostburn.schema import GHOSTBURN
from gmkit.games.mettle.schema import METTLE
from gmkit.games.voidmarked.schema import VOIDMARKED

GAMES = {game.name: game for game in (VOIDMARKED, GHOSTBURN, METTLE)}
"""The first is the game of last resort."""
