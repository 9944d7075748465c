"""The shorthand of notes and sheets: `Thug x4`, `(Named)`, `Qty` and `N/A`."""

import re

from gmkit.games.common.written import Keys
from gmkit.language.keys import COMMON_KEYS
from gmkit.readers.notes.columns import (
    IMPORTERS,
    NUMBERS,
    OWN_FIELDS,
    STATS,
    games_taking,
)
from gmkit.readers.notes.weapons import with_weapons_gathered
from gmkit.words import key, quote

_MARKS = {"pc": ("kind", "pc"), "npc": ("kind", "npc"), "ally": ("side", "party")}
_GAMES_MARKS = {
    word: (game, meaning)
    for game, importer in IMPORTERS.items()
    for word, meaning in importer.name_marks.items()
}
_COUNT = r"[x×] ?(?P<after>[1-9]\d{0,5}|\d*d\d[\d+-]{0,9})|(?P<before>[1-9]\d{0,5}) ?[x×]"
_COUNT_AT_AN_END = re.compile(rf"^(?P<first>[1-9]\d{{0,5}}) ?[x×] | (?:{_COUNT})$")
_QUANTITIES = ("qty", "quantity")


def spelt_out(table: Keys, kind_key: str = "") -> tuple[Keys, list[str]]:
    """Return a note's keys as a stat block would have them, with any warnings."""
    renamed, warnings = _renamed_columns(table, kind_key)
    table = {
        renamed.get(name, name): value
        for name, value in table.items()
        if not (name in NUMBERS and isinstance(value, str) and key(value) == "n/a")
    }
    games = games_of(table)
    if isinstance(table.get("name"), str):
        name, marked = split_name(table["name"], games)
        table = marked | table | {"name": name}
    return with_weapons_gathered(table, games), warnings


def games_of(table: Keys) -> set[str]:
    """Return the games whose stats a table has."""
    stats = (STATS | {"bonus"}).intersection(table) - COMMON_KEYS
    # Ghostburn has Strength too.
    stats = stats - {"strength"} or stats
    return {game for game, fields in OWN_FIELDS.items() if stats & fields.keys()}


def _renamed_columns(table: Keys, kind_key: str) -> tuple[dict[str, str], list[str]]:
    """Return the GM's own headers that stand for `kind` and `count`, with any warnings."""
    renamed = {}
    warnings = []
    if kind_key and "kind" not in table:
        renamed[kind_key] = "kind"
    for name, value in table.items():
        if key(name) not in _QUANTITIES:
            continue
        has_count = "count" in table or "count" in renamed.values()
        if not has_count and games_taking("count", str(value)):
            renamed[name] = "count"
        elif key(str(value)) != "n/a":
            warnings.append(f"{name} {quote(value)} is kept in custom, and is not its count.")
    return renamed, warnings


def split_name(name: str, games: set[str]) -> tuple[str, Keys]:
    """Take the count and the marks out of a name such as `Thug x4 (ally)`."""
    if not any(sign in name for sign in "(x×"):
        return name, {}
    marks = _MARKS | {
        word: meaning for word, (game, meaning) in _GAMES_MARKS.items() if games <= {game}
    }
    keys: Keys = {}

    def without_marks(brackets: re.Match[str]) -> str:
        kept = []
        for word in map(str.strip, brackets[1].split(",")):
            mark = key(word) if key(word) in marks else key(word).removesuffix("_npc")
            if count := re.fullmatch(_COUNT, word):
                keys["count"] = count["after"] or count["before"]
            elif mark in marks:
                keys.update([marks[mark]])
            else:
                kept.append(word)
        if len(kept) == len(brackets[1].split(",")):
            return brackets[0]
        return f" ({', '.join(kept)})" if kept else ""

    bare = re.sub(r" ?\(([^()]{1,80})\)", without_marks, name).strip()
    if count := _COUNT_AT_AN_END.search(bare):
        keys["count"] = count["first"] or count["after"] or count["before"]
        bare = (bare[: count.start()] + bare[count.end() :]).strip(" ,-–—")
    return (bare, keys) if bare else (name, {})
