"""An account of a scene in sentences, round by round."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from gmkit.fight.events import NO_ONE, SIDE_PREFIX, Event, What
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
    What.LOSES: ("is hurt", "are hurt"),
    What.BLEEDS: ("is hurt", "are hurt"),
    What.HEALS: ("heals", "heal"),
    What.FALLS: ("falls", "fall"),
    What.RISES: ("is back up", "are back up"),
    What.JOINS: ("enters", "enter"),
    What.LEAVES: ("leaves", "leave"),
    What.SHEDS: ("is back in the fight", "are back in the fight"),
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
        "notes": [event.text for event in account.events(What.NOTE)],
        "dealt": account.dealt(),
        "taken": account.taken(),
    }


def recap_reports(account: Account) -> list[Report]:
    reports = [Report(account.date, plural(account.rounds, "round"), heads_the_rest=True)]
    told = (
        each for each in account.told if each[1].what is not What.SHEDS or each[1].text in EXITS
    )
    for number, in_round in groupby(told, lambda each: each[0]):
        lines = _sentences(account, [event for _, event in in_round])
        reports.append(Report(f"Round {number}", "", [Row("", "", line) for line in lines]))
    return [*reports, Report("In the end", _ending(account), figure=_totals(account))]


def _ending(account: Account) -> str:
    fates = {"fell": account.fallen()}
    fates |= {how: [who for who, own in account.left().items() if own == how] for how in EXITS}
    said = [
        f"{listing((account.cast[who].name for who in ids), 'and')} {fate}."
        for fate, ids in fates.items()
        if ids
    ]
    return " ".join(said if fates["fell"] else ["No one fell.", *said])


def _totals(account: Account) -> Grid | None:
    """Make the table of what each dealt and took, a side at a time."""
    dealt, taken, sides = account.dealt(), account.taken(), list(Side)
    blocks = [account.cast[who] for who in {**dealt, **taken}]
    blocks.sort(key=lambda block: (sides.index(block.side), -dealt.get(block.id, 0)))
    rows = [[b.name, b.side, str(dealt.get(b.id, "-")), str(taken.get(b.id, "-"))] for b in blocks]
    return Grid(("Who", "Side", "Dealt", "Taken"), rows) if rows else None


def _sentences(account: Account, events: Sequence[Event]) -> Iterator[str]:
    """Tell together the events in a row that differ only in whom they befell."""
    for _, alike in groupby(events, lambda e: (e.what, e.by.id, e.amount, e.text, e.verdict)):
        event, *rest = alike
        alone = event.what in (What.NOTE, What.CHECK) or (event.what in ATTACKS and event.amount)
        whom = {event.who.id: None}
        for other in rest:
            if alone or other.who.id in whom:
                yield _sentence(account, event, list(whom))
                whom = {}
            whom[other.who.id] = None
        yield _sentence(account, event, list(whom))


def _sentence(account: Account, event: Event, whom: Sequence[str]) -> str:
    if event.what in (What.NOTE, What.MISSING):
        return f"Note: {event.text}" if event.what is What.NOTE else MISSING
    each = [account.cast[who].name for who in whom]
    names = listing(
        copies_together(each) if event.what in (What.JOINS, What.LEAVES) else each, "and"
    )
    by, amount = account.cast.get(event.by.id, event.by).name, event.amount
    if event.what is What.CHECK:
        against = "" if event.by is NO_ONE else f" against {by}"
        # With no verdict of its own, the text is the whole sentence.
        said = f"{names} {event.text}{against}: {event.verdict}" if event.verdict else event.text
        return said + (f". {names} loses {amount}." if amount else ".")
    if event.what is What.USES:
        return f"{names} uses {event.text}."
    if event.what is What.TELEGRAPHS:
        building = f"{names} builds up {event.text}." if event.text else ""
        return f"{building} {event.verdict}".strip()
    if event.what is What.MISS:
        return f"{by} misses {names}."
    if event.what is What.HIT:
        critically = " critically" if event.verdict == Verdict.CRITICAL else ""
        return f"{by} hits {names}{critically}" + (f" for {amount}." if amount else ".")
    singular, several = _verbs(event)
    cause = f" from {event.text}" if event.what is What.BLEEDS else ""
    return f"{names} {several if whom[1:] else singular}{cause}."


def _verbs(event: Event) -> tuple[str, str]:
    if event.what is What.BECOMES:
        return _SIDE_VERBS.get(event.text, (f"turns {event.text}", f"turn {event.text}"))
    if event.what is not What.GAINS:
        verb = "heal" if event.what is What.HEALS else "lose"
        counted = f"{verb}s {event.amount}", f"each {verb} {event.amount}"
        return counted if event.amount else _VERBS[event.what]
    name = event.text.removeprefix(NOTE)
    if name.lower() in _CONDITION_VERBS:
        return _CONDITION_VERBS[name.lower()]
    # A GM's own condition may be any part of speech.
    is_known = any(name in schema.conditions for schema in SCHEMAS.values())
    state = name if is_known else f'marked "{name}"'
    return f"is {state}", f"are {state}"
