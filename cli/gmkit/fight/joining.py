"""Brings characters into the scene under names that no one has had."""

from collections.abc import Iterable, Sequence

from gmkit import limits
from gmkit.dice.chance import Chance
from gmkit.dice.notation import parse
from gmkit.dice.rolling import roll
from gmkit.errors import InputError
from gmkit.fight.conditions import pass_moment
from gmkit.fight.scene import Scene
from gmkit.fight.wounds import refit
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block, Moment, check_name, unnumbered
from gmkit.games.common.fields import HouseRules
from gmkit.words import quote, slug


def numbered(block: Block, base: str, number: int) -> Block:
    return block._replace(name=check_name(f"{base} {number}"))


class Joining:
    def __init__(self, scene: Scene, house: HouseRules) -> None:
        self._scene, self._house = scene, house
        self._characters = dict(scene.characters)
        self._labels: dict[str, None] = {}
        self._highest: dict[str, int] = {}
        self.joined: list[Block] = []
        self.refreshed: list[str] = []
        self._note([*scene.labels, *scene.characters])

    @property
    def scene(self) -> Scene:
        scene = self._scene.put(self._characters.values())._replace(labels=list(self._labels))
        # An NPC under the name of one who has left is someone new, and has yet to act.
        new = {block.id: "" for block in self.joined if not block.is_player}
        return scene._replace(turns=scene.turns and scene.turns.following(new))

    def add(self, blocks: Sequence[Block], copy: bool = False) -> None:
        """Blocks of one name. `copy` says that they are someone already in the scene."""
        if copy and not blocks[0].is_player:
            blocks = [block._replace(wounds=0, conditions=()) for block in blocks]
        block, count = blocks[0], len(blocks)
        present = self._characters.get(block.id)
        if block.is_player and (present or count == 1):
            self._add_player(block, present, count)
            return
        taken = present or block.id in self._labels or block.id in self._highest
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
            self.refreshed.append(block.name)
        self._place(block)

    def _place(self, block: Block) -> None:
        refuse_reserved(block)
        if block.id not in self._characters:
            block, _ = pass_moment(
                block,
                Moment.TURN_PUT_OFF,
                [c.end.of or block.id for c in block.conditions if c.end],
            )
        self._characters[block.id] = block
        limits.CHARACTERS.check(len(self._characters), "That many")
        self._note([block.id])
        self.joined.append(block)

    def _note(self, ids: Iterable[str]) -> None:
        for label in ids:
            base, number = unnumbered(label)
            if number is not None:
                self._labels[label] = None
                self._highest[base] = max(number, self._highest.get(base, 0))


def refuse_reserved(block: Block) -> None:
    if block.id == "pc":
        raise InputError("'pc' always means a player with no sheet. Choose another name.")


def given_away(scene: Scene) -> list[Block]:
    """Return the hidden copies whose numbers the players can tell are missing."""
    numbered = [(block, *unnumbered(who)) for who, block in scene.characters.items()]
    highest_seen: dict[str, int] = {}
    for block, family, number in numbered:
        if number and not block.hidden:
            highest_seen[family] = max(number, highest_seen.get(family, 0))
    return [
        block
        for block, family, number in numbered
        if block.hidden and (number or 1) < highest_seen.get(family, 0)
    ]


def copies(block: Block, count: int | None, chance: Chance) -> list[Block]:
    return [with_health_rolled(each, chance) for each in unrolled_copies(block, count)]


def unrolled_copies(block: Block, count: int | None) -> list[Block]:
    """`count` stands in place of the block's own. Health in dice stays at its middle."""
    return [block.without_key("count")] * (count or block.copies)


def with_health_rolled(block: Block, chance: Chance) -> Block:
    if not block.health_dice:
        return block
    max_hp = max(roll(parse(block.health_dice), chance.dice).total, 1)
    return block._replace(keys=block.without_key("health_dice").keys | {"max_hp": max_hp})
