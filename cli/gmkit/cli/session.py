"""One run of a command: what it may look at, and what becomes of its answer."""

import os
import time
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, TextIO

from gmkit.cli.sources import Sources
from gmkit.errors import InputError
from gmkit.fight.scene import Scene
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import CARDS, DICE, Flags
from gmkit.language.game_choice import GameHint, choose
from gmkit.language.who import SCENE, Match, Names, Who
from gmkit.readers.files import read_input
from gmkit.readers.settings import Settings, amended, read_settings
from gmkit.record import Record, replace
from gmkit.render.output import Format, Output, Page, Streams
from gmkit.report import Report
from gmkit.storage.campaign import SETTINGS, Campaign, stranded_campaign
from gmkit.words import clean, listing, shell_word

if TYPE_CHECKING:
    from gmkit.dice.chance import Chance
    from gmkit.fight.mending import Mend
    from gmkit.fight.pairing import Planned
    from gmkit.fight.step import Step
    from gmkit.language.clauses import Context
    from gmkit.storage.history import Travel

DRY_RUN = "A dry run: nothing was changed."
_MOST_WARNINGS = 20
_LONGEST_LOGGED = 200


class Environment(Record):
    """What a command runs in. The prompt and the tests supply their own."""

    streams: Streams = Streams()
    now: Callable[[], str] = lambda: time.strftime("%Y-%m-%dT%H:%M:%S%z")
    campaign: Callable[[str | None], Campaign] = Campaign
    at_prompt: bool = False
    game: str | None = None
    """The game that `system` has named at the prompt."""
    is_trying_a_hint: bool = False
    templates: Callable[[], Sequence[str]] | None = None
    """The ids outside the scene, where a menu cannot wait for them to be read."""
    foresee: Callable[[Sequence["Planned"]], None] | None = None
    """Takes a contest's plans, in place of its being played. Nothing is then changed or shown."""


class SharedFlags(Record):
    """Those that every command has."""

    format: Format | None = None
    get: str | None = None
    seed: int | None = None
    system: str | None = None
    rule: Sequence[str] = ()
    campaign: str | None = None
    dry_run: bool = False


class Answer(Record):
    page: Page
    step: "Step | Mend | Travel | None" = None
    """What the command did to the scene, if anything."""
    asides: Sequence[str] = ()
    """Lines for stderr."""
    logged_as: Callable[[str], str] = str
    """From the line as it was typed to the line that the log keeps."""


