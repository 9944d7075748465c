"""A weapon, an ability or an augment in words: `club 1d6`, or `club,damage=1d6`."""

import re
from collections.abc import Container, Sequence
from typing import TypeVar, cast

from gmkit.errors import InputError, about
from gmkit.games.common.block import AnyWeapon, Block
from gmkit.games.common.fields import Field, matching, read_entry, split_at_commas
from gmkit.games.common.written import Keys
from gmkit.tokens import EQUALS, SEPARATORS, Quoted, Tokens, is_bracketed, text_of, tokens_of
from gmkit.words import is_number, key, listing, plain, quote

W = TypeVar("W", bound=AnyWeapon)

NAMELESS = "attack"
"""What a weapon is called that was given only numbers."""
REMARK = "remark"
_DICE = r"\d{0,5}d\d[\w!]{0,12}"
DAMAGE = rf"(?i:{_DICE}(?: ?[+*-] ?d?\d[\w!]{{0,12}}){{0,5}})|\d{{1,6}}(?:/\d{{1,6}}){{1,5}}"
"""Dice or an array. A bare number is not enough, since guns have numbers in their names."""

_RANGED_WEAPONS = """
    bow longbow shortbow crossbow sling gun handgun pistol revolver rifle carbine musket shotgun smg
    blaster cannon launcher grenade dart javelin
"""
_HAND_WEAPONS = """
    axe battleaxe bat baton blade bullwhip cleaver club crowbar cudgel cutlass dagger flail garrote
    glaive greataxe greatsword halberd hammer hatchet hook katana knife knives knuckles lance
    longsword mace machete maul net pike pipe polearm quarterstaff rapier sabre saber scimitar
    scythe shiv shortsword spear staff switchblade sword taser trident warhammer whip wrench
    buckler shield bite claw fang fist gore kick punch slam sting talon tentacle
"""
_KINDS_OF_DAMAGE = """
    slashing piercing bludgeoning crushing fire cold acid poison lightning psychic energy void
"""
_WORDS_FOR_DAMAGE = ("damage", "dmg")


def is_damage(token: str) -> bool:
    return bool(re.fullmatch(DAMAGE, plain(token)))


def _is_among(word: str, nouns: str) -> bool:
    return not {key(word), key(word).removesuffix("s")}.isdisjoint(nouns.split())


def is_weapon_noun(word: str) -> bool:
    """Tell whether a word is an everyday name for a weapon."""
    return _is_among(word, _RANGED_WEAPONS + _HAND_WEAPONS)


def entry_of(
    text: str, field: Field, owner: Keys, other_parts: Sequence[Field] = ()
) -> tuple[Keys, str]:
    """Return an entry's fields, as yet unread, and whatever else was said of it.

    `other_parts` are other games' fields, which are split off too so that they can be refused.
    """
    parts = [*other_parts, *field.parts]
    if "=" not in text and (printed := field.read_printed(text, owner)):
        return printed, ""
    if "=" not in text and (found := _in_words(text, field, parts)):
        return found
    entry = _split_at_fields(text, parts)
    in_name, remark = _in_words(entry["name"], field, parts) or ({}, "")
    return in_name | entry | {"name": in_name.get("name", entry["name"])}, remark


def _split_at_fields(text: str, fields: Sequence[Field]) -> Keys:
    """Split `club,damage=1d6` into a table. A space may stand for a comma."""
    separator = rf"(?i)(?:^|[,;\s]+)({'|'.join(field.key for field in fields)}) ?="
    prose_keys = [field.key for field in fields if field.is_prose]
    end = len(text)
    for found in re.finditer(separator, text):
        if key(found[1]) in prose_keys:
            end = found.end()
            break
    return split_at_commas(re.sub(separator, r",\1=", text[:end]) + text[end:], fields)


def _in_words(text: str, field: Field, parts: Sequence[Field]) -> tuple[Keys, str] | None:
    """Read `rusty sabre 1d8 slashing`. The name ends where the first field with a number begins."""
    if not any(map(str.isdigit, text)):
        return None
    is_weapon, tokens = field.key == "weapons", Tokens(tokens_of(text))
    name: list[str] = []
    while tokens:
        start = tokens.place
        reader = FieldReader(tokens, parts, is_weapon=is_weapon)
        entry = reader.take_all(after=name[-1] if name else "")
        if reader.has_number:
            break
        tokens.place = start
        name.append(tokens.take())
    else:
        return None
    said = []
    while tokens:
        said.append(tokens.take())
        entry = reader.take_all()
    remarks = [entry.pop(REMARK, ""), text_of(said).strip(" ,;.")]
    entry["name"] = text_of(name).strip(" ,;:-–—")
    if is_weapon:
        _settle_reach(entry, field)
    elif not entry.keys() & {"test", "attack", "heals", "shift"}:
        return None
    return entry, ", ".join(filter(None, remarks))


