"""Reads `--vary boss.hp=20..40`: whose number, which, and the values to try."""

import os
import re
from collections.abc import Sequence

from gmkit import limits
from gmkit.cli.session import Session
from gmkit.cli.stat_flags import edited
from gmkit.errors import InputError
from gmkit.fight.scene import Scene
from gmkit.games.common.abilities import abilities_named
from gmkit.games.common.block import Block
from gmkit.games.common.entries import NAMELESS
from gmkit.games.common.fields import matching
from gmkit.games.common.written import Keys
from gmkit.language.keys import FIELDS, VOCABULARY
from gmkit.language.who import Names
from gmkit.readers.files import NOTES
from gmkit.record import Record
from gmkit.render.characters import describe, names
from gmkit.words import (
    as_number,
    dashed,
    is_number,
    key,
    listing,
    plain,
    quote,
    shell_word,
    suggest,
)

Value = int | str

_FORM = r"(?P<who>.+?)\.(?P<path>[^\W\d][\w .-]*?)(?:=(?P<values>.*))?"
_RANGE = r"(-?\d{1,9})\.\.(-?\d{1,9})(?:\.\.(\d{1,9}))?"
_FLAG_OF = {"weapons": "--weapon", "abilities": "--ability"}


class Knob(Record, kw_only=True):
    """One number of a character, or of all its copies."""

    who: str
    blocks: Sequence[Block]
    key: str
    entries: str = ""
    entry: str = ""
    """For a field of a weapon or an ability: the key of that list, and the entry's name."""
    values: Sequence[Value] = ()

    @property
    def label(self) -> str:
        return " ".join(filter(None, [f"{names(self.blocks)}'s", self.entry, dashed(self.key)]))

    def line_for(self, value: Value) -> str:
        """Return the command that would set it."""
        words = (
            [dashed(self.key), str(value)]
            if not str(value).startswith("-")
            else [f"--{dashed(self.key)}=={value}"]
        )
        if self.entry:
            words = [_FLAG_OF[self.entries], f"{self.entry},{self.key}={value}"]
        who = (
            self.blocks[0].id if len(self.blocks) == 1 else ",".join(one.id for one in self.blocks)
        )
        if self.blocks[3:] and len({block.family for block in self.blocks}) == 1:
            who = f"{self.blocks[0].family}-*"
        return " ".join(["gmkit npc set", *map(shell_word, [who, *words])])

    def turned(self, session: Session, scene: Scene, value: Value) -> Scene:
        # The sign would otherwise be taken for a change.
        typed = f"={value}" if isinstance(value, int) and value < 0 else value
        keys: Keys = (
            {self.entries: [{"name": self.entry, self.key: value}]}
            if self.entry
            else {self.key: typed}
        )
        return scene.put(edited(session, block, keys) for block in self.blocks)

    def present_value(self, session: Session) -> int:
        block = self.blocks[0]
        if self.entry:
            entries = (one.written() for one in (*block.weapons, *block.abilities))
            now = next((one for one in entries if one["name"] == self.entry), {}).get(self.key, 0)
        else:
            facts = describe(block, session.house).whole().facts
            now = facts.get("max_hp" if self.key == "hp" else self.key, 0)
        field = FIELDS[block.system].get(self.key)
        if not isinstance(now, int) or (
            field and ((field.choices and self.key != "armor") or not field.is_number)
        ):
            example = f"--vary {self.who}.{dashed(self.key)}=A,B,C"
            raise InputError(
                f"{self.label} is no plain number, so give the values to try: {example}"
            )
        return now


def read_knob(word: str, scene: Scene) -> Knob | None:
    """Return None for a word that is only a name or a file, whose copies are to be varied."""
    found = re.fullmatch(_FORM, word)
    is_a_file = os.path.exists(word) or word.lower().endswith((".toml", *NOTES))
    if not found or is_a_file:
        if "=" in word:
            raise InputError(
                f"--vary takes WHO.KEY=VALUES, such as boss.hp=20..40, not {quote(word)}."
            )
        return None
    blocks = [
        match.block for match in Names.among(scene).in_scene(found["who"], copies_as_one=True)
    ]
    if not blocks:
        fighting = listing(scene.characters, "or", 6)
        raise InputError(f"--vary: {quote(found['who'])} is not in this fight. Name {fighting}.")
    entry, _, name = found["path"].rpartition(".")
    entries, entry, name = _place_of(blocks[0], entry, key(name))
    values = () if found["values"] is None else _read_values(found["values"])
    return Knob(
        who=found["who"], blocks=blocks, key=name, entries=entries, entry=entry, values=values
    )


def _place_of(block: Block, entry: str, name: str) -> tuple[str, str, str]:
    """Return the list and the entry that have a number, if it is no key; and its own name."""
    fields = FIELDS[block.system]
    own = VOCABULARY[block.system].spellings.get(name, name)
    if (
        not entry
        and own in fields
        and not fields[own].item
        and own not in ("count", "name", "system")
    ):
        return "", "", own
    weapons = [one.name for one in (matching(entry, block.weapons) if entry else block.weapons[:1])]
    abilities = [one.name for one in (abilities_named(block, entry) if entry else block.abilities)]
    if not (entry or weapons):
        weapons = [NAMELESS]
    name = "damage" if name == "dmg" else name
    parts = {kind: [part.key for part in fields[kind].parts] for kind in _FLAG_OF if kind in fields}
    for kind, fitting in (("weapons", weapons), ("abilities", abilities)):
        if fitting[1:] and name in parts[kind]:
            raise InputError(
                f"--vary: say which, as in {block.id}.{dashed(key(fitting[0]))}.{name}"
            )
        if fitting and name in parts[kind]:
            return kind, fitting[0], name
    if entry and not (weapons or abilities):
        raise InputError(f"--vary: {block.name} has no weapon or ability {quote(entry)}.")
    numbers = [one for one, field in fields.items() if field.is_number and one != "count"]
    hint = suggest(name, [*numbers, *(part for kind in parts for part in parts[kind])])
    hint = hint or f" It has {listing(numbers, 'and')}."
    raise InputError(f"--vary: {block.name} has no number {quote(name)}.{hint}")


def _read_values(text: str) -> list[Value]:
    values: list[Value] = []
    for piece in map(plain, text.split(",")):
        if found := re.fullmatch(_RANGE, piece):
            first, last, step = int(found[1]), int(found[2]), int(found[3] or 1) or 1
            way = 1 if first <= last else -1
            span = range(first, last + way, step * way)
            limits.VALUES.check(
                len(span), f"{piece}, for which {first}..{last}..10 takes every tenth,"
            )
            values += span
        elif not piece or ".." in piece:
            raise InputError(
                f"--vary takes values such as 4..12, 20..60..5 or 1d8,2d4, not {quote(text)}."
            )
        else:
            values.append(as_number(piece) if is_number(piece) else piece)
    limits.VALUES.check(len(values), "That many")
    return list(dict.fromkeys(values))
