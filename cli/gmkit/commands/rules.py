"""`gmkit rules`."""

from collections.abc import Callable, Sequence

from gmkit.commands.shell.command import command
from gmkit.commands.shell.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games import SYSTEMS, load_screen
from gmkit.games.house_rules import HouseRules, shown_value
from gmkit.games.topic import Entry, Topic
from gmkit.output.printing import Page
from gmkit.report import Report, Row, Span, joined
from gmkit.words import dashed, key, quote, suggest

Pages = list[tuple[str, Topic]]
"""Topics, each with its game."""


@command(
    "rules [TOPIC]",
    words=["topics"],
    examples="""
        gmkit rules dazed
        gmkit rules ghostburn tricks
        gmkit rules rulings
    """,
)
def rules(session: Session) -> Answer:
    """Look up the games' tables and advice, and the rulings in force.

    TOPIC is a table, one line of it, or a game. With none, a terminal gets the list of topics and a
    pipe the whole screen. What follows "Ruling" is gmkit's choice, not the published rule.
    """
    words = [word for word in session.words if key(word) not in SYSTEMS]
    games = [key(word) for word in session.words if key(word) in SYSTEMS]
    pages = screen(
        session.rules(), games or ([session.system] if session.system else list(SYSTEMS))
    )
    found = _search(pages, key(" ".join(words))) if words else pages
    page = Page([_report(game, topic) for game, topic in found])
    if not session.words and session.output.format_of(page) == "rich":
        page = page._replace(overview=_index(pages, session.rules()))
    return Answer(page)


def screen(rules: HouseRules, games: Sequence[str]) -> Pages:
    return [
        (game, topic)
        for game in games
        for topic in (*load_screen(game)(rules), _rulings(game, rules))
    ]


def topic_names(pages: Pages) -> list[str]:
    names = [topic.name for _, topic in pages] + [game for game, _ in pages]
    names += [entry.name for _, topic in pages for entry in topic.entries]
    return list(dict.fromkeys(dashed(key(name)) for name in names))


def _rulings(game: str, rules: HouseRules) -> Topic:
    entries = []
    for ruling in SYSTEMS[game].rulings:
        value, default = shown_value(rules[ruling]), shown_value(ruling.default)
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
        Row(name, "", joined([rule, [Span("Ruling: ", "mixed"), ruling] if ruling else ""]))
        for name, rule, ruling in topic.entries
    ]
    facts = {
        "system": game,
        "topic": topic.name,
        "entries": [entry._asdict() for entry in topic.entries],
    }
    keys = [f"{game}.{entry.name}" for entry in topic.entries if topic.name == "rulings"]
    return Report(SYSTEMS[game].title, topic.name, rows, facts, rulings=keys)


def _index(pages: Pages, rules: HouseRules) -> list[Report]:
    games = dict.fromkeys(game for game, _ in pages)
    rows = [
        Row(SYSTEMS[game].title, "", ", ".join(t.name for g, t in pages if g == game))
        for game in games
    ]
    hint = "Or one line of a topic: gmkit rules dazed, gmkit rules grapple."
    in_force = [
        Row(
            ruling.key,
            "",
            shown_value(rules[ruling]) + " (house rule)" * (rules[ruling] != ruling.default),
        )
        for game in games
        for ruling in SYSTEMS[game].rulings
    ]
    return [
        Report("Topics", "gmkit rules TOPIC", rows, notes=[hint]),
        Report("Rulings in force", "", in_force),
    ]
