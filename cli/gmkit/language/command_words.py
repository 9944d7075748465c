"""The words after a command. The command is the verb, and the rest reads as a short line does."""

from collections.abc import Callable, Sequence

from gmkit.errors import HintedError, InputError
from gmkit.fight.scene import Scene
from gmkit.games import SCHEMAS
from gmkit.games.common.abilities import ability_named
from gmkit.games.common.block import Block
from gmkit.games.common.flags import DAMAGE, HITS, MISSES, MOD, CommandName, Flags
from gmkit.language import contest_lines, lexicon, state_lines
from gmkit.language.clauses import (
    Context,
    is_change,
    is_dice,
    is_result,
    read_clause,
    refuse_what_is_left,
)
from gmkit.language.contest_lines import Given
from gmkit.language.requests import ConditionRequest, ContestRequest, HealthRequest, MendRequest
from gmkit.language.roles import take_roles
from gmkit.language.vocabulary import Category, Sense
from gmkit.language.who import Names, Who, as_named, is_pattern
from gmkit.record import replace
from gmkit.words import as_number, is_number, quote, slug


def _first_of(category: Category, words: Sequence[str], start: int) -> tuple[int, int]:
    """Return where the first test or condition of any game begins, and its number of words."""
    entries = lexicon.lexicon(tuple(SCHEMAS)).entries
    for place in range(start, len(words)):
        entry, length = lexicon.phrase_in(entries, words[place:])
        if entry and entry.category is category:
            return place, length
        is_written = category is Category.TEST and not is_result(words[place])
        if is_written and any(game.has_test_form(words[place]) for game in SCHEMAS.values()):
            return place, 1
    return -1, 0


def duel(words: Sequence[str], context: Context, given: Given) -> ContestRequest:
    """With one name, the request has no target yet."""
    clause = read_clause(words, context, names_first=2)
    attackers, targets = take_roles(clause, None).actors_and_targets()
    if targets is None:
        refuse_what_is_left(clause, "a duel with one side")
        return ContestRequest(
            kind=CommandName.DUEL, actors=attackers, flags=given.flags, manner=given.manner
        )
    verb = next((part for part in clause.left() if part.sense in (Sense.HIT, Sense.MISS)), None)
    if verb:
        clause.take_part(verb)
    elif clause.has(Category.CHANGE):
        (modifier, *_), flags = clause.take_names(Category.CHANGE), given.flags
        flags.refuse(MOD, f"{modifier} is the modifier")
        given = replace(given, flags=flags | {MOD.key: modifier})
    return contest_lines.attack(clause, context, attackers, targets, verb, given)


def check(
    words: Sequence[str], context: Context, given: Given, unnamed: Callable[[str], Who]
) -> ContestRequest:
    """`unnamed` gives whoever makes a test when the words name no one."""
    place, length = _first_of(Category.TEST, words, 1)
    if place < 0:
        place, length = _first_of(Category.TEST, words, 0)
    if place < 0:
        # It is the GM's own, or a number.
        place, length = max(len(words) - 1, 0), 1
    if words[place + length :] and words[place + length].startswith("("):
        length += 1  # As in: Hard (20)
    names, rest = words[:place], words[place + length :]
    test = " ".join(words[place : place + length])
    if not rest:
        testers = as_named(context.names.each(names)) if names else unnamed(test)
        return ContestRequest(
            kind=CommandName.CHECK,
            actors=testers,
            test=test,
            flags=given.flags,
            manner=given.manner,
        )
    clause = read_clause(words, context, names_first=min(place, 1))
    roles = take_roles(clause, next((p for p in clause.parts if p.category is Category.TEST), None))
    if not roles.everyone:
        roles = replace(roles, before=[unnamed(test)])
    test, rungs = contest_lines.take_test(clause, roles.everyone[0].blocks[0].system)
    testers, targets = contest_lines.testers_and_targets(roles, test)
    given = replace(given, flags=given.flags | rungs)
    return contest_lines.check(clause, context, testers, targets, test, given)


