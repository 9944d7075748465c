"""One pairing of the last contest, with all that it takes to play it again."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gmkit.campaign.scene_file import restored, stored, typed, typed_list
from gmkit.chance.cards import read_card
from gmkit.chance.source import Memory
from gmkit.errors import InputError, StorageError
from gmkit.games import SYSTEMS
from gmkit.games.block import Block
from gmkit.games.house_rules import HouseRules
from gmkit.words import quote

ACTIONS = {"duel": "attack", "save": "save", "check": "check"}
_KEYS = {
    *("command", "actor", "other", "flags", "rules", "test", "turn", "target"),
    *("cards", "dice", "applied"),
}


class Applied(NamedTuple):
    loss: int
    wounds: int
    """What is still there of what the loss really took, which is less when health stopped at 0."""
    ended: Sequence[str] = ()
    """The conditions that it ended."""
    healed: int = 0
    """How much of it has been healed since."""


class Pairing(NamedTuple):
    command: str
    actor: Block
    other: Block
    """Both as they were before it. The actor attacks, is saved against, or is tested."""
    flags: Mapping[str, Any]
    rules: HouseRules
    test: str = ""
    turn: int = 0
    target: str = ""
    """The id of whoever in the scene would take the loss."""
    memory: Memory | None = None
    applied: Applied | None = None


def store_pairing(pairing: Pairing) -> dict[str, Any]:
    memory = pairing.memory or Memory()
    table = {
        "command": pairing.command,
        "actor": stored(pairing.actor),
        "other": stored(pairing.other),
        "flags": pairing.flags,
        "rules": pairing.rules.changed,
        "test": pairing.test,
        "turn": pairing.turn,
        "target": pairing.target,
        "cards": memory.cards,
        "dice": memory.dice,
        "applied": pairing.applied and pairing.applied._asdict(),
    }
    return {name: value for name, value in table.items() if value}


def read_pairing(table: Mapping[str, Any]) -> Pairing:
    try:
        return _read(table)
    except (ValueError, InputError) as error:
        raise StorageError(
            f"The last contest in scene.toml is damaged: {str(error).rstrip('.')}. "
            "The next duel, save or check replaces it."
        ) from None


def _read(table: Mapping[str, Any]) -> Pairing:
    if strays := sorted(table.keys() - _KEYS):
        raise ValueError(f"{quote(strays[0])} does not belong in it")
    command = typed(table, "command", str)
    actor, other = restored(typed(table, "actor", dict)), restored(typed(table, "other", dict))
    if command not in ACTIONS or actor.system != other.system:
        raise ValueError("it is not a duel, save or check in one game")
    rules = HouseRules()
    for name, value in typed(table, "rules", dict, {}).items():
        rules = rules.amended(name, value)
    cards, dice = typed(table, "cards", dict, {}), typed(table, "dice", dict, {})
    memory = Memory(
        {step: [read_card(card) for card in typed_list(cards, step, str)] for step in cards},
        {step: typed_list(dice, step, int) for step in dice},
    )
    applied = None
    if done := typed(table, "applied", dict, {}):
        ended = typed_list(done, "ended", str)
        loss, wounds, healed = (typed(done, n, int, 0) for n in ("loss", "wounds", "healed"))
        if min(loss, wounds, healed) < 0:
            raise ValueError("its loss is below 0")
        applied = Applied(loss, wounds, ended, healed)
    flags, test = typed(table, "flags", dict, {}), typed(table, "test", str, "")
    turn, target = typed(table, "turn", int, 0), typed(table, "target", str, "")
    if turn < 0:
        raise ValueError("turn is below 0")
    _check_flags(flags, command, actor.system)
    return Pairing(command, actor, other, flags, rules, test, turn, target, memory, applied)


def _check_flags(flags: Mapping[str, Any], command: str, game: str) -> None:
    declared = SYSTEMS[game].flags
    known = {flag.key: flag for name in (command, "last") for flag in declared.get(name, ())}
    for name, value in flags.items():
        # A late choice's Score and Edge are stored with its name in front.
        flag = known.get(name) or known.get(name.partition("_")[2])
        if flag is None and name != "against":
            raise ValueError(f"it has no flag {quote(name)}")
        if flag and flag.metavar:
            for each in value if flag.repeats and isinstance(value, list) else [value]:
                flag.read(each)
        elif flag and not isinstance(value, int):
            raise ValueError(f"{name} is wrong")
