"""What is said of a character after its name: `str 2, phys=1 ally club 1d6`.

A note's strip of stats, `npc new`, `npc set` and `add` all read it here.
"""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cache

from gmkit.games import SCHEMAS
from gmkit.games.common.block import Kind, Side
from gmkit.games.common.entries import NAMELESS, REMARK, FieldReader, is_damage, is_weapon_noun
from gmkit.games.common.fields import Field
from gmkit.language.counts import marked_count
from gmkit.language.keys import (
    FIELDS,
    FOREIGN_HINTS,
    FOREIGN_STATS,
    VOCABULARY,
    all_fields,
    entry_fields,
)
from gmkit.record import Record
from gmkit.tokens import EQUALS, SEPARATORS, Quoted, Tokens, is_bracketed, text_of, tokens_of
from gmkit.words import is_dash, is_number, join_filled, key, near_miss, plain, spaced

KIND, EXTENDS = "kind", "extends"
_SMALL_WORDS = ("and", "or", "with", "a", "an", "has", "carrying", "wielding", "wearing")
_KINDS_OF_WEAPON = "heavy light great short long small medium large stun assault brass frag"
_NUMBER = r"(?i)[+-]?=?[+-]?d?\d[\d./d+-]{0,20}"
_OWN_STATS = {"defence", "def", *FOREIGN_STATS, *FOREIGN_HINTS}
"""Words that a number follows as a stat's does, though gmkit has no such key."""


class Sort(Enum):
    KEY = auto()
    """A key with its value. The key may be the GM's own."""
    WORD = auto()
    """A word such as `ally`, which stands for a key and its value."""
    WEAPON = auto()
    DOUBTFUL = auto()
    """An unknown word and a number, which could be a key or a weapon."""
    UNREAD = auto()


class Detail(Record):
    sort: Sort
    key: str
    value: object
    typed: str = ""
    """The key as it was typed, or a weapon's name."""
    text: str = ""
    """All of its words."""


class _Meaning(Record):
    """What a known word stands for in a game. An empty `game` is any."""

    game: str
    key: str
    value: object


@cache
def _keys() -> dict[str, str]:
    """Return the key that each word stands for, in any game."""
    keys = {"note": "notes", "equipment": "gear", KIND: KIND, EXTENDS: EXTENDS, "like": EXTENDS}
    for vocabulary in VOCABULARY.values():
        keys |= {**vocabulary.printed_names, **vocabulary.singulars, **vocabulary.spellings}
    return {word: word for word in _OWN_STATS} | keys


@cache
def _fields(name: str) -> list[Field]:
    return [field for field in all_fields() if field.key == name]


@cache
def _known_words() -> dict[str, list[_Meaning]]:
    words: dict[str, list[_Meaning]] = {}
    for game, schema in SCHEMAS.items():
        for field in schema.fields:
            if field.is_switch:
                for word in (field.key, *field.synonyms):
                    words.setdefault(word, []).append(_Meaning(game, field.key, True))
            elif field.metavar != "DL":
                for choice in map(key, field.choices):
                    words.setdefault(choice, []).append(_Meaning(game, field.key, spaced(choice)))
        for name in schema.conditions:
            words.setdefault(key(name), []).append(_Meaning("", "conditions", name))
    in_any_game: dict[tuple[str, object], str] = {
        ("side", Side.PARTY.value): "ally allied allies",
        ("side", Side.FOE.value): "foe enemy",
        ("side", Side.NEUTRAL.value): "neutral bystander",
        ("hidden", True): "hidden",
        (KIND, Kind.PC.value): "pc player",
        (KIND, Kind.NPC.value): "npc",
        ("tags", "boss"): "boss",
        **{("system", game): game for game in SCHEMAS},
    }
    for (name, value), spellings in in_any_game.items():
        for word in spellings.split():
            # These come first: `neutral` is a side, and a neutral attitude needs no saying.
            words.setdefault(word, []).insert(0, _Meaning("", name, value))
    return words


@cache
def _phrases() -> set[str]:
    return {*_keys(), *_known_words()}


def details_of(tokens: Sequence[str], game: str = "") -> list[Detail]:
    """Read every token. `game` settles a word that differs by game, if no key does."""
    details = _Reader(tokens).read_all()
    games = games_with(detail.key for detail in details if detail.sort is Sort.KEY)
    games = games if len(games) == 1 else {game}
    settled = []
    for detail in details:
        if detail.sort is Sort.WORD:
            meanings = _known_words()[detail.key]
            meant = next((one for one in meanings if one.game in (*games, "")), meanings[0])
            detail = Detail(Sort.WORD, meant.key, meant.value, meant.key, detail.text)
        settled.append(detail)
    return settled


