"""Voidmarked's conditions. Each is one record, from which flips, sheets and `gmkit rules` work."""

from gmkit.games.common.block import Moment
from gmkit.games.common.condition_rules import ConditionRule, ConditionTable
from gmkit.games.voidmarked.tables import ADVANTAGE_STEP, BASE_TN


class Rule(ConditionRule, frozen=True, kw_only=True):
    """A Voidmarked condition. Among its numbers, 1 is Advantage and -1 is Disadvantage."""

    effect: str
    """What it does, as `gmkit rules` says it."""

    attacks: int = 0
    defends: int = 0
    checks: int = 0
    attackers: int = 0
    """For whoever attacks its bearer."""
    halves_defence: bool = False
    is_helpless: bool = False
    """Whether its bearer cannot attack, and is hit by every attack."""

    @property
    def published(self) -> str:
        return self.effect


CONDITIONS = ConditionTable[Rule]()

_ATTACKS_WORSE = f"Attacks with Disadvantage (a Minor NPC: Attack Value -{ADVANTAGE_STEP})."
_EASY_TO_HIT = f"Its attackers have Advantage (a Minor one: Attack Value +{ADVANTAGE_STEP})."

COVER = CONDITIONS.add(
    Rule(
        name="cover",
        defends=1,
        effect=f"Defends with Advantage (a Minor NPC: TN +{ADVANTAGE_STEP}).",
        ruling="Advantage, though one page only calls it a bonus. It ends with the scene.",
    )
)
WEAKENED = CONDITIONS.add(
    Rule(
        name="weakened",
        halves_defence=True,
        effect=f"Defence is halved (a Minor NPC: TN = {BASE_TN} + half Defence, before cover).",
        ruling="A Defence below 0 stays as it is.",
    )
)
DISTRACTED = CONDITIONS.add(
    Rule(
        name="distracted",
        ends_at=(Moment.ATTACKING,),
        attacks=-1,
        effect=f"{_ATTACKS_WORSE} Ends with its next attack.",
    )
)
SUPPRESSED = CONDITIONS.add(
    Rule(
        name="suppressed",
        attacks=-1,
        effect=f"{_ATTACKS_WORSE} Is driven into any cover; add that yourself.",
    )
)
DAZED = CONDITIONS.add(
    Rule(
        name="dazed",
        attacks=-1,
        checks=-1,
        effect=f"{_ATTACKS_WORSE} Checks with Disadvantage.",
        ruling=f"Defence is unchanged; a Minor NPC's checks are at -{ADVANTAGE_STEP}.",
    )
)
RESTRAINED = CONDITIONS.add(
    Rule(
        name="restrained",
        attacks=-1,
        attackers=1,
        effect=f"{_ATTACKS_WORSE} {_EASY_TO_HIT}",
    )
)
PRONE = CONDITIONS.add(
    Rule(
        name="prone",
        attackers=1,
        effect=_EASY_TO_HIT,
        ruling="It ends with the scene.",
    )
)
PARALYZED = CONDITIONS.add(
    Rule(
        name="paralyzed",
        attackers=1,
        is_helpless=True,
        effect=f"Has no defence flip. {_EASY_TO_HIT}",
        ruling="It cannot attack, and every attack on it hits with no card drawn.",
    )
)
