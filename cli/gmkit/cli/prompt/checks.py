"""The short lines for checks and abilities: `rook bluff maitre 17`, `vorr nova pcs 7 14`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gmkit.cli.announcing import is_result
from gmkit.cli.finder import Match
from gmkit.cli.groups import Group
from gmkit.cli.prompt.attacks import split_flags, switch_named
from gmkit.cli.prompt.lines import LineContext, not_understood
from gmkit.errors import InputError
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.abilities import abilities_named, ability_named
from gmkit.games.common.block import Block, Kind
from gmkit.games.common.flags import CommandName
from gmkit.games.ghostburn.tables import LADDER
from gmkit.games.mettle.schema import SaveKind
from gmkit.words import dashed, is_number, key, listing, plain, quote, spaced

FILLERS = ("against", "at", "on", "to", "past", "with", "the", "and", "check", "test", "save")
_MEETS = ("vs", "tn", "dl", "difficulty")
_LONGEST_TEST = 3


class _Rest(NamedTuple):
    """The words of a line besides who acts, and what they do."""

    targets: list[str]
    results: list[str]
    flags: list[str]


def tests_of(block: Block) -> list[str]:
    schema = SCHEMAS[block.system]
    own = map(key, game_of(block).own_tests(block))
    return list(dict.fromkeys([*schema.tests, *schema.more_tests, *own]))


def test_named(block: Block, words: Sequence[str]) -> tuple[str, int]:
    """Return the test that these words begin with, and how many words it takes."""
    tests, schema = tests_of(block), SCHEMAS[block.system]
    for count in range(min(len(words), _LONGEST_TEST), 0, -1):
        typed = key(" ".join(words[:count]))
        fitting = sorted((test for test in tests if typed and test.startswith(typed)), key=len)
        if typed in tests:
            return typed, count
        # `de` starts both dex and dexterity, which are one test.
        if fitting and all(test.startswith(fitting[0]) for test in fitting):
            return fitting[0], count
        if fitting:
            raise InputError(f"{quote(spaced(typed))} could be {listing(map(spaced, fitting))}.")
    first = words[0] if words else ""
    if first and not is_number(first) and schema.has_test_form(first):
        return first, 1
    verb = key(first).removesuffix("s")
    test = verb if verb in tests else schema.test_synonyms.get(verb, "")
    return test, 1 if test else 0


def check_line(
    context: LineContext, who: str, actors: Sequence[Match], test: str, words: Sequence[str]
) -> list[str]:
    block = actors[0].block
    game, schema = game_of(block), SCHEMAS[block.system]
    targets, results, flags = _sorted(context, "check", block, _with_number_to_meet(words))
    announced = [flag.key for flag in game.announced(Kind.PC, Kind.NPC)]
    if (
        targets
        and not block.is_player
        and test in tuple(SaveKind)
        and schema.flags_of(CommandName.SAVE)
    ):
        line = ["save", ",".join(targets), "--against", who, "--kind", test, *flags]
        return context.with_results(line, announced, results)
    line = ["check", who, dashed(test)]
    if targets:
        line += ["--against", ",".join(targets)]
        is_several = sum(len(context.named(word)) for word in targets) > 1
        if is_several and any(
            flag.key == "as_group" for flag in schema.flags_of(CommandName.CHECK)
        ):
            line.append("--as-group")
    if "--vs" not in flags and not game.has_own_number(test, bool(targets)):
        if not results or "/" in results[0]:
            raise _no_number(context, who, block, test, bool(targets))
        flags = ["--vs", results.pop(0), *flags]
    line += flags
    plans = context.foreseen(line)
    brings = any(plan.has_consequences for plan in plans)
    if brings and actors[0].in_scene and not {"--apply", "--no-apply", "--odds"} & set(line):
        line.append("--apply")
    throwers = {plan.pairing.actor.id: plan.pairing.actor for plan in plans}
    return context.with_results(line, announced, _one_each(results, list(throwers.values()), line))


def _no_number(
    context: LineContext, who: str, block: Block, test: str, has_target: bool
) -> InputError:
    start, everyone = f"{who} {dashed(test)}", context.session.scene.characters.values()
    others = [
        other for other in everyone if other.side is not block.side and other.system == block.system
    ]
    if others and not has_target and game_of(block).has_own_number(test, True):
        example = f"{start} {context.handle(others[0])}"
        return not_understood(f"{spaced(test).capitalize()} needs its target.", example)
    return not_understood(f"{spaced(test).capitalize()} needs the number to meet.", f"{start} 14")


def ability_line(
    context: LineContext, who: str, user: Block, word: str, words: Sequence[str]
) -> list[str]:
    ability = ability_named(user, word)
    # The rest of its name may be typed too.
    own = key(ability.name).split("_")
    words = [word for word in words if key(word) not in own or context.named(word)]
    targets, results, flags = _sorted(context, "use", user, words)
    line = ["npc", "use", who, word, *targets, *flags]
    if not results:
        return line
    if not (ability.test or ability.attack):
        raise not_understood(f"{ability.name} takes no numbers.", f"{who} {word}")
    kinds = (user.kind, Kind.PC) if ability.attack else (Kind.PC, Kind.NPC)
    announced = [flag.key for flag in game_of(user).announced(*kinds)]
    if ability.test:
        results = _one_each(results, [plan.pairing.actor for plan in context.foreseen(line)], line)
    return context.with_results(line, announced, results)


def has_ability(actors: Sequence[Match], word: str) -> bool:
    return len(actors) == 1 and not is_result(word) and bool(abilities_named(actors[0].block, word))


def _with_number_to_meet(words: Sequence[str]) -> list[str]:
    """Turn `vs 10`, `tn12` and `hard` into the flag."""
    typed: list[str] = []
    for word in words:
        meets = re.fullmatch(rf"(?i)(?:{'|'.join(_MEETS)})(\d*)", plain(word))
        is_value = bool(typed) and typed[-1].startswith("--")
        if meets and not is_value:
            typed += ["--vs", meets[1]] if meets[1] else ["--vs"]
        elif key(word) in LADDER and not is_value:
            typed += ["--vs", word]
        else:
            typed.append(word)
    # Before a name, `vs` only says whom the test is against.
    following = [*typed[1:], ""]
    return [
        word
        for word, after in zip(typed, following, strict=False)
        if word != "--vs" or is_number(after) or key(after) in LADDER
    ]


def _sorted(context: LineContext, name: str, block: Block, words: Sequence[str]) -> _Rest:
    member = context.root.member("npc" if name == "use" else name)
    command = member.member(name) if isinstance(member, Group) else member
    flags, loose = split_flags(command, words)
    rest = _Rest([], [], flags)
    for word in loose:
        if plain(word)[:1] in ("+", "-") and is_number(word):
            rest.flags.extend(["--mod", plain(word)])
        elif is_result(word):
            rest.results.append(word)
        elif switch := switch_named(command, word):
            rest.flags.extend(switch)
        elif key(word) in FILLERS:
            continue
        elif word.lower() == "pc" or context.session.finder.in_scene(word):
            rest.targets.append(word)
        else:
            raise InputError(f"{quote(word)} is no one in the scene, and no number. See 'scene'.")
    return rest


def _one_each(results: Sequence[str], tested: Sequence[Block], line: Sequence[str]) -> list[str]:
    """Give each who throws one of the results, and leave a gap for anyone who does not."""
    throwers = [block for block in tested if game_of(block).throws(block)]
    if not results:
        return []
    if len(results) != len(throwers):
        wanted = listing((block.name for block in throwers), "and", 8)
        why = (
            f"Give a number for each who throws ({wanted}), or none."
            if throwers
            else "Nobody here throws, so give no result."
        )
        raise not_understood(why, " ".join(line))
    left = iter(results)
    return [next(left) if block in throwers else "" for block in tested]
