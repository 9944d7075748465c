"""`gmkit rules`."""

from collections.abc import Callable, Sequence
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
from gmkit.render.output import Page
from gmkit.report import Grid, Report, Row, Span, Style, joined
from gmkit.words import dashed, key, quote, suggest

Pages = list[tuple[str, Topic]]
"""Topics, each with its game."""


def _topics(line: suggestions.PartialLine) -> list[str]:
    pages = screen(
        line.session.house, [word for word in line.words if word in SCHEMAS] or list(SCHEMAS)
    )
    return topic_names(pages) if line.typed else [*(topic.name for _, topic in pages), *SCHEMAS]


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
    topic = [word for word in words if key(word) not in SCHEMAS]
    games = [key(word) for word in words if key(word) in SCHEMAS]
    pages = screen(
        session.house,
        games or ([session.shared.system] if session.shared.system else list(SCHEMAS)),
    )
    found = _search(pages, key(" ".join(topic))) if topic else pages
    reports = [_report(*each) for each in found]
    if words:
        return Answer(Page(reports, drawn=lambda: [_table(*each) for each in found]))
    usual = list(SCHEMAS)
    with suppress(StorageError):
        usual = session.usual_games() or usual
    own = [each for each in pages if each[0] in usual]
    conditions = [each for each in own if each[1].name == "conditions"] if len(usual) == 1 else []
    drawn = [*(_table(*each) for each in conditions), *_index(own, session.house)]
    return Answer(Page(reports, [_report(*each) for each in own], drawn=lambda: drawn))


def screen(house: HouseRules, games: Sequence[str]) -> Pages:
    return [
        (game, topic)
        for game in games
        for topic in (*game_named(game).topics(house), _rulings(game, house))
    ]


def topic_names(pages: Pages) -> list[str]:
    names = [topic.name for _, topic in pages] + [game for game, _ in pages]
    names += [entry.name for _, topic in pages for entry in topic.entries]
    return list(dict.fromkeys(dashed(key(name)) for name in names))


def _rulings(game: str, house: HouseRules) -> Topic:
    entries = []
    for ruling in SCHEMAS[game].rulings:
        value, default = shown_value(house.of(ruling)), shown_value(ruling.default)
        changed = f" (a house rule, in place of {default})" if value != default else ""
        entries.append(
            Entry(ruling.key.partition(".")[2], ruling=f"{value}{changed}. {ruling.help}")
        )
    return Topic("rulings", entries, ("house_rules",))


def _search(pages: Pages, word: str) -> Pages:
    def named(fits: Callable[[str], bool]) -> Pages:
        found = []
        for game, topic in pages:
            whole = any(map(fits, (topic.name, *topic.aliases)))
            entries = [
                e for e in topic.entries if whole or fits(key(e.name)) or word == f"{game}.{e.name}"
            ]
            found += [(game, topic._replace(entries=entries))] if entries else []
        return found

    found = named(lambda name: name in (word, word + "s", word.removesuffix("s")))
    found = found or named(lambda name: name.startswith(word))
    found = found or [
        (game, topic._replace(entries=entries))
        for game, topic in pages
        if (entries := [entry for entry in topic.entries if word in key(" ".join(entry))])
    ]
    if not found:
        hint = suggest(dashed(word), topic_names(pages)) or " 'gmkit rules' lists the topics."
        raise InputError(f"The rules have nothing on {quote(word)}.{hint}")
    return found


def _report(game: str, topic: Topic) -> Report:
    rows = [
        Row(name, "", joined([rule, [Span("Ruling: ", Style.MIXED), ruling] if ruling else ""]))
        for name, rule, ruling in topic.entries
    ]
    facts = {
        "system": game,
        "topic": topic.name,
        "entries": [entry._asdict() for entry in topic.entries],
    }
    keys = [f"{game}.{entry.name}" for entry in topic.entries if topic.name == "rulings"]
    return Report(SCHEMAS[game].title, topic.name, rows, facts, rulings=keys)


def _table(game: str, topic: Topic) -> Report:
    rows = [(row.label, row.working) for row in _report(game, topic).rows]
    title = topic.name[0].upper() + topic.name[1:]
    return Report(title, "", figure=Grid(("Name", "Rule"), rows), aside=SCHEMAS[game].title)


def _index(pages: Pages, house: HouseRules) -> list[Report]:
    games = dict.fromkeys(game for game, _ in pages)
    rows = [
        (SCHEMAS[game].title, ", ".join(t.name for g, t in pages if g == game)) for game in games
    ]
    hint = "Or one line of a topic: gmkit rules dazed, gmkit rules grapple."
    in_force = [
        (
            ruling.key,
            shown_value(house.of(ruling))
            + ("" if house.of(ruling) == ruling.default else " (house rule)"),
        )
        for game in games
        for ruling in SCHEMAS[game].rulings
    ]
    return [
        Report("Topics", "gmkit rules TOPIC", notes=[hint], figure=Grid(("Game", "Topics"), rows)),
        Report("Rulings in force", "", figure=Grid(("Key", "Value"), in_force)),
    ]
