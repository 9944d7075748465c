"""What a line will do, in words, for the bar."""

from gmkit.games import SCHEMAS
from gmkit.games.common.flags import DAMAGE, HITS, MISSES, CommandName
from gmkit.language.descriptions import describe
from gmkit.language.details import Sort
from gmkit.language.requests import (
    CommandLine,
    ConditionRequest,
    ContestRequest,
    GameRequest,
    HealthRequest,
    LineRequest,
    MendRequest,
    Question,
    TelegraphRequest,
    flag_words,
)
from gmkit.language.who import Who
from gmkit.words import join_filled, listing, plural, spaced

_WITH_A_DESCRIPTION: dict[tuple[str, ...], str] = {
    ("scene", "add"): "Brings in",
    ("npc", "new"): "Makes and brings in",
    ("pc", "new"): "Makes and brings in the player",
    ("npc", "set"): "Changes",
}


def meaning(request: LineRequest) -> str:
    """Return a sentence with no full stop. It is empty for a command that its help describes."""
    match request:
        case CommandLine():
            return request.meaning or _description(request)
        case ContestRequest():
            return _contest(request)
        case TelegraphRequest(who, ability):
            return f"{_names(who)} builds up {ability.name}"
        case HealthRequest():
            return _health(request)
        case ConditionRequest():
            return _conditions(request)
        case Question(who, words):
            return f"Shows {_names(who)}'s {listing(map(spaced, words), 'and') or 'numbers'}"
        case MendRequest():
            return _mend(request)
        case GameRequest(game):
            return f"The lines that follow are {SCHEMAS[game].title}"
    return ""


def _names(who: Who | None) -> str:
    return listing((block.name for block in who.blocks), "and", 3) if who else ""


def _verb(who: Who | None, one: str, several: str) -> str:
    return f"{_names(who)} {several if who and who.matches[1:] else one}"


def _description(request: CommandLine) -> str:
    start, words = _WITH_A_DESCRIPTION.get(tuple(request.words[:2])), request.words[2:]
    if not (start and words) or any(word.startswith("--") for word in words):
        return ""
    description = describe(words)
    details = [
        f"{detail.text}?" if detail.sort in (Sort.UNREAD, Sort.DOUBTFUL) else detail.text
        for detail in description.details
    ]
    return join_filled(": ", f"{start} {' '.join(description.name)}", ", ".join(details))


def _contest(request: ContestRequest) -> str:
    actors, others, flags = request.actors, _names(request.others), request.flags
    if request.ability:
        said = join_filled(" on ", f"{_names(actors)} uses {request.ability.name}", others)
    elif request.kind is CommandName.CHECK:
        test = spaced(request.test) or "a roll"
        said = join_filled(" against ", f"{_verb(actors, 'tries', 'try')} {test}", others)
    elif request.kind is CommandName.SAVE:
        said = f"{_verb(request.others, 'Saves', 'Save')} against {_names(actors)}"
    elif HITS in flags:
        hit = f"{_verb(actors, 'hits', 'hit')} {others}"
        return join_filled(" for ", hit, str(flags.typed.get(DAMAGE.key, ""))) + ", with no roll"
    elif MISSES in flags:
        return f"{_verb(actors, 'misses', 'miss')} {others}, with no roll"
    else:
        said = f"{_verb(actors, 'attacks', 'attack')} {others}"
    announced = f"announced {' '.join(request.results)}" if request.results else ""
    return join_filled(", ", said, announced, "odds only" if request.manner.odds else "")


def _health(request: HealthRequest) -> str:
    if request.change.startswith("-"):
        return f"{_verb(request.who, 'loses', 'each lose')} {request.change[1:]}"
    if request.change:
        return f"{_verb(request.who, 'heals', 'each heal')} {request.change[1:]}"
    return f"{_verb(request.who, 'goes', 'go')} to {'full' if request.full else request.to} health"


def _conditions(request: ConditionRequest) -> str:
    conditions = request.conditions.replace(",", ", ")
    if request.is_ending:
        return f"Ends {conditions} on {_names(request.who)}"
    said = f"{_verb(request.who, 'gains', 'gain')} {conditions}"
    if request.rounds:
        return f"{said}, for {plural(request.rounds, 'round')}"
    return f"{said}, to the {request.until} of a turn" if request.until else said


def _mend(request: MendRequest) -> str:
    if request.damages:
        return f"The last attack's damage is {listing(request.damages, 'and')}"
    choices = [word.removeprefix("--") for word in flag_words(request.flags)]
    return f"Adds to the last contest: {' '.join([*request.names, *choices, *request.results])}"
