"""One warning for a stray column, in place of one for each row."""

from collections import Counter
from collections.abc import Sequence

from gmkit.readers.parsed import Parsed, ParsedBlock, Pending
from gmkit.readers.warnings import NO_EFFECT
from gmkit.record import replace
from gmkit.words import clean


def warned_of_once(blocks: Sequence[Parsed], source: str) -> Sequence[Parsed]:
    """Give the blocks that share a stray key the very same warning, which is then printed once.

    Each still has it, since only one of them may be used.
    """
    if len(blocks) < 2:
        return blocks
    uses = Counter(
        _stray_key(remark)
        for parsed in blocks
        if isinstance(parsed, ParsedBlock)
        for remark in _remarks(parsed, source)
    )
    first_warnings: dict[str, str] = {}

    def reworded(parsed: ParsedBlock) -> ParsedBlock:
        warnings = []
        for warning, remark in zip(parsed.warnings, _remarks(parsed, source), strict=True):
            stray = _stray_key(remark)
            # A block that had to wait was not counted, so its key may have no uses.
            if stray and uses[stray] != 1:
                warning = first_warnings.setdefault(stray, f"{source}: {remark}")
            warnings.append(warning)
        return replace(parsed, warnings=warnings)

    def reworded_later(pending: Pending) -> Pending:
        return replace(pending, finish=lambda surroundings: reworded(pending.finish(surroundings)))

    return [
        reworded(parsed) if isinstance(parsed, ParsedBlock) else reworded_later(parsed)
        for parsed in blocks
    ]


def _remarks(parsed: ParsedBlock, source: str) -> list[str]:
    return [each.removeprefix(f"{source}, {clean(parsed.name)}: ") for each in parsed.warnings]


def _stray_key(remark: str) -> str:
    stray, found, _ = remark.partition(NO_EFFECT)
    return stray if found else ""
