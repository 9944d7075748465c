"""Writes `scene.toml`, and reads it in every format that there has been."""

import tomllib
from typing import Any

from gmkit.dice.cards import CARDS, Deck
from gmkit.errors import InputError
from gmkit.fight.scene import History, Scene, Turns
from gmkit.games.common.block import Keys
from gmkit.storage.last_contest import read_pairing, store_pairing, upgraded_pairing
from gmkit.storage.tables import refuse_strays, restored, stored, typed, typed_list
from gmkit.toml_writer import dump_table
from gmkit.words import quote

FORMAT = 3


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
        return _read(table, version)
    except (ValueError, RecursionError, InputError) as error:
        raise UnreadableError(f"is damaged: {str(error).rstrip('.')}") from None


def _read(table: Keys, version: int) -> Scene:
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
        last = last if version == FORMAT else [upgraded_pairing(*each) for each in enumerate(last)]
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
    # Before format 3, only attacks were counted.
    points = typed_list(table, "points", str) if "points" in table else [who for who, _ in attacks]
    used, delayed = typed(table, "used", bool), tuple(typed_list(table, "delayed", str))
    return Turns(now, acted, passed_over, used, attacks, targets, tuple(points), delayed)
