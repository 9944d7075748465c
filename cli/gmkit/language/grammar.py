"""A short line: who acts, perhaps a verb, whom it is done to, and numbers."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gmkit.errors import HintedError, InputError
from gmkit.games import SCHEMAS
from gmkit.games.common.abilities import ability_named
from gmkit.games.common.block import EXITS, Kind, Side
from gmkit.games.common.flags import DAMAGE, VS, CommandName, Flags
from gmkit.language import contest_lines, hints, lexicon, state_lines
from gmkit.language.clauses import (
    Clause,
    Context,
    Part,
    is_change,
    is_dice,
    read_clause,
    refuse_what_is_left,
)
from gmkit.language.contest_lines import Given
from gmkit.language.descriptions import describe
from gmkit.language.game_choice import read_system
from gmkit.language.keys import VOCABULARY
from gmkit.language.numbers import number_words
from gmkit.language.requests import (
    CommandLine,
    ConditionRequest,
    GameRequest,
    HealthRequest,
    LineRequest,
    MendRequest,
    OpportunityRequest,
    Question,
    TelegraphRequest,
)
from gmkit.language.roles import Roles, are_on_one_side, take_roles
from gmkit.language.short_names import by_handle
from gmkit.language.vocabulary import COMMANDS, Category, Sense
from gmkit.language.who import Match, Who, together
from gmkit.tokens import Tokens
from gmkit.words import key, listing, quote

# A quote counts only where it opens a word or a value and is closed, so O'Brien needs none.
_WORD = re.compile(r"""(?:(?<![^\s=,])"[^"]*"|(?<![^\s=,])'[^']*'(?!\w)|\S)+""")
_QUOTED = re.compile(r"""(?<![^=,])"([^"]*)"|(?<![^=,])'([^']*)'(?!\w)""")
_CURLY = str.maketrans("“”", '""')
_OF_CHARACTERS = ("new", "show", "tn", "sheet", "set", "use", "list", "keep", "help")
_OF_THE_SCENE = ("add", "remove", "order", "next", "end", "recover")
_BLOWS = (Sense.ATTACK, Sense.HIT, Sense.MISS)


def split_line(line: str) -> list[str]:
    """Split a line into words. A note's text is one word, exactly as it was typed."""
    line = re.sub(r"^gmkit(?:\s+play(?=\s+\S))?(?:\s+|$)", "", line.strip())
    if noted := re.fullmatch(r"(?is)(?:#|note\s(?!\s*--?h(?:elp)?$))\s*(.*)", line):
        return ["note", "--", noted[1]]
    words = _WORD.findall(line.translate(_CURLY))
    return [_QUOTED.sub(lambda found: found[1] or found[2] or "", word) for word in words]


def is_quitting(words: Sequence[str]) -> bool:
    word = lexicon.openings().get(key(words[0])) if len(words) == 1 else None
    return word is not None and word.sense is Sense.QUIT


def read_line(words: Sequence[str], context: Context) -> LineRequest:
    """Return what a line asks for. A refusal has the lines that may have been meant."""
    if request := _opening(words, context):
        return request
    if words[-1].endswith("?") and not context.names.in_scene(words[-1]):
        return _in_plain_words(words, context)
    clause = read_clause(words, context)
    try:
        return _sentence(words, clause, context)
    except HintedError as error:
        raise hints.with_nearest_row(error, clause, context) from None


# The first word


def _opening(words: Sequence[str], context: Context) -> LineRequest | None:
    """Read a line whose first word takes all the rest: a command, dice, or a word such as `add`."""
    first, rest = words[0], list(words[1:])
    if first.startswith("#"):
        return CommandLine(["note", "--", " ".join([first[1:], *rest]).strip()])
    if key(first) == "play":
        raise InputError("This is the prompt already.")
    if key(first) in ("end", "new", "next") and rest[1:] and key(rest[0]) in ("the", "this", "of"):
        return _opening([first, *rest[1:]], context)
    length = Tokens(word.rstrip(",") for word in words).phrase_length(lexicon.openings())
    is_opened = length and not context.names.is_whole_name(words[length - 1])
    if is_opened and (request := _opened_by(words, length, context)):
        return request
    second = rest[0] if rest and not rest[0].startswith("-") else ""
    if key(first) in tuple(Kind) and second and key(second) not in _OF_CHARACTERS:
        # In `pc t1 14`, a player with no sheet attacks.
        is_a_target = key(first) == Kind.PC and by_handle(context.names.scene(), second)
        if is_a_target and not describe(rest).has_stats:
            return None
        return CommandLine([key(first), "new", *rest])
    if key(first) == "roll" and context.names.is_whole_name(second) and not is_dice(second):
        return None
    if key(first) in COMMANDS or first.startswith("--") or first == "-h":
        return CommandLine(words)
    if is_dice(first) and not is_change(first) and not by_handle(context.names.scene(), first):
        return CommandLine(["roll", *words], f"Rolls {' '.join(words)}")
    return None


