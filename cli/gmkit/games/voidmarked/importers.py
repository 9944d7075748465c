"""Voidmarked's profile line: `Dock Brute (Phys 3, Dex 2): Defence 2, TN 10`."""

import re
from collections.abc import Iterator

from gmkit.errors import Warn
from gmkit.games.common.importers import (
    WRITTEN_WEAPON,
    Importer,
    LineError,
    first_sentence,
    pieces,
    without_remark,
)
from gmkit.games.common.written import Keys
from gmkit.games.voidmarked import rules, schema, tables
from gmkit.record import replace
from gmkit.words import as_number, is_number, key

_STATS = {**{stat: stat for stat in schema.STATS}, **schema.SHORT_NAMES}
_TOTALS = {
    "defence": "defence",
    "def": "defence",
    "tn": "defence_tn",
    "defence_tn": "defence_tn",
    "health": "max_hp",
    "hp": "max_hp",
    "attack_value": "attack_value",
    "av": "attack_value",
}
_A_STAT = rf"(?:{'|'.join(_STATS)})\b"
_A_TOTAL = r"(?:defen[cs]e|def|tn|health|hp|(?:melee |ranged )?(?:attack value|av))\b"
_PROFILE = (
    rf"(?i)(?P<name>.{{1,200}}?):? ?\((?P<stats>{_A_STAT}[^()]{{1,200}})\) ?[:=-]? ?"
    rf"(?P<totals>{_A_TOTAL}.*)"
)
_REACH_FIRST = r"(?i)\b(melee|ranged) ((?:attack value|av):? ?\d{1,7})"
_DASH_BEFORE_PROSE = r"(?<=[\d)]) - (?=\D*$)"


def read_line(line: str, warn: Warn) -> Keys | None:
    profile = re.fullmatch(_PROFILE, line)
    if not profile:
        return None
    table: Keys = {"name": profile["name"].strip(), "system": schema.SCHEMA.name}
    notes: list[str] = []
    for piece in pieces(re.sub(r"(?<=\d) ?[/ ] ?(?=[A-Za-z])", ",", profile["stats"])):
        _read_piece(piece, _STATS, table, notes)
    totals, prose = first_sentence(re.sub(_DASH_BEFORE_PROSE, ". ", profile["totals"]))
    totals = re.sub(_REACH_FIRST, r"\2, \1", totals)
    for piece in pieces(re.sub("->|→| - ", ",", totals)):
        if rolled := re.fullmatch(r"(?i)((?:hp|health):? ?\d+) (\(\d*d\d.*\))", piece):
            _read_piece(rolled[1], _TOTALS, table, notes)
            notes.append(piece)
        elif re.fullmatch(WRITTEN_WEAPON, piece) and not re.match(f"(?i){_A_TOTAL}", piece):
            weapon = re.sub(r"(?i)^(?:weapons?:? |attacks?(?::| with) |with )", "", piece)
            table.setdefault("weapons", []).append(weapon)
        else:
            for part in filter(None, without_remark(piece)):
                _read_piece(part, _TOTALS, table, notes)
    if notes or prose:
        table["notes"] = ". ".join(filter(None, [", ".join(notes), prose]))
    return read_row(table)


def _read_piece(piece: str, names: dict[str, str], table: Keys, notes: list[str]) -> None:
    if not re.search(r"\d", piece) and key(piece.split()[0]) not in names:
        notes.append(piece)
        return
    found = re.fullmatch(r"([A-Za-z ]{2,20}?)\.? ?[:=]? ?([+-]?\d{1,7})", piece)
    name = names.get(key(found[1])) if found else None
    if not found or not name:
        raise LineError(piece, "A profile line is like Brute (Phys 3, Dex 2): Defence 2, TN 10")
    if name in table:
        raise LineError(piece, "It is given twice.")
    table[name] = int(found[2])


def read_row(table: Keys) -> Keys:
    """Turn a printed Defence into a TN, and keep that only where the stats do not give it."""
    if "defence" not in table:
        return table
    stats = {_STATS[name]: value for name, value in table.items() if name in _STATS}
    is_minor = key(str(table.get("tier", "minor"))) == "minor" and "kind" not in table
    numbers = [table["defence"], table.get("defence_tn", 0), *stats.values()]
    if not (is_minor and stats and all(map(is_number, numbers))):
        return table
    tn = tables.BASE_TN + as_number(table["defence"])
    if as_number(table.get("defence_tn", tn)) != tn:
        # The TN is what players go against, so it is the one that counts.
        return table
    physique, dexterity = (as_number(stats.get(stat, 0)) for stat in ("physique", "dexterity"))
    usual = rules.defence(schema.Stats(physique=physique, dexterity=dexterity))
    rest = {name: value for name, value in table.items() if name not in ("defence", "defence_tn")}
    return rest if tn == tables.BASE_TN + usual else rest | {"defence_tn": tn}


def differences(block: schema.Character) -> Iterator[tuple[str, int, int]]:
    if block.stats.defence_tn is not None and block.written().keys() & {"physique", "dexterity"}:
        by_rules = rules.defence(replace(block.stats, defence_tn=None))
        yield "TN", block.stats.defence_tn, tables.BASE_TN + by_rules


IMPORTER = Importer(
    line_sign=rf"(?i)\([*_\[]*{_A_STAT}",
    line_head=rf"(?i):? ?\({_A_STAT}[^()]{{1,200}}\) ?[:=-]? ?{_A_TOTAL}",
    line_wrap=rf"(?i)\n[(-]? ?{_A_TOTAL}\W{{0,3}}\d|\b{_A_TOTAL}:?\n[+-]?\d|attack\nvalue",
    read_line=read_line,
    columns={"def": "defence"},
    name_marks={tier: ("tier", tier.value) for tier in schema.Tier},
    read_row=read_row,
    differences=differences,
)
