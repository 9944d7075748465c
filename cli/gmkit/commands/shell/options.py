"""The flags that commands share, and those that come from the games."""

from collections.abc import Iterable, Mapping, Sequence

from gmkit import limits
from gmkit.errors import InputError
from gmkit.games import SYSTEMS
from gmkit.games.choosing import Sign, read_system
from gmkit.games.flags import Flags
from gmkit.games.system import Flag, one_of
from gmkit.output.printing import FORMATS
from gmkit.words import as_number, as_text, dashed, plain, quote

Sections = Mapping[str, Sequence[Flag]]
"""A command's flags, under the headings of its help."""


def _read_seed(value: object) -> int:
    digits = plain(str(value)).removeprefix("+")
    if not (digits.removeprefix("-").isdecimal() and len(digits) < 100):
        raise InputError(f"must be a whole number, not {quote(value)}")
    return int(digits)


HELP = Flag("help", "Show this help.", aliases=("h",))
FORMAT = Flag(
    "format", "rich, plain, toml, json or markdown.", "FORMAT", one_of(*FORMATS), choices=FORMATS
)
JSON = Flag("json", "One JSON object a line.")
GLOBAL = (
    FORMAT,
    JSON,
    Flag("get", "Print one field of each result, with dots for depth.", "KEY"),
    Flag("seed", "The same result again from the same state.", "N", _read_seed),
    Flag("system", "The game.", "GAME", read_system, choices=tuple(SYSTEMS)),
    Flag(
        "rule", "A house rule for this command.", "KEY=VALUE", as_text, repeats=True, live="rulings"
    ),
    Flag("campaign", "The campaign's folder.", "DIR", str),
)
ODDS = Flag("odds", "Exact chances in place of a result; nothing changes.")
APPLY = Flag("apply", "Take the loss off the target, who must be in the scene.")
COUNT = Flag("count", "Make N numbered copies.", "N", lambda value: as_number(value, 1))
REVEAL = Flag("reveal", "Show the cards of secret hands.")


def count_of(flags: Flags) -> int:
    count = flags.number("count") or 1
    limits.CHARACTERS.check(count, "--count")
    return count


def wants_odds(flags: Flags) -> bool:
    if not flags.on("odds"):
        flags.refuse("fresh", "it goes with --odds")
        return False
    for name in ("apply", "cards", "dice", "times"):
        flags.refuse(name, "--odds gives chances, not a result")
    return True


def by_game(own: Sequence[Flag], flags_of: Mapping[str, Iterable[Flag]]) -> Sections:
    """Each game's flags under its title, after those that more than one has."""
    owners: dict[str, list[str]] = {}
    flags: dict[str, Flag] = {}
    for game, declared in flags_of.items():
        for flag in declared:
            owners.setdefault(flag.key, []).append(game)
            first = flags.setdefault(flag.key, flag)
            if first != flag:
                flags[flag.key] = first._replace(
                    help=f"{first.help} {flag.help}", choices=first.choices + flag.choices
                )
    sections: dict[str, list[Flag]] = {"Flags": list(own)}
    for name, games in owners.items():
        title = SYSTEMS[games[0]].title if len(games) == 1 else "Flags"
        sections.setdefault(title, []).append(flags[name])
    return sections


def game_flags(command: str, *own: Flag) -> Sections:
    return by_game(own, {name: system.flags.get(command, ()) for name, system in SYSTEMS.items()})


def flag_signs(command: str, given: Iterable[str]) -> list[Sign]:
    """The games that the given flags point to."""
    signs = []
    for name in given:
        games = tuple(
            system.name
            for system in SYSTEMS.values()
            if any(flag.key == name for flag in system.flags.get(command, ()))
        )
        signs += [Sign(f"--{dashed(name)}", games)] if games else []
    return signs
