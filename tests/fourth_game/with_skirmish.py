"""gmkit, with one more entry among its games."""

from skirmish.fields import SKIRMISH

from gmkit.__main__ import main
from gmkit.games import GAMES

GAMES[SKIRMISH.name] = SKIRMISH
main()
