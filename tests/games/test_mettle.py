import pytest


@pytest.fixture
def cast(gm):
    gm(
        "npc new Guard --extra 3D+3 --weapon baton,hit=1,dm=1 --weapon buckler,defend=2 --add",
        "npc new Spy --concept 6 --nature 2 --poise 5 --motive 1 --frame 2 --armor 1 --add",
        "pc new Bryn --calling 5 --poise 2 --motive 4 --frame 1 --nature 3"
        " --weapon sword,hit=2,dm=2 --weapon shield,shield=1,defend=1 --add",
    )
    return gm


def test_the_published_example(cast):
    save = cast.one("save --against guard --pool 5 --dice 2,1,5,5,4")
    assert [save[k] for k in ("difficulty", "score", "edge", "success", "damage")] == [
        4,
        3,
        3,
        False,
        4,
    ]
    assert cast.get("npc tn guard", "attack_difficulty", "damage") == (4, 7)


@pytest.mark.parametrize(
    ("flags", "field", "value"),
    [
        ("--extra 4d+2", "max_hp", 4),
        ("--extra 4D+2 --armor 1", "soak", 3),
        ("--extra 4D+2", "sneak_difficulty", 4),
        ("--motive 2", "max_hp", 5),
        ("--motive 5", "max_hp", 10),
        ("--motive 1 --frame 6", "max_hp", 7),
        ("--nature 4 --weapon axe,hit=2,dm=1", "attack_difficulty", 6),
        ("--nature 4 --weapon axe,hit=2,dm=1", "parley_difficulty", 4),
        ("--nature 4 --weapon axe,hit=2,dm=1", "damage", 8),
        ("--nature 4 --weapon gun,dm=5,fixed", "damage", 9),
        ("--nature 4 --concept 6 --use-concept", "attack_difficulty", 6),
        ("--nature 4 --concept 6 --use-concept", "damage", 7),
        ("--nature 4 --weapon axe,dm=1 --weapon knife,dm=2 --weapon kn", "damage", 9),
        ("--nature 4", "defend_soak", 1),
        ("--nature 4 --weapon a,defend=1 --weapon b,defend=2", "defend_soak", 3),
        ("--nature 5 --split 2", "split", [3, 2]),
        ("--nature 5 --weapon a,hit=2 --split 3", "split", [3, 2, 2]),
        ("--nature 5 --weapon a,hit=2 --split 3 --rule mettle.split=pool", "split", [4, 4, 3]),
        ("--nature 3 --split 3", "split", [1, 1, 1]),
    ],
)
def test_numbers(gm, flags, field, value):
    assert gm.get(f"npc tn {flags}", field) == value


@pytest.mark.parametrize(
    ("vs", "rule", "success"),
    [(3, "false", True), (4, "false", False), (4, "true", True), (5, "true", False)],
)
def test_the_score_must_beat_the_difficulty(gm, vs, rule, success):
    for command in ("check 3D", "save --pool 3", "roll 3D"):
        line = f"{command} --vs {vs} --dice 1,3,6 --rule mettle.ties_succeed={rule}"
        assert gm.get(line, "score", "edge", "success") == (4, 1, success)


def test_a_pool_below_one_die_throws_nothing(gm):
    assert gm.get("check 2D --mod -5 --vs 0", "dice", "score", "edge", "success") == (
        [],
        0,
        0,
        False,
    )


@pytest.mark.parametrize(
    ("flags", "dice", "difficulty"),
    [
        ("--against guard", 3, 4),
        ("--against guard --with cover", 5, 4),
        ("--against guard --mod 1 --target-mod 2", 4, 6),
        ("--against guard --pool 6", 7, 4),
        ("--against guard --vs 9", 3, 9),
        ("--against guard --weapon unarmed", 3, 3),
        ("--against spy --kind parley --with cover", 4, 2),
        ("--against spy --kind sneak", 4, 5),
        ("--against spy --kind sneak --use-concept", 4, 6),
    ],
)
def test_saves(cast, flags, dice, difficulty):
    save = cast.one(f"save bryn {flags}")
    assert (len(save["dice"]), save["difficulty"]) == (dice, difficulty)


