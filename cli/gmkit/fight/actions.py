"""What the GM can do to a scene, besides contests, turns and bringing characters in."""

from collections.abc import Mapping, Sequence

from gmkit.dice.cards import Card, in_order
from gmkit.dice.chance import Chance, Dealer
from gmkit.errors import InputError
from gmkit.fight import turns
from gmkit.fight.effects import apply_all, changes
from gmkit.fight.events import Event, What
from gmkit.fight.joining import refuse_reserved
from gmkit.fight.step import Step
from gmkit.games import game_of
from gmkit.games.common.abilities import Ability
from gmkit.games.common.block import Block, Moment, Side
from gmkit.games.common.contest import Effect
from gmkit.words import quote


def affect(step: Step, effects: Mapping[str, Sequence[Effect]]) -> None:
    """Apply effects to characters, by their ids."""
    characters = step.scene.characters
    rewrite(step, {who: apply_all(characters[who], effects[who], step.house) for who in effects})


def rewrite(step: Step, blocks: Mapping[str, Block]) -> None:
    """Put new blocks in place of the characters with these ids."""
    for who, block in blocks.items():
        before = step.scene.characters[who]
        if block.id != who:
            refuse_reserved(block)
            if block.id in step.scene.characters:
                raise InputError(f"{quote(block.name)} is already someone's name in the scene.")
            step.scene = step.scene.renamed(who, block.name)
            step.events.append(Event(What.RENAMED, block, before))
        step.events += changes(before, block, step.house)
    ids = {who: block.id for who, block in blocks.items()}
    step.put(block.following(ids) for block in blocks.values())


def telegraph(step: Step, block: Block, ability: Ability) -> None:
    step.put([block._replace(keys=block.keys | {"telegraphing": ability.name})])
    step.events.append(Event(What.TELEGRAPHS, block, text=ability.name, verdict=ability.telegraph))


def use_ability(step: Step, who: str, ability: Ability, free: bool) -> None:
    """Do what every use of an ability does: take the turn, and end its telegraph."""
    if not free and not ability.attack:
        turns.spend_turn(step, who)
    block = step.scene.characters[who]
    if block.keys.get("telegraphing") == ability.name:
        step.put([block.without_key("telegraphing")])
    step.events.append(Event(What.USES, block, text=ability.name))


def leave(step: Step, blocks: Sequence[Block]) -> None:
    step.scene = step.scene.without(block.id for block in blocks)
    step.tell(What.LEAVES, blocks)


def put_first(step: Step, blocks: Sequence[Block]) -> None:
    order = dict.fromkeys([*(block.id for block in blocks), *step.scene.order])
    step.scene = step.scene._replace(order=tuple(order))
    step.tell(What.GOES_FIRST, blocks)


def note(step: Step, text: str) -> None:
    step.events.append(Event(What.NOTE, text=text))


def end_scene(step: Step) -> None:
    """Everyone but the party leaves, and the party rests."""
    step.events.append(Event(What.ENDS))
    leave(step, [each for each in step.scene.characters.values() if each.side is not Side.PARTY])
    step.events += turns.pass_for_all(step, Moment.SCENE_END)
    if step.scene.turns:
        step.events += turns.pass_for_all(step, Moment.TURNS_STOP)
    for block in step.scene.characters.values():
        if (rested := game_of(block).rest(block)) != block:
            step.put([rested])
            step.tell(What.RESTS, [rested])
    step.scene = step.scene._replace(round=1, labels=(), last=(), last_fault="", turns=None)


def flip(step: Step, cards: int, times: int, chance: Chance) -> None:
    for _ in range(times):
        dealer = Dealer(chance, step.scene.deck)
        dealer.flip(flip=cards)
        step.scene = step.scene._replace(deck=dealer.deck)
        if dealer.reshuffled:
            step.events.append(Event(What.SHUFFLE))
        step.events.append(Event(What.FLIP, draws=dealer.draws))


def shuffle(step: Step) -> None:
    step.events.append(Event(What.SHUFFLE, amount=len(step.scene.deck.discards)))
    step.scene = step.scene._replace(deck=step.scene.deck.shuffled())


def draw(step: Step, blocks: Sequence[Block], most: int | None, chance: Chance) -> None:
    """Fill each hand up to its size, with at `most` so many cards."""
    for block in blocks:
        scene, size = step.scene, game_of(block).hand_size(block)
        held = scene.hands.get(block.id, ())
        drawn, deck = scene.deck.draw(
            max(min(size - len(held), most or size), 0), chance.random.below
        )
        step.scene = scene._replace(deck=deck).with_hand(block.id, in_order([*held, *drawn]))
        step.events.append(Event(What.DRAWS, block, amount=len(drawn)))


def play_card(step: Step, block: Block, card: Card) -> None:
    scene, secret = step.scene, step.scene.hides_hand(block.id)
    kept = [other for other in scene.hands[block.id] if other != card]
    step.scene = scene.with_hand(block.id, kept)._replace(deck=scene.deck.discard([card], secret))
    # An undo would put the card back in the hand, so the log must not name a secret one.
    step.events.append(Event(What.PLAYS, block, text="" if secret else card))
