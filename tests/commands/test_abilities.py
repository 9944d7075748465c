"""Abilities, telegraphs, and the conditions that weapons inflict."""

import pytest

from casts import GHOSTBURN, METTLE, VOIDMARKED

BOSS = """[[npc]]
name = "Hierophant"
tier = "named"
strength = 4
weapons = [{name = "crook", damage = 2, inflicts = "weakened"}]
abilities = [
  {name = "Void Nova", telegraph = "The air folds.", test = "Resilience(tn12)", damage = "2d6", half = true, inflicts = "dazed"},
  {name = "Cinder Sweep", attack = true, damage = 4, inflicts = {name = "prone", rounds = 1}},
  {name = "Mend", heals = 5},
  {name = "Sermon", text = "It goes on."},
]
"""


@pytest.fixture
def boss(gm):
    gm(*VOIDMARKED[:2])
    gm("scene add", stdin=BOSS)
    return gm


def players(gm):
    return [(each["hp"], each["conditions"]) for each in gm.all("npc show pcs")]


def test_a_forced_test_is_one_step(boss):
    results = boss.all("npc use h nova pcs --total 7,12 --dice 3,4 --apply")
    assert [(each["ability"], each["loss"]) for each in results] == [
        ("Void Nova", 7),
        ("Void Nova", 3),
    ]
    assert players(boss) == [(24 - 7, ["dazed"]), (20 - 3, [])]
    assert boss.get("recap", "dealt") == {"hierophant": 10}
    boss("undo")
    assert players(boss) == [(24, []), (20, [])]


def test_mending_takes_the_condition_back(boss):
    boss("npc use h nova pcs --total 7,7 --dice 3,4 --apply", "last mara 12")
    assert players(boss) == [(24 - 3, []), (20 - 7, ["dazed"])]


def test_an_attack(boss):
    boss("npc use h sweep pcs --cards 9H,9S --total 10,12 --apply")
    assert players(boss) == [(24 - 4, ["prone"]), (20, [])]
    boss("scene next")
    assert players(boss)[0] == (20, [])


def test_odds_change_nothing(boss):
    before = boss.files()
    # Mara adds 1, so she needs a Jack or better.
    assert boss.get("npc use h nova mara --odds", "exact.success") == "13/54"
    assert boss.files() == before


def test_healing_and_plain_text(boss):
    boss("health h mara -8", "npc use h mend", "npc use h mend mara")
    assert boss.each("health h mara", "hp") == [20 - 3, 24 - 3]
    assert "It goes on." in boss("npc use h sermon") and "uses Sermon" in boss("recap")


def test_it_moves_the_turn(boss):
    boss("next", "npc use h mend")
    assert boss.scene().turns.now == ("hierophant",)


def test_a_weapon_inflicts_only_on_an_applied_hit(boss):
    boss(
        "duel h mara --cards 2H --target-total 9 --apply", "duel h mara --cards 9H --target-total 9"
    )
    assert players(boss)[0] == (24, [])
    boss("last --apply")
    assert players(boss)[0] == (24 - 2, ["weakened"])


@pytest.mark.parametrize("view", ["", "--json", "--format markdown", "--format csv"])
def test_the_players_see_only_the_warning(boss, view):
    boss("npc use h nova --telegraph")
    shown = boss(f"scene --players {view}")
    assert "The air folds." in shown and "Nova" not in shown and "2d6" not in shown
    boss("npc set h --hidden")
    assert "folds" not in boss(f"scene --players {view}")


def test_a_telegraph_lasts_until_it_is_used(boss):
    boss("npc use h nova --telegraph", "npc use h mend")
    assert boss.get("npc show h", "telegraphing") == "Void Nova"
    assert "Void Nova" in boss("next h")
    boss("npc use h nova mara")
    assert not boss.one("npc show h").get("telegraphing")


@pytest.mark.parametrize("form", ["toml", "json", "csv"])
def test_abilities_survive_every_pipe(boss, form):
    boss("npc use h nova --telegraph", "npc set h --ally", "npc keep h")
    block = boss("npc show h")
    assert boss(f"npc show h --format {form} | npc show") == block
    assert boss.get("npc show bestiary/kept/hierophant.toml", "abilities") == boss.get(
        "npc show h", "abilities"
    )


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ('test = "Resilence(tn12)"', "resilience"),
        ('test = "Resilience(tn12)", damage = "2d6+"', "damage"),
        ('test = "Resilience(tn12)", attack = true', "both"),
        ("damage = 3", "needs a test"),
    ],
)
def test_an_ability_that_cannot_work(gm, fields, why):
    gm.write("n.toml", f'[[npc]]\nname = "A"\nphys = 1\nabilities = [{{name = "Zap", {fields}}}]\n')
    gm.refuses("npc show n.toml", "n.toml, line 4", why)


