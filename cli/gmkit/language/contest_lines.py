"""The lines for attacks, checks, Saves and abilities, short or after a command."""

from collections.abc import Sequence

from gmkit.errors import HintedError, InputError
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.block import Ability, Block
from gmkit.games.common.flags import (
    DAMAGE,
    HITS,
    MELEE,
    MISSES,
    MOD,
    RANGED,
    TARGET_WITH,
    VS,
    WEAPON,
    WITH,
    CommandName,
    Flag,
    Flags,
)
from gmkit.language import lexicon
from gmkit.language.clauses import Clause, Context, Part, is_dice, refuse_what_is_left
from gmkit.language.requests import ContestRequest, Manner
from gmkit.language.roles import Roles, are_on_one_side, sides
from gmkit.language.vocabulary import Category, Sense
from gmkit.language.who import Who, together
from gmkit.record import Record, replace
from gmkit.words import as_number, dashed, is_number, key, quote, spaced

_MOST_HINTS = 3


class Given(Record):
    """What a command's flags say, beside its words."""

    flags: Flags = Flags()
    manner: Manner = Manner()


def _take_given(clause: Clause, given: Given) -> Given:
    """Take the line's flags, and any late choice that is made at once, such as `twist`."""
    manner = given.manner
    if clause.take_flag(lexicon.APPLY):
        manner = replace(manner, apply=True)
    if clause.take_flag(lexicon.NO_APPLY):
        manner = replace(manner, apply=False)
    manner = replace(
        manner,
        odds=bool(clause.take_flag(lexicon.ODDS)) or manner.odds,
        pair=bool(clause.take_flag(lexicon.PAIR)) or manner.pair,
        free=bool(clause.take_flag(lexicon.FREE)) or manner.free,
    )
    flags = clause.take_flags(given.flags)
    for part in clause.left():
        if part.word and part.word.sense is Sense.LATE_CHOICE:
            clause.take_part(part)
            flags |= {part.word.value: True}
    return Given(flags, manner)


def _with_flag(flags: Flags, flag: Flag[object], values: Sequence[str]) -> Flags:
    if len(values) + (flag in flags) > 1 and not flag.repeats:
        raise InputError(f"The line gives {spaced(flag.key)} twice. Keep one.")
    if not values:
        return flags
    earlier = flags.typed.get(flag.key, [])
    assert isinstance(earlier, list)
    return flags | {flag.key: [*earlier, *values] if flag.repeats else values[0]}


def _take_modifier(clause: Clause, flags: Flags) -> Flags:
    changes = clause.take_names(Category.CHANGE)
    if changes[1:] and all(map(is_number, changes)):
        changes = [str(sum(map(as_number, changes)))]
    return _with_flag(flags, MOD, changes)


def choice_flag(block: Block, command: CommandName, test: str) -> Flag[object] | None:
    """Return the flag that has a test as a choice, as `--trick` has burst fire."""
    flags = SCHEMAS[block.system].flags_of(command) if block.system else ()
    return next((flag for flag in flags if dashed(test) in flag.choices), None)


def attack(
    clause: Clause, context: Context, actors: Who, targets: Who, verb: Part | None, given: Given
) -> ContestRequest:
    sense = verb.sense if verb else None
    if verb is None and clause.has(Category.CHANGE):
        _refuse_sign(clause, actors, targets)
    given = _take_given(clause, given)
    flags = _take_modifier(clause, given.flags)
    for part in clause.left():
        is_test = part.category is Category.TEST
        flag = choice_flag(actors.blocks[0], CommandName.DUEL, part.name) if is_test else None
        if flag or (is_test and part.name in SCHEMAS[actors.blocks[0].system].rungs):
            clause.take_part(part)
            flags = _with_flag(flags, flag or VS, [dashed(part.name)])
    flags = _take_conditions(clause, flags, verb)
    flags = _with_reach(flags, actors, verb.word.value if verb and verb.word else "")
    results, amounts = clause.take_names(Category.RESULT), clause.take_names(Category.AMOUNT)
    refuse_what_is_left(clause, "an attack")

    start = [actors.text, targets.text]
    has_number = bool(results or flags.typed.keys() & _announcing_flags(actors))
    if sense is Sense.MISS and (has_number or amounts):
        hints = [start[0], "misses", start[1]], [*start, *results]
        raise HintedError("A miss takes no number, and a total may hit.", *hints)
    has_damage = bool(amounts) or DAMAGE in flags
    if sense is Sense.HIT and len(results) == 1 and is_number(results[0]) and not has_damage:
        as_damage = [start[0], "hits", start[1], "for", results[0]]
        raise HintedError(f"Is {results[0]} a total, or damage?", as_damage, [*start, *results])
    flags = _with_flag(flags, DAMAGE, amounts)
    if results and context.is_short and all(block.is_player for block in actors.blocks):
        flags = flags.without(["adv", "dis"])  # Her total has it already.
    if sense is Sense.MISS:
        flags |= {MISSES.key: True}
    elif not has_number and (sense is Sense.HIT or amounts):
        flags |= {HITS.key: True}
    is_a_mob = len(actors.matches) > 1 or actors.matches[0].grouped
    manner = replace(given.manner, pair=given.manner.pair or (context.is_short and is_a_mob))
    return ContestRequest(
        kind=CommandName.DUEL,
        actors=actors,
        others=targets,
        flags=flags,
        results=results,
        manner=manner,
        is_short=context.is_short,
    )


