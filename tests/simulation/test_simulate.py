"""`simulate`, against fights counted exactly here and fights played through the core."""

import os
import select
import signal
import subprocess
from collections import Counter
from functools import cache
from itertools import product
from math import sqrt
from statistics import mean, stdev

import pytest

from casts import GHOSTBURN, METTLE, VOIDMARKED
from gmkit.cli.commands.simulate import pairer
from gmkit.cli.session import Environment, Session, SharedFlags
from harness import BIN, POSIX
from step_by_step import step_by_step

ONE_BLOW = (
    "pc new Mara --str 4 --dex 2 --phys 2 --hp 1 --weapon axe,damage=5 --add",
    "npc new Thug --str 2 --dex 1 --phys 2 --hp 1 --weapon club,damage=3 --add",
)


def exact_win(player_hp, npc_hp, blows, attacks=1, npc_out_at=0, rounds=100):
    """One against one, the player first. `blows(side, round, number, own hp)` gives each loss."""
    open_fights, win = {(player_hp, npc_hp): 1.0}, 0
    for round_, side, number in product(range(1, rounds + 1), ("pc", "npc"), range(attacks)):
        later = Counter()
        for (ours, theirs), chance in open_fights.items():
            for loss, share in blows(
                side, round_, number, ours if side == "pc" else theirs
            ).items():
                now = (ours, theirs - loss) if side == "pc" else (ours - loss, theirs)
                if now[1] <= npc_out_at:
                    win += chance * share
                elif now[0] > 0:
                    later[now] += chance * share
        open_fights = later
    return win


def agrees(gm, expected, flags=""):
    result = gm.one(f"simulate --seed 1 --fights 40000 {flags}")
    assert 0.1 < expected < 0.9
    assert abs(result["win"] - expected) < 1.75 * result["margin"]


def cards_from(value):
    """The share of 54 cards that are worth this or more: four suits to 13, and a Red Joker."""
    return (4 * (14 - value) + 1) / 54


def test_voidmarked_with_conditions_that_end(gm):
    gm(
        "pc new Mara --str 4 --dex 2 --phys 2 --hp 12 --weapon axe,damage=4 --add",
        "npc new Thug --str 2 --dex 1 --phys 2 --hp 12 --weapon club,damage=5 --add",
        "condition add thug cover --rounds 2",
        "condition add thug distracted",
    )

    def blows(side, round_, number, hp):
        # She adds 2, against TN 9, or 12 in cover. She avoids Attack Value 8, or 5, by meeting it.
        if side == "pc":
            hit = cards_from(10 if round_ <= 2 else 7)
            return {4: hit, 0: 1 - hit}
        avoids = cards_from(3 if round_ == 1 else 6)
        return {5: 1 - avoids, 0: avoids}

    agrees(gm, exact_win(12, 12, blows))


def test_ghostburn_with_recoil_and_health_levels(gm):
    gm(
        "pc new Rook --bonus 7 --hp 30 --weapon 'gun,damage=5,type=heavy pistol' --add",
        "npc new Guard --threat 6 --weapon 'gun,damage=5,type=light pistol' --add",
    )

    @cache
    def hits(bonus, steps):
        # A fade, down to 6 below the DL, hits too.
        dl = (14, 20, 26, 32)[min(steps, 3)]
        throws = list(product(range(1, 11), repeat=2))
        return sum(a + b + bonus >= dl - 6 or a == b == 10 for a, b in throws) / len(throws)

    def blows(side, round_, number, hp):
        # The guard's array is 30/15/3, and only the heavy pistol has Recoil.
        if side == "pc":
            hit = hits(7, number)
            return {5: hit, 0: 1 - hit}
        hit = hits(6, int(hp <= 15))
        return {5: hit, 0: 1 - hit}

    expected = exact_win(30, 30, blows, attacks=3, npc_out_at=3)
    agrees(gm, expected, "--plain --rule ghostburn.player_wounds=false")


def test_mettle(gm):
    gm(
        "pc new Bryn --nature 3 --poise 3 --frame 2 --hp 6 --weapon blade,hit=0,dm=3 --add",
        "npc new Guard --extra 3D+3 --hp 5 --weapon baton,hit=1,dm=-1 --add",
    )
    # A die of 1 to 3 adds to the Score, and any other is Edge.
    throws = [
        (sum(d for d in dice if d < 4), sum(d > 3 for d in dice))
        for dice in product(range(1, 7), repeat=3)
    ]
    losses = {
        "pc": Counter(5 + edge - 3 if score > 3 else 0 for score, edge in throws),
        "npc": Counter(0 if score > 4 else max(5 - edge - 2, 0) for score, edge in throws),
    }
    shares = {
        side: {loss: ways / 216 for loss, ways in each.items()} for side, each in losses.items()
    }
    agrees(gm, exact_win(6, 5, lambda side, *_: shares[side]))


