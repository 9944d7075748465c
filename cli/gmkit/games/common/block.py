"""A character as it is stored and piped: what the GM chose, and its present state."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from gmkit import limits
from gmkit.errors import FieldError
from gmkit.words import plain, quote, slug

S = TypeVar("S", covariant=True)

Keys = dict[str, Any]
"""The keys of a stat block or of one of its entries, as TOML holds them."""


class Kind(StrEnum):
    """Whose rules a character follows."""

    NPC = auto()
    PC = auto()


KINDS = tuple(Kind)


class Side(StrEnum):
    """Who a character fights for."""

    PARTY = auto()
    FOE = auto()
    NEUTRAL = auto()


EXITS = ("fled", "surrendered")
"""The conditions that take a character out of the fight unhurt, in any game."""


class Moment(StrEnum):
    """Something that can end a condition."""

    NEW_ROUND = "round"
    TURN_START = "start"
    TURN_END = "end"
    TURN_SKIPPED = auto()
    TURN_PUT_OFF = auto()
    TURNS_STOP = auto()
    SCENE_END = auto()
    ATTACKING = auto()
    WOUNDED = auto()
    BACK_UP = auto()


class End(NamedTuple):
    """When a condition ends: after so many rounds, or at the start or end of a turn."""

    moment: Moment
    left: int = 1
    of: str = ""
    """Whose turn, if not the bearer's."""
    begun: bool = False
    """Whether that turn has come in this round. Rounds are then counted from the next."""


class Condition(NamedTuple):
    name: str
    end: End | None = None
    """The end that the GM gave. The game's rules may end it sooner."""

    @property
    def rounds(self) -> int | None:
        return self.end.left if self.end and self.end.moment is Moment.NEW_ROUND else None

    def entry(self) -> str | Keys:
        """Return it as it is written in a block."""
        if self.end is None:
            return self.name
        entry: Keys = {"rounds": self.rounds} if self.rounds else {"until": self.end.moment.value}
        entry |= {"of": self.end.of, "begun": self.end.begun}
        return {"name": self.name} | {part: value for part, value in entry.items() if value}


class Origin(NamedTuple):
    """The sheet that a character came from, which tells what play has changed since."""

    sheet: Keys
    """Every key that it gave, an empty list or 0 wounds too."""
    is_from_file: bool = False
    """False for one that was made at the table."""
    kept_as: str = ""
    """The id of the kept copy that is of this very character, if one is."""


class BlockOf(NamedTuple, Generic[S]):
    """A character of a game whose stats are `S`. That game's Schema makes it."""

    kind: Kind
    side: Side
    system: str
    name: str
    keys: Keys
    """What the GM gave, checked, and kept to be written out again."""
    stats: S
    """The game's own keys as typed values, for its rules."""
    wounds: int = 0
    conditions: tuple[Condition, ...] = ()
    sheetless: bool = False
    """Whether it is a stand-in, whose numbers come from the flags."""
    origin: Origin | None = None

    @property
    def id(self) -> str:
        return slug(self.name)

    @property
    def family(self) -> str:
        """The id that it shares with its copies."""
        return unnumbered(self.id)[0]

    @property
    def is_player(self) -> bool:
        return self.kind is Kind.PC

    @property
    def is_ally(self) -> bool:
        return self.side is Side.PARTY and not self.is_player

    @property
    def abilities(self) -> Sequence[Keys]:
        return self.keys.get("abilities") or ()

    @property
    def telegraphing(self) -> Keys | None:
        """The ability that is building up."""
        name = self.keys.get("telegraphing")
        return next((each for each in self.abilities if each["name"] == name), None)

    @property
    def max_hp(self) -> int | None:
        """The maximum that the GM gave, in place of the game's."""
        return self.keys.get("max_hp")

    @property
    def health_dice(self) -> str | None:
        return self.keys.get("health_dice")

    @property
    def copies(self) -> int | str:
        """How many join: a number, or dice."""
        return self.keys.get("count") or 1

    @property
    def hidden(self) -> bool:
        return bool(self.keys.get("hidden"))

    @property
    def tags(self) -> Sequence[str]:
        return self.keys.get("tags") or ()

    @property
    def custom(self) -> Mapping[str, object]:
        return self.keys.get("custom") or {}

    @property
    def weapon_entries(self) -> Sequence[Keys]:
        return self.keys.get("weapons") or ()

    def condition(self, name: str) -> Condition | None:
        return next((held for held in self.conditions if held.name == name), None)

    def has(self, name: str) -> bool:
        return self.condition(name) is not None

    def among(self, names: Iterable[str]) -> list[str]:
        """Return those of these conditions that it has."""
        return [name for name in names if self.has(name)] if self.conditions else []

    def without(self, *names: str) -> "BlockOf[S]":
        kept = tuple(held for held in self.conditions if held.name not in names)
        return self._replace(conditions=kept)

    def without_key(self, common_key: str) -> "BlockOf[S]":
        """Drop a key that every game has. A game's own would have to leave `stats` too."""
        return self._replace(keys={k: value for k, value in self.keys.items() if k != common_key})

    def under(self, *conditions: Condition) -> "BlockOf[S]":
        """Add these conditions. One that it has already takes the new end."""
        held = {each.name: each for each in (*self.conditions, *conditions)}
        return self._replace(conditions=tuple(held.values()))

    def briefly_under(self, names: Iterable[str]) -> "BlockOf[S]":
        """Add the conditions that are given for one command alone."""
        passing = [Condition(name) for name in names if not self.has(name)]
        return self.under(*passing) if passing else self

    def following(self, ids: Mapping[str, str]) -> "BlockOf[S]":
        """Have the conditions that wait for someone's turn follow these changes of id."""
        moved = (
            held._replace(end=held.end._replace(of=ids[held.end.of]))
            for held in self.conditions
            if held.end and held.end.of in ids
        )
        return self.under(*moved)

    def table(self) -> Keys:
        """Return the whole block as TOML keys."""
        table = {"name": self.name, "system": self.system, **self.keys}
        if self.wounds:
            table["wounds"] = self.wounds
        if self.conditions:
            table["conditions"] = [held.entry() for held in self.conditions]
        return table


Block = BlockOf[object]
"""A character of any game."""


def usual_side(kind: Kind) -> Side:
    return Side.PARTY if kind is Kind.PC else Side.FOE


def stand_in(name: str = "Player", kind: Kind = Kind.PC) -> Block:
    """Make a character with no sheet, and as yet no game."""
    return BlockOf(kind, usual_side(kind), "", name, {}, None, sheetless=True)


def unnumbered(name: str) -> tuple[str, int | None]:
    """Split `Guard 2` into the name that its copies share, and its number."""
    base = name.rstrip("0123456789")
    digits, stem = name[len(base) :], base.rstrip(" -_#")
    if stem and stem != base and 0 < len(digits) < 10:
        return stem, int(digits)
    return name, None


def check_name(name: str) -> str:
    name = name.strip()
    if not plain(name):
        raise FieldError("name", 'A stat block needs a name, such as name = "Guard".')
    if len(name) > limits.NAME.most:
        raise FieldError("name", f"The name {quote(name)} is past the limit of {limits.NAME}.")
    return name
