"""METTLE's arithmetic."""

AVERAGE = 3
COVER = 2
STAGGER_COST = 1
BLINDED = 3

SAVES = {
    "attack": ("poise", "nature"),
    "parley": ("motive", "nature"),
    "sneak": ("motive", "poise"),
}
"""By kind: the Attribute that the player throws, and the NPC's that is the Difficulty."""


def beats(score: int, difficulty: int, ties_succeed: bool) -> bool:
    return score >= difficulty if ties_succeed else score > difficulty


def divide(amount: int, parts: int) -> list[int]:
    """As evenly as can be, larger parts first."""
    share, extra = divmod(amount, parts)
    return [share + (part < extra) for part in range(parts)]


def loss(damage: int, soak: int, soft: bool) -> int:
    left = max(damage - soak, 0)
    return -(-left // 2) if soft else left


def player_defend(success: bool, edge: int) -> int:
    """What a Defend adds to Soak."""
    return 2 + edge if success else 1


def npc_defend(bonus: int) -> int:
    return 1 + bonus


def rally(success: bool, edge: int) -> int:
    """The Mettle that it restores."""
    return 2 + edge if success else 1


def can_throw(size: int, score: int, edge: int) -> bool:
    """Whether a pool can make this: each die that is not Edge scores 1 to 3."""
    return edge <= size and size - edge <= score <= 3 * (size - edge)