def _opened_by(words: Sequence[str], length: int, context: Context) -> LineRequest | None:
    word, rest = (
        lexicon.openings()[key(" ".join(words[:length]).replace(",", ""))],
        list(words[length:]),
    )
    has_words = bool(rest) and not rest[0].startswith("--")
    match word.sense:
        case Sense.ADD:
            return CommandLine(["scene", "add", *rest])
        case Sense.SET:
            return CommandLine(["npc", "set", *rest])
        case Sense.SYSTEM if len(rest) == 1:
            return GameRequest(read_system(rest[0]))
        case Sense.SYSTEM:
            raise HintedError("Name one game.", *(["system", game] for game in SCHEMAS))
        case Sense.ORDER:
            return CommandLine(["scene", "order", *rest] if has_words else ["scene", *rest])
        case Sense.ASK:
            return _in_plain_words(rest, context)
        case Sense.CORRECT:
            return _correction(rest, context)
        case Sense.OPPORTUNITY:
            return OpportunityRequest(rest)
        case Sense.COMMAND if (
            word.value != "scene" or not has_words or key(rest[0]) in _OF_THE_SCENE
        ):
            return CommandLine([*word.value.split(), *rest])
        case Sense.COMMAND if key(words[0]) != "hp":
            return CommandLine(["npc", "show", *rest])
    return None


def _correction(words: Sequence[str], context: Context) -> LineRequest:
    """Read what follows `oops`: what was meant, or nothing, which takes the last step back."""
    request = _opening(words, context) if words else CommandLine(["undo"])
    if isinstance(request, CommandLine) and request.words[0] in ("undo", "last"):
        return request
    parts = read_clause(words, context).parts
    if parts[2:] and parts[-1].who and parts[-2].sense is Sense.END:
        parts = parts[:-2]  # As in: t2, not t1
    names = [part.who for part in parts if part.who]
    has_only_names = all(part.who or part.word for part in parts)
    if len(names) == 1 and has_only_names and not _says_how_it_went(parts):
        return CommandLine(["last", "target", names[0].text], is_a_correction=True)
    return CommandLine(["last", *words], is_a_correction=True)


def _says_how_it_went(parts: Sequence[Part]) -> bool:
    """Tell `mara missed` from `she hit t3`, which names the target."""
    return parts[-1].who is None and parts[-1].sense is not Sense.AND


def _in_plain_words(words: Sequence[str], context: Context) -> LineRequest:
    """Read `how much hp has vorr left?`. A question changes nothing, so any word may be let go."""
    bare = [re.sub(r"(?:['’]s)?\?*$", "", word) for word in words]
    clause = read_clause(list(filter(None, bare)), context)
    # The start of a name may be any word of the question.
    is_named = context.names.is_whole_name
    whos = [
        part.who for part in clause.parts if part.who and (part.who.text[3:] or is_named(part.text))
    ]
    if not whos:
        return CommandLine(["scene"])
    if whos[1:] and not are_on_one_side(whos):
        raise HintedError("Ask of one side.", [whos[0].text, whos[1].text, "odds"])
    who = together(whos)
    known = number_words(who.blocks[0].system) if who.blocks[0].system else {}
    asked = [key(part.text) for part in clause.parts if not part.who and key(part.text) in known]
    return Question(who, asked) if asked else HealthRequest(who=who)


# Any other line


