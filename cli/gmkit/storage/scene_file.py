"""`scene.toml`. Format 2 only adds keys to format 1, so one reader serves both."""

import tomllib
from collections.abc import Mapping
from typing import Any

from gmkit.dice.cards import CARDS, Deck, read_card
from gmkit.dice.chance import Draws
from gmkit.errors import InputError
from gmkit.fight.pairing import CONTESTS, Applied, Pairing
from gmkit.fight.scene import History, Scene, Turns
from gmkit.games import GAMES
from gmkit.games.common.block import Block
from gmkit.games.common.conditions import read_conditions
from gmkit.games.common.contest import Situation
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Request
from gmkit.render.formats.toml import dump_table
from gmkit.storage.readers.settings import amended
from gmkit.storage.tables import refuse_strays, restored, stored, typed, typed_list
from gmkit.words import quote

FORMAT = 2


class UnreadableError(Exception):
    """Says what is wrong, to follow the file's name."""


def dump_scene(scene: Scene) -> bytes:
    deck = {"face_down": scene.deck.face_down or None, "hands": scene.hands}
    deck |= {"discards": scene.deck.discards, "pile": scene.deck.pile}
    tables = [
        dump_table(
            "",
            {
                "format": FORMAT,
                "round": scene.round,
                "labels": scene.labels,
                "order": scene.order or None,
            },
        ),
        dump_table("[history]", scene.history._asdict()),
        *([dump_table("[turns]", scene.turns._asdict())] if scene.turns else []),
        *(
            dump_table("[[character]]", {"handle": scene.handles.get(who), **stored(block)})
            for who, block in scene.characters.items()
        ),
        *(
            dump_table("[[last]]", store_pairing(pairing, scene.characters))
            for pairing in scene.last
        ),
        # Last, so that a file cut short anywhere lacks cards and cannot pass for whole.
        dump_table("[deck]", deck),
    ]
    return "\n".join(tables).encode()


def load_scene(data: bytes) -> Scene:
    try:
        table = tomllib.loads(data.decode().removeprefix("\ufeff"))
        version = typed(table, "format", int)
        if version > FORMAT:
            raise UnreadableError(
                f"is in format {quote(version)}, from a newer gmkit than this one. Upgrade gmkit"
            )
        if version < 1:
            raise ValueError(f"there is no format {version}")
        return _read(table)
    except (ValueError, RecursionError, InputError) as error:
        raise UnreadableError(f"is damaged: {str(error).rstrip('.')}") from None


def _read(table: dict[str, Any]) -> Scene:
    refuse_strays(
        table,
        ("format", "round", "labels", "history", "character", "last", "deck", "order", "turns"),
    )
    tables = typed_list(table, "character", dict)
    handles = [typed(each, "handle", str, "") for each in tables]
    blocks = [restored({name: each[name] for name in each if name != "handle"}) for each in tables]
    characters = {block.id: block for block in blocks}
    if len(characters) < len(blocks):
        raise ValueError("two characters have one name")

    piles = typed(table, "deck", dict)
    deck = Deck(*(tuple(typed_list(piles, name, str)) for name in Deck._fields))
    held = typed(piles, "hands", dict)
    hands = {who: typed_list(held, who, str) for who in held}
    cards = [*deck.pile, *deck.discards, *(card for hand in hands.values() for card in hand)]
    if sorted(cards) != sorted(CARDS) or hands.keys() - characters.keys():
        raise ValueError(f"the deck and the hands are not the {len(CARDS)} cards")
    if not set(deck.face_down) <= set(deck.discards):
        raise ValueError("a card that is face down is not among the discards")

    past = typed(table, "history", dict)
    step, oldest, newest = (typed(past, name, int) for name in ("step", "oldest", "newest"))
    if not 0 <= oldest <= step <= newest:
        raise ValueError("the steps of its history are out of order")
    history = History(step, oldest, newest, typed(past, "command", str), typed(past, "recap", str))
    labels, last = typed_list(table, "labels", str), typed_list(table, "last", dict)
    scene = Scene(typed(table, "round", int), characters, labels, deck, hands, history=history)
    scene = scene._replace(
        handles={who: handle for who, handle in zip(characters, handles, strict=True) if handle},
        order=tuple(who for who in typed_list(table, "order", str) if who in characters),
        turns=_turns(typed(table, "turns", dict)) if "turns" in table else None,
    )
    try:
        return scene._replace(last=[read_pairing(each, characters) for each in last])
    except (ValueError, InputError) as error:
        return scene._replace(last_fault=str(error))


def _turns(table: dict[str, Any]) -> Turns:
    refuse_strays(table, Turns._fields)
    now, acted, passed_over, targets = (
        tuple(typed_list(table, name, str)) for name in ("now", "acted", "passed_over", "targets")
    )
    pairs = (
        typed_list({"attacks": each}, "attacks", str) for each in typed_list(table, "attacks", list)
    )
    attacks = tuple((who, weapon) for who, weapon in pairs)
    return Turns(now, acted, passed_over, typed(table, "used", bool), attacks, targets)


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
