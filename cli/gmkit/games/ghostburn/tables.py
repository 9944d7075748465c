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

SOCIAL = (*SOCIAL_ON_WITS, *SOCIAL_ON_FORT)

SIGNATURES_AGAINST = {
    "moderate": ("deploy_payload",),
    "hard": (
        *("acrobatic_stunt", "close_up_magic", "crippling_shot", "cybernetic_installation"),
        *("corporate_culture", "milsec_culture", "street_culture", "underworld_culture"),
        *("dazzling_strike", "dead_eye", "disguise", "driving_stunt", "dual_shot", "entertain"),
        *("forgery", "impression", "leaping_strike", "manipulate_object", "overwatch"),
        *("read_lips", "strafing_run"),
    ),
    "severe": ("finishing_move",),
    "wits": ("captivate", "disappear", "pickpocket", "shred", "silent_takedown"),
    "fort": ("dodge", "frighten", "shakedown"),
}
SIGNATURES = {trick: against for against, tricks in SIGNATURES_AGAINST.items() for trick in tricks}
SOCIAL_SIGNATURES = (
    *("close_up_magic", "entertain", "impression", "captivate", "shred", "frighten", "shakedown"),
)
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
SPRAY = {"burst_fire": 2, "full_auto": 5}
ACTION_POINTS = 3
SPREAD = 3
BASE_VALUE_FACTORS = (1, 2, 5)


def rolled_against(trick: str) -> str:
    """Return a trick's rung, the trait that gives it, or NAMED_BY_GM."""
    return trick if trick in TRAITS else TRICKS.get(trick) or SIGNATURES.get(trick, NAMED_BY_GM)
