"""Format 1 of `scene.toml`."""

import tomllib
from typing import Any

from gmkit.campaign.last import read_pairing, store_pairing
from gmkit.campaign.tables import refuse_strays, restored, stored, typed, typed_list
from gmkit.chance.cards import CARDS, Deck
from gmkit.errors import InputError
from gmkit.fight.scene import History, Scene
from gmkit.output.toml import dump_table
from gmkit.words import quote

FORMAT = 1


class UnreadableError(Exception):
    """Says what is wrong, to follow the file's name."""


def dump_scene(scene: Scene) -> bytes:
    deck = {"face_down": scene.deck.face_down or None, "hands": scene.hands}
    deck |= {"discards": scene.deck.discards, "pile": scene.deck.pile}
    tables = [
        dump_table("", {"format": FORMAT, "round": scene.round, "labels": scene.labels}),
        dump_table("[history]", scene.history._asdict()),
        *(dump_table("[[character]]", stored(block)) for block in scene.characters.values()),
        *(dump_table("[[last]]", store_pairing(pairing)) for pairing in scene.last),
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
    refuse_strays(table, ("format", "round", "labels", "history", "character", "last", "deck"))
    blocks = [restored(each) for each in typed_list(table, "character", dict)]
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
    try:
        return scene._replace(last=[read_pairing(each) for each in last])
    except (ValueError, InputError) as error:
        return scene._replace(last_fault=str(error))