SCENES = {
    "voidmarked": (
        *VOIDMARKED,
        *("health mara -10", "health oskar -9", "health vorr -20", "scene remove t3", "next"),
        *(
            "condition add t1 paralyzed --rounds 1",
            "condition add mara cover,until=end,of=captain-vorr",
        ),
    ),
    "ghostburn": (
        *GHOSTBURN,
        *("health guards -14", "health pcs -8", "condition add guard-1 burning", "next"),
        *("condition add wren suppressed", "duel rook guard-2 --total 3"),
    ),
    "mettle": (
        *METTLE,
        "npc set guards --extra 2D+3 --hp 4",
        "condition add guard-2 surprised",
        "scene order guard-1",
    ),
    "voidmarked, with abilities": (
        *VOIDMARKED,
        *("scene remove t2-3", "health vorr -10", "npc set mara --weapon axe,inflicts=dazed"),
        "npc set vorr --ability 'Nova,test=Resilience(tn12),damage=4d6,half,cooldown=2,telegraph=Glow'",
        "npc set vorr --ability 'Leech,attack,damage=7,heals=1d4,uses=1,inflicts=paralyzed,rounds=1'",
        "npc set oskar --ability Salve,heals=2d4",
    ),
    "ghostburn, with abilities": (
        *GHOSTBURN,
        *("npc set guards --hp 75", "npc set wren --weapon knife,inflicts=stunned"),
        "npc set g1 --ability Gas,test=severe,damage=4d6,half,uses=1",
        "npc set rook --ability Sweep,attack,targets=all,damage=9/14/20,cooldown=1",
        "npc set wren --ability Stim,heals=8,uses=2",
    ),
    "mettle, with abilities": (
        *METTLE,
        *("npc set guards --extra 3D+2 --hp 13", "npc set cole --concept 5 --use-concept"),
        "npc set g1 --ability 'Breath,test=POISE(vs5),damage=1d6+4,half,telegraph=Smoke'",
        "npc set bryn --ability Cleave,attack,targets=2,uses=1",
        "npc set cole --ability Bind,heals=3",
    ),
}


@pytest.mark.parametrize(
    ("game", "tactics"),
    [
        *((game, "spread") for game in SCENES),
        ("ghostburn", "focus"),
        ("voidmarked, with abilities", "focus"),
    ],
)
def test_the_core_played_step_by_step_agrees(gm, game, tactics):
    gm(*SCENES[game])
    session = Session(Environment(), "simulate", SharedFlags(campaign=str(gm.folder)))
    pair, focus = pairer(session, None), tactics == "focus"
    played = [step_by_step(session.scene, pair, session.house, seed, focus) for seed in range(120)]
    result = gm.one(f"simulate --seed 1 --tactics {tactics}")
    samples = [
        (result["win"], [each.won for each in played]),
        (result["mean_rounds"], [each.rounds for each in played]),
        (result["attacks"] / result["fights"], [each.attacks for each in played]),
        *((share, [who in each.down for each in played]) for who, share in result["down"].items()),
    ]
    for simulated, sample in samples:
        assert abs(simulated - mean(sample)) <= 3.5 * max(stdev(sample), 0.1) / sqrt(len(sample))


CERTAIN = {
    # Extras never miss a POISE of 0, and a pool of 0 never hits, so one fight shows the turn order.
    "scene order guard-2": 1,
    "condition add guard-1 surprised": 2,
    "condition add guard-1 incapacitated --rounds 2": 2,
    "condition add guard-1 incapacitated,until=start,of=guard-2": 1,
    "condition add guards incapacitated,until=end,of=bryn": 1,
}


@pytest.mark.parametrize("step", CERTAIN)
def test_a_fight_with_no_chance_in_it_is_the_same_as_the_core(gm, step):
    gm(
        "pc new Bryn --nature 0 --poise 0 --frame 0 --hp 12 --add",
        "npc new Guard --extra 3D+3 --count 2 --add",
        step,
    )
    session = Session(Environment(), "simulate", SharedFlags(campaign=str(gm.folder)))
    played = step_by_step(session.scene, pairer(session, None), session.house, 0)
    assert gm.get("simulate --fights 1", "mean_rounds", "attacks") == (
        played.rounds,
        played.attacks,
    )
    assert played.rounds == CERTAIN[step]


def test_the_margin_covers_the_truth_19_times_in_20(gm):
    gm(*ONE_BLOW)
    hers, its = 29 / 54, 21 / 54
    truth = hers / (1 - (1 - hers) * (1 - its))
    results = [
        gm.get(f"simulate --fights 100 --seed {seed}", "win", "margin") for seed in range(100)
    ]
    assert sum(abs(win - truth) <= margin for win, margin in results) >= 90
    assert max(margin for _, margin in results) < 0.11


def test_a_certain_win_still_has_a_margin(gm):
    gm(*ONE_BLOW, "condition add thug paralyzed")
    win, margin = gm.get("simulate --fights 50", "win", "margin")
    # The lowest chance that it admits would give 50 wins in 50 less than one time in 20.
    assert win == 1 and (1 - margin) ** 50 < 0.05


