"""Each game's rules and the fight core, with no command line in between."""

from fractions import Fraction

import pytest

from gmkit.dice.cards import Deck
from gmkit.dice.chance import Chance, Dealer
from gmkit.dice.pools import Throw
from gmkit.errors import CannotActError
from gmkit.fight.actions import NextRound, Replay, act
from gmkit.fight.contests import Contest
from gmkit.fight.events import Ended, Resolved, Skipped
from gmkit.fight.forecast import chances
from gmkit.fight.pairing import Pairing
from gmkit.fight.scene import Scene
from gmkit.games.common.block import Block, Condition, End
from gmkit.games.common.contest import Situation
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Request
from gmkit.games.ghostburn import attack as ghostburn
from gmkit.games.mettle import attack as mettle
from gmkit.games.mettle.throwing import Choices
from gmkit.games.voidmarked import attack as voidmarked

HOUSE = HouseRules()
MARA = Block(
    "pc",
    "voidmarked",
    "Mara",
    {"strength": 4, "dexterity": 4, "weapons": [{"name": "axe", "damage": "1d8+2"}]},
)
THUG = Block(
    "npc", "voidmarked", "Thug", {"tier": "minor", "strength": 3, "dexterity": 1, "physique": 3}
)
COP = Block(
    "npc",
    "ghostburn",
    "Cop",
    {"threat": 6, "weapons": [{"name": "gun", "damage": "5/8/12", "group": "small arms"}]},
)
VEX = Block("pc", "ghostburn", "Vex", {"max_hp": 30, "armor": "soft armor"})
GUARD = Block(
    "npc", "mettle", "Guard", {"extra": "3D+3", "weapons": [{"name": "baton", "hit": 1, "dm": 1}]}
)
BRYN = Block("pc", "mettle", "Bryn", {"poise": 5, "frame": 2})


def resolve(rules, attacker, target, options=None, **typed):
    plan = rules.plan(attacker, target, options or rules.Options(), HOUSE, Situation())
    return rules.resolve(plan, Dealer(Chance(**typed), Deck()))


@pytest.mark.parametrize(
    ("card", "hit", "critical", "loss"),
    [("7", False, False, 0), ("8", True, False, 5), ("RJ", True, True, 10)],
)
def test_voidmarked_a_card_and_half_strength_against_tn_10(card, hit, critical, loss):
    outcome = resolve(voidmarked, MARA, THUG, cards=card, dice="3")
    assert (outcome.hit, outcome.critical, outcome.loss) == (hit, critical, loss)


def test_voidmarked_a_tie_avoids_a_minor_npc():
    assert [resolve(voidmarked, THUG, MARA, cards=card).hit for card in "56"] == [True, False]


def test_voidmarked_odds_count_the_cards_from_8_up():
    odds = voidmarked.odds(
        voidmarked.plan(MARA, THUG, voidmarked.Options(), HOUSE, Situation()), Deck()
    )
    assert chances(odds) == {"hit": Fraction(6 * 4 + 1, 54), "critical": Fraction(1, 54)}


@pytest.mark.parametrize(
    ("dice", "outcome", "damage", "loss"),
    [("7,7", "cool", 12, 8), ("4,4", "success", 8, 5), ("1,1", "fade", 8, 5)],
)
def test_ghostburn_rated_armor_moves_damage_a_place_down(dice, outcome, damage, loss):
    result = resolve(ghostburn, COP, VEX, dice=dice)
    assert (result.roll.outcome, result.damage, result.loss) == (outcome, damage, loss)


def test_ghostburn_hurt_is_a_step_harder_and_defeated_cannot_roll():
    assert (
        ghostburn.plan(
            COP._replace(wounds=15), VEX, ghostburn.Options(), HOUSE, Situation()
        ).trick.dl
        == 20
    )
    with pytest.raises(CannotActError):
        ghostburn.plan(COP._replace(wounds=27), VEX, ghostburn.Options(), HOUSE, Situation())


def test_mettle_the_published_save():
    outcome = resolve(mettle, GUARD, BRYN, dice="2,1,5,5,4")
    assert (outcome.thrown.throw, outcome.hit, outcome.loss) == ((3, 3), True, 7 - 3 - 2)


def test_mettle_an_npcs_defend_adds_1_to_soak():
    options = mettle.Options(choices=Choices(announced=Throw(4, 4)), defend=True)
    assert resolve(mettle, BRYN, GUARD, options).loss == 2 + 4 - (3 + 1)


def pairing(actor, other, **options):
    options = voidmarked.Options(**options)
    return Pairing(
        actor, other, Request("duel", {}), HOUSE, options, actor_id=actor.id, target_id=other.id
    )


def test_a_contest_gives_a_new_scene_and_events():
    scene = Scene().put([MARA.under(Condition("distracted")), THUG])
    action = Contest([pairing(MARA, THUG, damage=20), pairing(THUG, MARA)], applying=True)
    after, (first, second) = act(scene, action, Chance(cards="9,K"))
    assert isinstance(first, Resolved) and first.spent == (Condition("distracted"),)
    assert isinstance(second, Skipped) and second.state == "down"
    assert (scene.characters["thug"].wounds, after.characters["thug"].wounds) == (0, 11)
    again = after.last[0]._replace(options=voidmarked.Options(damage=4))
    assert act(after, Replay({0: again}), Chance())[0].characters["thug"].wounds == 4


def test_a_round_counts_conditions_down():
    dazed, prone = Condition("dazed", End("round", 1)), Condition("prone", End("round", 2))
    before = MARA.under(dazed, prone)
    scene, events = act(Scene().put([before]), NextRound(HOUSE), Chance())
    assert [
        (event.bearer.name, event.condition) for event in events if isinstance(event, Ended)
    ] == [("Mara", dazed)]
    assert scene.characters["mara"].conditions == (Condition("prone", End("round", 1)),)
