"""What every short line is built from: the line being read, and the errors that offer another."""

from collections.abc import Sequence

from gmkit.cli.announcing import result_flags
from gmkit.cli.finder import Match
from gmkit.cli.groups import Group
from gmkit.cli.parsing import execute
from gmkit.cli.session import Session
from gmkit.errors import InputError
from gmkit.fight.pairing import Planned
from gmkit.games.common.block import Block
from gmkit.games.common.contest import Requirement
from gmkit.record import Record, replace
from gmkit.render.output import Streams
from gmkit.words import as_number, dashed, is_number, shell_word

_SLACK = 10
"""A player may have bonuses that gmkit does not know of, but not this many."""


class LineContext(Record):
    """What a short line is read against."""

    root: Group
    session: Session
    flags: Sequence[str] = ()
    """The shared flags that hold for every line."""

    def handle(self, block: Block) -> str:
        return self.session.scene.handles.get(block.id, block.id)

    def named(self, word: str) -> list[Match]:
        """Return whoever in the scene a word names, or no one if it does not clearly."""
        try:
            return self.session.finder.in_scene(word)
        except InputError:
            return []

    def foreseen(self, line: Sequence[str]) -> list[Planned]:
        """Return the plans of a whole command line, without anything that it announces."""
        plans: list[Planned] = []
        env = replace(self.session.env, streams=Streams(), foresee=plans.extend)
        execute(self.root, [*self.flags, *line], env)
        return plans

    def with_results(
        self, line: Sequence[str], flags: Sequence[str], results: Sequence[str]
    ) -> list[str]:
        """Add announced results to a line. Refuse one that is so high that it must be a slip."""
        whole = [*line, *result_words(flags, results)]
        for planned, result in zip(self.foreseen(line) if results else (), results, strict=False):
            best = {flag.key: most for flag, most in requirement(planned).best}
            for flag, part in zip(flags, result.split("/"), strict=False):
                if flag in best and is_number(part) and as_number(part) > best[flag] + _SLACK:
                    raise slip(
                        f"{part} is far past {best[flag]}, the best that could come up", whole
                    )
        return whole


def result_words(flags: Sequence[str], results: Sequence[str]) -> list[str]:
    typed = result_flags(flags, results)
    return [word for name, value in typed.items() for word in (f"--{dashed(name)}", value)]


def requirement(planned: Planned) -> Requirement:
    pairing, word = planned.pairing, planned.pairing.rules.requirement
    return word(pairing.actor, pairing.other, planned.plan) if word else Requirement("")


def slip(why: str, *lines: Sequence[str]) -> InputError:
    shown = "".join(f"\n  {' '.join(map(shell_word, line))}" for line in lines)
    return InputError(
        f"{why[:1].upper()}{why[1:]}, so nothing was done. If you mean it, write:{shown}"
    )


def not_understood(why: str, *examples: str) -> InputError:
    return InputError(f"{why} For example:" + "".join(f"\n  {line}" for line in examples))
