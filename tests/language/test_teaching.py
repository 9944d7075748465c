"""Hints, `?`, the menu, the bar and the manual all come of the one table."""

import random

import pytest

from casts import GHOSTBURN, METTLE, VOIDMARKED
from gmkit.cli.program import gmkit
from gmkit.cli.prompt import help as prompt_help
from gmkit.cli.prompt.bar import status
from gmkit.cli.prompt.menu import menu
from gmkit.cli.prompt.state import Prompt
from gmkit.cli.session import Environment, SharedFlags
from gmkit.games import SCHEMAS
from gmkit.language import lexicon, vocabulary
from gmkit.language.vocabulary import COMMANDS, FORMS, Form, Sense, Topic, Word

WORDS = """
    hits attacks heals misses for vs not and to 5 14 -3 +2 2d6 3/1 prone cover hp tn dex parley bluff
    rolls saves takes full dies last set adv juggles pronee 2 rounds
"""
VORR = {
    "voidmarked": "npc new Vorr named str 4 --add",
    "ghostburn": "npc new Vorr threat 9 --add",
    "mettle": "npc new Vorr nature 4 --add",
}
# What must have just happened for an example to have something to act on.
BEFORE = {
    "t1 not cover": ["t1 cover"],
    "redo": ["t1 -1", "u"],
    "wait": ["n"],
    "drama": ["t1 dex 6"],
    "opp": ["mara t1 10"],
    "normal": ["mara t1 21"],
    "defend 5/2": ["t1 mara 0/0"],
    "t1 defends": ["mara t1 5/2"],
    "twist 4/0": ["mara t1 1/0"],
}


def prompt():
    return Prompt(gmkit, Environment(), SharedFlags(), [])


def examples(game, topics):
    forms = [form for form in FORMS if form.is_for(game) and form.topic in topics]
    return [line for form in forms for line in form.lines.split("  ")]


@pytest.mark.parametrize("game", SCHEMAS)
def test_every_example_runs_and_the_bar_says_what_it_does(gm, game):
    player, mob, *_ = examples(game, [Topic.MAKE])
    ability = next(line for line in examples(game, [Topic.MAKE]) if "ability" in line)
    gm(VORR[game])
    gm("play", stdin="\n".join([player, player.replace("Mara", "Dov"), mob, ability]))
    if game == "ghostburn":
        gm("npc set thugs wits moderate fort moderate")
    start = gm.files()
    for line in examples(game, list(Topic)):
        hit = ["mara t1 5/2" if game == "mettle" else "mara t1 14"]
        before = BEFORE.get(line, hit if line.startswith(("last", "dmg")) else [])
        gm("play --seed 1", stdin="\n".join(before))
        said = status(prompt(), line, 200)[0]
        assert "need" in dict(said), (line, said)
        gm("play --seed 1", stdin=line)
        for path in gm.files():
            path.unlink()
        for path, content in start.items():
            path.write_bytes(content)


@pytest.mark.parametrize("cast", [VOIDMARKED, GHOSTBURN, METTLE])
@pytest.mark.parametrize("seed", range(4))
def test_every_hint_runs_and_a_refused_line_changes_nothing(gm, cast, seed):
    gm(*cast)
    chance, names, tried = random.Random(seed), list(gm.scene().handles.values()), 0
    for _ in range(40):
        rest = chance.choices([*names * 2, *WORDS.split()], k=chance.randint(1, 3))
        line, before = " ".join([chance.choice(names), *rest]), gm.files()
        done = gm.run("play", stdin=line)
        assert done.code in (0, 2), line
        if done.code == 0:
            continue
        assert gm.files() == before, line
        for hint in done.err.partition("Try:\n")[2].splitlines():
            gm("play --dry-run", stdin=hint)
            tried += 1
    assert tried


@pytest.mark.parametrize(
    ("cast", "line", "unwanted"),
    [
        (GHOSTBURN, "play g1 rolls vs", "-15"),
        (METTLE, "duel bryn g1 --save", "--soak"),
        ((*VOIDMARKED, "npc new Hound --str 1 --add"), "npc show round", "hound"),
    ],
)
def test_a_hint_is_no_guess(gm, cast, line, unwanted):
    gm(*cast)
    assert unwanted not in gm.refuses(line)


def test_what_gmkit_does_not_track_is_offered_as_a_note(gm):
    gm(*VOIDMARKED)
    gm.refuses("play", "# loot 200 crowns, and a key", stdin="loot 200 crowns, and a key")


@pytest.mark.parametrize("game", ["", *SCHEMAS])
def test_the_help_fits_a_screen_with_its_prompt(gm, game):
    lines = gm(f"play ? {f'--system {game}' if game else ''}", width=80).splitlines()
    assert len(lines) <= 23
    assert all(any(f" {topic} " in line for line in lines) for topic in Topic)
    assert ("twist" in "".join(lines)) == (game == "mettle")


def test_the_grammar_knows_every_command():
    assert {*gmkit.members, "help"} == set(COMMANDS)


def test_one_row_teaches_the_prompt_a_word(gm, monkeypatch):
    row = Form(Topic.ACT, "t1 naps 2", "a short rest", [Word(Sense.HEAL, "nap")])
    for module in (vocabulary, prompt_help):
        monkeypatch.setattr(module, "FORMS", (*FORMS, row))
    monkeypatch.setattr(lexicon, "lexicon", lexicon.lexicon.__wrapped__)
    gm(*VOIDMARKED, "health mara -3", "play mara naps 2")
    assert gm.get("health mara", "wounds") == 1
    assert "a short rest" in gm("play ?")
    assert "nap" in dict(menu(prompt(), "mara na")[1])
