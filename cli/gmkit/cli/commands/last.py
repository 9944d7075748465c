"""`gmkit last`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice

import click

from gmkit import limits
from gmkit.cli import suggestions
from gmkit.cli.contests import applies_unasked
from gmkit.cli.editing import blocks_in_scene
from gmkit.cli.params import TEXT, apply_option, game_options, single_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import HintedError, InputError
from gmkit.fight.events import Event, EventKind
from gmkit.fight.matching import Announced
from gmkit.fight.mending import mend
from gmkit.fight.pairing import Pairing, Result, Stage
from gmkit.fight.scene import Scene
from gmkit.fight.verdicts import result_of
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.block import Block, Kind, Role
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import (
    CARDS,
    DAMAGE,
    DICE,
    HITS,
    MISSES,
    TARGET_WITH,
    WITH,
    CommandName,
    Flags,
    refuse_unused,
)
from gmkit.language import command_words
from gmkit.language.clauses import Context
from gmkit.language.game_choice import GameHint, flag_hints
from gmkit.language.requests import MendRequest
from gmkit.language.results import announcing_flags, result_flags
from gmkit.language.who import Names
from gmkit.record import replace
from gmkit.render.changes import mend_notes
from gmkit.render.contests import results
from gmkit.render.output import Page
from gmkit.report import Report
from gmkit.storage.past import Past, PastContest
from gmkit.words import as_number, dashed, is_number, listing, plain, plural, quote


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
@single_option("--target", type=TEXT, metavar="WHO", help="Whom the attack was really on.")
def last(
    session: Session, words: tuple[str, ...], apply: bool | None, target: str | None, flags: Flags
) -> Answer:
    """Finish or mend the last duel, save or check.

    The scene becomes what it would be had the right line been typed in the first place. Its cards
    and dice stay, and later contests keep their verdicts. WHO picks one character's part, in their
    latest contest. CHANGE is the number that the player really announced, +2, a condition of the
    target's, a word such as adv, hit or miss, or target and another WHO.
    """
    pairings = list(_latest(Past(session.campaign)).as_now().values())
    context = Context(_names_in(session, pairings), session.games_in_play)
    asked = command_words.mend(words, context, pairings[0].actor, flags)
    damages = str(asked.flags.typed.get(DAMAGE.key, "")).split(",")
    if damages[1:] and all(map(is_number, damages)):
        asked = replace(asked, damages=damages, flags=asked.flags.without([DAMAGE.key]))
    apply = asked.apply if apply is None else apply
    return perform(session, replace(asked, apply=apply, target=target or asked.target))


def _latest(past: Past) -> PastContest:
    if latest := next(past.contests(), None):
        return latest
    nothing = "There is no duel, save or check in this scene to go back to."
    raise InputError(f"{nothing} {past.out_of_reach}".strip())


def require_contest_just_played(session: Session, line: Sequence[str]) -> None:
    """Keep a correction that was meant for a later step from mending a contest."""
    if command := Past(session.campaign).change_since_contest():
        why = (
            f"The last step was no contest, but {quote(command)}. Type u, and then the right line."
        )
        raise InputError(f"{why} For the contest before it: {' '.join(line)}")


def last_attacks(session: Session) -> dict[int, Result]:
    """Return the last contest's attacks by place, with the ids that their characters have now."""
    pairings = _latest(Past(session.campaign)).as_now()
    attacks = {place: result_of(one) for place, one in pairings.items() if one.is_attack}
    if not attacks:
        raise InputError(
            "The last contest was no attack. To mend an earlier one: gmkit last WHO ..."
        )
    return attacks


def perform(session: Session, asked: MendRequest) -> Answer:
    past, apply = Past(session.campaign), asked.apply
    found, parts = _find_parts(session, past, asked)
    if asked.is_of_the_latest and found.step != _latest(past).step:
        why = "That throw is not for the last contest. Say what it is against."
        raise HintedError(why, asked.command())
    own: dict[int, Flags] = {}
    if asked.damages:
        own = _damage_of_each(session, asked.damages)
        parts = {place: parts[place] for place in own if place in parts}
    pairings = list(parts.values())
    flags = _flags_of(session, pairings, asked)
    session.game(
        GameHint("the last contest", (pairings[0].actor.system,)),
        *flag_hints(CommandName.LAST, flags),
    )
    played = {place: found.contest.pairings[place] for place in parts}
    if asked.target:
        played = _retargeted(session, past, found, played, asked.target)
    mended = _mended(session, played, flags, own, apply, is_changed=bool(asked.target))
    if mended is None:
        session.chance(flags).finish()
        shown = [replace(result_of(pairing), place=place) for place, pairing in played.items()]
        events = [Event(EventKind.HIT, result=result) for result in shown]
        return Answer(Page(_reports(session.scene, found, events, {}, session.house)))
    answer = _mend(session, past, found, mended, flags, apply)
    return answer if found.step.id == _latest(past).step.id else _advising_of(asked.names, answer)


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
            is_same = earlier.stage is Stage.PLAYED and earlier.other_id == result.pairing.other_id
            if is_same and (was := result_of(earlier)).is_applied:
                result = replace(result, earlier_loss=was.loss)
            who = found.ids.get(result.pairing.target_id, result.pairing.target_id)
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


