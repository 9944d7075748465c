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
NAMED_BY_GM = "named"

STRIKES = ("melee_strike", "unarmed_strike")
ATTACKS = ("single_shot", "burst_fire", "full_auto", *STRIKES)
SOCIAL_ON_WITS = ("bluff", "misdirect", "mock", "convince", "haggle", "manipulate", "deceive")
SOCIAL_ON_FORT = ("coerce", "intimidate")
TRICKS_AGAINST = {
    "moderate": (
        *("athletic_move", "catch", "sprint", "throw", *STRIKES, "single_shot"),
        *("city_culture", "sideswipe", "read_person", "size_up_opponent"),
    ),
    "hard": (
        "grapple",
        "avoid_crash",
        "chase",
        "escape",
        "burst_fire",
        "medical_assessment",
        "search",
    ),
    "severe": ("full_auto",),
    "wits": (*SOCIAL_ON_WITS, "sense_lies", "shadow_target", "sneak"),
    "fort": (*SOCIAL_ON_FORT, "forced_move"),
    NAMED_BY_GM: ("disable_device", "street_hack", "drone_recon", "first_aid"),
}
TRICKS = {trick: against for against, tricks in TRICKS_AGAINST.items() for trick in tricks}

GROUPS = ("blades", "blunt_force", "small_arms", "rifles")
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
SPRAY = {"burst_fire": 2, "full_auto": 5}
ACTION_POINTS = 3
