"""A fight played as at a table, through the core: what `simulate` is tested and timed against.

It shares no table and no loop with the simulation. Cards are drawn and dice thrown, and the scene
itself counts turns, uses and cooldowns.
"""

from collections.abc import Sequence
from random import Random
from statistics import mean
from typing import NamedTuple

from gmkit.dice.cards import Deck
from gmkit.dice.chance import Chance
from gmkit.dice.notation import parse
from gmkit.dice.rolling import roll
from gmkit.fight.actions import NextTurn, Telegraph, UseAbility
from gmkit.fight.contests import Contest, Drain
from gmkit.fight.edits import ChangeHealth
from gmkit.fight.forecast import odds_of
from gmkit.fight.health import health, is_out
from gmkit.fight.order import has_action
from gmkit.fight.pairing import Pairing, Planned, Result, plan
from gmkit.fight.scene import Scene
from gmkit.fight.step import Action, act
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Ability, Block, Side
from gmkit.games.common.contest import Situation
from gmkit.games.common.fields import HouseRules
from gmkit.record import replace
from gmkit.simulation.states import Pair


class Ending(NamedTuple):
    won: bool
    down: set[str]
    rounds: int
    attacks: int


def step_by_step(
    scene: Scene, pair: Pair, house: HouseRules, seed: int, focus: bool = False
) -> Ending:
    return _Table(scene, pair, house, seed, focus).play()


