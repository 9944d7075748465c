"""Voidmarked as the commands see it."""

from gmkit.games.game import Game
from gmkit.games.voidmarked import character
from gmkit.games.voidmarked.sheet import sheet

GAME = Game(character.health, sheet)
