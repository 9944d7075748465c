import pytest

from casts import VOIDMARKED
from gmkit.cli.program import gmkit
from gmkit.language.lexicon import is_reserved

THUGS = ["dock-thug-1", "dock-thug-2", "dock-thug-3"]


@pytest.fixture
def fight(gm):
    gm(*VOIDMARKED)
    return gm


@pytest.mark.parametrize(
    ("word", "ids"),
    [
        *((word, ["captain-vorr"]) for word in ("vorr", "vor", "Vorr", "tag:boss")),
        *((word, THUGS[1:2]) for word in ("thug-2", "t2", "dt2", "thug2", "do2", "'Thug 2'")),
        *((word, THUGS) for word in ("t1-3", "thugs", "dock-thugs", "t1,2-3")),
        ("t1,3", THUGS[::2]),
        ("t1-2", THUGS[:2]),
        ("t2-2", THUGS[1:2]),
        ("t3-1", THUGS[::-1]),
        ("pcs", ["mara", "oskar"]),
        ("npcs", ["captain-vorr", *THUGS]),
        ("m,t2", ["mara", "dock-thug-2"]),
    ],
)
def test_short_names(fight, word, ids):
    assert fight.each(f"npc show {word}", "id") == ids


def test_what_is_unknown_or_could_be_two_is_an_error(fight):
    fight.refuses("health thug -1", *THUGS)
    fight.refuses("health t4 -1", "t4")
    fight.refuses("health t1-9 -1", "dock-thug-9")
    fight.refuses("health down +1", "no one")
    fight("npc new Thrall --count 2 --add")
    fight.refuses(
        "health th2 -1" if "th2" not in fight.each("scene", "handle") else "health thug -1",
        "could be",
    )


def test_a_range_may_cover_one_who_has_left_but_not_one_who_never_was(fight):
    fight("scene remove t3")
    assert fight.each("health t2-3", "id") == ["dock-thug-2"]
    fight.refuses("health t2-4 -1", "t2-4", "dock-thug-4")


def test_an_unnumbered_first_copy_answers_to_1(gm):
    gm("pc new Greta --add", "npc new Guard --add", "scene add guard")
    assert gm.each("npc show g1-2", "id") == ["guard", "guard-2"]


def test_a_short_name_in_the_scene_wins_over_a_block_outside_it(fight):
    fight.write("bestiary/a.toml", "name = 'Vorrax'")
    assert fight.run("health vorr -1 --get id") == (0, "captain-vorr\n", "")
    assert fight.get("npc show vorra", "id") == "vorrax"


def test_copies_stand_for_their_npc_in_scene_add(fight):
    assert fight.get("scene add dock-thug", "id", "handle") == ("dock-thug-4", "t4")


def test_a_handle_names_its_character_and_never_changes(fight):
    fight.write("bestiary/a.toml", "name = 'Zed'")
    before = dict(zip(fight.each("scene", "id"), fight.each("scene", "handle"), strict=True))
    names = (
        "Troll --count 2",
        "Drone --count 4",
        "Log",
        "N",
        "'Big Z'",
        "Marabou",
        "D6",
        "'Ünï 💀'",
    )
    fight(*(f"npc new {name} --add" for name in names), "npc set t1 --name Snitch")
    after = dict(zip(fight.each("scene", "id"), fight.each("scene", "handle"), strict=True))
    before["snitch"] = before.pop("dock-thug-1")
    assert before.items() <= after.items() and len(set(after.values())) == len(after)
    for who, handle in after.items():
        assert fight.get(f"npc show {handle}", "id") == who
        assert not is_reserved(handle) and fight.run(f"roll {handle}").code == 2


def test_no_command_can_be_a_handle():
    assert all(map(is_reserved, gmkit.members))
