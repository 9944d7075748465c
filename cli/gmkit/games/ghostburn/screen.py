"""Ghostburn's pages of the GM's screen."""

from gmkit.games.common.house_rules import HouseRules
from gmkit.games.common.wording import Entry, Topic
from gmkit.games.ghostburn import fields, rules
from gmkit.games.ghostburn.sheet import EFFECTS, LEVELS
from gmkit.words import listing, spaced

_WHO = {
    "typical": "vendors, beat police, gangers",
    "professional": "veterans, corporate security",
    "elite": "the best guards, assassins",
    "ultra": "all but unstoppable",
}
_ATTACKS = (
    Entry(
        "damage",
        "A weapon has a minimum/normal/maximum array. Cool deals the maximum; success and fade, "
        "normal; a burst fire fade, the minimum. A glitch misses.",
        "One number stands for all three places.",
    ),
    Entry("rated armor", "Moves damage a place down the array, but not below the minimum."),
    Entry("no weapon", ruling="The attack is an unarmed strike (blunt force) of unknown damage."),
)


def topics(house: HouseRules) -> list[Topic]:
    conditions = [
        Entry(name, f"{effect.capitalize()}.", "Shots at any range." if name == "prone" else "")
        for name, effect in EFFECTS.items()
    ]
    tiers = [
        Entry(tier, f"Threat {threats[0]:+} to {threats[-1]:+}: {_WHO[tier]}.")
        for tier, threats in fields.TIERS.items()
    ]
    armor = [
        Entry(spaced(name), f"Rated against {listing(map(spaced, groups), 'and')}.")
        for name, groups in fields.ARMOR.items()
    ]
    return [
        Topic("conditions", conditions),
        Topic("ladder", _ladder(), ("dl", "dls", "difficulty")),
        Topic("outcomes", _outcomes(), ("checks", "rolls")),
        Topic("tiers", tiers + _traits(), ("threat", "traits")),
        Topic("health", _health(house), ("levels",)),
        Topic("tricks", [_trick(name, against) for name, against in fields.TRICKS.items()]),
        Topic("attacks", _ATTACKS, ("combat", "duel")),
        Topic("armor", armor),
    ]


def _ladder() -> list[Entry]:
    rungs = [
        Entry(name, f"DL {dl}. As Wits or Fort it adds {fields.TRAIT_BONUS[name]} to Threat.")
        for name, dl in fields.LADDER.items()
    ]
    steps = "A DL moves by whole steps. Past either end, you may call it trivial or impossible."
    return [*rungs, Entry("steps", steps, "Add all the steps up first.")]


def _outcomes() -> list[Entry]:
    totals = (
        f"DL + {rules.MARGIN} or more, or two 10s",
        f"DL to DL + {rules.MARGIN - 1}",
        f"DL - {rules.MARGIN} to DL - 1",
        "Anything lower",
    )
    pairs = zip(rules.OUTCOMES.items(), totals, strict=True)
    outcomes = [Entry(name, f"{made}: {meaning}.") for (name, meaning), made in pairs]
    return [Entry("roll", "2d10 + bonus. An NPC's bonus is always its Threat."), *outcomes]


def _traits() -> list[Entry]:
    return [
        Entry("Wits", "The DL for lies and manipulation."),
        Entry("Fort", "The DL for intimidation."),
        Entry("strong", "Each trait adds 1 more to a calculated Threat."),
        Entry(
            "attitude", "Social tricks are a step easier on the friendly, harder on the hostile."
        ),
        Entry("augments", "May move the DL of their owner's trick; never Wits, Fort or Threat."),
    ]


def _health(house: HouseRules) -> list[Entry]:
    return [
        Entry(
            "health array",
            f"{rules.HP_PER_THREAT} x Threat, then a half and a tenth of it, rounded up: "
            f"Threat +13 is {rules.health_array(rules.hit_points(13, 0))}.",
            f"Never under {house.of(fields.MINIMUM_HP)} hit points. Players have only up and down.",
        ),
        Entry("uninjured", "At the maximum."),
        Entry("fine", "Lower, but above the second number."),
        Entry("hurt", f"At the second number or less: {LEVELS['hurt']}.", "Wits and Fort stay."),
        Entry("defeated", f"At the third number or less: {LEVELS['defeated']}."),
    ]


def _trick(name: str, against: str) -> Entry:
    dl = f"{against.title()} ({fields.LADDER[against]})" if against in fields.LADDER else ""
    dl = dl or (f"The target's {against.title()}" if against in fields.TRAITS else "A DL you name")
    social = name in fields.SOCIAL_ON_WITS + fields.SOCIAL_ON_FORT
    kind = "; social" if social else "; an attack" if name in fields.ATTACKS else ""
    return Entry(spaced(name), dl + kind)
