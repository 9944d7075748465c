"""gmkit, with one more entry among its games."""

from skirmish.game import Skirmish
from skirmish.schema import SCHEMA

from gmkit.__main__ import main
from gmkit.games import register

register(SCHEMA, Skirmish)
main()
