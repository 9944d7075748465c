"""The short lines for checks, talk, abilities and late changes."""

import pytest

from casts import GHOSTBURN, METTLE, VOIDMARKED
from gmkit.cli.program import gmkit
from gmkit.cli.prompt.bar import status
from gmkit.cli.prompt.menu import menu
from gmkit.cli.prompt.state import Prompt
from gmkit.cli.session import Environment, SharedFlags

TALKERS = (*GHOSTBURN, "npc new Maitre --wits hard --fort easy --add")
BOSS = (*VOIDMARKED, "npc set vorr --ability 'Void Nova,test=Resilience(tn12),damage=4'")


@pytest.mark.parametrize(
    ("cast", "short", "long"),
    [
        (TALKERS, "rook bluff maitre 17", "check rook bluff --against maitre --total 17 --apply"),
        (TALKERS, "rook maitre bluff 17", "check rook bluff --against maitre --total 17 --apply"),
        (TALKERS, "rook lies to maitre 17", "check rook bluff --against maitre --total 17 --apply"),
        (TALKERS, "rook sense lies m 17", "check rook sense-lies --against maitre --total 17 -a"),
        (TALKERS, "rook search 17", "check rook search --total 17"),
        (TALKERS, "rook hard 17", "check rook hard --total 17"),
        (TALKERS, "maitre friendly", "npc set maitre --attitude friendly"),
        (TALKERS, "g1 hidden", "npc set g1 --hidden"),
        (TALKERS, "g1 gives up", "condition add g1 surrendered"),
        (VOIDMARKED, "t1 mental 12", "check t1 mental --tn 12"),
        (VOIDMARKED, "pcs dex 10 12 6", "check pcs dex --tn 10 --total 12,6"),
        (VOIDMARKED, "mara dex vs 10 14", "check mara dex --tn 10 --total 14"),
        (VOIDMARKED, "vorr vs mara 9", "duel vorr mara --target-total 9 --apply"),
        (VOIDMARKED, "hurt mara 8", "health mara -8"),
        (VOIDMARKED, "kill t1", "health t1 --to 0"),
        (VOIDMARKED, "add thug 2", "scene add dock-thug-3 --count 2"),
        (VOIDMARKED, "remove t1", "scene remove t1"),
        (VOIDMARKED, "t1 ally", "npc set t1 --ally"),
        (BOSS, "vorr nova pcs 7 14", "npc use vorr nova pcs --total 7,14 --apply"),
        (BOSS, "vorr telegraph nova", "npc use vorr nova --telegraph"),
        (METTLE, "bryn parley g1 5/1", "check bryn parley --against g1 --score 5 --edge 1"),
        (METTLE, "bryn poise 4 5/2", "check bryn poise --vs 4 --score 5 --edge 2"),
        (METTLE, "bryn rally 9/1", "check bryn rally --score 9 --edge 1 --apply"),
        (
            METTLE,
            "g1 parley bryn 2/1",
            "save bryn --against g1 --kind parley --score 2 --edge 1 -a",
        ),
        (METTLE, "bryn saves against g1 2/1", "duel g1 bryn --score 2 --edge 1 --apply"),
    ],
)
def test_a_short_line_is_its_command(gm, cast, short, long):
    def outcome(line, stdin=None):
        results = [each | {"steps": []} for each in gm.all(f"{line} --seed 4", stdin)]
        return results, gm.scene().characters

    gm(*cast)
    played = outcome("play", short)
    gm("undo")
    assert outcome(long) == played


@pytest.mark.parametrize(
    ("cast", "line", "offer"),
    [
        (TALKERS, "rook bluff", "rook bluff m"),
        (VOIDMARKED, "mara rolls", "which test"),
        (VOIDMARKED, "pcs dex 10 12", "Mara and Oskar"),
        (VOIDMARKED, "heal mara", "how much"),
        (VOIDMARKED, "mara juggles", "mara note:juggles"),
        (TALKERS, "rook s 14", "could be"),
    ],
)
def test_a_line_that_is_not_understood_offers_one(gm, cast, line, offer):
    gm(*cast)
    gm.refuses("play", offer, stdin=line)


def test_a_whole_word_beats_the_start_of_a_name(gm):
    gm(*VOIDMARKED, "npc new Healer --phys 1 --add", "npc new Runsworth --phys 1 --add")
    gm("npc new 'Party Crasher' --phys 1 --add", "health mara -5")
    gm("play heal mara 3", "play t1 runs", "play party cover")
    assert gm.get("health mara", "wounds", "conditions") == (2, ["cover"])
    assert gm.get("health t1", "conditions") == ["fled"]
    assert gm.get("health party-crasher", "conditions") == []


def test_a_whole_name_beats_an_everyday_word(gm):
    gm(*VOIDMARKED, "npc new Heal --phys 1 --add")
    assert gm.get("play heal mara 3", "attacker") == "heal"


def test_damage_after_the_total(gm):
    gm(*VOIDMARKED, "play mara t1 12", "play 4")
    assert gm.get("health t1", "hp") == 9 - 4
    gm("play mara t2 3")
    gm.refuses("play dmg 4", "missed")


def test_a_combat_opportunity(gm):
    gm(*GHOSTBURN, "next", "play rook g1 10")
    assert gm.get("play opp 14", "attacker", "target", "loss") == ("guard-1", "rook", 7)
    assert gm.get("npc show rook", "hp") == 23 and gm.scene().turns.now == ("rook",)


def prompt():
    return Prompt(gmkit, Environment(), SharedFlags(), [])


@pytest.mark.parametrize(
    ("cast", "typed", "needs"),
    [
        # Anything but a glitch succeeds, so 2d10 + 6 must reach 14: 79 of 100 ways.
        (TALKERS, "rook bluff maitre ", ["20", "79"]),
        # A card of 11 or more: 12 court cards and the Red Joker, of 54. For Oskar, no Jacks.
        (BOSS, "vorr nova pcs ", ["Mara needs 12", "24.1%", "Oskar needs 12", "16.7%"]),
    ],
)
def test_the_bar_shows_the_need_and_the_chance(gm, cast, typed, needs):
    gm(*cast)
    bar = "".join(text for line in status(prompt(), typed, 200) for _, text in line)
    assert [need for need in needs if need not in bar] == []


def test_the_menu_offers_tests_and_abilities(gm):
    gm(*BOSS, *TALKERS)
    assert "bluff" in dict(menu(prompt(), "rook bl")[1])
    assert "void-nova" in dict(menu(prompt(), "vorr vo")[1])