def _settle_reach(weapon: Keys, field: Field) -> None:
    """Make `bow 1d6` ranged, in a game where a weapon with damage has to say so."""
    is_melee = weapon.pop("melee", False)
    has_both = {"ranged", "damage"} <= {part.key for part in field.parts}
    noun = weapon["name"].rpartition(" ")[2]
    if has_both and not is_melee and _is_among(noun, _RANGED_WEAPONS):
        weapon.setdefault("ranged", True)


class FieldReader:
    """Takes one entry's fields from tokens: `2d6`, `hit 1`, `+1 DM`, `ranged`, `(light pistol)`."""

    def __init__(self, tokens: Tokens, parts: Sequence[Field], *, is_weapon: bool) -> None:
        self._tokens = tokens
        self._parts = {part.key: part for part in parts}
        self._is_weapon = is_weapon
        self._entry: Keys = {}

    @property
    def has_number(self) -> bool:
        values = "".join(str(value) for name, value in self._entry.items() if name != REMARK)
        return any(map(str.isdigit, values))

    def take_remark(self) -> None:
        """Take what sort of damage it is, as in `slashing damage` or `plus 1d6 cold`."""
        while "damage" in self._entry and self._tokens.take_any(_KINDS_OF_DAMAGE.split()):
            self.take_all()

    def take_all(self, after: str = "", other_keys: Container[str] = ()) -> Keys:
        """Take fields until something else comes, and return all that have been taken.

        `after` is the name's last word. `other_keys` are phrases that are no fields here.
        """
        tokens = self._tokens
        while tokens:
            start = tokens.place
            # Before any field, a word such as rifle is still the name.
            may_be_a_choice = not tokens.take_any(SEPARATORS) and bool(self._entry)
            if tokens.phrase_length(other_keys) > 1 or not (
                self._take_field()
                or self._take_damage(after)
                or (may_be_a_choice and self._take_choice(of_conditions=not self._is_weapon))
            ):
                tokens.place = start
                break
            after = ""
        return self._entry

    def _set(self, name: str, value: object) -> bool:
        self._entry[name] = value
        return True

    def _field_at(self, ahead: int) -> Field | None:
        word = self._tokens.peek(ahead)
        if isinstance(word, Quoted):
            return None
        name = "damage" if key(word).rstrip(".") in _WORDS_FOR_DAMAGE else key(word).rstrip(".")
        return None if name in self._entry else self._parts.get(name)

    def _take_field(self) -> bool:
        tokens, part = self._tokens, self._field_at(0)
        if is_bracketed(tokens.peek()):
            return self._take_brackets()
        if self._is_weapon and tokens.take_any(["melee"]):
            return self._set("melee", True)
        if part is None:
            return self._take_value_first() or self._take_test()
        if part.is_switch:
            tokens.take()
            return self._set(part.key, self._take_value() if tokens.take_any(["="]) else True)
        ahead = 2 if tokens.peek(1) in EQUALS else 1
        if not self._fits(part, tokens.peek(ahead)):
            return False
        tokens.take(ahead)
        return self._set(part.key, self._take_value(part))

    def _fits(self, part: Field, value: str) -> bool:
        if part.metavar in ("TEXT", "C"):
            return bool(value) and value not in SEPARATORS
        return _is_amount(value) or key(value) in part.choices

    def _take_value(self, part: Field | None = None) -> str:
        tokens = self._tokens
        if part is None or isinstance(tokens.peek(), Quoted):
            return tokens.take()
        if part.is_prose:
            return text_of([tokens.take() for _ in tokens.rest()])
        if part.key == "test":
            return self._take_written_test()
        if part.metavar not in ("TEXT", "C"):
            return self._take_sum()
        value = tokens.take(max(tokens.phrase_length(part.choices), 1))
        if part.key == "inflicts" and is_number(tokens.peek()):
            value += f",rounds={tokens.take()}"
            tokens.take_any(["round", "rounds"])
        return value

    def _take_written_test(self) -> str:
        """Take `hard`, `Resilience(tn12)` or `mental defence vs 12`."""
        tokens = self._tokens
        for length in (2, 3, 4):
            words = [tokens.peek(ahead) for ahead in range(length)]
            *names, number = words
            is_plain = all(name.isalpha() for name in names) and not self._field_at(length - 2)
            if is_plain and (is_number(number) or is_bracketed(number)):
                return tokens.take(length)
        return tokens.take()

    def _take_test(self) -> bool:
        is_test = re.fullmatch(r"(?i)[a-z_-]+\((?:tn|vs|dl) ?\d+\)", self._tokens.peek())
        if is_test and "test" in self._parts:
            return self._set("test", self._tokens.take())
        return False

    def _take_value_first(self) -> bool:
        """Take `+1 DM`. In `2 hit 1` the 2 belongs to something else."""
        tokens = self._tokens
        ahead = 2 if key(tokens.peek(1)) == "to" else 1
        part = self._field_at(ahead)
        if not (part and part.metavar not in ("", "TEXT", "C") and _is_amount(tokens.peek())):
            return False
        has_own_value = _is_amount(tokens.peek(ahead + 1)) and not self._field_at(ahead + 2)
        if has_own_value or tokens.peek(ahead + 1) in EQUALS:
            return False
        if is_damage(tokens.peek()) and part.is_number:
            return False
        value = tokens.take()
        tokens.take(ahead)
        return self._set(part.key, value)

    def _take_damage(self, after: str = "") -> bool:
        """Take dice or an array; or a plain number, where it can be nothing but damage."""
        tokens = self._tokens
        if "damage" not in self._parts:
            return False
        if "damage" in self._entry:
            return bool(tokens.take_any(["damage", "damage.", "dmg"])) or self._take_more_damage()
        follows_a_weapon = is_weapon_noun(after) or "attack" in self._entry
        is_flat = follows_a_weapon and tokens.peek().isdecimal() and not is_damage(tokens.peek(1))
        if is_flat or is_damage(tokens.peek().rstrip(".")):
            return self._set("damage", self._take_sum())
        return False

    def _take_more_damage(self) -> bool:
        if key(self._tokens.peek()) != "plus" or not is_damage(self._tokens.peek(1).rstrip(".")):
            return False
        self._tokens.take()
        return self._set("damage", f"{self._entry['damage']}+{self._take_sum()}")

    def _take_sum(self) -> str:
        """Take `2d6 + 1`, however it is spaced."""
        tokens = self._tokens
        text = tokens.take().rstrip(".")
        while "d" in text.lower():
            if plain(tokens.peek()) in ("+", "-") and _is_amount(tokens.peek(1)):
                text += f" {tokens.take(2)}"
            elif re.fullmatch(r"[+-]\d+", tokens.peek()) and not self._is_value_first():
                text += tokens.take()
            else:
                break
        return text

    def _is_value_first(self) -> bool:
        is_before_a_field = self._field_at(1) or key(self._tokens.peek(1)) == "to"
        is_before_damage = key(self._tokens.peek(1)) in _WORDS_FOR_DAMAGE
        return bool(is_before_a_field) and not (
            is_before_damage or _is_amount(self._tokens.peek(2))
        )

    def _take_choice(self, *, of_conditions: bool) -> bool:
        """Take a word that can only be one field's value, as `light pistol` is a type."""
        tokens = self._tokens
        for part in self._parts.values():
            length = tokens.phrase_length(part.choices)
            is_open = part.key not in self._entry and (of_conditions or part.key != "inflicts")
            # In `knife 2/4/6 shotgun 5/9/20` the shotgun is the next weapon.
            if length and is_open and not is_damage(tokens.peek(length)):
                return self._set(part.key, self._take_value(part))
        return False

    def _take_brackets(self) -> bool:
        """Take the fields in brackets, and keep the rest as a remark."""
        outside = self._tokens
        self._tokens = inside = Tokens(tokens_of(outside.take()[1:-1]))
        said = [self._entry[REMARK], ","] if REMARK in self._entry else []
        is_one_number = len(inside.rest()) == 1 and inside.peek().isdecimal()
        if is_one_number and "damage" in self._parts.keys() - self._entry.keys():
            self._set("damage", inside.take())
        while inside:
            if not (
                self._take_field() or self._take_damage() or self._take_choice(of_conditions=True)
            ):
                said.append(inside.take())
        self._tokens = outside
        if remark := re.sub(r"(, )+", ", ", text_of(said)).strip(" ,;"):
            self._entry[REMARK] = remark
        return True


