"""The short line for an attack: `mara t1 14 7`."""

from collections.abc import Sequence

import click

from gmkit.cli.announcing import is_result
from gmkit.cli.context import own_flag_words, shared_flag_words
from gmkit.cli.finder import Match
from gmkit.cli.params import SHARED, declared_params, takes_value
from gmkit.cli.prompt.lines import LineContext, not_understood, result_words, slip
from gmkit.cli.session import Session
from gmkit.errors import InputError
from gmkit.fight.matching import runs_of
from gmkit.games import SCHEMAS, game_named
from gmkit.games.common.fields import matching
from gmkit.games.common.flags import CommandName
from gmkit.words import dashed, is_number, key, listing, plain, quote, slug, spaced


def split_flags(command: click.Command, words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Part a command's flags, with their values, from the other words."""
    ctx = command.make_context(command.name, list(words))
    return [*own_flag_words(ctx), *shared_flag_words(ctx)], list(ctx.params["words"])


def switch_named(command: click.Command, word: str) -> list[str]:
    """Turn a word such as `adv` into the command's flag of that name, if it has one."""
    flag = f"--{dashed(key(word))}"
    for param in (*declared_params(command), *SHARED):
        if isinstance(param, click.Option) and not takes_value(param) and flag in param.opts:
            return [param.opts[0]]
    return []


def attack_line(
    context: LineContext, attackers: list[Match], targets: list[Match], words: Sequence[str]
) -> list[str]:
    given, loose = split_flags(context.root.member("duel"), words[2:])
    line, results = ["duel", *words[:2]], []
    pair = len(attackers) > 1 or attackers[0].grouped
    if pair:
        line.append("--pair")
    for word in loose:
        if is_result(word):
            results.append(plain(word).upper())
        elif flag := attack_flag(context, word, attackers) or _situation(word, attackers):
            line += flag
        elif key(word) not in ("with", "for", "dmg", "damage"):
            raise _not_an_attack(word, attackers, " ".join(words[:2]))
    line += given
    if not results:
        return line
    flags = _announcing(context.session, attackers, targets, pair)
    single = len(targets) == 1 and not any(
        match.grouped or match.several for match in (*attackers, *targets)
    )
    if single and not pair and len(results) > 1:
        results.sort(key=lambda result: result != "RJ")
        if len(flags) > 1 or len(results) > 2 or not is_number(results[1]):
            wanted = "/".join(flags).upper() if len(flags) > 1 else "the total and the damage"
            example = f"{' '.join(words[:2])} {'5/2' if len(flags) > 1 else '14 7'}"
            raise not_understood(f"That is too many numbers. Give {wanted}.", example)
        damage = ["--damage", results.pop()]
    else:
        damage = []
    if any(part[0] in "+-" for result in (*results, *damage[1:]) for part in result.split("/")):
        whole = [*line, *result_words(flags, results), *damage]
        raise slip("a number after two names has no sign", whole)
    return [*context.with_results(line, flags, results), *damage]


def attack_flag(context: LineContext, word: str, attackers: Sequence[Match]) -> list[str]:
    """Turn a word into a flag.

    It is a weapon's whole name, else a switch such as `adv`, else the start of a weapon's name,
    else a choice such as `burst`.
    """
    weapons = [weapon for attacker in attackers for weapon in attacker.block.weapons]
    if slug(word) in ("unarmed", *(slug(weapon.name) for weapon in weapons)):
        return ["--weapon", word]
    if switch := switch_named(context.root.member("duel"), word):
        return switch
    if matching(word, weapons):
        return ["--weapon", word]
    if game := SCHEMAS.get(attackers[0].block.system):
        for flag in game.flags_of(CommandName.DUEL):
            fitting = [
                choice
                for choice in flag.choices
                if dashed(key(word)) in (choice, *choice.split("-"))
            ]
            if len(fitting) == 1:
                return [flag.names[0], fitting[0]]
    return []


def _situation(word: str, attackers: Sequence[Match]) -> list[str]:
    """Turn a condition into one that the target has for this attack alone."""
    game = SCHEMAS.get(attackers[0].block.system)
    return ["--target-with", word] if game and spaced(key(word)) in game.conditions else []


def _not_an_attack(word: str, attackers: Sequence[Match], names: str) -> InputError:
    weapons = dict.fromkeys(
        weapon.name for attacker in attackers for weapon in attacker.block.weapons
    )
    choices = listing([*weapons, "adv", "dis", "free", "a test", "a flag"])
    return not_understood(f"After two names come numbers, {choices}; not {quote(word)}.", names)


def _announcing(
    session: Session, attackers: list[Match], targets: list[Match], pair: bool
) -> tuple[str, ...]:
    kinds = set()
    for run in runs_of(attackers, targets, session.house, is_paired=pair):
        actor = run.actor
        for other in run.targets:
            game = game_named(actor.block.system or other.block.system or session.game())
            kinds.add(
                tuple(flag.key for flag in game.announced(actor.block.kind, other.block.kind))
            )
    if len(kinds) > 1:
        raise InputError("Those numbers would belong to different sides. Give them in two lines.")
    return kinds.pop()
