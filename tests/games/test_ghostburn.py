import pytest

DLS = {"easy": 8, "moderate": 14, "hard": 20, "severe": 26, "extreme": 32}


@pytest.mark.parametrize(
    ("threat", "tier", "array"),
    [
        (1, "typical", [10, 5, 1]),
        (3, "typical", [15, 8, 2]),
        (6, "typical", [30, 15, 3]),
        (7, "professional", [35, 18, 4]),
        (12, "professional", [60, 30, 6]),
        (13, "elite", [65, 33, 7]),
        (17, "elite", [85, 43, 9]),
        (18, "ultra", [90, 45, 9]),
        (20, "ultra", [100, 50, 10]),
    ],
)
def test_tiers_and_health_arrays(gm, threat, tier, array):
    assert gm.get(f"health --threat {threat}", "tier", "health_array") == (tier, array)


def test_minimum_hp(gm):
    record = gm.one("health --threat 1 --rule ghostburn.minimum_hp=5")
    assert (record["health_array"], record["rulings"]) == ([5, 3, 1], ["ghostburn.minimum_hp"])


@pytest.mark.parametrize(
    ("flags", "threat"),
    [
        ("--wits easy --fort easy", 2),
        ("--wits moderate --fort 14", 6),
        ("--wits moderate --fort 14 --strong", 8),
        ("--wits 'Hard (20)' --fort severe", 12),
        ("--wits extreme --fort extreme --strong", 20),
        ("--wits extreme --fort extreme --threat +3", 3),
    ],
)
def test_threat(gm, flags, threat):
    assert gm.get(f"npc tn {flags}", "threat") == threat


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("npc new X --threat 0", ["threat", "1 to 20"]),
        ("npc new X --threat 21", ["threat", "1 to 20"]),
        ("npc new X --wits hard", ["threat", "fort"]),
        ("npc new X --wits 15 --fort hard", ["wits", "moderate (14)"]),
        ("npc new X --wits 'Hard (14)' --fort hard", ["wits"]),
        ("npc new X --threat 5 --tier elite", ["typical"]),
        ("npc new X --threat 5 --bonus 2", ["player"]),
        ("npc new X --threat 5 --armor 'soft armr'", ["soft armor"]),
        ("npc new X --threat 5 --weapon gun,damage=9/5/12", ["minimum/normal/maximum"]),
        ("pc new X --threat 5", ["NPC"]),
        ("check 15 --threat 5", ["easy (8)"]),
        ("check street-hack --threat 5", ["--dl"]),
        ("check bluff --threat 5", ["Wits", "--against"]),
        ("check lobby grappel", ["grapple"]),
        ("check lobby bluff --against jinx", ["Wits", "Jinx"]),
        ("duel lobby jinx --trick bluff", ["single shot"]),
        ("duel lobby jinx --adv", ["ghostburn", "voidmarked"]),
    ],
)
def test_refusals(gm, line, words):
    gm.refuses(line, *words)


@pytest.mark.parametrize(
    ("loss", "level"),
    [
        (0, "uninjured"),
        (1, "fine"),
        (31, "fine"),
        (32, "hurt"),
        (57, "hurt"),
        (58, "defeated"),
        (99, "defeated"),
    ],
)
def test_levels(gm, loss, level):
    assert gm.get(f"health --threat 13 -{loss}", "level", "hp") == (level, max(65 - loss, 0))


def test_hurt_raises_only_its_own_dls_and_defeated_cannot_roll(gm):
    gm("npc new Cop --wits moderate --fort moderate --add", "health cop -14")
    assert gm.get("check cop hard", "dl") == 20
    gm("health cop -1")
    assert gm.get("check cop hard", "dl") == 26
    assert gm.get("duel cop pc", "dl") == 20
    assert gm.get("check pc bluff --against cop", "dl") == 14
    gm("health cop --to 3")
    gm.refuses("check cop easy", "defeated")
    gm.refuses("duel cop pc", "defeated")


def test_players_have_only_up_and_down(gm):
    gm("scene add jinx")
    assert gm.get("health jinx -29", "level", "threat", "health_array") == ("up", None, None)
    assert gm.get("check jinx hard --dice 1,2", "dl", "total") == (26, 9)
    assert gm.get("health jinx -1", "level") == "down"
    gm.refuses("duel jinx lobby", "down")
    gm.refuses("pc new Vex --bonus 2 | health -1", "max_hp")


@pytest.mark.parametrize(
    ("total", "outcome"),
    [(13, "glitch"), (14, "fade"), (19, "fade"), (20, "success"), (25, "success"), (26, "cool")],
)
def test_outcomes(gm, total, outcome):
    rolled = gm.get(f"check hard --threat 5 --mod {total - 10} --dice 2,3", "outcome", "success")
    assert rolled == (outcome, outcome != "glitch")
    assert gm.get(f"check hard --total {total}", "outcome") == outcome


def test_two_tens_are_cool(gm):
    assert gm.get("check extreme --threat 1 --dice 10,10", "outcome") == "cool"
    assert gm.get("check extreme --threat 1 --dice 10,9", "outcome") == "glitch"


def test_steps_add_up_before_the_ladder_ends(gm):
    assert gm.get("duel --threat 5 --vs extreme --with suppressed --shift -1", "dl") == 32
    assert "impossible" in gm("check severe --threat 5 --shift 2")
    assert "trivial" in gm("check easy --threat 5 --shift -1")
    assert "ladder" not in gm("check severe --threat 5 --shift 1")


