"""Four players against five mooks and a boss. The keys include each Enter."""

import pytest

PLAYERS = ("Mara", "Oskar", "Bryn", "Wren")
ROUNDS = {
    "Voidmarked": (
        (
            "--str 4 --phys 2 --dex 2 --weapon axe,damage=1d8+2",
            "--named --str 4 --phys 4 --dex 2 --weapon sabre,damage=5",
            "--str 2 --phys 2 --dex 1 --weapon club,damage=3",
        ),
        "m t1 14 7\no t2 6\nb t3 11 5\nw vor 16 6\nt3 dazed 2\nt1 prone\nvor m 2\nthugs pcs 7 11 9 4 8\n",
        # Each thug has Attack Value 8, and the dazed one 5.
        {
            "mara": 16,
            "oskar": 24,
            "bryn": 24,
            "wren": 21,
            "captain-vorr": 22,
            "thug-1": 2,
            "thug-2": 9,
            "thug-3": 4,
        },
    ),
    "Ghostburn": (
        (
            "--bonus 6 --hp 30 --weapon gun,damage=5/8/12,type=rifle",
            "--threat 12 --weapon gun,damage=6/9/15",
            "--threat 4 --weapon gun,damage=3/5/7",
        ),
        "m t1 21\no t2 7\nb t3 15\nw vor 14\nt3 prone\nt1 bleeding\nvor m 20\nthugs pcs 7 15 9 21 6\n",
        # Thug 1 is hurt, so its DL is 20. It bleeds when the thugs' turn ends.
        {
            "mara": 15,
            "oskar": 25,
            "bryn": 25,
            "wren": 23,
            "captain-vorr": 52,
            "thug-1": 8,
            "thug-2": 20,
            "thug-3": 12,
        },
    ),
    "METTLE": (
        (
            "--nature 4 --poise 4 --motive 5 --weapon sword",
            "--nature 5 --frame 4 --motive 4 --weapon axe",
            "--extra 3D+3 --weapon club",
        ),
        "m t1 8/0\no t2 3/4\nb t3 7/2\nw vor 9/1\nt1 blinded\nt2 cover\nvor m 5/1\nthugs pcs 4/2 6/0 2/3 8/1\n",
        {
            "mara": 2,
            "oskar": 10,
            "bryn": 9,
            "wren": 10,
            "captain-vorr": 7,
            "thug-1": 1,
            "thug-2": 3,
            "thug-3": -1,
        },
    ),
}


@pytest.mark.parametrize("game", ROUNDS)
def test_a_whole_round_takes_at_most_120_keys(gm, game):
    (player, boss, mook), lines, health = ROUNDS[game]
    gm(*(f"pc new {name} {player} --add" for name in PLAYERS))
    gm(f"npc new 'Captain Vorr' {boss} --add", f"npc new Thug {mook} --count 5 --add", "next")
    gm("play --seed 1", stdin=lines)
    scene = {each["id"]: each for each in gm.all("scene")}
    assert {who: scene[who]["hp"] for who in health} == health
    # In METTLE the turn passes to whoever was attacked last.
    assert gm.get("next", "round", "turn") == (2, ["wren" if game == "METTLE" else "mara"])
    assert len(lines) <= 120
