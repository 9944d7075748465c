"""`gmkit npc`."""

from gmkit.commands.shell.group import Group

npc = Group(
    "npc",
    "Make, show and change NPCs, and look up their numbers.",
    {
        "new": "npc_new",
        "show": "npc_lookups",
        "tn": "npc_lookups",
        "set": "npc_set",
        "list": "npc_lookups",
    },
)
