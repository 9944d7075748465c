"""Voidmarked's arithmetic."""

BASE_TN = 8
AVERAGE_FLIP = 7
ADVANTAGE_STEP = 3
DRAMA_MARGIN = 3

ATTACKS_WORSE = ("distracted", "suppressed", "dazed", "restrained")
EASY_TO_HIT = ("restrained", "prone", "paralyzed")
DEFENDS_BETTER = ("cover",)
CHECKS_WORSE = ("dazed",)


def defence(physique: int, dexterity: int) -> int:
    return (physique + dexterity) // 2


def weakened(defence: int) -> int:
    """Halving must not help a Defence that is below 0."""
    return min(defence // 2, defence)


def max_health(base: int, physique: int) -> int:
    return max(base + 2 * physique, 1)


def modifier(stat: int, share: str = "half") -> int:
    return stat if share == "full" else stat // 2


def net_advantage(sources: int, stacks: bool) -> int:
    return sources if stacks else max(-1, min(sources, 1))


def hits(attack: int, defence: int, *, avoidable: bool) -> bool:
    """The attacker wins a tie, unless a player is avoiding a Minor NPC's fixed attack."""
    return attack > defence if avoidable else attack >= defence


def doubles(attack: int, defence_total: int, bare_defence: int, ruling: str) -> bool:
    """Whether a hit is critical by its size."""
    return ruling != "joker" and attack >= 2 * (
        bare_defence if ruling == "defence" else defence_total
    )


def drama_allowed(total: int, tn: int) -> bool:
    return abs(total - tn) <= DRAMA_MARGIN
