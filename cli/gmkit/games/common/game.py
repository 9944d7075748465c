"""What a game declares about itself, and the way to the rest of its folder."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from types import MappingProxyType
from typing import Any, NamedTuple

from gmkit.games.common.block import Block, Condition, End, Moment
from gmkit.games.common.fields import Field, Flag, HouseRules, Keys, Ruling

_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Health(NamedTuple):
    """The numbers are None for a player whose health is not tracked."""

    hp: int | None
    max_hp: int | None
    level: str
    to_out: int | None
    """The loss that would put the character out of the fight."""
    marks: str = ""
    """Any thresholds that the game prints beside the maximum."""
    impaired: bool = False
    rulings: tuple[str, ...] = ()
    """Those that the maximum depends on."""
    stage: str = ""
    """A word for how badly off it is, where that says more than `level`."""


def up_or_down(max_hp: int, wounds: int) -> Health:
    hp = max(max_hp - wounds, 0)
    return Health(hp, max_hp, "up" if hp else "down", hp)


class CharacterRules(NamedTuple):
    """`RULES` in a game's `character` module."""

    health: Callable[[Block, HouseRules], Health]
    afflict: Callable[[Block, Condition], Block] = Block.under
    rest: Callable[[Block], Block] = lambda block: block
    """A player once the scene has ended."""
    roll_up: Callable[[Keys, Callable[[int], int]], Keys] = lambda known, below: known
    """A new NPC's keys, with whatever the game picks at random."""


class Game(NamedTuple):
    name: str
    title: str
    folder: str
    """Its package, from which `part` loads the modules that docs/architecture.md lists."""
    fields: tuple[Field, ...]
    flags: Mapping[str, tuple[Flag, ...]]
    """By command. Those of `stats` go wherever its keys are flags."""
    conditions: tuple[str, ...] = ()
    late_conditions: tuple[str, ...] = ()
    """Those of `conditions` that came after the first release: a word close to one is kept."""
    rulings: tuple[Ruling[Any], ...] = ()
    verify: Callable[[Keys, str], None] = lambda stats, kind: None
    """Checks the keys of an `npc` or `pc` against each other, and tidies them."""
    weapon_warning: Callable[[Keys], str] = lambda weapon: ""
    """A warning, if the weapon does not do what its name suggests."""
    published_weapons: Mapping[str, Keys] = _NOTHING
    told_by_keys: bool = False
    """Whether its keys mark a block that has no `system`. A later game's cannot: files that are
    already written may hold the same words as keys of the GM's own."""
    hints: Mapping[str, str] = _NOTHING
    """For a key that looks as if it should count and does not: what to write in its place."""
    tests: tuple[str, ...] = ()
    own_tests: Callable[[Block], Sequence[str]] = lambda block: ()
    owns_test: Callable[[str], bool] = lambda test: False
    """Whether a TEST that is not among `tests` is written in this game's own form."""
    test_stands_in: bool = False
    """Whether a TEST in its own form needs no WHO."""
    sheet_shows_weapon: bool = True
    stops_at_zero: bool = True
    endings: Mapping[str, tuple[Moment, ...]] = _NOTHING
    """What ends a condition of itself."""
    turn_ends: Mapping[str, End] = _NOTHING
    """A condition's end while turns run, unless the GM gives another."""
    bleeds: Mapping[str, int] = _NOTHING
    """What a condition costs at the end of each of its bearer's turns."""
    no_action: tuple[str, ...] = ()
    """The conditions whose bearers are passed over."""
    copies_share_turn: bool = True
    turn_passes_to_target: bool = False
    attacks_a_turn: int = 1
    stage_notes: Mapping[str, str] = _NOTHING
    announces: Callable[[Block, Block], tuple[str, ...]] = lambda attacker, target: ()
    """The flags that a short line's number, or numbers joined by /, stand for."""
    guesses: Mapping[str, str] = _NOTHING
    """By command: the flags that bare numbers may have been meant for."""
    is_mook: Callable[[Block], bool] = lambda block: False
    hides_hand: Callable[[Block], bool] = lambda block: False
    pool_ties: Ruling[bool] | None = None
    """Whether a tie succeeds when `roll` throws this game's pools."""

    def part(self, name: str) -> Any:
        return _load(f"{self.folder}.{name}")

    def has_part(self, name: str) -> bool:
        return _exists(f"{self.folder}.{name}")

    @property
    def characters(self) -> CharacterRules:
        rules: CharacterRules = self.part("character").RULES
        return rules


_load = cache(import_module)


@cache
def _exists(module: str) -> bool:
    try:
        _load(module)
    except ModuleNotFoundError as error:
        if error.name != module:
            raise
        return False
    return True
