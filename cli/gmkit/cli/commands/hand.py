"""`gmkit hand`."""

from collections.abc import Sequence

import click

from gmkit.cli import suggestions
from gmkit.cli.editing import in_scene
from gmkit.cli.groups import Group
from gmkit.cli.params import reveal_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.dice.cards import Card, rank_of, read_card
from gmkit.errors import InputError
from gmkit.fight.cards import DrawCards, PlayCard
from gmkit.fight.scene import Scene
from gmkit.fight.step import act
from gmkit.games import game_of
from gmkit.games.common.block import Block
from gmkit.games.voidmarked.schema import SCHEMA as VOIDMARKED
from gmkit.language.game_choice import GameHint
from gmkit.record import replace
from gmkit.render.characters import describe
from gmkit.render.formats.text import line_text
from gmkit.render.output import Page
from gmkit.report import Cards, Report, Row, Span, Style, cards_line
from gmkit.words import as_number, is_number, listing, plural


@click.command(
    "hand",
    cls=Command,
    epilog="""
        gmkit scene add ashen-marshal
        gmkit hand
    """,
)
@words_argument("[WHO]", suggestions.in_scene)
@reveal_option
def show(session: Session, words: tuple[str, ...], reveal: bool) -> Answer:
    """Show the hands of characters in the scene."""
    scene = session.scene
    everyone = [
        block
        for block in scene.characters.values()
        if game_of(block).hand_size(block) or block.id in scene.hands
    ]
    blocks = _holders(session, words) if words else everyone
    asides = [] if blocks else ["No one in the scene has a hand."]
    return Answer(
        _page([_report(session, scene, block, reveal) for block in blocks]), asides=asides
    )


@click.command(
    "draw",
    cls=Command,
    epilog="""
        gmkit scene add ashen-marshal
        gmkit hand draw ashen
    """,
)
@words_argument("WHO [N]", suggestions.in_scene)
@reveal_option
def draw(session: Session, words: tuple[str, ...], reveal: bool) -> Answer:
    """Draw N cards, or up to the hand size. A hand never goes past its size."""
    wanted = None
    if words[1:] and is_number(words[-1]):
        words, wanted = words[:-1], as_number(words[-1])
    if not words or (wanted is not None and wanted < 1):
        raise InputError("Name who draws, and perhaps 1 or more cards: gmkit hand draw WHO [N]")
    blocks, reports = _holders(session, words), []
    for block in blocks:
        if not game_of(block).hand_size(block):
            named = "--named " if game_of(block).is_mook(block) else ""
            raise InputError(
                f"{block.name} has no hand size. Set one: gmkit npc set {block.id} "
                f"{named}--hand-size 4"
            )
    drawing = DrawCards([block.id for block in blocks], wanted)
    step = act(session.scene, session.house, drawing, chance=session.chance())
    for event in step.events:
        drew = f"{event.who.name} draws {plural(event.amount, 'card')}"
        if event.amount < (wanted or 1):
            drew += ": the hand is full"
        report = _report(session, step.scene, event.who, reveal)
        reports.append(replace(report, notes=[f"{drew}."], recap=drew))
    return Answer(_page(reports), step)


def _holder_or_card(line: suggestions.PartialLine) -> Sequence[str]:
    if not line.words:
        return suggestions.in_scene(line)
    scene, named = line.session.scene, line.named(line.words[:1])
    holders = (
        block.id for block in named if block.id in scene.hands and not scene.hides_hand(block.id)
    )
    return [card for who in holders for card in scene.hands[who]]


@click.command(
    "play",
    cls=Command,
    epilog="""
        gmkit scene add ashen-marshal
        gmkit hand draw ashen
        gmkit hand play ashen "$(gmkit hand ashen --get cards.0)"
    """,
)
@words_argument("WHO CARD", _holder_or_card)
@reveal_option
def play(session: Session, words: tuple[str, ...], reveal: bool) -> Answer:
    """Play a card from a hand to the discards. A rank alone does if only one card has it."""
    blocks = _holders(session, words[:1]) if words[1:] else []
    if len(blocks) != 1:
        raise InputError("Name one character and one card: gmkit hand play WHO CARD")
    block, scene = blocks[0], session.scene
    held = scene.hands.get(block.id, ())
    secret = scene.hides_hand(block.id)
    card = _pick(block, list(held), read_card(" ".join(words[1:])), secret and not reveal)
    step = act(scene, session.house, PlayCard(block.id, card))
    report = _report(session, step.scene, block, reveal)
    played = Row("Plays", "", "a card" if secret and not reveal else [Span(card, Style.CARD)])
    # An undo would put the card back in the hand, so the log must not name a secret one.
    recap = f"{block.name} plays {'a card' if secret else card}"
    report = replace(report, rows=[played, *report.rows], recap=recap)
    return Answer(_page([report]), step, logged_as=lambda typed: f"hand play {block.id}")


def _holders(session: Session, words: Sequence[str]) -> list[Block]:
    blocks = in_scene(session, words)
    for block in blocks:
        session.game(GameHint("a hand", (VOIDMARKED.name,)), GameHint(block.name, (block.system,)))
    return blocks


def _pick(block: Block, held: list[Card], typed: Card, hidden: bool) -> Card:
    fitting = [card for card in held if typed in (card, rank_of(card))]
    if len(fitting) == 1:
        return fitting[0]
    if hidden:
        raise InputError(
            f"That does not name one card in {block.name}'s hand. See it with --reveal."
        )
    choice = f" Choose {listing(fitting or held)}." if held else ""
    raise InputError(f"{block.name} holds {'more than one' if fitting else 'no'} {typed}.{choice}")


def _report(session: Session, scene: Scene, block: Block, reveal: bool) -> Report:
    cards, size = scene.hands.get(block.id, ()), game_of(block).hand_size(block)
    secret = scene.hides_hand(block.id)
    hidden = secret and not reveal
    facts = {
        "name": block.name,
        "id": block.id,
        "count": len(cards),
        "hand_size": size,
        "secret": secret,
    }
    facts["cards"] = None if hidden else cards
    shown = "secret; --reveal shows it" if hidden else cards_line(cards) or "empty"
    rows = [Row("Hand", "", shown), *describe(block, session.house).telegraphs()]
    figure = Cards([""] * len(cards) if hidden else cards) if cards else None
    return Report(f"{len(cards)} of {plural(size, 'card')}", block.name, rows, facts, figure=figure)


def _page(reports: Sequence[Report]) -> Page:
    def drawn(report: Report) -> Report:
        is_face_up = isinstance(report.figure, Cards) and all(report.figure.faces)
        rows = [row for row in report.rows if row.label != "Hand" or not is_face_up]
        return replace(
            report, verdict=line_text(report.title), title="", aside=report.verdict, rows=rows
        )

    return Page(reports, drawn=lambda: list(map(drawn, reports)))


hand = Group(
    "hand", [draw, play], default=show, help="Show, draw and play the hands of Named NPCs."
)
