"""The bestiary's index saves parsing, and changes no answer."""

import errno
import os
import tempfile

import msgspec
import pytest

from gmkit.cli import progress
from gmkit.cli.program import gmkit
from gmkit.cli.prompt.state import Prompt
from gmkit.cli.session import Environment, SharedFlags
from gmkit.readers import index, layouts, summaries
from harness import POSIX

INDEX = ".gmkit/bestiary.index"
FILES = {
    "vex.md": "### Vex\nThreat 4, Wits Hard\n",
    "gang.md": "| Name | Threat | Gear |\n|-|-|-|\n| Cop | 6 | Acme K2 |\n| Bad Cop | lots | |\n",
    "guns.md": "| Weapon | Single Shot |\n|-|-|\n| Acme K2 | 4/7/11 |\n",
    "orcs.toml": '[[npc]]\nname = "Orc"\nphys = 2\nweapons = [{name = "axe", damage = "1d8"}]\n',
    "dated.toml": '[[npc]]\nname = "Elder"\nphys = 1\ncustom = {born = 1901-02-03, tall = 2.0}\n',
    "chief.md": "```statblock\nname: Chief\nextends: Orc\nstr: 5\n```\n",
    "lost.md": "```statblock\nname: Lost\nextends: Nobody\n```\n",
    "knight.md": "```statblock\nname: Knight\nextra: 3D+3\narmor: leather\n```\n",
    "plain.toml": '[[npc]]\nname = "Plain"\nhp = 9\n',
    "ghoul.md": "### Ghoul\n- STR: 13\n- DEX: 15\n- CON: 10\n- WIS: 10\n- CHA: 6\n- HP: 22\n",
}
LINES = (
    "npc list",
    "npc list --json",
    "npc show cop chief knight elder plain",
    "npc show plain --system mettle",
    "npc show lost",
    "npc show bad-cop",
    "npc show ghoul",
    "npc show cheif",
    "scene add chief knight vex --dry-run --seed 1 --json",
)


@pytest.fixture
def vault(gm, monkeypatch):
    monkeypatch.setattr(index, "SETTLING_SECONDS", 0)
    gm("init")
    for name, text in FILES.items():
        gm.write(f"bestiary/{name}", text)
    return gm.folder / "bestiary"


@pytest.fixture
def parsed(monkeypatch):
    """The names of the bestiary's files that are parsed."""
    names, read_source = [], layouts.read_source

    def noting(data, source, *rest):
        if source.startswith("bestiary/"):
            names.append(source.removeprefix("bestiary/"))
        return read_source(data, source, *rest)

    monkeypatch.setattr(layouts, "read_source", noting)
    return names


def answers(gm):
    return [gm.line(line) for line in LINES]


def answers_with_no_index(gm):
    found = []
    for line in LINES:
        (gm.folder / INDEX).unlink(missing_ok=True)
        found.append(gm.line(line))
    return found


def test_answers_are_the_same_with_and_without_it(gm, vault):
    expected = answers_with_no_index(gm)
    assert [done.code for done in expected] == [0, 0, 0, 0, 2, 2, 2, 2, 0]
    assert answers(gm) == answers(gm) == expected


def test_only_what_changed_is_parsed(gm, vault, parsed):
    (vault / "dated.toml").unlink()
    gm("npc list")
    parsed.clear()
    (vault / "gang.md").touch()
    gm("npc list")
    assert parsed == []
    gm.write("bestiary/vex.md", "### Vex\nThreat 10, Wits Hard\n")
    gm("npc list")
    assert parsed == ["vex.md"]


def test_an_edit_of_the_same_size_in_the_same_tick_is_seen(gm, vault, monkeypatch):
    monkeypatch.setattr(index, "SETTLING_SECONDS", 3600)
    monkeypatch.setattr(index, "stamp_of", lambda status: (status.st_size, 0, 0, 0))
    assert gm.get("npc tn vex", "threat") == 4
    gm.write("bestiary/vex.md", "### Rex\nThreat 5, Wits Hard\n")
    assert gm.get("npc tn rex", "threat") == 5


@POSIX
def test_a_file_replaced_by_one_of_its_size_and_time_is_seen(gm, vault):
    gm("npc list")
    before = (vault / "vex.md").stat()
    other = gm.write("other.md", "### Vex\nThreat 5, Wits Hard\n")
    os.utime(other, ns=(before.st_atime_ns, before.st_mtime_ns))
    other.replace(vault / "vex.md")
    assert gm.get("npc tn vex", "threat") == 5


def test_a_file_that_is_renamed_and_then_deleted(gm, vault):
    gm("npc list")
    (vault / "vex.md").rename(vault / "moved.md")
    assert gm.each("npc list vex", "source") == ["bestiary/moved.md"]
    (vault / "moved.md").unlink()
    assert "No one" in gm.line("npc show vex").err
    assert b"Vex" not in (gm.folder / INDEX).read_bytes()