def _sentence(words: Sequence[str], clause: Clause, context: Context) -> LineRequest:
    if _sets_a_key(words, clause):
        return CommandLine(["npc", "set", *words])
    if clause.has(Category.UNKNOWN):
        if told := _without_story(words, clause, context):
            return read_line(told, context)
        raise hints.for_unknown_word(words, clause, context)
    if question := _question(clause):
        return question
    verb = _take_verb(clause)
    roles = take_roles(clause, verb or _first_predicate(clause))
    sense = verb.sense if verb else None
    if sense is Sense.LATE_CHOICE:
        return _late_choice(clause, roles, verb)
    if not roles.everyone:
        return _with_no_name(clause, verb)
    if (
        clause.has(Category.ABILITY)
        or sense is Sense.TELEGRAPH
        or _heals_by_ability(clause, roles, sense)
    ):
        return _ability(clause, context, roles, sense)
    if clause.has(Category.TEST) or sense in (Sense.SAVE, Sense.ROLL):
        return _test(clause, context, roles, verb)
    if verb is None:
        _refuse_list_of_throws(clause)
    if _is_an_attack(clause, roles, sense):
        return _attack(clause, context, roles, verb)
    who = together(roles.everyone)
    if sense is Sense.SHOW:
        refuse_what_is_left(clause, "showing a card")
        return CommandLine(["npc", "show", who.text], f"Shows the card of {_names(who)}")
    if request := state_lines.change(clause, roles, verb):
        return request
    return _other_verb(clause, context, roles, verb)


def _without_story(words: Sequence[str], clause: Clause, context: Context) -> list[str]:
    """Read `pike drinks a stim, heals 4` or `grenade: t1 -4`, if the story names no one."""
    subject = clause.parts[0]
    if subject.category is Category.UNKNOWN and words[0].endswith(":"):
        return [] if context.names.resembles(words[0]) else list(words[1:])
    pauses = (place for place, word in enumerate(words) if word.endswith(",") or word == "and")
    comma = next(pauses, 0)
    if not subject.who or comma < len(subject.words):
        return []
    story = read_clause([word.rstrip(",") for word in words[: comma + 1]], context).parts[1:]
    is_only_story = all(part.word or part.category is Category.UNKNOWN for part in story)
    rest = list(words[comma + 1 :])
    entries = lexicon.lexicon(tuple(SCHEMAS)).entries
    deed = lexicon.phrase_in(entries, [word.rstrip(",") for word in rest])[0]
    is_a_deed = deed is not None and deed.category in (Category.WORD, Category.TEST)
    unknown = [part.text for part in story if part.category is Category.UNKNOWN]
    if not (is_only_story and is_a_deed and unknown) or any(map(context.names.resembles, unknown)):
        return []
    return [*subject.words, *rest]


def _names(who: Who) -> str:
    return listing((block.name for block in who.blocks), "and", 4)


def _sets_a_key(words: Sequence[str], clause: Clause) -> bool:
    """Tell `mara dex=4` and `mara dex += 1` from `mara t1 mod=2`."""
    names = 0
    while clause.parts[names:] and clause.parts[names].who:
        names += 1
    whos = [part.who for part in clause.parts[:names] if part.who]
    rest = " ".join(words[sum(len(part.words) for part in clause.parts[:names]) :])
    found = re.match(r"([^\W\d][\w-]*?) ?[+-]?=", rest)
    if not (whos and found):
        return False
    system = whos[0].blocks[0].system
    is_flag = key(found[1]) in lexicon.all_flags([system] if system else [])
    is_key = bool(system) and key(found[1]) in {*VOCABULARY[system].spellings, "weapon", "damage"}
    return are_on_one_side(whos) and (is_key or not is_flag)


def _question(clause: Clause) -> Question | None:
    """Read names, and then nothing but words that ask for numbers."""
    whos = [part.who for part in clause.parts if part.who]
    asked = [part for part in clause.left() if not part.who]
    if asked[1:] and asked[0].sense is Sense.SHOW:
        asked = asked[1:]
    if not whos or not all(block.system for who in whos for block in who.blocks):
        return None
    known = number_words(whos[0].blocks[0].system)
    if not asked:
        return Question(whos[0]) if len(whos) == 1 else None
    if not all(key(part.text) in known for part in asked):
        return None
    # `mara attack t1` and `toll parley bryn` are deeds.
    are_only_numbers = all(part.category is Category.NUMBER_NAME for part in asked)
    is_last = clause.parts[-1].who is None or clause.parts[0].who is None
    if (
        are_only_numbers
        or len(whos) == 1
        or (is_last and are_on_one_side(whos) and not _is_test(asked))
    ):
        return Question(together(whos), [key(part.text) for part in asked])
    return None


def _is_test(parts: Sequence[Part]) -> bool:
    return any(part.category is Category.TEST for part in parts)


