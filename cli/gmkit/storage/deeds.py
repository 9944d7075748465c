"""What a step did to whom, as the log keeps it for `recap`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from gmkit.fight.events import Bled, Event, Resolved
from gmkit.fight.scene import Scene
from gmkit.fight.wounds import health, is_out
from gmkit.games.common.block import Block
from gmkit.games.common.fields import HouseRules
from gmkit.render.formats.text import line_text
from gmkit.report import Report
from gmkit.storage.tables import typed, typed_list


class Deed(NamedTuple):
    what: str
    """hit, miss, check, loses, heals, falls, rises, gains, joins, leaves, renamed, note or ends."""
    who: str = ""
    """The id of whoever it befell."""
    by: str = ""
    lost: int = 0
    """Health that was really lost; or, if it `heals`, regained."""
    text: str = ""
    again: bool = False
    """Whether it corrects the latest one between these two, whose loss it adds to."""


class Part(NamedTuple):
    """Someone in a deed."""

    id: str
    name: str
    kind: str = ""
    hidden: bool = False


class Deeds(NamedTuple):
    deeds: Sequence[Deed]
    cast: Sequence[Part] = ()

    def table(self) -> dict[str, Any]:
        def short(records: Sequence[Deed] | Sequence[Part]) -> list[dict[str, Any]]:
            return [
                {name: value for name, value in each._asdict().items() if value} for each in records
            ]

        return {"deeds": short(self.deeds), "cast": short(self.cast) or None}


def read_deeds(entry: Mapping[str, Any]) -> Deeds | None:
    """None for an entry that has none, or whose deeds are damaged: its text may still serve."""
    try:
        deeds = [
            Deed(
                typed(each, "what", str),
                typed(each, "who", str, ""),
                typed(each, "by", str, ""),
                typed(each, "lost", int, 0),
                typed(each, "text", str, ""),
                typed(each, "again", bool, False),
            )
            for each in typed_list(entry, "deeds", dict)
        ]
        cast = [
            Part(
                typed(e, "id", str),
                typed(e, "name", str),
                typed(e, "kind", str),
                typed(e, "hidden", bool, False),
            )
            for e in typed_list(entry, "cast", dict)
        ]
    except ValueError:
        return None
    return Deeds(deeds, cast) if "deeds" in entry else None


class Step(NamedTuple):
    before: Scene
    after: Scene
    events: Sequence[Event]
    reports: Sequence[Report]
    again: bool
    note: str
    ends_scene: bool


def tell(step: Step, house: HouseRules) -> Deeds:
    if step.after.history.step != step.before.history.step:
        return Deeds([])  # An undo or a redo.
    deeds = list(_of_events(step))
    taken: Counter[str] = Counter()
    for deed in deeds:
        taken[deed.who] += -deed.lost if deed.what == "heals" else deed.lost
    if step.ends_scene:
        deeds.append(Deed("ends"))
    else:
        deeds += _of_changes(step, taken, house)
    if step.note:
        deeds.append(Deed("note", text=step.note))
    pairings = (event.planned.pairing for event in step.events if isinstance(event, Resolved))
    blocks = {block.id: block for each in pairings for block in (each.actor, each.other)}
    blocks |= {**step.before.characters, **step.after.characters}
    named = {who: None for deed in deeds for who in (deed.who, deed.by) if who in blocks}
    named |= {
        who: None
        for who, block in step.before.characters.items()
        if block.hidden != blocks[who].hidden
    }
    return Deeds(deeds, [_part(blocks[who]) for who in named])


def _part(block: Block) -> Part:
    return Part(block.id, block.name, block.kind, block.hidden)


def _of_events(step: Step) -> Iterator[Deed]:
    reports = iter(step.reports)
    for event in step.events:
        if isinstance(event, Bled) and event.taken:
            yield Deed("loses", event.bearer.id, lost=event.taken, text=event.condition)
        elif isinstance(event, Resolved):
            pairing, report = event.planned.pairing, next(reports)
            if pairing.is_attack:
                what = "hit" if report.facts.get("hit") else "miss"
                text = "critical" if report.facts.get("critical") else ""
                yield Deed(what, pairing.other.id, pairing.actor.id, event.taken, text, step.again)
            else:
                text = f"{line_text(report.title)}: {report.verdict.lower()}"
                against = "" if pairing.other.sheetless else pairing.other.id
                yield Deed(
                    "check",
                    pairing.actor.id,
                    against,
                    max(event.taken, 0) if event.healing else event.taken,
                    text,
                    step.again,
                )


def _of_changes(step: Step, taken: Counter[str], house: HouseRules) -> Iterator[Deed]:
    """Whatever the events do not account for."""
    before, after = step.before.characters, step.after.characters
    gone, new = (
        [who for who in before if who not in after],
        [who for who in after if who not in before],
    )
    if gone and len(gone) == len(new):
        # No command both adds and removes, so this is a change of name.
        yield from (Deed("renamed", who, old) for old, who in zip(gone, new, strict=True))
        before = {**before, **{who: before[old] for old, who in zip(gone, new, strict=True)}}
    else:
        yield from (Deed("joins", who) for who in new)
        yield from (Deed("leaves", who) for who in gone)
    for who, now in after.items():
        was = before.get(who, now)
        if was == now:
            continue
        lost = now.wounds - was.wounds - taken[who]
        if lost and health(was, house).max_hp == health(now, house).max_hp:
            yield Deed("loses" if lost > 0 else "heals", who, lost=abs(lost))
        yield from (
            Deed("gains", who, text=held.name) for held in now.conditions if not was.has(held.name)
        )
        if is_out(was, house) != is_out(now, house):
            yield Deed("falls" if is_out(now, house) else "rises", who, again=step.again)