def test_health_in_dice_is_taken_at_its_middle(gm):
    gm(ONE_BLOW[0])
    thug = '[[npc]]\nname = "Thug"\nphysique = 2\nweapons = [{name = "club", damage = 3}]\n'
    gm.write("dice.toml", thug + 'hp = "2d8+4"')
    gm.write("middle.toml", thug + "max_hp = 13")
    for seed in range(3):
        flags = f"--fights 300 --seed {seed}"
        wins = [gm.get(f"simulate mara {name}.toml {flags}", "win") for name in ("dice", "middle")]
        assert wins[0] == wins[1]
    assert "middle of its range" in gm("simulate mara dice.toml --fights 1")
    assert "middle of its range" not in gm("simulate mara middle.toml --fights 1")


def test_copies_that_differ_only_in_health_keep_their_own(gm):
    gm(*ONE_BLOW, "scene add thug", "npc set thug-2 --hp 11", "condition add npcs paralyzed")
    # Her axe deals 5 and cannot miss: one blow for the first, and three for the second.
    assert gm.get("simulate --fights 10", "mean_rounds") == 4


def test_who_starts_and_the_seed(gm):
    gm(*ONE_BLOW)
    before = gm.files()
    assert gm.get("simulate --first npcs --seed 2", "win") == pytest.approx(0.458, abs=0.02)
    assert gm.one("simulate --seed 2") == gm.one("simulate --seed 2") != gm.one("simulate --seed 3")
    assert gm.files() == before
    gm("next thug")
    # It strikes, she ends the round, and she begins the next: 33/54 × (29/54 + 25/54 × 0.749).
    assert gm.get("simulate --seed 2", "win") == pytest.approx(0.540, abs=0.02)
    assert gm.get("simulate --first pcs --seed 2", "win") == pytest.approx(0.749, abs=0.02)


def test_vary_goes_on_until_the_party_nearly_always_loses(gm):
    gm(*VOIDMARKED)
    rows = gm.all("simulate --vary thug --fights 500 --seed 1")
    assert [row["copies"] for row in rows] == list(range(1, len(rows) + 1))
    assert rows[-1]["win"] <= 0.05 < rows[-2]["win"] < rows[0]["win"]


def test_no_one_can_be_hurt(gm):
    gm(
        "pc new Mara --str 1 --weapon a,damage=0 --add",
        "npc new Rat --str 1 --weapon b,damage=0 --add",
    )
    assert gm.get("simulate --fights 20", "stalemate", "mean_rounds", "verdict") == (
        1,
        100,
        "stalemate",
    )


def test_refusals(gm):
    gm.refuses("simulate", "no player or NPC")
    gm.refuses("simulate kestrel", "no NPC")
    gm.refuses("simulate kestrel town-watch", "one game")
    gm.refuses("simulate kestrel ironclad-enforcer", "Ironclad Enforcer", "--damage")
    gm.refuses("simulate kestrel ironclad-enforcer --damage 5/8/12", "--damage")
    assert (
        0
        < gm.get("simulate kestrel ironclad-enforcer --damage 2d6 --fights 500 --seed 1", "win")
        < 1
    )
    gm(*VOIDMARKED, "scene add t1 --count 400", "npc set pcs --hp 100000")
    gm.refuses("simulate --fights 1000001", "limit")
    gm.refuses("simulate --fights 1000000", "limit", "attacks")
    gm.refuses("simulate --vary mara", "one NPC")


@POSIX
def test_progress_shows_on_a_terminal_and_ctrl_c_ends_it(gm):

    gm(*VOIDMARKED)
    ours, theirs = os.openpty()
    child = subprocess.Popen(
        [BIN / "gmkit", "simulate", "--fights", "1000000"], stdout=theirs, stderr=theirs
    )
    try:
        assert select.select([ours], [], [], 15)[0] and b"%" in os.read(ours, 999)
        child.send_signal(signal.SIGINT)
        assert child.wait(15) in (130, -signal.SIGINT)
        os.write(theirs, b"done")
        assert b"Traceback" not in os.read(ours, 9999)
    finally:
        child.kill()


def test_matchup_has_one_row_for_identical_copies(gm):
    gm(*VOIDMARKED, "health t3 -5")
    text = gm("matchup")
    assert "Dock Thug 1-2" in text and "Dock Thug 1-3" in text and "gmkit simulate" in text
    assert len(gm.all("matchup")) == 16


@pytest.mark.parametrize("opening", ["scene", "scene add kestrel ashen"])
def test_a_name_that_is_given_twice_is_two_characters(gm, opening):
    gm(opening)
    party, foes = gm.get("simulate kestrel kestrel ashen ashen --fights 10", "party", "foes")
    assert (len(party), len(foes)) == (2, 2)


def test_one_who_is_named_and_in_a_group_too_is_one(gm):
    gm("scene add kestrel ashen", "pc new Bo --weapon axe,damage=2 --add")
    assert len(gm.get("simulate pcs kestrel ashen --fights 10", "party")) == 2
