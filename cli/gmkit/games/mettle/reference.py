"""METTLE's pages of the GM's screen."""

from gmkit.games.common.fields import HouseRules
from gmkit.games.common.reference import SIDES_ENTRY, WAITING_ENTRY, Entry, Topic, conditions_topic
from gmkit.games.common.written import Keys
from gmkit.games.mettle import rules, schema, tables
from gmkit.games.mettle.conditions import CONDITIONS
from gmkit.words import spaced

_ACTIONS = (
    Entry(
        "Parley",
        "NATURE against the highest MOTIVE among the targets. Edge adds to the Difficulty of "
        "talking them back.",
    ),
    Entry("Sneak", "POISE against the highest MOTIVE among the targets. They may be surprised."),
    Entry("Know", "CONCEPT against a person's MOTIVE, or a Difficulty that you name."),
    Entry(
        "Rattle",
        "NATURE against the target's present Mettle. Its Rallies are harder by 2 + Edge, or by 1 "
        "on a failure.",
        "NPCs never Check, so on one gmkit only says it.",
    ),
    Entry(
        "Aid",
        "CONCEPT against how far below 0 a fallen or staggered target's Mettle is. A success saves "
        "their life, and on a failure they die.",
    ),
    Entry("any Action", "It may be Twisted, and a fitting CONCEPT may replace its Attribute."),
)
_ATTACKS = (
    Entry(
        "player attack",
        "NATURE or CONCEPT + Hit, against POISE + cover + Shield. It deals full DM + Edge.",
        "Between two NPCs, the Difficulty must beat that number.",
    ),
    Entry("damage", "After a failed Save: NATURE + full DM - the Save's Edge, at least 0."),
    Entry("full DM", "FRAME + the weapon's DM; a fixed weapon's is its DM alone."),
    Entry("Soak", "FRAME + armor, taken off damage.", "What is left is at least 0."),
    Entry(
        "soft",
        "Damage is halved after Soak, rounding up. Anyone can strike unarmed, which is soft.",
        "A character with no weapon listed has Hit 0 and DM 0, not soft.",
    ),
    Entry(
        "Defend",
        "Spends the target's Action after a hit. A player Checks POISE + Defend bonus against "
        "NATURE: Soak +2 + Edge, or +1 on a failure. An NPC gets +1 + its Defend bonus. "
        "A player's may be Twisted.",
    ),
    Entry(
        "shields",
        "A Shield bonus adds to POISE. A Defend bonus is no use against a ranged weapon.",
        "Of several, the best of each bonus counts.",
    ),
    Entry("Wrap", "The weapon ignores a Shield bonus."),
    Entry(
        "Parry",
        "Adds to POISE against weapons that are not ranged, in a Save too. Block is a Shield.",
        "Of several, the best counts.",
    ),
    Entry("thrown", "A hand weapon that can be thrown is not ranged."),
    Entry(
        "Area Attack",
        "No Check or Save: each target takes its own 1d6 + full DM. Cover halves it.",
        "Before Soak, rounding up.",
    ),
)
_TURNS = (
    Entry(
        "initiative",
        "Whoever starts the fight acts first. The turn then goes to their target, if it has an "
        "Action, and otherwise to anyone with one whom they pick. With none left, a Round starts.",
        "They pick the first in order, unless you name one.",
    ),
    Entry(
        "Actions", "Everyone acts alone. A Defend spends the defender's Action; a Save does not."
    ),
    SIDES_ENTRY,
    WAITING_ENTRY,
)
_HEALTH = (
    Entry("Mettle", "MOTIVE + the highest Attribute, or an Extra's pool. It can go below 0."),
    Entry("fallen", "At 0 or less: no Action, and POISE 0."),
    Entry(
        "Rally",
        "An Action: MOTIVE against present Mettle restores 2 + Edge, or 1 on a failure, but not "
        "Mettle below 0. A staggered character cannot Rally.",
        "A fallen character cannot Rally.",
    ),
    Entry("refill", "Mettle above 0 refills when the scene ends."),
)
_TIERS = (
    Entry("Extra", "3D+3 has a pool of 3 for every Attribute but FRAME, which follows the plus."),
    Entry("detailed", "Has five Attributes.", f"One left out is {tables.AVERAGE}."),
)


def topics(house: HouseRules) -> list[Topic]:
    return [
        conditions_topic(CONDITIONS),
        Topic("checks", _checks(house)),
        Topic("talk", _ACTIONS, ("player_actions",)),
        Topic("saves", _saves(house)),
        Topic("attacks", _ATTACKS, ("combat", "duel")),
        Topic("health", _HEALTH, ("levels",)),
        Topic("tiers", _TIERS),
        Topic("turns", _TURNS, ("order",)),
        Topic(
            "weapons",
            [Entry(spaced(name), _numbers(weapon)) for name, weapon in tables.WEAPONS.items()],
        ),
        Topic(
            "armor", [Entry(spaced(name), f"Soak +{soak}") for name, soak in tables.ARMOR.items()]
        ),
    ]


def _numbers(weapon: Keys) -> str:
    if "dm" not in weapon:
        return ", ".join(f"{bonus.title()} {value}" for bonus, value in weapon.items())
    dm = weapon["dm"] if weapon["fixed"] else f"FRAME + {weapon['dm']}"
    specials = "".join(f", {name}" for name in ("ranged", "wrap") if weapon.get(name))
    return f"Hit {weapon['hit']}, DM {dm}{specials}"


def _checks(house: HouseRules) -> list[Entry]:
    tie = f"A tie {'succeeds' if house.of(schema.TIES_SUCCEED) else 'fails'}."
    return [
        Entry("Score", "The sum of the dice that show 1 to 3. It must beat the Difficulty.", tie),
        Entry("Edge", "How many dice show 4 to 6.", "A pool below one die has no Score or Edge."),
        Entry(
            "Twist",
            "After a failed Check with Edge, take a complication and throw the Edge dice again.",
            "Once only.",
        ),
    ]


def _saves(house: HouseRules) -> list[Entry]:
    saves = []
    for kind, (ours, theirs) in rules.SAVES.items():
        shelter, hit = (" + cover + Shield", " + Hit") if kind == "attack" else ("", "")
        pool = "As many dice as present Mettle" if ours == "mettle" else ours.upper()
        text = f"{pool}{shelter} against the NPC's {theirs.upper()}{hit}."
        saves.append(Entry("NPC's rattle", ruling=text) if ours == "mettle" else Entry(kind, text))
    divided = "Attribute, before Hit," if house.of(schema.SPLIT) == "pool" else "whole Difficulty"
    return [
        Entry("Save", "NPCs never throw; the player does. It costs no Action and has no Twist."),
        *saves,
        Entry(
            "ability",
            "Its test is a Save too. A failure's Edge comes off the damage, and then Soak.",
            "With half, one who Saves Soaks half the damage, rounded down, and no Edge comes off.",
        ),
        Entry(
            "CONCEPT", "A detailed NPC may use a fitting one for the Difficulty, not for damage."
        ),
        Entry(
            "Split Action",
            "The Difficulty is divided.",
            f"The {divided} is shared evenly, larger parts first. Damage is not divided.",
        ),
    ]