def test_a_block_follows_what_it_needs_from_other_files(gm, vault):
    gm("npc list")
    gm.write("bestiary/orcs.toml", '[[npc]]\nname = "Orc"\nphys = 6\n')
    assert gm.get("npc show chief", "physique") == 6
    gm.write("bestiary/nobody.md", "### Nobody\nThreat 7, Wits Hard\n")
    assert gm.get("npc show lost", "threat") == 7
    gm.write("bestiary/armor.md", "| Armor | Soak |\n|-|-|\n| Leather | 4 |\n")
    assert gm.get("npc show knight", "armor") == 4
    gm.write("bestiary/guns.md", "| Weapon | Single Shot |\n|-|-|\n| Acme K2 | 5/8/12 |\n")
    assert 'damage = "5/8/12"' in gm("npc show cop")
    (vault / "orcs.toml").unlink()
    assert "which it extends" in gm.line("npc show chief").err


def test_a_block_follows_the_usual_game(gm, vault):
    for game in ("mettle", "voidmarked", "mettle"):
        gm.write("gmkit.toml", f'system = "{game}"\n')
        assert gm.get("npc show plain", "system") == game


def test_a_fault_in_the_settings_is_not_remembered(gm, vault):
    gm.write("gmkit.toml", "system = ")
    assert gm.line("npc list").code == 2
    gm.write("gmkit.toml", "")
    assert gm.get("npc show plain", "max_hp") == 9


def test_another_gmkit_reads_everything_again(gm, vault, parsed, monkeypatch):
    gm("npc list")
    parsed.clear()
    monkeypatch.setattr(summaries, "_program_checksum", lambda: 1)
    gm("npc show vex")
    assert sorted(parsed) == sorted(FILES)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"\xff garbage",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"4/7/11", b"4/7/12"),
        lambda data: msgspec.json.encode({"bestiary/vex.md": 3}),
        lambda data: summaries.dump_summaries({"bestiary/vex.md": [3]}),
    ],
)
def test_a_damaged_index_is_rebuilt(gm, vault, parsed, damage):
    expected = gm.line("npc list")
    gm.write(INDEX, damage((gm.folder / INDEX).read_bytes()))
    assert gm.line("npc list") == expected
    parsed.clear()
    gm("npc show vex")
    assert parsed == []


def test_a_folder_that_cannot_be_written(gm, vault, monkeypatch):
    def refuse(*args):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    expected = answers_with_no_index(gm)
    monkeypatch.setattr(tempfile, "mkstemp", refuse)
    assert answers(gm) == expected
    assert not (gm.folder / INDEX).exists()


def test_a_folder_in_the_place_of_the_index(gm, vault):
    (gm.folder / INDEX).mkdir(parents=True)
    gm.write(".gmkit/.gitignore", "*")
    assert gm.get("npc tn vex", "threat") == 4
    assert sorted(os.listdir(gm.folder / ".gmkit")) == [".gitignore", "bestiary.index"]


def test_a_lookup_writes_only_the_index_and_what_keeps_it_from_git(gm, vault):
    before = gm.files()
    gm("npc list --dry-run")
    assert not (gm.folder / ".gmkit").exists()
    answers(gm)
    written = {path for path in gm.folder.rglob("*") if path.is_file()} - before.keys()
    assert written == {gm.folder / INDEX, gm.folder / ".gmkit/.gitignore"}


def test_a_lookup_makes_no_campaign(gm):
    gm.write("bestiary/vex.md", FILES["vex.md"])
    gm("npc show vex")
    assert os.listdir(gm.folder) == ["bestiary"]


@POSIX
def test_a_campaign_inside_its_vault_puts_no_index_there(gm):
    gm.write("gmkit.toml", "")
    gm.write("../vex.md", FILES["vex.md"])
    (gm.folder / "bestiary").symlink_to("..")
    assert gm.get("npc tn vex", "threat") == 4
    assert not (gm.folder / ".gmkit").exists()


@POSIX
def test_a_large_vault_round_its_campaign_is_indexed_in_the_cache(
    gm, monkeypatch, tmp_path_factory
):
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    gm.write("gmkit.toml", "")
    gm.write("../vex.md", "## Vex\nThreat 4, Wits Hard\n\n" + "She waits and waits.\n" * 6_000)
    (gm.folder / "bestiary").symlink_to("..")
    assert gm.get("npc tn vex", "threat") == gm.get("npc tn vex", "threat") == 4
    assert not (gm.folder / ".gmkit").exists()
    assert len(list(cache.glob("gmkit/*.index"))) == 1


def test_a_creature_with_none_of_our_stats_is_said_to_be_another_games(gm):
    gm.write("bestiary/ghoul.md", "---\nac: 12\ncon: 10\nhp: 22\n---\n# Ghoul\n")
    gm.refuses("npc tn ghoul", "another game's stats")


def test_the_menu_has_every_name(gm, vault):
    prompt = Prompt(gmkit, Environment(), SharedFlags(), [])
    prompt.list_templates()
    assert {"vex", "cop", "orc", "chief", "knight"} <= set(prompt.quiet_env().templates())


def test_progress_shows_only_on_a_terminal(gm, vault, monkeypatch):
    monkeypatch.setattr(progress, "_PATIENCE", 0)
    assert "Reading the bestiary" in gm.line("npc tn vex", width=80).err
    (gm.folder / INDEX).unlink()
    assert gm.line("npc tn vex").err == ""
