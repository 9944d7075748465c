"""The one table of the short lines and their words.

The grammar, `?`, the menu and the man page all read it. To add a word, put it in a row.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, StrEnum, auto

from gmkit.record import Record
from gmkit.words import key

COMMANDS = (
    *("npc", "pc", "health", "condition", "duel", "save", "check", "last", "matchup", "simulate"),
    *("roll", "flip", "deck", "hand", "scene", "next", "undo", "redo", "log", "note", "recap"),
    *("rules", "init", "completion", "man", "play", "help"),
)


class Sense(Enum):
    """What a word does in a line."""

    # Words that begin a line, and take all the rest of it
    ADD = auto()
    SET = auto()
    SYSTEM = auto()
    ORDER = auto()
    COMMAND = auto()
    """It is short for the command that is its value."""
    LATE_DAMAGE = auto()
    OPPORTUNITY = auto()
    CORRECT = auto()
    """It mends the last contest with what follows."""
    ASK = auto()
    QUIT = auto()
    # Verbs
    ATTACK = auto()
    HIT = auto()
    MISS = auto()
    SAVE = auto()
    HURT = auto()
    TAKE = auto()
    HEAL = auto()
    FULL = auto()
    KILL = auto()
    FALL = auto()
    GAIN = auto()
    """Its subject gains the condition that is its value, or those that follow."""
    END = auto()
    RETURN = auto()
    BECOME = auto()
    """Its subject gets the key and the value that are its value."""
    LEAVE = auto()
    SHOW = auto()
    WAIT = auto()
    TELEGRAPH = auto()
    LATE_CHOICE = auto()
    ROLL = auto()
    # Small words
    AND = auto()
    BE = auto()
    FOR = auto()
    FROM = auto()
    TO = auto()
    VERSUS = auto()
    FILLER = auto()
    OWN = auto()
    """It is passed over before something of the actor's. Elsewhere it stands for a name."""


class Category(Enum):
    """What a part of a line is."""

    WHO = auto()
    WORD = auto()
    """One of the vocabulary's."""
    TEST = auto()
    ABILITY = auto()
    CONDITION = auto()
    ENDING = auto()
    """A condition with a minus before it."""
    FLAG = auto()
    NUMBER_NAME = auto()
    RESULT = auto()
    """A number that a player announces, such as `14` or `5/2`."""
    AMOUNT = auto()
    """Damage or healing: `for 7`, `7 damage`, or dice."""
    CHANGE = auto()
    """A number or dice with a sign."""
    UNKNOWN = auto()


class Topic(StrEnum):
    MAKE = "Make"
    ASK = "Ask"
    ACT = "Act"
    MEND = "Mend"
    END = "End"


class Word(Record):
    sense: Sense
    spellings: str
    """With commas between. A verb also answers to its -s, -ed and -ing."""
    value: str = ""
    ends_conditions: bool = False
    """Whether a condition beside it ends, as in `t1 leaves cover`."""

    @property
    def all_spellings(self) -> list[str]:
        return self.spellings.split(", ")


class Form(Record):
    """A row of the table: some lines, what they mean, and the words that they bring."""

    topic: Topic
    lines: str
    """With two spaces between."""
    meaning: str
    words: Sequence[Word] = ()
    games: Sequence[str] = ()
    """Those that it is for, if not all."""
    is_brief: bool = True
    """Whether `?` has room for it. `? all` shows the rest too."""
    shows: Sequence[Category] = ()
    """A line that is refused, and has a part of this sort, is pointed to this row."""

    def is_for(self, game: str) -> bool:
        return not self.games or game in self.games


_VOIDMARKED, _GHOSTBURN, _METTLE = ["voidmarked"], ["ghostburn"], ["mettle"]
_BY_TOTALS = [*_VOIDMARKED, *_GHOSTBURN]
_MAKE, _ASK, _ACT, _MEND, _END = Topic

