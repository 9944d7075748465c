"""The values that Tab offers, most of them looked up in the campaign."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

import click

from gmkit.cli.finder import PLACES, SCENE
from gmkit.cli.session import Environment, Session, SharedFlags
from gmkit.errors import GmkitError
from gmkit.fight.short_names import GROUPS, SIDES, tails
from gmkit.games import SCHEMAS, game_of
from gmkit.games.common.block import Block
from gmkit.readers.settings import RULINGS
from gmkit.render.output import Streams
from gmkit.words import clean, dashed, key, slug


class PartialLine(NamedTuple):
    """A command line up to the cursor."""

    session: Session
    words: Sequence[str]
    against: str
    typed: str
    """The word under the cursor."""
    in_words: bool
    commands: Sequence[str]

    def ids(self, place: str) -> list[str]:
        if place != SCENE and self.session.env.templates:
            return [who for who in self.session.env.templates() if begins(who, self.typed)]
        found = self.session.finder.place(place, self.typed)
        ids = [each.block.id for each in found if begins(each.block.id, self.typed)]
        if place == SCENE and self.typed and not ids:
            # Short names, as they are in the scene and as groups.
            scene = self.session.scene
            tags = (f"tag:{dashed(key(tag))}" for e in found for tag in e.block.tags)
            groups = (*GROUPS, *SIDES, *tags) if found else ()
            short = (
                *scene.handles.values(),
                *(tail for who in scene.characters for tail in tails(who)),
                *groups,
            )
            return [word for word in short if begins(word, self.typed)]
        return ids

    def named(self, words: Iterable[str]) -> list[Block]:
        blocks = []
        for word in words:
            # Standard input and pipes are not Tab's to read.
            if (
                word
                and "-" not in word.split(",")
                and (os.path.isfile(word) or not os.path.exists(word))
            ):
                finder = self.session.finder
                with suppress(GmkitError):
                    found = (
                        finder.in_scene(word) if self.session.env.templates else finder.find(word)
                    )
                    blocks += [each.block for each in found if each.block.system]
        return blocks

    def games(self) -> list[str]:
        named = [block.system for block in self.named([*self.words, self.against])]
        return named or self.session.usual_games() or list(SCHEMAS)


Suggestion = Callable[[PartialLine], Iterable[str]]


def begins(value: str, typed: str) -> bool:
    return value.casefold().startswith(typed.casefold())


def completer(*sources: Suggestion) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """Make a `shell_complete` for Click. After a comma, it offers another of the same values."""

    def complete(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[str]:
        done, comma, typed = incomplete.rpartition(",")
        given = {name.removeprefix("game_"): value for name, value in ctx.params.items() if value}
        shared = SharedFlags(system=given.get("system"), campaign=given.get("campaign"))
        env = (ctx.obj or Environment())._replace(streams=Streams())
        session = Session(env, ctx.info_name or "", shared)
        in_words = isinstance(param, click.Argument)
        root = ctx.find_root().command
        commands = root.list_commands(ctx) if isinstance(root, click.Group) else []
        words, against = given.get("words", ()), given.get("against", "")
        line = PartialLine(session, words, against, typed, in_words, commands)
        values: list[str] = []
        # Tab must never print an error into the line being typed.
        with suppress(GmkitError):
            for source in sources:
                values += source(line)
        fitting = (v for v in dict.fromkeys(values) if begins(v, typed) and v == clean(v))
        return [done + comma + value for value in fitting]

    return complete


def these(values: Iterable[str]) -> Suggestion:
    return lambda line: values


def in_scene(line: PartialLine) -> list[str]:
    return line.ids(SCENE)


def who(line: PartialLine) -> list[str]:
    """Offer the ids of the first place that has any, which is how a lookup searches."""
    return next(filter(None, map(line.ids, PLACES)), [])


def leading_who(line: PartialLine) -> list[str]:
    """Offer a WHO before a last word that is none. After the first, only once it is begun."""
    if not line.words:
        return who(line)
    return line.ids(SCENE) if line.typed else []


def anyone(line: PartialLine) -> list[str]:
    return [each for place in PLACES for each in line.ids(place)]


def conditions(line: PartialLine) -> list[str]:
    if line.in_words and not line.words and not line.typed:
        return []
    return [dashed(key(name)) for game in line.games() for name in SCHEMAS[game].conditions]


def tests(line: PartialLine) -> list[str]:
    if not line.words and not line.typed:
        return []
    known = [
        dashed(test)
        for game in line.games()
        for test in (*SCHEMAS[game].tests, *SCHEMAS[game].more_tests)
    ]
    blocks = line.named(line.words)
    return known + [slug(key(test)) for b in blocks for test in game_of(b).own_tests(b)]


def weapons(line: PartialLine) -> list[str]:
    attacker = line.named([line.against] if line.session.command == "save" else line.words[:1])
    return [slug(weapon["name"]) for block in attacker for weapon in block.weapon_entries]


def rulings(line: PartialLine) -> list[str]:
    name, equals, _ = line.typed.partition("=")
    if equals and name in RULINGS:
        return [f"{name}={choice}" for choice in RULINGS[name].choices]
    return [f"{name}=" for name in RULINGS]


BY_FLAG: dict[str, Suggestion] = {
    "against": who,
    "weapon": weapons,
    **dict.fromkeys(("condition", "with", "target_with"), conditions),
}
"""The games' flags whose values are looked up in the campaign."""
