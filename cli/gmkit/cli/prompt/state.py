"""What the prompt keeps from one line to the next."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from gmkit.cli.groups import Group
from gmkit.cli.parsing import execute
from gmkit.cli.prompt import phrases
from gmkit.cli.prompt.lines import LineContext
from gmkit.cli.prompt.short_lines import translate
from gmkit.cli.session import Environment, Session, SharedFlags
from gmkit.errors import GmkitError
from gmkit.record import replace
from gmkit.render.output import Page, Streams
from gmkit.report import Grid, Report
from gmkit.storage.campaign import Campaign

QUITS = ("q", "quit", "exit")
_TEMPLATES_KEEP = 30
"""Seconds for which the menu trusts its list of the bestiary."""
_SHARE_FOR_LISTING = 0.001
"""A large bestiary is listed less often, so that it takes no more of the evening than this."""
_SHORT_LINES = (
    ("mara t1", "Mara attacks Thug 1, and the loss is applied"),
    ("mara t1 14 7", "she announced 14, and rolled 7 damage; METTLE: 5/2"),
    ("t1-3 pcs 7 11 9", "one target each, and the player's number for each"),
    ("mara vorr pistol adv", "or dis, free, rj, burst, cover, any flag"),
    ("9  last 14  last cover", "late damage; a misheard total; forgotten cover"),
    ("defend 5/2  twist  drama", "a late choice; also normal, opp"),
    ("rook bluff maitre 17", "a trick or Action on someone, and her result"),
    ("pcs dex 10 12 6", "a test against 10, and each one's total"),
    ("vorr nova pcs 7 14", "an ability; first: vorr telegraph nova"),
    ("t1 -5  heal pcs 3", "health; also t1 -2d6, pcs full"),
    ("t1 dazed  t1 -dazed", "give and end a condition; for 2 rounds: t1 dazed 2"),
    ("t1 flees  add thug 2", "everyday words, below; also friendly, hostile"),
    ("t1  2d6+3", "its numbers; a roll"),
    ("n  n vorr  wait", "the next turn; Vorr's; act last"),
    ("u  s  q  # text", "undo; the scene; quit; a note for the log"),
)


class Prompt:
    """Runs lines. It holds no lock and no scene: each line reads the campaign as it then is."""

    def __init__(
        self, root: Group, env: Environment, shared: SharedFlags, flags: Sequence[str]
    ) -> None:
        """`flags` are the shared ones, as typed, which hold for every line."""
        self.root = root
        self.shared = shared
        self._flags = flags
        self._campaigns = cache(env.campaign)
        # Standard input is the lines themselves, and no command may take it.
        streams = replace(env.streams, stdin=None)
        self.env = replace(env, streams=streams, campaign=self._campaign, at_prompt=True)
        self._templates: list[str] = []
        self._listed_until = 0.0

    def _campaign(self, given: str | None) -> Campaign:
        campaign = self._campaigns(given or self.shared.campaign)
        campaign.look_again()
        return campaign

    def quiet_session(self) -> Session:
        """Make a session that prints nothing and waits for nothing, for the menu and the bar."""
        return Session(self.quiet_env(), "play", self.shared)

    def quiet_reading(self) -> LineContext:
        return LineContext(self.root, self.quiet_session(), flags=self._flags)

    def quiet_env(self) -> Environment:
        return replace(self.env, streams=Streams(), templates=lambda: self._templates)

    def list_templates(self) -> None:
        """List the bestiary's ids. It is done between lines, so that no keystroke has to wait."""
        started = time.monotonic()
        if started < self._listed_until:
            return
        with suppress(GmkitError):
            self._templates = self.quiet_session().finder.template_ids(with_notes=True)
        took = time.monotonic() - started
        self._listed_until = started + max(_TEMPLATES_KEEP, took / _SHARE_FOR_LISTING)

    def run(self, words: Sequence[str]) -> None:
        if list(words) == ["?"]:
            self._show_short_lines()
        elif words:
            session = Session(replace(self.env, streams=Streams()), "play", self.shared)
            context = LineContext(self.root, session, self._flags)
            execute(self.root, [*self._flags, *translate(context, words)], self.env)

    def _show_short_lines(self) -> None:
        after_a_name = ", ".join(word.spellings[0] for word in phrases.AFTER_A_NAME)
        notes = [
            f"First: {', '.join(phrases.OPENINGS)}. After a name: {after_a_name}.",
            "Any command works too, without the word gmkit: 'help' lists them.",
        ]
        grid = Grid(("Type", "Meaning"), _SHORT_LINES)
        output = Session(self.env, "play", replace(self.shared, get=None)).output
        output.show(Page([Report("Short lines", "", notes=notes, figure=grid)]))
