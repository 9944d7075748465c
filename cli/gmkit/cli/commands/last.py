"""`gmkit last`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice

import click

from gmkit import limits
from gmkit.cli import suggestions
from gmkit.cli.announcing import is_result, result_flags
from gmkit.cli.contests import applies_unasked
from gmkit.cli.finder import Match, by_name
from gmkit.cli.params import apply_option, game_options, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError
from gmkit.fight.events import Event, EventKind
from gmkit.fight.matching import Announced, declared_flags
from gmkit.fight.mending import mend
from gmkit.fight.pairing import Pairing, Stage
from gmkit.fight.scene import Scene
from gmkit.fight.verdicts import result_of
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.block import Block, Kind
from gmkit.games.common.fields import HouseRules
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
from gmkit.record import replace
from gmkit.render.changes import mend_notes
from gmkit.render.contests import results
from gmkit.render.output import Page
from gmkit.report import Report
from gmkit.storage.past import Past, PastContest
from gmkit.words import as_number, dashed, is_number, key, listing, plain, quote, spaced


def _in_last_contest(line: suggestions.PartialLine) -> list[str]:
    latest = next(Past(line.session.campaign).contests(), None)
    pairings = latest.as_now().values() if latest else ()
    return [who for pairing in pairings for who in _sides(pairing) if who != "pc"]


@click.command(
    "last",
    cls=Command,
    flags=lambda: game_options(CommandName.LAST),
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

    The scene becomes what it would be had the right line been typed in the first place. Its cards
    and dice stay, and later contests keep their verdicts. WHO picks one character's part, in their
    latest contest. CHANGE is the number that the player really announced, +2, a condition of the
    target's, or a word such as adv.
    """
    past = Past(session.campaign)
    contests = past.contests()
    latest = next(contests, None)
    if latest is None:
        nothing = "There is no duel, save or check in this scene to go back to."
        raise InputError(f"{nothing} {past.out_of_reach}".strip())
    names, changes = _split_words(session, list(latest.as_now().values()), words)
    found, parts = _find_parts(session, past, chain([latest], contests), names)
    pairings = list(parts.values())
    flags |= _flags_of_words(session, pairings, names, changes).typed
    session.game(
        GameHint("the last contest", (pairings[0].actor.system,)),
        *flag_hints(CommandName.LAST, flags),
    )
    played = {place: found.contest.pairings[place] for place in parts}
    mended = _mended(session, played, flags, apply)
    if mended is None:
        session.chance(flags).finish()
        shown = [replace(result_of(pairing), place=place) for place, pairing in played.items()]
        events = [Event(EventKind.HIT, result=result) for result in shown]
        return Answer(Page(_reports(session.scene, found, events, {}, session.house)))
    answer = _mend(session, past, found, mended, flags, apply)
    return answer if found is latest else _advising_of(names, answer)


def _mend(
    session: Session,
    past: Past,
    found: PastContest,
    mended: Mapping[int, Pairing],
    flags: Flags,
    apply: bool | None,
) -> Answer:
    chance = session.chance(flags)
    start, steps = past.since(found.step)
    step = found.step.with_contest(found.contest.with_mended(mended))
    change = mend(session.scene, start, steps, step, chance)
    chance.finish()
    events = change.events_of(mended.keys() | found.contest.skipped())
    skipped = [event.text for event in change.mended.events if event.what is EventKind.SKIPPED]
    if not any(event.result and event.result.place in mended for event in events):
        raise InputError(skipped[0])
    for event in events:
        if apply and event.result:
            event.result.planned.require_applicable()

    reports = _reports(change.scene, found, events, change.further_losses(), session.house)
    notes = mend_notes(session.scene, change, events, session.house)
    if apply and all(found.contest.pairings[place] == mended[place] for place in mended):
        notes.append("It was applied already.")
    reports[-1] = replace(reports[-1], notes=[*reports[-1].notes, *notes])
    return Answer(Page(reports), change)


def _reports(
    scene: Scene,
    found: PastContest,
    events: Sequence[Event],
    further_losses: Mapping[int, int],
    house: HouseRules,
) -> list[Report]:
    """Report results. The health that they show runs down to what each target has now."""
    told, to_come = [], Counter[str]()
    for event in reversed(events):
        if result := event.result:
            earlier = found.contest.pairings[result.place]
            if earlier.stage is Stage.PLAYED and (was := result_of(earlier)).is_applied:
                result = replace(result, earlier_loss=was.loss)
            who = found.ids[result.pairing.target_id]
            if target := scene.characters.get(who):
                target = replace(target, wounds=max(target.wounds - to_come[who], 0))
            to_come[who] += further_losses.get(result.place, 0)
            event = replace(event, result=result.with_target(target))
        told.append(event)
    reports = results(reversed(told), house)
    return [replace(report, recap=f"Again, {report.recap}") for report in reports]


