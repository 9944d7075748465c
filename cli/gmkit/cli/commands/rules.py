"""`gmkit rules`."""

from collections.abc import Sequence
from contextlib import suppress

import click

from gmkit.cli import suggestions
from gmkit.cli.params import words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError, StorageError
from gmkit.games import SCHEMAS, game_named
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.reference import Entry, Topic
from gmkit.readers.settings import shown_value
from gmkit.record import asdict, replace
from gmkit.render.output import Page
from gmkit.report import Grid, Line, Report, Row, Span, Style, joined
from gmkit.words import dashed, key, quote, suggest

Pages = list[tuple[str, Topic]]
"""Topics, each with its game."""


def _topics(line: suggestions.PartialLine) -> list[str]:
    games = [word for word in line.words if word in SCHEMAS]
    pages = screen(line.session.house, games or list(SCHEMAS))
    if line.typed:
        return topic_names(pages)
    return [*(topic.name for _, topic in pages), *SCHEMAS]


@click.command(
    "rules",
    cls=Command,
    epilog="""
        gmkit rules dazed
        gmkit rules ghostburn tricks
        gmkit rules rulings
    """,
)
@words_argument("[TOPIC]", _topics)
def rules(session: Session, words: tuple[str, ...]) -> Answer:
    """Look up the games' tables, and the rulings in force.

    TOPIC is a table, one line of it, or a game. With none, it is the campaign's game: on a terminal
    its topics, and in a pipe all of them. What follows "Ruling" is gmkit's choice, not the
    published rule.
    """
    topic_words = [word for word in words if key(word) not in SCHEMAS]
    games = [key(word) for word in words if key(word) in SCHEMAS]
    if not games:
        games = [session.shared.system] if session.shared.system else list(SCHEMAS)
    pages = screen(session.house, games)
    if topic_words:
        pages = _search(pages, key(" ".join(topic_words)))
    if words:
        return Answer(Page(_reports(pages), drawn=lambda: _tables(pages)))

    usual_games = list(SCHEMAS)
    with suppress(StorageError):
        usual_games = session.usual_games() or usual_games
    usual_pages = [(game, topic) for game, topic in pages if game in usual_games]
    drawn = _index(usual_pages, session.house)
    if len(usual_games) == 1:
        conditions = [(game, topic) for game, topic in usual_pages if topic.name == "conditions"]
        drawn = [*_tables(conditions), *drawn]
    return Answer(Page(_reports(pages), _reports(usual_pages), drawn=lambda: drawn))


def screen(house: HouseRules, games: Sequence[str]) -> Pages:
    pages = []
    for game in games:
        for topic in (*game_named(game).topics(house), _rulings(game, house)):
            pages.append((game, topic))
    return pages


def topic_names(pages: Pages) -> list[str]:
    names = [topic.name for _, topic in pages] + [game for game, _ in pages]
    for _, topic in pages:
        names += [entry.name for entry in topic.entries]
    return list(dict.fromkeys(dashed(key(name)) for name in names))


def _rulings(game: str, house: HouseRules) -> Topic:
    entries = []
    for ruling in SCHEMAS[game].rulings:
        value = shown_value(house.of(ruling))
        default = shown_value(ruling.default)
        if value != default:
            value += f" (a house rule, in place of {default})"
        entries.append(Entry(ruling.key.partition(".")[2], ruling=f"{value}. {ruling.help}"))
    return Topic("rulings", entries, ("house_rules",))


def _search(pages: Pages, word: str) -> Pages:
    """Find the word as a whole name, else as the start of a name, else anywhere in a rule."""
    forms = (word, word + "s", word.removesuffix("s"))

    def is_named(game: str, topic: Topic, entry: Entry) -> bool:
        is_ruling_key = word == f"{game}.{entry.name}"
        return is_ruling_key or any(name in forms for name in _names(topic, entry))

    def is_begun(game: str, topic: Topic, entry: Entry) -> bool:
        return any(name.startswith(word) for name in _names(topic, entry))

    def is_mentioned(game: str, topic: Topic, entry: Entry) -> bool:
        return word in key(f"{entry.name} {entry.rule} {entry.ruling}")

    for fits in (is_named, is_begun, is_mentioned):
        found = []
        for game, topic in pages:
            if entries := [entry for entry in topic.entries if fits(game, topic, entry)]:
                found.append((game, replace(topic, entries=entries)))
        if found:
            return found
    hint = suggest(dashed(word), topic_names(pages)) or " 'gmkit rules' lists the topics."
    raise InputError(f"The rules have nothing on {quote(word)}.{hint}")


def _names(topic: Topic, entry: Entry) -> list[str]:
    """Return the names that find an entry: its own, and its topic's."""
    return [key(entry.name), topic.name, *topic.aliases]


def _entry_text(entry: Entry) -> Line:
    if not entry.ruling:
        return joined([entry.rule])
    return joined([entry.rule, [Span("Ruling: ", Style.MIXED), entry.ruling]])


def _reports(pages: Pages) -> list[Report]:
    reports = []
    for game, topic in pages:
        rows = [Row(entry.name, "", _entry_text(entry)) for entry in topic.entries]
        facts = {
            "system": game,
            "topic": topic.name,
            "entries": [asdict(entry) for entry in topic.entries],
        }
        keys = [f"{game}.{entry.name}" for entry in topic.entries if topic.name == "rulings"]
        reports.append(Report(SCHEMAS[game].title, topic.name, rows, facts, rulings=keys))
    return reports


def _tables(pages: Pages) -> list[Report]:
    tables = []
    for game, topic in pages:
        rows = [(entry.name, _entry_text(entry)) for entry in topic.entries]
        title = topic.name[0].upper() + topic.name[1:]
        grid = Grid(("Name", "Rule"), rows)
        tables.append(Report(title, "", figure=grid, aside=SCHEMAS[game].title))
    return tables


def _index(pages: Pages, house: HouseRules) -> list[Report]:
    topics_of: dict[str, list[str]] = {}
    for game, topic in pages:
        topics_of.setdefault(game, []).append(topic.name)
    topics = []
    in_force = []
    for game, names in topics_of.items():
        topics.append((SCHEMAS[game].title, ", ".join(names)))
        for ruling in SCHEMAS[game].rulings:
            value = shown_value(house.of(ruling))
            if house.of(ruling) != ruling.default:
                value += " (house rule)"
            in_force.append((ruling.key, value))
    hint = "Or one line of a topic: gmkit rules dazed, gmkit rules grapple."
    return [
        Report(
            "Topics", "gmkit rules TOPIC", notes=[hint], figure=Grid(("Game", "Topics"), topics)
        ),
        Report("Rulings in force", "", figure=Grid(("Key", "Value"), in_force)),
    ]
