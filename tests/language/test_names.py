"""Whatever names are in the scene, a line acts on those whom it names, or is refused."""

import random

import pytest

from casts import VOIDMARKED

# They begin as gmkit's words do, or are such words, or begin as each other's names do.
NAMES = """
    Mara Marah Marshal Healer Runner Hitman Hit Dazed Cover Coverly Attacker Full Fuller Dex
    Dexter Kill Killian Ally Allyson Andy Notary Forger Party Toby Status Nova Axe Sword Takeo Oops
"""


def who_changed(before, after):
    return {who for who, block in after.characters.items() if block != before.characters[who]}


@pytest.mark.parametrize("seed", range(25))
def test_a_line_acts_on_those_it_names_or_is_refused(gm, seed):
    chance = random.Random(seed)
    names = chance.sample(NAMES.split(), 6)
    for kind, some in (("pc", names[:3]), ("npc", names[3:])):
        gm(*(f"{kind} new {name} --hp 50 --wounds 9 --str 1 --add" for name in some))
    handles, understood = gm.scene().handles, 0
    for _ in range(12):
        one, friend = (name.lower() for name in chance.sample(names[:3], 2))
        foe = chance.choice(names[3:]).lower()
        line, changed = chance.choice(
            [
                ("{0} {2} 15 3", {foe}),
                ("{0} attacks {2} 15 3", {foe}),
                ("{2} hits {0} for 2", {one}),
                ("{0} heals {1} 1", {friend}),
                ("heal {0} 1", {one}),
                ("{0} -1", {one}),
                ("{0} {1} -1", {one, friend}),
                ("{0} and {2} take 1", {one, foe}),
                ("{2} takes 1 from {0}", {foe}),
                ("{2} misses {0}", set()),
                ("{0} hp", set()),
                ("{0} dex 10 12", set()),
            ]
        )
        words = [chance.choice([who, handles[who]]) for who in (one, friend, foe)]
        before = gm.scene()
        done = gm.run("play", stdin=line.format(*words))
        understood += done.code == 0
        assert done.code in (0, 2)
        expected = changed if done.code == 0 else set()
        assert who_changed(before, gm.scene()) == expected, (names, line.format(*words))
    assert understood >= 6


@pytest.mark.parametrize("line", ["health thug -1", "play thug -1", "health dock thug -1"])
def test_a_change_is_no_part_of_a_name(gm, line):
    gm(*VOIDMARKED)
    gm.refuses(line, "dock-thug-1")


def test_a_name_beats_a_stat_that_is_spelt_alike(gm):
    gm("npc new CON --hp 9 --add")
    assert gm.get("health CON -3", "name", "hp") == ("CON", 6)


def test_the_scene_then_the_gms_own_then_the_samples(gm):
    assert gm.get("npc show iron", "name") == "Ironclad Enforcer"
    gm.write("bestiary/a.toml", 'name = "Old Ironsides"\nstr = 1')
    assert gm.get("npc show iron", "name") == "Old Ironsides"
    gm("npc new Ironmonger str 1 --add")
    assert gm.get("npc show iron", "name") == "Ironmonger"


@pytest.mark.parametrize("words", ["kestrel x4 vs 3 ashen", "4x kestrel vs ashen marshal x3"])
def test_a_count_is_read_wherever_copies_come_in(gm, words):
    party, foes = gm.get(f"simulate {words} --fights 10", "party", "foes")
    assert (len(party), len(foes)) == (4, 3)


@pytest.mark.parametrize(("words", "count"), [("everyone", 6), ("thugs 1-2", 2), ("thug 2", 1)])
def test_how_many_some_words_name(gm, words, count):
    gm(*VOIDMARKED)
    assert len(gm.all(f"play {words} dazed")) == count


def test_numbered_copies_in_the_bestiary_answer_to_their_plural(gm):
    gm.write("bestiary/a.toml", gm("npc new 3 bog cultists str 1 club 2"))
    assert len(gm.get("simulate kestrel vs cultists --fights 10", "foes")) == 3
    assert len(gm.all("scene add 2 cultists")) == 2


def test_one_side_meets_whoever_is_piped_in(gm):
    assert "Brute" in gm("npc new Brute str 4 axe 1d10 | matchup kestrel")