class _Table:
    def __init__(self, scene: Scene, pair: Pair, house: HouseRules, seed: int, focus: bool) -> None:
        self.scene, self.pair, self.house, self.focus = scene, pair, house, focus
        self.chance, self.choose = Chance(seed), Random(-seed - 0.5)
        self.attacks = 0
        self.have_healed: set[str] = set()

    def play(self) -> Ending:
        first_round = last_round = self.scene.round
        while self.is_open() and self.scene.round - first_round < 100:
            for who in self.scene.turns.now if self.scene.turns else ():
                self.turn(who)
            last_round = self.scene.round
            if self.is_open():
                self.do(NextTurn())
        party = (block for block in self.scene.characters.values() if block.side is Side.PARTY)
        down = {block.id for block in party if is_out(block, self.house)}
        return Ending(not self.standing(Side.FOE), down, last_round - first_round + 1, self.attacks)

    def is_open(self) -> bool:
        return bool(self.standing(Side.PARTY) and self.standing(Side.FOE))

    def standing(self, side: Side) -> list[Block]:
        blocks = (block for block in self.scene.characters.values() if block.side is side)
        return sorted((one for one in blocks if not is_out(one, self.house)), key=self.hp)

    def foes_of(self, block: Block) -> list[Block]:
        return self.standing(Side.FOE if block.side is Side.PARTY else Side.PARTY)

    def hp(self, block: Block) -> int:
        return health(block, self.house).hp or 0

    def is_low(self, block: Block) -> bool:
        return 2 * self.hp(block) <= (health(block, self.house).max_hp or 0)

    def do(self, *actions: Action) -> list[Result]:
        step = act(replace(self.scene, deck=Deck()), self.house, *actions, chance=self.chance)
        results = [event.result for event in step.events if event.result]
        self.scene, self.attacks = step.scene, self.attacks + len(results)
        return results

    def turn(self, who: str) -> None:
        block, turns = self.scene.characters[who], self.scene.turns
        made = turns.points.count(who) if turns else 0
        if not (has_action(block, self.house) and self.is_open()):
            return
        if not made and (ability := block.ability(block.telegraphing) or self.best_ability(block)):
            self.use(block, ability)
            return
        for _ in range(made, SCHEMAS[block.system].turns.attacks):
            block = self.scene.characters[who]
            if self.is_open() and has_action(block, self.house):
                self.strike(block, self.caught(block, 1), None)

    def caught(self, user: Block, count: int) -> list[Block]:
        foes = self.foes_of(user)
        return foes[:count] if self.focus else self.choose.sample(foes, min(count, len(foes)))

    def pairings(
        self, user: Block, targets: Sequence[Block], ability: Ability | None
    ) -> list[Pairing]:
        pairings = []
        for place, target in enumerate(targets):
            if pairing := self.pair(user, target, ability):
                # Each who makes a check is an actor of its own.
                request = replace(pairing.request, place=place if pairing.is_attack else 0)
                pairing = replace(pairing, actor_id=pairing.actor.id, other_id=pairing.other.id)
                pairings.append(replace(pairing, request=request, applying=True))
        return pairings

    def strike(
        self,
        user: Block,
        targets: Sequence[Block],
        ability: Ability | None,
        *,
        is_free: bool = False,
    ) -> None:
        pairings = self.pairings(user, targets, ability)
        drain = Drain(user.id, self.rolled(ability.heals)) if ability and ability.heals else None
        for result in self.do(Contest(pairings, is_free=is_free, drain=drain)):
            if is_free or not result.pairing.rules.gives_opening(result.outcome):
                continue
            striker, struck = (
                self.scene.characters[one] for one in (result.pairing.other_id, user.id)
            )
            is_able = has_action(striker, self.house) and not striker.condition("stunned")
            if is_able and not is_out(struck, self.house):
                self.strike(striker, [struck], None, is_free=True)

    def rolled(self, amount: int | str) -> int:
        return max(roll(parse(str(amount)), self.chance.dice).total, 0)

    def use(self, user: Block, ability: Ability) -> None:
        if ability.telegraph and user.telegraphing != ability.name:
            self.do(Telegraph(user.id, ability.name))
            return
        self.do(UseAbility(user.id, ability.name, takes_turn=False))
        if ability.test or ability.attack:
            self.strike(self.scene.characters[user.id], self.caught(user, _count(ability)), ability)
        elif ability.heals is not None:
            self.have_healed.add(user.id)
            by_need = sorted(self.standing(user.side), key=lambda one: not self.is_low(one))
            amount = self.rolled(ability.heals)
            self.do(*(ChangeHealth(one.id, amount) for one in by_need[: _count(ability)]))

    def best_ability(self, user: Block) -> Ability | None:
        worths: dict[Ability | None, float] = {}
        for ability in user.abilities:
            turns = 2 if ability.telegraph else 1
            is_spent = (
                ability.uses is not None and user.ability_uses.get(ability.name, 0) >= ability.uses
            )
            if is_spent or user.ability_cooldowns.get(ability.name, 0) >= turns:
                continue
            if ability.test or ability.attack:
                worths[ability] = self.worth(user, ability) / turns
            elif self.should_heal(user, ability):
                return ability
        if not worths:
            return None
        worths = {None: self.worth(user, None) + 1e-9, **worths}
        return max(worths, key=worths.__getitem__)

    def should_heal(self, user: Block, ability: Ability) -> bool:
        can_heal = ability.heals is not None and (ability.uses or user.id not in self.have_healed)
        return bool(can_heal) and any(map(self.is_low, self.standing(user.side)))

    def worth(self, user: Block, ability: Ability | None) -> float:
        foes = self.foes_of(user)
        count = min(_count(ability), len(foes)) if ability else 1
        attacks = 1 if ability else SCHEMAS[user.system].turns.attacks
        return count * mean(
            sum(self.mean_loss(user, foe, ability, made) for made in range(attacks))
            for foe in (foes[:count] if self.focus else foes)
        )

    def mean_loss(self, user: Block, foe: Block, ability: Ability | None, made: int) -> float:
        pairing = self.pair(user, foe, ability)
        earlier = tuple(weapon.name for weapon in user.weapons[:1]) * made
        planned = plan(replace(pairing, situation=Situation(True, earlier))) if pairing else None
        if not isinstance(planned, Planned):
            return 0
        losses = odds_of(planned, Deck()).losses()
        return sum(min(loss, self.hp(foe)) * ways for loss, ways in losses.items()) / sum(
            losses.values()
        )


def _count(ability: Ability) -> int:
    targets = ability.targets or ("all" if ability.test else 1)
    return targets if isinstance(targets, int) else 1000
