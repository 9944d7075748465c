"""Ghostburn's arithmetic."""

from typing import NamedTuple

from gmkit.games.ghostburn.tables import LADDER

MARGIN = 6
HP_PER_THREAT = 5
OUTCOMES = {
    "cool": "success with a benefit",
    "success": "success",
    "fade": "success with a complication",
    "glitch": "failure with a complication",
}
WOUND_LEVELS = ("healthy", "wounded", "severely wounded", "death's door")
_OPPORTUNITY, _JAM = "Combat Opportunity", "weapon jam"
_BRINGS: dict[str, dict[str, tuple[str, ...]]] = {
    "single_shot": {"cool": ("or normal damage and a free move",)},
    "melee_strike": {"cool": ("or normal damage and prone",)},
    "unarmed_strike": {"cool": ("or normal damage and off balance",)},
    "burst_fire": {
        "cool": ("suppressed",),
        "success": ("or no damage and suppressed",),
        "fade": (_JAM,),
        "glitch": (_JAM,),
    },
    "full_auto": {
        "cool": ("suppressed",),
        "success": ("suppressed",),
        "fade": ("suppressed", _JAM),
        "glitch": (_JAM,),
    },
}


class HealthArray(NamedTuple):
    maximum: int
    hurt: int
    defeated: int

    def __str__(self) -> str:
        return "/".join(map(str, self))


def hit_points(threat: int, minimum: int) -> int:
    return max(HP_PER_THREAT * threat, minimum)


def health_array(max_hp: int) -> HealthArray:
    """Both thresholds round up: 65 gives 65/33/7."""
    return HealthArray(max_hp, hurt=-(-max_hp // 2), defeated=-(-max_hp // 10))


def level(hp: int, array: HealthArray) -> str:
    if hp == array.maximum:
        return "uninjured"
    if hp <= array.defeated:
        return "defeated"
    return "hurt" if hp <= array.hurt else "fine"


def shifted(rung: str, steps: int) -> tuple[str, int]:
    """The rung reached, and the steps that ran off the ladder's end."""
    rungs = list(LADDER)
    wanted = rungs.index(rung) + steps
    reached = max(0, min(wanted, len(rungs) - 1))
    return rungs[reached], wanted - reached


def outcome(total: int, dl: int, two_tens: bool = False) -> str:
    if two_tens or total >= dl + MARGIN:
        return "cool"
    if total >= dl:
        return "success"
    return "fade" if total >= dl - MARGIN else "glitch"


def damage_place(outcome: str, trick: str) -> int | None:
    """Where in the damage array an attack lands; None is a miss."""
    if outcome == "glitch":
        return None
    if outcome == "cool":
        return 2
    return 0 if outcome == "fade" and trick == "burst_fire" else 1


def brings(trick: str, outcome: str) -> tuple[str, ...]:
    """What else an attack's outcome brings. Whatever begins with `or` is the attacker's choice."""
    return _BRINGS[trick].get(outcome, () if outcome == "success" else (_OPPORTUNITY,))


def share(damage: int, place: int, targets: int) -> int:
    """A Spray divides evenly, with the remainder to the first target."""
    each, remainder = divmod(damage, targets)
    return each + remainder if place == 0 else each


def wound_level(hp: int, max_hp: int) -> str:
    """A player's: the maximum is halved three times, rounding up, as in 30/15/8/4."""
    if hp == 0:
        return "dying"
    reached, threshold = WOUND_LEVELS[0], max_hp
    for lower in WOUND_LEVELS[1:]:
        threshold = -(-threshold // 2)
        if hp <= threshold and hp < max_hp:
            reached = lower
    return reached
