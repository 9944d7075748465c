"""The keywords of Ghostburn's tricks, which decide the conditions that count."""

from enum import StrEnum, auto


class Keyword(StrEnum):
    """The published ones that change a number, and then gmkit's own."""

    ATTACK = auto()
    GUN = auto()
    MELEE = auto()
    UNARMED = auto()
    SOCIAL = auto()
    CONCENTRATE = auto()
    VISUAL = auto()
    REACTION = auto()

    ANY = auto()
    """Every roll has it, but for a Basic one."""
    FROM_AFAR = auto()
    """An attack that is made from Nearby or Far."""
