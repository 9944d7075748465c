"""Links, wiki links, brackets, emphasis and `<br>` give way to their text."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_WIKI_LINK = r"!?\[\[([^\[\]\n]{1,300})\]\]"
_ADDRESS = r"\([^()]{0,300}\)"
_LINK_END = rf"(\](?:{_ADDRESS})?[\\\]*_]{{0,8}})"
_NEXT_LINK = r" {0,3}(?:(?:or|and|&|\+|/) {0,3})?(?=[\\*_]{0,4}\[)"
_REMARK_BEGINS = r" {0,3}(?:[-–—:] |(?<= )(?=[*_]?[a-z]))"
"""With a dash, a colon or a small letter. A capital may be more of the name, as in `[Acme] K2`."""
_REMARK = rf"{_REMARK_BEGINS}((?:\]{_ADDRESS}|[^,;<()\n]){{1,200}}+)(?!\()"
_MARKS = frozenset("[]*_`<\\&~")
_LONGEST_PARSED = 5_000
"""Emphasis can cost a parser more than linear time, so longer text only loses its marks."""


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Pasted text is often indented, and is no code for that.
    return MarkdownIt("commonmark", {"maxNesting": 30}).enable("table").disable("code")


def without_wiki_links(text: str) -> str:
    """Done first, since one may hold the bar that parts cells. Brackets still mark its text."""
    return re.sub(_WIKI_LINK, _link_text, text) if "[[" in text else text


def _link_text(link: re.Match[str]) -> str:
    target, bar, shown = link[1].partition("|")
    text = shown if bar else re.split(r"[/#]", target)[-1].removesuffix(".md")
    return rf"\[{text}\]"


def with_links_apart(cell: str) -> str:
    """`[Knife] and [Gun] in a bag` as `[Knife], [Gun] (in a bag)`, since a link is one thing."""
    if "]" not in cell:
        return cell
    listed = re.sub(_LINK_END + _NEXT_LINK, r"\1, ", without_wiki_links(cell))
    return re.sub(_LINK_END + _REMARK, lambda found: f"{found[1]} ({found[2].strip()})", listed)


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
    return re.sub(r"\\?[\[\]]|\*+", "", text).strip()


def _token_text(kind: str, content: str) -> str:
    if kind.endswith("break") or (kind == "html_inline" and re.match(r"(?i)<br\b", content)):
        return "\n"
    is_tag = re.match(r"(?i)</?(?:a|b|i|u|em|strong|span|sup|sub|font|mark|small)\b|<!--", content)
    return "" if kind == "image" or (kind == "html_inline" and is_tag) else content
