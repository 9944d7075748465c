"""The help, man pages and docs are complete, current, and true when run."""

import re
import shutil
import subprocess

import pytest

import generate
from gmkit.cli.help import example_lines
from gmkit.cli.program import gmkit
from gmkit.language.keys import FIELDS
from gmkit.readers.settings import all_rulings
from harness import POSIX, ROOT, shell

COMMANDS = dict(gmkit.leaves(""))
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MAN = ROOT / generate.MAN
STALE = "run python cli/tools/generate.py"


def test_the_man_pages_and_completions_have_not_drifted():
    paths = [*MAN.glob("*/*"), *(ROOT / "completions").iterdir()]
    files = {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths}
    assert files == generate.manual(), STALE


def test_the_prompts_man_page_has_every_word(gm):
    page = gm("man play")
    assert ".SH SHORT LINES\n" in page and "surrender, yield, give up" in page


@POSIX
def test_the_pictures_have_not_drifted():
    def words(svg):
        return "".join(re.findall(r"<text[^>]*>([^<]*)", svg))

    for name, svg in generate.pictures().items():
        assert words((ROOT / name).read_text("utf-8")) == words(svg), STALE


@pytest.mark.skipif(not shutil.which("groff"), reason="needs groff")
def test_the_man_pages_are_clean():
    for page in MAN.glob("*/*"):
        done = subprocess.run(["groff", "-man", "-ww", "-z", page], capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, ""), page


def test_the_man_pages_hold_what_click_knows_nothing_of(gm):
    for heading in ("WHO", "EXIT STATUS", "ENVIRONMENT", "EXAMPLES"):
        assert f".SH {heading}\n" in gm("man")
    for heading in ("FILES", "STAT BLOCKS", "HOUSE RULES", "LIMITS"):
        assert f".SH {heading}\n" in gm("man files")
    assert r"\-\-players" in gm("man scene") and r"gmkit\-scene\-add(1)" in gm("man scene")


def test_commands_print_the_pages_and_scripts(gm):
    assert gm("man") == (MAN / "man1/gmkit.1").read_text()
    assert gm("man npc new") == (MAN / "man1/gmkit-npc-new.1").read_text()
    assert gm("man files") == (MAN / "man5/gmkit.5").read_text()
    assert gm("completion zsh") == (ROOT / "completions/_gmkit").read_text()
    gm.refuses("man dule", "duel")
    gm.refuses("completion csh", "bash, zsh or fish")


@pytest.mark.parametrize("path", ["", *COMMANDS])
def test_the_examples_in_each_help_run(gm, path):
    examples = example_lines(COMMANDS.get(path, gmkit))
    assert examples and all(line in gm(f"{path} -h") for line in examples)
    if path == "scene recover":
        gm.write(".gmkit/scene.toml", "[[")
    done = shell("\n".join(examples))
    assert done.code == 0, done.err


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```console" in page.read_text("utf-8")],
    ids=lambda page: page.name,
)
def test_the_sessions_in_the_docs_run_as_shown(gm, page):
    text = page.read_text("utf-8")
    for name, _, note in re.findall(r"(?s)`(bestiary/[\w.-]+)`:\n\n(`{3,})\w+\n(.*?)\n\2\n", text):
        gm.write(name, note)
    for block in re.findall(r"(?s)```console\n(.*?)```", text):
        for line, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
            printed = gm(line, width=80)
            # A line with no output shown only has to succeed.
            assert undated(shown) in ("", undated(printed)), line


def undated(text):
    return re.sub(r"\d{4}-\d\d-\d\d", "DATE", text.strip())


def test_the_readmes_tour_runs(gm):
    readme = (ROOT / "README.md").read_text("utf-8")
    prep, afterwards = re.findall(r"(?s)```sh\n((?:gmkit|echo) .*?)```", readme)
    lines = "\n".join(re.findall(r"(?m)^\| `(.*?)` \|", readme))
    done = shell(f"set -e\n{prep}gmkit play <<END\n{lines}\nEND\n{afterwards}")
    assert (done.code, "Undone" in done.out) == (0, True), done.err
    assert "Kestrel hits Dock Brute for 7" in (gm.folder / "session-12.md").read_text("utf-8")


def test_the_docs_name_every_command_key_and_ruling():
    def text(name):
        return (ROOT / "docs" / name).read_text("utf-8")

    assert [path for path in COMMANDS if f"`{path}" not in text("commands.md")] == []
    keys = {
        name
        for fields in FIELDS.values()
        for field in fields.values()
        for name in (field.key, *(p.key for p in field.parts))
    }
    assert [name for name in keys if f"`{name}`" not in text("stat-blocks.md")] == []
    assert [
        name for name in all_rulings() if f"`{name}`" not in text(name.split(".")[0] + ".md")
    ] == []


def test_links_lead_somewhere():
    for page in PAGES:
        for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
            target = page.parent / link if link else page
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert anchor in ("", *anchors), f"{page.name}: {link}#{anchor}"
