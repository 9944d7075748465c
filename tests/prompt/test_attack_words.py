"""After two names, a word is a weapon's whole name, else a switch, else a weapon's start."""

import pytest


@pytest.mark.parametrize(
    ("weapon", "word", "flags"),
    [
        ("free", "free", "--weapon free"),
        ("freezer", "free", "--free"),
        ("freezer", "freez", "--weapon freez"),
        ("adv", "adv", "--weapon adv"),
        ("advocate", "adv", "--adv"),
    ],
)
def test_a_weapon_or_a_switch(gm, weapon, word, flags):
    gm(f"pc new Mara --weapon fist,damage=1 --weapon {weapon},damage=7 --add")
    gm("npc new Thug --phys 2 --add", f"play mara thug {word} --seed 1")
    assert gm.get("log -n 1", "command") == f"duel mara thug {flags} --apply"