def _is_amount(token: str) -> bool:
    """Tell whether a token is a number, dice, an array, or METTLE's `+1D`."""
    token = token.rstrip(".")
    return is_number(token.lower().removesuffix("d")) or is_damage(token)


def described_weapon(text: str, weapons: Field, owner: Block) -> Keys:
    try:
        entry, _ = entry_of(text, weapons, owner.written())
        weapon = read_entry(entry | {"name": entry["name"] or NAMELESS}, weapons.parts)
        for part in weapons.parts:
            if part.key in weapon:
                part.refuse_slips(weapon[part.key])
    except InputError as error:
        raise InputError(about("--weapon", error)) from None
    return weapon


def named_weapon(
    block: Block,
    weapons: Sequence[W],
    text: str | None,
    field: Field,
    published: Container[str] = (),
) -> W | None:
    """Return the weapon that a --weapon describes, or names among those that `block` can use."""
    if text is None:
        return None
    for weapon in weapons:
        if weapon.name == text:
            return weapon
    typed = cast(W, field.typed(described_weapon(text, field, block)))
    if not typed.is_name_alone:
        return typed
    found = matching(typed.name, weapons)
    if len(found) == 1:
        return found[0]
    if block.sheetless or (not found and key(typed.name) in published):
        return typed
    remedy = "Describe"
    if weapons:
        remedy = f"Choose {listing(weapon.name for weapon in found or weapons)}, or describe"
    how_many = "more than one" if found else "no"
    raise InputError(
        f"{block.name} has {how_many} weapon {quote(typed.name)}. {remedy} one with its numbers."
    )
