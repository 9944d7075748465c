"""The numbers that players call out, such as `14` or `5/2`, and the flags that they stand for."""

from collections.abc import Sequence

from gmkit.errors import InputError
from gmkit.words import is_number, key, plain, quote


def is_result(word: str) -> bool:
    return key(word) == "rj" or all(map(is_number, word.split("/")))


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
