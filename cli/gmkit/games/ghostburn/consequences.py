"""What a trick's outcome does to attitudes, conditions and health, besides a weapon's damage."""

from gmkit.games.common.block import Condition, Role
from gmkit.games.common.contest import Effect, Healing, Inflict, Lift, Loss
from gmkit.games.ghostburn import conditions
from gmkit.games.ghostburn.conditions import Rule
from gmkit.games.ghostburn.effects import SetAttitude
from gmkit.games.ghostburn.keywords import Keyword
from gmkit.games.ghostburn.outcomes import AttitudeChange, Consequences, Trick
from gmkit.games.ghostburn.schema import Character
from gmkit.record import replace

_ATTITUDES = ("hostile", "neutral", "friendly")
_WHEN_FIRST_BROUGHT = {
    conditions.SUSPICIOUS: AttitudeChange.WORSENS,
    conditions.ENTERTAINED: AttitudeChange.IMPROVES,
}


def falling_on(target: Character, trick: Trick, consequences: Consequences) -> Consequences:
    """Leave out what cannot befall this target, and add what follows from the rest."""
    changes = [change for change in consequences.target if _can_befall(target, change)]
    for rule, change in _WHEN_FIRST_BROUGHT.items():
        if rule in changes and not rule.is_on(target):
            changes.append(change)
    ends = tuple(rule for rule in consequences.ends if rule.is_on(target))
    return replace(
        consequences,
        target=(*changes, *provoked(target, trick)),
        ends=ends,
        gives_opportunity=consequences.gives_opportunity and not conditions.STUNNED.is_on(target),
    )


def provoked(target: Character, trick: Trick) -> tuple[Rule, ...]:
    """Return what comes of being attacked at all, hit or miss."""
    breaks = trick.has(Keyword.ATTACK) and conditions.COMPLIANT.is_on(target)
    return (conditions.BREAK,) if breaks else ()


def _can_befall(target: Character, change: Rule | AttitudeChange) -> bool:
    if not target.is_player:
        return True
    return isinstance(change, Rule) and not change.spares_players


def effects_on(target: Character, consequences: Consequences) -> list[Effect]:
    effects: list[Effect] = [Lift(rule.name) for rule in consequences.ends]
    if health := consequences.health:
        effects.append(Healing(health) if health > 0 else Loss(-health))
    attitude, gained = target.stats.attitude, []
    for change in consequences.target:
        if change is AttitudeChange.WORSENS and attitude == "hostile":
            change = conditions.BREAK
        if isinstance(change, Rule):
            gained.append(change)
        attitude = _attitude_after(attitude, change)
    effects += [Inflict(Condition(rule.name)) for rule in dict.fromkeys(gained)]
    if attitude != target.stats.attitude and not target.is_player:
        effects.append(SetAttitude(attitude))
    return [*effects, *(Inflict(Condition(rule.name), Role.ACTOR) for rule in consequences.user)]


def _attitude_after(attitude: str, change: Rule | AttitudeChange) -> str:
    if change in (AttitudeChange.HOSTILE, conditions.COMPLIANT, conditions.BREAK):
        return "hostile"
    if change is AttitudeChange.FRIENDLY:
        return "friendly"
    step = (change is AttitudeChange.IMPROVES) - (change is AttitudeChange.WORSENS)
    return _ATTITUDES[min(_ATTITUDES.index(attitude) + step, len(_ATTITUDES) - 1)]
