"""A weapon as METTLE's pages print one: `axe (4D Hit, 7 DM)`, with totals for its bonuses."""

import re

from gmkit.games.common.importers import LineError, pieces
from gmkit.games.common.written import Keys
from gmkit.games.mettle import tables
from gmkit.words import key, plain

HIT = r"(?i)(?:\bhit:? )?(?<![\w+-])([+-]?\d{1,3}) ?d\b(?! ?\+)(?: (?:to )?hit\b)?"
DM = r"(?i)(?<![\w+-])([+-]?\d{1,6}) ?dm\b|\bdm:? ([+-]?\d{1,6})\b"
EXAMPLE = "An attack is like: Attack with axe (4D Hit, 7 DM), or Attack (gore 6 DM)."
_NAME_AND_NUMBERS = r"(?i)([^()]+?),? ?(?:\((.*)\)|(?<= )([+-]?\d+ ?dm?\b.*))"


def read_printed(text: str, pool: int, frame: int) -> Keys | None:
    """Read a weapon in that form. `hit 1, dm 2` is not: those are its fields."""
    found = re.fullmatch(_NAME_AND_NUMBERS, plain(text))
    if not found or re.search(r"(?i)\bhit [+-]?\d+\b(?! ?dm?\b(?! [+-]?\d+\b(?! ?d)))", text):
        return None
    numbers = found[2] or found[3] or ""
    if not (
        re.search(DM, numbers) or re.search(HIT, numbers) or re.match(r"(?i)\d+d ?\+", numbers)
    ):
        return None
    numbers = re.sub(r"(?i)(?<=hit) (?=[+-]?\d+ ?dm)", ", ", numbers)
    return printed_weapon(found[1], numbers, pool, frame)


def printed_weapon(name: str, numbers: str, pool: int, frame: int) -> Keys:
    """Make a weapon from printed totals. A signed number is a bonus already."""
    # The form of a Hazard, as in `bite (3D+5)`, is the pool and the DM.
    numbers = re.sub(r"(?i)^(\d{1,3}) ?d ?\+ ?(\d{1,3})(?=$|,)", r"\1D Hit, \2 DM", numbers)
    hits, dms = re.findall(HIT, numbers), ["".join(dm) for dm in re.findall(DM, numbers)]
    specials = re.sub(DM, "", re.sub(HIT, "", numbers))
    if len(dms) > 1 or len(hits) > 1 or re.search(r"(?i)\b(?:dm|hit)\b", specials):
        raise LineError(numbers, EXAMPLE)
    weapon: Keys = {"name": name}
    if hits:
        weapon["hit"] = int(hits[0]) - (pool if hits[0].isdecimal() else 0)
    if dms:
        weapon["dm"] = int(dms[0]) - (frame if dms[0].isdecimal() else 0)
    return weapon | read_specials(specials, _is_hand_weapon(name))


def _is_hand_weapon(name: str) -> bool:
    """Guess by its name, since a foe line prints only the total DM."""
    known = (tables.WEAPONS.get(word.removesuffix("s")) for word in key(name).split("_"))
    return not any(weapon and weapon.get("ranged") for weapon in known)


def read_specials(text: str, adds_frame: bool) -> Keys:
    parts: Keys = {}
    for special in pieces(text):
        if guard := re.fullmatch(r"(?i)(shield|block|defend|parry) ?\+?(\d{1,3})d?", special):
            parts[guard[1].lower().replace("block", "shield")] = int(guard[2])
        elif special.lower() in ("soft", "wrap"):
            parts[special.lower()] = True
        elif re.match(r"(?i)ranged?\b", special):
            # A hand weapon that can be thrown is still a hand weapon.
            is_thrown = adds_frame and re.fullmatch(r"(?i)range:? ?[01]", special)
            if not is_thrown:
                parts["ranged"] = True
    if pieces(text):
        parts["special"] = ", ".join(pieces(text))
    return parts