def _take_verb(clause: Clause) -> Part | None:
    """Take the verb. Of two, one may only lead up to the other, as in `shoots t1 and misses`."""
    verbs = [part for part in clause.left() if part.word]
    is_a_contest = (
        clause.has(Category.TEST)
        or clause.has(Category.ABILITY)
        or any(verb.sense in _BLOWS for verb in verbs)
    )
    for verb in list(verbs):
        others = {other.sense for other in verbs if other is not verb}
        names_before = sum(bool(part.who) for part in clause.parts[: clause.parts.index(verb)])
        if verb.sense is Sense.LATE_CHOICE and (is_a_contest or names_before > 1):
            verbs.remove(verb)  # It is a flag of that contest.
        elif verb.sense is Sense.SAVE and verbs[0].sense is Sense.ATTACK:
            verbs.remove(verb)  # As in: t1 attacks mara, she saves 3/1
            clause.take_part(verb)
        elif _leads_up(verb, others, is_a_contest=is_a_contest):
            verbs.remove(verb)
            clause.take_part(verb)
    if verbs[1:] and verbs[0].sense is Sense.SAVE and verbs[1].sense is Sense.ATTACK:
        clause.take_part(verbs.pop(1))  # As in: mara saves against t1's attack
    if verbs[1:] and all(verb.sense is not Sense.LATE_CHOICE for verb in verbs):
        both = f"{quote(verbs[0].text)} and {quote(verbs[1].text)}"
        raise InputError(f"{both} are two deeds. Give each a line of its own.")
    if verbs:
        clause.take_part(verbs[0])
    return verbs[0] if verbs else None


def _leads_up(verb: Part, others: set[Sense | None], *, is_a_contest: bool) -> bool:
    match verb.sense:
        case Sense.ATTACK:
            return bool(others & {Sense.HIT, Sense.MISS})
        case Sense.HEAL:
            return Sense.FULL in others
        case Sense.FALL:
            return others == {Sense.FALL}
        case Sense.GAIN:
            return Sense.BECOME in others and not (verb.word and verb.word.value)
        case Sense.ROLL | Sense.FOR:
            return is_a_contest or Sense.SAVE in others
        case Sense.LATE_DAMAGE:
            return bool(others & {Sense.TAKE, Sense.HURT, Sense.HIT})
    return False


def _first_predicate(clause: Clause) -> Part | None:
    """Return what stands for the verb in a line that has none: a test, an ability or a weapon."""
    for part in clause.left():
        is_weapon = part.category is Category.FLAG and part.name in ("weapon", "trick")
        if is_weapon or part.category in (Category.TEST, Category.ABILITY, Category.CONDITION):
            return part
    return None


def _late_choice(clause: Clause, roles: Roles, verb: Part | None) -> MendRequest:
    assert verb and verb.word
    apply = bool(clause.take_flag(lexicon.APPLY)) or None
    flags = clause.take_flags(Flags({verb.word.value: True}))
    results = clause.take_names(Category.RESULT)
    refuse_what_is_left(clause, f"a {verb.word.value}")
    names = [who.text for who in roles.before or roles.after]
    return MendRequest(names=names, results=results, flags=flags, apply=apply)


def _with_no_name(clause: Clause, verb: Part | None) -> LineRequest:
    sense = verb.sense if verb else None
    if sense is Sense.WAIT and not clause.left():
        return CommandLine(["next", "--wait"], "Whoever has the turn acts last in this round")
    if sense is Sense.SHOW and not clause.left():
        return CommandLine(["scene"])
    if sense is Sense.END and not clause.left():
        raise HintedError("Say what ends.", ["end", "turn"], ["end", "scene"])
    if sense in (None, Sense.LATE_DAMAGE):
        damages = [*clause.take_names(Category.RESULT), *clause.take_names(Category.AMOUNT)]
        damages += filter(None, [clause.take_flag(DAMAGE)])
        if sense is None and not clause.left() and any("/" in one for one in damages):
            return MendRequest(results=damages)
        if damages and not clause.left():
            return MendRequest(damages=damages)
    raise HintedError("The line names no one. Begin with who acts.")


def _heals_by_ability(clause: Clause, roles: Roles, sense: Sense | None) -> bool:
    """Tell whether `oskar heals mara`, with no amount, can only be his one healing ability."""
    if sense is not Sense.HEAL or clause.left() or not roles.before:
        return False
    return sum(one.heals is not None for one in roles.before[0].blocks[0].abilities) == 1


