"""`gmkit deck`."""

import click

from gmkit.cli.groups import Group
from gmkit.cli.params import reveal_option
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.dice.cards import BLACK_JOKER, RED_JOKER, SUITS, Card, in_order
from gmkit.fight.cards import Shuffle
from gmkit.fight.scene import Scene
from gmkit.fight.step import act
from gmkit.record import replace
from gmkit.render.output import Page
from gmkit.report import Report, Row, cards_line, joined
from gmkit.words import plural

_SUIT_NAMES = dict(zip(SUITS, ("Spades", "Hearts", "Diamonds", "Clubs"), strict=True))


@click.command("deck", cls=Command, epilog="gmkit deck")
@reveal_option
def show(session: Session, reveal: bool) -> Answer:
    """Show what is left, held and discarded, but never the order.

    Secret discards are only counted. So is the draw pile while any card is secret: listing it would
    give that card away.
    """
    scene = session.scene
    rows = []
    if reveal or not scene.secret_cards():
        rows += _pile_rows(scene)
    if scene.deck.discards:
        rows.append(_discards_row(scene, reveal))
    return Answer(Page([replace(_counts(scene, reveal), rows=rows)]))


@click.command("shuffle", cls=Command, epilog="gmkit deck shuffle")
def shuffle(session: Session) -> Answer:
    """Put the discards back in the draw pile. Hands stay out."""
    note = f"Shuffled {plural(len(session.scene.deck.discards), 'discard')} back in."
    step = act(session.scene, session.house, Shuffle())
    return Answer(Page([replace(_counts(step.scene), notes=[note], recap=note)]), step)


def _pile_rows(scene: Scene) -> list[Row]:
    pile = in_order(scene.deck.pile)
    rows = []
    for suit, name in _SUIT_NAMES.items():
        cards = [card for card in pile if card[-1] == suit]
        rows.append(Row(name, len(cards), cards_line(cards)))
    jokers = [card for card in pile if card in (RED_JOKER, BLACK_JOKER)]
    return [*rows, Row("Jokers", len(jokers), cards_line(jokers))]


def _discards_row(scene: Scene, reveal: bool) -> Row:
    count = len(scene.deck.discards)
    seen = _seen_discards(scene, reveal)
    unseen = f"{count - len(seen)} face down" if len(seen) < count else ""
    return Row("Discards", count, joined([cards_line(seen), unseen], "; "))


def _seen_discards(scene: Scene, reveal: bool) -> tuple[Card, ...]:
    hidden = () if reveal else scene.deck.face_down
    return in_order(card for card in scene.deck.discards if card not in hidden)


def _counts(scene: Scene, reveal: bool = False) -> Report:
    left = len(scene.deck.pile)
    discarded = len(scene.deck.discards)
    held = sum(len(hand) for hand in scene.hands.values())
    facts = {
        "remaining": left,
        "discarded": discarded,
        "held": held,
        "discards": _seen_discards(scene, reveal),
    }
    return Report(f"{left} left", f"{discarded} discarded, {held} in hands", facts=facts)


deck = Group("deck", [shuffle], default=show, help="Show or shuffle Voidmarked's shared deck.")
