"""Programs keep working: command lines with the JSON that release 0.1.0 (81c45ba) gave for them.

Never record the file again. Fields may be added, and the wording of `steps` and `recap` may change.
"""

import json

from harness import ROOT

ANSWERS = ROOT / "tests/fixtures/answers-0.1.0.jsonl"


def only_what_was(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: only_what_was(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(only_what_was, now, then))
    return now


def test_every_recorded_answer_still_holds(gm):
    recorded = [json.loads(line) for line in ANSWERS.read_text("utf-8").splitlines()]
    assert len(recorded) > 200
    for each in recorded:
        assert only_what_was(gm.all(each["line"]), each["results"]) == each["results"], each["line"]
