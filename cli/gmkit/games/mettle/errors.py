"""What METTLE's rules refuse."""

from gmkit.errors import InputError
from gmkit.games.common.block import Block


class SplitError(InputError):
    def __init__(self, divided: int, parts: int, by_pool: bool) -> None:
        what = "A pool" if by_pool else "A Difficulty"
        super().__init__(f"{what} of {divided} cannot split {parts} ways: no part may be 0.")


class StaggerError(InputError):
    def __init__(self, block: Block) -> None:
        why = "is up" if block.kind == "pc" else "is an NPC"
        super().__init__(f"Only a fallen player can be staggered, and {block.name} {why}.")
