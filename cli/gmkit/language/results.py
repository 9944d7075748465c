"""Deals the numbers that players call out, such as `14` or `5/2`, to the throws of a contest."""

from collections.abc import Sequence

from gmkit.errors import HintedError, InputError
from gmkit.fight.pairing import Pairing, Planned
from gmkit.games import game_of
from gmkit.games.common.block import Kind
from gmkit.games.common.contest import Requirement
from gmkit.games.common.flags import DAMAGE, DICE, Flags
from gmkit.language.requests import ContestRequest
from gmkit.record import replace
from gmkit.words import as_number, is_number, listing, plain, plural, quote

_SLACK = 10
"""A player may have bonuses that gmkit does not know of, but not this many."""


def announcing_flags(pairing: Pairing) -> list[str]:
    """Return the flags that a number, or numbers joined by /, stand for in a pairing."""
    kinds = (pairing.actor.kind, pairing.other.kind) if pairing.is_attack else (Kind.PC, Kind.NPC)
    return [flag.key for flag in game_of(pairing.actor).announced(*kinds)]


def result_flags(flags: Sequence[str], results: Sequence[str]) -> dict[str, str]:
    """Turn `5/2 3/1` into score `5,3` and edge `2,1`. An empty result keeps its place."""
    split = [plain(result).upper().split("/") for result in results]
    for result, parts in zip(results, split, strict=True):
        if len(parts) > len(flags):
            raise InputError(
                f"{quote(result)} is not a result here: give {'/'.join(flags).upper() or 'none'}."
            )
    return {
        flag: ",".join([*parts, "0"][index] for parts in split)
        for index, flag in enumerate(flags)
        if any(parts[index:] for parts in split)
    }


def requirement(planned: Planned) -> Requirement:
    pairing, word = planned.pairing, planned.pairing.rules.requirement
    return word(pairing.actor, pairing.other, planned.plan) if word else Requirement("")


def with_results_dealt(request: ContestRequest, plans: Sequence[Planned]) -> ContestRequest:
    """Turn a request's results into flags. `plans` are its pairings, with nothing announced."""
    throws = [planned for planned in plans if not planned.pairing.is_follower]
    kinds = {tuple(announcing_flags(planned.pairing)) for planned in throws}
    if len(kinds) > 1:
        raise InputError("Those numbers would belong to different sides. Give them in two lines.")
    flags, results, more = kinds.pop(), list(request.results), Flags()
    if len(flags) > 1 and len(throws) == 1 and results[1:]:
        return _dealt(request, _from_several_numbers(request, throws[0], flags))
    if _is_one_blow(request) and results[1:]:
        results.sort(key=lambda result: result != "RJ")
        if results[0] == "RJ" and len(results) == 3:
            del results[1]  # The Red Joker hits, whatever the total.
        if results[2:] or DAMAGE in request.flags or not is_number(results[1]):
            raise HintedError("That is too many numbers. Give the total, and then the damage.")
        more = Flags({DAMAGE.key: results.pop()})
    if len(flags) > 1 and DAMAGE in request.flags and request.is_short and not request.ability:
        _refuse_damage_beside(request, throws[0])
    results = _one_each(results, throws)
    dealt = _dealt(request, Flags(result_flags(flags, results)) | more.typed)
    for planned, result in zip(throws, results, strict=False):
        best = {flag.key: most for flag, most in requirement(planned).best}
        for flag, part in zip(flags, result.split("/"), strict=False):
            if flag in best and is_number(part) and as_number(part) > best[flag] + _SLACK:
                why = f"{part} is far past {best[flag]}, the best that could come up."
                raise HintedError(why, dealt.command())
    return dealt


def _dealt(request: ContestRequest, flags: Flags) -> ContestRequest:
    if twice := flags.typed.keys() & request.flags.typed.keys():
        raise InputError(f"The line gives the {min(twice).replace('_', ' ')} twice. Keep one.")
    return replace(request, flags=request.flags | flags.typed, results=())


def _is_one_blow(request: ContestRequest) -> bool:
    """Tell whether two single names are all that there is, so that a second number is damage."""
    matches = [*request.actors.matches, *(request.others.matches if request.others else ())]
    is_single = len(matches) == 2 and not any(match.grouped or match.several for match in matches)
    return is_single and not request.test and not (request.ability or request.manner.pair)


def _refuse_damage_beside(request: ContestRequest, planned: Planned) -> None:
    if planned.pairing.is_attack and request.others:
        names = request.actors.text, request.others.text
        raise HintedError(
            "A throw gives the damage, so give the throw or the loss.",
            [*names, *request.results],
            [names[0], "hits", names[1], "for", str(request.flags.typed[DAMAGE.key])],
        )


def _from_several_numbers(request: ContestRequest, planned: Planned, flags: Sequence[str]) -> Flags:
    """Read one throw of a pool: its faces, or else its Score and its Edge."""
    numbers, size = request.results, planned.plan.summary.dice
    as_faces, as_parts = (
        Flags({DICE.key: ",".join(numbers)}),
        Flags(dict(zip(flags, numbers, strict=False))),
    )
    are_faces = len(numbers) == size and all(number in "123456" for number in numbers)
    are_parts = len(numbers) == len(flags) and all(map(is_number, numbers))
    if are_faces and are_parts:
        hints = (_dealt(request, reading).command() for reading in (as_faces, as_parts))
        raise HintedError(f"Those could be the faces, or {'/'.join(flags).upper()}.", *hints)
    if not (are_faces or are_parts):
        wanted = f"{'/'.join(flags).upper()}, or the {plural(size, 'face')} of the pool"
        raise HintedError(f"Those numbers are no throw. Give {wanted}.")
    return as_faces if are_faces else as_parts


def _one_each(results: Sequence[str], throws: Sequence[Planned]) -> list[str]:
    """Give each who throws one of the results, and leave a gap for anyone who does not."""
    if throws[0].pairing.is_attack:
        return list(results)
    tested = [planned.pairing.actor for planned in throws]
    throwers = [block for block in tested if game_of(block).throws(block)]
    if not throwers:
        raise HintedError("Nobody here throws, so give no result.")
    if len(results) != len(throwers):
        wanted = listing((block.name for block in throwers), "and", 8)
        raise HintedError(f"Give a number for each who throws ({wanted}), or none.")
    left = iter(results)
    return [next(left) if block in throwers else "" for block in tested]
