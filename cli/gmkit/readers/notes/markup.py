"""Inline Markdown as the text that a viewer shows, from the parser's tokens."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from gmkit import limits

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

WIKI_LINK = r"!?\[\[[^\[\]\n]{1,300}\]\]"
LABELS = re.compile(
    r"(?i)(?:(?:combat|game|npc|base|core|gm|dm|quick) )?(?:weapons?|loadout|inventory|skills|info"
    r"|secrets?|ability scores|signature tricks|tricks|augments"
    r"|stats?|stat ?blocks?|statistics|attributes|numbers"
    r"|traits|profile|sheet|combat|mechanics|abilities|actions|attacks|tactics|gear|equipment"
    r"|overview|summary|details|description|appearance|background|history|personality|notes?)"
)
"""Headings that name a part of someone's page, and not the someone."""

_BEFORE_COMMONMARK = {
    "wiki_link": WIKI_LINK + r"(?!\()",
    "footnote": r"\[\^[^\[\]\s]{1,50}\]|\^\[[^\[\]]{1,500}\]|(?<=\s)\^[\w-]{1,50}$"
    r"|(?:(?<=[\w)*])|(?<=\d ))\[\d{1,3}\](?!\()|(?<=\d)\[[a-z]\](?!\()",
    "times": r"(?<=[\d)%])\*(?=[\d(]|d\d)|(?<=\dF)\*(?=\d)",
    "highlight": r"==(?P<text>[^=\s](?:[^=]{0,500}[^=\s])?)==",
    # CommonMark sees no emphasis in **Yak:**4D+6, though its writer did.
    "label": r"(?<!\w)(\*{1,3}|_{1,3})(?P<text>[^*_\n]{1,200}[:.])\1(?=\w)",
    "escaped_brackets": rf"\\\[(?P<text>{WIKI_LINK}|[^\[\]]{{1,300}}?)\\?\]",
}
_BRACKETS = r"(?<!\d)\[(?P<text>[^\[\]]{1,300})\](?:\[[^\[\]]{0,50}\](?!\())?"
"""A link whose address is given elsewhere, or nowhere. After a number it is a label on dice."""
_LINKS = ("wiki_link", "brackets", "escaped_brackets")
_TAG = re.compile(
    r"(?i)</?(a|b|i|u|p|s|em|strong|span|sup|sub|font|mark|small|big|ins|del|strike|code|kbd|br"
    r"|div|center|img|hr|details|summary|section|aside|figure|blockquote|ul|ol|li|h[1-6])(?![\w-])"
)
_STRUCK_TAGS = ("s", "del", "strike")
_MARKS = frozenset("[]*_`<\\&~=^")
DEEPEST = 2 * limits.NESTING.most + 3
"""A list and its item are a level each to the parser, which skips all that follows past this."""
_LONGEST_PARSED = 20_000
"""Emphasis can cost a parser more than linear time, so longer text stays as it is."""

_LINK_START, _LINK_END = "\ufdd0", "\ufdd1"
"""Noncharacters, which mark a link's text while a cell is taken apart."""
_NEXT_LINK = _LINK_END + r" {0,3}(?:(?:or|and|&|\+|/) {0,3})?" + _LINK_START
_REMARK = _LINK_END + r" {0,3}(?:[-–—:] |(?<= )(?=[a-z]))([^,;()\n]{1,200}+)(?!\()"
"""It begins with a dash, a colon or a small letter. A capital may be more of the name."""


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"maxNesting": DEEPEST}).enable("strikethrough")
    # Pasted text is often indented, and is no code for that. Viewers show the text in HTML.
    markdown.disable(["code", "html_block"])
    for name, pattern in _BEFORE_COMMONMARK.items():
        markdown.inline.ruler.before("escape", name, _inline_rule(name, pattern))
    markdown.inline.ruler.after("image", "brackets", _inline_rule("brackets", _BRACKETS))
    return markdown


def _inline_rule(name: str, pattern: str) -> Callable[["StateInline", bool], bool]:
    """Make a rule for the parser, which gives one token wherever the pattern matches."""
    match = re.compile(pattern).match

    def rule(state: "StateInline", silent: bool) -> bool:
        found = None if silent else match(state.src, state.pos, state.posMax)
        if found:
            state.push(name, "", 0).content = found.groupdict().get("text", found[0])
            state.pos = found.end()
        return bool(found)

    return rule


