"""What is on the sheets, and can have no part in a simulation."""

from gmkit.fight.scene import Scene
from gmkit.games import game_of
from gmkit.games.common.block import Block, unnumbered
from gmkit.simulation.lineup import Lineup
from gmkit.simulation.states import NO_ATTACK, State


def left_out(scene: Scene, lineup: Lineup) -> list[str]:
    names: list[str] = []
    for side, others in ((lineup.party, lineup.foes), (lineup.foes, lineup.party)):
        # One of each sheet will do.
        facing = list({lineup.states[one].sheet: lineup.states[one] for one in others}.values())
        for who in {lineup.states[one].sheet: one for one in sorted(side)}.values():
            names += _of_one(scene.characters[lineup.ids[who]], lineup.states[who], facing, lineup)
    return list(dict.fromkeys(names))


def _of_one(block: Block, state: State, facing: list[State], lineup: Lineup) -> list[str]:
    known, owner = lineup.known, unnumbered(block.name)[0]
    played = [
        power.ability
        for power in state.powers
        if power.is_healing
        or not state.acts
        or any(known.power_table(power, state, foe, 0, None) is not NO_ATTACK for foe in facing)
    ]
    names = [ability.name for ability in block.abilities if ability not in played]
    own = list(game_of(block).unplayed(block, [foe.block for foe in facing]))
    if state.acts and all(known.table(state, foe, 0) is NO_ATTACK for foe in facing):
        own.append("attack")
    if not known.style.plays_sheets:
        own += [held.name for weapon in block.weapons for held in weapon.inflicts]
    return [*names, *(f"{owner}'s {thing}" for thing in own)]
