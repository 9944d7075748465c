from gmkit.games.common.fields import number_field, one_of
from gmkit.games.common.flags import DICE, CommandName, Flag, number_flag, switch_flag
from gmkit.games.common.schema import Schema
from gmkit.games.common.written import Written


class Stats(Written):
    ac: int = 10
    grit: int = 6
    weapons: tuple = ()
    abilities: tuple = ()


AC = number_flag("ac", "The target's armour class.", stands_in="Attacker")
# METTLE has an --edge too, which is a number.
EDGE = Flag("edge", "sharp or blunt.", one_of("sharp", "blunt"), "EDGE")
LUCK = switch_flag("luck", "Add 5 to a roll that has been seen.")

SCHEMA = Schema(
    name="skirmish",
    title="Skirmish",
    stats=Stats.of,
    fields=(number_field("ac", "Armour class."), number_field("grit", "Health.", 1)),
    flags={CommandName.DUEL: (AC, EDGE, DICE, LUCK), CommandName.LAST: (LUCK,)},
)
