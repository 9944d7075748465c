"""The rows of the benchmark, and the campaigns that they run in."""

import shlex
import sys
import time
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from gmkit.cli import program
from gmkit.cli.prompt.state import Prompt
from gmkit.cli.session import Environment, SharedFlags
from gmkit.errors import InputError
from gmkit.readers.index import SETTLING_SECONDS
from gmkit.storage.layout import INDEX, OWN
from timers import Attacks, Keystroke, Line, Run, StepByStep

BIN = Path(sys.executable).parent
IMPORTS = "import click, tomllib, tomli_w"
LOOKUP = "npc tn npc-3-of-8"
DUEL = "duel pc-1-of-4 npc-3-of-8"
ROLL = "roll 3d6"
ONE_TABLE = (
    f"{IMPORTS}; from rich.console import Console; from rich.table import Table; "
    "t = Table('Name', 'TN'); t.add_row('Guard', '10'); Console().print(t)"
)
ENCOUNTERS = {
    "voidmarked": (
        "--str {1} --dex {0} --phys 2 --weapon axe,damage=1d8+2",
        "--named --str 4 --phys 4 --dex 2 --weapon sabre,damage=5",
        "--str 2 --phys 2 --dex 1 --weapon club,damage=3",
    ),
    "ghostburn": (
        "--bonus {1} --hp {0}0 --weapon 'gun,damage=8/12/18,type=heavy pistol'",
        "--threat 10 --weapon gun,damage=6/9/15,type=rifle",
        "--threat 4 --weapon gun,damage=3/5/7,type=smg",
    ),
    "mettle": (
        "--nature {1} --poise {0} --motive 5 --armor 1 --weapon sword",
        "--nature 5 --frame 4 --motive 4 --weapon axe",
        "--extra 3D+3 --weapon club",
    ),
}
"""A player, with two stats to fill in; a boss; and a mook."""
NOVAS = {
    "voidmarked": "test=Resilience(tn12),damage=2d6,half,inflicts=distracted",
    "ghostburn": "test=severe,damage=4d6,half",
    "mettle": "test=POISE(vs5),damage=2d6+4,half",
}
"""The boss's ability, which catches everyone."""


class Pair(NamedTuple):
    name: str
    ours: Run | Line | Keystroke | Attacks
    theirs: Run | Attacks | StepByStep
    most: float
    slow: bool = False
    most_memory: float | None = None


def python(code: str) -> Run:
    return Run([sys.executable, "-c", code])


def gm(folder: Path, line: str) -> Run:
    folder.mkdir(exist_ok=True)
    return Run([str(BIN / "gmkit"), "--campaign", str(folder), *shlex.split(line)])


def refused(folder: Path, line: str) -> Run:
    """A command that must fail, as one does for a slip in its words."""
    script = f"{shlex.join(gm(folder, line).argv)} 2>&1; test $? = {InputError.exit_code}"
    return Run(["sh", "-c", script])


def blocks(count: int, kind: str = "npc") -> list[str]:
    return [
        f'[[{kind}]]\nname = "{kind} {n} of {count}"\nsystem = "voidmarked"\n'
        f"strength = {n % 7}\ndexterity = {n % 5}\nphysique = {n % 6}\n"
        f'weapons = [{{name = "blade {n}", damage = "{1 + n % 2}d6+{n % 3}"}}]\n'
        f'notes = "Number {n}, last seen at the docks."\n'
        for n in range(count)
    ]


def campaign(folder: Path, npcs: int, players: int = 0, steps: int = 0) -> Path:
    folder.mkdir()
    (folder / "cast.toml").write_text("".join(blocks(npcs) + blocks(players, "pc")))
    gm(folder, "init").measure()
    gm(folder, f"scene add {folder}/cast.toml").measure()
    if steps:
        play_earlier_scenes(folder, steps)
    return folder


