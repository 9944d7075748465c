"""A negotiation, a break-in and a fight in each game, in everyday words.

A line that begins with ! is one that the prompt refuses.
"""

import pytest

from harness import ROOT

EVENINGS = {
    path.stem: path.read_text("utf-8").splitlines()
    for path in sorted((ROOT / "tests/prompt/evenings").glob("*.txt"))
}


@pytest.mark.parametrize("game", EVENINGS)
def test_an_evening(gm, game):
    for line in EVENINGS[game]:
        if line.startswith("! "):
            gm.refuses("play --seed 1", stdin=line[2:])
        else:
            gm("play --seed 1", stdin=line)
    assert len(gm.get("recap", "left")) == 2 + (game == "voidmarked")
    assert set(gm.each("scene", "side")) == {"party"}


def test_over_nine_lines_in_ten_work():
    lines = [line for evening in EVENINGS.values() for line in evening]
    assert sum(line.startswith("! ") for line in lines) < len(lines) / 10
