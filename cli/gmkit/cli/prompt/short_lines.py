"""Splits a short line into words, and turns it into the command that it stands for."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from gmkit.cli.announcing import is_result
from gmkit.cli.finder import Match
from gmkit.cli.prompt import phrases
from gmkit.cli.prompt.attacks import attack_flag, attack_line
from gmkit.cli.prompt.checks import (
    FILLERS,
    ability_line,
    check_line,
    has_ability,
    test_named,
    tests_of,
)
from gmkit.cli.prompt.lines import LineContext, not_understood, result_words, slip
from gmkit.cli.session import Session
from gmkit.dice.notation import parse
from gmkit.errors import InputError, UnknownNameError
from gmkit.fight.short_names import SIDES, is_whole_name
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block
from gmkit.games.common.conditions import NOTE, UNTIL
from gmkit.games.common.flags import CommandName
from gmkit.words import dashed, is_number, key, plain, quote, shell_word, slug, spaced, suggest

# A quote counts only where it opens a word or a value and is closed, so O'Brien needs none.
_WORD = re.compile(r"""(?:(?<![^\s=,])"[^"]*"|(?<![^\s=,])'[^']*'(?!\w)|\S)+""")
_QUOTED = re.compile(r"""(?<![^=,])"([^"]*)"|(?<![^=,])'([^']*)'(?!\w)""")
_CURLY = str.maketrans("“”", '""')


def split_line(line: str) -> list[str]:
    """Split a line into words. A note's text is one word, exactly as it was typed."""
    line = re.sub(r"^gmkit(?:\s+|$)", "", line.strip())
    if noted := re.fullmatch(r"(?is)(?:#|note\s(?!\s*--?h(?:elp)?$))\s*(.*)", line):
        return ["note", "--", noted[1]]
    words = _WORD.findall(line.translate(_CURLY))
    return [_QUOTED.sub(lambda found: found[1] or found[2] or "", word) for word in words]


ABBREVIATIONS = {"n": "next", "u": "undo", "s": "scene"}
LATE_CHOICES = {
    flag.key: game
    for game in SCHEMAS.values()
    for flag in game.flags_of(CommandName.LAST)
    if not (flag.metavar or flag.repeats or flag.key in phrases.OPENINGS)
}
"""The switches of `last` that are lines by themselves, and win over a name."""
_VERBS = ("attacks", "attack", "hits", "shoots", "strikes", "stabs", "vs")
_LINKS = ("is", "are", "uses", "use", "tries", "rolls", "checks")


def translate(context: LineContext, words: Sequence[str]) -> list[str]:
    session, first, rest = context.session, words[0], list(words[1:])
    word = key(first)
    if first.startswith("#"):
        return ["note", "--", " ".join([first[1:], *rest])]
    if word == "play":
        raise InputError("This is the prompt already.")
    if [word, *map(key, rest)] == ["next", "round"] and not context.named("round"):
        return ["scene", "next"]
    if word in context.root.members or word == "help" or first.startswith("--") or first == "-h":
        return list(words)
    if word in ABBREVIATIONS:
        return [ABBREVIATIONS[word], *rest]
    if word in LATE_CHOICES:
        return _late_choice(word, rest)
    if _is_dice(first) and not session.finder.by_handle(first):
        return ["roll", *words]
    if word in phrases.OPENINGS and not is_whole_name(session.scene, first):
        return _opening(context, first, rest)
    found = session.finder.in_scene(first) or _outside(session, first)
    if not found:
        return _opening(context, first, rest)
    if not rest or rest[0].startswith("--"):
        return ["npc", "tn", *words]
    return _about(context, found, first, rest)


def _opening(context: LineContext, first: str, rest: list[str]) -> list[str]:
    """Read a line that does not begin with a name."""
    if key(first) in phrases.OPENINGS:
        return phrases.OPENINGS[key(first)][0](context, rest)
    if first.isdecimal() and not any(word[:1] != "-" for word in rest[:1]):
        return phrases.damage(context, [first, *rest])
    ids = context.session.scene.characters
    hint = suggest(slug(first), [*ids, *context.root.members, *phrases.OPENINGS])
    how = (
        " ? lists the short lines."
        if ids
        else " No one is in play: try 'scene add kestrel ironclad'."
    )
    why = f"{quote(first)} is no command, and no one in the scene.{hint or how}"
    if not ids:
        raise InputError(why)
    raise not_understood(why, *_examples(context, next(iter(ids.values()))))


