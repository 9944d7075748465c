"""Who acts after whom."""

from collections.abc import Iterable, Sequence

from gmkit.fight.scene import Scene, Turns
from gmkit.fight.wounds import is_out
from gmkit.games import GAMES
from gmkit.games.common.block import Block
from gmkit.games.common.house_rules import HouseRules


def groups(scene: Scene) -> list[list[str]]:
    """Those who share each turn, in order: the GM's, then the players, then the NPCs."""
    characters = scene.characters
    usual = sorted(characters, key=lambda who: characters[who].kind != "pc")
    shared: dict[tuple[str, str], list[str]] = {}
    for who in dict.fromkeys([*scene.order, *usual]):
        block = characters[who]
        shares = block.kind == "npc" and GAMES[block.system].copies_share_turn
        shared.setdefault((block.system, block.family) if shares else ("", who), []).append(who)
    return list(shared.values())


def in_order(scene: Scene) -> list[str]:
    return [who for group in groups(scene) for who in group]


def put_first(scene: Scene, ids: Iterable[str]) -> Scene:
    return scene._replace(order=tuple(dict.fromkeys([*ids, *scene.order])))


def has_action(block: Block, house: HouseRules) -> bool:
    return not is_out(block, house) and not block.among(GAMES[block.system].no_action)


def waiting(scene: Scene, house: HouseRules) -> list[str]:
    """Those who will still act in this round, in order."""
    turns = scene.turns or Turns()
    done = {*turns.now, *turns.acted}
    return [w for w in in_order(scene) if w not in done and has_action(scene.characters[w], house)]


def up_next(scene: Scene, house: HouseRules) -> list[str]:
    """Whoever the turn goes to when the GM names no one."""
    left = waiting(scene, house)
    targets = [who for who in (scene.turns or Turns()).targets if who in left]
    return with_copies(scene, (targets or left)[:1], house)


def with_copies(scene: Scene, ids: Sequence[str], house: HouseRules) -> list[str]:
    """These, and those who are waiting to share a turn with any of them that is."""
    left = set(waiting(scene, house))
    everyone = groups(scene)
    sharing = {who for group in everyone if left.intersection(group, ids) for who in group}
    chosen = {*ids, *(sharing & left)}
    return [who for group in everyone for who in group if who in chosen]
