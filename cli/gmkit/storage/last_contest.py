"""The pairings of the last contest, as `scene.toml` holds them."""

from collections.abc import Mapping

from gmkit.dice.cards import read_card
from gmkit.dice.chance import Draws
from gmkit.fight.pairing import Applied, Pairing
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block, Condition, Keys
from gmkit.games.common.conditions import read_conditions
from gmkit.games.common.contest import (
    Effect,
    Healing,
    Inflict,
    Lift,
    Loss,
    Role,
    SetItem,
    SetKey,
    Situation,
    SpendAction,
)
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import CommandName, Flags, Request
from gmkit.readers.settings import amended
from gmkit.storage.tables import refuse_strays, restored, stored, typed, typed_list

_KEYS = (
    *("command", "actor", "other", "actor_id", "other_id", "played_at"),
    *("flags", "rules", "test", "turn", "targets", "turns_run", "weapons", "lead"),
    *("points", "ability", "cards", "dice", "applied", "is_applied"),
)


def store_pairing(pairing: Pairing, characters: Mapping[str, Block]) -> Keys:
    def side(block: Block) -> str | Keys:
        # Every command must parse this, so one who has not changed is just an id.
        return block.id if characters.get(block.id) == block else stored(block)

    request, situation = pairing.request, pairing.situation
    table = {
        "command": request.command,
        "actor": side(pairing.actor),
        "other": side(pairing.other),
        "actor_id": pairing.actor_id,
        "other_id": pairing.other_id,
        "played_at": pairing.played_at,
        "flags": request.flags.typed,
        "rules": pairing.house.changed,
        "test": request.test,
        "turn": request.place,
        "targets": request.targets if request.targets > 1 else None,
        "turns_run": situation.turns_run,
        "weapons": situation.weapons,
        "lead": situation.lead and stored(situation.lead),
        "points": situation.points,
        "ability": request.ability,
        **pairing.draws._asdict(),
        "is_applied": pairing.is_applied,
        "applied": list(map(_store_applied, pairing.applied)),
    }
    return {name: value for name, value in table.items() if value}


def _store_applied(applied: Applied) -> Keys:
    effect: Keys = {"effect": type(applied.effect).__name__.lower(), **applied.effect._asdict()}
    if isinstance(applied.effect, Inflict):
        effect["condition"] = applied.effect.condition.entry()
    done = applied._asdict() | {"effect": None, "ended": [held.entry() for held in applied.ended]}
    return effect | {name: value for name, value in done.items() if value}


def read_pairing(table: Keys, characters: Mapping[str, Block]) -> Pairing:
    """Read all but its options, which only `gmkit last` needs."""
    refuse_strays(table, _KEYS)

    def side(name: str) -> Block:
        who = table.get(name)
        if not isinstance(who, str):
            return restored(typed(table, name, dict))
        if who not in characters:
            raise ValueError(f"its {name} is not in the scene")
        return characters[who]

    actor, other, command = side("actor"), side("other"), typed(table, "command", str)
    place, targets = typed(table, "turn", int, 0), typed(table, "targets", int, 1)
    is_contest = command in (CommandName.DUEL, CommandName.SAVE, CommandName.CHECK)
    if not is_contest or actor.system != other.system or place < 0 or targets < 1:
        raise ValueError("it is not a duel, save or check in one game")
    flags, test = Flags(typed(table, "flags", dict, {})), typed(table, "test", str, "")
    house = HouseRules()
    for name, value in typed(table, "rules", dict, {}).items():
        house = amended(house, name, value)
    lead = restored(typed(table, "lead", dict)) if "lead" in table else None
    weapons = tuple(typed_list(table, "weapons", str))
    return Pairing(
        actor,
        other,
        Request(
            CommandName(command), flags, test, place, targets, typed(table, "ability", str, "")
        ),
        house,
        typed(table, "actor_id", str, ""),
        typed(table, "other_id", str, ""),
        situation=Situation(
            typed(table, "turns_run", bool, False), weapons, lead, typed(table, "points", int, 0)
        ),
        is_applied=typed(table, "is_applied", bool, False),
        draws=read_draws(table),
        applied=tuple(_read_applied(e, actor.system) for e in typed_list(table, "applied", dict)),
        played_at=read_played_at(table),
    )


def read_draws(table: Keys) -> Draws:
    cards, dice = typed(table, "cards", dict, {}), typed(table, "dice", dict, {})
    return Draws(
        {name: list(map(read_card, typed_list(cards, name, str))) for name in cards},
        {name: typed_list(dice, name, int) for name in dice},
    )


def read_played_at(table: Keys) -> tuple[int, int] | None:
    if "played_at" not in table:
        return None
    step, place = typed_list(table, "played_at", int)
    return step, place


def _read_applied(table: Keys, game: str) -> Applied:
    def conditions(entries: list[object]) -> tuple[Condition, ...]:
        return read_conditions(entries, SCHEMAS[game].conditions)

    on, amount = Role(typed(table, "on", str)), typed(table, "amount", int, 0)
    wounds, healed = typed(table, "wounds", int, 0), typed(table, "healed", int, 0)
    effect: Effect
    match typed(table, "effect", str):
        case "loss" if min(amount, healed) >= 0:
            effect = Loss(amount, on)
        case "healing" if amount >= 0:
            effect = Healing(amount, on)
        case "inflict":
            (condition,) = conditions([table.get("condition")])
            effect = Inflict(condition, on)
        case "lift":
            effect = Lift(typed(table, "name", str), on)
        case "setkey":
            effect = SetKey(typed(table, "key", str), typed(table, "value", str), on)
        case "setitem":
            key, item = typed(table, "key", str), typed(table, "item", str)
            effect = SetItem(key, item, typed(table, "present", bool), on)
        case "spendaction":
            effect = SpendAction(on)
        case _:
            raise ValueError("it has an effect that is unknown, or is below 0")
    gained, ended = typed_list(table, "gained", str), conditions(typed(table, "ended", list, []))
    return Applied(effect, wounds, healed, tuple(gained), ended, typed(table, "replaced", str, ""))


def upgraded_pairing(place: int, old: Keys) -> Keys:
    """Turn a pairing of format 1 or 2 into one of format 3. Its step is not known, so it is 0."""
    table = {name: old[name] for name in old if name not in ("by", "target", "spent_action")}
    on = Role.ACTOR if old.get("command") == CommandName.CHECK else Role.OTHER
    table |= {
        "actor_id": old.get("by", ""),
        f"{on}_id": old.get("target", ""),
        "played_at": [0, place],
        "is_applied": "applied" in old,
    }
    # Format 1 kept the name that `save --against` was given, which `actor` makes needless.
    flags = typed(old, "flags", dict, {})
    table["flags"] = {name: value for name, value in flags.items() if name != "against"}
    applied: list[Keys] = []
    if "applied" in old:
        done = typed(old, "applied", dict)
        if typed(old, "test", str, "").strip().lower() == "rally":
            restored = typed(done, "restored", int, 0)
            applied.append({"effect": "healing", "amount": restored, "wounds": -restored})
        else:
            applied.append(done | {"effect": "loss", "amount": done.get("loss", 0)})
        for name in typed_list(done, "inflicted", str):
            applied.append({"effect": "inflict", "condition": name, "gained": [name]})
    if typed(old, "spent_action", bool, False):
        applied.append({"effect": "spendaction"})
    return table | {"applied": [each | {"on": on.value} for each in applied]}
