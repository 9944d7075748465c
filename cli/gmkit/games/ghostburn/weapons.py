"""Ghostburn's weapons: their damage arrays, and the type, group and trick that an entry implies."""

import re
from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.games.common.block import Condition
from gmkit.games.common.written import ListEntry
from gmkit.games.ghostburn.outcomes import Trick
from gmkit.games.ghostburn.tables import BASE_VALUE_FACTORS, GROUPS, MELEE_GROUPS, TYPES
from gmkit.games.ghostburn.tricks import (
    BURST_FIRE,
    FULL_AUTO,
    MELEE_STRIKE,
    SINGLE_SHOT,
    TRICKS,
    UNARMED_STRIKE,
)
from gmkit.record import replace
from gmkit.words import as_number, is_number, key, quote, slug, spaced

_EVERYDAY_NAMES = {
    "short_blade": "knife knives dagger switchblade stiletto shiv razor cleaver hatchet",
    "long_blade": "sword longsword katana sabre saber rapier machete axe",
    "blunt": "baton club bat cudgel crowbar pipe wrench hammer sledgehammer mace staff knuckles",
    "unarmed": "fist punch kick",
    "smg": "submachine_gun sub_machine_gun",
    "rifle": "carbine",
    # These say which group a weapon is in, and not which of its types.
    "small_arms": "pistol revolver handgun sidearm",
    "blades": "blade spear halberd polearm pike glaive trident scythe",
}
_MEANINGS = {word: kind for kind, words in _EVERYDAY_NAMES.items() for word in words.split()}
_ENDS_OF_COMPOUNDS = ("blade", "sword", "knife", "hammer", "axe")
"""As in monoblade and battleaxe."""
_FIELDS_OF_GUNS = ("burst", "auto", "vents")


class DamageArray(NamedTuple):
    minimum: int
    normal: int
    maximum: int

    def __str__(self) -> str:
        return "/".join(map(str, self))


def damage_array(value: object) -> DamageArray:
    """Read `5/8/12`, a list of three numbers, or one number that stands for all three."""
    places: list[object] = [value]
    if isinstance(value, str):
        places = list(value.split("/"))
    elif isinstance(value, list):
        places = value
    if len(places) == 1:
        places = places * 3
    if len(places) != 3 or not all(map(is_number, places)):
        raise InputError(
            f"must be a number or an array like 5/8/12 in ghostburn, not {quote(value)}"
        )
    array = DamageArray(*(as_number(place, 0) for place in places))
    if sorted(array) != list(array):
        raise InputError(f"must run minimum/normal/maximum, not {array}")
    return array


class Weapon(ListEntry, kw_only=True):
    damage: int | str | None = None
    trick: str = SINGLE_SHOT.name
    group: str = ""
    type: str = ""
    burst: int | str | None = None
    auto: int | str | None = None
    range: str = ""
    base: int | None = None
    vents: int = 0
    inflicts: tuple[Condition, ...] = ()

    @property
    def usual_trick(self) -> Trick:
        return TRICKS[key(self.trick)]

    @property
    def is_ranged(self) -> bool:
        return not self.usual_trick.is_strike

    def wielded_with(self, strength: int) -> "Weapon":
        """Give it the array that Strength and any Base Value make, unless it has its own."""
        if self.damage is not None or (
            self.base is None and self.usual_trick is not UNARMED_STRIKE
        ):
            return self
        places = (max(strength + (self.base or 0), 0) * factor for factor in BASE_VALUE_FACTORS)
        return replace(self, damage=str(DamageArray(*places)))

    def arrays(self) -> dict[str, int | str]:
        """Return them by trick. `damage` is the single shot's, unless it names another attack."""
        arrays = {BURST_FIRE.name: self.burst, FULL_AUTO.name: self.auto}
        if arrays.get(key(self.trick)) is None:
            arrays[key(self.trick)] = self.damage
        else:
            arrays[SINGLE_SHOT.name] = self.damage
        return {trick: array for trick, array in arrays.items() if array is not None}

    def of_group(self, group: str) -> "Weapon":
        """Set its group. A type that is written as a group is read as the type."""
        kind = type_or_group(group)
        if kind in TYPES:
            return replace(self, type=spaced(kind), group=spaced(TYPES[kind]))
        return replace(self, group=spaced(kind) or group)


def type_or_group(name: str) -> str:
    """Return the type, or failing that the group, that a name ends in. It is empty if none."""
    for ending in _endings(name):
        if ending in TYPES or ending in GROUPS:
            return ending
        if ending in _MEANINGS:
            return _MEANINGS[ending]
    for word in _ENDS_OF_COMPOUNDS:
        if _endings(name)[-1].removesuffix("s").endswith(word):
            return _MEANINGS[word]
    return ""


def _endings(name: str) -> list[str]:
    """Return a name's last three words, its last two and its last, as written and in the singular.

    What follows the noun is dropped, as in `pistol 9mm`, `sword of kings` and `SMG (stolen)`.
    """
    before_remark = re.split(r"(?i)[(,]| (?:of|with|mk)\b", name)[0]
    words = slug(before_remark).split("-")
    while words and not words[-1].isalpha():
        words.pop()
    endings = []
    for length in (3, 2, 1):
        ending = "_".join(words[-length:])
        endings += [ending.removesuffix("s"), ending]
    return endings


def as_used(written: Weapon) -> Weapon:
    """Fill in the type, the group and the usual trick that a weapon's entry implies."""
    entry = written.written()
    weapon = _classified(written, is_gun=any(field in entry for field in _FIELDS_OF_GUNS))
    if "trick" in entry:
        return weapon
    if key(weapon.type) == "unarmed":
        return replace(weapon, trick=UNARMED_STRIKE.name)
    if key(weapon.group) in MELEE_GROUPS or weapon.base is not None:
        return replace(weapon, trick=MELEE_STRIKE.name)
    if weapon.damage is None and weapon.arrays():
        return replace(weapon, trick=next(iter(weapon.arrays())))
    return weapon


def _classified(weapon: Weapon, *, is_gun: bool) -> Weapon:
    """Fill in a weapon's type and group. What the GM gave wins over what its name says."""
    if weapon.type:
        typed = weapon.of_group(type_or_group(weapon.type))
        return typed.of_group(weapon.group) if weapon.group else typed
    if weapon.group:
        grouped = weapon.of_group(weapon.group)
        for ending in _endings(weapon.name):
            if not grouped.type and TYPES.get(ending) == key(grouped.group):
                return grouped.of_group(ending)
        return grouped
    named = weapon.of_group(type_or_group(weapon.name))
    if is_gun and key(named.group) in MELEE_GROUPS:
        # A gun may well be called Hammer.
        return weapon
    return named
