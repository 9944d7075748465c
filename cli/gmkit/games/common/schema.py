"""What a game declares as data. Reading files, help and Tab need only this much of it."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Generic, TypeVar

from gmkit.games.common.block import (
    AnyStats,
    Block,
    BlockOf,
    Kind,
    Side,
    common_defaults,
    stand_in,
    usual_side,
)
from gmkit.games.common.condition_rules import ConditionRule
from gmkit.games.common.fields import Field, Ruling, typed_values
from gmkit.games.common.flags import HITS, MISSES, CommandName, Flag
from gmkit.games.common.written import Keys, at_their_defaults
from gmkit.record import Record, replace

S = TypeVar("S", bound=AnyStats, covariant=True)


class TurnRules(Record, kw_only=True):
    copies_share: bool = True
    has_openings: bool = False
    """Whether an attack can let its target strike back at once."""
    passes_to_target: bool = False
    attacks: int = 1
    counts_points: bool = False
    """Whether each of those attacks is an Action Point, which tricks cost too."""
    choices: tuple[str, ...] = ()
    """What else someone might do in a fight, which a simulation leaves out."""


_NO_RULE = ConditionRule(name="")


class Schema(Record, Generic[S]):
    name: str
    title: str
    stats: Callable[[Keys], S]
    """Makes its stats, which have an attribute for each of its fields."""
    fields: tuple[Field, ...]
    flags: Mapping[CommandName, tuple[Flag[object], ...]]
    conditions: Mapping[str, ConditionRule] = MappingProxyType({})
    rulings: tuple[Ruling[object], ...] = ()
    turns: TurnRules = TurnRules()
    tests: tuple[str, ...] = ()
    more_tests: tuple[str, ...] = ()
    """TESTs that tell no game, since another game's GM may use the same words."""
    test_synonyms: Mapping[str, str] = MappingProxyType({})
    """Everyday words for tests, which only the prompt takes."""
    number_words: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    """Words that ask for a number, besides its keys. Each has the labels of the rows it means."""
    weapon_numbers: str = "1d6"
    """An example of what follows a weapon's name."""
    rungs: tuple[str, ...] = ()
    """The names of its difficulties. Where it has them, a player's lone number is her total."""
    has_test_form: Callable[[str], bool] = lambda test: False
    """Tells whether a TEST that is not among `tests` is written as this game's are."""
    verify: Callable[[Keys, Kind], Keys] = lambda keys, kind: keys
    """Checks a block's keys against each other, and returns them tidied."""
    verify_test: Callable[[str, Keys], None] = lambda test, keys: None
    """Checks the test that an ability forces. It also gets the keys of the ability's owner."""
    printed_names: Mapping[str, str] = MappingProxyType({})
    """The game's own words for keys, which a file of this game may use in their place."""
    key_hints: Mapping[str, str] = MappingProxyType({})
    """For a key that looks as if it should count and does not: what to write in its place."""
    number_hints: Mapping[str, str] = MappingProxyType({})
    """By command: the flags that bare numbers may have been meant for."""

    def block(self, kind: Kind, name: str, keys: Keys) -> BlockOf[S]:
        """Make a character from keys that have been read. They get their types here."""
        defaults = common_defaults(kind)
        common = {key: keys[key] for key in defaults if key in keys}
        for key in common.keys() & {"gear", "tags"}:
            common[key] = tuple(common[key])
        spelled_out = at_their_defaults(common, defaults)
        common["side"] = Side(common.get("side", usual_side(kind)))
        stats = self.stats(typed_values(self.fields, keys))
        return BlockOf(
            kind=kind, system=self.name, name=name, stats=stats, spelled_out=spelled_out, **common
        )

    def with_keys(self, block: Block, keys: Keys) -> Block:
        """Return a character in its present state, with another sheet."""
        return replace(
            self.block(block.kind, block.name, keys),
            wounds=block.wounds,
            conditions=block.conditions,
            sheetless=block.sheetless,
            origin=block.origin,
        )

    def stand_in(self, name: str, kind: Kind) -> Block:
        return self.with_keys(stand_in(name, kind), {})

    def flags_of(self, command: CommandName) -> tuple[Flag[object], ...]:
        in_any_game = (HITS, MISSES) if command in (CommandName.DUEL, CommandName.LAST) else ()
        return *self.flags.get(command, ()), *in_any_game

    def rule(self, condition: str) -> ConditionRule:
        return self.conditions.get(condition, _NO_RULE)

    def putting_out(self, block: Block) -> list[str]:
        """Return the conditions that take this character out of the fight."""
        return [held.name for held in block.conditions if self.rule(held.name).puts_out]

    def stopping(self, block: Block) -> list[str]:
        """Return the conditions that leave this character no action."""
        return block.among(name for name, rule in self.conditions.items() if rule.stops_action)
