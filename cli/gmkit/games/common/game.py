"""What a game provides once it is loaded."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from gmkit.games.common.block import AnyStats, BlockOf, Condition, Kind, Role
from gmkit.games.common.display import Sheet
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Flag, Flags
from gmkit.games.common.written import Keys
from gmkit.record import Record
from gmkit.report import Row

if TYPE_CHECKING:
    from gmkit.games.common.contest import ContestRules
    from gmkit.games.common.importers import Importer
    from gmkit.games.common.random_npcs import NpcTables
    from gmkit.games.common.reference import Topic

S = TypeVar("S", bound=AnyStats)
AttackOptions = TypeVar("AttackOptions")
CheckOptions = TypeVar("CheckOptions")


class Health(Record, kw_only=True):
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
    notes: tuple[str, ...] = ()
    stops_at_zero: bool = True
    thresholds: str = ""
    """The marks in words."""


def up_or_down(max_hp: int, wounds: int, rulings: tuple[str, ...] = ()) -> Health:
    hp = max(max_hp - wounds, 0)
    return Health(hp=hp, max_hp=max_hp, level="up" if hp else "down", to_out=hp, rulings=rulings)


class Game(Protocol[S, AttackOptions, CheckOptions]):
    """A game whose stats are `S`. It subclasses this, and keeps the defaults that suit it."""

    def attack(self) -> "ContestRules[S, AttackOptions, Any, Any]": ...

    def check(self) -> "ContestRules[S, CheckOptions, Any, Any] | None":
        return None

    def health(self, block: BlockOf[S], house: HouseRules) -> Health: ...

    def sheet(
        self, block: BlockOf[S], target: BlockOf[S], flags: Flags, house: HouseRules
    ) -> Sheet:
        """Return a character's numbers, as they are against this target."""

    def topics(self, house: HouseRules) -> Sequence["Topic"]:
        """Return the pages of `gmkit rules`."""

    def more_numbers(self, block: BlockOf[S], house: HouseRules) -> Sequence[Row]:
        """Return the numbers that can be asked for, and that have no row of their own on a card."""
        return ()

    def is_ranged(self, weapon: Any) -> bool:
        return False

    def importer(self) -> "Importer[S] | None":
        return None

    def npc_tables(self) -> "NpcTables | None":
        return None

    def afflict(self, block: BlockOf[S], condition: Condition) -> BlockOf[S]:
        return block.under(condition)

    def reconcile(self, before: BlockOf[S], after: BlockOf[S]) -> BlockOf[S]:
        """Return a character whose keys have changed, with whatever follows from that."""
        return after

    def rest(self, block: BlockOf[S]) -> BlockOf[S]:
        """Return a character as it is once the scene has ended."""
        return block

    def is_mook(self, block: BlockOf[S]) -> bool:
        return False

    def hand_size(self, block: BlockOf[S]) -> int:
        return 0

    def hides_hand(self, block: BlockOf[S]) -> bool:
        return False

    def own_tests(self, block: BlockOf[S]) -> Sequence[str]:
        """Return the TESTs that this character has beyond the schema's."""
        return ()

    def needs_who(self, test: str) -> bool:
        """Tell whether a TEST in this game's own form still needs a character's numbers."""
        return True

    def has_own_number(self, test: str, has_target: bool) -> bool:
        """Tell whether a TEST comes with its number to meet."""
        return False

    def throws(self, block: BlockOf[S]) -> bool:
        """Tell whether a character's check has a result that could be announced."""
        return True

    def announced(self, attacker: Kind, target: Kind) -> Sequence[Flag[object]]:
        """Return the flags that a short line's number, or numbers joined by /, stand for."""
        return ()

    def announcer(self, flag: str, actor: BlockOf[S]) -> Role:
        """Tell which side's result a flag such as --total announces."""
        return Role.OTHER if flag.startswith("target_") else Role.ACTOR

    def published_weapon(self, name: str) -> Keys:
        """Return the fields that a weapon has by its name alone."""
        return {}

    def weapon_warning(self, weapon: Any) -> str:
        """Return a warning if one of the game's weapons does not do what its name suggests."""
        return ""

    def unplayed(self, block: BlockOf[S], foes: Sequence[BlockOf[S]]) -> Sequence[str]:
        """Name what a character has that will count for nothing against these, though it might."""
        return ()

    def attitude(self, block: BlockOf[S]) -> str:
        """Return how an NPC feels towards the party, in a game that tracks it."""
        return ""


AnyGame = Game[Any, Any, Any]
