"""What the menu offers for the word under the cursor."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from gmkit.cli.completion import WholeWords
from gmkit.cli.prompt import phrases
from gmkit.cli.prompt.checks import tests_of
from gmkit.cli.prompt.short_lines import ABBREVIATIONS, LATE_CHOICES, split_line
from gmkit.cli.prompt.state import Prompt
from gmkit.cli.session import Session
from gmkit.cli.suggestions import begins
from gmkit.errors import GmkitError
from gmkit.fight.health import health
from gmkit.fight.short_names import GROUPS, SIDES, tails
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block
from gmkit.games.common.flags import CommandName
from gmkit.render.characters import health_text
from gmkit.words import clean, dashed, key, slug

Suggestion = tuple[str, str]
"""A word, and what it means."""
_MOST = 50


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
    session = prompt.quiet_session()
    if not words:
        yield from _fitting(_characters(session, typed), typed)
        yield from _fitting(((choice, "a late choice") for choice in LATE_CHOICES), typed)
        yield from _fitting(((word, said) for word, (_, said) in phrases.OPENINGS.items()), typed)
    command = ABBREVIATIONS.get(key(words[0]), key(words[0])) if words else ""
    if command in ("add", "remove", "order") and not session.finder.in_scene(command):
        yield from _from_click(prompt, ["scene", *words], typed)
    elif command in ("heal", "hurt") and len(words) == 1:
        yield from _fitting(_characters(session, typed), typed)
    elif not words or command in prompt.root.members:
        yield from _from_click(prompt, [command, *words[1:]] if words else [], typed)
    elif typed.startswith("--") or (words[2:] and words[-1].startswith("--")):
        yield from _from_click(prompt, ["duel", *words], typed)
    else:
        yield from _fitting(_after_a_name(session, words, typed), typed)


def _from_click(prompt: Prompt, words: list[str], typed: str) -> Iterator[Suggestion]:
    completer = WholeWords(prompt.root, {"obj": prompt.quiet_env()}, "gmkit", "")
    for item in completer.get_completions(list(words), typed):
        if item.value != "play" or words:
            yield item.value, item.help or ""


def _fitting(offers: Iterable[Suggestion], typed: str) -> Iterator[Suggestion]:
    return (offer for offer in offers if begins(offer[0], typed))


def _characters(session: Session, typed: str) -> Iterator[Suggestion]:
    """Offer each character by its handle, or by the part of its name that is being typed."""
    scene = session.finder.with_handles(session.scene)
    for who, block in scene.characters.items():
        word = next((word for word in (scene.handles[who], *tails(who)) if begins(word, typed)), "")
        if word:
            yield word, f"{block.name}  {health_text(health(block, session.house))}"
    if scene.characters:
        meanings = ["the players", "the NPCs", "those who are out", "players and allies"]
        meanings += ["the NPCs of the party", "the other side"]
        yield from zip((*GROUPS, *SIDES), meanings, strict=True)


def _tests_and_abilities(block: Block) -> Iterator[Suggestion]:
    yield from ((slug(ability.name), "an ability") for ability in block.abilities)
    yield from [("telegraph", "an ability builds up")] if block.abilities else ()
    yield from ((dashed(test), "a test") for test in tests_of(block))


def _after_a_name(session: Session, words: list[str], typed: str) -> Iterator[Suggestion]:
    blocks = [match.block for match in session.finder.in_scene(words[0])]
    if not blocks:
        return
    game = SCHEMAS[blocks[0].system]
    if len(words) == 1:
        own = {session.scene.handles.get(block.id) for block in blocks}
        yield from (o for o in _characters(session, typed) if o[0] not in (*own, "down"))
        yield from ((dashed(key(name)), "give this condition") for name in game.conditions)
        yield from (
            (f"-{dashed(key(condition.name))}", "end it")
            for block in blocks
            for condition in block.conditions
        )
        if typed:
            yield from _tests_and_abilities(blocks[0])
            yield from ((word, "its attitude") for word in phrases.attitudes(blocks[0]))
            yield from ((word.spellings[0], word.meaning) for word in phrases.AFTER_A_NAME)
    elif key(words[1]) == "telegraph":
        yield from ((slug(ability.name), "an ability") for ability in blocks[0].abilities)
    elif not session.finder.in_scene(words[1]):
        yield from _characters(session, typed) if typed and not typed[0].isdecimal() else ()
    elif typed and not typed[0].isdecimal():
        yield from _tests_and_abilities(blocks[0]) if len(words) == 2 else ()
        yield from ((slug(weapon.name), "a weapon") for weapon in blocks[0].weapons)
        for flag in game.flags_of(CommandName.DUEL):
            yield from ((choice, flag.help) for choice in flag.choices)
            if not flag.metavar:
                yield dashed(flag.key), flag.help
        yield "free", "Made out of turn."
