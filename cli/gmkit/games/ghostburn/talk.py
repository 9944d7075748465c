"""What a trick that deals no damage does to attitudes and conditions."""

from msgspec.structs import replace

from gmkit.games.common.block import Condition, Role
from gmkit.games.common.contest import Effect, Inflict
from gmkit.games.ghostburn import conditions
from gmkit.games.ghostburn.conditions import Rule
from gmkit.games.ghostburn.effects import SetAttitude
from gmkit.games.ghostburn.schema import Character
from gmkit.games.ghostburn.tricks import AttitudeChange, Consequences

_ATTITUDES = ("hostile", "neutral", "friendly")


def falling_on(target: Character, consequences: Consequences) -> Consequences:
    """Leave out what cannot befall this target, and add what follows from the rest."""
    changes = [change for change in consequences.target if _can_befall(target, change)]
    if conditions.SUSPICIOUS in changes and not conditions.SUSPICIOUS.is_on(target):
        changes.append(AttitudeChange.WORSENS)
    return replace(consequences, target=tuple(changes))


def _can_befall(target: Character, change: Rule | AttitudeChange) -> bool:
    if not target.is_player:
        return True
    return isinstance(change, Rule) and not change.spares_players


def effects_on(target: Character, consequences: Consequences) -> list[Effect]:
    effects: list[Effect] = []
    attitude = target.stats.attitude
    for change in consequences.target:
        if isinstance(change, Rule):
            effects.append(Inflict(Condition(change.name)))
            if change is conditions.COMPLIANT:
                attitude = "hostile"
        elif change is AttitudeChange.WORSENS and attitude == "hostile":
            effects.append(Inflict(Condition(conditions.BREAK.name)))
        else:
            place = min(_ATTITUDES.index(attitude) + change.value, len(_ATTITUDES) - 1)
            attitude = _ATTITUDES[place]
    if attitude != target.stats.attitude:
        effects.append(SetAttitude(attitude))
    for rule in consequences.user:
        effects.append(Inflict(Condition(rule.name), Role.ACTOR))
    return effects
