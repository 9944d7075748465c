"""Splits a short line into words, and turns it into the command that it stands for."""

import re
from collections.abc import Sequence

import click

from gmkit.cli.parsing import Group
from gmkit.cli.prompt.attacks import attack_line, result_flags, slip
from gmkit.cli.session import Session
from gmkit.dice.notation import parse
from gmkit.errors import InputError
from gmkit.games import SCHEMAS
from gmkit.games.common.conditions import NOTE, UNTIL
from gmkit.games.common.flags import CommandName
from gmkit.storage.finder import Match
from gmkit.words import is_number, key, plain, quote, slug, spaced, suggest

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
    if not flag.metavar
}


def translate(root: Group, session: Session, words: Sequence[str]) -> list[str]:
    first, rest = words[0], list(words[1:])
    word = key(first)
    if first.startswith("#"):
        return ["note", "--", " ".join([first[1:], *rest])]
    if word == "play":
        raise InputError("This is the prompt already.")
    if word in root.members or word == "help" or first.startswith("--") or first == "-h":
        return list(words)
    if word in ABBREVIATIONS:
        return [ABBREVIATIONS[word], *rest]
    if word in LATE_CHOICES:
        return _late_choice(word, rest)
    if _is_dice(first) and not session.finder.by_handle(first):
        return ["roll", *words]
    found = session.finder.in_scene(first) or _outside(root, session, first)
    if not rest or rest[0].startswith("--"):
        return ["npc", "tn", *words]
    return _about(root.member("duel"), session, found, first, rest)


def _is_dice(word: str) -> bool:
    try:
        return parse(word).dice() > 0
    except InputError:
        return False


def _late_choice(choice: str, rest: list[str]) -> list[str]:
    """Turn `defend 5/2`, or `defend bryn 5/2`, into a `last` command."""
    flags = [
        f.key for f in LATE_CHOICES[choice].flags_of(CommandName.LAST) if choice in f.result_of
    ]
    plain_words = rest[: next((at for at, w in enumerate(rest) if w.startswith("--")), len(rest))]
    results = [word for word in plain_words if flags and word[:1].isdecimal()]
    others = [word for word in plain_words if word not in results]
    return [
        "last",
        *others,
        f"--{choice}",
        *result_flags(flags, results),
        *rest[len(plain_words) :],
    ]


def _outside(root: Group, session: Session, word: str) -> list[Match]:
    """Find a template, or `pc`.

    During a fight only a whole id will do: the rest are likely slips.
    """
    ids = session.scene.characters
    if (
        word.lower() == "pc"
        or not ids
        or slug(word) in (session.env.templates or session.finder.template_ids)()
    ):
        try:
            return session.find([word])
        except InputError:
            if ids:
                raise
    hint = suggest(slug(word), [*ids, *root.members])
    how = (
        " ? lists the short lines."
        if ids
        else " No one is in play: try 'scene add kestrel ironclad'."
    )
    raise InputError(f"{quote(word)} is no command, and no one in the scene.{hint or how}")


def _about(
    duel: click.Command, session: Session, found: list[Match], who: str, rest: list[str]
) -> list[str]:
    second = plain(rest[0])
    if second[:1] in ("+", "-") and (is_number(second) or _is_dice(second[1:])):
        _require_in_scene(found)
        return ["health", who, *rest]
    known = [
        name
        for each in found
        if each.block.system
        for name in SCHEMAS[each.block.system].conditions
    ]
    if spaced(key(" ".join(rest[:2]))) in known and len(rest) > 1:
        rest = ["-".join(rest[:2]), *rest[2:]]
        second = rest[0]
    if second.startswith("-"):
        _require_in_scene(found)
        return ["condition", "remove", who, second[1:] or "-", *rest[1:]]
    if second.lower() == "down":
        raise slip("down is everyone who is out of the fight", ["health", who, "--to", "0"])
    names = [name for name in second.split(",") if "=" not in name]
    if names and all(spaced(key(name)) in known or name.lower().startswith(NOTE) for name in names):
        _require_in_scene(found)
        return _condition(session, who, rest)
    if is_number(second):
        raise slip(f"{second} needs a sign, or a target before it", ["health", who, f"-{second}"])
    return attack_line(duel, session, found, _target(session, found, rest[0], known), [who, *rest])


def _require_in_scene(found: Sequence[Match]) -> None:
    for each in found:
        if not each.in_scene:
            raise InputError(f"{each.block.name} is not in the scene. See 'scene add'.")


def _condition(session: Session, who: str, rest: list[str]) -> list[str]:
    line = ["condition", "add", who, rest[0]]
    try:
        named = [each.block.id for each in session.finder.in_scene(rest[0])]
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


def _target(
    session: Session, attackers: Sequence[Match], word: str, conditions: Sequence[str]
) -> list[Match]:
    if found := session.finder.in_scene(word):
        return found
    templates = session.env.templates or session.finder.template_ids
    if word.lower() == "pc" or not attackers[0].in_scene or slug(word) in templates():
        return session.find([word])
    hint = suggest(slug(word), [*conditions, *session.scene.characters])
    raise InputError(
        f"{quote(word)} is no one in the scene, and no condition."
        + (hint or f" For a reminder of your own, write {NOTE}{word}")
    )
