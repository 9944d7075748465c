"""Ghostburn as the commands see it."""

from gmkit.games.game import Game
from gmkit.games.ghostburn import character
from gmkit.games.ghostburn.sheet import sheet

GAME = Game(character.health, sheet, roll_up=character.roll_up)
