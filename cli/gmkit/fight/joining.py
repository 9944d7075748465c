"""Brings characters into the scene under names that no one has had."""

from collections.abc import Container, Iterable, Sequence

from gmkit import limits
from gmkit.dice.chance import Chance
from gmkit.dice.notation import parse
from gmkit.dice.rolling import roll
from gmkit.errors import InputError
from gmkit.fight.events import Event, What
from gmkit.fight.health import pass_moment, refit
from gmkit.fight.scene import Scene
from gmkit.fight.step import Step
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block, Moment, check_name, unnumbered
from gmkit.games.common.fields import HouseRules
from gmkit.words import quote, slug


def join(step: Step, arrivals: Sequence[Sequence[Block]], as_copies: Container[int] = ()) -> None:
    """Bring in each list of blocks, which share a name.

    `as_copies` has the places of the lists that copy someone who is already in the scene.
    """
    joining = _Joining(step.scene, step.house)
    for place, blocks in enumerate(arrivals):
        joining.add(blocks, place in as_copies)
    step.put(event.who for event in joining.events)
    step.events += joining.events
    # An NPC under the name of one who has left is someone new, and has yet to act.
    new = {event.who.id: "" for event in joining.events if not event.who.is_player}
    turns = step.scene.turns and step.scene.turns.following(new)
    step.scene = step.scene._replace(labels=list(joining.labels), turns=turns)


def numbered(block: Block, base: str, number: int) -> Block:
    return block._replace(name=check_name(f"{base} {number}"))


class _Joining:
    def __init__(self, scene: Scene, house: HouseRules) -> None:
        self._house, self._characters = house, dict(scene.characters)
        self.labels: dict[str, None] = {}
        self._highest: dict[str, int] = {}
        self.events: list[Event] = []
        self._note([*scene.labels, *scene.characters])

    def add(self, blocks: Sequence[Block], copy: bool) -> None:
        if copy and not blocks[0].is_player:
            blocks = [block._replace(wounds=0, conditions=()) for block in blocks]
        block, count = blocks[0], len(blocks)
        present = self._characters.get(block.id)
        if block.is_player and (present or count == 1):
            self._add_player(block, present, count)
            return
        taken = present or block.id in self.labels or block.id in self._highest
        if count == 1 and not taken:
            self._place(block)
            return
        # "Unit 7" with a --count is a name; "Guard 2" a second time is another Guard.
        own_name = block.id in self._highest or (count > 1 and not taken)
        base = block.name if own_name and not copy else unnumbered(block.name)[0]
        for block in blocks:
            # An unnumbered first copy counts as 1.
            highest = self._highest.get(slug(base), 1 if slug(base) in self._characters else 0)
            number = highest + 1
            while (fresh := numbered(block, base, number)).id in self._characters:
                number += 1
            self._place(fresh)

    def _add_player(self, block: Block, present: Block | None, count: int) -> None:
        if present and (present.kind, present.system) != (block.kind, block.system):
            raise InputError(
                f"{quote(present.name)} is already in the scene as a {present.system} "
                f"{present.kind}. Remove or rename one of them."
            )
        if count > 1:
            raise InputError(f"{block.name} is a player in the scene, so --count does not fit.")
        if present:
            block = block._replace(wounds=present.wounds, conditions=present.conditions)
            sticky = {field.key for field in SCHEMAS[block.system].fields if field.sticky}
            kept = {
                name: present.keys[name]
                for name in (sticky - block.keys.keys()) & present.keys.keys()
            }
            block = refit(
                present, SCHEMAS[block.system].with_keys(block, block.keys | kept), self._house
            )
        self._place(block)

    def _place(self, block: Block) -> None:
        refuse_reserved(block)
        is_new = block.id not in self._characters
        if is_new:
            # No turn that its conditions wait for has begun in this scene.
            awaited = [held.end.of or block.id for held in block.conditions if held.end]
            block, _ = pass_moment(block, Moment.TURN_PUT_OFF, awaited)
        self._characters[block.id] = block
        limits.CHARACTERS.check(len(self._characters), "That many")
        self._note([block.id])
        self.events.append(Event(What.JOINS if is_new else What.REFRESHED, block))

    def _note(self, ids: Iterable[str]) -> None:
        for label in ids:
            base, number = unnumbered(label)
            if number is not None:
                self.labels[label] = None
                self._highest[base] = max(number, self._highest.get(base, 0))


def refreshed(present: Block, sheet: Block, house: HouseRules) -> Block:
    """Give a character in the scene the stats of an edited sheet. What play has changed stays."""
    if (present.kind, present.system) != (sheet.kind, sheet.system):
        raise InputError(
            f"{quote(present.name)} is in the scene as a {present.system} {present.kind}, and that "
            f"sheet is a {sheet.system} {sheet.kind}'s. Remove it, and add it again."
        )
    schema = SCHEMAS[sheet.system]
    of_play = {"side", "hidden", "attitude", *(f.key for f in schema.fields if f.sticky)}
    of_play |= {"max_hp"} if sheet.health_dice else set()
    dropped = ("count", "health_dice", "hidden", "jammed", "telegraphing")
    keys = {name: value for name, value in sheet.keys.items() if name not in dropped}
    keys |= {name: value for name, value in present.keys.items() if name in of_play}
    weapons = [entry["name"] for entry in sheet.weapon_entries]
    if jammed := [name for name in present.keys.get("jammed", ()) if name in weapons]:
        keys["jammed"] = jammed
    if present.keys.get("telegraphing") in (entry["name"] for entry in sheet.abilities):
        keys["telegraphing"] = present.keys["telegraphing"]
    return refit(present, schema.with_keys(present, keys), house)


def refuse_reserved(block: Block) -> None:
    if block.id == "pc":
        raise InputError("'pc' always means a player with no sheet. Choose another name.")


def copies(block: Block, count: int | None, chance: Chance) -> list[Block]:
    if not count and isinstance(block.copies, str):
        count = max(roll(parse(block.copies), chance.dice).total, 1)
    return [with_health_rolled(each, chance) for each in unrolled_copies(block, count)]


def unrolled_copies(block: Block, count: int | None) -> list[Block]:
    """Return a block's copies: `count` of them, or its own count. Dice count as their middle."""
    own = block.copies
    count = count or (own if isinstance(own, int) else max(parse(own).middle(), 1))
    limits.CHARACTERS.check(count, f"A count of {count:,}")
    return [block.without_key("count")] * count


def with_health_rolled(block: Block, chance: Chance) -> Block:
    if not block.health_dice:
        return block
    max_hp = max(roll(parse(block.health_dice), chance.dice).total, 1)
    return block._replace(keys=block.without_key("health_dice").keys | {"max_hp": max_hp})