def _damage_of_each(session: Session, damages: Sequence[str]) -> dict[int, Flags]:
    """Give each hit of the last attack its damage, by place."""
    attacks = last_attacks(session)
    hits = {place: result for place, result in attacks.items() if result.is_suffered}
    if not hits:
        raise HintedError(
            "The last attack missed, so it has no damage.",
            ["last", "hit", "for", damages[0]] if len(attacks) == 1 else [],
        )
    is_one_roll = bool(list(hits.values())[-1].pairing.situation.lead)
    if len(damages) == 1 and is_one_roll:
        damages = [*damages] * len(hits)
    if len(damages) != len(hits):
        raise InputError(
            f"There {'were' if len(hits) > 1 else 'was'} {plural(len(hits), 'hit')}. "
            "Give a number for each, in order."
        )
    return {place: Flags({DAMAGE.key: one}) for place, one in zip(hits, damages, strict=True)}


def _retargeted(
    session: Session, past: Past, found: PastContest, played: Mapping[int, Pairing], word: str
) -> dict[int, Pairing]:
    """Turn one attack on another target. Its numbers, cards and dice stay."""
    (place, pairing), *others = played.items()
    if others or not pairing.is_attack:
        raise InputError("A new target is for one attack. Name whose: gmkit last WHO target WHO")
    targets = blocks_in_scene(session.sheets([word]))
    target = targets[0]
    if targets[1:] or target.id == pairing.actor_id or target.system != pairing.actor.system:
        raise InputError(
            f"The new target must be one other character of that game, not {quote(word)}."
        )
    if target.side is pairing.actor.side is not pairing.other.side:
        raise InputError(
            f"{target.name} is on the attacker's side. For another attacker, undo and retype it."
        )
    then = past.since(found.step)[0].characters.get(target.id)
    if then is None:
        raise InputError(f"{target.name} was not in the scene at the time.")
    return {place: replace(pairing, other=then, other_id=then.id)}


def _flags_of(session: Session, parts: Sequence[Pairing], asked: MendRequest) -> Flags:
    """Turn `14`, `5/2` and `cover` into the flags that they stand for in this contest."""
    pairing, flags = parts[0], asked.flags
    named = {who for name in asked.names for who in _named(session, parts, name)}
    is_hers = pairing.is_attack and named == {pairing.other_id} and pairing.other.is_player
    thrower = replace(pairing, actor=replace(pairing.actor, kind=Kind.NPC)) if is_hers else pairing
    flags |= _result_flags(parts, announcing_flags(thrower), asked.results).typed
    # Advantage belongs to the player's flip, on whichever side she was.
    declared = {flag.key for flag in SCHEMAS[pairing.actor.system].flags_of(CommandName.LAST)}
    for name in asked.switches:
        own = f"target_{name}" if is_hers and f"target_{name}" in declared else name
        flags = flags.without([name]) | {own: flags.typed[name]}
    # `save` names the player first, so there the plain flags are the target's.
    of_target = WITH if pairing.request.command is CommandName.SAVE else TARGET_WITH
    return flags | ({of_target.key: list(asked.conditions)} if asked.conditions else {})


def _result_flags(
    parts: Sequence[Pairing], announced: Sequence[str], results: Sequence[str]
) -> Flags:
    """Read `14` as the new result, and `+2` as a change to the one that there was."""
    if not any(plain(result).startswith(("+", "-")) for result in results):
        _refuse_unclear_result(parts, results)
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


def _refuse_unclear_result(parts: Sequence[Pairing], results: Sequence[str]) -> None:
    if len(results) != 1:
        return
    if HITS in parts[0].request.flags and is_number(results[0]):
        why = f"That hit had no roll. Is {results[0]} its damage, or a total?"
        raise HintedError(why, ["dmg", results[0]], ["last", "total", results[0]])
    attackers = dict.fromkeys(part.actor_id for part in parts if part.is_attack)
    if len(attackers) > 1:
        hints = (["last", who, results[0]] for who in attackers)
        raise HintedError(
            "There were several attacks. Give a number for each, or name one.", *hints
        )


