"""METTLE's foe lines and weapon tables. A foe line prints totals, where a block has bonuses."""

import re
from collections.abc import Iterator

from gmkit.errors import FieldError, InputError, Warn, about
from gmkit.games.common.importers import (
    Armory,
    Cells,
    Importer,
    LineError,
    armed,
    first_sentence,
    pieces,
)
from gmkit.games.common.terms import total
from gmkit.games.common.written import Keys
from gmkit.games.mettle import rules, schema
from gmkit.games.mettle.printed import DM, EXAMPLE, HIT, printed_weapon, read_specials
from gmkit.record import replace
from gmkit.words import as_number, key, quote

_EXTRA = r"\d{1,3} ?d ?\+ ?\d{1,3}"
_FOE = (
    r"(?i)(?P<name>[^:]{1,200}?) ?(?::| -) ?(?P<threat>threat:? )?"
    rf"(?P<extra>{_EXTRA})(?P<rest>$|(?:[,;.]| \(| (?:mettle|soak|speed):? \d).*)"
)
_ODD_EXTRA = r"(\d{1,3} ?[dD](?!\d)[^,]{0,12}), ?[*_]*(?:Mettle|Soak|Speed):? \d"
"""Such as 1D-1 or 3D+X. It is plainly a foe, so it must not pass for prose."""
_NUMBERS = {"mettle": "max_hp", "soak": "soak", "armor": "armor", "armour": "armor"}
_A_TERM = r"(?i)(mettle|soak|armou?r|speed|attacks?)\b"
_WRAPPED = (
    r"(?i)\n(?:mettle|soak|armou?r|speed):? \+?\d|\b(?:mettle|soak|armou?r|speed):?\n\+?\d"
    r"|\n[^().]{0,80}\([^()]*(?:\d ?d hit|\d ?dm\b|dm:? \d|(?:shield|defend) \+?\d)"
)


def read_line(line: str, warn: Warn) -> Keys | None:
    foe = re.fullmatch(_FOE, line)
    if not foe:
        if odd := re.match(rf"[^:]{{1,200}}: ?(?:Threat:? )?{_ODD_EXTRA}", line):
            raise LineError(odd[1], "An Extra is a pool and a FRAME, like 3D+3.")
        return None
    terms, prose = _terms(foe["rest"])
    if not foe["threat"] and not any(re.match(_A_TERM, term) for term in terms):
        return None
    extra = foe["extra"].replace(" ", "")
    numbers = schema.split_extra(extra)
    pool, frame = numbers.pool, numbers.frame
    table: Keys = {"name": foe["name"].strip(), "system": schema.SCHEMA.name, "extra": extra}
    weapons, notes = list[Keys](), list[str]()
    for term in terms:
        word = term.split()[0].rstrip(":").lower()
        if word in _NUMBERS:
            _read_number(term, _NUMBERS[word], table, notes)
        elif word == "speed":
            table["speed"] = term[len("speed") :].strip(": ")
        elif re.search(DM, term) or (word.startswith("attack") and re.search(r"\d", term)):
            weapons += _attacks(term, pool, frame, notes, warn)
        else:
            notes.append(term)
    if weapons:
        # The first is the default, so a shield does not come first.
        table["weapons"] = sorted(weapons, key=lambda weapon: "dm" not in weapon)
    if stray := re.search(r"\([^()]*\d ?DM\b[^()]*\)", prose):
        warn(
            f"{quote(stray[0])} comes after the full stop, so it is in the notes, and is no weapon."
        )
    if notes or prose:
        table["notes"] = ". ".join(filter(None, [", ".join(notes), prose]))
    usual = {"max_hp": pool, "soak": frame + table.get("armor", 0)}
    return {name: value for name, value in table.items() if usual.get(name) != value}


def _terms(text: str) -> tuple[list[str], str]:
    """Split a foe line into its numbers and the prose after them, however it is punctuated."""
    stats, prose = first_sentence(text)
    while re.match(r"(?i)(?:mettle|soak):? \d+\s?[,;.]|attacks?\b[^.]*\bdm\b", prose):
        more, prose = first_sentence(prose)
        stats += f", {more}"
    return pieces(re.sub(r"(?<=[\d)]) (?=(?:Attack|Mettle|Soak|Speed)\b)", ", ", stats)), prose


def _read_number(term: str, name: str, table: Keys, notes: list[str]) -> None:
    found = re.fullmatch(r"\w+:? \+?(\d{1,6})( \(.*\))?", term)
    if not found or name in table:
        raise LineError(term, "It takes one whole number, once.")
    table[name] = int(found[1])
    if found[2]:
        notes.append(term)