def _ability(clause: Clause, context: Context, roles: Roles, sense: Sense | None) -> LineRequest:
    user, *others = roles.everyone
    if user.matches[1:]:
        raise InputError(f"One character uses an ability, and {user.text} is {len(user.matches)}.")
    block, names = user.blocks[0], set(clause.take_names(Category.ABILITY))
    if not names and sense is Sense.TELEGRAPH:
        warned = [ability for ability in block.abilities if ability.telegraph]
        names = {ability.name for ability in warned or block.abilities}
    elif not names:
        names = {ability.name for ability in block.abilities if ability.heals is not None}
    if len(names) != 1:
        choice = f"Choose {listing(sorted(names))}." if names else "It has none."
        raise HintedError(f"Name one of {block.name}'s abilities. {choice}")
    ability = ability_named(block, names.pop())
    if sense is Sense.TELEGRAPH and not others:
        refuse_what_is_left(clause, "a telegraph")
        return TelegraphRequest(user, ability)
    if sense not in (None, Sense.ATTACK, Sense.HEAL, Sense.ROLL):
        raise HintedError(f"{ability.name} takes no other verb.")
    targets = together(others) if others else None
    return contest_lines.use(clause, context, user, targets, ability, Given())


def _test(clause: Clause, context: Context, roles: Roles, verb: Part | None) -> LineRequest:
    sense, block = verb.sense if verb else None, roles.everyone[0].blocks[0]
    tests = [part.name for part in clause.left() if part.category is Category.TEST]
    rungs = SCHEMAS[block.system].rungs if block.system else ()
    has_target = roles.is_directed or not are_on_one_side(roles.everyone)
    are_of_attacks = all(
        test in rungs or contest_lines.choice_flag(block, CommandName.DUEL, test) for test in tests
    )
    if has_target and sense is not Sense.SAVE and are_of_attacks:
        return _attack(clause, context, roles, verb)
    is_saved_against = any(contest_lines.choice_flag(block, CommandName.SAVE, one) for one in tests)
    if sense is Sense.SAVE and (is_saved_against or not tests):
        return _save(clause, context, roles, is_an_attack=not tests)
    if has_target and is_saved_against and not block.is_player:
        npcs, players = roles.actors_and_targets()
        assert players
        return contest_lines.save(clause, context, npcs, players, Given())
    if sense is Sense.ROLL and not tests and clause.has(Category.AMOUNT):
        dice = clause.take_names(Category.AMOUNT) + clause.take_names(Category.CHANGE)
        refuse_what_is_left(clause, "a roll")
        return CommandLine(["roll", *dice], f"Rolls {' '.join(dice)}")
    if verb and sense not in (Sense.SAVE, Sense.ROLL):
        raise HintedError(f"{quote(verb.text)} has no part in a check.")
    if not tests and not (rungs and clause.has_flag(VS)):
        return _late_throw("Say which test is rolled.", clause, roles)
    test, named_rungs = contest_lines.take_test(clause, block.system)
    testers, targets = contest_lines.testers_and_targets(roles, test)
    given = Given(Flags(named_rungs))
    return contest_lines.check(clause, context, testers, targets, test, given)


def _late_throw(question: str, clause: Clause, roles: Roles) -> MendRequest:
    """Read `mara rolled 15` as her own throw for the contest that has just been played."""
    results, who = clause.take_names(Category.RESULT), together(roles.everyone)
    if not results or clause.left() or who.matches[1:] or not who.blocks[0].is_player:
        raise HintedError(question)
    return MendRequest(names=[who.text], results=results, is_of_the_latest=True)


def _save(clause: Clause, context: Context, roles: Roles, *, is_an_attack: bool) -> LineRequest:
    """Read `bryn saves against g1`, which is that NPC's attack or other Action."""
    players, npcs = roles.actors_and_targets()
    if npcs and npcs.blocks[0].is_player and not players.blocks[0].is_player:
        if roles.is_directed:
            raise HintedError("Only players Save. Put the player first.")
        players, npcs = npcs, players  # As in: h1 bites bryn, she saves
    if npcs and is_an_attack:
        return contest_lines.attack(clause, context, npcs, players, None, Given())
    schema = SCHEMAS[players.blocks[0].system or next(iter(context.games() or SCHEMAS))]
    if npcs is None and not (schema.flags_of(CommandName.SAVE) and clause.has_flag(VS)):
        return _late_throw("A save against whom, or with which test?", clause, roles)
    npcs = npcs or Who("", [Match(schema.stand_in("NPC", Kind.NPC))])
    return contest_lines.save(clause, context, npcs, players, Given())


