"""`gmkit pc`."""

from gmkit.commands.base import Group
from gmkit.commands.creating import new_player

pc = Group("pc", "Make player characters.", {"new": new_player})
