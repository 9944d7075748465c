"""After a mend, the campaign is what it would be had the right line been typed at first."""

import json
import random

import pytest

from casts import GHOSTBURN, METTLE, VOIDMARKED

GAMES = {
    "voidmarked": {
        "cast": (
            *VOIDMARKED,
            "npc set oskar --weapon bow,inflicts=prone",
            "npc set vorr --ability Drain,test=Resilience(tn9),damage=4,heals=3,inflicts=dazed",
        ),
        "players": ["mara", "oskar"],
        "npcs": ["captain-vorr", "dock-thug-1", "dock-thug-2"],
        "results": ["2", "7", "12", "16"],
        "contests": [
            "duel {pc} dock-thug-1 --apply --damage {amount} --total {result}",
            "duel {pc} dock-thug-2 --apply --damage {amount} --total {result}",
            "duel dock-thug-1 {pc} --apply --damage {amount} --target-total {result}",
            "duel dock-thug-2 {pc} --apply --free --target-total {result}",
            "npc use captain-vorr drain {pc} --apply --total {result}",
        ],
        "conditions": ["prone", "dazed", "distracted", "fled"],
    },
    "ghostburn": {
        "cast": (
            *GHOSTBURN,
            "npc set wren --weapon knife,inflicts=bleeding",
            "npc set guards --wits moderate --fort easy --hp 20",
        ),
        "players": ["rook", "wren"],
        "npcs": ["guard-1", "guard-2"],
        "results": ["1", "12", "21", "40"],
        "contests": [
            "duel {pc} {npc} --apply --total {result}",
            "duel {npc} {pc} --apply --trick burst-fire --total {result}",
            "check {pc} convince --against {npc} --apply --total {result}",
            "check {pc} mock --against {npc} --apply --total {result}",
        ],
        "conditions": ["burning", "bleeding", "suppressed", "surrendered"],
    },
    "mettle": {
        "cast": METTLE,
        "players": ["bryn", "cole"],
        "npcs": ["guard-1", "guard-2"],
        "results": ["0", "2", "4", "6"],
        "contests": [
            "duel {pc} {npc} --apply --edge 2 --score {result}",
            "duel {npc} {pc} --apply --edge 0 --score {result}",
            "check {pc} rally --apply --edge 2 --score {result}",
        ],
        "conditions": ["cover", "staggered", "surging", "surprised"],
    },
}
OTHER_LINES = [
    *["next"] * 4,
    "next --wait",
    "scene next",
    "health {who} -{amount}",
    "health {who} +{amount}",
    "health {who} --full",
    "health {who} --to {amount}",
    "condition add {who} {condition}",
    "condition add {who} {condition} --rounds 1",
    "condition add {who} {condition} --until end",
    "npc set {who} --max-hp 1{amount}",
    "npc set {who} --gear rope",
    "npc keep {who}",
    "scene remove {pc}",
    "scene add {pc}",
    "scene order {who}",
    "note a bell rings",
]
VERDICT = ("hit", "success", "outcome", "loss", "healed")


class Campaign:
    def __init__(self, gm, name):
        self.gm, self.folder = gm, gm.folder / name
        self.folder.mkdir()

    def run(self, line):
        """The verdict of a contest, () for any other line, and None for one that is refused."""
        done = self.gm.run(f"{line} --json --campaign '{self.folder}'")
        assert done.code in (0, 2) and "cannot be mended" not in done.err, (line, done.err)
        if done.code:
            return None
        first = json.loads(done.out.partition("\n")[0] or "{}")
        is_contest = line.startswith(("duel", "check", "last", "npc use"))
        return tuple(first.get(field) for field in VERDICT) if is_contest else ()

    def state(self):
        told = [
            self.gm(f"{line} --campaign '{self.folder}'").replace(str(self.folder), "")
            for line in ("scene --json", "scene --format toml", "recap", "recap --players")
        ]
        shelves = [*self.folder.glob("bestiary/kept/*"), *self.folder.glob(".gmkit/left/*/*")]
        return told, {path.name: path.read_text() for path in shelves}


def play_an_evening(campaign, game, chance):
    """Play lines, and mend some. Return each line as it should have been, with its verdict."""
    lines, mends = [], 0
    for _ in range(22):
        words = {
            "pc": chance.choice(game["players"]),
            "npc": chance.choice(game["npcs"]),
            "who": chance.choice(game["players"] + game["npcs"]),
            "amount": chance.randint(1, 9),
            "result": chance.choice(game["results"]),
            "condition": chance.choice(game["conditions"]),
        }
        kind = chance.choices(["contest", "other", "mend"], [3, 5, 2])[0]
        if kind != "mend":
            line = chance.choice(game["contests"] if kind == "contest" else OTHER_LINES)
            if (verdict := campaign.run(line.format(**words))) is not None:
                lines.append((line.format(**words), verdict))
            continue
        theirs = [
            at for at, (line, was) in enumerate(lines) if was and words["who"] in line.split()
        ]
        if theirs and (verdict := campaign.run(f"last {words['who']} {words['result']}")):
            right = f"{lines[theirs[-1]][0].rpartition(' ')[0]} {words['result']}"
            mends += theirs[-1] < len(lines) - 1 and verdict != lines[theirs[-1]][1]
            lines[theirs[-1]] = right, verdict
    return lines, mends


@pytest.mark.parametrize("name", GAMES)
def test_mending_is_retyping_wherever_no_later_verdict_differs(gm, name, evenings=range(12)):
    game, compared = GAMES[name], 0
    for seed in evenings:
        mended, retyped = Campaign(gm, f"mended-{seed}"), Campaign(gm, f"retyped-{seed}")
        for line in game["cast"]:
            assert mended.run(line) == retyped.run(line) == ()
        lines, mends = play_an_evening(mended, game, random.Random(seed))
        # A line other than a contest may be refused, and then it has no effect in either.
        if all((retyped.run(line) or ()) == verdict for line, verdict in lines):
            assert mended.state() == retyped.state(), (seed, lines)
            compared += bool(mends)
    assert compared >= 3
