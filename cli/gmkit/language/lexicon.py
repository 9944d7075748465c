"""Every word that a line can have besides names: the vocabulary's, and each game's own."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from gmkit.games import SCHEMAS
from gmkit.games.common.flags import (
    AGAINST,
    HITS,
    MISSES,
    TARGET_WITH,
    WITH,
    CommandName,
    Flag,
    switch_flag,
)
from gmkit.language import vocabulary
from gmkit.language.numbers import number_words
from gmkit.language.vocabulary import Category, Sense, Word, stems
from gmkit.record import Record
from gmkit.words import as_text, key

APPLY, NO_APPLY, ODDS, PAIR, FREE, ONCE = (
    switch_flag(name, help)
    for name, help in {
        "apply": "Make it happen.",
        "no_apply": "Hold the loss back.",
        "odds": "The chances, and no result.",
        "pair": "One target each.",
        "free": "Made out of turn.",
        "once": "One roll for all.",
    }.items()
)
ROUNDS, UNTIL, OF, TO, TARGET, SIDE = (
    Flag(name, help, as_text, "VALUE")
    for name, help in {
        "rounds": "How long it lasts.",
        "until": "The start or the end of a turn.",
        "of": "Whose turn that is.",
        "to": "The health that is left.",
        "target": "Whom the attack was really on.",
        "side": "party, foe or neutral.",
    }.items()
)
_OF_ANY_GAME = (APPLY, NO_APPLY, ODDS, PAIR, FREE, ONCE, ROUNDS, UNTIL, OF, TO, SIDE)
_ONLY_WITH_DASHES = (AGAINST, WITH, TARGET_WITH, HITS, MISSES, OF, TO)
"""Without dashes, these are other words."""
_OF_LINES = (CommandName.DUEL, CommandName.SAVE, CommandName.CHECK, CommandName.LAST)
OPENINGS = (
    Sense.ADD,
    Sense.SET,
    Sense.SYSTEM,
    Sense.ORDER,
    Sense.COMMAND,
    Sense.OPPORTUNITY,
    Sense.CORRECT,
    Sense.ASK,
    Sense.QUIT,
)


class Entry(Record):
    category: Category
    meaning: str
    """For the menu."""
    name: str = ""
    """The key of a test, a condition or a flag."""
    value: str | int = ""
    """The value that a word gives its flag."""
    word: Word | None = None


class Lexicon(Record):
    entries: Mapping[str, Entry]
    flags: Mapping[str, Flag[object]]
    """Those that a line can give by name, before their values."""
    rungs: Sequence[str]


def all_flags(games: Sequence[str]) -> dict[str, Flag[object]]:
    """Return the flags of short lines in these games, under each of their names."""
    declared: list[Flag[object]] = [*_OF_ANY_GAME]
    for game in games:
        declared += [flag for command in _OF_LINES for flag in SCHEMAS[game].flags_of(command)]
    flags: dict[str, Flag[object]] = {}
    for flag in declared:
        for name in (flag.key, *flag.aliases):
            flags.setdefault(name, flag)
    return flags


@cache
def lexicon(games: tuple[str, ...]) -> Lexicon:
    """Gather the words of these games. Where two are spelt alike, the first wins."""
    dashed_only = {flag.key for flag in _ONLY_WITH_DASHES}
    flags = {name: flag for name, flag in all_flags(games).items() if flag.key not in dashed_only}
    entries: dict[str, Entry] = {}
    sources = (_of_games(games), _of_vocabulary(games), _of_flags(flags), _of_less_claim(games))
    for source in sources:
        for spelling, entry in source:
            entries.setdefault(key(spelling), entry)
    rungs = [rung for game in games for rung in SCHEMAS[game].rungs]
    return Lexicon(entries, {name: flag for name, flag in flags.items() if flag.metavar}, rungs)


def _of_games(games: Sequence[str]) -> Iterator[tuple[str, Entry]]:
    for schema in map(SCHEMAS.__getitem__, games):
        for name, rule in schema.conditions.items():
            for spelling in (name, *rule.aliases):
                yield spelling, Entry(Category.CONDITION, "a condition", name)
        for test in (*schema.tests, *schema.more_tests):
            yield test, Entry(Category.TEST, "a test", test)
        for word, test in schema.test_synonyms.items():
            yield word, Entry(Category.TEST, "a test", test)
        for field in schema.fields:
            for choice in field.choices if field.key == "attitude" else ():
                attitude = Word(Sense.BECOME, choice, f"{field.key} {choice}")
                yield choice, Entry(Category.WORD, "its attitude", word=attitude)


def _of_vocabulary(games: Sequence[str]) -> Iterator[tuple[str, Entry]]:
    for word, form in vocabulary.words():
        is_another_games = form and not any(map(form.is_for, games))
        if word.sense not in OPENINGS and not (
            is_another_games and word.sense is Sense.LATE_CHOICE
        ):
            meaning = form.lines if form else ""
            for spelling in word.all_spellings:
                yield spelling, Entry(Category.WORD, meaning, word=word)


def _of_flags(flags: Mapping[str, Flag[object]]) -> Iterator[tuple[str, Entry]]:
    for name, flag in flags.items():
        if not flag.metavar:
            yield name, Entry(Category.FLAG, flag.help, flag.key, 1)
        for choice in flag.choices:
            entry = Entry(Category.FLAG, flag.help, flag.key, choice)
            yield choice, entry
            # Its first word will do, as `burst` does for burst fire. `full` is taken.
            yield choice.removeprefix("full-").partition("-")[0], entry


def _of_less_claim(games: Sequence[str]) -> Iterator[tuple[str, Entry]]:
    for game in games:
        for name in number_words(game):
            yield name, Entry(Category.NUMBER_NAME, "that number", name)
    for schema in SCHEMAS.values():
        for name in schema.conditions:
            yield name, Entry(Category.CONDITION, "", name)


@cache
def openings() -> dict[str, Word]:
    """Return the words that can only begin a line."""
    words = (word for word, _ in vocabulary.words() if word.sense in OPENINGS)
    return {key(spelling): word for word in words for spelling in word.all_spellings}


def phrase_in(entries: Mapping[str, Entry], words: Sequence[str]) -> tuple[Entry | None, int]:
    """Return the longest entry that the words begin with, and how many of them it takes."""
    for length in range(min(len(words), 4), 0, -1):
        if not all(word[:1].isalpha() or word == "&" for word in words[:length]):
            continue
        rest = "".join(f"_{key(word)}" for word in words[1:length])
        for stem in stems(words[0]):
            entry = entries.get(stem + rest)
            if entry and (stem == key(words[0]) or _is_verb(entry)):
                return entry, length
    return None, 0


def _is_verb(entry: Entry) -> bool:
    return entry.category not in (Category.CONDITION, Category.NUMBER_NAME)


def is_reserved(word: str) -> bool:
    """Tell whether a word means something in a line of any game, and so can be no handle."""
    words = lexicon(tuple(SCHEMAS))
    if word in vocabulary.COMMANDS or word in ("gmkit", "draw", "x", "rj", "start", "rounds"):
        return True
    return word in openings() or word in words.flags or phrase_in(words.entries, [word])[1] > 0


def is_a_test(word: str) -> bool:
    """Tell whether a word names a test in any game."""
    entry = phrase_in(lexicon(tuple(SCHEMAS)).entries, [word])[0]
    return entry is not None and entry.category is Category.TEST
