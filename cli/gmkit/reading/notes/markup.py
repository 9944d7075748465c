"""Links, wiki links, brackets, emphasis and `<br>` give way to their text."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_WIKI_LINK = r"!?\[\[([^\[\]\n]{1,300})\]\]"
_MARKS = frozenset("[]*_`<\\&~")
_LONGEST_PARSED = 5_000
"""Emphasis can cost a parser more than linear time, so longer text only loses its marks."""


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Pasted text is often indented, and is no code for that.
    return MarkdownIt("commonmark", {"maxNesting": 30}).enable("table").disable("code")


def without_wiki_links(text: str) -> str:
    """Done first, since a wiki link may hold the bar that parts a table's cells."""
    return re.sub(_WIKI_LINK, _link_text, text) if "[[" in text else text


def _link_text(link: re.Match[str]) -> str:
    target, bar, shown = link[1].partition("|")
    return shown if bar else re.split(r"[/#]", target)[-1].removesuffix(".md")


@lru_cache(maxsize=4096)
def bare_text(text: str) -> str:
    """A `<br>` becomes a line break."""
    if _MARKS.isdisjoint(text):
        return text.strip()
    text = without_wiki_links(text)
    if len(text) <= _LONGEST_PARSED:
        tokens = parser().parseInline(text)[0].children or []
        text = "".join(_token_text(token.type, token.content) for token in tokens)
    # Bold that closes after a colon with no space, as in **Yak:**4D+6, is no emphasis to a parser.
    return re.sub(r"[\[\]]|\*+", "", text).strip()


def _token_text(kind: str, content: str) -> str:
    if kind.endswith("break") or (kind == "html_inline" and re.match(r"(?i)<br\b", content)):
        return "\n"
    is_tag = re.match(r"(?i)</?(?:a|b|i|u|em|strong|span|sup|sub|font|mark|small)\b|<!--", content)
    return "" if kind == "image" or (kind == "html_inline" and is_tag) else content
