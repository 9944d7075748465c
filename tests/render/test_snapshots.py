"""What people see of every command. After --snapshot-update, read the diff."""

import re

import pytest

from gmkit.cli.program import gmkit
from harness import ROOT

SNAPSHOTS = ROOT / "tests/render/snapshots"
SESSIONS = {
    "prep": """
        init --system voidmarked --campaign .
        npc new Enforcer --str 3 --phys 3 --dex 1 --wounds 4 --gear rope --custom faction=Docks
        npc new Bodyguard --tier elite --count 2
        pc new Bryn --poise 4 --weapon sword,hit=2,dm=2
        pc show kestrel
        pc set kestrel dex 4
        npc tn --phys 3 --dex 1 --with cover
        npc tn alley-ganger town-watch
        npc show neon-assassin
        npc set redline-guard --name Sniper --dex 4
        npc list --tag boss
        npc tn ironclad redline heavy
        health --threat 13
        rules
        rules dazed
    """,
    "evening": """
        npc new --random --system mettle --count 2 --add
        scene add tamsin marsh-troll
        simulate --fights 200
        simulate tamsin --vary marsh-troll --fights 200
        duel tamsin marsh-troll --score 3 --edge 4 --apply
        note The bridge gives way
        scene next
        save tamsin --against marsh-troll --score 1 --apply
        npc keep marsh-troll
        scene end
        recap
        npc keep --forget marsh-troll
    """,
    "voidmarked": """
        scene add kestrel ashen-marshal
        scene add ironclad-enforcer --count 2
        condition add ironclad-enforcer-2 prone,cover --rounds 1
        duel kestrel ironclad-enforcer-2 --apply
        duel ashen kestrel --cards RJ,4D
        last --apply
        check ironclad-enforcer-1 'Resilience(tn10)'
        flip --adv --mod 2 --tn 10
        flip --times 5 --cards 2S,RJ,KD,9,AC
        hand draw ashen 2
        hand play ashen Q
        hand
        deck
        deck shuffle
        health 'iron*' -1d4
        condition remove ironclad-enforcer-2 prone
        scene next
        scene remove ironclad-enforcer-1
        undo
        redo
        scene
        scene end
        log
    """,
    "ghostburn": """
        scene add jinx lobby-security
        duel jinx lobby --apply --dice 9,9
        health lobby -12
        duel lobby jinx --target-with cover --dice 4,5
        check jinx coerce --against alley-ganger --shift 3 --dice 10,10
    """,
    "mettle": """
        scene add tamsin marsh-troll
        save tamsin --against marsh --dice 1,1,2,4,5 --apply
        last --defend --dice 3,3,1,6,6
        duel tamsin marsh --dice 1,4,5,6,6
        last --twist --dice 2,3,4,6
        check tamsin motive --vs 4 --dice 1,3,5,6
    """,
    "round": """
        scene add jinx
        npc new Guard --threat 5 --weapon buzzer,type=SMG,damage=4/7/11,auto=8/13/20 --count 2 --add
        npc sheet guards jinx
        scene order guards
        next
        condition add g2 burning,shaken --until end --of jinx
        duel guards jinx --pair --trick full-auto --dice 9,9,1,2 --apply
        duel jinx g1 --total 15 --apply
        check guards hard --damage 2d6 --half --apply
        scene
        scene --players
        undo 2
        play jinx g2 15
        play guards pcs 20 7
        play ?
        note The lights go out
    """,
    "talk": """
        scene add jinx
        npc new Maitre --wits hard --fort easy --add
        npc new Guard --threat 5 --wits easy --fort moderate --count 2 --add
        npc new Rusk --threat 7 --ally --add
        next
        play jinx bluff maitre 17
        play last 26
        play jinx coerce guards 15
        play wait
        play g2 flees
        check jinx mock --against maitre --odds
        scene
        scene --players
        recap
    """,
    "boss": """
        scene add kestrel
        npc new Vorr --named --str 4 --ability 'Void Nova,telegraph=The air folds inward.,test=Resilience(tn12),damage=2d6,half,inflicts=dazed' --ability Mend,heals=5 --add
        npc use vorr nova --telegraph
        scene
        scene --players
        npc use vorr nova kestrel --odds
        npc use vorr nova kestrel --total 7 --dice 3,4 --apply
        duel kestrel vorr --total 20 --damage 8 --apply
        npc use vorr mend
        recap
    """,
    "odds": """
        roll 4d6kh3+1 6d10ege8 2d6r1[fire] 5D
        roll 1d20 + 5 --vs 15 --times 2
        roll 2d6 --vs 9 --odds
        flip --mod 2 --odds
        duel kestrel ashen --odds
        check hard --threat 7 --odds
        save tamsin --against marsh --defend --odds
        matchup kestrel ashen ironclad tamsin town-watch
    """,
}
VIEWS = {
    "terminal-80": ("", 80),
    "terminal-50": ("", 50),
    "colour": ("", 80, True),
    "piped": ("", None),
    "json": ("--json", None),
    "markdown": ("--format markdown", None),
}