@pytest.mark.parametrize(
    ("tricks", "dl"),
    [
        ("athletic-move catch sprint throw unarmed-strike melee-strike single-shot", 14),
        ("city-culture sideswipe read-person size-up-opponent", 14),
        ("grapple avoid-crash chase escape burst-fire medical-assessment search", 20),
        ("full-auto", 26),
    ],
)
def test_core_tricks(gm, tricks, dl):
    assert {gm.get(f"check {trick} --threat 3", "dl") for trick in tricks.split()} == {dl}


@pytest.mark.parametrize(("attitude", "step"), [("friendly", -6), ("neutral", 0), ("hostile", 6)])
def test_traits_and_attitudes(gm, attitude, step):
    gm(f"npc new Clerk --wits severe --fort moderate --attitude {attitude} --add")
    for tricks, dl in [
        ("bluff misdirect mock convince haggle manipulate deceive", 26 + step),
        ("sense-lies shadow-target sneak", 26),
        ("coerce intimidate", 14 + step),
        ("forced-move", 14),
    ]:
        assert {gm.get(f"check pc {t} --against clerk", "dl") for t in tricks.split()} == {dl}


def test_signature_tricks_and_augments(gm):
    gm("npc new R --threat 7 --trick 'Wall Run' --augment 'legs,trick=wall run,shift=-2' --add")
    assert gm.get("check r wall-run --dl severe --dice 1,2", "dl", "total") == (14, 10)
    assert gm.get("check r grapple", "dl") == 20
    gm.refuses("check r wall-run", "--dl")


@pytest.mark.parametrize(
    ("flags", "dl"),
    [
        ("--trick single-shot --target-with cover", 20),
        ("--trick single-shot --target-with prone", 20),
        ("--trick melee-strike --target-with prone", 8),
        ("--target-with prone", 8),
        ("--trick burst-fire --with suppressed", 26),
        ("--trick full-auto --target-with cover", 32),
    ],
)
def test_conditions(gm, flags, dl):
    assert gm.get(f"duel --threat 5 {flags}", "dl") == dl


@pytest.mark.parametrize(
    ("trick", "margin", "bare", "armored", "armored_in_cover"),
    [
        ("single-shot", 6, 12, 8, 5),
        ("single-shot", 0, 8, 5, 5),
        ("single-shot", -1, 8, 5, 5),
        ("burst-fire", 0, 8, 5, 5),
        ("burst-fire", -1, 5, 5, 5),
        ("full-auto", -6, 8, 5, 5),
        ("single-shot", -7, 0, 0, 0),
    ],
)
def test_damage_places(gm, trick, margin, bare, armored, armored_in_cover):
    duel = f"duel lobby-security lobby-security --trick {trick} --total {20 + margin}"
    assert gm.get(f"{duel} --dl hard --group rifles", "hit", "loss") == (bare > 0, bare)
    assert gm.get(f"{duel} --dl hard", "damage", "loss") == (bare, armored)
    assert gm.get(f"{duel} --dl moderate --target-with cover", "loss") == armored_in_cover


@pytest.mark.parametrize(
    ("armor", "rated"),
    [
        ("leather jacket", {"blades"}),
        ("reinforced leather", {"blades", "blunt-force"}),
        ("Soft Armour", {"small-arms"}),
        ("nanoweave", {"blades", "small-arms"}),
        ("hard armor", {"blades", "blunt-force", "small-arms", "rifles"}),
        ("a barrel", set()),
    ],
)
def test_armor(gm, armor, rated):
    gm(f"pc new Vex --hp 30 --armor '{armor}' --add")
    for group in ("blades", "blunt-force", "small-arms", "rifles", "explosives"):
        loss = gm.get(f"duel pc vex --damage 1/2/3 --group {group} --total 14", "loss")
        assert loss == (1 if group in rated else 2)


def test_which_weapon(gm):
    gm(
        "npc new A --threat 3 --weapon gun,damage=4 --weapon 'knife,damage=2,trick=melee strike' --add"
    )
    for flags, damage in [
        ("", 4),
        ("--melee", 2),
        ("--trick melee-strike", 2),
        ("--trick full-auto", 4),
        ("--weapon gun --melee", 4),
        ("--trick unarmed-strike", 3 * 5),
    ]:
        assert gm.get(f"duel a pc --total 40 {flags}", "damage") == damage


def test_unarmed_and_ungrouped_attacks(gm):
    assert gm.get("duel pc jinx --total 14", "hit", "damage", "loss") == (True, None, None)
    assert gm.get("duel pc jinx --total 14 --damage 1/2/3", "loss") == 1
    assert gm.get("duel pc jinx --total 30 --damage 4", "loss") == 4
    assert "not applied" in gm("duel pc jinx --weapon gun,damage=1/2/3 --total 14")


@pytest.mark.parametrize(
    ("tier", "low", "high"),
    [("typical", 1, 6), ("professional", 7, 12), ("elite", 13, 17), ("ultra", 18, 20)],
)
def test_rolling_up_by_tier(gm, tier, low, high):
    made = gm.all(f"npc new X --tier {tier} --count 40 --seed 1")
    assert all(low <= npc["threat"] <= high and npc["wits"] in DLS.values() for npc in made)
    assert len({(npc["wits"], npc["fort"]) for npc in made}) > 1
