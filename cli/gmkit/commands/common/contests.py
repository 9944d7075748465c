"""Runs all the pairings of a `duel`, `save` or `check`, as results or as odds."""

from collections.abc import Iterator, Sequence

from gmkit import limits
from gmkit.campaign.last import Pairing, store_pairing
from gmkit.campaign.scene import Scene
from gmkit.campaign.who import Found
from gmkit.chance.source import Source
from gmkit.commands.common.playing import Settled, play, settle
from gmkit.commands.shell.options import flag_signs, wants_odds
from gmkit.commands.shell.session import Answer, Session
from gmkit.errors import CannotActError, InputError
from gmkit.games.choosing import Sign
from gmkit.games.doubts import entry_doubts
from gmkit.games.flags import Flags
from gmkit.games.keys import FIELDS, read_weapon
from gmkit.output.printing import Page
from gmkit.report import Report

Turns = tuple[Found, list[Settled]]
"""An actor, and its contest with each of the others."""


def contest(
    session: Session,
    actors: Sequence[Found],
    others: Sequence[Found],
    signs: Sequence[Sign] = (),
    test: str = "",
) -> Answer:
    """Each actor against each of the others. `signs` are what else tells the game."""
    limits.CONTESTS.check(len(actors) * len(others), "That many")
    flags = session.flags
    odds, applying, fresh = wants_odds(flags), flags.on("apply"), flags.on("fresh")
    signs = [*signs, *flag_signs(session.command, flags.given)]
    plans, skipped = list[Turns](), list[CannotActError]()
    for actor in actors:
        try:
            pairings = _pairings(session, actor, others, signs, test)
            plans.append((actor, [settle(pairing, flags) for pairing in pairings]))
        except CannotActError as error:
            if not actor.several:
                raise
            skipped.append(error)
    everything = [settled for _, turns in plans for settled in turns]
    if not everything:
        raise skipped[0] if skipped else InputError("A character cannot face itself.")
    if "weapon" in flags.given:
        game = everything[0].pairing.actor.system
        for doubt in entry_doubts(
            read_weapon(flags.given["weapon"], game), FIELDS[game]["weapons"]
        ):
            session.warn(doubt)
    source = session.source(session.scene)
    flags.refuse_unasked(f"this {session.command}")

    scene = None
    if odds:
        from gmkit.commands.common.contest_odds import contest_odds

        reports = contest_odds(everything, None if fresh else source.deck)
    else:
        contests = [each.contest for each in everything]
        source.expect(sum(each.cards for each in contests), sum(each.dice for each in contests))
        scene, reports = _play_all(plans, flags, source, session.scene, applying, skipped)
    asides = [f"Skipped: {error}" for error in skipped]
    # Every later command would have to read them all.
    if scene and len(scene.last) > limits.REPLAYED.most:
        scene = scene._replace(last=())
        asides.append(f"That is past the limit of {limits.REPLAYED}; 'gmkit undo' still works.")
    return Answer(Page(reports), scene, asides)


def _pairings(
    session: Session, actor: Found, others: Sequence[Found], signs: Sequence[Sign], test: str
) -> Iterator[Pairing]:
    given = session.flags.given
    kept = {name: given[name] for name in given if name not in ("apply", "cards", "dice")}
    facing = (o for o in others if not (o.in_scene and actor.in_scene and o.block == actor.block))
    for turn, other in enumerate(facing):
        blocks = actor.block, other.block
        game = session.game(*(Sign(b.name, (b.system,)) for b in blocks if b.system), *signs)
        ours, theirs = (block._replace(system=game) for block in blocks)
        target = theirs.id if other.in_scene and session.command != "check" else ""
        yield Pairing(session.command, ours, theirs, kept, session.rules(), test, turn, target)


def _play_all(
    plans: Sequence[Turns],
    flags: Flags,
    source: Source,
    scene: Scene,
    applying: bool,
    skipped: list[CannotActError],
) -> tuple[Scene, list[Report]]:
    reports, parts = [], []
    for actor, turns in plans:
        acting = scene.characters[actor.block.id] if actor.in_scene else turns[0].pairing.actor
        for settled in turns:
            pairing = settled.pairing
            # An earlier pairing may have wounded either side, or spent a condition.
            facing = scene.characters.get(pairing.target, pairing.other)
            try:
                if (acting, facing) != (pairing.actor, pairing.other):
                    settled = settle(pairing._replace(actor=acting, other=facing), flags)
            except CannotActError as error:
                skipped.append(error)
                source.skip(cards=True, dice=True)
                break
            if spent := list(filter(acting.has, settled.contest.spends)):
                acting = acting.without(*spent)
                scene = scene.put([acting]) if actor.in_scene else scene
                ended = [f"{acting.name} is no longer {name}." for name in spent]
                settled = settled._replace(notes=[*settled.notes, *ended])
            scene, pairing, report = play(settled, source, scene, applying)
            parts.append(store_pairing(pairing))
            reports.append(report)
    source.finish()
    return scene._replace(deck=source.deck, last=parts), reports
