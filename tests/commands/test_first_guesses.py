import pytest

from gmkit.cli.program import gmkit


@pytest.mark.parametrize(
    ("guess", "meant"),
    [
        ("flip +3 vs 10", "flip --mod 3 --tn 10"),
        ("flip adv -1", "flip --adv --mod -1"),
        ("duel kestrel vs ashen --advantage --disadvantage", "duel kestrel ashen --adv --dis"),
        ("npc new Guard 3D+3", "npc new Guard --extra 3D+3"),
        ("save 5D vs 4", "save --pool 5 --vs 4"),
        ("save --poise 5 --nature 3", "save --pool 5 --vs 3"),
        ("save tamsin marsh", "save tamsin --against marsh"),
        ("check tamsin poise vs 4 --odds", "check tamsin poise --vs 4 --odds"),
    ],
)
def test_a_first_guess_works(gm, guess, meant):
    answer = gm.one(f"{guess} --seed 2")
    gm("deck shuffle")
    assert answer == gm.one(f"{meant} --seed 2")


@pytest.mark.parametrize(
    "line", ["duel 3 2", "npc tn 3 1", "health 13", "duel --attack 3", "flip 3", "health kestrel 5"]
)
def test_a_guess_with_two_meanings_shows_whole_lines_that_work(gm, line):
    offered = [each.strip() for each in gm.refuses(line).splitlines()[1:]]
    assert offered and all(gm.line(each).code == 0 for each in offered)


@pytest.mark.parametrize(
    "path", ["", *gmkit.members, *(path for path, _ in gmkit.leaves("") if " " in path)]
)
def test_help_fits_45_lines(gm, path):
    for flags in ("", "--system voidmarked", "--system ghostburn", "--system mettle"):
        assert len(gm(f"{path} -h {flags}").splitlines()) <= 45


@pytest.mark.parametrize("path", ["", "scene", "duel", "npc new", "npc new --system ghostburn"])
def test_help_fits_50_columns_but_for_the_examples(gm, path):
    for line in gm(f"{path} -h", width=50).splitlines():
        assert len(line) <= 50 or line.startswith(("  gmkit", "  #")), line


def test_help_says_how_to_see_one_games_flags(gm):
    assert "npc new -h --system voidmarked" in gm("npc new -h")
    shown = gm("npc new -h --system mettle")
    assert "An Extra" in shown and "--threat" not in shown


def test_rules_shows_a_person_the_campaigns_game(gm):
    gm("scene add tamsin")
    assert "Voidmarked" not in gm("rules", width=80) + gm("rules")
    assert set(gm.each("rules", "system")) == {"voidmarked", "ghostburn", "mettle"}