def test_an_npcs_duel_is_the_same_save_with_the_flags_swapped(cast):
    fields = "difficulty", "dice", "loss"
    duel = cast.get("duel guard bryn --mod 2 --target-mod 1 --target-with cover --seed 4", *fields)
    assert duel == cast.get(
        "save bryn --against guard --target-mod 2 --mod 1 --with cover --seed 4", *fields
    )
    assert (duel[0], len(duel[1])) == (6, 6)


@pytest.mark.parametrize(
    ("flags", "damage", "loss"),
    [
        ("--score 5", 0, 0),
        ("--score 4", 7, 6),
        ("--score 0 --edge 3", 4, 3),
        ("--score 0 --edge 9", 0, 0),
        ("--score 0 --soak 9", 7, 0),
        ("--score 0 --edge 1 --damage 10", 9, 8),
        ("--score 0 --use-concept", 7, 6),
        ("--score 0 --weapon unarmed", 6, 3),
        ("--score 0 --weapon unarmed --soak 2", 6, 2),
        ("--score 0 --kind parley", 0, 0),
    ],
)
def test_flat_damage(cast, flags, damage, loss):
    assert cast.get(f"save bryn --against guard {flags}", "damage", "loss") == (damage, loss)


def test_unarmed_is_soft_even_when_listed(gm):
    assert gm.get("npc new A --extra 3D+4 --weapon unarmed | save --score 0", "loss") == 4


def test_damage_is_unknown_with_no_npc(gm):
    assert gm.get("save --vs 4 --score 1", "hit", "damage", "loss") == (True, None, None)


@pytest.mark.parametrize(
    ("flags", "difficulty", "damage", "loss"),
    [
        ("guard --dice 2,2,4,5,6", 3, 6, 3),
        ("guard --dice 1,2,4,5,6", 3, 0, 0),
        ("guard --dice 3,3,4,5,6 --target-with cover", 5, 6, 3),
        ("guard --dice 2,2,4,5,6 --defend", 3, 6, 0),
        ("guard --dice 2,2,4,5,6 --defend --ranged --weapon sword", 3, 6, 2),
        ("spy --dice 3,3,4,5,6 --defend", 5, 6, 2),
        ("spy --dice 3,3,4,4,4,4,4 --use-concept", 5, 8, 5),
    ],
)
def test_a_players_attack(cast, flags, difficulty, damage, loss):
    assert cast.get(f"duel bryn {flags}", "difficulty", "damage", "loss") == (
        difficulty,
        damage,
        loss,
    )


def test_between_npcs_nobody_throws(cast):
    assert cast.get("duel guard spy", "hit") is False
    assert cast.get("duel guard spy --mod 1", "hit") is False
    assert cast.get("duel guard spy --mod 2", "hit", "damage", "loss") == (True, 7, 4)
    cast.refuses("check guard poise --vs 3", "save", "--against guard")


@pytest.mark.parametrize(
    ("flags", "loss"),
    [
        ("--dice 1,1,1,3,1,6", 3),
        ("--dice 1,1,1,3,4,6", 5),
        ("--dice 1,1,1,3,3 --weapon baton --ranged", 4),
        ("--dice 3,3,3,1,1,1", 0),
    ],
)
def test_a_players_defend(cast, flags, loss):
    assert cast.get(f"save bryn --against guard --defend {flags}", "loss") == loss


def test_a_defend_against_a_player_or_a_bare_difficulty(cast):
    cast("pc new Odo --nature 4 --poise 2 --frame 2 --add")
    duel = "duel odo bryn --defend --dice 3,3,6,6,"
    assert cast.get(f"{duel}3,2,6", "damage", "defend.difficulty", "loss") == (4, 4, 0)
    assert cast.get(f"{duel}3,1,6", "loss") == 2
    assert cast.get("save --pool 1 --vs 2 --damage 7 --defend --dice 1,3", "loss") == 5


def test_checks(cast):
    assert len(cast.get("check bryn calling --vs 3", "dice")) == 5
    assert len(cast.get("check bryn 2D+1D --vs 3 --mod 1", "dice")) == 4
    cast.refuses("check bryn poise", "--vs")
    cast.refuses("check bryn luck --vs 3", "POISE")
    cast.refuses("save guard --against spy", "NPCs never throw")
    assert cast.each("save '*' --against spy", "target") == ["bryn"]


