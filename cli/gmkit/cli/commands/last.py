"""`gmkit last`."""

from collections.abc import Sequence

import click

from gmkit import limits
from gmkit.cli import suggestions
from gmkit.cli.announcing import is_result, result_flags
from gmkit.cli.contests import (
    announced_for_each,
    applies_unasked,
    declared_flags,
    require_applicable,
)
from gmkit.cli.finder import Match, by_name
from gmkit.cli.params import apply_option, game_options, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError, StorageError
from gmkit.fight.contests import Contest, foresee, play, replay
from gmkit.fight.events import Result
from gmkit.fight.pairing import Pairing, Skipped, waits_for_apply
from gmkit.fight.scene import Scene
from gmkit.fight.step import Step, act
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.block import Block, Kind
from gmkit.games.common.flags import (
    CARDS,
    DICE,
    TARGET_WITH,
    WITH,
    CommandName,
    Flags,
    refuse_unused,
)
from gmkit.readers.game_choice import GameHint, flag_hints
from gmkit.render.contests import is_follower, leading, results
from gmkit.render.output import Page
from gmkit.report import Caution, Report
from gmkit.storage.logged_events import past_contests
from gmkit.words import as_number, dashed, is_number, key, listing, plain, quote, spaced


def _in_last_contest(line: suggestions.PartialLine) -> list[str]:
    sides = (side for each in line.session.scene.last for side in (each.actor, each.other))
    return [side.id for side in sides if not side.sheetless]


@click.command(
    "last",
    cls=Command,
    params=game_options(CommandName.LAST),
    epilog="""
        gmkit scene add tamsin marsh-troll
        gmkit save tamsin --against marsh-troll --dice 1,1,2,4,5
        # Having seen the blow, she Defends, and takes what is left
        gmkit last --defend --apply
        # She was in cover all along
        gmkit last cover
    """,
)
@words_argument("[WHO] [CHANGE]", _in_last_contest)
@apply_option
def last(session: Session, words: tuple[str, ...], apply: bool | None, flags: Flags) -> Answer:
    """Finish or mend the last duel, save or check.

    Its cards and dice stay, and only what is new is thrown. Whatever it brought is corrected, and
    never applied twice. WHO picks one character's part, in their latest contest. CHANGE is the
    number that the player really announced, +2, a condition of the target's, or a word such as adv.
    """
    latest = _stored(session.scene)
    names, changes = _split_words(session, latest, words)
    parts, later = _parts(session, latest, names)
    flags |= _flags_of_words(session, parts, names, changes).typed
    session.game(
        GameHint("the last contest", (parts[0].actor.system,)),
        *flag_hints(CommandName.LAST, flags),
    )
    mended, is_changed = _mended(session, parts, flags)
    contest, plans = Contest(mended, mending=True), []
    for planned in foresee(session.scene, session.house, contest):
        if isinstance(planned, Skipped):
            raise InputError(planned.reason)
        if apply:
            require_applicable(planned)
        plans.append(planned)
    applying = is_changed and applies_unasked(session, plans[0]) if apply is None else apply
    contest = contest._replace(plans=[each.plan for each in plans], applying=applying)
    chance = session.chance(flags)
    step = act(session.scene, session.house, play, contest, chance)
    chance.finish()
    pairs = zip(leading(step.events), results(step.events, session.house), strict=True)
    reports = [_again(bool(apply), *pair) for pair in pairs]
    if later:
        reports[-1] = _with_later(reports[-1], session.scene, step, later, names)
    return Answer(Page(reports), step if is_changed or apply or session.shared.rule else None)


def _stored(scene: Scene) -> Sequence[Pairing]:
    fault = scene.last_fault
    for pairing in scene.last:
        try:
            pairing.with_options()
        except (InputError, KeyError) as error:
            fault = str(error)
        declared = SCHEMAS[pairing.actor.system].flags
        known = {flag.key for flags in declared.values() for flag in flags}
        for name in pairing.request.flags.typed:
            if name not in known and name.partition("_")[2] not in known:
                fault = f"it has no flag {quote(name)}"
    if fault:
        raise StorageError(
            f"The last contest in scene.toml is damaged: {fault.rstrip('.')}. "
            "The next duel, save or check replaces it."
        )
    if not scene.last:
        raise InputError("There is no duel, save or check in this scene to go back to.")
    return scene.last


def _split_words(
    session: Session, latest: Sequence[Pairing], words: Sequence[str]
) -> tuple[list[str], list[str]]:
    """Part the names from the changes. A word that names someone in the last contest is a name."""
    changes = [word for word in words if _is_change(word) and not _named(session, latest, word)]
    names = ",".join(word for word in words if word not in changes).split(",")
    return list(filter(None, names)), changes


