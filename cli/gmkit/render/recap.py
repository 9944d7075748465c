"""An account in sentences, round by round."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from gmkit.fight.recap import ATTACKS, Account
from gmkit.render.turns import copies_together
from gmkit.report import Grid, Report, Row
from gmkit.storage.deeds import Deed
from gmkit.words import listing, plural

_VERBS = {
    "loses": ("is hurt", "are hurt"),
    "heals": ("heals", "heal"),
    "falls": ("falls", "fall"),
    "rises": ("is back up", "are back up"),
    "joins": ("enters", "enter"),
    "leaves": ("leaves", "leave"),
    "gains": ("is", "are"),
}


def facts(account: Account) -> dict[str, object]:
    return {
        "date": account.date,
        "rounds": account.rounds,
        "fallen": account.fallen(),
        "notes": account.notes(),
        "dealt": account.dealt(),
        "taken": account.taken(),
    }


def reports(account: Account) -> list[Report]:
    told = [Report(account.date, plural(account.rounds, "round"), heads_the_rest=True)]
    for number, in_round in groupby(account.told, lambda each: each.round):
        lines = _sentences(account, [each.deed for each in in_round])
        told.append(Report(f"Round {number}", "", [Row("", "", line) for line in lines]))
    fallen = listing((_name(account, who) for who in account.fallen()), "and")
    dealt, taken = account.dealt(), account.taken()
    rows = [
        [_name(account, who), str(dealt.get(who, "-")), str(taken.get(who, "-"))]
        for who in sorted({**dealt, **taken}, key=lambda who: -dealt.get(who, 0))
    ]
    totals = Grid(("Who", "Dealt", "Taken"), rows) if rows else None
    return [
        *told,
        Report("In the end", f"{fallen} fell." if fallen else "No one fell.", figure=totals),
    ]


def _name(account: Account, who: str) -> str:
    return account.cast[who].name if who in account.cast else who


def _sentences(account: Account, deeds: Sequence[Deed]) -> Iterator[str]:
    """Deeds in a row that differ only in whom they befell are told together."""
    for _, alike in groupby(deeds, lambda deed: (deed.what, deed.by, deed.lost, deed.text)):
        run = list(alike)
        if run[0].what in ("note", "check") or (run[0].what in ATTACKS and run[0].lost):
            yield from (_sentence(account, deed, [deed.who]) for deed in run)
        else:
            for whom in _without_repeats([deed.who for deed in run]):
                yield _sentence(account, run[0], whom)


def _without_repeats(ids: Sequence[str]) -> Iterator[list[str]]:
    run: dict[str, None] = {}
    for who in ids:
        if who in run:
            yield list(run)
            run = {}
        run[who] = None
    yield list(run)


def _sentence(account: Account, deed: Deed, whom: Sequence[str]) -> str:
    whole_names = [_name(account, who) for who in whom]
    comes_or_goes = deed.what in ("joins", "leaves")
    names = listing(copies_together(whole_names) if comes_or_goes else whole_names, "and")
    by = _name(account, deed.by)
    if deed.what == "note":
        return f"Note: {deed.text}"
    if deed.what == "check":
        return deed.text + (f". {names} loses {deed.lost}." if deed.lost else ".")
    if deed.what == "miss":
        return f"{by} misses {names}."
    if deed.what == "hit":
        critically = " critically" if deed.text else ""
        return f"{by} hits {names}{critically}" + (f" for {deed.lost}." if deed.lost else ".")
    verbs = _VERBS
    if deed.lost:
        verbs = _VERBS | {
            "loses": (f"loses {deed.lost}", f"each lose {deed.lost}"),
            "heals": (f"heals {deed.lost}", f"each heal {deed.lost}"),
        }
    singular, several = verbs.get(deed.what, (deed.what, deed.what))
    verb = singular if len(whom) == 1 else several
    if deed.what == "gains":
        state = "in cover" if deed.text == "cover" else deed.text.removeprefix("note:")
        return f"{names} {verb} {state}."
    return f"{names} {verb}" + (f" from {deed.text}." if deed.text else ".")
