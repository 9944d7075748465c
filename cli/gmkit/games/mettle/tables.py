"""METTLE Core's published weapons and armor."""

from gmkit.games.common.block import Keys

_ADDED_DM = {
    0: {"brass_knuckles": 0, "bullwhip": 0, "garrote": 1, "net": 0, "bow": 2, "sling": 1},
    1: {
        "baton": 1,
        "club": 1,
        "dagger": 1,
        "knife": 1,
        "hatchet": 1,
        "flail": 2,
        "machete": 2,
        "spear": 2,
        "axe": 3,
        "great_flail": 3,
        "lance": 3,
        "great_axe": 4,
        "polearm": 4,
    },
    2: {"quarterstaff": 2, "sword": 2, "great_sword": 3},
}
"""By Hit: the DM that is added to FRAME."""
_FIXED_DM = {
    0: {"stun_gun": 6, "taser": 6, "crossbow": 6, "dynamite_stick": 7, "frag_grenade": 8},
    1: {"pistol": 6, "revolver": 6, "smg": 6, "rifle": 7, "assault_rifle": 7},
    3: {"shotgun": 8},
}
_RANGED = {
    *("bow", "sling", "crossbow", "dynamite_stick", "frag_grenade"),
    *_FIXED_DM[1],
    "shotgun",
}

WEAPONS: dict[str, Keys] = {
    name: {"hit": hit, "dm": dm, "fixed": table is _FIXED_DM, "ranged": name in _RANGED}
    for table in (_ADDED_DM, _FIXED_DM)
    for hit, weapons in table.items()
    for name, dm in weapons.items()
}
WEAPONS |= {name: WEAPONS[name] | {"wrap": True} for name in ("flail", "great_flail", "bullwhip")}
WEAPONS |= {
    "large_shield": {"shield": 2},
    "medium_shield": {"shield": 1, "defend": 1},
    "small_shield": {"defend": 2},
    "buckler": {"defend": 2},
}
ARMOR = {"leather": 1, "kevlar_vest": 1, "chain": 2, "flak_jacket": 2, "plate": 3, "riot_gear": 3}
