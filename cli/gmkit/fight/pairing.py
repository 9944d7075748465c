"""One character against another, with all that it takes to play it again."""

from typing import Any, NamedTuple

from gmkit.dice.chance import Draws
from gmkit.games import GAMES
from gmkit.games.common.block import Block, Condition
from gmkit.games.common.contest import ContestRules, Situation
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Request

CONTESTS = {"duel": "attack", "save": "attack", "check": "check"}
"""The module of a game's rules that each command uses."""


class Applied(NamedTuple):
    loss: int
    wounds: int
    """What is still there of what the loss really took, which is less when health stopped at 0."""
    ended: tuple[Condition, ...] = ()
    healed: int = 0
    """How much of it has been healed since."""
    inflicted: tuple[str, ...] = ()
    restored: int = 0
    """The health that it really gave back, if it was no blow."""


class Pairing(NamedTuple):
    actor: Block
    other: Block
    """Both as they were before it. The actor attacks, is saved against, or is tested."""
    request: Request
    house: HouseRules
    options: Any = None
    """What the game made of the request. The fight passes them on, and never reads flags."""
    actor_with: tuple[str, ...] = ()
    other_with: tuple[str, ...] = ()
    """Conditions for this pairing alone."""
    actor_id: str = ""
    target_id: str = ""
    """Who in the scene acts, and who would take the loss; empty for anyone else."""
    draws: Draws | None = None
    applied: Applied | None = None
    situation: Situation = Situation()
    spent_action: bool = False
    """Whether it has cost the target its Action."""

    @property
    def is_attack(self) -> bool:
        return CONTESTS[self.request.command] == "attack"

    @property
    def rules(self) -> ContestRules:
        rules: ContestRules = GAMES[self.actor.system].part(CONTESTS[self.request.command])
        return rules