class Session:
    def __init__(self, env: Environment, command: str, shared: SharedFlags) -> None:
        self.env, self.command, self.shared = env, command, shared
        self.output = Output(env.streams, shared.format, shared.get)
        self.on_terminal = env.streams.on_terminal
        self._warned: set[str] = set()

    def warn(self, warning: str) -> None:
        """Print a warning once.

        Only the first few are printed: a large file could have thousands.
        """
        if warning in self._warned:
            return
        self._warned.add(warning)
        if self.env.at_prompt:
            warning = _short(warning)
        if len(self._warned) <= _MOST_WARNINGS:
            self.env.streams.tell(f"gmkit: {warning}")
        elif len(self._warned) == _MOST_WARNINGS + 1:
            self.env.streams.tell("gmkit: There are more warnings. Mend these to see them.")

    @cached_property
    def campaign(self) -> Campaign:
        campaign = self.env.campaign(self.shared.campaign)
        if stranded := stranded_campaign(campaign.folder):
            self.warn(
                "XDG_DATA_HOME is ignored, as it is not an absolute path. "
                f"For the campaign under it, give --campaign {stranded}"
            )
        return campaign

    @property
    def scene(self) -> Scene:
        return self.campaign.scene

    @cached_property
    def _settings(self) -> Settings:
        path = os.path.join(self.campaign.folder, SETTINGS)
        if not os.path.lexists(path):
            return Settings()
        return read_settings(read_input(path), clean(path))

    @cached_property
    def house(self) -> HouseRules:
        return self.with_rule_flags(self._settings.house)

    def with_rule_flags(self, house: HouseRules) -> HouseRules:
        for text in self.shared.rule:
            name, _, value = text.partition("=")
            house = amended(house, name, value.strip().strip("\"'"))
        return house

    def usual_games(self) -> list[str]:
        """Return the games to assume when nothing says which."""
        if game := self.shared.system or self.env.game or self._settings.system:
            return [game]
        in_play = {block.system for block in self.scene.characters.values()}
        return list(in_play) if len(in_play) == 1 else []

    def game(self, *hints: GameHint) -> str:
        told = [GameHint("--system", (self.shared.system,))] if self.shared.system else []
        return choose([*told, *hints], self.usual_games)

    def games_in_play(self) -> list[str]:
        """Return the games whose words a line may have."""
        in_play = dict.fromkeys(block.system for block in self.scene.characters.values())
        return list(dict.fromkeys([*self.usual_games(), *in_play]))

    @cached_property
    def sources(self) -> Sources:
        return self.open_sources(self.env.streams.stderr)

    def open_sources(self, progress_on: TextIO | None) -> Sources:
        return Sources(
            self.campaign,
            self.env.streams.stdin,
            cache(self.usual_games),
            self.shared.system,
            self.warn,
            progress_on,
            is_dry_run=self.shared.dry_run,
        )

    @cached_property
    def names(self) -> Names:
        outside = None if self.env.templates else self.sources
        return Names(lambda: self.sources.with_handles(self.scene), lambda: self.house, outside)

    def context(self, *, is_short: bool = False) -> "Context":
        from gmkit.language.clauses import Context

        return Context(self.names, self.games_in_play, is_short)

    def everyone(self) -> list[Match]:
        return [Match(block, SCENE) for block in self.scene.characters.values()]

    def find(self, words: Sequence[str]) -> list[Match]:
        """Return whoever the words name; with no words, whoever is piped in."""
        return self.ready(*self.names.each(words))

    def ready(self, *whos: Who | None) -> list[Match]:
        """Return those named, with their gear looked up and any warnings given.

        With no one named, it is whoever is piped in.
        """
        found = [match for who in whos if who for match in who.matches]
        if any(whos) and not found:
            raise InputError("That has weapon or armor tables, but no stat block to use them.")
        found = self.sources.mentioned(found) or self.sources.piped()
        if not found:
            raise InputError(
                f"'gmkit {self.command}' has no one to work on: name a WHO, or pipe stat blocks "
                "to its standard input (which was empty)."
            )
        self.sources.warn_of_weapons(found)
        for match in found:
            if self.shared.system and match.block.system:
                self.game(GameHint(match.block.name, (match.block.system,)))
        return found

    def sheets(self, words: Sequence[str]) -> list[Match]:
        """Find characters as `find` does, and refuse any that has no stat block."""
        return self.with_sheets(*self.names.each(words))

    def with_sheets(self, *whos: Who | None) -> list[Match]:
        found = self.ready(*whos)
        if any(match.block.sheetless for match in found):
            raise InputError(f"'pc' has no sheet for 'gmkit {self.command}'. See 'gmkit pc new'.")
        return found

    def chance(self, flags: Flags | None = None) -> "Chance":
        from gmkit.dice.chance import Chance

        flags = flags or Flags()
        return Chance(self.shared.seed, flags.get(CARDS), flags.get(DICE))

    def answer(self, work: Callable[[], Answer], typed: str) -> None:
        """Work out the answer with no lock held, so that input is read and errors come first."""
        # A wrong --campaign or --rule is an error even for a command that has no use for it.
        if self.shared.campaign is not None:
            _ = self.campaign
        self.with_rule_flags(HouseRules())
        answer, warnings = work(), list[str]()
        if self.env.foresee:
            return
        if self.shared.dry_run:
            answer = self._as_dry_run(answer)
        elif answer.step:
            self.output.verify(answer.page)
            answer, warnings = self._commit(answer, work, typed)
        if self.env.at_prompt:
            answer = _in_short_lines(answer)
        self.output.show(answer.page)
        for warning in (warning for report in answer.page.reports for warning in report.warnings):
            self.warn(warning)
        for aside in (*answer.asides, *warnings):
            self.env.streams.tell(aside)

    def _as_dry_run(self, answer: Answer) -> Answer:
        """Drop the advice to use `last`, which will not have this contest."""

        def without_advice(report: Report) -> Report:
            return replace(report, notes=[n for n in report.notes if "gmkit last" not in n])

        page = replace(answer.page, reports=list(map(without_advice, answer.page.reports)))
        if answer.step:
            self._warn_of_changes(self.sources.with_handles(answer.step.scene))
        said = [DRY_RUN] if self.on_terminal else []
        return replace(answer, page=page, asides=[*answer.asides, *said])

    def warn_of_unread_pipe(self, words: Sequence[str]) -> None:
        """Say that what is piped in takes no part, and show the line that would read it."""
        if self.env.streams.has_input() and not self.sources.has_read_pipe:
            line = " ".join(["gmkit", self.command, *map(shell_word, words), "-"])
            self.warn(f"What is piped in was not read. To bring it in, write: {line}")

    def _warn_of_changes(self, scene: Scene) -> None:
        """Warn of a new name that is someone's handle, and of a gap that the players can see."""
        before = self.scene
        for who, handle in scene.handles.items():
            if handle != who and handle in scene.characters and handle not in before.characters:
                self.warn(
                    f"{handle} stays the handle of {scene.characters[who].name}. "
                    f"{scene.characters[handle].name} answers to {scene.handles[handle]}."
                )
        if any(block.hidden for block in scene.characters.values()):
            known = {block.id for block in before.given_away()}
            if gaps := [block.name for block in scene.given_away() if block.id not in known]:
                self.warn(
                    f"The players can see the gap in the numbers where {listing(gaps, 'and', 3)} "
                    "should be. Hide the highest numbers, or give --name."
                )

    def _commit(
        self, answer: Answer, work: Callable[[], Answer], typed: str
    ) -> tuple[Answer, list[str]]:
        from gmkit.storage import history

        with history.changing(self.campaign, self.warn):
            if self.campaign.refresh():
                answer = work()
                self.output.verify(answer.page)
            if answer.step is None:
                return answer, []
            reports = (*answer.page.reports, *(answer.page.overview or ()))
            recap = [report.recap for report in reports if report.recap]
            scene = self.sources.with_handles(answer.step.scene)
            self._warn_of_changes(scene)
            caption = history.Caption(_cut_short(answer.logged_as(typed)), recap, self.env.now())
            return answer, history.commit(self.campaign, answer.step, scene, caption)


def _cut_short(line: str) -> str:
    line = clean(line)
    return line if len(line) <= _LONGEST_LOGGED else line[: _LONGEST_LOGGED - 3] + "..."


def _short(text: str) -> str:
    from gmkit.language.vocabulary import as_at_the_prompt

    return as_at_the_prompt(text)


def _in_short_lines(answer: Answer) -> Answer:
    """Give an answer's advice as it is typed at the prompt."""

    def shortened(reports: Sequence[Report]) -> list[Report]:
        return [
            replace(report, notes=[type(note)(_short(note)) for note in report.notes])
            for report in reports
        ]

    page = answer.page
    shown = replace(
        page,
        reports=shortened(page.reports),
        overview=page.overview and shortened(page.overview),
        drawn=lambda: shortened(page.for_a_terminal()),
    )
    return replace(answer, page=shown, asides=list(map(_short, answer.asides)))
