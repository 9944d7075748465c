"""Ghostburn's conditions. Each is one record, from which rolls, sheets and `gmkit rules` work."""

from gmkit.games.common.block import End, Moment
from gmkit.games.common.condition_rules import ConditionRule, ConditionTable
from gmkit.games.ghostburn.keywords import Keyword


class Rule(ConditionRule, frozen=True, kw_only=True):
    """A Ghostburn condition. A trick's keywords decide whether it counts."""

    effect: str
    """What it does, as a sheet says it."""
    ending: str = ""
    """How it ends, and what else `gmkit rules` says of it."""

    harder: tuple[Keyword, ...] = ()
    easier: tuple[Keyword, ...] = ()
    """Its bearer's rolls are a step so, for each of these keywords that they have."""
    harder_on_it: tuple[Keyword, ...] = ()
    easier_on_it: tuple[Keyword, ...] = ()
    """The same, for rolls that are made against its bearer."""

    stops_attacks: bool = False
    """Whether an attack on it fails with no roll."""
    worsens_outcome_of: Keyword | None = None
    """Its bearer's rolls with this keyword come out one worse."""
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
        aliases=("partial cover",),
        harder_on_it=(Keyword.ATTACK,),
        shelters=True,
        effect="attacks on it are a step harder, and their damage moves a place down",
        ruling=_TO_END_OF_SCENE,
    )
)
FULL_COVER = CONDITIONS.add(
    Rule(
        name="full cover",
        ends_at=(Moment.SCENE_END,),
        stops_attacks=True,
        replaces=(COVER,),
        effect="attacks on it fail with no roll",
        ruling="Such an attack brings no complication. It ends with the scene.",
    )
)
PRONE = CONDITIONS.add(
    Rule(
        name="prone",
        easier_on_it=(Keyword.MELEE, Keyword.UNARMED),
        harder_on_it=(Keyword.FROM_AFAR,),
        effect="strikes at it are a step easier, and shots from Nearby or Far a step harder",
        ruling="A shot is not Close unless you say so. It ends with the scene.",
    )
)
SUPPRESSED = CONDITIONS.add(
    Rule(
        name="suppressed",
        turn_end=End(Moment.TURN_END),
        harder=(Keyword.ATTACK,),
        effect="its attacks are a step harder",
        ending=_TO_END_OF_TURN,
    )
)
CONCEALED = CONDITIONS.add(
    Rule(
        name="concealed",
        harder_on_it=(Keyword.ATTACK,),
        effect="attacks on it are a step harder",
    )
)
OFF_GUARD = CONDITIONS.add(
    Rule(
        name="off guard",
        easier_on_it=(Keyword.ATTACK,),
        effect="attacks on it are a step easier",
    )
)
DISTRACTED = CONDITIONS.add(
    Rule(
        name="distracted",
        turn_end=End(Moment.TURN_START),
        easier_on_it=(Keyword.ANY,),
        harder=(Keyword.CONCENTRATE,),
        effect="tricks used on it are a step easier, and its Concentrate tricks a step harder",
        ending=_TO_START_OF_TURN,
    )
)
SHAKEN = CONDITIONS.add(
    Rule(
        name="shaken",
        ends_at=(Moment.TURNS_STOP,),
        harder=(Keyword.ANY,),
        easier_on_it=(Keyword.ANY,),
        effect="tricks used on it are a step easier, and its own a step harder",
        ending="It ends on a Basic Easy roll, or with the scene.",
        ruling="While turns run, any plain Easy check is that roll.",
    )
)
INSPIRED = CONDITIONS.add(
    Rule(
        name="inspired",
        turn_end=End(Moment.TURN_END),
        easier=(Keyword.ANY,),
        effect="its tricks are a step easier",
        ending=_TO_END_OF_TURN,
    )
)
STUNNED = CONDITIONS.add(
    Rule(
        name="stunned",
        turn_end=End(Moment.TURN_START),
        cannot_act=True,
        counts_as=(OFF_GUARD,),
        effect="it cannot act, and is off guard",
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
        harder_on_it=(Keyword.SOCIAL,),
        spares_players=True,
        effect="social tricks on it are a step harder",
        ending=_TO_END_OF_SCENE,
    )
)
SUSPICIOUS = CONDITIONS.add(
    Rule(
        name="suspicious",
        harder_on_it=(Keyword.SOCIAL,),
        spares_players=True,
        effect="social tricks on it are a step harder",
        ending="When a trick first brings it, attitude worsens. It ends on becoming friendly.",
    )
)
EMOTIONAL = CONDITIONS.add(
    Rule(
        name="emotional",
        ends_at=(Moment.SCENE_END,),
        easier_on_it=(Keyword.SOCIAL,),
        effect="social tricks on it are a step easier",
        ending=_TO_END_OF_SCENE,
    )
)
COMPLIANT = CONDITIONS.add(
    Rule(
        name="compliant",
        spares_players=True,
        effect="it obeys",
        ending="When a trick brings it, the NPC becomes hostile. A break ends it, and any attack "
        "on it brings one.",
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
        ending="It ends on a Basic Easy roll, with no bonus for an NPC.",
    )
)
AGONY = CONDITIONS.add(
    Rule(
        name="agony",
        harder=(Keyword.ANY,),
        effect="its tricks are a step harder",
    )
)
PREOCCUPIED = CONDITIONS.add(
    Rule(
        name="preoccupied",
        harder=(Keyword.ANY,),
        effect="its tricks are a step harder",
    )
)
BEWILDERED = CONDITIONS.add(
    Rule(
        name="bewildered",
        turn_end=End(Moment.TURN_START),
        easier_on_it=(Keyword.ANY,),
        harder=(Keyword.CONCENTRATE,),
        betters_outcome=True,
        replaces=(DISTRACTED,),
        effect="tricks used on it are a step easier, and their outcome one better",
        ending="It counts as distracted and replaces it, and ends at the start of its turn.",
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
CONFUSED = CONDITIONS.add(
    Rule(
        name="confused",
        turn_end=End(Moment.TURN_START),
        harder=(Keyword.CONCENTRATE,),
        effect="its Concentrate tricks are a step harder",
        ending=_TO_START_OF_TURN,
    )
)
ENTERTAINED = CONDITIONS.add(
    Rule(
        name="entertained",
        ends_at=(Moment.SCENE_END,),
        spares_players=True,
        effect="no number changes",
        ending="When a trick first brings it, attitude improves. It ends with the scene.",
        ruling="The better attitude stays.",
    )
)
RECOVERING = CONDITIONS.add(
    Rule(
        name="recovering",
        harder=(Keyword.ANY,),
        effect="its tricks are a step harder",
        ending="Take it away when the session ends.",
    )
)
MOVEMENT_IMPAIRED = CONDITIONS.add(
    Rule(
        name="movement impaired", effect="a move costs it 2 Action Points", ruling="You count them."
    )
)
MOVEMENT_RESTRICTED = CONDITIONS.add(
    Rule(
        name="movement restricted",
        replaces=(MOVEMENT_IMPAIRED,),
        effect="a move costs it 3 Action Points, and it can use no Athletics",
        ruling="You count them.",
    )
)
VISION_IMPAIRED = CONDITIONS.add(
    Rule(
        name="vision impaired",
        aliases=("visually impaired", "vision impairment"),
        turn_end=End(Moment.TURN_START),
        harder=(Keyword.VISUAL,),
        effect="its Visual tricks are a step harder",
        ending=_TO_START_OF_TURN,
    )
)
BLINDED = CONDITIONS.add(
    Rule(
        name="blinded",
        harder=(Keyword.VISUAL, Keyword.VISUAL),
        worsens_outcome_of=Keyword.VISUAL,
        replaces=(VISION_IMPAIRED,),
        effect="its Visual tricks are two steps harder and an outcome worse; it can hardly move",
    )
)
