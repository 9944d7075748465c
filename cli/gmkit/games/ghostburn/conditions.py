"""Ghostburn's conditions. Each is one record, from which rolls, sheets and `gmkit rules` work."""

from gmkit.games.common.block import End, Moment
from gmkit.games.common.condition_rules import ConditionRule, ConditionTable


class Rule(ConditionRule, frozen=True, kw_only=True):
    """A Ghostburn condition. Its steps move a DL: up if they are positive, which is harder."""

    effect: str
    """What it does, as a sheet says it."""
    ending: str = ""
    """How it ends, and what else `gmkit rules` says of it."""

    own_tricks: int = 0
    own_attacks: int = 0
    tricks_on_it: int = 0
    social_tricks_on_it: int = 0
    attacks_on_it: int = 0
    strikes_at_it: int = 0
    shots_at_it: int = 0

    shelters: bool = False
    """Whether the damage of an attack on it moves a place down."""
    betters_outcome: bool = False
    """Whether the outcome of a trick that is used on it is one better."""
    cannot_act: bool = False
    counts_as: tuple["Rule", ...] = ()
    """The conditions whose steps it has too."""
    replaces: tuple["Rule", ...] = ()
    spares_players: bool = False
    """Whether no trick can give it to a player."""

    @property
    def published(self) -> str:
        return f"{self.effect.capitalize()}. {self.ending}".strip()


CONDITIONS = ConditionTable[Rule]()

_TO_END_OF_TURN = "It ends at the end of its next turn."
_TO_START_OF_TURN = "It ends at the start of its turn."
_TO_END_OF_SCENE = "It ends with the scene."

COVER = CONDITIONS.add(
    Rule(
        name="cover",
        attacks_on_it=1,
        shelters=True,
        effect="attacks on it are a step harder, and their damage moves a place down",
        ruling=_TO_END_OF_SCENE,
    )
)
PRONE = CONDITIONS.add(
    Rule(
        name="prone",
        strikes_at_it=-1,
        shots_at_it=1,
        effect="strikes at it are a step easier, and shots a step harder",
        ruling="Shots at any range. It ends with the scene.",
    )
)
SUPPRESSED = CONDITIONS.add(
    Rule(
        name="suppressed",
        turn_end=End(Moment.TURN_END),
        own_attacks=1,
        effect="its attacks are a step harder",
        ending=_TO_END_OF_TURN,
    )
)
CONCEALED = CONDITIONS.add(
    Rule(
        name="concealed",
        attacks_on_it=1,
        effect="attacks on it are a step harder",
    )
)
OFF_GUARD = CONDITIONS.add(
    Rule(
        name="off guard",
        attacks_on_it=-1,
        effect="attacks on it are a step easier",
    )
)
DISTRACTED = CONDITIONS.add(
    Rule(
        name="distracted",
        turn_end=End(Moment.TURN_START),
        tricks_on_it=-1,
        effect="tricks used on it, attacks included, are a step easier",
        ending=_TO_START_OF_TURN,
    )
)
SHAKEN = CONDITIONS.add(
    Rule(
        name="shaken",
        ends_at=(Moment.TURNS_STOP,),
        own_tricks=1,
        tricks_on_it=-1,
        effect="tricks used on it are a step easier, and its own a step harder",
        ending="It ends on an Easy roll, or with the scene.",
        ruling="While turns run, a plain Easy check that succeeds ends it.",
    )
)
INSPIRED = CONDITIONS.add(
    Rule(
        name="inspired",
        turn_end=End(Moment.TURN_END),
        own_tricks=-1,
        effect="its tricks are a step easier",
        ending=_TO_END_OF_TURN,
    )
)
STUNNED = CONDITIONS.add(
    Rule(
        name="stunned",
        turn_end=End(Moment.TURN_START),
        cannot_act=True,
        effect="it cannot act",
        ending=_TO_START_OF_TURN,
        ruling="A roll is made anyway, with a note.",
    )
)
BLEEDING = CONDITIONS.add(
    Rule(
        name="bleeding",
        bleeds=1,
        effect="it loses 1 at the end of each of its turns",
    )
)
BURNING = CONDITIONS.add(
    Rule(
        name="burning",
        bleeds=3,
        effect="it loses 3 at the end of each of its turns",
    )
)
CONFIDENT = CONDITIONS.add(
    Rule(
        name="confident",
        ends_at=(Moment.SCENE_END,),
        social_tricks_on_it=1,
        spares_players=True,
        effect="social tricks on it are a step harder",
        ending=_TO_END_OF_SCENE,
    )
)
SUSPICIOUS = CONDITIONS.add(
    Rule(
        name="suspicious",
        social_tricks_on_it=1,
        spares_players=True,
        effect="social tricks on it are a step harder",
        ending="When a trick first brings it, attitude worsens. It ends on becoming friendly.",
    )
)
EMOTIONAL = CONDITIONS.add(
    Rule(
        name="emotional",
        ends_at=(Moment.SCENE_END,),
        social_tricks_on_it=-1,
        effect="social tricks on it are a step easier",
        ending=_TO_END_OF_SCENE,
    )
)
COMPLIANT = CONDITIONS.add(
    Rule(
        name="compliant",
        spares_players=True,
        effect="it obeys",
        ending="When a trick brings it, the NPC becomes hostile. It ends on a break.",
        ruling="Becoming hostile in that way brings no break.",
    )
)
SERVILE = CONDITIONS.add(
    Rule(
        name="servile",
        replaces=(COMPLIANT,),
        effect="it obeys",
        ending="It replaces compliant.",
    )
)
BREAK = CONDITIONS.add(
    Rule(
        name="break",
        replaces=(COMPLIANT,),
        effect="it attacks, flees or collapses, as you choose",
        ending="It ends on an Easy roll with no bonus.",
    )
)
AGONY = CONDITIONS.add(
    Rule(
        name="agony",
        own_tricks=1,
        effect="its tricks are a step harder",
    )
)
PREOCCUPIED = CONDITIONS.add(
    Rule(
        name="preoccupied",
        own_tricks=1,
        effect="its tricks are a step harder",
    )
)
BEWILDERED = CONDITIONS.add(
    Rule(
        name="bewildered",
        turn_end=End(Moment.TURN_START),
        tricks_on_it=-1,
        betters_outcome=True,
        replaces=(DISTRACTED,),
        effect="tricks used on it are a step easier, and their outcome one better",
        ending="It replaces distracted, and ends at the start of its turn.",
    )
)
UNCONSCIOUS = CONDITIONS.add(
    Rule(
        name="unconscious",
        puts_out=True,
        counts_as=(PRONE, OFF_GUARD),
        effect="it is out of the fight, prone and off guard",
    )
)
RESTRAINED = CONDITIONS.add(
    Rule(
        name="restrained",
        effect="it cannot move",
    )
)
OFF_BALANCE = CONDITIONS.add(
    Rule(
        name="off balance",
        turn_end=End(Moment.TURN_END),
        effect="no number changes",
        ending=_TO_END_OF_TURN,
    )
)