def save(
    words: Sequence[str], context: Context, given: Given, unnamed: Callable[[], Who] | Who
) -> ContestRequest:
    """The last name may be the NPC, unless `unnamed` is that NPC and not a way to find one."""
    begins_with_name = bool(words) and not (is_dice(words[0]) or is_result(words[0]))
    begins_with_name = begins_with_name or any(map(context.names.is_whole_name, words[:1]))
    clause = read_clause(words, context, names_first=int(begins_with_name))
    whos = take_roles(clause, None).everyone
    ends_with_npcs = whos[1:] and not any(block.is_player for block in whos[-1].blocks)
    if isinstance(unnamed, Who):
        npcs = unnamed
    elif ends_with_npcs and not is_pattern(whos[-1].text):
        npcs = whos.pop()
    else:
        npcs = unnamed()
    named = [match for who in whos for match in who.matches] or context.names.find("pc")
    # A pattern such as '*' means the players among them.
    players = [match for match in named if match.block.is_player or not match.several] or named
    saving = Who(",".join(who.text for who in whos) or "pc", players)
    return contest_lines.save(clause, context, npcs, saving, given)


def use(words: Sequence[str], context: Context, given: Given) -> ContestRequest:
    length = context.names.words_in_name(words[:-1])
    if not words[length:]:
        raise InputError("Name who uses which ability: gmkit npc use WHO ABILITY [TARGET...]")
    (user,) = context.names.each(words[:length])
    if len(user.matches) != 1 or not user.blocks[0].system:
        raise InputError(f"One character uses an ability, and {user.text} is {len(user.matches)}.")
    ability, rest = ability_named(user.blocks[0], words[length]), list(words[length + 1 :])
    # The rest of its name may be typed too.
    while rest and slug(rest[0]) in slug(ability.name).split("-"):
        if context.names.is_whole_name(rest[0]):
            break
        del rest[0]
    is_named = bool(rest) and not is_result(rest[0]) and rest[0].lower() not in ("on", "at")
    clause = read_clause(rest, context, names_first=int(is_named))
    whos = take_roles(clause, None).everyone
    targets = as_named(whos) if whos else None
    return contest_lines.use(clause, context, user, targets, ability, given)


def health(words: Sequence[str], context: Context) -> HealthRequest:
    begins_with_name = bool(words) and not is_change(words[0])
    if begins_with_name and (is_number(words[0]) or is_dice(words[0])):
        begins_with_name = context.names.is_whole_name(words[0])
    clause = read_clause(words, context, names_first=int(begins_with_name))
    whos = take_roles(clause, None).everyone
    who = as_named(whos) if whos else None
    verb = next((part for part in clause.left() if part.word), None)
    if verb:
        clause.take_part(verb)
    if request := state_lines.health(clause, who, verb):
        return request
    for part in clause.left():
        if part.category in (Category.RESULT, Category.AMOUNT):
            why = f"{part.name} needs a sign: -{part.name} is a loss, and +{part.name} heals."
            hints = [["health", *clause.words_with(part, sign + part.name)] for sign in "-+"]
            raise HintedError(
                why, *(hints if who else ()), last_resort=number_hints("health", words)
            )
    refuse_what_is_left(clause, "health")
    return HealthRequest(who=who)


def number_hints(command: str, words: Sequence[str]) -> list[list[str]]:
    """Return the command lines that bare numbers may have been meant for."""
    if not all(map(is_number, words)):
        return []
    forms = [game.number_hints.get(command, "") for game in SCHEMAS.values()]
    numbers = [as_number(word) for word in words]
    return [
        f"{command} {form.format(*numbers)}".split()
        for form in forms
        if numbers and form.count("{}") == len(numbers)
    ]


def conditions(words: Sequence[str], context: Context) -> ConditionRequest:
    """The last word is a condition, whatever it is, unless a known one comes before it."""
    place, length = _first_of(Category.CONDITION, words, 1)
    if 0 < place < len(words) - 1 and not words[place + length - 1].endswith(","):
        clause = read_clause(words, context, names_first=1)
        return state_lines.conditions(clause, as_named(take_roles(clause, None).everyone), None)
    *names, text = words
    while names and (names[-1].endswith(",") or text.startswith(",")):
        text = names.pop() + text
    whos = context.names.each(names)
    return ConditionRequest(who=as_named(whos) if whos else None, conditions=text)


