"""Rules out quickly, and without parsing it, that a note has a character or a weapon of a name."""

import html
import re
from unicodedata import normalize

from gmkit.errors import InputError
from gmkit.storage.readers.decoding import decode
from gmkit.words import STROKED

_MARKUP = r"<[^<>\n]{1,200}>|(?<=\])\([^()\n]{1,500}\)"
_PROSE_WORDS = 9
"""A line of this many words, with no number, bar or heading's mark, names nobody."""


def searchable(data: bytes) -> str:
    """Reduce a file to letters as an id spells them."""
    if not data.isascii() or b"&" in data:
        try:
            text = decode(data, "")
        except InputError:
            text = data.decode("cp1252", "ignore")
        text = html.unescape(text).casefold()
        for stroked, letter in STROKED.items():
            text = text.replace(stroked, letter)
        data = normalize("NFKD", text).encode("ascii", "ignore")
    letters = data.lower().translate(None, b"\0'*`").decode()
    return re.sub(_MARKUP, "", letters) if "<" in letters or "](" in letters else letters


def has_words(text: str, who: str) -> bool:
    """Tell whether the text has each word of an id, in any order."""
    return all(word in text for word in who.split("-") if word.isascii())


def may_name(text: str, who: str) -> bool:
    """Tell whether the start of an id is in a note, anywhere but in the middle of prose."""
    if not has_words(text, who):
        return False
    if not who.isascii():
        return True
    # Between two words may come markup, and the address in a wiki link.
    gap = r"[^a-z0-9]{0,12}(?:\[\[[^\[\]\n]{0,200}[|/#])?"
    end = 0
    for found in re.finditer(gap.join(who.split("-")), text):
        if found.start() >= end:
            end = text.find("\n", found.end()) % (len(text) + 1)
            line = text[text.rfind("\n", 0, found.start()) + 1 : end]
            if line.count(" ") < _PROSE_WORDS or re.search(r"[\d|\t#:=]", line):
                return True
    return False
