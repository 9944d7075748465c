"""Text as a row of tokens, which a reader takes from the front."""

import re
from collections.abc import Container, Iterable

from gmkit.words import key

_BRACKETS = r"\((?:[^()]|\([^()]*\))*\)"
_TOKEN = (
    rf'"(?P<quoted>[^"]*)"|{_BRACKETS}|[+-]?=|[,;]'
    rf"|(?:{_BRACKETS}|\{{[^{{}}]*\}}|[<>]=|(?![+-]=|:\s|:$|:[+\d])[^\s,;=])+|:"
)
_LONGEST_PHRASE = 4
SEPARATORS = (",", ";")
EQUALS = ("=", ":", "+=", "-=")


class Quoted(str):
    """Words that were in quotes, and so are one token whatever they look like."""


class Tokens:
    def __init__(self, tokens: Iterable[str]) -> None:
        self._tokens = list(tokens)
        self.place = 0

    def __bool__(self) -> bool:
        return self.place < len(self._tokens)

    def peek(self, ahead: int = 0) -> str:
        """Return a token without taking it. Past the end there are only empty ones."""
        place = self.place + ahead
        return self._tokens[place] if place < len(self._tokens) else ""

    def take(self, count: int = 1) -> str:
        """Take so many tokens, and return them as text."""
        taken = self._tokens[self.place : self.place + count]
        self.place += len(taken)
        return taken[0] if len(taken) == 1 else " ".join(taken)

    def take_any(self, words: Container[str]) -> str:
        """Take the next token if it is one of these words. Otherwise return nothing."""
        if isinstance(self.peek(), Quoted) or self.peek().lower() not in words:
            return ""
        return self.take()

    def rest(self) -> list[str]:
        return self._tokens[self.place :]

    def since(self, place: int) -> list[str]:
        return self._tokens[place : self.place]

    def phrase_length(self, known: Container[str], ahead: int = 0) -> int:
        """Count the tokens of the longest known phrase that comes next. `known` holds keys."""
        start = self.place + ahead
        for length in range(min(_LONGEST_PHRASE, len(self._tokens) - start), 0, -1):
            words = self._tokens[start : start + length]
            is_plain = all(word[:1].isalnum() and not isinstance(word, Quoted) for word in words)
            if is_plain and key(" ".join(words)) in known:
                return length
        return 0


def tokens_of(text: str) -> list[str]:
    """Split text at spaces, commas and equals signs. What is in brackets or quotes stays whole."""
    tokens: list[str] = []
    for found in re.finditer(_TOKEN, text):
        tokens.append(found[0] if found["quoted"] is None else Quoted(found["quoted"]))
    return tokens


def text_of(tokens: Iterable[str]) -> str:
    """Write tokens out as a person would."""
    return re.sub(r" ([,;:])(?= |$)", r"\1", " ".join(tokens))


def is_bracketed(token: str) -> bool:
    return token.startswith("(") and token.endswith(")") and not isinstance(token, Quoted)
