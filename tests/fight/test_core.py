"""Actions, effects and the contest loop, with no command line in between."""

import copy
import pickle

from gmkit.dice.chance import Chance
from gmkit.fight.actions import EndScene, NextRound
from gmkit.fight.contests import Contest, foresee
from gmkit.fight.effects import apply
from gmkit.fight.events import EventKind
from gmkit.fight.joining import Arrival, Join
from gmkit.fight.order import in_order
from gmkit.fight.pairing import Pairing
from gmkit.fight.scene import Scene
from gmkit.fight.step import act
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Condition, End, Kind, Moment, Side
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import CommandName, Flags, Request
from gmkit.games.ghostburn.effects import SetAttitude
from gmkit.record import replace

HOUSE = HouseRules()
MARA = SCHEMAS["voidmarked"].block(Kind.PC, "Mara", {"strength": 4, "dexterity": 4})
THUG = SCHEMAS["voidmarked"].block(
    Kind.NPC, "Thug", {"tier": "minor", "strength": 3, "dexterity": 1, "physique": 3}
)
COP = SCHEMAS["ghostburn"].block(Kind.NPC, "Cop", {"threat": 6})
DAZED_FOR_2 = Condition("dazed", End(Moment.NEW_ROUND, 2))


def pairing(actor, other, **flags):
    request = Request(CommandName.DUEL, Flags(flags))
    return Pairing(actor, other, request, HOUSE, actor.id, other.id, applying=True).with_options()[
        0
    ]


def test_a_later_blow_meets_what_the_earlier_left():
    scene = Scene().put([MARA.under(Condition("distracted")), THUG])
    contest = Contest([pairing(MARA, THUG, damage="20"), pairing(THUG, MARA)])
    step = act(scene, HOUSE, contest, chance=Chance(cards="9,K"))
    assert [(event.what, event.amount) for event in step.events] == [
        (EventKind.HIT, 11),
        (EventKind.SKIPPED, 0),
        (EventKind.FALLS, 0),
    ]
    assert step.events[0].result.pairing.draws.cards == {"attack": ["9", "K"]}
    assert step.scene.characters["mara"].conditions == ()
    assert scene.characters["thug"].wounds == 0


def test_foreseeing_plans_what_playing_would():
    scene, contest = Scene().put([MARA, THUG]), Contest([pairing(MARA, THUG)])
    (planned,) = foresee(scene, HOUSE, contest)
    played = act(scene, HOUSE, contest, chance=Chance(cards="8")).events[0].result
    assert planned.plan == played.planned.plan and planned.plan.defence.bonus == 10


def test_a_key_reaches_the_typed_stats():
    assert apply(COP, SetAttitude("friendly"), HOUSE).stats.attitude == "friendly"


def test_a_round_counts_conditions_down():
    prone = Condition("prone", End(Moment.NEW_ROUND, 1))
    step = act(Scene().put([MARA.under(DAZED_FOR_2, prone)]), HOUSE, NextRound())
    assert [(e.what, e.text) for e in step.events[1:]] == [(EventKind.EXPIRES, "prone")]
    assert step.scene.characters["mara"].condition("dazed").rounds == 1


def test_an_npc_of_the_party_acts_before_the_foes_and_stays():
    ally = replace(THUG, name="Rusk", side=Side.PARTY)
    scene = act(Scene(), HOUSE, Join([Arrival([block]) for block in (THUG, MARA, ally)])).scene
    assert in_order(scene) == ["mara", "rusk", "thug"]
    assert list(act(scene, HOUSE, EndScene()).scene.characters) == ["mara", "rusk"]


def test_values_are_ordinary_python():
    block = MARA.under(DAZED_FOR_2)
    assert copy.deepcopy(block) == pickle.loads(pickle.dumps(block)) == block
