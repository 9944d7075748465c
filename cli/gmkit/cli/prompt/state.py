"""What the prompt keeps from one line to the next."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from gmkit.cli.parsing import Group, execute
from gmkit.cli.prompt.short_lines import translate
from gmkit.cli.session import Environment, Session, SharedFlags
from gmkit.errors import GmkitError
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
    ("mara t1 14 7", "she announced 14, and rolled 7 damage"),
    ("vorr mara 11", "the first number is the player's"),
    ("t1-3 pcs 7 11 9", "one target each, and a number for each"),
    ("mara t1-2 14 9", "one attacker takes each target"),
    ("bryn g1 5/2", "METTLE's Score and Edge"),
    ("mara vorr pistol adv", "or dis, free, rj, burst, any flag"),
    ("t1 -5  pcs +3  t1 -2d6", "health"),
    ("t1 prone  t1 -prone", "give and end a condition"),
    ("t1 dazed 2  t1 dazed end", "for 2 rounds; through its turn"),
    ("t1", "its numbers"),
    ("2d6+3", "roll"),
    ("defend 5/2  twist  drama", "a late choice"),
    ("n  n vorr", "the next turn; Vorr's"),
    ("u  s  q", "undo; the scene; quit"),
    ("# text", "a note for the log"),
)


class Prompt:
    """It holds no lock and no scene of its own: each line reads the campaign as it then is."""

    def __init__(
        self, root: Group, env: Environment, shared: SharedFlags, flags: Sequence[str]
    ) -> None:
        """`flags` are the shared ones, as typed, which hold for every line."""
        self.root, self.shared, self._flags = root, shared, flags
        self._campaigns = cache(env.campaign)
        # Standard input is the lines themselves, and no command may take it.
        streams = env.streams._replace(stdin=None)
        self.env = env._replace(streams=streams, campaign=self._campaign, at_prompt=True)
        self._templates: list[str] = []
        self._listed_until = 0.0

    def _campaign(self, given: str | None) -> Campaign:
        campaign = self._campaigns(given or self.shared.campaign)
        campaign.look_again()
        return campaign

    def quiet_session(self) -> Session:
        """Make a session that prints nothing and waits for nothing, for the menu and the bar."""
        return Session(self.quiet_env(), "play", self.shared)

    def quiet_env(self) -> Environment:
        return self.env._replace(streams=Streams(), templates=lambda: self._templates)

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
            note = "Any command works too, without the word gmkit: 'help' lists them."
            report = Report(
                "Short lines", "", notes=[note], figure=Grid(("Type", "Meaning"), _SHORT_LINES)
            )
            Session(self.env, "play", self.shared).output._replace(get=None).show(Page([report]))
        elif words:
            session = Session(self.env._replace(streams=Streams()), "play", self.shared)
            execute(self.root, [*self._flags, *translate(self.root, session, words)], self.env)
