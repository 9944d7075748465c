"""METTLE's conditions. Each is one record, from which throws, sheets and `gmkit rules` work."""

from gmkit.games.common.block import Moment
from gmkit.games.common.condition_rules import ConditionRule, ConditionTable


class Rule(ConditionRule, frozen=True, kw_only=True):
    """A METTLE condition."""

    rule: str
    """What it does, as `gmkit rules` says it."""
    effect: str = ""
    """What a sheet says of it, if the sheet's numbers do not show it."""
    label: str = ""
    """What its dice are called in a sum, if not by its name."""

    cost: int = 0
    """The Mettle that a player pays for it."""
    dice: int = 0
    """Added to a player's Checks and Saves."""
    difficulty: int = 0
    """Added to the Difficulty that a player faces, and taken from what an NPC presents."""
    rally: int = 0
    """Added to the Difficulty of a Rally. One that succeeds ends the condition."""
    poise: int = 0
    """Added to POISE against attacks."""
    poise_is_zero: bool = False
    halves_area_attack: bool = False

    @property
    def published(self) -> str:
        return self.rule


CONDITIONS = ConditionTable[Rule]()

COVER = CONDITIONS.add(
    Rule(
        name="cover",
        poise=2,
        halves_area_attack=True,
        rule="+2 POISE against attacks.",
        ruling="It stacks with a Shield, and ends with the scene.",
    )
)
STAGGERED = CONDITIONS.add(
    Rule(
        name="staggered",
        ends_at=(Moment.WOUNDED, Moment.BACK_UP),
        cost=1,
        rule="A fallen player pays 1 more Mettle to stay up, and loses a die for each point "
        "below 0. More damage ends it; they may choose it again.",
    )
)
INCAPACITATED = CONDITIONS.add(
    Rule(
        name="incapacitated",
        stops_action=True,
        poise_is_zero=True,
        effect="POISE is 0, and it has no Action",
        rule="POISE is 0, and it has no Action.",
        ruling="One taken anyway gets a note.",
    )
)
SURPRISED = CONDITIONS.add(
    Rule(
        name="surprised",
        ends_at=(Moment.NEW_ROUND,),
        stops_action=True,
        effect="it has no Action, until the Round ends",
        rule="It has no Action this Round, and that ends with the Round.",
    )
)
BLINDED = CONDITIONS.add(
    Rule(
        name="blinded",
        difficulty=3,
        effect="its Checks and Saves face +3 Difficulty",
        rule="Its Checks and Saves face +3 Difficulty.",
        ruling="An NPC presents 3 less, at least 0.",
    )
)
SURGING = CONDITIONS.add(
    Rule(
        name="surging",
        ends_at=(Moment.NEW_ROUND, Moment.SCENE_END),
        cost=1,
        dice=1,
        label="Surge",
        effect="a player's Checks have one more die, until the Round ends",
        rule="A Surge costs a player 1 Mettle, and adds a die to their Checks until the "
        "Round ends.",
        ruling="Saves are Checks. For the second die that a MOTIVE earns, give --mod 1.",
    )
)
RATTLED = CONDITIONS.add(
    Rule(
        name="rattled",
        ends_at=(Moment.SCENE_END,),
        rally=2,
        effect="its Rallies face +2 Difficulty",
        rule="A Rattle makes Rallies harder.",
        ruling="On a player, by 2, until one succeeds or the scene ends.",
    )
)
