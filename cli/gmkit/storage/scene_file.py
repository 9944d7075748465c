"""Writes and reads `scene.toml`."""

import tomllib

import msgspec

from gmkit.dice.cards import CARDS, Card, Deck
from gmkit.errors import InputError
from gmkit.fight.scene import History, Scene, Turns
from gmkit.games.common.written import Keys
from gmkit.record import Record, as_table
from gmkit.storage.characters import restored, stored
from gmkit.toml_writer import dump_table
from gmkit.words import quote

FORMAT = 4


class UnreadableError(Exception):
    """Says what is wrong, to follow the file's name."""


class OlderFormatError(Exception):
    """The file must go through `migrate` first."""


class _DeckTable(Record):
    hands: dict[str, tuple[Card, ...]]
    discards: tuple[Card, ...]
    pile: tuple[Card, ...]
    face_down: tuple[Card, ...] = ()


class _SceneFile(Record):
    format: int
    round: int
    history: History
    deck: _DeckTable
    labels: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    order: tuple[str, ...] = ()
    turns: Turns | None = None
    character: tuple[Keys, ...] = ()


def dump_scene(scene: Scene) -> bytes:
    top = {"format": FORMAT, "round": scene.round, "labels": scene.labels}
    top |= {"absent": scene.absent or None, "order": scene.order or None}
    tables = [dump_table("", top), dump_table("[history]", as_table(scene.history))]
    if scene.turns:
        tables.append(dump_table("[turns]", as_table(scene.turns)))
    for who, block in scene.characters.items():
        character = {"handle": scene.handles.get(who), **stored(block)}
        tables.append(dump_table("[[character]]", character))
    deck = {"face_down": scene.deck.face_down or None, "hands": scene.hands}
    deck |= {"discards": scene.deck.discards, "pile": scene.deck.pile}
    # Last, so that a file cut short anywhere lacks cards and cannot pass for whole.
    tables.append(dump_table("[deck]", deck))
    return "\n".join(tables).encode()


def parse_scene(data: bytes) -> Keys:
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise damaged(error) from None


def load_scene(data: bytes) -> Scene:
    return read_scene(parse_scene(data))


def read_scene(table: Keys) -> Scene:
    version = table.get("format")
    if version in range(1, FORMAT):
        raise OlderFormatError
    if isinstance(version, int) and version > FORMAT:
        raise UnreadableError(
            f"is in format {quote(version)}, from a newer gmkit than this one. Upgrade gmkit"
        )
    try:
        return _scene(msgspec.convert(table, _SceneFile))
    except (ValueError, RecursionError, InputError) as error:
        raise damaged(error) from None


def damaged(error: Exception) -> UnreadableError:
    return UnreadableError(f"is damaged: {str(error).rstrip('.')}")


def _scene(file: _SceneFile) -> Scene:
    characters, handles = {}, {}
    for table in file.character:
        block = restored(table)
        if block.id in characters:
            raise ValueError("two characters have one name")
        characters[block.id] = block
        if "handle" in table:
            handles[block.id] = msgspec.convert(table["handle"], str)
    deck, history = file.deck, file.history
    held = [card for hand in deck.hands.values() for card in hand]
    if sorted([*deck.pile, *deck.discards, *held]) != sorted(CARDS):
        raise ValueError(f"the deck and the hands are not the {len(CARDS)} cards")
    if deck.hands.keys() - characters.keys():
        raise ValueError("someone who is not in the scene has a hand")
    if not set(deck.face_down) <= set(deck.discards):
        raise ValueError("a card that is face down is not among the discards")
    if file.format != FORMAT or not 0 <= history.oldest <= history.step <= history.newest:
        raise ValueError("its format is unknown, or its steps are out of order")
    return Scene(
        round=file.round,
        characters=characters,
        labels=file.labels,
        absent=file.absent,
        order=tuple(who for who in file.order if who in characters),
        turns=file.turns,
        handles=handles,
        deck=Deck(deck.pile, deck.discards, deck.face_down),
        hands=deck.hands,
        history=history,
    )
