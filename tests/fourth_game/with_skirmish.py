"""gmkit, with one more entry among its games."""

from gmkit.__main__ import main
from gmkit.games import PACKAGES

PACKAGES["skirmish"] = "skirmish"
main()
