"""How many: `3 thugs`, `thug x3`, `3x thug`."""

import re

from gmkit.words import plain

_IN_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBER = r"[1-9]\d{0,8}|\d{0,3}d\d[\d+-]{0,9}"
_PLURALS = (
    (r"(?<=[rpmdlc])ies", "y"),
    (r"(?:(?<=[lr])|(?<=ie))ves", "f"),
    (r"(?:(?<=ch)|(?<=sh)|(?<=ss)|(?<=x))es", ""),
    (r"(?<!o)men|(?<=wo)men", "man"),
    (r"(?<![suio])(?<!op)s", ""),
)


def marked_count(word: str) -> str:
    """Return the number or the dice of `x3` or `3x`, and nothing for any other word."""
    found = re.fullmatch(rf"(?i)[x×]({_NUMBER})|({_NUMBER})[x×]", plain(word))
    return found[1] or found[2] if found else ""


def count_in(word: str) -> str:
    """Return the count that a word could be: `x3`, `3`, `three` or `1d4`."""
    if word.lower() in _IN_WORDS.split():
        return str(_IN_WORDS.split().index(word.lower()) + 1)
    return plain(word) if re.fullmatch(_NUMBER, plain(word)) else marked_count(word)


def count_after_name(word: str) -> str:
    """A count in words comes first, so that the Chosen One is a name."""
    return "" if word.isalpha() else count_in(word)


def singular(name: str) -> str:
    """Return the name of one of several: `thugs`, `harpies` or `watchmen`."""
    for ending, one in _PLURALS:
        if found := re.search(rf"(?:{ending})$", name):
            return name[: found.start()] + one or name
    return name


def singulars(word: str) -> list[str]:
    """Return every word that this could be the plural of."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))
    stems = [word.removesuffix(end) + one for end, one in endings if word.endswith(end)]
    return [stem for stem in stems if stem]
