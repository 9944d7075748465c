"""The lines that change health, conditions and sides."""

from gmkit.errors import HintedError, InputError, about
from gmkit.fight.health import is_out
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Side
from gmkit.games.common.conditions import UNTIL
from gmkit.games.common.fields import BIGGEST_STAT, HouseRules
from gmkit.games.common.flags import DAMAGE, DICE, Flags
from gmkit.language import hints, lexicon
from gmkit.language.clauses import Clause, Part, refuse_what_is_left
from gmkit.language.numbers import HEALTH, number_words
from gmkit.language.requests import CommandLine, ConditionRequest, HealthRequest, LineRequest
from gmkit.language.roles import Roles, are_on_one_side
from gmkit.language.vocabulary import Category, Sense
from gmkit.language.who import Who, together
from gmkit.words import as_choice, as_number, dashed, key, listing, quote

_LOSING = (Sense.HURT, Sense.TAKE, Sense.HIT, Sense.LATE_DAMAGE)
_WITH_A_TARGET = (Sense.HEAL, Sense.FULL, Sense.KILL, Sense.GAIN, Sense.END)
_BEFORE_A_CONDITION = (None, Sense.GAIN, Sense.END, Sense.TAKE, Sense.FALL)


def change(clause: Clause, roles: Roles, verb: Part | None) -> LineRequest | None:
    """Read a change of health or of conditions, or return None if the line is neither."""
    sense, brings = verb.sense if verb else None, verb.word.value if verb and verb.word else ""
    who, is_for_all = together(roles.everyone), False
    if roles.is_directed and verb:
        if sense not in _WITH_A_TARGET or brings:
            return None
        who = together(roles.after)
    elif sense in (Sense.HEAL, Sense.KILL) and len(roles.before) == 2:
        who = roles.before[1]
    else:
        is_for_all = not roles.after
    if _takes_back_hidden(clause, verb, who):
        hints.require_in_scene(who)
        return setting(who, "hidden -")
    has_condition = clause.has(Category.CONDITION) or clause.has(Category.ENDING)
    request: LineRequest | None
    if has_condition or (sense in (Sense.GAIN, Sense.END) and brings):
        _refuse_two_readings(clause, roles, verb)
        request = conditions(clause, who, verb)
    else:
        request = health(clause, who, verb)
    if request and is_for_all and not are_on_one_side(roles.everyone):
        raise HintedError("Those are of both sides. Join them with 'and', or put a verb between.")
    if isinstance(request, HealthRequest) and (request.full or request.change.startswith("+")):
        _refuse_raising_foes(clause, who)
    if request:
        hints.require_in_scene(who)
    return request


def _refuse_raising_foes(clause: Clause, who: Who) -> None:
    """After a fight, `everyone heals 5` more likely means the party than its fallen foes too."""
    named = next(part for part in clause.parts if part.who)
    foes = [block for block in who.blocks if block.side is Side.FOE]
    if named.text.lower() == "everyone" and any(is_out(block, HouseRules()) for block in foes):
        readings = (clause.words_with(named, word) for word in ("party", "all"))
        raise HintedError("Is that the party, or its fallen foes too?", *readings)


def _takes_back_hidden(clause: Clause, verb: Part | None, who: Who) -> bool:
    left = clause.left()
    if len(left) != 1 or any(block.condition("hidden") for block in who.blocks):
        return False
    is_ended = left[0].category is Category.ENDING or (verb is not None and verb.sense is Sense.END)
    return is_ended and key(left[0].text) == "hidden"


def _refuse_two_readings(clause: Clause, roles: Roles, verb: Part | None) -> None:
    """`mara dov prone` could be an attack, as `mara vorr prone` is."""
    whos = roles.everyone
    if verb or clause.has(Category.ENDING) or len(whos) != 2 or not roles.before:
        return
    rest = [word for part in clause.left() for word in part.words]
    raise HintedError(
        "That could give it to both, or be an attack.",
        [whos[0].text, "and", whos[1].text, *rest],
        [whos[0].text, "attacks", whos[1].text, *rest],
    )


def setting(who: Who, key_and_value: str) -> CommandLine:
    name, value = key_and_value.split(" ")
    flags = {"true": [f"--{name}"], "-": ["--unset", name]}.get(value, [f"--{name}", value])
    said = {"true": name, "-": f"no longer {name}"}.get(value, f"{name} {value}")
    names = listing((block.name for block in who.blocks), "and", 4)
    return CommandLine(["npc", "set", who.text, *flags], f"{names}: {said}")