def _examples(context: LineContext, block: Block) -> list[str]:
    """Return lines that would work for this character."""
    who, characters = context.handle(block), context.session.scene.characters
    if block.id not in characters:
        return [who]
    for other in characters.values():
        if other.side is not block.side and other.system == block.system:
            return [f"{who} {context.handle(other)}", f"{who} cover"]
    return [f"{who} cover"]


def _is_dice(word: str) -> bool:
    try:
        return parse(word).dice() > 0
    except InputError:
        return False


def _late_choice(choice: str, rest: list[str]) -> list[str]:
    """Turn `defend 5/2`, or `defend bryn 5/2`, into a `last` command."""
    declared = LATE_CHOICES[choice].flags_of(CommandName.LAST)
    flags = [flag.key for flag in declared if choice in flag.result_of]
    plain_words = list(takewhile(lambda word: not word.startswith("--"), rest))
    results = [word for word in plain_words if flags and word[:1].isdecimal()]
    names = [word for word in plain_words if word not in results]
    typed_flags = rest[len(plain_words) :]
    return ["last", *names, f"--{choice}", *result_words(flags, results), *typed_flags]


def _outside(session: Session, word: str) -> list[Match]:
    """Find a template, or `pc`.

    During a fight only a whole id will do: the rest are likely slips.
    """
    ids, templates = session.scene.characters, session.env.templates or session.finder.template_ids
    if word.lower() == "pc" or not ids or slug(word) in templates():
        try:
            return session.find([word])
        except InputError:
            if ids:
                raise
    return []


def _about(context: LineContext, found: list[Match], who: str, rest: list[str]) -> list[str]:
    # `vs` would name the copies of anyone whose name begins with V.
    if key(rest[0]) == "vs" and rest[1:] and context.named(rest[1]):
        rest = rest[1:]
    session, second = context.session, plain(rest[0])
    if second[:1] in ("+", "-") and (is_number(second) or _is_dice(second[1:])):
        _require_in_scene(found)
        return ["health", who, *rest]
    games = {match.block.system for match in found} & SCHEMAS.keys()
    known = [name for game in games for name in SCHEMAS[game].conditions]
    if rest[1:] and spaced(key(" ".join(rest[:2]))) in known:
        rest = ["-".join(rest[:2]), *rest[2:]]
        second = rest[0]
    if second.startswith("-"):
        _require_in_scene(found)
        if key(second) == "hidden" and not any(match.block.condition("hidden") for match in found):
            return ["npc", "set", who, "--unset", "hidden", *rest[1:]]
        return ["condition", "remove", who, second[1:] or "-", *rest[1:]]
    if second.lower() == "down":
        raise slip("down is everyone who is out of the fight", ["health", who, "--to", "0"])
    names = [spaced(key(name)) for name in second.split(",") if "=" not in name]
    if names and all(name in known or name.startswith(NOTE) for name in names):
        _require_in_scene(found)
        return _condition(session, who, rest)
    if is_number(second):
        raise slip(f"{second} needs a sign, or a target before it", ["health", who, f"-{second}"])
    may_be_a_name = is_whole_name(session.scene, second) or not _is_own_word(found[0].block, second)
    if may_be_a_name and (targets := _target(session, found, rest[0])):
        return _at_target(context, found, targets, [who, *rest])
    if games and (line := _doing(context, found, who, rest)):
        return line
    tests = map(dashed, tests_of(found[0].block) if games else ())
    everyday = [word.spellings[0] for word in phrases.AFTER_A_NAME]
    hint = suggest(slug(second), [*known, *session.scene.characters, *tests, *everyday])
    why = f"{quote(rest[0])} is no one in the scene, and no condition or test.{hint}"
    raise not_understood(
        why,
        *_examples(context, found[0].block),
        *([] if hint or not found[0].in_scene else [f"{who} {NOTE}{shell_word(rest[0])}"]),
    )


