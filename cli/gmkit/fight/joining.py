"""Brings characters into the scene under names that no one has had."""

from collections.abc import Container, Iterable, Sequence

from gmkit import limits
from gmkit.dice.chance import Chance
from gmkit.errors import InputError
from gmkit.fight.edits import refuse_reserved
from gmkit.fight.events import EventKind
from gmkit.fight.health import after_scene, pass_moment
from gmkit.fight.refreshing import Refresh
from gmkit.fight.step import Action, Shelf, Slot, Step
from gmkit.games import SCHEMAS
from gmkit.games.common.block import OF_ABILITIES_IN_PLAY, Block, Moment, check_name, unnumbered
from gmkit.games.common.flags import read_expression
from gmkit.record import Record, replace
from gmkit.words import slug

_OF_ONE_FIGHT = (*OF_ABILITIES_IN_PLAY, "jammed")


class Arrival(Record):
    blocks: Sequence[Block]
    """They share a name."""
    is_copy: bool = False
    """Whether they are copies of someone who is in the scene."""
    shelf: Shelf | None = None
    """Where one who returns is taken from."""


class Join(Action):
    """An NPC whose name is taken gets a number, and a player who is there gets the new sheet."""

    arrivals: Sequence[Arrival]

    def perform(self, step: Step) -> None:
        labels = _Labels([*step.scene.labels, *step.scene.characters])
        for arrival in self.arrivals:
            blocks = _as_they_arrive(step, arrival)
            first, present = blocks[0], step.scene.characters
            if first.is_player and first.id in present:
                if len(blocks) > 1:
                    raise InputError(
                        f"{first.name} is a player in the scene, so --count does not fit."
                    )
                sheet = None if arrival.is_copy else first
                Refresh(first.id, sheet).perform(step)
            else:
                _place(step, labels.named(blocks, present, is_copy=arrival.is_copy))
        step.scene = replace(step.scene, labels=tuple(labels.numbered))


def _as_they_arrive(step: Step, arrival: Arrival) -> Sequence[Block]:
    first = arrival.blocks[0]
    if arrival.is_copy and not first.is_player:
        return [unharmed(block) for block in arrival.blocks]
    if arrival.shelf is None:
        return arrival.blocks
    # While steps are being done again, the shelf holds a corrected one.
    slot = Slot.of(arrival.shelf, first)
    corrected = step.shelved.get(slot)
    if arrival.shelf is Shelf.LEFT:
        step.shelved[slot] = None
    blocks = [corrected] * len(arrival.blocks) if corrected else arrival.blocks
    if arrival.shelf is Shelf.LEFT and first.id in step.scene.absent:
        return blocks
    return [after_scene(block) for block in blocks]


def unharmed(block: Block) -> Block:
    """Return another of the same sort, to whom nothing has happened."""
    origin = block.origin and replace(block.origin, kept_as="")
    keys = {key: value for key, value in block.written().items() if key not in _OF_ONE_FIGHT}
    fresh = SCHEMAS[block.system].with_keys(block, keys)
    return replace(fresh, wounds=0, conditions=(), origin=origin)


def _place(step: Step, blocks: Sequence[Block]) -> None:
    placed = []
    for block in blocks:
        refuse_reserved(block)
        # No turn that its conditions wait for has begun in this scene.
        awaited = [held.end.of or block.id for held in block.conditions if held.end]
        placed.append(pass_moment(block, Moment.TURN_PUT_OFF, awaited)[0])
    limits.CHARACTERS.check(len(step.scene.characters) + len(placed), "That many")
    step.put(placed)
    step.tell(EventKind.JOINS, placed)
    if turns := step.scene.turns:
        # An NPC under the name of one who has left is someone new, and has yet to act.
        new = {block.id: "" for block in placed if not block.is_player}
        step.scene = replace(step.scene, turns=turns.following(new))


class _Labels:
    """The numbers that each name has had in this scene."""

    def __init__(self, ids: Iterable[str]) -> None:
        self.numbered: dict[str, None] = {}
        self._highest: dict[str, int] = {}
        for who in ids:
            self._note(who)

    def named(
        self, blocks: Sequence[Block], present: Container[str], *, is_copy: bool
    ) -> list[Block]:
        """Return the blocks under the names that they join with."""
        first = blocks[0]
        has_had_copies = first.id in self._highest
        is_taken = first.id in present or first.id in self.numbered or has_had_copies
        if len(blocks) == 1 and (first.is_player or not is_taken):
            self._note(first.id)
            return [first]
        # "Unit 7" with a --count is a name; "Guard 2" a second time is another Guard.
        keeps_whole_name = not is_copy and (has_had_copies or not is_taken)
        base = first.name if keeps_whole_name else unnumbered(first.name)[0]
        return [self._next_copy(block, base, present) for block in blocks]

    def _next_copy(self, block: Block, base: str, present: Container[str]) -> Block:
        # An unnumbered first copy counts as 1.
        number = self._highest.get(slug(base), 1 if slug(base) in present else 0) + 1
        copy = numbered(block, base, number)
        while copy.id in present or copy.id in self.numbered:
            number += 1
            copy = numbered(block, base, number)
        self._note(copy.id)
        return copy

    def _note(self, who: str) -> None:
        base, number = unnumbered(who)
        if number is not None:
            self.numbered[who] = None
            self._highest[base] = max(number, self._highest.get(base, 0))


def numbered(block: Block, base: str, number: int) -> Block:
    return replace(block, name=check_name(f"{base} {number}"))


def copies(block: Block, count: int | None, chance: Chance) -> list[Block]:
    """Return `count` copies of a block, or its own count of them, with any dice rolled."""
    if not count and isinstance(block.copies, str):
        count = _rolled(block.copies, chance)
    return [with_health_rolled(copy, chance) for copy in unrolled_copies(block, count)]


def unrolled_copies(block: Block, count: int | None) -> list[Block]:
    """Return a block's copies: `count` of them, or its own count. Dice count as their middle."""
    own = block.copies
    count = count or (own if isinstance(own, int) else max(read_expression(own).middle(), 1))
    limits.CHARACTERS.check(count, f"A count of {count:,}")
    return [replace(block, count=None)] * count


def with_health_rolled(block: Block, chance: Chance) -> Block:
    if not block.health_dice:
        return block
    max_hp = _rolled(block.health_dice, chance)
    return replace(block, health_dice=None, max_hp=max_hp)


def _rolled(dice: str, chance: Chance) -> int:
    """Roll a count or a maximum health, which is at least 1."""
    from gmkit.dice.rolling import roll

    return max(roll(read_expression(dice), chance.dice).total, 1)
