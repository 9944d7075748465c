"""Rules out quickly, and without parsing it, that a note has a character or a weapon of a name."""

import html
import re
from unicodedata import normalize

from gmkit.errors import InputError
from gmkit.language.who import Fit
from gmkit.readers.decoding import decode_note
from gmkit.words import STROKED

_QUOTES_AND_DASHES = re.compile(rb"\xe2\x80[\x90-\xa6]")
"""In UTF-8. They are all that keeps most notes from being ASCII, which is quick to search."""
_ENTITY = re.compile(rb"&#?\w+;")
_TAG = re.compile(r"<[^<>\n]{1,200}>")
_URL = re.compile(r"\]\([^()\n]{1,500}\)")
_LINK_ADDRESS = r"\[\[[^\[\]\n]{0,200}[|/#]"
_LEAD = re.compile(rf"(?:{_LINK_ADDRESS}|\[![^\]]*\]|\[x\]|\d+ ?x?\b|[^a-z0-9])*+")
"""What may stand before a name at the start of a line."""
_NAME_KEY = re.compile(r"(?:name|monster|creature)\W{0,3}[:=]")
_DIGIT = re.compile(r"\d")
_MOST_WORDS = 8
"""A longer line is prose, unless it is a heading or has numbers."""


def searchable(data: bytes) -> str:
    """Reduce a file to letters as an id spells them."""
    data = _QUOTES_AND_DASHES.sub(b"", data)
    if not data.isascii() or _ENTITY.search(data):
        try:
            text = decode_note(data, "", lambda warning: None)
        except InputError:
            # Reading the note will say what is wrong with it, if its ASCII has the name.
            text = data.decode("ascii", "ignore")
        text = html.unescape(text).casefold()
        for stroked, letter in STROKED.items():
            text = text.replace(stroked, letter)
        data = normalize("NFKD", text).encode("ascii", "ignore")
    letters = data.lower().translate(None, b"\0'*`").decode()
    return _URL.sub("]", _TAG.sub("", letters))


def has_words(text: str, who: str) -> bool:
    """Tell whether the text has each word of an id, in any order."""
    return all(word in text for word in who.split("-") if word.isascii())


def may_name(text: str, who: str, fit: Fit) -> bool:
    """Tell whether a note has an id where a name could stand, and does not just mention it."""
    if not who.isascii():
        return True
    phrase = rf"[^a-z0-9]{{0,12}}(?:{_LINK_ADDRESS})?".join(who.split("-"))
    phrase += "(?![a-z0-9])" if fit is Fit.WHOLE else ""
    for found in re.finditer(phrase, text):
        before = text[max(found.start() - 300, 0) : found.start()].rpartition("\n")[2]
        after = text[found.end() : found.end() + 300].partition("\n")[0]
        if _is_a_place_for_a_name(before, after, fit):
            return True
    return False


def _is_a_place_for_a_name(before: str, after: str, fit: Fit) -> bool:
    line = before + after
    is_row = "\t" in line or ("|" in line and "|" in re.sub(_LINK_ADDRESS, "", line))
    if is_row or _NAME_KEY.search(before):
        return True
    has_number = _DIGIT.search(after)
    if not (has_number or "#" in before or line.count(" ") < _MOST_WORDS):
        return False
    # A second stat line may follow the first on its line.
    start = re.split(r"[.;] ", before)[-1] if has_number else before
    words = _LEAD.sub("", start, count=1)
    is_later_word = fit not in (Fit.WHOLE, Fit.START)
    return not words or (is_later_word and ":" not in words and words.count(" ") < 4)
