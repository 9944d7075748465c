import pytest

from gmkit.games import SCHEMAS


@pytest.mark.parametrize(
    ("topic", "games", "words"),
    [
        ("dazed", ["voidmarked"], ["Disadvantage", "Attack Value -3", "Ruling"]),
        ("cover", ["voidmarked", "ghostburn", "mettle"], ["TN +3", "step harder", "+2 POISE"]),
        ("Paralysed", ["voidmarked"], ["no defence flip"]),
        ("DL", ["ghostburn"], ["DL 8", "DL 32"]),
        ("burst fire", ["ghostburn"], ["Hard (20)"]),
        ("ghostburn tiers", ["ghostburn"], ["+13 to +17"]),
        ("saves", ["mettle"], ["MOTIVE against the NPC's POISE"]),
        ("advice", ["voidmarked"], ["3 to 5"]),
        ("mettle.split", ["mettle"], ['"difficulty"']),
        ("twist --system mettle", ["mettle"], ["Once"]),
        ("coerce", ["ghostburn"], ["Cool: servile. Success: compliant."]),
        ("ghostburn talk", ["ghostburn"], ["every 10"]),
        ("pickpocket", ["ghostburn"], ["The target's Wits"]),
        ("base value --rule ghostburn.strength=4", ["ghostburn"], ["n/2n/5n", "Strength is 4"]),
        ("rattle", ["mettle"], ["present Mettle"]),
        ("fled", ["voidmarked", "ghostburn", "mettle"], ["Ruling", "out of the fight"]),
    ],
)
def test_topics(gm, topic, games, words):
    assert gm.each(f"rules {topic}", "system") == games
    assert all(word in gm(f"rules {topic}") for word in words)


def test_every_condition_and_ruling_is_on_the_screen(gm):
    for game, system in SCHEMAS.items():
        conditions = gm.get(f"rules {game} conditions", "entries")
        described = [each["name"] for each in conditions if each["rule"] or each["ruling"]]
        assert sorted(described) == sorted(system.conditions)
        assert gm.get(f"rules {game} rulings", "rulings") == [each.key for each in system.rulings]


def test_the_screen_follows_the_house_rules(gm):
    assert "A tie succeeds" in gm("rules score --rule mettle.ties_succeed=true")


def test_an_unknown_topic_suggests(gm):
    gm.refuses("rules dazzed", "dazed")
