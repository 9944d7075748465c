"""The games. Only their light `fields` load here; the rest loads when it is first used."""

from gmkit.games.ghostburn.fields import GHOSTBURN
from gmkit.games.mettle.fields import METTLE
from gmkit.games.voidmarked.fields import VOIDMARKED

GAMES = {game.name: game for game in (VOIDMARKED, GHOSTBURN, METTLE)}
"""The first is the game of last resort."""
