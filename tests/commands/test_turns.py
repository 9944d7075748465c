import random
from collections import Counter

import pytest

from casts import GHOSTBURN, METTLE, VOIDMARKED
from gmkit.record import replace

THUGS = ["dock-thug-1", "dock-thug-2", "dock-thug-3"]


@pytest.fixture
def fight(gm):
    gm(*VOIDMARKED)
    return gm


def turns(gm, count):
    return [gm.get("next", "round", "turn") for _ in range(count)]


def having(gm, field):
    return [each["id"] for each in gm.all("scene") if each[field]]


def test_players_then_npcs_with_copies_together(fight):
    assert turns(fight, 5) == [
        (1, ["mara"]),
        (1, ["oskar"]),
        (1, ["captain-vorr"]),
        (1, THUGS),
        (2, ["mara"]),
    ]


def test_the_gms_order_is_kept_and_repeats_no_turn(fight):
    fight("next", "scene order t2 mara")
    assert [turn[0] for _, turn in turns(fight, 5)] == [
        "dock-thug-2",
        "oskar",
        "captain-vorr",
        "dock-thug-2",
        "mara",
    ]


def test_leaving_joining_falling_and_renaming(fight):
    fight("next", "scene remove mara", "health oskar --to 0", "next thugs", "scene add dock-thug")
    fight("npc set vorr --name Boss")
    assert fight.get("next", "turn", "waiting") == (["boss"], ["dock-thug-4"])
    assert turns(fight, 2) == [(1, ["dock-thug-4"]), (2, ["boss"])]


def test_another_turn_has_a_note(fight):
    fight("next", "next")
    assert "another turn" in fight("next mara")
    assert having(fight, "turn") == ["mara"] and having(fight, "acted") == ["oskar"]


def test_an_attack_moves_the_turn(fight):
    fight("next", "duel vorr mara --free")
    assert having(fight, "turn") == ["mara"]
    assert "will act later" in fight("duel oskar t1 --total 1")
    assert having(fight, "acted") == []
    fight("duel vorr mara")
    assert "out of turn" in fight("duel oskar t1 --total 1")
    assert (having(fight, "turn"), having(fight, "acted")) == (["captain-vorr"], ["oskar"])


def test_nothing_depends_on_turns_until_next_is_used(gm):
    gm(*GHOSTBURN, "condition add rook burning,stunned")
    assert gm.each("duel rook g1-2 --total 2", "dl") == [14, 14]
    gm("scene next", "next", "scene end", "scene next")
    assert (gm.get("health rook", "hp"), having(gm, "turn")) == (30, [])


def lasts(gm, who="oskar"):
    """The round and the first to act in the turn by whose start it has ended."""
    for _ in range(20):
        number, turn = gm.get("next", "round", "turn")
        if not gm.get(f"npc show {who}", "conditions"):
            return number, turn[0]
    raise AssertionError("it never ends")


@pytest.mark.parametrize(
    ("flags", "then", "end"),
    [
        ("--until start", "scene", (2, "oskar")),
        ("--until end", "scene", (2, "captain-vorr")),
        ("--until start --of vorr", "scene", (1, "captain-vorr")),
        ("--until end --of vorr", "npc set vorr --name Boss", (1, "dock-thug-1")),
        ("--until end --of vorr", "health vorr --to 0", (2, "mara")),
        ("--until start --of vorr", "scene remove vorr", (2, "mara")),
        ("--until start --of mara", "scene remove mara", (3, "oskar")),
    ],
)
def test_a_condition_ends_with_the_next_turn_to_begin(fight, flags, then, end):
    fight("next", "next", f"condition add oskar dazed {flags}", then)
    assert lasts(fight) == end


def test_a_turn_that_is_put_off_ends_nothing(gm):
    gm(*GHOSTBURN, "condition add rook bleeding,inspired", "next", "duel wren g1")
    assert gm.get("health rook", "hp", "conditions") == (30, ["bleeding", "inspired"])
    gm("next", "next")
    assert gm.get("health rook", "hp", "conditions") == (29, ["bleeding"])


def test_ends_that_make_no_sense(fight):
    fight.refuses("condition add mara dazed --until end --rounds 2", "one end")
    fight.refuses("condition add mara dazed --of vorr", "until")
    fight.refuses("condition add mara dazed --until end --of pcs", "one turn")
    fight("health pcs npcs --to 0")
    fight.refuses("next", "no one")


