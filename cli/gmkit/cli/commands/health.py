"""`gmkit health`."""

from collections.abc import Sequence

import click

from gmkit.cli import suggestions
from gmkit.cli.editing import Change, affect
from gmkit.cli.params import number, single_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.cli.stat_flags import has_stats, nameless_npc, split_flags, stat_options, with_details
from gmkit.dice.chance import Chance
from gmkit.dice.notation import parse
from gmkit.dice.rolling import roll, working
from gmkit.errors import InputError
from gmkit.fight.edits import ChangeHealth, Edit, SetHealth
from gmkit.fight.health import health as health_of
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import DICE, Flags, refuse_unused
from gmkit.games.common.written import Keys
from gmkit.language import command_words
from gmkit.language.descriptions import tokens_in
from gmkit.language.details import is_stat_and_value
from gmkit.language.requests import HealthRequest
from gmkit.language.who import Match, Who
from gmkit.record import replace
from gmkit.render.characters import describe, roster
from gmkit.render.output import Page
from gmkit.report import Row
from gmkit.words import plural


@click.command(
    "health",
    cls=Command,
    flags=lambda: stat_options(DICE),
    epilog="""
        # A Ghostburn health array
        gmkit health --threat 13
        # Those in the scene are changed in place
        gmkit scene add redline-guard --count 3
        gmkit health redline-guard-2 -3
        gmkit health 'redline*' -1d4
        gmkit health 'redline*' --full
    """,
)
@words_argument("[WHO...] [CHANGE]", suggestions.who)
@single_option("--to", type=number(), metavar="N", help="Set what is left.")
@click.option("--full", is_flag=True, help="Restore to the maximum.")
@click.option("--once", is_flag=True, help="One roll of the dice for everyone.")
def health(
    session: Session, words: Sequence[str], to: int | None, full: bool, once: bool, flags: Flags
) -> Answer:
    """Show or change health.

    CHANGE has a sign: -5, +3 or -2d6+1 (lose 2d6+1). It is the loss itself, so no Soak or armor
    applies. With no WHO it reads stat blocks from a pipe, or else shows the scene.
    """
    table, other_flags = split_flags(flags)
    if is_stat_and_value(tokens_in(words)) and not session.names.is_whole_name(words[0]):
        words, table = with_details(session, words, table, ["health"], needs_name=False)
    request = command_words.health(words, session.context())
    request = replace(
        request,
        to=request.to if to is None else to,
        full=full or request.full,
        once=once or request.once,
        flags=other_flags | request.flags.typed,
    )
    if table:
        request = replace(request, who=_described(session, request, table))
    return perform(session, request)


def perform(session: Session, asked: HealthRequest) -> Answer:
    setting = [
        name for name, given in (("--to", asked.to is not None), ("--full", asked.full)) if given
    ]
    if len(setting) > 1:
        raise InputError("--to and --full do not go together. Give one of them.")
    if asked.change and setting:
        raise InputError(f"{setting[0]} does not fit: {asked.change} is the change.")
    if not asked.change:
        refuse_unused([*asked.flags.typed, *(["once"] if asked.once else [])], "this 'health'")
    if asked.change:
        found, chance = session.with_sheets(asked.who), session.chance(asked.flags)
        return _roll_change(session, found, asked.change, chance, asked.once)
    if setting:
        return affect(session, session.with_sheets(asked.who), _set(asked.to, session.house))
    is_named = asked.who or session.sources.piped()
    return _show(session, session.with_sheets(asked.who) if is_named else session.everyone())


def _show(session: Session, found: Sequence[Match]) -> Answer:
    views = [describe(match.block, session.house) for match in found]
    reports = [view.state() for view in views]
    if len(views) == 1:
        return Answer(Page(reports, characters=True, drawn=lambda: [views[0].state_card()]))
    entries = [(view, view.health.thresholds) for view in views]
    overview = [roster("Health", plural(len(found), "character"), entries)]
    return Answer(Page(reports, overview, characters=True))


def _described(session: Session, request: HealthRequest, table: Keys) -> Who:
    if not has_stats(table):
        raise InputError("--weapon does not fit: health does not depend on it.")
    if request.who:
        raise InputError(
            "Stat flags describe someone with no sheet, so they do not go with a WHO. "
            "Use --to N for what is left, or 'gmkit npc set' for a stat."
        )
    return Who("", [Match(nameless_npc(session, table))])


def _set(to: int | None, house: HouseRules) -> Change:
    def change(match: Match) -> tuple[Edit, Row]:
        edit = SetHealth(match.block.id, to)
        before = health_of(match.block, house)
        after = health_of(edit.changed(match.block, house), house)
        return edit, Row("Set to", after.hp or 0, f"from {before.hp or 0}")

    return change


def _roll_change(
    session: Session, found: Sequence[Match], text: str, chance: Chance, once: bool
) -> Answer:
    expression, loses = parse(text[1:]), text[0] == "-"
    chance.expect(0, expression.dice() * (1 if once else len(found)))
    for_all = roll(expression, chance.dice) if once else None

    def change(match: Match) -> tuple[Edit, Row]:
        rolled = for_all or roll(expression, chance.dice)
        amount = max(rolled.total, 0)
        plain_number = isinstance(expression.root, int)
        shown = "" if plain_number else [f"{expression.text}: ", *working(rolled.result)]
        edit = ChangeHealth(match.block.id, -amount if loses else amount)
        return edit, Row("Loses" if loses else "Heals", amount, shown)

    answer = affect(session, found, change)
    chance.finish()
    return answer
