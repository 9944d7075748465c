"""What a line asks for. The grammar makes these, and the commands carry them out."""

from collections.abc import Sequence

from gmkit.games.common.block import Ability
from gmkit.games.common.flags import CommandName, Flags
from gmkit.language.who import Who
from gmkit.record import Record
from gmkit.words import dashed, slug


class LineRequest(Record):
    def command(self) -> list[str]:
        """Return the command that would ask for the same, which is what the log keeps."""
        return []


class CommandLine(LineRequest):
    """A line that is a command, or is only short for one."""

    words: Sequence[str]
    meaning: str = ""
    """What it does, where the line says more than its command's help."""
    is_a_correction: bool = False
    """Whether it is meant for the step just taken, as `make that 2` is."""

    def command(self) -> list[str]:
        return list(self.words)


class Manner(Record, kw_only=True):
    """How a contest is to be run."""

    apply: bool | None = None
    """None leaves it to where it is run: only the prompt applies a loss unasked."""
    odds: bool = False
    pair: bool = False
    free: bool = False

    def words(self) -> list[str]:
        given = {"pair": self.pair, "free": self.free, "odds": self.odds}
        given |= {"no-apply": self.apply is False}
        return [f"--{name}" for name, is_given in given.items() if is_given]


class ContestRequest(LineRequest, kw_only=True):
    """An attack, a Save or a check; or the use of an ability, which may be any of them."""

    kind: CommandName
    actors: Who
    """Those who attack, are saved against, are tested, or use the ability."""
    others: Who | None = None
    test: str = ""
    ability: Ability | None = None
    flags: Flags = Flags()
    results: Sequence[str] = ()
    """The numbers that were announced, as yet dealt to no one."""
    manner: Manner = Manner()
    is_short: bool = False
    """Whether it came of a short line, which also applies what a trick brings."""

    def command(self) -> list[str]:
        others = [self.others.text] if self.others else []
        against = ["--against", *others] if others else []
        if self.ability:
            start = ["npc", "use", self.actors.text, slug(self.ability.name), *others]
        elif self.kind is CommandName.DUEL:
            start = ["duel", self.actors.text, *others]
        elif self.kind is CommandName.SAVE:
            start = [
                "save",
                *others,
                *(["--against", self.actors.text] if self.actors.text else []),
            ]
        else:
            start = ["check", self.actors.text, *filter(None, [dashed(self.test)]), *against]
        applying = ["--apply"] if self.manner.apply else []
        return [*start, *self.manner.words(), *flag_words(self.flags), *applying]


class TelegraphRequest(LineRequest):
    who: Who
    ability: Ability

    def command(self) -> list[str]:
        return ["npc", "use", self.who.text, slug(self.ability.name), "--telegraph"]


class OpportunityRequest(LineRequest):
    """The last attack's target strikes back."""

    words: Sequence[str]


class HealthRequest(LineRequest, kw_only=True):
    """With no change of any sort, it only shows their health."""

    who: Who | None
    change: str = ""
    """A number or dice, with its sign."""
    to: int | None = None
    full: bool = False
    once: bool = False
    flags: Flags = Flags()

    def command(self) -> list[str]:
        words = ["health", *([self.who.text] if self.who else []), *filter(None, [self.change])]
        if self.to is not None:
            words += ["--to", str(self.to)]
        words += [flag for flag, is_on in (("--full", self.full), ("--once", self.once)) if is_on]
        return [*words, *flag_words(self.flags)]


class ConditionRequest(LineRequest, kw_only=True):
    who: Who | None
    conditions: str
    """With commas between, as `--condition` takes them."""
    is_ending: bool = False
    rounds: int | None = None
    until: str | None = None
    of: str | None = None

    def command(self) -> list[str]:
        words = ["condition", "remove" if self.is_ending else "add"]
        words += [*([self.who.text] if self.who else []), self.conditions]
        for flag, value in (("--rounds", self.rounds), ("--until", self.until), ("--of", self.of)):
            words += [flag, str(value)] if value else []
        return words


class Question(LineRequest):
    """It asks for some of a character's numbers, or with no words for all that players meet."""

    who: Who
    words: Sequence[str] = ()
    flags: Flags = Flags()

    def command(self) -> list[str]:
        return ["npc", "tn", self.who.text, *map(dashed, self.words), *flag_words(self.flags)]


class MendRequest(LineRequest, kw_only=True):
    names: Sequence[str] = ()
    """Whose part of which contest. They may have left the scene since."""
    results: Sequence[str] = ()
    conditions: Sequence[str] = ()
    """Those that the target had all along."""
    switches: Sequence[str] = ()
    """The flags that were given as words, such as `adv`. They are for whoever is named."""
    damages: Sequence[str] = ()
    """One for each hit of the last attack."""
    target: str = ""
    is_of_the_latest: bool = False
    """Whether it may reach no further back than the last contest."""
    flags: Flags = Flags()
    apply: bool | None = None

    def command(self) -> list[str]:
        words = ["last", *self.names, *self.results, *self.conditions, *flag_words(self.flags)]
        words += ["--damage", ",".join(self.damages)] if self.damages else []
        words += ["--target", self.target] if self.target else []
        return [*words, *(["--apply"] if self.apply else [])]


class GameRequest(LineRequest):
    """It names the game for the lines that follow."""

    game: str


def flag_words(flags: Flags) -> list[str]:
    """Write flags out again, as a shell would need them."""
    words = []
    for name, value in flags.typed.items():
        flag = f"--{dashed(name)}"
        if isinstance(value, int):
            words += [flag] * value
        else:
            for item in value if isinstance(value, list) else [value]:
                words += [flag, item]
    return words
