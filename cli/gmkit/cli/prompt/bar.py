"""The status bar: what the player needs, whose turn it is, and everyone's health."""

from collections.abc import Iterable, Sequence

import click
from prompt_toolkit.utils import get_cwidth

from gmkit.cli.groups import Group
from gmkit.cli.parsing import execute
from gmkit.cli.prompt.requests import as_an_attack, perform
from gmkit.cli.prompt.state import Prompt
from gmkit.cli.session import Session
from gmkit.errors import GmkitError
from gmkit.fight import order
from gmkit.fight.forecast import chances, odds_of
from gmkit.fight.health import health, is_out
from gmkit.fight.pairing import Planned, plan
from gmkit.fight.scene import Scene
from gmkit.games.common.block import Block, Side
from gmkit.games.common.contest import Odds
from gmkit.games.common.flags import DAMAGE
from gmkit.language.grammar import is_quitting, read_line, split_line
from gmkit.language.meanings import meaning
from gmkit.language.requests import CommandLine, ContestRequest, OpportunityRequest
from gmkit.language.results import requirement
from gmkit.language.vocabulary import as_at_the_prompt
from gmkit.record import replace
from gmkit.render.characters import names, tone_of
from gmkit.render.odds import chance_text
from gmkit.render.screens import action_points, points_text, turn_facts, whose_turn
from gmkit.words import clean

Piece = tuple[str, str]
"""A style and its text, which is never read as markup."""
HOW_TO_BEGIN = "No one is in play. Try: add kestrel ironclad"
_MOST_DICE = 30
"""Past this many, the chance would take longer than a keystroke."""
_MOST_PAIRINGS = 12
_HEALTH_LINES = 3
_NEED_LINES = 5
_CONTESTS = ("duel", "check", "save")


def status(prompt: Prompt, typed: str, columns: int) -> list[list[Piece]]:
    """Return the bar's lines. It never fails, whatever is half typed or wrong with the campaign."""
    session = prompt.quiet_session()
    try:
        said = _wrapped(_foretold(prompt, split_line(typed[:200])), columns, _NEED_LINES)
        if not session.scene.characters:
            return said + _wrapped([("bar", HOW_TO_BEGIN), ("bar", "? helps")], columns, 2)
        return [
            *said,
            *_wrapped(_turn(session), columns, 1),
            *_health_lines(session, columns),
        ]
    except GmkitError as error:
        return _wrapped([("bad", str(error).partition("\n")[0])], columns, 1)


def _turn(session: Session) -> list[Piece]:
    scene = session.scene
    if scene.turns is None:
        return [("turn", f"Round {scene.round}"), ("bar", "n starts turns"), ("bar", "? helps")]
    pieces = [("turn", f"Round {scene.round}"), ("turn", whose_turn(scene))]
    acting = [scene.characters[who] for who in scene.turns.now if who in scene.characters]
    if len(acting) == 1 and (points := points_text(scene, acting[0])):
        pieces.append(("turn", points))
    up_next = order.TurnOrder(scene, session.house).up_next(scene)
    then = names(scene.characters[who] for who in up_next)
    return [*pieces, ("bar", f"then {then or 'a new round'}")]


def _health_lines(session: Session, columns: int) -> list[list[Piece]]:
    """Show everyone's health. If they do not all fit, foes who are out are only counted."""
    scene = session.sources.with_handles(session.scene)
    everyone = order.on_screen(scene)
    lines = _wrapped(_health(session, scene, everyone), columns, _HEALTH_LINES + 1)
    if len(lines) <= _HEALTH_LINES:
        return lines
    return _wrapped(_health_of_those_left(session, scene, everyone), columns, _HEALTH_LINES)


def _health_of_those_left(
    session: Session, scene: Scene, everyone: Sequence[Block]
) -> Iterable[Piece]:
    left = [
        block for block in everyone if block.side is Side.PARTY or not is_out(block, session.house)
    ]
    yield from _health(session, scene, left)
    if len(left) < len(everyone):
        yield "bar", f"+{len(everyone) - len(left)} out"


def _health(session: Session, scene: Scene, blocks: Sequence[Block]) -> Iterable[Piece]:
    is_shared_turn = scene.turns is not None and len(scene.turns.now) > 1
    for block in blocks:
        left = health(block, session.house)
        mark = ">" if turn_facts(scene, block.id)["turn"] else ""
        words = [mark + scene.handles[block.id]]
        if left.hp is not None:
            words.append(f"{left.hp}/{left.max_hp}")
        if is_shared_turn and (points := action_points(scene, block)):
            words.append(f"{points}AP")
        words += [condition.name for condition in block.conditions]
        yield tone_of(left), " ".join(words)