def _attacks(term: str, pool: int, frame: int, notes: list[str], warn: Warn) -> list[Keys]:
    """Read the weapons of `with axe (4D Hit, 7 DM) or bow (…)`, or of `(bite 4 DM, claw 3 DM)`."""
    text = re.sub(r"(?i)^(?:attacks?:? ?(?:with )?|or |and )", "", term.replace(" & ", " and "))
    described, end = list[tuple[str, str]](), 0
    for found in re.finditer(r"([^()]*)\(((?:[^()]|\([^()]*\))*)\)", text):
        name = re.sub(r"(?i)^(?:or|and) (?:with )?", "", found[1].strip())
        described += [(name, found[2])] if name else _each_attack(found[2])
        end = found.end()
    rest = text[end:].strip()
    if re.search(r"[\d()]", rest) or not described:
        raise LineError(term, EXAMPLE)
    if rest:
        notes.append(re.sub(r"(?i)^(?:or|and) ", "", rest))
    weapons = []
    for name, numbers in described:
        weapon = printed_weapon(name, numbers, pool, frame)
        if weapon.keys() & {"dm", "shield", "defend", "parry"}:
            weapons.append(weapon)
        else:
            notes.append(f"{name} ({numbers})" if numbers else name)
            warn(f"{quote(name)} has no DM, so it is in the notes, and is no weapon.")
    return weapons


def _each_attack(text: str) -> list[tuple[str, str]]:
    """Split a list of attacks.

    Each begins with a name before numbers; other pieces are Specials.
    """
    attacks: list[tuple[str, list[str]]] = []
    for piece in pieces(re.sub(r" (?:or|and) ", ", ", text)):
        numbers = re.search(f"{HIT}|{DM.removeprefix('(?i)')}", piece)
        name = piece[: numbers.start()].strip(" :") if numbers else ""
        if name:
            attacks.append((name, [piece[len(name) :].strip(" :")]))
        elif attacks:
            attacks[-1][1].append(piece)
        elif numbers:
            attacks.append(("attack", [piece]))
        else:
            attacks.append((piece, []))
    return [(name, ", ".join(parts)) for name, parts in attacks]


def read_row(table: Keys) -> Keys:
    """Read a Threat column that holds an Extra's pool as `extra`."""
    threat = None if "extra" in table else table.get("threat")
    if not (threat and re.fullmatch(_EXTRA, str(threat), re.IGNORECASE)):
        return table
    return {"extra" if name == "threat" else name: value for name, value in table.items()}


def stocks(columns: set[str]) -> str:
    if "hit" in columns and columns & {"dm", "dam"}:
        return "weapon"
    # A table of characters may have both, and then has their names too.
    return "armor" if {"armor", "soak"} <= columns and "name" not in columns else ""


def read_stock(kind: str, name: str, cells: Cells) -> Keys:
    if kind == "armor":
        try:
            return {"name": name, "armor": as_number(cells.get("soak", "0").rstrip("*†"), 0)}
        except InputError as error:
            raise FieldError("soak", about("Soak", error)) from None
    try:
        hit = schema.read_dice(cells.get("hit", 0))
    except InputError as error:
        raise FieldError("hit", about("Hit", error)) from None
    printed = cells.get("dm") or cells.get("dam", "")
    dm = re.fullmatch(
        r"(frame|f)?([+-]\d{1,6})?|(\d{1,6})", "".join(printed.lower().split()).rstrip("*†")
    )
    if not dm:
        raise FieldError(
            "dm", f"DM must be like FRAME+2, or 6 if it is fixed, not {quote(printed)}."
        )
    fixed = {"fixed": True} if dm[3] else {}
    listed = [cells.get("special") or cells.get("specials", "")]
    listed += [f"{guard.title()} {cells[guard]}" for guard in ("block", "parry") if guard in cells]
    specials = read_specials(", ".join(listed), adds_frame=not fixed)
    return {"name": name, "hit": hit, "dm": int(dm[3] or dm[2] or 0), **fixed, **specials}


def equip(given: Keys, armory: Armory) -> Keys:
    keys = armed(given, armory)
    if "armor" in keys or "soak" in keys:
        return keys
    for name in keys.get("gear", ()):
        entry = armory("armor", name)
        # As gear, a light or a chain is not `Light (Leather)` or `Medium (Chain)`.
        if entry and ("(" not in entry["name"] or "armor" in key(name)):
            return keys | {"armor": entry["armor"]}
    return keys


def differences(block: schema.Character) -> Iterator[tuple[str, int, int]]:
    usual = replace(block, stats=replace(block.stats, soak=None))
    yield "Mettle", block.max_hp or rules.usual_mettle(block), rules.usual_mettle(block)
    yield "Soak", total(rules.soak(block)), total(rules.soak(usual))


IMPORTER = Importer(
    line_sign=rf"\d ?[dD] ?\\?\+ ?\d|{_ODD_EXTRA}",
    line_head=rf"(?i) ?(?::| -) ?(?:threat:? )?{_EXTRA}",
    line_wrap=_WRAPPED,
    read_line=read_line,
    read_row=read_row,
    prose_keys=("concept", "motive", "nature"),
    stocks=stocks,
    read_stock=read_stock,
    equip=equip,
    differences=differences,
)
