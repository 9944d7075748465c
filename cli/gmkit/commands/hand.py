"""`gmkit hand`."""

from collections.abc import Sequence

from gmkit.campaign.scene import Scene
from gmkit.chance.cards import Card, in_order, rank_of, read_card
from gmkit.chance.dice import RandomDice
from gmkit.commands.common.describing import describe
from gmkit.commands.common.editing import in_scene
from gmkit.commands.shell.command import command
from gmkit.commands.shell.group import Group
from gmkit.commands.shell.options import REVEAL
from gmkit.commands.shell.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games.block import Block
from gmkit.games.choosing import Sign
from gmkit.games.voidmarked.fields import VOIDMARKED
from gmkit.output.printing import Page
from gmkit.report import Report, Row, Span, cards_line
from gmkit.words import as_number, is_number, listing, plural

_FLAGS = {"Flags": [REVEAL]}


@command(
    "hand [WHO]",
    _FLAGS,
    words=["scene"],
    examples="""
        gmkit scene add ashen-marshal
        gmkit hand
    """,
)
def show(session: Session) -> Answer:
    """Show the hands of characters in the scene."""
    scene, reveal = session.scene, session.flags.on("reveal")
    everyone = [
        b for b in scene.characters.values() if b.stats.get("hand_size") or b.id in scene.hands
    ]
    blocks = _holders(session, session.words) if session.words else everyone
    asides = ["No one in the scene has a hand."] * (not blocks)
    return Answer(Page([_report(session, scene, block, reveal) for block in blocks]), asides=asides)


@command(
    "draw WHO [N]",
    _FLAGS,
    words=["scene"],
    examples="""
        gmkit scene add ashen-marshal
        gmkit hand draw ashen
    """,
)
def draw(session: Session) -> Answer:
    """Draw N cards, or up to the hand size. A hand never goes past its size."""
    words, wanted = list(session.words), None
    if words[1:] and is_number(words[-1]):
        wanted = as_number(words.pop())
    if not words or (wanted is not None and wanted < 1):
        raise InputError("Name who draws, and perhaps 1 or more cards: gmkit hand draw WHO [N]")
    scene, dice, reports = session.scene, RandomDice(session.seed), []
    for block in _holders(session, words):
        size, held = block.stats.get("hand_size"), scene.hands.get(block.id, ())
        if not size:
            raise InputError(
                f"{block.name} has no hand size. Set one: gmkit npc set {block.id} "
                f"{'--named ' * (block.stats.get('tier') == 'minor')}--hand-size 4"
            )
        count = max(min(size - len(held), wanted or size), 0)
        drawn, deck = scene.deck.draw(count, dice.below)
        scene = scene._replace(deck=deck).with_hand(block.id, in_order([*held, *drawn]))
        drew = f"{block.name} draws {plural(count, 'card')}" + ": the hand is full" * (
            count < (wanted or 1)
        )
        report = _report(session, scene, block, session.flags.on("reveal"))
        reports.append(report._replace(notes=[f"{drew}."], recap=drew))
    return Answer(Page(reports), scene)


@command(
    "play WHO CARD",
    _FLAGS,
    words=["scene", "cards"],
    examples="""
        gmkit scene add ashen-marshal
        gmkit hand draw ashen
        gmkit hand play ashen "$(gmkit hand ashen --get cards.0)"
    """,
)
def play(session: Session) -> Answer:
    """Play a card from a hand to the discards. A rank alone does if only one card has it."""
    blocks = _holders(session, session.words[:1]) if session.words[1:] else []
    if len(blocks) != 1:
        raise InputError("Name one character and one card: gmkit hand play WHO CARD")
    block, scene, reveal = blocks[0], session.scene, session.flags.on("reveal")
    held = scene.hands.get(block.id, ())
    secret = bool(block.stats.get("secret_hand"))
    card = _pick(block, list(held), read_card(" ".join(session.words[1:])), secret and not reveal)
    scene = scene.with_hand(block.id, [other for other in held if other != card])
    scene = scene._replace(deck=scene.deck.discard([card], secret))
    report = _report(session, scene, block, reveal)
    played = Row("Plays", "", "a card" if secret and not reveal else [Span(card, "card")])
    # An undo would put the card back in the hand, so the log must not name a secret one.
    recap = f"{block.name} plays {'a card' if secret else card}"
    report = report._replace(rows=[played, *report.rows], recap=recap)
    return Answer(Page([report]), scene, command=f"hand play {block.id}")


def _holders(session: Session, words: Sequence[str]) -> list[Block]:
    blocks = in_scene(session, words)
    for block in blocks:
        session.game(Sign("a hand", (VOIDMARKED.name,)), Sign(block.name, (block.system,)))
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
    cards, size = scene.hands.get(block.id, ()), block.stats.get("hand_size", 0)
    secret = bool(block.stats.get("secret_hand"))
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
    rows = [Row("Hand", "", shown), *describe(block, session.rules()).sheet.warnings]
    return Report(f"{len(cards)} of {plural(size, 'card')}", block.name, rows, facts)


hand = Group(
    "hand",
    "Show, draw and play the hands of Named NPCs.",
    {"draw": draw, "play": play},
    default=show,
)
