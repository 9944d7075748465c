"""The JSON that programs read, over a long evening of all three games."""

import json
from pathlib import Path

LINES = Path(__file__).with_name("long_evening.txt").read_text("utf-8").splitlines()
LEFT_OUT = ("steps", "recap", "given", "derived", "time", "campaign")
"""Other snapshots lock the wording, and the time and the folder are new in each run."""


def test_a_long_evening(gm, snapshot):
    shown = []
    for line in LINES:
        shown.append(f"$ gmkit {line}")
        for result in gm.all(line):
            facts = {name: value for name, value in result.items() if name not in LEFT_OUT}
            shown.append(json.dumps(facts))
    snapshot.snapshot_dir = Path(__file__).with_name("snapshots")
    snapshot.assert_match("\n".join([*shown, ""]).encode(), "long-evening.txt")
