"""`gmkit flip`."""

from collections.abc import Sequence

import click

from gmkit.cli import suggestions
from gmkit.cli.contests import check_odds_flags
from gmkit.cli.params import GameOption, odds_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.dice.cards import Deck
from gmkit.errors import InputError
from gmkit.fight import actions
from gmkit.fight.events import What
from gmkit.fight.scene import Scene
from gmkit.fight.step import act
from gmkit.games.common.flags import CARDS, FRESH, MOD, VS, Flags
from gmkit.games.voidmarked import schema
from gmkit.games.voidmarked.contests import read_modifiers
from gmkit.games.voidmarked.rules import Effort, card_values, effort
from gmkit.games.voidmarked.sheet import effort_row, flip_row, stacking_ruling
from gmkit.render.contests import RESHUFFLED
from gmkit.render.formats.text import line_text
from gmkit.render.output import Page
from gmkit.report import Chart, Report, Span, Style
from gmkit.storage.readers.game_choice import GameHint
from gmkit.words import as_number, is_number, key, plain, quote

_FLAGS = (
    *(schema.ADV, schema.DIS, MOD._replace(help="Added to the card.")),
    *(VS._replace(help="The TN to meet."), CARDS, FRESH),
)


@click.command(
    "flip",
    cls=Command,
    params=[GameOption(flag) for flag in _FLAGS],
    epilog="""
        gmkit flip +2 adv vs 10
        # The chance of meeting each TN, from the cards that are left
        gmkit flip --mod 2 --odds
    """,
)
@words_argument("[+N] [adv|dis] [vs N]", suggestions.these(["adv", "dis", "vs"]))
@odds_option
def flip(session: Session, words: tuple[str, ...], odds: bool, flags: Flags) -> Answer:
    """Flip from Voidmarked's shared deck."""
    session.game(GameHint("flip", (schema.SCHEMA.name,)))
    flags = _with_words(flags, words).only(_FLAGS)
    check_odds_flags(odds, flags)
    trying, tn = effort(False, (), (), session.house, read_modifiers(flags)), flags.get(VS)
    rulings = [*stacking_ruling(trying), schema.CARD_VALUES.key]
    if odds:
        report = _odds(session, trying, tn, FRESH in flags)
        return Answer(Page([report._replace(rulings=rulings)]))

    # Cards that came up at a real table leave gmkit's deck alone.
    scene, chance = Scene() if CARDS in flags else session.scene, session.chance(flags)
    step = act(scene, session.house, actions.flip, trying.cards, chance)
    flipped = card_values(session.house).flip(trying, step.events[-1].draws.cards["flip"])
    chance.finish()
    working = flip_row("", trying, *flipped).working
    passed = None if tn is None else flipped.total >= tn
    report = Report(str(flipped.total), working, facts={**flipped._asdict(), "success": passed})
    if tn is not None:
        report = report._replace(
            verdict="PASS" if passed else "FAIL",
            title=[Span(report.verdict, Style.STRONG), f" against TN {tn}  ", *working],
            tone=Style.GOOD if passed else Style.BAD,
        )
    recap = f"Flip: {report.verdict}, {line_text(report.title)}"
    notes = [RESHUFFLED] if step.told(What.SHUFFLE) else []
    report = report._replace(rulings=rulings, notes=notes, recap=recap)
    return Answer(Page([report]), None if CARDS in flags else step)


def _with_words(flags: Flags, words: Sequence[str]) -> Flags:
    """Add to the flags what words such as `+3 adv` say."""
    counted = (schema.ADV, schema.DIS)
    switches = {name: flag for flag in counted for name in (flag.key, *flag.aliases)}
    for word in words:
        if switch := switches.get(key(word)):
            flags |= {switch.key: (flags.get(switch) or 0) + 1}
        elif is_number(word) and plain(word)[0] in "+-":
            flags |= {MOD.key: (flags.get(MOD) or 0) + as_number(word)}
        elif is_number(word):
            number = as_number(word)
            raise InputError(
                f"{number} could be a modifier or a TN. Write:"
                f"\n  gmkit flip +{number}\n  gmkit flip vs {number}"
            )
        else:
            raise InputError(f"'gmkit flip' takes +N, adv, dis and vs N, not {quote(word)}.")
    return flags


def _odds(session: Session, trying: Effort, tn: int | None, fresh: bool) -> Report:
    from gmkit.render.odds import totals_report

    deck = Deck() if fresh else session.scene.deck
    if not fresh and session.scene.has_secret_cards():
        session.warn("These odds show which cards are secret. If players can see, give --fresh.")
    totals = card_values(session.house).totals(deck, trying)
    against = "" if tn is None else f" against TN {tn}"
    title = f"{line_text(effort_row('', trying).working)}{against}, from {len(deck.pile)} cards"
    meets = None if tn is None else lambda total: total >= tn
    return totals_report(title, Chart("TN", totals, at_least=True), meets)