def _is_change(word: str) -> bool:
    """Tell whether a word is a result, or in any game a condition, a switch or a flag's choice."""
    flags = declared_flags(CommandName.LAST)
    return (
        is_result(word)
        or any(spaced(key(word)) in game.conditions for game in SCHEMAS.values())
        or any(word in flag.choices if flag.metavar else key(word) == flag.key for flag in flags)
    )


def _flags_of_words(
    session: Session, parts: Sequence[Pairing], names: Sequence[str], words: Sequence[str]
) -> Flags:
    """Turn `14`, `5/2`, `cover` and `adv` into the flags that they stand for."""
    pairing = parts[0]
    declared = {flag.key: flag for flag in SCHEMAS[pairing.actor.system].flags_of(CommandName.LAST)}
    kinds = (pairing.actor.kind, pairing.other.kind) if pairing.is_attack else (Kind.PC, Kind.NPC)
    is_about_target = {who for name in names for who in _named(session, parts, name)} == {
        pairing.other_id
    }
    if is_about_target and kinds == (Kind.PC, Kind.PC):
        kinds = Kind.NPC, Kind.PC
    announced = [flag.key for flag in game_of(pairing.actor).announced(*kinds)]
    flags = _result_flags(parts, announced, [word for word in words if is_result(word)])
    # `save` names the player first, so there the plain flags are the target's.
    of_target = WITH if pairing.request.command is CommandName.SAVE else TARGET_WITH
    conditions = []
    for word in (word for word in words if not is_result(word)):
        choosing = [flag for flag in declared.values() if word in flag.choices]
        if choosing:
            flags |= {choosing[0].key: word}
        elif spaced(key(word)) in SCHEMAS[pairing.actor.system].conditions:
            conditions.append(word)
        elif key(word) not in declared:
            raise InputError(f"{quote(word)} has no part in {SCHEMAS[pairing.actor.system].title}.")
        else:
            # Advantage belongs to the player's flip, on whichever side she was.
            is_hers = kinds == (Kind.NPC, Kind.PC) and is_about_target
            flag = (is_hers and declared.get(f"target_{key(word)}")) or declared[key(word)]
            flags |= {flag.key: 1 if flag.repeats else True}
    return flags | ({of_target.key: conditions} if conditions else {})


def _result_flags(
    parts: Sequence[Pairing], announced: Sequence[str], results: Sequence[str]
) -> Flags:
    """Read `14` as the new result, and `+2` as a change to the one that there was."""
    if not any(plain(result).startswith(("+", "-")) for result in results):
        return Flags(result_flags(announced, results))
    if results[1:] or "/" in results[0] or any(not is_follower(each) for each in parts[1:]):
        raise InputError("A change such as +2 is for one throw. Name whose: gmkit last WHO +2")
    typed, name = parts[0].request.flags.typed, "".join(announced[:1])
    choice = _latest_choice(parts[0])
    before = typed.get(f"{choice}_{name}" if choice else name)
    if not is_number(before):
        raise InputError(
            f"No number was announced that {results[0]} could change. "
            f"Give the new result with no sign, or: gmkit last --mod {results[0]}"
        )
    return Flags({name: str(as_number(before) + as_number(results[0]))})


def _mended(session: Session, parts: Sequence[Pairing], flags: Flags) -> tuple[list[Pairing], bool]:
    """Return the pairings with the late choices made, and whether there were any."""
    choices = _choices(parts[0], flags)
    throws = sum(not is_follower(pairing) for pairing in parts)
    together = parts[-1].is_attack and parts[-1].situation.lead is not None
    each_own = iter(announced_for_each(session, CommandName.LAST, flags, throws, together))
    mended, unused, own = [], set(choices.typed), flags
    for pairing in parts:
        own = own if is_follower(pairing) else next(each_own)
        chosen, idle = _with_choices(session, pairing, _choices(pairing, own)).with_options()
        mended.append(chosen)
        unused &= idle
    refuse_unused(unused, f"that {parts[0].request.command}")
    return mended, bool(choices.typed)


def _choices(pairing: Pairing, flags: Flags) -> Flags:
    """Return the flags to add to the request.

    A result that is announced with a choice is that choice's. Alone, it mends the latest throw.
    """
    choices = {}
    for flag in SCHEMAS[pairing.actor.system].flags_of(CommandName.LAST):
        if flag not in flags or flag in (CARDS, DICE):
            continue
        chosen = [choice for choice in flag.result_of if choice in flags.typed]
        if len(chosen) > 1:
            either = listing(f"--{dashed(choice)}" for choice in flag.result_of)
            raise InputError(
                f"{flag.names[0]} is the result of either {either}. Give only one with it."
            )
        choice = chosen[0] if chosen else _latest_choice(pairing) if flag.result_of else ""
        choices[flag.after(choice).key if choice else flag.key] = flags.typed[flag.key]
    return Flags(choices)


