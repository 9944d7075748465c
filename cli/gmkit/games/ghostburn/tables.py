"""Ghostburn's tables."""

LADDER = {"easy": 8, "moderate": 14, "hard": 20, "severe": 26, "extreme": 32}
TRAIT_BONUS = dict(zip(LADDER, (1, 3, 5, 7, 9), strict=True))
TIERS = {
    "typical": range(1, 7),
    "professional": range(7, 13),
    "elite": range(13, 18),
    "ultra": range(18, 21),
}
ATTITUDES = {"friendly": -1, "neutral": 0, "hostile": 1}
TRAITS = ("wits", "fort")
MEMBERS_A_STEP = 10
"""A trick on a group is a step harder for every so many in it."""

GROUPS = ("blades", "blunt_force", "small_arms", "rifles")
MELEE_GROUPS = ("blades", "blunt_force")
ARMOR = {
    "leather_jacket": ("blades",),
    "reinforced_leather": ("blades", "blunt_force"),
    "soft_armor": ("small_arms",),
    "nanoweave": ("blades", "small_arms"),
    "hard_armor": GROUPS,
}
ARMOR_NAMES = {
    "nanoweave_armor": "nanoweave",
    "subdermal_nanoweave": "nanoweave",
    "dermal_armor": "soft_armor",
}
"""Other published names, which count as an armor or as an augment."""
TYPES = {
    **dict.fromkeys(("light_pistol", "heavy_pistol", "smg", "shotgun"), "small_arms"),
    "rifle": "rifles",
    **dict.fromkeys(("short_blade", "long_blade", "aug_blade"), "blades"),
    **dict.fromkeys(("blunt", "unarmed"), "blunt_force"),
}
RECOIL = ("heavy_pistol", "smg", "shotgun", "rifle")
ACTION_POINTS = 3
SPREAD = 3
BASE_VALUE_FACTORS = (1, 2, 5)
