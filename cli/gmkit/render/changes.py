"""Says what a refresh or a mend has changed, beyond what its own answer shows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from gmkit.fight.effects import changes
from gmkit.fight.events import Event, EventKind
from gmkit.fight.health import health
from gmkit.fight.scene import Scene
from gmkit.games.common.block import Block
from gmkit.games.common.contest import Inflict, StatChange
from gmkit.games.common.fields import HouseRules
from gmkit.render.characters import health_text, names
from gmkit.render.screens import whose_turn
from gmkit.report import Caution
from gmkit.toml_writer import dump_value
from gmkit.words import listing

if TYPE_CHECKING:
    from gmkit.fight.mending import Mend


def refresh_notes(events: Iterable[Event]) -> list[str]:
    """List each key that a sheet has changed. Copies that changed alike share a line."""
    alike: dict[str, list[Block]] = {}
    for event in events:
        if event.what is EventKind.REFRESHED:
            changed = "; ".join(_changed_keys(event.by, event.who))
            if changed:
                alike.setdefault(changed, []).append(event.who)
    return [f"{names(blocks)}: {changed}." for changed, blocks in alike.items()]


def _changed_keys(before: Block, after: Block) -> Iterator[str]:
    old, new = _flat(before), _flat(after)
    for key in dict.fromkeys([*old, *new]):
        if old.get(key) != new.get(key):
            yield f"{key} was {old.get(key, 'none')}, and is {new.get(key, 'none')}"


def _flat(block: Block) -> dict[str, str]:
    """Return a block's values as text, with a key for each weapon, ability or key of the GM's."""
    flat: dict[str, str] = {}
    for key, value in block.table().items():
        if isinstance(value, dict):
            flat |= {f"{key}.{name}": _text(inner) for name, inner in value.items()}
        elif isinstance(value, list) and all(isinstance(entry, dict) for entry in value):
            for entry in value:
                fields = [f"{name} {_text(entry[name])}" for name in entry if name != "name"]
                flat[entry["name"]] = ", ".join(fields) or f"among its {key}"
        else:
            flat[key] = _text(value)
    return flat


def _text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    return value if isinstance(value, str) else dump_value(value)


def mend_notes(before: Scene, mend: "Mend", shown: Sequence[Event], house: HouseRules) -> list[str]:
    """Tell what else a mend has changed, and what stands that would not have happened."""
    results = [event.result for event in shown if event.result]
    targets = {result.pairing.target_id for result in results}
    # The contest's own report tells of these.
    inflicted = set()
    restated = set()
    for result in results:
        for effect in result.effects_due():
            if isinstance(effect, Inflict):
                inflicted.add(effect.condition.name)
            elif isinstance(effect, StatChange):
                restated.add(result.pairing.id_of(effect.on))
    notes: list[str] = []
    for who, block in mend.scene.characters.items():
        for event in changes(before.characters[who], block, house):
            if event.what is EventKind.SHEDS:
                notes.append(f"{block.name} is no longer {event.text}.")
            elif (event.what is EventKind.GAINS and event.text not in inflicted) or (
                event.what is EventKind.BECOMES and who not in restated
            ):
                notes.append(f"{block.name} is now {event.text}.")
            elif event.what in (EventKind.LOSES, EventKind.HEALS) and who not in targets:
                notes.append(f"{block.name} is now at {health_text(health(block, house))}.")
    if (before.round, whose_turn(before)) != (mend.scene.round, whose_turn(mend.scene)):
        notes.append(
            Caution(f"It is now round {mend.scene.round}. {whose_turn(mend.scene)}".strip())
        )
    for step in mend.revised:
        if step.refusal:
            notes.append(Caution(f"'{step.past.command}' is taken back. {step.refusal}"))
    if mend.overtaken:
        contests = listing(dict.fromkeys(map(_contest_name, mend.overtaken)), "and", 3)
        notes.append(Caution(f"A later result might have differed, and stands: {contests}."))
    return notes


def _contest_name(event: Event) -> str:
    if event.what in (EventKind.HIT, EventKind.MISS):
        return f"{event.by.name} on {event.who.name}"
    return f"{event.who.name}'s check"