def _announcing_flags(actors: Who) -> set[str]:
    flags = lexicon.all_flags([block.system for block in actors.blocks[:1] if block.system])
    return {flag.key for flag in flags.values() if flag.announced}


def _refuse_sign(clause: Clause, actors: Who, targets: Who) -> None:
    """Refuse `mara t1 -2`, which could be a blow, healing, a modifier or a total."""
    change = clause.take(Category.CHANGE)[0]
    sign, amount = change.name[0], change.name[1:]
    blow = ["hits", targets.text, "for", amount] if sign == "-" else ["heals", targets.text, amount]
    raise HintedError(
        f"After names of two sides, {change.name} could mean several things.",
        *([] if clause.left() else [[actors.text, *blow]]),
        clause.words_with(change, "mod", change.name),
        clause.words_with(change, "total", change.name),
    )


def _take_conditions(clause: Clause, flags: Flags, verb: Part | None) -> Flags:
    """A condition is the target's, unless it comes between the attacker and the verb."""
    for part in clause.take(Category.CONDITION):
        place = clause.parts.index(part)
        targets_follow = any(later.who for later in clause.parts[place:])
        is_attackers = verb is not None and targets_follow and place < clause.parts.index(verb)
        if verb and verb.sense is Sense.HIT and not clause.has(Category.RESULT):
            raise HintedError(f"Give the hit, and then {quote(part.text)} in a line of its own.")
        flags = _with_flag(flags, WITH if is_attackers else TARGET_WITH, [part.name])
    return flags


def _with_reach(flags: Flags, actors: Who, reach: str) -> Flags:
    """Have `shoots` and `stabs` pick a weapon that does, if the usual one does not."""
    if not reach or flags.among(WEAPON, MELEE, RANGED) or "trick" in flags.typed:
        return flags
    if reach == "unarmed":
        return flags | {WEAPON.key: reach}
    fitting = [
        [game_of(block).is_ranged(weapon) == (reach == RANGED.key) for weapon in block.weapons]
        for block in actors.blocks
    ]
    if all(map(any, fitting)) and not all(fits[0] for fits in fitting):
        return flags | {reach: True}
    return flags


def save(clause: Clause, context: Context, npcs: Who, players: Who, given: Given) -> ContestRequest:
    given = _take_given(clause, given)
    flags = _take_modifier(clause, given.flags)
    for part in clause.left():
        flag = choice_flag(npcs.blocks[0], CommandName.SAVE, part.name)
        if flag and part.category is Category.TEST:
            clause.take_part(part)
            flags = _with_flag(flags, flag, [part.name])
    flags = _with_flag(flags, WITH, clause.take_names(Category.CONDITION))
    results = clause.take_names(Category.RESULT)
    refuse_what_is_left(clause, "a Save")
    return ContestRequest(
        kind=CommandName.SAVE,
        actors=npcs,
        others=players,
        flags=flags,
        results=results,
        manner=given.manner,
        is_short=context.is_short,
    )


def take_test(clause: Clause, system: str) -> tuple[str, dict[str, str]]:
    """Take the test, and the flag for any rung that says how hard it is: `hack hard`."""
    tests = list(dict.fromkeys(clause.take_names(Category.TEST)))
    rungs = [test for test in tests if system and test in SCHEMAS[system].rungs]
    others = [test for test in tests if test not in rungs]
    if others[1:]:
        raise InputError(f"A check has one test, not {spaced(others[0])} and {spaced(others[1])}.")
    test, *rungs = [*others, *rungs] or [""]
    if rungs[1:]:
        raise InputError(f"A check has one difficulty, not {rungs[0]} and {rungs[1]}.")
    return test, {VS.key: rungs[0]} if rungs else {}


