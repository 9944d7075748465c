"""The short line for an attack: `mara t1 14 7`."""

from collections.abc import Sequence

import click

from gmkit.cli.contests import ContestArgs, plan_all, runs_of
from gmkit.cli.params import GameOption, given_flags
from gmkit.cli.parsing import sort_words, spelled, takes_value
from gmkit.cli.session import Session
from gmkit.errors import InputError
from gmkit.fight.pairing import Planned
from gmkit.games import SCHEMAS, game_named
from gmkit.games.common.contest import Requirement
from gmkit.games.common.fields import matching
from gmkit.games.common.flags import CommandName, Request
from gmkit.storage.finder import Match
from gmkit.words import as_number, dashed, is_number, key, listing, plain, quote, shell_word

_SLACK = 10
"""A player may have bonuses that gmkit does not know of, but not this many."""


def slip(why: str, *lines: Sequence[str]) -> InputError:
    shown = "".join(f"\n  {' '.join(map(shell_word, line))}" for line in lines)
    return InputError(
        f"{why[:1].upper()}{why[1:]}, so nothing was done. If you mean it, write:{shown}"
    )


def result_flags(flags: Sequence[str], results: Sequence[str]) -> list[str]:
    """Turn `5/2 3/1` into `--score 5,3 --edge 2,1`."""
    split = [result.split("/") for result in results]
    for result, parts in zip(results, split, strict=True):
        if len(parts) > len(flags):
            raise InputError(
                f"{quote(result)} is not a result here: give {'/'.join(flags).upper() or 'none'}."
            )
    words = []
    for at, flag in enumerate(flags):
        if any(parts[at:] for parts in split):
            words += [f"--{dashed(flag)}", ",".join([*parts, "0"][at] for parts in split)]
    return words


def attack_line(
    duel: click.Command,
    session: Session,
    attackers: list[Match],
    targets: list[Match],
    words: Sequence[str],
) -> list[str]:
    context = click.Context(duel, info_name="duel")
    options = [param for param in duel.get_params(context) if isinstance(param, click.Option)]
    given, loose = sort_words(words[2:], context, options)
    line, results = ["duel", *words[:2]], []
    pair = len(attackers) > 1 or attackers[0].grouped
    if pair:
        line.append("--pair")
    for word in loose:
        if key(word) == "rj" or all(map(is_number, word.split("/"))):
            results.append(plain(word).upper())
        else:
            line += _named_flag(word, options, attackers)
    line += spelled(given)
    if not results:
        return line

    flags = _announcing(session, attackers, targets, pair)
    single = (
        not any(each.grouped or each.several for each in (*attackers, *targets))
        and len(targets) == 1
    )
    damage = []
    if single and not pair and len(results) > 1:
        results.sort(key=lambda result: result != "RJ")
        if len(flags) > 1 or len(results) > 2 or not is_number(results[1]):
            wanted = "/".join(flags).upper() if len(flags) > 1 else "the total and the damage"
            raise InputError(f"That is too many numbers. Give {wanted}.")
        results, damage = results[:1], ["--damage", results[1]]
    whole = [*line, *result_flags(flags, results), *damage]
    if any(part[0] in "+-" for result in (*results, *damage[1:]) for part in result.split("/")):
        raise slip("a number after two names has no sign", whole)
    _refuse_unlikely(foreseen(duel, session, line), flags, results, whole)
    return whole


def _named_flag(
    word: str, options: Sequence[click.Option], attackers: Sequence[Match]
) -> list[str]:
    """Turn a word into a flag: a switch such as `adv`, a weapon, or a choice such as `burst`."""
    for option in options:
        if not takes_value(option) and f"--{dashed(key(word))}" in option.opts:
            return [option.opts[0]]
    weapons = [weapon for each in attackers for weapon in each.block.weapon_entries]
    if matching(word, weapons) or key(word) == "unarmed":
        return ["--weapon", word]
    if game := SCHEMAS.get(attackers[0].block.system):
        for flag in game.flags_of(CommandName.DUEL):
            fitting = [c for c in flag.choices if dashed(key(word)) in (c, *c.split("-"))]
            if len(fitting) == 1:
                return [flag.names[0], fitting[0]]
    choices = listing(
        [*dict.fromkeys(weapon["name"] for weapon in weapons), "adv", "dis", "free", "a flag"]
    )
    raise InputError(f"After two names come numbers, {choices}; not {quote(word)}.")


def _announcing(
    session: Session, attackers: list[Match], targets: list[Match], pair: bool
) -> tuple[str, ...]:
    kinds = set()
    for actor, others in runs_of(session, attackers, targets, pair):
        for other in others:
            game = game_named(actor.block.system or other.block.system or session.game())
            kinds.add(tuple(f.key for f in game.announced(actor.block.kind, other.block.kind)))
    if len(kinds) > 1:
        raise InputError("Those numbers would belong to different sides. Give them in two lines.")
    return kinds.pop()


def foreseen(duel: click.Command, session: Session, line: Sequence[str]) -> list[Planned]:
    """Return the plans of a whole `duel` line, without anything that it announces."""
    context = duel.make_context("duel", list(line[1:]), resilient_parsing=True)
    options = (param for param in duel.params if isinstance(param, GameOption))
    announced = {option.flag.key for option in options if option.flag.announced}
    flags = given_flags(context).without(announced)
    asked = ContestArgs(
        Request(CommandName.DUEL, flags), pair=context.params["pair"], free=context.params["free"]
    )
    attackers, targets = (
        session.finder.in_scene(name) or session.find([name]) for name in line[1:3]
    )
    return plan_all(session, attackers, targets, asked)[0]


def requirement(planned: Planned) -> Requirement:
    pairing, word = planned.pairing, planned.pairing.rules.requirement
    return word(pairing.actor, pairing.other, planned.plan) if word else Requirement("")


def _refuse_unlikely(
    plans: Sequence[Planned], flags: Sequence[str], results: Sequence[str], line: Sequence[str]
) -> None:
    for planned, result in zip(plans, results, strict=False):
        best = {flag.key: most for flag, most in requirement(planned).best}
        for flag, part in zip(flags, result.split("/"), strict=False):
            if flag in best and is_number(part) and as_number(part) > best[flag] + _SLACK:
                raise slip(f"{part} is far past {best[flag]}, the best that could come up", line)
