"""Sorts a line's words into its parts: names, a verb, numbers, flags and the rest."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from gmkit.dice.notation import parse
from gmkit.errors import HintedError, InputError, UnknownNameError
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.abilities import abilities_named, ability_named
from gmkit.games.common.block import Block
from gmkit.games.common.conditions import NOTE, UNTIL
from gmkit.games.common.fields import matching
from gmkit.games.common.flags import DAMAGE, VS, WEAPON, Flag, Flags, FlagValue
from gmkit.language import lexicon
from gmkit.language.lexicon import Entry, phrase_in
from gmkit.language.short_names import DOWN, GROUPS
from gmkit.language.vocabulary import Category, Sense, Word
from gmkit.language.who import Names, Who
from gmkit.record import Record
from gmkit.tokens import Tokens
from gmkit.words import (
    dashed,
    is_number,
    key,
    listing,
    plain,
    quote,
    slug,
    spaced,
    suggest,
)

_UNITS = ("damage", "dmg", "hp", "health", "points", "mettle", "wounds")
_SPANS = ("round", "rounds", "turn", "turns")
_OPERATORS = ("+", "-", "*", "x", "/")


class Context(Record):
    """What a line is read against."""

    names: Names
    games: Callable[[], Sequence[str]]
    """The games to assume until a character tells which."""
    is_short: bool = False
    """Whether it is a short line, whose names are looked for in the scene."""


class Part(Record):
    category: Category
    words: Sequence[str]
    """As they were typed."""
    name: str = ""
    """The key of a test, a condition or a flag; an ability's name; or a number."""
    value: FlagValue = ""
    word: Word | None = None
    who: Who | None = None

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def sense(self) -> Sense | None:
        return self.word.sense if self.word else None


def is_result(word: str) -> bool:
    return key(word) == "rj" or all(map(is_number, word.split("/")))


def is_dice(word: str) -> bool:
    if "d" not in word.lower():
        return False
    try:
        return parse(word).dice() > 0
    except InputError:
        return False


def is_change(word: str) -> bool:
    """Tell whether a word is a sign and then a number or dice, well written or not."""
    sign, amount = plain(word)[:1], plain(word)[1:].lstrip()
    is_amount = amount[:1].isdecimal() or amount[:1] == "(" or is_dice(amount)
    return sign in ("+", "-") and is_amount and not amount.lower().endswith(".toml")


def _is_amount(word: str) -> bool:
    return plain(word).isdecimal() or (plain(word)[:1] not in ("+", "-") and is_dice(word))


def read_clause(
    words: Sequence[str], context: Context, *, names_first: int = 0, actor: Block | None = None
) -> "Clause":
    """Read a line. In a command, its first words may have to be names, whatever else they are.

    `actor` is whose weapons and tests count until someone is named.
    """
    return Clause(_Reader(words, context, names_first, actor).read_all())


