"""What each trick brings: changes of attitude, conditions, and things that are only said."""

from enum import Enum
from typing import NamedTuple

from gmkit.games.common.block import Condition
from gmkit.games.common.contest import Effect, Inflict, Role, SetKey
from gmkit.games.ghostburn.rules import Result
from gmkit.games.ghostburn.schema import Character


class Shift(Enum):
    IMPROVES = 1
    WORSENS = -1


class Brings(NamedTuple):
    target: tuple[str | Shift, ...] = ()
    user: tuple[str, ...] = ()
    said: str = ""
    """For the GM, with no change to any block."""

    def words(self) -> list[str]:
        target = (each.name.lower() if isinstance(each, Shift) else each for each in self.target)
        return [*target, *(f"user {name}" for name in self.user), *filter(None, [self.said])]


_BETTER, _WORSE = Shift.IMPROVES, Shift.WORSENS
_BY_RESULT = {
    "bluff": (Brings((_BETTER,)), Brings(), Brings(("suspicious",)), Brings(("suspicious",))),
    "convince": (Brings((_BETTER,)), Brings(), Brings(("confident",)), Brings(("confident",))),
    "haggle": (
        Brings(said="20% better, and a gift"),
        Brings(said="20% better"),
        Brings((_WORSE,), said="20% better"),
        Brings((_WORSE,), said="20% worse"),
    ),
    "coerce": (
        Brings(("servile",)),
        Brings(("compliant",)),
        Brings(("compliant",), said="the user has Stress"),
        Brings((_WORSE,)),
    ),
    "misdirect": (
        Brings(("distracted",), ("inspired",)),
        Brings(("distracted",)),
        Brings(("distracted", "suspicious")),
        Brings(("suspicious", "confident")),
    ),
    "mock": (
        Brings(("distracted",), ("inspired",)),
        Brings(("distracted", _WORSE)),
        Brings(("distracted", _WORSE), ("distracted",)),
        Brings(("confident",)),
    ),
    "sneak": (
        Brings(said="hidden"),
        Brings(said="unseen"),
        Brings(said="unseen, with Stress"),
        Brings((_WORSE,), said="seen"),
    ),
    "grapple": (
        Brings(("restrained",), said="also prone or in agony"),
        Brings(("restrained",)),
        Brings(("restrained", "prone"), ("prone",)),
        Brings(user=("prone",)),
    ),
}
"""For cool, success, fade and glitch."""
BRINGS = {trick: dict(zip(Result, row, strict=True)) for trick, row in _BY_RESULT.items()}
COUNTS_AS = {"deceive": "bluff", "manipulate": "convince", "intimidate": "coerce"}

_ATTITUDES = ("hostile", "neutral", "friendly")
_NEVER_ON_A_PLAYER = ("confident", "suspicious", "compliant", *Shift)


def table_of(trick: str) -> dict[Result, Brings] | None:
    return BRINGS.get(COUNTS_AS.get(trick, trick))


def falling_on(target: Character, brings: Brings) -> Brings:
    """Leave out what cannot befall this target, and add what follows from the rest."""
    changes = [c for c in brings.target if not (target.is_player and c in _NEVER_ON_A_PLAYER)]
    if "suspicious" in changes and not target.has("suspicious"):
        changes.append(Shift.WORSENS)
    return brings._replace(target=tuple(changes))


def effects_on(target: Character, brings: Brings) -> list[Effect]:
    effects: list[Effect] = []
    attitude = target.stats.attitude
    for change in brings.target:
        if isinstance(change, str):
            effects.append(Inflict(Condition(change)))
            attitude = "hostile" if change == "compliant" else attitude
        elif change is Shift.WORSENS and attitude == "hostile":
            effects.append(Inflict(Condition("break")))
        else:
            place = min(_ATTITUDES.index(attitude) + change.value, len(_ATTITUDES) - 1)
            attitude = _ATTITUDES[place]
    if attitude != target.stats.attitude:
        effects.append(SetKey("attitude", attitude))
    return [*effects, *(Inflict(Condition(name), Role.ACTOR) for name in brings.user)]
