"""Hands each sort of request to the command that carries it out."""

from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games.common.flags import CommandName
from gmkit.language.grammar import read_line
from gmkit.language.requests import (
    ConditionRequest,
    ContestRequest,
    HealthRequest,
    LineRequest,
    MendRequest,
    OpportunityRequest,
    Question,
    TelegraphRequest,
)
from gmkit.record import replace


def perform(session: Session, request: LineRequest) -> Answer:
    if isinstance(request, OpportunityRequest):
        request = as_an_attack(session, request)
    answer = _answer(session, request)
    if isinstance(request, ContestRequest) and answer.logged_as is not str:
        return answer
    return replace(answer, logged_as=lambda _: " ".join(request.command()))


def _answer(session: Session, request: LineRequest) -> Answer:
    from gmkit.cli.commands import check, condition, duel, health, last, npc_tn, npc_use, save

    match request:
        case ContestRequest(ability=None):
            commands = {CommandName.DUEL: duel.perform, CommandName.SAVE: save.perform}
            return commands.get(request.kind, check.perform)(session, request)
        case ContestRequest():
            return npc_use.perform(session, request)
        case TelegraphRequest():
            return npc_use.build_up(session, request)
        case HealthRequest():
            return health.perform(session, request)
        case ConditionRequest():
            return condition.perform(session, request)
        case Question():
            return npc_tn.perform(session, request)
    assert isinstance(request, MendRequest)
    return last.perform(session, request)


def as_an_attack(session: Session, request: OpportunityRequest) -> LineRequest:
    """Have the last attack's target strike back. Of several, it is the last who may."""
    from gmkit.cli.commands.last import last_attacks

    attacks = list(last_attacks(session).values())
    openings = [result for result in attacks if result.pairing.rules.gives_opening(result.outcome)]
    pairing = (openings or attacks)[-1].pairing
    if not (pairing.actor_id and pairing.other_id):
        raise InputError("Both sides of the last attack must be in the scene. See 'scene'.")
    handles = session.names.scene().handles
    words = [handles[pairing.other_id], handles[pairing.actor_id], "free", *request.words]
    return read_line(words, session.context(is_short=True))
