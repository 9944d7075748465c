import re
import tomllib

import pytest

from gmkit.readers.settings import all_rulings


def test_init_shows_every_ruling_at_its_default(gm):
    gm("init --system mettle")
    text = (gm.folder / "gmkit.toml").read_text()
    assert tomllib.loads(text) == {
        "system": "mettle",
        "voidmarked": {},
        "ghostburn": {},
        "mettle": {},
    }
    live = tomllib.loads(re.sub(r"(?m)^# (?=\w+ = )", "", text))
    written = {f"{game}.{k}": v for game in live.keys() - {"system"} for k, v in live[game].items()}
    assert written == {name: ruling.default for name, ruling in all_rulings().items()}
    gm.refuses("init", "already")


def test_finding_the_campaign(gm, monkeypatch, tmp_path):
    def campaign(flags=""):
        return gm(f"scene {flags}").split(" in ")[1].strip()

    monkeypatch.delenv("GMKIT_CAMPAIGN")
    assert campaign() == str(tmp_path / "data/gmkit")
    gm("flip")
    assert (tmp_path / "data/gmkit/.gmkit/scene.toml").exists()
    gm("init")
    monkeypatch.chdir(gm.folder / "bestiary")
    assert campaign() == str(gm.folder)
    monkeypatch.setenv("GMKIT_CAMPAIGN", str(tmp_path))
    assert campaign() == str(tmp_path)
    assert campaign(f"--campaign '{tmp_path}/data'") == str(tmp_path / "data")
    gm.refuses("flip --campaign nowhere", "nowhere", "not a folder")


def test_a_flag_overrides_the_file(gm):
    gm.write(
        "gmkit.toml", "[Voidmarked]\nMinor-Base-Health = '7'\n[voidmarked.card_values]\nk = 10\n"
    )
    assert gm.get("npc new A", "max_hp", "rulings") == (
        7,
        ["voidmarked.check_stat", "voidmarked.minor_base_health"],
    )
    assert gm.get("npc new A --rule voidmarked.minor-base-health=9", "max_hp") == 9
    assert gm.get("flip --cards K --rule voidmarked.card_values.Q=1", "total") == 10
    assert "house rule" in gm("rules minor_base_health")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[mettle]\nties_suceed = true", ["line 2", "ties_succeed", "mettle.split"]),
        ("[mettle]\nsplit = 'half'", ["line 2", "difficulty or pool"]),
        ("[mettle]\nties_succeed = 2", ["true or false"]),
        ("[mettle]\nsplit = 'pool'\nSplit = 'pool'", ["twice"]),
        ("[metle]\nsplit = 'pool'", ["line 1", "mettle"]),
        ("[mettle]\nsystem = 'mettle'", ["first"]),
        ("system = “mettle”", ["curly"]),
        ("[voidmarked]\ncard_values = {Z = 1}", ["RJ and BJ"]),
    ],
)
def test_a_wrong_setting_lists_the_right_ones(gm, text, words):
    gm.write("gmkit.toml", text)
    gm.refuses("flip", "gmkit.toml", *words)


def test_a_wrong_rule_flag(gm):
    gm.refuses("roll d6 --rule critical=joker", "voidmarked.critical")
    gm.refuses("flip --rule voidmarked.critical=always", "total, defence or joker")
    gm.refuses("flip --rule mettle.ties_succeed", "true or false")
