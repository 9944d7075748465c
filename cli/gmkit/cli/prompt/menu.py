"""What the menu offers for the word under the cursor."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from gmkit.cli.completion import WholeWords
from gmkit.cli.prompt.state import Prompt
from gmkit.cli.session import Session
from gmkit.cli.suggestions import begins
from gmkit.errors import GmkitError
from gmkit.fight.health import health
from gmkit.games import SCHEMAS
from gmkit.language import lexicon
from gmkit.language.clauses import own_words, read_clause
from gmkit.language.grammar import split_line
from gmkit.language.short_names import GROUPS, tails
from gmkit.language.vocabulary import Category, Sense, form_of
from gmkit.render.characters import health_text
from gmkit.words import clean, dashed, key

Suggestion = tuple[str, str]
"""A word, and what it means."""
_MOST = 50
_ORDER = (
    *(Category.ABILITY, Category.CONDITION, Category.TEST),
    *(Category.WORD, Category.FLAG, Category.NUMBER_NAME),
)


def menu(prompt: Prompt, before: str) -> tuple[str, list[Suggestion]]:
    """Return the word that is being typed, and what it could become."""
    typed = "" if before[-1:].isspace() else (before.split() or [""])[-1]
    words, offers = split_line(before[: len(before) - len(typed)]), dict[str, str]()
    if words[:1] == ["note"] or before.lstrip().startswith("#"):
        return typed, []
    with suppress(GmkitError):
        for word, meaning in _offers(prompt, words, typed):
            offers.setdefault(word, clean(meaning))
            if len(offers) == _MOST:
                break
    return typed, [(word, meaning) for word, meaning in offers.items() if word == clean(word)]


def _offers(prompt: Prompt, words: list[str], typed: str) -> Iterator[Suggestion]:
    session, first = prompt.quiet_session(), key(words[0]) if words else ""
    opening = lexicon.openings().get(first)
    if opening and not session.names.is_whole_name(first):
        commands = {Sense.ADD: "scene add", Sense.SET: "npc set", Sense.ORDER: "scene order"}
        if opening.sense is Sense.SYSTEM:
            yield from _fitting(((name, game.title) for name, game in SCHEMAS.items()), typed)
        elif command := commands.get(opening.sense, opening.value):
            yield from _from_click(prompt, [*command.split(), *words[1:]], typed)
    elif first in prompt.root.members:
        yield from _from_click(prompt, [first, *words[1:]], typed)
    elif words and (typed.startswith("--") or (words[2:] and words[-1].startswith("--"))):
        yield from _from_click(prompt, ["duel", *words], typed)
    else:
        yield from _fitting(_words_of_a_line(session, words, typed), typed)
    if not words:
        yield from _from_click(prompt, [], typed)


def _from_click(prompt: Prompt, words: list[str], typed: str) -> Iterator[Suggestion]:
    completer = WholeWords(prompt.root, {"obj": prompt.quiet_env()}, "gmkit", "")
    for item in completer.get_completions(list(words), typed):
        if item.value != "play" or words:
            yield item.value, item.help or ""


def _fitting(offers: Iterable[Suggestion], typed: str) -> Iterator[Suggestion]:
    return (offer for offer in offers if begins(offer[0], typed))


def _characters(session: Session, typed: str) -> Iterator[Suggestion]:
    """Offer each character by its handle, or by the part of its name that is being typed."""
    scene = session.sources.with_handles(session.scene)
    for who, block in scene.characters.items():
        word = next((word for word in (scene.handles[who], *tails(who)) if begins(word, typed)), "")
        if word:
            yield word, f"{block.name}  {health_text(health(block, session.house))}"
    if scene.characters:
        yield from ((word, group.meaning) for word, group in GROUPS.items())


def _words_of_a_line(session: Session, words: list[str], typed: str) -> Iterator[Suggestion]:
    """Offer names; then what the actor has; then, once a word is begun, all of the grammar's."""
    if typed[:1].isdecimal():
        return
    parts = read_clause(words, session.context(is_short=True)).parts
    whos = [part.who for part in parts if part.who]
    actors = [block for who in whos[:1] for block in who.blocks if block.system]
    named = {session.scene.handles.get(block.id) for who in whos for block in who.blocks}
    if typed or not whos[1:]:
        yield from (one for one in _characters(session, typed) if one[0] not in (*named, "down"))
    if not words:
        for spelling, word in lexicon.openings().items():
            form = form_of(word)
            if spelling == key(word.all_spellings[0]) and form:
                yield spelling.replace("_", " "), form.lines
    games = (actors[0].system,) if actors else tuple(session.games_in_play() or SCHEMAS)
    entries = {**lexicon.lexicon(games).entries, **(own_words(actors) if actors else {})}
    for block in actors if len(words) == 1 else ():
        yield from ((f"-{dashed(key(held.name))}", "end it") for held in block.conditions)
    for spelling, entry in sorted(entries.items(), key=lambda item: _ORDER.index(item[1].category)):
        is_usual = len(words) == 1 and entry.category in (Category.ABILITY, Category.CONDITION)
        if entry.meaning and (typed or is_usual) and (actors or entry.word):
            yield dashed(spelling), entry.meaning
