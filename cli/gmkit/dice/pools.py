"""Pools of d6, read as a Score and an Edge."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from gmkit.dice.chance import D6
from gmkit.dice.expression import POOL_SCORES
from gmkit.record import Record


class Throw(Record):
    score: int
    edge: int


def read_pool(faces: Sequence[int]) -> Throw:
    scoring = [face for face in faces if face in POOL_SCORES]
    return Throw(sum(scoring), len(faces) - len(scoring))


@lru_cache(maxsize=64)
def pool_weights(size: int) -> Mapping[Throw, int]:
    """Count the ways in which a pool makes each Score and Edge."""
    return rethrow_edge({Throw(0, size): 1}, lambda _: True)


def rethrow_edge(first: Mapping[Throw, int], again: Callable[[Throw], bool]) -> dict[Throw, int]:
    """Return the weights once the Edge dice of the chosen throws are thrown again."""
    waiting: dict[int, list[tuple[Throw, int]]] = defaultdict(list)
    for throw, weight in first.items():
        waiting[throw.edge if again(throw) else 0].append((throw, weight))
    most = max(waiting)
    # Horner's rule: a throw joins when as many dice are left to add as it throws again.
    weights: dict[tuple[int, int], int] = defaultdict(int)
    for left in range(most, -1, -1):
        scale = len(D6) ** (most - left)
        for throw, weight in waiting[left]:
            weights[throw.score, throw.edge - left] += weight * scale
        if left:
            weights = _add_die(weights)
    return {Throw(*throw): weight for throw, weight in weights.items()}


def _add_die(weights: Mapping[tuple[int, int], int]) -> dict[tuple[int, int], int]:
    grown: dict[tuple[int, int], int] = defaultdict(int)
    edge_faces = len(D6) - len(POOL_SCORES)
    for (score, edge), weight in weights.items():
        grown[score, edge + 1] += weight * edge_faces
        for face in POOL_SCORES:
            grown[score + face, edge] += weight
    return grown
