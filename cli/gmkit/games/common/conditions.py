"""Conditions as a GM writes them."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from gmkit.errors import InputError
from gmkit.games.common.block import AnyStats, Condition, End, Moment
from gmkit.games.common.condition_rules import ConditionTable
from gmkit.games.common.fields import (
    Field,
    number_field,
    one_of,
    read_entry,
    split_at_commas,
    switch_field,
)
from gmkit.games.common.schema import Schema
from gmkit.games.common.written import Keys
from gmkit.words import as_text, dashed, key, near_miss, plain, quote, slug, spaced

NOTE = "note:"
UNTIL = ("start", "end")
PARTS = (
    number_field("rounds", "Rounds left.", 1),
    Field("until", "The start or end of the next turn to begin.", one_of(*UNTIL)),
    Field("of", "The id of whoever has that turn, if not the bearer."),
    switch_field("begun", "gmkit's own: that turn has come."),
)


def condition_name(word: object, known: Collection[str]) -> str:
    """Return a known condition in its one spelling, or the GM's own as typed."""
    name = as_text(word).strip()
    if spaced(key(name)) in known:
        return spaced(key(name))
    for rule in known.values() if isinstance(known, ConditionTable) else ():
        if spaced(key(name)) in rule.aliases:
            return rule.name
    if name.lower().startswith(NOTE):
        name = NOTE + name[len(NOTE) :].strip()
    if not plain(name.removeprefix(NOTE)):
        raise InputError("A condition needs a name.")
    return name


def bare_name(condition: str) -> str:
    """Return the word that names a condition, a note too, however it is spelled."""
    return key(condition.removeprefix(NOTE))


def refuse_slips(names: Iterable[str], known: Collection[str]) -> None:
    """Refuse a condition of the GM's own that looks like a try at one of the game's."""
    for name in names:
        if name not in known and (meant := _meant_by(name, known)):
            raise InputError(
                f"{quote(name)} is not a condition. Did you mean {meant}? "
                f"To keep it as a note, write {quote(NOTE + name)}."
            )


def _meant_by(name: str, known: Collection[str]) -> str | None:
    """Return what was probably meant by a word such as `dazd`, `dazed 2` or `turns=2`."""
    if found := re.fullmatch(r"(?i)(?:turns?|duration|for) ?= ?(\d+)", name):
        return f"rounds={found[1]}"
    timed = re.match(r"(?i)(.+?)[ (:=]+(?:for |rounds?[ =:]*)?(\d+)", name)
    if timed and spaced(key(timed[1])) in known:
        return f"{dashed(key(timed[1]))},rounds={timed[2]}"
    return near_miss(spaced(key(name)), known)


def split_names(texts: Iterable[str], known: Collection[str]) -> list[str]:
    words = (word for text in texts for word in text.strip(", ").split(","))
    return list(dict.fromkeys(condition_name(word, known) for word in words))


def passing_conditions(typed: Sequence[str] | None, schema: Schema[AnyStats]) -> tuple[str, ...]:
    """Read the conditions of --with or --target-with."""
    names = split_names(typed or (), schema.conditions)
    refuse_slips(names, schema.conditions)
    return tuple(names)


def read_conditions(items: Iterable[object], known: Collection[str]) -> tuple[Condition, ...]:
    conditions = {}
    for item in items:
        for table in _tables(item):
            entry = read_entry(table, PARTS)
            name = condition_name(entry["name"], known)
            conditions[name] = Condition(name, end_of(entry))
    return tuple(conditions.values())


def inflicts_field(known: Collection[str]) -> Field:
    """Declare the conditions that a weapon or an ability brings."""

    def read(value: object) -> list[str | Keys]:
        items = value if isinstance(value, list) else [value]
        return [condition.written() for condition in read_conditions(items, known)]

    def refuse(entries: list[str | Keys]) -> None:
        refuse_slips([condition.name for condition in typed(entries)], known)

    def typed(entries: list[str | Keys]) -> tuple[Condition, ...]:
        return read_conditions(entries, known)

    help = "Conditions for whoever is hit, or fails."
    choices = tuple(map(key, known))
    return Field("inflicts", help, read, "C", typed=typed, choices=choices, refuse_slips=refuse)


def end_of(entry: Keys) -> End | None:
    if "until" in entry and "rounds" in entry:
        raise InputError("A condition has one end: give rounds or until.")
    if "until" in entry:
        whose = slug(entry["of"]) if entry.get("of") else ""
        return End(Moment(entry["until"]), of=whose, begun=entry.get("begun", False))
    if "of" in entry:
        raise InputError("of goes with until: start or end.")
    if "rounds" in entry:
        return End(Moment.NEW_ROUND, entry["rounds"], begun=entry.get("begun", False))
    return None


def _tables(item: object) -> list[Any]:
    """Split `dazed,prone,rounds=2,cover` into tables. A field is for the names just before it."""
    if isinstance(item, str):
        tables = [split_at_commas(run, PARTS) for run in _runs(item)]
    elif isinstance(item, dict) and isinstance(item.get("name"), str):
        tables = [item]
    else:
        return [item]
    one_for_each_name = []
    for table in tables:
        names = [name for name in table["name"].split(",") if name.strip()]
        one_for_each_name += [table | {"name": name} for name in names]
    return one_for_each_name


def _runs(text: str) -> list[str]:
    """Split text wherever a name follows a field, so that each run has names and their fields."""
    runs: list[list[str]] = [[]]
    for piece in text.strip(",").split(","):
        if "=" not in piece and runs[-1] and "=" in runs[-1][-1]:
            runs.append([])
        runs[-1].append(piece)
    return [",".join(run) for run in runs]
