"""Who fights in a simulation, checked before any fight is played."""

from collections.abc import Sequence

from gmkit import limits
from gmkit.campaign.who import SCENE, Found, match
from gmkit.commands.editing import once_each
from gmkit.commands.pairings import with_options
from gmkit.commands.session import Session
from gmkit.errors import AmbiguousError, InputError
from gmkit.fight import order
from gmkit.fight.arrivals import unrolled_copies
from gmkit.fight.contests import plan
from gmkit.fight.events import Planned
from gmkit.fight.joining import Joining
from gmkit.fight.pairing import Pairing
from gmkit.fight.scene import Scene
from gmkit.fight.wounds import health, is_out
from gmkit.games import GAMES
from gmkit.games.common.block import Block, unnumbered
from gmkit.games.common.flags import Request
from gmkit.simulation.states import Pair
from gmkit.words import listing


def gathered(session: Session, words: Sequence[str]) -> Scene:
    """Those named; or else the scene; or, if that is empty, whoever is piped in."""
    found = once_each(session.sheets(words)) if words else session.finder.place(SCENE)
    found = found or session.finder.piped()
    found = [each for each in found if session.shared.system in (None, each.block.system)]
    staying = {each.block.id for each in found if each.in_scene}
    scene = session.scene.without(session.scene.characters.keys() - staying) if staying else Scene()
    joining = Joining(scene, session.house)
    for each in found:
        if not each.in_scene:
            # One roll of health for all the fights would move the answer far past its margin.
            joining.add(unrolled_copies(each.block, None))
    return joining.scene


def varied(session: Session, scene: Scene, word: str) -> Block:
    """A fresh copy of the NPC that --vary names."""
    stem = unnumbered(word)[0]
    fighting = [
        Found(block._replace(name=unnumbered(block.name)[0])) for block in scene.characters.values()
    ]
    try:
        found = (
            session.finder.by_handle(word)
            or match(stem, {each.block.id: each for each in fighting}.values())
            or session.sheets([word])
        )
        blocks = [each.block for each in found]
    except AmbiguousError as error:
        blocks = session.one_family(error)
    if len({block.family for block in blocks}) > 1 or blocks[0].kind != "npc":
        raise InputError(
            f"--vary takes one NPC, not {listing((b.name for b in blocks), 'and', 3)}."
        )
    return blocks[0]._replace(name=unnumbered(blocks[0].name)[0], wounds=0, conditions=())


def with_copies(session: Session, scene: Scene, npc: Block, count: int) -> Scene:
    """Those who are there and standing come first, as they are."""
    family = [b for b in scene.characters.values() if b.kind == "npc" and b.family == npc.family]
    staying = [block.id for block in family if not is_out(block, session.house)][:count]
    joining = Joining(scene.without(b.id for b in family if b.id not in staying), session.house)
    if count > len(staying):
        joining.add(unrolled_copies(npc, count - len(staying)))
    return joining.scene


def led_by(scene: Scene, side: str | None) -> Scene:
    """`pcs` or `npcs` begin a fresh round."""
    if side is None:
        return scene
    first = [who for who in order.in_order(scene) if f"{scene.characters[who].kind}s" == side]
    return order.put_first(scene._replace(turns=None), first)


def pairer(session: Session, damage: str | None) -> Pair:
    def pair(attacker: Block, target: Block) -> Pairing:
        pairing, _ = with_options(Pairing(attacker, target, Request("duel", {}), session.house))
        if damage is None or _damage_is_known(pairing):
            return pairing
        return with_options(pairing._replace(request=Request("duel", {"damage": damage})))[0]

    return pair


def _damage_is_known(pairing: Pairing) -> bool:
    # Without its conditions, since one that stops it attacking may end.
    planned = plan(pairing._replace(actor=pairing.actor._replace(conditions=(), wounds=0)))
    return not isinstance(planned, Planned) or planned.plan.needs.damage_known


def verify(session: Session, scene: Scene, pair: Pair) -> None:
    standing = [b for b in scene.characters.values() if not is_out(b, session.house)]
    if len(games := {b.system: b.name for b in scene.characters.values()}) > 1:
        sides = listing((f"{name} is {GAMES[game].title}" for game, name in games.items()), "and")
        raise InputError(f"A fight is of one game, but {sides}. Name who fights, or give --system.")
    players, npcs = ([b for b in standing if b.kind == kind] for kind in ("pc", "npc"))
    if not players or not npcs:
        missing = "NPC" if players else "player" if npcs else "player or NPC"
        raise InputError(
            f"A fight needs both sides, and there is no {missing} standing. "
            "Name who fights, or add them to the scene."
        )
    sheets = [len({repr(block.stats) for block in side}) for side in (players, npcs)]
    limits.MATCHES.check(sheets[0] * sheets[1], "This fight")
    if untracked := [b.name for b in standing if health(b, session.house).hp is None]:
        raise InputError(
            f"No health is known for {listing(untracked, 'or', 10)}. "
            "Give it with 'gmkit npc set WHO --hp N'."
        )
    unknown = [
        b.name
        for b in standing
        if not _damage_is_known(pair(b, (npcs if b.kind == "pc" else players)[0]))
    ]
    if unknown:
        raise InputError(
            f"No damage is known for {listing(unknown, 'or', 10)}. "
            "Give --damage X, or a weapon that has it."
        )