def _mended(
    session: Session,
    parts: Mapping[int, Pairing],
    flags: Flags,
    by_place: Mapping[int, Flags],
    apply: bool | None,
    *,
    is_changed: bool,
) -> dict[int, Pairing] | None:
    """Return the pairings with the late choices made, or None if nothing was asked for."""
    pairings = list(parts.values())
    choices = _choices(pairings[0], flags)
    is_chosen = is_changed or bool(choices.typed or by_place)
    is_changed = is_chosen or bool(session.shared.rule)
    if not (is_changed or apply):
        return None
    announced = Announced(CommandName.LAST, flags)
    announced.verify(pairings)
    mended, unused = {}, set(choices.typed)
    for place, own in zip(parts, announced.dealt(pairings), strict=True):
        pairing = parts[place]
        own |= by_place.get(place, Flags()).typed
        is_asked = apply is None and is_chosen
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
    if any(flag.announced for flag in made):
        before = before.without([HITS.key, MISSES.key])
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
    session: Session, past: Past, asked: MendRequest
) -> tuple[PastContest, dict[int, Pairing]]:
    """Return the latest contest of those named, and their pairings in it by place."""
    _latest(past)
    names, searched, fallback = asked.names, [], None
    for found in islice(past.contests(), limits.MENDABLE.most):
        searched.append(found.as_now())
        parts = _parts_in(session, searched[-1], names)
        if parts and names and _is_targets_choice(parts, asked):
            return found, _attacked(session, parts, names)
        if parts and asked.results and _threw_nothing(session, searched[-1], names):
            fallback = fallback or (found, parts)
        elif parts:
            return found, parts
    if fallback:
        return fallback
    latest = list(searched[0].values())
    absent = next((name for name in names if not _named(session, latest, name)), names[0])
    had = listing({who: None for pairing in latest for who in _sides(pairing)}, "and")
    missed = f"{quote(absent)} was not in the last contest, which had {had}"
    if past.out_of_reach:
        raise InputError(f"{missed}. {past.out_of_reach}")
    raise InputError(f"{missed}, nor in this scene's last {limits.MENDABLE.most}.")


def _is_targets_choice(parts: Mapping[int, Pairing], asked: MendRequest) -> bool:
    flags = SCHEMAS[next(iter(parts.values())).actor.system].flags_of(CommandName.LAST)
    return any(flag.is_targets_choice and flag in asked.flags for flag in flags)


def _attacked(
    session: Session, parts: Mapping[int, Pairing], names: Sequence[str]
) -> dict[int, Pairing]:
    """Keep the pairings whose target is named, or else the one that an attacker picks out."""
    named = {who for name in names for who in _named(session, list(parts.values()), name)}
    attacked = {place: one for place, one in parts.items() if one.other_id in named}
    if not attacked and session.command != "last":
        raise InputError(f"That choice is for whoever was attacked, and {names[0]} was not.")
    return attacked or dict(parts)


def _threw_nothing(session: Session, pairings: Mapping[int, Pairing], names: Sequence[str]) -> bool:
    """Tell whether a player who is named was only the target of an NPC's one roll."""
    pairing, *others = pairings.values()
    if others or len(names) != 1 or pairing.actor.is_player or not pairing.other.is_player:
        return False
    announcer = game_of(pairing.actor).announcer(
        "".join(announcing_flags(pairing)[:1]), pairing.actor
    )
    return announcer is Role.ACTOR and pairing.other_id in _named(session, [pairing], names[0])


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


def _names_in(session: Session, pairings: Sequence[Pairing]) -> Names:
    """Find names among those in these pairings, who may have left the scene or never been in it."""
    everyone = {who: block for pairing in pairings for who, block in _sides(pairing).items()}
    handles = {who: handle for who, handle in session.scene.handles.items() if who in everyone}
    characters = {who: replace(block, name=who) for who, block in everyone.items()}
    return Names.among(Scene(characters=characters, handles=handles))


def _named(session: Session, pairings: Sequence[Pairing], word: str) -> set[str]:
    """Return the ids of those in these pairings whom a word names."""
    among = _names_in(session, pairings)
    is_known = session.names.is_whole_name(word) or not word.replace("-", "").isalpha()
    named = session.names.in_scene(word) if is_known else []
    named = named or among.in_scene(word) or session.names.in_scene(word)
    return {match.block.id for match in named} & among.scene().characters.keys()


def _sides(pairing: Pairing) -> dict[str, Block]:
    """Return both sides by their ids: those that they had then, and any that they have now."""
    sides = {
        "pc" if block.sheetless else block.id: block for block in (pairing.actor, pairing.other)
    }
    now = {pairing.actor_id: pairing.actor, pairing.other_id: pairing.other}
    return sides | {who: block for who, block in now.items() if who}
