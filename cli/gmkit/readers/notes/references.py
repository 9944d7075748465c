"""A mention of a block that is elsewhere: a line of an encounter, or a fence with only a name."""

from typing import NamedTuple

from gmkit.errors import FieldError
from gmkit.games.common.block import Keys
from gmkit.readers.file_blocks import read_block
from gmkit.readers.notes.drafts import Place
from gmkit.readers.notes.shorthand import split_name
from gmkit.readers.parsed import NOT_FOUND, ParsedBlock, Pending, Standing, Surroundings
from gmkit.words import quote


class Reference(NamedTuple):
    place: Place
    name: str
    changes: Keys
    """The keys that are set here, such as its count."""

    def pending(self) -> Pending:
        return Pending(self.name, str(self), self._finish, Standing.REFERENCE)

    def _finish(self, surroundings: Surroundings) -> ParsedBlock:
        try:
            return self._found_in(surroundings)
        except FieldError as error:
            raise self.place.fault(error) from None

    def _found_in(self, surroundings: Surroundings) -> ParsedBlock:
        name, marked = split_name(self.name, set())
        base = surroundings.block(name) or surroundings.block(name.removesuffix("s"))
        if base is None:
            raise FieldError("", f"{quote(name)} {NOT_FOUND}.")
        table = base.table() | marked | self.changes
        table.pop("kind", None)
        if table.get("count") == "1":
            del table["count"]
        if "max_hp" in self.changes:
            table.pop("health_dice", None)
        block, _ = read_block(table, base.kind, list)
        if "count" in table and "count" not in block.keys:
            raise FieldError("", f"There cannot be {quote(table['count'])} of {quote(base.name)}.")
        return ParsedBlock(block, [], Standing.REFERENCE)
