"""The values that Tab offers, most of them looked up in the campaign."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

import click

from gmkit.cli.context import shared_flags
from gmkit.cli.session import Environment, Session, SharedFlags
from gmkit.errors import GmkitError
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.block import Block
from gmkit.language.short_names import GROUPS, tails
from gmkit.language.who import BESTIARY, SAMPLES, SCENE
from gmkit.readers.settings import all_rulings, shown_value
from gmkit.record import replace
from gmkit.render.output import Streams
from gmkit.words import clean, dashed, key, slug

PLACES = (SCENE, BESTIARY, SAMPLES)


class PartialLine:
    """A command line up to the cursor. `typed` is the word under the cursor."""

    def __init__(self, ctx: click.Context, param: click.Parameter, typed: str) -> None:
        self.session = _quiet_session(ctx)
        self.words: Sequence[str] = ctx.params.get("words") or ()
        self.against: str = ctx.params.get("against") or ctx.params.get("game_against") or ""
        self.typed = typed
        self.in_words = isinstance(param, click.Argument)

    def ids(self, place: str) -> list[str]:
        """Return the ids in a place that begin as the word does."""
        if place != SCENE and self.session.env.templates:
            return self._fitting(self.session.env.templates())
        sources, start = self.session.sources, slug(self.typed) if self.typed else ""
        if place == BESTIARY:
            return self._fitting(sources.bestiary_ids())
        matches = sources.samples(start) if place == SAMPLES else self.session.everyone()
        ids = self._fitting(match.block.id for match in matches)
        if place == SCENE and self.typed and not ids:
            return self._fitting(self._short_names())
        return ids

    def _fitting(self, words: Iterable[str]) -> list[str]:
        return [word for word in words if begins(word, self.typed)]

    def _short_names(self) -> list[str]:
        """Return the scene's handles, later words of names, groups and tags."""
        scene = self.session.scene
        if not scene.characters:
            return []
        names = list(scene.handles.values())
        for character_id in scene.characters:
            names += tails(character_id)
        names += GROUPS
        for block in scene.characters.values():
            names += [f"tag:{dashed(key(tag))}" for tag in block.tags]
        return names

    def named(self, words: Iterable[str]) -> list[Block]:
        """Return the stat blocks that these words name, passing over any that name no one."""
        blocks = []
        for word in words:
            if word and not _is_stream(word):
                with suppress(GmkitError):
                    blocks += [
                        match.block for match in self.session.names.find(word) if match.block.system
                    ]
        return blocks

    def games(self) -> list[str]:
        games = [block.system for block in self.named([*self.words, self.against])]
        return games or self.session.usual_games() or list(SCHEMAS)


def _quiet_session(ctx: click.Context) -> Session:
    """Make a session that prints nothing, in the campaign that the line names."""
    shared = shared_flags(ctx)
    campaign = shared.campaign
    if campaign:
        # The shell has not yet expanded what it hands over.
        campaign = os.path.expandvars(os.path.expanduser(campaign))
    env = replace((ctx.obj or Environment()), streams=Streams())
    return Session(env, ctx.info_name or "", SharedFlags(system=shared.system, campaign=campaign))


def _is_stream(word: str) -> bool:
    """Tell whether a WHO is standard input or a pipe, which are not Tab's to read."""
    return "-" in word.split(",") or (os.path.exists(word) and not os.path.isfile(word))


Suggestion = Callable[[PartialLine], Iterable[str]]


def begins(value: str, typed: str) -> bool:
    return value.casefold().startswith(typed.casefold())


def completer(*sources: Suggestion) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """Make a `shell_complete` for Click. After a comma, it offers another of the same values."""

    def complete(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[str]:
        earlier, comma, typed = incomplete.rpartition(",")
        line = PartialLine(ctx, param, typed)
        values: list[str] = []
        # Tab must never print an error into the line being typed.
        with suppress(GmkitError):
            for source in sources:
                values += source(line)
        offers = []
        for value in dict.fromkeys(values):
            if begins(value, typed) and value == clean(value):
                offers.append(earlier + comma + value)
        return offers

    return complete


def these(values: Iterable[str]) -> Suggestion:
    return lambda line: values


def in_scene(line: PartialLine) -> list[str]:
    return line.ids(SCENE)


def who(line: PartialLine) -> list[str]:
    """Offer the ids of the first place that has any, which is how a lookup searches."""
    for place in PLACES:
        if ids := line.ids(place):
            return ids
    return []


def leading_who(line: PartialLine) -> list[str]:
    """Offer the WHOs that come before a test or a condition. A second one must have been begun."""
    if not line.words:
        return who(line)
    return line.ids(SCENE) if line.typed else []


def anyone(line: PartialLine) -> list[str]:
    ids = []
    for place in PLACES:
        ids += line.ids(place)
    return ids


def conditions(line: PartialLine) -> list[str]:
    if line.in_words and not line.words and not line.typed:
        return []
    names = []
    for game in line.games():
        names += [dashed(key(name)) for name in SCHEMAS[game].conditions]
    return names


def tests(line: PartialLine) -> list[str]:
    if not line.words and not line.typed:
        return []
    names = []
    for game in line.games():
        names += [dashed(test) for test in (*SCHEMAS[game].tests, *SCHEMAS[game].more_tests)]
    for block in line.named(line.words):
        names += [slug(key(test)) for test in game_of(block).own_tests(block)]
    return names


def weapons(line: PartialLine) -> list[str]:
    attacker = [line.against] if line.session.command == "save" else line.words[:1]
    names = []
    for block in line.named(attacker):
        names += [slug(weapon.name) for weapon in block.weapons]
    return names


def rulings(line: PartialLine) -> list[str]:
    """Offer two or more values for each house rule, so that a shell adds no space after the `=`."""
    settings = []
    for name, ruling in all_rulings().items():
        values = ruling.choices or ("", shown_value(ruling.default))
        settings += [f"{name}={value}" for value in values]
    return settings


BY_FLAG: dict[str, Suggestion] = {
    "against": who,
    "weapon": weapons,
    "condition": conditions,
    "with": conditions,
    "target_with": conditions,
}
"""The games' flags whose values are looked up in the campaign."""