def test_mettles_turn_passes_to_the_target_and_a_defend_spends_the_action(gm):
    gm(*METTLE, "next", "duel bryn g2 --score 1 --edge 3")
    assert gm.get("next", "turn") == ["guard-2"]
    gm("save cole --against g2 --score 2 --edge 1", "last --defend --score 4 --edge 1")
    assert "no Action left" in gm("save cole --against g2 --score 2 --edge 1 --defend")
    assert gm.get("next", "turn", "waiting") == (["guard-1"], [])
    gm("save cole --against g1 --score 9")
    assert gm.get("next", "round", "turn") == (2, ["cole"])


def test_a_correction_gives_back_the_action_that_a_defend_spent(gm):
    gm(*METTLE, "next g1", "save cole --against g1 --score 2 --edge 1 --defend")
    assert having(gm, "acted") == ["cole"]
    gm("last --score 6 --edge 1")
    assert having(gm, "acted") == []


def test_the_surprised_are_passed_over_for_one_round(gm):
    gm(*METTLE, "condition add pcs surprised")
    assert turns(gm, 3) == [(1, ["guard-1"]), (1, ["guard-2"]), (2, ["bryn"])]


def test_undo_and_redo_take_a_number(fight):
    fight("next", "next", "next")
    assert fight.each("undo 2", "command") == ["next", "next"] and having(fight, "turn") == ["mara"]
    fight.refuses("redo 3", "only 2")
    fight.refuses("undo many", "number")
    fight("redo 2")
    assert having(fight, "turn") == ["captain-vorr"]


@pytest.mark.parametrize("seed", range(12))
def test_nobody_is_skipped_or_acts_twice_and_each_condition_ends_once(gm, seed):
    """Characters are followed by a tag, which a new name does not change."""
    rng = random.Random(seed)
    stats = ["--str 1", "--threat 9", "--extra 9D+3"][seed % 3]
    gm(
        *(
            f"npc new {name} {stats} --hp 50 --tag {name}{at} --add"
            for at, name in enumerate("ABBBCD")
        ),
        "next",
    )
    states, round_, had, given, ended = [gm.scene()], 1, Counter(), set(), Counter()

    def tags(scene, ids):
        return {scene.characters[who].tags[0] for who in ids if who in scene.characters}

    def standing(scene):
        return tags(scene, [who for who, block in scene.characters.items() if not block.wounds])

    had.update(tags(states[0], states[0].turns.now))
    for step in range(60):
        before = states[-1]
        who, other = (rng.choice(list(before.characters)) for _ in range(2))
        line = rng.choice([
            *["next"] * 5,
            f"npc new B {stats} --hp 50 --tag n{step} --add",
            f"scene remove {who}" if len(before.characters) > 3 else "next",
            f"health {who} {rng.choice(['--to 0', '--full', '--full'])}",
            f"npc set {who} --name R{step}x",
            f"scene order {who}",
            f"condition add {who} c{step} {rng.choice(['--rounds 2', '--until end', f'--until start --of {other}', f'--until end --of {other}'])}",
        ])  # fmt: skip
        done = gm.run(f"{line} --format plain")
        if done.code:
            assert "No one" in done.err
            continue
        scene = gm.scene()
        states.append(scene)
        given |= {f"c{step}"} if line.startswith("condition") else set()
        ended.update(name for name in given if f": {name} ends" in done.out)
        if line != "next":
            assert (
                scene.round,
                tags(scene, scene.turns.now) <= tags(before, before.turns.now),
            ) == (round_, True)
            continue
        if scene.round != round_:
            assert standing(before) <= set(had), "skipped"
            round_, had = scene.round, Counter()
        had.update(tags(scene, scene.turns.now))
        assert max(had.values()) == 1, "twice"

    gm("health npcs --full")
    left = {held.name for block in gm.scene().characters.values() for held in block.conditions}
    assert not left & set(ended)
    final = "".join(gm("next") for _ in range(4 * len(gm.scene().characters)))
    assert all(final.count(f": {name} ends") == 1 for name in left)
    assert set(ended.values()) <= {1}
    steps = gm.scene().history.step - states[-1].history.step
    if steps + len(states) < 100:
        gm(f"undo {steps}")
    else:
        states = []
    for state in reversed(states[1:]):
        assert replace(gm.scene(), history=None) == replace(state, history=None)
        gm("undo")
