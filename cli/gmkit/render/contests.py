"""Attacks, Saves and checks as reports, with what became of the loss and of the turn."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from gmkit.fight.events import Event, EventKind
from gmkit.fight.health import health, is_out, why_out
from gmkit.fight.pairing import Pairing, Planned, Result, idle_conditions, waits_for_apply
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block, Side
from gmkit.games.common.contest import Healing, Loss
from gmkit.games.common.fields import HouseRules
from gmkit.record import replace
from gmkit.render.characters import condition_text, health_line, health_text, idle_note, names
from gmkit.report import Caution, Grid, Line, Report, Row, Span, Style
from gmkit.words import listing, plural

NOT_APPLIED = "Not applied yet: gmkit last --apply"
RESHUFFLED = "The draw pile ran out, so the discards were shuffled in."


def identities(pairing: Pairing) -> dict[str, object]:
    against = pairing.other
    if pairing.is_group and pairing.situation.lead:
        against = pairing.situation.lead
    facts: dict[str, object] = {"system": pairing.actor.system}
    ours, theirs = _id_or_none(pairing.actor), _id_or_none(against)
    if pairing.is_attack:
        facts |= {"attacker": ours, "target": theirs}
    if pairing.request.test or not pairing.is_attack:
        # A Save against an ability's test is told of in both ways.
        facts |= (
            {"who": theirs, "against": ours}
            if pairing.is_attack
            else {"who": ours, "against": theirs}
        )
    if pairing.request.ability:
        facts["ability"] = pairing.request.ability
    return facts


def _id_or_none(block: Block) -> str | None:
    return None if block.sheetless else block.id


def with_group(report: Report, members: Sequence[Block]) -> Report:
    """Name a whole group, in a report that is about its first member."""
    title, recap = (
        f"against {names(members)}".join(text.rsplit(f"against {members[0].name}", 1))
        for text in (str(report.title), report.recap)
    )
    facts = {**report.facts, "group": [block.id for block in members]}
    return replace(report, title=title, recap=recap, facts=facts)


def preview(planned: Planned) -> Report:
    pairing = planned.pairing
    report = pairing.rules.preview(pairing.actor, pairing.other, planned.plan, pairing.house)
    notes = list(report.notes)
    for condition, bearer in idle_conditions(planned):
        notes.append(idle_note(condition, bearer))
    if pairing.is_attack and is_out(pairing.other, pairing.house):
        notes.insert(0, Caution(f"{pairing.other.name} {why_out(pairing.other, pairing.house)}."))
    if pairing.request.ability:
        report = replace(report, title=f"{pairing.request.ability}: {report.title}")
    return replace(report, notes=notes)


def leading(events: Iterable[Event]) -> list[Result]:
    """Return the results that have a report of their own."""
    return [
        event.result for event in events if event.result and not event.result.pairing.is_follower
    ]


def results(events: Iterable[Event], house: HouseRules) -> list[Report]:
    """Report each pairing, with what became of the turn before and after it."""
    reports: list[Report] = []
    pending: list[Event] = []
    groups: dict[int, list[Block]] = {}
    for event in events:
        if event.result and event.result.pairing.is_group:
            place = len(reports) - event.result.pairing.is_follower
            groups.setdefault(place, []).append(event.result.pairing.other)
        if event.result and event.result.pairing.is_follower:
            reports[-1] = _with_follower(reports[-1], result(event.result))
        elif event.result:
            report, before = result(event.result), turn_notes(pending, house)
            recap, pending = " ".join([*before, report.recap]), []
            reports.append(replace(report, notes=[*before, *report.notes], recap=recap))
        elif event.what in (EventKind.SPENDS_ACTION, EventKind.NO_ACTION_LEFT):
            notes = [*reports[-1].notes, *turn_notes([event], house)]
            reports[-1] = replace(reports[-1], notes=notes)
        else:
            pending.append(event)
    if reports:
        reports[-1] = replace(reports[-1], notes=[*reports[-1].notes, *turn_notes(pending, house)])
    for place, members in groups.items():
        reports[place] = with_group(reports[place], members)
    return reports


def _with_follower(report: Report, follower: Report) -> Report:
    """Add what a group's one result brings to a further member."""
    own = [note for note in follower.notes if note not in report.notes]
    brings: list[object] = []
    for listed in (report.facts.get("brings"), follower.facts.get("brings")):
        if isinstance(listed, list):
            brings += listed
    notes = sorted([*report.notes, *own], key=lambda note: note == NOT_APPLIED)
    return replace(
        report, notes=notes, facts={**report.facts, "brings": list(dict.fromkeys(brings))}
    )