def lines_of(session):
    return [line.strip() for line in SESSIONS[session].strip().splitlines()]


@pytest.fixture
def transcript(gm, monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    # The campaign's path is part of some output, and its length would move the wrapping.
    monkeypatch.setattr("gmkit.storage.campaign._locate", lambda given: "../campaign")

    def play(lines, flags="", width=None, colour=False):
        shown = []
        for line in lines:
            done = gm.run(f"{line} {flags} --seed 3", width=width, colour=colour)
            assert done.code == 0, done.err
            assert colour or not width or max(map(len, done.out.split("\n"))) <= width
            shown.append(f"$ gmkit {line}\n{done.out}{done.err}".replace("\x1b", "␛"))
        return re.sub(r"\d{4}-\d\d-\d\d(T[\d:+-]+)?", "...", "\n".join(shown)).replace(
            "campaign\\.gmkit\\", "campaign/.gmkit/"
        )

    return play


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("session", SESSIONS)
def test_sessions(transcript, snapshot, session, view):
    # Outside a terminal that is the whole screen, which the rules' own tests cover.
    lines = [line for line in lines_of(session) if line != "rules" or VIEWS[view][1]]
    snapshot.snapshot_dir = SNAPSHOTS / session
    snapshot.assert_match(transcript(lines, *VIEWS[view]).encode(), f"{view}.txt")


def test_recovery_and_help(gm, transcript, snapshot):
    shown = []
    for width in (80, None):
        gm("scene add kestrel")
        gm.write(".gmkit/scene.toml", "[[")
        shown.append(transcript(["scene recover"], width=width))
    shown.append(transcript(["", "scene -h", "duel -h", "roll -h"], width=80))
    snapshot.snapshot_dir = SNAPSHOTS
    snapshot.assert_match("\n".join(shown).encode(), "recovery-and-help.txt")


def test_every_command_is_in_a_snapshot():
    lines = [f"{line} " for session in SESSIONS for line in lines_of(session)]
    missing = {
        path
        for path, _ in gmkit.leaves("")
        if not any(line.startswith(f"{path} ") for line in lines)
    }
    # What `man` and `completion` print is the files in cli/gmkit/man/ and completions/.
    assert missing == {"scene recover", "man", "completion"}


def test_nothing_is_cut_on_a_narrow_terminal(gm):
    gm(f"npc new {'Q' * 120} --notes {'Z' * 150} --weapon {'X' * 70},damage=2 --add")
    gm(*(f"pc new {letter * 30} --add" for letter in "JVWY"))
    for line in ("npc show q", "scene", "duel q j --cards 2", "matchup"):
        wide, narrow = gm(line, width=600), gm(line, width=50)
        assert max(map(len, narrow.split("\n"))) <= 50
        assert all(narrow.count(letter) >= wide.count(letter) for letter in "QZXJVWY%/")
