import pytest


def block(name, extra=""):
    return f'[[npc]]\nname = "{name}"\n{extra}\n'


@pytest.mark.parametrize(
    ("name", "id_", "typed"),
    [
        ("Enforcer 2", "enforcer-2", "ENFORCER 2"),
        ("Patron’s Blade", "patrons-blade", "patron's blade"),
        ("Zoë Søren", "zoe-soren", "zoe"),
        ("Андрей", "андрей", "АНДР"),
        ("ガード", "ガード", "ガー"),
        ("सिपाही", "सिपाही", "सि"),
        ("Smith, the Elder", "smith-the-elder", "Smith, the Elder"),
        ("Who?", "who", "Who?"),
        ("💀", "u1f480", "💀"),
    ],
)
def test_names_and_ids(gm, name, id_, typed):
    gm.write("bestiary/a.toml", block(name))
    for _ in ("in the bestiary", "in the scene"):
        assert gm.run(["npc", "show", typed, "--get", "id"]).out == f"{id_}\n"
        assert gm.get(f"npc show {id_}", "name") == name
        gm(f"scene add {id_}")


def test_the_first_place_with_any_match_decides(gm):
    gm.write("bestiary/deep/a.toml", block("Redline Guard", "tn = 11"))
    assert gm.get("npc tn redline", "defence_tn") == 11
    gm("npc new 'Redline Guardian' --tn 12 --add")
    assert gm.get("npc tn redline-guard", "defence_tn") == 12
    assert gm.get("scene add redline-guard", "defence_tn") == 11
    assert gm.get("npc tn redline-guard", "defence_tn") == 11
    gm.refuses("npc tn red", "redline-guardian", "redline-guard")


def test_damage_never_lands_on_a_template(gm):
    gm("scene add redline-guard --count 2")
    gm.refuses("health redline-guard -1", "redline-guard-1", "redline-guard-2")


def test_patterns_and_lists(gm):
    gm("npc new G --count 3 --add", "npc new H --add")
    assert gm.each("npc tn 'g*'", "id") == ["g-1", "g-2", "g-3"]
    assert gm.each("npc tn g-3,h kestrel", "id") == ["g-3", "h", "kestrel"]
    assert gm.each("health 'g-?' g-1 -1", "hp") == [4, 4, 4]
    assert len(gm.all("duel 'g*' 'g*'")) == 6


def test_a_pattern_skips_those_who_cannot_act(gm):
    gm("npc new G --count 2 --add", "health g-1 -9")
    done = gm.run("duel 'g*' pc --get attacker")
    assert (done.out, "G 1 is down" in done.err) == ("g-2\n", True)
    gm("health g-2 -9")
    gm.refuses("duel 'g*' pc", "down")


def test_unknown_names_suggest(gm):
    gm.refuses("npc tn kestral", "kestrel")
    gm.refuses("npc tn ironclad-enforser", "ironclad-enforcer")
    gm.refuses("npc tn missing.toml", "missing.toml", "No such file")
    gm.refuses("npc tn pc", "no sheet")
    gm.write("notes.txt", block("A"))
    gm.write("notes", block("A"))
    gm.refuses("npc tn notes", "./notes")
    assert gm.each("npc tn ./notes notes.txt", "name") == ["A", "A"]


def test_two_blocks_of_one_name_are_not_guessed_between(gm):
    gm.write("bestiary/a.toml", block("Rat"))
    gm.write("bestiary/b.toml", block("rat"))
    gm.refuses("npc tn rat", "a.toml", "b.toml")


def test_an_unreadable_bestiary_file_is_skipped_with_a_warning(gm):
    gm.write("bestiary/bad.toml", block("Bad", "phys = = 3"))
    gm.write("bestiary/good.toml", block("Good"))
    done = gm.run("npc tn good --get id")
    assert (done.code, done.out, done.err.count("bestiary/bad.toml")) == (0, "good\n", 1)


def test_a_large_bestiary_finds_names_however_they_are_written(gm):
    crowd = "".join(block(f"Rat {n}", "phys = 1") for n in range(900))
    odd = "[[npc]]\nNAME='Odd'\n[[npc.weapons]]\nname = \"knife\"\n" + block("Zo\\u00eb")
    gm.write("bestiary/a.toml", crowd + odd)
    gm.write("bestiary/b.toml", block("Bad", "threat = 99"))
    assert gm.each("npc tn rat-777 odd zoe", "name") == ["Rat 777", "Odd", "Zoë"]
    gm.refuses("npc tn bad", "b.toml, line 3", "threat")
    assert "b.toml" in gm.run("npc list").err


def test_npc_list(gm):
    gm.write("bestiary/a.toml", block("Rat King", 'extra = "2D+1"\ntags = "Boss"'))
    assert gm.each("npc list --system mettle --tag boss", "id") == ["rat-king", "marsh-troll"]


def test_which_game(gm):
    assert gm.get("npc new A", "system") == "voidmarked"
    assert gm.get("npc new A --armor 2", "system") == "mettle"
    assert gm.get("pc new A --armor nanoweave", "system") == "ghostburn"
    assert gm.get("npc new A --weapon club,dm=1", "system") == "mettle"
    gm("scene add tamsin")
    assert gm.get("npc new A", "system") == "mettle"
    gm.write("gmkit.toml", 'system = "ghostburn"')
    assert gm.get("pc new A", "system") == "ghostburn"
    assert gm.get("pc new A --dex 1", "system") == "voidmarked"
    assert gm.get("pc new A --str 1", "system") == "ghostburn"
    assert gm.get("pc new A --system mettle", "system") == "mettle"
    gm.refuses("npc new A --threat 5 --phys 2", "ghostburn", "voidmarked")
    gm.refuses("npc new A --str 1 --weapon club,dm=1", "mettle", "voidmarked")
    gm.refuses("npc tn tamsin --system ghostburn", "mettle", "ghostburn")
    gm.refuses("duel kestrel town-watch", "mettle", "voidmarked")
    gm.refuses("check kestrel grapple", "ghostburn", "voidmarked")
