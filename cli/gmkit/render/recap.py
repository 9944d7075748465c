"""An account of a scene in sentences, round by round."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from gmkit.fight.events import NO_ONE, SIDE_PREFIX, Event, EventKind
from gmkit.fight.recap import ATTACKS, Account
from gmkit.games import SCHEMAS
from gmkit.games.common.block import EXITS, Side
from gmkit.games.common.conditions import NOTE
from gmkit.games.common.contest import Verdict
from gmkit.render.characters import copies_together
from gmkit.report import Grid, Report, Row
from gmkit.words import listing, plural

MISSING = "The log lacks a step here, so what follows may not add up."

_VERBS = {
    EventKind.LOSES: ("is hurt", "are hurt"),
    EventKind.BLEEDS: ("is hurt", "are hurt"),
    EventKind.HEALS: ("heals", "heal"),
    EventKind.FALLS: ("falls", "fall"),
    EventKind.RISES: ("is back up", "are back up"),
    EventKind.JOINS: ("enters", "enter"),
    EventKind.LEAVES: ("leaves", "leave"),
    EventKind.SHEDS: ("is back in the fight", "are back in the fight"),
}
_SIDE_VERBS = {
    SIDE_PREFIX + Side.PARTY: ("joins the party", "join the party"),
    SIDE_PREFIX + Side.FOE: ("turns against the party", "turn against the party"),
    SIDE_PREFIX + Side.NEUTRAL: ("stands aside", "stand aside"),
}
_CONDITION_VERBS = {
    "break": ("breaks", "break"),
    "agony": ("is in agony", "are in agony"),
    "cover": ("is in cover", "are in cover"),
    "fled": ("flees", "flee"),
    "surrendered": ("surrenders", "surrender"),
}


def recap_facts(account: Account) -> dict[str, object]:
    return {
        "date": account.date,
        "rounds": account.rounds,
        "fallen": account.fallen(),
        "left": list(account.left()),
        "notes": [event.text for event in account.events(EventKind.NOTE)],
        "dealt": account.dealt(),
        "taken": account.taken(),
    }


def recap_reports(account: Account) -> list[Report]:
    reports = [Report(account.date, plural(account.rounds, "round"), heads_the_rest=True)]
    by_round: list[tuple[int, list[Event]]] = []
    for number, event in account.told:
        if event.what is EventKind.SHEDS and event.text not in EXITS:
            continue
        if not by_round or by_round[-1][0] != number:
            by_round.append((number, []))
        by_round[-1][1].append(event)
    for number, events in by_round:
        rows = [Row("", "", sentence) for sentence in _sentences(account, events)]
        reports.append(Report(f"Round {number}", "", rows))
    return [*reports, Report("In the end", _ending(account), figure=_totals(account))]


def _ending(account: Account) -> str:
    def names(ids: Sequence[str]) -> str:
        return listing((account.cast[who].name for who in ids), "and")

    fallen = account.fallen()
    sentences = [f"{names(fallen)} fell." if fallen else "No one fell."]
    for way_out in EXITS:
        if ids := [who for who, how in account.left().items() if how == way_out]:
            sentences.append(f"{names(ids)} {way_out}.")
    return " ".join(sentences)


def _totals(account: Account) -> Grid | None:
    """Make the table of what each dealt and took, a side at a time."""
    dealt, taken = account.dealt(), account.taken()
    blocks = [account.cast[who] for who in {**dealt, **taken}]
    if not blocks:
        return None
    blocks.sort(key=lambda block: (list(Side).index(block.side), -dealt.get(block.id, 0)))
    rows = [
        [block.name, block.side, str(dealt.get(block.id, "-")), str(taken.get(block.id, "-"))]
        for block in blocks
    ]
    return Grid(("Who", "Side", "Dealt", "Taken"), rows)


def _sentences(account: Account, events: Sequence[Event]) -> Iterator[str]:
    """Tell together the events in a row that differ only in whom they befell."""
    for _, alike in groupby(events, _all_but_whom):
        event, *rest = alike
        whom = [event.who.id]
        for other in rest:
            if _is_told_alone(event) or other.who.id in whom:
                yield _sentence(account, event, whom)
                whom = []
            whom.append(other.who.id)
        yield _sentence(account, event, whom)


def _all_but_whom(event: Event) -> tuple[object, ...]:
    return event.what, event.by.id, event.amount, event.text, event.verdict


def _is_told_alone(event: Event) -> bool:
    if event.what in ATTACKS:
        return event.amount != 0
    return event.what in (EventKind.NOTE, EventKind.CHECK)


def _sentence(account: Account, event: Event, whom: Sequence[str]) -> str:
    if event.what is EventKind.NOTE:
        return f"Note: {event.text}"
    if event.what is EventKind.MISSING:
        return MISSING
    subjects: Iterable[str] = [account.cast[who].name for who in whom]
    if event.what in (EventKind.JOINS, EventKind.LEAVES):
        subjects = copies_together(subjects)
    names = listing(subjects, "and")
    by = account.cast.get(event.by.id, event.by).name
    match event.what:
        case EventKind.CHECK:
            return _check_sentence(event, names, by)
        case EventKind.HIT | EventKind.MISS if event.text:
            return _save_sentence(event, names, by, len(whom))
        case EventKind.HIT:
            return _hit_sentence(event, names, by)
        case EventKind.MISS:
            but = f", who still loses {event.amount}" if event.amount else ""
            return f"{by} misses {names}{but}."
        case EventKind.USES:
            return f"{names} uses {event.text}."
        case EventKind.TELEGRAPHS:
            building = f"{names} builds up {event.text}." if event.text else ""
            return f"{building} {event.verdict}".strip()
    singular, plural_form = _verbs(event)
    verb = plural_form if len(whom) > 1 else singular
    if event.what is EventKind.BLEEDS:
        return f"{names} {verb} from {event.text}."
    return f"{names} {verb}."


def _check_sentence(event: Event, names: str, by: str) -> str:
    if not event.verdict:
        # With no verdict of its own, the text is the whole sentence.
        sentence = f"{event.text}."
    elif event.by is NO_ONE:
        sentence = f"{names} {event.text}: {event.verdict}."
    else:
        sentence = f"{names} {event.text} against {by}: {event.verdict}."
    if event.amount:
        sentence += f" {names} loses {event.amount}."
    return sentence


def _save_sentence(event: Event, names: str, by: str, count: int) -> str:
    s = "" if count > 1 else "s"
    verb = f"fail{s} a Save" if event.what is EventKind.HIT else f"Save{s}"
    loss = f", and loses {event.amount}" if event.amount else ""
    return f"{names} {verb} against {by}'s {event.text}{loss}."


def _hit_sentence(event: Event, names: str, by: str) -> str:
    sentence = f"{by} hits {names}"
    if event.verdict == Verdict.CRITICAL:
        sentence += " critically"
    if event.amount:
        sentence += f" for {event.amount}"
    return f"{sentence}."


def _verbs(event: Event) -> tuple[str, str]:
    if event.what is EventKind.BECOMES:
        return _SIDE_VERBS.get(event.text, (f"turns {event.text}", f"turn {event.text}"))
    if event.what is not EventKind.GAINS:
        verb = "heal" if event.what is EventKind.HEALS else "lose"
        counted = f"{verb}s {event.amount}", f"each {verb} {event.amount}"
        return counted if event.amount else _VERBS[event.what]
    name = event.text.removeprefix(NOTE)
    if name.lower() in _CONDITION_VERBS:
        return _CONDITION_VERBS[name.lower()]
    # A GM's own condition may be any part of speech.
    is_known = any(name in schema.conditions for schema in SCHEMAS.values())
    state = name if is_known else f'marked "{name}"'
    return f"is {state}", f"are {state}"
