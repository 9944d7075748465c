"""Where the faces of dice come from: a generator, or what the GM typed."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from gmkit import limits
from gmkit.errors import InputError
from gmkit.words import as_number, is_number, plain, plural, quote

if TYPE_CHECKING:
    from random import Random

D6, D10, FATE = range(1, 7), range(1, 11), range(-1, 2)


class Dice(Protocol):
    def throw(self, count: int, faces: range) -> list[int]: ...


class RandomDice:
    def __init__(self, seed: int | None = None) -> None:
        self._seed = seed
        self._thrown = 0

    @cached_property
    def _generator(self) -> "Random":
        from random import Random

        return Random(self._seed)

    def below(self, size: int) -> int:
        # random() is the one method whose sequence Python promises never to change.
        return int(self._generator.random() * size)

    def throw(self, count: int, faces: range) -> list[int]:
        self._thrown += count
        limits.THROWS.check(self._thrown, "That roll")
        return [faces[self.below(len(faces))] for _ in range(count)]


class Typed:
    """Keeps count of results typed in from a real table."""

    def __init__(self, flag: str, given: int, one: str, many: str) -> None:
        self._flag, self._given, self._units = flag, given, (one, many)
        self.used = 0
        self.expected = 0
        """The least that the whole command needs, so that one error gives the full count."""

    def take(self, count: int) -> slice:
        self.used += count
        if self.used > self._given:
            raise self._wrong_count(max(self.used, self.expected))
        return slice(self.used - count, self.used)

    def refuse_spares(self) -> None:
        if self.used < self._given:
            raise self._wrong_count(self.used)

    def _wrong_count(self, needed: int) -> InputError:
        needs = plural(needed, *self._units)
        return InputError(f"This needs {needs}, but {self._flag} gives {self._given:,}.")


class TypedDice(Typed):
    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__("--dice", len(faces), "die", "dice")
        self._faces = faces

    def throw(self, count: int, faces: range) -> list[int]:
        thrown = list(self._faces[self.take(count)])
        for face in thrown:
            if face not in faces:
                hint = " Type 10 for its 0." if face == 0 and faces == D10 else ""
                raise InputError(
                    f"--dice has a {face}, but that die shows {faces[0]} to {faces[-1]:,}.{hint}"
                )
        return thrown


def split_typed(text: str) -> list[str]:
    return plain(text).replace(",", " ").replace(";", " ").split()


def read_faces(text: str) -> list[int]:
    words = [{"+": "1", "-": "-1"}.get(word, word) for word in split_typed(text)]
    for word in words:
        if not is_number(word):
            raise InputError(f"--dice takes the faces shown, like 2,1,5; {quote(word)} is not one.")
    return [as_number(word) for word in words]
