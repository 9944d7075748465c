"""`gmkit npc`."""

from gmkit.commands.base import Group

npc = Group(
    "npc",
    "Make, show and change NPCs, and look up their numbers.",
    {"new": "creating", "show": "looking", "tn": "looking", "set": "setting", "list": "looking"},
)
