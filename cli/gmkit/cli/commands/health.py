"""`gmkit health`."""

from collections.abc import Sequence

import click

from gmkit.cli import suggestions
from gmkit.cli.arguments import guessed_lines
from gmkit.cli.editing import Change, affect
from gmkit.cli.finder import SCENE, Match
from gmkit.cli.params import number, single_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.cli.stat_flags import has_stats, nameless_npc, split_flags, stat_options
from gmkit.dice.chance import Chance
from gmkit.dice.notation import parse
from gmkit.dice.rolling import roll, working
from gmkit.errors import InputError
from gmkit.fight.edits import ChangeHealth, Edit, SetHealth
from gmkit.fight.health import health as health_of
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import DICE, Flags, refuse_unused
from gmkit.games.common.written import Keys
from gmkit.render.characters import describe, roster
from gmkit.render.output import Page
from gmkit.report import Row
from gmkit.words import plain, plural, quote, shell_word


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
    session: Session, words: tuple[str, ...], to: int | None, full: bool, once: bool, flags: Flags
) -> Answer:
    """Show or change health.

    CHANGE has a sign: -5, +3 or -2d6+1 (lose 2d6+1). It is the loss itself, so no Soak or armor
    applies. With no WHO it reads stat blocks from a pipe, or else shows the scene.
    """
    table, other_flags = split_flags(flags)
    names, change = _split_change(words)
    setting = [name for name, given in (("--to", to is not None), ("--full", full)) if given]
    if len(setting) > 1:
        raise InputError("--to and --full do not go together. Give one of them.")
    if change and setting:
        raise InputError(f"{setting[0]} does not fit: {change} is the change.")
    changing = bool(change or setting)
    if not change:
        refuse_unused([*other_flags.typed, *(["once"] if once else [])], "this 'health'")
    if not changing:
        _refuse_unsigned(session, names)
    found = _whose(session, names, table, changing)
    if not changing:
        described = [describe(match.block, session.house) for match in found]
        reports = [view.state() for view in described]
        if len(described) == 1:
            return Answer(Page(reports, characters=True, drawn=lambda: [described[0].state_card()]))
        entries = [(view, view.health.thresholds) for view in described]
        overview = [roster("Health", plural(len(found), "character"), entries)]
        return Answer(Page(reports, overview, characters=True))
    if not change:
        return affect(session, found, _set(to, session.house))
    return _roll_change(session, found, change, session.chance(other_flags), once)


def _split_change(words: Sequence[str]) -> tuple[list[str], str]:
    names, change = [], ""
    for word in words:
        text = plain(word)
        if change and (text in ("+", "-", "*", "x", "/") or change[-1] in "+-*x/"):
            change += " " + text
        elif text[:1] in ("+", "-") and text[1:] and not text.lower().endswith(".toml"):
            if change:
                raise InputError(
                    f"There are two changes, {quote(change)} and {quote(word)}. Give one."
                )
            change = text
        else:
            names.append(word)
    return names, change


def _refuse_unsigned(session: Session, names: Sequence[str]) -> None:
    for word in names:
        if _is_amount(word) and word not in session.scene.characters:
            others = " ".join(shell_word(name) for name in names if name != word)
            lines = (
                f"\n  gmkit health {others} -{word}" if others else guessed_lines("health", names)
            )
            raise InputError(
                f"{word} needs a sign: -{word} is a loss, and +{word} heals."
                + (f" Perhaps you mean:{lines}" if lines else "")
            )


def _is_amount(word: str) -> bool:
    try:
        return word.lower().removeprefix("d")[:1].isdecimal() and bool(parse(word))
    except InputError:
        return False


def _whose(session: Session, names: Sequence[str], table: Keys, changing: bool) -> list[Match]:
    if has_stats(table):
        if names:
            raise InputError(
                "Stat flags describe someone with no sheet, so they do not go with a WHO. "
                "Use --to N for what is left, or 'gmkit npc set' for a stat."
            )
        return [Match(nameless_npc(session, table))]
    if table:
        raise InputError("--weapon does not fit: health does not depend on it.")
    if names or changing or session.finder.piped():
        return session.sheets(names)
    return session.finder.place(SCENE)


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
