"""METTLE Core's published weapons and armor."""

from gmkit.games.common.written import Keys
from gmkit.words import key

AVERAGE = 3
"""An Attribute that is not given."""


def _weapon(
    *, hit: int, dm: int, fixed: bool = False, ranged: bool = False, wrap: bool = False
) -> Keys:
    return {"hit": hit, "dm": dm, "fixed": fixed, "ranged": ranged, "wrap": wrap}


WEAPONS: dict[str, Keys] = {
    "brass_knuckles": _weapon(hit=0, dm=0),
    "bullwhip": _weapon(hit=0, dm=0, wrap=True),
    "garrote": _weapon(hit=0, dm=1),
    "net": _weapon(hit=0, dm=0),
    "bow": _weapon(hit=0, dm=2, ranged=True),
    "sling": _weapon(hit=0, dm=1, ranged=True),
    "baton": _weapon(hit=1, dm=1),
    "club": _weapon(hit=1, dm=1),
    "dagger": _weapon(hit=1, dm=1),
    "knife": _weapon(hit=1, dm=1),
    "hatchet": _weapon(hit=1, dm=1),
    "flail": _weapon(hit=1, dm=2, wrap=True),
    "machete": _weapon(hit=1, dm=2),
    "spear": _weapon(hit=1, dm=2),
    "axe": _weapon(hit=1, dm=3),
    "great_flail": _weapon(hit=1, dm=3, wrap=True),
    "lance": _weapon(hit=1, dm=3),
    "great_axe": _weapon(hit=1, dm=4),
    "polearm": _weapon(hit=1, dm=4),
    "quarterstaff": _weapon(hit=2, dm=2),
    "sword": _weapon(hit=2, dm=2),
    "great_sword": _weapon(hit=2, dm=3),
    "stun_gun": _weapon(hit=0, dm=6, fixed=True),
    "taser": _weapon(hit=0, dm=6, fixed=True),
    "crossbow": _weapon(hit=0, dm=6, fixed=True, ranged=True),
    "dynamite_stick": _weapon(hit=0, dm=7, fixed=True, ranged=True),
    "frag_grenade": _weapon(hit=0, dm=8, fixed=True, ranged=True),
    "pistol": _weapon(hit=1, dm=6, fixed=True, ranged=True),
    "revolver": _weapon(hit=1, dm=6, fixed=True, ranged=True),
    "smg": _weapon(hit=1, dm=6, fixed=True, ranged=True),
    "rifle": _weapon(hit=1, dm=7, fixed=True, ranged=True),
    "assault_rifle": _weapon(hit=1, dm=7, fixed=True, ranged=True),
    "shotgun": _weapon(hit=3, dm=8, fixed=True, ranged=True),
    "large_shield": {"shield": 2},
    "medium_shield": {"shield": 1, "defend": 1},
    "small_shield": {"defend": 2},
    "buckler": {"defend": 2},
}
ARMOR = {"leather": 1, "kevlar_vest": 1, "chain": 2, "flak_jacket": 2, "plate": 3, "riot_gear": 3}


def published_weapon(name: str) -> Keys:
    """Return a weapon's published numbers, if it has any. A greatsword is a great sword."""
    wanted = key(name).replace("_", "")
    return next((weapon for one, weapon in WEAPONS.items() if one.replace("_", "") == wanted), {})
