"""A line's words, with no shell to quote for."""

import re

# A quote counts only where it opens a word or a value and is closed, so O'Brien needs none.
_WORD = re.compile(r"""(?:(?<![^\s=,])"[^"]*"|(?<![^\s=,])'[^']*'(?!\w)|\S)+""")
_QUOTED = re.compile(r"""(?<![^=,])"([^"]*)"|(?<![^=,])'([^']*)'(?!\w)""")
_CURLY = str.maketrans("“”", '""')


def split_line(line: str) -> list[str]:
    """A note's text is one word, exactly as it was typed."""
    line = re.sub(r"^gmkit(?:\s+|$)", "", line.strip())
    if noted := re.fullmatch(r"(?is)(?:#|note\s(?!\s*--?h(?:elp)?$))\s*(.*)", line):
        return ["note", "--", noted[1]]
    words = _WORD.findall(line.translate(_CURLY))
    return [_QUOTED.sub(lambda found: found[1] or found[2] or "", word) for word in words]