def _advising_of(names: Sequence[str], answer: Answer) -> Answer:
    """Have the advice to use `last` name this contest, which is not the latest."""
    advice = f"gmkit last {','.join(names)}"
    reports = []
    for report in answer.page.reports:
        notes = [type(note)(note.replace("gmkit last", advice)) for note in report.notes]
        reports.append(replace(report, notes=notes))
    return replace(answer, page=Page(reports))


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
    if results[1:] or "/" in results[0] or not all(part.is_follower for part in parts[1:]):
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


def _mended(
    session: Session, parts: Mapping[int, Pairing], flags: Flags, apply: bool | None
) -> dict[int, Pairing] | None:
    """Return the pairings with the late choices made, or None if nothing was asked for."""
    pairings = list(parts.values())
    choices = _choices(pairings[0], flags)
    is_changed = bool(choices.typed or session.shared.rule)
    if not (is_changed or apply):
        return None
    announced = Announced(CommandName.LAST, flags)
    announced.verify(pairings)
    mended, unused = {}, set(choices.typed)
    for place, own in zip(parts, announced.dealt(pairings), strict=True):
        pairing = parts[place]
        is_asked = apply is None and bool(choices.typed)
        if apply or (is_asked and applies_unasked(session, result_of(pairing).planned)):
            pairing = replace(pairing, applying=True)
        if is_changed:
            pairing, idle = _with_choices(session, pairing, _choices(pairing, own)).with_options()
            unused &= idle
        mended[place] = pairing
    refuse_unused(unused, f"that {pairings[0].request.command}")
    return mended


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
    latest_choice = pairing.rules.latest_choice
    return latest_choice(result_of(pairing).outcome) if latest_choice else ""


def _with_choices(session: Session, pairing: Pairing, choices: Flags) -> Pairing:
    before, draws = pairing.request.flags, pairing.draws
    made = [
        flag for flag in SCHEMAS[pairing.actor.system].flags_of(CommandName.LAST) if flag in choices
    ]
    stale = {
        flag.rethrows
        for flag in made
        if str(choices.typed[flag.key]) != str(before.typed.get(flag.key))
    }
    flags = before.without(name for flag in made for name in flag.replaces) | choices.typed
    for flag in (WITH, TARGET_WITH):
        if flag in choices:
            flags |= {flag.key: [*(before.get(flag) or ()), *(choices.get(flag) or ())]}
    dice = {name: faces for name, faces in draws.dice.items() if name not in stale}
    return replace(
        pairing,
        request=replace(pairing.request, flags=flags),
        house=session.with_rule_flags(pairing.house),
        draws=replace(draws, dice=dice),
        stage=Stage.OPEN,
    )


def _find_parts(
    session: Session, past: Past, contests: Iterable[PastContest], names: Sequence[str]
) -> tuple[PastContest, dict[int, Pairing]]:
    """Return these characters' latest contest, and their pairings in it by place."""
    searched = []
    for found in islice(contests, limits.MENDABLE.most):
        searched.append(found.as_now())
        if parts := _parts_in(session, searched[-1], names):
            return found, parts
    latest = list(searched[0].values())
    absent = next((name for name in names if not _named(session, latest, name)), names[0])
    had = listing({who: None for pairing in latest for who in _sides(pairing)}, "and")
    missed = f"{quote(absent)} was not in the last contest, which had {had}"
    if past.out_of_reach:
        raise InputError(f"{missed}. {past.out_of_reach}")
    raise InputError(f"{missed}, nor in this scene's last {limits.MENDABLE.most}.")


def _parts_in(
    session: Session, pairings: Mapping[int, Pairing], names: Sequence[str]
) -> dict[int, Pairing]:
    """Return the pairings that these characters were in, or nothing unless each was in one."""
    if not names:
        return dict(pairings)
    each_named = [_named(session, list(pairings.values()), name) for name in names]
    wanted = set().union(*each_named) if all(each_named) else set()
    parts = {place for place, pairing in pairings.items() if wanted & _sides(pairing).keys()}
    # One throw against a group is mended for all of it.
    groups = {pairings[place].actor.id for place in parts if pairings[place].is_group}
    return {
        place: pairing
        for place, pairing in pairings.items()
        if place in parts or pairing.actor.id in groups
    }


def _named(session: Session, pairings: Sequence[Pairing], word: str) -> set[str]:
    """Return the ids of those in these pairings whom a word names."""
    everyone = {who: block for pairing in pairings for who, block in _sides(pairing).items()}
    present = [Match(replace(block, name=who)) for who, block in everyone.items()]
    named = session.finder.by_handle(word) or by_name(word, present)
    return {match.block.id for match in named or session.finder.in_scene(word)} & everyone.keys()


def _sides(pairing: Pairing) -> dict[str, Block]:
    """Return both sides by their ids: those that they had then, and any that they have now."""
    sides = {
        "pc" if block.sheetless else block.id: block for block in (pairing.actor, pairing.other)
    }
    now = {pairing.actor_id: pairing.actor, pairing.other_id: pairing.other}
    return sides | {who: block for who, block in now.items() if who}