def shown_text(markdown: str) -> str:
    """Return the text without its markup. A `<br>` becomes a line break."""
    return _with_links_marked(markdown).replace(_LINK_START, "").replace(_LINK_END, "").strip()


def shown_things(markdown: str) -> str:
    """Return `[Knife] and [Gun] in a bag` as `Knife, Gun (in a bag)`, since a link is one thing."""
    text = re.sub(_NEXT_LINK, f"{_LINK_END}, {_LINK_START}", _with_links_marked(markdown))
    text = re.sub(_REMARK, lambda remark: f" ({remark[1].strip()})", text)
    return text.replace(_LINK_START, "").replace(_LINK_END, "").strip()


def is_wrapped(text: str) -> bool:
    """Tell whether one link, or one span of emphasis or code, is round the whole text."""
    if text[:1] not in _MARKS or len(text) > _LONGEST_PARSED:
        return False
    outermost = [token for token in _tokens(text) if token.level == 0]
    if len(outermost) == 1:
        return outermost[0].type in (*_LINKS, "highlight", "code_inline")
    return [token.nesting for token in outermost] == [1, -1] and outermost[0].type != "s_open"


def is_struck_out(markdown: str) -> bool:
    return bool(re.search(r"(?i)~~|<(?:s|del|strike)>", markdown)) and not shown_text(markdown)


def _tokens(markdown: str) -> list["Token"]:
    tokens = parser().parseInline(markdown)[0].children or []
    return [token for token in tokens if token.content or token.type != "text"]


@lru_cache(maxsize=4096)
def _with_links_marked(markdown: str) -> str:
    if _MARKS.isdisjoint(markdown) or len(markdown) > _LONGEST_PARSED:
        return markdown
    return "".join(_texts(_without_hidden(_tokens(markdown))))


def _tag(token: "Token") -> str:
    """Return `sup` for `<sup class="x">` and `/sup` for `</sup>`, if it is a known HTML tag."""
    found = _TAG.match(token.content) if token.type == "html_inline" else None
    return found[0][1:].lower() if found else ""


def _without_hidden(tokens: list["Token"]) -> Iterator["Token"]:
    """Leave out what is struck through, and the footnote marks that are raised or lowered."""
    struck = 0
    for index, token in enumerate(tokens):
        tag = _tag(token)
        if token.type == "s_open" or tag in _STRUCK_TAGS:
            struck += 1
        elif token.type == "s_close" or tag.removeprefix("/") in _STRUCK_TAGS:
            struck = max(struck - 1, 0)
        elif not struck and not _is_footnote_mark(tokens, index):
            yield token


def _is_footnote_mark(tokens: list["Token"], index: int) -> bool:
    if index == 0 or not re.fullmatch(r"[\W\d]*|[a-z]", tokens[index].content):
        return False
    tag = _tag(tokens[index - 1])
    is_after_number = index > 1 and tokens[index - 2].content[-1:].isdigit()
    return tag == "sup" or (tag == "sub" and is_after_number)


def _texts(tokens: Iterator["Token"]) -> Iterator[str]:
    for token in tokens:
        kind = token.type
        if kind.endswith("break") or _tag(token) in ("br", "/p", "/div", "/li"):
            yield "\n"
        elif kind == "link_open":
            yield _LINK_START
        elif kind == "link_close":
            yield _LINK_END
        elif kind in _LINKS:
            text = _wiki_text(token.content) if kind == "wiki_link" else token.content
            if text:
                yield _LINK_START + shown_text(text) + _LINK_END
        elif kind in ("highlight", "label"):
            yield _with_links_marked(token.content)
        elif kind == "text":
            # Bold with a space inside it, as in ** Vex **, is left over from the parser.
            yield token.content.replace("**", "")
        elif kind == "code_inline" and token.content.startswith(("=", "$=")):
            # It is a query, for which Dataview shows a value that is given elsewhere.
            continue
        elif kind not in ("image", "footnote") and not _tag(token):
            yield token.content


def _wiki_text(link: str) -> str:
    """Return whom or what a wiki link names. An embedded picture names nothing."""
    target, bar, shown = link.lstrip("!")[2:-2].replace("\\|", "|").partition("|")
    path, *headings = target.split("#")
    note = path.rpartition("/")[2].removesuffix(".md")
    if link.startswith("!") and re.search(r"\.\w{2,5}$", note):
        return ""
    if bar:
        return shown
    for heading in reversed(headings):
        if not (LABELS.fullmatch(heading) or heading.startswith("^")):
            return heading
    return note or target.lstrip("#")
