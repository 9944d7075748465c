"""One run of a command: what it may look at, and what becomes of its answer."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from gmkit.campaign.store import SETTINGS, Campaign, read_input, stranded_campaign
from gmkit.errors import InputError
from gmkit.games.choosing import Sign, choose
from gmkit.games.flags import Flags
from gmkit.games.house_rules import HouseRules
from gmkit.output.printing import Output, Page, tell
from gmkit.words import clean, quote

if TYPE_CHECKING:
    from gmkit.campaign.scene import Scene
    from gmkit.campaign.settings import Settings
    from gmkit.campaign.who import Finder, Found
    from gmkit.chance.source import Source


_MOST_WARNINGS = 20


class Answer(NamedTuple):
    page: Page
    scene: "Scene | None" = None
    """The scene after the command, if it is a step."""
    asides: Sequence[str] = ()
    """For stderr."""
    command: str = ""
    """What the log calls the step, where the words typed must not be kept."""


class Session:
    def __init__(self, command: str, words: Sequence[str], given: Mapping[str, Any]) -> None:
        self.command, self.words = command, words
        own = dict(given)
        self.output = Output(own.pop("format", None), own.pop("get", None))
        self.seed: int | None = own.pop("seed", None)
        self.system: str | None = own.pop("system", None)
        self.folder: str | None = own.pop("campaign", None)
        self.rule_flags: list[str] = own.pop("rule", [])
        self.flags = Flags(own)
        self._warned: set[str] = set()

    def warn(self, warning: str) -> None:
        """Says it once, and only the first few: a large file could have thousands."""
        if warning in self._warned:
            return
        self._warned.add(warning)
        if len(self._warned) <= _MOST_WARNINGS:
            tell(f"gmkit: {warning}")
        elif len(self._warned) == _MOST_WARNINGS + 1:
            tell("gmkit: There are more warnings, which will show once these are mended.")

    @cached_property
    def campaign(self) -> Campaign:
        campaign = Campaign(self.folder)
        if stranded := stranded_campaign(campaign.folder):
            self.warn(
                "XDG_DATA_HOME is ignored, as it is not an absolute path. "
                f"For the campaign under it, give --campaign {stranded}"
            )
        return campaign

    @property
    def scene(self) -> "Scene":
        return self.campaign.scene

    @cached_property
    def _settings(self) -> "Settings | None":
        path = os.path.join(self.campaign.folder, SETTINGS)
        if not os.path.lexists(path):
            return None
        from gmkit.campaign.settings import read_settings

        return read_settings(read_input(path), clean(path), self.warn)

    @cached_property
    def _rules(self) -> HouseRules:
        return self.with_rule_flags(self._settings.rules if self._settings else HouseRules())

    def rules(self) -> HouseRules:
        """For one result, which will list those that it consulted."""
        return self._rules.afresh()

    def with_rule_flags(self, rules: HouseRules) -> HouseRules:
        for text in self.rule_flags:
            name, _, value = text.partition("=")
            rules = rules.amended(name, value.strip().strip("\"'"))
        return rules

    def usual_games(self) -> list[str]:
        """The games to assume when nothing says which."""
        if game := self.system or (self._settings and self._settings.system):
            return [game]
        in_play = {block.system for block in self.scene.characters.values()}
        return list(in_play) if len(in_play) == 1 else []

    def game(self, *signs: Sign) -> str:
        told = [Sign("--system", (self.system,))] if self.system else []
        return choose([*told, *signs], self.usual_games)

    @cached_property
    def finder(self) -> "Finder":
        from gmkit.campaign.who import Finder

        return Finder(self.campaign, cache(self.usual_games), self.warn)

    def find(self, words: Sequence[str], exact_first: Sequence[str] = ()) -> "list[Found]":
        """Whoever the words name; with no words, whoever is piped in."""
        found = [each for word in words for each in self.finder.find(word, exact_first)]
        found = found or self.finder.piped()
        if not found:
            raise InputError(
                f"'gmkit {self.command}' has no one to work on: name a WHO, or pipe stat blocks "
                "to its standard input (which was empty)."
            )
        for each in found if self.system else ():
            if each.block.system:
                self.game(Sign(each.block.name, (each.block.system,)))
        return found

    def sheets(self, words: Sequence[str], exact_first: Sequence[str] = ()) -> "list[Found]":
        """The same, for commands that need a stat block."""
        found = self.find(words, exact_first)
        if any(each.block.sheetless for each in found):
            raise InputError(f"'pc' has no sheet for 'gmkit {self.command}'. See 'gmkit pc new'.")
        return found

    def source(self, scene: "Scene | None" = None) -> "Source":
        from gmkit.chance.cards import Deck
        from gmkit.chance.source import Source

        deck = scene.deck if scene else Deck()
        return Source(deck, self.seed, self.flags.text("cards"), self.flags.text("dice"))

    def one_word(self, what: str) -> str:
        if len(self.words) != 1:
            many = f", not {quote(' '.join(self.words))}. Put it in quotes if it has spaces"
            raise InputError(f"'gmkit {self.command}' takes one {what}{many * bool(self.words)}.")
        return self.words[0]


def answer(
    action: Callable[[Session], Answer],
    command: str,
    words: Sequence[str],
    given: Mapping[str, Any],
    typed: str,
) -> None:
    """Works out the answer with no lock held, so that input is read and errors are found first."""
    session = Session(command, words, given)
    if session.folder is not None:
        session.campaign = Campaign(session.folder)
    session.with_rule_flags(HouseRules())

    def attempt() -> Answer:
        result = action(session)
        session.flags.refuse_unasked(f"this '{command}'")
        if result.scene is not None:
            session.output.verify(result.page)
        return result

    result, warnings = attempt(), []
    if result.scene is not None:
        from gmkit.campaign import history

        with history.changing(session.campaign, session.warn):
            if session.campaign.refresh():
                result = attempt()
            if result.scene is not None:
                page = result.page
                recap = [
                    each.recap for each in (*page.reports, *(page.overview or ())) if each.recap
                ]
                label = result.command or typed
                warnings = history.commit(session.campaign, result.scene, label, recap)
    session.output.show(result.page)
    for aside in (*result.asides, *warnings):
        tell(aside)