def games_with(keys: Iterable[str]) -> set[str]:
    """Return the games that have all of these keys. The GM's own keys are left out."""
    known = [name for name in keys if _fields(name)]
    return {game for game in SCHEMAS if all(name in FIELDS[game] for name in known)}


def ends_a_name(tokens: Sequence[str], *, has_capital: bool) -> bool:
    """Tell whether these begin with a detail, and not with more of a name."""
    return _Reader(tokens).ends_a_name(has_capital=has_capital)


def is_known_word(word: str) -> bool:
    return key(word) in _known_words()


def is_stat_and_value(tokens: Sequence[str]) -> bool:
    return _Reader(tokens).stat_length() > 0


def _spaced_out(tokens: Sequence[str]) -> list[str]:
    """Part `Str5` and `Str.` from their values, and close up `3D + 3`."""
    spaced_out: list[str] = []
    for token in tokens:
        found = re.fullmatch(r"([A-Za-z]+)\.?([+-]?\d[\d/]*)?", token)
        if found and key(found[1]) in _keys() and not isinstance(token, Quoted):
            spaced_out += filter(None, found.groups())
        elif spaced_out and re.fullmatch(r"(?i)\d+d(?: \+\d*|\+ \d+)", f"{spaced_out[-1]} {token}"):
            spaced_out[-1] += token
        else:
            spaced_out.append(token)
    return spaced_out


