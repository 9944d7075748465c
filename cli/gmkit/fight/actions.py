"""What the GM can do to a scene, besides contests, edits, cards and bringing characters in."""

from collections.abc import Sequence

from gmkit.fight import turns
from gmkit.fight.abilities import after_use
from gmkit.fight.edits import Edit
from gmkit.fight.events import Event, EventKind
from gmkit.fight.health import after_scene, is_out
from gmkit.fight.order import has_action
from gmkit.fight.scene import Turns
from gmkit.fight.step import Action, Shelf, Slot, Step
from gmkit.games import game_of
from gmkit.games.common.block import Block, Kind, Moment, Origin, Side
from gmkit.record import replace


class NextTurn(Action):
    named: Sequence[str] = ()
    """Whose turn it is to be, if not that of the next in order."""

    def perform(self, step: Step) -> None:
        turns.next_turn(step, _able(step, self.named))


class Wait(Action):
    named: Sequence[str] = ()
    """Who acts in place of those who wait."""

    def perform(self, step: Step) -> None:
        turns.wait(step, _able(step, self.named))


def _able(step: Step, ids: Sequence[str]) -> Sequence[str]:
    """Leave out those who cannot act, unless that is all of them."""
    able = [who for who in ids if has_action(step.scene.characters[who], step.house)]
    return able or ids


class NextRound(Action):
    def perform(self, step: Step) -> None:
        turns.next_round(step)


class PutFirst(Action):
    ids: Sequence[str]
    starts_turns: bool = False
    """Whether turns run from now on, though no one's has begun."""

    def perform(self, step: Step) -> None:
        order = dict.fromkeys([*self.ids, *step.scene.order])
        turns_now = step.scene.turns or (Turns() if self.starts_turns else None)
        step.scene = replace(step.scene, order=tuple(order), turns=turns_now)


class Telegraph(Action):
    who: str
    ability: str
    warning: str = ""

    def perform(self, step: Step) -> None:
        block = step.scene.characters[self.who]
        step.put([replace(block, telegraphing=self.ability)])
        step.events.append(
            Event(EventKind.TELEGRAPHS, block, text=self.ability, verdict=self.warning)
        )


class UseAbility(Action):
    """What every use of an ability does, whatever else the ability brings."""

    who: str
    ability: str
    takes_turn: bool

    def perform(self, step: Step) -> None:
        if self.takes_turn:
            turns.spend_turn(step, self.who)
        block = step.scene.characters[self.who]
        if (after := after_use(block, self.ability)) != block:
            step.put([after])
        step.events.append(Event(EventKind.USES, block, text=self.ability))


class Note(Action):
    text: str

    def perform(self, step: Step) -> None:
        step.events.append(Event(EventKind.NOTE, text=self.text))


class Leave(Action):
    ids: Sequence[str]

    def perform(self, step: Step) -> None:
        scene = step.scene
        leaving = [scene.characters[who].rested() for who in self.ids]
        players = [block.id for block in leaving if block.is_player]
        absent = tuple(dict.fromkeys([*scene.absent, *players]))
        step.scene = replace(scene.without(self.ids), absent=absent)
        step.tell(EventKind.LEAVES, leaving)
        for block in leaving:
            step.shelve(Shelf.LEFT, block)


class ForTheDown(Action):
    """Actions on those whom `down` named. After a mend, that word may name others."""

    ids: Sequence[str]
    actions: Sequence[Edit | Leave]

    def perform(self, step: Step) -> None:
        everyone = step.scene.characters.values()
        down = [block.id for block in everyone if is_out(block, step.house)]
        risen = set(self.ids) - set(down)
        fallen = [who for who in down if who not in self.ids]
        for action in self.actions:
            if isinstance(action, Leave):
                Leave(
                    [who for who in dict.fromkeys([*action.ids, *fallen]) if who not in risen]
                ).perform(step)
                continue
            if action.who not in risen:
                action.perform(step)
            if action.who == self.ids[-1]:
                for who in fallen:
                    replace(action, who=who).perform(step)


class EndScene(Action):
    """Everyone but the party leaves, and the party rests."""

    def perform(self, step: Step) -> None:
        step.events.append(Event(EventKind.ENDS))
        everyone = step.scene.characters.values()
        Leave([block.id for block in everyone if block.side is not Side.PARTY]).perform(step)
        step.events += turns.pass_for_all(step, Moment.SCENE_END)
        if step.scene.turns:
            step.events += turns.pass_for_all(step, Moment.TURNS_STOP)
        for block in step.scene.characters.values():
            rested = game_of(block).rest(block)
            if rested != block:
                step.tell(EventKind.RESTS, [rested])
            step.put([rested.rested()])
        step.scene = replace(step.scene, round=1, labels=(), absent=(), turns=None)


class Keep(Action):
    """Stores a character for another day."""

    block: Block
    shelf: Shelf | None = None
    """Where it is taken from, if it has left."""
    is_in_scene: bool = False

    def perform(self, step: Step) -> None:
        block = self.block
        if self.is_in_scene:
            block = step.scene.characters[block.id]
        elif self.shelf:
            block = step.shelved.get(Slot.of(self.shelf, block)) or block
        kept = after_scene(block)
        origin = block.origin
        if origin is None or not origin.is_from_file:
            origin = Origin(kept.table())
        origin = replace(origin, kept_as=kept.id)
        step.shelve(Shelf.KEPT, replace(kept, origin=origin))
        step.tell(EventKind.KEPT, [kept])
        if self.is_in_scene:
            step.put([replace(block, origin=origin)])
        elif self.shelf:
            step.shelve(self.shelf, replace(block, origin=origin))


class Forget(Action):
    """Drops the copy that was kept."""

    who: str
    kind: Kind

    def perform(self, step: Step) -> None:
        step.shelved[Slot(Shelf.KEPT, self.kind, self.who)] = None
        present = step.scene.characters.get(self.who)
        if present and present.origin:
            step.put([replace(present, origin=replace(present.origin, kept_as=""))])
