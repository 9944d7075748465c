"""The values that Tab looks up in the campaign."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress

import click

from gmkit.campaign.who import PLACES, SCENE, Finder
from gmkit.commands.shell.session import Session
from gmkit.errors import GmkitError
from gmkit.games import SYSTEMS
from gmkit.games.block import Block
from gmkit.games.house_rules import RULINGS
from gmkit.words import dashed, key, slug


def begins(value: str, typed: str) -> bool:
    return value.casefold().startswith(typed.casefold())


class Live:
    """A method for each list that a command or a flag can name."""

    def __init__(self, ctx: click.Context, typed: str, param: str) -> None:
        self._given = {
            name: value[-1]
            for name, value in ctx.params.items()
            if isinstance(value, tuple) and value
        }
        self._words: Sequence[str] = ctx.params.get("words") or ()
        self._typed, self._param, self._command = typed, param, ctx.info_name
        self._session = Session("", (), {"campaign": self._given.get("campaign")})
        self._finder = Finder(
            self._session.campaign, self._session.usual_games, lambda warning: None
        )

    def _ids(self, place: str) -> list[str]:
        return [
            each.block.id
            for each in self._finder.place(place, self._typed)
            if begins(each.block.id, self._typed)
        ]

    def _named(self, words: Iterable[str]) -> list[Block]:
        blocks = []
        for word in words:
            # Standard input and pipes are not Tab's to read.
            if "-" not in word.split(",") and (os.path.isfile(word) or not os.path.exists(word)):
                with suppress(GmkitError):
                    blocks += [each.block for each in self._finder.find(word) if each.block.system]
        return blocks

    def _games(self) -> list[str]:
        told = [game] if (game := key(self._given.get("system", ""))) in SYSTEMS else []
        named = [
            block.system for block in self._named([*self._words, self._given.get("against", "")])
        ]
        return named or told or self._session.usual_games() or list(SYSTEMS)

    def scene(self) -> list[str]:
        return [] if self._command == "play" and self._words else self._ids(SCENE)

    def who(self) -> list[str]:
        """As a lookup would: the first place that has any."""
        return next(filter(None, map(self._ids, PLACES)), [])

    def leading(self) -> list[str]:
        """Where the last word is no WHO: after the first, only the scene, and only once begun."""
        return self.who() if not self._words else self._ids(SCENE) if self._typed else []

    def anyone(self) -> list[str]:
        return [who for place in PLACES for who in self._ids(place)]

    def pc(self) -> list[str]:
        return ["pc"]

    def last(self) -> list[str]:
        sides = (part.get(side) for part in self._session.scene.last for side in ("actor", "other"))
        return [
            slug(str(side.get("name")))
            for side in sides
            if isinstance(side, dict) and "sheetless" not in side
        ]

    def conditions(self) -> list[str]:
        if self._param == "words" and not self._words and not self._typed:
            return []
        return [name for game in self._games() for name in SYSTEMS[game].conditions]

    def held(self) -> list[str]:
        return [held.name for block in self._named(self._words) for held in block.conditions]

    def tests(self) -> list[str]:
        if not self._words and not self._typed:
            return []
        own = [
            key(trick)
            for block in self._named(self._words)
            for trick in block.stats.get("tricks", ())
        ]
        known = [test for game in self._games() for test in SYSTEMS[game].tests]
        return [dashed(test) for test in known] + [slug(trick) for trick in own]

    def weapons(self) -> list[str]:
        attacker = [self._given.get("against", "")] if self._command == "save" else self._words[:1]
        return [
            slug(weapon["name"])
            for block in self._named(attacker)
            for weapon in block.stats.get("weapons", ())
        ]

    def cards(self) -> list[str]:
        hands = self._session.scene.hands
        open_hands = (
            block for block in self._named(self._words[:1]) if not block.stats.get("secret_hand")
        )
        return [card for block in open_hands for card in hands.get(block.id, ())]

    def keys(self) -> list[str]:
        return [
            name
            for block in self._named(self._words)
            for name in (*block.stats, *block.stats.get("custom", ()))
        ]

    def tags(self) -> list[str]:
        found = (each for place in PLACES[1:] for each in self._finder.place(place))
        return [tag for each in found for tag in each.block.stats.get("tags", ())]

    def rulings(self) -> list[str]:
        name, equals, _ = self._typed.partition("=")
        if equals and name in RULINGS:
            return [f"{name}={choice}" for choice in RULINGS[name].choices]
        return [f"{name}=" for name in RULINGS]

    def topics(self) -> list[str]:
        from gmkit.commands.rules import screen, topic_names

        pages = screen(
            self._session.rules(), [w for w in self._words if w in SYSTEMS] or list(SYSTEMS)
        )
        return (
            topic_names(pages) if self._typed else [*(topic.name for _, topic in pages), *SYSTEMS]
        )

    def shells(self) -> list[str]:
        from gmkit.manual.shells import SCRIPTS

        return list(SCRIPTS)

    def pages(self) -> list[str]:
        from gmkit.manual.pages import page_names

        return page_names()
