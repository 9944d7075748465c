"""A character as it is stored and piped: what the GM chose, and its present state."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum, auto
from typing import Generic, Protocol, TypeVar

from gmkit import limits
from gmkit.errors import FieldError
from gmkit.games.common.written import Keys, ListEntry, Writable, Written, written_keys
from gmkit.record import Record, replace
from gmkit.words import plain, quote, slug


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


class Role(StrEnum):
    """Which of a pairing's two characters an effect falls on."""

    ACTOR = auto()
    OTHER = auto()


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


class End(Record):
    """When a condition ends: after so many rounds, or at the start or end of a turn."""

    moment: Moment
    left: int = 1
    of: str = ""
    """Whose turn, if not the bearer's."""
    begun: bool = False
    """Whether that turn has come in this round. Rounds are then counted from the next."""


class Condition(Writable):
    name: str
    end: End | None = None
    """The end that the GM gave. The game's rules may end it sooner."""

    @property
    def rounds(self) -> int | None:
        return self.end.left if self.end and self.end.moment is Moment.NEW_ROUND else None

    def written(self) -> str | Keys:
        if self.end is None:
            return self.name
        entry: Keys = {"rounds": self.rounds} if self.rounds else {"until": self.end.moment.value}
        entry |= {"of": self.end.of, "begun": self.end.begun}
        return {"name": self.name} | {part: value for part, value in entry.items() if value}


class Ability(ListEntry, kw_only=True):
    text: str = ""
    telegraph: str = ""
    test: str = ""
    attack: bool = False
    damage: int | str | None = None
    half: bool = False
    heals: int | str | None = None
    inflicts: tuple[Condition, ...] = ()
    targets: int | str | None = None
    """How many it catches in a simulation: a number, or `all`."""
    uses: int | None = None
    cooldown: int = 0

    @property
    def acts(self) -> bool:
        return bool(self.test or self.attack or self.inflicts) or self.heals is not None


class Origin(Record):
    """The sheet that a character came from, which tells what play has changed since."""

    sheet: Keys
    """Every key that it gave, an empty list or 0 wounds too."""
    is_from_file: bool = False
    """False for one that was made at the table."""
    kept_as: str = ""
    """The id of the kept copy that is of this very character, if one is."""


class HasName(Protocol):
    @property
    def name(self) -> str: ...


class AnyWeapon(HasName, Protocol):
    """What the weapons of every game have."""

    @property
    def inflicts(self) -> tuple[Condition, ...]: ...

    @property
    def is_name_alone(self) -> bool: ...

    def written(self) -> Keys: ...


class AnyStats(Protocol):
    """What the stats of every game have."""

    @property
    def weapons(self) -> Sequence[AnyWeapon]: ...

    @property
    def abilities(self) -> Sequence[Ability]: ...

    def written(self) -> Keys: ...


class _NoStats(Written):
    weapons: tuple[AnyWeapon, ...] = ()
    abilities: tuple[Ability, ...] = ()


S = TypeVar("S", bound=AnyStats, covariant=True)


class BlockOf(Record, Generic[S], kw_only=True):
    """A character of a game whose stats are `S`. That game's Schema makes it."""

    kind: Kind
    system: str
    name: str
    stats: S
    side: Side
    max_hp: int | None = None
    """The maximum that the GM gave, in place of the game's."""
    health_dice: str | None = None
    count: int | str | None = None
    gear: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    hidden: bool = False
    telegraphing: str | None = None
    """The name of the ability that is building up."""
    ability_uses: Mapping[str, int] = {}
    """How often each ability has been used in this scene."""
    ability_cooldowns: Mapping[str, int] = {}
    """How many rounds must begin before each can be used again."""
    notes: str | None = None
    custom: Mapping[str, object] = {}
    wounds: int = 0
    conditions: tuple[Condition, ...] = ()
    spelled_out: tuple[str, ...] = ()
    """The keys of every game that the GM gave with their default values."""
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
    def abilities(self) -> Sequence[Ability]:
        return self.stats.abilities

    @property
    def weapons(self) -> Sequence[AnyWeapon]:
        return self.stats.weapons

    @property
    def copies(self) -> int | str:
        """How many join: a number, or dice."""
        return self.count or 1

    def ability(self, name: str | None) -> Ability | None:
        return next((ability for ability in self.abilities if ability.name == name), None)

    def rested(self) -> "BlockOf[S]":
        """Return it with no ability building up, used or cooling down."""
        return replace(self, telegraphing=None, ability_uses={}, ability_cooldowns={})

    def condition(self, name: str) -> Condition | None:
        return next((held for held in self.conditions if held.name == name), None)

    def has(self, condition: HasName) -> bool:
        """Tell whether it has this condition, or the one of this rule."""
        return self.condition(condition.name) is not None

    def among(self, names: Iterable[str]) -> list[str]:
        """Return those of these conditions that it has."""
        if not self.conditions:
            return []
        return [name for name in names if self.condition(name)]

    def without(self, *names: str) -> "BlockOf[S]":
        kept = tuple(held for held in self.conditions if held.name not in names)
        return replace(self, conditions=kept)

    def under(self, *conditions: Condition) -> "BlockOf[S]":
        """Add these conditions. One that it has already takes the new end."""
        held = {condition.name: condition for condition in (*self.conditions, *conditions)}
        return replace(self, conditions=tuple(held.values()))

    def briefly_under(self, names: Iterable[str]) -> "BlockOf[S]":
        """Add the conditions that are given for one command alone."""
        passing = [Condition(name) for name in names if not self.condition(name)]
        return self.under(*passing) if passing else self

    def following(self, ids: Mapping[str, str]) -> "BlockOf[S]":
        """Have the conditions that wait for someone's turn follow these changes of id."""
        moved = (
            replace(held, end=replace(held.end, of=ids[held.end.of]))
            for held in self.conditions
            if held.end and held.end.of in ids
        )
        return self.under(*moved)

    def written(self) -> Keys:
        """Return the keys of its sheet, without its name, game, wounds and conditions."""
        common = written_keys(self, common_defaults(self.kind), self.spelled_out)
        return self.stats.written() | common

    def table(self) -> Keys:
        """Return the whole block as TOML keys."""
        table = {"name": self.name, "system": self.system, **self.written()}
        if self.wounds:
            table["wounds"] = self.wounds
        if self.conditions:
            table["conditions"] = [held.written() for held in self.conditions]
        return table


Block = BlockOf[AnyStats]
"""A character of any game."""


def usual_side(kind: Kind) -> Side:
    return Side.PARTY if kind is Kind.PC else Side.FOE


def common_defaults(kind: Kind) -> Keys:
    """Return the keys that every game has, in the order that they are written."""
    return {
        "max_hp": None,
        "health_dice": None,
        "count": None,
        "side": usual_side(kind),
        "gear": (),
        "tags": (),
        "hidden": False,
        "telegraphing": None,
        "ability_uses": {},
        "ability_cooldowns": {},
        "notes": None,
        "custom": {},
    }


def stand_in(name: str = "Player", kind: Kind = Kind.PC) -> Block:
    """Make a character with no sheet, and as yet no game."""
    return BlockOf(
        kind=kind, system="", name=name, stats=_NoStats(), side=usual_side(kind), sheetless=True
    )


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


OF_ABILITIES_IN_PLAY = ("telegraphing", "ability_uses", "ability_cooldowns")
"""The keys that last for one scene."""
