"""Finishes the blocks that need something from elsewhere: a block to extend, or an armor."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress

from gmkit import limits
from gmkit.errors import FieldError, InputError
from gmkit.games.common.block import OF_ABILITIES_IN_PLAY, Block
from gmkit.games.common.written import Keys
from gmkit.language.keys import COMMON_KEYS, VOCABULARY, maximum_keys
from gmkit.readers.parsed import (
    ArmorLookup,
    BlockLookup,
    Parsed,
    ParsedBlock,
    Pending,
    Surroundings,
    Use,
    as_list,
    is_reference,
    use_of,
)
from gmkit.record import Record, replace
from gmkit.words import is_number, key, listing, quote, slug

EXTENDS = "extends"
ADDED = "+\0"
"""It ends a key that adds to its base's. The null tells it from a column such as `Level+`."""
NOT_FOUND = "is not in this input, the bestiary or the samples"
_NOT_INHERITED = {"count", "jammed", *OF_ABILITIES_IN_PLAY, "custom"}
_MOST_NAMESAKES = 100


class Entry(Record):
    """A block, and the name of its file."""

    source: str
    parsed: Parsed


def by_id(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    index: dict[str, list[Entry]] = {}
    for entry in entries:
        if not is_reference(entry.parsed):
            index.setdefault(slug(entry.parsed.name), []).append(entry)
    return index


def _without_stand_ins(namesakes: Sequence[Entry]) -> Sequence[Entry]:
    """Leave out those that only change a block of their name, if that block is among them."""
    return [one for one in namesakes if use_of(one.parsed) is Use.DEFINES] or namesakes


def _check_depth(depth: int) -> None:
    if depth > limits.NESTING.most:
        raise FieldError(EXTENDS, f"extends is past the limit of {limits.NESTING}.")


class Library:
    """The blocks of one place: the input, the bestiary or the samples."""

    def __init__(
        self,
        with_id: Callable[[str], Sequence[Entry]],
        in_later_places: BlockLookup,
        armor: ArmorLookup,
    ) -> None:
        self._with_id = with_id
        self._in_later_places = in_later_places
        self._surroundings = Surroundings(self.block, armor)
        self._finished: dict[Hashable, ParsedBlock] = {}
        self._unfinished: list[tuple[str, Hashable]] = []
        """The file and identity of each block that is waiting for the next."""
        self._depths: dict[Hashable, int] = {}
        """How many blocks each is built on, one over another."""

    def finished(self, source: str, parsed: Parsed) -> ParsedBlock:
        if isinstance(parsed, ParsedBlock):
            return parsed
        address = source, parsed.identity
        if address not in self._finished:
            self._finish(address, parsed)
        if self._unfinished:
            asker, depth = self._unfinished[-1], self._depths.get(address, 1) + 1
            self._depths[asker] = max(self._depths.get(asker, 0), depth)
            _check_depth(depth)
        return self._finished[address]

    def _finish(self, address: tuple[str, Hashable], parsed: Pending) -> None:
        if address in self._unfinished:
            raise FieldError(EXTENDS, f"{quote(parsed.name)} extends itself, by way of this.")
        _check_depth(len(self._unfinished) + 1)
        self._unfinished.append(address)
        try:
            self._finished[address] = parsed.finish(self._surroundings)
        finally:
            self._unfinished.pop()

    def block(self, name: str) -> Block | None:
        """Return the block of that whole name."""
        entries = self._candidates(name)
        if not entries:
            return self._in_later_places(name)
        blocks = [
            replace(self.finished(entry.source, entry.parsed).block, count=None)
            for entry in entries
        ]
        if any(block != blocks[0] for block in blocks):
            files = listing(dict.fromkeys(entry.source for entry in entries), "and")
            raise FieldError(EXTENDS, f"{quote(name)} names {len(entries)} blocks, in {files}.")
        return blocks[0]

    def _candidates(self, name: str) -> Sequence[Entry]:
        """Return the blocks of a name, but for the one that asks. Its own file comes first."""
        namesakes = _without_stand_ins(self._with_id(slug(name))[:_MOST_NAMESAKES])
        if not self._unfinished:
            return namesakes
        asker = self._unfinished[-1]
        others = []
        for entry in namesakes:
            parsed = entry.parsed
            if isinstance(parsed, ParsedBlock) or (entry.source, parsed.identity) != asker:
                others.append(entry)
        return [entry for entry in others if entry.source == asker[0]] or others


def read_or_defer(
    table: Keys,
    read: Callable[[Keys], ParsedBlock],
    placed: Callable[[FieldError], InputError],
    identity: Hashable,
    *,
    may_name_itself: bool = False,
) -> Parsed:
    """Read a table now, unless it needs its surroundings. `placed` says where a fault is.

    With `may_name_itself`, a base that is not found may be only the block's own name, as a
    fence's `monster` often is.
    """
    typed_as = {key(name): name for name in table}
    base_key, armor_key = typed_as.get(EXTENDS), typed_as.get("armor")
    armor = table[armor_key] if armor_key else None
    armor_name = armor if isinstance(armor, str) and not is_number(armor) else ""

    def with_base(table: Keys, surroundings: Surroundings) -> ParsedBlock:
        if base_key is None:
            return read(table)
        own = dict(table)
        names = _base_names(own.pop(base_key))
        bases = {name: surroundings.block(name) for name in names}
        base_name = next((name for name in names if bases[name] is None), None)
        if base_name is None:
            for base in filter(None, reversed(bases.values())):
                own = _extended(base, own)
            return read(own)
        if may_name_itself and not names[1:]:
            with suppress(FieldError):
                parsed = read(own)
                if parsed.block.id == slug(base_name) and _has_stats(parsed.block):
                    return parsed
        raise FieldError(
            EXTENDS,
            f"{quote(base_name)}, which it extends, {NOT_FOUND}. "
            "For a key of your own, write custom.extends.",
        )

    def finish(surroundings: Surroundings) -> ParsedBlock:
        number = surroundings.armor(armor_name) if armor_name else None
        if armor_key and number is not None:
            # The table may be for another game than this block's.
            with suppress(FieldError):
                return with_base(table | {armor_key: number}, surroundings)
        try:
            return with_base(table, surroundings)
        except FieldError as error:
            raise placed(error) from None

    if base_key is None:
        try:
            parsed = read(table)
        except FieldError as error:
            if not armor_name:
                raise placed(error) from None
        else:
            # The GM's table may give a published armor another number.
            if not (armor_name and isinstance(parsed.block.written().get("armor"), int)):
                return parsed
    name = table[typed_as["name"]] if "name" in typed_as else ""
    return Pending(str(name), identity, finish)


def _base_names(value: object) -> list[str]:
    """Return the names that a block extends. Of several, the later ones win."""
    names = as_list(value)
    if not names or not all(isinstance(name, str) for name in names):
        raise FieldError(EXTENDS, f"extends must be a name or a list of names, not {quote(value)}.")
    return names


def with_additions(table: Keys) -> Keys:
    """Add the value of each key such as `gear+` to the text or the list that it names."""
    result = {name: value for name, value in table.items() if not name.endswith(ADDED)}
    custom = result.get("custom", {})
    for typed in [name for name in table if name.endswith(ADDED)]:
        name, more = typed.removesuffix(ADDED), table[typed]
        if isinstance(custom, dict) and name in custom:
            custom = result["custom"] = custom | {name: _added(custom[name], more)}
        else:
            result[name] = _added(result[name], more) if name in result else more
    return result


def _added(before: object, more: object) -> object:
    if isinstance(before, list | tuple):
        return [*before, *as_list(more)]
    return f"{before} {more}"


def _has_stats(block: Block) -> bool:
    return bool(block.written().keys() - {"tier", *COMMON_KEYS})


def _extended(base: Block, own: Keys) -> Keys:
    """Return the base's keys with these in their place. Its count and its state are its own."""
    left_out = _replaced_keys(own, base.system) | _NOT_INHERITED
    inherited = {"system": base.system, **base.written()}
    table = {name: value for name, value in inherited.items() if name not in left_out} | own
    custom = {name: value for name, value in base.custom.items() if name not in own}
    if custom and isinstance(table.setdefault("custom", {}), dict):
        table["custom"] = custom | table["custom"]
    return table


def _replaced_keys(own: Keys, game: str) -> set[str]:
    """Return the keys that these replace, under any spelling. One for health replaces the rest."""
    meanings = {**VOCABULARY[game].spellings, **VOCABULARY[game].singulars}
    replaced = {meanings.get(key(name), key(name)) for name in own if not name.endswith(ADDED)}
    if "hp" in replaced and not replaced & maximum_keys():
        replaced |= maximum_keys()
    if replaced & {"health_dice", *maximum_keys()}:
        replaced |= {"max_hp", "health_dice"}
    return replaced
