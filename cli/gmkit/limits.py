"""The sizes past which gmkit refuses at once."""

from gmkit.errors import InputError
from gmkit.record import Record


class Limit(Record):
    most: int
    unit: str

    def __str__(self) -> str:
        return f"{self.most:,} {self.unit}"

    def check(self, amount: float, subject: str) -> None:
        if amount > self.most:
            raise InputError(f"{subject} is past the limit of {self}.")


INPUT_BYTES = Limit(10_000_000, "bytes (10 MB) of input")
BLOCKS = Limit(20_000, "blocks of input")
CHARACTERS = Limit(1_000, "characters in a scene or a --count")
CONTESTS = Limit(20_000, "pairings in one command")
REPLAYED = Limit(1_000, "pairings kept for 'gmkit last'")
MENDABLE = Limit(50, "contests that 'gmkit last WHO' looks back over")
NAME = Limit(200, "letters in a name")
NUMBER = Limit(1_000_000_000, "for a number")
NESTING = Limit(50, "levels of nesting")
KEYS = Limit(1_000, "keys and items under one name in a note")
YAML_VALUES = Limit(20_000, "values in one piece of YAML, with its aliases written out")
EXPRESSION = Limit(1_000, "letters in an expression")
LINE = Limit(10_000, "bytes in a line of the prompt")
DICE = Limit(10_000, "dice")
TIMES = Limit(10_000, "for --times")
SIDES = Limit(1_000_000, "sides")
THROWS = Limit(1_000_000, "throws in one command, rerolls included")
TOTAL = Limit(10**15, "for a total")
POOL = Limit(100, "dice in a pool")
FLIP = Limit(10, "cards in a flip")
TOTALS = Limit(50_000, "totals for --odds")
SECONDS = Limit(5, "seconds of work for exact odds")
MEMORY = Limit(300, "MB of memory for exact odds")
UNDO = Limit(100, "steps that can be undone")
FIGHTS = Limit(1_000_000, "fights")
ATTACKS = Limit(300_000_000, "attacks in one simulation")
MATCHES = Limit(2_000, "pairs of unlike players and NPCs")
STATES = Limit(100_000, "states of health and conditions")
COPIES = Limit(60, "copies for --vary")
VALUES = Limit(100, "values for --vary")