def test_twists(cast):
    fields = "score", "edge", "success", "twisted"
    assert cast.get("check 3D --vs 3 --twist --dice 1,4,5,3,6", *fields) == (4, 1, True, True)
    assert cast.get("check 3D --vs 9 --twist --dice 1,4,5,6,6", *fields) == (1, 2, False, True)
    assert cast.get("check 3D --vs 3 --twist --dice 3,3,5,1", *fields) == (6, 1, True, False)
    assert cast.get("check 2D --vs 3 --twist --dice 1,1", *fields) == (2, 0, False, False)
    assert cast.get("duel bryn guard --score 2 --edge 2 --twist --dice 3,6", "damage") == 4
    cast.refuses("duel guard bryn --twist", "Save allows no Twist")


def test_split_actions(cast):
    saves = cast.all(
        "save bryn pc --against spy --use-concept --target-mod 1 --split 3 --score 0,0"
    )
    assert [(save["difficulty"], save["damage"]) for save in saves] == [(3, 4), (2, 4)]
    cast.refuses("save bryn --against spy --split 3", "no part may be 0")
    cast.refuses("save bryn --against guard --split 4 --rule mettle.split=pool", "no part may be 0")
    cast.refuses("save bryn bryn bryn --against guard --split 2", "only 2 targets")


def test_a_second_blow_finds_the_player_fallen(cast):
    cast("health bryn --to 1")
    saves = cast.all("save bryn bryn --against guard --split 2 --dice 1,4,4,6 --apply")
    assert [(len(save["dice"]), save["target_hp"]) for save in saves] == [(3, -3), (1, -8)]


def test_falling_and_staggering(cast):
    cast.refuses("condition add bryn staggered", "fallen player")
    assert cast.get("health bryn -8", "hp", "level") == (1, "up")
    assert cast.get("health bryn -1", "hp", "level") == (0, "fallen")
    cast.refuses("duel bryn guard", "fallen", "staggered")
    assert len(cast.get("save bryn --against guard", "dice")) == 1
    assert cast.get("condition add bryn staggered", "hp", "level") == (-1, "staggered")
    assert cast.get("condition add bryn staggered", "hp") == -1
    assert len(cast.get("duel bryn guard", "dice")) == 4
    assert cast.get("health bryn -1", "hp", "level", "conditions") == (-2, "fallen", [])
    assert cast.get("condition add bryn staggered", "hp") == -3
    assert cast.get("health bryn +4", "level", "conditions") == ("up", [])


def test_a_fallen_npc(cast):
    cast("health guard -5")
    assert cast.get("duel bryn guard --score 1 --defend", "difficulty", "soak") == (0, 3)
    cast.refuses("save bryn --against guard", "fallen")
    cast.refuses("condition add guard staggered", "NPC")


def test_mettle_above_zero_refills_when_the_scene_ends(cast):
    cast(
        "pc new Odo --poise 3 --add", "scene add kestrel", "health bryn,odo,kestrel -6", "scene end"
    )
    assert cast.each("scene", "hp") == [9, 0, 18]


def test_a_player_with_no_sheet_needs_a_pool(gm):
    gm.refuses("save --against town-watch", "--pool", "--score")
    gm.refuses("save --pool 3 --vs 2 --edge 1", "--score")
    gm.refuses("save --pool 3 --vs 2 --dice 1,2", "3 dice")
    gm.refuses("save --pool 3 --vs 2 --dice 1,2,7", "1 to 6")


def test_of_several_shields_the_best_of_each_bonus_counts(gm):
    shields = "--weapon large,shield=2,defend=1 --weapon small,shield=1,defend=2"
    assert gm.get(f"npc new A --extra 3D+3 {shields}", "to_hit", "defend_soak") == (3 + 2, 1 + 2)


@pytest.mark.parametrize(("dice", "difficulty"), [(5, 2), (3, 0), (2, 0)])
def test_a_blinded_npc_presents_three_less_down_to_nothing(cast, dice, difficulty):
    cast(f"npc new Owl --extra {dice}D+3 --add", "condition add owl blinded")
    assert cast.get("save bryn --against owl --score 0", "difficulty") == difficulty


def test_rattling_the_fallen_has_no_difficulty(cast):
    cast("health guard -5")
    assert cast.get("check bryn rattle --against guard --score 1", "difficulty") == 0