def _refuse_list_of_throws(clause: Clause) -> None:
    """Refuse `mara got 21, oskar got 12`, where each has a number and no one attacks."""
    parts = [part for part in clause.parts if part.who or part.category is Category.RESULT]
    throws = [
        ["last", name.who.text, number.name]
        for name, number in pairwise(parts)
        if name.who and not number.who
    ]
    if throws[1:]:
        raise HintedError("Give one player's throw to a line, or say what they do.", *throws)


def _is_an_attack(clause: Clause, roles: Roles, sense: Sense | None) -> bool:
    if len(roles.everyone) < 2:
        return sense in (Sense.ATTACK, Sense.MISS)
    if sense in (Sense.HURT, Sense.TAKE, Sense.LATE_DAMAGE):
        return roles.is_directed and not clause.has(Category.CONDITION)
    if sense is not None:
        return sense in _BLOWS
    if clause.has(Category.ENDING) or clause.has_flag(lexicon.TO):
        return False
    is_a_change = clause.has(Category.CHANGE) or clause.has(Category.CONDITION)
    return not (is_a_change and are_on_one_side(roles.everyone))


def _attack(clause: Clause, context: Context, roles: Roles, verb: Part | None) -> LineRequest:
    actors, targets = roles.actors_and_targets()
    if targets is None:
        raise hints.for_missing_side(clause, context, actors)
    for side, other in ((actors, targets), (targets, actors)):
        is_outsider = other.matches[0].in_scene and not side.matches[0].in_scene
        is_meant = side.text == "pc" or side.matches[0].is_named_file
        if is_outsider and not is_meant and not context.names.whole_name_outside(side.text):
            raise hints.not_in_scene(side.blocks[0])
    if verb and verb.sense in (Sense.HURT, Sense.TAKE, Sense.LATE_DAMAGE):
        amount = state_lines.take_amount(clause, "-")
        refuse_what_is_left(clause, "a hit")
        return read_line([actors.text, "hits", targets.text, "for", amount], context)
    return contest_lines.attack(clause, context, actors, targets, verb, Given())


def _other_verb(clause: Clause, context: Context, roles: Roles, verb: Part | None) -> LineRequest:
    """Read a line that has nothing but names and a verb that takes no target, or a flag."""
    who = together(roles.everyone)
    side = clause.take_flag(lexicon.SIDE)
    if verb is None and not side:
        return _without_verb(clause, who)
    if roles.is_directed:
        raise HintedError(f"{quote(verb.text if verb else 'side')} takes no target.")
    refuse_what_is_left(clause, quote(verb.text if verb else "side"))
    hints.require_in_scene(who)
    if verb is None or verb.word is None:
        return state_lines.setting(who, f"side {side}")
    if verb.word.value == "side other":
        other = Side.FOE if who.blocks[0].side is Side.PARTY else Side.PARTY
        return state_lines.setting(who, f"side {other}")
    if verb.sense is Sense.BECOME:
        return state_lines.setting(who, verb.word.value)
    if verb.sense is Sense.LEAVE:
        return CommandLine(["scene", "remove", who.text], f"Takes {_names(who)} out of the scene")
    if verb.sense is Sense.WAIT:
        turns = context.names.scene().turns
        if turns and who.blocks[0].id not in turns.now:
            raise HintedError(f"It is not {who.blocks[0].name}'s turn.", ["n", who.text])
        return CommandLine(["next", "--wait"], f"{_names(who)} acts last in this round")
    exits = dict.fromkeys(name for block in who.blocks for name in block.among(EXITS))
    if verb.sense is Sense.RETURN and exits:
        return ConditionRequest(who=who, conditions=",".join(exits), is_ending=True)
    raise HintedError(f"{quote(verb.text)} needs more: say what, or how much.")


def _without_verb(clause: Clause, who: Who) -> LineRequest:
    """Read `t1 --with cover`. Refuse `t1 5` and `t1 hp 5`, which could each be several things."""
    left = clause.left()
    is_asked_with = all(
        part.name in ("with", "target_with", "weapon", "split", "use_concept") for part in left
    )
    if is_asked_with and all(block.system for block in who.blocks):
        return Question(who, (), clause.take_flags(Flags()))
    raise hints.for_bare_number(clause, who)