class _Reader:
    def __init__(self, tokens: Sequence[str]) -> None:
        self._tokens = Tokens(_spaced_out(tokens))
        self._details: list[Detail] = []
        self._start = 0

    def read_all(self) -> list[Detail]:
        tokens = self._tokens
        while tokens:
            self._start = tokens.place
            if tokens.take_any((*SEPARATORS, *_SMALL_WORDS)):
                continue
            if re.fullmatch(r"\d+[dD]", tokens.peek()):
                self._add(Sort.UNREAD, "", tokens.take())
                continue
            for take in (self._take_key, self._take_shape, self._take_word, self._take_weapon):
                if take():
                    break
        return self._details

    def ends_a_name(self, *, has_capital: bool) -> bool:
        tokens = self._tokens
        word, following = tokens.peek(), tokens.peek(1)
        if self.stat_length() or following in EQUALS or self._shaped_field(word):
            return True
        if self._number_comes_first() or re.fullmatch(r"\d+[dD]", word):
            return True
        if self._weapon_has_numbers() or (isinstance(word, Quoted) and _has_numbers(word)):
            return True
        if isinstance(word, Quoted):
            return False
        if (length := tokens.phrase_length(_known_words())) and (
            key(word) != "boss" or (has_capital and word.islower())
        ):
            # As in The Hidden One.
            goes_on = tokens.peek(length).istitle() and not self._begins_a_key(length)
            return not (word.istitle() and goes_on)
        if not word.islower():
            return False
        if has_capital and _numbers_come(tokens.rest()[1:]):
            return True
        if following.isdecimal() and (has_capital or (word[2:] and near_miss(word, _keys()))):
            return True
        if word in _KINDS_OF_WEAPON.split():
            return is_weapon_noun(following)
        return self._begins_a_key() or is_weapon_noun(word) or word == "with"

    def _weapon_has_numbers(self) -> bool:
        """Tell whether damage comes next, or a weapon's name of one word and its numbers."""
        tokens = self._tokens
        word = tokens.peek()
        if _numbers_come(tokens.rest()) and not word.isdecimal():
            return True
        if is_weapon_noun(word):
            return _numbers_come(tokens.rest()[1:], after=word)
        is_marked = is_damage(tokens.peek(1)) or is_bracketed(tokens.peek(1))
        return not word.istitle() and is_marked and _numbers_come(tokens.rest()[1:])

    def _add(self, sort: Sort, name: str, value: object, typed: str = "") -> bool:
        text = text_of(self._tokens.since(self._start))
        self._details.append(Detail(sort, name, value, typed or name, text))
        return True

    def _key_at(self, ahead: int = 0) -> tuple[str, int]:
        """Return the key that is spelt here, and its number of tokens."""
        length = self._tokens.phrase_length(_keys(), ahead)
        words = [self._tokens.peek(ahead + place) for place in range(length)]
        if length:
            return _keys()[key(" ".join(words))], length
        word, value = self._tokens.peek(ahead), self._tokens.peek(ahead + 1)
        stat = _stat_that_starts(word) if word.islower() and is_number(value) else ""
        return stat, 1 if stat else 0

    def stat_length(self, ahead: int = 0) -> int:
        """Count the tokens of a key and the number that follows it. It is 0 if none does."""
        name, length = self._key_at(ahead)
        if not _takes_a_number(name):
            return 0
        between = self._tokens.peek(ahead + length)
        length += between in (*EQUALS, "to") or is_dash(between)
        value = plain(self._tokens.peek(ahead + length))
        is_choice = any(
            field.is_number and key(value).rstrip(".") in (*field.choices, "medium", "average")
            for field in _fields(name)
            if field.choices
        )
        return length + 1 if is_choice or re.fullmatch(_NUMBER, value) else 0

    def _begins_a_key(self, ahead: int = 0) -> bool:
        name, length = self._key_at(ahead)
        if self.stat_length(ahead) or self._tokens.peek(ahead + max(length, 1)) in EQUALS:
            return True
        is_word = self._tokens.phrase_length(_known_words(), ahead) >= length
        takes_words = name == "armor" or not _takes_a_number(name)
        return (
            bool(name) and takes_words and not is_word and bool(self._tokens.peek(ahead + length))
        )

    def _take_key(self) -> bool:
        tokens = self._tokens
        if self._number_comes_first():
            return self._take_number_first()
        if not self._begins_a_key():
            return False
        name, length = self._key_at()
        is_stat = bool(self.stat_length())
        typed = tokens.take(max(length, 1))
        sign = tokens.take() if is_dash(tokens.peek()) else tokens.take_any((*EQUALS, "to"))
        if is_stat:
            return self._take_number(name, typed, sign)
        if name == "weapons":
            return self._take_weapon(is_certain=True)
        if name in ("abilities", "augments"):
            return self._add(Sort.KEY, name, self._take_entry(name), typed)
        if not name and key(typed) in _weapon_fields():
            tokens.place = self._start
            return self._take_weapon(is_certain=True)
        return self._add(Sort.KEY, name or typed, self._take_text(name), typed)

    def _take_number(self, name: str, typed: str, sign: str) -> bool:
        tokens = self._tokens
        value = tokens.take().rstrip(".")
        if sign in ("+=", "-=") or (sign == "=" and plain(value)[0] in "+-"):
            value = sign + value
        remark = tokens.take() if is_bracketed(tokens.peek()) else ""
        if remark and not value[-1].isdecimal():
            value, remark = f"{value} {remark}", ""
        shaped = self._shaped_field(value)
        self._add(Sort.KEY, shaped.key if shaped else name, value, typed)
        return not remark or self._add(Sort.KEY, f"{name} {REMARK}", remark[1:-1])

    def _number_comes_first(self) -> bool:
        """Tell whether `9 HP` comes. In `9 HP 3 DEX` both numbers are first; in `2 hp 6`, none."""
        tokens, ahead = self._tokens, 0
        while re.fullmatch(_NUMBER, tokens.peek(ahead)) and not is_damage(tokens.peek(ahead)):
            name, length = self._key_at(ahead + 1)
            if not _takes_a_number(name) or tokens.peek(ahead + 1 + length) in EQUALS:
                return False
            ahead += 1 + length
        return ahead > 0

    def _take_number_first(self) -> bool:
        tokens = self._tokens
        value = tokens.take()
        name, length = self._key_at()
        return self._add(Sort.KEY, name, value, tokens.take(length))

    def _take_text(self, name: str) -> str:
        tokens = self._tokens
        if isinstance(tokens.peek(), Quoted):
            return tokens.take()
        if name == "notes":
            return text_of([tokens.take() for _ in tokens.rest()])
        choices = {key(choice) for field in _fields(name) for choice in field.choices}
        if name == "conditions":
            choices = set(_known_words())
        if length := tokens.phrase_length(choices):
            return tokens.take(length)
        if f"{key(tokens.peek())}_{name}" in choices:
            return f"{tokens.take()} {name}"
        words = [tokens.take()]
        while name in ("name", "gear", "tricks", EXTENDS) and self._is_plain_word():
            words.append(tokens.take())
        return text_of(words)

    def _is_plain_word(self) -> bool:
        """Tell whether the next token only carries on a name."""
        tokens = self._tokens
        if not tokens or tokens.peek() in SEPARATORS or tokens.peek().lower() in _SMALL_WORDS:
            return False
        is_known = tokens.phrase_length(_known_words()) and not is_damage(tokens.peek(1))
        if self._begins_a_key() or is_known:
            return False
        return not (self._shaped_field(tokens.peek()) or marked_count(tokens.peek()))

    def _shaped_field(self, token: str) -> Field | None:
        shaped = (field for field in all_fields() if field.shape)
        return next((one for one in shaped if re.fullmatch(one.shape, plain(token).lower())), None)

    def _take_shape(self) -> bool:
        """Take a value that only one key has, as `3D+3` and `x3` are."""
        tokens = self._tokens
        if field := self._shaped_field(tokens.peek().rstrip(".")):
            return self._add(Sort.KEY, field.key, tokens.take().rstrip("."))
        if count := marked_count(tokens.peek()):
            tokens.take()
            return self._add(Sort.KEY, "count", count)
        return False

    def _take_word(self) -> bool:
        tokens = self._tokens
        length = tokens.phrase_length(_known_words())
        if not length or is_damage(tokens.peek(length)):
            return False
        word = key(tokens.take(length))
        if _known_words()[word][0].key == "armor":
            tokens.take_any(["armor", "armour", "mail"])
        return self._add(Sort.WORD, word, None)

    def _take_entry(self, name: str) -> object:
        """Take an ability or an augment. One in quotes is read later, as a flag's is."""
        tokens, words = self._tokens, list[str]()
        if isinstance(tokens.peek(), Quoted) and _has_numbers(tokens.peek()):
            return tokens.take()
        reader = FieldReader(tokens, entry_fields()[name], is_weapon=False)
        entry: dict[str, object] = {}
        while tokens and not entry and (not words or self._is_plain_word()):
            words.append(tokens.take())
            entry = reader.take_all(other_keys=_phrases())
        if REMARK in entry:
            entry["text"] = entry.pop(REMARK)
        return {"name": text_of(words).rstrip(".:"), **entry}

    def _take_weapon(self, *, is_certain: bool = False) -> bool:
        """Take a name and its numbers. Other words are taken too, as unread or in doubt."""
        tokens, words = self._tokens, list[str]()
        if not is_certain and tokens.take_any(["attack", "attacks"]):
            tokens.take_any(["with", ":"])
        if isinstance(tokens.peek(), Quoted) and _has_numbers(tokens.peek()):
            return self._add(Sort.WEAPON, "weapons", tokens.take())
        while True:
            before = tokens.place
            reader = FieldReader(tokens, entry_fields()["weapons"], is_weapon=True)
            last = words[-1].rpartition(" ")[2] if words else ""
            is_named = is_weapon_noun(last)
            if _numbers_come(tokens.rest(), after=last) or (words and (is_named or is_certain)):
                reader.take_all(after=last, other_keys=_phrases())
                reader.take_remark()
            if numbers := tokens.since(before):
                quoted = [f'"{one}"' if isinstance(one, Quoted) else one for one in numbers]
                name, fields = text_of(words), text_of(quoted).lstrip(", ")
                text = join_filled(" " if is_bracketed(numbers[0]) else ", ", name, fields)
                return self._add(Sort.WEAPON, "weapons", text, name or NAMELESS)
            is_whole = is_named and not self._noun_goes_on()
            is_number = re.fullmatch(_NUMBER, tokens.peek()) and not is_damage(tokens.peek(1))
            if words and is_number and not is_certain:
                return self._add(Sort.DOUBTFUL, text_of(words), tokens.take())
            if not tokens or (words and (is_whole or not self._is_plain_word())):
                break
            words.append(tokens.take())
        if is_certain or is_named:
            return self._add(Sort.WEAPON, "weapons", text_of(words), text_of(words))
        return self._add(Sort.UNREAD, "", text_of(words))

    def _noun_goes_on(self) -> bool:
        """Tell `sword cane 4/8/20` and `sword of kings` from `sword buckler`."""
        following = self._tokens.peek()
        if is_weapon_noun(following) or following.lower() in _KINDS_OF_WEAPON.split():
            return False
        return following == "of" or is_damage(self._tokens.peek(1))


def _stat_that_starts(word: str) -> str:
    """Return the one stat that three letters or more begin, as `fore` does."""
    stats = {field.key for field in all_fields() if field.is_number and field.key.startswith(word)}
    return stats.pop() if len(stats) == 1 and len(word) > 2 else ""


def _takes_a_number(name: str) -> bool:
    return name in _OWN_STATS or any(field.is_number or field.shape for field in _fields(name))


def _weapon_fields() -> set[str]:
    return {"dmg", *(part.key for part in entry_fields()["weapons"])}


def _numbers_come(tokens: Sequence[str], after: str = "") -> bool:
    """Tell whether these begin with a weapon's fields, of which one has a number."""
    reader = FieldReader(Tokens(tokens), entry_fields()["weapons"], is_weapon=True)
    reader.take_all(after=after, other_keys=_phrases())
    return reader.has_number


def _has_numbers(text: str) -> bool:
    tokens = tokens_of(text)
    return any(_numbers_come(tokens[place:]) for place in range(1, len(tokens)))
