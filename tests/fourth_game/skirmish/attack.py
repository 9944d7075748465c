from typing import NamedTuple

from gmkit.dice.weights import regroup
from gmkit.games.common.contest import Case, Effects, Needs, Odds

D20 = range(1, 21)


class Plan(NamedTuple):
    ac: int
    bonus: int
    damage: int
    needs: Needs = Needs(dice=1, damage_known=True)

    def loss(self, face):
        return self.damage if face + self.bonus >= self.ac else 0


class Outcome(NamedTuple):
    face: int
    loss: int
    effects: Effects = Effects()


def plan(attacker, target, options, house, situation):
    ac = options.get("ac", target.keys.get("ac", 10))
    return Plan(ac, 5 if "luck" in options else 0, 3 if options.get("edge") == "sharp" else 2)


def resolve(plan, dealer):
    (face,) = dealer.dice("roll").throw(1, D20)
    return Outcome(face, plan.loss(face))


def odds(plan, deck):
    losses = regroup(dict.fromkeys(D20, 1), plan.loss)
    return Odds(("hit",), regroup(losses, lambda loss: Case(("hit",) if loss else (), loss)))
