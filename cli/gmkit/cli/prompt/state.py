"""What the prompt keeps from one line to the next."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import takewhile

from gmkit.cli.commands.last import require_contest_just_played
from gmkit.cli.groups import Group
from gmkit.cli.hints import with_hints
from gmkit.cli.params import HELP, SHARED
from gmkit.cli.parsing import execute
from gmkit.cli.prompt.help import help_page
from gmkit.cli.prompt.requests import perform
from gmkit.cli.session import Environment, Session, SharedFlags
from gmkit.errors import GmkitError, HintedError
from gmkit.games import SCHEMAS
from gmkit.language.grammar import read_line
from gmkit.language.requests import CommandLine, GameRequest
from gmkit.language.vocabulary import as_at_the_prompt
from gmkit.record import replace
from gmkit.render.output import Page, Streams
from gmkit.report import Report
from gmkit.storage.campaign import Campaign

_TEMPLATES_KEEP = 30
"""Seconds for which the menu trusts its list of the bestiary."""


class Prompt:
    """Runs lines. It holds no lock and no scene: each line reads the campaign as it then is."""

    def __init__(
        self, root: Group, env: Environment, shared: SharedFlags, flags: Sequence[str]
    ) -> None:
        """`flags` are the shared ones, as typed, which hold for every line."""
        self.root = root
        self.shared = shared
        self.flags = flags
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

    def quiet_env(self) -> Environment:
        return replace(self.env, streams=Streams(), templates=lambda: self._templates)

    def list_templates(self) -> None:
        """List the bestiary's ids. It is done between lines, so that no keystroke has to wait."""
        if time.monotonic() < self._listed_until:
            return
        # Set first, so that Ctrl-C during a long first reading does not start it again.
        self._listed_until = time.monotonic() + _TEMPLATES_KEEP
        with suppress(GmkitError):
            sources = self.quiet_session().open_sources(progress_on=self.env.streams.stderr)
            self._templates = sources.template_ids()

    def run(self, words: Sequence[str]) -> None:
        """Run one line. An error's hints have been tried, and its advice is in short lines."""
        try:
            self._run(words)
        except GmkitError as error:
            if isinstance(error, HintedError):
                error = with_hints(error, self.root, self.shared, self.env)
            shortened = GmkitError(as_at_the_prompt(str(error)))
            shortened.exit_code = error.exit_code
            raise shortened from None

    def _run(self, words: Sequence[str]) -> None:
        if not words:
            return
        session = Session(self.env, "play", self.shared)
        if words[0] == "?" or list(words) == ["help"]:
            replace(session.output, get=None).show(help_page(session, words[1:]))
            return
        if self._has_shared_flags(words):
            execute(self.root, [*self.flags, "play", *words], self.env)
            return
        context = session.context(is_short=True)
        request, scene = read_line(words, context), session.scene
        if isinstance(request, CommandLine):
            if request.is_a_correction:
                require_contest_just_played(session, request.words)
            execute(self.root, [*self.flags, *request.words], self.env)
        elif isinstance(request, GameRequest):
            self.env = replace(self.env, game=request.game)
            title = f"{SCHEMAS[request.game].title}, for the lines that follow"
            page = Page([Report("Game", title, facts={"system": request.game})])
            replace(session.output, get=None).show(page)
        else:
            # Another process may change the scene first, and the line is then read again.
            session.answer(
                lambda: perform(
                    session, request if session.scene is scene else read_line(words, context)
                ),
                "",
            )

    def _has_shared_flags(self, words: Sequence[str]) -> bool:
        """Tell whether a short line has a flag such as --json, which `play` will take off it."""
        shared = {name for option in SHARED if option is not HELP for name in option.opts}
        before_text = takewhile(lambda word: word != "--", words)
        has_one = any(word.partition("=")[0] in shared for word in before_text)
        return has_one and words[0] not in self.root.members and not words[0].startswith("#")
