"""`npc sheet` is a page to run a fight from."""

from html.parser import HTMLParser

import pytest

from casts import GHOSTBURN, METTLE, VOIDMARKED


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("form", ["plain", "markdown", "html", "rich"])
@pytest.mark.parametrize(
    ("cast", "words"),
    [
        (VOIDMARKED, ["Dock Thug 1-3", "Defence TN", "sabre", "pistol"]),
        (
            (*GHOSTBURN, "npc new A wits hard fort easy threat 13 --add"),
            ["65/33/7", "Wits", "Fort", "buzzer"],
        ),
        (METTLE, ["Parley", "Soak", "baton", "POISE 5"]),
    ],
)
def test_it_has_each_games_own_numbers(gm, cast, words, form):
    page = gm(*cast, f"npc sheet --format {form}")
    assert [word for word in words if word not in page] == [] and "DL 14" not in page


def test_there_is_a_box_for_each_point_of_health_and_each_use(gm):
    gm(
        "npc new 2 thugs hp 7 str 1 --ability Trip,attack,uses=2 --add",
        "npc new Giant hp 400 str 1 --add",
    )
    gm("health giant -20")
    assert Parsed(gm("npc sheet --format html")).tags.count("i") == 2 * 7 + 2 + 400 // 5
    page = gm("npc sheet")
    assert page.count("■") == 20 // 5 and "a box is 5" in page and "□□□□□ □□\n" in page


@pytest.mark.parametrize("line", ["npc sheet a.toml", "npc show a.toml", "duel kestrel a.toml"])
def test_users_text_stays_text_in_html(gm, line):
    text = "</title><script>alert(1)</script><img src=x> &amp;"
    fields = f'name = "{text}"'
    gm.write(
        "a.toml",
        f'{fields}\nstr = 1\nnotes = "{text}"\nweapons = [{{{fields}}}]\nabilities = [{{{fields}}}]',
    )
    page = Parsed(gm(f"{line} --format html"))
    assert text in page.text and not {"script", "img"} & set(page.tags)