def _foretold(prompt: Prompt, words: Sequence[str]) -> list[Piece]:
    """Say what Enter would do, and in a contest what each player needs."""
    if not words or words[0] == "?":
        return []
    if is_quitting(words):
        return [("need", "Leaves the prompt.")]
    plans: list[Planned] = []
    session = Session(replace(prompt.quiet_env(), foresee=plans.extend), "play", prompt.shared)
    try:
        said = _foresee(prompt, session, words)
    except GmkitError as error:
        return [("doubt", as_at_the_prompt(str(error).partition("\n")[0]))]
    leading = [planned for planned in plans if not planned.pairing.is_follower]
    needs = [_need(session, planned) for planned in leading[:_MOST_PAIRINGS]]
    return [("need", text) for text in (f"{said.rstrip('.')}.", *needs) if text]


def _foresee(prompt: Prompt, session: Session, words: Sequence[str]) -> str:
    """Return a line's meaning. A contest also hands its plans to the session's environment."""
    request = read_line(words, session.context(is_short=True))
    if isinstance(request, OpportunityRequest):
        request = as_an_attack(session, request)
    if isinstance(request, ContestRequest):
        crowd = max(len(who.matches) for who in (request.actors, request.others) if who)
        if crowd <= _MOST_PAIRINGS:
            perform(session, request)
    if not isinstance(request, CommandLine):
        return meaning(request)
    is_contest = request.words[0] in _CONTESTS or list(request.words[:2]) == ["npc", "use"]
    if is_contest and request.words[2:] and len(session.scene.characters) <= 4 * _MOST_PAIRINGS:
        execute(prompt.root, [*prompt.flags, *request.words], session.env)
    return meaning(request) or _help_of(prompt.root, request.words)


def _help_of(command: click.Command, words: Sequence[str]) -> str:
    for word in words:
        if not (isinstance(command, Group) and word in command.members):
            break
        command = command.member(word)
    if isinstance(command, Group) and command.default:
        command = command.default
    return command.short_help or ""


def _need(session: Session, planned: Planned) -> str:
    pairing, text = planned.pairing, requirement(planned).text
    if planned.plan.summary.dice > _MOST_DICE or pairing.is_declared:
        return text
    # Only the chance is wanted, and damage dice could take long to count.
    has_damage = pairing.is_attack or DAMAGE in pairing.request.flags
    flags = pairing.request.flags | ({DAMAGE.key: "0"} if has_damage else {})
    plain = plan(replace(pairing, request=replace(pairing.request, flags=flags)).with_options()[0])
    deck = session.scene.deck_as_seen()
    odds = odds_of(plain if isinstance(plain, Planned) else planned, deck)
    return f"{text}: {_for_the_player(planned, odds)}"


def _for_the_player(planned: Planned, odds: Odds) -> str:
    """Give the chance of what the player hopes for, whoever attacks."""
    pairing, by_name = planned.pairing, chances(odds)
    if not pairing.is_attack:
        return f"{chance_text(by_name['success'])} to succeed"
    if pairing.other.side is Side.PARTY and pairing.actor.side is not Side.PARTY:
        return f"{chance_text(1 - by_name['hit'])} to be safe"
    return f"{chance_text(by_name['hit'])} to hit"


def _wrapped(pieces: Iterable[Piece], columns: int, most_lines: int) -> list[list[Piece]]:
    """Fill lines with the pieces. If they need too many lines, the last ends in dots."""
    lines: list[list[Piece]] = []
    room = 0
    for gap, (style, text) in _unbreakable(pieces, columns):
        if get_cwidth(gap + text) > room:
            if len(lines) == most_lines:
                lines[-1].append(("bar", " ..."[: max(room, 0)]))
                break
            lines.append([])
            room = columns
            gap = ""
        lines[-1] += [("bar", gap), (style, text)]
        room -= get_cwidth(gap + text)
    return lines


def _unbreakable(pieces: Iterable[Piece], columns: int) -> Iterable[tuple[str, Piece]]:
    """Yield each piece after its gap. One that is longer than a line comes a word at a time."""
    for style, raw in pieces:
        text = clean(raw)
        words = text.split(" ") if get_cwidth(text) > columns else [text]
        gap = "  "
        for word in filter(None, words):
            yield gap, (style, word)
            gap = " "