class _Reader:
    def __init__(
        self, words: Sequence[str], context: Context, names_first: int, actor: Block | None
    ) -> None:
        self._words = Tokens(_without_commas(words))
        self._context, self._names = context, context.names
        self._names_first = names_first
        self._parts: list[Part] = []
        self._start = 0
        self._actor = actor
        self._own = own_words([actor]) if actor else {}
        """The actor's abilities, weapons and tests."""

    @property
    def _lexicon(self) -> lexicon.Lexicon:
        if self._actor:
            return lexicon.lexicon((self._actor.system,))
        return lexicon.lexicon(tuple(self._context.games() or SCHEMAS))

    def read_all(self) -> list[Part]:
        takers = (
            self._take_dashed_flag,
            self._take_first_name,
            self._take_exception,
            self._take_whole_name,
            self._take_scenery,
            self._take_number,
            self._take_named_flag,
            self._take_phrase,
            self._take_conditions,
            self._take_short_name,
            self._take_start,
            self._take_outsider,
            self._take_story,
        )
        while self._words:
            self._start = self._words.place
            if not any(take() for take in takers):
                self._words.take()
                self._add(Category.UNKNOWN)
        return self._parts

    def _add(
        self, category: Category, name: str = "", value: FlagValue = "", word: Word | None = None
    ) -> bool:
        self._parts.append(Part(category, self._words.since(self._start), name, value, word))
        return True

    def _whos(self) -> list[Who]:
        return [part.who for part in self._parts if part.who]

    def _add_who(self, length: int, *, anywhere: bool) -> bool:
        words = self._words.rest()[:length]
        text = words[0] if length == 1 else slug(" ".join(words))
        matches = self._names.find(text) if anywhere else self._names.in_scene(text)
        if not matches and not anywhere:
            return False
        self._words.take(length)
        self._parts.append(Part(Category.WHO, words, who=Who(text, matches)))
        if len(self._whos()) == 1 and matches and matches[0].block.system:
            self._actor = matches[0].block
            self._own = own_words([match.block for match in matches])
        return True

    # Names

    def _take_first_name(self) -> bool:
        if len(self._whos()) >= self._names_first or self._words.peek().lower() == "vs":
            return False
        return self._add_who(self._names.words_in_name(self._words.rest()), anywhere=True)

    def _take_whole_name(self) -> bool:
        """A whole name beats a word of gmkit's, unless that is part of a longer phrase."""
        word = self._words.peek()
        if (is_result(word) and self._parts) or plain(word)[:1] in ("+", "-"):
            return False
        if word.lower() == "all" and self._names_a_group_next():
            self._words.take()
            return self._add(Category.WORD, word=Word(Sense.FILLER, word))
        if word.lower() == DOWN and self._whos() and self._context.is_short:
            who = self._whos()[0].text
            why = "down is everyone who is out of the fight."
            raise HintedError(why, [who, "dies"], ["health", who, "--to", "0"])
        length = self._names.words_in_name(self._words.rest(), anywhere=False)
        if length == 1 and not self._names.is_whole_name(word):
            return False
        own, own_length = phrase_in(self._own, self._words.rest())
        entry, phrase_length = phrase_in(self._lexicon.entries, self._words.rest())
        if max(phrase_length, own_length) > length or (own and self._whos()[1:]):
            return False
        follows_a_name = self._context.is_short and self._parts and self._parts[-1].who
        if follows_a_name and entry and phrase_length == length and word.lower() not in GROUPS:
            self._refuse_name_or_word(entry, length)
        return self._add_who(length, anywhere=False)

    def _names_a_group_next(self) -> bool:
        """Tell `all the thugs` from `all` alone."""
        rest = (
            word
            for word in self._words.rest()[1:]
            if word.lower() not in ("of", "the", "remaining")
        )
        word = next(rest, "")
        is_plural = (
            word.isalpha()
            and word.endswith("s")
            and not phrase_in(self._lexicon.entries, [word])[0]
        )
        return is_plural and any(match.grouped for match in self._names.in_scene(word))

    def _refuse_name_or_word(self, entry: Entry, length: int) -> None:
        """Refuse `mara dex 10`, if someone is called Dex."""
        before, rest = self._words.since(0), self._words.rest()
        word, scene = " ".join(rest[:length]), self._names.scene()
        handle = scene.handles.get(self._names.in_scene(word)[0].block.id, word)
        if handle == word.lower() or entry.category is Category.FLAG:
            return
        hints, sort = [[*before, handle, *rest[length:]]], "a word of gmkit's"
        if entry.category is Category.CONDITION:
            hints, sort = [["condition", "add", *before, *rest], *hints], "a condition"
        others = (one for one, other in self._lexicon.entries.items() if other == entry)
        if other_spelling := next((one for one in others if one != key(word)), None):
            hints.append([*before, dashed(other_spelling), *rest[length:]])
        raise HintedError(f"{quote(word)} is both a name and {sort}.", *hints)

    def _take_exception(self) -> bool:
        """Take `but mara` off the group before it."""
        group = self._parts[-1].who if self._parts else None
        if not group or self._words.peek().lower() not in ("but", "except"):
            return False
        left_out = [one.block.id for one in self._names.in_scene(self._words.peek(1) or "but")]
        rest = [match for match in group.matches if match.block.id not in left_out]
        if len(rest) in (0, len(group.matches)):
            return False
        words = [*self._parts[-1].words, *self._words.take(2).split(" ", 1)]
        who = Who(",".join(match.block.id for match in rest), rest)
        self._parts[-1] = Part(Category.WHO, words, who=who)
        return True

    def _take_short_name(self) -> bool:
        word = self._words.peek()
        return word != "-" and not is_result(word) and self._add_who(1, anywhere=False)

    def _take_outsider(self) -> bool:
        """In a short line, the start of an outsider's name must not pass for someone in play."""
        word, rest = self._words.peek(), self._words.rest()
        meets_the_scene = any(match.in_scene for who in self._whos() for match in who.matches)
        try:
            length = self._names.words_in_name(rest)
            is_whole = word.lower() == "pc" or self._names.whole_name_outside(
                " ".join(rest[:length])
            )
            if self._context.is_short and meets_the_scene and not is_whole:
                return False
            return self._add_who(length, anywhere=True)
        except UnknownNameError:
            if self._context.is_short:
                return False
            raise

    # Numbers

    def _take_number(self) -> bool:
        words = self._words
        word = plain(words.peek())
        if word in ("+", "-") and self._context.is_short and _is_amount(words.peek(1)):
            return self._add_amount(Category.CHANGE, words.take(2).replace(" ", ""))
        if is_change(word):
            return self._add_amount(Category.CHANGE, plain(words.take()))
        if re.fullmatch(r"(?i)\d+d", word) and "pool" in self._lexicon.flags:
            return self._add(Category.FLAG, "pool", words.take())
        if word.lower() in ("crit", "crits", "critical") and "cards" in self._lexicon.flags:
            words.take()
            return self._add(Category.RESULT, "RJ")
        if is_result(word):
            words.take()
            if words.take_any(_SPANS):
                return self._add(Category.FLAG, lexicon.ROUNDS.key, word)
            if [word.lower().rstrip(",") for word in words.rest()[:2]] == ["to", "hit"]:
                words.take(2)
                return self._add(Category.RESULT, word.upper())
            is_amount = words.peek().lower() in _UNITS and not _is_amount(words.peek(1))
            if is_amount or (words.peek().lower() == "of" and words.peek(1).lower() in _UNITS):
                words.take_any(["of"])
                return self._add_amount(Category.AMOUNT, word)
            return self._add(Category.RESULT, word.upper())
        if _is_amount(word):
            return self._add_amount(Category.AMOUNT, words.take())
        return False

    def _add_amount(self, category: Category, text: str) -> bool:
        """Take the rest of a sum such as `2d6 + 1`, and any word for what it counts."""
        words = self._words
        while plain(words.peek()) in _OPERATORS and _is_amount(words.peek(1)):
            text += f" {words.take(2)}"
        if text[-1] in _OPERATORS and _is_amount(words.peek()):
            text += f" {words.take()}"
        if not _is_amount(words.peek(1)):
            words.take_any(_UNITS)
        return self._add(category, text)

    # Flags

    def _take_dashed_flag(self) -> bool:
        words = self._words
        typed = plain(words.peek())
        if typed == "-a":
            typed = "--apply"
        if not typed.startswith("--"):
            return False
        flags = lexicon.all_flags(tuple(SCHEMAS)) | {lexicon.TARGET.key: lexicon.TARGET}
        name, equals, value = typed.partition("=")
        words.take()
        if key(name) in ("full", "telegraph"):
            return self._add(Category.WORD, word=self._lexicon.entries[key(name)].word)
        if key(name) not in flags:
            hint = suggest(name.lower(), [f"--{dashed(known)}" for known in flags])
            raise InputError(f"A short line has no flag {quote(name)}.{hint}")
        flag = flags[key(name)]
        if not flag.metavar:
            return self._add(Category.FLAG, flag.key, 1)
        if not (equals or words):
            raise InputError(f"{name} needs a value: {name} {flag.metavar}")
        return self._add(Category.FLAG, flag.key, value if equals else words.take())

    def _take_named_flag(self) -> bool:
        """Take a flag's name and its value: `score 3`, `mod=-1`, `tn12`, `until end`."""
        words = self._words
        if words.peek().lower() in UNTIL and self._has(Category.CONDITION):
            return self._take_until(words.take().lower())
        found = re.fullmatch(r"([A-Za-z_-]+?)(?:=(.+)|(\d+))?", words.peek())
        name = key(found[1]) if found else ""
        flag = self._lexicon.flags.get(DAMAGE.key if name == "dmg" else name)
        if not found or flag is None or self._words.phrase_length(self._lexicon.entries) > 1:
            return False
        attached = found[2] or found[3]
        if not attached and flag is lexicon.UNTIL and words.peek(1).lower() == "the":
            words.take()
        value = attached or words.peek(1)
        if not self._fits(flag, value) or (found[3] and flag.key != VS.key):
            return False
        words.take(1 if attached else 2)
        if flag is lexicon.UNTIL:
            return self._take_until(value.lower())
        return self._add(Category.FLAG, flag.key, plain(value))

    def _take_until(self, moment: str) -> bool:
        """Take what may follow `end`, as in `until end of vorr's next turn`."""
        words = self._words
        self._add(Category.FLAG, lexicon.UNTIL.key, moment)
        if words.take_any(["of"]):
            words.take_any(["the", "its", "his", "her", "their"])
            if words.peek().lower() not in ("next", "turn"):
                self._add(Category.FLAG, lexicon.OF.key, re.sub("['’]s$", "", words.take()))
            words.take_any(["next"])
            words.take_any(["turn"])
        return True

    def _fits(self, flag: Flag[object], value: str) -> bool:
        if flag is lexicon.UNTIL:
            return value.lower() in UNTIL
        if flag.metavar == "N" or flag.key == lexicon.ROUNDS.key:
            is_rung = flag.key == VS.key and key(value) in self._lexicon.rungs
            return is_rung or all(map(is_result, value.lower().removesuffix("d").split(",")))
        if flag.key == DAMAGE.key:
            return bool(self._parts) and (is_result(value) or _is_amount(value))
        return bool(value)

    # Other words

    def _has(self, category: Category) -> bool:
        return any(part.category is category for part in self._parts)

    def _take_phrase(self) -> bool:
        rest = self._words.rest()
        own, own_length = phrase_in(self._own, rest)
        entry, length = phrase_in(self._lexicon.entries, rest)
        if own and own_length >= length and not self._is_plain_healing(entry):
            entry, length = own, own_length
        if entry is None:
            return False
        if entry.word and entry.word.sense is Sense.OWN and not self._own_thing_follows():
            raise HintedError(f"Say who {quote(rest[0])} is, by name.")
        self._words.take(length)
        if entry.word and self._take_after_small_word(entry.word.sense):
            return True
        return self._add(entry.category, entry.name, entry.value, entry.word)

    def _own_thing_follows(self) -> bool:
        following = self._words.rest()[1:]
        entry = phrase_in(self._lexicon.entries, following)[0]
        return bool(following) and following[0].isalpha() and not (entry and entry.word)

    def _take_scenery(self) -> bool:
        """Read `behind a crate` as cover, and pass over `from the falling bell`."""
        small, *rest = (word.lower() for word in self._words.rest())
        if small not in ("behind", "from", "of") or not rest or rest[0] not in ("a", "an", "the"):
            return False
        things = list(takewhile(str.isalpha, rest[1:]))
        is_known = bool(things) and key(things[-1]) in self._lexicon.entries
        if not things or is_known or any(map(self._names.resembles, things)):
            return False
        self._words.take(2 + len(things))
        if small == "behind":
            return self._add(Category.CONDITION, "cover")
        return self._add(Category.WORD, word=Word(Sense.FILLER, small))

    def _take_story(self) -> bool:
        """Pass over the verb of `pcs sneak dex 12`, where the test says what is done."""
        entry = phrase_in(self._lexicon.entries, self._words.rest()[1:])[0]
        is_before_a_test = entry is not None and entry.category is Category.TEST
        if not (is_before_a_test and self._parts and self._parts[-1].who):
            return False
        word = self._words.peek()
        is_a_verb = word.endswith("s") or lexicon.is_a_test(word)
        if not is_a_verb or self._names.resembles(word):
            return False
        self._words.take()
        return self._add(Category.WORD, word=Word(Sense.FILLER, word))

    def _is_plain_healing(self, entry: Entry | None) -> bool:
        """Tell `dov heals mara 4` from the use of an ability that is called Heal."""
        is_healing = bool(entry and entry.word and entry.word.sense is Sense.HEAL)
        return is_healing and any(map(_is_amount, self._words.rest()))

    def _take_after_small_word(self, sense: Sense) -> bool:
        """Take the number that `for`, `by`, `to` or `vs` belongs to, if one follows."""
        words, following = self._words, self._words.peek()
        is_a_span = words.peek(1).lower() in _SPANS
        if sense in (Sense.FOR, Sense.FROM) and _is_amount(following) and not is_a_span:
            return self._add_amount(Category.AMOUNT, plain(words.take()))
        if sense is Sense.TO and is_number(following):
            value = plain(words.take())
            words.take_any(_UNITS)
            return self._add(Category.FLAG, lexicon.TO.key, value)
        if sense is Sense.VERSUS and self._fits(VS, following) and following:
            return self._add(Category.FLAG, VS.key, plain(words.take()))
        return sense is Sense.FOR and is_a_span

    def _take_conditions(self) -> bool:
        """Take `-prone`, `note:marked` or `dazed,prone`."""
        words = self._words
        word = plain(words.peek())
        if word.startswith("-") and word[1:] and not word.lower().endswith(".toml"):
            length = max(phrase_in(self._lexicon.entries, [word[1:], *words.rest()[1:]])[1], 1)
            return self._add(Category.ENDING, plain(words.take(length))[1:])
        names = [name for name in word.split(",") if name and "=" not in name]
        entries = [self._lexicon.entries.get(key(name)) for name in names]
        are_conditions = [
            name.lower().startswith(NOTE) or (entry and entry.category is Category.CONDITION)
            for name, entry in zip(names, entries, strict=True)
        ]
        if names and all(are_conditions):
            return self._add(Category.CONDITION, words.take())
        held = self._actor.conditions if self._actor else ()
        if any(key(condition.name.removeprefix(NOTE)) == key(word) for condition in held):
            return self._add(Category.CONDITION, words.take())
        return self._take_word_of_ability()

    def _take_word_of_ability(self) -> bool:
        """A whole word of an ability's name beats the start of someone's name."""
        abilities = self._actor.abilities if self._actor else ()
        wanted = f"-{slug(self._words.peek())}-"
        if self._actor and any(wanted in f"-{slug(one.name)}-" for one in abilities):
            return self._add(Category.ABILITY, ability_named(self._actor, self._words.take()).name)
        return False

    def _take_start(self) -> bool:
        """Take the start of an ability's, a weapon's or a test's name."""
        actor, word = self._actor, self._words.peek()
        if actor and abilities_named(actor, word):
            return self._add(Category.ABILITY, ability_named(actor, self._words.take()).name)
        if actor and matching(word, actor.weapons):
            return self._add(Category.FLAG, WEAPON.key, self._words.take())
        for weapon in actor.weapons if actor else ():
            if slug(word) in slug(weapon.name).split("-"):
                self._words.take()
                return self._add(Category.FLAG, WEAPON.key, weapon.name)
        games = [actor.system] if actor else self._context.games() or list(SCHEMAS)
        if not is_result(word) and any(SCHEMAS[game].has_test_form(word) for game in games):
            return self._add(Category.TEST, self._words.take())
        return actor is not None and self._take_start_of_test()

    def _take_start_of_test(self) -> bool:
        entries = {**self._lexicon.entries, **self._own}
        tests = [
            name
            for name, entry in entries.items()
            if entry.name == name and entry.category is Category.TEST
        ]
        for length in (3, 2, 1):
            words = self._words.rest()[:length]
            typed = key(" ".join(words))
            fitting = sorted((test for test in tests if typed and test.startswith(typed)), key=len)
            # `de` starts both dex and dexterity, which are one test.
            if fitting and all(test.startswith(fitting[0]) for test in fitting):
                self._words.take(len(words))
                return self._add(Category.TEST, fitting[0])
            if fitting:
                raise InputError(
                    f"{quote(spaced(typed))} could be {listing(map(spaced, fitting))}."
                )
        return False


