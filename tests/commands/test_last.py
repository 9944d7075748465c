import pytest


@pytest.fixture
def fight(gm):
    gm("pc new Bryn --poise 3 --frame 1 --motive 5 --add", "scene add town-watch")
    return gm


def hp(gm, who="bryn"):
    return gm.get(f"health {who}", "hp")


def test_a_loss_is_corrected_and_never_applied_twice(fight):
    assert fight.get("save bryn --against town --dice 1,1,1 --apply", "loss") == 6
    assert fight.get("last --defend --dice 3,3,6", "score", "loss") == (3, 3)
    assert hp(fight) == 7
    assert fight.get("last --apply", "defend.dice") == [3, 3, 6]
    assert hp(fight) == 7
    fight("undo", "undo")
    assert hp(fight) == 4


def test_nothing_is_applied_until_asked(fight):
    fight("save bryn --against town --dice 1,1,1", "last --defend --score 0")
    assert hp(fight) == 10
    fight("last --apply")
    assert hp(fight) == 5


def test_a_twist_turns_an_applied_miss_into_a_hit(fight):
    fight("duel bryn town --dice 1,4,5 --apply --damage 4")
    assert fight.get("last --twist --dice 3,6", "hit", "loss") == (True, 2)
    assert hp(fight, "town") == 1


def test_one_characters_part(fight):
    fight("scene add tamsin", "duel town bryn,tamsin --score 0,0 --apply")
    assert fight.each("last tam --defend --score 9", "loss") == [1]
    assert (hp(fight), hp(fight, "tamsin")) == (4, 7)
    assert fight.each("last", "loss") == [6, 1]
    fight.refuses("last nobody", "bryn", "tamsin")


def test_a_defend_that_stops_the_blow_leaves_the_player_staggered(fight):
    fight("health bryn --to 0", "condition add bryn staggered")
    fight("save bryn --against town --score 0 --edge 5 --apply")
    assert fight.get("health bryn", "level") == "fallen"
    fight("last --defend --score 0")
    assert fight.get("health bryn", "hp", "level") == (-1, "staggered")


def test_drama_flips_once(gm):
    gm("check heavy resilience --tn 12")
    cards = gm.get("last --drama", "cards")
    assert gm.get("last --drama", "cards") == cards != []
    assert gm.get("deck", "remaining") == 53


def test_it_shows_the_same_result_and_writes_nothing(gm):
    gm("scene add kestrel ashen", "condition add kestrel distracted")
    first = gm.one("duel kestrel ashen --mod 20 --rule voidmarked.critical=joker --seed 1")
    files = gm.files()
    assert gm.one("last") | {"steps": 0} == first | {"steps": 0}
    assert gm.files() == files


def test_damage_can_be_given_afterwards(gm):
    gm("npc new A --hp 6 --add", "duel pc a --cards 9")
    gm.refuses("last --apply", "--damage")
    gm("last --damage 20 --apply", "last --damage 1d4 --dice 2")
    assert hp(gm, "a") == 4


def test_the_target_is_followed_through_a_rename_but_not_replaced(gm):
    gm(
        "npc new A --hp 6 --add",
        "duel pc a --cards 9 --damage 2",
        "npc set a --name B",
        "last --apply",
    )
    assert hp(gm, "b") == 4
    gm("scene remove b", "npc new B --add")
    assert "has left the scene" in gm("last --damage 5")
    assert gm.get("health b", "wounds") == 0


def test_choices_that_do_nothing_say_so_and_those_that_do_not_fit_are_errors(fight):
    fight.refuses("last", "no duel")
    fight("save bryn --against town --dice 3,3,3")
    fight.refuses("last --twist", "no Twist")
    assert "does nothing" in fight("last --defend --dice 1,1,1")
    fight.refuses("last --drama", "voidmarked")
    fight("check bryn poise --vs 1 --dice 3,3,3")
    assert "does nothing" in fight.run("last --twist --get score").err
    fight.refuses("last --defend", "--defend")
    fight.refuses("last --apply", "check")


def test_a_correction_brings_a_condition_back_with_its_rounds(fight):
    fight("health bryn --to 0", "condition add bryn staggered --rounds 3")
    fight("save bryn --against town --score 0 --edge 5 --apply", "last --defend --score 0")
    assert fight.get("health bryn", "condition_rounds") == {"staggered": 3}
