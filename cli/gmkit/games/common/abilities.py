"""Abilities, which any game's characters may have: their fields, and what each one does."""

from collections.abc import Collection

from gmkit import limits
from gmkit.errors import FieldError, InputError, about
from gmkit.games.common.block import Ability, AnyStats, Block
from gmkit.games.common.conditions import inflicts_field
from gmkit.games.common.fields import (
    Field,
    Reader,
    entries_field,
    number_field,
    prose_field,
    switch_field,
)
from gmkit.games.common.flags import read_amount, refuse_doubtful_dice
from gmkit.games.common.schema import Schema
from gmkit.games.common.written import Keys
from gmkit.record import replace
from gmkit.words import as_number, is_number, key, listing, quote, slug

ALL = "all"


def abilities_field(conditions: Collection[str], attack_damage: Reader[object]) -> Field:
    """Declare a game's abilities. `attack_damage` reads the damage of one that attacks."""

    def verify(entry: Keys) -> None:
        ability, name = Ability(**entry), quote(entry["name"])
        if ability.test and ability.attack:
            raise InputError(f"{name} has both test and attack. Keep one.")
        if ability.half and not (ability.test and ability.damage is not None):
            raise InputError(f"{name} has half, which goes with test and damage.")
        if ability.damage is None:
            return
        if not (ability.test or ability.attack):
            raise InputError(f"{name} has damage, so it needs a test, or attack = true.")
        read_damage = attack_damage if ability.attack else read_amount
        try:
            read_damage(ability.damage)
        except InputError as error:
            raise InputError(about(f"The damage of {name}", error)) from None

    field = entries_field(
        "abilities",
        "ability",
        "An ability.",
        Ability,
        prose_field("text", "What it does."),
        prose_field("telegraph", "The warning for the players."),
        Field("test", "The test that it forces, with the number to meet."),
        switch_field("attack", "It attacks each target."),
        Field(
            "damage",
            "For a failed test, or in place of the weapon's.",
            _read_damage,
            "X",
            refuse_slips=refuse_doubtful_dice,
        ),
        switch_field("half", "Those who pass the test lose half."),
        Field(
            "heals",
            "A number or dice.",
            lambda value: _tidy(read_amount(value)),
            "X",
            refuse_slips=refuse_doubtful_dice,
        ),
        inflicts_field(conditions),
        Field(
            "targets", "How many it catches in a simulation.", _read_targets, "N", choices=(ALL,)
        ),
        number_field("uses", "How often in a scene.", 0),
        number_field("cooldown", "It cannot be used in the next N rounds.", 0),
    )
    return replace(field, verify=verify)


def _read_targets(value: object) -> int | str:
    if key(str(value)) == ALL:
        return ALL
    if not is_number(value):
        raise InputError(f"must be a number or {ALL}, not {quote(value)}")
    return as_number(value, 1, limits.CHARACTERS.most)


def read_counts(value: object) -> dict[str, int]:
    """Read a number for each of some abilities."""
    if not isinstance(value, dict):
        raise InputError(f"must be a table such as {{Nova = 1}}, not {quote(value)}")
    return {str(name): as_number(count, 1) for name, count in value.items()}


def _tidy(amount: object) -> int | str:
    return as_number(amount, 0) if is_number(amount) else str(amount)


def _read_damage(value: object) -> int | str:
    return _tidy("/".join(map(str, value)) if isinstance(value, list) else value)


def verify_abilities(keys: Keys, schema: Schema[AnyStats]) -> None:
    """Refuse a test that the game lacks, and a telegraph of an ability that is not there."""
    abilities = keys.get("abilities", ())
    for ability in abilities:
        if "test" in ability:
            try:
                schema.verify_test(ability["test"], keys)
            except InputError as error:
                subject = f"The test of {quote(ability['name'])}"
                raise FieldError("abilities", about(subject, error)) from None
    names = [ability["name"] for ability in abilities]
    if "telegraphing" in keys and keys["telegraphing"] not in names:
        raise FieldError("telegraphing", "telegraphing must be the whole name of an ability.")


def abilities_named(block: Block, word: str) -> list[Ability]:
    """Return the ability of that name, else those with that word, else with one that starts so."""
    wanted = slug(word)
    abilities = block.abilities
    for ability in abilities:
        if slug(ability.name) == wanted:
            return [ability]
    for pattern in (f"-{wanted}-", f"-{wanted}"):
        if found := [ability for ability in abilities if pattern in f"-{slug(ability.name)}-"]:
            return found
    return []


def ability_named(block: Block, word: str) -> Ability:
    found = abilities_named(block, word)
    if len(found) == 1:
        return found[0]
    if found:
        names = listing(ability.name for ability in found)
        raise InputError(f"{block.name} has more than one ability {quote(word)}. Choose {names}.")
    names = listing(ability.name for ability in block.abilities)
    remedy = f"Choose {names}." if names else f"Give one: gmkit npc set {block.id} --ability NAME"
    raise InputError(f"{block.name} has no ability {quote(word)}. {remedy}")
