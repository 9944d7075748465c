"""In METTLE, any Action of an NPC's is resisted by a Save."""

from fractions import Fraction
from itertools import product

import pytest

from casts import METTLE

DRAKE = (
    "pc new Tam poise 4 frame 3 armor 2 --add",
    "pc new Una poise 2 frame 1 --add",
    "npc new Drake 5D+5 --ability 'Breath,test=POISE(vs4),damage=8' --add",
    "npc set drake --ability 'Gust,test=POISE(vs4),damage=2d6+10,half,inflicts=blinded'",
)


@pytest.mark.parametrize(
    ("words", "loss"),
    [
        ("breath tam --dice 1,1,4,4", 8 - 2 - 5),
        ("breath tam --dice 3,3,4,4", 0),
        ("breath una --dice 1,1", 8 - 1),
        ("gust tam --dice 3,4,1,1,4,4", 17 - 2 - 5),
        ("gust tam --dice 3,4,3,3,4,4", 17 // 2 - 5),
        ("breath una --defend --dice 1,1,3,3", 8 - 1 - 2),
    ],
)
def test_edge_and_soak_come_off_an_ability(gm, words, loss):
    gm(*DRAKE)
    assert gm.get(f"npc use drake {words}", "loss") == loss


def test_its_damage_is_rolled_once_and_it_is_credited(gm):
    gm(*DRAKE, "next drake")
    results = gm.all("play drake gust all 6/2 2/0 --dice 1,1")
    assert [(one["who"], one["loss"], one["inflicts"]) for one in results] == [
        ("tam", 12 // 2 - 5, []),
        ("una", 12 - 1, ["blinded"]),
    ]
    assert gm.get("recap", "dealt") == {"drake": 12}
    assert "Tam Saves against Drake's ability, and loses 1." in gm("recap")


def test_it_allows_a_late_defend_and_no_twist(gm):
    gm(*DRAKE, "play drake breath una 1/1")
    gm.refuses("play twist", "no Twist")
    assert gm.get("play defend 1/1", "loss") == 8 - 1 - 1 - 1
    assert gm.get("health una", "wounds") == 5


def test_its_odds(gm):
    gm(*DRAKE)
    losses = []
    for faces in product(range(1, 7), repeat=2):
        score, edge = sum(face for face in faces if face < 4), sum(face > 3 for face in faces)
        losses.append(0 if score > 4 else 8 - edge - 1)
    mean = gm.get("npc use drake breath una --odds", "exact.mean_loss")
    assert Fraction(mean) == Fraction(sum(losses), 36)


def test_a_bare_check_is_not_soaked(gm):
    gm(*DRAKE)
    assert gm.get("check tam poise --vs 4 --damage 8 --dice 1,1,4,4", "loss") == 8


def test_a_rattle_makes_rallies_harder_until_one_succeeds(gm):
    gm(*METTLE, "health bryn -4")
    dice, difficulty = gm.get("save bryn g1 --kind rattle --dry-run", "dice", "difficulty")
    assert (len(dice), difficulty) == (4, 3)
    gm("play g1 rattles bryn 3/1")
    assert gm.get("play bryn rally 6/0", "difficulty", "success") == (4 + 2, False)
    assert gm.get("play bryn rally 8/0", "difficulty", "success") == (5 + 2, True)
    assert gm.get("health bryn", "conditions") == []


def test_being_rattled_ends_with_the_scene(gm):
    gm(*METTLE, "play g1 rattles bryn 3/1", "scene end")
    assert gm.get("health bryn", "conditions") == []


@pytest.mark.parametrize(
    ("line", "then"),
    [
        ("bryn parley g2 5/1", "guard-2"),
        ("bryn rattle g2 5/1", "guard-2"),
        ("g1 parley cole 1/1", "cole"),
    ],
)
def test_the_turn_passes_to_the_target_of_any_action(gm, line, then):
    gm(*METTLE, "next", f"play {line}")
    assert gm.get("next", "turn") == [then]


def test_a_defend_may_be_twisted(gm):
    gm(*METTLE, "play g1 bryn 0/0")
    assert "may Twist" in gm("last --defend --dice 1,4,4,4,4")
    # Damage 7, less Soak 2, and 2 + 1 Edge for a Defend that now succeeds.
    assert gm.get("last --twist --dice 2,2,2,5", "loss") == 7 - 2 - 3
    assert gm.get("health bryn", "wounds") == 2


def test_a_failed_aid(gm):
    gm(*METTLE, "health cole --to -3")
    assert gm.get("play bryn aid cole 1/0", "brings") == ["The patient dies."]


def test_a_concept_that_fits_a_fight(gm):
    gm(*METTLE, "npc new Duelist concept 6 nature 2 frame 1 --use-concept --add")
    assert gm.get("npc tn duelist", "attack_difficulty", "parley_difficulty", "damage") == (6, 2, 3)
    assert gm.get("duel duelist bryn", "difficulty") == 6
    assert gm.get("save bryn duelist --kind parley", "difficulty") == 2