def mend(words: Sequence[str], context: Context, actor: Block, given: Flags) -> MendRequest:
    """Read what was wrong with the last contest, whose `actor` this is."""
    clause = read_clause(words, replace(context, is_short=True), actor=actor)
    names, target, flags = list[str](), "", given
    before = None
    for part in clause.left():
        is_name = part.who is not None or part.category is Category.UNKNOWN
        text = part.who.text if part.who else part.text
        if is_name and before and before.text.lower() == lexicon.TARGET.key:
            target = text
            clause.take_part(before)
        elif is_name:
            names += filter(None, text.split(",")) if part.who is None else [text]
        elif part.word and part.word.sense is Sense.LATE_CHOICE:
            flags |= {part.word.value: True}
        elif part.sense in (Sense.ROLL, Sense.SAVE):
            pass  # As in: mara rolled 15
        elif part.sense in (Sense.HIT, Sense.MISS):
            flags |= {(HITS if part.sense is Sense.HIT else MISSES).key: True}
        else:
            before = part
            continue
        clause.take_part(part)
        before = None
    apply = bool(clause.take_flag(lexicon.APPLY)) or None
    damages = [*clause.take_names(Category.AMOUNT), *filter(None, [clause.take_flag(DAMAGE)])]
    switches = [part.name for part in clause.left() if part.category is Category.FLAG]
    flags = clause.take_flags(flags | ({DAMAGE.key: damages[0]} if damages else {}))
    results = [*clause.take_names(Category.RESULT), *clause.take_names(Category.CHANGE)]
    named_conditions = clause.take_names(Category.CONDITION)
    refuse_what_is_left(clause, "a mend")
    if damages and not (names or results or named_conditions or switches or target or given.typed):
        return MendRequest(damages=damages, apply=apply)
    return MendRequest(
        names=names,
        results=results,
        conditions=named_conditions,
        switches=list(dict.fromkeys(switches)),
        target=target,
        flags=flags,
        apply=apply,
    )


def flip(words: Sequence[str], game: str, given: Flags) -> Flags:
    """Add to the flags what words such as `+3 adv` say."""
    clause = read_clause(words, Context(Names.among(Scene()), lambda: [game], is_short=True))
    for part in clause.take(Category.RESULT):
        as_modifier = ["flip", *clause.words_with(part, f"+{part.name}")]
        as_tn = ["flip", *clause.words_with(part, "vs", part.name)]
        raise HintedError(f"{part.name} could be a modifier or a TN.", as_modifier, as_tn)
    flags = clause.take_flags(given)
    for change in clause.take_names(Category.CHANGE):
        flags |= {MOD.key: (flags.get(MOD) or 0) + as_number(change)}
    if left := clause.left():
        raise InputError(f"'gmkit flip' takes +N, adv, dis and vs N, not {quote(left[0].text)}.")
    return flags


def order(words: Sequence[str], names: Names) -> list[Who]:
    """Return those named, in that order; or, if each has a number, with the highest first."""
    words = [
        word.rstrip(",") for word in words if word.rstrip(",").lower() not in ("then", ">", "")
    ]
    numbers = [word for word in words if is_number(word)]
    if len(numbers) < 2 and not (numbers and len(words) == 2):
        return names.each(words)
    step = slice(1, None) if is_number(words[0]) else slice(None, -1)
    runs: list[list[str]] = [[]]
    for word in words[step]:
        if is_number(word):
            runs.append([])
        else:
            runs[-1].append(word)
    if not all(runs) or len(runs) != len(numbers):
        raise InputError("Give each name a number, or none.")
    ranked = sorted(zip(numbers, runs, strict=True), key=lambda pair: -as_number(pair[0]))
    return [who for _, run in ranked for who in names.each(run)]
