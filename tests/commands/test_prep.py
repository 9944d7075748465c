"""Counts, rolled health, random NPCs and kept villains."""

import pytest

from casts import VOIDMARKED


def test_a_count_and_dice_for_health_take_effect_on_joining(gm):
    gm.write("rats.toml", '[[npc]]\nname = "Rat"\ndex = 2\ncount = 30\nhp = "2d8+4"')
    assert gm.get("npc show rats.toml | npc show", "name", "max_hp") == ("Rat", 13)
    gm("npc show rats.toml | scene add --seed 1")
    healths = gm.each("scene", "max_hp")
    assert len(healths) == 30 and len(set(healths)) > 5 and set(healths) <= set(range(6, 21))
    assert gm.each("scene add rat-1", "name") == ["Rat 31"]
    assert len(gm.all("scene add rats.toml --count 2")) == 2


def test_dice_for_health_as_a_flag(gm):
    healths = gm.each("npc new Rat --dex 1 --hp 1d6 --count 40 --seed 1 | npc show", "max_hp")
    assert set(healths) == {1, 2, 3, 4, 5, 6}
    gm(*VOIDMARKED, "npc set t1 --hp 1d1+40")
    assert gm.get("npc show t1", "max_hp") == 41 and "health_dice" not in gm("npc show t1")
    gm.refuses("npc new Rat --dex 1 --hp 2d6+", "2d6+")


@pytest.mark.parametrize(
    ("game", "player"), [("voidmarked", "kestrel"), ("ghostburn", "jinx"), ("mettle", "tamsin")]
)
def test_strangers_are_unlike_and_can_fight(gm, game, player):
    line = f"npc new --random --system {game} --count 24 --seed 5"
    assert gm(line) == gm(line)
    made = gm.all(f"{line} --add")
    assert len({word for each in made for word in each["name"].split()}) == 48
    assert len({part for each in made for part in each["notes"].split("; ")}) == 48
    gm(f"scene add {player}")
    assert all(loss is not None for loss in gm.each("matchup", "odds.mean_loss"))


def test_what_is_given_stands(gm):
    elites = gm.each("npc new --random --tier elite --count 20", "threat")
    assert set(elites) <= set(range(13, 18))
    assert gm.get("npc new Bo --random --named --str 9", "name", "tier", "strength") == (
        "Bo",
        "named",
        9,
    )
    assert gm.each("npc new Bo --random --tier extra --count 2", "name") == ["Bo 1", "Bo 2"]
    gm.refuses("npc new --random --system mettle --tier huge", "extra or detailed")
    gm.refuses("npc new --random --threat 2 --tier elite", "typical")


def test_a_villain_comes_back_as_he_left(gm):
    gm.write("bestiary/vorr.md", "Captain Vorr (Phys 4, Dex 2): Defence 3, Health 38")
    gm("scene add captain", "npc set vorr --tag boss", "health vorr -15")
    assert "gmkit npc keep captain-vorr" in gm.line("scene end").err
    gm("npc keep vorr")
    assert gm.get("scene add captain-vorr", "hp", "max_hp") == (23, 38)
    gm("health vorr -1", "npc keep vorr", "scene end")
    assert gm.get("npc show captain", "hp") == 22
    gm("npc keep --forget vorr")
    assert gm.get("npc show captain", "hp") == 38
    gm.refuses("npc keep --forget vorr", "No one")


def test_keep_leaves_the_gms_own_file_alone(gm):
    gm.write("bestiary/kept/kestrel.toml", '[[npc]]\nname = "Other"\ndex = 1')
    gm("scene add kestrel")
    gm.refuses("npc keep kestrel", "not written by gmkit")


def test_the_sheet_shows_a_blocks_count(gm):
    assert "Rat x3" in gm("npc sheet --format plain", stdin="Name,Phys,Count\nRat,1,3")


def test_a_variant_leaves_the_one_in_play_alone(gm):
    gm("scene add redline-guard", "health redline -2")
    before, files = gm.one("npc show redline"), gm.files()
    variant = gm.one("npc new Sniper --extends redline-guard --dex 4")
    assert (variant["name"], variant["dexterity"], variant["wounds"]) == ("Sniper", 4, 0)
    assert variant["strength"] == before["strength"] and gm.files() == files
    gm.refuses("npc new Twin --extends kestrel", "gmkit pc new")
    gm.refuses("npc new Twin --extends nobody", "nobody")
