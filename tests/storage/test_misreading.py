"""What a GM wrote takes effect, is refused or is mentioned."""

import pytest


def read(gm, keys, *fields):
    gm.write("n.toml", f"[[npc]]\nname = 'Ogre'\n{keys}\n")
    return gm.get("npc show n.toml", *fields), gm.run("npc show n.toml").err


@pytest.mark.parametrize(
    ("keys", "health", "custom"),
    [
        ("max_health = 40", (40, 40), {}),
        ("'Hit Points' = 40", (40, 40), {}),
        ("health = 12", (12, 12), {}),
        ("max_health = 40\nhealth = 12", (12, 40), {}),
        ("max_health = 40\nhp = 0", (0, 40), {}),
        ("threat = 4\nhealth = '40/20/4'", (40, 40), {}),
        ("hp = '5/20'", (5, 20), {}),
        ("maximum_hp = 40", (40, 40), {}),
        ("extra = '3D+3'\nmettle = 9", (9, 9), {}),
        ("phys = 0\nmettle = 9", (5, 5), {"mettle": 9}),
    ],
)
def test_other_names_for_health(gm, keys, health, custom):
    got, err = read(gm, keys, "hp", "max_hp", "custom")
    assert (got, err) == ((*health, custom), "")


def test_a_games_own_words_for_keys_count_in_that_game_alone(gm):
    assert read(gm, "hand_size = 3\nsecret = true", "secret_hand") == (True, "")
    assert read(gm, "threat = 3\nsecret = 'a spy'", "custom") == ({"secret": "a spy"}, "")
    assert read(gm, "threat = 3\nfortitude = 'hard'", "fort") == (20, "")
    assert read(gm, "phys = 3\nfortitude = 4", "custom") == ({"fortitude": 4}, "")


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ("defence = 4", "defence_tn"),
        ("Defense = 4", "defence_tn"),
        ("damage = '1d6'", "weapons"),
        ("telegraph = 'It roars'", "abilities"),
        ("[npc.stats]\nstrength = 4", "strength"),
        ("kind = 'pc'", "[[pc]]"),
        ("resilience = 9", "physique"),
        ("threat = 3\ndisposition = 'hostile'", "attitude"),
        ("extra = '3D+3'\npool = 9", "extra"),
        ("npcs = [{name = 'A'}]", "[[npc]]"),
        ("[npc.custom]\nnpc = [{name = 'A'}]", "[[npc]]"),
    ],
)
def test_a_key_with_no_effect_stays_in_custom_with_a_warning(gm, keys, advice):
    custom, err = read(gm, keys, "custom")
    assert len(custom) == 1 and advice in err and "n.toml" in err


def test_ones_own_keys_get_no_warning(gm):
    assert read(gm, "faction = 'Docks'\nlevel = 3\ncustom.defence = 4", "hp") == (5, "")


def test_only_the_blocks_in_use_are_warned_of(gm):
    gm.write("bestiary/a.toml", "[[npc]]\nname = 'Ogre'\ndefence = 4\n[[npc]]\nname = 'Imp'")
    assert [bool(gm.run(line).err) for line in ("npc tn imp", "npc tn ogre", "npc list")] == [
        False,
        True,
        True,
    ]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("npc new A --weapon Katana,power=6", "ranged, hit, damage and inflicts"),
        ("npc new A --ability Zap,text=x,power=3", "text, telegraph, test"),
        ("npc new A --threat 3 --augment arm,bonus=2", "shift"),
        ("npc set ashen --weapon Katana,power=6", "damage"),
        ("npc new A --weapon maul,damage=9 --weapon maul,damage=2", "only the first is used"),
        ("duel pc ashen --weapon rock,power=2", "damage"),
        ("npc new 'Thug str=3' --phys 2", "--strength 3"),
        ("npc new A --threat 9 --hp 45/22/4", "45/23/5"),
        ("condition add kestrel luck=2", "rounds=N"),
    ],
)
def test_what_became_part_of_a_name_is_mentioned(gm, line, advice):
    done = gm.run(line)
    assert done.code == 0 and advice in done.err


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("npc new 'Bystander 3D+3'", "--extra 3D+3"),
        ("npc new Thug,str=3", "--strength 3"),
        ("npc new 'Cop (Threat +6)'", "--threat 6"),
        ("npc set ashen --weapon Katana,base=6", "ranged, hit, damage and inflicts"),
        ("condition add kestrel 'dazed 2'", "dazed,rounds=2"),
        ("condition add kestrel dazed,turns=2", "rounds=2"),
    ],
)
def test_what_would_count_for_nothing_is_refused(gm, line, remedy):
    gm.refuses(line, remedy)


@pytest.mark.parametrize(
    "weapon", ["long bow damage=2", "long bow; Damage = 2", "long bow, damage=2"]
)
def test_a_space_may_stand_for_the_comma_before_a_field(gm, weapon):
    assert gm.get(f"npc new A --weapon '{weapon}'", "weapons") == [
        {"name": "long bow", "damage": 2}
    ]


def test_a_sentence_keeps_its_words(gm):
    text = "Move, attack, then flee if damage=0"
    abilities = gm.get(f"npc new A --ability 'Dart text={text},attack'", "abilities")
    assert abilities == [{"name": "Dart", "text": text, "attack": True}]


@pytest.mark.parametrize("name", ["Unit 7", "Will 2", "R2-D2", "Guard, 3rd Watch"])
def test_ordinary_names_get_no_warning(gm, name):
    assert gm.run(["npc", "new", name]).err == ""


def test_a_file_that_is_not_utf8_is_mentioned(gm):
    gm.write("bestiary/n.toml", "name = 'Стражник'".encode("cp1251"))
    for line in ("npc show bestiary/n.toml", "npc show Стражник", "npc list"):
        assert "Save it as UTF-8" in gm.run(line).err