def _in_the_games_words(event: Result) -> Report:
    pairing, plan = event.planned.pairing, event.planned.plan
    return pairing.rules.result(
        preview(event.planned), pairing.actor, pairing.other, plan, event.outcome
    )


def result(event: Result) -> Report:
    pairing, plan = event.planned.pairing, event.planned.plan
    report = _in_the_games_words(event)
    notes = [*report.notes, *(f"{pairing.actor.name} is no longer {name}." for name in event.spent)]
    if event.reshuffled:
        notes.append(RESHUFFLED)
    facts = {**report.facts, **identities(pairing)}
    if event.planned.inflicts:
        facts["inflicts"] = [condition.name for condition in event.inflicted]
    if event.inflicted:
        sufferer = pairing.other if pairing.is_attack else pairing.actor
        notes.append(
            f"{sufferer.name} gains {listing(map(condition_text, event.inflicted), 'and')}."
        )
    if pairing.is_attack and event.is_suffered and event.target and not plan.summary.damage_known:
        notes.append("Its damage is not known. Type it: gmkit last --damage N")
    report = _with_loss(replace(report, facts=facts, notes=notes), event)
    report = replace(report, tone=_tone_for_the_party(report.tone, event))
    if _waits_to_be_applied(event):
        report = replace(report, notes=[*report.notes, NOT_APPLIED])
    if pairing.is_attack or plan.summary.damage_known or event.planned.has_consequences:
        return replace(report, facts={**report.facts, "applied": event.is_applied})
    return report


def _tone_for_the_party(tone: Style, result: Result) -> Style:
    """Make good news for the party green, whoever rolled. A mixed result is mixed for all."""
    pairing = result.pairing
    suffers, other = (
        (pairing.other, pairing.actor) if pairing.is_attack else (pairing.actor, pairing.other)
    )
    if tone is Style.MIXED:
        return tone
    is_the_partys_loss = suffers.side is Side.PARTY and not (
        pairing.is_attack and other.side is Side.PARTY
    )
    if result.is_suffered == is_the_partys_loss:
        return Style.BAD
    return Style.GREAT if tone is Style.GREAT else Style.GOOD


def _waits_to_be_applied(event: Result) -> bool:
    pairing = event.pairing
    is_tracked = event.target and health(event.target, pairing.house).hp is not None
    if event.is_applied:
        return False
    if is_tracked and (event.loss or event.healing):
        return True
    if event.inflicted and pairing.target_id:
        return True
    for effect in event.outcome.effects:
        is_a_change = waits_for_apply(effect) and not (
            isinstance(effect, Loss | Healing) and pairing.id_of(effect.on) == pairing.target_id
        )
        if is_a_change and pairing.id_of(effect.on):
            return True
    return False


def _with_loss(report: Report, event: Result) -> Report:
    pairing, loss = event.planned.pairing, event.loss
    rows, notes, recap = list(report.rows), list(report.notes), report.recap
    if event.target is None:
        if event.is_applied and pairing.is_attack:
            notes.append(f"{pairing.other.name} has left the scene since.")
        return replace(report, notes=notes)
    left = health(event.target, pairing.house)
    was, healed = event.earlier_loss, event.healing
    if event.is_applied and left.hp is not None and (loss or was or healed):
        rows.append(Row(event.target.name, "", health_line(left)))
        change = f"{healed} healed" if healed else f"{loss} lost"
        recap += f"; {change}, {health_text(left)}"
        notes += left.notes
    if was and was != loss:
        notes.append(f"The loss of {was} is corrected to {loss}.")
    facts = {**report.facts, "target_hp": left.hp}
    return replace(report, rows=rows, facts=facts, notes=notes, recap=recap)


