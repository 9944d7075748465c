"""`gmkit health`."""

from collections.abc import Sequence

from gmkit.campaign.who import SCENE, Found
from gmkit.commands.common.describing import describe, roster
from gmkit.commands.common.editing import Edit, edit
from gmkit.commands.common.stats import given_stats, has_stats, nameless_npc, stat_flags
from gmkit.commands.shell.command import command
from gmkit.commands.shell.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games import load_game
from gmkit.games.block import Block
from gmkit.games.flags import DICE
from gmkit.games.system import Flag
from gmkit.output.printing import Page
from gmkit.report import Row
from gmkit.words import as_number, plain, plural, quote

_TO = Flag("to", "Set what is left.", "N", as_number)
_FULL = Flag("full", "Restore to the maximum.")


@command(
    "health [WHO...] [CHANGE]",
    stat_flags(_TO, _FULL, DICE),
    words=["who"],
    examples="""
        # A Ghostburn health array
        gmkit health --threat 13
        # Those in the scene are changed in place
        gmkit scene add redline-guard --count 3
        gmkit health redline-guard-2 -3
        gmkit health 'redline*' -1d4
        gmkit health 'redline*' --full
    """,
)
def health(session: Session) -> Answer:
    """Show or change health.

    CHANGE has a sign: -5, +3 or -2d6+1 (lose 2d6+1). It is the loss itself, so no Soak or armor
    applies. With no WHO it reads stat blocks from a pipe, or else shows the scene.
    """
    names, change = _split_change(session)
    flags = session.flags
    flags.either("to", "full")
    if change:
        flags.refuse("to", f"{change} is the change")
        flags.refuse("full", f"{change} is the change")
    changing = bool(change) or flags.on("full") or "to" in flags.given
    found = _whose(session, names, changing)
    if not changing:
        described = [describe(each.block, session.rules()) for each in found]
        entries = [(each, each.health.marks) for each in described]
        overview = [roster("Health", plural(len(found), "character"), entries)]
        reports = [each.state() for each in described]
        return Answer(Page(reports, None if len(found) == 1 else overview, characters=True))
    if not change:
        return edit(session, found, _set(session))
    return _roll_change(session, found, change)


def _split_change(session: Session) -> tuple[list[str], str]:
    names, change = [], ""
    for word in session.words:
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
    if not change and not session.flags.given.keys() & {"to", "full"}:
        for word in filter(_is_amount, names):
            if word not in session.scene.characters:
                raise InputError(f"{word} needs a sign: -{word} is a loss, and +{word} heals.")
    return names, change


def _is_amount(word: str) -> bool:
    if not word.lower().removeprefix("d")[:1].isdecimal():
        return False
    from gmkit.chance.notation import parse

    try:
        return bool(parse(word))
    except InputError:
        return False


def _whose(session: Session, names: Sequence[str], changing: bool) -> list[Found]:
    if has_stats(stats := given_stats(session)):
        if names:
            raise InputError(
                "Stat flags describe someone with no sheet, so they do not go with a WHO. "
                "Use --to N for what is left, or 'gmkit npc set' for a stat."
            )
        return [Found(nameless_npc(session, stats))]
    session.flags.refuse("weapon", "health does not depend on it")
    if names or changing or session.finder.piped():
        return session.sheets(names)
    return session.finder.place(SCENE)


def _set(session: Session) -> Edit:
    to = session.flags.number("to")

    def change(block: Block) -> tuple[Block, Row]:
        game, rules = load_game(block.system), session.rules()
        hp = game.health(block, rules).hp or 0
        block = game.wound(block, -block.wounds if to is None else hp - to, rules)
        return block, Row("Set to", game.health(block, rules).hp or 0, f"from {hp}")

    return change


def _roll_change(session: Session, found: Sequence[Found], text: str) -> Answer:
    from gmkit.chance.notation import parse
    from gmkit.chance.rolling import roll

    expression, source, loses = parse(text[1:]), session.source(), text[0] == "-"
    source.expect(0, expression.dice() * len(found))

    def change(block: Block) -> tuple[Block, Row]:
        rolled = roll(expression, source.fresh_dice)
        amount = max(rolled.total, 0)
        block = load_game(block.system).wound(block, amount if loses else -amount, session.rules())
        working = (
            "" if isinstance(expression.root, int) else [f"{expression.text}: ", *rolled.working]
        )
        return block, Row("Loses" if loses else "Heals", amount, working)

    result = edit(session, found, change)
    source.finish()
    return result._replace(asides=[*result.asides, *expression.warnings])
