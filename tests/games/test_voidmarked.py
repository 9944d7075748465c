import pytest


@pytest.mark.parametrize(
    ("who", "defence", "tn"),
    [
        ("redline-guard", 0, 8),
        ("ironclad-enforcer", 2, 10),
        ("voidtouched-lurker", 2, 10),
        ("heavy-siege-unit", 2, 10),
        ("skirmisher-scout", 2, 10),
    ],
)
def test_published_profiles(gm, who, defence, tn):
    assert gm.get(f"npc tn {who}", "defence", "defence_tn", "tier") == (defence, tn, "minor")


def test_published_attack_values(gm):
    assert gm.get("npc tn ironclad-enforcer", "melee_attack") == 8
    assert gm.get("npc tn voidtouched-lurker", "ranged_attack") == 9


@pytest.mark.parametrize(
    ("flags", "field", "value"),
    [
        ("--phys 2 --dex 1", "defence", 1),
        ("--phys -1", "defence", -1),
        ("--str 5", "melee_attack", 9),
        ("--str 5 --weapon axe,hit=2", "melee_attack", 11),
        ("--str 5 --weapon axe,hit=2", "ranged_attack", 7),
        ("--phys 3", "max_hp", 11),
        ("--phys 3 --named", "max_hp", 26),
        ("--phys 3 --base-health 6", "max_hp", 12),
        ("--phys 3 --hp 4", "max_hp", 4),
        ("--phys 3 --base-health 6 --hp 4", "wounds", 8),
        ("--phys 3 --rule voidmarked.minor_base_health=8", "max_hp", 14),
        ("--named --rule voidmarked.named_base_health=8", "max_hp", 8),
        ("--tn 13", "defence", 5),
        ("--attack-value 11 --str 2", "ranged_attack", 11),
        ("--named --str 5", "melee_mod", 2),
        ("--named --str 5 --rule voidmarked.attack_stat=full", "melee_mod", 5),
        ("--str 5 --rule voidmarked.attack_stat=full", "melee_mod", 2),
        ("--tn 13 --with cover", "defence_tn", 16),
        ("--tn 13 --with weakened", "defence_tn", 10),
        ("--tn 13 --with weakened,cover", "defence_tn", 13),
        ("--tn 5 --with weakened", "defence_tn", 5),
        ("--tn 13 --with dazed,prone,restrained", "defence_tn", 13),
        ("--dex 4 --with distracted", "ranged_attack", 6),
        ("--dex 4 --with suppressed", "ranged_attack", 6),
        ("--dex 4 --with dazed", "ranged_attack", 6),
        ("--dex 4 --with restrained", "ranged_attack", 6),
        ("--dex 4 --with prone", "ranged_attack", 9),
        ("--dex 4 --with dazed --condition dazed", "ranged_attack", 6),
        ("--dex 4 --with dazed,distracted", "ranged_attack", 3),
        (
            "--dex 4 --with dazed,distracted --rule voidmarked.advantage_stacks=no",
            "ranged_attack",
            6,
        ),
        ("--dex 4 --target-with prone,restrained", "ranged_attack", 15),
        ("--dex 4 --with dazed --target-with prone", "ranged_attack", 9),
        ("--phys 5", "checks.resilience", 9),
        ("--phys 5", "checks.endurance", 9),
        ("--will 4", "checks.mental_defence", 9),
        ("--will 4", "checks.psychic_defence", 9),
        ("--str 7", "checks.intimidation", 10),
        ("--phys 5 --with dazed", "checks.resilience", 6),
        ("--phys 5 --rule voidmarked.check_stat=full", "checks.resilience", 12),
    ],
)
def test_numbers(gm, flags, field, value):
    assert gm.get(f"npc tn {flags}", field) == value


@pytest.mark.parametrize(
    ("duel", "hit"),
    [
        ("--vs 10 --mod 2 --cards 8", True),
        ("--vs 10 --mod 2 --cards 7", False),
        ("--attack-value 9 --defence 2 --cards 7", False),
        ("--attack-value 9 --defence 2 --cards 6", True),
        ("--mod 2 --defence 2 --cards 7,7", True),
        ("--mod 2 --defence 2 --cards 7,8", False),
        ("--attack-value 9 --vs 9", True),
        ("--attack-value 9 --vs 10", False),
        ("ashen-marshal ironclad-enforcer --cards 8", True),
        ("ashen-marshal ironclad-enforcer --cards 7", False),
        ("ironclad-enforcer ashen-marshal --cards 5", False),
        ("ironclad-enforcer ashen-marshal --cards 4", True),
        ("pc ironclad-enforcer --total 10", True),
        ("pc ironclad-enforcer --total 9", False),
        ("ironclad-enforcer pc --target-total 8", False),
        ("ironclad-enforcer pc --target-total 7", True),
    ],
)
def test_who_wins_a_tie(gm, duel, hit):
    assert gm.get(f"duel {duel}", "hit") is hit


