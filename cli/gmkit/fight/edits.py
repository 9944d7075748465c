"""The actions that change one character: its health, its conditions or its keys."""

from collections.abc import Collection, Sequence

from gmkit.errors import InputError
from gmkit.fight.effects import afflicted, changes, timed
from gmkit.fight.events import Event, EventKind
from gmkit.fight.health import health, is_out, refit, wound
from gmkit.fight.step import Action, Step
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.block import EXITS, Block, Condition
from gmkit.games.common.conditions import bare_name, read_conditions
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.written import Keys
from gmkit.record import Record, replace
from gmkit.words import quote


class Edit(Action):
    """A change to one character. It also serves as a filter, for one outside the scene."""

    who: str

    def changed(self, block: Block, house: HouseRules, *, has_acted: bool = False) -> Block:
        raise NotImplementedError

    def perform(self, step: Step) -> None:
        before = step.scene.characters[self.who]
        after = self.changed(before, step.house, has_acted=step.scene.has_acted(self.who))
        if after.id != before.id:
            refuse_reserved(after)
            if after.id in step.scene.characters:
                raise InputError(f"{quote(after.name)} is already someone's name in the scene.")
            step.scene = step.scene.renamed(before.id, after.name)
            after = after.following({before.id: after.id})
        if after.name != before.name:
            step.events.append(Event(EventKind.RENAMED, after, before))
        step.put([after])
        step.events += changes(before, after, step.house)


def refuse_reserved(block: Block) -> None:
    if block.id == "pc":
        raise InputError("'pc' always means a player with no sheet. Choose another name.")


class ChangeHealth(Edit):
    by: int
    """A loss is below 0."""

    def changed(self, block: Block, house: HouseRules, *, has_acted: bool = False) -> Block:
        return wound(block, -self.by, house)


class SetHealth(Edit):
    to: int | None = None
    """None is the maximum."""

    def changed(self, block: Block, house: HouseRules, *, has_acted: bool = False) -> Block:
        if self.to is None:
            return wound(block, -block.wounds, house)
        return wound(block, (health(block, house).hp or 0) - self.to, house)


class AddConditions(Edit):
    conditions: Sequence[str | Keys]
    """As a block has them written."""
    in_group: bool = False
    """Whether the character was named along with others, as by `thugs`."""

    def fitting(self, block: Block, house: HouseRules) -> Sequence[Condition]:
        conditions = read_conditions(self.conditions, SCHEMAS[block.system].conditions)
        if self.in_group and is_out(block, house):
            # Those who are out of the fight do not flee or surrender with the rest.
            return [condition for condition in conditions if condition.name not in EXITS]
        return conditions

    def changed(self, block: Block, house: HouseRules, *, has_acted: bool = False) -> Block:
        return afflicted(block, self.fitting(block, house), has_acted=has_acted)


class RemoveConditions(Edit):
    names: Sequence[str]

    def changed(self, block: Block, house: HouseRules, *, has_acted: bool = False) -> Block:
        wanted = set(map(bare_name, self.names))
        ending = [held.name for held in block.conditions if bare_name(held.name) in wanted]
        return block.without(*ending)


class Named(Record):
    """What a command gave outright. It holds even where it changed nothing at the time."""

    keys: Collection[str] = ()
    conditions: Collection[str] = ()
    wounds: bool = False


class SetKeys(Edit):
    name: str = ""
    keys: Keys = {}
    unset: Sequence[str] = ()
    wounds: int | None = None
    conditions: Sequence[str | Keys] = ()
    ended: Sequence[str] = ()

    @classmethod
    def between(cls, before: Block, after: Block, named: Named) -> "SetKeys":
        """Make the action that turns one block into the other."""
        keys = {}
        for key, value in after.written().items():
            if key in named.keys or before.written().get(key) != value:
                keys[key] = value
        conditions = []
        for held in after.conditions:
            if held.name in named.conditions or held not in before.conditions:
                conditions.append(held.written())
        return cls(
            who=before.id,
            name=after.name if after.name != before.name else "",
            keys=keys,
            unset=sorted({*before.written(), *named.keys} - after.written().keys()),
            wounds=after.wounds if named.wounds else None,
            conditions=conditions,
            ended=[held.name for held in before.conditions if not after.has(held)],
        )

    def changed(self, block: Block, house: HouseRules, *, has_acted: bool = False) -> Block:
        schema = SCHEMAS[block.system]
        keys = {key: value for key, value in block.written().items() if key not in self.unset}
        after = schema.with_keys(block, keys | self.keys).without(*self.ended)
        for condition in read_conditions(self.conditions, schema.conditions):
            after = after.under(timed(condition, has_acted=has_acted))
        if self.wounds is None:
            after = refit(block, after, house)
        else:
            after = replace(after, wounds=self.wounds)
        return game_of(block).reconcile(block, replace(after, name=self.name or block.name))
