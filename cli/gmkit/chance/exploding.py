"""Exact weights of exploding dice."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from math import comb

from gmkit.chance.expression import MOST_EXPLOSIONS, Roll
from gmkit.chance.sums import product, sum_of, sum_of_kept
from gmkit.chance.weights import Weights, regroup


def exploded(faces: Weights, roll: Roll, worth: Callable[[int], int]) -> tuple[Weights, Weights]:
    """One die with all that its explosions add, and the `echo` that `sum_of` takes for it."""
    sparks = regroup({f: ways for f, ways in faces.items() if f in roll.explode_on}, worth)
    ends = regroup({f: ways for f, ways in faces.items() if f not in roll.explode_on}, worth)
    if not sparks:
        return ends, {}
    size, every = sum(faces.values()), regroup(faces, worth)
    weights: dict[int, int] = defaultdict(int)
    so_far: Weights = {0: 1}
    for depth in range(MOST_EXPLOSIONS + 1):
        scale = size ** (MOST_EXPLOSIONS - depth)
        for total, ways in product(so_far, ends if depth < MOST_EXPLOSIONS else every).items():
            weights[total] += scale * ways
        so_far = product(so_far, sparks)
    repeats = min(sparks) > 0
    return weights, {0: size} | {gain: -ways for gain, ways in sparks.items()} if repeats else {}


def kept_of_exploded(faces: Weights, roll: Roll) -> Weights:
    """For `!`, which adds dice, with some of them then kept.

    Sorted, the dice fall into three bands: below the faces that explode, on them, and above them.
    Given how many are in each band, the bands are independent, and each keeps a known part.
    """
    on = roll.explode_on
    bands = [
        regroup({face: ways for face, ways in faces.items() if face in span}, roll.clamp)
        for span in (range(roll.faces.start, on.start), on, range(on.stop, roll.faces.stop))
    ]

    @cache
    def band_sum(band: int, count: int, kept: range) -> Weights:
        if not count:
            return {0: 1}
        if len(kept) == count:
            return sum_of(count, regroup(bands[band], roll.worth))
        return sum_of_kept(count, kept, bands[band], roll.worth)

    # Cases whose outer bands are alike share one product.
    middles: dict[tuple[int, range, int, range], dict[int, int]] = defaultdict(dict)
    for low, sparks, high, ways in _band_counts(roll.count, bands):
        kept = roll.kept(low + sparks + high)
        outer = low, _part(kept, 0, low), high, _part(kept, low + sparks, high)
        middle = middles[outer]
        for total, more in band_sum(1, sparks, _part(kept, low, sparks)).items():
            middle[total] = middle.get(total, 0) + ways * more
    weights: dict[int, int] = defaultdict(int)
    for (low, low_kept, high, high_kept), middle in middles.items():
        outside = product(band_sum(0, low, low_kept), band_sum(2, high, high_kept))
        for total, ways in product(outside, middle).items():
            weights[total] += ways
    return weights


def _part(kept: range, start: int, count: int) -> range:
    """The kept places among `count` dice that begin at `start`, counted from there."""
    return range(max(kept.start - start, 0), min(kept.stop - start, count))


def _band_counts(count: int, bands: list[dict[int, int]]) -> Iterator[tuple[int, int, int, int]]:
    """How many dice can be in each band, and in how many ways, leaving aside their faces."""
    size = sum(sum(band.values()) for band in bands)
    # A chain ends on a face that does not explode, unless it runs to the limit.
    chain = {depth: size ** (MOST_EXPLOSIONS - depth) for depth in range(MOST_EXPLOSIONS + 1)}
    for endless in range(count + 1):
        ended = count - endless
        for explosions, ways in (sum_of(ended, chain) if ended else {0: 1}).items():
            sparks = explosions + endless * (MOST_EXPLOSIONS + 1)
            for low in range(ended + 1):
                counts = low, sparks, ended - low
                if all(band or not number for band, number in zip(bands, counts, strict=True)):
                    yield *counts, ways * comb(count, endless) * comb(ended, low)