def _without_commas(words: Sequence[str]) -> list[str]:
    """Read `mara, oskar` as `mara and oskar`. After a number or a flag, a comma is only a pause."""
    read = []
    for word in words:
        is_listed = word.endswith((",", ":", ";")) and word[0] != "-" and "," not in word[:-1]
        if not is_listed:
            read.append(word)
        elif is_result(word[:-1]) or not word[:-1] or word[-1] != ",":
            read += filter(None, [word[:-1]])
        else:
            read += [word[:-1], "&"]
    return read


def own_words(blocks: Sequence[Block]) -> dict[str, Entry]:
    """Return the whole names of these characters' abilities, weapons and tests."""
    first = blocks[0]
    own = {"unarmed": Entry(Category.FLAG, "no weapon", WEAPON.key, "unarmed")}
    for test in game_of(first).own_tests(first):
        own[key(test)] = Entry(Category.TEST, "a test", key(test))
    for block in blocks[:20]:
        for weapon in block.weapons:
            if key(weapon.name) != "attack":
                own[key(weapon.name)] = Entry(Category.FLAG, "a weapon", WEAPON.key, weapon.name)
    for ability in first.abilities:
        own[key(ability.name)] = Entry(Category.ABILITY, "an ability", ability.name)
    return own


class Clause:
    """The parts of a line. Each is taken by whatever gives it a meaning, and none may be left."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self.parts = list(parts)
        self._left = [part for part in parts if not _is_small(part)]

    def has(self, category: Category) -> bool:
        return any(part.category is category for part in self._left)

    def has_flag(self, flag: Flag[object]) -> bool:
        return any(part.category is Category.FLAG and part.name == flag.key for part in self._left)

    def has_word(self, sense: Sense) -> bool:
        return any(part.sense is sense for part in self.parts)

    def left(self) -> list[Part]:
        return list(self._left)

    def take(self, category: Category) -> list[Part]:
        taken = [part for part in self._left if part.category is category]
        self._left = [part for part in self._left if part.category is not category]
        return taken

    def take_names(self, category: Category) -> list[str]:
        return [part.name for part in self.take(category)]

    def take_part(self, taken: Part) -> None:
        self._left = [part for part in self._left if part is not taken]

    def take_flag(self, flag: Flag[object]) -> str | None:
        """Take a flag's value. A switch that is given has the value 1."""
        for part in self._left:
            if part.category is Category.FLAG and part.name == flag.key:
                self.take_part(part)
                return str(part.value)
        return None

    def take_flags(self, given: Flags) -> Flags:
        """Take all the flags, and add those that a command was given."""
        declared = lexicon.all_flags(tuple(SCHEMAS)) if self.has(Category.FLAG) else {}
        flags = dict(given.typed)
        for part in self.take(Category.FLAG):
            flag, earlier = declared.get(part.name), flags.get(part.name)
            if flag and flag.repeats and flag.metavar:
                flags[part.name] = [
                    *(earlier if isinstance(earlier, list) else ()),
                    str(part.value),
                ]
            elif flag and flag.repeats:
                flags[part.name] = (earlier if isinstance(earlier, int) else 0) + 1
            elif isinstance(part.value, int):
                flags[part.name] = True
            elif earlier is not None and key(str(earlier)) != key(str(part.value)):
                both = f"{quote(earlier)} and {quote(part.value)}"
                raise InputError(f"{spaced(part.name).capitalize()} is given twice, as {both}.")
            else:
                flags[part.name] = part.value
        return Flags(flags)

    def words_with(self, replaced: Part, *words: str) -> list[str]:
        """Return the line with other words in place of one part."""
        return [word for part in self.parts for word in (words if part is replaced else part.words)]


def _is_small(part: Part) -> bool:
    small = (Sense.AND, Sense.BE, Sense.FROM, Sense.TO, Sense.VERSUS, Sense.FILLER, Sense.OWN)
    return part.sense in small


def refuse_what_is_left(clause: Clause, what: str, *hints: Sequence[str]) -> None:
    """Refuse a line with a part that nothing has taken. `what` is what the rest of it says."""
    if left := clause.left():
        raise HintedError(f"{quote(left[0].text)} has no part in {what}.", *hints)
