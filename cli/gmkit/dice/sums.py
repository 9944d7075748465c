"""Exact weights of sums: of two rolls, of many like dice, of kept dice and of exploding ones."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import repeat
from math import comb, gcd
from operator import add, mul

from gmkit.dice.expression import MOST_EXPLOSIONS, Roll
from gmkit.dice.weights import Weights, regroup

_RUNS = {0: 1, 1: -1}
"""The polynomial 1 - x. Times that, a run of equal weights leaves only its two ends."""


def product(left: Weights, right: Weights) -> Weights:
    """Return the weights of the sum of two rolls, which is the product of their polynomials."""
    weights: dict[int, int] = defaultdict(int)
    for total, ways in left.items():
        for other, more in right.items():
            weights[total + other] += ways * more
    return {total: ways for total, ways in weights.items() if ways}


def negated(weights: Weights) -> Weights:
    return {-total: ways for total, ways in weights.items()}


def packed_product(left: Weights, right: Weights) -> Weights:
    """Add two rolls by one multiplication, with their weights as the digits of huge numbers."""
    size = (sum(left.values()) * sum(right.values())).bit_length() // 8 + 1
    totals = range(min(left) + min(right), max(left) + max(right) + 1)
    whole = _packed(left, size) * _packed(right, size)
    digits = whole.to_bytes(size * len(totals), "little")
    weights = {}
    for total, start in zip(totals, range(0, len(digits), size), strict=True):
        if ways := int.from_bytes(digits[start : start + size], "little"):
            weights[total] = ways
    return weights


def _packed(weights: Weights, size: int) -> int:
    """Return a number with `size` bytes for the weight of each total, the lowest last."""
    totals = range(max(weights), min(weights) - 1, -1)
    return int.from_bytes(b"".join(weights.get(total, 0).to_bytes(size) for total in totals))


def sum_of(count: int, die: Weights, echo: Weights | None = None) -> Weights:
    """Return the die's polynomial f raised to a power, one coefficient at a time.

    P = f^n obeys f P' = n f' P. Writing f as A/B, that is A B P' = n (A' B - A B') P. With
    B = 1 - x only a few terms are left, however many sides the die has. An exploding die also
    repeats itself at each depth, and the polynomial `echo`, as a factor of B, cancels that.
    """
    if count == 1:
        return die
    low, high = min(die), max(die)
    shifted = {total - low: ways for total, ways in die.items()}
    below = product(_RUNS, echo) if echo else _RUNS
    above = product(shifted, below)
    flat = product(above, below)
    rising = product(_slope(above), below)
    falling = product(above, _slope(below))
    terms = []
    for step in sorted({*flat, *rising, *falling} - {0}):
        tilt = count * (rising.get(step, 0) - falling.get(step, 0))
        terms.append((step, flat.get(step, 0), tilt))
    ways = [die[low] ** count]
    for total in range(1, count * (high - low) + 1):
        flow = 0
        for step, level, tilt in terms:
            if step > total:
                break
            flow += (tilt - level * (total - step)) * ways[total - step]
        ways.append(flow // (flat[0] * total))
    return {count * low + total: weight for total, weight in enumerate(ways) if weight}


def _slope(polynomial: Weights) -> Weights:
    """Return x times its derivative."""
    return {power: power * factor for power, factor in polynomial.items()}


class _Tally:
    """A tally keeps the weights of neighbouring totals in a list, which adds faster than a dict."""

    def __init__(self, low: int = 0, ways: Sequence[int] = ()) -> None:
        self.low = low
        self.ways = list(ways)

    def add(self, other: "_Tally", gain: int, scale: int) -> None:
        """Add the other's weights times `scale`, each at a total that is `gain` higher."""
        if not other.ways:
            return
        low = other.low + gain
        if not self.ways:
            self.low = low
        if low < self.low:
            self.ways[:0] = repeat(0, self.low - low)
            self.low = low
        start = low - self.low
        stop = start + len(other.ways)
        self.ways += repeat(0, stop - len(self.ways))
        scaled = map(mul, other.ways, repeat(scale))
        self.ways[start:stop] = map(add, self.ways[start:stop], scaled)

    def times(self, factor: Weights) -> "_Tally":
        result = _Tally()
        for gain, scale in factor.items():
            result.add(self, gain, scale)
        return result

    def divided(self, divisor: Weights) -> "_Tally":
        """Divide by a polynomial that starts at the power 0, and goes into this one exactly."""
        terms = [(step, factor) for step, factor in divisor.items() if step]
        ways = [0] * max(divisor)
        for rest in self.ways:
            for step, factor in terms:
                rest -= factor * ways[-step]
            ways.append(rest // divisor[0])
        return _Tally(self.low, ways[max(divisor) :])

    def weights(self) -> Weights:
        return {total: ways for total, ways in enumerate(self.ways, self.low) if ways}


def sum_of_kept(count: int, kept: range, die: Weights, worth: Callable[[int], int]) -> Weights:
    """Deal out the die's values from one end, stopping once every kept place is filled."""
    unseen = sum(die.values())
    if not kept or len(die) == 1:
        return {sum(map(worth, die)) * len(kept): unseen**count}
    from_top = count - kept.start < kept.stop
    if from_top:
        kept = _mirrored(kept, count)
    start, stop = kept.start, kept.stop
    placed = [_Tally(0, [1]), *(_Tally() for _ in range(stop - 1))]
    done = _Tally()
    for value in sorted(die, reverse=from_top):
        weight = die[value]
        points = worth(value)
        unseen -= weight
        # Backwards, so that no sum takes this value twice.
        for filled in reversed(range(stop)):
            sums = placed[filled]
            left = count - filled
            if not sums.ways:
                continue
            finishing = (weight + unseen) ** left - unseen**left
            for taken in range(1, stop - filled):
                ways = comb(left, taken) * weight**taken
                finishing -= ways * unseen ** (left - taken)
                if unseen:
                    gain = points * max(filled + taken - max(filled, start), 0)
                    placed[filled + taken].add(sums, gain, ways)
            done.add(sums, points * (stop - max(filled, start)), finishing)
    return done.weights()


def _mirrored(kept: range, count: int) -> range:
    """Return the same places, counted from the other end."""
    return range(count - kept.stop, count - kept.start)


def sum_of_highest(count: int, keep: int, die: Weights, echo: Weights) -> Weights:
    """Do as `sum_of_kept` does, several times sooner for the long tail of an exploding die.

    Let v be the lowest value kept, and G the polynomial of the die's values above v. With k dice
    above v, the sum is G^k shifted by v for each other die kept. With B as in `sum_of`, B G is a
    short head near v plus a tail that is the same for every v. So only the powers of the head are
    added up for each v, and the tail and B come in once, at the end.
    """
    below = product(_RUNS, echo)
    head_end = min(die) + max(below)
    tail = {total: ways for total, ways in product(die, below).items() if total > head_end}
    head = {total: -ways for total, ways in tail.items()}
    heads = [[_Tally() for _ in range(above + 1)] for above in range(keep)]
    unseen = sum(die.values())
    for value in sorted(die, reverse=True):
        weight = die[value]
        unseen -= weight
        # The head has the same few shapes at every depth.
        scale = gcd(*head.values()) or 1
        shape = tuple(sorted((total - value, ways // scale) for total, ways in head.items()))
        for above in range(keep):
            left = count - above
            ways = comb(count, above) * sum(
                comb(left, lower) * unseen**lower * weight ** (left - lower)
                for lower in range(count - keep + 1)
            )
            for power, tally in enumerate(heads[above]):
                gain = value * (keep - above + power)
                tally.add(_power(shape, power), gain, ways * scale**power)
        for step, factor in below.items():
            head[value + step] = head.get(value + step, 0) + weight * factor
        head = {total: ways for total, ways in head.items() if ways}
    done = _Tally()
    for above in reversed(range(keep)):
        sums = _Tally()
        for power, tally in enumerate(heads[above]):
            sums = sums.times(tail)
            sums.add(tally, 0, comb(above, power))
        done = done.divided(below)
        done.add(sums, 0, 1)
    return done.weights()


@lru_cache(maxsize=1024)
def _power(terms: tuple[tuple[int, int], ...], power: int) -> _Tally:
    if power == 0:
        return _Tally(0, [1])
    return _power(terms, power - 1).times(dict(terms))


def sum_of_kept_rolls(rolls: Sequence[Weights], kept: range) -> Weights:
    """Add the kept totals of unlike rolls, remembering only as many as it takes to reach them."""
    count = len(rolls)
    if count - kept.start < kept.stop:
        # The highest of the rolls are the lowest of their negatives.
        negatives = [negated(roll) for roll in rolls]
        return negated(sum_of_kept_rolls(negatives, _mirrored(kept, count)))
    if kept == range(1):
        return _lowest(rolls)
    lows: dict[tuple[int, ...], int] = {(): 1}
    for roll in rolls:
        grown: dict[tuple[int, ...], int] = defaultdict(int)
        for totals, ways in lows.items():
            for total, more in roll.items():
                grown[tuple(sorted((*totals, total))[: kept.stop])] += ways * more
        lows = grown
    weights: dict[int, int] = defaultdict(int)
    for totals, ways in lows.items():
        weights[sum(totals[kept.start :])] += ways
    return weights


def _lowest(rolls: Sequence[Weights]) -> Weights:
    """Return the weights of the lowest roll, which reaches a total just when every roll does."""
    reaching = [0] * len(rolls)
    weights = {}
    all_higher = 0
    for total in sorted(set[int]().union(*rolls), reverse=True):
        all_reach = 1
        for index, roll in enumerate(rolls):
            reaching[index] += roll.get(total, 0)
            all_reach *= reaching[index]
        if all_reach > all_higher:
            weights[total] = all_reach - all_higher
        all_higher = all_reach
    return weights


def exploded(faces: Weights, roll: Roll, worth: Callable[[int], int]) -> tuple[Weights, Weights]:
    """Return one die with all that its explosions add, and its `echo` for `sum_of`."""
    exploding = _within(faces, roll.explode_on)
    sparks = regroup(exploding, worth)
    ends = regroup({face: ways for face, ways in faces.items() if face not in exploding}, worth)
    if not sparks:
        return ends, {}
    size = sum(faces.values())
    weights: dict[int, int] = defaultdict(int)
    so_far: Weights = {0: 1}
    for depth in range(MOST_EXPLOSIONS + 1):
        scale = size ** (MOST_EXPLOSIONS - depth)
        # At the limit, even a face that would explode is the last.
        last = ends if depth < MOST_EXPLOSIONS else regroup(faces, worth)
        for total, ways in product(so_far, last).items():
            weights[total] += scale * ways
        so_far = product(so_far, sparks)
    if min(sparks) <= 0:
        return weights, {}
    echo = {gain: -ways for gain, ways in sparks.items()}
    return weights, {0: size, **echo}


def _within(faces: Weights, span: range) -> Weights:
    return {face: ways for face, ways in faces.items() if face in span}


def kept_of_exploded(faces: Weights, roll: Roll) -> Weights:
    """Return the weights of a roll whose explosions add dice (`!`), of which some are then kept.

    Sorted, the dice fall into three bands: below the faces that explode, on them, and above them.
    Given how many are in each band, the bands are independent, and each keeps a known part.
    """
    below = range(roll.faces.start, roll.explode_on.start)
    above = range(roll.explode_on.stop, roll.faces.stop)
    bands = [regroup(_within(faces, span), roll.clamp) for span in (below, roll.explode_on, above)]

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
    """Return the kept places among `count` dice that begin at `start`, counted from there."""
    return range(max(kept.start - start, 0), min(kept.stop - start, count))


def _band_counts(count: int, bands: list[dict[int, int]]) -> Iterator[tuple[int, int, int, int]]:
    """Yield how many dice can be in each band, and in how many ways, leaving aside their faces."""
    size = sum(sum(band.values()) for band in bands)
    # A chain ends on a face that does not explode, unless it runs to the limit.
    chain = {depth: size ** (MOST_EXPLOSIONS - depth) for depth in range(MOST_EXPLOSIONS + 1)}
    for endless in range(count + 1):
        ended = count - endless
        chains = sum_of(ended, chain) if ended else {0: 1}
        for explosions, ways in chains.items():
            sparks = explosions + endless * (MOST_EXPLOSIONS + 1)
            for low in range(ended + 1):
                counts = low, sparks, ended - low
                if all(band or not number for band, number in zip(bands, counts, strict=True)):
                    yield *counts, ways * comb(count, endless) * comb(ended, low)