def conditions(clause: Clause, who: Who | None, verb: Part | None) -> ConditionRequest:
    word = verb.word if verb else None
    gained, ended = clause.take_names(Category.CONDITION), clause.take_names(Category.ENDING)
    if verb and word and word.value:
        if gained or ended:
            raise HintedError(f"{quote(verb.text)} is one line, and a condition another.")
        block = who.blocks[0] if who else None
        if block and not (
            word.value in SCHEMAS[block.system].conditions or block.condition(word.value)
        ):
            raise HintedError(f"{quote(verb.text)} has no part in this game.")
        gained = [word.value]
    if verb and word and word.sense not in _BEFORE_A_CONDITION and not word.ends_conditions:
        raise HintedError(f"{quote(verb.text)} is one line, and a condition another.")
    if word and (word.sense is Sense.END or word.ends_conditions):
        gained, ended = [], [*gained, *ended]
    if gained and ended:
        raise HintedError("Give conditions in one line, and end them in another.")
    if ended:
        refuse_what_is_left(clause, "ending a condition")
        return ConditionRequest(who=who, conditions=_listed(ended), is_ending=True)
    spans = [*clause.take_names(Category.RESULT), *filter(None, [clause.take_flag(lexicon.ROUNDS)])]
    for part in clause.left():
        if part.category is Category.AMOUNT and key(part.words[0]) == "for" and not part.words[2:]:
            clause.take_part(part)
            spans.append(part.name)
    until, of = clause.take_flag(lexicon.UNTIL), clause.take_flag(lexicon.OF)
    refuse_what_is_left(clause, "a condition")
    if spans[1:]:
        raise HintedError("A condition lasts for one number of rounds.")
    try:
        rounds = as_number(spans[0], 1, BIGGEST_STAT) if spans else None
        until = as_choice(until, UNTIL) if until else None
    except InputError as error:
        raise InputError(about("How long it lasts", error)) from None
    return ConditionRequest(who=who, conditions=_listed(gained), rounds=rounds, until=until, of=of)


def _listed(names: list[str]) -> str:
    return ",".join(name if ":" in name else dashed(name).replace(" ", "-") for name in names)


def health(clause: Clause, who: Who | None, verb: Part | None) -> HealthRequest | None:
    sense = verb.sense if verb else None
    if sense is Sense.HIT and not clause.has_word(Sense.BE):
        raise HintedError("A hit needs its target. For the last hit's damage, type the number.")
    request = _change_of_health(clause, who, sense)
    if request is None:
        return None
    for part in clause.left():
        if part.category is Category.NUMBER_NAME and who and _is_health(part.name, who):
            clause.take_part(part)
    once, dice = bool(clause.take_flag(lexicon.ONCE)), clause.take_flag(DICE)
    refuse_what_is_left(clause, "a change of health")
    flags = Flags({DICE.key: dice} if dice else {})
    return HealthRequest(
        who=who, change=request.change, to=request.to, full=request.full, once=once, flags=flags
    )


def _is_health(word: str, who: Who) -> bool:
    return word != "max_hp" and HEALTH in number_words(who.blocks[0].system).get(word, ())


def _change_of_health(clause: Clause, who: Who | None, sense: Sense | None) -> HealthRequest | None:
    if sense in (None, Sense.HEAL, Sense.FALL) and (to := clause.take_flag(lexicon.TO)):
        return HealthRequest(who=who, to=as_number(to))
    if sense is Sense.FULL:
        return HealthRequest(who=who, full=True)
    if sense in (Sense.KILL, Sense.FALL):
        return HealthRequest(who=who, to=0)
    says_damage = clause.has_flag(DAMAGE) or any(
        key(part.words[-1]) in ("damage", "dmg") for part in clause.left()
    )
    if sense in _LOSING or (says_damage and sense in (None, Sense.GAIN)):
        return HealthRequest(who=who, change="-" + take_amount(clause, "-"))
    if sense is Sense.HEAL or (sense is Sense.GAIN and clause.has(Category.AMOUNT)):
        return HealthRequest(who=who, change="+" + take_amount(clause, "+"))
    changes = clause.take_names(Category.CHANGE) if sense is None else []
    if changes[1:]:
        raise InputError(
            f"There are two changes, {quote(changes[0])} and {quote(changes[1])}. Give one."
        )
    return HealthRequest(who=who, change=changes[0]) if changes else None


def take_amount(clause: Clause, sign: str) -> str:
    """Take the one number or dice that a verb needs. It may have the verb's own sign."""
    amounts = [*clause.take_names(Category.RESULT), *clause.take_names(Category.AMOUNT)]
    amounts += filter(None, [clause.take_flag(DAMAGE)])
    amounts += [signed.removeprefix(sign) for signed in clause.take_names(Category.CHANGE)]
    if len(amounts) != 1 or amounts[0][0] in "+-" or "/" in amounts[0]:
        raise HintedError("Say how much, as one number or dice.")
    return amounts[0]
