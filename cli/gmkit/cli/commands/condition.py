"""`gmkit condition`."""

from collections.abc import Sequence

import click

from gmkit.cli import suggestions
from gmkit.cli.editing import affect, in_scene
from gmkit.cli.groups import Group
from gmkit.cli.params import TEXT, ReaderType, number, single_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError, about
from gmkit.fight.edits import AddConditions, Edit, RemoveConditions
from gmkit.games import SCHEMAS
from gmkit.games.common.block import AnyStats, Condition, End, Moment
from gmkit.games.common.conditions import (
    UNTIL,
    bare_name,
    end_of,
    read_conditions,
    refuse_slips,
    split_names,
)
from gmkit.games.common.fields import BIGGEST_STAT, one_of
from gmkit.games.common.schema import Schema
from gmkit.language import command_words
from gmkit.language.requests import ConditionRequest
from gmkit.language.who import Match
from gmkit.readers.warnings import condition_warnings
from gmkit.record import replace
from gmkit.render.characters import changed_end, condition_text
from gmkit.report import Row
from gmkit.words import listing, quote, suggest


@click.command(
    "add",
    cls=Command,
    epilog="""
        gmkit scene add redline-guard --count 2
        gmkit condition add redline-guard-1 dazed,prone --rounds 2
        gmkit next && gmkit condition add g2 dazed --until end --of g1
        # One that the game has no rule for is kept as a reminder
        gmkit condition add 'redline*' "on fire"
    """,
)
@words_argument("[WHO...] C[,C...]", suggestions.leading_who, suggestions.conditions)
@single_option(
    "--rounds", type=number(1, BIGGEST_STAT), metavar="N", help="Last for N of the bearer's turns."
)
@single_option(
    "--until",
    type=ReaderType(one_of(*UNTIL)),
    metavar="start|end",
    help="End at that point of the next turn to begin.",
    shell_complete=suggestions.completer(suggestions.these(UNTIL)),
)
@single_option(
    "--of",
    type=TEXT,
    metavar="WHO",
    help="Whose turn that is, if not the bearer's.",
    shell_complete=suggestions.completer(suggestions.in_scene),
)
def add(
    session: Session, words: tuple[str, ...], rounds: int | None, until: str | None, of: str | None
) -> Answer:
    """Give conditions.

    A word one letter away from a known condition is taken for a slip; write note:WORD to keep it.
    """
    request = _read(session, words)
    if rounds and request.rounds not in (None, rounds):
        raise InputError("Its end is given twice. Keep the flag or the number.")
    ends = replace(
        request, rounds=rounds or request.rounds, until=until or request.until, of=of or request.of
    )
    return perform(session, ends)


def perform(session: Session, asked: ConditionRequest) -> Answer:
    found = session.with_sheets(asked.who)
    if asked.is_ending:
        return _end(session, found, asked.conditions)
    text = asked.conditions
    given = {
        "rounds": asked.rounds,
        "until": asked.until,
        "of": asked.of and _one_id(session, asked.of),
    }
    end = end_of({name: value for name, value in given.items() if value})

    def change(match: Match) -> tuple[Edit, Row]:
        block, schema = match.block, SCHEMAS[match.block.system]
        conditions = _conditions(session, text, end, schema)
        for condition in conditions:
            if was := changed_end(block, condition):
                session.warn(f"{block.name}: {was}.")
            for warning in condition_warnings(condition.name, schema.conditions):
                session.warn(warning)
        edit = AddConditions(block.id, [held.written() for held in conditions], match.several)
        gains = [
            changed_end(block, condition) or condition_text(condition)
            for condition in edit.fitting(block, session.house)
        ]
        return edit, Row("Gains", "", ", ".join(gains) or "nothing, being out of the fight")

    return affect(session, found, change)


def _one_id(session: Session, word: str) -> str:
    """Return the id of whoever a word names. Of copies that share a turn, any stands for all."""
    blocks = in_scene(session, [word])
    if len({block.family for block in blocks}) > 1:
        raise InputError(
            f"A condition waits for one turn, and {quote(word)} is several characters."
        )
    return blocks[0].id


def _conditions(
    session: Session, text: str, end: End | None, game: Schema[AnyStats]
) -> list[Condition]:
    """Read conditions as --condition does. `end` is for those that give none."""
    try:
        conditions = read_conditions([text], game.conditions)
    except InputError as error:
        raise InputError(about(quote(text), error)) from None
    if not conditions:
        raise InputError("A condition needs a name.")
    refuse_slips((condition.name for condition in conditions), game.conditions)
    if end and all(condition.end not in (None, end) for condition in conditions):
        raise InputError("Its end is given twice. Keep the flag or the field.")
    ended = []
    for condition in conditions:
        own = condition.end or end
        if condition.end and own and own.of:
            own = replace(own, of=_one_id(session, own.of))
        if own and own.moment is not Moment.NEW_ROUND and session.scene.turns is None:
            session.warn(
                "Turns are not running, so it will not end until 'gmkit next' starts them."
            )
        ended.append(replace(condition, end=own))
    return ended


def _held(line: suggestions.PartialLine) -> list[str]:
    return [held.name for block in line.named(line.words) for held in block.conditions]


@click.command(
    "remove",
    cls=Command,
    epilog="""
        gmkit npc new Thug --condition prone --add
        gmkit condition remove thug prone
    """,
)
@words_argument("[WHO...] C[,C...]", suggestions.leading_who, _held)
def remove(session: Session, words: tuple[str, ...]) -> Answer:
    """End conditions."""
    return perform(session, replace(_read(session, words), is_ending=True))


def _end(session: Session, found: Sequence[Match], text: str) -> Answer:
    wanted = {bare_name(name): name for name in split_names([text], ())}
    held = list(
        dict.fromkeys(
            bare_name(condition.name) for match in found for condition in match.block.conditions
        )
    )
    if missing := [name for name in wanted if name not in held]:
        name = missing[0]
        who = listing((match.block.name for match in found), "or", 3)
        hint = suggest(name, held) or (f" There is {listing(held, 'and')}." if held else "")
        raise InputError(f"{quote(wanted[name])} is not on {who}.{hint}")

    def change(match: Match) -> tuple[Edit, Row]:
        gone = [held.name for held in match.block.conditions if bare_name(held.name) in wanted]
        edit = RemoveConditions(match.block.id, list(wanted.values()))
        return edit, Row("Ends", "", ", ".join(gone) or "nothing")

    return affect(session, found, change)


def _read(session: Session, words: Sequence[str]) -> ConditionRequest:
    if not words:
        raise InputError(f"Name a condition: gmkit {session.command} WHO dazed")
    return command_words.conditions(words, session.context())


condition = Group("condition", [add, remove], help="Give and end conditions.")
