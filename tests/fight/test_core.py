"""Actions, effects and the contest loop, with no command line in between."""

import copy
import pickle

import pytest

from gmkit.dice.chance import Chance
from gmkit.fight import actions
from gmkit.fight.contests import Contest, foresee, play
from gmkit.fight.effects import apply, settle, take_back
from gmkit.fight.events import What
from gmkit.fight.joining import join
from gmkit.fight.order import in_order
from gmkit.fight.pairing import Pairing
from gmkit.fight.scene import Scene
from gmkit.fight.step import act
from gmkit.fight.turns import next_round
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Condition, End, Kind, Moment, Side
from gmkit.games.common.contest import Healing, Inflict, Lift, Loss, SetKey
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import CommandName, Flags, Request

HOUSE = HouseRules()
MARA = SCHEMAS["voidmarked"].block(Kind.PC, "Mara", {"strength": 4, "dexterity": 4})
THUG = SCHEMAS["voidmarked"].block(
    Kind.NPC, "Thug", {"tier": "minor", "strength": 3, "dexterity": 1, "physique": 3}
)
COP = SCHEMAS["ghostburn"].block(Kind.NPC, "Cop", {"threat": 6})
DAZED_FOR_2 = Condition("dazed", End(Moment.NEW_ROUND, 2))


def pairing(actor, other, **flags):
    request = Request(CommandName.DUEL, Flags(flags))
    return Pairing(actor, other, request, HOUSE, actor.id, other.id).with_options()[0]


def test_a_later_blow_meets_what_the_earlier_left():
    scene = Scene().put([MARA.under(Condition("distracted")), THUG])
    contest = Contest([pairing(MARA, THUG, damage="20"), pairing(THUG, MARA)], applying=True)
    step = act(scene, HOUSE, play, contest, Chance(cards="9,K"))
    assert [(event.what, event.amount) for event in step.events] == [
        (What.HIT, 11),
        (What.SKIPPED, 0),
        (What.FALLS, 0),
    ]
    assert step.events[0].draws.cards == {"attack": ["9", "K"]}
    assert step.scene.characters["mara"].conditions == ()
    assert scene.characters["thug"].wounds == 0


def test_foreseeing_plans_what_playing_would():
    scene, contest = Scene().put([MARA, THUG]), Contest([pairing(MARA, THUG)])
    (planned,) = foresee(scene, HOUSE, contest)
    played = act(scene, HOUSE, play, contest, Chance(cards="8")).events[0].result
    assert planned.plan == played.planned.plan and planned.plan.defence.bonus == 10


def test_an_earlier_pairing_is_mended_and_the_later_stands():
    blows = [pairing(MARA, THUG, total="12", damage=damage) for damage in ("2", "5")]
    scene = act(
        Scene().put([MARA, THUG]), HOUSE, play, Contest(blows, applying=True), Chance()
    ).scene
    first = scene.last[0]
    request = first.request._replace(flags=first.request.flags | {"total": "3"})
    mended = first._replace(request=request).with_options()[0]
    step = act(scene, HOUSE, play, Contest([mended], mending=True), Chance())
    assert step.scene.characters["thug"].wounds == 5
    assert [each.applied_loss for each in step.scene.last] == [0, 5]
    assert [(e.what, e.amount, e.again) for e in step.events] == [(What.MISS, -2, True)]


@pytest.mark.parametrize(
    "effect",
    [
        Loss(7),
        Loss(100),
        Healing(2),
        Healing(100),
        Inflict(DAZED_FOR_2),
        Inflict(Condition("prone", End(Moment.TURN_END))),
        Lift("prone"),
        SetKey("attitude", "hostile"),
    ],
)
def test_every_effect_can_be_taken_back(effect):
    before = COP._replace(wounds=4).under(Condition("prone"))
    after, applied = apply(before, effect, HOUSE)
    assert after != before and take_back(after, applied, HOUSE) == before


def test_a_key_reaches_the_typed_stats():
    assert apply(COP, SetKey("attitude", "friendly"), HOUSE)[0].stats.attitude == "friendly"


def test_a_new_outcome_replaces_the_old_one():
    hit, receipts = settle(COP, [Loss(8), Inflict(DAZED_FOR_2)], (), HOUSE)
    after, _ = settle(hit, [Loss(3), SetKey("attitude", "hostile")], receipts, HOUSE)
    assert (after.wounds, after.conditions, after.stats.attitude) == (3, (), "hostile")


def test_a_round_counts_conditions_down():
    prone = Condition("prone", End(Moment.NEW_ROUND, 1))
    step = act(Scene().put([MARA.under(DAZED_FOR_2, prone)]), HOUSE, next_round)
    assert [(e.what, e.text) for e in step.events[1:]] == [(What.EXPIRES, "prone")]
    assert step.scene.characters["mara"].condition("dazed").rounds == 1


def test_an_npc_of_the_party_acts_before_the_foes_and_stays():
    ally = THUG._replace(name="Rusk", side=Side.PARTY)
    scene = act(Scene(), HOUSE, join, [[THUG], [MARA], [ally]]).scene
    assert in_order(scene) == ["mara", "rusk", "thug"]
    assert list(act(scene, HOUSE, actions.end_scene).scene.characters) == ["mara", "rusk"]


def test_values_are_ordinary_python():
    block = MARA.under(DAZED_FOR_2)
    assert copy.deepcopy(block) == pickle.loads(pickle.dumps(block)) == block
