"""`gmkit pc`."""

from gmkit.commands.npc_new import new_player
from gmkit.commands.shell.group import Group

pc = Group("pc", "Make player characters.", {"new": new_player})
