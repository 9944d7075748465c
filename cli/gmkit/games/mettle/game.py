"""METTLE Core as the commands see it."""

from gmkit.games.game import Game
from gmkit.games.mettle import character
from gmkit.games.mettle.sheet import sheet

GAME = Game(
    character.health,
    sheet,
    stops_at_zero=False,
    after_wound=character.after_wound,
    afflict=character.afflict,
    rest=character.rest,
)
