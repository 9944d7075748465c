"""The actions on the shared deck and the hands."""

from collections.abc import Sequence

from gmkit.dice.cards import Card, in_order
from gmkit.dice.chance import Dealer
from gmkit.fight.events import Event, EventKind
from gmkit.fight.step import Action, Step
from gmkit.games import game_of
from gmkit.record import replace


class CardAction(Action):
    def as_performed(self, step: Step) -> None:
        """Keep it out of the log, which must not name a secret card. A mend leaves cards alone."""
        return


class Flip(CardAction):
    cards: int
    times: int = 1

    def perform(self, step: Step) -> None:
        for _ in range(self.times):
            dealer = Dealer(step.chance, step.scene.deck)
            (flipped,) = dealer.flip(flip=self.cards)
            step.scene = replace(step.scene, deck=dealer.deck)
            if dealer.reshuffled:
                step.events.append(Event(EventKind.SHUFFLE))
            step.events.append(Event(EventKind.FLIP, cards=flipped))


class Shuffle(CardAction):
    def perform(self, step: Step) -> None:
        step.scene = replace(step.scene, deck=step.scene.deck.shuffled())


class DrawCards(CardAction):
    """Fills each hand up to its size."""

    ids: Sequence[str]
    most: int | None = None

    def perform(self, step: Step) -> None:
        for who in self.ids:
            scene, block = step.scene, step.scene.characters[who]
            size, held = game_of(block).hand_size(block), scene.hands.get(who, ())
            count = max(min(size - len(held), self.most or size), 0)
            drawn, deck = scene.deck.draw(count, step.chance.random.below)
            step.scene = replace(scene, deck=deck).with_hand(who, in_order([*held, *drawn]))
            step.events.append(Event(EventKind.DRAWS, block, amount=len(drawn)))


class PlayCard(CardAction):
    who: str
    card: Card

    def perform(self, step: Step) -> None:
        scene = step.scene
        rest = [card for card in scene.hands[self.who] if card != self.card]
        deck = scene.deck.discard([self.card], secretly=scene.hides_hand(self.who))
        step.scene = replace(scene.with_hand(self.who, rest), deck=deck)
