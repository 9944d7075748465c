"""The status bar: what the player needs, whose turn it is, and everyone's health."""

from collections.abc import Iterable, Sequence
from itertools import chain

from gmkit.cli.prompt.lines import Reading, requirement
from gmkit.cli.prompt.short_lines import split_line, translate
from gmkit.cli.prompt.state import Prompt
from gmkit.cli.session import Session
from gmkit.errors import GmkitError
from gmkit.fight import order
from gmkit.fight.forecast import chances, odds_of
from gmkit.fight.health import health, is_out
from gmkit.fight.pairing import Planned, plan
from gmkit.fight.scene import Scene
from gmkit.games.common.block import Block, Side
from gmkit.games.common.flags import DAMAGE
from gmkit.render.characters import names, tone_of
from gmkit.render.odds import chance_text
from gmkit.render.screens import action_points, points_text, turn_facts, whose_turn
from gmkit.words import clean, width

Piece = tuple[str, str]
"""A style and its text, which is never read as markup."""
HOW_TO_BEGIN = "No one is in play. Try: scene add kestrel ironclad-enforcer"
_MOST_DICE = 30
"""Past this many, the chance would take longer than a keystroke."""
_MOST_PAIRINGS = 12
_MOST_UNFINISHED = 6
_HEALTH_LINES = 3
_NEED_LINES = 4


def status(prompt: Prompt, typed: str, columns: int) -> list[list[Piece]]:
    """Return the bar's lines. It never fails, whatever is half typed or wrong with the campaign."""
    session = prompt.quiet_session()
    try:
        if not session.scene.characters:
            return _wrapped([("bar", HOW_TO_BEGIN), ("bar", "? helps")], columns, 2)
        needs = _wrapped(
            (("need", text) for text in _needs(prompt.quiet_reading(), typed)), columns, _NEED_LINES
        )
        return [
            *needs,
            *_wrapped(_turn(session), columns, 1),
            *_health_lines(session, columns),
        ]
    except GmkitError as error:
        return _wrapped([("bad", str(error).partition("\n")[0])], columns, 1)


def _turn(session: Session) -> list[Piece]:
    scene = session.scene
    if scene.turns is None:
        return [("turn", f"Round {scene.round}"), ("bar", "n starts turns"), ("bar", "? helps")]
    then = names(
        scene.characters[who] for who in order.TurnOrder(scene, session.house).up_next(scene)
    )
    pieces = [("turn", f"Round {scene.round}"), ("turn", whose_turn(scene))]
    used = [
        points_text(scene, scene.characters[who])
        for who in scene.turns.now
        if who in scene.characters
    ]
    pieces += [("turn", text) for text in used if text and len(used) == 1]
    return [*pieces, ("bar", f"then {then or 'a new round'}")]


def _health_lines(session: Session, columns: int) -> list[list[Piece]]:
    """Show everyone's health. If they do not all fit, foes who are out are only counted."""
    scene = session.finder.with_handles(session.scene)
    everyone = order.on_screen(scene)
    lines = _wrapped(_health(session, scene, everyone), columns, _HEALTH_LINES + 1)
    if len(lines) <= _HEALTH_LINES:
        return lines
    kept = [b for b in everyone if b.side is Side.PARTY or not is_out(b, session.house)]
    out = [("bar", f"+{len(everyone) - len(kept)} out")] if len(kept) < len(everyone) else []
    return _wrapped(chain(_health(session, scene, kept), out), columns, _HEALTH_LINES)


def _health(session: Session, scene: Scene, blocks: Sequence[Block]) -> Iterable[Piece]:
    for block in blocks:
        left, mark = (
            health(block, session.house),
            ">" if turn_facts(scene, block.id)["turn"] else "",
        )
        numbers = "" if left.hp is None else f" {left.hp}/{left.max_hp}"
        conditions = "".join(f" {held.name}" for held in block.conditions)
        shares_turn = scene.turns and scene.turns.now[1:] and action_points(scene, block)
        points = f" {shares_turn}AP" if shares_turn else ""
        yield tone_of(left), f"{mark}{scene.handles[block.id]}{numbers}{points}{conditions}"


def _needs(reading: Reading, typed: str) -> list[str]:
    """Say what each player needs, once a line makes a contest. Pass over unfinished words."""
    words, session = split_line(typed[:200]), reading.session
    for kept in range(len(words), max(len(words) - _MOST_UNFINISHED, 0), -1):
        try:
            line = translate(reading, words[:kept])
            if line[0] not in ("duel", "check", "save") and line[:2] != ["npc", "use"]:
                return []
            if max(len(reading.named(word)) for word in line[1:5]) > _MOST_PAIRINGS:
                return []
            plans = [each for each in reading.foreseen(line) if not each.pairing.is_follower]
            return [_need(session, each) for each in plans[:_MOST_PAIRINGS]]
        except GmkitError as error:
            if kept == 2 and all(map(reading.named, words[:2])):
                return [str(error).partition("\n")[0]]
    return []


def _need(session: Session, planned: Planned) -> str:
    pairing, text = planned.pairing, requirement(planned).text
    if planned.plan.needs.dice > _MOST_DICE:
        return text
    # Only the chance is wanted, and damage dice could take long to count.
    has_damage = pairing.is_attack or DAMAGE in pairing.request.flags
    flags = pairing.request.flags | ({DAMAGE.key: "0"} if has_damage else {})
    plain = plan(pairing._replace(request=pairing.request._replace(flags=flags)).with_options()[0])
    deck = session.scene.deck_as_seen()
    name, chance = next(
        iter(chances(odds_of(plain if isinstance(plain, Planned) else planned, deck)).items())
    )
    return f"{text}: {chance_text(chance)} to {'hit' if name == 'hit' else 'succeed'}"


def _wrapped(pieces: Iterable[Piece], columns: int, most: int) -> list[list[Piece]]:
    lines: list[list[Piece]] = []
    room = 0
    for style, raw in pieces:
        words = clean(raw).split(" ") if width(raw) > columns else [clean(raw)]
        for at, text in enumerate(filter(None, words)):
            gap = " " if at else "  "
            if width(gap + text) > room:
                if len(lines) == most:
                    lines[-1].append(("bar", " ..."[: max(room, 0)]))
                    return lines
                lines.append([])
                room, gap = columns, ""
            lines[-1] += [("bar", gap), (style, text)]
            room -= width(gap + text)
    return lines