FORMS = (
    Form(_MAKE, "pc Mara str 4 dex 2 phys 2 axe 1d8", "a player; also will, hp", games=_VOIDMARKED),
    Form(
        _MAKE, "pc Mara bonus 6 hp 30 knife 4/8/20", "a player; also soft armor", games=_GHOSTBURN
    ),
    Form(_MAKE, "pc Mara poise 5 frame 2 sword chain", "a player; also armor 2", games=_METTLE),
    Form(_MAKE, "add 3 thugs str 2 hp 6 club 1d6", "NPCs; also named, ally", games=_VOIDMARKED),
    Form(
        _MAKE, "add 3 thugs threat 5 smg 4/7/11", "NPCs; or wits hard fort easy", games=_GHOSTBURN
    ),
    Form(_MAKE, "add 3 thugs 3D+3 baton", "Extras; or nature 4 poise 3", games=_METTLE),
    Form(
        _MAKE,
        "add vorr  set t1 hp 12  remove t1",
        "bring in; change; take out",
        [
            Word(Sense.ADD, "add, spawn, new"),
            Word(Sense.SET, "set, change"),
            Word(Sense.LEAVE, "remove, leave, exit, delete", ends_conditions=True),
        ],
    ),
    Form(
        _MAKE,
        "set vorr ability Nova test dex 12 2d6",
        "also half, attack, heals 5",
        games=_VOIDMARKED,
    ),
    Form(
        _MAKE, "set vorr ability Nova test hard 2d6", "also half, attack, heals 5", games=_GHOSTBURN
    ),
    Form(
        _MAKE, "set vorr ability Nova test poise 4 2d6", "also half, attack, heals 5", games=_METTLE
    ),
    Form(_MAKE, "mara hp=30  mara hp+=2", "short for set", is_brief=False),
    Form(
        _MAKE,
        "system mettle",
        "the game from here on",
        [Word(Sense.SYSTEM, "system, game")],
        is_brief=False,
    ),
    Form(
        _ASK,
        "t1  t1 hp  t1 tn  show t1  status",
        "numbers; one; a card; all",
        [
            Word(Sense.SHOW, "show, look, look at, card, sheet, stats, info"),
            Word(Sense.COMMAND, "status, s, hp, round, who, ls, list", "scene"),
            Word(
                Sense.ASK,
                "how, how's, hows, what, what's, whats, which, whose, who's, who is, is, are",
            ),
        ],
    ),
    Form(
        _ACT,
        "mara t1  mara t1 14  mara t1 14 7",
        "attack; her total; damage too",
        games=_BY_TOTALS,
        shows=[Category.WHO],
    ),
    Form(
        _ACT, "mara t1  mara t1 5/2", "attack; her Score/Edge", games=_METTLE, shows=[Category.WHO]
    ),
    Form(
        _ACT, "t1 mara 11  t1-2 attack pcs 7 11", "the player's defence for each", games=_VOIDMARKED
    ),
    Form(_ACT, "t1 mara  t1-2 attack pcs", "NPCs attack, and gmkit rolls", games=_GHOSTBURN),
    Form(_ACT, "t1 mara 4/1  t1-2 attack pcs", "NPCs attack; the player Saves", games=_METTLE),
    Form(
        _ACT,
        "mara attacks t1 free  mara t1 cover",
        "then any weapon, flag by name, or condition of the target's",
        [
            Word(
                Sense.ATTACK, "attack, strike, charge, fight, swing, target, go for, gang up, rush"
            ),
            Word(Sense.ATTACK, "shoot, shot, fire, snipe, blast, throw", "ranged"),
            Word(
                Sense.ATTACK,
                "stab, slash, smash, bash, bite, claw, whack, cut, lunge, swipe",
                "melee",
            ),
            Word(Sense.ATTACK, "punch, kick", "unarmed"),
        ],
        is_brief=False,
    ),
    Form(_ACT, "mara t1 2 1 5 5 4", "the faces that she threw", games=_METTLE, is_brief=False),
    Form(
        _ACT,
        "t1 hits mara for 4  t1 misses mara",
        "no roll: you say how it went",
        [Word(Sense.HIT, "hit"), Word(Sense.MISS, "miss")],
    ),
    Form(
        _ACT,
        "mara dex 10  pcs will 10 12 6",
        "a check: its TN, then totals",
        games=_VOIDMARKED,
        shows=[Category.TEST],
    ),
    Form(
        _ACT,
        "mara bluff t1 17  mara hard 17",
        "a trick or a DL; her total",
        games=_GHOSTBURN,
        shows=[Category.TEST],
    ),
    Form(
        _ACT,
        "mara poise 4 5/2  mara parley t1 5/1",
        "a Check against 4; an Action",
        games=_METTLE,
        shows=[Category.TEST],
    ),
    Form(
        _ACT,
        "t1 parley mara 2/1  mara saves vs t1",
        "her Save against an NPC's Action",
        [Word(Sense.SAVE, "save, resist")],
        games=_METTLE,
        is_brief=False,
    ),
    Form(
        _ACT,
        "vorr telegraph nova  vorr nova pcs",
        "warn of an ability; use it",
        [Word(Sense.TELEGRAPH, "telegraph, wind up, build up")],
        shows=[Category.ABILITY],
    ),
    Form(
        _ACT,
        "t1 -5  heal mara 4  pcs full  t1 dies",
        "a loss or gain, as it stands",
        [
            Word(Sense.HURT, "hurt, deal, does, wound"),
            Word(Sense.TAKE, "take, took, suffer"),
            Word(Sense.TAKE, "lose, lost", ends_conditions=True),
            Word(Sense.HEAL, "heal, regain, recover, restore, patch up", ends_conditions=True),
            Word(Sense.FULL, "full"),
            Word(Sense.KILL, "kill, slay, finish, finish off"),
            Word(Sense.FALL, "die, dead, fall, fell, drop, is down, goes down"),
        ],
        shows=[Category.CHANGE],
    ),
    Form(
        _ACT,
        "t1 cover  t1 cover 2  t1 not cover",
        "a condition; 2 rounds; end it",
        [
            Word(Sense.GAIN, "gain, become, knock, dive, duck"),
            Word(Sense.GAIN, "surge", "surging"),
            Word(Sense.END, "not, no, no longer, end, clear, cure, out of, shake off"),
            Word(Sense.END, "get up, stand up, stand", "prone"),
        ],
        shows=[Category.CONDITION, Category.ENDING],
    ),
    Form(
        _ACT,
        "t1 cover until end  t1 note:marked",
        "through its next turn; a condition of your own",
        is_brief=False,
    ),
    Form(
        _ACT,
        "t1 flees  t1 surrenders  t1 ally",
        "also hidden, revealed, foe",
        [
            Word(
                Sense.GAIN, "flee, run, ran, run away, run off, run for it, retreat, escape", "fled"
            ),
            Word(Sense.GAIN, "surrender, yield, give up", "surrendered"),
            Word(Sense.RETURN, "return, come back"),
            Word(Sense.BECOME, "ally, join the party, join us", "side party"),
            Word(Sense.BECOME, "foe, enemy", "side foe"),
            Word(Sense.BECOME, "switch sides, change sides, defect", "side other"),
            Word(Sense.BECOME, "neutral, bystander", "side neutral"),
            Word(Sense.BECOME, "hidden, hide", "hidden true"),
            Word(Sense.BECOME, "reveal, appear, unhide, emerge, step out, jump out", "hidden -"),
        ],
    ),
    Form(
        _ACT,
        "n  n t1  order mara 15 t1 9  2d6+3",
        "next turn; turn order; a roll",
        [
            Word(Sense.COMMAND, "n, end turn, done", "next"),
            Word(Sense.ORDER, "order, init, initiative"),
            Word(Sense.ROLL, "roll"),
        ],
    ),
    Form(
        _ACT,
        "wait  next round",
        "act last in this round; start a round",
        [
            Word(Sense.WAIT, "wait, delay"),
            Word(Sense.COMMAND, "next round, new round, n round, end round", "scene next"),
        ],
        is_brief=False,
    ),
    Form(
        _MEND,
        "last 14  last cover  last target t2",
        "the last contest, put right",
        games=_BY_TOTALS,
    ),
    Form(
        _MEND, "last 5/2  last cover  last target t2", "the last contest, put right", games=_METTLE
    ),
    Form(
        _MEND,
        "dmg 5  u  redo",
        "the last hit's damage; undo",
        [
            Word(Sense.LATE_DAMAGE, "dmg, damage"),
            Word(Sense.COMMAND, "u, undo that, undo last", "undo"),
            Word(
                Sense.CORRECT,
                "oops, actually, sorry, no wait, make that, make it, that was, wrong target",
            ),
        ],
    ),
    Form(
        _MEND,
        "drama",
        "a Minor NPC's close check flips",
        [Word(Sense.LATE_CHOICE, "drama", "drama")],
        _VOIDMARKED,
    ),
    Form(
        _MEND,
        "opp  normal  last fade",
        "strike back; other cool; Luck",
        [
            Word(Sense.OPPORTUNITY, "opp, opportunity"),
            Word(Sense.LATE_CHOICE, "normal, suppress", "normal"),
        ],
        _GHOSTBURN,
    ),
    Form(
        _MEND,
        "defend 5/2  t1 defends  twist 4/0",
        "a choice, after the throw",
        [Word(Sense.LATE_CHOICE, "defend", "defend"), Word(Sense.LATE_CHOICE, "twist", "twist")],
        _METTLE,
    ),
    Form(
        _END,
        "# text  keep t1  end scene  recap  q",
        "a note; store for another day",
        [
            Word(Sense.COMMAND, "keep", "npc keep"),
            Word(Sense.COMMAND, "end scene, end fight, end combat, end encounter", "scene end"),
            Word(Sense.COMMAND, "new scene, next scene", "scene end"),
            Word(Sense.QUIT, "q, quit, exit"),
        ],
    ),
)
SMALL_WORDS = (
    Word(Sense.AND, "and, &"),
    Word(Sense.BE, "is, are, was, were, get, got"),
    Word(Sense.FOR, "for"),
    Word(Sense.FROM, "from, by"),
    Word(Sense.TO, "to, back to, down to, up to"),
    Word(Sense.VERSUS, "vs, versus, against"),
    Word(Sense.FILLER, "at, on, in, into, behind, past, with, the, a, an, that"),
    Word(Sense.FILLER, "had, it was, the other, back at"),
    Word(
        Sense.FILLER,
        "he, she, they, then, also, just, meant, remaining, surviving, rest of, of the",
    ),
    Word(Sense.OWN, "his, her, its, their"),
    Word(Sense.ROLL, "defend, dodge"),
    Word(Sense.FILLER, "use, cast, try, make, go, goes, has, check, test, now, again, each, both"),
)
"""Words that join the others. A filler can change no line's meaning, so it is passed over."""


