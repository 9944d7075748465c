"""What `?` shows, from the vocabulary's table."""

from collections.abc import Sequence

from gmkit.cli.session import Session
from gmkit.errors import InputError
from gmkit.games import SCHEMAS
from gmkit.language.vocabulary import FORMS, Form, Sense, Topic, stems
from gmkit.render.output import Page
from gmkit.report import Report, Row, Span, Style
from gmkit.words import key, quote

_MORE = "? all has more, with other words. Any command works too: help COMMAND."


def help_page(session: Session, words: Sequence[str]) -> Page:
    games = session.games_in_play()
    if words:
        return _in_full(games[0] if games else "", key(" ".join(words)))
    if games:
        forms = [form for form in FORMS if form.is_brief and form.is_for(games[0])]
        return _page(SCHEMAS[games[0]].title, _rows(forms), _MORE)
    rows = _rows([form for form in FORMS if _comes_before_a_game(form)], with_games=True)
    return _page("", rows, "Once there is a game, ? shows its attacks and checks. ? all has more.")


def _comes_before_a_game(form: Form) -> bool:
    if any(word.sense is Sense.SYSTEM for word in form.words):
        return True
    makes_someone = form.lines.startswith(("pc ", "add "))
    return form.is_brief and (makes_someone or not form.games)


def _in_full(game: str, wanted: str) -> Page:
    """Show the rows of a topic or of a word, or all of them, each with its words."""
    rows = []
    for form in FORMS:
        spellings = [one for word in form.words for one in word.all_spellings]
        known = {key(form.topic), *map(key, spellings), *map(key, form.lines.split())}
        if (not game or form.is_for(game)) and (wanted == "all" or known & set(stems(wanted))):
            rows += _rows([form], with_games=not game)
            if spellings:
                rows.append(Row("", "", [Span(", ".join(spellings), Style.DIM)]))
    if not rows:
        raise InputError(f"No short line has {quote(wanted)}. '? all' shows every one.")
    return _page(SCHEMAS[game].title if game else "", rows, "Any command works too: help COMMAND.")


def _rows(forms: Sequence[Form], *, with_games: bool = False) -> list[Row]:
    rows = []
    topic: Topic | None = None
    for form in forms:
        meaning = form.meaning
        if with_games and form.games:
            titles = ", ".join(SCHEMAS[game].title.split()[0] for game in form.games)
            meaning = f"{titles}: {meaning.partition(';')[0]}"
        heading = "" if form.topic is topic else form.topic
        rows.append(Row(f"{heading:<4} {form.lines}", "", meaning))
        topic = form.topic
    return rows


def _page(title: str, rows: Sequence[Row], note: str) -> Page:
    return Page([Report("Short lines", title, rows, notes=[note])])