def _is_own_word(block: Block, word: str) -> bool:
    """Tell whether a word is a test or an everyday word, which beats the mere start of a name."""
    if not block.system or key(word) in SIDES:
        return False
    if phrases.word_after_a_name(word):
        return True
    return key(word) in (*tests_of(block), *phrases.attitudes(block))


def _at_target(
    context: LineContext, found: list[Match], targets: list[Match], words: list[str]
) -> list[str]:
    """Read two names as an attack, unless a test or an ability comes next."""
    who, target, *rest = words
    is_attack = not rest or rest[0].startswith("-") or is_result(rest[0])
    if is_attack or not found[0].block.system or attack_flag(context, rest[0], found):
        return attack_line(context, found, targets, words)
    line = _test_or_ability(context, found, who, rest, [target])
    return line or attack_line(context, found, targets, words)


def _doing(context: LineContext, found: list[Match], who: str, rest: list[str]) -> list[str]:
    """Read what follows a name, where that is not another name or a condition."""
    word, block = key(rest[0]), found[0].block
    if not has_ability(found, rest[0]) and (short := phrases.shortened(rest)) != rest:
        return _about(context, found, who, short)
    if not has_ability(found, rest[0]) and (line := phrases.about(context, who, found, rest)):
        _require_in_scene(found)
        return line
    if word in ("telegraph", "telegraphs") and (rest[1:] or block.abilities):
        warned = [ability.name for ability in block.abilities if ability.telegraph]
        return ["npc", "use", who, " ".join(rest[1:] or warned[:1] or ["?"]), "--telegraph"]
    if word in (*_LINKS, *_VERBS, *FILLERS) and rest[1:]:
        return _about(context, found, who, rest[1:])
    how = attack_flag(context, rest[0], found)
    if how[:1] == ["--trick"] or (how and word not in tests_of(block)):
        # The weapon or the way of firing may come before the target.
        for index, target in enumerate(rest[1:3], 1):
            if targets := context.named(target):
                said = [
                    other
                    for other in (*rest[:index], *rest[index + 1 :])
                    if key(other) not in FILLERS
                ]
                return attack_line(context, found, targets, [who, target, *said])
    return _test_or_ability(context, found, who, rest, [])


def _test_or_ability(
    context: LineContext, found: list[Match], who: str, words: list[str], targets: list[str]
) -> list[str]:
    block = found[0].block
    if has_ability(found, words[0]) and key(words[0]) not in tests_of(block):
        return ability_line(context, who, block, words[0], [*targets, *words[1:]])
    test, taken = test_named(block, words)
    return check_line(context, who, found, test, [*targets, *words[taken:]]) if test else []


def _require_in_scene(found: Sequence[Match]) -> None:
    for match in found:
        if not match.in_scene:
            raise InputError(f"{match.block.name} is not in the scene. See 'scene add'.")


def _condition(session: Session, who: str, rest: list[str]) -> list[str]:
    line = ["condition", "add", who, rest[0]]
    try:
        named = [match.block.id for match in session.finder.in_scene(rest[0])]
    except InputError:
        named = [rest[0]]
    if named:
        raise slip(
            f"{quote(rest[0])} is both a name and a condition", line, ["duel", who, named[0]]
        )
    if rest[1:] and is_number(rest[1]):
        return [*line, "--rounds", *rest[1:]]
    if rest[1:] and key(rest[1]) in UNTIL:
        return [*line, "--until", *rest[1:]]
    if rest[1:] and not rest[1].startswith("--"):
        raise InputError(f"After a condition come its rounds, start or end, not {quote(rest[1])}.")
    return [*line, *rest[1:]]


def _target(session: Session, attackers: Sequence[Match], word: str) -> list[Match]:
    if found := session.finder.in_scene(word):
        return found
    templates = session.env.templates or session.finder.template_ids
    if word.lower() == "pc" or slug(word) in templates():
        return session.find([word])
    if not attackers[0].in_scene:
        with suppress(UnknownNameError):
            return session.find([word])
    return []