@pytest.mark.parametrize(
    ("flags", "attack", "defence"),
    [
        ("--adv --cards 3,9,5", 9, 5),
        ("--dis --cards 3,9,5", 3, 5),
        ("--adv --dis --cards 3,5", 3, 5),
        ("--adv --adv --cards 3,4,9,5", 9, 5),
        ("--adv --adv --rule voidmarked.advantage_stacks=false --cards 3,4,5", 4, 5),
        ("--target-with cover --cards 3,5,9", 3, 9),
        ("--target-dis --cards 3,5,9", 3, 5),
        ("--target-with prone --cards 3,9,5", 9, 5),
        ("--target-with restrained --cards 3,9,5", 9, 5),
        ("--target-with prone,cover --cards 3,9,5,6", 9, 6),
        ("--target-with dazed --cards 3,5", 3, 5),
        ("--with restrained --cards 3,9,5", 3, 5),
        ("--attack-value 7 --target-with prone --cards 5", 10, 5),
        ("--attack-value 7 --dis --target-adv --cards 5,9", 4, 9),
        ("--mod 1 --target-mod -2 --cards A,J", 2, 9),
        ("--cards Q,K", 12, 13),
        ("--cards BJ,RJ", 0, 14),
    ],
)
def test_each_source_belongs_to_one_side(gm, flags, attack, defence):
    assert gm.get(f"duel --defence 0 {flags}", "attack.total", "defence.total") == (attack, defence)


def test_a_minor_target_takes_its_advantage_as_three(gm):
    assert gm.get("duel --vs 10 --target-adv --target-with cover --cards 5", "defence.total") == 16
    assert gm.get("duel --vs 10 --target-with prone --cards 5,6", "defence.total") == 10


@pytest.mark.parametrize(
    ("duel", "hit", "critical"),
    [
        ("--vs 30 --cards RJ", True, True),
        ("--vs 8 --mod 3 --cards K", True, True),
        ("--vs 8 --mod 3 --cards Q", True, False),
        ("--vs 8 --total 16", True, True),
        ("--defence 1 --cards 8,3", True, True),
        ("--defence 1 --cards 7,3", True, False),
        ("--vs 10 --dis --cards RJ,4", False, False),
        ("--attack-value 20 --defence 0 --cards 2", True, False),
        ("--attack-value 20 --vs 8", True, False),
        ("--attack-value 15 --defence 0 --cards RJ", True, False),
        ("--vs 16 --mod 3 --cards K --rule voidmarked.critical=defence", True, True),
        ("--vs 17 --mod 4 --cards K --rule voidmarked.critical=defence", True, False),
        ("--vs 10 --cards 9 --rule voidmarked.critical=defense", False, False),
        ("--vs 8 --mod 9 --cards K --rule voidmarked.critical=joker", True, False),
        ("--vs 8 --cards RJ --rule voidmarked.critical=joker", True, True),
    ],
)
def test_criticals(gm, duel, hit, critical):
    assert gm.get(f"duel {duel}", "hit", "critical") == (hit, critical)


@pytest.mark.parametrize(
    ("flags", "damage"),
    [
        ("--cards 9 --damage 2d6+1 --dice 3,4", 8),
        ("--cards RJ --damage 2d6+1", 13),
        ("--cards RJ --damage 2d6-1d4 --dice 1,1,1", 11),
        ("--cards RJ --damage 1d6e", 6),
        ("--cards 9 --damage 1d4-3 --dice 1", 0),
        ("--cards 2 --damage 2d6 --dice 3,4", 0),
        ("--cards 9", None),
        ("--cards 2", 0),
    ],
)
def test_damage(gm, flags, damage):
    assert gm.get(f"duel --vs 8 {flags}", "damage", "loss") == (damage, damage)


def test_weapons(gm):
    gm("pc new A --str 2 --dex 6 --weapon axe,hit=1,damage=4 --weapon bow,ranged,damage=3 --add")
    gm("pc new B --str 2 --dex 6 --add")
    for duel, total, damage in [
        ("a pc", 11, 4),
        ("a pc --ranged", 12, 3),
        ("a pc --weapon bo", 12, 3),
        ("a pc --weapon axe --ranged", 13, 4),
        ("a pc --weapon rock,damage=1", 10, 1),
        ("b pc", 12, None),
        ("b pc --melee", 10, None),
    ]:
        assert gm.get(f"duel {duel} --vs 8 --cards 9", "attack.total", "damage") == (total, damage)
    gm.refuses("duel a pc --weapon spear", "spear", "axe or bow")