def words() -> Iterator[tuple[Word, Form | None]]:
    """Yield every word, with its row."""
    for form in FORMS:
        for word in form.words:
            yield word, form
    for word in SMALL_WORDS:
        yield word, None


def form_of(word: Word) -> Form | None:
    return next((form for other, form in words() if other is word), None)


def stems(word: str) -> list[str]:
    """Return a word as it is, and whatever verbs it could be a form of: `stabbed`, `rallies`."""
    word = key(word)
    forms = [word]
    for ending, stem_ends in (("ies", "y"), ("ied", "y"), ("s", ""), ("es", "")):
        if word.endswith(ending):
            forms.append(word.removesuffix(ending) + stem_ends)
    for ending in ("ed", "ing"):
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            forms += [stem, f"{stem}e", *([stem[:-1]] if stem[-1:] == stem[-2:-1] else [])]
    # Shorter stems would make a verb of a name such as Ted.
    return [word, *(form for form in forms[1:] if len(form) > 1 and len(word) > 3)]


def as_at_the_prompt(advice: str) -> str:
    """Rewrite the shell commands in a message: `gmkit last --twist` is `twist`."""
    if "gmkit " not in advice:
        return advice
    late = [word for word, _ in words() if word.sense is Sense.LATE_CHOICE]
    choices = "|".join(spelling for word in late for spelling in word.all_spellings)
    advice = re.sub(rf": gmkit last --({choices})$", r": type \1", advice)
    advice = re.sub(rf"gmkit last((?: [^ -]\S*)?) --({choices})\b", r"\2\1", advice)
    advice = advice.replace("gmkit last --damage", "dmg").replace("gmkit scene add", "add")
    return re.sub(rf"\bgmkit (?=(?:{'|'.join(COMMANDS)})\b)", "", advice)
