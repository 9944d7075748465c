import random

import pytest

from gmkit.dice.cards import CARDS
from gmkit.fight.scene import History
from gmkit.record import replace
from gmkit.storage.scene_file import dump_scene, load_scene


def state(gm):
    return load_scene(dump_scene(replace(gm.scene(), history=History())))


def test_one_command_is_one_step(gm):
    gm("scene add kestrel ashen-marshal", "condition add kestrel distracted")
    before = state(gm)
    gm("duel kestrel ashen --mod 30 --apply")
    after = state(gm)
    assert after.characters["ashen-marshal"].wounds and not after.characters["kestrel"].conditions
    assert "duel kestrel ashen" in gm("undo")
    assert state(gm) == before
    gm("redo")
    assert state(gm) == after
    gm.refuses("redo", "nothing to redo")


def test_a_new_step_ends_redo(gm):
    gm("flip", "flip", "undo", "deck shuffle")
    gm.refuses("redo", "nothing")
    gm("undo", "undo")
    gm.refuses("undo", "nothing")


def test_the_last_hundred_can_be_undone_and_the_log_keeps_all(gm):
    gm("npc new T --hp 200 --add", *["health t -1"] * 104, *["undo"] * 100)
    assert gm.get("health t", "hp") == 196
    gm.refuses("undo", "100")
    assert len(list((gm.folder / ".gmkit/history").iterdir())) == 101
    assert len(gm.all("log")) == 205
    assert gm.each("log -n 2", "step") == [6, 5]


def test_ordinary_commands_read_neither_history_nor_log(gm):
    gm("flip", "flip")
    for path in (gm.folder / ".gmkit/log.toml", *(gm.folder / ".gmkit/history").iterdir()):
        path.write_bytes(b"\xff torn")
    gm("flip", "undo")
    gm.refuses("undo", "1.toml", "damaged", code=1)


def test_a_log_torn_anywhere_keeps_its_other_entries(gm):
    gm("scene next")
    path = gm.folder / ".gmkit/log.toml"
    entry = path.read_bytes()
    for cut in range(len(entry) - 1):
        path.write_bytes(entry + entry[:cut] + entry)
        assert gm.each("log -n 5", "command") == ["scene next"] * 2, cut


def test_lookups_and_filters_write_nothing(gm):
    lines = ["scene", "deck", "hand", "log", "rules", "health", "npc list", "roll d6", "npc new A"]
    gm(
        *lines,
        "npc tn kestrel",
        "health kestrel -1",
        "npc set kestrel --hp 3",
        "matchup kestrel ashen",
    )
    assert list(gm.folder.iterdir()) == []


COMMANDS = [
    "flip --adv --adv --adv --adv --adv --adv",
    "flip --dis",
    "deck shuffle",
    "npc new Boss --named --hand-size 20 --weapon a,damage=1d4 --add",
    "scene add kestrel ashen-marshal tamsin town-watch",
    "hand draw {who}",
    "hand draw {who} 2",
    "hand play {who} {card}",
    "duel {who} {other} --apply",
    "duel {who} {other} --target-with cover",
    "check {who} resilience --tn 8",
    "save tamsin --against town-watch --apply",
    "last --defend",
    "last --apply",
    "health {who} -1d6",
    "condition add {who} distracted --rounds 2",
    "npc set {who} --name Renamed",
    "scene remove {who}",
    "scene next",
    "scene end",
]


@pytest.mark.parametrize("seed", range(8))
def test_the_cards_are_always_whole_and_any_run_can_be_undone(gm, seed):
    rng = random.Random(seed)
    states, at = [state(gm)], 0
    for turn in range(90):
        scene = gm.scene()
        who, other = (rng.choice([*scene.characters, "nobody"]) for _ in range(2))
        card = rng.choice(scene.hands.get(who, ["2H"]))
        line = rng.choice([*COMMANDS, "undo", "undo", "redo"]).format(
            who=who, other=other, card=card
        )
        done = gm.run(f"{line} --seed {turn}")
        assert done.code in (0, 2)
        if done.code == 0 and line in ("undo", "redo"):
            at += 1 if line == "redo" else -1
        elif done.code == 0:
            states[at + 1 :], at = [state(gm)], at + 1
        scene = state(gm)
        assert scene == states[at]
        held = [card for hand in scene.hands.values() for card in hand]
        assert sorted([*scene.deck.pile, *scene.deck.discards, *held]) == sorted(CARDS)
    assert at > 20
    for earlier in reversed(states[:at]):
        gm("undo")
        assert state(gm) == earlier