def in_brief(events: Iterable[Event], reports: Sequence[Report]) -> Report:
    """Return a line for each pairing, so that a mob's attack fits the screen."""
    rows: list[Sequence[Line]] = []
    resolved = leading(events)
    for event, report in zip(resolved, reports, strict=True):
        pairing, loss = event.planned.pairing, event.loss
        who = pairing.actor.name
        if pairing.is_attack:
            who += f" on {pairing.other.name}"
        lost: Line = f"{loss}, not applied" if loss else ""
        if loss and event.is_applied and event.target:
            lost = [
                f"{event.target.name} -{loss} ",
                *health_line(health(event.target, pairing.house), small=True),
            ]
        totals = "" if report.totals is None else "{} v {}".format(*report.totals)
        rows.append([[Span(report.verdict, report.tone)], who, totals, lost])
    whose = _whose_notes(resolved)
    notes = [
        f"{names(whose[note])}: {note}" if note in whose else note
        for note in dict.fromkeys(note for report in reports for note in report.notes)
    ]
    grid = Grid(("Result", "Who", "Totals", "Loss"), rows, flows=True)
    aside = "'last' shows the working"
    return Report(plural(len(rows), "result"), "", notes=notes, figure=grid, aside=aside)


def _whose_notes(resolved: Sequence[Result]) -> dict[str, list[Block]]:
    """Find whom each note is about, where it names no one and holds for only some."""
    several_act = len({event.planned.pairing.actor.id for event in resolved}) > 1
    whose: dict[str, list[Block]] = {}
    for event in resolved:
        actor, other = event.planned.pairing.actor, event.planned.pairing.other
        for note in _in_the_games_words(event).notes:
            if actor.name not in note and other.name not in note:
                whose.setdefault(note, []).append(actor if several_act else other)
    return {
        note: list({block.id: block for block in blocks}.values())
        for note, blocks in whose.items()
        if len(blocks) < len(resolved)
    }


_TURN_NOTES = {
    EventKind.TURN_BEGINS: "This is {}'s turn.",
    EventKind.TURN_PUT_OFF: "{} will act later in this round.",
    EventKind.SPENDS_ACTION: "The Defend spends the Action of {}.",
}
_TURN_CAUTIONS = {
    EventKind.TURN_AGAIN: "{} had acted already: this is another turn.",
    EventKind.OUT_OF_TURN: "{} is acting out of turn, so the turn stays where it is.",
    EventKind.NO_ACTION_LEFT: "{} had no Action left to Defend with.",
}


def turn_notes(
    events: Iterable[Event], house: HouseRules, but: EventKind | None = None
) -> list[str]:
    """Word the events that are about turns, except those of one kind."""
    runs = groupby(events, lambda event: event.what)
    return [note for what, run in runs if what is not but for note in _notes(what, [*run], house)]


def _notes(what: EventKind, events: Sequence[Event], house: HouseRules) -> Iterator[str]:
    if what in _TURN_NOTES:
        yield _TURN_NOTES[what].format(names(event.who for event in events))
    elif what in _TURN_CAUTIONS:
        yield Caution(_TURN_CAUTIONS[what].format(names(event.who for event in events)))
    elif what is EventKind.ROUND_BEGINS:
        yield from (f"Round {event.amount} begins." for event in events)
    elif what is EventKind.EXPIRES:
        yield from (f"{event.who.name}: {event.text} ends." for event in events)
    elif what is EventKind.HEALS:
        # A Rally's healing is in its own result.
        yield from (
            f"{event.who.name} heals {event.amount}." for event in events if not event.verdict
        )
    elif what is EventKind.BLEEDS:
        for event in events:
            left, loss = health(event.who, house), SCHEMAS[event.who.system].rule(event.text).bleeds
            now = "" if left.hp is None else f", {health_text(left)}"
            yield f"{event.who.name} is {event.text}: loses {loss}{now}."