def play_earlier_scenes(folder: Path, steps: int) -> None:
    """Play scenes of 100 steps, each with a stranger who is made for it and then leaves."""
    for scene in range(steps // 100):
        lines = [f"npc new Stranger{scene} --phys 2 --add"]
        for blow in range(48):
            lines += [f"duel pc-1-of-4 npc-{blow % 8}-of-8 --total 9 --damage 0 --apply", "next"]
        lines += ["note The bell rings", "scene end", f"scene add {folder}/cast.toml"]
        for line in lines:
            status = program.run([*line.split(), "--campaign", str(folder)], Environment())
            assert status == 0, line


def with_a_fight(folder: Path) -> Path:
    """Play the ten blows that `recap` and `last` are timed on."""
    for blow in range(10):
        pair = f"pc-{min(blow, 3)}-of-4 npc-{blow % 8}-of-8"
        gm(folder, f"duel {pair} --total 12 --damage 1 --apply").measure()
    return folder


@cache
def bestiary(folder: Path, files: int) -> Path:
    campaign(folder, 8, 4)
    every = blocks(1000)
    for number in range(files):
        (folder / f"bestiary/{number}.toml").write_text("".join(every[number::files]))
    return read_before(folder)


def read_before(folder: Path) -> Path:
    """Have gmkit read a bestiary whose files were not written just now."""
    time.sleep(SETTLING_SECONDS)
    gm(folder, "npc list").measure()
    return folder


@cache
def usual_scene(top: Path) -> Path:
    return campaign(top / "scene", 8, 4)


def lookup_of_blocks(top: Path, count: int) -> Run:
    (top / f"{count}.toml").write_text("".join(blocks(count)))
    return gm(usual_scene(top), f"npc tn {top}/{count}.toml")


def table_pairs(top: Path) -> Iterator[Pair]:
    scene, fight = usual_scene(top), campaign(top / "fight", 0, 4)
    gm(fight, "npc new Thug --str 2 --phys 2 --weapon club,damage=1d6 --count 8 --add").measure()
    tn, roll = gm(scene, LOOKUP), gm(scene, ROLL)
    table = python(ONE_TABLE)._replace(terminal=True)
    yield Pair("npc tn, piped / imports", tn, python(IMPORTS), 1.4)
    yield Pair("duel, piped / imports", gm(scene, DUEL), python(IMPORTS), 1.65)
    yield Pair("next, piped / imports", gm(fight, "next"), python(IMPORTS), 1.7)
    mob = gm(fight, "duel thugs pcs --pair --target-total 7,11,4,9,7,11,4,9")
    # A round each, or the mob would make hundreds of attacks in one turn.
    mob = mob._replace(before=gm(fight, "scene next"))
    yield Pair("8 on 4 paired, piped / imports", mob, python(IMPORTS), 1.9)
    yield Pair("npc tn, terminal / imports and a table", tn._replace(terminal=True), table, 1.35)
    yield Pair("roll 3d6 / dice", roll, Run([str(BIN / "roll"), "3d6"]), 0.75)
    yield Pair("roll 3d6 / d20", roll, python("import d20; print(d20.roll('3d6'))"), 0.6)
    for files in (1, 1000):
        found = gm(bestiary(top / f"bestiary-{files}", files), "npc tn npc-777-of-1000")
        yield Pair(f"bestiary of 1,000 in {files:,} file(s) / scene", found, tn, 2)


def odds_pairs(top: Path) -> Iterator[Pair]:
    scene = usual_scene(top)
    roll = gm(scene, ROLL)
    icepool = python("import icepool; 100 @ icepool.d(100)")
    yield Pair("100d100 odds / icepool", gm(scene, "roll 100d100 --odds"), icepool, 1 / 20, True)
    three_each = f"{DUEL} --adv --adv --target-adv --target-adv --odds"
    save = "save --pool 30 --vs 30 --damage 20 --soak 3 --odds"
    yield Pair("40d6kh20 odds / roll 3d6", gm(scene, "roll 40d6kh20 --odds"), roll, 2)
    for dice in ("100d6e", "10d100e", "12d10eekh10"):
        yield Pair(f"{dice} odds / roll 3d6", gm(scene, f"roll {dice} --odds"), roll, 5)
    yield Pair("three cards a side odds / roll 3d6", gm(scene, three_each), roll, 2)
    yield Pair("30-dice Save odds / roll 3d6", gm(scene, save), roll, 2)
    yield Pair("matchup 6 x 12 / roll 3d6", gm(campaign(top / "cast", 12, 6), "matchup"), roll, 5)


def past_pairs(top: Path) -> Iterator[Pair]:
    long, short, new = (
        with_a_fight(campaign(top / f"log-{steps}", 8, 4, steps)) for steps in (10_000, 1_000, 0)
    )
    yield Pair("whole log of 10,000 steps / 1,000", gm(long, "log"), gm(short, "log"), 10, True, 10)
    for name, line, most in (
        ("recap", "recap", 1.5),
        ("last WHO", "last pc-0-of-4 3 --dry-run", 1.5),
        ("scene add", "scene add ashen --dry-run", 1.1),
        ("duel", DUEL, 1.1),
    ):
        yield Pair(f"{name} after 10,000 steps / none", gm(long, line), gm(new, line), most)


def growth_pairs(top: Path) -> Iterator[Pair]:
    piped = [lookup_of_blocks(top, count) for count in (10_000, 1_000)]
    yield Pair("10,000 blocks / 1,000", piped[0], piped[1], 10, True, 10)
    crowds = [gm(campaign(top / f"crowd-{n}", n), f"health npc-3-of-{n} +1") for n in (1000, 100)]
    yield Pair("1,000 characters / 100", crowds[0], crowds[1], 10, True, 10)
    attacks = []
    for count in (990, 99):
        folder = campaign(top / f"unlike-{count}", count, 9)
        gm(folder, "npc set pcs --hp 1000000 --json").measure()
        gm(folder, "next").measure()
        attack = gm(folder, "duel npcs pcs --pair --apply")
        attacks.append(attack._replace(before=gm(folder, "scene next")))
    yield Pair("990 unlike NPCs attack in turn / 99", attacks[0], attacks[1], 10, True)
    lists = []
    for count in (2_000, 200):
        folder = campaign(top / f"armories-{count}", 0, 1)
        for number in range(count):
            (folder / f"bestiary/{number}.md").write_text(
                f"| Name | Threat | Gear |\n|---|---|---|\n| Cop {number} | 6 | Gun {number} |\n\n"
                f"| Weapon | Single Shot |\n|---|---|\n| Gun {number} | 5/8/12 |\n"
            )
        lists.append(gm(read_before(folder), "npc list"))
    yield Pair("npc list, 2,000 notes with gear / 200", lists[0], lists[1], 10, True)


def vault(folder: Path, count: int) -> Path:
    """A note of 5 kB for each NPC, in four layouts."""
    campaign(folder, 8, 4)
    layouts = (
        "---\nthreat: 6\ngear: [Comms]\n---\n# Guard {}\n",
        "### Guard {}\n- **Threat:** +6\n- **Gear:** [[Comms]]\n",
        "```statblock\nname: Guard {}\nextra: 3D+3\narmor: leather\n```\n",
        "**Guard {}**\nStr 2, Phys 3, club 1d6\n",
    )
    prose = "\nThe party met at [[the docks]], and *nobody* trusted the harbour guard.\n" * 68
    for number in range(count):
        layout = layouts[number % len(layouts)]
        (folder / f"bestiary/{number}.md").write_text(layout.format(number) + prose)
    return read_before(folder)


def note_pairs(top: Path) -> Iterator[Pair]:
    in_scene, toml_blocks = gm(usual_scene(top), LOOKUP), lookup_of_blocks(top, 10_000)
    many, few = (vault(top / f"vault-{count}", count) for count in (2_000, 200))
    for name, run, most in (
        ("a name", partial(gm, line="npc tn guard-150"), 2),
        ("an unknown word", partial(refused, line="npc tn gaurdian"), 3),
        ("npc list", partial(gm, line="npc list"), 10),
    ):
        large, small = run(many), run(few)
        yield Pair(f"{name}, 2,000 notes / scene", large, in_scene, most)
        yield Pair(f"{name}, 2,000 notes / 200", large, small, 10)
    # A dry run stores no index, so each is a first reading.
    for folder in (many, few):
        (folder / OWN / INDEX).unlink()
    first = [gm(folder, "npc list --dry-run") for folder in (many, few)]
    yield Pair("a first reading, 2,000 notes / 200", first[0], first[1], 10, True)
    rows = (
        f"npc {n} of 10000,{n % 7},{n % 5},{n % 6},blade {n},{1 + n % 2}d6+{n % 3},"
        f'"Number {n}, last seen at the docks."\n'
        for n in range(10_000)
    )
    (top / "10000.csv").write_text("Name,Str,Dex,Phys,Weapon,Damage,Notes\n" + "".join(rows))
    sheet = gm(usual_scene(top), f"npc tn {top}/10000.csv")
    yield Pair("10,000 CSV rows / 10,000 TOML blocks", sheet, toml_blocks, 1, True)


def encounter(folder: Path, game: str, players: int) -> Path:
    """Four kinds of player, against twice as many NPCs of two kinds."""
    player, boss, mook = ENCOUNTERS[game]
    for kind in range(4):
        stats = player.format(3 + kind % 2, 4 + kind // 2)
        gm(folder, f"pc new Player-{'ABCD'[kind]} {stats} --count {players // 4} --add").measure()
    gm(folder, f"npc new Boss {boss} --count {players // 4} --add").measure()
    gm(folder, f"npc new Mook {mook} --count {players * 7 // 4} --add").measure()
    return folder


def simulate_pairs(top: Path) -> Iterator[Pair]:
    roll = gm(usual_scene(top), ROLL)
    for game in ENCOUNTERS:
        small, large = (encounter(top / f"{game}-{size}", game, size) for size in (4, 40))
        usual = gm(small, "simulate --seed 1")
        yield Pair(f"simulate {game} / roll 3d6", usual, roll, 12)
        many = gm(small, "simulate --seed 1 --fights 100000")
        yield Pair(f"simulate {game}, 100,000 / 10,000", many, usual, 10, True, 1.05)
        crowd = Attacks(gm(large, "simulate --seed 1 --fights 1000"))
        yield Pair(f"simulate {game}, 40 on 80 / 4 on 8", crowd, Attacks(usual), 2, True)
        steps = StepByStep(small)
        yield Pair(f"simulate {game} / step by step", Attacks(many), steps, 0.05, True)
        boss = encounter(top / f"{game}-boss", game, 4)
        gm(boss, f"npc set boss --ability 'Nova,telegraph=Glow,{NOVAS[game]}'").measure()
        with_nova = gm(boss, "simulate --seed 1")
        yield Pair(f"simulate {game}, with an ability / roll 3d6", with_nova, roll, 12)
        longer = gm(boss, "simulate --seed 1 --fights 100000")
        yield Pair(f"simulate {game}, with it, 100,000 / 10,000", longer, with_nova, 10, True, 1.05)


def prompt_pairs(top: Path) -> Iterator[Pair]:
    scene = usual_scene(top)
    line = "pc-1-of-4 npc-3-of-8 14 0"

    def script(count: int) -> Run:
        (top / f"{count}.txt").write_text(f"{line}\n" * count)
        return gm(scene, "play")._replace(terminal=True, stdin=str(top / f"{count}.txt"))

    one_liner = gm(scene, f"play {line}")._replace(terminal=True)
    yield Pair("a line at the prompt / its one-liner", Line(script(50), 50), one_liner, 0.1, True)
    large = bestiary(top / "bestiary-1000", 1000)
    table = Prompt(program.gmkit, Environment(), SharedFlags(campaign=str(large)), [])
    yield Pair("a key at the prompt / a one-liner", Keystroke(table), one_liner, 0.1, True)
    yield Pair("5,000 lines at the prompt / 500", script(5000), script(500), 12, True, 1.2)


GROUPS = {
    "table": table_pairs,
    "odds": odds_pairs,
    "past": past_pairs,
    "prompt": prompt_pairs,
    "notes": note_pairs,
    "growth": growth_pairs,
    "simulate": simulate_pairs,
}
