"""Finishes the blocks that start from another: by `extends`, or in an encounter."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from gmkit import limits
from gmkit.errors import FieldError
from gmkit.games.common.block import Block
from gmkit.readers.parsed import (
    EXTENDS,
    ArmorLookup,
    BlockLookup,
    Parsed,
    ParsedBlock,
    Pending,
    Standing,
    Surroundings,
)
from gmkit.words import listing, quote, slug

Listed = list[tuple[str, Parsed]]
"""Blocks, each with its file's name."""
_MOST_NAMESAKES = 100


def by_id(listed: Iterable[tuple[str, Parsed]]) -> dict[str, Listed]:
    index: dict[str, Listed] = {}
    for source, each in listed:
        if each.standing is not Standing.REFERENCE:
            index.setdefault(slug(each.name), []).append((source, each))
    return index


class Library:
    """The blocks of one place: the input, the bestiary or the samples."""

    def __init__(
        self,
        with_id: Callable[[str], Sequence[tuple[str, Parsed]]],
        in_later_places: BlockLookup,
        armor: ArmorLookup,
    ) -> None:
        self._with_id, self._in_later_places = with_id, in_later_places
        self._surroundings = Surroundings(self.block, armor)
        self._finished: dict[Hashable, ParsedBlock] = {}
        self._unfinished: list[tuple[str, Hashable]] = []

    def finished(self, source: str, parsed: Parsed) -> ParsedBlock:
        if isinstance(parsed, ParsedBlock):
            return parsed
        own = source, parsed.place
        if own not in self._finished:
            if own in self._unfinished:
                raise FieldError(EXTENDS, f"{quote(parsed.name)} extends itself, by way of this.")
            if len(self._unfinished) >= limits.NESTING.most:
                raise FieldError(EXTENDS, f"extends is past the limit of {limits.NESTING}.")
            self._unfinished.append(own)
            try:
                self._finished[own] = parsed.finish(self._surroundings)
            finally:
                self._unfinished.pop()
        return self._finished[own]

    def block(self, name: str) -> Block | None:
        """Return the block of that whole name. One in the asker's own file comes first."""
        asker = self._unfinished[-1] if self._unfinished else ("", None)
        found = [
            (source, each)
            for source, each in self._with_id(slug(name))[:_MOST_NAMESAKES]
            if not (isinstance(each, Pending) and (source, each.place) == asker)
        ]
        found = [(source, each) for source, each in found if source == asker[0]] or found
        blocks = [self.finished(*each).block.without_key("count") for each in found]
        if any(block != blocks[0] for block in blocks):
            files = listing(dict.fromkeys(source for source, _ in found), "and")
            raise FieldError(EXTENDS, f"{quote(name)} names {len(found)} blocks, in {files}.")
        return blocks[0] if blocks else self._in_later_places(name)
