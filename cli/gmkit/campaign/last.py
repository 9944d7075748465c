"""A pairing of the last contest, as `scene.toml` holds it."""

from collections.abc import Mapping
from typing import Any

from gmkit.campaign.tables import refuse_strays, restored, stored, typed, typed_list
from gmkit.chance.cards import read_card
from gmkit.chance.dealing import Draws
from gmkit.fight.pairing import CONTESTS, Applied, Pairing
from gmkit.games import GAMES
from gmkit.games.common.block import Block
from gmkit.games.common.contest import Situation
from gmkit.games.common.flags import Request
from gmkit.games.common.house_rules import HouseRules
from gmkit.reading.conditions import read_conditions
from gmkit.reading.rulings import amended

_KEYS = (
    *("command", "actor", "other", "flags", "rules", "test", "turn", "target"),
    *("cards", "dice", "applied", "targets", "by", "turns_run", "weapons", "lead", "spent_action"),
)


def store_pairing(pairing: Pairing, characters: Mapping[str, Block]) -> dict[str, Any]:
    def side(block: Block) -> str | dict[str, Any]:
        """Just the id of one who has not changed, as every command must parse this."""
        return block.id if characters.get(block.id) == block else stored(block)

    request, draws, applied = pairing.request, pairing.draws or Draws(), pairing.applied
    table = {
        "command": request.command,
        "actor": side(pairing.actor),
        "other": side(pairing.other),
        "flags": request.flags,
        "rules": pairing.house.changed,
        "test": request.test,
        "turn": request.place,
        "target": pairing.target_id,
        "cards": draws.cards,
        "dice": draws.dice,
        "targets": request.targets if request.targets > 1 else None,
        "by": pairing.actor_id,
        "turns_run": pairing.situation.turns_run,
        "weapons": pairing.situation.weapons,
        "lead": pairing.situation.lead and stored(pairing.situation.lead),
        "spent_action": pairing.spent_action,
    }
    if applied:
        done = applied._asdict() | {"ended": [held.entry() for held in applied.ended]}
        table["applied"] = {name: value for name, value in done.items() if value or name == "loss"}
    return {name: value for name, value in table.items() if value}


def read_pairing(table: Mapping[str, Any], characters: Mapping[str, Block]) -> Pairing:
    """Its options are not read: only `gmkit last` needs them."""
    refuse_strays(table, _KEYS)

    def side(name: str) -> Block:
        who = table.get(name)
        if not isinstance(who, str):
            return restored(typed(table, name, dict))
        if who not in characters:
            raise ValueError(f"its {name} is not in the scene")
        return characters[who]

    actor, other = side("actor"), side("other")
    # Format 1 kept the name that `save --against` was given, which `actor` makes needless.
    flags = {
        name: value for name, value in typed(table, "flags", dict, {}).items() if name != "against"
    }
    test, place = typed(table, "test", str, ""), typed(table, "turn", int, 0)
    request = Request(
        typed(table, "command", str), flags, test, place, typed(table, "targets", int, 1)
    )
    if (
        request.command not in CONTESTS
        or actor.system != other.system
        or place < 0
        or request.targets < 1
    ):
        raise ValueError("it is not a duel, save or check in one game")
    house = HouseRules()
    for name, value in typed(table, "rules", dict, {}).items():
        house = amended(house, name, value)
    cards, dice = typed(table, "cards", dict, {}), typed(table, "dice", dict, {})
    draws = Draws(
        {step: [read_card(card) for card in typed_list(cards, step, str)] for step in cards},
        {step: typed_list(dice, step, int) for step in dice},
    )
    applied = _applied(typed(table, "applied", dict), actor.system) if "applied" in table else None
    lead = restored(typed(table, "lead", dict)) if "lead" in table else None
    weapons = tuple(typed_list(table, "weapons", str))
    return Pairing(
        actor,
        other,
        request,
        house,
        actor_id=typed(table, "by", str, ""),
        target_id=typed(table, "target", str, ""),
        draws=draws,
        applied=applied,
        situation=Situation(typed(table, "turns_run", bool, False), weapons, lead),
        spent_action=typed(table, "spent_action", bool, False),
    )


def _applied(table: Mapping[str, Any], game: str) -> Applied:
    loss, wounds, healed = (typed(table, name, int, 0) for name in ("loss", "wounds", "healed"))
    if min(loss, wounds, healed) < 0:
        raise ValueError("its loss is below 0")
    ended = read_conditions(typed(table, "ended", list, []), GAMES[game].conditions)
    return Applied(
        loss,
        wounds,
        ended,
        healed,
        tuple(typed_list(table, "inflicted", str)),
        typed(table, "restored", int, 0),
    )