def _latest_choice(pairing: Pairing) -> str:
    """Return the late choice whose throw came last, if one was thrown."""
    played, latest_choice = replay(pairing), pairing.rules.latest_choice
    return latest_choice(played[0]) if played and latest_choice else ""


def _with_choices(session: Session, pairing: Pairing, choices: Flags) -> Pairing:
    before, played = pairing.request.flags, replay(pairing)
    made = [f for f in SCHEMAS[pairing.actor.system].flags_of(CommandName.LAST) if f in choices]
    stale = {f.rethrows for f in made if str(choices.typed[f.key]) != str(before.typed.get(f.key))}
    flags = before.without(name for flag in made for name in flag.replaces) | choices.typed
    for flag in (WITH, TARGET_WITH):
        if flag in choices:
            flags |= {flag.key: [*(before.get(flag) or ()), *(choices.get(flag) or ())]}
    draws = played[1] if played else pairing.draws
    dice = {name: faces for name, faces in draws.dice.items() if name not in stale}
    return pairing._replace(
        request=pairing.request._replace(flags=flags),
        house=session.with_rule_flags(pairing.house),
        draws=draws._replace(dice=dice),
    )


def _parts(
    session: Session, latest: Sequence[Pairing], names: Sequence[str]
) -> tuple[list[Pairing], list[Pairing]]:
    """Return these characters' pairings in their latest contest, and every pairing since."""
    if not names:
        return list(latest), []
    if parts := _parts_in(session, latest, names):
        return parts, []
    later: list[Pairing] = []
    for pairings in reversed(past_contests(session.campaign)):
        if parts := _parts_in(session, pairings, names):
            return parts, later
        later = [*pairings, *later]
    absent = next((name for name in names if not _named(session, latest, name)), names[0])
    had = listing({who: None for pairing in latest for who in _sides(pairing)}, "and")
    raise InputError(
        f"{quote(absent)} was not in the last contest, which had {had}, "
        f"nor in this scene's last {limits.MENDABLE.most}."
    )


def _parts_in(session: Session, pairings: Sequence[Pairing], names: Sequence[str]) -> list[Pairing]:
    """Return the pairings that these characters were in, or nothing unless each was in one."""
    each_named = [_named(session, pairings, name) for name in names]
    wanted = set().union(*each_named) if all(each_named) else set()
    parts = [pairing for pairing in pairings if wanted & _sides(pairing).keys()]
    # One throw against a group is mended for all of it.
    groups = {pairing.actor.id for pairing in parts if pairing.is_group}
    return [each for each in pairings if each in parts or each.actor.id in groups]


def _named(session: Session, pairings: Sequence[Pairing], word: str) -> set[str]:
    """Return the ids of those in these pairings whom a word names."""
    everyone = {who: block for pairing in pairings for who, block in _sides(pairing).items()}
    present = [Match(block._replace(name=who)) for who, block in everyone.items()]
    named = session.finder.by_handle(word) or by_name(word, present)
    return {each.block.id for each in named or session.finder.in_scene(word)} & everyone.keys()


def _sides(pairing: Pairing) -> dict[str, Block]:
    """Return both sides by their ids: those that they had then, and any that they have now."""
    sides = {"pc" if b.sheetless else b.id: b for b in (pairing.actor, pairing.other)}
    now = {pairing.actor_id: pairing.actor, pairing.other_id: pairing.other}
    return sides | {who: block for who, block in now.items() if who}


def _again(applying: bool, event: Result, report: Report) -> Report:
    before = event.planned.pairing
    new = (each for each in event.pairing.applied if each not in before.applied)
    if applying and before.is_applied and not any(waits_for_apply(each.effect) for each in new):
        report = report._replace(notes=[*report.notes, "It was applied already."])
    return report._replace(recap=f"Again, {report.recap}")


def _with_later(
    report: Report, before: Scene, step: Step, later: Sequence[Pairing], names: Sequence[str]
) -> Report:
    """Say which results since an earlier contest had a character that mending it has changed."""
    changed = {
        who for who, block in step.scene.characters.items() if block != before.characters[who]
    }
    touched = [each for each in later if changed & {each.actor_id, each.other_id}]
    notes = [
        note.replace("gmkit last", f"gmkit last {','.join(names)}")
        if "gmkit last" in note
        else note
        for note in report.notes
    ]
    if touched:
        contests = (
            f"{each.actor.name} on {each.other.name}"
            if each.is_attack
            else f"{each.actor.name}'s check"
            for each in touched
        )
        since = listing(dict.fromkeys(contests), "and", 3)
        notes.append(
            Caution(f"Everything since stands, but a later result might have differed: {since}.")
        )
    return report._replace(notes=notes)