def test_in_ghostburn(gm):
    gm(*GHOSTBURN, "npc set g1 --ability Flash,test=hard,damage=5,inflicts=stunned")
    gm("npc use g1 flash pcs --total 13,14 --apply")
    assert players(gm) == [(25, ["stunned"]), (30, [])]


def test_in_mettle(gm):
    gm(*METTLE, "npc set g1 --ability 'Shove,test=POISE(vs4),damage=5'")
    gm("npc use g1 shove pcs --total 4,5 --apply")
    assert players(gm) == [(8 - (5 - 2), []), (6, [])]


def test_simulate_names_what_it_leaves_out(boss):
    answer = boss("simulate --fights 5 --plain")
    assert "Void Nova" in answer and "weakened" in answer


def test_the_recap_tells_of_a_telegraph_and_its_use(boss):
    boss("npc use h nova --telegraph", "npc use h nova mara --total 20")
    assert "Hierophant builds up Void Nova. The air folds." in boss("recap")
    assert "Hierophant uses Void Nova." in boss("recap")
    assert "The air folds." in boss("recap --players") and "Nova" not in boss("recap --players")


def test_a_free_ability_leaves_the_turn(boss):
    boss("next", "npc use h mend --free", "npc use h sweep mara --free")
    assert boss.scene().turns.now == ("mara",)


def test_an_ability_uses_up_the_turn(boss):
    boss("next h", "npc use h mend", "duel mara h --total 2")
    assert boss.scene().turns.acted == ("hierophant",)


def test_inflicting_keeps_the_rounds_that_the_gm_gave(boss):
    boss("condition add mara dazed --rounds 3", "npc use h nova mara --total 2 --apply")
    assert boss.get("npc show mara", "condition_rounds") == {"dazed": 3}


def test_the_recap_tells_what_was_healed(boss):
    boss("health mara -3", "npc use h mend mara")
    assert "- Hierophant uses Mend.\n- Mara heals 3.\n" in boss("recap")


def test_what_the_players_are_not_told_hides_nothing_after_it(boss):
    boss("npc set h --ability Glare,text=Silent", "npc use h glare --telegraph")
    boss("check mara resilience --tn 12 --total 20", "duel mara h --total 30 --damage 4 --apply")
    told = boss("recap --players")
    assert "Mara hits Hierophant" in told and "Glare" not in told


def test_the_players_hear_of_a_loss_from_someone_hidden(boss):
    boss("npc set h --hidden", "duel h mara --cards 9H --target-total 9 --apply")
    told = boss("recap --players")
    assert "Mara loses 2." in told and "Hierophant hits" not in told


def test_a_refresh_keeps_a_telegraph_while_the_ability_lasts(gm):
    gm.write("boss.toml", BOSS)
    gm("scene add boss.toml", "npc use h nova --telegraph")
    assert gm.get("scene add --refresh boss.toml", "telegraphing") == "Void Nova"
    gm.write("boss.toml", BOSS.replace("Void Nova", "Void Spear"))
    assert not gm.one("scene add --refresh boss.toml").get("telegraphing")


@pytest.mark.parametrize("ability", ["attack,damage=3", "test=Resilience(tn12),damage=3"])
def test_an_ability_heals_its_user_only_if_it_harms_someone(gm, ability):
    hurts, fails_to = 1, 30
    gm(
        "scene add kestrel",
        f"npc new Leech --hp 20 --wounds 9 --ability 'Drain,{ability},heals=4' --add",
    )
    gm(f"npc use leech drain kestrel --total {fails_to} --apply")
    assert gm.get("health leech", "hp") == 11
    gm(f"last {hurts}")
    assert gm.each("health leech kestrel", "hp") == [15, 21]
    gm(f"last {fails_to}")
    assert gm.each("health leech kestrel", "hp") == [11, 24]


def test_uses_and_cooldowns_are_counted_shown_and_never_forbid(gm):
    gm(*VOIDMARKED, "play set vorr ability Nova test dex 12 2d6 uses 1 cooldown 1 targets all")
    assert "cooling" not in gm("play vorr nova mara 20")
    for line in ("scene --format plain", "npc show vorr --format plain", "npc tn vorr"):
        assert "Nova 1/1 used and ready in 2 rounds" in gm(line)
    assert "Nova" not in gm("scene --players")
    assert "ready next round" in gm("scene next", "npc tn vorr")
    again = gm("play vorr nova mara 20")
    assert "use 2 of Nova" in again and "still cooling down" in again
    gm("undo", "scene next")
    assert gm.one("npc show vorr")["ability_uses"] == {"Nova": 1}
    assert "ready" not in gm("npc tn vorr")
    assert gm.get("npc show vorr --json | npc show", "ability_uses") == {"Nova": 1}
    assert "ability_uses" not in gm.one("scene add vorr")
    gm("npc keep captain-vorr", "scene end")
    assert "ability_uses" not in gm.one("scene add captain-vorr")
