"""A character in words: `[COUNT] NAME`, and then its details in any order."""

import re
from collections.abc import Callable, Sequence

from gmkit.errors import HintedError, InputError
from gmkit.games import SCHEMAS, game_named
from gmkit.games.common.written import Keys
from gmkit.language.counts import count_after_name, count_in, marked_count, singular
from gmkit.language.details import (
    KIND,
    Detail,
    Sort,
    details_of,
    ends_a_name,
    is_known_word,
    is_stat_and_value,
)
from gmkit.language.keys import COMMON_KEYS, all_fields, custom_value, entry_fields, known_key
from gmkit.record import Record
from gmkit.tokens import Quoted, tokens_of
from gmkit.words import key, near_miss, quote

_SMALL_WORDS = ("of", "the", "and", "de", "van", "von", "der", "in")


class Description(Record):
    words: Sequence[str]
    """All of it, as typed."""
    name: Sequence[str]
    """The words before the first detail, with any count among them."""
    details: Sequence[Detail]

    @property
    def has_stats(self) -> bool:
        """Whether it has a key that only some games have, and so can stand by itself."""
        own = {field.key for field in all_fields() if not field.item} - COMMON_KEYS
        return any(detail.key in own for detail in self.details)

    def keys(self, line: Sequence[str], is_weapon: Callable[[str], bool]) -> Keys:
        """Return its details as a stat block's keys, and refuse any that were not understood.

        `line` is what comes before the description, for a hint. `is_weapon` knows the GM's own.
        """
        table: Keys = {}
        for detail in self.details:
            name, value = detail.key, detail.value
            if detail.sort is Sort.UNREAD and is_weapon(detail.text):
                name = "weapons"
            elif detail.sort in (Sort.UNREAD, Sort.DOUBTFUL):
                raise self._not_understood(line, detail)
            if name in entry_fields():
                table.setdefault(name, []).append(value)
            elif name in table:
                raise InputError(f"{quote(detail.typed)} is given twice. Keep one.")
            else:
                table["defence" if name == "def" else name] = value
        return _with_own_keys_apart(table)

    def _not_understood(self, line: Sequence[str], detail: Detail) -> HintedError:
        def with_words(*words: str) -> list[str]:
            typed = " ".join(self.words).replace(detail.text, "\0", 1).split("\0")
            return [*line, *typed[0].split(), *words, *typed[-1].split()] if typed[1:] else []

        word = detail.key or detail.text
        if re.match(r"\d+[dD]\b", word):
            return HintedError(f"{word} needs its FRAME: write an Extra as 3D+3.")
        if detail.sort is Sort.UNREAD:
            why = f"{quote(word)} is no key with its value, no known word and no weapon."
            return HintedError(why, with_words("weapon", word), with_words("tag", word))
        value = str(detail.value)
        if meant := near_miss(key(word), [field.key for field in all_fields()] + _aliases()):
            return HintedError(f"{quote(word)} is not a key.", with_words(meant, value))
        why = f"{quote(detail.text)} could be a key of your own, or a weapon."
        return HintedError(why, with_words(f"{word}={value}"), with_words(word, "damage", value))


def _aliases() -> list[str]:
    return [alias for field in all_fields() for alias in field.aliases]


def _with_own_keys_apart(table: Keys) -> Keys:
    """Move the GM's own keys to `custom`, where a whole number stays a number."""
    for name in SCHEMAS:
        if importer := game_named(name).importer() if "defence" in table else None:
            table = importer.read_row(table)
    own = [name for name in table if name not in (KIND, "extends") and known_key(name) is None]
    custom = {name: custom_value(str(table[name])) for name in own}
    known = {name: value for name, value in table.items() if name not in own}
    return known | {"custom": custom} if custom else known


def tokens_in(words: Sequence[str]) -> list[str]:
    """Split a line's words. One with spaces was in quotes, and stays whole after any `KEY=`."""
    tokens: list[str] = []
    loose: list[str] = []
    for word in words:
        if " " not in word.strip():
            loose.append(word)
            continue
        before, equals, value = word.partition("=")
        is_one_value = equals and before.isidentifier()
        tokens += tokens_of(" ".join([*loose, f"{before}=" if is_one_value else ""]))
        tokens.append(Quoted(value if is_one_value else word))
        loose = []
    return tokens + tokens_of(" ".join(loose))


def describe(words: Sequence[str], game: str = "", *, needs_name: bool = True) -> Description:
    """Split words into a name and details. The first word after any count is the name's.

    Words that begin with a stat and its number have no name.
    """
    words = _with_name_first(words) if needs_name else words
    needs_name = needs_name and not is_stat_and_value(tokens_in(words))
    first = 1 if needs_name else 0
    is_counted = bool(words[1:]) and bool(count_in(words[0]) or words[0] in ("a", "an"))
    if is_counted and not is_stat_and_value(tokens_in(words[1:])):
        first += needs_name
    has_capital = bool(first) and len(words) >= first and words[first - 1][:1].isupper()
    for place in range(first, len(words)):
        is_path = "/" in words[place] and "." in words[place]
        if not is_path and ends_a_name(tokens_in(words[place:]), has_capital=has_capital):
            name = [*words[: place - 1], words[place - 1].rstrip(",:")] if place else []
            return Description(words, name, details_of(tokens_in(words[place:]), game))
    return Description(words, words, ())


def _with_name_first(words: Sequence[str]) -> Sequence[str]:
    """Read `named Abbot Grell` as `Abbot Grell named`. The capital shows where the name begins."""
    first = 1 if words[1:] and count_in(words[0]) else 0
    word, following = [*words[first:], "", ""][:2]
    if not (word.islower() and is_known_word(word) and following.istitle()):
        return words
    end = first + 1
    while words[end:] and words[end].istitle() and not is_stat_and_value(tokens_in(words[end:])):
        end += 1
    return (
        [*words[:first], *words[first + 1 : end], word, *words[end:]] if end > first + 1 else words
    )


def name_and_count(words: Sequence[str], *, number_after_counts: bool) -> tuple[str, str]:
    """Return the name of a new character, and how many there are to be, if that is said."""
    words, count = list(words), ""
    if words[1:] and (words[0] in ("a", "an") or (count := count_in(words[0]))):
        del words[0]
    elif words[1:] and (
        count := (count_after_name if number_after_counts else marked_count)(words[-1])
    ):
        del words[-1]
    name = " ".join(words)
    if any(" " in word for word in words):
        return name, count
    if count not in ("", "1"):
        name = singular(name)
    return _capitalised(name) if name.islower() else name, count


def _capitalised(name: str) -> str:
    first, *rest = name.split(" ")
    others = [word if word in _SMALL_WORDS else word[:1].upper() + word[1:] for word in rest]
    return " ".join([first[:1].upper() + first[1:], *others])