def testers_and_targets(roles: Roles, test: str) -> tuple[Who, Who | None]:
    """Names of one side are all tested, unless the test is one that is made on someone."""
    first = roles.everyone[0].blocks[0]
    if first.system and not roles.is_directed and are_on_one_side(roles.everyone):
        game = game_of(first)
        needs_target = game.has_own_number(test, True) and not game.has_own_number(test, False)
        if not needs_target or len(roles.everyone) != 2:
            return together(roles.everyone), None
    return roles.actors_and_targets()


def check(
    clause: Clause, context: Context, testers: Who, targets: Who | None, test: str, given: Given
) -> ContestRequest:
    """`given` has the rung that was named, if one was."""
    line = [*_command(context), *(word for part in clause.parts for word in part.words)]
    given = _take_given(clause, given)
    flags = _take_modifier(clause, given.flags)
    flags = _with_flag(flags, WITH, clause.take_names(Category.CONDITION))
    for part in clause.left():
        is_damage = is_dice(part.name) or key(part.words[-1]) in ("damage", "dmg")
        if part.category is Category.AMOUNT and is_damage:
            clause.take_part(part)
            flags = _with_flag(flags, DAMAGE, [part.name])
    numbers = clause.take(Category.RESULT)
    refuse_what_is_left(clause, "a check")

    block = testers.blocks[0]
    has_target = targets is not None or "against" in flags.typed
    if block.system and VS not in flags and not game_of(block).has_own_number(test, has_target):
        if game_of(block).has_own_number(test, True):
            raise _no_target(clause, context, testers, test, numbers)
        if not _is_to_be_met(numbers, testers):
            raise _no_number(line, block, test)
        flags |= {VS.key: numbers.pop(0).name}
    if targets and targets.matches[1:] and "as_group" in lexicon.all_flags([block.system]):
        flags |= {"as_group": True}
    return ContestRequest(
        kind=CommandName.CHECK,
        actors=testers,
        others=targets,
        test=test,
        flags=flags,
        results=[number.name for number in numbers],
        manner=given.manner,
        is_short=context.is_short,
    )


def _command(context: Context) -> list[str]:
    return [] if context.is_short else ["check"]


def _is_to_be_met(numbers: Sequence[Part], testers: Who) -> bool:
    """Tell whether the first number is the one to meet, and not what a player announced."""
    if not numbers or not is_number(numbers[0].name):
        return False
    block = testers.blocks[0]
    if SCHEMAS[block.system].rungs and block.is_player:
        return len(numbers) == len(testers.matches) + 1
    return True


def _no_number(line: Sequence[str], block: Block, test: str) -> HintedError:
    name, rungs = spaced(test).capitalize() or "A roll", SCHEMAS[block.system].rungs
    if rungs:
        hints = [[*line, rung] for rung in rungs[:_MOST_HINTS]]
        return HintedError(f"{name} needs its difficulty.", *hints)
    return HintedError(f"{name} needs the number to meet, straight after it.")


def _no_target(
    clause: Clause, context: Context, testers: Who, test: str, numbers: Sequence[Part]
) -> HintedError:
    line = [word for part in clause.parts if part not in numbers for word in part.words]
    line = [*_command(context), *line]
    scene, results = context.names.scene(), [number.name for number in numbers]
    others = [
        scene.handles.get(who, who)
        for who, other in scene.characters.items()
        if other.side not in sides(testers) and other.system == testers.blocks[0].system
    ]
    hints = [[*line, other, *results] for other in others[:_MOST_HINTS]]
    if not hints:
        rungs = SCHEMAS[testers.blocks[0].system].rungs
        hints = [[*line, rung, *results] for rung in rungs[:_MOST_HINTS]]
    question = (
        f"{spaced(test).capitalize()} against whom? Name someone, or give vs and a difficulty."
    )
    return HintedError(question, *hints)


def use(
    clause: Clause, context: Context, user: Who, targets: Who | None, ability: Ability, given: Given
) -> ContestRequest:
    given = _take_given(clause, given)
    flags = _take_modifier(clause, given.flags)
    flags = _with_flag(flags, DAMAGE, clause.take_names(Category.AMOUNT))
    results = clause.take_names(Category.RESULT)
    refuse_what_is_left(clause, ability.name)
    if results and not (ability.test or ability.attack):
        plain_use = [
            word for part in clause.parts if part.name not in results for word in part.words
        ]
        raise HintedError(f"{ability.name} takes no numbers.", plain_use)
    return ContestRequest(
        kind=CommandName.DUEL if ability.attack else CommandName.CHECK,
        actors=user,
        others=targets,
        ability=ability,
        flags=flags,
        results=results,
        manner=given.manner,
        is_short=context.is_short,
    )