def test_the_paralyzed_are_hit_with_no_card_and_cannot_attack(gm):
    fields = "hit", "automatic", "critical", "damage"
    duel = "duel kestrel ashen --target-with paralysed --dice 1"
    assert gm.get(duel, *fields) == (True, True, False, 3)
    assert gm.get("deck", "remaining") == 54
    gm.refuses("duel kestrel ashen --with paralyzed", "paralyzed")


def test_down_at_zero(gm):
    gm("npc new Thug --hp 6 --add")
    assert gm.get("health thug -5", "hp", "level") == (1, "up")
    assert gm.get("health thug -9", "hp", "level") == (0, "down")
    gm.refuses("duel thug pc", "down")
    assert gm.get("health thug +2", "hp") == 2
    assert gm.get("health thug +99", "hp") == 6


def test_distracted_spoils_only_the_first_attack(gm):
    gm("npc new Gunner --dex 4 --condition distracted --add")
    assert gm.get("duel gunner pc --odds", "exact.hit") == "7/18"  # 21 cards below 6
    assert gm.each("duel gunner pc,pc --cards 7,8", "attack.total") == [6, 9]
    assert gm.get("npc show gunner", "conditions") == []


def test_card_values_and_the_jokers_places(gm):
    rule = "--rule voidmarked.card_values.A=15 --rule 'voidmarked.card_values={RJ=0, BJ=20}'"
    assert gm.get(f"flip --adv --cards A,K {rule}", "kept", "total") == ("A", 15)
    assert gm.get(f"flip --adv --cards A,RJ {rule}", "kept", "total") == ("RJ", 0)
    assert gm.get(f"flip --dis --cards 2,BJ {rule}", "kept", "total") == ("BJ", 20)


@pytest.mark.parametrize(
    ("tn", "success", "drama"),
    [
        (5, True, False),
        (6, True, True),
        (9, True, True),
        (10, False, True),
        (12, False, True),
        (13, False, False),
    ],
)
def test_passive_checks_and_the_drama_margin(gm, tn, success, drama):
    check = f"check heavy-siege-unit 'Resilience(tn{tn})'"
    assert gm.get(check, "total", "success", "drama_allowed") == (9, success, drama)
    assert gm.get(f"{check} --drama --cards 2", "total") == (4 if drama else 9)


def test_drama_replaces_only_the_seven(gm):
    assert gm.get("check heavy resilience --tn 8 --with dazed --drama --cards 10", "total") == 9


def test_flipped_checks(gm):
    gm("pc new Mara --will 5 --foresight 3 --custom Luck=4 --add")
    assert gm.get("check mara mental defense --tn 9 --cards 7", "total", "success") == (9, True)
    assert gm.get("check mara foresight --tn 9 --cards 7", "total", "success") == (8, False)
    assert gm.get("check mara luck --tn 9 --with dazed --cards 7,3", "total") == 5
    gm.refuses("check mara resilience", "TN")
    gm.refuses("check mara resilence --tn 5", "resilience")


def test_the_deck_deals_every_card_before_any_again(gm):
    seen = [card for _ in range(9) for card in gm.get("flip" + " --adv" * 5, "cards")]
    assert len(set(seen)) == 54
    gm("flip")
    assert gm.get("deck", "remaining", "discarded") == (53, 1)


def test_cards_of_this_duel_stay_out_of_the_shuffle(gm):
    gm.stack("KS", "2H 3H")
    attack, defence = gm.get("duel --defence 0 --adv", "attack.cards", "defence.cards")
    assert attack[0] == "KS"
    assert sorted(attack + defence) == ["2H", "3H", "KS"]
    gm.refuses("flip --adv --adv --adv", "4 cards", "only 3")


def test_typed_cards_leave_the_deck_alone(gm):
    assert gm.get("flip --adv --cards 10♥,k", "cards", "kept") == (["10H", "K"], "K")
    assert gm.files() == {}
    gm.refuses("duel --defence 0 --adv --cards 9", "3 cards", "gives 1")
    gm.refuses("flip --cards 9,9", "1 card")
    gm.refuses("flip --adv --cards KS,KS", "KS")
    gm.refuses("flip --cards 1", "not a card")


def test_maximum_health_is_at_least_1(gm):
    assert gm.get("npc new Wisp --base-health 2 --phys -4", "max_hp", "level") == (1, "up")
