"""Voidmarked's pages of the GM's screen."""

from gmkit.games.common.fields import HouseRules
from gmkit.games.common.reference import SIDES_ENTRY, WAITING_ENTRY, Entry, Topic, conditions_topic
from gmkit.games.voidmarked import schema
from gmkit.games.voidmarked.conditions import CONDITIONS
from gmkit.games.voidmarked.tables import ADVANTAGE_STEP, AVERAGE_FLIP, BASE_TN, DRAMA_MARGIN
from gmkit.words import spaced

_CRITICALS = {
    "total": "The Defence to double is the number that the attack had to meet.",
    "defence": "The Defence to double is the bare stat.",
    "joker": "Only the joker makes a critical.",
}
_TURNS = (
    Entry("turn order", ruling="The players, then the NPCs, as they joined. Copies share a turn."),
    SIDES_ENTRY,
    WAITING_ENTRY,
)
_ADVICE = (
    Entry("minor NPCs", "They are the crowd: there to add pressure, and to fall."),
    Entry("named NPCs", "Save them for bosses and rivals whose end should count."),
    Entry("hands", "Keep a boss to 3 to 5 cards, or it will outspend the players."),
    Entry("telegraphs", "Show the warning before a big ability lands."),
    Entry("stats", "Play them as character: much Physique and little Dexterity is huge and slow."),
)


def topics(house: HouseRules) -> list[Topic]:
    return [
        conditions_topic(CONDITIONS),
        Topic("attacks", _attacks(house), ("combat", "duel")),
        Topic("checks", _checks(house)),
        Topic("health", _health(house), ("levels",)),
        Topic("tiers", _tiers()),
        Topic("deck", _deck(house), ("cards", "flip")),
        Topic("turns", _TURNS, ("order", "initiative")),
        Topic("advice", _ADVICE),
    ]


def _attacks(house: HouseRules) -> list[Entry]:
    stacking = (
        "each one left counts" if house.of(schema.ADVANTAGE_STACKS) else "the rest count once"
    )
    return [
        Entry("Defence", "Half of Physique + Dexterity.", "Every halving rounds down."),
        Entry(
            "attack modifier",
            "A Minor NPC's is half Strength, or half Dexterity at range.",
            f"Players and Named NPCs add the {house.of(schema.ATTACK_STAT)} stat.",
        ),
        Entry("Defence TN", f"{BASE_TN} + Defence. A flip + attack modifier that meets it hits."),
        Entry(
            "Attack Value",
            f"{AVERAGE_FLIP} + attack modifier. A flip + Defence that meets it avoids the hit.",
            "Between two Minor NPCs, it hits if it meets the TN.",
        ),
        Entry("Duel Flip", "Flip + attack modifier against flip + Defence; a tie hits."),
        Entry(
            "critical",
            "A Red Joker, or a hit of twice the Defence: High damage, and no resistances.",
            f"{_CRITICALS[house.of(schema.CRITICAL)]} High is the most that the damage can be.",
        ),
        Entry(
            "Advantage",
            "Draw one more card and keep the best, or with Disadvantage the worst. "
            f"A Minor NPC's number moves by {ADVANTAGE_STEP}.",
            f"The two cancel one for one, and {stacking}.",
        ),
    ]


def _checks(house: HouseRules) -> list[Entry]:
    return [
        *(Entry(spaced(name), f"Uses {stat.title()}.") for name, stat in schema.CHECKS.items()),
        Entry(
            "passive",
            f"A Minor NPC's total is {AVERAGE_FLIP} + modifier; anyone else flips.",
            f"The modifier is the {house.of(schema.CHECK_STAT)} stat, and meeting the TN passes.",
        ),
        Entry(
            "forced test",
            ruling="With --damage, those who fail lose it; --half costs the rest half.",
        ),
        Entry(
            "Drama Rule",
            f"Within {DRAMA_MARGIN} of the TN either way, a Minor NPC may flip once.",
            f"The card replaces the {AVERAGE_FLIP}.",
        ),
    ]


def _health(house: HouseRules) -> list[Entry]:
    bases = house.of(schema.MINOR_BASE_HEALTH), house.of(schema.NAMED_BASE_HEALTH)
    return [
        Entry(
            "maximum",
            "Base health + twice Physique; the GM picks the base.",
            f"Left out, it is {bases[0]} for a Minor NPC and {bases[1]} for anyone else.",
        ),
        Entry("down", ruling="At 0 a character is down, and cannot attack."),
    ]


def _tiers() -> list[Entry]:
    return [
        Entry("minor", "Never flips: an Attack Value, a Defence TN and health are enough."),
        Entry("named", "Flips as a player does, and may have keywords, abilities and a hand."),
    ]


def _deck(house: HouseRules) -> list[Entry]:
    values = ", ".join(f"{rank} {value}" for rank, value in house.of(schema.CARD_VALUES).items())
    return [
        Entry("card values", f"A flip averages {AVERAGE_FLIP}.", f"54 cards: {values}."),
        Entry("jokers", ruling="The Red Joker is the best card to keep, and the Black the worst."),
        Entry("shuffle", ruling="When the pile runs out, the discards become a new one."),
    ]
