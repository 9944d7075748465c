"""`gmkit deck`."""

import click

from gmkit.cli.groups import Group
from gmkit.cli.params import reveal_option
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.dice.cards import BLACK_JOKER, RED_JOKER, SUITS, Card, in_order
from gmkit.fight import actions
from gmkit.fight.scene import Scene
from gmkit.fight.step import act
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
    report = _counts(scene, reveal)
    if reveal or not scene.has_secret_cards():
        pile = in_order(scene.deck.pile)
        groups = {
            name: [card for card in pile if card[-1] == suit] for suit, name in _SUIT_NAMES.items()
        }
        groups["Jokers"] = [card for card in pile if card in (RED_JOKER, BLACK_JOKER)]
        rows = [Row(name, len(cards), cards_line(cards)) for name, cards in groups.items()]
    else:
        rows = []
    if discarded := len(scene.deck.discards):
        seen = _seen_discards(scene, reveal)
        unseen = f"{discarded - len(seen)} face down" if len(seen) < discarded else ""
        rows.append(Row("Discards", discarded, joined([cards_line(seen), unseen], "; ")))
    return Answer(Page([report._replace(rows=rows)]))


@click.command("shuffle", cls=Command, epilog="gmkit deck shuffle")
def shuffle(session: Session) -> Answer:
    """Put the discards back in the draw pile. Hands stay out."""
    back = f"Shuffled {plural(len(session.scene.deck.discards), 'discard')} back in."
    step = act(session.scene, session.house, actions.shuffle)
    return Answer(Page([_counts(step.scene)._replace(notes=[back], recap=back)]), step)


def _seen_discards(scene: Scene, reveal: bool) -> tuple[Card, ...]:
    hidden = () if reveal else scene.deck.face_down
    return in_order(card for card in scene.deck.discards if card not in hidden)


def _counts(scene: Scene, reveal: bool = False) -> Report:
    left, gone = len(scene.deck.pile), len(scene.deck.discards)
    held = sum(map(len, scene.hands.values()))
    facts = {
        "remaining": left,
        "discarded": gone,
        "held": held,
        "discards": _seen_discards(scene, reveal),
    }
    return Report(f"{left} left", f"{gone} discarded, {held} in hands", facts=facts)


deck = Group("deck", [shuffle], default=show, help="Show or shuffle Voidmarked's shared deck.")
