from gmkit.games.common import flags
from gmkit.games.common.fields import Flag, number_field, number_flag, one_of
from gmkit.games.common.game import Game

_LUCK = Flag("luck", "Add 5 to a roll that has been seen.")
_DUEL = (
    number_flag("ac", "The target's armour class.")._replace(stands_in="Attacker"),
    # METTLE has an --edge too, which is a number.
    Flag("edge", "sharp or blunt.", "EDGE", one_of("sharp", "blunt")),
    flags.DICE,
    _LUCK,
)

SKIRMISH = Game(
    name="skirmish",
    title="Skirmish",
    folder="skirmish",
    fields=(number_field("ac", "Armour class."), number_field("grit", "Health.", 1)),
    flags={"duel": _DUEL, "last": (_LUCK,)},
)