@pytest.mark.parametrize(
    ("flags", "field", "value"),
    [
        ("--extra 3D+3 --weapon club,hit=+1D,shield=1D", "attack_difficulty", 4),
        ("--weapon club,hit=-1D", "system", "mettle"),
        ("--threat 4 --hp 40/20/4", "health_array", [40, 20, 4]),
        ("--threat 4 --armor - --wits –", "wits", None),
        ("--weapon club,damage=-", "weapons", [{"name": "club"}]),
        ("--threat 4 --attitude '[Hostile]'", "attitude", "hostile"),
        ("--threat '**+4**' --wits '[[DL/Hard|Hard]]'", "wits", 20),
        ("--max-health 9 --health 4", "hp", 4),
    ],
)
def test_values_as_the_games_print_them(gm, flags, field, value):
    assert gm.get(f"npc new A {flags}", field) == value


@pytest.mark.parametrize(
    ("line", "remedies"),
    [
        ("npc set ashen --dex +1", ["--dex 1", "--dex +=1"]),
        ("npc set ashen --dexterity -1", ["--dex==-1", "--dex -=1"]),
        ("npc tn ashen --dex +1", ["--dex 1", "--dex +=1"]),
        ("npc set ashen --hp -2", ["--max-hp -=2", "gmkit health ashen-marshal -2"]),
        ("npc set lobby --threat +7", ["--threat 7", "--threat +=7"]),
        ("npc set lobby --wits +6", ["--wits +=6"]),
        ("npc set tamsin --poise +1D", ["--poise 1", "--poise +=1"]),
    ],
)
def test_a_signed_number_could_set_or_move_so_it_is_refused(gm, line, remedies):
    gm("scene add ashen lobby tamsin")
    gm.refuses(line, *remedies)


@pytest.mark.parametrize(
    ("flag", "dexterity"),
    [("--dex 1", 1), ("--dex +=1", 5), ("--dex -=1", 3), ("--dex==-1", -1), ("--dex -=6", -2)],
)
def test_each_remedy_for_a_signed_number_works(gm, flag, dexterity):
    gm("npc new A --dex 4 --add")
    assert gm.get(f"npc set a {flag}", "dexterity") == dexterity


def test_a_value_that_cannot_be_set_is_not_offered(gm):
    assert "To set it" not in gm.refuses("npc set lobby --threat -2", "--threat -=2")


def test_a_new_characters_signed_number_is_its_value(gm):
    assert gm.get("npc new A --threat +7", "threat") == 7
    assert gm.get("npc tn --dex -2 --phys +7", "dexterity", "physique") == (-2, 7)
    assert read(gm, "threat = '+7'", "threat") == (7, "")


def test_a_dash_unsets(gm):
    assert "armor" not in gm.one("npc set lobby --armor -")


def test_a_lists_key_may_be_singular(gm):
    got, _ = read(
        gm, "weapon = 'club'\ntag = 'boss'\ncondition = 'prone'", "weapons", "tags", "conditions"
    )
    assert got == ([{"name": "club"}], ["boss"], ["prone"])


@pytest.mark.parametrize("padding", [0, 2000])
@pytest.mark.parametrize(
    ("text", "weapons"),
    [
        ("[[npc]]\nname = \"Z\"\n[[\"npc\"]]\nname = 'Able'\n[[ 'pc' ]]\nname = 'Baker'", []),
        (
            "[[npc]]\nname = \"Able\"\n[[npc.weapons]]\nname = 'club'\n"
            "[[\"npc\".weapons]]\nname = 'net'\n[[pc]]\nname = 'Baker'\n[pc.custom]\nluck = 1",
            [{"name": "club"}, {"name": "net"}],
        ),
        (
            "[[npc]]\nname = 'Able'\nteams = [\n[\"npc\"],\n[[\"pc\"]]\n]\n[[pc]]\nname = 'Baker'",
            [],
        ),
    ],
)
def test_blocks_are_read_as_toml_means_them(gm, text, weapons, padding):
    gm.write("bestiary/n.toml", '[[pc]]\nname = "Pad"\n' * padding + text + "\n")
    assert gm.each("npc show able baker", "weapons") == [weapons, []]


def test_a_fault_in_a_late_table_has_its_own_line(gm):
    gm.write("n.toml", "[[npc]]\nname = 'A'\n[[pc]]\nname = 'B'\n[[npc.weapons]]\nname = club\n")
    gm.refuses("npc show n.toml", "line 6")


@pytest.mark.parametrize(
    "flags",
    [
        "--weapon 'axe,damage=2d6>=1'",
        "--ability 'Mend,heals=2d6>=1'",
        "--ability 'Nova,attack,damage=2d6>=1'",
        "--hp '2d6>=1'",
    ],
)
def test_dice_that_cannot_be_meant_are_refused_before_they_are_stored(gm, flags):
    gm.refuses(f"npc new Thug --phys 1 {flags} --add", "counts dice")


def test_a_word_of_another_game_stays_in_a_weapons_name(gm):
    assert gm.get("npc new A --phys 1 --weapon 'rifle, auto'", "weapons") == [
        {"name": "rifle, auto"}
    ]
    gm.refuses("npc new A --phys 1 --weapon 'rifle, auto=3'", "'auto' is not a field")


def test_a_sheet_whose_letters_would_be_control_codes_is_refused(gm):
    gm.write("a.csv", "Name;Phys\nFrançoise;1\n".encode("mac_roman"))
    gm.refuses("npc show a.csv", "Save it as UTF-8")


def test_custom_keys_that_are_only_synonyms_get_no_warning(gm):
    assert gm.run("npc new A --phys 1 --custom name=x --custom secret=y").err == ""
